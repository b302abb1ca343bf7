//! The pins and control images that `blueprint.toml` lists.

use super::{
    document::{Document, Section},
    fraction,
    image::{self, Pixels},
    tables::choice,
};
use crate::input::{InputError, Names, Problem, Value};
use std::path::{Path, PathBuf};
use terrella::{
    WORLD_LIMIT,
    blueprint::{BiomeDef, CellKind, ImageDef, PinDef, RowFault, TableName, WHOLE},
};

const PIN: &str = "pin";
const HEIGHT_IMAGE: &str = "height_image";
const BIOME_IMAGE: &str = "biome_image";
pub(super) const SECTIONS: [&str; 3] = [PIN, HEIGHT_IMAGE, BIOME_IMAGE];
pub(super) const PIN_KEYS: &[&str] = &["name", "at", "kind"];
pub(super) const IMAGE_KEYS: [(&str, &[&str]); 2] = [
    (HEIGHT_IMAGE, &["file", "origin", "scale", "fade", "influence"]),
    (BIOME_IMAGE, &["file", "origin", "scale", "fade"]),
];
const DEFAULT_FADE_BLOCKS: u16 = 64;

struct Pin<'a> {
    name: String,
    at: [i32; 2],
    kind: CellKind,
    section: Section<'a>,
}

pub(super) struct Controls<'a> {
    pins: Vec<Pin<'a>>,
    /// Each definition lacks the pixels that lie beside it.
    images: Vec<(ImageDef<'static>, Vec<u8>)>,
}

impl<'a> Controls<'a> {
    pub fn read(
        document: &'a Document,
        folder: &Path,
        biomes: &[BiomeDef],
    ) -> Result<Self, InputError> {
        let pin_sections = document.sections(PIN, PIN_KEYS)?;
        at_most(pin_sections.iter(), TableName::Pins)?;
        let mut names = Names::empty("pin");
        let mut pins = Vec::new();
        for section in pin_sections {
            let name = section.get("name", |name| name.name())?;
            names.add(&name).map_err(|problem| section.key_error("name", problem))?;
            let at = section.pair("at", coordinate)?.ok_or_else(|| section.missing("at"))?;
            let kind = section.optional("kind", choice("kind", CellKind::ALL, CellKind::name))?;
            pins.push(Pin { name, at, kind: kind.unwrap_or(CellKind::Keep), section });
        }

        let [heights, paints] = IMAGE_KEYS.map(|(name, keys)| document.sections(name, keys));
        let (heights, paints) = (heights?, paints?);
        at_most(heights.iter().chain(&paints), TableName::Images)?;
        let colours: Vec<[u8; 3]> = biomes.iter().map(|biome| biome.colour).collect();
        let heights = heights.iter().map(|section| placed(section, folder, &image::heights));
        let paint = |file: &Path| image::biomes(file, &colours);
        let paints = paints.iter().map(|section| placed(section, folder, &paint));
        Ok(Self { pins, images: heights.chain(paints).collect::<Result<_, _>>()? })
    }

    pub fn pins(&self) -> Vec<PinDef<'_>> {
        let pins = self.pins.iter();
        pins.map(|pin| PinDef { name: &pin.name, x: pin.at[0], z: pin.at[1], kind: pin.kind })
            .collect()
    }

    pub fn images(&self) -> Vec<ImageDef<'_>> {
        self.images.iter().map(|(image, pixels)| ImageDef { pixels, ..*image }).collect()
    }

    /// Places what the core's check found.
    pub fn pin_fault(&self, row: usize, fault: RowFault) -> InputError {
        let (key, cause) = match fault {
            RowFault::Duplicate(other) => {
                ("at", format!("the pin {:?} is there already", self.pins[usize::from(other)].name))
            }
            _ => ("name", fault.to_string()),
        };
        self.pins[row].section.key_error(key, Problem::Refused(cause))
    }
}

pub(super) fn image_files(document: &Document, folder: &Path) -> Vec<PathBuf> {
    let sections =
        IMAGE_KEYS.iter().flat_map(|(name, keys)| document.sections(name, keys)).flatten();
    sections.flat_map(|section| image_file(&section, folder)).collect()
}

fn image_file(section: &Section, folder: &Path) -> Result<PathBuf, InputError> {
    // A folder that was made on Windows has to build everywhere.
    section.get("file", |name| Ok(folder.join(name.text().replace('\\', "/"))))
}

fn at_most<'s, 'a: 's>(
    mut sections: impl Iterator<Item = &'s Section<'a>>,
    table: TableName,
) -> Result<(), InputError> {
    let problem = Problem::OverLimit { limit: table.max_rows() as u64, what: table.name() };
    sections.nth(table.max_rows()).map_or(Ok(()), |section| Err(section.error(problem)))
}

fn coordinate(value: Value) -> Result<i32, Problem> {
    Ok(value.integer((-WORLD_LIMIT).into()..=WORLD_LIMIT.into())? as i32)
}

fn placed(
    section: &Section,
    folder: &Path,
    load: &dyn Fn(&Path) -> Result<Pixels, Problem>,
) -> Result<(ImageDef<'static>, Vec<u8>), InputError> {
    let scale =
        section.optional("scale", |value| fraction::read(value, WHOLE / 8..=WHOLE * 1024))?;
    let influence = section.optional("influence", |value| fraction::read(value, 0..=WHOLE))?;
    let fade = section.optional("fade", |value| value.integer(0..=16_384))?;
    let origin = section.pair("origin", coordinate)?;
    let file = image_file(section, folder)?;
    let Pixels { kind, width, rows, bytes } = load(&file).map_err(|problem| {
        section.key_error("file", Problem::Refused(format!("{}: {problem}", file.display())))
    })?;
    let scale = scale.unwrap_or(WHOLE);
    let centred = |pixels| -(i64::from(pixels) * i64::from(scale) / i64::from(2 * WHOLE)) as i32;
    let [x, z] = origin.unwrap_or([centred(width), centred(rows)]);
    let image = ImageDef {
        kind,
        x,
        z,
        width,
        rows,
        scale: scale as u32,
        influence: influence.unwrap_or(WHOLE) as u16,
        fade: fade.map_or(DEFAULT_FADE_BLOCKS, |blocks| blocks as u16),
        pixels: &[],
    };
    Ok((image, bytes))
}
