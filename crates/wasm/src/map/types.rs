//! The values that an atlas takes and gives.

use crate::saves;
use js_sys::Uint8ClampedArray;
use serde::{Deserialize, Serialize};
use terrella::terrain::Target;
use terrella::{ColumnPos, WORLD_LIMIT};
use terrella_export::search::{self, Reach};
use terrella_export::{World, map};
use terrella_host::save::Player;
use tsify::Tsify;

/// A column. x runs east and z south.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct Point {
    pub x: i32,
    pub z: i32,
}

impl From<ColumnPos> for Point {
    fn from(at: ColumnPos) -> Self {
        Self { x: at.x(), z: at.z() }
    }
}

/// A rectangle of whole columns, from its north-western corner.
#[derive(Clone, Copy, Deserialize, Tsify)]
pub struct Area {
    x: i64,
    z: i64,
    width: i64,
    depth: i64,
}

impl Area {
    /// Its part that lies in the world, if there is any.
    pub fn within_world(self) -> Option<terrella_export::Area> {
        let cut = |first: i64, side: i64| {
            let end = first.saturating_add(side).min(i64::from(WORLD_LIMIT) + 1);
            let first = first.max((-WORLD_LIMIT).into());
            Some((i32::try_from(first).ok()?, u32::try_from(end.checked_sub(first)?).ok()?))
        };
        let ((x, width), (z, depth)) = (cut(self.x, self.width)?, cut(self.z, self.depth)?);
        terrella_export::Area::new(ColumnPos::new(x, z).ok()?, [width, depth]).ok()
    }
}

/// The drawn map, or one quantity alone.
#[derive(Clone, Copy, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Layer {
    #[default]
    Map,
    Height,
    Biome,
    Temperature,
    Moisture,
    Cells,
}

impl From<Layer> for Option<map::Layer> {
    fn from(layer: Layer) -> Self {
        match layer {
            Layer::Map => None,
            Layer::Height => Some(map::Layer::Height),
            Layer::Biome => Some(map::Layer::Biome),
            Layer::Temperature => Some(map::Layer::Temperature),
            Layer::Moisture => Some(map::Layer::Moisture),
            Layer::Cells => Some(map::Layer::Cells),
        }
    }
}

/// A small picture of a tile.
#[derive(Serialize, Tsify)]
pub struct CoarseTile {
    /// Its pixels across, and down.
    pub size: u32,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8ClampedArray")]
    pub pixels: Uint8ClampedArray,
}

/// What kind of world an atlas shows.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct WorldFacts {
    /// In decimal.
    seed: String,
    /// In blocks.
    height: u32,
    is_planet: bool,
    /// What can be searched for.
    goals: Vec<Goal>,
    /// The blocks after which a search gives up by default.
    reach: u32,
    /// The most that it may be asked to go.
    max_reach: u32,
    /// The farthest x or z from the origin.
    world_limit: i32,
}

/// Something to search for.
#[derive(Serialize, Tsify)]
pub struct Goal {
    name: String,
    #[tsify(type = r#""place" | "biome" | "pin" | "structure""#)]
    kind: &'static str,
}

impl WorldFacts {
    pub fn of(world: &World<'_>) -> Self {
        let (blueprint, reach) = (world.blueprint(), Reach::of(world.blueprint()));
        let goals = search::Goal::all(blueprint).into_iter().map(|(name, goal)| {
            let kind = match goal {
                search::Goal::Pin(_) => "pin",
                search::Goal::Generated(Target::Biome(_)) => "biome",
                search::Goal::Generated(Target::Structure(_)) => "structure",
                _ => "place",
            };
            Goal { name: name.to_owned(), kind }
        });
        Self {
            seed: world.seed().to_string(),
            height: blueprint.height().blocks() as u32,
            is_planet: blueprint.is_planet(),
            goals: goals.collect(),
            reach: reach.usual_blocks,
            max_reach: reach.most_blocks,
            world_limit: WORLD_LIMIT,
        }
    }
}

/// What the colours of a layer stand for.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Legend {
    swatches: Vec<LegendSwatch>,
    /// Whether they are the evenly spaced stops of a gradient, from its low end. Some then have no name.
    is_ramp: bool,
}

/// A colour, such as "#6aa84f", and what it stands for.
#[derive(Serialize, Tsify)]
pub struct LegendSwatch {
    name: String,
    colour: String,
}

impl From<map::Legend> for Legend {
    fn from(map::Legend { swatches, is_ramp, .. }: map::Legend) -> Self {
        let swatches = swatches.into_iter().map(|(name, [red, green, blue])| LegendSwatch {
            name,
            colour: format!("#{red:02x}{green:02x}{blue:02x}"),
        });
        Self { swatches: swatches.collect(), is_ramp }
    }
}

/// What a label names. A city is a large town, and an ocean a sea that is large at the map's step.
#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum LabelKind {
    Player,
    Pin,
    City,
    Ocean,
    Town,
    Range,
    Sea,
    River,
    Dungeon,
    Structure,
}

/// A name on the map.
#[derive(Serialize, Tsify)]
pub struct Label {
    name: String,
    kind: LabelKind,
    /// The lowest wins where labels collide.
    rank: u8,
    x: i32,
    z: i32,
}

impl Label {
    fn new(kind: LabelKind, name: String, at: ColumnPos) -> Self {
        Self { name, kind, rank: kind as u8, x: at.x(), z: at.z() }
    }
}

impl From<map::Label> for Label {
    fn from(map::Label { kind, name, at, .. }: map::Label) -> Self {
        #[deny(clippy::wildcard_enum_match_arm)]
        let kind = match kind {
            map::LabelKind::Pin => LabelKind::Pin,
            map::LabelKind::City => LabelKind::City,
            map::LabelKind::Ocean => LabelKind::Ocean,
            map::LabelKind::Town => LabelKind::Town,
            map::LabelKind::Range => LabelKind::Range,
            map::LabelKind::Sea => LabelKind::Sea,
            map::LabelKind::River => LabelKind::River,
            map::LabelKind::Dungeon => LabelKind::Dungeon,
            map::LabelKind::Structure => LabelKind::Structure,
            _ => LabelKind::Structure,
        };
        Self::new(kind, name, at)
    }
}

impl From<&Player> for Label {
    fn from(player: &Player) -> Self {
        Self::new(LabelKind::Player, saves::name_of(player), player.pos.column())
    }
}

/// What lies at a column.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ColumnFacts {
    /// The first y above the ground.
    height: u8,
    /// The first y above the water.
    #[tsify(optional)]
    water: Option<u8>,
    terrain: String,
    biome: String,
    /// The top one.
    block: String,
    #[tsify(optional)]
    feature: Option<String>,
    /// From 0 to 1.
    temperature: f32,
    /// From 0 to 1.
    moisture: f32,
    /// The town, dungeon, structure, river, range or sea that it lies in.
    #[tsify(optional)]
    place: Option<NamedPlace>,
    is_edited: bool,
}

/// A place's own name, and that of its kind.
#[derive(Serialize, Tsify)]
pub struct NamedPlace {
    name: String,
    kind: String,
}

impl From<map::ColumnFacts<'_>> for ColumnFacts {
    fn from(facts: map::ColumnFacts<'_>) -> Self {
        Self {
            height: facts.height,
            water: facts.water,
            terrain: facts.terrain.name().into(),
            biome: facts.biome.into(),
            block: facts.block.into(),
            feature: facts.feature.map(String::from),
            temperature: facts.temperature,
            moisture: facts.moisture,
            place: facts.place.map(|(kind, name)| NamedPlace { name, kind: kind.into() }),
            is_edited: facts.is_edited,
        }
    }
}
