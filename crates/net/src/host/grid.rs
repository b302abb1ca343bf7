//! Finds what is near a chunk, so that a host's work grows only as fast as its players do.

use crate::digest::mix;
use crate::memory::{Memory, total_words, words_of};
use crate::square::Site;

const NONE: u32 = u32::MAX;

/// Numbered things, hashed by the square cell that they are in.
pub(super) struct Grid<'a> {
    /// The first thing in each bucket, and the one after each thing.
    firsts: &'a mut [u32],
    nexts: &'a mut [u32],
    /// A cell is two to this power of chunks wide.
    shift: u32,
}

impl<'a> Grid<'a> {
    /// For a handful of things, one list is quicker than nine.
    const fn buckets(things: usize) -> usize {
        if things <= 64 { 1 } else { (4 * things).next_power_of_two() }
    }

    pub const fn words(things: usize) -> usize {
        total_words(&[words_of::<u32>(Self::buckets(things)), words_of::<u32>(things)])
    }

    /// It finds all within `reach` chunks.
    pub fn new(memory: &mut Memory<'a>, things: usize, reach: u32) -> Self {
        let (firsts, nexts) = (memory.take(Self::buckets(things)), memory.take(things));
        firsts.fill(NONE);
        Self { firsts, nexts, shift: reach.next_power_of_two().ilog2() }
    }

    pub fn clear(&mut self) {
        self.firsts.fill(NONE);
    }

    fn bucket(&self, site: Site, dx: i32, dz: i32) -> usize {
        let (x, z) = ((site.x >> self.shift) + dx, (site.z >> self.shift) + dz);
        mix(mix(site.dimension, x as u32), z as u32) as usize & (self.firsts.len() - 1)
    }

    /// Adds a thing that it does not hold yet.
    pub fn add(&mut self, thing: usize, site: Site) {
        let bucket = self.bucket(site, 0, 0);
        if let Some(next) = self.nexts.get_mut(thing) {
            *next = core::mem::replace(&mut self.firsts[bucket], thing as u32);
        }
    }

    /// Visits each thing in reach once, and some others.
    pub fn each_near(&self, site: Site, visit: &mut dyn FnMut(usize)) {
        let mut buckets = [0; 9];
        for cell in 0..if self.firsts.len() == 1 { 1 } else { 9 } {
            buckets[cell] = self.bucket(site, cell as i32 % 3 - 1, cell as i32 / 3 - 1);
            let mut thing = if buckets[..cell].contains(&buckets[cell]) {
                NONE
            } else {
                self.firsts[buckets[cell]]
            };
            while let Some(&next) = self.nexts.get(thing as usize) {
                visit(thing as usize);
                thing = next;
            }
        }
    }
}
