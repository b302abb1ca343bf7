//! Turns four neighbouring sites into the courses between them.
//!
//! A quad owns its northern and western sides, its diagonal, a side valley in each of its two
//! triangles, and what stands on its north-western site.

use super::course::{Course, CourseKind};
use super::noise::Chance;
use super::site::{
    CELL_BLOCKS, COAST_RUN, Flag, INSET_BLOCKS, RIVER_FLOW, ROAD_CLIMB_BLOCKS, Site, SiteKind,
    UNIT, Way, is_gateway, link_hash,
};
use crate::blueprint::Setting;
use crate::fixed::{FULL, lerp, pick};
use crate::terrain::params::{BLOCK, Params};
use crate::terrain::space::{Bounds, CellPoint, Direction, GridCell};

/// No course changes the ground farther than this from the sites that it lies between.
pub(super) const REACH: i32 = 184 * UNIT;
const VALLEY_SIDE: i32 = 120 * UNIT;
const STREAM_SIDE: i32 = 84 * UNIT;
const LAKE_SIDE: i32 = 72 * UNIT;
const ROAD_SIDE: i32 = 44 * UNIT;
const VOLCANO_RADIUS: i32 = 160 * UNIT;
const MAX_LAKE_RADIUS: i32 = 70 * UNIT;
/// The sea comes up the mouth of a river with this much flow.
const ESTUARY_FLOW: u8 = 32;

/// The corners, clockwise from the north-west.
pub(super) const CORNERS: [(i32, i32); 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];

/// One of the courses that a quad may have. Those with a number have one for each owned link, or
/// for each triangle.
#[derive(Clone, Copy)]
pub(super) enum QuadPart {
    Valley(u8),
    Pool(u8),
    Road(u8),
    Stream(u8),
    /// A town or a volcano.
    Site,
    Plaza,
}

impl QuadPart {
    pub const ALL: [Self; 13] = {
        use QuadPart::*;
        [
            Valley(0),
            Valley(1),
            Valley(2),
            Pool(0),
            Pool(1),
            Pool(2),
            Road(0),
            Road(1),
            Road(2),
            Stream(0),
            Stream(1),
            Site,
            Plaza,
        ]
    };
}

/// The first and last quad, from the home cell, that may change anything within a box.
pub(in crate::terrain) fn quads_near(bounds: &Bounds) -> [GridCell; 2] {
    let (cell, inset) = (CELL_BLOCKS * UNIT, INSET_BLOCKS * UNIT);
    let first = |at: i32| (at - REACH + inset - cell) >> 12;
    let last = |at: i32| (at + REACH - inset) >> 12;
    [
        GridCell { x: first(bounds.low.x), z: first(bounds.low.z) },
        GridCell { x: last(bounds.high.x), z: last(bounds.high.z) },
    ]
}

pub(super) struct Quad {
    pub cell: GridCell,
    pub sites: [Site; 4],
    /// Seen from the corner of `cell`.
    pub points: [CellPoint; 4],
}

/// The way from one corner to another.
fn way_between(from: usize, to: usize) -> Direction {
    Direction([[0, 0, 1, 2], [4, 0, 2, 3], [5, 6, 0, 4], [6, 7, 0, 0]][from & 3][to & 3])
}

/// The fine height of a site's water. It lies low in its block, so that level banks are flush.
pub(super) fn water_level(site: Site) -> i32 {
    i32::from(site.level) * BLOCK + BLOCK / 4
}

/// Wide rivers swing in long bends.
fn bend_length(radius: i32) -> i32 {
    22 * UNIT + 4 * radius
}

pub(super) fn road_level(params: &Params, site: Site) -> i32 {
    water_level(site).max(params.shore() + BLOCK / 4) + BLOCK * 13 / 16
}

impl Quad {
    /// The course of one part, if the quad has it.
    #[inline(never)]
    pub fn course(&self, params: &Params, part: QuadPart) -> Option<Course> {
        let (site, point) = (self.sites[0], self.points[0]);
        Some(match part {
            QuadPart::Valley(link) => self.valley(params, self.downstream(self.link(link))?),
            QuadPart::Pool(link) => self.pool(params, self.downstream(self.link(link))?)?,
            QuadPart::Road(link) => self.road(params, self.link(link))?,
            QuadPart::Stream(triangle) => self.stream(params, triangle)?,
            QuadPart::Site if site.kind() == SiteKind::Volcano => Course::disc(
                CourseKind::Volcano,
                point,
                0,
                VOLCANO_RADIUS / 4,
                VOLCANO_RADIUS * 3 / 4 - 3 * UNIT,
            ),
            QuadPart::Site | QuadPart::Plaza if site.kind() != SiteKind::Town => return None,
            QuadPart::Site => town(params, point + site.bank_offset(), road_level(params, site)),
            QuadPart::Plaza => Course::disc(
                CourseKind::Road,
                point + site.bank_offset(),
                road_level(params, site),
                4 * UNIT,
                0,
            ),
        })
    }

    /// The corners of the northern side, the western side or the diagonal.
    fn link(&self, link: u8) -> [usize; 2] {
        match link {
            0 => [0, 1],
            1 => [0, 3],
            _ if self.sites[0].has(Flag::SplitsFalling) => [0, 2],
            _ => [1, 3],
        }
    }

    /// Two corners with the upper one first, if one drains to the other.
    fn downstream(&self, [a, b]: [usize; 2]) -> Option<[usize; 2]> {
        [[a, b], [b, a]]
            .into_iter()
            .find(|&[from, to]| self.sites[from].drains_towards(way_between(from, to)))
    }

    fn hash(&self, params: &Params, [from, to]: [usize; 2]) -> u32 {
        link_hash(params, self.cell.offset(CORNERS[from].0, CORNERS[from].1), way_between(from, to))
    }

    fn is_wet(&self, params: &Params, corner: usize) -> bool {
        self.sites[corner].flow >= RIVER_FLOW && params.is_on(Setting::Rivers)
    }

    fn bends(&self, params: &Params, [from, to]: [usize; 2]) -> i32 {
        let length = (self.points[to] - self.points[from]).length();
        (length / bend_length(self.sites[from].river_radius(params))).max(2)
    }

    /// The levels at the ends of a valley, and the share of its length in which it falls.
    fn fall(&self, params: &Params, [from, to]: [usize; 2]) -> ([i32; 2], i32) {
        let [high, low] = [from, to].map(|corner| water_level(self.sites[corner]));
        if high < params.sea || low >= params.sea {
            return ([high, low], FULL);
        }
        // It is down at the sea before the coast comes, or it would run out on a spit.
        let run = (high - params.sea) * COAST_RUN * UNIT / BLOCK;
        let share = run * FULL / (self.points[to] - self.points[from]).length();
        let drowned = if self.sites[from].flow >= ESTUARY_FLOW { 3 * BLOCK / 2 } else { 0 };
        ([high, params.sea - drowned], share.clamp(FULL / 16, FULL / 2))
    }

    fn valley(&self, params: &Params, [from, to]: [usize; 2]) -> Course {
        let (upper, lower) = (self.sites[from], self.sites[to]);
        let (ends, radius) = ([self.points[from], self.points[to]], upper.river_radius(params));
        // Slow rivers swing the farthest.
        let is_slow = upper.level - lower.level <= 4;
        let sway = bend_length(radius) / 5 + if is_slow { (radius - 2 * UNIT) * 3 / 2 } else { 0 };
        let is_drowned = i32::from(upper.level) < params.get(Setting::WaterLevel);
        let (levels, falls_within) = self.fall(params, [from, to]);
        Course {
            kind: if self.is_wet(params, from) { CourseKind::River } else { CourseKind::DryValley },
            ends,
            levels,
            falls_within,
            radius,
            floor: 2 * radius + if is_drowned { 16 * UNIT } else { 0 },
            side: if is_drowned { LAKE_SIDE } else { VALLEY_SIDE - radius },
            bends: self.bends(params, [from, to]),
            sway,
            hash: self.hash(params, [from, to]),
        }
    }

    /// A lake along the upper part of a level valley, or the still water that a river ends in.
    fn pool(&self, params: &Params, [from, to]: [usize; 2]) -> Option<Course> {
        let (upper, lower) = (self.sites[from], self.sites[to]);
        let (is_sea, kind) = (is_under_sea(params, upper), pool_kind(params, upper));
        if matches!(upper.kind(), SiteKind::Lake | SiteKind::Pond)
            && (is_sea || self.is_wet(params, from))
        {
            let (span, hash) = (self.points[to] - self.points[from], self.hash(params, [from, to]));
            let size = if is_sea {
                FULL
            } else if upper.kind() == SiteKind::Pond {
                0
            } else {
                (pick(hash >> 8, FULL) * (96 + i32::from(upper.flow).min(160))) >> 8
            };
            let radius = lerp(12 * UNIT + upper.river_radius(params), MAX_LAKE_RADIUS, size)
                .min(span.length() / 3);
            // It stops short of the lower site, where its outlet begins to fall.
            let room = FULL - (radius * 3 / 2 + 24 * UNIT) * FULL / span.length();
            let mut lake =
                Course::disc(kind, self.points[from], water_level(upper), radius, LAKE_SIDE);
            lake.ends[1] = lake.ends[0]
                + span.scaled(if is_sea { FULL } else { room.clamp(0, size + FULL / 8) });
            return Some(Course { hash, ..lake });
        }
        (lower.kind() == SiteKind::Sea && self.is_wet(params, from))
            .then(|| mouth(params, lower, self.points[to], upper.river_radius(params)))
    }

    fn road(&self, params: &Params, [a, b]: [usize; 2]) -> Option<Course> {
        let sites = [self.sites[a], self.sites[b]];
        if !sites.iter().all(|site| site.has(Flag::Road))
            || sites[0].level.abs_diff(sites[1].level) > ROAD_CLIMB_BLOCKS
        {
            return None;
        }
        let (way, hash) = (way_between(a, b), self.hash(params, [a, b]));
        let is_joined = sites[0].way(Way::Road) == way
            || sites[1].way(Way::Road) == way.opposite()
            || sites.iter().all(|site| site.has(Flag::Gate)) && is_gateway(hash);
        let ends = [a, b].map(|corner| self.points[corner] + self.sites[corner].bank_offset());
        is_joined.then(|| road_between(ends, sites.map(|site| road_level(params, site)), !hash))
    }

    /// A side valley from within a triangle to one of the valleys around it. It keeps inside, so it
    /// crosses no other.
    fn stream(&self, params: &Params, triangle: u8) -> Option<Course> {
        let first =
            usize::from(!self.sites[0].has(Flag::SplitsFalling)) + 2 * usize::from(triangle);
        let corners = [first & 3, (first + 1) & 3, (first + 2) & 3];
        let is_wild = |&corner: &usize| {
            self.sites[corner].drains() && self.sites[corner].kind() != SiteKind::Town
        };
        if !corners.iter().all(is_wild) {
            return None;
        }
        let hash = Chance::Stream.nth(params, triangle, self.cell);
        let turns = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 1, 2], [1, 2, 0]];
        let turns =
            turns[pick(hash, 3) as usize..][..3].iter().map(|turn| turn.map(|at| corners[at]));
        let between = |from: CellPoint, to: CellPoint, weight| from + (to - from).scaled(weight);
        let reach = FULL / 2 + pick(hash >> 16, FULL / 5);
        let valleys = turns.clone().filter_map(|[a, b, far]| Some((self.downstream([a, b])?, far)));
        let main = valleys.min_by_key(|&([upper, _], _)| !self.sites[upper].has(Flag::Rainy));
        let ([upper, far], [source, end], mouth) = if let Some((ends, far)) = main {
            // It joins between two bends, where the main valley lies on its straight line.
            let ([from, to], bends) =
                (ends.map(|corner| self.points[corner]), self.bends(params, ends));
            let along = FULL * (bends * (7 + pick(hash >> 8, 6)) / 16).clamp(1, bends - 1) / bends;
            let source = between(between(from, to, FULL / 3), self.points[far], reach);
            let ([high, low], falls_within) = self.fall(params, ends);
            let fallen = (along * FULL / falls_within).min(FULL);
            ([ends[0], far], [source, between(from, to, along)], lerp(high, low, fallen))
        } else {
            // On a divide, it runs dry to the lowest corner.
            let [low, a, b] = turns.min_by_key(|turn| self.sites[turn[0]].level)?;
            let far_side = between(self.points[a], self.points[b], FULL / 2);
            let source = between(self.points[low], far_side, reach + FULL / 8);
            ([low, a], [source, self.points[low]], water_level(self.sites[low]))
        };
        // A little more than the main valley's level keeps rounding from leaving a pit at the mouth.
        let mouth = mouth + BLOCK / 8;
        let above_sea = |corner: usize| water_level(self.sites[corner]) - params.shore();
        let spring = params.shore() + (above_sea(upper) + above_sea(far)) * 5 / 8 + 2 * BLOCK;
        let length = (end - source).length();
        let spring = spring.min(mouth + length * (BLOCK / UNIT) / 4).max(mouth + 4 * BLOCK);
        let is_wet = main.is_some()
            && self.is_wet(params, upper)
            && self.sites[upper].has(Flag::Rainy)
            && (hash >> 30 != 0 || self.sites[upper].kind() == SiteKind::Pond);
        (length > 56 * UNIT).then(|| Course {
            kind: if is_wet { CourseKind::River } else { CourseKind::DryValley },
            ends: [source, end],
            levels: [params.bounded(spring).max(mouth), mouth],
            falls_within: FULL,
            radius: 2 * UNIT,
            floor: 3 * UNIT,
            side: STREAM_SIDE,
            bends: length / (30 * UNIT),
            sway: 5 * UNIT,
            hash,
        })
    }
}

pub(super) fn town(params: &Params, centre: CellPoint, level: i32) -> Course {
    Course::disc(CourseKind::Town, centre, level, params.get(Setting::TownRadius) * UNIT, 28 * UNIT)
}

/// The still water at a site in the sea, which a river finds whatever the ground does on its way.
pub(super) fn mouth(params: &Params, site: Site, point: CellPoint, river_radius: i32) -> Course {
    let radius = 2 * river_radius + 8 * UNIT;
    Course::disc(pool_kind(params, site), point, water_level(site), radius, LAKE_SIDE)
}

fn is_under_sea(params: &Params, site: Site) -> bool {
    i32::from(site.level) * BLOCK <= params.sea
}

fn pool_kind(params: &Params, site: Site) -> CourseKind {
    if is_under_sea(params, site) { CourseKind::Bay } else { CourseKind::Lake }
}

pub(super) fn road_between(ends: [CellPoint; 2], levels: [i32; 2], hash: u32) -> Course {
    let bends = (ends[1] - ends[0]).length() / (72 * UNIT);
    let sway = if bends > 0 { 7 * UNIT } else { 0 };
    Course {
        kind: CourseKind::Road,
        ends,
        levels,
        falls_within: FULL,
        radius: UNIT * 7 / 4,
        floor: 3 * UNIT,
        side: ROAD_SIDE,
        bends,
        sway,
        hash,
    }
}
