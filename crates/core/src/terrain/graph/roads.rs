//! Roads: A* over the sites of two neighbouring districts, from one's town to the other's.
//!
//! A road belongs to its pair of districts, whoever asks, so it cannot end at a border.

use super::{Land, ROADS, Water, tag};
use crate::blueprint::Setting;
use crate::terrain::{
    meter::Step,
    space::{Cell, Direction, Directions},
};
use bytemuck::{Pod, Zeroable};

/// A search covers two districts of at most 8 × 8 cells: 16 along the pair and 8 across.
const SEARCH_CELLS: usize = 128;
/// Towns that only a longer road would join stay unjoined.
const MAX_STEPS: usize = 27;

/// A cell's width costs 32, climbing a block 8, and a bridge this much.
const BRIDGE_COST: u16 = 80;
const RUN_SHIFT: u32 = 5;
const CLIMB_SHIFT: u32 = 4;

const OPEN: u8 = 0x10;
const CLOSED: u8 = 0x20;

/// A road as the steps from the far town back to the near one.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Path {
    /// The number of steps plus one; 0 while unknown.
    len: u8,
    steps: [u8; MAX_STEPS],
}

/// A search that can stop and go on.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::terrain) struct Route {
    district: u32,
    /// The [`Pair::axis`] plus one; 0 while no search is under way.
    axis: u32,
    /// The cost so far plus the least that remains.
    estimate: [u16; SEARCH_CELLS],
    /// [`OPEN`] or [`CLOSED`], and the direction that it was reached by.
    state: [u8; SEARCH_CELLS],
}

impl Route {
    pub(super) fn forget(&mut self) {
        self.axis = 0;
    }
}

/// A district with the one to its east (axis 0) or south (axis 1).
#[derive(Clone, Copy)]
struct Pair {
    district: Cell,
    axis: usize,
    corner: Cell,
    side: i32,
    near: Cell,
    far: Cell,
}

impl Pair {
    fn index(&self, at: Cell) -> Option<usize> {
        let (x, z) = (at.x - self.corner.x, at.z - self.corner.z);
        let (along, across) = if self.axis == 0 { (x, z) } else { (z, x) };
        let inside = (0..2 * self.side).contains(&along) && (0..self.side).contains(&across);
        inside.then_some((along * 8 + across) as usize % SEARCH_CELLS)
    }

    fn cell(&self, index: usize) -> Cell {
        let (along, across) = (index as i32 >> 3, index as i32 & 7);
        if self.axis == 0 {
            self.corner.offset(along, across)
        } else {
            self.corner.offset(across, along)
        }
    }
}

impl Land<'_> {
    /// The ways that roads leave a site.
    pub fn roads(&mut self, at: Cell) -> Step<Directions> {
        let ways = self.recall(at, ROADS, |land, at| {
            let (home, mut ways) = (land.district_of(at), Directions::default());
            for (district, axis) in
                [(home, 0), (home, 1), (home.offset(-1, 0), 0), (home.offset(0, -1), 1)]
            {
                let Some(pair) = land.pair(district, axis)? else { continue };
                let path = land.path(&pair)?;
                let mut walker = pair.far;
                for &step in path.steps.iter().take(usize::from(path.len) - 1) {
                    let (way, from) = (Direction(step), walker);
                    walker = from.towards(way);
                    if from == at {
                        ways.insert(way);
                    } else if walker == at {
                        ways.insert(way.opposite());
                    }
                }
                land.meter.spend(path.len.into());
            }
            Ok(ways.0.into())
        })?;
        Ok(Directions(ways as u8))
    }

    fn pair(&mut self, district: Cell, axis: usize) -> Step<Option<Pair>> {
        let Some(near) = self.town(district)? else { return Ok(None) };
        let far = self.town(district.offset(1 - axis as i32, axis as i32))?;
        let (corner, side) =
            (self.district_corner(district), self.plan.get(Setting::DistrictCells));
        Ok(far.map(|far| Pair { district, axis, corner, side, near, far }))
    }

    fn path(&mut self, pair: &Pair) -> Step<Path> {
        let known =
            self.known_district(pair.district).map(|district| district.paths[pair.axis & 1]);
        if let Some(path) = known.filter(|path| path.len != 0) {
            return Ok(path);
        }
        let Some(route) = self.route.take() else { return Ok(Path { len: 1, ..Path::zeroed() }) };
        let found = self.search(route, pair);
        self.route = Some(route);
        let path = found?;
        if let Some(district) = self.known_district(pair.district) {
            district.paths[pair.axis & 1] = path;
        }
        self.meter.cached();
        Ok(path)
    }

    fn search(&mut self, route: &mut Route, pair: &Pair) -> Step<Path> {
        if (route.district, route.axis) != (tag(pair.district), pair.axis as u32 + 1) {
            let remaining = self.remaining(pair, pair.near)?;
            (route.district, route.axis) = (tag(pair.district), pair.axis as u32 + 1);
            route.state.fill(0);
            if let Some(start) = pair.index(pair.near) {
                (route.estimate[start], route.state[start]) = (remaining, OPEN);
            }
        }
        loop {
            self.meter.may_work()?;
            self.meter.spend(24);
            let open = (0..SEARCH_CELLS).filter(|&index| route.state[index] & OPEN != 0);
            let Some(best) = open.min_by_key(|&index| route.estimate[index]) else {
                return Ok(Path { len: 1, ..Path::zeroed() });
            };
            if pair.cell(best) == pair.far {
                return Ok(trace(route, pair));
            }
            // If this pauses, doing it again changes nothing that it has already done.
            self.reach_out(route, pair, best)?;
            route.state[best] ^= OPEN | CLOSED;
            self.meter.cached();
        }
    }

    fn remaining(&mut self, pair: &Pair, at: Cell) -> Step<u16> {
        Ok(((self.site(pair.far, at)? - self.site(at, at)?).length() >> RUN_SHIFT) as u16)
    }

    fn reach_out(&mut self, route: &mut Route, pair: &Pair, from: usize) -> Step {
        let at = pair.cell(from);
        let cost = route.estimate[from].saturating_sub(self.remaining(pair, at)?);
        let (site, height) = (self.site(at, at)?, self.elevation(at)?);
        let downstream = if self.water(at)? == Water::River { self.drain(at)? } else { None };
        for way in self.links(at)? {
            let other = at.towards(way);
            let Some(index) = pair.index(other).filter(|&index| route.state[index] & CLOSED == 0)
            else {
                continue;
            };
            // A road may cross a river, but not run along it.
            let toll = match self.water(other)? {
                _ if downstream == Some(way) => continue,
                Water::None => 0,
                Water::River if self.drain(other)? != Some(way.opposite()) => BRIDGE_COST,
                _ => continue,
            };
            let run = (self.site(other, at)? - site).length() >> RUN_SHIFT;
            let climb = (self.elevation(other)? - height).abs() >> CLIMB_SHIFT;
            let estimate =
                cost.saturating_add((run + climb) as u16 + toll + self.remaining(pair, other)?);
            if route.state[index] == 0 || estimate < route.estimate[index] {
                (route.estimate[index], route.state[index]) = (estimate, OPEN | way.0);
            }
            self.meter.spend(5);
        }
        Ok(())
    }
}

fn trace(route: &Route, pair: &Pair) -> Path {
    let mut path = Path { len: 1, ..Path::zeroed() };
    let mut at = pair.far;
    for taken in 0..MAX_STEPS {
        let Some(index) = pair.index(at) else { break };
        let back = Direction(route.state[index] & 7).opposite();
        (path.steps[taken], at) = (back.0, at.towards(back));
        if at == pair.near {
            path.len = taken as u8 + 2;
            break;
        }
    }
    path
}
