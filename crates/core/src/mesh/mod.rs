//! Turns a chunk's blocks into the quads that a renderer draws.
//!
//! ```
//! use terrella::{Block, blueprint::presets, mesh::{Mesher, Options, PlainChunks}};
//!
//! let blueprint = presets::CLASSIC.blueprint();
//! let stone = Block::new(blueprint.block_id("stone").unwrap());
//! let mut blocks = vec![Block::AIR; blueprint.height().chunk_blocks()];
//! blocks.chunks_mut(blueprint.height().blocks()).for_each(|column| column[..9].fill(stone));
//!
//! let mut workspace = vec![0; Mesher::workspace_words(blueprint.height())];
//! let mut mesher = Mesher::new(&blueprint, &mut workspace)?;
//! let mut quads = Vec::new();
//! mesher.mesh(Options::DEFAULT, &mut PlainChunks::new(&blocks), |quad| quads.push(quad));
//! assert_eq!(quads.len(), 1);
//! assert_eq!(quads[0].size(), [16, 1, 16]);
//! # Ok::<(), terrella::mesh::WorkspaceTooSmall>(())
//! ```

mod columns;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod common;
mod fine;
mod list;
mod looks;
mod mesher;
mod plane;
mod quad;
mod shapes;
mod sweep;
mod volume;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod whole;

pub use columns::{Columns, PlainChunks};
pub use fine::FineVertex;
pub use list::List;
pub use mesher::{Batch, Mesher, WorkspaceTooSmall};
pub(crate) use quad::axes;
pub use quad::{Quad, Vertex};

use crate::{CHUNK_SIDE, ChunkPos, ColumnPos};

/// What a mesh holds.
///
/// It may gain fields, so end a literal with `..Options::DEFAULT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Leaves out the faces that cannot be seen.
    pub cull: bool,
    /// Joins equal faces of one plane into larger quads.
    pub merge: bool,
    /// Works out ambient occlusion. Faces that are shaded differently stay apart.
    pub occlusion: bool,
    /// Keeps the faces below the bottom layer, which only an exported model shows.
    pub underside: bool,
}

impl Options {
    /// Culling and merging, nothing else.
    pub const DEFAULT: Self = Self { cull: true, merge: true, occlusion: false, underside: false };
}

impl Default for Options {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// The chunks whose meshes an edit in `column` makes stale: its own first, then one more on a
/// border, or three more in a corner, since occlusion looks diagonally.
pub fn affected_by(column: ColumnPos) -> impl Iterator<Item = ChunkPos> {
    let outward =
        |local: u8| i32::from(usize::from(local) == CHUNK_SIDE - 1) - i32::from(local == 0);
    let (dx, dz) = (outward(column.local().x()), outward(column.local().z()));
    [(0, 0, true), (dx, 0, dx != 0), (0, dz, dz != 0), (dx, dz, dx != 0 && dz != 0)]
        .into_iter()
        .filter_map(move |(dx, dz, touches)| column.chunk().offset(dx, dz).ok().filter(|_| touches))
}
