//! Measures the padded chunk against one course, and draws that on its nodes and columns.

use super::{
    Layers, Overlay,
    courses::{Course, Kind},
    grid::{Area, NODES, PADDED, Square},
    marks::Mark,
};
use crate::Terrain;
use crate::fixed::{FULL, length, lerp, root, scale, smoothstep, within};
use crate::terrain::{
    params::{BLOCK, Params},
    space::CellPoint,
};

/// Each node as its distances along a course and to one side.
pub(super) type Measures = [CellPoint; NODES * NODES];

/// A course, ready to measure points against.
pub(super) struct Ruler {
    course: Course,
    /// Its direction, of length [`FULL`].
    heading: CellPoint,
    length: i32,
    /// 2^24 over its length, and over its slope's width.
    per_length: i32,
    per_slope: i32,
}

impl Ruler {
    #[inline(never)]
    pub fn new(course: Course) -> Self {
        let span = course.ends[1] - course.ends[0];
        let length = root(span.dot(span));
        let per_length = (1 << 24) / length.max(1);
        let heading =
            if length == 0 { CellPoint { x: FULL, z: 0 } } else { span.scaled(per_length) };
        Self { course, heading, length, per_length, per_slope: (1 << 24) / course.slope.max(1) }
    }

    /// A point as its distances along the course and to one side.
    #[inline(always)]
    fn measure(&self, point: CellPoint) -> CellPoint {
        let point = point - self.course.ends[0];
        CellPoint { x: self.heading.dot(point) >> 12, z: self.heading.cross(point) >> 12 }
    }

    /// How far a measured point lies outside the stroke; negative inside.
    #[cfg_attr(thumbv4t, inline(always))]
    #[cfg_attr(not(thumbv4t), inline)]
    fn outside(&self, measured: CellPoint) -> i32 {
        let beyond = (-measured.x).max(measured.x - self.length);
        let from_line = if beyond > 0 { length(beyond, measured.z) } else { measured.z.abs() };
        from_line - self.course.radius
    }

    #[cfg_attr(thumbv4t, inline(always))]
    #[cfg_attr(not(thumbv4t), inline)]
    fn level(&self, measured: CellPoint) -> i32 {
        let [from, to] = self.course.levels;
        if measured.x >= self.length {
            to
        } else {
            lerp(from, to, (measured.x.max(0) * self.per_length) >> 12)
        }
    }

    /// How strongly the ground is drawn to the level, this far outside.
    #[cfg_attr(thumbv4t, inline(always))]
    #[cfg_attr(not(thumbv4t), inline)]
    fn pull(&self, outside: i32) -> i32 {
        scale(smoothstep(FULL - ((outside.max(0) * self.per_slope) >> 12)), self.course.pull)
    }

    /// How far outside the stroke single columns are still touched.
    fn column_reach(&self, params: &Params) -> i32 {
        match self.course.kind {
            Kind::Water(_) => params.bank_width(),
            Kind::Town => self.course.slope,
            Kind::Road | Kind::Mound | Kind::Landmark => 0,
        }
    }

    /// Measures all nodes, also those that the job has no use for.
    #[inline(never)]
    #[cfg_attr(thumbv4t, instruction_set(arm::a32))]
    pub fn measure_nodes(&self, overlay: &Overlay, measures: &mut Measures) {
        let mut node = 0;
        while node < measures.len() {
            measures[node] = self.measure(overlay.point(node));
            node += 1;
        }
    }

    /// A bit for each node whose square to the south-east the course may touch.
    #[inline(never)]
    pub fn touched_squares(&self, params: &Params, nodes: Area, measures: &Measures) -> u32 {
        let reach = self.course.radius + self.column_reach(params);
        let (mut touched, mut north) = (0, 0);
        for z in nodes.zs() {
            let sides = sides_missed(&measures[z * NODES..][nodes.xs()], reach, self.length);
            if z > nodes.zs().start {
                // A square is missed if its four corners are all out of reach on one side.
                let mut missed = sides & north & (sides & north) >> 4;
                for x in nodes.xs().start..nodes.xs().end - 1 {
                    if missed & 15 == 0 {
                        touched |= 1 << ((z - 1) * NODES + x);
                    }
                    missed >>= 4;
                }
            }
            north = sides;
        }
        touched
    }

    /// Draws the nodes towards the course's level. Returns how many were near enough.
    #[inline(never)]
    #[cfg_attr(thumbv4t, instruction_set(arm::a32))]
    pub fn shift_nodes(
        &self,
        params: &Params,
        nodes: Area,
        measures: &Measures,
        layers: &mut Layers,
    ) -> u32 {
        let mut shifted = 0;
        for z in nodes.zs() {
            for x in nodes.xs() {
                let node = z * NODES + x;
                if measures[node].z.abs() < self.course.radius + self.course.slope {
                    let laid = layers.ground[4 * (z * PADDED + x)];
                    self.shift_node(
                        params.sea,
                        measures[node],
                        laid.into(),
                        &mut layers.shift[node],
                    );
                    shifted += 1;
                }
            }
        }
        shifted
    }

    #[inline(always)]
    fn shift_node(&self, sea: i32, measured: CellPoint, laid: i32, shift: &mut i16) {
        let outside = self.outside(measured);
        if outside >= self.course.slope {
            return;
        }
        let (ground, level) = (laid + i32::from(*shift), self.level(measured));
        let target = match self.course.kind {
            // At its mouth a river must not silt up the sea.
            Kind::Water(_) if level < sea + BLOCK => ground.min(level + BLOCK / 2),
            Kind::Water(_) => level + BLOCK / 2,
            _ => level,
        };
        *shift = within(lerp(ground, target, self.pull(outside)) - laid, -0x7fff, 0x7fff) as i16;
    }

    /// Marks the columns of the square south-east of a node. Returns how many it touched.
    #[inline(never)]
    #[cfg_attr(thumbv4t, instruction_set(arm::a32))]
    pub fn mark_square(
        &self,
        params: &Params,
        measures: &Measures,
        (x, z): (usize, usize),
        layers: &mut Layers,
        overlay: &mut Overlay,
    ) -> u32 {
        let node = z * NODES + x;
        let (square, reach) = (
            Square([
                measures[node],
                measures[node + 1],
                measures[node + NODES],
                measures[node + NODES + 1],
            ]),
            self.column_reach(params),
        );
        let mut touched = 0;
        for south in 0..4 {
            let (first, mut marked) = ((4 * z + south) * PADDED + 4 * x, 0);
            let mut points = square.row(south);
            for east in 0..4 {
                let measured = points.advance();
                let outside = self.outside(measured);
                if outside >= reach {
                    continue;
                }
                let mark = &mut overlay.marks[first + east];
                match self.course.kind {
                    Kind::Water(terrain) => {
                        self.mark_water(params, terrain, measured, outside, mark)
                    }
                    Kind::Town => self.mark_town(outside, mark, &mut layers.ground[first + east]),
                    Kind::Road => mark.set(Mark::ROAD),
                    Kind::Mound | Kind::Landmark => {}
                }
                (marked, touched) = (marked | 1 << east, touched + 1);
            }
            if marked != 0 {
                overlay.marked_columns[4 * z + south] |= marked << (4 * x);
            }
        }
        touched
    }

    #[inline(never)]
    #[cfg_attr(thumbv4t, instruction_set(arm::a32))]
    fn mark_water(
        &self,
        params: &Params,
        terrain: Terrain,
        measured: CellPoint,
        outside: i32,
        mark: &mut Mark,
    ) {
        let level = self.level(measured);
        mark.pass_water((level / BLOCK) as u8, level >= params.sea + BLOCK);
        if outside < 0 {
            // It is a block deeper for each block and a half from the bank.
            let (inside, width) = (-outside, params.block_width);
            let depth = u8::from(inside > 3 * width / 2)
                + u8::from(inside > 3 * width)
                + u8::from(inside > 9 * width / 2);
            mark.flood(terrain, (level / BLOCK) as u8, depth);
        }
    }

    #[inline(never)]
    #[cfg_attr(thumbv4t, instruction_set(arm::a32))]
    fn mark_town(&self, outside: i32, mark: &mut Mark, ground: &mut i16) {
        *ground = lerp((*ground).into(), self.course.levels[0], self.pull(outside)) as i16;
        if outside < 0 {
            mark.set(Mark::TOWN);
        }
    }
}

/// Four bits for each measured point, for the sides of a course on which it lies out of reach.
#[inline(never)]
#[cfg_attr(thumbv4t, instruction_set(arm::a32))]
fn sides_missed(points: &[CellPoint], reach: i32, length: i32) -> u32 {
    let (mut sides, mut first_bit) = (0, 1);
    for at in points {
        sides |= if at.z >= reach { first_bit } else { 0 };
        sides |= if at.z <= -reach { first_bit << 1 } else { 0 };
        sides |= if at.x <= -reach { first_bit << 2 } else { 0 };
        sides |= if at.x >= length + reach { first_bit << 3 } else { 0 };
        first_bit <<= 4;
    }
    sides
}
