//! The stages that only a planet has: its natural ground, and the valleys that are cut into it.

use super::fields::fill_nodes;
use super::grid::{NODES, PADDED, between};
use super::marks::Mark;
use super::{ChunkJob, Layers, Overlay, Pipeline};
use crate::Terrain;
use crate::blueprint::Setting;
use crate::built::HAS_PLANET;
use crate::fixed::{FULL, WHOLE, lerp};
use crate::noise::ONE;
use crate::terrain::params::{BLOCK, Params};
use crate::terrain::planet::{
    self, CacheBits, Course, CourseKind, Planet, Quad, QuadPart, Ruler, Shaft, Spur, UNIT,
    ValleyNode,
};
use crate::terrain::space::{Bounds, CellPoint, node_block};
use crate::terrain::{cost, finite, paint, step_budget::Resumable};

/// No column that is beside water lies farther than this from it in cell space.
const BANK_WIDTH: i32 = 3 * UNIT;

/// A whole row of nodes would be too long a step.
const NODES_A_STEP: usize = NODES / 2;

/// A job on a planet, with all that its stages work on.
pub(super) struct PlanetJob<'m, 'a> {
    planet: Planet<'m, 'a>,
    job: &'m mut ChunkJob,
    layers: &'m mut Layers,
    overlay: &'m mut Overlay,
}

impl<'a> Pipeline<'a> {
    /// The planet, if that is the landform.
    #[inline]
    pub(in crate::terrain) fn planet(&mut self) -> Option<Planet<'_, 'a>> {
        let graph = HAS_PLANET.then_some(&mut self.graph)?;
        Planet::new(
            self.planet,
            CacheBits::beside(graph.side_bits),
            &mut graph.params,
            &mut graph.budget,
        )
    }

    /// Runs a stage of a planet.
    #[inline(never)]
    pub(super) fn on_planet(&mut self, stage: fn(&mut PlanetJob) -> Resumable) -> Resumable {
        let graph = &mut self.graph;
        graph.budget.spend(cost::PLANET_VIEW);
        let planet = Planet::new(
            self.planet,
            CacheBits::beside(graph.side_bits),
            &mut graph.params,
            &mut graph.budget,
        );
        let Some((planet, overlay)) = planet.zip(self.overlay.as_deref_mut()) else {
            debug_assert!(
                false,
                "only a planet has these stages, and its workspace has room for them"
            );
            return Ok(());
        };
        stage(&mut PlanetJob { planet, job: &mut self.job, layers: self.layers, overlay })
    }
}

impl ChunkJob {
    /// The block under a node.
    fn node_block(&self, x: usize, z: usize) -> (i32, i32) {
        let (x, z) = self.node(x, z);
        (node_block(x), node_block(z))
    }
}

/// How much colder ground of a fine height is than the coast, in ten-thousandths.
pub(in crate::terrain) fn chill(params: &Params, ground: i32) -> i32 {
    let height = params.height_share(ground);
    (height * (height + 2_000)) >> 14
}

/// Fills the warp, and leaves the noise that frays borders in the place of the shifts.
pub(super) fn fill_noise(this: &mut PlanetJob) -> Resumable {
    let PlanetJob { planet, job, layers, overlay } = this;
    planet.start()?;
    let fields = [
        (&planet::WARP[0], &mut overlay.x),
        (&planet::WARP[1], &mut overlay.z),
        (&planet::FRAY, &mut layers.shift),
    ];
    for (noise, nodes) in fields.into_iter().skip(job.cursor.entry.into()) {
        planet.budget.afford(cost::PLANET_NOISE)?;
        fill_nodes(job, &noise.keyed(planet.params), nodes);
        job.cursor.entry += 1;
        planet.budget.stepped(cost::PLANET_NOISE)?;
    }
    Ok(())
}

/// Gives each node its place in cell space, its natural height and its climate.
pub(super) fn lay_nodes(this: &mut PlanetJob) -> Resumable {
    let PlanetJob { planet, job, layers, overlay } = this;
    let (xs, zs) = (job.nodes.xs(), job.nodes.zs());
    // A search may have used the lattice since the last call, so it is asked for each time.
    planet.prepare_regions(
        job.node_block(xs.start, zs.start),
        job.node_block(xs.end - 1, zs.end - 1),
    )?;
    while let Some((x, z)) = job.nodes.place(&mut job.cursor) {
        let xs = x..xs.end.min(x + NODES_A_STEP);
        planet.budget.afford(cost::REGION_ROW + cost::NATURAL_NODE * xs.len() as u32)?;
        let (mut nodes, mut units) = ([[0; 2]; NODES_A_STEP], cost::REGION_ROW);
        planet.each_region(job.node_block(xs.start, z), xs.len(), |params, step, mut region| {
            let (index, (block_x, block_z)) =
                (z * NODES + xs.start + step, job.node_block(xs.start + step, z));
            overlay.x[index] =
                planet::warp_axis(params, block_x, job.home.x, overlay.x[index].into()) as i16;
            overlay.z[index] =
                planet::warp_axis(params, block_z, job.home.z, overlay.z[index].into()) as i16;
            let fray = i32::from(layers.shift[index]) - ONE / 2;
            region.roughen(params, block_x, block_z, fray);
            layers.shift[index] = params.bounded(region.height(params)) as i16;
            layers.moisture[index] = region.moisture.clamp(0, WHOLE as i16 - 1);
            layers.temperature[index] = region.temperature.clamp(0, WHOLE as i16 - 1);
            nodes[step] = [region.mesa, fray as i16];
            units += if region.inland < 0 { cost::SEA_NODE } else { cost::NATURAL_NODE };
        });
        for (node, [mesa, fray]) in planet.nodes()[z * NODES..][xs.clone()].iter_mut().zip(nodes) {
            *node = ValleyNode::new(mesa, fray);
        }
        job.cursor.column += xs.len() as u8;
        planet.budget.stepped(units)?;
    }
    Ok(())
}

/// Draws the courses of all quads nearby. The cursor's entries are the quads, four to a row.
pub(super) fn draw_courses(this: &mut PlanetJob) -> Resumable {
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
            let quad = this.planet.quad(this.job.home.offset(at.x, at.z), this.job.home)?;
            this.draw_quad(&quad, &bounds)?;
        }
        this.job.cursor.next_entry();
        this.planet.budget.stepped(cost::SKIP)?;
    }
}

/// Draws what the designer has tied to the sites. The cursor's entries are the rows of spurs.
pub(super) fn draw_spurs(this: &mut PlanetJob) -> Resumable {
    let (bounds, middle) = (this.overlay.vicinity.bounds, this.job.block(PADDED / 2, PADDED / 2));
    while let Some(spur) = Spur::in_row(this.planet.params, this.job.cursor.entry.into()) {
        if let Some(spur) = spur.filter(|spur| spur.is_near(middle, PADDED as u32))
            && let Some(tie) = this.planet.tie(&spur, this.job.home, &bounds)?
        {
            while this.job.cursor.part < Spur::PARTS {
                let course = tie.course(this.planet.params, this.job.cursor.part);
                if let Some(course) = course.filter(|it| bounds.is_near(it.ends, it.reach())) {
                    this.planet.budget.spend(cost::PLANET_COURSE);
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
    #[inline(never)]
    fn draw_quad(&mut self, quad: &Quad, bounds: &Bounds) -> Resumable {
        while let Some(&part) = QuadPart::ALL.get(usize::from(self.job.cursor.part)) {
            if let Some(course) = quad.course(self.planet.params, part, bounds) {
                self.planet.budget.spend(cost::PLANET_COURSE);
                self.draw(course, bounds)?;
            }
            self.job.cursor.next_part();
            self.planet.budget.stepped(cost::QUAD_PART)?;
        }
        Ok(())
    }

    /// In each row, column 0 of the cursor stands for all its nodes, and the others for the squares
    /// above them.
    #[inline(never)]
    fn draw(&mut self, course: Course, bounds: &Bounds) -> Resumable {
        let Self { planet, job, overlay, .. } = self;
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
                let corners = [0, 1, NODES, NODES + 1].map(|step| nodes[first + step].measured());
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
    let sides = corners.iter().fold(0b1111, |sides, at| {
        let beyond = [at.z >= reach, at.z <= -reach, at.x <= -reach, at.x >= ruler.length + reach];
        sides & beyond.iter().fold(0, |bits, &is_beyond| bits << 1 | u8::from(is_beyond))
    });
    sides == 0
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
    let water = match course.kind {
        CourseKind::River => Some(Terrain::River),
        CourseKind::Pool(terrain) => Some(terrain),
        _ => None,
    };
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

/// Shifts each node into its valley, and gives it the climate that it has there.
pub(super) fn cut_valleys(this: &mut PlanetJob) -> Resumable {
    let PlanetJob { planet, job, layers, .. } = this;
    while let Some((x, z)) = job.nodes.place(&mut job.cursor) {
        let ((nodes, params), index) = (planet.nodes_and_params(), z * NODES + x);
        let (mut narrowing, mut units) = (FULL, cost::CUT_NODE);
        if job.is_painted() {
            // Painted land keeps its shape but for narrow valleys.
            let (x, z) = job.node_block(x, z);
            let painted = paint::share(params, x, z);
            (narrowing, units) = (lerp(FULL, 4 * FULL, painted), units + cost::PAINT_FRAYED);
        }
        let laid = i32::from(layers.ground[4 * (z * PADDED + x)]);
        let mut ground =
            nodes[index].ground(params, laid + i32::from(layers.shift[index]), narrowing);
        if params.is_finite() {
            let (x, z) = job.node_block(x, z);
            ground = ground.min(finite::ceiling(params, x, z));
        }
        let ground = params.bounded(ground);
        layers.shift[index] = (ground - laid) as i16;
        let moisture = i32::from(layers.moisture[index]) + nodes[index].dampness();
        layers.moisture[index] = moisture.min(WHOLE - 1) as i16;
        layers.temperature[index] =
            (i32::from(layers.temperature[index]) - chill(params, ground)).max(0) as i16;
        job.cursor.column += 1;
        planet.budget.stepped(units)?;
    }
    Ok(())
}

/// Leaves the least slope of each node in the place of its shift, which has been applied.
pub(super) fn note_ash(this: &mut PlanetJob) -> Resumable {
    let nodes = this.planet.nodes();
    this.layers.shift.iter_mut().zip(nodes).for_each(|(ash, node)| *ash = node.ash() as i16);
    this.planet.budget.spend(cost::ASH);
    Ok(())
}

/// Lays roads and towns on the floors of their valleys, which are smooth where the ground is not.
pub(super) fn pave(this: &mut PlanetJob) -> Resumable {
    let PlanetJob { planet, job, layers, overlay } = this;
    if !job.marked {
        return Ok(());
    }
    let floors = &core::array::from_fn(|index| planet.nodes()[index].floor);
    planet.budget.spend(cost::FLOORS);
    while let Some(z) = job.nodes.columns().row(job.cursor.row) {
        let mut units = cost::SKIP;
        for x in job.nodes.columns().xs().filter(|x| overlay.marked_columns[z] >> x & 1 != 0) {
            let mark = overlay.marks[z * PADDED + x];
            if mark.has(Mark::ROAD | Mark::TOWN) {
                // A house needs ground of exactly one height.
                let floor = between(floors, x, z);
                let floor =
                    if mark.has(Mark::TOWN) { floor & !(BLOCK - 1) | (BLOCK / 2) } else { floor };
                layers.ground[z * PADDED + x] = planet.params.bounded(floor) as i16;
                units += cost::PAVE_COLUMN;
            }
        }
        job.cursor.row += 1;
        planet.budget.stepped(units + cost::PAVE_ROW)?;
    }
    Ok(())
}

/// Digs the trench that leads into a cave, and marks the cell's landmark if its ground is high.
pub(super) fn dig_and_crown(this: &mut PlanetJob) -> Resumable {
    let PlanetJob { planet: Planet { params, budget, .. }, job, layers, overlay } = this;
    let (corner, area) = (job.chunk.corner(), job.nodes.columns());
    let is_blank = |job: &ChunkJob, overlay: &Overlay, index: usize| {
        !job.marked || overlay.marks[index].is_blank()
    };
    let shaft = Shaft::near(params.trees, corner.x(), corner.z())
        .filter(|_| params.is_on(Setting::CaveShare));
    if let Some(shaft) = shaft.filter(|shaft| shaft.has_trench_near(corner.x() + 8, corner.z() + 8))
    {
        while let Some(z) = area.row(job.cursor.row) {
            for x in area.xs().filter(|x| is_blank(job, overlay, z * PADDED + x)) {
                let ((block_x, block_z), ground) =
                    (job.block(x, z), &mut layers.ground[z * PADDED + x]);
                let dug = i32::from(*ground) - shaft.trench_depth(block_x, block_z) * BLOCK;
                *ground = params.bounded(dug).max(params.sea.min((*ground).into())) as i16;
            }
            job.cursor.row += 1;
            budget.stepped(cost::TRENCH_ROW)?;
        }
    }
    // Only the chunk's own cell is asked, so a landmark keeps off the cell's sides.
    let spot = planet::landmark_spot(params, planet::cell_of(corner.x(), corner.z()));
    if let Some((x, z)) =
        spot.filter(|_| params.is_on(Setting::Landmarks)).and_then(|(x, z)| job.column_of(x, z))
        && area.index(x, z).is_some()
        && is_blank(job, overlay, z * PADDED + x)
        && i32::from(layers.ground[z * PADDED + x]) >= params.landmark_height()
    {
        budget.spend(overlay.mark_monument(job, x, z));
    }
    budget.spend(cost::DIG_AND_CROWN);
    Ok(())
}
