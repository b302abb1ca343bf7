//! Draws courses on the sheet: valleys at the nodes, and channels column by column.

use super::{
    Job, Overlay, Sheet, Workshop,
    courses::{Course, Kind, Pass},
    grid::{Area, NODES, SHEET},
    marks::Mark,
};
use crate::blueprint::Setting;
use crate::fixed::{FULL, length, lerp, scale, smoothstep};
use crate::terrain::{
    meter::Step,
    plan::{BLOCK, Plan},
    space::{Point, UNWARP_UNITS},
};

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
        let length = (span.dot(span) as u32).isqrt() as i32;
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
        first: usize,
        corners: [Point; 4],
    ) {
        let reach = self.column_reach(plan);
        let times = |point: Point, factor: i32| Point { x: point.x * factor, z: point.z * factor };
        for south in 0..4 {
            let [west, east] = [0, 1]
                .map(|side| times(corners[side], 4 - south) + times(corners[side + 2], south));
            let mut sixteenths = times(west, 4);
            let row = first + south as usize * SHEET;
            for (mark, ground) in
                overlay.marks[row..row + 4].iter_mut().zip(&mut sheet.ground[row..row + 4])
            {
                let measured = Point { x: sixteenths.x >> 4, z: sixteenths.z >> 4 };
                sixteenths = sixteenths + (east - west);
                let outside = self.outside(measured);
                if outside >= reach {
                    continue;
                }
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
        }
    }
}

/// The corners of the box that holds the nodes in cell space.
fn bounds(nodes: Area, overlay: &Overlay) -> [Point; 2] {
    let [mut low, mut high] = [i32::MAX, i32::MIN].map(|end| Point { x: end, z: end });
    for z in nodes.zs() {
        for x in nodes.xs() {
            let (x, z) = (i32::from(overlay.x[z * NODES + x]), i32::from(overlay.z[z * NODES + x]));
            (low, high) = (
                Point { x: low.x.min(x), z: low.z.min(z) },
                Point { x: high.x.max(x), z: high.z.max(z) },
            );
        }
    }
    [low, high]
}

impl Workshop<'_> {
    /// The cursors count sites, their parts, and the steps of drawing one.
    pub(super) fn draw_courses(&mut self, pass: Pass) -> Step {
        let plan = &self.land.plan;
        let has_pins = !plan.blueprint.pins().is_empty();
        let is_used = has_pins
            || match pass {
                Pass::Pins => false,
                Pass::Roads => plan.is_on(Setting::Towns),
                Pass::Waters => plan.is_on(Setting::Rivers),
                Pass::Buildings => plan.is_on(Setting::Towns) || plan.is_on(Setting::Landmarks),
            };
        let Some(overlay) = self.overlay.as_deref().filter(|_| is_used) else { return Ok(()) };
        if pass == Pass::Roads && !plan.is_on(Setting::Roads) {
            return Ok(());
        }
        let (home, reach, [low, high]) =
            (self.job.home, plan.course_reach(), bounds(self.job.nodes, overlay));
        let (first, last) =
            (home.under(low).offset(-reach, -reach), home.under(high).offset(reach, reach));
        self.land.meter.spend(22);
        loop {
            let at = first.offset((self.job.major & 0xff).into(), (self.job.major >> 8).into());
            if at.z > last.z {
                return Ok(());
            }
            let parts = self.land.parts(pass, at)?;
            while parts >> self.job.minor != 0 {
                if parts >> self.job.minor & 1 != 0
                    && let Some(course) = self.land.course(pass, at, self.job.minor.into(), home)?
                    && self.comes_near(&course, low, high)
                {
                    self.draw(course)?;
                }
                (self.job.minor, self.job.least) = (self.job.minor + 1, 0);
                self.land.meter.stepped(3)?;
            }
            self.job.major =
                if at.x < last.x { self.job.major + 1 } else { (self.job.major | 0xff) + 1 };
            self.job.minor = 0;
            self.land.meter.stepped(1)?;
        }
    }

    fn comes_near(&self, course: &Course, low: Point, high: Point) -> bool {
        let reach = course.radius + course.slope.max(self.land.plan.bank_width());
        // Lengths are approximate.
        let reach = reach + reach / 32 + 16;
        let [a, b] = course.ends;
        a.x.min(b.x) - reach <= high.x
            && a.x.max(b.x) + reach >= low.x
            && a.z.min(b.z) - reach <= high.z
            && a.z.max(b.z) + reach >= low.z
    }

    fn draw(&mut self, course: Course) -> Step {
        if course.kind == Kind::Landmark {
            let (x, z) = self.land.plan.unwarped(self.job.home, course.ends[0]);
            self.land.meter.spend(UNWARP_UNITS);
            self.mark_monument(x, z);
            return Ok(());
        }
        self.start_marks();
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
                ruler.mark_square(
                    &land.plan,
                    self.sheet,
                    overlay,
                    4 * (z * SHEET + x - 1),
                    corners,
                );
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
            overlay.marks.fill(Mark::default());
            self.job.marked = true;
            self.land.meter.spend(30);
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
            }
        }
    }

    pub(super) fn mark_pins(&mut self) -> Step {
        let pins = self.land.plan.blueprint.pins().unnamed();
        while let Some(pin) = pins.get(self.job.major.into()) {
            self.mark_monument(pin.x, pin.z);
            self.job.major += 1;
            self.land.meter.stepped(4)?;
        }
        Ok(())
    }
}
