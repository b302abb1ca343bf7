//! From a point to the nearest site, whose Voronoi cell holds it.

use super::SiteGraph;
use crate::terrain::{
    cost,
    space::{Bounds, CELL, CellPoint, GridCell},
    step_budget::Resumable,
};
use bytemuck::{Pod, Zeroable};

/// The sites of a cell and of the eight around it, kept between queries.
#[derive(Clone, Copy, Default)]
pub(in crate::terrain) struct Neighbourhood {
    centre: Option<GridCell>,
    /// Seen from the centre's corner.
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

/// A cell of a padded chunk, as its offset from the job's home in four bits for each axis.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(in crate::terrain) struct NearCell(u8);

impl NearCell {
    /// A cell that only [`SiteGraph::nearest`] can tell.
    pub const UNKNOWN: Self = Self(u8::MAX);
    /// The warp takes a column up to a cell back from the home, and its site may lie in the next.
    const FIRST: i32 = -2;

    fn new(cell: GridCell, home: GridCell) -> Self {
        let [x, z] = [cell.x - home.x, cell.z - home.z].map(|at| at - Self::FIRST);
        debug_assert!((0..15).contains(&x) && (0..15).contains(&z), "the cell is near the chunk");
        Self((x | z << 4) as u8)
    }

    #[inline]
    pub fn cell(self, home: GridCell) -> Option<GridCell> {
        let [x, z] = [self.0 & 15, self.0 >> 4].map(|at| i32::from(at) + Self::FIRST);
        (self != Self::UNKNOWN).then(|| home.offset(x, z))
    }
}

/// The few sites that may be the nearest to some point of a small box.
#[derive(Default)]
pub(in crate::terrain) struct Rivals {
    /// The square of a distance within which no site of a cell beyond the nine can lie.
    sure_square: i32,
    count: usize,
    sites: [(CellPoint, NearCell); 9],
}

impl Rivals {
    pub fn count(&self) -> u32 {
        self.count as u32
    }

    /// What [`SiteGraph::nearest`] gives for a point of the box, unless all sites are far from it.
    #[inline(always)]
    pub fn nearest(&self, point: CellPoint) -> NearCell {
        let (mut least, mut nearest) = (self.sure_square, &NearCell::UNKNOWN);
        for (site, cell) in &self.sites[..self.count] {
            let square = (*site - point).dot(*site - point);
            if square < least {
                (least, nearest) = (square, cell);
            }
        }
        *nearest
    }
}

impl Neighbourhood {
    #[inline]
    fn site(&self, index: usize) -> CellPoint {
        CellPoint { x: self.sites[index][0].into(), z: self.sites[index][1].into() }
    }

    /// The first of the nearest sites, and the squares of the distances to all.
    #[inline(never)]
    fn measure(&self, point: CellPoint, squares: &mut [i32; 9]) -> usize {
        let (mut least, mut nearest) = (i32::MAX, 0);
        for (index, square) in squares.iter_mut().enumerate() {
            let gap = point - self.site(index);
            *square = gap.dot(gap);
            if *square < least {
                (least, nearest) = (*square, index);
            }
        }
        nearest
    }
}

fn around(centre: GridCell, index: usize) -> GridCell {
    centre.offset(AROUND[index][0].into(), AROUND[index][1].into())
}

impl SiteGraph<'_> {
    #[inline(never)]
    fn gather(&mut self, kept: &mut Neighbourhood, centre: GridCell) -> Resumable {
        if kept.centre != Some(centre) {
            kept.centre = None;
            for (index, kept) in kept.sites.iter_mut().enumerate() {
                let site = self.site(around(centre, index), centre)?;
                *kept = [site.x as i16, site.z as i16];
            }
            kept.centre = Some(centre);
        }
        Ok(())
    }

    /// The site nearest to a point which is seen from `home`, among the nine around it.
    #[inline(never)]
    pub fn nearest(
        &mut self,
        kept: &mut Neighbourhood,
        home: GridCell,
        point: CellPoint,
    ) -> Resumable<Nearest> {
        let (centre, mut squares) = (home.under(point), [0; 9]);
        self.gather(kept, centre)?;
        let nearest = kept.measure(point - centre.corner_from(home), &mut squares);
        let least = core::mem::replace(&mut squares[nearest], i32::MAX);
        let next = squares.into_iter().fold(i32::MAX, i32::min);
        self.budget.spend(cost::NEAREST_SITE);
        Ok(Nearest { cell: around(centre, nearest), squares: [least, next] })
    }

    /// Finds the rivals for a box of a padded chunk, which is seen from `home`.
    #[inline(never)]
    pub fn find_rivals(
        &mut self,
        kept: &mut Neighbourhood,
        home: GridCell,
        Bounds { low, high }: &Bounds,
        rivals: &mut Rivals,
    ) -> Resumable {
        let middle = CellPoint { x: (low.x + high.x) >> 1, z: (low.z + high.z) >> 1 };
        let (centre, half, mut squares) = (home.under(middle), *high - middle, [0; 9]);
        self.gather(kept, centre)?;
        let corner = centre.corner_from(home);
        let nearest = kept.measure(middle - corner, &mut squares);
        let (before, beyond) = (corner - *low, *high - corner);
        let overhang = before.x.max(before.z).max(beyond.x.max(beyond.z) - CELL).max(0);
        rivals.sure_square = (CELL - overhang).max(0).pow(2);
        rivals.count = 0;
        let (best, least) = (kept.site(nearest), squares[nearest]);
        for (index, square) in squares.iter().enumerate() {
            // The lead of one site over another is linear, so it is least at a corner of the box.
            let (site, apart) = (kept.site(index), kept.site(index) - best);
            if square - least <= 2 * (apart.x.abs() * half.x + apart.z.abs() * half.z) {
                rivals.sites[rivals.count] =
                    (corner + site, NearCell::new(around(centre, index), home));
                rivals.count += 1;
            }
        }
        self.budget.spend(cost::RIVALS);
        Ok(())
    }
}
