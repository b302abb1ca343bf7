//! The ways that roads take. Each town is joined to the nearest that it can reach, and so on until
//! all on one piece of land are, along whichever way is easiest: up a slope, that one winds.

use super::land::{AROUND, Land, Lattice};
use super::tiles::Tiles;
use super::towns::Town;
use super::{DrawnLine, LineKind, Point};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use terrella::blueprint::{
    CellKind, Setting,
    plan::{Exit, StrokeKind},
};

/// The most blocks between the points of a road.
pub(super) const STEP: f64 = 4.0;
/// The grade at which a road costs twice as much as a level one.
const EASY_GRADE: f64 = 0.16;
/// What a block of road costs in or beside a river, and in or beside a lake, against one on dry land.
const RIVER_TOLL: f64 = 8.0;
const LAKE_TOLL: f64 = 40.0;
/// The most blocks of a road that is laid without knowing the ground.
const MAX_TRACK: f64 = 1_024.0;
/// The least blocks between two roads that leave one network of painted roads.
const EXIT_GAP: f64 = 640.0;
/// The blocks between the places that are tried on the way out.
const STRIDE: f64 = 8.0;
/// The most exits that are roads. The rest are left to the rivers.
const MAX_TRAILS: usize = Exit::MAX / 4;
/// The knight's moves, which let a road cross a slope at a slant.
const SLANTS: [[i32; 2]; 8] =
    [[2, 1], [1, 2], [-1, 2], [-2, 1], [-2, -1], [-1, -2], [1, -2], [2, -1]];

pub(super) struct Road {
    /// A road or a trail. Every trail ends at an exit.
    pub kind: StrokeKind,
    pub points: Vec<Point>,
    pub radius: f64,
}

/// The nearest place where the generator has rivers and roads of its own, and that a straight line
/// reaches without crossing painted land.
pub(super) fn way_out(land: &Land, tiles: &Tiles, from: Point) -> Option<Point> {
    let strides = (f64::from(Exit::MAX_BACK_BLOCKS) / STRIDE) as i32;
    let ends = AROUND.into_iter().chain(SLANTS).filter_map(|way| {
        let along =
            (2..strides).map(|done| from + Point::at(way).unit() * (f64::from(done) * STRIDE));
        along.take_while(|&at| land.height(at).is_none()).find(|&at| tiles.is_open(at))
    });
    let end = ends.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))?;
    // The generator knows its warp exactly only at its nodes.
    Some(Point::at(end.block().map(|at| at & !3 | 2)))
}

pub(super) fn drawn(line: &DrawnLine) -> Road {
    Road { kind: StrokeKind::Road, points: line.curve(STEP), radius: f64::from(line.width) / 2.0 }
}

/// A road that is laid without knowing the ground. It bows a little, so that it looks less ruled.
fn track(kind: StrokeKind, from: Point, to: Point) -> Road {
    let aside = (to - from).across() * 0.04;
    let points = [from, from.towards(to, 0.3) + aside, from.towards(to, 0.7) - aside, to];
    let line =
        DrawnLine { kind: LineKind::Road, points: points.map(Point::block).into(), width: 3 };
    Road { kind, ..drawn(&line) }
}

/// Adds a trail from a point to the generator's roads, if there is a way and room for its exit.
fn add_trail(land: &Land, tiles: &Tiles, from: Point, roads: &mut Vec<Road>) -> bool {
    let count = roads.iter().filter(|road| road.kind == StrokeKind::Trail).count();
    let end = way_out(land, tiles, from).filter(|_| count < MAX_TRAILS);
    roads.extend(end.map(|end| track(StrokeKind::Trail, from, end)));
    end.is_some()
}

/// Leads a road from each town beside the painted land to the nearest that has one, or else out to
/// the generator's roads.
pub(super) fn add_tracks(land: &Land, tiles: &Tiles, towns: &[Town], roads: &mut Vec<Road>) {
    // The painted land's own towns come first.
    for (index, town) in towns.iter().enumerate().filter(|(_, town)| town.cell.is_none()) {
        let distance = |other: &Point| other.distance(town.point);
        let earlier = towns[..index].iter().map(|other| other.point);
        let nearest = earlier.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let is_dry = |&point: &Point| land.height(point).is_none_or(|height| height >= land.sea);
        let road = nearest
            .filter(|nearest| distance(nearest) <= MAX_TRACK)
            .map(|nearest| track(StrokeKind::Road, town.point, nearest))
            .filter(|road| road.points.iter().all(is_dry));
        match road {
            Some(road) => roads.push(road),
            None => _ = add_trail(land, tiles, town.point, roads),
        }
    }
}

/// The easiest way from each cell to any town.
struct Ways {
    cost: Vec<u64>,
    back: Vec<Option<usize>>,
    town: Vec<Option<usize>>,
}

struct Country<'a> {
    land: &'a Land<'a>,
    lattice: &'a Lattice,
    wet: &'a [Option<StrokeKind>],
    has_road: Vec<bool>,
}

impl Country<'_> {
    /// Each cell that a road can go on to, with what that costs.
    fn moves(&self, cell: usize) -> impl Iterator<Item = (usize, u64)> {
        let Self { land, lattice, wet, has_road } = self;
        AROUND.into_iter().chain(SLANTS).filter_map(move |way| {
            let other = lattice.beside(cell, way)?;
            // These are the two cells that a slant passes between, or else the ends again.
            let passed = [
                lattice.beside(cell, way.map(|by| by / 2))?,
                lattice.beside(other, way.map(|by| -by / 2))?,
            ];
            let height = |cell: usize| lattice.cells[cell].height;
            let run = lattice.point(cell).distance(lattice.point(other));
            let middle = (height(passed[0]) + height(passed[1])) / 2.0;
            let climb = (middle - height(cell)).abs() + (height(other) - middle).abs();
            let steepness = climb / run / EASY_GRADE;
            let toll = |cell: usize| match wet[cell] {
                _ if height(cell) < land.sea => None,
                None => Some(1.0),
                Some(StrokeKind::River) => Some(RIVER_TOLL),
                Some(_) => Some(LAKE_TOLL),
            };
            let toll = toll(cell)?.max(toll(other)?).max(toll(passed[0])?).max(toll(passed[1])?);
            let each = if has_road[cell] && has_road[other] {
                0.25
            } else {
                toll * (1.0 + steepness * steepness)
            };
            Some((other, (16.0 * run * each) as u64))
        })
    }

    /// The dry cells on the rim of the painted land that a town can reach, the easiest first, each
    /// with that town.
    fn rim(&self, ways: &Ways) -> Vec<(usize, usize)> {
        let is_rim =
            |&cell: &usize| self.wet[cell].is_none() && self.lattice.around(cell).count() < 8;
        let cells = (0..self.wet.len()).filter(is_rim);
        let mut rim = Vec::from_iter(cells.filter_map(|cell| Some((cell, ways.town[cell]?))));
        rim.sort_by_key(|&(cell, _)| ways.cost[cell]);
        rim
    }

    fn ways(&self, towns: &[Town]) -> Ways {
        let count = self.wet.len();
        let mut ways =
            Ways { cost: vec![u64::MAX; count], back: vec![None; count], town: vec![None; count] };
        let mut heap = BinaryHeap::new();
        for (index, cell) in towns.iter().map_while(|town| town.cell).enumerate() {
            (ways.cost[cell], ways.town[cell]) = (0, Some(index));
            heap.push(Reverse((0, cell)));
        }
        while let Some(Reverse((cost, cell))) = heap.pop() {
            if cost > ways.cost[cell] {
                continue;
            }
            for (other, more) in self.moves(cell) {
                if cost + more < ways.cost[other] {
                    ways.cost[other] = cost + more;
                    (ways.back[other], ways.town[other]) = (Some(cell), ways.town[cell]);
                    heap.push(Reverse((cost + more, other)));
                }
            }
        }
        ways
    }
}

/// Whether the generator has any town for a road to lead to.
fn has_towns_beyond(land: &Land, towns: &[Town]) -> bool {
    let pinned = land.blueprint.pins().iter().filter(|pin| pin.kind == CellKind::Town).count();
    land.is_on(Setting::Towns) && land.is_on(Setting::TownShare)
        || pinned > towns.iter().filter(|town| town.pin.is_some()).count()
}

/// Adds the roads of least cost that join all towns which can be joined, and that lead from them to
/// the generator's. They use the drawn ones.
pub(super) fn join(
    land: &Land,
    lattice: &Lattice,
    wet: &[Option<StrokeKind>],
    tiles: &Tiles,
    towns: &[Town],
    roads: &mut Vec<Road>,
) {
    let mut country = Country { land, lattice, wet, has_road: vec![false; wet.len()] };
    for cell in
        roads.iter().flat_map(|road| &road.points).filter_map(|&point| lattice.nearest(point))
    {
        country.has_road[cell] = true;
    }
    let ways = country.ways(towns);
    let mut meetings = Vec::new();
    for cell in (0..wet.len()).filter(|&cell| ways.town[cell].is_some()) {
        for (other, more) in
            country.moves(cell).filter(|&(other, _)| ways.town[other] > ways.town[cell])
        {
            meetings.push((ways.cost[cell] + more + ways.cost[other], cell, other));
        }
    }
    meetings.sort_unstable();
    let mut network = Vec::from_iter(0..towns.len());
    // A road that comes to one already laid from the same town ends there.
    let mut is_laid = vec![false; wet.len()];
    let mut way_home = |end: usize| {
        Vec::from_iter(std::iter::successors(Some(end), |&at| {
            ways.back[at].filter(|_| !std::mem::replace(&mut is_laid[at], true))
        }))
    };
    let mut paths = Vec::new();
    for (_, cell, other) in meetings {
        let [Some(kept), Some(merged)] =
            [cell, other].map(|end| ways.town[end].map(|town| network[town]))
        else {
            continue;
        };
        if kept == merged {
            continue;
        }
        network.iter_mut().filter(|it| **it == merged).for_each(|it| *it = kept);
        let [mut path, rest] = [cell, other].map(&mut way_home);
        path.reverse();
        paths.push([path, rest].concat());
    }
    let mut gates: Vec<(usize, Point)> = Vec::new();
    for (cell, town) in country.rim(&ways).into_iter().filter(|_| has_towns_beyond(land, towns)) {
        let point = lattice.point(cell);
        let is_apart = |&(other, at): &(usize, Point)| {
            other != network[town] || at.distance(point) >= EXIT_GAP
        };
        if gates.iter().all(is_apart) && add_trail(land, tiles, point, roads) {
            gates.push((network[town], point));
            paths.push(way_home(cell));
        }
    }
    let mut points = HashMap::new();
    for path in paths {
        // Rounding moves a road off its cells, so a later one has to meet it where it now lies.
        let mut line = Vec::from_iter(
            path.iter().map(|&cell| *points.get(&cell).unwrap_or(&lattice.point(cell))),
        );
        for index in 1..line.len() - 1 {
            line[index] = line[index].towards(line[index - 1].towards(line[index + 1], 0.5), 0.4);
        }
        points.extend(path.iter().copied().zip(line.iter().copied()));
        let mut road = Road { kind: StrokeKind::Road, points: vec![line[0]], radius: 1.5 };
        for pair in line.windows(2) {
            let count = (pair[0].distance(pair[1]) / STEP).ceil();
            road.points.extend(
                (1..=count as usize).map(|done| pair[0].towards(pair[1], done as f64 / count)),
            );
        }
        roads.push(road);
    }
}
