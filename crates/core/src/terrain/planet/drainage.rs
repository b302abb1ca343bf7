//! The rivers of one plate. A priority flood rises from its coasts, and each site drains to the one
//! that it was reached from, so every river ends in a sea.

use super::noise::Chance;
use super::region::Globe;
use super::site::{CELL_BLOCKS, Flag, RIVER_FLOW, ROAD_CLIMB_BLOCKS, SiteKind, Way, has_spring};
use super::window::{Window, beside};
use crate::blueprint::Setting;
use crate::fixed::root;
use crate::terrain::cost;
use crate::terrain::params::{BLOCK, Params};
use crate::terrain::space::{Direction, GridCell};

/// If more sites than this have no way to the sea, they get one of their own.
const MAX_STRANDED: usize = 12;
/// The flow of a valley that an inland sea fills.
const INLAND_SEA_FLOW: u8 = 24;
/// A valley by the sea that has less flow than this begins at a spring, so many blocks up or more.
const BROOK_FLOW: u8 = 9;
const BROOK_BLOCKS: i32 = 5;
/// A spring fills a pond, unless it lies on a river with this much flow.
const POND_FLOW: u8 = 32;
/// The latitude beyond which glaciers have left fjords, in ten-thousandths.
const FJORD_LATITUDE: i32 = 5_600;
/// How deep a fjord or an inland sea is at its mouth, and how much less at each site upstream.
const DROWNED_BLOCKS: i32 = 9;
const SHOALING_BLOCKS: i32 = 2;

/// A level within the blueprint's bounds, with room for a bed under it.
fn bounded(params: &Params, level: i32) -> u8 {
    level.min(params.get(Setting::Highest)).max(params.get(Setting::Lowest) + 1) as u8
}

/// The level that a valley would have under ground of this fine height, if it were free to choose.
/// It lies at most `most_blocks` above the sea.
pub(super) fn wanted_level(params: &Params, height: i32, most_blocks: i32) -> u8 {
    let above = height - params.shore();
    bounded(params, (params.shore() + above.min(above * 9 / 16).min(most_blocks * BLOCK)) / BLOCK)
}

/// Queues a waiting cell as one that drains this way.
fn drain(window: &mut Window, index: usize, way: Direction) {
    if window.push(index) {
        window.cells[index].site.set_kind(SiteKind::Valley);
        window.cells[index].site.set_way(Way::Drain, way);
    }
}

/// Starts the flood at a site that has the sea beside it, in whichever plate.
pub(super) fn find_outlet(window: &mut Window, index: usize) -> u32 {
    if !window.cells[index].is_waiting() {
        return cost::RECALL;
    }
    let site = |way| window.cells[beside(index, way)].site;
    let seas = window.links(index).filter(|&way| site(way).kind() == SiteKind::Sea);
    if let Some(way) = seas.min_by_key(|&way| site(way).level) {
        drain(window, index, way);
    }
    cost::PLATE_LINKS
}

/// Takes the flood on from the lowest site of its rim, unless it has run dry.
pub(super) fn spread(window: &mut Window) -> Option<u32> {
    let (units, index) = (window.pop_units(), window.pop()?);
    for way in window.links(index) {
        if window.cells[beside(index, way)].is_waiting() {
            drain(window, beside(index, way), way.opposite());
        }
    }
    Some(units + cost::PLATE_LINKS)
}

/// Turns the lowest of the sites that the flood has missed into an inland sea, if they are many.
#[inline(never)]
pub(super) fn sink(window: &mut Window, params: &Params) -> bool {
    let (mut count, mut lowest) = (0, (i32::MAX, 0));
    for (index, cell) in window.cells.iter().enumerate().filter(|(_, cell)| cell.is_waiting()) {
        count += 1;
        if cell.priority() < lowest.0 {
            lowest = (cell.priority(), index);
        }
    }
    let has_sunk = count > MAX_STRANDED && window.push(lowest.1);
    if has_sunk {
        let site = &mut window.cells[lowest.1].site;
        site.set_kind(SiteKind::Sea);
        site.level = bounded(params, params.get(Setting::WaterLevel) - DROWNED_BLOCKS);
    }
    has_sunk
}

/// Hands a site's water on downstream, where it cuts through any rise that would dam it.
pub(super) fn pass_on(window: &mut Window, index: usize) -> u32 {
    let site = window.cells[index].site;
    let below = &mut window.cells[beside(index, site.way(Way::Drain))].site;
    if site.drains() && below.drains() {
        below.flow = below.flow.saturating_add(site.flow);
        below.level = below.level.min(site.level.saturating_add((!site.has(Flag::Fed)).into()));
        for flag in [Flag::Approach, Flag::Fed] {
            below.set(flag, below.has(flag) || site.has(flag));
        }
    }
    cost::PLATE_STEP
}

/// Gives a site its final level, which is never below the one downstream, and perhaps a lake.
pub(super) fn set_level(
    window: &mut Window,
    params: &Params,
    globe: &Globe,
    index: usize,
    cell: GridCell,
    has_sink: bool,
) -> u32 {
    let mut site = window.cells[index].site;
    if !site.drains() {
        return cost::PLATE_STEP;
    }
    let below = i32::from(window.cells[beside(index, site.way(Way::Drain))].site.level);
    let (sea, wanted) = (params.get(Setting::WaterLevel), i32::from(site.level));
    let heights = (params.top() - params.shore()).max(BLOCK) / BLOCK;
    // The head of a valley stays above the water, so that a brook falls into its fjord.
    let is_fjord = site.flow > if site.has(Flag::Rainy) { RIVER_FLOW } else { RIVER_FLOW / 2 }
        && globe.latitude(cell.z * CELL_BLOCKS) > FJORD_LATITUDE
        && window.cells[index].priority() * 4 > params.shore() + heights * BLOCK / 4;
    // An inland sea fills only the main valleys. If it filled them all, it would be a star.
    let is_flooded = has_sink && site.flow >= INLAND_SEA_FLOW;
    let is_approach = site.has(Flag::Approach);
    let level = if below < sea && (is_flooded || is_fjord) && !site.has(Flag::Road) {
        if is_flooded && below + SHOALING_BLOCKS < sea {
            site.set_kind(SiteKind::Lake);
        }
        below.max(sea - DROWNED_BLOCKS) + SHOALING_BLOCKS
    } else {
        // The more water a river has, the flatter it has worn its bed.
        let steepest = (heights * 3 / 5 / root(site.flow.into()).max(2)).max(2);
        let steepest = if is_approach { steepest.min(ROAD_CLIMB_BLOCKS.into()) } else { steepest };
        let least = below.max(if site.has(Flag::Road) { sea } else { sea - 2 });
        let lake_share = if wanted <= below { 90 } else { 24 };
        if below > sea
            && !is_approach
            && site.flow >= RIVER_FLOW
            && Chance::Kind.at(params, cell) >> 24 < lake_share
        {
            site.set_kind(SiteKind::Lake);
            below
        } else if below > sea && site.flow < POND_FLOW && has_spring(cell) {
            site.set_kind(SiteKind::Pond);
            below
        } else if below < sea && wanted >= sea && site.flow < BROOK_FLOW {
            // Islands and headlands are too small to gather a river.
            site.flow = site.flow.max(RIVER_FLOW);
            wanted.min(sea + steepest).max(sea + BROOK_BLOCKS)
        } else {
            wanted.clamp(least, least + steepest)
        }
    };
    let level = if site.has(Flag::Fed) { level.min(wanted.max(below).max(sea)) } else { level };
    site.level = bounded(params, level);
    debug_assert!(i32::from(site.level) >= below, "no river runs uphill");
    window.cells[index].site = site;
    cost::SITE_LEVEL
}
