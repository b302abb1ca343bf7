//! Roads: A* over the sites of two neighbouring districts, from one's town to the other's.
//!
//! A road belongs to its pair of districts, whoever asks, so it cannot end at a border.

use super::{ROADS, SiteGraph, Water, tag};
use crate::blueprint::{CellKind, Setting, plan::Tile};
use crate::terrain::{
    cost,
    space::{Direction, Directions, GridCell},
    step_budget::Resumable,
};
use bytemuck::{Pod, Zeroable};

/// A search covers up to 2 × 2 districts of at most 8 × 8 cells.
const SEARCH_CELLS: usize = 256;
/// A word of a [`Path`] holds so many steps. Towns that only a longer road would join stay unjoined.
const WORD_STEPS: usize = 9;

/// What a bridge costs a road, where a cell's width costs 32 and climbing a block 8.
const BRIDGE_COST: u16 = 80;
const RUN_SHIFT: u32 = 5;
const CLIMB_SHIFT: u32 = 4;

const OPEN: u8 = 0x10;
const CLOSED: u8 = 0x20;
/// A suburb's road passes the cell.
const PAVED: u8 = 0x40;
/// The [`Pair::slot`] of a search from a district's town to all its other pinned ones.
const SUBURBS: usize = 2;

/// A road as its steps of three bits each, which are shifted in behind a 1 from the far town on.
/// It is all zeros while unknown.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Path([u32; 3]);

impl Path {
    const NO_ROAD: Self = Self([1; 3]);

    /// The ways that it leaves `at`, if it begins at `walker`. Also gives the number of its steps.
    fn ways_at(&self, at: GridCell, mut walker: GridCell) -> (Directions, u32) {
        let (mut ways, mut count) = (Directions::default(), 0);
        for &(mut steps) in self.0.iter().rev() {
            while steps > 1 {
                let (way, from) = (Direction(steps as u8 & 7), walker);
                (walker, steps, count) = (from.towards(way), steps >> 3, count + 1);
                if from == at {
                    ways.insert(way);
                } else if walker == at {
                    ways.insert(way.opposite());
                }
            }
        }
        (ways, count)
    }
}

/// A search that can stop and go on.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::terrain) struct RoadSearch {
    district: u32,
    /// The [`Pair::slot`] plus one; 0 while no search is under way.
    slot: u32,
    /// The cost so far plus the least that remains.
    estimate: [u16; SEARCH_CELLS],
    /// [`OPEN`] or [`CLOSED`], and the direction that it was reached by.
    state: [u8; SEARCH_CELLS],
}

impl RoadSearch {
    pub(super) fn forget(&mut self) {
        self.slot = 0;
    }
}

/// A district that has a town, and the town's cell.
type Town = (GridCell, GridCell);

/// Two towns that a road joins. The near one lies to the north, or else to the west.
#[derive(Clone, Copy)]
struct Pair {
    /// The near town's district, which keeps the path.
    district: GridCell,
    /// Which of its paths: 0 leads east or south-east, and 1 south or south-west. A district
    /// never has both of a kind.
    slot: usize,
    /// The rectangle of cells that the road keeps within.
    corner: GridCell,
    size: [i32; 2],
    near: GridCell,
    far: GridCell,
}

impl Pair {
    fn new(a: Town, b: Town, side: i32) -> Self {
        let ((district, near), (other, far)) =
            if (a.0.z, a.0.x) < (b.0.z, b.0.x) { (a, b) } else { (b, a) };
        let corner = GridCell { x: district.x.min(other.x) * side, z: district.z * side };
        let size =
            [other.x - district.x, other.z - district.z].map(|apart| (1 + apart.abs()) * side);
        Self { district, slot: usize::from(other.x <= district.x), corner, size, near, far }
    }

    fn index(&self, at: GridCell) -> Option<usize> {
        let (x, z) = (at.x - self.corner.x, at.z - self.corner.z);
        let inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&z);
        inside.then_some((z * 16 + x) as usize % SEARCH_CELLS)
    }

    fn cell(&self, index: usize) -> GridCell {
        self.corner.offset(index as i32 & 15, index as i32 >> 4)
    }
}

impl SiteGraph<'_> {
    /// The ways that roads leave a site.
    pub fn roads(&mut self, at: GridCell) -> Resumable<Directions> {
        let ways = self.recall(at, ROADS, |graph, at| {
            let (home, mut ways) = (graph.district_of(at), Directions::default());
            for way in Direction::all() {
                graph.budget.may_work()?;
                let Some((a, b)) = graph.towns_to_join(home, way)? else { continue };
                let pair = Pair::new(a, b, graph.params.get(Setting::DistrictCells));
                let (leaving, steps) = graph.path(&pair)?.ways_at(at, pair.near);
                ways.0 |= leaving.0;
                graph.budget.spend(cost::ROAD_PATH + steps);
            }
            if graph.params.has_pins() || graph.params.has_images() {
                ways.0 |= graph.suburb_roads(home, at)?.0;
            }
            Ok(ways.0.into())
        })?;
        Ok(Directions(ways as u8))
    }

    /// The ways that leave a site for the district's other pinned towns. No district has room to
    /// keep these roads, so they are read from the search itself.
    #[inline(never)]
    fn suburb_roads(&mut self, district: GridCell, at: GridCell) -> Resumable<Directions> {
        let (town, mut ways) = (self.town(district)?, Directions::default());
        let has_suburbs = self.district(district).is_some_and(|entry| entry.has_suburbs != 0);
        let Some(town) = town.filter(|_| has_suburbs) else { return Ok(ways) };
        let (corner, size) =
            (self.district_corner(district), [self.params.get(Setting::DistrictCells); 2]);
        let pair = Pair { district, slot: SUBURBS, corner, size, near: town, far: town };
        let Some(road_search) = self.road_search.take() else { return Ok(ways) };
        let flooded = self.search(road_search, &pair);
        let arrival = |cell: GridCell| {
            let state = road_search.state[pair.index(cell)?];
            (state & PAVED != 0).then_some(Direction(state & 7))
        };
        for way in Direction::all() {
            if arrival(at.towards(way)) == Some(way) || arrival(at) == Some(way.opposite()) {
                ways.insert(way);
            }
        }
        self.road_search = Some(road_search);
        self.budget.spend(cost::SUBURB_ROADS);
        flooded.map(|_| ways)
    }

    /// The towns whose road may cross both `home` and its neighbour. Districts that touch at a
    /// corner are joined only if neither district between them has a town.
    fn towns_to_join(&mut self, home: GridCell, way: Direction) -> Resumable<Option<(Town, Town)>> {
        let mut town = |district: GridCell| Ok(self.town(district)?.map(|cell| (district, cell)));
        let (own, other) = (town(home)?, home.towards(way));
        if way.0 & 1 == 0 {
            return Ok(own.zip(town(other)?));
        }
        Ok(
            match (
                own,
                town(GridCell { x: other.x, ..home })?,
                town(GridCell { z: other.z, ..home })?,
            ) {
                (Some(_), None, None) => own.zip(town(other)?),
                (None, Some(a), Some(b)) if town(other)?.is_none() => Some((a, b)),
                _ => None,
            },
        )
    }

    #[inline(never)]
    fn path(&mut self, pair: &Pair) -> Resumable<Path> {
        let known = self.district(pair.district).map(|district| district.paths[pair.slot & 1]);
        if let Some(path) = known.filter(|path| path.0[0] != 0) {
            return Ok(path);
        }
        debug_assert!(
            self.road_search.is_some(),
            "no road is sought within the search for another"
        );
        let Some(road_search) = self.road_search.take() else {
            return Ok(Path::NO_ROAD);
        };
        let found = self.search(road_search, pair);
        self.road_search = Some(road_search);
        let path = found?;
        if let Some(district) = self.district(pair.district) {
            district.paths[pair.slot & 1] = path;
        }
        self.budget.advanced();
        Ok(path)
    }

    fn search(&mut self, road_search: &mut RoadSearch, pair: &Pair) -> Resumable<Path> {
        if (road_search.district, road_search.slot) != (tag(pair.district), pair.slot as u32 + 1) {
            let remaining = self.remaining(pair, pair.near)?;
            (road_search.district, road_search.slot) = (tag(pair.district), pair.slot as u32 + 1);
            road_search.state.fill(0);
            if let Some(start) = pair.index(pair.near) {
                (road_search.estimate[start], road_search.state[start]) = (remaining, OPEN);
            }
        }
        loop {
            let scan_units = cost::ROAD_SCAN + cost::ROAD_SCAN_ROW * pair.size[1] as u32;
            self.budget.afford(scan_units)?;
            self.budget.spend(scan_units);
            let states = road_search.state.iter().enumerate().take(16 * pair.size[1] as usize);
            let open = states.filter(|(_, state)| *state & OPEN != 0).map(|(index, _)| index);
            let Some(best) = open.min_by_key(|&index| road_search.estimate[index]) else {
                return Ok(Path::NO_ROAD);
            };
            if pair.slot == SUBURBS {
                if self.kind(pair.cell(best))? == CellKind::Town || self.is_exit(pair.cell(best))? {
                    pave(road_search, pair, pair.cell(best));
                }
            } else if pair.cell(best) == pair.far {
                return Ok(trace(road_search, pair));
            }
            // This may pause half way, and is safe to repeat.
            self.reach_out(road_search, pair, best)?;
            road_search.state[best] ^= OPEN | CLOSED;
            self.budget.advanced();
        }
    }

    fn remaining(&mut self, pair: &Pair, at: GridCell) -> Resumable<u16> {
        if pair.slot == SUBURBS {
            return Ok(0);
        }
        Ok(((self.site(pair.far, at)? - self.site(at, at)?).length() >> RUN_SHIFT) as u16)
    }

    fn reach_out(&mut self, road_search: &mut RoadSearch, pair: &Pair, from: usize) -> Resumable {
        let at = pair.cell(from);
        let cost = road_search.estimate[from].saturating_sub(self.remaining(pair, at)?);
        let (site, height) = (self.site(at, at)?, self.elevation(at)?);
        let downstream = if self.water(at)? == Water::River { self.drain(at)? } else { None };
        for way in self.links(at)? {
            let other = at.towards(way);
            let Some(index) =
                pair.index(other).filter(|&index| road_search.state[index] & CLOSED == 0)
            else {
                continue;
            };
            // A road may cross a river, but not run along it.
            let toll = match self.water(other)? {
                _ if downstream == Some(way) => continue,
                Water::None => 0,
                Water::Spared if !self.is_planned(other, Tile::PAINTED) => 0,
                Water::Planned if !self.is_planned(other, Tile::PAINTED) => BRIDGE_COST,
                Water::River if self.drain(other)? != Some(way.opposite()) => BRIDGE_COST,
                _ => continue,
            };
            let run = (self.site(other, at)? - site).length() >> RUN_SHIFT;
            let climb = (self.elevation(other)? - height).abs() >> CLIMB_SHIFT;
            let estimate =
                cost.saturating_add((run + climb) as u16 + toll + self.remaining(pair, other)?);
            if road_search.state[index] == 0 || estimate < road_search.estimate[index] {
                (road_search.estimate[index], road_search.state[index]) = (estimate, OPEN | way.0);
            }
            self.budget.spend(cost::ROAD_LINK);
        }
        Ok(())
    }
}

/// Marks the way back from a cell to the town that the search began at.
fn pave(road_search: &mut RoadSearch, pair: &Pair, mut at: GridCell) {
    while let Some(index) =
        pair.index(at).filter(|&index| at != pair.near && road_search.state[index] & PAVED == 0)
    {
        road_search.state[index] |= PAVED;
        at = at.towards(Direction(road_search.state[index] & 7).opposite());
    }
}

fn trace(road_search: &RoadSearch, pair: &Pair) -> Path {
    let (mut path, mut at) = (Path::NO_ROAD, pair.far);
    for word in 0..path.0.len() {
        for _ in 0..WORD_STEPS {
            let Some(index) = pair.index(at) else { return Path::NO_ROAD };
            let way = Direction(road_search.state[index] & 7);
            (path.0[word], at) = (path.0[word] << 3 | u32::from(way.0), at.towards(way.opposite()));
            if at == pair.near {
                return path;
            }
        }
    }
    Path::NO_ROAD
}
