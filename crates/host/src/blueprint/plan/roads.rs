//! The ways that roads take. Each town is joined to the nearest that it can reach, and so on until
//! all on one piece of land are, along whichever way is easiest: up a slope, that one winds.

use super::land::{AROUND, Land, Lattice};
use super::towns::Town;
use super::{DrawnLine, LineKind, Point};
use std::{cmp::Reverse, collections::BinaryHeap};
use terrella::blueprint::{CellKind, plan::StrokeKind};

/// The most blocks between the points of a road.
pub(super) const STEP: f64 = 4.0;
/// The grade at which a road costs twice as much as a level one.
const EASY_GRADE: f64 = 0.16;
/// What a block of road costs in or beside a river, and in or beside a lake, against one on dry land.
const RIVER_TOLL: f64 = 8.0;
const LAKE_TOLL: f64 = 40.0;
/// The most blocks of a road that is laid without knowing the ground.
const MAX_TRACK: f64 = 1_024.0;
/// The knight's moves, which let a road cross a slope at a slant.
const SLANTS: [[i32; 2]; 8] =
    [[2, 1], [1, 2], [-1, 2], [-2, 1], [-2, -1], [-1, -2], [1, -2], [2, -1]];

pub(super) struct Road {
    pub points: Vec<Point>,
    pub radius: f64,
}

pub(super) fn drawn(line: &DrawnLine) -> Road {
    Road { points: line.curve(STEP), radius: f64::from(line.width) / 2.0 }
}

/// A straight road to the nearest town for each pinned one that lies just beside the plan's land,
/// where neither the plan's roads nor the generator's come.
pub(super) fn tracks(land: &Land, towns: &[Town], is_cut_off: impl Fn(Point) -> bool) -> Vec<Road> {
    let pins = land.blueprint.pins().iter().enumerate().filter(|&(row, pin)| {
        pin.kind == CellKind::Town && towns.iter().all(|town| town.pin != Some(row))
    });
    let (mut cut_off, mut joined): (Vec<_>, Vec<_>) =
        pins.map(|(_, pin)| Point::at([pin.x, pin.z])).partition(|&point| is_cut_off(point));
    // A town that is pinned in a painted sea cannot be reached.
    cut_off.retain(|&point| land.height(point).is_none());
    joined.extend(towns.iter().map(|town| town.point));
    let track = |from: Point| {
        let nearest =
            joined.iter().copied().min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
        joined.push(from);
        let to = nearest.filter(|to| to.distance(from) <= MAX_TRACK)?;
        let road = drawn(&DrawnLine {
            kind: LineKind::Road,
            points: vec![from.block(), to.block()],
            width: 3,
        });
        let is_dry = |&point: &Point| land.height(point).is_none_or(|height| height >= land.sea);
        road.points.iter().all(is_dry).then_some(road)
    };
    cut_off.into_iter().filter_map(track).collect()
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

    fn ways(&self, towns: &[Town]) -> Ways {
        let count = self.wet.len();
        let mut ways =
            Ways { cost: vec![u64::MAX; count], back: vec![None; count], town: vec![None; count] };
        let mut heap = BinaryHeap::new();
        for (index, town) in towns.iter().enumerate() {
            (ways.cost[town.cell], ways.town[town.cell]) = (0, Some(index));
            heap.push(Reverse((0, town.cell)));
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

/// Adds the roads of least cost that join all towns which can be joined. They use the drawn ones.
pub(super) fn join(
    land: &Land,
    lattice: &Lattice,
    wet: &[Option<StrokeKind>],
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
        let [mut path, rest] = [cell, other].map(|end| {
            Vec::from_iter(std::iter::successors(Some(end), |&at| {
                ways.back[at].filter(|_| !std::mem::replace(&mut is_laid[at], true))
            }))
        });
        path.reverse();
        paths.push([path, rest].concat());
    }
    let mut points = std::collections::HashMap::new();
    for path in paths {
        // Rounding moves a road off its cells, so a later one has to meet it where it now lies.
        let mut line = Vec::from_iter(
            path.iter().map(|&cell| *points.get(&cell).unwrap_or(&lattice.point(cell))),
        );
        for index in 1..line.len() - 1 {
            line[index] = line[index].towards(line[index - 1].towards(line[index + 1], 0.5), 0.4);
        }
        points.extend(path.iter().copied().zip(line.iter().copied()));
        let mut road = Road { points: vec![line[0]], radius: 1.5 };
        for pair in line.windows(2) {
            let count = (pair[0].distance(pair[1]) / STEP).ceil();
            road.points.extend(
                (1..=count as usize).map(|done| pair[0].towards(pair[1], done as f64 / count)),
            );
        }
        roads.push(road);
    }
}
