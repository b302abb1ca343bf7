//! Reading the resident chunks of one dimension.

use super::{Residency, Stage};
use crate::blueprint::{BlockDef, Blueprint};
use crate::chunk_map::ChunkKey;
use crate::dimension::Landscape;
use crate::edits::{CHEST_SLOTS, Derived, EditTable};
use crate::item::ItemStack;
use crate::physics::{Obstacle, Obstacles};
use crate::terrain::Place;
use crate::view::{ChunkView, Palette, SignText, Surroundings, Tile, TileRect};
use crate::{Block, BlockId, BlockPos, BlockShape, ChunkPos, ColumnPos, DimensionId, Form, Seed};

/// Whether a chunk is there to be read and edited, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChunkState {
    /// It is too far from every viewer.
    Outside,
    /// Its turn is still to come.
    Queued,
    /// It is there.
    Resident,
    /// Its saved edits do not fit into memory beside those of nearer chunks. It is tried again when a
    /// square moves and after each commit. Meanwhile the few columns around a player can be read, so
    /// the player can walk into it.
    NoRoom,
    /// Its saved edits could not be read. It is tried again likewise.
    Damaged,
}

/// The steps to the neighbours of a tile, in the order of a transition mask's bits.
const NEIGHBOURS: [[i8; 2]; 8] =
    [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

/// What can be read of one dimension. Reads give `None` where a chunk is not resident.
#[derive(Clone, Copy)]
pub struct DimensionView<'v, 'a> {
    pub(crate) id: DimensionId,
    pub(crate) landscape: &'v Landscape<'a>,
    pub(crate) residency: &'v Residency<'a>,
    pub(crate) edits: &'v EditTable<'a>,
}

impl<'v, 'a> DimensionView<'v, 'a> {
    /// Which dimension it is.
    pub fn id(&self) -> DimensionId {
        self.id
    }

    /// The seed that its terrain grows from. That of the first dimension is the world's.
    pub fn seed(&self) -> Seed {
        self.landscape.pipeline.seed()
    }

    /// The blueprint that it was created with, which still shapes its terrain. Biomes and features
    /// are rows of its tables.
    pub fn terrain_blueprint(&self) -> Blueprint<'a> {
        *self.landscape.palette.terrain()
    }

    /// What turns its generated chunks and their edits into the game's blocks, on any thread.
    pub fn palette(&self) -> &'v Palette<'a> {
        &self.landscape.palette
    }

    fn key(&self, pos: ChunkPos) -> ChunkKey {
        ChunkKey::new(self.id, pos)
    }

    /// Whether a chunk is there, or why not.
    pub fn chunk_state(&self, pos: ChunkPos) -> ChunkState {
        match self.residency.pool.stage(self.key(pos)) {
            None if !self.residency.is_in_view(self.key(pos)) => ChunkState::Outside,
            None | Some(Stage::Wanted | Stage::Generated) => ChunkState::Queued,
            Some(Stage::Resident) => ChunkState::Resident,
            Some(Stage::NoRoom) => ChunkState::NoRoom,
            Some(Stage::Damaged) => ChunkState::Damaged,
        }
    }

    /// Whether a chunk can be read and edited.
    pub fn is_resident(&self, pos: ChunkPos) -> bool {
        self.residency.pool.is_resident(self.key(pos))
    }

    /// A chunk.
    #[inline(never)]
    pub fn chunk(&self, pos: ChunkPos) -> Option<ChunkView<'v>> {
        let pool = &self.residency.pool;
        let slot = pool.slot(self.key(pos))?;
        Some(ChunkView {
            palette: self.palette(),
            chunk: pool.resident(slot)?,
            edits: self.edits.edits_of(self.key(pos)),
            derived: pool.derived(slot),
        })
    }

    /// A view that is right for one column, also where only a few columns of its chunk are loaded.
    #[inline(never)]
    fn column(&self, pos: ColumnPos) -> Option<ChunkView<'v>> {
        self.chunk(pos.chunk()).or_else(|| {
            let key = self.key(pos.chunk());
            let id = self
                .edits
                .find_partial(key)
                .filter(|&id| self.edits.list(id).area.contains(pos.local()))?;
            let (chunk, _) = self.residency.pool.generated(key)?;
            let (edits, derived) = (self.edits.edits(id), Derived::default());
            Some(ChunkView { palette: self.palette(), chunk, edits, derived })
        })
    }

    /// A block. Above the world's top there is air.
    pub fn block(&self, pos: BlockPos) -> Option<Block> {
        Some(self.column(pos.column())?.block(pos.local()))
    }

    /// The slots of a chest, if there is one.
    pub fn chest(&self, pos: BlockPos) -> Option<[ItemStack; CHEST_SLOTS]> {
        self.column(pos.column())?.chest(pos.local())
    }

    /// The text on a sign, if there is one.
    pub fn sign(&self, pos: BlockPos) -> Option<SignText> {
        self.column(pos.column())?.sign(pos.local())
    }

    /// The town, dungeon or structure that a block lies in.
    pub fn place_at(&self, pos: BlockPos) -> Option<Place> {
        self.chunk(pos.chunk())?.place_at(pos.local())
    }

    /// A tile.
    pub fn tile(&self, pos: ColumnPos) -> Option<Tile> {
        Some(self.column(pos)?.tile(pos.local()))
    }

    /// The closed door that is in a walker's way on a tile, for [`swing_door`](crate::World::swing_door).
    pub fn closed_door(&self, pos: ColumnPos) -> Option<BlockPos> {
        let (view, floor) = (self.column(pos)?, self.tile(pos)?.floor);
        [floor, floor.saturating_add(1)].map(|y| pos.at(y)).into_iter().find(|at| {
            view.palette.catalog.style(view.block(at.local()).id()).shape == BlockShape::Door
        })
    }

    /// Fills `out` with a rectangle's tiles, row by row, as far as both reach.
    pub fn tiles(&self, rect: TileRect, out: &mut [Option<Tile>]) {
        for (dz, row) in (0..rect.depth).zip(out.chunks_mut(rect.width.max(1).into())) {
            for (dx, tile) in (0..rect.width).zip(row) {
                *tile =
                    rect.corner.offset(dx.into(), dz.into()).ok().and_then(|pos| self.tile(pos));
            }
        }
    }

    /// A bit for each neighbour that `joins(tile, neighbour)`, clockwise from north in bit 0 to
    /// north-west in bit 7. A neighbour that is not resident joins, so no coast is drawn there.
    #[inline(never)]
    pub fn transition_mask(
        &self,
        pos: ColumnPos,
        joins: &dyn Fn(&Tile, &Tile) -> bool,
    ) -> Option<u8> {
        let tile = self.tile(pos)?;
        Some(NEIGHBOURS.iter().rev().fold(0, |mask, &[dx, dz]| {
            let neighbour = pos.offset(dx.into(), dz.into()).ok().and_then(|pos| self.tile(pos));
            mask << 1 | u8::from(neighbour.is_none_or(|neighbour| joins(&tile, &neighbour)))
        }))
    }

    /// The blocks that a chunk's mesh is made from. It is cheap, so a mesher that spans frames can
    /// get a new one in each.
    pub fn surroundings(&self, pos: ChunkPos) -> Surroundings<'v> {
        Surroundings::new(|dx, dz| self.chunk(pos.offset(dx, dz).ok()?))
    }

    /// Whether a neighbour of this chunk is queued, and will make its mesh stale again.
    pub fn awaits_neighbours(&self, pos: ChunkPos) -> bool {
        pos.around().any(|near| self.chunk_state(near) == ChunkState::Queued)
    }
}

impl Obstacles for DimensionView<'_, '_> {
    fn obstacle(&self, pos: BlockPos) -> Obstacle {
        match self.block(pos).map(Block::id) {
            None => Obstacle::NotResident,
            Some(BlockId::AIR) => Obstacle::None,
            Some(id) => match self.palette().catalog.unnamed_block(id) {
                BlockDef { solid: true, .. } => Obstacle::Solid,
                BlockDef { liquid: true, .. } => Obstacle::None,
                _ => Obstacle::Passable,
            },
        }
    }

    fn form(&self, pos: BlockPos) -> Form {
        let (catalog, block) = (&self.palette().catalog, self.block(pos).unwrap_or_default());
        Form::new(catalog.style(block.id()).shape, block.facing(), |side| {
            let [dx, dy, dz] = side.normal();
            let other = pos.offset(dx, dy, dz).ok().and_then(|pos| self.block(pos));
            let other = other.unwrap_or_default();
            (catalog.style(other.id()).shape, self.palette().is_solid(other))
        })
    }
}

impl core::fmt::Debug for DimensionView<'_, '_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("DimensionView").field("id", &self.id).finish_non_exhaustive()
    }
}
