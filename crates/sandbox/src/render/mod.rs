//! Draws the world with the eye at the origin: shadows, the sky, the horizon, and then the chunks.

mod chunks;
mod corner;
mod far;
mod figures;
mod flow;
mod gpu;
mod marks;
mod shadows;
mod sky;

use crate::art::Textures;
use crate::game::Game;
use crate::player::liquid_at;
use crate::settings::Settings;
use anyhow::Result;
use chunks::Chunks;
use far::Far;
use figures::Figures;
use gpu::{Painter, Uniforms, with_context};
use macroquad::camera::{Camera as _, Camera3D, set_camera, set_default_camera};
use macroquad::math::{Vec3, vec3};
use macroquad::miniquad as gl;
use macroquad::window::{screen_height, screen_width};
use shadows::Shadows;
use sky::Sky;
use terrella::blueprint::Blueprint;
use terrella::camera::Camera;
use terrella::physics::ONE;
use terrella::{CHUNK_SIDE, World};
use terrella_host::pool::ChunkMesh;

const UNDERWATER_SIGHT_BLOCKS: f32 = 28.0;
/// The horizon has a depth range of its own, which begins so many blocks from the eye.
const FAR_NEAR_BLOCKS: f32 = 2.0;
/// The shaders' noise repeats within so many blocks and seconds.
const WRAP_BLOCKS: i64 = 1 << 17;
const WRAP_SECONDS: f64 = 65_536.0;
const TEXELS_PER_BLOCK: f32 = 16.0;

/// What the last frame held.
#[derive(Clone, Copy, Default)]
pub struct Drawn {
    pub chunks: usize,
    pub quads: usize,
    pub far_quads: usize,
}

pub struct Renderer {
    indices: gl::BufferId,
    sky: Sky,
    far: Option<Far>,
    chunks: Chunks,
    figures: Figures,
    shadows: Shadows,
}

impl Renderer {
    pub fn new(
        world: &World<'_>,
        terrain: Blueprint<'static>,
        textures: Textures,
        settings: &Settings,
    ) -> Result<Self> {
        with_context(|context| {
            let far = settings.horizon_config();
            Ok(Self {
                indices: gpu::quad_indices(context),
                sky: Sky::new(context)?,
                far: far
                    .map(|far| Far::new(context, world.seed(), terrain, far, settings.workers()))
                    .transpose()?,
                chunks: Chunks::new(context, world.palette(), textures)?,
                figures: Figures::new(context, world)?,
                shadows: Shadows::new(context),
            })
        })
    }

    /// Takes in new meshes, and moves the horizon along.
    pub fn update(&mut self, world: &World<'_>, meshes: Vec<ChunkMesh>) {
        with_context(|context| {
            self.chunks.update(context, world, meshes);
            if let Some(far) = &mut self.far {
                far.update(context, world.centre().corner(), self.chunks.near());
            }
        });
    }

    pub fn draw(&mut self, game: &Game, settings: &Settings) -> Drawn {
        let near_sight = f32::from(settings.radius) * CHUNK_SIDE as f32;
        let camera = game.camera(screen_width() / screen_height());
        let vertical_fov = f32::from(settings.field_of_view).to_radians();
        let camera = Camera { vertical_fov, far: 2.0 * near_sight + 512.0, ..camera };
        let sight = near_sight.max(settings.horizon.into());
        let far_camera = Camera { near: FAR_NEAR_BLOCKS, far: 2.0 * sight, ..camera };
        let [view, far_view] = [camera, far_camera].map(|camera| view_of(&camera));
        let uniforms = surroundings(game, &camera, sight);

        let drawn = with_context(|context| {
            self.chunks.sort_blended(context, &camera);
            self.figures.update(context, game, &camera, self.chunks.textures());
            let images = [self.chunks.atlas, self.shadows.depths];
            let painter = &mut Painter { context, indices: self.indices, uniforms, quads: 0 };
            if settings.shadows {
                self.shadows.draw(painter, &camera, |painter, frustum| {
                    self.chunks.cast_shadows(painter, &camera, frustum);
                    self.figures.cast_shadows(painter, self.chunks.atlas);
                });
            }
            let clear_depth =
                gl::PassAction::Clear { color: None, depth: Some(1.0), stencil: None };
            painter.context.begin_default_pass(clear_depth);
            self.sky.draw(painter, far_view.matrix());

            (painter.uniforms.view_projection, painter.quads) =
                (far_view.matrix().to_cols_array(), 0);
            self.far.iter().for_each(|far| far.draw(painter, &far_camera));
            let far_quads = std::mem::take(&mut painter.quads);

            painter.context.clear(None, Some(1.0), None);
            painter.uniforms.view_projection = view.matrix().to_cols_array();
            let frustum = settings.frustum_culling.then(|| camera.frustum());
            let chunks = self.chunks.draw(
                painter,
                &camera,
                frustum.as_ref(),
                self.shadows.depths,
                |painter| self.figures.draw(painter, images),
            );
            painter.context.end_render_pass();
            Drawn { chunks, quads: painter.quads, far_quads }
        });

        set_camera(&view);
        marks::draw_sign_texts(game, &camera, self.chunks.signs());
        marks::draw_outlines(game, &camera, settings);
        if settings.hud {
            set_default_camera();
            marks::draw_names(game, &camera, view.matrix());
        }
        drawn
    }
}

/// The hour's light and air, as the eye meets them.
fn surroundings(game: &Game, camera: &Camera, sight: f32) -> Uniforms {
    let wrapped = |units: i64| (units % (WRAP_BLOCKS * i64::from(ONE))) as f32 / ONE as f32;
    let mut uniforms = Uniforms {
        eye: camera.eye.units().map(wrapped),
        seconds: (macroquad::time::get_time() % WRAP_SECONDS) as f32,
        sight,
        pixel_texels: TEXELS_PER_BLOCK * camera.vertical_fov / screen_height(),
        ..sky::daylight(game.hour())
    };
    if let Some([red, green, blue]) = game.world.read(|world| liquid_at(world, camera.eye)) {
        let colour = vec3(red.into(), green.into(), blue.into()) / 255.0;
        uniforms.haze = (colour * Vec3::from(uniforms.ambient).powf(0.5)).into();
        (uniforms.sight, uniforms.submerged) = (UNDERWATER_SIGHT_BLOCKS, 1.0);
    }
    uniforms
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
