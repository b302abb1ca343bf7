//! A box of voxels, read in place.
//!
//! Its bytes are a [`Head`], a [`Look`] for each kind of voxel, the index of each voxel's look, the
//! model's name, and the looks' texts. Reading is safe on any bytes.

use super::Side;
use crate::blueprint::rows::named_enum;
use crate::{Block, BlockId, Face};
use bytemuck::{Pod, Zeroable};

/// The most blocks along a side of a model.
pub const MAX_MODEL_SIDE: u8 = 128;

named_enum! {
    /// What a voxel does.
    #[non_exhaustive]
    VoxelKind {
        /// It leaves what the world has there.
        Keep "keep",
        /// It is its block, which may be air.
        Block "block",
        /// It is its block, and a way in. The side nearest to the first door is the model's front.
        Door "door",
        /// It is air where the next piece of a dungeon joins, and otherwise its block.
        Connector "connector",
        /// It is air, and a place for the game to spawn the creature that its text names.
        Creature "creature",
    }
}

/// One entry of a model's legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Voxel<'a> {
    /// What stands for it in [`ModelDef::voxels`].
    pub symbol: u8,
    /// What it does.
    pub kind: VoxelKind,
    /// Its block.
    pub block: BlockId,
    /// The way that block faces, which turns with the model. A plain block has none.
    pub facing: Option<Face>,
    /// A chest's loot table, a sign's text or a creature's name. A chest without one has its
    /// structure's loot, and such a sign shows the name of its place.
    pub text: &'a str,
}

/// A model, before it is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModelDef<'a> {
    /// Its name, which is the stem of its file.
    pub name: &'a str,
    /// Blocks to the east, up and to the south.
    pub size: [u8; 3],
    /// What the symbols mean. At most 255 may be in use.
    pub legend: &'a [Voxel<'a>],
    /// A symbol for each voxel: layer by layer from the bottom, and row by row from the north.
    pub voxels: &'a [u8],
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Head {
    size: [u8; 3],
    front: u8,
    /// The x and z of its first door, or else of the middle of its southern side.
    door: [u8; 2],
    /// A bit for each [`Side`] that has a connector.
    connectors: u8,
    looks: u8,
    name_len: u8,
}

/// A [`Voxel`] as it is stored.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Look {
    block: [u8; 2],
    kind: u8,
    flags: u8,
    symbol: u8,
    text_len: u8,
    text_start: [u8; 2],
}

impl Look {
    pub(in crate::blueprint) const HAS_FACING: u8 = 1;
    pub(crate) const SOLID: u8 = 2;
    pub(crate) const OPAQUE: u8 = 4;
    pub(crate) const CHEST: u8 = 8;
    pub(crate) const SIGN: u8 = 16;

    #[inline]
    pub(crate) fn kind(&self) -> VoxelKind {
        VoxelKind::ALL.get(usize::from(self.kind)).copied().unwrap_or(VoxelKind::Keep)
    }

    #[inline]
    pub(crate) fn has(&self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    /// Its block in a model that is turned clockwise by so many quarters.
    #[inline]
    pub(crate) fn block(&self, turns: u8) -> Block {
        let block = Block::from_bits(u16::from_le_bytes(self.block));
        if !self.has(Self::HAS_FACING) {
            return block;
        }
        let side = Side::ALL.iter().find(|side| side.face() == block.facing());
        side.map_or(block, |side| block.with_facing(side.turned(turns).face()))
    }
}

/// A model of a blueprint.
#[derive(Clone, Copy, Debug)]
pub struct Model<'a> {
    head: &'a Head,
    looks: &'a [Look],
    voxels: &'a [u8],
    /// Its name and texts, and whatever follows them.
    texts: &'a [u8],
}

impl<'a> Model<'a> {
    pub(in crate::blueprint) const HEAD_BYTES: usize = size_of::<Head>();

    pub(super) fn read(bytes: &'a [u8]) -> Option<Self> {
        let (head, rest) = bytes.split_at_checked(Self::HEAD_BYTES)?;
        let head: &Head = bytemuck::try_from_bytes(head).ok()?;
        let (looks, rest) = rest.split_at_checked(usize::from(head.looks) * size_of::<Look>())?;
        let [width, height, depth] = head.size.map(usize::from);
        let (voxels, texts) = rest.split_at_checked(width * height * depth)?;
        Some(Self { head, looks: bytemuck::try_cast_slice(looks).ok()?, voxels, texts })
    }

    /// Its name.
    pub fn name(&self) -> &'a str {
        self.text(0, self.head.name_len)
    }

    /// Blocks to the east, up and to the south.
    #[inline]
    pub fn size(&self) -> [u8; 3] {
        self.head.size
    }

    /// The side that its first door is nearest to. Without a door it is the south.
    #[inline]
    pub fn front(&self) -> Side {
        Side::of(self.head.front)
    }

    /// The x and z of its first door, or else of the middle of its southern side.
    pub fn door(&self) -> [u8; 2] {
        self.head.door
    }

    /// Whether it has a connector on a side.
    pub(crate) fn joins(&self, side: Side) -> bool {
        self.head.connectors >> side as u8 & 1 != 0
    }

    /// The kinds of voxel that it has.
    pub fn legend(&self) -> impl Iterator<Item = Voxel<'a>> + use<'a> {
        let model = *self;
        self.looks.iter().map(move |look| model.describe(look))
    }

    /// The voxel at `[x, y, z]`, if that lies inside.
    pub fn voxel(&self, [x, y, z]: [u8; 3]) -> Option<Voxel<'a>> {
        self.column([x, z].map(i32::from)).nth(y.into()).flatten().map(|look| self.describe(look))
    }

    /// The looks of a column from the bottom up. There are none outside the model.
    #[inline]
    pub(crate) fn column(
        &self,
        [x, z]: [i32; 2],
    ) -> impl Iterator<Item = Option<&'a Look>> + use<'a> {
        let ([width, height, depth], looks) = (self.head.size.map(i32::from), self.looks);
        let is_inside = (0..width).contains(&x) && (0..depth).contains(&z);
        let start = is_inside.then(|| ((z * width + x) * height) as usize);
        let column = start.and_then(|start| self.voxels.get(start..start + height as usize));
        column.unwrap_or(&[]).iter().map(move |&index| looks.get(usize::from(index)))
    }

    /// Whether every voxel has a look.
    pub(in crate::blueprint) fn is_whole(&self) -> bool {
        self.voxels.iter().all(|&index| index < self.head.looks)
    }

    pub(crate) fn text_of(&self, look: &Look) -> &'a str {
        self.text(u16::from_le_bytes(look.text_start), look.text_len)
    }

    fn text(&self, start: u16, len: u8) -> &'a str {
        let bytes = self.texts.get(start.into()..).and_then(|rest| rest.get(..len.into()));
        bytes.and_then(|bytes| core::str::from_utf8(bytes).ok()).unwrap_or("")
    }

    fn describe(&self, look: &Look) -> Voxel<'a> {
        let block = look.block(0);
        Voxel {
            symbol: look.symbol,
            kind: look.kind(),
            block: block.id(),
            facing: look.has(Look::HAS_FACING).then(|| block.facing()),
            text: self.text_of(look),
        }
    }
}
