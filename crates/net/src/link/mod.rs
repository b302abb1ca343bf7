//! Messages that arrive once and in order, over packets that may not.

mod packet;
mod state;
mod stream;
#[cfg(test)]
mod tests;
mod transfer;

pub(crate) use packet::{Packet, Terms};
pub(crate) use state::StreamState;
pub(crate) use stream::{Slots, Stream};

use crate::memory::SetupError;

/// The version of the protocol. Both sides must have the same.
pub const PROTOCOL: u8 = 1;

/// What a transport can carry. Where the two sides differ, the lower of each holds.
///
/// It may gain fields, so end a literal with `..Link::CABLE` or `..Link::INTERNET`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Link {
    /// The longest packet: 96 to 1,400.
    pub packet_bytes: u16,
    /// How many packets may await their acknowledgement: 2 to 32. Each takes two packets of memory.
    pub window: u16,
    /// The most that is sent in each direction: 500 or more.
    pub bytes_per_second: u32,
    /// The silence after which the other side counts as gone. With `u32::MAX` it never does.
    pub timeout_ms: u32,
}

impl Link {
    /// A Game Boy Advance's link cable, which may be pulled for any time.
    pub const CABLE: Self =
        Self { packet_bytes: 96, window: 8, bytes_per_second: 2000, timeout_ms: u32::MAX };
    /// Datagrams that fit into QUIC's on any path.
    pub const INTERNET: Self =
        Self { packet_bytes: 1100, window: 32, bytes_per_second: 200_000, timeout_ms: 15_000 };

    pub(crate) const fn terms(&self) -> Terms {
        let Self { packet_bytes, window, bytes_per_second, .. } = *self;
        Terms { packet_bytes, window, bytes_per_second }
    }

    pub(crate) fn check(&self) -> Result<(), SetupError> {
        if self.terms().are_in_range() { Ok(()) } else { Err(SetupError::Link) }
    }
}

/// What has gone over one side of a connection. The totals wrap around.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Traffic {
    /// Bytes of all packets sent.
    pub sent_bytes: u32,
    /// Bytes of all packets received.
    pub received_bytes: u32,
    /// Packets that were sent again because no acknowledgement came.
    pub resends: u32,
    /// Bytes of the messages that carried edits, without packets' headers and resends.
    pub terrain_bytes: u32,
    /// How often a part of a chunk had drifted, and was asked for again.
    pub mends: u32,
    /// The smoothed time from sending to acknowledgement.
    pub round_trip_ms: u32,
    /// The time since the other side was last heard.
    pub silence_ms: u32,
}
