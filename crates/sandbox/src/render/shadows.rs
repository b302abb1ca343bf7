//! What the sun or the moon sees of the chunks around the eye.

use super::gpu::{Context, Painter};
use macroquad::math::{DVec3, Mat4, Vec3};
use macroquad::miniquad as gl;
use terrella::camera::{Camera, Frustum};
use terrella::physics::ONE;

const MAP_TEXELS: u32 = 3072;
const HALF_WIDTH_BLOCKS: f32 = 192.0;
const HALF_DEPTH_BLOCKS: f32 = 400.0;
const TEXEL_BLOCKS: f32 = 2.0 * HALF_WIDTH_BLOCKS / MAP_TEXELS as f32;

pub struct Shadows {
    pass: gl::RenderPass,
    pub depths: gl::TextureId,
}

impl Shadows {
    pub fn new(context: &mut Context) -> Self {
        let [colours, depths] =
            [gl::TextureFormat::RGBA8, gl::TextureFormat::Depth].map(|format| {
                context.new_render_texture(gl::TextureParams {
                    format,
                    width: MAP_TEXELS,
                    height: MAP_TEXELS,
                    min_filter: gl::FilterMode::Nearest,
                    mag_filter: gl::FilterMode::Nearest,
                    ..Default::default()
                })
            });
        Self { pass: context.new_render_pass(colours, Some(depths)), depths }
    }

    /// Aims the map, and has `cast` draw into it what lies within a frustum.
    pub fn draw(
        &self,
        painter: &mut Painter<'_>,
        camera: &Camera,
        cast: impl FnOnce(&mut Painter<'_>, &Frustum),
    ) {
        let view = Mat4::look_to_rh(Vec3::ZERO, -Vec3::from(painter.uniforms.to_light), Vec3::Z);
        // The map moves by whole texels, or shadows would crawl as the player walks.
        let eye = DVec3::from(camera.eye.units().map(|units| units as f64 / f64::from(ONE)));
        let past = (view.as_dmat4().transform_point3(eye) % f64::from(TEXEL_BLOCKS)).as_vec3();
        let (wide, deep) = (HALF_WIDTH_BLOCKS, HALF_DEPTH_BLOCKS);
        let projection = Mat4::orthographic_rh_gl(-wide, wide, -wide, wide, -deep, deep);
        let to_shadow = projection * Mat4::from_translation(past) * view;
        painter.uniforms.to_shadow = to_shadow.to_cols_array();
        painter.uniforms.shadow_texel = [TEXEL_BLOCKS, 1.0 / MAP_TEXELS as f32];

        let clear = gl::PassAction::Clear { color: None, depth: Some(1.0), stencil: None };
        painter.context.begin_pass(Some(self.pass), clear);
        cast(painter, &Frustum::from_view_projection(camera.eye, to_shadow.to_cols_array_2d()));
        painter.context.end_render_pass();
    }
}
