//! Points, the curves through them, and the shapes that a plan is drawn with. Lengths are in blocks.

use std::collections::HashMap;
use std::ops::{Add, Mul, Sub};
use terrella::blueprint::plan::StrokeKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::blueprint) enum LineKind {
    River,
    Road,
}

/// A river or road as the designer typed it.
pub(in crate::blueprint) struct DrawnLine {
    pub kind: LineKind,
    pub points: Vec<[i32; 2]>,
    pub width: u8,
}

impl DrawnLine {
    pub fn length(&self) -> f64 {
        self.points.windows(2).map(|pair| Point::at(pair[0]).distance(Point::at(pair[1]))).sum()
    }

    /// A curve through its points, in steps of at most about `step`.
    pub(super) fn curve(&self, step: f64) -> Vec<Point> {
        let mut points = Vec::from_iter(self.points.iter().copied().map(Point::at));
        points.dedup();
        let last = points.len() - 1;
        let mut curve = vec![points[0]];
        for (index, pair) in points.windows(2).enumerate() {
            let (from, to, length) = (pair[0], pair[1], pair[0].distance(pair[1]));
            // Short handles round the corners, and keep long stretches near their straight line.
            let handle = |at: usize| {
                let across = points[(at + 1).min(last)] - points[at.saturating_sub(1)];
                across.unit() * (length / 3.0).min(32.0)
            };
            let controls = [from, from + handle(index), to - handle(index + 1), to];
            let count = (1.5 * length / step).ceil();
            curve.extend((1..=count as usize).map(|done| {
                let mix = |a: Point, b: Point| a.towards(b, done as f64 / count);
                let [a, b, c] = [0, 1, 2].map(|at| mix(controls[at], controls[at + 1]));
                mix(mix(a, b), mix(b, c))
            }));
        }
        curve
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point {
    pub x: f64,
    pub z: f64,
}

impl Point {
    pub fn at([x, z]: [i32; 2]) -> Self {
        Self { x: x.into(), z: z.into() }
    }

    pub fn block(self) -> [i32; 2] {
        [self.x, self.z].map(|at| at.round() as i32)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.z * other.z
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).dot(self - other).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.dot(self).sqrt().max(1e-9))
    }

    pub fn across(self) -> Self {
        Self { x: -self.z, z: self.x }
    }

    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, z: self.z + other.z }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, z: self.z - other.z }
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, z: self.z * factor }
    }
}

/// A stroke before it is cut into tiles.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub kind: StrokeKind,
    pub ends: [Point; 2],
    pub levels: [f64; 2],
    pub radius: f64,
    pub side: f64,
}

impl Shape {
    pub fn disc(kind: StrokeKind, centre: Point, level: f64, radius: f64, side: f64) -> Self {
        Self { kind, ends: [centre; 2], levels: [level; 2], radius, side }
    }

    /// How far a point lies outside it, and its level there.
    pub fn measure(&self, point: Point) -> (f64, f64) {
        let (nearest, level) = self.nearest(point);
        (point.distance(nearest) - self.radius, level)
    }

    /// The point of its line that is nearest to another, and its level there.
    pub fn nearest(&self, point: Point) -> (Point, f64) {
        let ([from, to], [first, last]) = (self.ends, self.levels);
        let along = (point - from).dot(to - from) / (to - from).dot(to - from).max(1e-9);
        let along = along.clamp(0.0, 1.0);
        (from.towards(to, along), first + (last - first) * along)
    }

    /// The x and z of each square of this side that may come within `reach` of it.
    pub fn squares(&self, reach: f64, side: i32) -> impl Iterator<Item = [i32; 2]> + use<> {
        squares(self.ends, self.radius + reach, side)
    }
}

/// The x and z of each square of this side that the box around a line touches, widened by `reach`.
pub(super) fn squares([a, b]: [Point; 2], reach: f64, side: i32) -> impl Iterator<Item = [i32; 2]> {
    let span = move |a: f64, b: f64| {
        let square = |at: f64| (at / f64::from(side)).floor() as i32;
        square(a.min(b) - reach)..=square(a.max(b) + reach)
    };
    span(a.z, b.z).flat_map(move |z| span(a.x, b.x).map(move |x| [x, z]))
}

/// Finds things by the squares that they touch.
pub(super) struct Nearby {
    side: i32,
    squares: HashMap<[i32; 2], Vec<usize>>,
}

impl Nearby {
    pub fn new(side: i32) -> Self {
        Self { side, squares: HashMap::new() }
    }

    pub fn add(&mut self, index: usize, ends: [Point; 2], reach: f64) {
        squares(ends, reach, self.side)
            .for_each(|at| self.squares.entry(at).or_default().push(index));
    }

    /// All that may reach a point, in the order in which they were added.
    pub fn at(&self, point: Point) -> &[usize] {
        let square = squares([point; 2], 0.0, self.side).next();
        square.and_then(|at| self.squares.get(&at)).map_or(&[], Vec::as_slice)
    }
}

/// The even ground under a stretch of road on generated land.
pub(super) struct Bed {
    pub ends: [Point; 2],
    pub levels: [f64; 2],
    /// How far the height at each end has passed from its level to the lie of the generated land.
    pub shares: [f64; 2],
}
