//! Reads a blueprint's six tables into the core's rows.
//!
//! A cell that cannot be read gets a stand-in that troubles no other row.

use super::{
    edition::Edition,
    faults::Faults,
    fraction,
    own_columns::Listed,
    rule_tables::RuleSheets,
    sheet::{Cells, Index, Sheet},
};
use crate::files::Folder;
use crate::input::{Names, Problem, Value};
use terrella::{BiomeId, BlockId, BlockShape, Terrain, blueprint::*};

pub(super) const SPAN_COLUMNS: [[&str; 2]; 4] = [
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

/// The columns that the blocks table may go without.
pub(super) const STYLE_COLUMNS: [&str; 7] =
    joined(&["light", "shape", "blended", "swings_to"], &Textures::COLUMNS);

/// The columns of the structures table. All but the first three may be left out.
pub(super) const STRUCTURE_COLUMNS: [&str; 10] =
    ["name", "model", "setting", "role", "biome", "spacing", "weight", "town_size", "sink", "loot"];
pub(super) const LOOT_COLUMNS: [&str; 5] = ["name", "item", "chance", "min_count", "max_count"];

/// Each table with the columns that it needs.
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

pub(super) struct Tables<'a> {
    /// In the order of [`TABLES`].
    sheets: [Sheet<'a>; TABLES.len()],
    pub blocks: Index,
    pub biomes: Index,
    pub items: Index,
    structures: Sheet<'a>,
    loot: Sheet<'a>,
    pub rules: RuleSheets<'a>,
}

/// Some columns of a table, for work that has no use for its faults. The first names the rows.
pub(super) fn glance<'a>(
    folder: Folder,
    table: TableName,
    columns: &[&'a str],
    faults: &'a Faults,
) -> Sheet<'a> {
    let all: &[&str] = match table {
        TableName::Structures => &STRUCTURE_COLUMNS,
        TableName::Loot => &LOOT_COLUMNS,
        _ => TABLES[position(table)].1,
    };
    // The others help to find the header.
    let others = Vec::from_iter(all.iter().copied().filter(|name| !columns.contains(name)));
    Sheet::open(folder, table, columns.into(), &others, faults)
}

/// The names of the rows that can be read.
pub(super) fn names_in(folder: Folder, table: TableName) -> Vec<String> {
    glance(folder, table, &["name"], &Faults::default()).read(|row| row.name.to_owned())
}

fn position(table: TableName) -> usize {
    TABLES.iter().position(|(name, _)| *name == table).expect("the table has a file")
}

fn byte(value: Value) -> Result<u8, Problem> {
    value.integer(0..=255).map(|number| number as u8)
}

impl<'a> Tables<'a> {
    pub fn open(
        folder: Folder,
        listed: &'a [Listed],
        style_columns: &[&'a str],
        faults: &'a Faults,
    ) -> Self {
        let sheets = TABLES.map(|(table, columns)| {
            let own = listed.iter().filter(|own| own.table == table).map(|own| own.name.as_str());
            let optional: &[&str] = if table == TableName::Blocks { style_columns } else { &[] };
            Sheet::open(
                folder,
                table,
                columns.iter().copied().chain(own).collect(),
                optional,
                faults,
            )
        });
        let index = |table, kind| sheets[position(table)].index(kind);
        Self {
            blocks: index(TableName::Blocks, "block"),
            biomes: index(TableName::Biomes, "biome"),
            items: index(TableName::Items, "item"),
            sheets,
            structures: Sheet::empty(faults),
            loot: Sheet::empty(faults),
            rules: RuleSheets::open(folder, Edition::First, faults),
        }
    }

    pub fn sheet(&self, table: TableName) -> &Sheet<'a> {
        match table {
            TableName::Structures => &self.structures,
            TableName::Loot => &self.loot,
            _ => self.rules.sheet(table).unwrap_or_else(|| &self.sheets[position(table)]),
        }
    }

    pub fn open_later(&mut self, folder: Folder, edition: Edition, faults: &'a Faults) {
        [self.structures, self.loot] = [TableName::Structures, TableName::Loot]
            .map(|table| Self::open_optional(folder, table, edition, faults));
        self.rules = RuleSheets::open(folder, edition, faults);
    }

    /// The structures or the loot. To the first edition, a file of either name is the designer's own.
    pub fn open_optional(
        folder: Folder,
        table: TableName,
        edition: Edition,
        faults: &'a Faults,
    ) -> Sheet<'a> {
        let (needed, optional) = match table {
            _ if edition == Edition::First => return Sheet::empty(faults),
            TableName::Loot => LOOT_COLUMNS.split_at(2),
            _ => STRUCTURE_COLUMNS.split_at(3),
        };
        Sheet::open_if_there(
            folder,
            table.name(),
            table.max_rows(),
            needed.into(),
            optional,
            faults,
        )
    }

    fn block(&self, row: &Cells, column: &str) -> BlockId {
        row.pointer(column, &self.blocks).and_then(BlockId::new).unwrap_or(BlockId::AIR)
    }

    fn item(&self, row: &Cells, column: &str) -> Option<ItemId> {
        row.optional_pointer(column, &self.items).map(|item| ItemId(item as u16))
    }

    pub fn block_rows(&self) -> Vec<BlockDef<'_>> {
        self.sheet(TableName::Blocks).read(|row| BlockDef {
            name: row.name,
            colour: row.get("colour", Value::colour).unwrap_or_default(),
            solid: row.get("solid", Value::flag).unwrap_or(true),
            opaque: row.get("opaque", Value::flag).unwrap_or_default(),
            liquid: row.get("liquid", Value::flag).unwrap_or_default(),
            drop: self.item(row, "drop"),
            entity: row
                .optional("entity", choice("entity", EntityKind::ALL, EntityKind::name))
                .unwrap_or(EntityKind::None),
        })
    }

    /// The names of each block's textures, for [`styles`](Self::styles).
    pub fn texture_names(&self) -> Vec<[String; 3]> {
        self.sheet(TableName::Blocks).read(|row| {
            Textures::COLUMNS.map(|column| row.optional(column, Value::name).unwrap_or_default())
        })
    }

    pub fn styles<'t>(&self, textures: &'t [[String; 3]]) -> Vec<StyleDef<'t>> {
        let brightest = BlockStyle::MAX_LIGHT.into();
        let styles = self.sheet(TableName::Blocks).read(|row| BlockStyle {
            light: row.optional("light", |value| value.integer(0..=brightest)).unwrap_or(0) as u8,
            shape: row
                .optional("shape", choice("shape", BlockShape::ALL, BlockShape::name))
                .unwrap_or_default(),
            blended: row.optional("blended", Value::flag).unwrap_or_default(),
            swings_to: row.optional_pointer("swings_to", &self.blocks).and_then(BlockId::new),
        });
        let rows = (0..).map_while(BlockId::new).zip(styles).zip(textures);
        Vec::from_iter(rows.map(|((block, style), [top, side, bottom])| StyleDef {
            block,
            style,
            textures: Textures { top, side, bottom },
        }))
    }

    pub fn biomes(&self) -> Vec<BiomeDef<'_>> {
        self.sheet(TableName::Biomes).read(|row| BiomeDef {
            name: row.name,
            colour: row.get("colour", Value::colour).unwrap_or_default(),
            top: self.block(row, "top"),
            bed: self.block(row, "bed"),
            soil: self.block(row, "soil"),
            soil_depth: row.get("soil_depth", byte).unwrap_or_default(),
            lift: row.get("lift", |value| value.integer(-32..=32)).unwrap_or_default() as i8,
        })
    }

    pub fn zones(&self) -> Vec<ZoneDef> {
        self.sheet(TableName::Zones).read(|row| {
            let biome = BiomeId(row.pointer("biome", &self.biomes).unwrap_or_default() as u8);
            let terrain = row.get("terrain", choice("terrain", &Terrain::ALL, Terrain::name));
            let bound = |column, open| {
                let bound = row.optional(column, |value| fraction::read(value, -WHOLE..=WHOLE));
                bound.map_or(open, |bound| bound as i16)
            };
            let spans = SPAN_COLUMNS.map(|[from, below]| Span {
                from: bound(from, Span::ANY.from),
                below: bound(below, Span::ANY.below),
            });
            ZoneDef { biome, terrain: terrain.unwrap_or(Terrain::Land), spans }
        })
    }

    pub fn resources(&self) -> Vec<ResourceDef<'_>> {
        self.sheet(TableName::Resources).read(|row| {
            let biome = row.optional_pointer("biome", &self.biomes).map(|at| BiomeId(at as u8));
            let share = row.get("share", |value| fraction::read(value, 0..=WHOLE));
            let shape = row.get("shape", choice("shape", Shape::ALL, Shape::name));
            // A share that was counted for the wrong biome or shape could tip its sum over.
            let share = share.filter(|_| !row.has_doubts()).unwrap_or_default() as u16;
            let shape = shape.unwrap_or(Shape::Spawn);
            let block = |column, is_needed: bool| match row.is_empty(column) {
                false => self.block(row, column),
                true if is_needed => {
                    row.get(column, |value| Err(value.invalid("a block"))).unwrap_or(BlockId::AIR)
                }
                true => BlockId::AIR,
            };
            ResourceDef {
                name: row.name,
                biome,
                share,
                shape,
                block: block("block", shape != Shape::Spawn),
                crown: block("crown", shape.is_wide() || shape == Shape::SlimTree),
                min_size: row.get("min_size", byte).unwrap_or_default(),
                max_size: row.get("max_size", byte).unwrap_or_default(),
            }
        })
    }

    pub fn item_rows(&self) -> Vec<ItemDef<'_>> {
        self.sheet(TableName::Items).read(|row| ItemDef {
            name: row.name,
            stack: row.get("stack", |value| value.integer(1..=255)).unwrap_or(255) as u8,
            places: row.optional_pointer("places", &self.blocks).and_then(BlockId::new),
        })
    }

    pub fn recipes(&self) -> Vec<RecipeDef> {
        self.sheet(TableName::Recipes).read(|row| RecipeDef {
            result: self.item(row, "result").unwrap_or_default(),
            count: row.get("count", byte).unwrap_or(1),
            shaped: row.get("shaped", Value::flag).unwrap_or_default(),
            grid: SLOT_COLUMNS.map(|column| self.item(row, column)),
        })
    }

    /// A text for each row of the column's table.
    pub fn own_cells(&self, column: &Listed) -> Vec<String> {
        let sheet = self.sheet(column.table);
        sheet.read(|row| row.optional(&column.name, |value| column.cell(value)).unwrap_or_default())
    }
}
