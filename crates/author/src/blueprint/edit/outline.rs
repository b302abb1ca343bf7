//! The pins, lines and images of a folder, for drawing them on a map.

use super::value::Section;
use crate::blueprint::{
    controls::{self, MAX_FADE_BLOCKS, MAX_IMAGES, Placing, SCALES, coordinate},
    document::{self, Document},
    drawn,
    edition::Edition,
    faults::Faults,
    image, models,
    settings::Typed,
    sheet::Index,
    structures,
    tables::{self, names_in},
};
use crate::files::Folder;
use crate::input::{Value, folded};
use terrella::WORLD_LIMIT;
use terrella::blueprint::{ImageKind, MAX_IMAGE_SIDE, Setting, Side, TableName, TownSize, WHOLE};

/// A `[[pin]]`. Its fields are its keys.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
#[expect(missing_docs)]
pub struct Pin {
    pub index: usize,
    pub name: String,
    pub at: [i32; 2],
    pub kind: String,
    #[cfg_attr(feature = "js", tsify(optional))]
    pub size: Option<String>,
    #[cfg_attr(feature = "js", tsify(optional))]
    pub structure: Option<String>,
    #[cfg_attr(feature = "js", tsify(optional))]
    pub facing: Option<String>,
    #[cfg_attr(feature = "js", tsify(optional))]
    pub sink: Option<i32>,
    #[cfg_attr(feature = "js", tsify(optional))]
    pub loot: Option<String>,
}

/// A `[[river]]` or a `[[road]]`. Its fields are its keys.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
#[expect(missing_docs)]
pub struct Line {
    #[cfg_attr(feature = "js", tsify(type = "\"river\" | \"road\""))]
    pub section: Section,
    pub index: usize,
    pub points: Vec<[i32; 2]>,
    pub width: i32,
}

/// A control image, with the reader's defaults for the keys that it leaves out. One whose file
/// cannot be read has no pixels.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
#[expect(missing_docs)]
pub struct ControlImage {
    #[cfg_attr(feature = "js", tsify(type = "ImageSection"))]
    pub section: Section,
    pub index: usize,
    pub file: String,
    pub width: u16,
    pub rows: u16,
    pub origin: [i32; 2],
    pub scale: f64,
    pub fade: u16,
    pub influence: f64,
}

/// A biome to paint with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, serde::Deserialize, tsify::Tsify))]
pub struct Swatch {
    /// Its name.
    pub name: String,
    /// As `#6aa84f`, or empty if the table's is at fault.
    pub colour: String,
}

/// What a folder places in the world, and what it has to place.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), serde(rename_all = "camelCase"))]
pub struct Outline {
    /// The first has no lines, structures, images of climate or transparent heights.
    pub edition: i32,
    /// The y of black in a height image.
    pub base: i32,
    /// The blocks from black to white.
    pub relief: i32,
    /// The first y above the sea.
    pub water_level: i32,
    /// Those whose place can be read.
    pub pins: Vec<Pin>,
    /// Those whose points can be read.
    pub lines: Vec<Line>,
    /// From the lowest up.
    pub images: Vec<ControlImage>,
    /// In the order of their ids.
    pub biomes: Vec<Swatch>,
    /// What a pin's `structure` may be: the rows that stand alone, and the models that no row uses.
    pub structures: Vec<String>,
    /// What its `loot` may be.
    pub loot: Vec<String>,
}

fn whole(value: Value) -> Result<i32, crate::input::Problem> {
    Ok(value.integer(i32::MIN.into()..=i32::MAX.into())? as i32)
}

fn each<'a>(
    document: &'a Document,
    section: Section,
) -> impl Iterator<Item = (Section, usize, document::Section<'a>)> {
    let found = document.sections(section.name(), section.keys()).into_iter();
    found.enumerate().map(move |(index, it)| (section, index, it))
}

fn pin(index: usize, keys: &document::Section) -> Option<Pin> {
    let text = |key| keys.get(key, |value| Ok(value.text().to_owned()));
    let word = |key| text(key).map(|text| folded(&text));
    let implied = if keys.has("size") { "town" } else { "keep" };
    Some(Pin {
        index,
        name: text("name").unwrap_or_default(),
        at: keys.pair("at", coordinate)?,
        kind: word("kind").unwrap_or(implied.into()),
        size: word("size"),
        structure: keys.path("structure"),
        facing: word("facing"),
        sink: keys.get("sink", whole),
        loot: text("loot"),
    })
}

pub(super) fn images(folder: Folder, document: &Document, edition: Edition) -> Vec<ControlImage> {
    let all = Section::IMAGES.into_iter().flat_map(|section| each(document, section));
    Vec::from_iter(all.map(|(section, index, keys)| {
        let typed = keys.path("file").unwrap_or_default();
        let file = folder.join(&typed);
        let size = folder.files.open(&file).ok().and_then(|png| image::size(png).ok());
        let kind =
            if section == Section::BiomeImage { ImageKind::Biome } else { ImageKind::Height8 };
        let def = Placing::read(&keys).def(kind, size.unwrap_or_default(), edition);
        ControlImage {
            section,
            index,
            file: folder.name_of(&file),
            width: def.width,
            rows: def.rows,
            origin: [def.x, def.z],
            scale: f64::from(def.scale) / f64::from(WHOLE),
            fade: def.fade,
            influence: f64::from(def.influence) / f64::from(WHOLE),
        }
    }))
}

pub(super) fn swatches(folder: Folder) -> Vec<Swatch> {
    let faults = Faults::default();
    tables::glance(folder, TableName::Biomes, &["name", "colour"], &faults).read(|row| {
        let colour = row.get("colour", Value::colour);
        let colour = colour.map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
        Swatch { name: row.name.to_owned(), colour: colour.unwrap_or_default() }
    })
}

fn pinnable(folder: Folder) -> Vec<String> {
    let mut names = structures::whole_names(folder);
    let used = structures::model_files(folder, Vec::new());
    for (inside, ends) in [("", &["vox"][..]), (models::FOLDER, &["vox", "txt"])] {
        let mut files = folder.files.names_in(&folder.join(inside)).unwrap_or_default();
        files.sort();
        names.extend(files.iter().filter_map(|name| name.to_str()).map(String::from).filter(
            |name| {
                name.rsplit_once('.').is_some_and(|(_, end)| ends.contains(&&*end.to_lowercase()))
                    && !used.contains(&folder.join(inside).join(name))
            },
        ));
    }
    distinct(names)
}

pub(super) fn distinct(mut names: Vec<String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| seen.insert(folded(name)));
    names
}

/// Reads no pixels, so it is quick.
pub fn outline(folder: Folder) -> Outline {
    document::glance(folder, |document| {
        let settings = Typed::read(document, &Index::of("block", &[])).settings;
        let lines =
            Section::LINES.into_iter().zip(drawn::WIDTHS).flat_map(|(section, [_, usual, _])| {
                each(document, section).filter_map(move |(section, index, keys)| {
                    let width = keys.get("width", whole).unwrap_or(usual.into());
                    Some(Line { section, index, points: keys.pairs("points", coordinate)?, width })
                })
            });
        Outline {
            edition: settings.get(Setting::Edition),
            base: settings.get(Setting::Base),
            relief: settings.get(Setting::Relief),
            water_level: settings.get(Setting::WaterLevel),
            pins: each(document, Section::Pin).filter_map(|(_, at, keys)| pin(at, &keys)).collect(),
            lines: lines.collect(),
            images: images(folder, document, Edition::of(&settings)),
            biomes: swatches(folder),
            structures: pinnable(folder),
            loot: distinct(names_in(folder, TableName::Loot)),
        }
    })
}

/// The blocks across a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
#[expect(missing_docs)]
pub struct Widths {
    pub min: u8,
    pub default: u8,
    pub max: u8,
}

/// What the reader allows of pins, lines and images.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), serde(rename_all = "camelCase"))]
#[expect(missing_docs)]
pub struct Limits {
    pub pin_kinds: Vec<&'static str>,
    pub town_sizes: Vec<&'static str>,
    pub facings: Vec<&'static str>,
    pub max_pins: usize,
    pub max_images: usize,
    pub max_image_side: u16,
    pub min_scale: f64,
    pub max_scale: f64,
    pub max_fade: u16,
    pub world_limit: i32,
    pub river_width: Widths,
    pub road_width: Widths,
}

/// They are the same for every folder.
pub fn limits() -> Limits {
    let [river_width, road_width] =
        drawn::WIDTHS.map(|[min, default, max]| Widths { min, default, max });
    Limits {
        pin_kinds: controls::pin_kinds().collect(),
        town_sizes: TownSize::ALL.iter().map(|size| size.name()).collect(),
        facings: Side::ALL.iter().map(|side| side.name()).collect(),
        max_pins: TableName::Pins.max_rows(),
        max_images: MAX_IMAGES,
        max_image_side: MAX_IMAGE_SIDE,
        min_scale: f64::from(*SCALES.start()) / f64::from(WHOLE),
        max_scale: f64::from(*SCALES.end()) / f64::from(WHOLE),
        max_fade: MAX_FADE_BLOCKS as u16,
        world_limit: WORLD_LIMIT,
        river_width,
        road_width,
    }
}
