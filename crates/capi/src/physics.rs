//! Rays, boxes and the view frustum.

use crate::memory::{answer, value, value_mut};
use crate::status::{Result, Status, TerrellaStatus};
use crate::world::{TerrellaWorld, world};
use terrella::camera::Frustum;
use terrella::physics::{Aabb, Contacts, Obstacles, Point, Vector, pick};
use terrella::{ChunkPos, Face};

/// The length of one block in a `TerrellaPoint` or a `TerrellaVector`.
pub const TERRELLA_ONE: i32 = 65536;

const _: () = assert!(TERRELLA_ONE == terrella::physics::ONE);

/// A place, in 65,536ths of a block.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TerrellaPoint {
    pub x: i64,
    pub y: i64,
    pub z: i64,
}

/// A step or a size, in 65,536ths of a block.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TerrellaVector {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl From<&TerrellaPoint> for Point {
    fn from(point: &TerrellaPoint) -> Self {
        Self::from_units([point.x, point.y, point.z])
    }
}

impl From<Point> for TerrellaPoint {
    fn from(point: Point) -> Self {
        let [x, y, z] = point.units();
        Self { x, y, z }
    }
}

impl From<&TerrellaVector> for Vector {
    fn from(vector: &TerrellaVector) -> Self {
        Self::new(vector.x, vector.y, vector.z)
    }
}

/// A box whose sides follow the axes, each at most 64 blocks long.
#[repr(C)]
pub struct TerrellaBox {
    /// Its corner with the lowest x, y and z.
    pub min: TerrellaPoint,
    pub size: TerrellaVector,
}

impl TerrellaBox {
    fn checked(&self) -> Result<Aabb> {
        Aabb::new((&self.min).into(), (&self.size).into()).map_err(|_| Status::BadArgument)
    }
}

/// The block that a ray picked.
#[repr(C)]
pub struct TerrellaHit {
    pub x: i32,
    pub y: i32,
    pub z: i32,
    /// The `TerrellaFace` that the ray came in by, unless it began inside the block.
    pub face: u8,
    pub began_inside: bool,
}

/// The first block other than air and liquids from `from` to `from` + `along`, or
/// `TERRELLA_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_pick(
    world: *const TerrellaWorld,
    from: *const TerrellaPoint,
    along: *const TerrellaVector,
    hit: *mut TerrellaHit,
) -> TerrellaStatus {
    unsafe {
        answer(hit, || {
            let hit = pick(self::world(world)?, value(from)?.into(), value(along)?.into());
            let (at, face) = hit.map(|hit| (hit.block, hit.face)).ok_or(Status::NotFound)?;
            let (began_inside, face) = (face.is_none(), face.unwrap_or(Face::Up) as u8);
            Ok(TerrellaHit { x: at.x(), y: at.y().into(), z: at.z(), face, began_inside })
        })
    }
}

/// Moves a box along y, x and z, each as far as solids and chunks that are not resident allow.
/// `contacts` gets the bit 1 << `TerrellaFace` for each side of it that was stopped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_move_box(
    world: *const TerrellaWorld,
    body: *mut TerrellaBox,
    step: *const TerrellaVector,
    contacts: *mut u8,
) -> TerrellaStatus {
    unsafe { travel(world, body, step, contacts, Aabb::move_by) }
}

/// Like `terrella_world_move_box`, but a box that stands on the ground also steps onto what is at most
/// half a block high.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_walk_box(
    world: *const TerrellaWorld,
    body: *mut TerrellaBox,
    step: *const TerrellaVector,
    contacts: *mut u8,
) -> TerrellaStatus {
    unsafe { travel(world, body, step, contacts, Aabb::walk_by) }
}

unsafe fn travel(
    world: *const TerrellaWorld,
    body: *mut TerrellaBox,
    step: *const TerrellaVector,
    contacts: *mut u8,
    by: fn(&mut Aabb, &dyn Obstacles, Vector) -> Contacts,
) -> Status {
    unsafe {
        answer(contacts, || {
            let (step, body) = (value(step)?.into(), value_mut(body)?);
            let mut moving = body.checked()?;
            let contacts = by(&mut moving, self::world(world)?, step);
            body.min = moving.min().into();
            Ok(Face::ALL.iter().map(|&side| u8::from(contacts.touches(side)) << side as u8).sum())
        })
    }
}

/// Whether part of a box is in a ladder's block, so that the game can let it climb.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_box_on_ladder(
    world: *const TerrellaWorld,
    body: *const TerrellaBox,
    on_ladder: *mut bool,
) -> TerrellaStatus {
    unsafe { answer(on_ladder, || Ok(value(body)?.checked()?.is_on_ladder(self::world(world)?))) }
}

/// Whether any part of a chunk may be in view. `view_projection` is 16 floats, column after column,
/// for places in blocks relative to `eye`. No other call uses floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_sees_chunk(
    world: *const TerrellaWorld,
    eye: *const TerrellaPoint,
    view_projection: *const f32,
    chunk_x: i32,
    chunk_z: i32,
    visible: *mut bool,
) -> TerrellaStatus {
    unsafe {
        answer(visible, || {
            let frustum =
                Frustum::from_view_projection(value(eye)?.into(), *value(view_projection.cast())?);
            Ok(frustum.sees_chunk(ChunkPos::new(chunk_x, chunk_z)?, self::world(world)?.height()))
        })
    }
}
