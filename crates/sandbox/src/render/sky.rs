//! The sky, and the light that it gives at each hour.

use super::gpu::{Context, Mesh, Painter, Program, Uniforms};
use anyhow::Result;
use macroquad::math::{Mat4, Vec3, vec3};
use macroquad::miniquad as gl;
use std::f32::consts::TAU;

const PROGRAM: Program = Program {
    vertex: include_str!("shaders/sky.vert"),
    fragment: include_str!("shaders/sky.frag"),
    attributes: &[gl::VertexAttribute::new("corner", gl::VertexFormat::Float2)],
    images: &[],
};

/// How far the sun's path leans to the south, in radians.
const LEAN: f32 = 0.6;
/// Shadows move in so many steps an hour, since their edges shimmer while they do.
const SHADOW_STEPS: f32 = 40.0;

/// By the sine of the sun's height: the zenith, the haze, the glow around the sun, the direct light
/// and the ambient light.
#[rustfmt::skip]
const MOODS: [(f32, [[f32; 3]; 5]); 6] = [
    (-0.25, [[0.02, 0.03, 0.09], [0.07, 0.10, 0.19], [0.00, 0.00, 0.00], [0.045, 0.065, 0.12], [0.022, 0.032, 0.07]]),
    (-0.08, [[0.08, 0.11, 0.27], [0.27, 0.24, 0.38], [0.40, 0.14, 0.00], [0.01, 0.015, 0.03], [0.06, 0.065, 0.13]]),
    (0.00, [[0.20, 0.28, 0.52], [0.62, 0.50, 0.55], [0.50, 0.16, -0.22], [0.00, 0.00, 0.00], [0.20, 0.18, 0.27]]),
    (0.08, [[0.27, 0.42, 0.70], [0.80, 0.69, 0.65], [0.32, 0.15, -0.16], [1.25, 0.62, 0.24], [0.27, 0.29, 0.42]]),
    (0.28, [[0.27, 0.50, 0.85], [0.78, 0.82, 0.88], [0.22, 0.12, -0.06], [1.20, 0.92, 0.56], [0.31, 0.38, 0.54]]),
    (0.60, [[0.25, 0.50, 0.90], [0.74, 0.84, 0.94], [0.12, 0.09, 0.02], [0.84, 0.76, 0.60], [0.36, 0.43, 0.58]]),
];

/// It rises in the east at 6 and sets at 18. The moon is opposite.
fn sun_at(hour: f32) -> Vec3 {
    let (up, east) = ((hour - 6.0) / 24.0 * TAU).sin_cos();
    vec3(east, up * LEAN.cos(), up * LEAN.sin())
}

/// The uniforms that depend on the hour alone.
pub fn daylight(hour: f32) -> Uniforms {
    let sun = sun_at(hour);
    let next = MOODS.iter().position(|mood| mood.0 > sun.y).unwrap_or(MOODS.len() - 1).max(1);
    let ((low, before), (high, after)) = (MOODS[next - 1], MOODS[next]);
    let share = ((sun.y - low) / (high - low)).clamp(0.0, 1.0);
    let [zenith, haze, glow, direct, ambient] =
        std::array::from_fn(|part| Vec3::from(before[part]).lerp(after[part].into(), share).into());
    let stepped = sun_at((hour * SHADOW_STEPS).round() / SHADOW_STEPS);
    let (to_light, night) =
        ((stepped * stepped.y.signum()).into(), (0.2 - 6.0 * sun.y).clamp(0.0, 1.0));
    Uniforms {
        sun: sun.into(),
        to_light,
        zenith,
        haze,
        glow,
        direct,
        ambient,
        night,
        ..Default::default()
    }
}

pub struct Sky {
    pipeline: gl::Pipeline,
    screen: Mesh,
}

impl Sky {
    pub fn new(context: &mut Context) -> Result<Self> {
        let mut screen = Mesh::default();
        screen
            .replace::<[f32; 2]>(context, &[[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]]);
        Ok(Self { pipeline: PROGRAM.pipeline(context, "SOLID", Default::default())?, screen })
    }

    pub fn draw(&self, painter: &mut Painter<'_>, view_projection: Mat4) {
        painter.uniforms.view_projection = view_projection.inverse().to_cols_array();
        painter.context.apply_pipeline(&self.pipeline);
        painter.draw(&self.screen, [0.0; 3], &[]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_light_comes_from_above_and_never_jumps() {
        let brightness =
            |hour| Vec3::from(daylight(hour).direct) + Vec3::from(daylight(hour).ambient);
        for hour in (0..2400).map(|step| step as f32 / 100.0) {
            assert!(daylight(hour).to_light[1] >= 0.0);
            assert!(brightness(hour).distance(brightness(hour + 0.01)) < 0.05, "{hour}");
        }
        assert!(brightness(12.0).y > 10.0 * brightness(0.0).y);
        assert_eq!([12.0, 0.0].map(|hour| daylight(hour).night), [0.0, 1.0]);
    }
}
