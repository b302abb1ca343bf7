//! Quads with light at their corners, and how a mesher's quads are cut into them.

use super::{ChunkLight, SmoothLight};
use crate::CHUNK_SIDE;
use crate::mesh::{FineVertex, List, Quad, axes};
use bytemuck::{Pod, Zeroable};

/// A quad with the light at its corners, in 16 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct LitQuad {
    /// The faces.
    pub quad: Quad,
    /// The light at the corners of its blocks: (u, v) = (0, 0), (1, 0), (0, 1) and (1, 1).
    pub corners: [SmoothLight; 4],
}

/// A corner of a [`LitQuad`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LitVertex {
    /// Its place, texture coordinates and occlusion.
    pub vertex: FineVertex,
    /// Its light.
    pub light: SmoothLight,
}

impl LitQuad {
    /// The corners of [`Quad::fine_vertices`], for [`Quad::INDICES`]. Where occlusion leaves the choice,
    /// the first and third are the diagonal with more light, so that light spreads alike every way.
    pub fn vertices(self) -> [LitVertex; 4] {
        let (sky, lamp) = (self.corners.map(|at| at.sky), self.corners.map(|at| at.lamp));
        let mut vertices = self.quad.fine_vertices().map(|vertex| {
            let [sky, lamp] = [sky, lamp].map(|corners| self.quad.blend(corners, vertex.position));
            LitVertex { vertex, light: SmoothLight { sky, lamp } }
        });
        let [a, b, c, d] = vertices.map(|at| at.vertex.occlusion);
        let [e, f, g, h] = vertices.map(|at| u16::from(at.light.sky) + u16::from(at.light.lamp));
        if a + c == b + d && e + g < f + h {
            vertices.rotate_left(1);
        }
        vertices
    }

    /// The lit quads of one list, out of all of a mesh's in the order that the mesher gave them.
    pub fn of_list(quads: &[Self], list: List) -> &[Self] {
        let rest = &quads[quads.partition_point(|lit| lit.quad.list() < list)..];
        &rest[..rest.partition_point(|lit| lit.quad.list() == list)]
    }
}

/// Equally lit faces that begin at one u, and may still gain rows.
#[derive(Clone, Copy)]
struct Strip {
    corners: [SmoothLight; 4],
    width: u8,
    first_row: u8,
}

impl ChunkLight<'_> {
    /// Cuts a quad of this chunk's mesh where its light changes, and hands `emit` the pieces: at most
    /// one for each of its faces. Drawn with their corners blended, they look as single faces would.
    pub fn shade(&self, quad: Quad, mut emit: impl FnMut(LitQuad)) {
        let (face, at, size) = (quad.face(), quad.position(), quad.size());
        // A face within its block's space, as a slab's top, has that block's light.
        let ([u_axis, v_axis], normal) =
            (axes(face), if quad.is_inside() { [0; 3] } else { face.normal() });
        let (width, rows) = (size[u_axis].min(CHUNK_SIDE as u8), size[v_axis]);
        let block = [at.column.x(), at.y, at.column.z()];
        let first: [i32; 3] = core::array::from_fn(|axis| i32::from(block[axis]) + normal[axis]);
        let corners = |u: u8, v: u8| {
            let mut front = first;
            front[u_axis] += i32::from(u);
            front[v_axis] += i32::from(v);
            self.corners(front, face)
        };
        if (width, rows) == (1, 1) {
            return emit(LitQuad { quad, corners: corners(0, 0) });
        }
        let mut end = |strip: Strip, u: u8, v: u8| {
            let quad = quad.part([u, strip.first_row], [strip.width, v - strip.first_row]);
            emit(LitQuad { quad, corners: strip.corners });
        };
        let mut strips = [None::<Strip>; CHUNK_SIDE];
        for v in 0..rows {
            let mut row = [[SmoothLight::default(); 4]; CHUNK_SIDE];
            (0..width).for_each(|u| row[usize::from(u)] = corners(u, v));
            let mut u = 0;
            for same in row[..width.into()].chunk_by(|a, b| a == b) {
                let new = Strip { corners: same[0], width: same.len() as u8, first_row: v };
                let above = &mut strips[usize::from(u)..][..same.len()];
                if above[0].is_none_or(|old| (old.corners, old.width) != (new.corners, new.width)) {
                    for (u, old) in (u..).zip(above.iter_mut()) {
                        old.take().inspect(|&old| end(old, u, v));
                    }
                    above[0] = Some(new);
                }
                u += new.width;
            }
        }
        (0..width).zip(strips).for_each(|(u, strip)| _ = strip.map(|strip| end(strip, u, rows)));
    }
}
