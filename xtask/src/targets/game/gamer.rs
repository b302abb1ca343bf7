//! A scripted player, who presses keys and reads the game's `STATUS` words.

use crate::targets::{
    emulator::{Console, Emulator},
    report::Report,
    rom::Rom,
};
use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;

pub mod key {
    pub const A: u16 = 1 << 0;
    pub const B: u16 = 1 << 1;
    pub const SELECT: u16 = 1 << 2;
    pub const START: u16 = 1 << 3;
    pub const RIGHT: u16 = 1 << 4;
    pub const LEFT: u16 = 1 << 5;
    pub const UP: u16 = 1 << 6;
    pub const DOWN: u16 = 1 << 7;
    pub const R: u16 = 1 << 8;
    pub const L: u16 = 1 << 9;
}

/// One of eight directions, clockwise from north.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Heading(usize);

impl Heading {
    pub const NORTH: Self = Self(0);
    pub const NORTH_EAST: Self = Self(1);
    pub const EAST: Self = Self(2);
    pub const SOUTH: Self = Self(4);
    pub const SOUTH_WEST: Self = Self(5);
    pub const WEST: Self = Self(6);
    pub const NORTH_WEST: Self = Self(7);
    pub const STRAIGHT: [Self; 4] = [Self::NORTH, Self::EAST, Self::SOUTH, Self::WEST];
    const STEPS: [[i32; 2]; 8] =
        [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

    /// The heading of a way that is not zero.
    pub fn along(way: [i32; 2]) -> Option<Self> {
        Self::STEPS.iter().position(|&step| step == way.map(i32::signum)).map(Self)
    }

    /// So many eighths further clockwise.
    pub fn turned(self, eighths: usize) -> Self {
        Self((self.0 + eighths) % 8)
    }

    pub fn step(self) -> [i32; 2] {
        Self::STEPS[self.0]
    }

    pub fn keys(self) -> u16 {
        let [dx, dz] = self.step().map(|step| (step + 1) as usize);
        [key::LEFT, 0, key::RIGHT][dx] | [key::UP, 0, key::DOWN][dz]
    }
}

/// As in the game's `status.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Seed = 1,
    World = 3,
    Map = 4,
    Menu = 5,
    Damaged = 6,
    Notice = 7,
    Bag = 8,
    Crafting = 9,
    Dead = 10,
    Joining = 11,
    OtherWorld = 12,
}

/// As in the game's `status.rs`.
pub enum Shelter {
    Sky,
    Roof,
    Dungeon,
}

/// As in the game's `status.rs`.
#[derive(Clone, Copy)]
pub struct Status {
    screen: u32,
    pub frames: u32,
    pub pos: [i32; 2],
    exits: u32,
    pub waits: u32,
    pub edits: u32,
    pub commits: u32,
    pub darkness: u32,
    pub shelter: u32,
    pub items: u32,
    pub health: u32,
    pub food: u32,
    pub creatures: u32,
    pub shown_creatures: u32,
    /// The tile of the nearest creature on the screen.
    pub nearest: [i32; 2],
    pub facing: Heading,
    pub friend: u32,
}

impl Status {
    pub fn shows(&self, screen: Screen) -> bool {
        self.screen == screen as u32
    }

    pub fn is_free(&self, heading: Heading) -> bool {
        self.exits & 1 << heading.0 != 0
    }
}

/// What a player can tell of a world: where they are, their tally and bag, and the tiles on the screen.
#[derive(PartialEq, Eq)]
pub struct Sight {
    pos: [i32; 2],
    edits: u32,
    items: u32,
    tiles: Vec<u16>,
}

impl Sight {
    /// How many entries of the layers differ.
    pub fn differing_squares(&self, other: &Self) -> usize {
        self.tiles.iter().zip(&other.tiles).filter(|(own, other)| own != other).count()
    }
}

/// The game, and all that it takes to play it.
#[derive(Clone)]
pub struct Arcade<'a> {
    pub rom: Rom,
    pub emulator: Emulator<'a>,
    /// The address of `STATUS`.
    pub status: u32,
    /// The address of `SAID`.
    pub said: u32,
    /// The lowest address that the stack may use. Below it lies code.
    pub stack_end: u32,
    pub screenshots: PathBuf,
}

impl Arcade<'_> {
    /// Switches on, and waits for the screen that this save must lead to.
    pub fn start(&self, save: &[u8], screen: Screen) -> Result<Gamer<'_>> {
        self.start_all(&[save], screen)
    }

    /// The same for the first of several consoles.
    pub fn start_all(&self, saves: &[&[u8]], screen: Screen) -> Result<Gamer<'_>> {
        self.start_with(&Vec::from_iter(saves.iter().map(|&save| (&self.rom, save))), screen)
    }

    /// The same with a ROM of this game for each save.
    pub fn start_with(&self, cartridges: &[(&Rom, &[u8])], screen: Screen) -> Result<Gamer<'_>> {
        let console = self.emulator.start_each(cartridges)?;
        let mut gamer = Gamer { arcade: self, console, keyboard_place: [0, 0] };
        gamer.await_boot(screen)?;
        Ok(gamer)
    }

    /// Starts a new world on a blank chip.
    pub fn begin(&self, seed: &str) -> Result<Gamer<'_>> {
        let mut gamer = self.start(&[], Screen::Seed)?;
        gamer.type_seed(seed)?;
        gamer.begin()?;
        Ok(gamer)
    }
}

/// Counts the dropped frames and missing ground of one console.
pub struct Watch {
    start: Status,
    first_frame: u32,
}

impl Watch {
    pub fn start(gamer: &mut Gamer) -> Result<Self> {
        gamer.console.take_frames_with_holes()?;
        Ok(Self { start: gamer.status()?, first_frame: gamer.console.frames })
    }

    pub fn stop(self, gamer: &mut Gamer, what: &str, report: &mut Report) -> Result<()> {
        let (end, frames) = (gamer.status()?, gamer.console.frames - self.first_frame);
        let dropped = frames.saturating_sub(end.frames - self.start.frames);
        report.at_most(&format!("{what}: dropped frames of {frames}"), dropped, 0);
        let missing = gamer.console.take_frames_with_holes()? + end.waits - self.start.waits;
        report.at_most(&format!("{what}: frames with missing ground"), missing, 0);
        Ok(())
    }
}

pub struct Gamer<'a> {
    arcade: &'a Arcade<'a>,
    pub console: Console,
    keyboard_place: [usize; 2],
}

impl Gamer<'_> {
    pub fn status(&mut self) -> Result<Status> {
        let halves = self.console.read_halfwords(self.arcade.status, 38)?;
        let mut words = halves.chunks(2).map(|pair| u32::from(pair[1]) << 16 | u32::from(pair[0]));
        let mut word = || words.next().unwrap_or_default();
        Ok(Status {
            screen: word(),
            frames: word(),
            pos: [word() as i32, word() as i32],
            exits: word(),
            waits: word(),
            edits: word(),
            commits: word(),
            darkness: word(),
            shelter: word(),
            items: word(),
            health: word(),
            food: word(),
            creatures: word(),
            shown_creatures: word(),
            nearest: [word() as i32, word() as i32],
            facing: Heading(word() as usize % 8),
            friend: word(),
        })
    }

    /// The last line that was shown at the foot of the world, or what a page has marked.
    pub fn said(&mut self) -> Result<String> {
        let letters = self.console.read_halfwords(self.arcade.said, 30)?;
        Ok(String::from_utf16(&letters)?.trim().into())
    }

    /// Lets frames pass with no key down until something is so. Returns how many did.
    pub fn wait(&mut self, what: &str, is_so: impl Fn(Status) -> bool) -> Result<u32> {
        for frames in 0..3_600 {
            if is_so(self.status()?) {
                return Ok(frames);
            }
            self.console.hold(0, 1)?;
        }
        self.screenshot("stuck")?;
        bail!("the game did not reach {what} in a minute; see the screenshot `stuck.png`")
    }

    pub fn await_screen(&mut self, screen: Screen) -> Result<u32> {
        self.wait(&format!("the screen {screen:?}"), |status| status.shows(screen))
    }

    /// The same after the power came on, when `STATUS` means nothing at first.
    pub fn await_boot(&mut self, screen: Screen) -> Result<()> {
        self.console.hold(0, 2)?;
        self.await_screen(screen)?;
        self.console.hold(0, 2)
    }

    pub fn tap(&mut self, keys: u16) -> Result<()> {
        self.console.hold(keys, 2)?;
        self.console.hold(0, 2)
    }

    /// Also makes sure that the stack has kept clear of the code, in RAM that starts as A5s.
    pub fn screenshot(&mut self, name: &str) -> Result<()> {
        let last_words = self.console.read_halfwords(self.arcade.stack_end, 64)?;
        ensure!(last_words.iter().all(|&half| half == 0xA5A5), "the game's stack has run out");
        self.console.screenshot(&self.arcade.screenshots.join(format!("{name}.png")))
    }

    /// Types small letters on the seed screen.
    pub fn type_seed(&mut self, text: &str) -> Result<()> {
        for letter in text.bytes().map(|letter| usize::from(letter - b'a')) {
            let [column, row] =
                std::mem::replace(&mut self.keyboard_place, [letter % 13, letter / 13]);
            (0..(13 + letter % 13 - column) % 13).try_for_each(|_| self.tap(key::RIGHT))?;
            (0..(5 + letter / 13 - row) % 5).try_for_each(|_| self.tap(key::DOWN))?;
            self.tap(key::A)?;
        }
        Ok(())
    }

    /// Confirms the seed. Returns the frames until the game takes keys in a whole world.
    pub fn begin(&mut self) -> Result<u32> {
        self.console.hold(key::START, 2)?;
        Ok(2 + self.await_screen(Screen::World)?)
    }

    /// Holds what `play` does to no dropped frame and no missing ground.
    pub fn smoothly<T>(
        &mut self,
        what: &str,
        report: &mut Report,
        play: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let watch = Watch::start(self)?;
        let result = play(self)?;
        watch.stop(self, &format!("game: {what}"), report).map(|()| result)
    }

    /// Holds the pad for a third of a step, towards `heading` or around what is in the way.
    pub fn steer(&mut self, heading: Heading) -> Result<Status> {
        let status = self.status()?;
        let turned = [0, 1, 7, 2, 3, 6, 5, 4].map(|turn| heading.turned(turn));
        let free = turned.into_iter().find(|&heading| status.is_free(heading));
        self.console.hold(free.context("the player is walled in")?.keys(), 4)?;
        self.status()
    }

    /// Takes one step, and comes to rest.
    pub fn step(&mut self, heading: Heading) -> Result<()> {
        let from = self.status()?.pos;
        for _ in 0..30 {
            if self.steer(heading)?.pos != from {
                return self.console.hold(0, 14);
            }
        }
        bail!("the player cannot leave {from:?}")
    }

    /// Opens the pause menu, which saves, and waits for that commit.
    pub fn save(&mut self) -> Result<()> {
        let commits = self.status()?.commits;
        self.tap(key::START)?;
        self.await_screen(Screen::Menu)?;
        self.wait("a commit", |status| status.commits > commits).map(drop)
    }

    /// Reads the three layers' maps, each of two blocks of 32 × 32 entries side by side.
    pub fn sight(&mut self) -> Result<Sight> {
        const LAYERS: u32 = 0x0600_0000 + 14 * 2048;
        self.console.hold(0, 20)?;
        let Status { pos, edits, items, .. } = self.status()?;
        let maps = self.console.read_halfwords(LAYERS, 3 * 2048)?;
        let mut tiles = Vec::new();
        for layer in maps.chunks(2048) {
            for y in 2 * pos[1] - 8..2 * pos[1] + 10 {
                let xs = 2 * pos[0] - 14..2 * pos[0] + 16;
                tiles
                    .extend(xs.map(|x| layer[((x & 32) * 32 + (y & 31) * 32 + (x & 31)) as usize]));
            }
        }
        Ok(Sight { pos, edits, items, tiles })
    }
}
