//! A model as it lies in a chunk.

use super::Rect;
use crate::blueprint::{Look, Model, Placement, Places, Side, StructureDef, VoxelKind};
use crate::chunk::Placed;
use crate::{Block, Column, Feature, Terrain};

/// A wall leaves so many blocks open over a street or a river.
const ARCH_BLOCKS: i32 = 4;

/// A model's width and depth after so many quarter turns.
#[inline]
pub(in crate::terrain) fn footprint(model: &Model, turns: u8) -> [i32; 2] {
    let [width, _, depth] = model.size().map(i32::from);
    if turns & 1 == 0 { [width, depth] } else { [depth, width] }
}

/// Where a turned model's door lies, from the corner of its footprint.
pub(in crate::terrain) fn door_of(model: &Model, turns: u8) -> [i32; 2] {
    let ([x, z], [width, _, depth]) = (model.door().map(i32::from), model.size().map(i32::from));
    let (east, south) = (width - 1 - x, depth - 1 - z);
    [[x, z], [south, x], [east, south], [z, east]][usize::from(turns & 3)]
}

#[derive(Clone, Copy)]
pub(in crate::terrain) struct Piece<'a> {
    pub structure: StructureDef<'a>,
    pub model: Model<'a>,
    pub row: u8,
    pub turns: u8,
    /// A bit for each [`Side`] on which a dungeon goes on.
    pub open: u8,
    /// From the chunk's corner.
    pub corner: [i32; 2],
    pub bottom: i32,
}

impl<'a> Piece<'a> {
    #[inline(never)]
    pub fn new(places: &Places<'a>, placed: Placed) -> Option<Self> {
        let Placed { row, turns, .. } = placed;
        let (structure, model) = places.piece(row).filter(|_| placed.kind != Placed::TOWN)?;
        let (corner, bottom) = (placed.corner(), i32::from(placed.y) - i32::from(structure.sink));
        Some(Self { structure, model, row, turns, open: 0, corner, bottom })
    }

    /// Its columns. A wall is repeated along the whole side of its chunk.
    pub fn rect(&self) -> Rect {
        let mut size = footprint(&self.model, self.turns);
        if self.structure.placement == Placement::Wall {
            size[usize::from(self.turns & 1)] = 16;
        }
        Rect { corner: self.corner, size }
    }

    pub fn height(&self) -> i32 {
        self.model.size()[1].into()
    }

    /// The looks over a column of the chunk, from the bottom up.
    #[inline]
    pub fn looks(&self, at: [i32; 2]) -> impl Iterator<Item = Option<&'a Look>> + use<'a> {
        self.model.column(self.unturned(at))
    }

    #[inline(never)]
    fn unturned(&self, at: [i32; 2]) -> [i32; 2] {
        let (Rect { corner, size }, width) = (self.rect(), i32::from(self.model.size()[0]));
        let [x, z] = [at[0] - corner[0], at[1] - corner[1]];
        let (east, south) = (size[0] - 1 - x, size[1] - 1 - z);
        let [along, back] =
            [[x, z], [z, east], [east, south], [south, x]][usize::from(self.turns & 3)];
        let is_repeated = self.structure.placement == Placement::Wall && along >= width;
        [if is_repeated { along % width.max(1) } else { along }, back]
    }

    /// The block that a look stands for over a column. It is `None` where the world's own stays.
    #[inline]
    pub fn block(&self, look: &Look, at: [i32; 2]) -> Option<Block> {
        match look.kind() {
            VoxelKind::Keep => None,
            VoxelKind::Creature => Some(Block::AIR),
            VoxelKind::Connector if self.is_open_at(at) => Some(Block::AIR),
            _ => Some(look.block(self.turns)),
        }
    }

    #[inline(never)]
    fn is_open_at(&self, [x, z]: [i32; 2]) -> bool {
        let (first, last) = (self.corner, self.rect().last());
        let gaps = [last[1] - z, x - first[0], z - first[1], last[0] - x];
        let nearest = (0..Side::ALL.len()).min_by_key(|&side| gaps[side]).unwrap_or(0);
        self.open >> nearest & 1 != 0
    }

    /// Whether it keeps out the water that it lies in.
    pub fn is_sealed(&self) -> bool {
        let placement = self.structure.placement;
        placement.is_of_dungeon() || placement == Placement::Underground
    }

    /// Lays a wall on a column's ground, and gives the least y that it is built from.
    pub(super) fn drape(&mut self, column: Column) -> i32 {
        let surface = i32::from(column.surface());
        self.bottom = surface - i32::from(self.structure.sink);
        match (column.terrain(), column.feature()) {
            (Terrain::Ocean | Terrain::Lake, _) => i32::MAX,
            (Terrain::River, _) | (_, Some(Feature::Road)) => surface + ARCH_BLOCKS,
            (_, Some(Feature::Town)) if column.variant() != 0 => surface + ARCH_BLOCKS,
            _ => 0,
        }
    }
}

/// Chooses one of the things that it is offered, each as often as its weight says.
pub(in crate::terrain) struct Choice<T> {
    hash: u32,
    total: u32,
    pub chosen: Option<T>,
}

impl<T> Choice<T> {
    pub fn new(hash: u32) -> Self {
        Self { hash, total: 0, chosen: None }
    }

    /// The sum of the weights so far.
    pub fn total(&self) -> u32 {
        self.total
    }

    pub fn offer(&mut self, thing: T, weight: u8) {
        self.total += u32::from(weight);
        self.hash = (self.hash ^ self.hash >> 15).wrapping_mul(0x2c1b_3c6d).wrapping_add(1);
        if ((self.hash >> 16) * self.total) >> 16 < weight.into() {
            self.chosen = Some(thing);
        }
    }
}
