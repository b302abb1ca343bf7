//! The near chunks' meshes on the graphics card.

use super::corner::{ATTRIBUTES, Corner, Looks, Pass};
use super::flow;
use super::gpu::{Context, Mesh, Painter, Program, with_depth, without_depth_writes};
use crate::art::Textures;
use anyhow::Result;
use macroquad::math::{IVec3, Vec3};
use macroquad::miniquad as gl;
use std::collections::HashMap;
use terrella::camera::{Camera, Frustum};
use terrella::horizon::Near;
use terrella::{BlockPos, CHUNK_SIDE, ChunkPos, Palette, World, WorldHeight};
use terrella_host::pool::ChunkMesh;

pub const SURFACES: Program = Program {
    vertex: include_str!("shaders/chunk.vert"),
    fragment: include_str!("shaders/chunk.frag"),
    attributes: ATTRIBUTES,
    images: &["atlas", "shadows"],
};

pub const CASTERS: Program = Program {
    vertex: include_str!("shaders/shadow.vert"),
    fragment: include_str!("shaders/shadow.frag"),
    attributes: ATTRIBUTES,
    images: &["atlas"],
};

/// Beyond so many blocks, the order of a chunk's blended faces is not kept up.
const SORTED_BLOCKS: f32 = 64.0;

#[derive(Default)]
struct Chunk {
    /// One for each [`Pass`].
    meshes: [Mesh; 3],
    /// The blended faces, and the block in the chunk's space from which they were last sorted.
    blended: Vec<[Corner; 4]>,
    sorted_from: Option<IVec3>,
    signs: Vec<BlockPos>,
}

pub struct Chunks {
    /// One for each [`Pass`]. Blended faces cast no shadow.
    pipelines: [gl::Pipeline; 3],
    casters: [gl::Pipeline; 2],
    pub atlas: gl::TextureId,
    atlas_height: f32,
    looks: Looks,
    height: WorldHeight,
    chunks: HashMap<ChunkPos, Chunk>,
    near: Option<Near>,
    /// The chunks within `near`, nearest first.
    order: Vec<ChunkPos>,
}

impl Chunks {
    pub fn new(context: &mut Context, palette: &Palette<'_>, textures: Textures) -> Result<Self> {
        let (one_sided, two_sided) =
            (with_depth(gl::CullFace::Back), with_depth(gl::CullFace::Nothing));
        let (alpha, add) = (gl::BlendValue::SourceAlpha, gl::Equation::Add);
        let (own, rest) = (gl::BlendFactor::Value(alpha), gl::BlendFactor::OneMinusValue(alpha));
        let blended = gl::PipelineParams {
            color_blend: Some(gl::BlendState::new(add, own, rest)),
            // The window itself stays opaque.
            alpha_blend: Some(gl::BlendState::new(
                add,
                gl::BlendFactor::Zero,
                gl::BlendFactor::One,
            )),
            ..two_sided
        };
        let (pixels, [width, height]) = textures.atlas();
        let atlas = context.new_texture_from_rgba8(width, height, &pixels);
        context.texture_set_filter(atlas, gl::FilterMode::Nearest, gl::MipmapFilterMode::None);
        Ok(Self {
            pipelines: [
                SURFACES.pipeline(context, "SOLID", one_sided)?,
                SURFACES.pipeline(context, "CUT_OUT", one_sided)?,
                SURFACES.pipeline(context, "BLENDED", blended)?,
            ],
            casters: [
                CASTERS.pipeline(context, "SOLID", two_sided)?,
                CASTERS.pipeline(context, "CUT_OUT", two_sided)?,
            ],
            atlas,
            atlas_height: height.into(),
            looks: Looks::new(palette, textures),
            height: palette.height(),
            chunks: HashMap::new(),
            near: None,
            order: Vec::new(),
        })
    }

    /// Takes in new meshes, and frees those that they replace or whose chunks have left.
    pub fn update(&mut self, context: &mut Context, world: &World<'_>, meshes: Vec<ChunkMesh>) {
        for (_, mut left) in self.chunks.extract_if(|&pos, _| !world.is_resident(pos)) {
            left.meshes.iter_mut().for_each(|mesh| mesh.clear(context));
        }
        for ChunkMesh { pos, lit, .. } in meshes {
            let (chunk, mut lists) =
                (self.chunks.entry(pos).or_default(), [const { Vec::new() }; 3]);
            chunk.signs.clear();
            for quad in lit {
                let (list, corners) =
                    (&mut lists[self.looks.pass(quad.quad) as usize], self.looks.corners(quad));
                if quad.quad.is_water() && quad.quad.block().flow() > 0 {
                    list.extend(flow::lowered(world, pos, quad.quad, corners));
                } else {
                    list.push(corners);
                }
                if self.looks.is_sign(quad.quad) {
                    let at = quad.quad.position();
                    chunk.signs.extend(pos.column(at.column).map(|column| column.at(at.y)));
                }
            }
            chunk.signs.sort();
            chunk.signs.dedup();
            for (mesh, list) in chunk.meshes.iter_mut().zip(&lists) {
                mesh.replace(context, list);
            }
            chunk.blended = std::mem::take(&mut lists[Pass::Blended as usize]);
            chunk.sorted_from = None;
        }
        let centre = world.centre();
        self.near = Near::around(centre, world.radius(), |pos| self.chunks.contains_key(&pos));
        self.order.clear();
        self.order.extend(
            self.chunks.keys().filter(|&&pos| self.near.is_some_and(|it| it.contains(pos))),
        );
        self.order
            .sort_by_key(|&pos| (pos.x().abs_diff(centre.x()) + pos.z().abs_diff(centre.z()), pos));
    }

    /// The chunks that are drawn, for the horizon to leave out.
    pub fn near(&self) -> Option<Near> {
        self.near
    }

    pub fn textures(&self) -> &Textures {
        &self.looks.textures
    }

    pub fn signs(&self) -> impl Iterator<Item = BlockPos> {
        self.order.iter().flat_map(|pos| &self.chunks[pos].signs).copied()
    }

    /// Puts the blended faces of the chunks around the eye in order, from far to near.
    pub fn sort_blended(&mut self, context: &mut Context, camera: &Camera) {
        for (pos, chunk) in self.chunks.iter_mut().filter(|(_, chunk)| chunk.blended.len() > 1) {
            let eye = -Vec3::from(camera.offset_to(pos.corner().at(0)));
            let is_near = (eye - CHUNK_SIDE as f32 / 2.0).with_y(0.0).length() < SORTED_BLOCKS;
            let from = Some(eye.floor().as_ivec3());
            if is_near && std::mem::replace(&mut chunk.sorted_from, from) != from {
                chunk
                    .blended
                    .sort_by(|a, b| Corner::depth(b, eye).total_cmp(&Corner::depth(a, eye)));
                chunk.meshes[Pass::Blended as usize].replace(context, &chunk.blended);
            }
        }
    }

    fn within(&self, camera: &Camera, frustum: Option<&Frustum>) -> Vec<([f32; 3], &Chunk)> {
        let is_seen = |&&pos: &&ChunkPos| frustum.is_none_or(|it| it.sees_chunk(pos, self.height));
        let seen = self.order.iter().filter(is_seen);
        seen.map(|pos| (camera.offset_to(pos.corner().at(0)), &self.chunks[pos])).collect()
    }

    pub fn cast_shadows(&self, painter: &mut Painter<'_>, camera: &Camera, frustum: &Frustum) {
        let seen = self.within(camera, Some(frustum));
        painter.uniforms.atlas_height = self.atlas_height;
        for (pass, pipeline) in self.casters.iter().enumerate() {
            painter.context.apply_pipeline(pipeline);
            for (offset, chunk) in &seen {
                painter.draw(&chunk.meshes[pass], *offset, &[self.atlas]);
            }
        }
    }

    /// Returns how many chunks were in view. `between` draws what is seen through glass and water.
    pub fn draw(
        &self,
        painter: &mut Painter<'_>,
        camera: &Camera,
        frustum: Option<&Frustum>,
        shadows: gl::TextureId,
        between: impl FnOnce(&mut Painter<'_>),
    ) -> usize {
        let mut seen = self.within(camera, frustum);
        painter.uniforms.atlas_height = self.atlas_height;
        let draw = |painter: &mut Painter<'_>, pass: Pass, seen: &[([f32; 3], &Chunk)]| {
            painter.context.apply_pipeline(&self.pipelines[pass as usize]);
            for (offset, chunk) in seen {
                painter.draw(&chunk.meshes[pass as usize], *offset, &[self.atlas, shadows]);
            }
        };
        // Near ones first, so that the depth test spares the far ones' pixels.
        draw(painter, Pass::Solid, &seen);
        draw(painter, Pass::CutOut, &seen);
        between(painter);
        seen.reverse();
        without_depth_writes(|| draw(painter, Pass::Blended, &seen));
        seen.len()
    }
}
