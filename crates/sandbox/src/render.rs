//! Keeps chunk meshes on the graphics card and draws them, with the eye at the origin.

use crate::game::Game;
use crate::player::is_in_liquid;
use crate::settings::Settings;
use anyhow::Result;
use macroquad::miniquad as gl;
use macroquad::prelude::*;
use std::collections::HashMap;
use terrella::camera::Camera;
use terrella::mesh::Quad;
use terrella::{CHUNK_SIDE, ChunkPos, Face, World};
use terrella_host::pool::ChunkMesh;

const SKY: Color = Color::new(0.62, 0.78, 0.94, 1.0);
const DEEP: Color = Color::new(0.10, 0.22, 0.45, 1.0);
const UNDERWATER_SIGHT_BLOCKS: f32 = 24.0;
const WATER_ALPHA: u8 = 175;
/// As many as 16-bit indices reach.
const QUADS_PER_BUFFER: usize = 1 << 14;

#[repr(C)]
struct Corner {
    /// x, y and z in the chunk, and the face.
    place: [u16; 4],
    colour: [u8; 4],
}

#[repr(C)]
struct Uniforms {
    view_projection: [f32; 16],
    offset: [f32; 3],
    /// The colour, and the distance at which nothing else is left.
    fog: [f32; 4],
}

/// What the last frame held.
#[derive(Clone, Copy, Default)]
pub struct Drawn {
    pub chunks: usize,
    pub quads: usize,
}

/// Vertex buffers with their numbers of quads: the solid list, then the water.
type Lists = [Vec<(gl::BufferId, usize)>; 2];

pub struct Renderer {
    pipelines: [gl::Pipeline; 2],
    indices: gl::BufferId,
    colours: Vec<[u8; 3]>,
    chunks: HashMap<ChunkPos, Lists>,
}

fn with_context<T>(job: impl FnOnce(&mut dyn gl::RenderingBackend) -> T) -> T {
    // SAFETY: no job calls macroquad, so nothing else uses the context meanwhile.
    let mut internals = unsafe { get_internal_gl() };
    internals.flush();
    job(internals.quad_context)
}

fn pipelines(context: &mut dyn gl::RenderingBackend) -> Result<[gl::Pipeline; 2]> {
    let uniforms = vec![
        gl::UniformDesc::new("view_projection", gl::UniformType::Mat4),
        gl::UniformDesc::new("offset", gl::UniformType::Float3),
        gl::UniformDesc::new("fog", gl::UniformType::Float4),
    ];
    let meta = gl::ShaderMeta { images: vec![], uniforms: gl::UniformBlockLayout { uniforms } };
    let (vertex, fragment) = (include_str!("chunk.vert"), include_str!("chunk.frag"));
    let shader = context.new_shader(gl::ShaderSource::Glsl { vertex, fragment }, meta)?;
    let attributes = [
        gl::VertexAttribute::new("place", gl::VertexFormat::Short4),
        gl::VertexAttribute::new("colour", gl::VertexFormat::Byte4),
    ];
    let solid = gl::PipelineParams {
        cull_face: gl::CullFace::Back,
        depth_test: gl::Comparison::LessOrEqual,
        depth_write: true,
        ..Default::default()
    };
    let (alpha, add) = (gl::BlendValue::SourceAlpha, gl::Equation::Add);
    let blend = gl::BlendState::new(
        add,
        gl::BlendFactor::Value(alpha),
        gl::BlendFactor::OneMinusValue(alpha),
    );
    let opaque_window = gl::BlendState::new(add, gl::BlendFactor::Zero, gl::BlendFactor::One);
    let water = gl::PipelineParams {
        cull_face: gl::CullFace::Nothing,
        color_blend: Some(blend),
        alpha_blend: Some(opaque_window),
        ..solid
    };
    Ok([solid, water].map(|params| {
        context.new_pipeline(&[gl::BufferLayout::default()], &attributes, shader, params)
    }))
}

fn upload<T>(
    context: &mut dyn gl::RenderingBackend,
    kind: gl::BufferType,
    data: &[T],
) -> gl::BufferId {
    context.new_buffer(kind, gl::BufferUsage::Immutable, gl::BufferSource::slice(data))
}

impl Renderer {
    pub fn new(world: &World<'_>) -> Result<Self> {
        let quad_indices = |quad: usize| Quad::INDICES.map(|corner| 4 * quad as u16 + corner);
        let indices: Vec<u16> = (0..QUADS_PER_BUFFER).flat_map(quad_indices).collect();
        let ids = (0..).map_while(terrella::BlockId::new);
        with_context(|context| {
            Ok(Self {
                pipelines: pipelines(context)?,
                indices: upload(context, gl::BufferType::IndexBuffer, &indices),
                colours: ids.map(|id| world.block_def(id).colour).collect(),
                chunks: HashMap::new(),
            })
        })
    }

    fn corners(&self, quad: Quad) -> [Corner; 4] {
        let light = match quad.face() {
            Face::Up => 1.0,
            Face::North | Face::South => 0.8,
            Face::West | Face::East => 0.68,
            Face::Down => 0.5,
        };
        let alpha = if quad.is_water() { WATER_ALPHA } else { u8::MAX };
        quad.vertices().map(|vertex| {
            let light = light * (1.0 - 0.15 * f32::from(vertex.occlusion));
            let colour = self.colours[quad.block().id().index()];
            let [red, green, blue] = colour.map(|part| (f32::from(part) * light) as u8);
            let [x, y, z] = vertex.position;
            Corner { place: [x, y, z, quad.face() as u16], colour: [red, green, blue, alpha] }
        })
    }

    /// Takes in new meshes, and frees those that they replace or whose chunks have left.
    pub fn update(&mut self, world: &World<'_>, meshes: Vec<ChunkMesh>) {
        with_context(|context| {
            let left = self.chunks.extract_if(|&pos, _| !world.is_resident(pos));
            let mut freed: Vec<Lists> = left.map(|(_, lists)| lists).collect();
            for mesh in meshes {
                let mut buffer = |quads: &[Quad]| {
                    let corners: Vec<_> =
                        quads.iter().flat_map(|&quad| self.corners(quad)).collect();
                    (upload(context, gl::BufferType::VertexBuffer, &corners), quads.len())
                };
                let lists = [mesh.solid, mesh.water]
                    .map(|list| list.chunks(QUADS_PER_BUFFER).map(&mut buffer).collect());
                freed.extend(self.chunks.insert(mesh.pos, lists));
            }
            freed.iter().flatten().flatten().for_each(|&(buffer, _)| context.delete_buffer(buffer));
        });
    }

    pub fn draw(&self, game: &Game, settings: &Settings) -> Drawn {
        let mut camera = game.player.camera(screen_width() / screen_height());
        let (centre, radius) = game.world.read(|world| (world.centre(), world.radius()));
        let clear_sight = f32::from(radius) * CHUNK_SIDE as f32;
        let is_submerged = game.world.read(|world| is_in_liquid(world, camera.eye));
        let (haze, sight) =
            if is_submerged { (DEEP, UNDERWATER_SIGHT_BLOCKS) } else { (SKY, clear_sight) };
        camera.far = 2.0 * clear_sight + 512.0;
        let view = view_of(&camera);
        clear_background(haze);

        // Near ones first, so that the depth test spares the far ones' pixels.
        let frustum = camera.frustum();
        let mut visible: Vec<_> = self.chunks.iter().collect();
        visible.retain(|&(&pos, _)| {
            !settings.frustum_culling || frustum.sees_chunk(pos, game.world.palette().height())
        });
        visible.sort_by_key(|&(&pos, _)| (pos.distance(centre), pos));

        let view_projection = macroquad::camera::Camera::matrix(&view).to_cols_array();
        let mut drawn = Drawn { chunks: visible.len(), quads: 0 };
        with_context(|context| {
            context.begin_default_pass(gl::PassAction::Nothing);
            for (list, pipeline) in self.pipelines.iter().enumerate() {
                context.apply_pipeline(pipeline);
                for (pos, lists) in &visible {
                    let offset = camera.offset_to(pos.corner().at(0));
                    let uniforms =
                        Uniforms { view_projection, offset, fog: [haze.r, haze.g, haze.b, sight] };
                    for &(buffer, quads) in &lists[list] {
                        context.apply_bindings_from_slice(&[buffer], self.indices, &[]);
                        context.apply_uniforms(gl::UniformsSource::table(&uniforms));
                        context.draw(0, (quads * Quad::INDICES.len()) as i32, 1);
                        drawn.quads += quads;
                    }
                }
                // Water is blended from far to near.
                visible.reverse();
            }
            context.end_render_pass();
        });

        set_camera(&view);
        draw_outlines(game, &camera, settings);
        drawn
    }
}

fn view_of(camera: &Camera) -> Camera3D {
    Camera3D {
        position: Vec3::ZERO,
        target: camera.forward().into(),
        up: camera.up().into(),
        fovy: camera.vertical_fov,
        aspect: Some(camera.aspect),
        z_near: camera.near,
        z_far: camera.far,
        ..Default::default()
    }
}

fn draw_outlines(game: &Game, camera: &Camera, settings: &Settings) {
    if let Some(hit) = game.target() {
        draw_cube_wires(Vec3::from(camera.offset_to(hit.block)) + 0.5, Vec3::splat(1.01), BLACK);
    }
    let Some(own) = camera.eye.column().ok().filter(|_| settings.chunk_borders) else { return };
    let size =
        vec3(CHUNK_SIDE as f32, game.world.palette().height().blocks() as f32, CHUNK_SIDE as f32);
    for pos in (0..25).filter_map(|n| own.chunk().offset(n % 5 - 2, n / 5 - 2).ok()) {
        draw_cube_wires(
            Vec3::from(camera.offset_to(pos.corner().at(0))) + size / 2.0,
            size,
            YELLOW,
        );
    }
}
