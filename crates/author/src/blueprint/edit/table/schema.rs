//! What each table and each of its columns is for.

use crate::blueprint::{
    cultures, models, rule_tables, structures,
    tables::{LOOT_COLUMNS, STRUCTURE_COLUMNS, STYLE_COLUMNS, TABLES},
};
use terrella::{BlockShape, Terrain, blueprint::*};

/// What a column's cells hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Text,
    Number,
    Colour,
    Words(Vec<&'static str>),
    /// The name of a row of another table.
    RowOf(TableName),
}

pub(super) struct Known {
    pub name: &'static str,
    pub meaning: &'static str,
    pub content: Content,
}

pub(super) struct Schema {
    pub name: &'static str,
    pub meaning: &'static str,
    pub max_rows: usize,
    /// Every edition needs the table, and the game can have its own columns.
    pub is_basic: bool,
    /// Those that have to be there come first.
    pub columns: Vec<Known>,
    pub optional: usize,
}

fn words<T: Copy>(all: &[T], name: fn(T) -> &'static str) -> Content {
    Content::Words(all.iter().copied().map(name).collect())
}

fn placement_words(part: usize) -> Content {
    let mut all = Vec::new();
    for word in Placement::ALL.iter().map(|&it| structures::words(it)[part]) {
        if !word.is_empty() && !all.contains(&word) {
            all.push(word);
        }
    }
    Content::Words(all)
}

fn known(table: &str, name: &'static str) -> Known {
    use Content::*;
    let flag = || Words(vec!["yes", "no"]);
    let [block, biome, item] = [TableName::Blocks, TableName::Biomes, TableName::Items].map(RowOf);
    let (content, meaning) = match (table, name) {
        ("resources" | "structures", "name") => {
            (Text, "What maps and searches call it. Rows may share a name.")
        }
        ("loot", "name") => (Text, "The rows of one name are what one kind of chest may hold."),
        (_, "name") => (Text, "Its own name, by which other tables and saves know it."),
        ("voxels", "colour") => {
            (Colour, "A colour, a palette index, or `enclosed` for the space inside.")
        }
        (_, "colour") => (Colour, "Its colour on maps, as #6aa84f."),
        (_, "solid") => (flag(), "Whether it stops those who move."),
        (_, "opaque") => (flag(), "Whether it hides what is behind it."),
        (_, "liquid") => (flag(), "Whether it is drawn as a liquid."),
        (_, "drop") => (item, "The item that digging gives; empty for none."),
        (_, "entity") => (
            words(EntityKind::ALL, EntityKind::name),
            "Whether it is a chest or a sign; empty for neither.",
        ),
        (_, "light") => (Number, "The light that it gives, 0 to 15."),
        ("blocks", "shape") => {
            (words(BlockShape::ALL, BlockShape::name), "Its form; empty for a cube.")
        }
        (_, "blended") => (flag(), "Whether it tints what is behind it, as glass does."),
        (_, "swings_to") => (block, "The other state of a door."),
        (_, "texture_side") => (Text, "The name of its sides' texture; empty for its own name."),
        (_, "texture_top" | "texture_bottom") => {
            (Text, "The name of this face's texture; empty for that of its sides.")
        }
        ("biomes", "top") => (block, "The top block on land."),
        (_, "bed") => (block, "The top block under water."),
        (_, "soil") => (block, "The block between the top and the stone."),
        (_, "soil_depth") => (Number, "Blocks of soil, 0 to 255."),
        (_, "lift") => (Number, "Blocks by which its ground is raised, -32 to 32."),
        ("zones", "biome") => (biome, "The biome of the columns that lie in all four ranges."),
        (_, "terrain") => {
            (words(&Terrain::ALL, Terrain::name), "Whether the zone is of land or of some water.")
        }
        ("zones", _) if name.ends_with("_from") => {
            (Number, "Where the range begins, up to 1; empty leaves it open.")
        }
        ("zones", _) => (Number, "Where the range has ended, up to 1; empty leaves it open."),
        ("resources", "biome") => (biome, "Where it occurs; empty for everywhere."),
        (_, "share") => (Number, "Its share of the columns there, as 0.35 or 35%."),
        (_, "shape") => (words(Shape::ALL, Shape::name), "What it grows or lies as."),
        ("resources", "block") => (block, "The object, trunk or ore; empty for a spawn."),
        (_, "crown") => (block, "A tree's leaves; empty for the other shapes."),
        (_, "min_size") => (Number, "Its least height, from 1 (4 for wide trees) to 32."),
        (_, "max_size") => (Number, "Its greatest height, up to 7 more than the least."),
        (_, "stack") => (Number, "How many fit in a slot, 1 to 255."),
        (_, "places") => (block, "The block that it places; empty for none."),
        (_, "result") => (item, "The item that it makes."),
        (_, "count") => (Number, "How many it makes, up to one stack."),
        (_, "shaped") => (flag(), "Whether the pattern matters."),
        ("recipes", _) => (item, "The ingredient at this place of the grid; empty for none."),
        ("voxels", "model") => (Text, "The one model that the row holds for; empty for all."),
        (_, "model") => (Text, "Its .vox or text file."),
        (_, "setting") => (placement_words(0), "Where it stands."),
        (_, "role") => (placement_words(1), "Which part of a town or a dungeon it is."),
        (_, "biome") => (biome, "Its biomes, joined by +; empty for all."),
        (_, "spacing") => {
            (Number, "It tries one place in each square of so many blocks, 16 to 60,000.")
        }
        (_, "weight") => {
            (Number, "How often it is chosen beside the other parts that fit, 1 to 255.")
        }
        (_, "town_size") => {
            (words(TownSize::ALL, TownSize::name), "The smallest town that has it.")
        }
        (_, "sink") => (Number, "How many of its layers lie below the ground."),
        (_, "loot") => (RowOf(TableName::Loot), "What its chests hold."),
        (_, "item") => (item, "What may lie in the chest."),
        (_, "chance") => (Number, "How likely it is, as 0.6 or 60%; empty for always."),
        (_, "min_count") => (Number, "The fewest, 1 to 255."),
        (_, "max_count") => (Number, "The most; empty for as many as the fewest."),
        (_, "block") => (block, "What those voxels become, in the words of a model's legend."),
        (_, "culture") => (Text, "The people whose names these are."),
        (_, "kind") => (
            Words(cultures::kinds().collect()),
            "Whether the row has words, or a pattern for one kind of place.",
        ),
        (_, "text") => (Text, "Words that sound right, or a pattern in which {} is the new word."),
        _ => (Text, ""),
    };
    Known { name, meaning, content }
}

fn meaning(table: &str) -> &'static str {
    match table {
        "blocks" => "What the world is made of.",
        "biomes" => "The kinds of ground, and their colours on the map.",
        "zones" => "Which height and climate gives which biome.",
        "resources" => "The trees, plants, ores and animals of each biome.",
        "items" => "What players carry.",
        "recipes" => "What players can craft.",
        "structures" => "Houses, ruins and dungeons, and where they stand.",
        "loot" => "What chests hold.",
        "voxels" => "Which blocks the colours of .vox models become.",
        "names" => "The words that places are named from.",
        "materials" => "How hard each block is, and how it behaves.",
        "liquids" => "How liquids flow.",
        "crops" => "The stages of what grows.",
        "gear" => "Tools, weapons, food and fuel.",
        "drops" => "What blocks and creatures leave.",
        "smelting" => "What furnaces make.",
        "creatures" => "Animals, monsters and townsfolk.",
        _ => "",
    }
}

fn schema(name: &'static str, max_rows: usize, columns: &[&'static str], needed: usize) -> Schema {
    Schema {
        name,
        meaning: meaning(name),
        max_rows,
        is_basic: TABLES.iter().any(|(table, _)| table.name() == name),
        optional: columns.len() - needed,
        columns: columns.iter().map(|column| known(name, column)).collect(),
    }
}

fn rule_schema((table, columns): (TableName, &'static [RuleColumn])) -> Schema {
    let known = |column: &RuleColumn| Known {
        name: column.name,
        meaning: column.doc,
        content: match column.unit {
            RuleUnit::Block => Content::RowOf(TableName::Blocks),
            RuleUnit::Item => Content::RowOf(TableName::Items),
            RuleUnit::Choice(words) => Content::Words(words.into()),
            _ => Content::Number,
        },
    };
    let (needed, optional): (Vec<_>, Vec<_>) = columns.iter().partition(|it| it.default.is_none());
    Schema {
        optional: optional.len(),
        columns: needed.into_iter().chain(optional).map(known).collect(),
        ..schema(table.name(), table.max_rows(), &[], 0)
    }
}

pub(super) fn all() -> Vec<Schema> {
    let of = |table: TableName, columns: &[_], needed| {
        schema(table.name(), table.max_rows(), columns, needed)
    };
    let basic = TABLES.map(|(table, columns)| {
        let optional: &[&str] = if table == TableName::Blocks { &STYLE_COLUMNS } else { &[] };
        of(table, &[columns, optional].concat(), columns.len())
    });
    let of_places = [
        of(TableName::Structures, &STRUCTURE_COLUMNS, 3),
        of(TableName::Loot, &LOOT_COLUMNS, 2),
        schema(models::COLOUR_STEM, models::MAX_COLOUR_ROWS, &models::COLOUR_COLUMNS, 2),
        schema(cultures::STEM, cultures::MAX_ROWS as usize, &cultures::COLUMNS, 3),
    ];
    basic.into_iter().chain(of_places).chain(rule_tables::columns().map(rule_schema)).collect()
}
