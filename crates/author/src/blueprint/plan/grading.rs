//! The levels of roads and towns. Any two points of road that touch differ by no more than a walker
//! can climb, so the ground is cut or banked up wherever it is steeper than that. Generated ground is not
//! known yet, so there a road gets a bed that passes slowly from its last known level to the seed's.

use super::land::Land;
use super::line::{Bed, Nearby};
use super::rivers::side_for;
use super::roads::{Road, STEP};
use super::towns::{self, Town};
use super::{Point, Shape};
use std::{cmp::Reverse, collections::BinaryHeap};
use terrella::blueprint::{Setting, plan::StrokeKind};

/// The steepest grade. A stroke's round end is level, so at this grade the step onto it is a block.
const GRADE: f64 = 0.36;
const PLAZA_RADIUS: f64 = 4.0;
/// Stands for a level that is not known, and for a distance beyond any that counts.
const FAR: f64 = 10_000.0;
/// The side of a road on its bed, for where a drawn river's valley has cut into that.
const BED_SIDE: f64 = 12.0;
/// A bed spans at most so many points, which stray from it by at most so many blocks.
const BED_POINTS: usize = 12;
const BED_STRAY: f64 = 1.0;

/// For each point, the others that its level is tied to, and by how much they may differ.
struct Ties(Vec<Vec<(usize, f64)>>);

impl Ties {
    fn tie(&mut self, a: usize, b: usize, slack: f64) {
        self.0[a].push((b, slack));
        self.0[b].push((a, slack));
    }

    /// The highest levels that keep to the ties and exceed none of these.
    fn under(&self, mut levels: Vec<f64>) -> Vec<f64> {
        let entry = |level: f64, point: usize| Reverse(((level * 65_536.0) as i64, point));
        let mut heap =
            BinaryHeap::from_iter((0..levels.len()).map(|point| entry(levels[point], point)));
        while let Some(popped @ Reverse((_, point))) = heap.pop() {
            if popped != entry(levels[point], point) {
                continue;
            }
            for &(other, slack) in &self.0[point] {
                if levels[point] + slack < levels[other] {
                    levels[other] = levels[point] + slack;
                    heap.push(entry(levels[other], other));
                }
            }
        }
        levels
    }

    /// The lowest levels that keep to the ties and fall below none of these.
    fn over(&self, levels: Vec<f64>) -> Vec<f64> {
        let negated = |levels: Vec<f64>| Vec::from_iter(levels.into_iter().map(|level| -level));
        negated(self.under(negated(levels)))
    }
}

/// Gives the towns, and then the roads, their shapes, and beds to the roads that need them.
pub(super) fn grade(
    land: &Land,
    waters: &[Shape],
    towns: &[Town],
    roads: &[Road],
) -> (Vec<Shape>, Vec<Bed>) {
    let on_roads =
        roads.iter().flat_map(|road| road.points.iter().map(|&point| (point, road.radius)));
    let radius = towns::radius(land);
    let points = Vec::from_iter(towns.iter().map(|town| (town.point, radius)).chain(on_roads));
    // A town beside the painted land lies low, in a hollow that is cut for it.
    let ground = Vec::from_iter(points.iter().enumerate().map(|(index, &(point, _))| {
        land.height(point)
            .or_else(|| (index < towns.len()).then(|| land.range(point)[0].max(land.shore() + 1.5)))
    }));
    let ties = ties(&points, towns.len());

    let mut nearby = Nearby::new(16);
    waters
        .iter()
        .enumerate()
        .for_each(|(index, water)| nearby.add(index, water.ends, water.radius + 12.0));
    // A bridge's deck lies on the water, so the road comes to within a step of that.
    let decks = Vec::from_iter(points.iter().zip(&ground).enumerate().map(
        |(index, (&(point, radius), &ground))| {
            if index < towns.len() {
                return None;
            }
            let crossed = nearby.at(point).iter().filter_map(|&water| {
                let (outside, level) = waters[water].measure(point);
                let is_shore =
                    waters[water].kind == StrokeKind::Lake && ground >= Some(level + 2.0);
                (outside < radius + STEP / 2.0 && !is_shore).then_some((outside, level.floor()))
            });
            let water = crossed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, level)| level);
            water.or(ground.filter(|&ground| ground < land.sea).map(|_| land.sea))
        },
    ));
    let known = Vec::from_iter(ground.iter().zip(&decks).map(|(ground, deck)| {
        ground.or(deck.map(|level| level + 1.0)).map(|level| level.max(land.sea + 0.5))
    }));
    let wanted = |unknown: f64| Vec::from_iter(known.iter().map(|level| level.unwrap_or(unknown)));
    let (cut, banked) = (ties.under(wanted(FAR)), ties.over(wanted(-FAR)));
    let least = ties.over(decks.iter().map(|deck| deck.map_or(0.0, |level| level + 0.5)).collect());
    let most =
        ties.under(decks.iter().map(|deck| deck.map_or(256.0, |level| level + 2.0)).collect());
    // Each of the four keeps to the ties, and so does any mean, least or greatest of them.
    let graded = |at: usize| ((cut[at] + banked[at]) / 2.0).max(least[at]).min(most[at]);
    let leeway = ties.under(known.iter().map(|level| level.map_or(FAR, |_| 0.0)).collect());
    // A road within a town has no leeway, so its level is known even on generated land.
    let level = |at: usize| (leeway[at] == 0.0).then(|| graded(at));
    // A trail comes down as soon as it can, or it might run out to sea on a dam.
    let lowest =
        ties.over((0..known.len()).map(|at| level(at).unwrap_or(land.shore() + 0.5)).collect());
    let ramp_blocks = (1.5 * (f64::from(land.get(Setting::Highest)) - land.shore())).max(64.0);
    let share = |at: usize| (leeway[at] / GRADE / ramp_blocks).min(1.0);

    let side = |at: usize, reach: f64| {
        let Some(level) = level(at) else { return BED_SIDE };
        let around = [[1, 0], [0, 1], [-1, 0], [0, -1]]
            .map(|way| land.range(points[at].0 + Point::at(way) * reach));
        side_for(
            around
                .into_iter()
                .map(|[low, high]| (high - level).max(level - low))
                .fold(0.0, f64::max),
        )
    };
    let (mut shapes, mut beds) = (Vec::new(), Vec::new());
    for (at, town) in towns.iter().enumerate() {
        let level = level(at).unwrap_or(land.sea);
        shapes.push(Shape::disc(
            StrokeKind::Town,
            town.point,
            level,
            radius,
            side(at, radius) + 4.0,
        ));
        shapes.push(Shape::disc(
            StrokeKind::Road,
            town.point,
            level,
            PLAZA_RADIUS.min(radius),
            0.0,
        ));
    }
    let mut first = towns.len();
    for Road { kind, points: line, radius } in roads {
        shapes.extend((first..).zip(line.windows(2)).map(|(at, pair)| Shape {
            kind: *kind,
            ends: [pair[0], pair[1]],
            levels: [at, at + 1].map(|at| level(at).unwrap_or(0.0)),
            radius: *radius,
            side: side(at, radius + 2.0),
        }));
        let shares = Vec::from_iter((first..first + line.len()).map(share));
        beds.extend(spans(line, &shares).into_iter().map(|span| Bed {
            ends: span.map(|at| line[at]),
            levels: span.map(|at| match kind {
                StrokeKind::Trail => graded(first + at).min(lowest[first + at]),
                _ => graded(first + at),
            }),
            shares: span.map(|at| shares[at]),
        }));
        first += line.len();
    }
    (shapes, beds)
}

/// The first and last point of each bed of a road. Near known ground they follow every point.
fn spans(line: &[Point], shares: &[f64]) -> Vec<[usize; 2]> {
    let (mut spans, mut first) = (Vec::new(), 0);
    while first + 1 < line.len() {
        let is_even = |last: usize| {
            let disc = Shape::disc(StrokeKind::Bed, line[first], 0.0, BED_STRAY, 0.0);
            let bed = Shape { ends: [line[first], line[last]], ..disc };
            (first..=last).all(|at| shares[at] == 1.0 && bed.measure(line[at]).0 <= 0.0)
        };
        let reach = (first + 2..line.len()).take(BED_POINTS - 2).take_while(|&last| is_even(last));
        let last = reach.last().unwrap_or(first + 1);
        // A bed begins a little early, since the nodes around a road's first free column need it.
        if shares[first.saturating_sub(2)..line.len().min(last + 3)]
            .iter()
            .any(|&share| share > 0.0)
        {
            spans.push([first, last]);
        }
        first = last;
    }
    spans
}

/// Ties the points that touch. The first are towns, in which all is level.
fn ties(points: &[(Point, f64)], towns: usize) -> Ties {
    /// A point is tied to so many earlier ones, which is all unless many roads lie on each other.
    const MAX_TIES: usize = 256;
    let (mut ties, mut nearby) = (Ties(vec![Vec::new(); points.len()]), Nearby::new(8));
    let widest = points[towns..].iter().map(|point| point.1).fold(0.0, f64::max);
    for (index, &(point, radius)) in points.iter().enumerate() {
        for &other in nearby.at(point).iter().rev().take(MAX_TIES) {
            let (distance, touching) = (point.distance(points[other].0), radius + points[other].1);
            if distance <= touching + STEP {
                let run = if other < towns { (distance - touching).max(0.0) } else { distance };
                ties.tie(index, other, GRADE * run);
            }
        }
        let reach = if index < towns { radius.max(widest) } else { widest };
        nearby.add(index, [point; 2], radius + reach + STEP);
    }
    ties
}
