//! What the rule tables have in common, so that one reader, writer and check serves them all.

use crate::blueprint::TableName;
use core::marker::PhantomData;

/// What a cell of a rule table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleUnit {
    /// A row of the blocks.
    Block,
    /// A row of the items.
    Item,
    /// A whole number.
    Integer,
    /// A number with two decimals, in hundredths.
    Hundredths,
    /// A share from 0 to 1, in ten-thousandths.
    Fraction,
    /// One of these words, by its place.
    Choice(&'static [&'static str]),
}

/// A column of a rule table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleColumn {
    /// Its name in a blueprint's files.
    pub name: &'static str,
    /// What it holds.
    pub unit: RuleUnit,
    /// The least number.
    pub least: u16,
    /// The greatest.
    pub most: u16,
    /// What an empty cell stands for, unless it has to be filled.
    pub default: Option<u16>,
    /// What it means, for a designer.
    pub doc: &'static str,
}

impl RuleColumn {
    /// The cell that names no block or item.
    pub const NOTHING: u16 = u16::MAX;
}

/// A row of one of the rule tables. Only this crate implements it.
pub trait RuleRow: Copy {
    /// Its table.
    const TABLE: TableName;
    /// Its columns.
    #[doc(hidden)]
    const COLUMNS: &'static [RuleColumn];

    /// The row with these cells. A number beyond its range is brought into it.
    #[doc(hidden)]
    fn from_cells(cell: &dyn Fn(usize) -> u16) -> Self;

    /// The cell in one of its columns.
    #[doc(hidden)]
    fn cell(&self, column: usize) -> u16;
}

/// One rule table, read in place.
#[derive(Clone, Copy, Debug)]
pub struct RuleTable<'a, T>(&'a [[u8; 2]], PhantomData<T>);

impl<'a, T: RuleRow> RuleTable<'a, T> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.as_chunks().0, PhantomData)
    }

    fn read(cells: &[[u8; 2]]) -> T {
        T::from_cells(&|column| u16::from_le_bytes(cells[column]))
    }

    fn rows(self) -> core::slice::ChunksExact<'a, [u8; 2]> {
        self.0.chunks_exact(T::COLUMNS.len())
    }

    /// Every row, in order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = T> + Clone + use<'a, T> {
        self.rows().map(Self::read)
    }

    /// The rows that have this cell in a column.
    pub(crate) fn with(self, column: usize, cell: usize) -> impl Iterator<Item = T> + use<'a, T> {
        let is_it = move |cells: &[u8; 2]| usize::from(u16::from_le_bytes(*cells)) == cell;
        self.rows().filter(move |cells| cells.get(column).is_some_and(is_it)).map(Self::read)
    }

    /// The first row whose first column names this block or item.
    #[inline(never)]
    pub fn find(self, id: usize) -> Option<T> {
        self.with(0, id).next()
    }
}

/// Declares a row type with its columns. Each field is followed by what its cell holds.
macro_rules! rule_row {
    ($(#[$doc:meta])* $name:ident in $table:ident {
        $(#[doc = $meaning:literal] $field:ident: $type:ty = $kind:ident $(($($limits:tt)+))?,)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name { $(#[doc = $meaning] pub $field: $type,)+ }

        impl $name {
            pub(super) const fn to_cells(self) -> [u16; <Self as RuleRow>::COLUMNS.len()] {
                [$(rule_row!(@cell $kind self.$field)),+]
            }
        }

        impl RuleRow for $name {
            const TABLE: TableName = TableName::$table;
            const COLUMNS: &'static [RuleColumn] = &[$({
                let (unit, least, most, default) = rule_row!(@column $type, $kind $($($limits)+)?);
                let (name, doc) = (stringify!($field), $meaning.trim_ascii());
                RuleColumn { name, unit, least, most, default, doc }
            }),+];

            #[inline]
            fn from_cells(cell: &dyn Fn(usize) -> u16) -> Self {
                let mut cells = (0..).map(cell);
                Self { $($field: {
                    let value = cells.next().unwrap_or_default();
                    rule_row!(@field $type, $kind value $($($limits)+)?)
                }),+ }
            }

            fn cell(&self, column: usize) -> u16 {
                self.to_cells().get(column).copied().unwrap_or_default()
            }
        }
    };
    (@column $type:ty, block) => { (RuleUnit::Block, 0, 0, None) };
    (@column $type:ty, item) => { (RuleUnit::Item, 0, 0, None) };
    (@column $type:ty, maybe_block) => { (RuleUnit::Block, 0, 0, Some(RuleColumn::NOTHING)) };
    (@column $type:ty, maybe_item) => { (RuleUnit::Item, 0, 0, Some(RuleColumn::NOTHING)) };
    (@column $type:ty, word) => {
        (RuleUnit::Choice(<$type>::WORDS), 0, <$type>::ALL.len() as u16 - 1, Some(0))
    };
    (@column $type:ty, number $unit:ident, $least:literal, $most:literal, $default:expr) => {
        (RuleUnit::$unit, $least, $most, $default)
    };
    (@cell block $value:expr) => { $value.index() as u16 };
    (@cell item $value:expr) => { $value.0 };
    (@cell maybe_block $value:expr) => {
        if let Some(id) = $value { id.index() as u16 } else { RuleColumn::NOTHING }
    };
    (@cell maybe_item $value:expr) => { if let Some(id) = $value { id.0 } else { RuleColumn::NOTHING } };
    (@cell $kind:ident $value:expr) => { $value as u16 };
    (@field $type:ty, block $value:ident) => { BlockId::new($value.into()).unwrap_or_default() };
    (@field $type:ty, item $value:ident) => { ItemId($value) };
    (@field $type:ty, maybe_block $value:ident) => { BlockId::new($value.into()) };
    (@field $type:ty, maybe_item $value:ident) => {
        ($value != RuleColumn::NOTHING).then_some(ItemId($value))
    };
    (@field $type:ty, word $value:ident) => {
        <$type>::ALL.get(usize::from($value)).copied().unwrap_or(<$type>::ALL[0])
    };
    (@field $type:ty, number $value:ident $unit:ident, $least:literal, $most:literal, $default:expr) => {
        $value.clamp($least, $most) as $type
    };
}

pub(super) use rule_row;
