//! From a point to the sites around it: the triangle that holds it, or the nearest.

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
    corners: [CellPoint; 3],
    /// 2^30 over twice its area.
    per_area: i32,
}

impl Triangle {
    /// The weights of the second and third corner, if the point is inside. A point on an edge
    /// belongs to exactly one of the two triangles there.
    #[inline]
    pub fn weigh(&self, point: CellPoint) -> Option<[i32; 2]> {
        let [a, b, c] = self.corners;
        let side = |from: CellPoint, to: CellPoint| {
            let (edge, area) = (to - from, (to - from).cross(point - from));
            (area > 0 || area == 0 && (edge.z, edge.x) > (0, 0)).then_some(area)
        };
        side(b, c)?;
        Some([side(c, a)?, side(a, b)?].map(|area| (area * self.per_area) >> 18))
    }

    #[inline]
    pub fn blend([a, b, c]: [i32; 3], weights: [i32; 2]) -> i32 {
        a + scale(b - a, weights[0]) + scale(c - a, weights[1])
    }
}

/// The sites of a cell and of the eight around it, kept between queries.
#[derive(Clone, Copy, Default)]
pub(in crate::terrain) struct Neighbourhood {
    centre: Option<GridCell>,
    sites: [[i16; 2]; 9],
}

/// The Voronoi cell that holds a point.
pub(in crate::terrain) struct Nearest {
    pub cell: GridCell,
    /// The squares of the distances to its site and to the next nearest.
    pub squares: [i32; 2],
}

const AROUND: [[i8; 2]; 9] =
    [[-1, -1], [0, -1], [1, -1], [-1, 0], [0, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

impl SiteGraph<'_> {
    /// The triangle that holds a point which is seen from `home`.
    pub fn triangle(&mut self, home: GridCell, point: CellPoint) -> Resumable<Triangle> {
        // It is in one of the four quads that have the point's own cell for a corner.
        let own = home.under(point);
        let likeliest = home.under(point - CellPoint { x: CELL / 2, z: CELL / 2 });
        let other = GridCell { x: 2 * own.x - 1 - likeliest.x, z: 2 * own.z - 1 - likeliest.z };
        for attempt in 0..4 {
            let x = if attempt & 1 == 0 { likeliest.x } else { other.x };
            let quad = GridCell { x, z: if attempt & 2 == 0 { likeliest.z } else { other.z } };
            let cells = [quad, quad.offset(1, 0), quad.offset(1, 1), quad.offset(0, 1)];
            let mut sites = [CellPoint::default(); 4];
            for (site, cell) in sites.iter_mut().zip(cells) {
                *site = self.site(cell, home)?;
            }
            let first = usize::from(!self.splits_falling(quad)?);
            self.budget.spend(cost::QUAD);
            for start in [first, first + 2] {
                let turn = [start & 3, (start + 1) & 3, (start + 2) & 3];
                let corners @ [a, b, c] = turn.map(|index| sites[index]);
                let triangle =
                    Triangle { cells: turn.map(|index| cells[index]), corners, per_area: 0 };
                if triangle.weigh(point).is_some() {
                    self.budget.spend(cost::TRIANGLE_AREA);
                    return Ok(Triangle {
                        per_area: (1 << 30) / (b - a).cross(c - a).max(1),
                        ..triangle
                    });
                }
            }
        }
        debug_assert!(false, "the triangles tile the plane");
        Ok(Triangle { cells: [own; 3], ..Triangle::default() })
    }

    /// The site nearest to a point which is seen from `home`.
    pub fn nearest(
        &mut self,
        kept: &mut Neighbourhood,
        home: GridCell,
        point: CellPoint,
    ) -> Resumable<Nearest> {
        let centre = home.under(point);
        if kept.centre != Some(centre) {
            kept.centre = None;
            for (kept, [x, z]) in kept.sites.iter_mut().zip(AROUND) {
                let site = self.site(centre.offset(x.into(), z.into()), centre)?;
                *kept = [site.x as i16, site.z as i16];
            }
            kept.centre = Some(centre);
        }
        let point = point - centre.corner_from(home);
        let (mut squares, mut nearest) = ([i32::MAX; 2], [0; 2]);
        for (&[x, z], offset) in kept.sites.iter().zip(AROUND) {
            let gap = point - CellPoint { x: x.into(), z: z.into() };
            let square = gap.dot(gap);
            squares[1] = squares[1].min(square.max(squares[0]));
            if square < squares[0] {
                (squares[0], nearest) = (square, offset);
            }
        }
        self.budget.spend(cost::NEAREST_SITE);
        Ok(Nearest { cell: centre.offset(nearest[0].into(), nearest[1].into()), squares })
    }
}
