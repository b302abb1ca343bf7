//! Finding a way to a survivor: A* over the blocks, a step at a time, for one creature at a time.

use super::entity::EntityId;
use super::scene::{FIND_UNITS, Scene, Spot};
use super::steps::{footing, steps};
use crate::Face;
use crate::memory::{Memory, Shortage, total_words, words_of};
use bytemuck::{Pod, Zeroable};

/// The most blocks that a search looks at, and that wait for it.
const MOST_VISITS: u32 = 160;
const MOST_OPEN: usize = 192;
/// The search keeps within a square of this side.
const SIDE: i32 = 32;
/// Heights that lie this far apart count as different floors. Two floors are told apart.
const FLOOR_BLOCKS: u8 = 3;
/// A creature takes so many steps of a way, and then searches again, since its prey moves.
const KEPT_STEPS: u8 = 5;

/// A block that can be tried next.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    /// From the start.
    x: i8,
    z: i8,
    /// The y of the block before it.
    y: u8,
    cost: u8,
    /// The steps that are still to go, at least.
    guess: u16,
    /// The first steps of the way here, two bits each.
    steps: u16,
}

impl Node {
    /// Its first steps, as a creature keeps them.
    fn path(self) -> u16 {
        self.steps | 1 << (2 * self.cost.min(KEPT_STEPS))
    }
}

#[derive(Clone, Copy)]
struct Search {
    seeker: EntityId,
    start: Spot,
    goal: Spot,
    height: u8,
    visits: u32,
    /// The block that has come nearest.
    best: Node,
}

pub(super) struct Pathfinder<'l> {
    open: &'l mut [Node],
    open_len: usize,
    /// A bit for each column of two floors.
    visited: &'l mut [u32],
    search: Option<Search>,
}

/// Whether a creature in one block can strike at the other.
pub(super) fn is_within_reach(a: Spot, b: Spot) -> bool {
    steps(a, b) <= 1 && a.pos.y().abs_diff(b.pos.y()) <= 1
}

impl<'l> Pathfinder<'l> {
    pub const WORDS: usize = total_words(&[words_of::<Node>(MOST_OPEN), 2 * SIDE as usize]);

    pub fn new(memory: &mut Memory<'l>) -> Result<Self, Shortage> {
        let (open, visited) = (memory.take(MOST_OPEN)?, memory.take(2 * SIDE as usize)?);
        Ok(Self { open, open_len: 0, visited, search: None })
    }

    pub fn begin(&mut self, seeker: EntityId, height: u8, start: Spot, goal: Spot) {
        let best = Node { y: start.pos.y(), guess: steps(start, goal) as u16, ..Node::zeroed() };
        self.visited.fill(0);
        self.open_len = 0;
        self.search = Some(Search { seeker, start, goal, height, visits: 0, best });
        self.visit(best, start, goal);
    }

    pub const fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    /// The word and the bit of a block, unless it lies outside the square.
    fn bit(x: i8, y: u8, z: i8) -> Option<(usize, u32)> {
        let [x, z] = [x, z].map(|at| i32::from(at) + SIDE / 2);
        let floor = i32::from(y / FLOOR_BLOCKS % 2);
        ((0..SIDE).contains(&x) && (0..SIDE).contains(&z))
            .then(|| ((2 * z + floor) as usize, 1 << x))
    }

    fn is_visited(&self, x: i8, y: u8, z: i8) -> bool {
        Self::bit(x, y, z).is_none_or(|(word, bit)| self.visited[word] & bit != 0)
    }

    /// Marks a block that can be stood in, and opens those beside it.
    fn visit(&mut self, node: Node, spot: Spot, goal: Spot) {
        let y = spot.pos.y();
        Self::bit(node.x, y, node.z).inspect(|&(word, bit)| self.visited[word] |= bit);
        for side in Face::HORIZONTAL {
            let ([dx, _, dz], cost) = (side.normal(), node.cost.saturating_add(1));
            let (x, z) = (node.x + dx as i8, node.z + dz as i8);
            let step = if node.cost < KEPT_STEPS { (side as u16) << (2 * node.cost) } else { 0 };
            if let Some(next) = spot.offset(side.normal()).filter(|_| !self.is_visited(x, y, z))
                && self.open_len < MOST_OPEN
            {
                self.open[self.open_len] = Node {
                    x,
                    z,
                    y,
                    cost,
                    guess: steps(next, goal) as u16,
                    steps: node.steps | step,
                };
                self.open_len += 1;
            }
        }
    }

    fn take_best(&mut self) -> Option<Node> {
        let open = self.open[..self.open_len].iter().enumerate();
        let (index, &node) = open.min_by_key(|(_, node)| {
            u32::from(u16::from(node.cost) + node.guess) << 8 | u32::from(node.guess)
        })?;
        self.open_len -= 1;
        self.open[index] = self.open[self.open_len];
        Some(node)
    }

    /// Looks at one more block. At its end it hands the creature the way that comes nearest.
    pub fn step(&mut self, scene: &mut Scene<'_, '_, '_>) {
        let Some(mut search) = self.search.take() else { return };
        let Some(index) = scene.state.herd.find(search.seeker) else { return };
        scene.budget.spend(3 * FIND_UNITS + self.open_len as u32 / 3);
        let node = self.take_best().filter(|_| search.visits < MOST_VISITS);
        let mut is_done = node.is_none();
        if let Some(node) = node.filter(|node| !self.is_visited(node.x, node.y, node.z)) {
            search.visits += 1;
            let ahead = search.start.at(node.y).offset([node.x.into(), 0, node.z.into()]);
            let spot = ahead.and_then(|ahead| footing(scene, ahead, search.height));
            if let Some(spot) = spot.filter(|spot| !self.is_visited(node.x, spot.pos.y(), node.z)) {
                is_done = is_within_reach(spot, search.goal);
                search.best =
                    if is_done || node.guess < search.best.guess { node } else { search.best };
                self.visit(node, spot, search.goal);
            }
        }
        if !is_done {
            self.search = Some(search);
        } else if search.best.cost > 0 && scene.spot(index) == search.start {
            let mover = &mut scene.state.herd[index];
            mover.path = search.best.path();
            mover.rest(mover.facing(), scene.parts.clock_ms, 0);
        }
    }
}
