//! Rivers, lakes and moisture, without a whole map.
//!
//! Each site drains to its steepest lower neighbour. Its flow is the rain on all sites upstream,
//! counted only up to a cap, so the search is bounded. Flow never falls downstream, so a river
//! cannot break off.

use super::{DRAIN, FLOW, HOPS, INFLOWS, Land, WATER, sites::is_lower};
use crate::blueprint::{CellKind, Setting, WHOLE, settings::Bodies};
use crate::fixed::{draw, lerp, scale};
use crate::terrain::{
    meter::Step,
    plan::Lot,
    space::{Cell, Direction, Directions},
};

/// The flow that makes a river: one spring, or the rain on so many cells.
pub(in crate::terrain) const RIVER_FLOW: u32 = 20;
pub(in crate::terrain) const FLOW_CAP: u32 = 80;
/// Heights that face the sea catch its rain, and have so many times the springs.
const COASTAL_SPRINGS: i32 = 3;
const NO_DRAIN: u32 = 8;
const MAX_HOPS: u32 = 5;

/// The water at a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::terrain) enum Water {
    None,
    Ocean,
    /// A small body at the level of the sea.
    Lake,
    /// A lake at a river's dead end, at the level of its site.
    Pond,
    River,
}

impl Water {
    fn from_fact(fact: u32) -> Self {
        match fact {
            1 => Self::Ocean,
            2 => Self::Lake,
            3 => Self::Pond,
            4 => Self::River,
            _ => Self::None,
        }
    }
}

/// The cells that are fewer than [`MAX_HOPS`] away, nearest first, as x, z and distance.
static SURROUNDINGS: [[i8; 3]; 69] = {
    let (mut cells, mut count, mut hops) = ([[0; 3]; 69], 0, 0);
    while hops < MAX_HOPS as i32 {
        let mut index = 0;
        while index < 81 {
            let (x, z) = (index % 9 - 4, index / 9 - 4);
            let rounded_distance = ((4 * (x * x + z * z) as u32).isqrt() as i32 + 1) / 2;
            if rounded_distance == hops {
                cells[count] = [x as i8, z as i8, hops as i8];
                count += 1;
            }
            index += 1;
        }
        hops += 1;
    }
    assert!(count == cells.len());
    cells
};

impl Land<'_> {
    /// The way that water leaves a site; none from the sea or from a pit.
    pub fn drain(&mut self, at: Cell) -> Step<Option<Direction>> {
        let way = self.recall(at, DRAIN, |land, at| {
            let (here, site) = (land.elevation(at)?, land.site(at, at)?);
            if here < land.plan.sea || land.kind(at)? == CellKind::Lake {
                return Ok(NO_DRAIN);
            }
            let (mut best, mut best_drop, mut best_run) = (NO_DRAIN, -1, 1);
            for way in land.links(at)? {
                let other = at.towards(way);
                let there = land.elevation(other)?;
                // Rivers go around a pinned town.
                if is_lower(there, here, way) && land.kind(other)? != CellKind::Town {
                    let run = (land.site(other, at)? - site).length();
                    if (here - there) * best_run > best_drop * run {
                        (best, best_drop, best_run) = (way.0.into(), here - there, run);
                    }
                }
                land.meter.spend(2);
            }
            Ok(best)
        })?;
        Ok((way != NO_DRAIN).then_some(Direction(way as u8)))
    }

    pub(super) fn inflows(&mut self, at: Cell) -> Step<Directions> {
        let ways = self.recall(at, INFLOWS, |land, at| {
            let (here, mut inflows) = (land.elevation(at)?, Directions::default());
            for way in Direction::all() {
                let other = at.towards(way);
                // Sparing the lower ones keeps the search from spreading downhill.
                if land.elevation(other)? >= here && land.drain(other)? == Some(way.opposite()) {
                    inflows.insert(way);
                }
            }
            land.meter.spend(6);
            Ok(inflows.0.into())
        })?;
        Ok(Directions(ways as u8))
    }

    pub(super) fn rain(&mut self, at: Cell) -> Step<u32> {
        let plan = &self.plan;
        let (lot, share) =
            (draw(plan.lot(Lot::Spring, at.x, at.z)), plan.get(Setting::SpringShare));
        let high = lerp(plan.shore(), plan.top(), plan.weight(Setting::SpringAbove));
        self.meter.spend(4);
        if lot >= COASTAL_SPRINGS * share
            || self.elevation(at)? < high
            || self.kind(at)? != CellKind::Keep
        {
            return Ok(1);
        }
        let mut springs = lot < share;
        for (x, z) in [(-3, 0), (3, 0), (0, -3), (0, 3)] {
            springs = springs || self.elevation(at.offset(x, z))? < self.plan.sea;
        }
        Ok(if springs { RIVER_FLOW } else { 1 })
    }

    /// The rain on a site and on all sites upstream, up to [`FLOW_CAP`].
    pub fn flow(&mut self, at: Cell) -> Step<u32> {
        self.recall(at, FLOW, |land, at| land.walk(at, Self::gather_flow))
    }

    pub fn water(&mut self, at: Cell) -> Step<Water> {
        let fact = self.recall(at, WATER, |land, at| {
            let water = if land.elevation(at)? < land.plan.sea {
                match Bodies::of(land.plan.get(Setting::Bodies)) {
                    Bodies::BySize => return land.walk(at, Self::flood),
                    Bodies::Oceans => Water::Ocean,
                    Bodies::Lakes | Bodies::None => Water::Lake,
                }
            } else if land.kind(at)? == CellKind::Lake {
                Water::Pond
            } else if !land.plan.is_on(Setting::Rivers) || land.flow(at)? < RIVER_FLOW {
                Water::None
            } else if land.drain(at)?.is_some() {
                Water::River
            } else {
                Water::Pond
            };
            Ok(water as u32)
        })?;
        Ok(Water::from_fact(fact))
    }

    /// The falloff to the power of the cells to the nearest river or lake, in ten-thousandths.
    pub fn moisture(&mut self, at: Cell) -> Step<i32> {
        let hops = self.recall(at, HOPS, |land, at| {
            for &[x, z, hops] in &SURROUNDINGS {
                if !matches!(land.water(at.offset(x.into(), z.into()))?, Water::None | Water::Ocean)
                {
                    return Ok(hops as u32);
                }
            }
            Ok(MAX_HOPS)
        })?;
        let falloff = self.plan.weight(Setting::MoistureFalloff);
        Ok((0..hops).fold(WHOLE, |moisture, _| scale(moisture, falloff)))
    }
}
