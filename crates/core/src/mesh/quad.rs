//! A rectangle of equal faces, and its vertices.

use crate::{Block, Face, LocalColumn, LocalPos};
use bytemuck::{Pod, Zeroable};

const WATER: u8 = 1 << 3;

/// A rectangle of equal block faces, in 8 bytes.
///
/// It spans two axes, u and v: x and y facing north or south, z and y facing west or east, and x
/// and z facing down or up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    block: Block,
    /// z × 16 + x.
    column: u8,
    y: u8,
    /// Blocks along u and v.
    extent: [u8; 2],
    /// The face in the low three bits, then `WATER`.
    flags: u8,
    /// Two bits a corner, in the order of `occlusion`.
    occlusion: u8,
}

/// A corner of a [`Quad`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vertex {
    /// x, y and z in blocks from the chunk's lowest corner.
    pub position: [u16; 3],
    /// Blocks along the quad's u and v, for a texture that repeats.
    pub uv: [u8; 2],
    /// From 0 in the open to 3 in a corner.
    pub occlusion: u8,
}

impl Quad {
    /// The two triangles of [`vertices`](Self::vertices), counter-clockwise seen from outside.
    pub const INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];

    #[inline]
    pub(super) fn new(
        block: Block,
        position: LocalPos,
        extent: [u8; 2],
        face: Face,
        is_water: bool,
        occlusion: u8,
    ) -> Self {
        let flags = face as u8 | if is_water { WATER } else { 0 };
        Self {
            block,
            column: position.column.index() as u8,
            y: position.y,
            extent,
            flags,
            occlusion,
        }
    }

    /// The block that it shows, with its state.
    #[inline]
    pub const fn block(self) -> Block {
        self.block
    }

    /// The way it faces.
    #[inline]
    pub fn face(self) -> Face {
        Face::ALL.get(usize::from(self.flags % WATER)).copied().unwrap_or(Face::Up)
    }

    /// Whether it belongs to the see-through list.
    #[inline]
    pub const fn is_water(self) -> bool {
        self.flags & WATER != 0
    }

    /// Of the blocks that it covers, the one with the lowest x, y and z.
    #[inline]
    pub const fn position(self) -> LocalPos {
        LocalColumn::from_index(self.column).at(self.y)
    }

    /// How many blocks it covers along x, y and z. Along its normal that is 1.
    #[inline]
    pub fn size(self) -> [u8; 3] {
        let [u, v] = axes(self.face());
        let mut size = [1; 3];
        [size[u], size[v]] = self.extent;
        size
    }

    /// The occlusion at its corners (u, v) = (0, 0), (1, 0), (0, 1), (1, 1), each from 0 to 3.
    #[inline]
    pub fn occlusion(self) -> [u8; 4] {
        [0, 2, 4, 6].map(|shift| self.occlusion >> shift & 3)
    }

    /// Its corners, counter-clockwise seen from outside. The first and third are the brighter
    /// diagonal, so that a shadow has the same shape in every corner.
    pub fn vertices(self) -> [Vertex; 4] {
        let (face, position, occlusion) = (self.face(), self.position(), self.occlusion());
        let [u, v] = axes(face);
        let mut origin = [position.column.x(), position.y, position.column.z()].map(u16::from);
        origin[3 - u - v] += u16::from(matches!(face, Face::South | Face::East | Face::Up));

        let u_cross_v_is_normal = matches!(face, Face::South | Face::West | Face::Down);
        let mut corners = if u_cross_v_is_normal { [0, 1, 3, 2] } else { [0, 2, 3, 1] };
        if occlusion[0] + occlusion[3] > occlusion[1] + occlusion[2] {
            corners = [corners[1], corners[2], corners[3], corners[0]];
        }
        corners.map(|corner: u8| {
            let uv = [self.extent[0] * (corner & 1), self.extent[1] * (corner >> 1)];
            let mut position = origin;
            position[u] += u16::from(uv[0]);
            position[v] += u16::from(uv[1]);
            Vertex { position, uv, occlusion: occlusion[usize::from(corner)] }
        })
    }
}

/// Which of x, y and z are a face's u and v.
#[inline]
pub(super) const fn axes(face: Face) -> [usize; 2] {
    match face {
        Face::North | Face::South => [0, 1],
        Face::West | Face::East => [2, 1],
        Face::Down | Face::Up => [0, 2],
    }
}
