//! Keeps the layers filled with the tiles around the player, a few each frame.
//!
//! Tiles wrap around in a ring of 32 × 16, as the layers do. A row of the ring is a mask of 32 bits.

use crate::art;
use crate::look::{Look, Looks, Thing};
use crate::night::Night;
use crate::pictures::{Edge, Ground, Prop};
use crate::video::{self, Layer, Sprites};
use core::ops::RangeInclusive;
use terrella::{ColumnPos, TileRect, World};

/// Tiles from the player's to the farthest that are drawn: those on the screen, and one more.
const DRAWN: [i32; 2] = [9, 6];
/// A tile's edges depend on its neighbours, so one more is known.
const KNOWN: [i32; 2] = [10, 7];

pub struct View {
    pub looks: Looks,
    centre: [i32; 2],
    ring: [[Look; 32]; 16],
    /// The tiles whose look is in the ring.
    known: [u32; 16],
    /// The tiles whose look has to be asked for, for the first time or again.
    stale: [u32; 16],
    undrawn: [u32; 16],
    /// The tiles with a sprite on them.
    talls: [u32; 16],
}

fn row(z: i32) -> usize {
    z as usize % 16
}

fn bit(x: i32) -> u32 {
    1 << (x & 31)
}

/// The bits of a run of fewer than 32 tiles.
fn bits(xs: RangeInclusive<i32>) -> u32 {
    ((2u32 << (xs.end() - xs.start())) - 1).rotate_left(*xs.start() as u32)
}

/// The tiles of a mask, given one that lies west of them all.
fn each(mask: u32, west: i32) -> impl Iterator<Item = i32> {
    let (mut rest, mut x) = (mask.rotate_right(west as u32), west - 1);
    core::iter::from_fn(move || {
        while rest != 0 {
            let is_set = rest & 1 != 0;
            (rest, x) = (rest >> 1, x + 1);
            if is_set {
                return Some(x);
            }
        }
        None
    })
}

impl View {
    pub fn new(world: &World, centre: ColumnPos) -> Self {
        Self {
            looks: Looks::new(world),
            centre: [centre.x(), centre.z()],
            ring: [[Look::OPEN_SEA; 32]; 16],
            known: [0; 16],
            stale: [!0; 16],
            undrawn: [!0; 16],
            talls: [0; 16],
        }
    }

    fn around(&self, reach: [i32; 2]) -> [RangeInclusive<i32>; 2] {
        [0, 1].map(|axis| self.centre[axis] - reach[axis]..=self.centre[axis] + reach[axis])
    }

    /// A tile near the player, if it has been loaded.
    pub fn look(&self, x: i32, z: i32) -> Option<Look> {
        (self.known[row(z)] & bit(x) != 0).then(|| self.ring[row(z)][x as usize % 32])
    }

    /// Moves the centre by at most one tile along each axis, and forgets what is left behind.
    pub fn follow(&mut self, player: ColumnPos) {
        let [dx, dz] = [player.x() - self.centre[0], player.z() - self.centre[1]];
        self.centre = [player.x(), player.z()];
        let [xs, zs] = self.around(KNOWN);
        if dx != 0 {
            zs.for_each(|z| self.forget(player.x() + dx * KNOWN[0], z));
        }
        if dz != 0 {
            xs.for_each(|x| self.forget(x, player.z() + dz * KNOWN[1]));
        }
    }

    /// The layers are cleared too, so that late ground shows as a hole and never as wrong ground.
    fn forget(&mut self, x: i32, z: i32) {
        self.known[row(z)] &= !bit(x);
        self.talls[row(z)] &= !bit(x);
        self.stale[row(z)] |= bit(x);
        self.undrawn[row(z)] |= bit(x);
        for layer in [Layer::Props, Layer::Ground, Layer::Under, Layer::Darkness] {
            video::put_tile(layer, x, z, [0; 4]);
        }
    }

    /// Notes that these tiles are no longer as they were.
    pub fn refresh(&mut self, rect: TileRect) {
        let [xs, zs] = self.around(KNOWN);
        let within = |start: i32, len: u16, known: RangeInclusive<i32>| {
            start.max(*known.start())..=(start + i32::from(len) - 1).min(*known.end())
        };
        let xs = within(rect.corner.x(), rect.width, xs);
        if !xs.is_empty() {
            let mask = bits(xs);
            within(rect.corner.z(), rect.depth, zs).for_each(|z| self.stale[row(z)] |= mask);
        }
    }

    /// Asks for and draws at most so many tiles. Returns whether all that is to be drawn now is.
    pub fn update(
        &mut self,
        world: &World,
        night: &mut Night,
        fetches: usize,
        draws: usize,
    ) -> bool {
        self.fetch(world, night, fetches);
        let [xs, zs] = self.around(DRAWN);
        let (west, window) = (*xs.start(), bits(xs));
        let (mut draws_left, mut is_whole) = (draws, true);
        for z in zs {
            let known = self.known[row(z - 1)] & self.known[row(z)] & self.known[row(z + 1)];
            let ready = known & known.rotate_left(1) & known.rotate_right(1);
            for x in each(self.undrawn[row(z)] & window & ready, west).take(draws_left) {
                self.draw(x, z);
                night.shade(x, z);
                self.undrawn[row(z)] &= !bit(x);
                draws_left -= 1;
            }
            is_whole &= self.undrawn[row(z)] & window == 0;
        }
        is_whole
    }

    /// Shades at most so many drawn tiles whose light has changed, and says whether that was all.
    pub fn shade(&self, night: &mut Night, mut shades_left: usize) -> bool {
        let [xs, zs] = self.around(DRAWN);
        let (west, window) = (*xs.start(), bits(xs));
        for z in zs {
            let unshaded = night.unshaded(z) & !self.undrawn[row(z)] & window;
            if unshaded != 0 {
                for x in each(unshaded, west).take(shades_left) {
                    night.shade(x, z);
                    shades_left -= 1;
                }
            }
        }
        shades_left > 0
    }

    fn fetch(&mut self, world: &World, night: &mut Night, mut fetches_left: usize) {
        let [xs, zs] = self.around(KNOWN);
        let (west, window) = (*xs.start(), bits(xs));
        for z in zs {
            for x in each(self.stale[row(z)] & window, west).take(fetches_left) {
                fetches_left -= 1;
                // A chunk that is not there yet is reported as changed when it arrives.
                self.stale[row(z)] &= !bit(x);
                let look = match ColumnPos::new(x, z) {
                    Ok(pos) => world.tile(pos).map(|tile| {
                        let look = self.looks.of(&tile);
                        night.lamps.set(pos, world.palette().tile_lamp(&tile), look.is_wall());
                        look
                    }),
                    Err(_) => Some(Look::OPEN_SEA),
                };
                if let Some(look) = look.filter(|&look| Some(look) != self.look(x, z)) {
                    self.learn(x, z, look);
                }
            }
        }
    }

    fn learn(&mut self, x: i32, z: i32, look: Look) {
        if self.look(x, z).is_some() {
            (z - 1..=z + 1).for_each(|z| self.undrawn[row(z)] |= bits(x - 1..=x + 1));
        }
        self.ring[row(z)][x as usize % 32] = look;
        self.known[row(z)] |= bit(x);
        self.talls[row(z)] &= !bit(x);
        if let Thing::Tall(_) = look.thing {
            self.talls[row(z)] |= bit(x);
        }
    }

    /// Each quarter of a tile gets an edge towards those of its three neighbours that rank lower.
    fn draw(&self, x: i32, z: i32) {
        let at = |dx: i32, dz: i32| self.ring[row(z + dz)][(x + dx) as usize % 32];
        let look = at(0, 0);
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
        let is_house_front = look.ground == Ground::Roof && at(0, 1).ground != Ground::Roof;
        let prop = match look.thing {
            Thing::Prop(prop) => art::PROPS[prop as usize],
            _ if is_house_front && x & 3 == 0 => art::PROPS[Prop::Door as usize],
            _ if is_house_front => art::PROPS[Prop::Window as usize],
            _ => [0; 4],
        };
        video::put_tile(Layer::Ground, x, z, ground);
        video::put_tile(Layer::Under, x, z, under);
        video::put_tile(Layer::Props, x, z, prop);
    }

    /// Adds the trees, the southernmost first. Those that stand before the player are see-through.
    /// `origin` is the pixel of the screen at which the player's tile begins.
    pub fn add_talls(&self, origin: [i32; 2], sprites: &mut Sprites) {
        let [xs, _] = self.around(DRAWN);
        let (west, window) = (*xs.start(), bits(xs));
        for dz in (-DRAWN[1]..=KNOWN[1]).rev() {
            let z = self.centre[1] + dz;
            for x in each(self.talls[row(z)] & window, west) {
                if let Thing::Tall(tall) = self.ring[row(z)][x as usize % 32].thing {
                    let dx = x - self.centre[0];
                    let at = [origin[0] + 16 * dx, origin[1] + 16 * dz];
                    sprites.add_tall(tall, at, dx.abs() <= 1 && (1..=2).contains(&dz));
                }
            }
        }
    }
}
