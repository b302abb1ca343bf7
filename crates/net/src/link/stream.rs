//! One side of a session: writing messages into numbered segments, and reading them out.

use super::Link;
use super::packet::MAX_HEADER_BYTES;
use super::state::{Outgoing, StreamState};
use crate::memory::{Memory, total_words, words_of};
use bytemuck::Zeroable;
use serde::Serialize;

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

/// A session's state with its segments.
pub(crate) struct Stream<'s> {
    pub state: &'s mut StreamState,
    pub(super) outgoing: &'s mut [Outgoing],
    pub(super) incoming_lens: &'s mut [u16],
    pub(super) out_bytes: &'s mut [u8],
    pub(super) in_bytes: &'s mut [u8],
    pub(super) slot_bytes: usize,
}

impl Stream<'_> {
    /// The slot that lies so many after another. A small chip has no division.
    pub(super) fn slot(&self, first: u8, offset: u8) -> usize {
        let slot = usize::from(first + offset);
        slot.checked_sub(self.outgoing.len()).unwrap_or(slot)
    }

    pub(super) fn out_slot(&self, offset: u8) -> usize {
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
}
