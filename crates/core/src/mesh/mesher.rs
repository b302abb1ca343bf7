//! The job of meshing one chunk, which can stop and go on.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use super::whole::{Cut, Load};
use super::{
    Columns, List, Options, Quad,
    looks::{Looks, SLAB},
    shapes::Shapes,
    sweep::{Stop, Sweep},
    volume::{Bits, COLUMNS, SIDE, Slab, Volume},
};
use crate::memory::{Memory, PADDING_WORDS, Shortage, words_of};
use crate::{
    Block, BlockId, Budget, Face, Progress, WorldHeight,
    blueprint::{BlockDef, BlockStyle, Blueprint, Setting},
};
use bytemuck::{Pod, Zeroable};
use terrella_lanes::{Baseline, Cpu, Lanes};

const SWEEP_UNITS: u32 = 10;

/// The passes of one list and slab: a sweep in each direction, and one for its shapes.
const SLAB_PASSES: usize = 8;
const SHAPES_PASS: usize = Face::ALL.len();
const LIST_PASSES: usize = 4 * SLAB_PASSES;

/// The quads that [`Mesher::mesh`] keeps on the stack. Whole sweeps need room.
const BUFFER_QUADS: usize = if Baseline::COUNT > 1 { 512 } else { 32 };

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
    /// All faces but those of liquids. [`List::within`] tells their three lists apart.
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
    Shaping { index: usize, shapes: Shapes },
    Done,
}

/// Meshes chunks, one at a time, in a workspace that the caller lends.
pub struct Mesher<'a> {
    volume: Volume<'a>,
    faces: &'a mut Bits,
    options: Options,
    state: MeshState,
    pub(super) cpu: Cpu,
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
        let styles = (0..).map_while(BlockId::new).map(|id| blueprint.block_style(id));
        Self::for_blocks(&mut blueprint.blocks().iter().zip(styles), water, height, workspace)
    }

    /// A mesher for these kinds of block, in the order of their ids.
    pub(crate) fn for_blocks(
        kinds: &mut dyn Iterator<Item = (BlockDef<'_>, BlockStyle)>,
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
        Ok(Self {
            volume,
            faces,
            options: Options::DEFAULT,
            state: MeshState::Done,
            cpu: Cpu::best(),
        })
    }

    /// Starts on a chunk, and drops the one under way.
    pub fn begin(&mut self, options: Options) {
        self.options = options;
        self.volume.contents = Default::default();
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
        loop {
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            self.cut_whole(out, &mut written, budget);
            let (index, stop) = match &mut self.state {
                MeshState::Sweeping { index, sweep } => (
                    *index,
                    sweep.resume(self.cpu, &self.volume, self.faces, out, &mut written, budget),
                ),
                MeshState::Shaping { index, shapes } => {
                    (*index, shapes.resume(&self.volume, out, &mut written, budget))
                }
                MeshState::Loading { .. } | MeshState::Done => break,
            };
            match stop {
                Stop::Paused => break,
                Stop::Finished => self.start_pass(index + 1, budget),
            }
        }
        let quads = &out[..written];
        let (solid, water) = quads.split_at(quads.partition_point(|quad| !quad.is_water()));
        let done = matches!(self.state, MeshState::Done);
        Batch { solid, water, progress: if done { Progress::Done(()) } else { Progress::Pending } }
    }

    /// Meshes a whole chunk at once, and hands `emit` its quads list after list.
    pub fn mesh(&mut self, options: Options, source: &mut dyn Columns, mut emit: impl FnMut(Quad)) {
        let (mut buffer, mut budget) = ([Quad::zeroed(); BUFFER_QUADS], Budget::UNLIMITED);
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
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if (x, z, slab) == (0, 0, 0) && budget.units_left() == u32::MAX {
            self.cpu.run(Load { volume: &mut self.volume, source, budget });
            z = SIDE;
        }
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
        self.start_pass(0, budget);
    }

    /// Makes as many whole sweeps as can be, from the one at hand.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    fn cut_whole(&mut self, out: &mut [Quad], written: &mut usize, budget: &mut Budget) {
        /// With less room, setting them up would cost more than they save.
        const LEAST_QUADS: usize = 100;
        while budget.units_left() == u32::MAX
            && out.len() - *written >= LEAST_QUADS
            && let MeshState::Sweeping { index, ref sweep } = self.state
            && let Some((slab, first)) = sweep.as_whole(&self.volume)
        {
            let (volume, options) = (&self.volume, self.options);
            let sweeps = self.cpu.run(Cut { volume, slab, first, options, out, written, budget });
            self.start_pass(index + sweeps, budget);
            if first as usize + sweeps < Face::ALL.len() {
                return;
            }
        }
    }

    /// Starts the first pass from `index` on that has anything to do.
    fn start_pass(&mut self, mut index: usize, budget: &mut Budget) {
        budget.spend(SWEEP_UNITS);
        let (volume, options) = (&self.volume, self.options);
        self.state = loop {
            let Some(&list) = List::ALL.get(index / LIST_PASSES) else { break MeshState::Done };
            let (slab, pass) = (index % LIST_PASSES / SLAB_PASSES, index % SLAB_PASSES);
            let contents = &volume.contents[slab];
            let has_cubes = match list {
                List::Opaque => contents.opaque_rows != 0,
                List::CutOut => !contents.clear.is_empty(),
                List::Blended => false,
                List::Water => contents.wet_rows != 0,
            };
            if has_cubes && let Some(&face) = Face::ALL.get(pass) {
                let sweep = Sweep::new(list, slab, face, volume, options);
                break MeshState::Sweeping { index, sweep };
            } else if pass <= SHAPES_PASS && contents.lone_lists & 1 << list as u8 != 0 {
                let shapes = Shapes::new(list, slab, volume, options);
                break MeshState::Shaping { index: index - pass + SHAPES_PASS, shapes };
            }
            index += SLAB_PASSES - pass;
        };
    }
}
