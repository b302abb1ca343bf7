//! Rivers, lakes and moisture, without a whole map.
//!
//! Each site drains to its steepest lower neighbour. Its flow is the rain on all sites upstream,
//! counted only up to a cap, so the search is bounded. Flow never falls downstream, so a river
//! cannot break off.

use super::{DRAIN, FLOW, HOPS, INFLOWS, SiteGraph, WATER, sites::is_lower};
use crate::blueprint::{CellKind, Setting, WHOLE, plan::Tile, settings::Bodies};
use crate::fixed::{draw, lerp, scale};
use crate::terrain::{
    cost,
    salt::CellSalt,
    space::{Direction, Directions, GridCell},
    step_budget::Resumable,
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
    /// None that is generated, since the site is left to the plan.
    Spared,
    /// The same, where the plan has a river or a lake.
    Planned,
}

impl Water {
    fn from_fact(fact: u32) -> Self {
        match fact {
            1 => Self::Ocean,
            2 => Self::Lake,
            3 => Self::Pond,
            4 => Self::River,
            5 => Self::Spared,
            6 => Self::Planned,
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

impl SiteGraph<'_> {
    /// The way that water leaves a site; none from the sea or from a pit.
    pub fn drain(&mut self, at: GridCell) -> Resumable<Option<Direction>> {
        let way = self.recall(at, DRAIN, |graph, at| {
            let (here, site) = (graph.elevation(at)?, graph.site(at, at)?);
            if here < graph.params.sea
                || graph.kind(at)? == CellKind::Lake
                || graph.is_spared(at)?
            {
                return Ok(NO_DRAIN);
            }
            let (mut best, mut best_drop, mut best_run) = (NO_DRAIN, -1, 1);
            for way in graph.links(at)? {
                let other = at.towards(way);
                let there = graph.elevation(other)?;
                // Rivers go around a pinned town, and around the plan's land.
                if is_lower(there, here, way)
                    && graph.kind(other)? != CellKind::Town
                    && !(graph.is_spared(other)? && there >= graph.params.sea)
                {
                    let run = (graph.site(other, at)? - site).length();
                    if (here - there) * best_run > best_drop * run {
                        (best, best_drop, best_run) = (way.0.into(), here - there, run);
                    }
                }
                graph.budget.spend(cost::DRAIN_LINK);
            }
            Ok(best)
        })?;
        Ok((way != NO_DRAIN).then_some(Direction(way as u8)))
    }

    pub(super) fn inflows(&mut self, at: GridCell) -> Resumable<Directions> {
        let ways = self.recall(at, INFLOWS, |graph, at| {
            let (here, mut inflows) = (graph.elevation(at)?, Directions::default());
            for way in Direction::all() {
                let other = at.towards(way);
                // Skipping the lower neighbours keeps the search from spreading downhill.
                if graph.elevation(other)? >= here && graph.drain(other)? == Some(way.opposite()) {
                    inflows.insert(way);
                }
            }
            graph.budget.spend(cost::INFLOWS);
            Ok(inflows.0.into())
        })?;
        Ok(Directions(ways as u8))
    }

    pub(super) fn rain(&mut self, at: GridCell) -> Resumable<u32> {
        let params = &self.params;
        let (hash, share) = (
            draw(params.cell_hash(CellSalt::Spring, at.x, at.z)),
            params.get(Setting::SpringShare),
        );
        let high = lerp(params.shore(), params.top(), params.weight(Setting::SpringAbove));
        self.budget.spend(cost::RAIN);
        if hash >= COASTAL_SPRINGS * share
            || self.elevation(at)? < high
            || self.kind(at)? != CellKind::Keep
        {
            return Ok(1);
        }
        let mut springs = hash < share;
        for (x, z) in [(-3, 0), (3, 0), (0, -3), (0, 3)] {
            springs = springs || self.elevation(at.offset(x, z))? < self.params.sea;
        }
        Ok(if springs { RIVER_FLOW } else { 1 })
    }

    /// The rain on a site and on all sites upstream, up to [`FLOW_CAP`].
    pub fn flow(&mut self, at: GridCell) -> Resumable<u32> {
        self.recall(at, FLOW, |graph, at| graph.walk(at, Self::gather_flow))
    }

    pub fn water(&mut self, at: GridCell) -> Resumable<Water> {
        let fact = self.recall(at, WATER, |graph, at| {
            let water = if graph.elevation(at)? < graph.params.sea {
                match Bodies::of(graph.params.get(Setting::Bodies)) {
                    Bodies::BySize => return graph.walk(at, Self::flood),
                    Bodies::Oceans => Water::Ocean,
                    Bodies::Lakes | Bodies::None => Water::Lake,
                }
            } else if graph.kind(at)? == CellKind::Lake {
                Water::Pond
            } else if graph.is_spared(at)? {
                if graph.is_planned(at, Tile::WET) { Water::Planned } else { Water::Spared }
            } else if !graph.params.is_on(Setting::Rivers) || graph.flow(at)? < RIVER_FLOW {
                Water::None
            } else if graph.drain(at)?.is_some() {
                Water::River
            } else {
                Water::Pond
            };
            Ok(water as u32)
        })?;
        Ok(Water::from_fact(fact))
    }

    /// The falloff to the power of the cells to the nearest river or lake, in ten-thousandths.
    pub fn moisture(&mut self, at: GridCell) -> Resumable<i32> {
        let hops = self.recall(at, HOPS, |graph, at| {
            for &[x, z, hops] in &SURROUNDINGS {
                if !matches!(
                    graph.water(at.offset(x.into(), z.into()))?,
                    Water::None | Water::Ocean | Water::Spared
                ) {
                    return Ok(hops as u32);
                }
            }
            Ok(MAX_HOPS)
        })?;
        let falloff = self.params.weight(Setting::MoistureFalloff);
        Ok((0..hops).fold(WHOLE, |moisture, _| scale(moisture, falloff)))
    }
}
