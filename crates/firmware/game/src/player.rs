//! The player: walking, and what is saved of them.

use crate::pictures::{Figure, Pose};
use crate::spot::{Depth, Passage};
use crate::status::{self, Field};
use crate::view::View;
use crate::{art, sprites::Sprites, video};
use serde::{Deserialize, Serialize};
use terrella::{BlockPos, ColumnPos, World, terrain::PlaceKind};

/// A tile in 256ths of a pixel.
const STRIDE: i32 = 16 * 256;
/// Five tiles a second, along each axis, at 59.73 frames a second.
const SPEED: i32 = 344;
/// Where the player is drawn.
const ON_SCREEN: [i32; 2] = [video::WIDTH / 2 - 8, video::HEIGHT / 2 - 8];
/// Frames for which a push of the pad only turns a player who stands still.
const TURN_FRAMES: u8 = 4;
pub const CLOCKWISE: [[i32; 2]; 8] =
    [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

const RECORD: u8 = 0;
/// It holds the y, x and z of a [`Depth`], and is there only while the player is in a dungeon.
const DEPTH_RECORD: u8 = 2;

#[derive(Serialize, Deserialize)]
struct Saved {
    x: i32,
    z: i32,
    facing: [i8; 2],
    edits: u32,
}

pub struct Player {
    /// The tile that the player stands on or is stepping to.
    pub pos: ColumnPos,
    pub depth: Option<Depth>,
    /// Blocks dug and built.
    pub edits: u32,
    pub facing: [i32; 2],
    step: [i32; 2],
    /// What is left of the step, in 256ths of a pixel.
    to_go: i32,
    turning_frames: u8,
}

impl Player {
    pub fn at(pos: ColumnPos) -> Self {
        Self {
            pos,
            depth: None,
            edits: 0,
            facing: [0, 1],
            step: [0, 0],
            to_go: 0,
            turning_frames: 0,
        }
    }

    /// A save that another program made has no player.
    pub fn load(world: &World) -> Option<Self> {
        let (saved, rest) = postcard::take_from_bytes::<Saved>(world.record(RECORD)?).ok()?;
        let player = Self::at(ColumnPos::new(saved.x, saved.z).ok()?);
        let facing = saved.facing.map(|step| step.signum().into());
        let depth = world.record(DEPTH_RECORD).and_then(|bytes| {
            let (y, x, z) = postcard::from_bytes(bytes).ok()?;
            Some(Depth { y, stairs: ColumnPos::new(x, z).ok()? })
        });
        rest.is_empty().then_some(Self { facing, depth, edits: saved.edits, ..player })
    }

    /// Puts the player into the world's next commit.
    pub fn store(&self, world: &mut World) {
        let (x, z, facing) = (self.pos.x(), self.pos.z(), self.facing.map(|step| step as i8));
        let mut buffer = [0; 20];
        let bytes = postcard::to_slice(&Saved { x, z, facing, edits: self.edits }, &mut buffer);
        // Refused only if another program's records fill the room; then the player is not kept.
        let _ = world.set_record(RECORD, bytes.expect("three numbers and two bytes fit"));
    }

    /// Goes down the stairs that the player stands on, or up. Returns whether they lead anywhere.
    #[inline(never)]
    pub fn take_stairs(&mut self, world: &mut World, view: &View) -> bool {
        if self.depth.is_some() {
            world.remove_record(DEPTH_RECORD);
            self.depth = None;
        } else {
            let Some(y) = self.feet(view).and_then(|feet| landing_under(world, feet)) else {
                return false;
            };
            let mut buffer = [0; 11];
            let bytes = postcard::to_slice(&(y, self.pos.x(), self.pos.z()), &mut buffer);
            if world.set_record(DEPTH_RECORD, bytes.expect("a byte and two numbers fit")).is_err() {
                return false;
            }
            self.depth = Some(Depth { y, stairs: self.pos });
        }
        self.to_go = 0;
        true
    }

    pub fn go_to(&mut self, world: &mut World, pos: ColumnPos) {
        world.remove_record(DEPTH_RECORD);
        *self = Self { edits: self.edits, ..Self::at(pos) };
        self.store(world);
    }

    /// The way that the player faces, in eighths of a turn from north.
    pub fn heading(&self) -> u8 {
        CLOCKWISE.iter().position(|&step| step == self.facing).unwrap_or(0) as u8
    }

    pub fn is_still(&self) -> bool {
        self.to_go == 0
    }

    /// The block that the player's feet are in, once their tile is loaded.
    pub fn feet(&self, view: &View) -> Option<BlockPos> {
        Some(self.pos.at(view.spot(self.pos.x(), self.pos.z())?.inside.level))
    }

    pub fn passage(&self, view: &View) -> Option<Passage> {
        Some(view.spot(self.pos.x(), self.pos.z())?.passage)
    }

    /// The tile in front of the player.
    pub fn target(&self) -> Option<ColumnPos> {
        self.pos.offset(self.facing[0], self.facing[1]).ok()
    }

    /// Whether a step is free, or `None` while its tile is not loaded.
    fn is_free(&self, view: &View, [dx, dz]: [i32; 2]) -> Option<bool> {
        let spot = |dx, dz| view.spot(self.pos.x() + dx, self.pos.z() + dz);
        let is_wall = |dx, dz| spot(dx, dz).is_some_and(|spot| spot.passage == Passage::Wall);
        // No one slips between two walls that meet at a corner.
        let is_shut = dx != 0 && dz != 0 && is_wall(dx, 0) && is_wall(0, dz);
        Some(!spot(dx, dz)?.is_obstacle() && !is_shut && self.pos.offset(dx, dz).is_ok())
    }

    /// Walks for one frame. Returns whether what is saved of the player has changed.
    pub fn walk(&mut self, pad: [i32; 2], view: &View) -> bool {
        let was_walking = self.to_go > 0;
        self.to_go -= SPEED;
        if self.to_go > 0 {
            return false;
        }
        let overshoot = if was_walking { self.to_go } else { 0 };
        self.to_go = 0;
        if pad == [0, 0] {
            return false;
        }
        let turns = core::mem::replace(&mut self.facing, pad) != pad;
        self.turning_frames =
            if turns { TURN_FRAMES } else { self.turning_frames.saturating_sub(1) };
        if !was_walking && self.turning_frames > 0 {
            return turns;
        }
        self.turning_frames = 0;
        // A diagonal step slides along what is in its way.
        for step in [pad, [pad[0], 0], [0, pad[1]]].into_iter().filter(|&step| step != [0, 0]) {
            match (self.is_free(view, step), self.pos.offset(step[0], step[1])) {
                (Some(true), Ok(pos)) => {
                    (self.pos, self.step, self.to_go) = (pos, step, STRIDE + overshoot);
                    return true;
                }
                (None, _) => status::count(Field::Waits),
                _ => {}
            }
        }
        turns
    }

    pub fn publish(&self, view: &View) {
        let is_free = |&step: &[i32; 2]| self.is_free(view, step) != Some(false);
        let exits =
            CLOCKWISE.iter().rev().fold(0, |exits, step| exits << 1 | u32::from(is_free(step)));
        status::set(Field::X, self.pos.x() as u32);
        status::set(Field::Z, self.pos.z() as u32);
        status::set(Field::Exits, exits);
        status::set(Field::Facing, self.heading().into());
        status::set(Field::Edits, self.edits);
    }

    /// The pixel of the screen at which the tile [`Self::pos`] begins.
    pub fn origin(&self) -> [i32; 2] {
        [0, 1].map(|axis| ON_SCREEN[axis] + self.step[axis] * (self.to_go >> 8))
    }

    /// The pixel of the layers that belongs in the screen's corner.
    pub fn scroll(&self) -> [u16; 2] {
        let [x, y] = self.origin();
        [(self.pos.x() << 4).wrapping_sub(x) as u16, (self.pos.z() << 4).wrapping_sub(y) as u16]
    }

    pub fn add_sprites(&self, view: &View, coat: Coat, sprites: &mut Sprites) {
        let rows = self.passage(view) == Some(Passage::Row);
        let gait = Gait { facing: self.facing, strides: self.to_go > STRIDE / 2, rows };
        gait.add_sprites(coat, ON_SCREEN, self.pos.z() & 1 == 0, sprites);
    }
}

#[derive(Clone, Copy)]
pub enum Coat {
    Host,
    Guest,
}

/// How a player is seen.
pub struct Gait {
    pub facing: [i32; 2],
    pub strides: bool,
    pub rows: bool,
}

impl Gait {
    /// `at` is the upper left pixel of the tile. `leads_left` says which foot is ahead.
    pub fn add_sprites(self, coat: Coat, at: [i32; 2], leads_left: bool, sprites: &mut Sprites) {
        let strides = self.strides && !self.rows;
        let pose = match (self.facing, strides) {
            ([0, -1], false) => Pose::Back,
            ([0, -1], true) => Pose::BackStride,
            ([0, _], false) => Pose::Front,
            ([0, _], true) => Pose::FrontStride,
            (_, false) => Pose::Side,
            (_, true) => Pose::SideStride,
        };
        let mirrored = if self.facing[0] == 0 { leads_left } else { self.facing[0] < 0 };
        if self.rows {
            sprites.add_figure(Figure::Boat, at);
        }
        let picture = art::PLAYERS[coat as usize][pose as usize];
        sprites.add_square(picture, [at[0], at[1] - 2 - i32::from(strides)], mirrored);
    }
}

/// The y of a walker's feet in the rooms under a dungeon's entrance. Their floor is its lowest layer.
fn landing_under(world: &World, entrance: BlockPos) -> Option<u8> {
    let place = world.place_at(entrance).filter(|it| matches!(it.kind, PlaceKind::Dungeon(_)))?;
    let floor = (0..entrance.y()).find(|&y| world.place_at(entrance.column().at(y)) == Some(place));
    Some(floor? + 1)
}
