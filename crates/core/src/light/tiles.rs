//! Lamp light for a 2D game: one level a tile, in a window around the player.

use super::Light;
use crate::{Block, Budget, ColumnPos, Palette, Progress, Tile};
use bytemuck::{Pod, Zeroable};

/// Tiles along a side of the window. It wraps around, and one line lies unused where its ends meet.
const SIDE: usize = 32;
/// What light loses in a step along an axis, and in a diagonal one. Their ratio makes it round.
const STRAIGHT_LOSS: u8 = 3;
const DIAGONAL_LOSS: u8 = 4;

const TILE_UNITS: u32 = 7;

/// A bit for each tile of the window, by z and x.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct TileSet {
    rows: [u32; SIDE],
    /// A bit for each row that is not empty.
    occupied: u32,
}

impl TileSet {
    fn insert(&mut self, xs: u32, z: i32) {
        self.rows[wrap(z)] |= xs;
        self.occupied |= 1 << wrap(z);
    }

    /// Takes a tile from the first row at or after `from`, so that rows take turns.
    fn take(&mut self, from: usize) -> Option<(usize, usize)> {
        (self.occupied != 0).then(|| {
            let z =
                (from + self.occupied.rotate_right(from as u32).trailing_zeros() as usize) % SIDE;
            let x = self.rows[z].trailing_zeros() as usize;
            self.rows[z] &= self.rows[z].wrapping_sub(1);
            self.occupied &= !(u32::from(self.rows[z] == 0) << z);
            (x, z)
        })
    }
}

/// The light that lamps cast on the tiles within [`REACH`](Self::REACH) of a centre, in 1.4 KiB.
///
/// The game tells it of each tile that it draws. It works only where something has changed, so
/// walking where there are no lamps costs next to nothing. All zeros is a dark window at the origin.
///
/// ```
/// use terrella::{Budget, ColumnPos, light::TileLight};
///
/// let mut light = TileLight::new(ColumnPos::ORIGIN);
/// light.set(ColumnPos::ORIGIN, 14, false);
/// while !light.update(&mut Budget::default()).is_done() {}
/// assert_eq!([0, 1, 2, 5].map(|x| light.level(ColumnPos::new(x, 0).unwrap())), [14, 11, 8, 0]);
/// ```
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TileLight {
    centre: [i32; 2],
    tiles: [[LitTile; SIDE]; SIDE],
    walls: [u32; SIDE],
    /// The tiles whose level may no longer follow from their neighbours'.
    unsettled: TileSet,
    /// The tiles whose level has changed since the game took them.
    changed: TileSet,
    /// The row that was settled last.
    row: u32,
}

/// A tile's own lamp above its level.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
struct LitTile(u8);

impl LitTile {
    const DARK: Self = Self(0);

    fn new(lamp: u8, level: u8) -> Self {
        Self(lamp << 4 | level)
    }

    fn lamp(self) -> u8 {
        self.0 >> 4
    }

    fn level(self) -> u8 {
        self.0 & Light::FULL
    }
}

impl TileLight {
    /// Tiles from the centre to a side of the window.
    pub const REACH: i32 = SIDE as i32 / 2 - 1;

    /// A window without lamps or walls.
    pub fn new(centre: ColumnPos) -> Self {
        Self { centre: [centre.x(), centre.z()], ..Self::zeroed() }
    }

    /// Moves the window. The tiles that leave it are forgotten, and those that enter are open and dark.
    pub fn follow(&mut self, centre: ColumnPos) {
        for (axis, to) in [centre.x(), centre.z()].into_iter().enumerate() {
            // After so many steps every line has been forgotten.
            let far = SIDE as i32;
            let steps = to.saturating_sub(self.centre[axis]).clamp(-far, far);
            self.centre[axis] = to - steps;
            (0..steps.abs()).for_each(|_| self.step(axis, steps.signum()));
        }
    }

    fn step(&mut self, axis: usize, step: i32) {
        let (left, entered) =
            (self.centre[axis] - step * Self::REACH, self.centre[axis] + step * Self::REACH);
        self.centre[axis] += step;
        for along in 0..SIDE as i32 {
            let place = |across: i32| if axis == 0 { (across, along) } else { (along, across) };
            // Light that was cut off at the old side goes on, and that which came from the other ends.
            for (x, z) in [place(left), place(entered)] {
                if self.tiles[wrap(z)][wrap(x)] != LitTile::DARK {
                    self.unsettle_around(x, z);
                }
            }
            let (x, z) = place(left);
            self.tiles[wrap(z)][wrap(x)] = LitTile::DARK;
            self.walls[wrap(z)] &= !(1 << wrap(x));
        }
    }

    fn contains(&self, x: i32, z: i32) -> bool {
        x.abs_diff(self.centre[0]).max(z.abs_diff(self.centre[1])) <= Self::REACH as u32
    }

    /// The place in the world of a tile of the window, unless it lies on the unused line.
    fn place_of(&self, (x, z): (usize, usize)) -> Option<(i32, i32)> {
        let unwrap = |at: usize, centre: i32| {
            let first = centre.wrapping_sub(Self::REACH);
            first.wrapping_add(wrap((at as i32).wrapping_sub(first)) as i32)
        };
        Some((unwrap(x, self.centre[0]), unwrap(z, self.centre[1])))
            .filter(|&(x, z)| self.contains(x, z))
    }

    /// Says how brightly a tile shines, as [`Palette::tile_lamp`] gives it, and whether it is a wall.
    /// A wall is lit, and passes on no light but its own. A tile outside the window is ignored.
    pub fn set(&mut self, pos: ColumnPos, lamp: u8, is_wall: bool) {
        let (x, z, lamp) = (pos.x(), pos.z(), lamp.min(Light::FULL));
        let old = self.tiles[wrap(z)][wrap(x)];
        if (old.lamp(), self.is_wall(x, z)) == (lamp, is_wall) || !self.contains(x, z) {
            return;
        }
        self.tiles[wrap(z)][wrap(x)] = LitTile::new(lamp, old.level());
        self.walls[wrap(z)] = self.walls[wrap(z)] & !(1 << wrap(x)) | u32::from(is_wall) << wrap(x);
        // At rest, light that could pass a tile has lit it, so a wall in the dark changes nothing.
        if lamp != 0 || old.level() != 0 || self.unsettled.occupied != 0 {
            self.unsettle_around(x, z);
        }
    }

    /// A tile's lamp light, from 0 to 15. It is 0 outside the window.
    #[inline]
    pub fn level(&self, pos: ColumnPos) -> u8 {
        let (x, z) = (pos.x(), pos.z());
        if self.contains(x, z) { self.tiles[wrap(z)][wrap(x)].level() } else { 0 }
    }

    /// Spreads and takes back light until it is at rest or the budget is spent. The result is the same
    /// for any budget.
    pub fn update(&mut self, budget: &mut Budget) -> Progress {
        while self.unsettled.occupied != 0 {
            if budget.is_spent() {
                return Progress::Pending;
            }
            budget.spend(TILE_UNITS);
            let tile = self.unsettled.take(self.row as usize % SIDE);
            self.row = tile.map_or(0, |(_, z)| z as u32);
            if let Some((x, z)) = tile.and_then(|tile| self.place_of(tile)) {
                self.settle(x, z);
            }
        }
        Progress::Done(())
    }

    /// Takes a tile whose level has changed, for the game to draw anew.
    pub fn take_changed(&mut self) -> Option<ColumnPos> {
        loop {
            let tile = self.changed.take(0)?;
            if let Some(pos) = self.place_of(tile).and_then(|(x, z)| ColumnPos::new(x, z).ok()) {
                return Some(pos);
            }
        }
    }

    fn is_wall(&self, x: i32, z: i32) -> bool {
        self.walls[wrap(z)] >> wrap(x) & 1 != 0
    }

    fn unsettle_around(&mut self, x: i32, z: i32) {
        let xs = 0b111u32.rotate_left(wrap(x.wrapping_sub(1)) as u32);
        (-1..2).for_each(|dz| self.unsettled.insert(xs, z.wrapping_add(dz)));
    }

    /// Gives a tile the most that reaches it. Light without a lamp feeds on itself and loses with each
    /// round, so it dies out.
    fn settle(&mut self, x: i32, z: i32) {
        let [west, east, north, south] =
            [x.wrapping_sub(1), x.wrapping_add(1), z.wrapping_sub(1), z.wrapping_add(1)];
        let given = |x: i32, z: i32, loss: u8| {
            let tile = self.tiles[wrap(z)][wrap(x)];
            if self.is_wall(x, z) { tile.lamp() } else { tile.level() }.saturating_sub(loss)
        };
        let old = self.tiles[wrap(z)][wrap(x)];
        let mut level = old.lamp();
        for (near_x, near_z) in [(west, north), (east, south)] {
            level = level.max(given(near_x, z, STRAIGHT_LOSS)).max(given(x, near_z, STRAIGHT_LOSS));
            for near_z in [north, south] {
                // No light slips between two walls that meet at a corner.
                if !(self.is_wall(near_x, z) && self.is_wall(x, near_z)) {
                    level = level.max(given(near_x, near_z, DIAGONAL_LOSS));
                }
            }
        }
        if level != old.level() {
            self.tiles[wrap(z)][wrap(x)] = LitTile::new(old.lamp(), level);
            self.changed.insert(1 << wrap(x), z);
            if level.max(old.level()) > STRAIGHT_LOSS {
                self.unsettle_around(x, z);
            }
        }
    }
}

#[inline(always)]
fn wrap(at: i32) -> usize {
    at as usize % SIDE
}

impl Palette<'_> {
    /// The light of the brightest block that a tile shows: its object, its top or its ground.
    pub fn tile_lamp(&self, tile: &Tile) -> u8 {
        let light = |block: Block| self.catalog.style(block.id()).light;
        let others = [tile.object, Some(tile.ground).filter(|&ground| ground != tile.top)];
        others.into_iter().flatten().map(light).fold(light(tile.top), u8::max)
    }
}

impl core::fmt::Debug for TileLight {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("TileLight").field("centre", &self.centre).finish_non_exhaustive()
    }
}
