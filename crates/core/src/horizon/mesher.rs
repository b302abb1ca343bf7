//! Turns a tract's samples into facets.
//!
//! Wherever a tract's ground ends, a skirt hangs from it to the bottom of the world. That closes the
//! step to whatever lies beyond, so a mesh depends on no neighbour.

use super::facet::{Facet, Vertex, normal};
use super::looks::{Looks, Prop};
use super::{Surface, TRACT_CELLS, TRACT_SAMPLES, Tract, index_of};
use crate::Column;
use core::ops::Range;

/// The most facets in one row of a tract: for each cell its ground, four skirts and a prop of nine.
pub const ROW_FACETS: usize = TRACT_CELLS * (1 + 4 + 9);

/// Up to this step, trees stand apart from the ground.
const TREE_STEP: i16 = 8;
/// The corners of a cell, counter-clockwise seen from above.
const CORNERS: [(usize, usize); 4] = [(0, 0), (0, 1), (1, 1), (1, 0)];
/// The way out of a cell, across the edge that begins at each corner.
const OUTWARD: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

pub(super) struct Mesher<'a> {
    tract: Tract,
    step: i16,
    columns: &'a [Column; TRACT_SAMPLES],
    looks: &'a Looks<'a>,
    /// For each row, a bit for each cell that is drawn.
    drawn: [u16; TRACT_CELLS],
}

impl<'a> Mesher<'a> {
    pub fn new(tract: Tract, columns: &'a [Column; TRACT_SAMPLES], looks: &'a Looks<'a>) -> Self {
        Self { tract, step: tract.step() as i16, columns, looks, drawn: [u16::MAX; TRACT_CELLS] }
    }

    pub fn leave_out(&mut self, [xs, zs]: [Range<usize>; 2]) {
        let cells = ((1u32 << xs.end) - (1 << xs.start)) as u16;
        self.drawn[zs].iter_mut().for_each(|row| *row &= !cells);
    }

    fn is_drawn(&self, x: usize, z: usize) -> bool {
        x < TRACT_CELLS && self.drawn.get(z).is_some_and(|row| row >> x & 1 != 0)
    }

    pub fn row(&self, z: usize, each: &mut dyn FnMut(Facet)) {
        // A cell's western corners are the eastern ones of the cell before.
        let mut west = None;
        for x in 0..TRACT_CELLS {
            let known = west.take();
            if !self.is_drawn(x, z) {
                continue;
            }
            let edge = |x| [self.vertex(x, z), self.vertex(x, z + 1)];
            let ([north_west, south_west], east) = (known.unwrap_or_else(|| edge(x)), edge(x + 1));
            let ground = [north_west, south_west, east[1], east[0]];
            west = Some(east);
            each(ground);
            for (side, (dx, dz)) in OUTWARD.into_iter().enumerate() {
                if !self.is_drawn(x.wrapping_add_signed(dx), z.wrapping_add_signed(dz)) {
                    let (from, to) = (ground[side], ground[(side + 1) % 4]);
                    each([from, at_bottom(from), at_bottom(to), to]);
                }
            }
            self.prop(x, z, each);
        }
    }

    fn vertex(&self, x: usize, z: usize) -> Vertex {
        let column = self.columns[index_of(x, z)];
        let (height, colour, surface) = self.looks.ground(column, self.step <= TREE_STEP);
        let position = [x as i16 * self.step, height, z as i16 * self.step];
        let direction = match surface {
            Surface::Water => [0, 1, 0],
            _ => {
                let fall = [self.fall(x, |x| index_of(x, z)), self.fall(z, |z| index_of(x, z))];
                [fall[0], 2 * i32::from(self.step), fall[1]]
            }
        };
        Vertex { position, normal: normal(direction), colour, surface }
    }

    /// How far the surface falls over two cells along one axis, around a corner.
    fn fall(&self, at: usize, index: impl Fn(usize) -> usize) -> i32 {
        let (before, after) = (at.saturating_sub(1), (at + 1).min(TRACT_CELLS));
        let height = |at| i32::from(self.columns[index(at)].surface());
        (height(before) - height(after)) * if after - before == 1 { 2 } else { 1 }
    }

    /// Draws the tree or house of a cell, where it really stands.
    fn prop(&self, x: usize, z: usize, each: &mut dyn FnMut(Facet)) {
        let column = self.columns[index_of(x, z)];
        let tree = || self.looks.tree(column, self.step).filter(|_| self.step <= TREE_STEP);
        let Some(Prop { colours, surfaces, widths, heights }) =
            self.looks.house(column, self.step).or_else(tree)
        else {
            return;
        };
        let (corner, pos) =
            (self.tract.corner(), self.looks.sampled_column(self.tract.column(x, z)));
        let [x, z] = [pos.x() - corner.x(), pos.z() - corner.z()].map(|blocks| blocks as i16);
        let square = |width: i16, height: i16| {
            let y = (i16::from(column.surface()) + height).max(0);
            let along = |centre: i16, far: usize| centre - width / 2 + far as i16 * width;
            CORNERS.map(|(east, south)| [along(x, east), y, along(z, south)])
        };
        let mut draw = |part: usize, corners: [[i16; 3]; 4], direction: [i32; 3]| {
            let (normal, colour, surface) = (normal(direction), colours[part], surfaces[part]);
            each(corners.map(|position| Vertex { position, normal, colour, surface }));
        };
        // The stem starts underground, since the coarse ground may lie lower than its column's.
        let stem = [square(widths[0], -3), square(widths[0], heights[0])];
        let cap = [square(widths[1], heights[0]), square(widths[2], heights[1])];
        let cap_slant = [2 * (heights[1] - heights[0]), widths[1] - widths[2]].map(i32::from);
        let parts = [(stem, [1, 0]), (cap, cap_slant)].into_iter().enumerate();
        for (part, ([low, high], [out, up])) in parts.skip((widths[0] == 0).into()) {
            for (side, (dx, dz)) in OUTWARD.into_iter().enumerate() {
                let (next, direction) = ((side + 1) % 4, [dx as i32 * out, up, dz as i32 * out]);
                draw(part, [high[side], low[side], low[next], high[next]], direction);
            }
        }
        draw(1, cap[1], [0, 1, 0]);
    }
}

fn at_bottom(vertex: Vertex) -> Vertex {
    Vertex { position: [vertex.position[0], 0, vertex.position[2]], ..vertex }
}
