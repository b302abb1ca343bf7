//! The corners of any quad, shaped or not, with texture coordinates.

use super::{Quad, quad::axes};
use crate::Face;
use crate::shape::{Cuboid, Part, Piece, turned};

const SIDE: u16 = Cuboid::SIDE as u16;

/// A corner of a [`Quad`], in sixteenths of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FineVertex {
    /// x, y and z from the chunk's lowest corner.
    pub position: [u16; 3],
    /// To the right and down from a texture's top left corner. The texture repeats every 16.
    pub uv: [u16; 2],
    /// From 0 in the open to 3 in a corner.
    pub occlusion: u8,
}

impl FineVertex {
    /// The length of a block, and of a texture.
    pub const BLOCK: u16 = SIDE;
}

impl Quad {
    /// Its corners, for [`INDICES`](Self::INDICES), counter-clockwise seen from outside. The first and
    /// third are the brighter diagonal.
    pub fn fine_vertices(self) -> [FineVertex; 4] {
        let (face, origin) = (self.face(), self.origin());
        let placed = |(at, uv): ([u16; 3], [u16; 2])| {
            let position = [0, 1, 2].map(|axis| origin[axis] + at[axis]);
            FineVertex { position, uv, occlusion: self.blend(self.occlusion(), position) }
        };
        let size = self.size().map(|blocks| u16::from(blocks) * SIDE);
        let mut vertices = match self.shaped() {
            None => rectangle(face, [0; 3], size).map(|at| (at, projected(face, at, size))),
            Some(shaped) if shaped.part.piece == Piece::Sheets => sheet(shaped.part),
            Some(shaped) => side_of(shaped.part, face),
        }
        .map(placed);
        let [a, b, c, d] = vertices.map(|vertex| vertex.occlusion);
        if a + c > b + d {
            vertices.rotate_left(1);
        }
        vertices
    }

    /// The square of the distance to its middle, by which blended quads are sorted. `eye` is in
    /// sixteenths of a block from the chunk's lowest corner.
    pub fn distance_squared(self, eye: [i32; 3]) -> u64 {
        let [a, _, c, _] = self.fine_vertices().map(|vertex| vertex.position.map(i32::from));
        let gaps = [0, 1, 2].map(|axis| u64::from(eye[axis].abs_diff((a[axis] + c[axis]) / 2)));
        gaps.into_iter().map(|gap| gap * gap).fold(0, u64::saturating_add)
    }

    /// The lowest corner of its blocks, in sixteenths.
    fn origin(self) -> [u16; 3] {
        let at = self.position();
        [at.column.x(), at.y, at.column.z()].map(|blocks| u16::from(blocks) * SIDE)
    }

    /// What lies at a vertex, between values at the corners of its blocks, which are in the order of
    /// [`occlusion`](Self::occlusion).
    pub(crate) fn blend(self, corners: [u8; 4], position: [u16; 3]) -> u8 {
        let origin = self.origin();
        // A vertex of whole blocks lies at one of their corners, however many they are.
        let [u, v] = axes(self.face())
            .map(|axis| u32::from(position[axis].saturating_sub(origin[axis]).min(SIDE)));
        let ([a, b, c, d], side) = (corners.map(u32::from), u32::from(SIDE));
        let sum = (a * (side - u) + b * u) * (side - v) + (c * (side - u) + d * u) * v;
        ((sum + side * side / 2) / (side * side)) as u8
    }
}

/// One face of a box, counter-clockwise seen from outside.
fn rectangle(face: Face, min: [u16; 3], max: [u16; 3]) -> [[u16; 3]; 4] {
    let [u, v] = axes(face);
    let u_cross_v_is_normal = matches!(face, Face::South | Face::West | Face::Down);
    let corners = if u_cross_v_is_normal { [0, 1, 3, 2] } else { [0, 2, 3, 1] };
    corners.map(|corner: usize| {
        let mut at = if face.is_positive() { max } else { min };
        at[u] = [min, max][corner & 1][u];
        at[v] = [min, max][corner >> 1][v];
        at
    })
}

/// Where a point lies on a texture that is upright and not mirrored, seen from outside.
fn projected(face: Face, [x, y, z]: [u16; 3], [width, height, depth]: [u16; 3]) -> [u16; 2] {
    match face {
        Face::North => [width - x, height - y],
        Face::South => [x, height - y],
        Face::West => [z, height - y],
        Face::East => [depth - z, height - y],
        Face::Down => [x, depth - z],
        Face::Up => [x, z],
    }
}

/// One face of a part, which shows as much of the texture as it covers of the block.
fn side_of(part: Part, face: Face) -> [([u16; 3], [u16; 2]); 4] {
    let Cuboid { min, max } = part.cuboid();
    rectangle(face, min.map(u16::from), max.map(u16::from)).map(|mut at| {
        let mut uv = projected(face, at, [SIDE; 3]);
        let is_upright = face.axis() != 1;
        match part.piece {
            // The handle stays away from the hinge on both sides.
            Piece::ClosedLeaf | Piece::OpenLeaf if is_upright => {
                let (hinge, [u, _]) = (turned([0, 0, Cuboid::SIDE], part.facing), axes(face));
                uv[0] = at[u].abs_diff(hinge[u].into());
            }
            // Its foot touches the wall, and it shows what a standing torch does.
            Piece::LeaningStick => {
                let shift = if at[1] == min[1].into() { 7 } else { 3 };
                let (wall, axis) = (part.facing.opposite(), part.facing.axis());
                at[axis] = if wall.is_positive() { at[axis] + shift } else { at[axis] - shift };
                uv[1] += if is_upright { min[1].into() } else { 0 };
            }
            _ => {}
        }
        (at, uv)
    })
}

/// One side of one of a plant's sheets. The four facings give all of them.
fn sheet(part: Part) -> [([u16; 3], [u16; 2]); 4] {
    let Cuboid { min, max } = part.cuboid();
    [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, up): (usize, usize)| {
        let ([x, _, z], [_, y, _]) = ([min, max][right], [min, max][up]);
        let uv = [SIDE * right as u16, SIDE - u16::from(y)];
        (turned([x, y, z], part.facing).map(u16::from), uv)
    })
}
