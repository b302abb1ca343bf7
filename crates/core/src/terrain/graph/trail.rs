//! Walks over many sites, which can stop and go on: upstream for a flow, and outward for a flood.

use super::{FLOW, FLOW_CAP, Land, WATER, Water, tag};
use crate::blueprint::{CellKind, Setting};
use crate::terrain::{
    meter::Step,
    space::{Cell, Directions},
};
use bytemuck::{Pod, Zeroable};

/// One more than the largest lake that a blueprint may ask for.
const FLOOD_CELLS: usize = 25;

/// How far the latest walk has come. A site is either flooded from or gathered for, never both.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::terrain) struct Trail {
    root: u32,
    cursor: Cursor,
    /// Upstream, the total before each site on the way here. In a flood, its sites from the root.
    marks: [u8; FLOW_CAP as usize],
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
struct Cursor {
    is_begun: u8,
    /// The marks in use.
    len: u8,
    /// The rain so far, or the sites of the flood whose neighbours have been looked at.
    total: u8,
    /// Whether the site at hand has been counted.
    is_entered: u8,
    /// The site at hand, from the root, and its inflows that are still to be counted.
    at: [i8; 2],
    unvisited: u8,
    padding: u8,
}

impl Trail {
    pub(super) fn forget(&mut self) {
        self.cursor = Cursor::zeroed();
    }
}

impl Land<'_> {
    /// Goes on with the walk from `root`, or begins it in place of any other.
    pub(super) fn walk(
        &mut self,
        root: Cell,
        go_on: fn(&mut Self, &mut Trail, Cell) -> Step<u32>,
    ) -> Step<u32> {
        let Some(trail) = self.trail.take() else { return Ok(0) };
        if trail.root != tag(root) || trail.cursor.is_begun == 0 {
            (trail.root, trail.cursor) = (tag(root), Cursor { is_begun: 1, ..Cursor::zeroed() });
        }
        let result = go_on(self, trail, root);
        self.trail = Some(trail);
        result
    }

    /// Sums the rain on the tree upstream. Every site adds at least 1, so the cap bounds the way.
    pub(super) fn gather_flow(&mut self, trail: &mut Trail, root: Cell) -> Step<u32> {
        let Trail { cursor, marks, .. } = trail;
        while u32::from(cursor.total) < FLOW_CAP {
            let mut at = root.offset(cursor.at[0].into(), cursor.at[1].into());
            let mut unvisited = Directions(cursor.unvisited);
            if cursor.is_entered == 0 {
                unvisited = self.inflows(at)?;
                let rain = self.rain(at)?;
                marks[usize::from(cursor.len)] = cursor.total;
                (cursor.len, cursor.is_entered) = (cursor.len + 1, 1);
                cursor.total += rain as u8;
            } else if let Some(way) = unvisited.next() {
                match self.known(at.towards(way), FLOW) {
                    Some(flow) => cursor.total += flow as u8,
                    None => (at, cursor.is_entered) = (at.towards(way), 0),
                }
            } else if cursor.len > 1
                && let Some(way) = self.drain(at)?
            {
                unvisited = self.inflows(at.towards(way))?.after(way.opposite());
                cursor.len -= 1;
                self.remember(at, FLOW, (cursor.total - marks[usize::from(cursor.len)]).into());
                at = at.towards(way);
            } else {
                break;
            }
            cursor.at = [(at.x - root.x) as i8, (at.z - root.z) as i8];
            cursor.unvisited = unvisited.0;
            self.meter.spend(2);
            self.meter.cached();
            self.meter.may_work()?;
        }
        Ok(FLOW_CAP.min(cursor.total.into()))
    }

    /// Floods out from a site under the sea until the body ends, or is too large for a lake.
    pub(super) fn flood(&mut self, trail: &mut Trail, root: Cell) -> Step<u32> {
        let (cursor, members) = (&mut trail.cursor, trail.marks.as_chunks_mut().0);
        (members[0], cursor.len) = ([0, 0], cursor.len.max(1));
        while i32::from(cursor.len) <= self.plan.get(Setting::LakeCells) {
            let Some(&[x, z]) = members[..cursor.len.into()].get(usize::from(cursor.total)) else {
                return Ok(Water::Lake as u32);
            };
            let at = root.offset((x as i8).into(), (z as i8).into());
            if self.kind(at)? == CellKind::Ocean {
                break;
            }
            for way in self.links(at)? {
                let (other, len) = (at.towards(way), usize::from(cursor.len));
                if self.elevation(other)? >= self.plan.sea {
                    continue;
                }
                self.meter.spend(3 + len as u32 / 3);
                if let Some(water) = self.known(other, WATER) {
                    return Ok(water);
                }
                let member = [(other.x - root.x) as u8, (other.z - root.z) as u8];
                if len < FLOOD_CELLS && !members[..len].contains(&member) {
                    (members[len], cursor.len) = (member, cursor.len + 1);
                }
            }
            cursor.total += 1;
            self.meter.cached();
        }
        Ok(Water::Ocean as u32)
    }
}
