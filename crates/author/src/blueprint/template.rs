//! The files of a new blueprint folder.

use super::{
    cultures, fraction, models, rule_tables, settings, structures,
    tables::{LOOT_COLUMNS, STRUCTURE_COLUMNS, STYLE_COLUMNS, TABLES},
};
use crate::input::csv_text;
use terrella::{
    BiomeId, BlockId, BlockShape,
    blueprint::{presets::Preset, *},
};

const SETTINGS_FILE: &str = "blueprint.toml";
/// Without this, Excel opens and saves a table in the computer's old code page.
const BYTE_ORDER_MARK: char = '\u{feff}';

const OWN_COLUMNS: &str = r#"
# Columns that you add to the tables are ignored. To hand some to the game, list them here.
# [text_columns]
# blocks = ["sound"]
# [number_columns]
# items = ["price"]
"#;

const CONTROLS: &str = r#"
# To paint the land or to place a town, remove the # from a block below. Each may be repeated.

# A grey PNG: black is the landform's base, and white is base + relief.
# [[height_image]]
# file = "height.png"
# origin = [-256, -256]  # x and z of its top left corner; without this, it is centred on 0, 0
# scale = 1              # blocks across a pixel
# fade = 64              # blocks beyond its edge over which the endless world takes over
# influence = 1.0        # 0 keeps the generated height, and 1 takes the painted one

# A PNG in the colours of the biome table. Where it is transparent, the zones choose.
# [[biome_image]]
# file = "biomes.png"
# origin = [-256, -256]
# scale = 1

# A named place. Its kind is keep, ocean, lake, plain, hill, mountain or town.
# [[pin]]
# name = "capital"
# at = [0, 0]
# kind = "town"
"#;

const SECOND_EDITION_PINS: &str = r#"# size = "capital"         # hamlet, village, town or capital

# A model that is built whole around a pin. A pin of the kind "spawn" is where players start.
# [[pin]]
# name = "Old Watch"
# at = [200, 0]
# structure = "watchtower.txt"  # a .vox or text file, or the name of a row of the structures
# facing = "south"
"#;

/// The name and text of each file.
pub(super) fn files(preset: Preset) -> Vec<(String, String)> {
    let tables = TABLES.iter().map(|&(table, columns)| {
        // A preset of plain cubes has no use for the optional columns.
        let is_styled = table == TableName::Blocks
            && preset.blueprint().styles().any(|row| row.style != BlockStyle::PLAIN);
        let optional: &[&str] = if is_styled { &STYLE_COLUMNS } else { &[] };
        table_file(table, &[columns, optional].concat(), rows(preset.blueprint(), table))
    });
    let names = cultures::table(preset.blueprint())
        .map(|text| (format!("{}.csv", cultures::STEM), format!("{BYTE_ORDER_MARK}{text}")));
    let rules =
        rule_tables::texts(preset.blueprint()).into_iter().filter(|(.., rows)| !rows.is_empty());
    tables
        .chain(rules.map(|(table, columns, rows)| table_file(table, &columns, rows)))
        .chain(names)
        .chain(place_files(preset.blueprint()))
        .chain([(SETTINGS_FILE.to_owned(), settings_text(preset))])
        .collect()
}

/// The tables of structures and loot, and the models, if there are any.
fn place_files(blueprint: Blueprint) -> Vec<(String, String)> {
    let (places, text) = (blueprint.places(), |name: &str| csv_text(name).into_owned());
    let file_of = |model: Model| format!("{}.txt", model.name());
    let structures = places.structures().iter().map(|row| {
        let biomes =
            row.biomes.iter().filter_map(|&biome| Some(blueprint.biome(BiomeId(biome))?.name));
        let [setting, role] = structures::words(row.placement).map(text);
        let unless = |is_plain: bool, cell: String| if is_plain { String::new() } else { cell };
        vec![
            text(row.name),
            places.model(row.model).map(file_of).unwrap_or_default(),
            setting,
            role,
            text(&Vec::from_iter(biomes).join(" + ")),
            unless(row.spacing == 0, row.spacing.to_string()),
            unless(row.weight == 1, row.weight.to_string()),
            unless(row.least_town == TownSize::Hamlet, text(row.least_town.name())),
            row.sink.to_string(),
            text(row.loot),
        ]
    });
    let loot = places.loot().iter().map(|row| {
        let (item, chance) =
            (blueprint.item(row.item).map_or("", |item| item.name), fraction::text(row.chance));
        vec![
            text(row.name),
            text(item),
            chance,
            row.min_count.to_string(),
            row.max_count.to_string(),
        ]
    });
    let tables = [
        (TableName::Structures, &STRUCTURE_COLUMNS[..], Vec::from_iter(structures)),
        (TableName::Loot, &LOOT_COLUMNS, Vec::from_iter(loot)),
    ];
    let tables = tables.into_iter().filter(|(.., rows)| !rows.is_empty());
    let models = places.models().map(|model| {
        (format!("{}/{}", models::FOLDER, file_of(model)), models::to_text(&model, &blueprint))
    });
    tables.map(|(table, columns, rows)| table_file(table, columns, rows)).chain(models).collect()
}

fn table_file(table: TableName, columns: &[&str], rows: Vec<Vec<String>>) -> (String, String) {
    let rows = rows.into_iter().map(|cells| cells[..columns.len()].join(",") + "\n");
    let text = format!("{BYTE_ORDER_MARK}{}\n{}", columns.join(","), String::from_iter(rows));
    (format!("{}.csv", table.name()), text)
}

fn settings_text(preset: Preset) -> String {
    let blueprint = preset.blueprint();
    let mut text = format!(
        "# A Terrella blueprint, begun from the preset `{}`. Its tables lie beside this file.\n\
         # To see each change as you save it:\n\
         #   terrella map --seed test --blueprint . --size 2048x2048 --step 2 -o map.png --watch\n",
        preset.name()
    );
    let is_first_edition = blueprint.setting(Setting::Edition) == 1;
    for (section, mut members) in settings::by_section() {
        // A preset of the first edition has no use for the settings that came later.
        members.retain(|&setting| !is_first_edition || setting < Setting::Edition);
        if members.is_empty() {
            continue;
        }
        text += &if section.is_empty() { "\n".to_owned() } else { format!("\n[{section}]\n") };
        for setting in members {
            let (info, value) = (setting.info(), blueprint.setting(setting));
            if setting == Setting::WorldWidth {
                text += &format!("# {}\n# {} = [4096, 4096]\n", info.doc, info.key);
                continue;
            }
            let value = match info.unit {
                Unit::Block => format!(
                    "\"{}\"",
                    blueprint.blocks().get(value as usize).map_or("", |row| row.name)
                ),
                _ => value_text(setting, value),
            };
            let allowed =
                allowed(setting).map(|allowed| format!("  # {allowed}")).unwrap_or_default();
            text += &format!("# {}\n{} = {value}{allowed}\n", info.doc, info.key);
        }
    }
    text + OWN_COLUMNS + CONTROLS + if is_first_edition { "" } else { SECOND_EDITION_PINS }
}

/// A value of a setting that is no block, as TOML.
pub(super) fn value_text(setting: Setting, value: i32) -> String {
    match setting.info().unit {
        Unit::Integer | Unit::Block => value.to_string(),
        Unit::Fraction => fraction::text(value),
        Unit::Switch => (value != 0).to_string(),
        Unit::Choice(words) => format!("\"{}\"", words[value as usize]),
    }
}

/// The values that a setting may have, where its type or its description does not tell.
pub(super) fn allowed(setting: Setting) -> Option<String> {
    let (least, most) = setting.range().into_inner();
    match setting.info().unit {
        _ if setting == Setting::Height => None,
        _ if setting == Setting::WorldWidth => {
            Some(format!("`[width, depth]`, each {} to {most}", settings::MIN_WORLD_SIDE))
        }
        Unit::Integer | Unit::Fraction => {
            Some(format!("{} to {}", value_text(setting, least), value_text(setting, most)))
        }
        Unit::Choice(words) => Some(words.join(", ")),
        Unit::Switch | Unit::Block => None,
    }
}

/// The cells of a table, in the order of its columns.
fn rows(blueprint: Blueprint, table: TableName) -> Vec<Vec<String>> {
    let text = |name: &str| csv_text(name).into_owned();
    let name = |name: Option<&str>| text(name.unwrap_or_default());
    let block = |id: BlockId| name(blueprint.block(id).map(|row| row.name));
    let unless_air = |id: BlockId| if id == BlockId::AIR { String::new() } else { block(id) };
    let biome =
        |id: Option<BiomeId>| name(id.and_then(|id| blueprint.biome(id)).map(|row| row.name));
    let item = |id: Option<ItemId>| name(id.and_then(|id| blueprint.item(id)).map(|row| row.name));
    let colour = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
    let flag = |on: bool| text(if on { "yes" } else { "no" });
    let bound = |at: i16, open: i16| if at == open { String::new() } else { fraction::text(at) };
    match table {
        TableName::Blocks => Vec::from_iter(blueprint.blocks().iter().zip(blueprint.styles()).map(
            |(row, StyleDef { style, textures, .. })| {
                let mut cells = vec![text(row.name), colour(row.colour)];
                cells.extend([row.solid, row.opaque, row.liquid].map(flag));
                let entity = (row.entity != EntityKind::None).then(|| row.entity.name());
                cells.extend([item(row.drop), name(entity)]);
                cells.push(if style.light > 0 { style.light.to_string() } else { String::new() });
                cells.push(name((style.shape != BlockShape::Cube).then(|| style.shape.name())));
                cells.push(name(style.blended.then_some("yes")));
                cells.push(style.swings_to.map(block).unwrap_or_default());
                cells.extend(textures.all().map(text));
                cells
            },
        )),
        TableName::Biomes => Vec::from_iter(blueprint.biomes().iter().map(|row| {
            let mut cells = vec![text(row.name), colour(row.colour)];
            cells.extend([row.top, row.bed, row.soil].map(block));
            cells.extend([row.soil_depth.to_string(), row.lift.to_string()]);
            cells
        })),
        TableName::Zones => Vec::from_iter(blueprint.zones().iter().map(|row| {
            let mut cells = vec![biome(Some(row.biome)), text(row.terrain.name())];
            for span in row.spans {
                cells
                    .extend([bound(span.from, Span::ANY.from), bound(span.below, Span::ANY.below)]);
            }
            cells
        })),
        TableName::Resources => Vec::from_iter(blueprint.resources().iter().map(|row| {
            let mut cells = vec![text(row.name), biome(row.biome), fraction::text(row.share)];
            cells.extend([text(row.shape.name()), unless_air(row.block), unless_air(row.crown)]);
            cells.extend([row.min_size, row.max_size].map(|size| size.to_string()));
            cells
        })),
        TableName::Items => Vec::from_iter(blueprint.items().iter().map(|row| {
            vec![text(row.name), row.stack.to_string(), row.places.map(block).unwrap_or_default()]
        })),
        TableName::Recipes => Vec::from_iter(blueprint.recipes().iter().map(|row| {
            let mut cells = vec![item(Some(row.result)), row.count.to_string(), flag(row.shaped)];
            cells.extend(row.grid.map(item));
            cells
        })),
        _ => Vec::new(),
    }
}
