//! Keeps the layers filled with the tiles around the player, a few each frame.
//!
//! Tiles wrap around in a ring of 32 × 16, as the layers do. A row of the ring is a mask of 32 bits.

use crate::look::{Looks, Thing};
use crate::night::Night;
use crate::painter::{self, Shown};
use crate::spot::{Cover, Depth, Spot};
use crate::sprites::Sprites;
use crate::video::{self, Layer};
use core::ops::RangeInclusive;
use terrella::{ColumnPos, TileRect, World};

/// Tiles from the player's to the farthest that are drawn: those on the screen, and one more.
const DRAWN: [i32; 2] = [9, 6];
/// A tile's edges depend on its neighbours, so one more is known.
const KNOWN: [i32; 2] = [10, 7];

type Ring = [[Spot; 32]; 16];

pub struct View {
    pub looks: Looks,
    centre: [i32; 2],
    depth: Option<Depth>,
    ring: &'static mut Ring,
    /// The tiles whose look is in the ring.
    known: [u32; 16],
    /// The tiles whose look has to be asked for, for the first time or again.
    stale: [u32; 16],
    undrawn: [u32; 16],
    /// The tiles with a sprite on them.
    talls: [u32; 16],
    /// The tiles that have a cover, and those of them whose cover is lifted.
    covered: [u32; 16],
    opened: [u32; 16],
    is_indoors: bool,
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

/// A row's tiles with those beside them.
fn widened(xs: u32) -> u32 {
    xs | xs.rotate_left(1) | xs.rotate_right(1)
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
    /// The one view, which lies in the external RAM since the stack has no room for it.
    ///
    /// # Panics
    /// If it is called twice.
    #[inline(never)]
    pub fn take() -> &'static mut Self {
        const { assert!(align_of::<Ring>() <= 4 && align_of::<Self>() <= 4) };
        let spots = board::static_words!(size_of::<Ring>().div_ceil(4)).as_mut_ptr().cast::<Spot>();
        let view = board::static_words!(size_of::<View>().div_ceil(4)).as_mut_ptr().cast::<Self>();
        // SAFETY: the words have the size and the alignment of each, and are written before they are lent.
        unsafe {
            (0..32 * 16).for_each(|index| spots.add(index).write(Spot::OPEN_SEA));
            view.write(Self::empty(&mut *spots.cast()));
            &mut *view
        }
    }

    fn empty(ring: &'static mut Ring) -> Self {
        Self {
            looks: Looks::default(),
            centre: [0; 2],
            depth: None,
            ring,
            known: [0; 16],
            stale: [0; 16],
            undrawn: [0; 16],
            talls: [0; 16],
            covered: [0; 16],
            opened: [0; 16],
            is_indoors: false,
        }
    }

    /// Learns the looks of a world's blocks.
    #[inline(never)]
    pub fn adopt(&mut self, world: &World) {
        self.looks.learn(world);
    }

    /// Begins anew, on the surface or on a level of a dungeon.
    pub fn reset(&mut self, centre: ColumnPos, depth: Option<Depth>) {
        (self.centre, self.depth) = ([centre.x(), centre.z()], depth);
        [self.known, self.talls, self.covered, self.opened] = [[0; 16]; 4];
        [self.stale, self.undrawn] = [[!0; 16]; 2];
    }

    pub fn depth(&self) -> Option<Depth> {
        self.depth
    }

    pub fn is_indoors(&self) -> bool {
        self.is_indoors
    }

    fn around(&self, reach: [i32; 2]) -> [RangeInclusive<i32>; 2] {
        [0, 1].map(|axis| self.centre[axis] - reach[axis]..=self.centre[axis] + reach[axis])
    }

    /// A tile near the player, if it has been loaded.
    pub fn spot(&self, x: i32, z: i32) -> Option<&Spot> {
        (self.known[row(z)] & bit(x) != 0).then(|| &self.ring[row(z)][x as usize % 32])
    }

    /// Whether something in this block would be seen: near the player, on their level, and under no roof.
    #[inline]
    pub fn shows(&self, x: i32, y: u8, z: i32) -> bool {
        x.abs_diff(self.centre[0]) <= DRAWN[0] as u32
            && z.abs_diff(self.centre[1]) <= DRAWN[1] as u32
            && self.covered[row(z)] & !self.opened[row(z)] & bit(x) == 0
            && self.spot(x, z).is_some_and(|spot| spot.inside.level.abs_diff(y) <= 3)
    }

    #[inline]
    fn shown(&self, x: i32, z: i32) -> Shown<'_> {
        let is_opened = self.opened[row(z)] & bit(x) != 0;
        Shown { spot: &self.ring[row(z)][x as usize % 32], is_opened }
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
        self.covered[row(z)] &= !bit(x);
        self.opened[row(z)] &= !bit(x);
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

    /// Lifts the cover that the player is under by one more ring of tiles, or puts it back once they
    /// have left. Returns whether that changed anything.
    pub fn lift_cover(&mut self, night: &mut Night) -> bool {
        let [x, z] = self.centre;
        let was_indoors = self.is_indoors;
        self.is_indoors = self.covered[row(z)] & bit(x) != 0;
        if !self.is_indoors && !was_indoors {
            return false;
        }
        let (old, [xs, zs]) = (self.opened, self.around(KNOWN));
        let (west, window, mut any) = (*xs.start(), bits(xs), false);
        self.opened = [0; 16];
        for at in zs {
            if self.is_indoors {
                let player = if at == z { bit(x) } else { 0 };
                let near = old[row(at - 1)] | old[row(at)] | old[row(at + 1)];
                self.opened[row(at)] = (widened(near) | player) & self.covered[row(at)] & window;
            }
            let changed = (self.opened[row(at)] ^ old[row(at)]) & window;
            if changed != 0 {
                each(changed, west).for_each(|x| self.relight(x, at, night));
                self.redraw_around(changed, at);
                any = true;
            }
        }
        any
    }

    fn redraw_around(&mut self, xs: u32, z: i32) {
        (z - 1..z + 2).for_each(|z| self.undrawn[row(z)] |= widened(xs));
    }

    fn relight(&self, x: i32, z: i32, night: &mut Night) {
        if let Ok(pos) = ColumnPos::new(x, z) {
            let shown = self.shown(x, z);
            night.lamps.set(pos, shown.lamp(), shown.is_wall());
        }
    }

    /// Draws at most so many tiles. Returns whether all that is to be drawn now is.
    #[inline(never)]
    pub fn draw(&mut self, night: &mut Night, draws: usize) -> bool {
        let [xs, zs] = self.around(DRAWN);
        let (west, window) = (*xs.start(), bits(xs));
        let (mut draws_left, mut is_whole) = (draws, true);
        for z in zs {
            let known = self.known[row(z - 1)] & self.known[row(z)] & self.known[row(z + 1)];
            let ready = known & known.rotate_left(1) & known.rotate_right(1);
            for x in each(self.undrawn[row(z)] & window & ready, west).take(draws_left) {
                painter::draw(x, z, |dx, dz| self.shown(x + dx, z + dz));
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

    /// Reads tiles from the world, for as long as the frame has more than so many lines left. Returns whether
    /// the player's tile or one beside it has changed.
    #[inline(never)]
    pub fn fetch(&mut self, world: &World, night: &mut Night, spare_lines: u32) -> bool {
        let mut is_near = false;
        let [xs, zs] = self.around(KNOWN);
        let (west, window) = (*xs.start(), bits(xs));
        // Tiles that are missing come before those that may have changed.
        for (z, also) in [0, !0].into_iter().flat_map(|also| zs.clone().map(move |z| (z, also))) {
            for x in each(self.stale[row(z)] & window & (also | !self.known[row(z)]), west) {
                if video::lines_left() <= spare_lines {
                    return is_near;
                }
                // A chunk that is not there yet is reported as changed when it arrives.
                self.stale[row(z)] &= !bit(x);
                let spot = match ColumnPos::new(x, z) {
                    Ok(pos) => Spot::read(world, &self.looks, pos, self.depth),
                    Err(_) => Some(Spot::OPEN_SEA),
                };
                if let Some(spot) = spot.filter(|spot| Some(spot) != self.spot(x, z)) {
                    self.learn(x, z, spot);
                    self.relight(x, z, night);
                    is_near |= x.abs_diff(self.centre[0]) <= 1 && z.abs_diff(self.centre[1]) <= 1;
                }
            }
        }
        is_near
    }

    fn learn(&mut self, x: i32, z: i32, spot: Spot) {
        if self.spot(x, z).is_some() {
            self.redraw_around(bit(x), z);
        }
        self.ring[row(z)][x as usize % 32] = spot;
        let mark = |rows: &mut [u32; 16], is_set: bool| {
            rows[row(z)] = rows[row(z)] & !bit(x) | if is_set { bit(x) } else { 0 };
        };
        mark(&mut self.known, true);
        mark(&mut self.talls, matches!(spot.outside.thing, Thing::Tall(_)));
        mark(&mut self.covered, spot.cover != Cover::Sky);
    }

    /// Adds the trees, the southernmost first. Those that stand before the player are see-through.
    /// `origin` is the pixel of the screen at which the player's tile begins.
    pub fn add_talls(&self, origin: [i32; 2], sprites: &mut Sprites) {
        let [xs, _] = self.around(DRAWN);
        let (west, window) = (*xs.start(), bits(xs));
        for dz in (-DRAWN[1]..=KNOWN[1]).rev() {
            let z = self.centre[1] + dz;
            for x in each(self.talls[row(z)] & window, west) {
                if let Thing::Tall(tall) = self.ring[row(z)][x as usize % 32].outside.thing {
                    let dx = x - self.centre[0];
                    let at = [origin[0] + 16 * dx, origin[1] + 16 * dz];
                    sprites.add_tall(tall, at, dx.abs() <= 1 && (1..=2).contains(&dz));
                }
            }
        }
    }
}
