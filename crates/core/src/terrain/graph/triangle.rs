//! From a point to the triangle of sites that holds it.

use super::SiteGraph;
use crate::fixed::scale;
use crate::terrain::{
    cost,
    space::{CELL, CellPoint, GridCell},
    step_budget::Resumable,
};

/// Three neighbouring sites, clockwise.
#[derive(Clone, Copy, Default)]
pub(in crate::terrain) struct Triangle {
    pub cells: [GridCell; 3],
    first: CellPoint,
    /// The ways from the first corner to the second, and from the third to the first.
    edges: [CellPoint; 2],
    /// For the side opposite each corner, the least doubled area that a point spans with it if it is
    /// inside: 0 if the points on that side are the triangle's own, else 1.
    least: [i32; 3],
    /// Twice its area, and 2^30 over that.
    area: i32,
    per_area: i32,
}

impl Triangle {
    fn lay(&mut self, a: CellPoint, b: CellPoint, c: CellPoint) {
        let least = |edge: CellPoint| i32::from(edge.z < 0 || edge.z == 0 && edge.x <= 0);
        (self.first, self.edges, self.area) = (a, [b - a, a - c], (b - a).cross(c - a));
        self.least = [least(c - b), least(a - c), least(b - a)];
    }

    /// The weights of the second and third corner, if the point is inside. A point on an edge
    /// belongs to exactly one of the two triangles there.
    #[cfg_attr(thumbv4t, inline(always))]
    #[cfg_attr(not(thumbv4t), inline)]
    pub fn weigh(&self, point: CellPoint) -> Option<[i32; 2]> {
        let point = point - self.first;
        let second = self.edges[1].cross(point);
        if second < self.least[1] {
            return None;
        }
        let third = self.edges[0].cross(point);
        if third < self.least[2] || self.area - second - third < self.least[0] {
            return None;
        }
        Some([(second * self.per_area) >> 18, (third * self.per_area) >> 18])
    }
}

/// A value that is spanned between the corners of a [`Triangle`].
#[derive(Clone, Copy, Default)]
pub(in crate::terrain) struct Plane {
    first: i32,
    /// How much greater it is at the second corner and at the third.
    rises: [i32; 2],
}

impl Plane {
    #[inline]
    pub fn through([a, b, c]: [i32; 3]) -> Self {
        Self { first: a, rises: [b - a, c - a] }
    }

    /// The value at a point with these weights.
    #[inline]
    pub fn at(&self, weights: [i32; 2]) -> i32 {
        self.first + scale(self.rises[0], weights[0]) + scale(self.rises[1], weights[1])
    }
}

impl SiteGraph<'_> {
    /// Finds the triangle that holds a point which is seen from `home`.
    #[inline(never)]
    pub fn find_triangle(
        &mut self,
        home: GridCell,
        point: CellPoint,
        found: &mut Triangle,
    ) -> Resumable {
        // It is in one of the four quads that have the point's own cell for a corner.
        let own = home.under(point);
        let likeliest = home.under(point - CellPoint { x: CELL / 2, z: CELL / 2 });
        let other = GridCell { x: 2 * own.x - 1 - likeliest.x, z: 2 * own.z - 1 - likeliest.z };
        for attempt in 0..4 {
            let x = if attempt & 1 == 0 { likeliest.x } else { other.x };
            let quad = GridCell { x, z: if attempt & 2 == 0 { likeliest.z } else { other.z } };
            found.per_area = 0;
            let cells = [quad, quad.offset(1, 0), quad.offset(1, 1), quad.offset(0, 1)];
            let mut sites = [CellPoint::default(); 4];
            for (site, cell) in sites.iter_mut().zip(cells) {
                *site = self.site(cell, home)?;
            }
            let first = usize::from(!self.splits_falling(quad)?);
            self.budget.spend(cost::QUAD);
            for start in [first, first + 2] {
                let [a, b, c] = [start & 3, (start + 1) & 3, (start + 2) & 3];
                found.lay(sites[a], sites[b], sites[c]);
                if found.weigh(point).is_some() {
                    found.cells = [cells[a], cells[b], cells[c]];
                    found.per_area = (1 << 30) / found.area.max(1);
                    self.budget.spend(cost::TRIANGLE_AREA);
                    return Ok(());
                }
            }
        }
        debug_assert!(false, "the triangles tile the plane");
        Ok(())
    }
}
