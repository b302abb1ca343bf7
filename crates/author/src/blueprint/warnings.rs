//! What builds, and yet is hardly what the designer meant. Each says what will happen and how to
//! mend it.

use crate::input::{Place, folded};
use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
};
use terrella::{
    BiomeId, Terrain,
    blueprint::{
        Axis, CellKind, ImageDef, ImageKind, Setting, Shape, Source, Unit, WET_RESOURCE_ROWS,
        WHOLE, ZoneDef,
    },
};

/// Something in a sound blueprint that will not come out as it reads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The file that it is in.
    pub file: PathBuf,
    /// Where in it.
    pub place: Place,
    /// What will happen, and how to mend it.
    pub text: String,
}

impl std::fmt::Display for Warning {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}: {}", self.file.display(), self.place, self.text)
    }
}

/// What a warning points at. Rows and images are given by their index.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Setting(Setting),
    HeightImage(usize),
    BiomeColour(usize),
    ResourceBiome(usize),
    ResourceName(usize),
    LootName(usize),
}

pub(super) fn all(source: &Source) -> Vec<(Subject, String)> {
    let painted = painted_biomes(source);
    let mut found = Vec::from_iter(
        [plateau(source), flood(source), capped_towns(source)].into_iter().flatten(),
    );
    found.extend(flat_images(source));
    found.extend(shared_colours(source, &painted));
    found.extend(absent_resources(source, &painted));
    found.extend(respelled_resources(source));
    found.extend(unused_loot(source));
    found
}

fn word(source: &Source, setting: Setting) -> &'static str {
    let Unit::Choice(words) = setting.info().unit else { return "" };
    words[source.settings.get(setting) as usize]
}

/// The least and the greatest level of a height image, from 0 to 1.
fn levels(image: &ImageDef) -> Option<[f64; 2]> {
    let widen = |[least, most]: [u16; 2], level: u16| [least.min(level), most.max(level)];
    let pixels = image.pixels;
    let levels = match image.kind {
        _ if image.influence == 0 => return None,
        ImageKind::Height8 => {
            pixels.iter().map(|&level| u16::from(level) * 257).fold([u16::MAX, 0], widen)
        }
        ImageKind::Height16 => pixels
            .as_chunks()
            .0
            .iter()
            .map(|&level| u16::from_le_bytes(level))
            .fold([u16::MAX, 0], widen),
        ImageKind::HeightAlpha => pixels
            .as_chunks()
            .0
            .iter()
            .filter(|[_, _, opacity]| *opacity > 0)
            .map(|&[low, high, _]| u16::from_le_bytes([low, high]))
            .fold([u16::MAX, 0], widen),
        _ => return None,
    };
    Some(levels.map(|level| f64::from(level) / f64::from(u16::MAX)))
}

fn plateau(source: &Source) -> Option<(Subject, String)> {
    let [base, relief, highest, height] =
        [Setting::Base, Setting::Relief, Setting::Highest, Setting::Height]
            .map(|it| source.settings.get(it));
    // These two lie low whatever the relief, which then only scales what is painted.
    let is_low = ["provinces", "regions"].contains(&word(source, Setting::Landform));
    let painted = source.images.iter().filter_map(levels).map(|[_, most]| most);
    let reach = if is_low { painted.reduce(f64::max)? } else { 1.0 };
    let top = base + (f64::from(relief) * reach) as i32;
    if top <= highest {
        return None;
    }
    let mut cures = Vec::new();
    if base < highest {
        cures.push(format!("lower `relief` to {}", (f64::from(highest - base) / reach) as i32));
    }
    match [height, 128, 256].into_iter().find(|&room| room > top) {
        Some(room) if room == height => cures.push(format!("raise `highest` to {top}")),
        Some(room) => cures.push(format!("raise `highest` to {top} and `world.height` to {room}")),
        None => cures.extend((base >= highest).then(|| "lower `base`".to_owned())),
    }
    let text = format!(
        "`base` and `relief` let the land rise to y = {top}, but `highest` is {highest}, so all \
         above that is cut to a flat plateau; {}",
        cures.join(", or ")
    );
    Some((Subject::Setting(Setting::Relief), text))
}

fn flood(source: &Source) -> Option<(Subject, String)> {
    let [level, highest] =
        [Setting::WaterLevel, Setting::Highest].map(|it| source.settings.get(it));
    (level > highest && word(source, Setting::Bodies) != "none").then(|| {
        let text = format!(
            "the water's `level` is {level}, but `landform.highest` is {highest}, so all land \
             will be under water; lower `level`, or raise `highest`"
        );
        (Subject::Setting(Setting::WaterLevel), text)
    })
}

fn capped_towns(source: &Source) -> Option<(Subject, String)> {
    let [radius, cell_size] =
        [Setting::TownRadius, Setting::CellSize].map(|it| source.settings.get(it));
    let has_towns = source.settings.get(Setting::Towns) != 0
        || source.pins.iter().any(|pin| pin.kind == CellKind::Town);
    let cap = cell_size * 3 / 5;
    (has_towns && radius > cap && word(source, Setting::Landform) != "planet").then(|| {
        let lower = if Setting::TownRadius.range().contains(&cap) {
            format!("lower `radius` to {cap}, or ")
        } else {
            String::new()
        };
        let text = format!(
            "towns will have a radius of {cap} blocks, not {radius}, since they take at most \
             0.6 of a cell; {lower}raise `landform.cell_size` from {cell_size} to {}",
            (radius * 5 + 2) / 3
        );
        (Subject::Setting(Setting::TownRadius), text)
    })
}

/// Whether a height image was saved in 16 bits. With transparency, 8 bits are stored twice over.
fn is_deep(image: &ImageDef) -> bool {
    match image.kind {
        ImageKind::HeightAlpha => {
            image.pixels.as_chunks().0.iter().any(|[low, high, _]| low != high)
        }
        kind => kind == ImageKind::Height16,
    }
}

/// Height images that use so little of their range that the land hardly rises, as happens when
/// metres or 8-bit levels are saved in 16 bits.
fn flat_images<'a>(source: &'a Source) -> impl Iterator<Item = (Subject, String)> + 'a {
    const FEW_BLOCKS: f64 = 8.0;
    let [base, relief] =
        [Setting::Base, Setting::Relief].map(|it| f64::from(source.settings.get(it)));
    source.images.iter().enumerate().filter_map(move |(index, image)| {
        let [least, most] = levels(image).filter(|[least, most]| least < most)?;
        let blocks = (most - least) * relief;
        // Dark greys in 8 bits were seen when they were painted, and may be meant as a sea floor.
        let (white, is_flat) = match image.kind {
            _ if is_deep(image) => (65_535.0, blocks < 1.0 || most < 0.25 && blocks < FEW_BLOCKS),
            _ => (255.0, most < 1.0 / 16.0 && blocks < FEW_BLOCKS),
        };
        let has_sea = word(source, Setting::Bodies) != "none";
        let is_sunk =
            has_sea && base + most * relief < source.settings.get(Setting::WaterLevel).into();
        is_flat.then(|| {
            let text = format!(
                "the height image has only the levels {:.0} to {:.0} of {white}, which span \
                 {blocks:.1} blocks, so its land will be flat{}; stretch its levels until the \
                 highest peak is white",
                least * white,
                most * white,
                if is_sunk { " and under water" } else { "" },
            );
            (Subject::HeightImage(index), text)
        })
    })
}

/// For each biome, whether an image paints it.
fn painted_biomes(source: &Source) -> Vec<bool> {
    let mut codes = [false; 256];
    for image in source.images.iter().filter(|image| image.kind == ImageKind::Biome) {
        image.pixels.iter().for_each(|&code| codes[usize::from(code)] = true);
    }
    codes[1..].to_vec()
}

fn shared_colours<'a>(
    source: &'a Source,
    painted: &'a [bool],
) -> impl Iterator<Item = (Subject, String)> + 'a {
    source.biomes.iter().enumerate().filter_map(|(index, biome)| {
        let first = source.biomes.iter().position(|other| other.colour == biome.colour)?;
        let (name, other) = (biome.name, source.biomes[first].name);
        (first < index && painted[first]).then(|| {
            let text = format!(
                "`{name}` has the colour of `{other}`, so all that a biome image paints in it \
                 becomes `{other}`; give each a colour of its own"
            );
            (Subject::BiomeColour(index), text)
        })
    })
}

/// The setting that keeps a zone from ever holding, by fixing a value outside its range.
fn disabling_setting(source: &Source, zone: &ZoneDef) -> Option<&'static str> {
    let lacks = |axis: Axis, value: i32| !zone.spans[axis as usize].contains(value);
    let has_temperature = source.settings.get(Setting::Temperature) != 0
        || word(source, Setting::Landform) == "planet"
        || source.images.iter().any(|image| image.kind == ImageKind::Temperature);
    if !has_temperature && lacks(Axis::Temperature, WHOLE / 2) {
        Some("temperature")
    } else if word(source, Setting::PatchFrom) == "none" && lacks(Axis::Patch, 0) {
        Some("patch")
    } else {
        None
    }
}

fn absent_resources<'a>(
    source: &'a Source,
    painted: &'a [bool],
) -> impl Iterator<Item = (Subject, String)> + 'a {
    source.resources.iter().enumerate().filter_map(|(index, resource)| {
        let biome: BiomeId =
            resource.biome.filter(|biome| resource.share > 0 && !painted[biome.index()])?;
        let zones = source.zones.iter().filter(|zone| zone.biome == biome);
        // Ore lies under water too, and from the second edition on so do objects and animals.
        let is_aquatic = resource.shape == Shape::Vein
            || source.settings.get(Setting::Edition) >= 2
                && matches!(resource.shape, Shape::Object | Shape::Spawn)
                && index < WET_RESOURCE_ROWS.into();
        let fitting = zones
            .clone()
            .filter(|zone| zone.terrain == Terrain::Land || is_aquatic);
        let obstacles: Option<Vec<&str>> =
            fitting.map(|zone| disabling_setting(source, zone)).collect();
        let name = source.biomes.get(biome.index())?.name;
        let cause = match obstacles?.first() {
            Some(key) => format!(
                "the zones of `{name}` ask for a {key} that no column has while `climate.{key}` \
                 is off; turn that on, or change their ranges"
            ),
            None if zones.clone().count() > 0 && source.settings.get(Setting::Edition) >= 2 => format!(
                "`{name}` is only under water, where a resource has to be a `vein`, or an `object` \
                 or `spawn` among the first {WET_RESOURCE_ROWS} rows"
            ),
            None if zones.count() > 0 => format!(
                "`{name}` is only under water, and all but a `vein` need dry ground; name a \
                 biome of the land, or give `{name}` a `land` zone"
            ),
            None => format!(
                "no zone gives `{name}`, and no image paints it; add a row for it to the zones, or \
             paint it"
            ),
        };
        Some((
            Subject::ResourceBiome(index),
            format!("`{}` will never appear: {cause}", resource.name),
        ))
    })
}

/// Rows that share a name are one feature to the game, which compares names exactly.
fn respelled_resources<'a>(source: &'a Source) -> impl Iterator<Item = (Subject, String)> + 'a {
    let mut spellings = HashMap::new();
    source.resources.iter().enumerate().filter_map(move |(index, resource)| {
        let (name, first) =
            (resource.name, *spellings.entry(folded(resource.name)).or_insert(resource.name));
        (name != first).then(|| {
            let text = format!(
                "`{name}` and `{first}` will be two features in maps and in the game; spell them \
             alike"
            );
            (Subject::ResourceName(index), text)
        })
    })
}

/// A slip in a row's name would otherwise take its item out of the chests unseen.
fn unused_loot<'a>(source: &'a Source) -> impl Iterator<Item = (Subject, String)> + 'a {
    let places = &source.places;
    let of_models = places.models.iter().flat_map(|model| model.legend).map(|voxel| voxel.text);
    let mut named: HashSet<_> =
        places.structures.iter().map(|row| row.loot).chain(of_models).collect();
    // Noting each name reports it only at its first row.
    let unused = places.loot.iter().enumerate().filter(move |(_, row)| named.insert(row.name));
    unused.map(|(index, row)| {
        let text = format!(
            "no chest will hold the loot `{}`; name it in a structure's `loot` or in a model, or \
             correct its spelling",
            row.name
        );
        (Subject::LootName(index), text)
    })
}
