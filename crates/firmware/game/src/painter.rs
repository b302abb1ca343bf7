//! Draws one tile into the layers, given the eight around it.

use crate::art;
use crate::look::{Look, Thing};
use crate::pictures::{Edge, Prop};
use crate::spot::{Cover, Passage, Spot};
use crate::video::{self, Layer};

/// A column as it is shown now.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub spot: &'a Spot,
    /// Whether its cover has been lifted.
    pub is_opened: bool,
}

impl Shown<'_> {
    #[inline]
    pub fn look(self) -> Look {
        if self.is_opened { self.spot.inside } else { self.spot.outside }
    }

    pub fn lamp(self) -> u8 {
        if self.is_opened { self.spot.inside_lamp } else { self.spot.outside_lamp }
    }

    /// Whether it stands higher than a walker.
    pub fn is_wall(self) -> bool {
        self.is_covered() || self.spot.passage == Passage::Wall
    }

    fn is_covered(self) -> bool {
        !self.is_opened && self.spot.cover != Cover::Sky
    }
}

/// Each quarter of a tile gets an edge towards those of its three neighbours that rank lower.
#[inline]
pub fn draw<'a>(x: i32, z: i32, near: impl Fn(i32, i32) -> Shown<'a>) {
    let (here, at) = (near(0, 0), |dx, dz| near(dx, dz).look());
    let look = here.look();
    let variant = (x.wrapping_mul(0x2F0B_4C47) ^ z.wrapping_mul(0x51ED_270B)) >> 20 & 3 == 0;
    let mut ground = art::GROUND_FILLS[look.ground as usize][usize::from(variant)];
    let mut under = [0; 4];
    for (quarter, (dx, dz)) in [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter().enumerate() {
        let (beside, beyond, across) = (at(dx, 0), at(0, dz), at(dx, dz));
        let is_lower = |other: Look| other.rank() < look.rank();
        let (edge, lower) = match (is_lower(beside), is_lower(beyond)) {
            (true, true) => (Edge::OuterCorner, beyond),
            (true, false) => (Edge::Upright, beside),
            (false, true) => (Edge::Level, beyond),
            (false, false) if is_lower(across) => (Edge::InnerCorner, across),
            (false, false) => continue,
        };
        ground[quarter] = art::edged(look.ground, edge, lower.level < look.level)[quarter];
        under[quarter] = art::GROUND_FILLS[lower.ground as usize][0][quarter];
    }
    let mut prop = if let Thing::Prop(prop) = look.thing { Some(prop) } else { None };
    if here.is_wall() {
        let front = front_of(&near);
        if let Some(front) = front {
            ground = art::PROPS[front as usize];
        }
        prop = on_wall(prop, front.is_some(), &near);
    } else if prop == Some(Prop::Post) {
        let joins = |dx, dz| [1, -1].iter().any(|way| at(way * dx, way * dz).has(Prop::Post));
        if joins(1, 0) {
            prop = Some(Prop::Fence);
        } else if joins(0, 1) {
            prop = Some(Prop::UprightFence);
        }
    }
    video::put_tile(Layer::Ground, x, z, ground);
    video::put_tile(Layer::Under, x, z, under);
    video::put_tile(Layer::Props, x, z, prop.map_or([0; 4], |prop| art::PROPS[prop as usize]));
}

/// A wall shows its face where there is none to the south. A door has that of the wall beside it.
#[inline(never)]
fn front_of<'a>(near: &dyn Fn(i32, i32) -> Shown<'a>) -> Option<Prop> {
    let front = || near(0, 0).spot.front.or_else(|| near(-1, 0).spot.front);
    if near(0, 1).is_wall() { None } else { front() }
}

/// What is drawn on a wall or a roof, in place of its own `prop`.
#[inline(never)]
fn on_wall<'a>(
    prop: Option<Prop>,
    is_front: bool,
    near: &dyn Fn(i32, i32) -> Shown<'a>,
) -> Option<Prop> {
    let here = near(0, 0);
    let is_between = |dx: i32, dz: i32| {
        [1, -1].iter().all(|way| near(way * dx, way * dz).spot.passage == Passage::Wall)
    };
    // An opening leads out of a room, or through a wall that stands alone.
    let leads_out = |dx: i32, dz: i32| match [1, -1].map(|way| near(way * dx, way * dz).is_wall()) {
        [true, true] => false,
        [false, false] => is_between(dz, dx),
        _ => [1, -1].iter().all(|way| !near(way * dx, way * dz).spot.is_obstacle()),
    };
    match (prop, here.spot.cover) {
        (Some(Prop::Door), _) => prop,
        (_, Cover::Stone) if !here.spot.is_obstacle() && (leads_out(0, 1) || leads_out(1, 0)) => {
            Some(Prop::Arch)
        }
        _ if !is_front => prop,
        (_, Cover::Roof) if here.is_covered() => {
            [1, -1].iter().all(|&dx| near(dx, 0).is_covered()).then_some(Prop::Window)
        }
        _ => prop.filter(|&prop| prop != Prop::Shade),
    }
}
