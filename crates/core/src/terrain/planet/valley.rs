//! Shapes the ground at a node around the courses that pass it.
//!
//! The ground runs from the floor of the nearest valley up to its natural height. Where the sides
//! of two valleys meet they leave a ridge, so the land looks worn by the very rivers that it has.

use super::course::{CourseKind, Ruler};
use crate::fixed::{FULL, divided, lerp, scale, smoothstep};
use crate::terrain::params::{BLOCK, Params};
use crate::terrain::space::CellPoint;
use bytemuck::{Pod, Zeroable};

/// How far up a volcano the rim of its crater lies, from its foot to its middle.
const RIM: i32 = FULL * 7 / 8;
/// The strata that mesas are worn from are 2^this fine units thick: 8 blocks.
const STRATUM_BITS: u32 = 10;

const COARSE_BITS: u32 = 5;

/// What the courses have made of one node so far.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::terrain) struct ValleyNode {
    /// The sum of the weights that `floor` is the mean under.
    weight: u32,
    /// The fine height of the floors around, in which the nearest counts by far the most.
    pub floor: i16,
    /// How far down the side of a valley it lies, from 0 to [`FULL`].
    depth: i16,
    /// The same for the nearest valley that has water.
    wetness: i16,
    /// From 0 at the foot of a volcano to [`FULL`] in its middle.
    cone: i16,
    /// Where it lies along the course at hand, and to one side of it.
    measured: [i16; 2],
    /// Like `depth`, for the nearest course that needs ground under it. It and `mesa` are weights
    /// that have lost their lowest [`COARSE_BITS`].
    support: u8,
    mesa: u8,
    /// Noise within ±2^14.
    fray: i16,
}

impl ValleyNode {
    pub fn new(mesa: i16, fray: i16) -> Self {
        Self { mesa: (mesa >> COARSE_BITS) as u8, fray, ..Self::zeroed() }
    }

    #[inline]
    pub fn measured(&self) -> CellPoint {
        CellPoint { x: self.measured[0].into(), z: self.measured[1].into() }
    }

    /// Takes a course into account. Says whether it was near enough to count.
    #[inline(never)]
    pub fn add(&mut self, ruler: &Ruler, point: CellPoint) -> bool {
        let (course, measured) = (&ruler.course, ruler.measure(point));
        let mut distance = ruler.distance(measured);
        self.measured = [measured.x as i16, measured.z as i16];
        if course.is_ragged() {
            distance = (distance
                + ((course.radius * (i32::from(self.fray) * 3).clamp(-1 << 14, 1 << 14)) >> 15))
                .max(0);
            self.measured = [0, distance as i16];
        }
        let up = ruler.up_the_side(distance);
        if up >= FULL || course.side == 0 {
            return false;
        }
        if course.kind == CourseKind::Volcano {
            self.cone = (FULL - distance * FULL / (course.floor + course.side)).max(0) as i16;
            return true;
        }
        let nearness = FULL - up;
        let fourth = scale(scale(nearness, nearness), scale(nearness, nearness));
        let eighth = scale(fourth, fourth);
        let weight = ((eighth * eighth) >> 6) + 4 * fourth + nearness / 8;
        let is_wet = course.kind.water().is_some();
        // All else gives way to water, so that banks are flush and a road meets its bridge.
        let weight = match course.kind {
            _ if is_wet => weight,
            CourseKind::Town => weight / 2,
            _ => weight / 16,
        };
        if course.kind != CourseKind::DryValley {
            self.support = self.support.max((nearness >> COARSE_BITS) as u8);
        }
        let is_built = matches!(course.kind, CourseKind::Road | CourseKind::Town);
        let spur = if is_built { 0 } else { ruler.spur(measured, divided::<28>(self.fray.into())) };
        let up = up + scale(up, spur * 5 / 8);
        let floor = (ruler.level(measured) + BLOCK / 2).min(i16::MAX.into());
        self.floor = lerp(self.floor.into(), floor, self.take_share(weight as u32 + 1)) as i16;
        self.depth = self.depth.max((FULL - up) as i16);
        if is_wet {
            self.wetness = self.wetness.max(fourth as i16);
        }
        true
    }

    /// Adds a weight to the sum, and gives its share of that.
    #[inline]
    fn take_share(&mut self, weight: u32) -> i32 {
        self.weight += weight;
        // The first course needs no division.
        if self.weight == weight { FULL } else { ((weight << 12) / self.weight) as i32 }
    }

    /// The fine height of ground that would naturally lie at `natural`. Its valleys are narrower by
    /// the factor `narrowing`, a weight of at least 1.
    pub fn ground(&self, params: &Params, mut natural: i32, narrowing: i32) -> i32 {
        let (cone, floor) = (i32::from(self.cone), i32::from(self.floor));
        if cone > 0 {
            let flank = (cone * FULL / RIM).min(FULL);
            let crater = ((cone - RIM) * 5 / 2).clamp(0, FULL / 6);
            let height = |weight| lerp(params.shore(), params.top(), weight);
            // Among mountains it sinks the ground around it, or it would not stand out.
            let foot = lerp(natural, natural.min(height(FULL * 7 / 16)), smoothstep(cone * 4));
            let rise = (3 * scale(flank, flank) + flank) / 4;
            natural = lerp(foot, height(FULL * 15 / 16 - crater), rise);
        }
        let up_from = |depth: i32| scale(FULL - depth, narrowing).min(FULL);
        if natural < floor {
            // A valley is filled only close to its course, and only to keep that out of the sea.
            let up = up_from(i32::from(self.support) << COARSE_BITS);
            let is_raised =
                ((floor - params.sea - BLOCK * 3 / 4) * (FULL * 4 / 3 / BLOCK)).clamp(0, FULL);
            return lerp(natural, floor, scale(smoothstep(FULL - 2 * up), is_raised));
        }
        let up = up_from(self.depth.into());
        let ground =
            lerp(floor, natural, divided::<3>(smoothstep(up) + up + scale(up, 2 * FULL - up)));
        let above = ground - params.shore();
        if self.mesa == 0 || above <= 0 {
            return ground;
        }
        // Each stratum is a nearly level bench that ends in a cliff.
        let within = (above & ((1 << STRATUM_BITS) - 1)) << (12 - STRATUM_BITS);
        let worn = (7 * smoothstep((within - FULL / 2) * 5 + FULL / 2) + within) / 8;
        ground
            + scale(
                (worn - within) >> (12 - STRATUM_BITS),
                scale(i32::from(self.mesa) << COARSE_BITS, (up * 8).min(FULL)),
            )
    }

    /// What its nearness to water adds to the moisture, in ten-thousandths.
    pub fn dampness(&self) -> i32 {
        i32::from(self.wetness) * 5 / 16
    }

    /// The least slope that the zones are to see here, in ten-thousandths. It is above that of any
    /// cliff on a volcano, and nearly 1 in its crater.
    pub fn ash(&self) -> i32 {
        let cone = i32::from(self.cone);
        if cone == 0 {
            return 0;
        }
        let ash = (cone * 6).min(6_700 + cone * 25 / 32);
        scale(ash, ((FULL - i32::from(self.depth)) * 3).min(FULL))
    }
}
