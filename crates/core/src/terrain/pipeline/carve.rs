//! Draws courses on the padded chunk: valleys at the nodes, and channels column by column.

use super::{
    ChunkJob, Layers, Overlay, Pipeline,
    courses::{Course, Kind, Pass},
    grid::{Area, NODES, PADDED},
    marks::Mark,
};
use crate::blueprint::Setting;
use crate::fixed::{FULL, length, lerp, root, scale, smoothstep};
use crate::terrain::{
    cost,
    params::{BLOCK, Params},
    space::{Bounds, CellPoint, GridCell},
    step_budget::Resumable,
};
use bytemuck::{Pod, Zeroable};

/// A course, ready to measure points against.
struct Ruler {
    course: Course,
    /// Its direction, of length [`FULL`].
    heading: CellPoint,
    length: i32,
    /// 2^24 over its length, and over its slope's width.
    per_length: i32,
    per_slope: i32,
}

impl Ruler {
    fn new(course: Course) -> Self {
        let span = course.ends[1] - course.ends[0];
        let length = root(span.dot(span));
        let per_length = (1 << 24) / length.max(1);
        let heading =
            if length == 0 { CellPoint { x: FULL, z: 0 } } else { span.scaled(per_length) };
        Self { course, heading, length, per_length, per_slope: (1 << 24) / course.slope.max(1) }
    }

    /// A point as its distances along the course and to one side.
    #[inline]
    fn measure(&self, overlay: &Overlay, node: usize) -> CellPoint {
        let point = CellPoint { x: overlay.x[node].into(), z: overlay.z[node].into() }
            - self.course.ends[0];
        CellPoint { x: self.heading.dot(point) >> 12, z: self.heading.cross(point) >> 12 }
    }

    /// How far a measured point lies outside the stroke; negative inside.
    #[inline]
    fn outside(&self, measured: CellPoint) -> i32 {
        let beyond = (-measured.x).max(measured.x - self.length);
        let from_line = if beyond > 0 { length(beyond, measured.z) } else { measured.z.abs() };
        from_line - self.course.radius
    }

    #[inline]
    fn level(&self, measured: CellPoint) -> i32 {
        let [from, to] = self.course.levels;
        if measured.x >= self.length {
            to
        } else {
            lerp(from, to, (measured.x.max(0) * self.per_length) >> 12)
        }
    }

    /// How strongly the ground is drawn to the level, this far outside.
    #[inline]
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

    fn shift_nodes(
        &self,
        params: &Params,
        job: &ChunkJob,
        layers: &mut Layers,
        overlay: &Overlay,
        z: usize,
    ) {
        for x in job.nodes.xs() {
            let node = z * NODES + x;
            let measured = self.measure(overlay, node);
            let outside = self.outside(measured);
            if outside >= self.course.slope {
                continue;
            }
            let laid = i32::from(layers.ground[4 * (z * PADDED + x)]);
            let (ground, level) = (laid + i32::from(layers.shift[node]), self.level(measured));
            let target = match self.course.kind {
                // At its mouth a river must not silt up the sea.
                Kind::Water(_) if level < params.sea + BLOCK => ground.min(level + BLOCK / 2),
                Kind::Water(_) => level + BLOCK / 2,
                _ => level,
            };
            layers.shift[node] =
                (lerp(ground, target, self.pull(outside)) - laid).clamp(-0x7fff, 0x7fff) as i16;
        }
    }

    /// The measured corners of the square south-east of a node, unless the course passes it by.
    fn square(&self, params: &Params, overlay: &Overlay, node: usize) -> Option<[CellPoint; 4]> {
        let corners = [0, 1, NODES, NODES + 1].map(|step| self.measure(overlay, node + step));
        let reach = self.course.radius + self.column_reach(params);
        let all = |beyond: &dyn Fn(&CellPoint) -> bool| corners.iter().all(beyond);
        let misses = all(&|at| at.z >= reach)
            || all(&|at| at.z <= -reach)
            || all(&|at| at.x <= -reach)
            || all(&|at| at.x >= self.length + reach);
        (!misses).then_some(corners)
    }

    fn mark_square(
        &self,
        params: &Params,
        layers: &mut Layers,
        overlay: &mut Overlay,
        (x, z): (usize, usize),
        corners: [CellPoint; 4],
    ) {
        let reach = self.column_reach(params);
        for south in 0..4 {
            let [west, east] =
                [0, 1].map(|side| corners[side] * (4 - south) + corners[side + 2] * south);
            let mut sixteenths = west * 4;
            let (z, mut marked) = (z + south as usize, 0);
            let row = z * PADDED + x;
            for (mark, ground) in
                overlay.marks[row..row + 4].iter_mut().zip(&mut layers.ground[row..row + 4])
            {
                let measured = CellPoint { x: sixteenths.x >> 4, z: sixteenths.z >> 4 };
                sixteenths = sixteenths + (east - west);
                let outside = self.outside(measured);
                marked >>= 1;
                if outside >= reach {
                    continue;
                }
                marked |= 8;
                match self.course.kind {
                    Kind::Water(terrain) => {
                        let level = self.level(measured);
                        mark.pass_water((level / BLOCK) as u8, level >= params.sea + BLOCK);
                        if outside < 0 {
                            let depth = (1..4)
                                .filter(|depth| -outside > 3 * depth * params.block_width / 2)
                                .count();
                            mark.flood(terrain, (level / BLOCK) as u8, depth as u8);
                        }
                    }
                    Kind::Road => mark.set(Mark::ROAD),
                    Kind::Mound | Kind::Landmark => {}
                    Kind::Town => {
                        *ground = lerp((*ground).into(), self.course.levels[0], self.pull(outside))
                            as i16;
                        if outside < 0 {
                            mark.set(Mark::TOWN);
                        }
                    }
                }
            }
            overlay.marked_columns[z] |= marked << x;
        }
    }
}

/// The sites whose courses may reach the padded chunk.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vicinity {
    /// The box that holds the nodes.
    pub bounds: Bounds,
    /// The first cell, from the job's home, and the cells across and down. Even the smallest
    /// cells make these fewer than 16.
    first: [i8; 2],
    size: [u8; 2],
    /// For each pass and row, a bit for each site that has something to draw.
    busy: [[u16; 16]; 4],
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

    fn cell(&self, home: GridCell, x: u16, z: u16) -> GridCell {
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

    /// The cursor's entries are rows of sites. A site leaves its row once all its parts are drawn.
    pub(super) fn draw_courses(&mut self, pass: Pass) -> Resumable {
        let home = self.job.home;
        while let Some(Overlay { vicinity, .. }) =
            self.overlay.as_deref().filter(|_| self.job.has_courses)
            && self.job.cursor.entry < vicinity.size[1].into()
        {
            let (z, bounds) = (usize::from(self.job.cursor.entry) & 15, vicinity.bounds);
            let row = vicinity.busy[pass as usize][z];
            if row == 0 {
                self.job.cursor.entry += 1;
                continue;
            }
            let at = vicinity.cell(home, row.trailing_zeros() as u16, self.job.cursor.entry);
            let parts = self.graph.parts_near(pass, at, home, &bounds)?;
            while parts >> self.job.cursor.part != 0 {
                if parts >> self.job.cursor.part & 1 != 0
                    && let Some(course) =
                        self.graph.course(pass, at, self.job.cursor.part.into(), home)?
                    && bounds.is_near(
                        course.ends,
                        course.radius + course.slope.max(self.graph.params.bank_width()),
                    )
                {
                    self.draw(course)?;
                }
                self.job.cursor.next_part();
                self.graph.budget.stepped(cost::COURSE_PART)?;
            }
            if let Some(overlay) = &mut self.overlay {
                overlay.vicinity.busy[pass as usize][z] = row & (row - 1);
            }
            self.job.cursor.part = 0;
            self.graph.budget.stepped(cost::COURSE_SITE)?;
        }
        Ok(())
    }

    fn draw(&mut self, course: Course) -> Resumable {
        if course.kind == Kind::Landmark {
            let (x, z) = self.graph.params.unwarped(self.job.home, course.ends[0]);
            self.graph.budget.spend(cost::UNWARP);
            self.mark_monument(x, z);
            return Ok(());
        }
        let Some(overlay) = self.overlay.as_deref_mut() else { return Ok(()) };
        self.graph.budget.spend(overlay.start_marks(&mut self.job));
        self.graph.budget.may_work()?;
        let (ruler, graph, job) = (Ruler::new(course), &mut self.graph, &mut self.job);
        graph.budget.spend(cost::RULER);
        // In each row, column 0 stands for all its nodes, and the others for the squares below them.
        while let Some(z) = job.nodes.row(job.cursor.row) {
            let x = job.nodes.xs().start + usize::from(job.cursor.column);
            let mut units = cost::SKIP;
            if job.cursor.column == 0 {
                // Towns come after the nodes have been applied, and are levelled column by column.
                if course.kind != Kind::Town && course.slope > 0 {
                    ruler.shift_nodes(&graph.params, job, self.layers, overlay, z);
                    (job.shifted, units) = (true, cost::VALLEY_ROW);
                }
            } else if let Some(corners) = ruler.square(&graph.params, overlay, z * NODES + x - 1) {
                ruler.mark_square(
                    &graph.params,
                    self.layers,
                    overlay,
                    (4 * (x - 1), 4 * z),
                    corners,
                );
                units = cost::MARK_SQUARE;
            } else {
                units = cost::MISS_SQUARE;
            }
            let is_row_done = x + 1 == job.nodes.xs().end || z + 1 == job.nodes.zs().end;
            job.cursor.column += 1;
            if is_row_done {
                job.cursor.next_row();
            }
            graph.budget.stepped(units)?;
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
