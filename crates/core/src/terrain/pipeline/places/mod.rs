//! The two stages that only a blueprint with structures has.
//!
//! The first finds the towns and the large structures that reach into the chunk. All their chunks
//! have to agree on those, so it *probes* their ground: the job makes way for one that lays another
//! chunk's ground and measures it. The second stage builds them, and then whatever is small enough
//! for this chunk to decide alone.

mod build;
mod find;
mod frontage;
mod lots;
mod plots;
mod probe;
mod streets;
mod towns;

pub(super) use find::Detour;

use super::grid::{APRON, PADDED};
use super::{ChunkJob, Pipeline, stage::Stage};
use crate::chunk::{MAX_PLACED, Placed};
use crate::memory::words_of;
use crate::terrain::places::{Ground, Rect, Town};
use crate::terrain::step_budget::Resumable;
use build::Sequel;
use bytemuck::{Pod, Zeroable};
use find::Finder;
use plots::Plots;
use probe::Probes;

/// The most towns that count for one chunk.
const MAX_TOWNS: usize = 4;
/// The columns of a padded chunk that matter to the chunk, seen from its corner.
const PADDED_RECT: Rect = Rect::CHUNK.grown(APRON as i32);

/// The scratch space that a blueprint with structures needs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::terrain) struct Works {
    probes: Probes,
    plots: Plots,
    finder: Finder,
    /// The ground that is being measured.
    seen: Ground,
    sequel: Sequel,
    towns: [Town; MAX_TOWNS],
    /// Where two overlap, the earlier wins.
    pieces: [Placed; MAX_PLACED],
    /// For each row of the chunk, a bit for each column that a town may still build on.
    lots: [u16; 16],
    town_count: u16,
    piece_count: u16,
}

impl Works {
    /// They lie at the end of the memory that the pipeline shares with a planet.
    fn of(words: &mut [u32]) -> Option<&mut Self> {
        let start = words.len().checked_sub(words_of::<Self>(1))?;
        bytemuck::try_cast_slice_mut(&mut words[start..]).ok()?.first_mut()
    }

    fn towns(&self) -> &[Town] {
        &self.towns[..usize::from(self.town_count).min(MAX_TOWNS)]
    }

    fn pieces(&self) -> &[Placed] {
        &self.pieces[..usize::from(self.piece_count).min(MAX_PLACED)]
    }

    /// Keeps a town from building on a column, given its x and z from the chunk's corner.
    fn take_lot(&mut self, [x, z]: [i32; 2]) {
        if let Some(row) = self.lots.get_mut(z as usize).filter(|_| (0..16).contains(&x)) {
            *row &= !(1 << x);
        }
    }

    /// Says whether there was room for it.
    fn add(&mut self, placed: Placed) -> bool {
        let Some(free) = self.pieces.get_mut(usize::from(self.piece_count)) else { return false };
        (*free, self.piece_count) = (placed, self.piece_count + 1);
        true
    }
}

/// Why a job is run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Errand {
    /// For its columns, with no places in them.
    #[default]
    Bare,
    /// For its columns, once its places have been looked for.
    Build,
    /// To measure its ground for another job.
    Probe,
}

impl ChunkJob {
    fn corner(&self) -> [i32; 2] {
        [self.chunk.corner().x(), self.chunk.corner().z()]
    }
}

/// Where a column lies in the arrays of a padded chunk, given its x and z from the chunk's corner.
#[inline]
fn index_of([x, z]: [i32; 2]) -> usize {
    debug_assert!(PADDED_RECT.gap([x, z]) == 0);
    ((z + APRON as i32) as usize * PADDED + (x + APRON as i32) as usize).min(PADDED * PADDED - 1)
}

impl Pipeline<'_> {
    /// Runs whichever of the two stages is at hand.
    #[inline(never)]
    pub(super) fn see_to_places(&mut self) -> Resumable<Detour> {
        if self.job.stage == Stage::FindPlaces { self.find_places() } else { self.build_places() }
    }

    fn works(&mut self) -> Option<&mut Works> {
        Works::of(self.planet)
    }
}
