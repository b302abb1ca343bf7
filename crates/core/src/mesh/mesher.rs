//! The job of meshing one chunk, which can stop and go on.

use super::{
    Columns, Options, Quad,
    looks::{Looks, SLAB},
    sweep::{Stop, Sweep},
    volume::{Bits, COLUMNS, SIDE, Slab, Volume},
};
use crate::memory::{Memory, PADDING_WORDS, Shortage, words_of};
use crate::{
    Block, BlockId, Budget, Progress, WorldHeight,
    blueprint::{BlockDef, Blueprint, Setting},
};
use bytemuck::{Pod, Zeroable};

const SWEEP_UNITS: u32 = 10;

/// The workspace that was lent to a [`Mesher`] is too short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the mesher's workspace is too small; it needs {needed_words} words")]
pub struct WorkspaceTooSmall {
    /// What [`Mesher::workspace_words`] asks for.
    pub needed_words: usize,
}

impl From<Shortage> for WorkspaceTooSmall {
    fn from(Shortage { needed_words }: Shortage) -> Self {
        Self { needed_words }
    }
}

/// The quads of one call of [`Mesher::resume`]. They lie at the start of its buffer, solid first.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Batch<'q> {
    /// Faces to draw first.
    pub solid: &'q [Quad],
    /// See-through faces of liquids.
    pub water: &'q [Quad],
    /// Pending if the buffer is full or the budget is spent.
    pub progress: Progress,
}

impl Batch<'_> {
    /// How many quads were written.
    pub const fn len(&self) -> usize {
        self.solid.len() + self.water.len()
    }

    /// Whether no quad was written.
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// The part of the workspace whose size is the same for every height.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FixedPart {
    faces: Bits,
    looks: [u8; BlockId::COUNT],
}

enum MeshState {
    Loading { x: usize, z: usize, slab: usize, present: bool },
    Sweeping { index: usize, sweep: Sweep },
    Done,
}

/// Meshes chunks, one at a time, in a workspace that the caller lends.
pub struct Mesher<'a> {
    volume: Volume<'a>,
    faces: &'a mut Bits,
    options: Options,
    state: MeshState,
}

impl<'a> Mesher<'a> {
    /// How long a workspace must be: 55 KiB for a height of 64, and 48 KiB for each further 64.
    pub const fn workspace_words(height: WorldHeight) -> usize {
        PADDING_WORDS
            + words_of::<FixedPart>(1)
            + words_of::<Slab>(height.blocks() / SLAB)
            + words_of::<Block>(COLUMNS * height.blocks())
    }

    /// A mesher for the blocks and the height of `blueprint`. The workspace may hold anything.
    pub fn new(blueprint: &Blueprint, workspace: &'a mut [u32]) -> Result<Self, WorkspaceTooSmall> {
        Self::with_height(blueprint, blueprint.height(), workspace)
    }

    /// A mesher for another height than the blueprint's, as that of a world saved before an update.
    pub fn with_height(
        blueprint: &Blueprint,
        height: WorldHeight,
        workspace: &'a mut [u32],
    ) -> Result<Self, WorkspaceTooSmall> {
        let water = Block::from_bits(blueprint.setting(Setting::WaterBlock) as u16);
        Self::for_blocks(&mut blueprint.blocks().iter(), water, height, workspace)
    }

    /// A mesher for these kinds of block, in the order of their ids.
    pub(crate) fn for_blocks(
        kinds: &mut dyn Iterator<Item = BlockDef<'_>>,
        water: Block,
        height: WorldHeight,
        workspace: &'a mut [u32],
    ) -> Result<Self, WorkspaceTooSmall> {
        let mut memory = Memory::new(workspace, Self::workspace_words(height))?;
        let FixedPart { faces, looks } = memory.take_one()?;
        faces.fill(0);
        let slabs = memory.take(height.blocks() / SLAB)?;
        let blocks = memory.take(COLUMNS * height.blocks())?;
        let volume = Volume::new(Looks::new(kinds, water, looks), blocks, slabs);
        Ok(Self { volume, faces, options: Options::DEFAULT, state: MeshState::Done })
    }

    /// Starts on a chunk, and drops the one under way.
    pub fn begin(&mut self, options: Options) {
        self.options = options;
        self.volume.rows = Default::default();
        if matches!(self.state, MeshState::Sweeping { .. }) {
            self.faces.fill(0);
        }
        self.state = MeshState::Loading { x: 0, z: 0, slab: 0, present: false };
    }

    /// Goes on until the mesh is whole, `out` is full or the budget is spent. While the batch is
    /// pending, take its quads and call again, with room for at least one.
    ///
    /// Each column is read once, and all are read before the first quad is written.
    pub fn resume<'q>(
        &mut self,
        source: &mut dyn Columns,
        out: &'q mut [Quad],
        budget: &mut Budget,
    ) -> Batch<'q> {
        let mut written = 0;
        self.load(source, budget);
        while let MeshState::Sweeping { index, sweep } = &mut self.state {
            match sweep.resume(&self.volume, self.faces, out, &mut written, budget) {
                Stop::Paused => break,
                Stop::Finished => {
                    let next = *index + 1;
                    self.start_sweep(next, budget);
                }
            }
        }
        let quads = &out[..written];
        let (solid, water) = quads.split_at(quads.partition_point(|quad| !quad.is_water()));
        let done = matches!(self.state, MeshState::Done);
        Batch { solid, water, progress: if done { Progress::Done(()) } else { Progress::Pending } }
    }

    /// Meshes a whole chunk at once, and hands `emit` the solid quads and then the water.
    pub fn mesh(&mut self, options: Options, source: &mut dyn Columns, mut emit: impl FnMut(Quad)) {
        let (mut buffer, mut budget) = ([Quad::zeroed(); 32], Budget::UNLIMITED);
        self.begin(options);
        loop {
            let batch = self.resume(source, &mut buffer, &mut budget);
            batch.solid.iter().chain(batch.water).for_each(|&quad| emit(quad));
            if batch.progress.is_done() {
                return;
            }
        }
    }

    fn load(&mut self, source: &mut dyn Columns, budget: &mut Budget) {
        let MeshState::Loading { mut x, mut z, mut slab, mut present } = self.state else { return };
        while z < SIDE {
            if budget.is_spent() {
                self.state = MeshState::Loading { x, z, slab, present };
                return;
            }
            if slab == 0 {
                present = self.volume.fetch(source, x, z);
                budget.spend(source.cost_units());
            }
            budget.spend(self.volume.classify(x, z, slab, present));
            slab += 1;
            if slab == self.volume.slab_count() {
                (x, z, slab) = if x + 1 < SIDE { (x + 1, z, 0) } else { (0, z + 1, 0) };
            }
        }
        self.start_sweep(0, budget);
    }

    fn start_sweep(&mut self, index: usize, budget: &mut Budget) {
        budget.spend(SWEEP_UNITS);
        self.state = match Sweep::nth(index, &self.volume, self.options) {
            Some(sweep) => MeshState::Sweeping { index, sweep },
            None => MeshState::Done,
        };
    }
}
