//! What one side knows of its session: the numbers of its segments, its rate and its round trip.

use super::Traffic;
use super::packet::Terms;
use bytemuck::{Pod, Zeroable};

/// An acknowledgement waits so long for a segment to travel with.
pub(super) const ACK_DELAY_MS: u32 = 30;
const FIRST_ROUND_TRIP_MS: u32 = 300;
const MAX_ROUND_TRIP_MS: u32 = 2000;

/// A segment that is being written, or awaits its acknowledgement.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Outgoing {
    pub(super) first_sent_ms: u32,
    pub(super) last_sent_ms: u32,
    pub(super) len: u16,
    pub(super) early_copies: u8,
    pub(super) timeouts: u8,
}

/// What a side knows of its session, apart from the segments.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StreamState {
    pub terms: Terms,
    pub traffic: Traffic,
    pub(super) now_ms: u32,
    pub(super) last_sent_ms: u32,
    /// What may be sent now, in thousandths of a byte.
    pub(super) credit: i32,
    pub(super) jitter_ms: u32,
    pub(super) lossy_ms: u32,
    /// A bit for each segment from `oldest` on that the other side has.
    pub(super) delivered: u32,
    /// A bit for each segment from `expected` on that has arrived.
    pub(super) held: u32,
    /// For how long an acknowledgement has been owed, plus one, or 0.
    pub(super) ack_age_ms: u32,
    /// The numbers of the first segment that is not acknowledged, and of the first that is not read.
    pub(super) oldest: u16,
    pub(super) expected: u16,
    /// The slots of those two.
    pub(super) oldest_slot: u8,
    pub(super) expected_slot: u8,
    /// How many segments from `oldest` on have been sent, and how many have been begun.
    pub(super) sent: u8,
    pub(super) begun: u8,
    /// How much of the expected segment has been read.
    pub(super) read: u32,
}

impl StreamState {
    /// Begins a session. Its number gives the first segments theirs, so that packets which are left
    /// over from another session are told apart.
    pub fn begin(&mut self, terms: Terms, session: u32, is_host: bool) {
        let [low, high] = [session as u16, (session >> 16) as u16];
        let (oldest, expected) = if is_host { (low, high) } else { (high, low) };
        let traffic = Traffic { round_trip_ms: FIRST_ROUND_TRIP_MS, silence_ms: 0, ..self.traffic };
        let (jitter_ms, ack_age_ms) = (FIRST_ROUND_TRIP_MS / 2, ACK_DELAY_MS + 1);
        *self = Self { terms, traffic, oldest, expected, jitter_ms, ack_age_ms, ..Self::zeroed() };
        self.credit = self.burst();
    }

    /// The most credit, which is a tenth of a second's or two packets.
    pub(super) fn burst(&self) -> i32 {
        (self.terms.bytes_per_second.min(1 << 23) * 100)
            .max(2000 * u32::from(self.terms.packet_bytes)) as i32
    }

    pub fn pass(&mut self, elapsed_ms: u32) {
        self.now_ms = self.now_ms.wrapping_add(elapsed_ms);
        self.traffic.silence_ms =
            self.traffic.silence_ms.saturating_add(elapsed_ms).min(u32::MAX - 1);
        self.lossy_ms = self.lossy_ms.saturating_sub(elapsed_ms);
        if self.ack_age_ms > 0 {
            self.ack_age_ms = self.ack_age_ms.saturating_add(elapsed_ms);
        }
        let earned = self.terms.bytes_per_second.saturating_mul(elapsed_ms);
        self.credit = self.credit.saturating_add_unsigned(earned).min(self.burst());
    }

    /// Whether an acknowledgement of this side's could be this number.
    pub fn is_recent_ack(&self, ack: u16) -> bool {
        self.expected.wrapping_sub(ack) <= self.terms.window
    }

    /// Whether all that was written has been read by the other side.
    #[cfg(test)]
    pub fn is_drained(&self) -> bool {
        self.begun == 0
    }

    pub(super) fn owe_ack(&mut self) {
        self.ack_age_ms = self.ack_age_ms.max(1);
    }

    pub(super) fn timeout_ms(&self, timeouts: u8) -> u32 {
        let first = self.traffic.round_trip_ms + (4 * self.jitter_ms).max(2 * ACK_DELAY_MS);
        // The wait grows only a little, so that play goes on soon after a cable is plugged in again.
        (first << timeouts.min(1)).min(MAX_ROUND_TRIP_MS + 500)
    }

    pub(super) fn learn_from(&mut self, segment: &Outgoing) {
        let smooth = self.traffic.round_trip_ms;
        self.traffic.round_trip_ms = if segment.timeouts == 0 {
            let sample = self.now_ms.wrapping_sub(segment.first_sent_ms).min(MAX_ROUND_TRIP_MS);
            self.jitter_ms = (3 * self.jitter_ms + smooth.abs_diff(sample)) / 4;
            (7 * smooth + sample) / 8
        } else {
            // Nobody knows which copy arrived. If the path has become slower, this finds that out.
            (smooth + smooth / 16 + 1).min(MAX_ROUND_TRIP_MS)
        };
    }
}
