//! Remembers where each scattered structure tries its site in the square that was asked for last.
//! Squares are far wider than chunks, so that rules most rows out without any being read.

use super::Pipeline;
use crate::blueprint::Places;
use crate::terrain::cost;
use crate::terrain::places::{Grid, Rect, Site};
use bytemuck::{Pod, Zeroable};

/// So many scattered rows are remembered. Any after them are read each time.
const PLOTS: usize = 10;
/// Beyond the last row that there can be.
const END_ROW: u16 = 1 << 8;

/// Which scattered structures are wanted. See [`Grid::is_local`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scale {
    Local,
    Large,
    Any,
}

impl Scale {
    fn admits(self, is_local: bool) -> bool {
        self != if is_local { Self::Large } else { Self::Local }
    }
}

/// One square of a row's grid.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Plot {
    corner: [i32; 2],
    /// It is 0 until a square is known.
    side: u16,
    row: u8,
    is_local: u8,
    /// For each axis, where the site's extent begins and ends within the square.
    extent: [[u16; 2]; 2],
}

impl Plot {
    /// Whether an area lies within the square, and clear of its site.
    #[inline]
    fn rules_out(&self, area: &Rect) -> bool {
        let mut is_clear = false;
        for axis in 0..2 {
            let from = area.corner[axis].wrapping_sub(self.corner[axis]) as u32;
            let (below, [first, end]) =
                (from.saturating_add(area.size[axis] as u32), self.extent[axis]);
            if below > self.side.into() {
                return false;
            }
            is_clear |= below <= first.into() || from >= end.into();
        }
        is_clear
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Plots {
    plots: [Plot; PLOTS],
    count: u16,
    /// The scattered rows before this one have a plot. It is 0 until they have been listed.
    unlisted_row: u16,
}

impl Plots {
    #[inline(never)]
    fn list(&mut self, places: &Places) {
        let scattered = places.outline().filter(|(_, placement, _)| placement.is_scattered());
        let mut grids = scattered.filter_map(|(row, ..)| Grid::new(places, row));
        for (plot, grid) in self.plots.iter_mut().zip(&mut grids) {
            (plot.row, plot.is_local) = (grid.row, grid.is_local().into());
            self.count += 1;
        }
        self.unlisted_row = grids.next().map_or(END_ROW, |grid| grid.row.into());
    }

    /// The first row from `first_row` on that may be of this scale and have a site in an area.
    #[inline(never)]
    fn next_row(&self, scale: Scale, area: &Rect, first_row: u16) -> u16 {
        let mut plots = self.plots.iter().take(self.count.into());
        let may_meet = |plot: &&Plot| {
            u16::from(plot.row) >= first_row
                && scale.admits(plot.is_local != 0)
                && !plot.rules_out(area)
        };
        plots.find(may_meet).map_or(self.unlisted_row.max(first_row), |plot| plot.row.into())
    }
}

impl<'a> Pipeline<'a> {
    /// The grid of the first scattered row from `first_row` on that may have a site in an area.
    #[inline(never)]
    pub(super) fn next_grid(
        &mut self,
        places: &Places<'a>,
        scale: Scale,
        area: &Rect,
        first_row: u16,
    ) -> Option<Grid<'a>> {
        let (plots, mut units) = (&mut self.works()?.plots, cost::RECALL_PLOTS);
        if plots.unlisted_row == 0 {
            plots.list(places);
            units += u32::from(plots.count) * cost::GRID;
        }
        let row = plots.next_row(scale, area, first_row);
        self.graph.budget.spend(units);
        if row >= END_ROW {
            return None;
        }
        let rows = (row as u8..=u8::MAX).map_while(|row| Some((row, places.placement(row)?)));
        rows.filter(|(_, placement)| placement.is_scattered()).find_map(|(row, _)| {
            self.graph.budget.spend(cost::GRID);
            Grid::new(places, row).filter(|grid| scale.admits(grid.is_local()))
        })
    }

    /// The site of one square of a grid, which is then remembered.
    #[inline(never)]
    pub(super) fn site_in(&mut self, grid: &Grid<'a>, square: [i32; 2]) -> Site<'a> {
        let site = grid.site(&self.graph.params, square);
        self.graph.budget.spend(cost::STRUCTURE_SITE);
        let plots = self.works().map_or(&mut [][..], |works| &mut works.plots.plots);
        if let Some(plot) = plots.iter_mut().find(|plot| plot.row == grid.row)
            && let Ok(side) = u16::try_from(grid.side)
        {
            (plot.corner, plot.side) = (square.map(|at| at * grid.side), side);
            let extent = site.extent().seen_from(plot.corner);
            for (axis, span) in plot.extent.iter_mut().enumerate() {
                let along = extent.along(axis);
                *span = [along.start, along.end].map(|at| at.clamp(0, side.into()) as u16);
            }
        }
        site
    }
}
