//! Keeps the nodes that a chunk shares with its neighbours, so that those need not span them again.
//!
//! Two chunks side by side share two lines of nodes. So a chunk that comes into a viewer's range mostly
//! finds 20 of its 36 nodes here.

use super::{
    Layers, Overlay, Pipeline,
    cells::NOTED_CELL_WORDS,
    grid::{Area, NODES},
};
use crate::ChunkPos;
use crate::terrain::{
    cost,
    params::Params,
    space::{CELL, GridCell},
    step_budget::Resumable,
};
use bytemuck::{Pod, Zeroable};

/// The lines of nodes in a seam.
const LINES: usize = 2;
const SEAM_NODES: usize = LINES * NODES;
/// A node's moisture leaves the bits from here on to its sea.
const SEA_SHIFT: u32 = 14;

/// The nodes along one side of a chunk. A zeroed one is free.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::terrain) struct Seam {
    key: Key,
    nodes: [Node; SEAM_NODES],
}

/// The chunk to the east or the south of a seam, with its x shifted up by a bit for which of those.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct Key {
    /// A further bit is always set, so that no key is zero.
    x: i32,
    z: i32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    /// The low bits of its place, seen from the world's origin.
    x: i16,
    z: i16,
    height: i16,
    moisture_and_sea: u16,
}

/// One of the four sides of a chunk.
#[derive(Clone, Copy)]
struct Side {
    /// The axis that crosses it.
    axis: usize,
    is_far: bool,
}

impl Side {
    fn all() -> impl Iterator<Item = Self> {
        (0..4).map(|side| Self { axis: side / 2, is_far: side & 1 != 0 })
    }

    fn key(self, chunk: ChunkPos) -> Key {
        let mut at = [chunk.x(), chunk.z()];
        at[self.axis & 1] += i32::from(self.is_far);
        Key { x: at[0] << 2 | (self.axis as i32) << 1 | 1, z: at[1] }
    }

    /// Whether an area of nodes leaves it out.
    fn is_outside(self, nodes: Area) -> bool {
        let end = |nodes: Area| if self.is_far { nodes.last } else { nodes.first }[self.axis & 1];
        end(nodes) != end(Area::ALL_NODES)
    }

    /// Its nodes, in the order in which the chunk beyond it also has them.
    fn nodes(self) -> impl Iterator<Item = usize> {
        const ALONG: [[u8; SEAM_NODES]; 2] =
            [[0, 1, 6, 7, 12, 13, 18, 19, 24, 25, 30, 31], [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]];
        let first = if self.is_far { (NODES - LINES) * [1, NODES][self.axis & 1] } else { 0 };
        ALONG[self.axis & 1].iter().map(move |&node| first + usize::from(node))
    }
}

fn seams<'m>(words: &'m mut [u32], params: &Params) -> &'m mut [Seam] {
    let words = words.get_mut(if params.notes_cells() { NOTED_CELL_WORDS } else { 0 }..);
    let (seams, _) = words.unwrap_or_default().as_chunks_mut::<{ size_of::<Seam>() / 4 }>();
    bytemuck::cast_slice_mut(seams.as_flattened_mut())
}

/// The place of the seam with this key.
#[inline(never)]
fn find(seams: &[Seam], key: Key) -> Option<usize> {
    seams.iter().position(|seam| seam.key.x == key.x && seam.key.z == key.z)
}

/// The place of a free seam, or else of the one farthest from this key.
#[inline(never)]
fn make_room(seams: &[Seam], near: Key) -> usize {
    let distance = |key: &Key| (key.x.abs_diff(near.x) >> 2) + key.z.abs_diff(near.z);
    let free = seams.iter().position(|seam| seam.key.x == 0);
    free.unwrap_or_else(|| {
        let (mut farthest, mut greatest) = (0, 0);
        for (index, seam) in seams.iter().enumerate() {
            if distance(&seam.key) > greatest {
                (farthest, greatest) = (index, distance(&seam.key));
            }
        }
        farthest
    })
}

impl Pipeline<'_> {
    /// Narrows the nodes of a whole chunk to those that no seam holds.
    #[inline(never)]
    pub(super) fn find_seams(&mut self) {
        let (job, seams) = (&mut self.job, seams(self.seams, &self.graph.params));
        job.has_seams = job.nodes == Area::ALL_NODES;
        for side in Side::all().filter(|_| job.has_seams) {
            if find(seams, side.key(job.chunk)).is_none() {
                continue;
            } else if side.is_far {
                job.nodes.last[side.axis] -= LINES as u8;
            } else {
                job.nodes.first[side.axis] += LINES as u8;
            }
        }
        self.graph.budget.spend(if job.has_seams { cost::FIND_SEAMS } else { 0 });
    }

    /// Takes the other nodes from those seams, which no other chunk needs, and keeps the new ones.
    #[inline(never)]
    pub(super) fn join_seams(&mut self) -> Resumable {
        let (job, seams) = (&mut self.job, seams(self.seams, &self.graph.params));
        let Some(overlay) = self.overlay.as_deref_mut().filter(|_| job.has_seams) else {
            return Ok(());
        };
        self.graph.budget.afford(4 * cost::SEAM)?;
        let spanned = core::mem::replace(&mut job.nodes, Area::ALL_NODES);
        for side in Side::all().filter(|side| side.is_outside(spanned)) {
            let found = find(seams, side.key(job.chunk));
            debug_assert!(found.is_some(), "no other job has run since the seams were found");
            if let Some(seam) = found.map(|index| &mut seams[index]) {
                seam.copy_to(side, job.home, self.layers, overlay);
                seam.key = Key::zeroed();
            }
        }
        for side in Side::all().filter(|side| !side.is_outside(spanned)) {
            if let Some(seam) = seams.get_mut(make_room(seams, side.key(job.chunk))) {
                seam.key = side.key(job.chunk);
                seam.copy_from(side, job.home, self.layers, overlay);
            }
        }
        self.graph.budget.spend(4 * cost::SEAM);
        Ok(())
    }
}

/// The low bits of a cell's corner, seen from the world's origin.
fn corner(cell: GridCell) -> [i16; 2] {
    [cell.x.wrapping_mul(CELL) as i16, cell.z.wrapping_mul(CELL) as i16]
}

impl Seam {
    #[inline(never)]
    fn copy_from(&mut self, side: Side, home: GridCell, layers: &Layers, overlay: &Overlay) {
        let [x, z] = corner(home);
        for (node, at) in self.nodes.iter_mut().zip(side.nodes()) {
            *node = Node {
                x: overlay.x[at].wrapping_add(x),
                z: overlay.z[at].wrapping_add(z),
                height: layers.shift[at],
                moisture_and_sea: layers.moisture[at] as u16
                    | u16::from(overlay.seas[at]) << SEA_SHIFT,
            };
        }
    }

    #[inline(never)]
    fn copy_to(&self, side: Side, home: GridCell, layers: &mut Layers, overlay: &mut Overlay) {
        let [x, z] = corner(home);
        for (node, at) in self.nodes.iter().zip(side.nodes()) {
            (overlay.x[at], overlay.z[at]) = (node.x.wrapping_sub(x), node.z.wrapping_sub(z));
            layers.shift[at] = node.height;
            layers.moisture[at] = (node.moisture_and_sea % (1 << SEA_SHIFT)) as i16;
            overlay.seas[at] = (node.moisture_and_sea >> SEA_SHIFT) as u8;
        }
    }
}
