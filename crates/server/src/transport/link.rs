//! An open connection, as either end polls it.

use super::quic;
use quinn::{Connection, ConnectionError, Endpoint};
use std::task::{Context, Poll, Waker};
use std::time::Instant;
use tokio::runtime::Runtime;

/// The largest packet. It fits a datagram on every path that QUIC runs on.
pub const MAX_PACKET_BYTES: usize = 1100;

/// The packets that a link hands over in a second, and at once. The rest are dropped.
const PACKETS_PER_SECOND: f32 = 250.0;
pub(super) const BURST_PACKETS: f32 = 250.0;
/// So many packets beyond the rate, in one poll, end the link.
const FLOOD_PACKETS: usize = 1000;

/// Why a link has ended, or was refused. Only its number travels, so the other end cannot put words
/// on this one's screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
#[non_exhaustive]
pub enum Farewell {
    #[error("the other end has left")]
    Left = 0,
    #[error("the server has stopped")]
    Stopped = 1,
    #[error("the server does not accept this invitation; ask for a new one")]
    NotInvited = 2,
    #[error("the name belongs to another player; choose another")]
    NameTaken = 3,
    #[error("the server cannot record a new name")]
    NoNewNames = 4,
    #[error("the server is full")]
    Full = 5,
    #[error("the same player has joined from another window")]
    Replaced = 6,
    #[error("packets came too fast, or were too large or malformed")]
    Misbehaved = 7,
    #[error("the connection was lost")]
    Lost = 8,
}

impl Farewell {
    pub(super) fn of(error: &ConnectionError) -> Self {
        use Farewell::*;
        let ConnectionError::ApplicationClosed(close) = error else { return Lost };
        let all = [Left, Stopped, NotInvited, NameTaken, NoNewNames, Full, Replaced, Misbehaved];
        all.into_iter().find(|&it| it as u64 == close.error_code.into_inner()).unwrap_or(Lost)
    }

    pub(super) fn close(self, connection: &Connection) {
        connection.close((self as u8).into(), &[]);
    }
}

/// A socket with the thread that serves it.
pub(super) struct Socket {
    pub endpoint: Endpoint,
    pub runtime: Runtime,
}

/// Waits a moment for farewells to leave, or the other end would only notice a silence.
impl Drop for Socket {
    fn drop(&mut self) {
        let idle = async { tokio::time::timeout(quic::PARTING, self.endpoint.wait_idle()).await };
        self.runtime.block_on(idle).ok();
    }
}

/// Carries packets, which may be lost or reordered, but are never changed or read on the way.
pub struct Link {
    connection: Connection,
    /// The packets that may still be handed over, as of a moment.
    allowance: (f32, Instant),
    /// Why this end has closed it.
    closed: Option<Farewell>,
    /// A player's link has a socket to itself.
    _socket: Option<Socket>,
}

impl Link {
    pub(super) fn new(connection: Connection, socket: Option<Socket>) -> Self {
        let allowance = (BURST_PACKETS, Instant::now());
        Self { connection, allowance, closed: None, _socket: socket }
    }

    /// Queues a packet of at most [`MAX_PACKET_BYTES`]. If the other end is slow, older ones make way.
    pub fn send(&self, packet: &[u8]) {
        debug_assert!(packet.len() <= MAX_PACKET_BYTES);
        // A link that has ended says so in `receive`.
        self.connection.send_datagram(packet.to_vec().into()).ok();
    }

    /// Hands over the packets that have arrived. An error says why no more will.
    pub fn receive(&mut self, mut take: impl FnMut(&[u8])) -> Result<(), Farewell> {
        let (now, (left, then)) = (Instant::now(), self.allowance);
        let earned = (now - then).as_secs_f32() * PACKETS_PER_SECOND;
        self.allowance = ((left + earned).min(BURST_PACKETS), now);
        let mut dropped = 0;
        while self.closed.is_none() {
            let next = std::pin::pin!(self.connection.read_datagram())
                .poll(&mut Context::from_waker(Waker::noop()));
            let Poll::Ready(packet) = next else { return Ok(()) };
            let packet = packet.map_err(|error| Farewell::of(&error))?;
            if packet.len() > MAX_PACKET_BYTES || dropped > FLOOD_PACKETS {
                self.close(Farewell::Misbehaved);
            } else if self.allowance.0 < 1.0 {
                dropped += 1;
            } else {
                self.allowance.0 -= 1.0;
                take(&packet);
            }
        }
        self.closed.map_or(Ok(()), Err)
    }

    /// Ends the link, and tells the other end why.
    pub fn close(&mut self, why: Farewell) {
        self.closed.get_or_insert(why).close(&self.connection);
    }

    #[cfg(test)]
    pub(super) fn connection(&self) -> &Connection {
        &self.connection
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.close(Farewell::Left);
    }
}
