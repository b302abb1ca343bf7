//! The horizon: its workers, and its meshes on the graphics card.

use super::gpu::{Context, Mesh, Painter, Program, with_depth};
use anyhow::Result;
use macroquad::miniquad::{self as gl, VertexAttribute as Attribute, VertexFormat as Format};
use std::num::NonZeroUsize;
use terrella::camera::Camera;
use terrella::horizon::{Config, Horizon, Near, Vertex};
use terrella::{ColumnPos, Seed, blueprint::Blueprint};
use terrella_host::horizon::HorizonPool;

const PROGRAM: Program = Program {
    vertex: include_str!("shaders/far.vert"),
    fragment: include_str!("shaders/far.frag"),
    attributes: &[
        Attribute::new("place", Format::Short4),
        Attribute::new("slope", Format::Byte4),
        Attribute::new("colour", Format::Byte4),
    ],
    images: &[],
};

/// Attributes are unsigned, and a tree or house may reach up to so many blocks past its tract.
const MARGIN: i16 = 16;
/// Above the highest world's highest tree.
const TOP: f32 = 320.0;

#[repr(C)]
struct Corner {
    /// x, y and z, and the surface.
    place: [u16; 4],
    normal: [u8; 4],
    colour: [u8; 4],
}

impl From<Vertex> for Corner {
    fn from(Vertex { position, normal, colour: [red, green, blue], surface }: Vertex) -> Self {
        let [x, y, z] = position.map(|at| (at + MARGIN) as u16);
        let [east, up, south] = normal.map(|part| 128u8.wrapping_add_signed(part));
        Self {
            place: [x, y, z, surface as u16],
            normal: [east, up, south, 0],
            colour: [red, green, blue, 0],
        }
    }
}

pub struct Far {
    horizon: Horizon<'static>,
    pool: HorizonPool,
    meshes: Vec<Mesh>,
    pipeline: gl::Pipeline,
}

impl Far {
    pub fn new(
        context: &mut Context,
        seed: Seed,
        blueprint: Blueprint<'static>,
        config: Config,
        workers: NonZeroUsize,
    ) -> Result<Self> {
        Ok(Self {
            horizon: Horizon::new(vec![0; config.words()].leak(), config, seed, blueprint)?,
            pool: HorizonPool::new(seed, blueprint, workers)?,
            meshes: std::iter::repeat_with(Mesh::default).take(config.slots()).collect(),
            pipeline: PROGRAM.pipeline(context, "SOLID", with_depth(gl::CullFace::Back))?,
        })
    }

    pub fn update(&mut self, context: &mut Context, viewer: ColumnPos, near: Option<Near>) {
        self.horizon.move_to(viewer);
        self.horizon.set_near(near);
        _ = self.pool.update(&mut self.horizon);
        while let Some(slot) = self.horizon.take_stale() {
            let mut facets = Vec::new();
            self.horizon.mesh(slot, |facet| facets.push(facet.map(Corner::from)));
            self.meshes[slot].replace(context, &facets);
        }
    }

    /// The slots of the inner rings come first, so the depth test spares the outer ones' pixels.
    pub fn draw(&self, painter: &mut Painter<'_>, camera: &Camera) {
        let frustum = camera.frustum();
        painter.context.apply_pipeline(&self.pipeline);
        for (slot, mesh) in self.meshes.iter().enumerate().filter(|(_, mesh)| !mesh.is_empty()) {
            let Some(tract) = self.horizon.tract(slot) else { continue };
            let offset = camera.offset_to(tract.corner().at(0)).map(|at| at - f32::from(MARGIN));
            let side = f32::from(tract.side()) + 2.0 * f32::from(MARGIN);
            if frustum.sees_box(offset, [side, TOP, side]) {
                painter.draw(mesh, offset, &[]);
            }
        }
    }
}
