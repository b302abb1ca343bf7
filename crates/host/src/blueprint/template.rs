//! The files of a new blueprint folder.

use super::{
    cultures, fraction, settings,
    tables::{STYLE_COLUMNS, TABLES},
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

/// The name and text of each file.
pub(super) fn files(preset: Preset) -> Vec<(String, String)> {
    let tables = TABLES.iter().map(|&(table, columns)| {
        // A preset of plain cubes has no use for the optional columns.
        let is_styled = table == TableName::Blocks
            && preset.blueprint().styles().any(|row| row.style != BlockStyle::PLAIN);
        let optional: &[&str] = if is_styled { &STYLE_COLUMNS } else { &[] };
        let columns = [columns, optional].concat();
        let rows = rows(preset.blueprint(), table)
            .into_iter()
            .map(|cells| cells[..columns.len()].join(",") + "\n");
        let text = format!("{BYTE_ORDER_MARK}{}\n{}", columns.join(","), String::from_iter(rows));
        (format!("{}.csv", table.name()), text)
    });
    let names = cultures::table(preset.blueprint())
        .map(|text| (format!("{}.csv", cultures::STEM), format!("{BYTE_ORDER_MARK}{text}")));
    tables.chain(names).chain([(SETTINGS_FILE.to_owned(), settings_text(preset))]).collect()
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
    text + OWN_COLUMNS + CONTROLS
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
