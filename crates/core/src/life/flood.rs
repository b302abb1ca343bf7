//! How liquids spread from their springs, as far as one chunk is concerned.
//!
//! A liquid falls while there is air under it, and else goes one block to each side, until its reach
//! is used up. Those that do not harden spread first. One that does is stone wherever it would touch
//! them, and that stone is a floor to it. So nothing moves when the stone is then saved.

use super::scene::{FIND_UNITS, Scene, Spot};
use super::springs::Spring;
use crate::blueprint::LiquidDef;
use crate::chunk_map::ChunkKey;
use crate::edits::{Edit, Layer};
use crate::memory::{Memory, Shortage, total_words, words_of};
use crate::{Block, BlockId, CHUNK_COLUMNS, Face, LocalColumn};
use bytemuck::{Pod, Zeroable};

pub(super) const MOST_LIQUIDS: usize = 16;
/// The most derived runs of one column.
pub(super) type Runs = heapless::Vec<Edit, 32>;
const NO_NODE: u16 = u16::MAX;

/// A liquid that enters a column at `top`, and falls to `bottom`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    /// From the chunk's corner.
    x: i8,
    z: i8,
    top: u8,
    bottom: u8,
    /// The next node in the same column of any chunk.
    next: u16,
    /// The liquid's row, times 8, plus how many more blocks it can go.
    flow: u8,
    state: u8,
}

impl Node {
    const WAITING: u8 = 0;
    const DRY: u8 = 1;
    const WET: u8 = 2;
    /// Stone, in place of air or of a source.
    const HARD_AIR: u8 = 3;
    const HARD_SOURCE: u8 = 4;

    fn row(self) -> usize {
        usize::from(self.flow / 8)
    }

    fn strength(self) -> u8 {
        self.flow % 8
    }

    fn covers(self, y: u8) -> bool {
        (self.bottom..=self.top).contains(&y)
    }
}

pub(super) struct Flood<'l> {
    nodes: &'l mut [Node],
    columns: &'l mut [u16],
    len: usize,
    /// The nodes before this one have fallen and spread.
    done: usize,
    key: ChunkKey,
    pub liquids: heapless::Vec<LiquidDef, MOST_LIQUIDS>,
    /// How far from the chunk a liquid can stop one that hardens from reaching it.
    margin: u8,
}

impl<'l> Flood<'l> {
    pub const fn words(nodes: u16) -> usize {
        total_words(&[words_of::<Node>(nodes as usize), words_of::<u16>(CHUNK_COLUMNS)])
    }

    pub fn new(
        memory: &mut Memory<'l>,
        nodes: u16,
        liquids: impl Iterator<Item = LiquidDef>,
    ) -> Result<Self, Shortage> {
        let (nodes, columns) = (memory.take(nodes.into())?, memory.take(CHUNK_COLUMNS)?);
        let liquids: heapless::Vec<LiquidDef, _> = liquids.take(MOST_LIQUIDS).collect();
        let hardening = liquids.iter().filter(|liquid| liquid.hardens_to.is_some());
        let margin = hardening.map(|liquid| liquid.reach + 1).max().unwrap_or(0);
        Ok(Self { nodes, columns, len: 0, done: 0, key: ChunkKey::zeroed(), liquids, margin })
    }

    pub fn begin(&mut self, key: ChunkKey) {
        self.columns.fill(NO_NODE);
        (self.len, self.done, self.key) = (0, 0, key);
    }

    pub fn is_for(&self, key: ChunkKey) -> bool {
        self.key == key
    }

    pub fn row_of(&self, id: BlockId) -> Option<usize> {
        self.liquids.iter().position(|liquid| liquid.block == id)
    }

    pub fn hardens(&self, row: usize) -> bool {
        self.liquids[row].hardens_to.is_some()
    }

    fn offset_of(&self, spot: Spot) -> [i32; 2] {
        let corner = self.key.pos().corner();
        [spot.pos.x() - corner.x(), spot.pos.z() - corner.z()]
    }

    /// The steps from a column into the chunk.
    pub fn distance(&self, spot: Spot) -> i32 {
        self.offset_of(spot).into_iter().map(|at| (-at).max(at - 15).max(0)).sum()
    }

    /// No spring that is farther matters.
    pub fn reach(&self) -> i32 {
        8 + i32::from(self.margin)
    }

    fn spot_of(&self, node: Node) -> Option<Spot> {
        Spot::of(self.key, LocalColumn::default())?.at(node.top).offset([
            node.x.into(),
            0,
            node.z.into(),
        ])
    }

    fn nodes_in(&self, spot: Spot) -> impl Iterator<Item = Node> {
        let (first, offset) = (self.columns[spot.pos.local().column.index()], self.offset_of(spot));
        let node = |index: u16| self.nodes[..self.len].get(usize::from(index)).copied();
        core::iter::successors(node(first), move |it| node(it.next))
            .filter(move |node| [node.x, node.z].map(i32::from) == offset)
    }

    fn push(&mut self, spot: Spot, row: usize, strength: u8, state: u8) {
        let margin = if self.hardens(row) { 1 } else { self.margin };
        let (y, is_hard) = (spot.pos.y(), state >= Node::HARD_AIR);
        // Nodes come in the order of their strength, so an earlier one goes at least as far.
        let is_twin = |node: Node| {
            node.row() == row && node.covers(y) && (node.state >= Node::HARD_AIR || !is_hard)
        };
        if self.distance(spot) > (strength + margin).into() || self.nodes_in(spot).any(is_twin) {
            return;
        }
        let ([x, z], flow) = (self.offset_of(spot).map(|at| at as i8), 8 * row as u8 + strength);
        if let Some(node) = self.nodes.get_mut(self.len) {
            let next = core::mem::replace(
                &mut self.columns[spot.pos.local().column.index()],
                self.len as u16,
            );
            *node = Node { x, z, top: y, bottom: y, next, flow, state };
            self.len += 1;
        }
    }

    pub fn add(&mut self, scene: &mut Scene<'_, '_, '_>, row: usize, spring: Spring) {
        let Spring { source, into, is_placed, .. } = spring;
        scene.budget.spend(FIND_UNITS);
        if self.hardens(row) && self.first_quenched(scene, source, source.pos.y()).is_some() {
            if is_placed {
                self.push(source, row, self.liquids[row].reach, Node::HARD_SOURCE);
            }
        } else if into != source
            && let Some(strength) = self.liquids[row].reach.checked_sub(1)
        {
            self.push(into, row, strength, Node::WAITING);
        }
    }

    /// The highest y from `top` down to `bottom` that touches a liquid which does not harden.
    fn first_quenched(&self, scene: &mut Scene<'_, '_, '_>, top: Spot, bottom: u8) -> Option<u8> {
        let (blocks, mut first) = (&mut [Block::AIR; 256], None);
        for side in [Face::Up].into_iter().chain(Face::HORIZONTAL) {
            let (more, normal) = if side == Face::Up { (1, [0; 3]) } else { (0, side.normal()) };
            let (low, high) = (bottom.saturating_sub(more), top.pos.y().saturating_add(more));
            let blocks = &mut blocks[low.into()..=high.into()];
            let Some(spot) =
                top.at(low).offset(normal).filter(|&spot| scene.read_saved(spot, blocks).is_some())
            else {
                continue;
            };
            let is_wet = |&y: &u8| {
                let row = self.row_of(blocks[usize::from(y - low)].id());
                row.is_some_and(|row| !self.hardens(row))
                    || self
                        .nodes_in(spot)
                        .any(|it| it.state == Node::WET && !self.hardens(it.row()) && it.covers(y))
            };
            first = first
                .max((low..=high).rfind(is_wet).map(|y| y.saturating_add(more).min(top.pos.y())));
        }
        first
    }

    /// Lets one node fall and spread, and says whether there was any.
    pub fn spread(&mut self, scene: &mut Scene<'_, '_, '_>) -> bool {
        let Some(&node) = self.nodes[..self.len].get(self.done) else { return false };
        self.done += 1;
        if node.state == Node::WAITING {
            self.nodes[self.done - 1].state = Node::DRY;
            self.spot_of(node).and_then(|spot| self.fall(scene, self.done - 1, spot));
        }
        scene.budget.spend(FIND_UNITS);
        true
    }

    fn fall(&mut self, scene: &mut Scene<'_, '_, '_>, index: usize, spot: Spot) -> Option<()> {
        let (node, blocks) = (self.nodes[index], &mut [Block::AIR; 256]);
        let (top, row) = (usize::from(node.top), node.row());
        let low = top.saturating_sub(1);
        scene.read_saved(spot.at(low as u8), &mut blocks[low..=top])?;
        if blocks[top] != Block::AIR {
            self.harden(spot, blocks[top], row);
            return None;
        } else if blocks[low] == Block::AIR {
            scene.read_saved(spot.at(0), &mut blocks[..=top])?;
        }
        let mut bottom =
            blocks[..top].iter().rposition(|&block| block != Block::AIR).map_or(0, |y| y as u8 + 1);
        let mut spreads = true;
        if self.hardens(row)
            && let Some(y) = self.first_quenched(scene, spot, bottom)
        {
            self.push(spot.at(y), row, node.strength(), Node::HARD_AIR);
            bottom = y.checked_add(1).filter(|&above| above <= node.top)?;
        } else if let Some(floor) = bottom.checked_sub(1).map(|y| spot.at(y)) {
            let block = blocks[usize::from(floor.pos.y())];
            self.harden(floor, block, row);
            let is_hard = |node: Node| node.state >= Node::HARD_AIR && node.covers(floor.pos.y());
            // What lands in a lake becomes part of it.
            spreads = !scene.state.traits.gives_way(block) || self.nodes_in(floor).any(is_hard);
        }
        (self.nodes[index].state, self.nodes[index].bottom) = (Node::WET, bottom);
        let strength = node.strength().checked_sub(1).filter(|_| spreads)?;
        for side in
            Face::HORIZONTAL.into_iter().filter_map(|side| spot.at(bottom).offset(side.normal()))
        {
            self.push(side, row, strength, Node::WAITING);
        }
        scene.budget.spend(4 * FIND_UNITS);
        Some(())
    }

    /// Turns a source that the liquid of this row flows against into stone, if it hardens.
    fn harden(&mut self, spot: Spot, block: Block, row: usize) {
        if let Some(other) =
            self.row_of(block.id()).filter(|&other| self.hardens(other) && !self.hardens(row))
        {
            self.push(spot, other, 7, Node::HARD_SOURCE);
        }
    }

    /// What a node shows, and in place of what.
    fn blocks_of(&self, node: Node) -> [Block; 2] {
        let liquid = self.liquids[node.row()];
        let stone = Block::new(liquid.hardens_to.unwrap_or_default());
        match node.state {
            Node::WET => [Block::new(liquid.block).with_flow(node.strength() + 1), Block::AIR],
            Node::HARD_AIR => [stone, Block::AIR],
            _ => [stone, Block::new(liquid.block)],
        }
    }

    /// The derived runs of one of the chunk's columns.
    pub fn runs(&self, at: LocalColumn) -> Runs {
        let mut runs = Runs::new();
        let Some(spot) = Spot::of(self.key, at) else { return runs };
        let shown = || self.nodes_in(spot).filter(|node| node.state >= Node::WET);
        // Stone comes first, then the earlier liquid, and then the stronger flow.
        let best = |y: u8| {
            let rank =
                |node: &Node| (node.state > Node::WET, MOST_LIQUIDS - node.row(), node.strength());
            shown().filter(|node| node.covers(y)).max_by_key(rank).map(|node| self.blocks_of(node))
        };
        let mut next = shown().map(|node| node.bottom).min();
        while let Some((first, blocks)) = next.and_then(|y| Some((y, best(y)?))) {
            let last =
                (first..=u8::MAX).take_while(|&y| best(y) == Some(blocks)).last().unwrap_or(first);
            let _ = runs.push(Layer::Flow.run(at, first..=last, blocks[1], blocks[0]));
            next =
                shown().filter(|node| node.top > last).map(|node| node.bottom.max(last + 1)).min();
        }
        runs
    }

    /// The first stone in the chunk from this node on: its node, its place and its block.
    pub fn next_stone(&self, from: usize) -> Option<(usize, Spot, Block)> {
        self.nodes[..self.len].iter().enumerate().skip(from).find_map(|(index, &node)| {
            let spot = (node.state >= Node::HARD_AIR).then(|| self.spot_of(node))??;
            (self.distance(spot) == 0).then(|| (index, spot, self.blocks_of(node)[0]))
        })
    }
}
