//! The optional columns of the blocks table: light, shape, blending, doors and textures.
//!
//! Their section begins with rows that follow their length, a `u32`. There is one for each block up
//! to the last that is not plain: a byte with the light in its low half and the shape in its high,
//! and a `u16` with the block that it swings to, or 0, under a bit for blending. Then comes, for each
//! block that names a texture, its id as a `u16` and the names for its top, side and bottom, each
//! after its length as a byte. Reading is safe on any bytes, so a game links no check of them.

use super::{
    BlockDef, Blueprint, BlueprintError, MAX_NAME_BYTES, RowFault, TableName,
    tagged::{Tag, take_counted},
};
use crate::{BlockId, BlockShape, Face};

pub(super) const ROW_BYTES: usize = 3;
const BLENDED: u16 = 1 << 15;

/// How a kind of block shines and what form it has.
///
/// It may gain fields, so end a literal with `..BlockStyle::PLAIN`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlockStyle {
    /// The lamp light that starts at it, up to [`Self::MAX_LIGHT`].
    pub light: u8,
    /// Its form. An opaque or liquid block is a cube.
    pub shape: BlockShape,
    /// Whether what lies behind it is tinted, as by glass. Otherwise a block that is neither opaque
    /// nor liquid is cut out, as leaves are.
    pub blended: bool,
    /// What a door becomes when it is opened or closed.
    pub swings_to: Option<BlockId>,
}

impl BlockStyle {
    /// A cube that does not shine.
    pub const PLAIN: Self =
        Self { light: 0, shape: BlockShape::Cube, blended: false, swings_to: None };
    /// The brightest light.
    pub const MAX_LIGHT: u8 = 15;

    pub(crate) const fn to_row(self) -> [u8; ROW_BYTES] {
        let other = if let Some(id) = self.swings_to { id.index() as u16 } else { 0 };
        let [low, high] = (other | if self.blended { BLENDED } else { 0 }).to_le_bytes();
        [self.light & Self::MAX_LIGHT | (self.shape as u8) << 4, low, high]
    }

    pub(crate) fn from_row([first, low, high]: [u8; ROW_BYTES]) -> Self {
        let rest = u16::from_le_bytes([low, high]);
        Self {
            light: first & Self::MAX_LIGHT,
            shape: BlockShape::ALL.get(usize::from(first >> 4)).copied().unwrap_or_default(),
            blended: rest & BLENDED != 0,
            swings_to: BlockId::new((rest & !BLENDED).into()).filter(|&id| id != BlockId::AIR),
        }
    }
}

/// One of a block's three textures. The discriminant is its place in [`Textures::all`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum TextureSide {
    /// What faces up, and the upper half of a door.
    Top,
    /// What faces sideways.
    #[default]
    Side,
    /// What faces down, and the lower half of a door.
    Bottom,
}

impl TextureSide {
    /// All three, in the order of their discriminants.
    pub const ALL: [Self; 3] = [Self::Top, Self::Side, Self::Bottom];

    /// The one that a face of a cube shows.
    pub const fn facing(face: Face) -> Self {
        match face {
            Face::Up => Self::Top,
            Face::Down => Self::Bottom,
            _ => Self::Side,
        }
    }
}

/// The names of a block's textures. What they stand for is up to the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Textures<'a> {
    /// For [`TextureSide::Top`].
    pub top: &'a str,
    /// For [`TextureSide::Side`].
    pub side: &'a str,
    /// For [`TextureSide::Bottom`].
    pub bottom: &'a str,
}

impl<'a> Textures<'a> {
    /// No name, so that the block's own stands for all three.
    pub const NONE: Self = Self { top: "", side: "", bottom: "" };
    /// The columns of the blocks table, in the order of [`Self::all`].
    #[doc(hidden)]
    pub const COLUMNS: [&'static str; 3] = ["texture_top", "texture_side", "texture_bottom"];

    /// The top, the side and the bottom.
    pub const fn all(self) -> [&'a str; 3] {
        [self.top, self.side, self.bottom]
    }

    /// One of the three.
    pub const fn of(self, side: TextureSide) -> &'a str {
        self.all()[side as usize]
    }

    /// Gives an empty side the block's name, and an empty top or bottom the side's.
    pub(crate) fn filled(self, block: &'a str) -> Self {
        let or = |name: &'a str, other| if name.is_empty() { other } else { name };
        let side = or(self.side, block);
        Self { top: or(self.top, side), side, bottom: or(self.bottom, side) }
    }
}

/// The optional columns of one row of the blocks table, before they are encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StyleDef<'a> {
    /// The row.
    pub block: BlockId,
    /// Its light and form.
    pub style: BlockStyle,
    /// Its textures. An empty side is named like the block, and an empty top or bottom like the side.
    pub textures: Textures<'a>,
}

impl<'a> Blueprint<'a> {
    /// How a block shines and what form it has. It is plain for a block that the blueprint lacks.
    pub fn block_style(&self, id: BlockId) -> BlockStyle {
        BlockStyle::from_row(self.style_row(id.index()))
    }

    /// The names of a block's textures, none of which is empty.
    pub fn block_textures(&self, id: BlockId) -> Option<Textures<'a>> {
        Some(self.named_textures(id).filled(self.block(id)?.name))
    }

    /// The optional columns of every block, as they were given.
    pub fn styles(&self) -> impl Iterator<Item = StyleDef<'a>> + Clone + use<'a> {
        let blueprint = *self;
        (0..self.blocks().len()).filter_map(BlockId::new).map(move |block| StyleDef {
            block,
            style: blueprint.block_style(block),
            textures: blueprint.named_textures(block),
        })
    }

    #[inline(never)]
    pub(crate) fn style_row(&self, row: usize) -> [u8; ROW_BYTES] {
        let rows = take_counted(&mut self.tagged(Tag::Styles)).unwrap_or(&[]);
        rows.get(row * ROW_BYTES..).and_then(<[u8]>::first_chunk).copied().unwrap_or_default()
    }

    fn named_textures(&self, id: BlockId) -> Textures<'a> {
        let mut rest = self.tagged(Tag::Styles);
        take_counted(&mut rest);
        let mut all = core::iter::from_fn(|| take_textures(&mut rest));
        let names = all.find(|(row, _)| *row == id.index()).map(|(_, names)| names);
        let [top, side, bottom] =
            names.unwrap_or_default().map(|name| core::str::from_utf8(name).unwrap_or(""));
        Textures { top, side, bottom }
    }
}

/// Takes a block's row and the names of its textures off the front.
fn take_textures<'a>(bytes: &mut &'a [u8]) -> Option<(usize, [&'a [u8]; 3])> {
    let row = u16::from_le_bytes(*bytes.split_off(..2)?.first_chunk()?);
    let mut name = || {
        let len = usize::from(*bytes.split_off_first()?);
        bytes.split_off(..len)
    };
    Some((row.into(), [name()?, name()?, name()?]))
}

/// Reports each style that could not be drawn or used as it reads.
pub(super) fn check(
    styles: &[StyleDef],
    blocks: &[BlockDef],
    report: &mut dyn FnMut(BlueprintError),
) {
    for (index, &StyleDef { block: id, style, textures }) in styles.iter().enumerate() {
        let (table, row) = (TableName::Blocks, id.index() as u16);
        let mut require = |holds: bool, field, fault| {
            if !holds {
                report(BlueprintError::Row { table, row, field, fault });
            }
        };
        let Some(block) = blocks.get(id.index()) else {
            require(false, "style", RowFault::Unknown(table));
            continue;
        };
        let is_first = styles[..index].iter().all(|other| other.block != id);
        require(is_first, "style", RowFault::Duplicate(row));
        require(id != BlockId::AIR || style == BlockStyle::PLAIN, "name", RowFault::StyledAir);
        let range = RowFault::OutOfRange { least: 0, most: BlockStyle::MAX_LIGHT.into() };
        require(style.light <= BlockStyle::MAX_LIGHT, "light", range);
        let is_cube = style.shape == BlockShape::Cube;
        require(is_cube || !(block.opaque || block.liquid), "shape", RowFault::NotACube);
        require(!(style.blended && block.opaque), "blended", RowFault::BlendedOpaque);
        let is_open = style.shape == BlockShape::OpenDoor;
        require(!(is_open && block.solid), "solid", RowFault::SolidOpenDoor);
        let other = styles.iter().find(|other| Some(other.block) == style.swings_to);
        let is_paired = match style.shape.swung() {
            Some(shape) => {
                other.is_some_and(|it| it.style.shape == shape && it.style.swings_to == Some(id))
            }
            None => style.swings_to.is_none(),
        };
        require(is_paired, "swings_to", RowFault::UnpairedDoor);
        for (name, field) in textures.all().into_iter().zip(Textures::COLUMNS) {
            let is_plain = !name.bytes().any(|byte| byte.is_ascii_control());
            require(is_plain && name.len() <= MAX_NAME_BYTES, field, RowFault::BadName);
        }
    }
}
