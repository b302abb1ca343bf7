//! The levels of roads and towns. Any two points of road that touch differ by no more than a walker
//! can climb, so the ground is cut or banked up wherever it is steeper than that.

use super::land::Land;
use super::line::Nearby;
use super::rivers::side_for;
use super::roads::{Road, STEP};
use super::towns::{self, Town};
use super::{Point, Shape};
use std::{cmp::Reverse, collections::BinaryHeap};
use terrella::blueprint::plan::StrokeKind;

/// The steepest grade. A stroke's round end is level, so at this grade the step onto it is a block.
const GRADE: f64 = 0.36;
const PLAZA_RADIUS: f64 = 4.0;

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

/// Gives the towns, and then the roads, their shapes.
pub(super) fn grade(land: &Land, waters: &[Shape], towns: &[Town], roads: &[Road]) -> Vec<Shape> {
    let on_roads =
        roads.iter().flat_map(|road| road.points.iter().map(|&point| (point, road.radius)));
    let radius = towns::radius(land);
    let points = Vec::from_iter(towns.iter().map(|town| (town.point, radius)).chain(on_roads));
    let ground = Vec::from_iter(points.iter().map(|&(point, _)| land.height(point)));
    let ties = ties(&points, &ground, towns.len());

    let mut nearby = Nearby::new(16);
    waters
        .iter()
        .enumerate()
        .for_each(|(index, water)| nearby.add(index, water.ends, water.radius + 12.0));
    // A bridge's deck lies on the water, so the road comes to within a step of that.
    let decks = Vec::from_iter(points.iter().zip(&ground).enumerate().map(
        |(index, (&(point, radius), &ground))| {
            let ground = ground.filter(|_| index >= towns.len())?;
            let crossed = nearby.at(point).iter().filter_map(|&water| {
                let (outside, level) = waters[water].measure(point);
                let is_shore = waters[water].kind == StrokeKind::Lake && ground >= level + 2.0;
                (outside < radius + STEP / 2.0 && !is_shore).then_some((outside, level.floor()))
            });
            let water = crossed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, level)| level);
            water.or((ground < land.sea).then_some(land.sea))
        },
    ));
    let wanted =
        Vec::from_iter(ground.iter().map(|ground| ground.unwrap_or(0.0).max(land.sea + 0.5)));
    let (cut, banked) = (ties.under(wanted.clone()), ties.over(wanted));
    let least = ties.over(decks.iter().map(|deck| deck.map_or(0.0, |level| level + 0.5)).collect());
    let most =
        ties.under(decks.iter().map(|deck| deck.map_or(256.0, |level| level + 2.0)).collect());
    // Each of the four keeps to the ties, and so does any mean, least or greatest of them.
    let level =
        |at: usize| ground[at].map(|_| ((cut[at] + banked[at]) / 2.0).max(least[at]).min(most[at]));

    let side = |at: usize, reach: f64| {
        let Some(level) = level(at) else { return 0.0 };
        let around = [[1, 0], [0, 1], [-1, 0], [0, -1]]
            .map(|way| land.range(points[at].0 + Point::at(way) * reach));
        side_for(
            around
                .into_iter()
                .map(|[low, high]| (high - level).max(level - low))
                .fold(0.0, f64::max),
        )
    };
    let mut shapes = Vec::new();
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
    for Road { points: line, radius } in roads {
        shapes.extend((first..).zip(line.windows(2)).map(|(at, pair)| Shape {
            kind: StrokeKind::Road,
            ends: [pair[0], pair[1]],
            levels: [at, at + 1].map(|at| level(at).unwrap_or(0.0)),
            radius: *radius,
            side: side(at, radius + 2.0),
        }));
        first += line.len();
    }
    shapes
}

/// Ties the painted points that touch. The first are towns, in which all is level.
fn ties(points: &[(Point, f64)], ground: &[Option<f64>], towns: usize) -> Ties {
    /// A point is tied to so many earlier ones, which is all unless many roads lie on each other.
    const MAX_TIES: usize = 256;
    let (mut ties, mut nearby) = (Ties(vec![Vec::new(); points.len()]), Nearby::new(8));
    let widest = points[towns..].iter().map(|point| point.1).fold(0.0, f64::max);
    for (index, &(point, radius)) in
        points.iter().enumerate().filter(|(at, _)| ground[*at].is_some())
    {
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
