//! The chunks that a game draws itself.

use crate::ChunkPos;

/// The rectangle of chunks that a game draws itself, and that the horizon leaves out.
///
/// A chunk has no faces towards a neighbour that is not loaded. From within a rectangle those are
/// all turned away, which would not hold for a ragged shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Near {
    /// The chunk with the lowest x and z.
    pub first: ChunkPos,
    /// The chunk with the highest x and z.
    pub last: ChunkPos,
}

impl Near {
    /// Grows a rectangle from the viewer's chunk, a row at a time, while the game has a mesh for
    /// every chunk in it. It asks about none that is over `radius` chunks away.
    pub fn around(
        centre: ChunkPos,
        radius: u8,
        mut has_mesh: impl FnMut(ChunkPos) -> bool,
    ) -> Option<Self> {
        let mut is_whole = |[west, east, north, south]: [i32; 4]| {
            (north..=south)
                .all(|z| (west..=east).all(|x| centre.offset(x, z).is_ok_and(&mut has_mesh)))
        };
        let (mut edges, mut is_growing) = ([0; 4], [is_whole([0; 4]).then_some(true)?; 4]);
        for distance in 1..=i32::from(radius) {
            for (side, edge) in [-distance, distance, -distance, distance].into_iter().enumerate() {
                let mut row = edges;
                (row[side], row[side ^ 1]) = (edge, edge);
                is_growing[side] = is_growing[side] && is_whole(row);
                if is_growing[side] {
                    edges[side] = edge;
                }
            }
        }
        let [west, east, north, south] = edges;
        Some(Self {
            first: centre.offset(west, north).ok()?,
            last: centre.offset(east, south).ok()?,
        })
    }

    /// Whether the game has to draw a chunk.
    pub fn contains(self, chunk: ChunkPos) -> bool {
        (self.first.x()..=self.last.x()).contains(&chunk.x())
            && (self.first.z()..=self.last.z()).contains(&chunk.z())
    }
}
