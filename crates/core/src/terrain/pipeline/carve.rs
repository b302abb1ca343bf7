//! Draws courses on the padded chunk: valleys at the nodes, and channels column by column.

use super::{
    Overlay, Pipeline,
    courses::{Course, Kind, Pass},
    grid::NODES,
    ruler::Ruler,
};
use crate::fixed::divided;
use crate::terrain::{
    cost,
    space::{Bounds, CellPoint, GridCell},
    step_budget::Resumable,
};

impl Pipeline<'_> {
    /// The cursor's entries are rows of sites. A site leaves its row once all its parts are drawn.
    pub(super) fn draw_courses(&mut self, pass: Pass) -> Resumable {
        let home = self.job.home;
        while let Some(Overlay { vicinity, .. }) =
            self.overlay.as_deref().filter(|_| self.job.has_courses)
            && let rows = &vicinity.busy[pass as usize]
            && let Some(z) = (self.job.cursor.entry.into()..vicinity.size[1].into())
                .find(|&z: &usize| rows[z & 15] != 0)
        {
            let (row, bounds) = (rows[z & 15], vicinity.bounds);
            self.job.cursor.entry = z as u16;
            let at = vicinity.cell(home, row.trailing_zeros() as u16, self.job.cursor.entry);
            self.draw_site(pass, at, &bounds)?;
            if let Some(overlay) = &mut self.overlay {
                overlay.vicinity.busy[pass as usize][z] = row & (row - 1);
            }
            self.job.cursor.part = 0;
            self.graph.budget.stepped(cost::COURSE_SITE)?;
        }
        Ok(())
    }

    /// Draws those parts of a site that come near the box, from the cursor's on.
    #[inline(always)]
    fn draw_site(&mut self, pass: Pass, at: GridCell, bounds: &Bounds) -> Resumable {
        let (home, done) = (self.job.home, self.job.cursor.part);
        let mut parts = self.graph.parts(pass, at)? >> done << done;
        let (mut edge, mut parts_of_edge) = (None, 0);
        while parts != 0 {
            let part = parts.trailing_zeros();
            if parts_of_edge >> part & 1 == 0 {
                parts_of_edge = pass.parts_of_edge(part);
                edge = if parts_of_edge == 0 {
                    None
                } else {
                    self.graph.edge(pass, at, part, home, bounds)?
                };
            }
            let course = match &edge {
                Some(edge) => self.graph.stroke(edge, part)?,
                None if parts_of_edge == 0 => self.graph.course(pass, at, part, home)?,
                None => {
                    parts &= !parts_of_edge;
                    continue;
                }
            };
            self.job.cursor.part = part as u8;
            let bank = self.graph.params.bank_width();
            if let Some(course) =
                course.filter(|it| bounds.is_near(it.ends, it.radius + it.slope.max(bank)))
            {
                self.draw(course)?;
            }
            parts &= parts - 1;
            self.job.cursor.next_part();
            self.graph.budget.stepped(cost::COURSE_PART)?;
        }
        Ok(())
    }

    /// Row 0 of the cursor stands for the nodes. In the next, its columns are all the squares.
    #[inline(never)]
    fn draw(&mut self, course: Course) -> Resumable {
        if course.kind == Kind::Landmark {
            let (x, z) = self.graph.params.unwarped(self.job.home, course.ends[0]);
            self.graph.budget.spend(cost::UNWARP);
            self.mark_monument(x, z);
            return Ok(());
        }
        let Some(overlay) = self.overlay.as_deref_mut() else { return Ok(()) };
        self.graph.budget.spend(overlay.start_marks(&mut self.job));
        self.graph.budget.afford(cost::RULER + cost::MEASURE_NODES)?;
        let (ruler, graph, job) = (Ruler::new(course), &mut self.graph, &mut self.job);
        let measures = &mut [CellPoint::default(); NODES * NODES];
        ruler.measure_nodes(overlay, measures);
        let touched = ruler.touched_squares(&graph.params, job.nodes, measures);
        graph.budget.spend(cost::RULER + cost::MEASURE_NODES);
        // Towns come after the nodes have been applied, and are levelled column by column.
        if job.cursor.row == 0 && course.kind != Kind::Town && course.slope > 0 {
            let shifted = ruler.shift_nodes(&graph.params, job.nodes, measures, self.layers);
            (job.shifted, job.cursor.row) = (true, 1);
            graph.budget.stepped(cost::VALLEY + cost::VALLEY_SHIFT * shifted)?;
        }
        while touched >> job.cursor.column != 0 {
            let node = usize::from(job.cursor.column)
                + (touched >> job.cursor.column).trailing_zeros() as usize;
            let z = divided::<{ NODES as u32 }>(node as i32) as usize;
            let marked = ruler.mark_square(
                &graph.params,
                measures,
                (node - z * NODES, z),
                self.layers,
                overlay,
            );
            job.cursor.column = node as u8 + 1;
            graph.budget.stepped(cost::MARK_SQUARE + cost::MARK_COLUMN * marked)?;
        }
        Ok(())
    }

    fn mark_monument(&mut self, block_x: i32, block_z: i32) {
        if let Some(((x, z), overlay)) =
            self.job.column_of(block_x, block_z).zip(self.overlay.as_deref_mut())
        {
            self.graph.budget.spend(overlay.mark_monument(&mut self.job, x, z));
        }
    }

    #[inline(never)]
    pub(super) fn mark_pins(&mut self) -> Resumable {
        if !self.graph.params.has_pins() {
            return Ok(());
        }
        let pins = self.graph.params.blueprint.pins().unnamed();
        while let Some(pin) = pins.get(self.job.cursor.entry.into()) {
            self.mark_monument(pin.x, pin.z);
            self.job.cursor.entry += 1;
            self.graph.budget.stepped(cost::PIN_MARK)?;
        }
        Ok(())
    }
}
