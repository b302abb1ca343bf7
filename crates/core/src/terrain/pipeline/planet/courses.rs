//! Draws a planet's courses: their valleys at the nodes, and their channels column by column.

use super::PlanetJob;
use crate::fixed::FULL;
use crate::terrain::params::{BLOCK, Params};
use crate::terrain::pipeline::grid::{NODES, PADDED};
use crate::terrain::pipeline::{Overlay, marks::Mark};
use crate::terrain::planet::{self, Course, CourseKind, Ruler, Spur, UNIT, ValleyNode};
use crate::terrain::space::{Bounds, CellPoint};
use crate::terrain::{cost, step_budget::Resumable};

/// No column that is beside water lies farther than this from it in cell space.
const BANK_WIDTH: i32 = 3 * UNIT;

/// Draws the courses of all quads nearby. The cursor's entries are the quads, four to a row, and
/// its parts their courses.
pub(in crate::terrain::pipeline) fn draw_courses(this: &mut PlanetJob) -> Resumable {
    if !this.job.cursor.is_prepared {
        this.overlay.vicinity.bounds = this.overlay.bounds(this.job.nodes);
        this.job.cursor.is_prepared = true;
        this.planet.budget.stepped(cost::VICINITY)?;
    }
    let bounds = this.overlay.vicinity.bounds;
    let [first, last] = planet::quads_near(&bounds);
    debug_assert!(last.x - first.x < 4, "the warp stretches a chunk by less than a cell");
    loop {
        let at =
            first.offset((this.job.cursor.entry & 3).into(), (this.job.cursor.entry >> 2).into());
        if at.z > last.z {
            return Ok(());
        } else if at.x <= last.x {
            let (home, cell) = (this.job.home, this.job.home.offset(at.x, at.z));
            while let Some(course) =
                this.planet.next_course(cell, home, &bounds, &mut this.job.cursor.part)?
            {
                this.draw(course, &bounds)?;
                this.job.cursor.next_part();
                this.planet.budget.stepped(cost::SKIP)?;
            }
        }
        this.job.cursor.next_entry();
        this.planet.budget.stepped(cost::SKIP)?;
    }
}

/// Draws what the designer has tied to the sites. The cursor's entries are the rows of spurs.
pub(in crate::terrain::pipeline) fn draw_spurs(this: &mut PlanetJob) -> Resumable {
    let (bounds, middle) = (this.overlay.vicinity.bounds, this.job.block(PADDED / 2, PADDED / 2));
    while let Some(spur) = Spur::in_row(this.planet.params, this.job.cursor.entry.into()) {
        if let Some(spur) = spur.filter(|spur| spur.is_near(middle, PADDED as u32))
            && let Some(tie) = this.planet.tie(&spur, this.job.home, &bounds)?
        {
            while this.job.cursor.part < Spur::PARTS {
                let course = tie.course(this.planet.params, this.job.cursor.part);
                if let Some(course) = course.filter(|it| bounds.is_near(it.ends, it.reach())) {
                    this.draw(course, &bounds)?;
                }
                this.job.cursor.next_part();
            }
        }
        this.job.cursor.next_entry();
        this.planet.budget.stepped(cost::EXIT_ROW)?;
    }
    Ok(())
}

impl PlanetJob<'_, '_> {
    /// In each row, column 0 of the cursor stands for all its nodes, and the others for the squares
    /// above them.
    #[inline(never)]
    fn draw(&mut self, course: Course, bounds: &Bounds) -> Resumable {
        let Self { planet, job, overlay, .. } = self;
        planet.budget.spend(cost::PLANET_COURSE);
        let (ruler, half) = (Ruler::new(course), (bounds.high - bounds.low).scaled(FULL / 2));
        let gap = ruler.distance(ruler.project(bounds.low + half)) - half.length() * 17 / 16;
        if gap > course.reach() * 17 / 16 {
            return Ok(());
        }
        let has_marks = !matches!(course.kind, CourseKind::DryValley | CourseKind::Volcano)
            && gap < (course.reach() - course.side + BANK_WIDTH) * 17 / 16;
        let (xs, zs) = (job.nodes.xs(), job.nodes.zs());
        while let Some(z) = job.nodes.row(job.cursor.row) {
            let x = xs.start + usize::from(job.cursor.column);
            let (nodes, params) = planet.nodes_and_params();
            let mut units = 0;
            if x == xs.start {
                units = add_row(&ruler, nodes, overlay, z * NODES + xs.start..z * NODES + xs.end);
            } else {
                let first = (z - 1) * NODES + x - 1;
                let corner = |step: usize| nodes[first + step].measured();
                let corners = [corner(0), corner(1), corner(NODES), corner(NODES + 1)];
                if may_touch(&ruler, &corners) {
                    units += overlay.start_marks(job) + cost::PLANET_MARK_SQUARE;
                    mark_square(&ruler, params, overlay, (4 * (x - 1), 4 * (z - 1)), corners);
                }
                units += cost::MISS_SQUARE;
            }
            job.cursor.column += 1;
            if x + 1 == xs.end || z == zs.start || !has_marks {
                job.cursor.next_row();
            }
            planet.budget.stepped(units)?;
        }
        Ok(())
    }
}

#[inline(never)]
fn add_row(
    ruler: &Ruler,
    nodes: &mut [ValleyNode],
    overlay: &Overlay,
    row: core::ops::Range<usize>,
) -> u32 {
    let mut units = 0;
    for index in row {
        let point = CellPoint { x: overlay.x[index].into(), z: overlay.z[index].into() };
        units += if nodes[index].add(ruler, point) { cost::VALLEY_NODE } else { cost::FAR_NODE };
    }
    units
}

/// Whether a course or its bank may touch the square between four measured nodes.
fn may_touch(ruler: &Ruler, corners: &[CellPoint; 4]) -> bool {
    let reach = ruler.course.radius + BANK_WIDTH;
    !(corners.iter().all(|at| at.z >= reach)
        || corners.iter().all(|at| at.z <= -reach)
        || corners.iter().all(|at| at.x <= -reach)
        || corners.iter().all(|at| at.x >= ruler.length + reach))
}

#[inline(never)]
fn mark_square(
    ruler: &Ruler,
    params: &Params,
    overlay: &mut Overlay,
    (x, z): (usize, usize),
    corners: [CellPoint; 4],
) {
    let course = &ruler.course;
    let water = course.kind.water();
    for south in 0..4 {
        let [west, east] =
            [0, 1].map(|side| corners[side] * (4 - south) + corners[side + 2] * south);
        let (z, mut sixteenths) = (z + south as usize, west * 4);
        for x in x..x + 4 {
            let measured = CellPoint { x: sixteenths.x >> 4, z: sixteenths.z >> 4 };
            sixteenths = sixteenths + (east - west);
            let (outside, mark) =
                (ruler.distance(measured) - course.radius, &mut overlay.marks[z * PADDED + x]);
            match water {
                Some(terrain) if outside < BANK_WIDTH => {
                    let level = ruler.level(measured).max(params.sea);
                    mark.pass_water((level / BLOCK) as u8, level >= params.sea + BLOCK);
                    if outside < 0 {
                        mark.flood(
                            terrain,
                            (level / BLOCK) as u8,
                            (-outside / (2 * UNIT)).min(3) as u8,
                        );
                    }
                }
                None if outside < 0 => {
                    mark.set(if course.kind == CourseKind::Town { Mark::TOWN } else { Mark::ROAD })
                }
                _ => continue,
            }
            overlay.marked_columns[z] |= 1 << x;
        }
    }
}
