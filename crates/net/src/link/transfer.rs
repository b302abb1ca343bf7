//! Segments into packets and out of them: acknowledged, sent again and paced.

use super::packet::{Packet, Segment};
use super::state::{ACK_DELAY_MS, Outgoing};
use super::stream::Stream;

const KEEP_ALIVE_MS: u32 = 500;
/// For so long after a loss, segments are copied without waiting to learn whether they have arrived.
const LOSSY_MS: u32 = 10_000;
/// How often a segment is copied at most, and up to which count a copy is worth a packet of its own.
const MOST_COPIES: u8 = 5;
const LONE_COPIES: u8 = 3;
/// The time that a copy waits for a packet to travel with.
const COPY_WAIT_MS: u32 = 70;
/// The most bytes of copies in a packet. Their length then takes one byte.
const COPIES_BYTES: usize = 127;
/// A packet whose numbers are further from the expected ones is of another session.
const NEAR_SEGMENTS: u16 = 96;

impl Stream<'_> {
    /// Takes in a packet, and says whether it is of this session.
    pub fn receive(&mut self, ack: u16, held: u32, segment: Option<Segment<'_>>) -> bool {
        let state = &*self.state;
        let acked = ack.wrapping_sub(state.oldest);
        let is_news = acked <= state.sent.into();
        let last = state.expected.wrapping_add(state.terms.window - 1);
        let is_near = |segment: Segment<'_>| last.wrapping_sub(segment.number) < NEAR_SEGMENTS;
        if !is_news && acked.wrapping_neg() > NEAR_SEGMENTS || !segment.is_none_or(is_near) {
            return false;
        }
        self.state.traffic.silence_ms = 0;
        if is_news {
            self.acknowledge(acked as u8, held);
        }
        if let Some(segment) = segment {
            self.state.owe_ack();
            segment.all().for_each(|(number, messages)| self.hold(number, messages));
        }
        true
    }

    fn hold(&mut self, number: u16, messages: &[u8]) {
        let offset = number.wrapping_sub(self.state.expected);
        let is_new = offset < self.state.terms.window && self.state.held >> offset & 1 == 0;
        if is_new && (1..=self.segment_bytes()).contains(&messages.len()) {
            let slot = self.slot(self.state.expected_slot, offset as u8);
            self.in_bytes[slot * self.slot_bytes..][..messages.len()].copy_from_slice(messages);
            self.incoming_lens[slot] = messages.len() as u16;
            // A gap is a sign of loss that copies do not hide, and most paths lose in both directions.
            if offset > 0 && self.state.held >> (offset - 1) & 1 == 0 {
                self.state.lossy_ms = LOSSY_MS;
            }
            self.state.held |= 1 << offset;
        }
    }

    fn acknowledge(&mut self, acked: u8, held: u32) {
        for offset in 0..self.state.sent {
            let has_arrived = offset.checked_sub(acked).is_none_or(|bit| held >> bit & 1 != 0);
            if has_arrived && self.is_missing(offset) {
                self.state.delivered |= 1 << offset;
                self.state.learn_from(&self.outgoing[self.out_slot(offset)]);
            }
        }
        self.state.oldest_slot = self.out_slot(acked) as u8;
        let state = &mut *self.state;
        state.delivered = state.delivered.checked_shr(acked.into()).unwrap_or(0);
        state.oldest = state.oldest.wrapping_add(acked.into());
        (state.sent, state.begun) = (state.sent - acked, state.begun - acked);
    }

    fn is_missing(&self, offset: u8) -> bool {
        self.state.delivered >> offset & 1 == 0
    }

    /// The first segment that was sent, has not arrived, and is due after the time since it was last sent.
    fn find_missing(&self, is_due: impl Fn(&Outgoing, u32) -> bool) -> Option<u8> {
        (0..self.state.sent).find(|&offset| {
            let segment = &self.outgoing[self.out_slot(offset)];
            self.is_missing(offset)
                && is_due(segment, self.state.now_ms.wrapping_sub(segment.last_sent_ms))
        })
    }

    /// Copies are for a slow and lossy path that is alive, and only out of what is to spare.
    fn wants_copies(&self) -> bool {
        let state = &*self.state;
        state.lossy_ms > 0
            && state.traffic.round_trip_ms > 2 * COPY_WAIT_MS
            && state.traffic.silence_ms < 2 * KEEP_ALIVE_MS
            && state.credit > state.burst() / 2
    }

    /// Chooses the segment to send: an overdue one, or else a new one, or else a copy.
    fn choose(&mut self) -> Option<u8> {
        let overdue = self.find_missing(|it, age| age >= self.state.timeout_ms(it.timeouts));
        if let Some(offset) = overdue {
            let segment = &mut self.outgoing[self.out_slot(offset)];
            (segment.timeouts, segment.early_copies) = (segment.timeouts.saturating_add(1), 0);
            self.state.traffic.resends = self.state.traffic.resends.wrapping_add(1);
            self.state.lossy_ms = LOSSY_MS;
            return overdue;
        } else if self.state.sent < self.state.begun {
            self.outgoing[self.out_slot(self.state.sent)].first_sent_ms = self.state.now_ms;
            self.state.sent += 1;
            return Some(self.state.sent - 1);
        }
        let is_due = |it: &Outgoing, age| it.early_copies < LONE_COPIES && age >= COPY_WAIT_MS;
        let offset = self.wants_copies().then(|| self.find_missing(is_due))??;
        self.outgoing[self.out_slot(offset)].early_copies += 1;
        Some(offset)
    }

    fn messages(&self, offset: u8) -> &[u8] {
        let slot = self.out_slot(offset);
        &self.out_bytes[slot * self.slot_bytes..][..self.outgoing[slot].len.into()]
    }

    /// Writes copies of the segments that may be missing, to travel with this one, and gives their length.
    fn copy_others(&mut self, chosen: u8, out: &mut [u8]) -> usize {
        let room =
            (self.segment_bytes() - self.messages(chosen).len()).saturating_sub(1).min(out.len());
        let mut len = 0;
        for offset in (0..self.state.sent).filter(|&offset| offset != chosen) {
            let (slot, copy) =
                (self.out_slot(offset), (offset as i8 - chosen as i8, self.messages(offset)));
            let is_due = self.outgoing[slot].early_copies < MOST_COPIES
                && self.outgoing[slot].last_sent_ms != self.state.now_ms;
            if is_due
                && self.is_missing(offset)
                && let Ok(written) = postcard::to_slice(&copy, &mut out[len..room])
            {
                len += written.len();
                self.outgoing[slot].early_copies += 1;
                self.outgoing[slot].last_sent_ms = self.state.now_ms;
            }
        }
        len
    }

    /// Writes the next packet into `out`, and gives its length, or 0 if none is due or `out` is too short.
    pub fn send(&mut self, out: &mut [u8]) -> usize {
        if self.state.credit <= 0 || out.len() < self.state.terms.packet_bytes.into() {
            return 0;
        }
        let is_quiet = self.state.now_ms.wrapping_sub(self.state.last_sent_ms) >= KEEP_ALIVE_MS;
        let chosen = self.choose();
        if chosen.is_none() && self.state.ack_age_ms <= ACK_DELAY_MS && !is_quiet {
            return 0;
        }
        let (mut copies, mut copies_len) = ([0; COPIES_BYTES], 0);
        if let Some(offset) = chosen {
            self.outgoing[self.out_slot(offset)].last_sent_ms = self.state.now_ms;
            copies_len =
                if self.wants_copies() { self.copy_others(offset, &mut copies) } else { 0 };
        }
        let segment = chosen.map(|offset| Segment {
            number: self.state.oldest.wrapping_add(offset.into()),
            messages: self.messages(offset),
            copies: &copies[..copies_len],
        });
        let len =
            Packet::Session { ack: self.state.expected, held: self.state.held, segment }.write(out);
        (self.state.ack_age_ms, self.state.last_sent_ms) = (0, self.state.now_ms);
        self.state.credit -= 1000 * len as i32;
        len
    }
}
