//! Reads a blueprint's six tables into the core's rows.

use super::{fraction, only_file, read_all};
use crate::input::{InputError, Layout, Names, Place, Problem, Row, Value};
use std::{
    fs::File,
    path::{Path, PathBuf},
};
use terrella::{BiomeId, BlockId, Terrain, blueprint::*};

pub(super) const KINDS: [&str; 2] = ["csv", "xlsx"];
const MAX_MIB: u64 = 16;

const SPAN_COLUMNS: [[&str; 2]; 4] = [
    ["height_from", "height_below"],
    ["moisture_from", "moisture_below"],
    ["temperature_from", "temperature_below"],
    ["patch_from", "patch_below"],
];
const SLOT_COLUMNS: [&str; 9] = [
    "top_left",
    "top",
    "top_right",
    "left",
    "middle",
    "right",
    "bottom_left",
    "bottom",
    "bottom_right",
];
const ZONE_COLUMNS: [&str; 10] = joined(&["biome", "terrain"], SPAN_COLUMNS.as_flattened());
const RECIPE_COLUMNS: [&str; 12] = joined(&["result", "count", "shaped"], &SLOT_COLUMNS);

/// Each table with its columns.
pub(super) const TABLES: [(TableName, &[&str]); 6] = [
    (TableName::Blocks, &["name", "colour", "solid", "opaque", "liquid", "drop", "entity"]),
    (TableName::Biomes, &["name", "colour", "top", "bed", "soil", "soil_depth", "lift"]),
    (TableName::Zones, &ZONE_COLUMNS),
    (
        TableName::Resources,
        &["name", "biome", "share", "shape", "block", "crown", "min_size", "max_size"],
    ),
    (TableName::Items, &["name", "stack", "places"]),
    (TableName::Recipes, &RECIPE_COLUMNS),
];

const fn joined<const N: usize>(head: &[&'static str], tail: &[&'static str]) -> [&'static str; N] {
    let mut all = [""; N];
    let (front, back) = all.split_at_mut(head.len());
    front.copy_from_slice(head);
    back.copy_from_slice(tail);
    all
}

/// Reads one of an enum's values by its name.
pub(super) fn choice<T: Copy>(
    kind: &'static str,
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl Fn(Value) -> Result<T, Problem> {
    move |value| Ok(all[Names::new(kind, all.iter().copied().map(name)).find(value.text())?])
}

/// A table's file. It is gone through twice, since rows name rows of other tables, also in circles.
struct Sheet {
    file: PathBuf,
    bytes: Vec<u8>,
    layout: Layout,
    /// The number and the name of each row, in the blueprint's order.
    rows: Vec<(u64, String)>,
}

impl Sheet {
    fn open(folder: &Path, table: TableName) -> Result<Self, InputError> {
        let columns =
            TABLES.iter().find(|(name, _)| *name == table).map_or(&[][..], |entry| entry.1);
        let file = only_file(folder, table.name(), &KINDS)?;
        let bytes = read_all(&file, File::open(&file), MAX_MIB)?;
        let layout = Layout { columns, max_rows: table.max_rows() as u64 };
        let mut rows = Vec::new();
        layout.read(&file, &bytes[..], |row| {
            rows.push((row.number(), row.get(columns[0], Value::name)?));
            Ok(())
        })?;
        if table == TableName::Blocks {
            // Air has to be block 0, wherever sorting the sheet has put it.
            rows.sort_by_key(|(_, name)| name != "air");
        }
        Ok(Self { file, bytes, layout, rows })
    }

    fn names(&self, kind: &'static str) -> Result<Names, InputError> {
        let mut names = Names::empty(kind);
        for (row, name) in &self.rows {
            let place = Place::Cell { row: *row, column: "name" };
            names.add(name).map_err(|problem| InputError::new(&self.file, place, problem))?;
        }
        Ok(names)
    }

    fn read<'a, T>(
        &'a self,
        parse: impl Fn(&'a str, Row) -> Result<T, InputError>,
    ) -> Result<Vec<T>, InputError> {
        let mut parsed = Vec::new();
        self.layout.read(&self.file, &self.bytes[..], |row| {
            if let Some(index) = self.rows.iter().position(|(number, _)| *number == row.number()) {
                parsed.push((index, parse(&self.rows[index].1, row)?));
            }
            Ok(())
        })?;
        parsed.sort_by_key(|(index, _)| *index);
        Ok(parsed.into_iter().map(|(_, row)| row).collect())
    }
}

pub(super) struct Tables {
    /// In the order of [`TABLES`].
    sheets: Vec<Sheet>,
    pub blocks: Names,
    biomes: Names,
    items: Names,
}

fn sheet(sheets: &[Sheet], table: TableName) -> Option<&Sheet> {
    sheets.get(TABLES.iter().position(|(name, _)| *name == table)?)
}

fn byte(value: Value) -> Result<u8, Problem> {
    value.integer(0..=255).map(|number| number as u8)
}

impl Tables {
    pub fn open(folder: &Path) -> Result<Self, InputError> {
        let sheets = TABLES.iter().map(|(table, _)| Sheet::open(folder, *table));
        let sheets: Vec<Sheet> = sheets.collect::<Result<_, _>>()?;
        let names = |table, kind| sheet(&sheets, table).expect("it is listed").names(kind);
        Ok(Self {
            blocks: names(TableName::Blocks, "block")?,
            biomes: names(TableName::Biomes, "biome")?,
            items: names(TableName::Items, "item")?,
            sheets,
        })
    }

    fn read<'a, T>(
        &'a self,
        table: TableName,
        parse: impl Fn(&'a str, Row) -> Result<T, InputError>,
    ) -> Result<Vec<T>, InputError> {
        sheet(&self.sheets, table).expect("it is listed").read(parse)
    }

    fn block(&self) -> impl Fn(Value) -> Result<BlockId, Problem> {
        |name| Ok(BlockId::new(self.blocks.find(name.text())?).expect("the rows were counted"))
    }

    fn biome(&self) -> impl Fn(Value) -> Result<BiomeId, Problem> {
        |name| Ok(BiomeId(self.biomes.find(name.text())? as u8))
    }

    fn item(&self) -> impl Fn(Value) -> Result<ItemId, Problem> {
        |name| Ok(ItemId(self.items.find(name.text())? as u16))
    }

    pub fn block_rows(&self) -> Result<Vec<BlockDef<'_>>, InputError> {
        self.read(TableName::Blocks, |name, row| {
            let entity =
                row.optional("entity", choice("entity", EntityKind::ALL, EntityKind::name))?;
            Ok(BlockDef {
                name,
                colour: row.get("colour", Value::colour)?,
                solid: row.get("solid", Value::flag)?,
                opaque: row.get("opaque", Value::flag)?,
                liquid: row.get("liquid", Value::flag)?,
                drop: row.optional("drop", self.item())?,
                entity: entity.unwrap_or(EntityKind::None),
            })
        })
    }

    pub fn biomes(&self) -> Result<Vec<BiomeDef<'_>>, InputError> {
        self.read(TableName::Biomes, |name, row| {
            Ok(BiomeDef {
                name,
                colour: row.get("colour", Value::colour)?,
                top: row.get("top", self.block())?,
                bed: row.get("bed", self.block())?,
                soil: row.get("soil", self.block())?,
                soil_depth: row.get("soil_depth", byte)?,
                lift: row.get("lift", |value| value.integer(-32..=32))? as i8,
            })
        })
    }

    pub fn zones(&self) -> Result<Vec<ZoneDef>, InputError> {
        self.read(TableName::Zones, |_, row| {
            let biome = row.get("biome", self.biome())?;
            let terrain = row.get("terrain", choice("terrain", &Terrain::ALL, Terrain::name))?;
            let bound = |column, open| {
                let bound = row.optional(column, |value| fraction::read(value, -WHOLE..=WHOLE));
                bound.map(|bound| bound.map_or(open, |bound| bound as i16))
            };
            let mut spans = [Span::ANY; 4];
            for (span, [from, below]) in spans.iter_mut().zip(SPAN_COLUMNS) {
                *span = Span { from: bound(from, span.from)?, below: bound(below, span.below)? };
            }
            Ok(ZoneDef { biome, terrain, spans })
        })
    }

    pub fn resources(&self) -> Result<Vec<ResourceDef<'_>>, InputError> {
        self.read(TableName::Resources, |name, row| {
            let shape = row.get("shape", choice("shape", Shape::ALL, Shape::name))?;
            let block = |column, needed: bool| match row.optional(column, self.block())? {
                None if needed => row.get(column, |value| Err(value.invalid("a block"))),
                block => Ok(block.unwrap_or(BlockId::AIR)),
            };
            Ok(ResourceDef {
                name,
                biome: row.optional("biome", self.biome())?,
                share: row.get("share", |value| fraction::read(value, 0..=WHOLE))? as u16,
                shape,
                block: block("block", shape != Shape::Spawn)?,
                crown: block("crown", shape.is_wide() || shape == Shape::SlimTree)?,
                min_size: row.get("min_size", byte)?,
                max_size: row.get("max_size", byte)?,
            })
        })
    }

    pub fn item_rows(&self) -> Result<Vec<ItemDef<'_>>, InputError> {
        self.read(TableName::Items, |name, row| {
            let stack = row.get("stack", |value| value.integer(1..=255))? as u8;
            Ok(ItemDef { name, stack, places: row.optional("places", self.block())? })
        })
    }

    pub fn recipes(&self) -> Result<Vec<RecipeDef>, InputError> {
        self.read(TableName::Recipes, |_, row| {
            let result = row.get("result", self.item())?;
            let (count, shaped) = (row.get("count", byte)?, row.get("shaped", Value::flag)?);
            let mut grid = [None; 9];
            for (slot, column) in grid.iter_mut().zip(SLOT_COLUMNS) {
                *slot = row.optional(column, self.item())?;
            }
            Ok(RecipeDef { result, count, shaped, grid })
        })
    }

    /// Places what the core's check found, if it lies in a table.
    pub fn fault(&self, error: BlueprintError) -> Option<InputError> {
        let (table, index, field, fault) = match error {
            BlueprintError::Row { table, row, field, fault } => (table, row, field, fault),
            BlueprintError::RowCount(table) => {
                return Some(super::refusal(&sheet(&self.sheets, table)?.file, error));
            }
            _ => return None,
        };
        let sheet = sheet(&self.sheets, table)?;
        let number = |index: u16| sheet.rows.get(usize::from(index)).map(|(number, _)| *number);
        let cause = match fault {
            RowFault::Duplicate(other) => format!("it repeats row {}", number(other)?),
            RowFault::Overlap(other) => format!("its ranges overlap those of row {}", number(other)?),
            RowFault::NotAir => {
                "the table needs a block `air` that is not solid, opaque or liquid and drops nothing".into()
            }
            _ => fault.to_string(),
        };
        let row = number(index)?;
        let place = match self.column(sheet, index.into(), field, fault) {
            Some(column) => Place::Cell { row, column },
            None => Place::Row(row),
        };
        Some(InputError::new(&sheet.file, place, Problem::Refused(cause)))
    }

    /// The column of a field. The core names a zone's axis, which has two.
    fn column(
        &self,
        sheet: &Sheet,
        index: usize,
        field: &str,
        fault: RowFault,
    ) -> Option<&'static str> {
        let Some(axis) = Axis::ALL.iter().position(|axis| axis.name() == field) else {
            return sheet.layout.columns.iter().copied().find(|column| *column == field);
        };
        let zones = self.zones().ok()?;
        let span = zones.get(index)?.spans[axis];
        let is_upper = match fault {
            RowFault::Gap { at, .. } => at == span.below,
            RowFault::Overlap(other) => {
                span.below < zones.get(usize::from(other))?.spans[axis].below
            }
            _ => true,
        };
        Some(SPAN_COLUMNS[axis][usize::from(is_upper)])
    }
}
