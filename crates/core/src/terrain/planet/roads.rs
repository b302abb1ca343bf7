//! The towns and roads of one plate. A second flood grows a tree from one town along the easiest
//! links, which are the valleys, and the branches that lead to other towns become roads.

use super::noise::Chance;
use super::region::Globe;
use super::site::{
    CELL_BLOCKS, Flag, RIVER_FLOW, ROAD_CLIMB_BLOCKS, Site, SiteKind, Way, is_gateway, link_hash,
};
use super::spurs::is_pin_near;
use super::window::{MAX_PRIORITY, State, Window, beside};
use crate::blueprint::Setting;
use crate::fixed::{draw, lerp, scale};
use crate::terrain::cost;
use crate::terrain::params::{BLOCK, Params};
use crate::terrain::space::{Direction, GridCell};

/// Nobody settles beyond this latitude, in ten-thousandths.
const LAST_TOWN_LATITUDE: i32 = 8_300;
/// The flow of a river that draws towns to it.
const TOWN_RIVER_FLOW: u8 = 14;

/// Marks a site whose road may go on into the next plate. That plate sees the same two sites, and
/// so leads a road to the other end.
pub(super) fn find_gate(window: &mut Window, params: &Params, index: usize, cell: GridCell) -> u32 {
    if !window.cells[index].is_waiting() {
        return 0;
    }
    let passable =
        params.get(Setting::WaterLevel) + 1..lerp(params.shore(), params.top(), 1_200) / BLOCK;
    let is_passable = |site: Site| {
        site.kind() == SiteKind::Stranded && site.flow > 0 && passable.contains(&site.level.into())
    };
    let (site, mut units) = (window.cells[index].site, cost::PLATE_LINKS);
    for way in window.links(index) {
        let other = window.cells[beside(index, way)];
        if other.state() == State::Foreign && is_passable(site) && is_passable(other.site) {
            units += cost::PLATE_STEP;
            if is_gateway(link_hash(params, cell, way)) {
                window.cells[index].site.set(Flag::Gate, true);
            }
        }
    }
    units
}

/// Chooses the bank of a site that has its level, and whether a town stands there.
pub(super) fn settle(
    window: &mut Window,
    params: &Params,
    globe: &Globe,
    index: usize,
    cell: GridCell,
) -> u32 {
    let mut site = window.cells[index].site;
    if !site.drains() {
        return 0;
    }
    let drain = site.way(Way::Drain);
    let (mut rivers, mut has_neighbour) = (1u8 << drain.0, false);
    for way in window.links(index) {
        let other = window.cells[beside(index, way)].site;
        rivers |=
            u8::from(other.drains_towards(way.opposite()) && other.flow >= RIVER_FLOW) << way.0;
        has_neighbour |= other.kind() == SiteKind::Town;
    }
    // Roads keep to the right bank where they can, so that they seldom cross their own river.
    let crowding = |turn: &u8| {
        let seen = rivers.rotate_right(u32::from(drain.0 + turn));
        4 * (seen & 1) + (seen >> 1 & 1) + (seen >> 7)
    };
    let turn = [2, 3, 6, 5, 4].into_iter().min_by_key(crowding).unwrap_or(2);
    site.set_way(Way::Bank, Direction(drain.0 + turn));

    let (below, sea) = (window.cells[beside(index, drain)].site, params.get(Setting::WaterLevel));
    let is_by_water =
        matches!(below.kind(), SiteKind::Lake | SiteKind::Pond) || i32::from(below.level) < sea;
    let appeal =
        120 + 1_300 * i32::from(site.flow >= TOWN_RIVER_FLOW) + 900 * i32::from(is_by_water);
    let fall = i32::from(site.level) - i32::from(below.level).max(sea);
    if params.is_on(Setting::Towns)
        && site.kind() == SiteKind::Valley
        && (0..=params.get(Setting::TownSlope)).contains(&fall)
        && crowding(&turn) <= 1
        && !has_neighbour
        && !is_pin_near(params, cell)
        && globe.latitude(cell.z * CELL_BLOCKS) < LAST_TOWN_LATITUDE
        && draw(Chance::Kind.at(params, cell) >> 8) < scale(params.get(Setting::TownShare), appeal)
    {
        site.set_kind(SiteKind::Town);
    }
    site.set(Flag::Road, site.has(Flag::Road) || site.kind() == SiteKind::Town);
    window.cells[index].site = site;
    cost::SETTLE_SITE + params.pin_count() * cost::PIN_ROW
}

/// Readies a cell for the second flood.
pub(super) fn open(window: &mut Window, params: &Params, index: usize) -> u32 {
    window.begin_flood();
    let cell = &mut window.cells[index];
    if cell.state() != State::Foreign {
        let is_dry =
            cell.site.drains() && i32::from(cell.site.level) >= params.get(Setting::WaterLevel);
        let is_open = is_dry && cell.site.kind() != SiteKind::Lake && params.is_on(Setting::Roads);
        cell.site
            .set(Flag::Road, is_open && (cell.site.has(Flag::Road) || cell.site.has(Flag::Gate)));
        cell.set(if is_open { State::Waiting } else { State::Closed }, MAX_PRIORITY);
    }
    cost::PLATE_STEP
}

/// What it costs a road to go from one site to its neighbour, if it can.
fn toll(params: &Params, from: Site, way: Direction, to: Site) -> Option<i32> {
    let climb = from.level.abs_diff(to.level);
    let valley = [(from, way), (to, way.opposite())]
        .into_iter()
        .find(|&(site, way)| site.drains_towards(way));
    let going = match valley {
        Some((upper, _)) if upper.flow >= TOWN_RIVER_FLOW => 0,
        Some(_) => 10,
        None => 24 + i32::from(to.level) - params.get(Setting::WaterLevel),
    };
    (climb <= ROAD_CLIMB_BLOCKS)
        .then(|| 16 + 4 * i32::from(way.0 & 1) + 2 * i32::from(climb) + going)
}

#[inline(never)]
fn unreached_town(window: &Window) -> Option<usize> {
    window.cells.iter().position(|cell| {
        cell.is_waiting()
            && cell.site.has(Flag::Road)
            && (cell.site.kind() == SiteKind::Town || !cell.site.has(Flag::Gate))
    })
}

/// Grows the tree by one site, or roots a new one at a town that is cut off from it.
pub(super) fn spread(window: &mut Window, params: &Params) -> Option<u32> {
    let units = window.pop_units();
    let Some(index) = window.pop() else {
        let root = unreached_town(window)?;
        window.cells[root].set(State::Waiting, 0);
        return window.push(root).then_some(cost::SCAN_PLATE);
    };
    let here = window.cells[index];
    // The way so far counts for less with every link, and for nothing past a town. So branches
    // leave the nearest road, rather than all run from the root.
    let so_far = if here.site.has(Flag::Road) { 0 } else { here.priority() * 7 / 8 };
    for way in window.links(index) {
        let (there, other) = (beside(index, way), window.cells[beside(index, way)]);
        if matches!(other.state(), State::Waiting | State::Queued)
            && let Some(toll) = toll(params, here.site, way, other.site)
            && so_far + toll < other.priority()
            && (other.state() == State::Queued || window.push(there))
        {
            window.cells[there].set(State::Queued, so_far + toll);
            window.cells[there].site.set_way(Way::Road, way.opposite());
        }
    }
    Some(units + cost::ROAD_LINKS)
}

/// Hands a road on towards the root. The root's own road points back along one of its branches.
pub(super) fn trace(window: &mut Window, index: usize) -> u32 {
    let cell = window.cells[index];
    if cell.site.has(Flag::Road) && cell.priority() > 0 {
        let way = cell.site.way(Way::Road);
        let parent = &mut window.cells[beside(index, way)];
        parent.site.set(Flag::Road, true);
        if parent.priority() == 0 {
            parent.site.set_way(Way::Road, way.opposite());
        }
    }
    cost::PLATE_STEP
}
