//! Where each label of a map may go.

use crate::{
    map::{
        grid::Grid,
        names::{self, Label, LabelKind, MAX_LABEL_STEP},
    },
    world::World,
};
use std::{cmp::Reverse, collections::HashMap};
use terrella::{
    ColumnPos,
    terrain::{Generator, NaturalKind, NaturalPlace},
};

/// The anchor of a sea or range may lie off the map, so it is also looked for this many pixels apart.
const PROBE_PIXELS: usize = 40;
/// Up to this step, rivers are looked for as well, along those rows and columns.
const MAX_RIVER_PROBE_STEP: u32 = 4;
/// A sea or range needs so many probes, or it only touches the map.
const LEAST_PROBES: usize = 4;

pub struct Subject {
    pub kind: LabelKind,
    pub name: String,
    /// Pixels that lie in the place, from the best on.
    pub spots: Vec<[i32; 2]>,
}

fn pixel(grid: Grid, at: ColumnPos) -> [i32; 2] {
    let first = grid.area.first;
    [at.x().abs_diff(first.x()), at.z().abs_diff(first.z())].map(|gap| (gap / grid.step) as i32)
}

/// The places of a map, with the most important first.
pub fn on(world: &World, grid: Grid) -> Vec<Subject> {
    let mut subjects = world.with_generator(|generator| {
        let built = names::built(generator, grid.area, grid.step).into_iter();
        let mut subjects = Vec::from_iter(built.map(|Label { kind, name, at }| Subject {
            kind,
            name,
            spots: vec![pixel(grid, at)],
        }));
        if world.blueprint.is_planet() && grid.step <= MAX_LABEL_STEP {
            subjects.extend(natural(generator, grid));
        }
        subjects
    });
    subjects.sort_by_key(|subject| subject.kind);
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
        let kind = LabelKind::of_natural(&place, grid.step)?;
        let is_plain_to_see = spots.len() >= LEAST_PROBES;
        sort_from_the_middle(&mut spots);
        if grid.area.contains(place.anchor) {
            // The middle of what shows is a better place than a summit or a deep at its edge.
            spots.insert(if is_plain_to_see { spots.len() } else { 0 }, pixel(grid, place.anchor));
        } else if !is_plain_to_see {
            return None;
        }
        Some(Subject { kind, name: place.name(&namer).to_string(), spots })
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
