//! Ray picking and box collision, in fixed point and as exact at the world's edge as at its origin.
//!
//! Both work on any [`Obstacles`]: a `World`, or a closure.
//!
//! ```
//! use terrella::physics::{Aabb, Obstacle, ONE, Point, Vector, pick};
//! use terrella::{BlockPos, Face};
//!
//! let ground = |pos: BlockPos| if pos.y() < 10 { Obstacle::Solid } else { Obstacle::None };
//! let feet = Point::floor_centre(BlockPos::new(-3, 20, 7)?);
//! let fall = Vector::new(0, -50 * ONE, 0);
//!
//! let hit = pick(&ground, feet, fall).unwrap();
//! assert_eq!((hit.block.y(), hit.face), (9, Some(Face::Up)));
//!
//! let mut player = Aabb::standing(feet, ONE * 6 / 10, ONE * 18 / 10)?;
//! assert!(player.move_by(&ground, fall).touches(Face::Down));
//! assert_eq!(player.feet().block()?.y(), 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aabb;
mod ray;
#[cfg(test)]
mod tests;

pub use crate::point::{ONE, Point, Vector};
pub use aabb::{Aabb, BadSize, Contacts};
pub use ray::{Hit, pick};

use crate::point::border;
use crate::{BlockPos, ColumnPos, Cuboid, Form};

/// What a block is to a ray or a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Air or a liquid: both pass.
    None,
    /// A flower, say: a ray picks it and a box passes. Only the leaf of an open door stops both.
    Passable,
    /// A ray picks it and a box stops.
    Solid,
    /// Not known yet: a ray ends without a hit and a box stops, so nobody falls through the world.
    NotResident,
}

/// Blocks that rays and boxes move among.
pub trait Obstacles {
    /// What stands at `pos`.
    fn obstacle(&self, pos: BlockPos) -> Obstacle;

    /// The form of the solid or passable block at `pos`. Without this, every block is a cube.
    fn form(&self, _pos: BlockPos) -> Form {
        Form::CUBE
    }
}

impl<F: Fn(BlockPos) -> Obstacle> Obstacles for F {
    fn obstacle(&self, pos: BlockPos) -> Obstacle {
        self(pos)
    }
}

/// Extends `world` to all of space: walls at its edge, a floor under it, and open sky over the
/// chunks that are resident.
fn obstacle_at(world: &dyn Obstacles, [x, y, z]: [i32; 3]) -> Obstacle {
    let Ok(column) = ColumnPos::new(x, z) else { return Obstacle::NotResident };
    match u8::try_from(y) {
        Ok(y) => world.obstacle(column.at(y)),
        Err(_) if y > 0 && world.obstacle(column.at(u8::MAX)) != Obstacle::NotResident => {
            Obstacle::None
        }
        Err(_) => Obstacle::NotResident,
    }
}

/// The form of a block for which [`obstacle_at`] is solid or passable.
fn form_at(world: &dyn Obstacles, [x, y, z]: [i32; 3]) -> Form {
    BlockPos::new(x, y, z).map_or(Form::CUBE, |pos| world.form(pos))
}

/// Where a box of the block `at` begins and ends on each axis, in the units of a [`Point`].
fn bounds(at: [i32; 3], cuboid: Cuboid) -> [[i64; 2]; 3] {
    const SIXTEENTH: i64 = ONE as i64 / Cuboid::SIDE as i64;
    [0, 1, 2].map(|axis| {
        [cuboid.min, cuboid.max].map(|end| border(at[axis]) + i64::from(end[axis]) * SIXTEENTH)
    })
}
