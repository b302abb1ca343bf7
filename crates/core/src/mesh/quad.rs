//! A rectangle of equal faces, and its vertices.

use super::List;
use crate::blueprint::TextureSide;
use crate::shape::{Part, Piece};
use crate::{Block, Face, LocalColumn, LocalPos};
use bytemuck::{Pod, Zeroable};

const WATER: u8 = 1 << 3;
const CUT_OUT: u8 = 1 << 4;
const BLENDED: u8 = 1 << 5;
const SHAPED: u8 = 1 << 6;

/// What a face of a shape is, beside the way that it faces.
#[derive(Clone, Copy)]
pub(super) struct Shaped {
    pub part: Part,
    pub texture: TextureSide,
}

/// A rectangle of equal block faces, or one face of a shape, in 8 bytes.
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
    /// Blocks along u and v; or for a shape its piece, and the facing under the texture.
    extent: [u8; 2],
    /// The face in the low three bits, then the list and `SHAPED`.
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

impl List {
    /// The quads of this list, out of all of a mesh's in the order that the mesher gave them.
    pub fn within(self, quads: &[Quad]) -> &[Quad] {
        let rest = &quads[quads.partition_point(|quad| quad.list() < self)..];
        &rest[..rest.partition_point(|quad| quad.list() == self)]
    }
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
        list: List,
        occlusion: u8,
    ) -> Self {
        let flags = face as u8 | [0, CUT_OUT, BLENDED, WATER][list as usize];
        Self {
            block,
            column: position.column.index() as u8,
            y: position.y,
            extent,
            flags,
            occlusion,
        }
    }

    pub(super) fn with_shape(self, Shaped { part, texture }: Shaped) -> Self {
        let extent = [part.piece as u8, part.facing as u8 | (texture as u8) << 2];
        Self { extent, flags: self.flags | SHAPED, ..self }
    }

    pub(super) fn shaped(self) -> Option<Shaped> {
        let [piece, rest] = self.is_shaped().then_some(self.extent.map(usize::from))?;
        let part = Part { piece: *Piece::ALL.get(piece)?, facing: Face::HORIZONTAL[rest % 4] };
        Some(Shaped { part, texture: *TextureSide::ALL.get(rest / 4)? })
    }

    /// Whether it is a face of a slab, a torch or another shape. Only
    /// [`fine_vertices`](Self::fine_vertices) tells where in its block it lies.
    #[inline]
    pub const fn is_shaped(self) -> bool {
        self.flags & SHAPED != 0
    }

    /// Whether it lies within its block's space, and not on the border with the block in front.
    pub fn is_inside(self) -> bool {
        self.shaped().is_some_and(|Shaped { part, .. }| {
            part.piece == Piece::Sheets || !part.cuboid().reaches(self.face())
        })
    }

    /// Which of its block's [textures](crate::Palette::block_textures) it shows.
    pub fn texture(self) -> TextureSide {
        self.shaped().map_or(TextureSide::facing(self.face()), |shaped| shaped.texture)
    }

    /// The list that it belongs to.
    #[inline]
    pub const fn list(self) -> List {
        match self.flags & (WATER | CUT_OUT | BLENDED) {
            0 => List::Opaque,
            CUT_OUT => List::CutOut,
            BLENDED => List::Blended,
            _ => List::Water,
        }
    }

    /// Blocks along u and v.
    #[inline]
    const fn blocks(self) -> [u8; 2] {
        if self.is_shaped() { [1, 1] } else { self.extent }
    }

    /// The block that it shows, with its state.
    #[inline]
    pub const fn block(self) -> Block {
        self.block
    }

    /// The way it faces. A plant's sheets count as facing up.
    #[inline]
    pub fn face(self) -> Face {
        Face::ALL.get(usize::from(self.flags % WATER)).copied().unwrap_or(Face::Up)
    }

    /// Whether it shows a liquid.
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
        [size[u], size[v]] = self.blocks();
        size
    }

    /// The faces of it that begin so far along u and v.
    pub(crate) fn part(self, offset: [u8; 2], extent: [u8; 2]) -> Self {
        let ([u, v], mut steps) = (axes(self.face()), [0; 3]);
        [steps[u], steps[v]] = offset;
        let column = self.column.wrapping_add(steps[0]).wrapping_add(steps[2] << 4);
        Self { column, y: self.y.wrapping_add(steps[1]), extent, ..self }
    }

    /// The occlusion at its corners (u, v) = (0, 0), (1, 0), (0, 1), (1, 1), each from 0 to 3.
    #[inline]
    pub fn occlusion(self) -> [u8; 4] {
        [0, 2, 4, 6].map(|shift| self.occlusion >> shift & 3)
    }

    /// Its corners, counter-clockwise seen from outside. The first and third are the brighter
    /// diagonal, so that a shadow has the same shape in every corner.
    ///
    /// They are in whole blocks, so for a [shaped](Self::is_shaped) quad they are those of a cube's face.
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
            let uv = [self.blocks()[0] * (corner & 1), self.blocks()[1] * (corner >> 1)];
            let mut position = origin;
            position[u] += u16::from(uv[0]);
            position[v] += u16::from(uv[1]);
            Vertex { position, uv, occlusion: occlusion[usize::from(corner)] }
        })
    }
}

/// Which of x, y and z are a face's u and v.
#[inline]
pub(crate) const fn axes(face: Face) -> [usize; 2] {
    match face {
        Face::North | Face::South => [0, 1],
        Face::West | Face::East => [2, 1],
        Face::Down | Face::Up => [0, 2],
    }
}
