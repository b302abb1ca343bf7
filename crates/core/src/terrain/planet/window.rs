//! The cells of one plate while it is worked out, and the queue that floods them.

use super::plates::WINDOW;
use super::site::{Flag, Site};
use crate::terrain::cost;
use crate::terrain::space::{Direction, Directions};
use bytemuck::{Pod, Zeroable};

pub(super) const CELLS: usize = WINDOW * WINDOW;
/// The most cells that a flood reaches. A plate has about 256.
const MAX_FLOODED: usize = 384;
/// The greatest priority that a cell can have.
pub(super) const MAX_PRIORITY: i32 = (1 << 14) - 1;

/// How far a flood has come with a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    /// It belongs to another plate.
    Foreign,
    Waiting,
    Queued,
    /// It was reached, or is never to be.
    Closed,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct WindowCell {
    pub site: Site,
    /// The state in the top two bits, and the priority below them. The lowest comes first.
    key: u16,
}

impl WindowCell {
    #[inline]
    pub fn state(self) -> State {
        [State::Foreign, State::Waiting, State::Queued, State::Closed][usize::from(self.key >> 14)]
    }

    /// This is quicker than comparing [`Self::state`], for scans of the whole window.
    #[inline]
    pub fn is_waiting(&self) -> bool {
        self.key >> 14 == State::Waiting as u16
    }

    #[inline]
    pub fn priority(self) -> i32 {
        i32::from(self.key) & MAX_PRIORITY
    }

    #[inline]
    pub fn set(&mut self, state: State, priority: i32) {
        self.key = (state as u16) << 14 | priority.clamp(0, MAX_PRIORITY) as u16;
    }

    #[inline]
    pub fn set_state(&mut self, state: State) {
        self.set(state, self.priority());
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Window {
    /// Row by row. A plate's own cells keep off the outermost, so they have all their neighbours.
    pub cells: [WindowCell; CELLS],
    /// The cells that the flood has reached, in that order, and then those that are queued.
    order: [u16; MAX_FLOODED],
    reached: u16,
    listed: u16,
}

/// The index of a cell's neighbour.
#[inline]
pub(super) fn beside(index: usize, way: Direction) -> usize {
    const ROW: i8 = WINDOW as i8;
    const STEPS: [i8; 8] = [1, ROW + 1, ROW, ROW - 1, -1, -ROW - 1, -ROW, -ROW + 1];
    index.wrapping_add_signed(STEPS[usize::from(way.0 & 7)].into())
}

impl Window {
    /// The ways to the neighbours of one of the plate's cells. No two links cross.
    pub fn links(&self, index: usize) -> Directions {
        let falls = |index: usize| u8::from(self.cells[index].site.has(Flag::SplitsFalling));
        let rises = |index: usize| 1 - falls(index);
        let north = index - WINDOW;
        Directions(
            0b0101_0101
                | falls(index) << 1
                | rises(index - 1) << 3
                | falls(north - 1) << 5
                | rises(north) << 7,
        )
    }

    pub fn begin_flood(&mut self) {
        (self.reached, self.listed) = (0, 0);
    }

    /// Queues a waiting cell, and says whether there was room.
    pub fn push(&mut self, index: usize) -> bool {
        debug_assert!(self.cells[index].is_waiting());
        let Some(slot) = self.order.get_mut(usize::from(self.listed)) else { return false };
        (*slot, self.listed) = (index as u16, self.listed + 1);
        self.cells[index].set_state(State::Queued);
        true
    }

    /// What the next [`Self::pop`] costs.
    pub fn pop_units(&self) -> u32 {
        cost::queue_scan(self.listed - self.reached)
    }

    /// Closes the queued cell with the lowest priority. The queue is only the flood's rim, and a
    /// plain scan of it lets a priority fall while its cell waits.
    pub fn pop(&mut self) -> Option<usize> {
        let queue = self.order.get_mut(self.reached.into()..self.listed.into())?;
        let lowest = (0..queue.len()).min_by_key(|&at| self.cells[usize::from(queue[at])].key)?;
        queue.swap(0, lowest);
        let index = usize::from(queue[0]);
        self.reached += 1;
        self.cells[index].set_state(State::Closed);
        Some(index)
    }

    /// The cell that the flood reached after so many others.
    pub fn outward(&self, count: u16) -> Option<usize> {
        (count < self.reached).then(|| self.order[usize::from(count)].into())
    }

    /// The cell that the flood reached so many before its last.
    pub fn inward(&self, count: u16) -> Option<usize> {
        self.outward(self.reached.checked_sub(count + 1)?)
    }
}
