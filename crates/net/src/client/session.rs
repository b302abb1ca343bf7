//! How a client comes to have a session, and notices that it has lost it.

use crate::digest::mix;
use crate::link::{Link, Packet, Slots, StreamState};
use bytemuck::{Pod, Zeroable};

const HELLO_INTERVAL_MS: u32 = 250;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Session {
    pub stream: StreamState,
    pub nonce: u32,
    hello_wait_ms: u32,
    is_open: u32,
}

/// What a packet or the passing of time has done to a session.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    Opened,
    Lost,
    OtherVersion(u8),
}

impl Session {
    pub fn is_open(&self) -> bool {
        self.is_open != 0
    }

    fn lose(&mut self) -> Option<Turn> {
        (self.is_open, self.hello_wait_ms, self.nonce) = (0, 0, mix(self.nonce, 1));
        Some(Turn::Lost)
    }

    pub fn pass(&mut self, elapsed_ms: u32, link: &Link) -> Option<Turn> {
        self.stream.pass(elapsed_ms);
        self.hello_wait_ms = self.hello_wait_ms.saturating_sub(elapsed_ms);
        (self.is_open() && self.stream.traffic.silence_ms >= link.timeout_ms)
            .then(|| self.lose())?
    }

    pub fn receive(&mut self, bytes: &[u8], link: &Link, slots: &mut Slots<'_>) -> Option<Turn> {
        self.stream.traffic.received_bytes =
            self.stream.traffic.received_bytes.wrapping_add(bytes.len() as u32);
        match (Packet::read(bytes)?, self.is_open()) {
            (Packet::OtherVersion(version), false) => Some(Turn::OtherVersion(version)),
            (Packet::Accept { nonce, session, terms }, false) if nonce == self.nonce => {
                self.stream.begin(link.terms().shared_with(terms), session, false);
                self.is_open = 1;
                Some(Turn::Opened)
            }
            (Packet::Reset { ack }, true) if self.stream.is_recent_ack(ack) => self.lose(),
            (Packet::Session { ack, held, segment }, true) => {
                slots.stream(0, &mut self.stream).receive(ack, held, segment);
                None
            }
            _ => None,
        }
    }

    pub fn send(&mut self, out: &mut [u8], link: &Link, slots: &mut Slots<'_>) -> usize {
        let len = match (self.is_open(), self.hello_wait_ms) {
            (true, _) => slots.stream(0, &mut self.stream).send(out),
            (false, 0) => {
                self.hello_wait_ms = HELLO_INTERVAL_MS;
                Packet::Hello { nonce: self.nonce, terms: link.terms() }.write(out)
            }
            _ => 0,
        };
        self.stream.traffic.sent_bytes = self.stream.traffic.sent_bytes.wrapping_add(len as u32);
        len
    }
}
