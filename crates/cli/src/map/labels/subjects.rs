//! What a map names at its scale, and where each label may go.

use crate::{map::grid::Grid, world::World};
use anyhow::Result;
use std::{cmp::Reverse, collections::HashMap};
use terrella::{
    ColumnPos,
    blueprint::TownSize,
    chunk::Chunk,
    terrain::{Generator, NaturalKind, NaturalPlace, Place, PlaceKind},
};

/// A river, range or sea gets a label if it takes so many pixels.
const LEAST_PIXELS: [u32; 3] = [110, 40, 40];
const GREAT_SEA_PIXELS: u32 = 150;
/// Up to these steps, labels go to a hamlet or village, a larger town, a dungeon and another structure.
const MAX_VILLAGE_STEP: u32 = 12;
const MAX_TOWN_STEP: u32 = 32;
const MAX_DUNGEON_STEP: u32 = 6;
const MAX_STRUCTURE_STEP: u32 = 3;
/// The anchor of a sea or range may lie off the map, so it is also looked for this many pixels apart.
const PROBE_PIXELS: usize = 40;
/// Up to this step, rivers are looked for as well, along those rows and columns.
const MAX_RIVER_PROBE_STEP: u32 = 4;
/// A sea or range needs so many probes, or it only touches the map.
const LEAST_PROBES: usize = 4;

#[derive(Clone, Copy)]
pub enum Kind {
    Pin,
    Town { is_great: bool },
    Sea { is_great: bool },
    Range,
    River,
    Dungeon,
    Other,
}

pub struct Subject {
    pub kind: Kind,
    pub name: String,
    /// Pixels that lie in the place, from the best on.
    pub spots: Vec<[i32; 2]>,
}

impl Kind {
    /// The lowest is placed first.
    fn rank(self) -> u8 {
        match self {
            Self::Pin => 0,
            Self::Town { is_great: true } => 1,
            Self::Sea { is_great: true } => 2,
            Self::Town { .. } => 3,
            Self::Range => 4,
            Self::Sea { .. } => 5,
            Self::River => 6,
            Self::Dungeon => 7,
            Self::Other => 8,
        }
    }
}

fn pixel(grid: Grid, at: ColumnPos) -> [i32; 2] {
    let first = grid.area.first;
    [at.x().abs_diff(first.x()), at.z().abs_diff(first.z())].map(|gap| (gap / grid.step) as i32)
}

/// The places of a map, with the most important first.
pub fn on(world: &World, grid: Grid) -> Result<Vec<Subject>> {
    let pins = world.blueprint.pins().iter().filter_map(|pin| {
        let at = ColumnPos::new(pin.x, pin.z).ok().filter(|&at| grid.area.contains(at))?;
        Some(Subject { kind: Kind::Pin, name: pin.name.to_owned(), spots: vec![pixel(grid, at)] })
    });
    let mut subjects = Vec::from_iter(pins);
    subjects.extend(world.with_generator(|generator| built(generator, grid))?);
    if world.blueprint.is_planet() {
        subjects.extend(world.with_generator(|generator| natural(generator, grid))?);
    }
    subjects.sort_by_key(|subject| subject.kind.rank());
    Ok(subjects)
}

/// The towns, dungeons and structures that have no pin to name them.
fn built(generator: &mut Generator, grid: Grid) -> Vec<Subject> {
    let (blocks, blueprint, mut subjects) =
        (*generator.blocks(), generator.blueprint(), Vec::new());
    let mut add = |place: Place, _| {
        let (kind, max_step) = match place.kind {
            PlaceKind::Town(TownSize::Town | TownSize::Capital) => {
                (Kind::Town { is_great: true }, MAX_TOWN_STEP)
            }
            PlaceKind::Town(_) => (Kind::Town { is_great: false }, MAX_VILLAGE_STEP),
            PlaceKind::Dungeon(_) => (Kind::Dungeon, MAX_DUNGEON_STEP),
            PlaceKind::Structure(_) => (Kind::Other, MAX_STRUCTURE_STEP),
            _ => return,
        };
        if grid.step <= max_step && place.pin.is_none() {
            let mut name = blocks.place_name(&place).to_string();
            // A bare name would pass for a town's.
            if matches!(kind, Kind::Other) {
                name += &format!(" ({})", place.kind_name(&blueprint).replace('_', " "));
            }
            subjects.push(Subject { kind, name, spots: vec![pixel(grid, place.pos)] });
        }
    };
    let corners = [grid.area.first, grid.area.last];
    if grid.step <= MAX_DUNGEON_STEP {
        generator.each_place(corners, &mut { Chunk::EMPTY }, &mut add);
    } else if grid.step <= MAX_TOWN_STEP {
        generator.towns_in(corners, &mut add);
    }
    subjects
}

/// The rivers, ranges and seas, with the largest first.
fn natural(generator: &mut Generator, grid: Grid) -> Vec<Subject> {
    let mut found: HashMap<NaturalPlace, Vec<[i32; 2]>> = HashMap::new();
    generator.natural_places_in(grid.area.first, grid.area.last, |place| {
        found.insert(place, Vec::new());
    });
    for (kind, [x, y]) in probes(grid) {
        let at = grid.column(x, y);
        let is_likely = kind != NaturalKind::River || generator.lines_near(at, 3).river.is_some();
        if let Some(place) = is_likely.then(|| generator.natural_place_at(kind, at)).flatten() {
            found.entry(place).or_default().push([x, y]);
        }
    }
    let mut found = Vec::from_iter(found);
    found.sort_by_key(|(place, _)| (Reverse(place.blocks), place.id));
    let namer = generator.namer();
    let subjects = found.into_iter().filter_map(|(place, mut spots)| {
        let pixels = u32::from(place.blocks) / grid.step;
        let kind = match place.kind {
            NaturalKind::River => Kind::River,
            NaturalKind::Range => Kind::Range,
            NaturalKind::Sea => Kind::Sea { is_great: pixels >= GREAT_SEA_PIXELS },
        };
        let is_plain_to_see = spots.len() >= LEAST_PROBES;
        sort_from_the_middle(&mut spots);
        if grid.area.contains(place.anchor) {
            // The middle of what shows is a better place than a summit or a deep at its edge.
            spots.insert(if is_plain_to_see { spots.len() } else { 0 }, pixel(grid, place.anchor));
        } else if !is_plain_to_see {
            return None;
        }
        let name = place.name(&namer).to_string();
        (pixels >= LEAST_PIXELS[place.kind as usize]).then_some(Subject { kind, name, spots })
    });
    subjects.collect()
}

/// What to look for at which pixel. They come square by square, so that few plates are worked out twice.
fn probes(grid: Grid) -> impl Iterator<Item = (NaturalKind, [i32; 2])> {
    let along = |side: u32| (PROBE_PIXELS as i32 / 2..side as i32).step_by(PROBE_PIXELS);
    let points = along(grid.rows).flat_map(move |y| along(grid.width).map(move |x| [x, y]));
    points.flat_map(move |[x, y]| {
        let arm = if grid.step <= MAX_RIVER_PROBE_STEP { PROBE_PIXELS as i32 / 2 } else { 0 };
        let cross = (-arm..arm).step_by(4usize.div_ceil(grid.step as usize));
        let cross = cross.flat_map(move |gap| [[x + gap, y], [x, y + gap]]);
        let cross = cross.filter(move |&[x, y]| x < grid.width as i32 && y < grid.rows as i32);
        let areas = [NaturalKind::Range, NaturalKind::Sea].map(|kind| (kind, [x, y]));
        areas.into_iter().chain(cross.map(|at| (NaturalKind::River, at)))
    })
}

fn sort_from_the_middle(spots: &mut [[i32; 2]]) {
    let count = spots.len().max(1) as i64;
    let middle = [0, 1].map(|axis| spots.iter().map(|at| i64::from(at[axis])).sum::<i64>() / count);
    spots.sort_by_key(|at| {
        (0..2).map(|axis| (i64::from(at[axis]) - middle[axis]).pow(2)).sum::<i64>()
    });
}
