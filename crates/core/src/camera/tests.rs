use super::*;
use crate::{ChunkPos, WORLD_LIMIT, WorldHeight};
use core::f32::consts::{FRAC_PI_2, PI};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FAR: i32 = WORLD_LIMIT - 8192;

fn eye_at(x: i32, z: i32) -> Point {
    Point::floor_centre(BlockPos::new(x, 30, z).unwrap())
}

/// Right, up and forward, worked out apart from the camera and in `f64`.
fn basis(camera: &Camera) -> [[f64; 3]; 3] {
    let (sin_yaw, cos_yaw) = f64::from(camera.yaw).sin_cos();
    let (sin_pitch, cos_pitch) = f64::from(camera.pitch).sin_cos();
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, -1.0]].map(|[x, y, z]| {
        let (y, z) = (y * cos_pitch - z * sin_pitch, y * sin_pitch + z * cos_pitch);
        [x * cos_yaw - z * sin_yaw, y, x * sin_yaw + z * cos_yaw]
    })
}

/// The frustum of the matrix that OpenGL would be given.
fn from_matrix(camera: &Camera) -> Frustum {
    let [right, up, forward] = basis(camera).map(|vector| vector.map(|axis| axis as f32));
    let (zoom, near, far) = (1.0 / (camera.vertical_fov / 2.0).tan(), camera.near, camera.far);
    let depth = (far + near) / (far - near);
    let column = |axis: usize| match axis {
        3 => [0.0, 0.0, -2.0 * far * near / (far - near), 0.0],
        a => [right[a] * zoom / camera.aspect, up[a] * zoom, forward[a] * depth, forward[a]],
    };
    Frustum::from_view_projection(camera.eye, [0, 1, 2, 3].map(column))
}

/// A share of the way across the picture, often its very edge.
fn across() -> impl Strategy<Value = f64> {
    prop_oneof![Just(-1.0), Just(1.0), -1.0..1.0]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4096, rng_seed: RngSeed::Fixed(1), ..Default::default()
    })]

    #[test]
    fn a_point_in_view_keeps_its_box_and_its_chunk(
        origin in prop::sample::select(vec![0, FAR, -FAR]),
        (yaw, pitch) in (-PI..PI, prop_oneof![-0.1..0.1_f32, -FRAC_PI_2..FRAC_PI_2]),
        (vertical_fov, aspect, far) in (0.1..2.0_f32, 0.5..2.5_f32, 1.0..1000.0_f32),
        (x, y, depth) in (across(), across(), across()),
    ) {
        let level = Camera::new(eye_at(origin, -origin), aspect);
        let camera = Camera { yaw, pitch, vertical_fov, far, ..level };
        let depth = f64::from(camera.near) + f64::from(far - camera.near) * (depth + 1.0) / 2.0;
        let half_height = (f64::from(vertical_fov) / 2.0).tan() * depth;
        let [right, up, forward] = basis(&camera);
        let seen = [0, 1, 2].map(|a| {
            (right[a] * x * f64::from(aspect) + up[a] * y) * half_height + forward[a] * depth
        });
        let [x, y, z] = seen.map(|blocks| (blocks * f64::from(ONE)) as i32);
        let block = camera.eye.offset(Vector::new(x, y, z)).block();
        for frustum in [camera.frustum(), from_matrix(&camera)] {
            prop_assert!(frustum.sees_box(seen.map(|blocks| blocks as f32), [0.0; 3]));
            prop_assert!(block.iter().all(|at| frustum.sees_chunk(at.chunk(), WorldHeight::H256)));
        }
    }
}

fn picture(frustum: &Frustum, centre: ChunkPos) -> Vec<String> {
    let sees = |dx, dz| frustum.sees_chunk(centre.offset(dx, dz).unwrap(), WorldHeight::H64);
    (-3..=3).map(|dz| (-2..=5).map(|dx| if sees(dx, dz) { '#' } else { '.' }).collect()).collect()
}

#[test]
fn the_same_chunks_are_dropped_at_the_origin_and_at_the_edge() {
    let looking_east =
        ["........", ".....##.", "...####.", "..#####.", "...####.", ".....##.", "........"];
    for origin in [0, FAR, -FAR] {
        let level = Camera::new(eye_at(origin + 8, origin + 8), 1.0);
        let camera = Camera { yaw: FRAC_PI_2, vertical_fov: 1.0, far: 64.0, ..level };
        let centre = camera.eye.column().unwrap().chunk();
        assert_eq!(picture(&camera.frustum(), centre), looking_east);
        assert_eq!(picture(&from_matrix(&camera), centre), looking_east);
        assert_eq!(camera.offset_to(centre.corner().at(0)), [-8.5, -30.0, -8.5]);
        assert_eq!(camera.sight(5.0), Vector::new(5 * ONE, 0, 0));
    }
}

#[test]
fn a_broken_camera_drops_nothing() {
    let camera = Camera { yaw: f32::NAN, ..Camera::new(eye_at(0, 0), 1.0) };
    assert_eq!(picture(&camera.frustum(), ChunkPos::ORIGIN), ["########"; 7]);
}
