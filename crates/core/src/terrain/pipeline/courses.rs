//! Turns a site's river, lake, roads and town into *courses*: strokes with round ends.

use crate::Terrain;
use crate::blueprint::{CellKind, Setting};
use crate::fixed::{FULL, divided, lerp, pick, scale};
use crate::terrain::{
    cost,
    graph::{Built, FLOW_CAP, RIVER_FLOW, SiteGraph, Water},
    params::{BLOCK, Params},
    salt::CellSalt,
    space::{Bounds, CELL, CellPoint, Direction, GridCell},
    step_budget::Resumable,
};

/// Later passes win: a valley cuts through a road's embankment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Pins,
    Roads,
    Waters,
    Buildings,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Water(Terrain),
    Road,
    /// Brings the ground to a pinned cell's height.
    Mound,
    Town,
    Landmark,
}

#[derive(Clone, Copy)]
pub(super) struct Course {
    pub kind: Kind,
    pub ends: [CellPoint; 2],
    /// The fine height at each end.
    pub levels: [i32; 2],
    pub radius: i32,
    /// How far beyond its radius it draws the ground to its level, and how strongly.
    pub slope: i32,
    pub pull: i32,
}

/// The way from a site to its neighbour, along which a road or a river runs.
pub(super) struct Edge {
    end: GridCell,
    joints: [CellPoint; STROKES as usize + 1],
    elevations: [i32; 2],
    /// The flow of a river.
    flow: Option<u32>,
}

impl Pass {
    /// The bits of all parts that lie on the same edge as this one; none if it lies on no edge.
    pub fn parts_of_edge(self, part: u32) -> u32 {
        let is_on_edge = self == Self::Roads || self == Self::Waters && part < POND;
        if is_on_edge { ((1 << EDGE_PARTS) - 1) << (part - part % EDGE_PARTS) } else { 0 }
    }
}

/// An edge of the graph is drawn as so many strokes, with its joints pushed aside.
const STROKES: u32 = 3;
const EDGE: u32 = (1 << STROKES) - 1;
const MOUTH: u32 = STROKES;
/// An edge has a part for each stroke, and one for a river's mouth.
const EDGE_PARTS: u32 = STROKES + 1;
const POND: u32 = EDGE_PARTS;
const POND_ARMS: u32 = 8;
const TOWN: u32 = 0;
const PLAZA: u32 = 1;
const LANDMARK: u32 = 2;

const VALLEY: i32 = CELL * 3 / 8;

impl Params<'_> {
    /// So many quarters of a block, in cell space.
    fn quarters(&self, quarters: i32) -> i32 {
        self.block_width * quarters / 4
    }

    /// No column that is beside water lies farther than this from it in cell space.
    pub(super) fn bank_width(&self) -> i32 {
        self.quarters(10)
    }

    /// Half the width of a river. One under 1.75 blocks could come apart where the warp squeezes it.
    fn river_radius(&self, flow: u32) -> i32 {
        let least = self.quarters(7);
        let most = self.quarters(2 * self.get(Setting::RiverWidth)).min(CELL / 4).max(least);
        lerp(
            least,
            most,
            flow.saturating_sub(RIVER_FLOW) as i32 * (FULL / (FLOW_CAP - RIVER_FLOW) as i32),
        )
    }

    /// The farthest that a river, its mouth or a road touches the ground from its line.
    fn widest_course(&self) -> i32 {
        self.river_radius(FLOW_CAP) + self.quarters(6) + VALLEY.max(self.bank_width())
    }

    /// No course comes farther than so many cells from its site's.
    pub(super) fn course_reach(&self) -> i32 {
        2 + (self.widest_course() + CELL / 4) / CELL
    }

    /// The fine level of the water at a site of this elevation.
    fn water_level(&self, elevation: i32) -> i32 {
        (elevation - BLOCK / 2).max(self.sea).max((self.get(Setting::Lowest) + 1) * BLOCK)
    }
}

impl Course {
    fn disc(kind: Kind, centre: CellPoint, level: i32, radius: i32, slope: i32) -> Self {
        Self { kind, ends: [centre; 2], levels: [level; 2], radius, slope, pull: FULL }
    }
}

impl SiteGraph<'_> {
    /// A bit for each [`Pass`] that has anything to draw for the site.
    pub(super) fn busy_passes(&mut self, at: GridCell) -> Resumable<u32> {
        self.passes(at, |graph, at| {
            let mut passes = 0;
            for pass in [Pass::Pins, Pass::Roads, Pass::Waters, Pass::Buildings] {
                passes |= u32::from(graph.parts(pass, at)? != 0) << pass as u32;
            }
            Ok(passes)
        })
    }

    /// A bit for each part that [`Self::course`] has for the site.
    pub(super) fn parts(&mut self, pass: Pass, at: GridCell) -> Resumable<u32> {
        Ok(match pass {
            Pass::Roads if !self.params.is_on(Setting::Roads) => 0,
            Pass::Pins => u32::from(!matches!(self.kind(at)?, CellKind::Keep | CellKind::Town)),
            // The neighbours draw the roads in the other four directions.
            Pass::Roads => self
                .roads(at)?
                .filter(|way| way.0 < 4)
                .map(|way| EDGE << (EDGE_PARTS * u32::from(way.0)))
                .sum(),
            Pass::Waters => match self.water(at)? {
                Water::River => EDGE | 1 << MOUTH,
                Water::Pond => 1 << POND | u32::from(self.links(at)?.0) << POND_ARMS,
                _ => 0,
            },
            Pass::Buildings => match self.built(at)? {
                Built::Town => 1 << TOWN | 1 << PLAZA,
                Built::Landmark => 1 << LANDMARK,
                Built::Nothing => 0,
            },
        })
    }

    /// One part of a site's courses that lies on no edge, seen from `home`.
    pub(super) fn course(
        &mut self,
        pass: Pass,
        at: GridCell,
        part: u32,
        home: GridCell,
    ) -> Resumable<Option<Course>> {
        if pass == Pass::Waters {
            return self.pond(at, part, home);
        }
        let (site, elevation) = (self.site(at, home)?, self.elevation(at)?);
        let params = &self.params;
        Ok(Some(match (pass, part) {
            (Pass::Buildings, TOWN) => {
                let radius =
                    (params.block_width * params.get(Setting::TownRadius)).min(CELL * 3 / 5);
                Course::disc(Kind::Town, site, elevation | (BLOCK / 2), radius, VALLEY)
            }
            (Pass::Buildings, PLAZA) => {
                Course::disc(Kind::Road, site, elevation, params.quarters(16).min(CELL / 2), 0)
            }
            (Pass::Buildings, _) => Course::disc(Kind::Landmark, site, elevation, CELL / 2, 0),
            _ => Course::disc(Kind::Mound, site, elevation, CELL / 8, CELL / 2),
        }))
    }

    /// The edge on which a part of a site lies, seen from `home`, unless it passes the box by.
    #[inline(never)]
    pub(super) fn edge(
        &mut self,
        pass: Pass,
        at: GridCell,
        part: u32,
        home: GridCell,
        bounds: &Bounds,
    ) -> Resumable<Option<Edge>> {
        let way = if pass == Pass::Roads {
            Some(Direction((part / EDGE_PARTS) as u8))
        } else {
            self.drain(at)?
        };
        let Some(way) = way else { return Ok(None) };
        let end = at.towards(way);
        let (from, to) = (self.site(at, home)?, self.site(end, home)?);
        // Joints are pushed aside by an eighth of the edge at most.
        let reach = self.params.widest_course() + divided::<7>((to - from).length());
        self.budget.spend(cost::EDGE_BOUNDS);
        if !bounds.is_near([from, to], reach) {
            return Ok(None);
        }
        let elevations = [self.elevation(at)?, self.elevation(end)?];
        let flow = if pass == Pass::Roads { None } else { Some(self.flow(at)?) };
        let hash = self.params.cell_hash_towards(CellSalt::Bend, way.0, at.x, at.z);
        let joint = |joint: u32| {
            let aside = pick(hash >> (8 * joint), FULL / 4) - FULL / 8;
            from + (to - from).scaled(FULL / STROKES as i32 * joint as i32)
                + (to - from).across().scaled(aside)
        };
        self.budget.spend(cost::EDGE_JOINTS);
        Ok(Some(Edge { end, joints: [from, joint(1), joint(2), to], elevations, flow }))
    }

    /// One of the parts on an edge.
    #[inline(never)]
    pub(super) fn stroke(&mut self, edge: &Edge, part: u32) -> Resumable<Option<Course>> {
        /// A river makes most of its fall early, so it cuts into the land and rarely needs a dyke.
        const FALLEN: [i32; 4] = [0, FULL * 9 / 20, FULL * 17 / 20, FULL];
        let (joint, [from, to]) = ((part % EDGE_PARTS) as usize, edge.elevations);
        let (params, ends) = (&self.params, [edge.joints[joint], edge.joints[(joint + 1) % 4]]);
        let Some(flow) = edge.flow else {
            let level = |joint: usize| lerp(from, to, FULL / STROKES as i32 * joint as i32);
            return Ok(Some(Course {
                kind: Kind::Road,
                ends,
                levels: [level(joint), level(joint + 1)],
                radius: params.quarters(6),
                slope: CELL / 4,
                pull: params.weight(Setting::RoadLevelling),
            }));
        };
        let radius = params.river_radius(flow);
        if part == MOUTH {
            // Whatever the ground does between sites, the river finds still water here.
            let terrain = match self.water(edge.end)? {
                Water::Ocean => Terrain::Ocean,
                Water::Lake => Terrain::Lake,
                _ => return Ok(None),
            };
            let (sea, radius) = (self.params.sea, radius + self.params.quarters(6));
            return Ok(Some(Course::disc(Kind::Water(terrain), ends[0], sea, radius, VALLEY)));
        }
        let level = |joint: usize| params.water_level(lerp(from, to, FALLEN[joint % 4]));
        let (kind, levels) = (Kind::Water(Terrain::River), [level(joint), level(joint + 1)]);
        Ok(Some(Course { kind, ends, levels, radius, slope: VALLEY, pull: FULL }))
    }

    /// A round pool, or one of its arms, which reach farther towards lower neighbours.
    fn pond(&mut self, at: GridCell, part: u32, home: GridCell) -> Resumable<Option<Course>> {
        let (site, elevation) = (self.site(at, home)?, self.elevation(at)?);
        let way = Direction(part as u8 & 7);
        let hash = self.params.cell_hash_towards(CellSalt::Lake, way.0, at.x, at.z);
        let radius = (CELL / 8 + pick(hash, CELL / 8))
            .max(self.params.river_radius(FLOW_CAP) + self.params.block_width);
        let mut pool = Course::disc(
            Kind::Water(Terrain::Lake),
            site,
            self.params.water_level(elevation),
            radius,
            VALLEY,
        );
        if part != POND {
            let rise = (self.elevation(at.towards(way))? - elevation).abs();
            let reach =
                scale(FULL - rise * (FULL / (3 * BLOCK)), FULL / 8 + pick(hash >> 8, FULL * 3 / 8));
            if reach < FULL / 8 {
                return Ok(None);
            }
            pool.ends[1] = site + (self.site(at.towards(way), home)? - site).scaled(reach);
        }
        Ok(Some(pool))
    }
}
