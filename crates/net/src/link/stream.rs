//! One side of a session: numbered segments of whole messages, acknowledged, resent and paced.

use super::packet::{MAX_HEADER_BYTES, Packet, Terms};
use super::{Link, Traffic};
use crate::memory::{Memory, total_words, words_of};
use bytemuck::{Pod, Zeroable};
use serde::Serialize;

/// An acknowledgement waits so long for a segment to travel with.
const ACK_DELAY_MS: u32 = 30;
const KEEP_ALIVE_MS: u32 = 500;
const FIRST_ROUND_TRIP_MS: u32 = 300;
const MAX_ROUND_TRIP_MS: u32 = 2000;
/// For so long after a loss, each segment is sent again without waiting to learn whether it arrived.
const LOSSY_MS: u32 = 10_000;
const EARLY_COPIES: u8 = 2;
const EARLY_COPY_MS: u32 = 60;
/// A packet whose numbers are further from the expected ones is of another session.
const NEAR_SEGMENTS: u16 = 96;

/// A segment that is being written, or awaits its acknowledgement.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Outgoing {
    first_sent_ms: u32,
    last_sent_ms: u32,
    len: u16,
    early_copies: u8,
    timeouts: u8,
}

/// What a side knows of its session, apart from the segments.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StreamState {
    pub terms: Terms,
    pub traffic: Traffic,
    now_ms: u32,
    last_sent_ms: u32,
    /// What may be sent now, in thousandths of a byte.
    credit: i32,
    jitter_ms: u32,
    lossy_ms: u32,
    /// A bit for each segment from `oldest` on that the other side has.
    delivered: u32,
    /// A bit for each segment from `expected` on that has arrived.
    held: u32,
    /// For how long an acknowledgement has been owed, plus one, or 0.
    ack_age_ms: u32,
    /// The numbers of the first segment that is not acknowledged, and of the first that is not read.
    oldest: u16,
    expected: u16,
    /// The slots of those two.
    oldest_slot: u8,
    expected_slot: u8,
    /// How many segments from `oldest` on have been sent, and how many have been begun.
    sent: u8,
    begun: u8,
    /// How much of the expected segment has been read.
    read: u32,
}

/// The memory for the segments of one session, or of many.
pub(crate) struct Slots<'a> {
    outgoing: &'a mut [Outgoing],
    incoming_lens: &'a mut [u16],
    bytes: &'a mut [u8],
    window: usize,
    slot_bytes: usize,
}

impl<'a> Slots<'a> {
    const fn slot_bytes(link: &Link) -> usize {
        (link.packet_bytes as usize).saturating_sub(MAX_HEADER_BYTES).next_multiple_of(4)
    }

    pub const fn words(link: &Link, sessions: usize) -> usize {
        let slots = sessions.saturating_mul(link.window as usize);
        total_words(&[
            words_of::<Outgoing>(slots),
            words_of::<u16>(slots),
            words_of::<u8>(slots.saturating_mul(2 * Self::slot_bytes(link))),
        ])
    }

    pub fn new(memory: &mut Memory<'a>, link: &Link, sessions: usize) -> Self {
        let (window, slot_bytes) = (usize::from(link.window), Self::slot_bytes(link));
        let slots = sessions * window;
        Self {
            outgoing: memory.take(slots),
            incoming_lens: memory.take(slots),
            bytes: memory.take(2 * slots * slot_bytes),
            window,
            slot_bytes,
        }
    }

    pub fn stream<'s>(&'s mut self, session: usize, state: &'s mut StreamState) -> Stream<'s> {
        let (slots, half) = (session * self.window.., self.window * self.slot_bytes);
        let (out_bytes, in_bytes) = self.bytes[2 * half * session..][..2 * half].split_at_mut(half);
        Stream {
            state,
            outgoing: &mut self.outgoing[slots.clone()][..self.window],
            incoming_lens: &mut self.incoming_lens[slots][..self.window],
            out_bytes,
            in_bytes,
            slot_bytes: self.slot_bytes,
        }
    }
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
    fn burst(&self) -> i32 {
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

    fn owe_ack(&mut self) {
        self.ack_age_ms = self.ack_age_ms.max(1);
    }

    fn timeout_ms(&self, timeouts: u8) -> u32 {
        let first = self.traffic.round_trip_ms + (4 * self.jitter_ms).max(2 * ACK_DELAY_MS);
        // The wait grows only a little, so that play goes on soon after a cable is plugged in again.
        (first << timeouts.min(1)).min(MAX_ROUND_TRIP_MS + 500)
    }

    fn learn_from(&mut self, segment: &Outgoing) {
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

/// A session's state with its segments.
pub(crate) struct Stream<'s> {
    pub state: &'s mut StreamState,
    outgoing: &'s mut [Outgoing],
    incoming_lens: &'s mut [u16],
    out_bytes: &'s mut [u8],
    in_bytes: &'s mut [u8],
    slot_bytes: usize,
}

impl Stream<'_> {
    /// The slot that lies so many after another. A small chip has no division.
    fn slot(&self, first: u8, offset: u8) -> usize {
        let slot = usize::from(first + offset);
        slot.checked_sub(self.outgoing.len()).unwrap_or(slot)
    }

    fn out_slot(&self, offset: u8) -> usize {
        self.slot(self.state.oldest_slot, offset)
    }

    /// The most bytes of messages in a segment.
    pub fn segment_bytes(&self) -> usize {
        usize::from(self.state.terms.packet_bytes) - MAX_HEADER_BYTES
    }

    /// The slot of the last segment, if that has not been sent yet.
    fn open_slot(&self) -> Option<usize> {
        (self.state.begun > self.state.sent).then(|| self.out_slot(self.state.begun - 1))
    }

    fn can_begin(&self) -> bool {
        u16::from(self.state.begun) < self.state.terms.window
    }

    /// The length for a message that can be cut anywhere, unless that would be under `least`.
    /// There is none while so much waits to be sent that urgent messages would be late.
    pub fn room(&self, least: usize) -> Option<usize> {
        let left = self
            .open_slot()
            .map(|slot| self.segment_bytes() - usize::from(self.outgoing[slot].len));
        // One segment of the window is left for what is urgent.
        let is_free =
            u16::from(self.state.begun) + 1 < self.state.terms.window && !self.is_behind(0);
        left.filter(|&left| left >= least).or(is_free.then(|| self.segment_bytes()))
    }

    /// Whether a sixteenth of a second's worth waits to be sent, or two segments, and so many more.
    pub fn is_behind(&self, more_segments: u8) -> bool {
        let waiting = (self.state.begun - self.state.sent).saturating_sub(more_segments);
        waiting >= 2
            && usize::from(waiting) * self.segment_bytes()
                >= self.state.terms.bytes_per_second as usize / 16
    }

    /// Adds a message, and gives its length unless the window is full.
    #[inline(never)]
    pub fn write(&mut self, message: &impl Serialize) -> Option<usize> {
        let fresh = self.can_begin().then(|| self.out_slot(self.state.begun));
        for (slot, is_fresh) in [(self.open_slot(), false), (fresh, true)] {
            let Some(slot) = slot else { continue };
            if is_fresh {
                self.outgoing[slot] = Outgoing::zeroed();
            }
            let free = self.outgoing[slot].len.into()..self.segment_bytes();
            let free = &mut self.out_bytes[slot * self.slot_bytes..][free];
            if let Ok(written) = postcard::to_slice(message, free) {
                self.outgoing[slot].len += written.len() as u16;
                self.state.begun += u8::from(is_fresh);
                return Some(written.len());
            }
            debug_assert!(!is_fresh, "every message fits an empty segment");
        }
        None
    }

    /// The messages of the next segment that have not been read, which are none until it has arrived.
    pub fn unread(&self) -> &[u8] {
        let slot = usize::from(self.state.expected_slot);
        let len = if self.state.held & 1 != 0 { self.incoming_lens[slot].into() } else { 0 };
        &self.in_bytes[slot * self.slot_bytes..][self.state.read as usize..len]
    }

    /// Copies as much of that as fits, and gives its length.
    pub fn copy_unread(&self, out: &mut [u8]) -> usize {
        let len = self.unread().len().min(out.len());
        out[..len].copy_from_slice(&self.unread()[..len]);
        len
    }

    /// Counts so many of [`unread`](Self::unread) as read.
    pub fn advance(&mut self, bytes: usize) {
        debug_assert!((1..=self.unread().len()).contains(&bytes));
        self.state.read += bytes as u32;
        if self.unread().is_empty() {
            self.state.expected_slot = self.slot(self.state.expected_slot, 1) as u8;
            self.state.expected = self.state.expected.wrapping_add(1);
            (self.state.held, self.state.read) = (self.state.held >> 1, 0);
            self.state.owe_ack();
        }
    }

    /// Takes in a packet, and says whether it is of this session.
    pub fn receive(&mut self, ack: u16, held: u32, segment: Option<(u16, &[u8])>) -> bool {
        let state = &*self.state;
        let acked = ack.wrapping_sub(state.oldest);
        let is_news = acked <= state.sent.into();
        let is_sound = |(number, messages): (u16, &[u8])| {
            let behind = state.expected.wrapping_add(state.terms.window - 1).wrapping_sub(number);
            behind < NEAR_SEGMENTS && (1..=self.segment_bytes()).contains(&messages.len())
        };
        if !is_news && acked.wrapping_neg() > NEAR_SEGMENTS || !segment.is_none_or(is_sound) {
            return false;
        }
        self.state.traffic.silence_ms = 0;
        if is_news {
            self.acknowledge(acked as u8, held);
        }
        if let Some((number, messages)) = segment {
            self.state.owe_ack();
            let offset = number.wrapping_sub(self.state.expected);
            if offset < self.state.terms.window && self.state.held >> offset & 1 == 0 {
                let slot = self.slot(self.state.expected_slot, offset as u8);
                self.in_bytes[slot * self.slot_bytes..][..messages.len()].copy_from_slice(messages);
                self.incoming_lens[slot] = messages.len() as u16;
                self.state.held |= 1 << offset;
            }
        }
        true
    }

    fn acknowledge(&mut self, acked: u8, held: u32) {
        for offset in 0..self.state.sent {
            let has_arrived = offset.checked_sub(acked).is_none_or(|bit| held >> bit & 1 != 0);
            if has_arrived && self.state.delivered >> offset & 1 == 0 {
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

    /// The first segment that was sent, has not arrived, and is due after the time since it was last sent.
    fn find_missing(&self, is_due: impl Fn(&Outgoing, u32) -> bool) -> Option<u8> {
        (0..self.state.sent).find(|&offset| {
            let segment = &self.outgoing[self.out_slot(offset)];
            self.state.delivered >> offset & 1 == 0
                && is_due(segment, self.state.now_ms.wrapping_sub(segment.last_sent_ms))
        })
    }

    /// Chooses the segment to send: an overdue one, or else a new one, or else an early copy.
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
        // Copies are for a slow path that is alive, and only out of what is to spare.
        let state = &*self.state;
        let is_worth_it = state.lossy_ms > 0
            && state.traffic.round_trip_ms > 3 * EARLY_COPY_MS
            && state.traffic.silence_ms < 2 * KEEP_ALIVE_MS
            && state.credit > state.burst() / 2;
        let is_due = |it: &Outgoing, age| it.early_copies < EARLY_COPIES && age >= EARLY_COPY_MS;
        let offset = is_worth_it.then(|| self.find_missing(is_due))??;
        self.outgoing[self.out_slot(offset)].early_copies += 1;
        Some(offset)
    }

    /// Writes the next packet into `out`, and gives its length, or 0 if none is due or `out` is too short.
    pub fn send(&mut self, out: &mut [u8]) -> usize {
        if self.state.credit <= 0 || out.len() < self.state.terms.packet_bytes.into() {
            return 0;
        }
        let segment = self.choose().map(|offset| {
            let slot = self.out_slot(offset);
            self.outgoing[slot].last_sent_ms = self.state.now_ms;
            (self.state.oldest.wrapping_add(offset.into()), slot)
        });
        let state = &mut *self.state;
        let is_quiet = state.now_ms.wrapping_sub(state.last_sent_ms) >= KEEP_ALIVE_MS;
        if segment.is_none() && state.ack_age_ms <= ACK_DELAY_MS && !is_quiet {
            return 0;
        }
        let segment = segment.map(|(number, slot)| {
            (number, &self.out_bytes[slot * self.slot_bytes..][..self.outgoing[slot].len.into()])
        });
        let len = Packet::Session { ack: state.expected, held: state.held, segment }.write(out);
        (state.ack_age_ms, state.last_sent_ms) = (0, state.now_ms);
        state.credit -= 1000 * len as i32;
        len
    }
}
