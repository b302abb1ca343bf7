//! Draws courses on the sheet: valleys at the nodes, and channels column by column.

use super::{
    Job, Overlay, Sheet, Workshop,
    courses::{Bounds, Course, Kind, Pass},
    grid::{Area, NODES, SHEET},
    marks::Mark,
};
use crate::blueprint::Setting;
use crate::fixed::{FULL, length, lerp, root, scale, smoothstep};
use crate::terrain::{
    meter::Step,
    plan::{BLOCK, Plan},
    space::{Cell, Point, UNWARP_UNITS},
};
use bytemuck::{Pod, Zeroable};

/// A course, ready to measure points against.
struct Ruler {
    course: Course,
    /// Its direction, of length [`FULL`].
    heading: Point,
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
        let heading = if length == 0 { Point { x: FULL, z: 0 } } else { span.scaled(per_length) };
        Self { course, heading, length, per_length, per_slope: (1 << 24) / course.slope.max(1) }
    }

    /// A point as its distances along the course and to one side.
    #[inline]
    fn measure(&self, overlay: &Overlay, node: usize) -> Point {
        let point =
            Point { x: overlay.x[node].into(), z: overlay.z[node].into() } - self.course.ends[0];
        Point { x: self.heading.dot(point) >> 12, z: self.heading.cross(point) >> 12 }
    }

    /// How far a measured point lies outside the stroke; negative inside.
    #[inline]
    fn outside(&self, measured: Point) -> i32 {
        let beyond = (-measured.x).max(measured.x - self.length);
        let from_line = if beyond > 0 { length(beyond, measured.z) } else { measured.z.abs() };
        from_line - self.course.radius
    }

    #[inline]
    fn level(&self, measured: Point) -> i32 {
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
    fn column_reach(&self, plan: &Plan) -> i32 {
        match self.course.kind {
            Kind::Water(_) => plan.bank_width(),
            Kind::Town => self.course.slope,
            Kind::Road | Kind::Mound | Kind::Landmark => 0,
        }
    }

    fn shift_nodes(&self, plan: &Plan, job: &Job, sheet: &mut Sheet, overlay: &Overlay, z: usize) {
        for x in job.nodes.xs() {
            let node = z * NODES + x;
            let measured = self.measure(overlay, node);
            let outside = self.outside(measured);
            if outside >= self.course.slope {
                continue;
            }
            let laid = i32::from(sheet.ground[4 * (z * SHEET + x)]);
            let (ground, level) = (laid + i32::from(sheet.shift[node]), self.level(measured));
            let target = match self.course.kind {
                // At its mouth a river must not silt up the sea.
                Kind::Water(_) if level < plan.sea + BLOCK => ground.min(level + BLOCK / 2),
                Kind::Water(_) => level + BLOCK / 2,
                _ => level,
            };
            sheet.shift[node] =
                (lerp(ground, target, self.pull(outside)) - laid).clamp(-0x7fff, 0x7fff) as i16;
        }
    }

    /// The measured corners of the square south-east of a node, unless the course passes it by.
    fn square(&self, plan: &Plan, overlay: &Overlay, node: usize) -> Option<[Point; 4]> {
        let corners = [0, 1, NODES, NODES + 1].map(|step| self.measure(overlay, node + step));
        let reach = self.course.radius + self.column_reach(plan);
        let all = |beyond: &dyn Fn(&Point) -> bool| corners.iter().all(beyond);
        let misses = all(&|at| at.z >= reach)
            || all(&|at| at.z <= -reach)
            || all(&|at| at.x <= -reach)
            || all(&|at| at.x >= self.length + reach);
        (!misses).then_some(corners)
    }

    fn mark_square(
        &self,
        plan: &Plan,
        sheet: &mut Sheet,
        overlay: &mut Overlay,
        (x, z): (usize, usize),
        corners: [Point; 4],
    ) {
        let reach = self.column_reach(plan);
        let times = |point: Point, factor: i32| Point { x: point.x * factor, z: point.z * factor };
        for south in 0..4 {
            let [west, east] = [0, 1]
                .map(|side| times(corners[side], 4 - south) + times(corners[side + 2], south));
            let mut sixteenths = times(west, 4);
            let (z, mut marked) = (z + south as usize, 0);
            let row = z * SHEET + x;
            for (mark, ground) in
                overlay.marks[row..row + 4].iter_mut().zip(&mut sheet.ground[row..row + 4])
            {
                let measured = Point { x: sixteenths.x >> 4, z: sixteenths.z >> 4 };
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
                        mark.pass_water((level / BLOCK) as u8, level >= plan.sea + BLOCK);
                        if outside < 0 {
                            let depth = (1..4)
                                .filter(|depth| -outside > 3 * depth * plan.block_width / 2)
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

/// The sites whose courses may reach the sheet.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vicinity {
    /// The box that holds the nodes.
    bounds: Bounds,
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
        let [mut low, mut high] = [i32::MAX, i32::MIN].map(|end| Point { x: end, z: end });
        for z in nodes.zs() {
            for (&x, &z) in
                overlay.x[z * NODES..][nodes.xs()].iter().zip(&overlay.z[z * NODES..][nodes.xs()])
            {
                (low.x, high.x) = (low.x.min(x.into()), high.x.max(x.into()));
                (low.z, high.z) = (low.z.min(z.into()), high.z.max(z.into()));
            }
        }
        let (first, last) = (Cell::default().under(low), Cell::default().under(high));
        Self {
            bounds: Bounds { low, high },
            first: [first.x, first.z].map(|at| (at - reach) as i8),
            size: [last.x - first.x, last.z - first.z]
                .map(|span| (span + 1 + 2 * reach).min(16) as u8),
            busy: [[0; 16]; 4],
        }
    }

    fn cell(&self, home: Cell, x: u16, z: u16) -> Cell {
        home.offset(
            i32::from(self.first[0]) + i32::from(x),
            i32::from(self.first[1]) + i32::from(z),
        )
    }
}

impl Workshop<'_> {
    #[inline(never)]
    pub(super) fn scan_vicinity(&mut self) -> Step {
        let (land, job) = (&mut self.land, &mut self.job);
        let has_courses = [Setting::Rivers, Setting::Towns, Setting::Landmarks]
            .map(|switch| land.plan.is_on(switch));
        job.has_courses = has_courses != [false; 3] || land.plan.has_pins;
        let Some(overlay) = self.overlay.as_deref_mut().filter(|_| job.has_courses) else {
            return Ok(());
        };
        if job.least == 0 {
            (overlay.vicinity, job.least) =
                (Vicinity::around(job.nodes, overlay, land.plan.course_reach()), 1);
            land.meter.stepped(40)?;
        }
        let vicinity = &mut overlay.vicinity;
        while job.major < vicinity.size[1].into() {
            while job.minor < vicinity.size[0] {
                let x = job.minor.into();
                let passes = land.busy_passes(vicinity.cell(job.home, x, job.major))?;
                for (pass, rows) in vicinity.busy.iter_mut().enumerate().filter(|_| passes != 0) {
                    rows[usize::from(job.major) & 15] |= (passes as u16 >> pass & 1) << x;
                }
                job.minor += 1;
                land.meter.stepped(1)?;
            }
            (job.major, job.minor) = (job.major + 1, 0);
        }
        Ok(())
    }

    /// The cursors count rows of sites, a site's parts, and the steps of drawing one.
    pub(super) fn draw_courses(&mut self, pass: Pass) -> Step {
        let home = self.job.home;
        while let Some(Overlay { vicinity, .. }) =
            self.overlay.as_deref().filter(|_| self.job.has_courses)
            && self.job.major < vicinity.size[1].into()
        {
            let (z, bounds) = (usize::from(self.job.major) & 15, vicinity.bounds);
            let row = vicinity.busy[pass as usize][z];
            if row == 0 {
                self.job.major += 1;
                continue;
            }
            let at = vicinity.cell(home, row.trailing_zeros() as u16, self.job.major);
            let parts = self.land.parts_near(pass, at, home, &bounds)?;
            while parts >> self.job.minor != 0 {
                if parts >> self.job.minor & 1 != 0
                    && let Some(course) = self.land.course(pass, at, self.job.minor.into(), home)?
                    && bounds.is_near(
                        course.ends,
                        course.radius + course.slope.max(self.land.plan.bank_width()),
                    )
                {
                    self.draw(course)?;
                }
                (self.job.minor, self.job.least) = (self.job.minor + 1, 0);
                self.land.meter.stepped(3)?;
            }
            if let Some(overlay) = &mut self.overlay {
                overlay.vicinity.busy[pass as usize][z] = row & (row - 1);
            }
            self.job.minor = 0;
            self.land.meter.stepped(5)?;
        }
        Ok(())
    }

    fn draw(&mut self, course: Course) -> Step {
        if course.kind == Kind::Landmark {
            let (x, z) = self.land.plan.unwarped(self.job.home, course.ends[0]);
            self.land.meter.spend(UNWARP_UNITS);
            self.mark_monument(x, z);
            return Ok(());
        }
        self.start_marks();
        self.land.meter.may_work()?;
        let Some(overlay) = self.overlay.as_deref_mut() else { return Ok(()) };
        let (ruler, land, job) = (Ruler::new(course), &mut self.land, &mut self.job);
        land.meter.spend(20);
        // The cursor has a row in its upper bits. Below them, 0 is the nodes and 1 on the squares.
        while let Some(z) = job.nodes.row((job.least >> 3).into()) {
            let x = job.nodes.xs().start + usize::from(job.least & 7);
            let mut units = 1;
            if job.least & 7 == 0 {
                // Towns come after the nodes have been applied, and are levelled column by column.
                if course.kind != Kind::Town && course.slope > 0 {
                    ruler.shift_nodes(&land.plan, job, self.sheet, overlay, z);
                    (job.shifted, units) = (true, 22);
                }
            } else if let Some(corners) = ruler.square(&land.plan, overlay, z * NODES + x - 1) {
                ruler.mark_square(&land.plan, self.sheet, overlay, (4 * (x - 1), 4 * z), corners);
                units = 50;
            } else {
                units = 7;
            }
            let is_row_done = x + 1 == job.nodes.xs().end || z + 1 == job.nodes.zs().end;
            job.least = if is_row_done { (job.least | 7) + 1 } else { job.least + 1 };
            land.meter.stepped(units)?;
        }
        Ok(())
    }

    fn start_marks(&mut self) {
        if let Some(overlay) = self.overlay.as_deref_mut().filter(|_| !self.job.marked) {
            for (row, marked) in overlay.marks.chunks_mut(SHEET).zip(&mut overlay.marked_columns) {
                if core::mem::take(marked) != 0 {
                    row.fill(Mark::default());
                    self.land.meter.spend(4);
                }
            }
            self.job.marked = true;
            self.land.meter.spend(10);
        }
    }

    fn mark_monument(&mut self, block_x: i32, block_z: i32) {
        let (first_x, first_z) = self.job.block(0, 0);
        let [x, z] = [block_x.wrapping_sub(first_x), block_z.wrapping_sub(first_z)]
            .map(|at| at as u32 as usize);
        if x < SHEET && z < SHEET {
            self.start_marks();
            if let Some(overlay) = &mut self.overlay {
                overlay.marks[z * SHEET + x].set(Mark::MONUMENT);
                overlay.marked_columns[z] |= 1 << x;
            }
        }
    }

    #[inline(never)]
    pub(super) fn mark_pins(&mut self) -> Step {
        if !self.land.plan.has_pins {
            return Ok(());
        }
        let pins = self.land.plan.blueprint.pins().unnamed();
        while let Some(pin) = pins.get(self.job.major.into()) {
            self.mark_monument(pin.x, pin.z);
            self.job.major += 1;
            self.land.meter.stepped(4)?;
        }
        Ok(())
    }
}
