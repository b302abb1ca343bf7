//! What a map names at its scale.

use crate::area::Area;
use std::cmp::Reverse;
use terrella::{
    ColumnPos,
    blueprint::TownSize,
    chunk::Chunk,
    terrain::{Generator, NaturalKind, NaturalPlace, Place, PlaceKind},
};

/// Farther out, finding the places would take longer than drawing the map.
pub const MAX_LABEL_STEP: u32 = 256;
/// A river, range or sea gets a label if it takes so many pixels.
const LEAST_PIXELS: [u32; 3] = [110, 40, 40];
const OCEAN_PIXELS: u32 = 150;
/// Up to these steps, labels go to a hamlet or village, a larger town, a dungeon and another structure.
const MAX_TOWN_STEP: u32 = 12;
const MAX_CITY_STEP: u32 = 32;
const MAX_DUNGEON_STEP: u32 = 6;
const MAX_STRUCTURE_STEP: u32 = 3;

/// What a label names. Where two have no room, the lesser kind wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum LabelKind {
    /// A designer's pin.
    Pin,
    /// A town of the two larger sizes.
    City,
    /// A sea that is large at the map's step.
    Ocean,
    /// A hamlet or a village.
    Town,
    /// A range of mountains.
    Range,
    /// A smaller sea.
    Sea,
    /// A river.
    River,
    /// A dungeon's door.
    Dungeon,
    /// Any other structure.
    Structure,
}

/// A name, and the column that it belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// What it names.
    pub kind: LabelKind,
    /// Its text.
    pub name: String,
    /// Where it goes.
    pub at: ColumnPos,
}

impl LabelKind {
    /// There is none if the place is too small to name at this step.
    pub(super) fn of_natural(place: &NaturalPlace, step: u32) -> Option<Self> {
        let pixels = u32::from(place.blocks) / step;
        #[deny(clippy::wildcard_enum_match_arm)]
        let kind = match place.kind {
            NaturalKind::River => Self::River,
            NaturalKind::Range => Self::Range,
            NaturalKind::Sea if pixels >= OCEAN_PIXELS => Self::Ocean,
            NaturalKind::Sea => Self::Sea,
            _ => return None,
        };
        (pixels >= LEAST_PIXELS[place.kind as usize]).then_some(kind)
    }
}

/// The pins, and then the towns, dungeons and structures that have no pin to name them.
pub(super) fn built(generator: &mut Generator, area: Area, step: u32) -> Vec<Label> {
    let (blocks, blueprint) = (*generator.blocks(), generator.blueprint());
    let mut labels = Vec::from_iter(blueprint.pins().iter().filter_map(|pin| {
        let at = ColumnPos::new(pin.x, pin.z).ok().filter(|&at| area.contains(at))?;
        Some(Label { kind: LabelKind::Pin, name: pin.name.to_owned(), at })
    }));
    let mut add = |place: Place, _| {
        let (kind, max_step) = match place.kind {
            PlaceKind::Town(TownSize::Town | TownSize::Capital) => (LabelKind::City, MAX_CITY_STEP),
            PlaceKind::Town(_) => (LabelKind::Town, MAX_TOWN_STEP),
            PlaceKind::Dungeon(_) => (LabelKind::Dungeon, MAX_DUNGEON_STEP),
            PlaceKind::Structure(_) => (LabelKind::Structure, MAX_STRUCTURE_STEP),
            _ => return,
        };
        if step <= max_step && place.pin.is_none() {
            let mut name = blocks.place_name(&place).to_string();
            // A bare name would pass for a town's.
            if kind == LabelKind::Structure {
                name += &format!(" ({})", place.kind_name(&blueprint).replace('_', " "));
            }
            labels.push(Label { kind, name, at: place.pos });
        }
    };
    let corners = [area.first, area.last];
    if step <= MAX_DUNGEON_STEP {
        generator.each_place(corners, &mut { Chunk::EMPTY }, &mut add);
    } else if step <= MAX_CITY_STEP {
        generator.towns_in(corners, &mut add);
    }
    labels
}

/// The rivers, ranges and seas whose anchors lie in an area, with the largest first.
pub(super) fn anchored(generator: &mut Generator, area: Area, step: u32) -> Vec<Label> {
    let mut places = Vec::new();
    if step <= MAX_LABEL_STEP {
        generator.natural_places_in(area.first, area.last, |place| places.push(place));
    }
    places.sort_by_key(|place| (Reverse(place.blocks), place.id));
    let namer = generator.namer();
    let labels = places.iter().filter_map(|place| {
        let kind = LabelKind::of_natural(place, step)?;
        Some(Label { kind, name: place.name(&namer).to_string(), at: place.anchor })
    });
    labels.collect()
}
