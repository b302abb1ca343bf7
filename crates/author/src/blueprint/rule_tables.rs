//! Reads and writes the tables by which a world lives. The core says what their columns are.

use super::{
    edition::Edition,
    faults::Faults,
    fraction,
    sheet::{Cells, Index, Sheet},
};
use crate::files::Folder;
use crate::input::{Names, Problem, Value, csv_text};
use terrella::blueprint::*;

/// Calls a generic function with each table's row type.
macro_rules! for_each_table {
    ($function:ident($($argument:expr),*)) => {
        [
            $function::<MaterialDef>($($argument),*),
            $function::<LiquidDef>($($argument),*),
            $function::<CropDef>($($argument),*),
            $function::<GearDef>($($argument),*),
            $function::<DropDef>($($argument),*),
            $function::<SmeltDef>($($argument),*),
            $function::<CreatureDef>($($argument),*),
        ]
    };
}

/// Each rule table with its columns.
pub(super) fn columns() -> [(TableName, &'static [RuleColumn]); TableName::RULES.len()] {
    fn of<T: RuleRow>() -> (TableName, &'static [RuleColumn]) {
        (T::TABLE, T::COLUMNS)
    }
    for_each_table!(of())
}

/// The files of a folder's rule tables, each of which may be missing.
pub(super) struct RuleSheets<'a>([Sheet<'a>; TableName::RULES.len()]);

impl<'a> RuleSheets<'a> {
    /// A folder of the first edition may use these names for files of its own.
    pub fn open(folder: Folder, edition: Edition, faults: &'a Faults) -> Self {
        fn open<'a, T: RuleRow>(folder: Folder, edition: Edition, faults: &'a Faults) -> Sheet<'a> {
            let names = |is_needed: bool| {
                let columns = T::COLUMNS.iter().filter(|it| it.default.is_none() == is_needed);
                Vec::from_iter(columns.map(|column| column.name))
            };
            let (stem, rows) = (T::TABLE.name(), T::TABLE.max_rows());
            match edition {
                Edition::First => Sheet::empty(faults),
                _ => Sheet::open_if_there(folder, stem, rows, names(true), &names(false), faults),
            }
        }
        Self(for_each_table!(open(folder, edition, faults)))
    }

    pub fn sheet(&self, table: TableName) -> Option<&Sheet<'a>> {
        Some(&self.0[TableName::RULES.iter().position(|&rule| rule == table)?])
    }

    pub fn read(&self, blocks: &Index, items: &Index) -> RuleRows {
        fn read<T: RuleRow>(sheet: &Sheet, into: [&Index; 2]) -> Vec<T> {
            sheet.read(|row| {
                let cells = Vec::from_iter(T::COLUMNS.iter().map(|column| cell(row, column, into)));
                T::from_cells(&|column| cells[column])
            })
        }
        let ([materials, liquids, crops, gear, drops, smelting, creatures], into) =
            (&self.0, [blocks, items]);
        RuleRows {
            materials: read(materials, into),
            liquids: read(liquids, into),
            crops: read(crops, into),
            gear: read(gear, into),
            drops: read(drops, into),
            smelting: read(smelting, into),
            creatures: read(creatures, into),
        }
    }
}

fn cell(row: &Cells, column: &RuleColumn, [blocks, items]: [&Index; 2]) -> u16 {
    let RuleColumn { name, unit, least, most, default, .. } = *column;
    let range = i32::from(least)..=most.into();
    let read = match unit {
        _ if default.is_some() && row.is_empty(name) => None,
        RuleUnit::Block => row.pointer(name, blocks),
        RuleUnit::Item => row.pointer(name, items),
        RuleUnit::Choice(words) => {
            row.get(name, |value| Names::new(name, words.iter().copied()).find(value.text()))
        }
        RuleUnit::Fraction => row.get(name, |value| Ok(fraction::read(value, range)? as usize)),
        RuleUnit::Hundredths => row.get(name, |value| hundredths(value, least, most)),
        _ => row.get(name, |value| Ok(value.integer(least.into()..=most.into())? as usize)),
    };
    read.map_or(default.unwrap_or(least), |cell| cell as u16)
}

fn hundredths(value: Value, least: u16, most: u16) -> Result<usize, Problem> {
    let hundredths = (100.0 * value.number()?).round();
    if (f64::from(least)..=most.into()).contains(&hundredths) && !value.text().contains('%') {
        return Ok(hundredths as usize);
    }
    Err(value.invalid(format!(
        "a number from {} to {}",
        hundredths_text(least),
        hundredths_text(most)
    )))
}

fn hundredths_text(hundredths: u16) -> String {
    fraction::text(100 * i32::from(hundredths))
}

/// The rows of all rule tables.
pub(super) struct RuleRows {
    materials: Vec<MaterialDef>,
    liquids: Vec<LiquidDef>,
    crops: Vec<CropDef>,
    gear: Vec<GearDef>,
    drops: Vec<DropDef>,
    smelting: Vec<SmeltDef>,
    creatures: Vec<CreatureDef>,
}

impl RuleRows {
    pub fn of(rules: Rules) -> Self {
        Self {
            materials: rules.table().iter().collect(),
            liquids: rules.table().iter().collect(),
            crops: rules.table().iter().collect(),
            gear: rules.table().iter().collect(),
            drops: rules.table().iter().collect(),
            smelting: rules.table().iter().collect(),
            creatures: rules.table().iter().collect(),
        }
    }

    pub fn def(&self) -> RulesDef<'_> {
        let Self { materials, liquids, crops, gear, drops, smelting, creatures } = self;
        RulesDef { materials, liquids, crops, gear, drops, smelting, creatures }
    }
}

/// A table as a file has it: its name, its columns and its rows.
pub(super) type Texts = (TableName, Vec<&'static str>, Vec<Vec<String>>);

/// The rule tables of a blueprint. A cell that holds its default is left empty.
pub(super) fn texts(blueprint: Blueprint) -> [Texts; TableName::RULES.len()] {
    fn texts<T: RuleRow>(blueprint: Blueprint) -> Texts {
        let text = |column: &RuleColumn, cell: u16| match column.unit {
            _ if column.default == Some(cell) => String::new(),
            RuleUnit::Block => {
                csv_text(blueprint.blocks().get(cell.into()).map_or("", |it| it.name)).into()
            }
            RuleUnit::Item => {
                csv_text(blueprint.items().get(cell.into()).map_or("", |it| it.name)).into()
            }
            RuleUnit::Choice(words) => words[usize::from(cell)].into(),
            RuleUnit::Fraction => fraction::text(cell),
            RuleUnit::Hundredths => hundredths_text(cell),
            _ => cell.to_string(),
        };
        let cells = |row: T| {
            T::COLUMNS.iter().enumerate().map(|(at, column)| text(column, row.cell(at))).collect()
        };
        let rows = blueprint.rules().table::<T>().iter().map(cells).collect();
        (T::TABLE, T::COLUMNS.iter().map(|column| column.name).collect(), rows)
    }
    for_each_table!(texts(blueprint))
}
