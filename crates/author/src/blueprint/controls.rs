//! The pins and control images that `blueprint.toml` lists.

use super::{
    document::{Document, Section},
    edition::Edition,
    fraction,
    image::{self, Pixels},
    tables::choice,
};
use crate::files::Folder;
use crate::input::{Names, Place, Problem, Value};
use std::{ops::RangeInclusive, path::PathBuf};
use terrella::{
    WORLD_LIMIT,
    blueprint::{
        BiomeDef, CellKind, ImageDef, ImageKind, PinDef, PinDetails, RowFault, Side, TableName,
        TownSize, WHOLE,
    },
};

const PIN: &str = "pin";
const HEIGHT_IMAGE: &str = "height_image";
const BIOME_IMAGE: &str = "biome_image";
const MOISTURE_IMAGE: &str = "moisture_image";
const TEMPERATURE_IMAGE: &str = "temperature_image";
pub(super) const SECTIONS: [&str; 5] =
    [PIN, HEIGHT_IMAGE, BIOME_IMAGE, MOISTURE_IMAGE, TEMPERATURE_IMAGE];
/// The core's table has one more row, for the plan.
pub(super) const MAX_IMAGES: usize = TableName::Images.max_rows() - 1;
pub(super) const PIN_KEYS: &[&str] =
    &["name", "at", "kind", "size", "structure", "facing", "sink", "loot"];
/// The kind of pin that the core keeps among its details.
const SPAWN: &str = "spawn";
pub(super) const IMAGE_KEYS: [(&str, &[&str]); 4] = [
    (HEIGHT_IMAGE, GREY_KEYS),
    (BIOME_IMAGE, &["file", "origin", "scale", "fade"]),
    (MOISTURE_IMAGE, GREY_KEYS),
    (TEMPERATURE_IMAGE, GREY_KEYS),
];
const GREY_KEYS: &[&str] = &["file", "origin", "scale", "fade", "influence"];
pub(super) const SCALES: RangeInclusive<i32> = WHOLE / 8..=WHOLE * 1024;
pub(super) const MAX_FADE_BLOCKS: i64 = 16_384;
const DEFAULT_FADE_BLOCKS: i64 = 64;

pub(super) fn pin_kinds() -> impl Iterator<Item = &'static str> {
    CellKind::ALL.iter().map(|kind| kind.name()).chain([SPAWN])
}

pub(super) struct Pin<'a> {
    name: String,
    pub at: [i32; 2],
    kind: CellKind,
    /// Without its structure.
    pub details: PinDetails,
    pub section: Section<'a>,
}

impl<'a> Pin<'a> {
    fn read(section: Section<'a>, names: &mut Names, edition: Edition) -> Option<Self> {
        section.require(&["name", "at"]);
        let name = section
            .get("name", |name| name.name().and_then(|name| names.add(&name).map(|()| name)));
        let at = section.pair("at", coordinate);
        let kinds = Names::new("kind", pin_kinds());
        let kind = section
            .get("kind", |kind| kinds.find(kind.text()))
            .map(|index| CellKind::ALL.get(index));
        let size = section.get("size", choice("size", TownSize::ALL, TownSize::name));
        let details = PinDetails {
            structure: None,
            facing: section.get("facing", choice("side", Side::ALL, Side::name)),
            size: size.unwrap_or(PinDetails::PLAIN.size),
            is_spawn: kind == Some(None),
        };
        let refuse = |key, cause: &str| section.refuse(key, Problem::Refused(cause.to_owned()));
        let newer = PIN_KEYS[3..].iter().copied().find(|key| section.has(key));
        if let Some(key) =
            newer.or(details.is_spawn.then_some("kind")).filter(|_| edition == Edition::First)
        {
            refuse(key, "this needs `edition = 2` at the top of the file");
        }
        if size.is_some() && kind.is_some_and(|kind| kind != Some(&CellKind::Town)) {
            refuse("size", "only a town has a size");
        }
        for key in PIN_KEYS[5..].iter().filter(|key| section.has(key) && !section.has("structure"))
        {
            refuse(key, "the pin has no `structure` for this");
        }
        let implied = if size.is_some() { CellKind::Town } else { CellKind::Keep };
        Some(Self {
            name: name?,
            at: at?,
            kind: kind.flatten().copied().unwrap_or(implied),
            details,
            section,
        })
    }
}

struct Image<'a> {
    /// Without the pixels.
    def: ImageDef<'static>,
    pixels: Pixels,
    section: Section<'a>,
}

/// The pins and images that could be read.
pub(super) struct Controls<'a> {
    pub pins: Vec<Pin<'a>>,
    images: Vec<Image<'a>>,
    has_all_images: bool,
}

impl<'a> Controls<'a> {
    pub fn read(
        document: &'a Document,
        folder: Folder,
        biomes: &[BiomeDef],
        edition: Edition,
    ) -> Self {
        let mut names = Names::empty("pin");
        let pins = at_most(document.sections(PIN, PIN_KEYS), TableName::Pins.max_rows(), "pins");
        let pins =
            Vec::from_iter(pins.into_iter().filter_map(|pin| Pin::read(pin, &mut names, edition)));
        for other in pins.iter().filter(|pin| pin.details.is_spawn).skip(1) {
            other
                .section
                .refuse("kind", Problem::Refused("an earlier pin is the spawn already".into()));
        }

        let sections = at_most(image_sections(document), MAX_IMAGES, "images");
        let count = sections.len();
        let images = Vec::from_iter(
            sections.into_iter().filter_map(|it| placed(it, folder, biomes, edition)),
        );
        Self { pins, has_all_images: images.len() == count, images }
    }

    pub fn pins(&self) -> Vec<PinDef<'_>> {
        let pins = self.pins.iter();
        pins.map(|pin| PinDef { name: &pin.name, x: pin.at[0], z: pin.at[1], kind: pin.kind })
            .collect()
    }

    pub fn images(&self) -> Vec<ImageDef<'_>> {
        self.images
            .iter()
            .map(|image| ImageDef { pixels: &image.pixels.bytes, ..image.def })
            .collect()
    }

    pub fn has_all_images(&self) -> bool {
        self.has_all_images
    }

    pub fn image_place(&self, index: usize) -> Place {
        self.images[index].section.place("file")
    }

    /// What is odd about the colours of the biome images.
    pub fn paint_warnings(&self) -> impl Iterator<Item = (Place, String)> {
        let warning =
            |image: &Image| Some((image.section.place("file"), image.pixels.warning.clone()?));
        self.images.iter().filter_map(warning)
    }

    /// Lists what the core's check found.
    pub fn refuse_pin(&self, row: usize, fault: RowFault) {
        let (key, cause) = match fault {
            RowFault::Duplicate(other) => {
                ("at", format!("the pin {:?} is there already", self.pins[usize::from(other)].name))
            }
            _ => ("name", fault.to_string()),
        };
        self.pins[row].section.refuse(key, Problem::Refused(cause));
    }
}

/// The images, kind by kind.
fn image_sections<'a>(document: &'a Document) -> Vec<Section<'a>> {
    IMAGE_KEYS.iter().flat_map(|(name, keys)| document.sections(name, keys)).collect()
}

pub(super) fn image_files<'a>(document: &'a Document<'a>, folder: Folder) -> Vec<PathBuf> {
    let sections = image_sections(document).into_iter().take(MAX_IMAGES);
    sections.filter_map(|section| Some(folder.join(section.path("file")?))).collect()
}

pub(super) fn pinned_models<'a>(document: &'a Document<'a>) -> Vec<String> {
    document.sections(PIN, PIN_KEYS).iter().filter_map(|pin| pin.path("structure")).collect()
}

fn at_most<'a>(
    mut sections: Vec<Section<'a>>,
    limit: usize,
    what: &'static str,
) -> Vec<Section<'a>> {
    if let Some(first_over) = sections.get(limit) {
        first_over.refuse_whole(Problem::OverLimit { limit: limit as u64, what });
    }
    sections.truncate(limit);
    sections
}

pub(super) fn coordinate(value: Value) -> Result<i32, Problem> {
    Ok(value.integer((-WORLD_LIMIT).into()..=WORLD_LIMIT.into())? as i32)
}

fn placed<'a>(
    section: Section<'a>,
    folder: Folder,
    biomes: &[BiomeDef],
    edition: Edition,
) -> Option<Image<'a>> {
    section.require(&["file"]);
    let placing = Placing::read(&section);
    let file = folder.join(section.path("file")?);
    if ![HEIGHT_IMAGE, BIOME_IMAGE].contains(&section.name) && !edition.allows(&section) {
        return None;
    }
    let loaded =
        folder.files.open(&file).map_err(Problem::from).and_then(|png| match section.name {
            HEIGHT_IMAGE => image::heights(png, edition == Edition::Second),
            BIOME_IMAGE => image::biomes(png, biomes),
            MOISTURE_IMAGE => image::climate(png, ImageKind::Moisture),
            _ => image::climate(png, ImageKind::Temperature),
        });
    let refuse = |problem| {
        section.refuse("file", Problem::Refused(format!("{}: {problem}", file.display())))
    };
    let pixels = loaded.map_err(refuse).ok()?;
    let def = placing.def(pixels.kind, [pixels.width, pixels.rows], edition);
    Some(Image { def, pixels, section })
}

/// The keys that say where an image lies.
pub(super) struct Placing {
    scale: Option<i32>,
    influence: Option<i32>,
    fade: Option<i64>,
    origin: Option<[i32; 2]>,
}

impl Placing {
    pub fn read(section: &Section) -> Self {
        Self {
            scale: section.get("scale", |value| fraction::read(value, SCALES)),
            influence: section.get("influence", |value| fraction::read(value, 0..=WHOLE)),
            fade: section.get("fade", |value| value.integer(0..=MAX_FADE_BLOCKS)),
            origin: section.pair("origin", coordinate),
        }
    }

    /// With the defaults for an image of this size, and without its pixels.
    pub fn def(
        &self,
        kind: ImageKind,
        [width, rows]: [u16; 2],
        edition: Edition,
    ) -> ImageDef<'static> {
        let Self { scale, influence, fade, origin } = *self;
        let scale = scale.unwrap_or(WHOLE);
        let centred =
            |pixels| -(i64::from(pixels) * i64::from(scale) / i64::from(2 * WHOLE)) as i32;
        let [x, z] = origin.unwrap_or([centred(width), centred(rows)]);
        // A wide image needs room for bays and capes that hide its straight sides.
        let third = i64::from(width.min(rows)) * i64::from(scale) / i64::from(3 * WHOLE);
        let default_fade = match edition {
            Edition::Second if kind != ImageKind::Biome => {
                third.clamp(DEFAULT_FADE_BLOCKS, MAX_FADE_BLOCKS)
            }
            _ => DEFAULT_FADE_BLOCKS,
        };
        ImageDef {
            kind,
            x,
            z,
            width,
            rows,
            scale: scale as u32,
            influence: influence.unwrap_or(WHOLE) as u16,
            fade: fade.unwrap_or(default_fade) as u16,
            pixels: &[],
        }
    }
}
