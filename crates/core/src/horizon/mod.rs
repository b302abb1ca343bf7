//! Coarse terrain beyond the resident chunks, with water, forests and towns.
//!
//! Rings of [`Tract`]s follow a viewer, each ring half as fine as the one before. They come from the
//! seed alone: nothing is saved, and edits do not show.
//!
//! ```
//! use terrella::horizon::{Config, Horizon};
//! use terrella::terrain::{Cache, Generator};
//! use terrella::{Budget, ColumnPos, Seed, blueprint::presets};
//!
//! const CONFIG: Config = Config { reach: 256, detail: 1 };
//! let (seed, blueprint) = (Seed(7), presets::PLANET.blueprint());
//! let (mut memory, mut workspace) = (vec![0; CONFIG.words()], vec![0; Cache::Large.words()]);
//! let mut horizon = Horizon::new(&mut memory, CONFIG, seed, blueprint)?;
//! let mut generator = Generator::new(seed, blueprint, &mut workspace)?;
//! let mut meshes = vec![Vec::new(); CONFIG.slots()];
//!
//! let mut frame = || {
//!     horizon.move_to(ColumnPos::ORIGIN);
//!     let progress = horizon.resume(&mut generator, &mut Budget::new(500_000));
//!     while let Some(slot) = horizon.take_stale() {
//!         meshes[slot].clear();
//!         horizon.mesh(slot, |facet| meshes[slot].push(facet));
//!     }
//!     progress
//! };
//! while !frame().is_done() {}
//! assert!(meshes.iter().any(|mesh| !mesh.is_empty()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod facet;
mod layout;
mod looks;
mod mesher;
mod near;
mod sampling;

pub use facet::{Facet, Surface, Vertex};
use layout::TRACT_SAMPLES;
pub use layout::{Config, TRACT_CELLS, Tract};
pub use mesher::ROW_FACETS;
pub use near::Near;
pub use sampling::Samples;

use crate::memory::{Memory, Shortage};
use crate::{Column, ColumnPos, Seed, blueprint::Blueprint};
use bytemuck::{Pod, Zeroable};
use layout::Layout;
use looks::Looks;
use mesher::Mesher;
use sampling::Cursor;

/// Why a horizon cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HorizonError {
    /// A field of the [`Config`] is out of range.
    #[error("a horizon's reach is 1 to 16384 blocks, and its detail 1 to 16")]
    BadConfig,
    /// The lent memory is shorter than [`Config::words`].
    #[error("the horizon needs at least {needed_words} words of memory")]
    MemoryTooSmall {
        /// The least that would do.
        needed_words: usize,
    },
}

impl From<Shortage> for HorizonError {
    fn from(Shortage { needed_words }: Shortage) -> Self {
        Self::MemoryTooSmall { needed_words }
    }
}

const fn index_of(x: usize, z: usize) -> usize {
    z * (TRACT_CELLS + 1) + x
}

/// Room for one tract.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    at: [i32; 2],
    ring: u8,
    is_ready: u8,
    /// Whether the game's mesh of this slot is out of date.
    is_stale: u8,
    padding: u8,
    columns: [Column; TRACT_SAMPLES],
}

impl Slot {
    fn tract(&self) -> Option<Tract> {
        (self.is_ready != 0).then_some(Tract { ring: self.ring, at: self.at })
    }
}

/// The far terrain around one viewer, in memory that the game lends.
///
/// A tract is ready only while the coarser one that holds it is, and that one leaves out the quarter
/// which it covers. So whatever is ready, no place is drawn twice and none is left open.
pub struct Horizon<'a> {
    layout: Layout,
    slots: &'a mut [Slot],
    near: Option<Near>,
    cursor: Option<Cursor>,
    /// Whether every tract was found to be ready, and the rings have not moved since.
    is_complete: bool,
    /// No slot before this one is stale.
    first_stale: usize,
    looks: Looks<'a>,
}

impl<'a> Horizon<'a> {
    /// An empty horizon around the origin, in [`Config::words`] of memory that may hold anything.
    pub fn new(
        memory: &'a mut [u32],
        config: Config,
        seed: Seed,
        blueprint: Blueprint<'a>,
    ) -> Result<Self, HorizonError> {
        let layout = Layout::new(config).ok_or(HorizonError::BadConfig)?;
        let slots = Memory::new(memory, config.words())?.take::<Slot>(config.slots())?;
        slots.iter_mut().for_each(|slot| (slot.is_ready, slot.is_stale) = (0, 0));
        let (first_stale, looks) = (slots.len(), Looks::new(seed, blueprint));
        Ok(Self { layout, slots, near: None, cursor: None, is_complete: false, first_stale, looks })
    }

    /// Centres the rings on a viewer, and drops the tracts that have left them.
    pub fn move_to(&mut self, viewer: ColumnPos) {
        let home = self.layout.home(0);
        self.layout.centre = viewer;
        if self.layout.home(0) == home {
            return;
        }
        self.is_complete = false;
        self.cursor = self.cursor.filter(|cursor| self.wants(cursor.tract));
        for slot in self.layout.slots() {
            if let Some(tract) = self.tract(slot).filter(|&it| self.layout.slot(it).is_none()) {
                self.slots[slot].is_ready = 0;
                self.mark_with_parent(slot, tract);
            }
        }
    }

    /// Says which chunks the game draws itself. The horizon leaves them out, and walls the gap off.
    pub fn set_near(&mut self, near: Option<Near>) {
        let before = core::mem::replace(&mut self.near, near);
        for slot in self.layout.slots().take_while(|_| before != near) {
            let Some(tract) = self.tract(slot) else { continue };
            let hole = |near: Near| tract.cells_under(near.first, near.last);
            if before.and_then(hole) != near.and_then(hole) {
                self.mark(slot);
            }
        }
    }

    /// A slot whose mesh has changed, perhaps to nothing. Replace all such meshes before drawing.
    pub fn take_stale(&mut self) -> Option<usize> {
        while let Some(slot) = self.slots.get_mut(self.first_stale) {
            self.first_stale += 1;
            if core::mem::take(&mut slot.is_stale) != 0 {
                return Some(self.first_stale - 1);
            }
        }
        None
    }

    /// The tract that a slot holds, if it is ready. Its mesh is drawn at its corner.
    pub fn tract(&self, slot: usize) -> Option<Tract> {
        self.slots.get(slot)?.tract()
    }

    /// Hands `each` the facets of a slot.
    pub fn mesh(&self, slot: usize, mut each: impl FnMut(Facet)) {
        if let Some(mesher) = self.mesher(slot) {
            (0..TRACT_CELLS).for_each(|row| mesher.row(row, &mut each));
        }
    }

    /// Hands `each` the facets of one of a slot's [`TRACT_CELLS`] rows, which has at most
    /// [`ROW_FACETS`].
    pub fn mesh_row(&self, slot: usize, row: usize, mut each: impl FnMut(Facet)) {
        if let Some(mesher) = self.mesher(slot).filter(|_| row < TRACT_CELLS) {
            mesher.row(row, &mut each);
        }
    }

    fn mesher(&self, slot: usize) -> Option<Mesher<'_>> {
        const HALF: usize = TRACT_CELLS / 2;
        let tract = self.tract(slot)?;
        let mut mesher = Mesher::new(tract, &self.slots[slot].columns, &self.looks);
        for (x, z) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            if tract.child(x, z).and_then(|child| self.ready_slot(child)).is_some() {
                mesher.leave_out([x, z].map(|half| half * HALF..(half + 1) * HALF));
            }
        }
        if let Some(cells) = self.near.and_then(|near| tract.cells_under(near.first, near.last)) {
            mesher.leave_out(cells);
        }
        Some(mesher)
    }

    fn ready_slot(&self, tract: Tract) -> Option<usize> {
        self.layout.slot(tract).filter(|&slot| self.tract(slot) == Some(tract))
    }

    fn wants(&self, tract: Tract) -> bool {
        self.layout.slot(tract).is_some_and(|slot| self.tract(slot).is_none())
            && (tract.ring == self.layout.outermost || self.ready_slot(tract.parent()).is_some())
    }

    fn admit(&mut self, slot: usize, tract: Tract) {
        debug_assert!(self.wants(tract), "a tract is ready only within a coarser one");
        let held = &mut self.slots[slot];
        (held.at, held.ring, held.is_ready) = (tract.at, tract.ring, 1);
        self.mark_with_parent(slot, tract);
    }

    fn mark_with_parent(&mut self, slot: usize, tract: Tract) {
        self.mark(slot);
        if let Some(parent) = self.ready_slot(tract.parent()) {
            self.mark(parent);
        }
    }

    fn mark(&mut self, slot: usize) {
        self.slots[slot].is_stale = 1;
        self.first_stale = self.first_stale.min(slot);
    }
}

impl core::fmt::Debug for Horizon<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Horizon").field("layout", &self.layout).finish_non_exhaustive()
    }
}
