//! The cell that holds each column: a square region, or the Voronoi cell of a site.

use super::{
    Pipeline,
    grid::{Area, NODES, PADDED, Square, between},
};
use crate::blueprint::Setting;
use crate::built::HAS_CONTINENT;
use crate::terrain::{
    cost,
    graph::{NearCell, Neighbourhood, Rivals},
    space::{CellPoint, GridCell},
    step_budget::Resumable,
};

/// The words that the cells of all columns take.
pub(in crate::terrain) const NOTED_CELL_WORDS: usize = (PADDED * PADDED).div_ceil(4);

impl Pipeline<'_> {
    /// The cells that are noted for the columns from (x, z) on.
    #[inline]
    fn noted_cells(&self, x: usize, z: usize) -> &[NearCell] {
        &bytemuck::cast_slice(self.seams)[z * PADDED + x..]
    }

    /// Notes the Voronoi cell of every column, a square between four nodes at a time.
    #[inline(never)]
    pub(super) fn find_cells(&mut self) -> Resumable {
        let Some(overlay) = self.overlay.as_deref() else { return Ok(()) };
        let (graph, job) = (&mut self.graph, &mut self.job);
        let (mut kept, mut rivals) = (Neighbourhood::default(), Rivals::default());
        let squares = Area { last: job.nodes.last.map(|node| node - 1), ..job.nodes };
        while let Some((x, z)) = squares.place(&mut job.cursor) {
            let first = [x as u8, z as u8];
            let corners = Area { first, last: first.map(|node| node + 1) };
            graph.find_rivals(&mut kept, job.home, &overlay.bounds(corners), &mut rivals)?;
            // The last squares also take the columns under their far nodes.
            let size = [0, 1].map(|axis| 4 + usize::from(first[axis] == squares.last[axis]));
            let square =
                Square([0, 1, NODES, NODES + 1].map(|step| overlay.point(z * NODES + x + step)));
            let cells = &mut bytemuck::cast_slice_mut(self.seams)[4 * (z * PADDED + x)..];
            for (south, row) in cells.chunks_mut(PADDED).take(size[1]).enumerate() {
                note_cells(&rivals, &square, south, &mut row[..size[0]]);
            }
            job.cursor.column += 1;
            graph.budget.stepped(cost::CELL_SQUARE + cost::CELL_RIVAL * rivals.count())?;
        }
        Ok(())
    }

    /// The square region that holds a column of the padded chunk.
    pub(super) fn region(&self, x: usize, z: usize) -> GridCell {
        let (size, (x, z)) = (self.graph.params.get(Setting::CellSize), self.job.block(x, z));
        // A few steps from the home cell are cheaper than a division.
        let mut region = self.job.home;
        while (region.x + 1) * size <= x {
            region.x += 1;
        }
        while (region.z + 1) * size <= z {
            region.z += 1;
        }
        region
    }

    /// How many columns from (x, z) eastward lie in its region.
    pub(super) fn columns_in_region(&self, x: usize, z: usize) -> usize {
        let end = (self.region(x, z).x + 1) * self.graph.params.get(Setting::CellSize);
        (end - self.job.block(x, z).0) as usize
    }

    /// The Voronoi cell that holds a column of the padded chunk.
    #[inline(never)]
    pub(super) fn voronoi_cell(
        &mut self,
        kept: &mut Neighbourhood,
        x: usize,
        z: usize,
    ) -> Resumable<GridCell> {
        let (true, Some(overlay)) = (HAS_CONTINENT, &self.overlay) else {
            return Ok(self.region(x, z));
        };
        if self.graph.params.notes_cells()
            && let Some(cell) = self.noted_cells(x, z)[0].cell(self.job.home)
        {
            self.graph.budget.spend(cost::NOTED_CELL);
            return Ok(cell);
        }
        let point = CellPoint { x: between(&overlay.x, x, z), z: between(&overlay.z, x, z) };
        self.graph.budget.spend(cost::COLUMN_PLACE);
        Ok(self.graph.nearest(kept, self.job.home, point)?.cell)
    }

    /// How many of so many columns from (x, z) eastward are noted as lying in its Voronoi cell.
    #[inline(never)]
    pub(super) fn columns_in_cell(&self, x: usize, z: usize, most: usize) -> usize {
        match &self.noted_cells(x, z)[..most] {
            cells @ &[first, ..] if first != NearCell::UNKNOWN => {
                cells.iter().position(|&cell| cell != first).unwrap_or(most)
            }
            _ => most.min(1),
        }
    }
}

#[inline(never)]
#[cfg_attr(thumbv4t, instruction_set(arm::a32))]
fn note_cells(rivals: &Rivals, square: &Square, south: usize, row: &mut [NearCell]) {
    let mut points = square.row(south);
    for cell in row {
        *cell = rivals.nearest(points.advance());
    }
}
