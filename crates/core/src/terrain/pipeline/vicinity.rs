//! Finds the sites around a chunk that have something to draw.

use super::{Overlay, Pipeline, grid::Area};
use crate::blueprint::Setting;
use crate::terrain::{
    cost,
    space::{Bounds, GridCell},
    step_budget::Resumable,
};
use bytemuck::{Pod, Zeroable};

/// The sites whose courses may reach the padded chunk.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vicinity {
    /// The box that holds the nodes.
    pub bounds: Bounds,
    /// The first cell, from the job's home, and the cells across and down. Even the smallest
    /// cells make these fewer than 16.
    first: [i8; 2],
    pub size: [u8; 2],
    /// For each pass and row, a bit for each site that has something to draw.
    pub busy: [[u16; 16]; 4],
}

impl Vicinity {
    #[inline(never)]
    fn around(nodes: Area, overlay: &Overlay, reach: i32) -> Self {
        let Bounds { low, high } = overlay.bounds(nodes);
        let (first, last) = (GridCell::default().under(low), GridCell::default().under(high));
        Self {
            bounds: Bounds { low, high },
            first: [first.x, first.z].map(|at| (at - reach) as i8),
            size: [last.x - first.x, last.z - first.z]
                .map(|span| (span + 1 + 2 * reach).min(16) as u8),
            busy: [[0; 16]; 4],
        }
    }

    pub fn cell(&self, home: GridCell, x: u16, z: u16) -> GridCell {
        home.offset(
            i32::from(self.first[0]) + i32::from(x),
            i32::from(self.first[1]) + i32::from(z),
        )
    }
}

impl Pipeline<'_> {
    #[inline(never)]
    pub(super) fn scan_vicinity(&mut self) -> Resumable {
        let (graph, job) = (&mut self.graph, &mut self.job);
        let has_courses = [Setting::Rivers, Setting::Towns, Setting::Landmarks]
            .map(|switch| graph.params.is_on(switch));
        job.has_courses = has_courses != [false; 3] || graph.params.has_pins();
        let Some(overlay) = self.overlay.as_deref_mut().filter(|_| job.has_courses) else {
            return Ok(());
        };
        if !job.cursor.is_prepared {
            overlay.vicinity = Vicinity::around(job.nodes, overlay, graph.params.course_reach());
            job.cursor.is_prepared = true;
            graph.budget.stepped(cost::VICINITY)?;
        }
        let vicinity = &mut overlay.vicinity;
        while job.cursor.row < vicinity.size[1] {
            while job.cursor.column < vicinity.size[0] {
                let x = job.cursor.column.into();
                let passes =
                    graph.busy_passes(vicinity.cell(job.home, x, job.cursor.row.into()))?;
                for (pass, rows) in vicinity.busy.iter_mut().enumerate().filter(|_| passes != 0) {
                    rows[usize::from(job.cursor.row) & 15] |= (passes as u16 >> pass & 1) << x;
                }
                job.cursor.column += 1;
                graph.budget.stepped(cost::VICINITY_SITE)?;
            }
            job.cursor.next_row();
        }
        Ok(())
    }
}
