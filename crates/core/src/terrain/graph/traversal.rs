//! Walks over many sites, which can stop and go on: upstream for a flow, and outward for a flood.

use super::{FLOW, FLOW_CAP, SiteGraph, WATER, Water, tag};
use crate::blueprint::{CellKind, Setting};
use crate::terrain::{
    cost,
    space::{Directions, GridCell},
    step_budget::Resumable,
};
use bytemuck::{Pod, Zeroable};

/// One more than the largest lake that a blueprint may ask for.
const FLOOD_CELLS: usize = 25;

/// How far the latest walk has come. A site is either flooded from or gathered for, never both.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::terrain) struct Traversal {
    root: u32,
    frontier: Frontier,
    /// A walk upstream keeps the total before each site on its way here. A flood keeps its sites,
    /// as offsets from the root.
    marks: [u8; FLOW_CAP as usize],
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
struct Frontier {
    is_begun: u8,
    /// How many marks are in use.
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

impl Traversal {
    pub(super) fn forget(&mut self) {
        self.frontier = Frontier::zeroed();
    }
}

impl SiteGraph<'_> {
    /// Goes on with the walk from `root`, or begins it in place of any other.
    pub(super) fn walk(
        &mut self,
        root: GridCell,
        go_on: fn(&mut Self, &mut Traversal, GridCell) -> Resumable<u32>,
    ) -> Resumable<u32> {
        debug_assert!(self.traversal.is_some(), "no walk begins within another");
        let Some(traversal) = self.traversal.take() else { return Ok(0) };
        if traversal.root != tag(root) || traversal.frontier.is_begun == 0 {
            (traversal.root, traversal.frontier) =
                (tag(root), Frontier { is_begun: 1, ..Frontier::zeroed() });
        }
        let result = go_on(self, traversal, root);
        self.traversal = Some(traversal);
        result
    }

    /// Sums the rain on the tree upstream. Every site adds at least 1, so the cap bounds the way.
    pub(super) fn gather_flow(
        &mut self,
        traversal: &mut Traversal,
        root: GridCell,
    ) -> Resumable<u32> {
        let Traversal { frontier, marks, .. } = traversal;
        while u32::from(frontier.total) < FLOW_CAP {
            let mut at = root.offset(frontier.at[0].into(), frontier.at[1].into());
            let mut unvisited = Directions(frontier.unvisited);
            if frontier.is_entered == 0 {
                unvisited = self.inflows(at)?;
                let rain = self.rain(at)?;
                marks[usize::from(frontier.len)] = frontier.total;
                (frontier.len, frontier.is_entered) = (frontier.len + 1, 1);
                frontier.total += rain as u8;
            } else if let Some(way) = unvisited.next() {
                match self.known(at.towards(way), FLOW) {
                    Some(flow) => frontier.total += flow as u8,
                    None => (at, frontier.is_entered) = (at.towards(way), 0),
                }
            } else if frontier.len > 1
                && let Some(way) = self.drain(at)?
            {
                unvisited = self.inflows(at.towards(way))?.after(way.opposite());
                frontier.len -= 1;
                self.remember(at, FLOW, (frontier.total - marks[usize::from(frontier.len)]).into());
                at = at.towards(way);
            } else {
                break;
            }
            frontier.at = [(at.x - root.x) as i8, (at.z - root.z) as i8];
            frontier.unvisited = unvisited.0;
            self.budget.spend(cost::UPSTREAM_STEP);
            self.budget.cached();
            self.budget.may_work()?;
        }
        Ok(FLOW_CAP.min(frontier.total.into()))
    }

    /// Floods out from a site under the sea until the body ends, or is too large for a lake.
    pub(super) fn flood(&mut self, traversal: &mut Traversal, root: GridCell) -> Resumable<u32> {
        let (frontier, members) = (&mut traversal.frontier, traversal.marks.as_chunks_mut().0);
        (members[0], frontier.len) = ([0, 0], frontier.len.max(1));
        while i32::from(frontier.len) <= self.params.get(Setting::LakeCells) {
            let Some(&[x, z]) = members[..frontier.len.into()].get(usize::from(frontier.total))
            else {
                return Ok(Water::Lake as u32);
            };
            let at = root.offset((x as i8).into(), (z as i8).into());
            if self.kind(at)? == CellKind::Ocean {
                break;
            }
            for way in self.links(at)? {
                let (other, len) = (at.towards(way), usize::from(frontier.len));
                if self.elevation(other)? >= self.params.sea {
                    continue;
                }
                self.budget.spend(cost::flood_site(len));
                if let Some(water) = self.known(other, WATER) {
                    return Ok(water);
                }
                let member = [(other.x - root.x) as u8, (other.z - root.z) as u8];
                if len < FLOOD_CELLS && !members[..len].contains(&member) {
                    (members[len], frontier.len) = (member, frontier.len + 1);
                }
            }
            frontier.total += 1;
            self.budget.cached();
        }
        Ok(Water::Ocean as u32)
    }
}
