//! Why a blueprint is refused.

use super::{Axis, Setting, TableName};
use crate::EnginePart;

/// Why bytes are not a usable blueprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BlueprintError {
    /// The magic is missing.
    #[error("this is not a built blueprint")]
    NotABlueprint,
    /// It uses a format, table or setting that this version does not know.
    #[error("the blueprint was built by a newer version of Terrella")]
    Newer,
    /// It is cut short, or fails its checksum.
    #[error("the blueprint is damaged or cut short")]
    Damaged,
    /// The pixels or the models are absent, or are not those that the definition names.
    #[error(
        "the blueprint's control images or models are missing, or are not the ones that it names"
    )]
    WrongImages,
    /// It needs a part of the engine that the game leaves out.
    #[error("the blueprint needs Terrella's feature `{0}`, which this program leaves out")]
    MissingPart(EnginePart),
    /// The models take more than [`MAX_MODEL_BYTES`](super::MAX_MODEL_BYTES).
    #[error("the models have over 16 million voxels in all")]
    ModelsTooLarge,
    /// The buffer to encode into is shorter than [`Source::encoded_len`](super::Source::encoded_len).
    #[error("the buffer is too small for the blueprint")]
    BufferTooSmall,
    /// A setting is at fault.
    #[error("{}.{}: {fault}", .setting.info().section, .setting.info().key)]
    Setting {
        /// Which one.
        setting: Setting,
        /// What is wrong with it.
        fault: SettingFault,
    },
    /// A table has too many rows, or none where it needs one.
    #[error("the table {} needs between 1 and {} rows", .0.name(), .0.max_rows())]
    RowCount(TableName),
    /// A row is at fault.
    #[error("{}, entry {}, {field}: {fault}", .table.name(), .row + 1)]
    Row {
        /// Its table.
        table: TableName,
        /// Its index, from 0.
        row: u16,
        /// The field of the row's type, or for a zone the axis.
        field: &'static str,
        /// What is wrong with it.
        fault: RowFault,
    },
    /// One of the designer's own columns is at fault.
    #[error("own column {}: {fault}", .index + 1)]
    OwnColumn {
        /// Its index in [`Source::own_columns`](super::Source::own_columns).
        index: u16,
        /// What is wrong with it.
        fault: OwnColumnFault,
    },
    /// One of the cultures is at fault.
    #[error("culture {}: {fault}", .index + 1)]
    Culture {
        /// Its index in [`Source::cultures`](super::Source::cultures).
        index: u16,
        /// What is wrong with it.
        fault: CultureFault,
    },
}

/// What is wrong with a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingFault {
    /// It is outside [`Setting::range`].
    #[error("the value is out of range")]
    OutOfRange,
    /// The world's height is not one of the three.
    #[error("the height must be 64, 128 or 256")]
    NotAHeight,
    /// It names no row of the block table.
    #[error("there is no such block")]
    UnknownBlock,
    /// The world would have no floor.
    #[error("the block must be solid")]
    NotSolid,
    /// It has to be less than another setting.
    #[error("it must be below {}.{}", .0.info().section, .0.info().key)]
    NotBelow(Setting),
    /// The first edition does not know this choice.
    #[error("this choice needs `edition = 2` at the top of the file")]
    NeedsEdition,
}

/// What is wrong with a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RowFault {
    /// The name is empty, too long, or holds a control character.
    #[error("a name takes 1 to 64 bytes of UTF-8, without control characters")]
    BadName,
    /// It repeats the row with this index.
    #[error("it repeats entry {}", .0 + 1)]
    Duplicate(u16),
    /// The first block is not an empty `air`.
    #[error("the first block must be air, which is neither solid, opaque nor liquid")]
    NotAir,
    /// Features would float on it.
    #[error("the block must be solid")]
    NotSolid,
    /// It points past the end of another table.
    #[error("there is no such entry in {}", .0.name())]
    Unknown(TableName),
    /// A number lies outside these bounds, in the field's own unit.
    #[error("the value must be from {least} to {most}")]
    OutOfRange {
        /// The least allowed.
        least: i32,
        /// The greatest allowed.
        most: i32,
    },
    /// A zone's lower bound is not below its upper one, or one is beyond −1 to 1.
    #[error("the range is empty, or reaches beyond -1 to 1")]
    BadSpan,
    /// The zone shares some climate with the row of this index.
    #[error("its ranges overlap those of entry {}", .0 + 1)]
    Overlap(u16),
    /// No zone covers the land beside this one.
    #[error("there is a gap: no zone covers the land beside it at {} {}.{:04}", .axis.name(), Whole(*.at), .at.unsigned_abs() % 10_000)]
    Gap {
        /// The direction in which the gap lies.
        axis: Axis,
        /// The bound at which it begins, in ten-thousandths.
        at: i16,
    },
    /// With this row, one biome's shares pass 100 %.
    #[error("the shares of one biome add up to over 100%")]
    SharesOverWhole,
    /// With this row, one biome's wide trees pass one column in 16.
    #[error("the wide trees of one biome add up to over 6.25%; use slim_tree for denser woods")]
    TreesTooDense,
    /// A recipe has no ingredient.
    #[error("the recipe has no ingredient")]
    NoIngredient,
    /// Air has a light, a shape or blending.
    #[error("air has no light or shape, and is not blended")]
    StyledAir,
    /// An opaque or liquid block has a shape.
    #[error("only a cube can be opaque or liquid; set both to no for this shape")]
    NotACube,
    /// An opaque block is blended.
    #[error("an opaque block cannot be blended; set one of the two to no")]
    BlendedOpaque,
    /// An open door would block its tile.
    #[error("an open door must not be solid")]
    SolidOpenDoor,
    /// A door lacks its other state, or a block that is no door has one.
    #[error("a `door` and an `open_door` name each other here, and other shapes leave it empty")]
    UnpairedDoor,
    /// The model is missing, or has a voxel that its legend lacks.
    #[error("the model is missing, or has a symbol that its legend lacks")]
    BadModel,
    /// The model is wider or deeper than this.
    #[error("in this setting a model is at most {0} blocks wide and deep")]
    ModelTooWide(u8),
    /// The model is higher than this.
    #[error("in this setting and world a model is at most {0} blocks high")]
    ModelTooTall(u8),
    /// A dungeon cannot be assembled.
    #[error(
        "a dungeon needs an entrance, stairs, a landing and a room of one name, the last two with connectors on all four sides"
    )]
    DungeonLacksPiece,
    /// A dungeon's pieces do not fit one grid.
    #[error("the pieces of a dungeon are squares of one size")]
    UnlikePieces,
    /// A row of a rule table cannot be followed, for this reason.
    #[error("{0}")]
    Rule(&'static str),
}

/// The sign and whole part of ten-thousandths.
struct Whole(i16);

impl core::fmt::Display for Whole {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{}{}", if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs() / 10_000)
    }
}

/// What is wrong with a designer's own column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OwnColumnFault {
    /// It comes after [`MAX_OWN_COLUMNS`](super::MAX_OWN_COLUMNS) others.
    #[error("a blueprint has at most 256 own columns")]
    TooMany,
    /// Its name is empty or too long.
    #[error("a name takes 1 to 64 bytes of UTF-8")]
    BadName,
    /// Its table has an earlier one of this name.
    #[error("its table has another of this name")]
    Duplicate,
    /// It has more or fewer cells than its table has rows.
    #[error("it needs one cell for each row of its table")]
    CellCount,
    /// A cell has more than [`MAX_OWN_CELL_BYTES`](super::MAX_OWN_CELL_BYTES).
    #[error("a cell takes at most 4,096 bytes")]
    LongCell,
}

/// What is wrong with a [`Culture`](super::Culture).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CultureFault {
    /// It comes after [`MAX_CULTURES`](super::MAX_CULTURES) others.
    #[error("a blueprint has at most 64 cultures")]
    TooMany,
    /// The first edition knows no cultures.
    #[error("names need `edition = 2`")]
    NeedsEdition,
    /// Its name is empty, too long, or that of an earlier one.
    #[error("a culture needs a name of its own, of 1 to 64 bytes")]
    BadName,
    /// It has no word.
    #[error("a culture needs at least one word")]
    NoWord,
    /// A list passes [`MAX_WORD_LIST_BYTES`](super::MAX_WORD_LIST_BYTES).
    #[error("a culture has at most 16 KiB of words, and as much of each kind of pattern")]
    LongList,
    /// A syllable is empty, passes [`MAX_SYLLABLE_BYTES`](super::MAX_SYLLABLE_BYTES), or holds what no word does.
    #[error("a syllable takes 1 to 24 bytes of UTF-8, without braces or control characters")]
    BadSyllable,
    /// A pattern lacks its one `{}`, passes [`MAX_PATTERN_BYTES`](super::MAX_PATTERN_BYTES), or holds a control character.
    #[error("a pattern is one line with one {{}} for the word, and at most 40 bytes besides")]
    BadPattern,
}
