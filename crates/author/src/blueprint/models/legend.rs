//! What a voxel stands for, in the words of a legend: `chest west "treasure"`.

use crate::blueprint::sheet::Index;
use crate::input::{Problem, Value, folded};
use terrella::blueprint::{
    BlockDef, Blueprint, EntityKind, MAX_NAME_BYTES, StyleDef, Voxel, VoxelKind,
};
use terrella::{BlockId, BlockShape, Face};

const FACES: [&str; 6] = ["north", "south", "west", "east", "down", "up"];
/// Word processors and spreadsheets replace the plain one.
const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];

/// The blocks that models are made of.
pub(in crate::blueprint) struct Blocks<'a> {
    pub names: &'a Index,
    pub rows: &'a [BlockDef<'a>],
    pub styles: &'a [StyleDef<'a>],
}

impl Blocks<'_> {
    pub(super) fn shape(&self, block: BlockId) -> BlockShape {
        self.styles.get(block.index()).map_or(BlockShape::Cube, |row| row.style.shape)
    }

    pub(super) fn is_door(&self, block: BlockId) -> bool {
        self.shape(block).is_door()
    }

    pub(super) fn is_solid(&self, block: BlockId) -> bool {
        self.rows.get(block.index()).is_some_and(|row| row.solid)
    }

    pub(super) fn entity(&self, block: BlockId) -> EntityKind {
        self.rows.get(block.index()).map_or(EntityKind::None, |row| row.entity)
    }
}

/// A [`Voxel`] that owns its text.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Entry {
    pub symbol: u8,
    pub kind: VoxelKind,
    pub block: BlockId,
    pub facing: Option<Face>,
    pub text: String,
}

impl Entry {
    pub fn of(Voxel { symbol, kind, block, facing, text }: Voxel) -> Self {
        Self { symbol, kind, block, facing, text: text.to_owned() }
    }

    pub fn voxel(&self) -> Voxel<'_> {
        let Self { symbol, kind, block, facing, .. } = *self;
        Voxel { symbol, kind, block, facing, text: &self.text }
    }

    pub fn empty(kind: VoxelKind) -> Self {
        Self { symbol: 0, kind, block: BlockId::AIR, facing: None, text: String::new() }
    }

    /// A block with nothing said of it. One whose look depends on its facing turns with the model.
    pub fn block(block: BlockId, blocks: &Blocks) -> Self {
        let facing = match blocks.shape(block) {
            BlockShape::Torch => Some(Face::Up),
            BlockShape::Stairs | BlockShape::Ladder => Some(Face::North),
            _ => (blocks.entity(block) != EntityKind::None).then_some(Face::South),
        };
        let kind = if blocks.is_door(block) { VoxelKind::Door } else { VoxelKind::Block };
        Self { block, facing, ..Self::empty(kind) }
    }

    pub fn read(phrase: Value, blocks: &Blocks) -> Result<Self, Problem> {
        let (words, text) =
            phrase.filled("a block")?.split_once(QUOTES).unwrap_or((phrase.text(), ""));
        let text = Value::new(text.strip_suffix(QUOTES).unwrap_or(text)).composed();
        if text.len() > MAX_NAME_BYTES || text.contains(char::is_control) {
            return Err(Value::new(&text).invalid("a text of at most 64 bytes, on one line"));
        }
        let (mut name, mut facing, mut mark) = (words.trim(), None, None);
        // A block's name may itself end in one of the words that can follow it.
        while let Some((before, last)) =
            name.rsplit_once(char::is_whitespace).filter(|_| !blocks.names.has(name))
        {
            let last = folded(last);
            match FACES.iter().position(|&face| face == last) {
                Some(face) => facing = Some(Face::ALL[face]),
                None if last == VoxelKind::Door.name() => mark = Some(VoxelKind::Door),
                None if last == VoxelKind::Connector.name() => mark = Some(VoxelKind::Connector),
                None => break,
            }
            name = before.trim_end();
        }
        let bare = [VoxelKind::Keep, VoxelKind::Creature, VoxelKind::Door];
        let bare =
            bare.into_iter().find(|kind| kind.name() == folded(name) && !blocks.names.has(name));
        let plain = match bare {
            Some(VoxelKind::Creature) if text.is_empty() => {
                return Err(phrase.invalid("a creature with its name, as creature \"villager\""));
            }
            Some(kind) => Self::empty(kind),
            None => Self::block(
                blocks.names.find(Value::new(name))?.and_then(BlockId::new).unwrap_or_default(),
                blocks,
            ),
        };
        Ok(Self {
            kind: mark.unwrap_or(plain.kind),
            facing: facing.or(plain.facing),
            text,
            ..plain
        })
    }
}

/// The words that [`Entry::read`] makes this voxel of.
pub(super) fn phrase(voxel: Voxel, blueprint: &Blueprint) -> String {
    let is_door = blueprint.block_style(voxel.block).shape.is_door();
    let block = blueprint.block(voxel.block).map_or("", |block| block.name);
    let (name, mark) = match voxel.kind {
        VoxelKind::Keep | VoxelKind::Creature => (voxel.kind.name(), None),
        VoxelKind::Block => (block, None),
        VoxelKind::Door if is_door => (block, None),
        kind => (block, Some(kind.name())),
    };
    let text = (!voxel.text.is_empty()).then(|| format!("\"{}\"", voxel.text));
    let words = [Some(name), voxel.facing.map(|face| FACES[face as usize]), mark, text.as_deref()];
    Vec::from_iter(words.into_iter().flatten()).join(" ")
}
