//! A session in one world: the frames of play, the map and the pause menu.

use crate::console::{Console, key};
use crate::menu::{self, Choices};
use crate::overview::Overview;
use crate::player::Player;
use crate::status::{self, Field, Screen};
use crate::text::{self, COLUMNS, Ink, ROWS};
use crate::video::{self, Scene};
use crate::view::View;
use terrella::{Block, Budget, ChunkState, ColumnPos, EditError, World};

const FRAME_MS: u32 = 17;
/// Tiles that are asked for and drawn in a frame. A diagonal step needs 35 and 31 in twelve frames.
const FETCHES: usize = 6;
const DRAWS: usize = 12;
/// While nothing moves, the world may take most of a frame.
const IDLE_BUDGET: Budget = Budget::new(2_000);
/// While a chunk within two of the player's is still to come, as just after the start.
const HURRIED_BUDGET: Budget = Budget::new(900);
const MATERIALS: [&str; 6] = ["planks", "brick", "stone", "sand", "grass", "water"];
const MESSAGE_FRAMES: u32 = 120;

/// The player wants this world erased.
pub struct NewWorld;

struct Session<'a, 'w> {
    console: &'a mut Console,
    world: &'a mut World<'w>,
    player: Player,
    view: &'a mut View,
    material: usize,
    /// Frames until the line of text at the foot of the screen goes.
    message_frames: u32,
}

pub fn run(console: &mut Console, world: &mut World) -> NewWorld {
    menu::page("Making the world...", format_args!("seed {}", world.seed()));
    console.next_frame(Screen::Loading);
    // A world that is all ocean has no spawn point, but the player has a boat.
    let player = Player::load(world)
        .unwrap_or_else(|| Player::at(world.spawn().unwrap_or(ColumnPos::ORIGIN)));
    player.store(world);
    let view = &mut View::new(world, player.pos);
    let mut session = Session { console, world, player, view, material: 0, message_frames: 0 };
    session.load();
    session.show_world();
    session.say("B dig  A build  SELECT map");
    loop {
        session.frame();
        if session.console.pressed(key::SELECT) {
            session.map();
            session.show_world();
        } else if session.console.pressed(key::START) {
            if let Some(new_world) = session.pause() {
                return new_world;
            }
            session.show_world();
        }
    }
}

impl Session<'_, '_> {
    /// Works without pause until the screen is whole. The other chunks arrive during play.
    fn load(&mut self) {
        loop {
            // No game time passes, or the first autosave would come early.
            self.tick(0, IDLE_BUDGET);
            let has_arrivals = self.take_changes();
            let is_whole = has_arrivals && self.view.update(self.world, usize::MAX, usize::MAX);
            // A chunk that cannot be loaded leaves a hole for good.
            if is_whole || self.world.is_loaded() {
                break;
            }
        }
        self.player.publish(self.view);
    }

    fn show_world(&mut self) {
        self.player.add_sprites(self.view, &mut self.console.sprites);
        self.console.next_frame(Screen::Loading);
        video::scroll_to(self.player.scroll());
        video::show(Scene::World);
        text::clear(0..ROWS);
        self.player.add_sprites(self.view, &mut self.console.sprites);
    }

    fn tick(&mut self, elapsed_ms: u32, mut budget: Budget) {
        if self.world.tick(self.player.pos, elapsed_ms, &mut budget).is_err() {
            self.say("The save chip has failed.");
        }
        status::set(Field::Commits, self.world.counters().commits);
    }

    /// Passes the tiles that have changed on to the view. Returns whether there were any.
    fn take_changes(&mut self) -> bool {
        let mut any = false;
        while let Some(changed) = self.world.take_changed_tiles() {
            self.view.refresh(changed);
            any = true;
        }
        any
    }

    fn say(&mut self, message: &str) {
        text::paper(0..COLUMNS, ROWS - 1..ROWS);
        text::put(1, ROWS - 1, Ink::Plain, message.as_bytes());
        self.message_frames = MESSAGE_FRAMES;
    }

    fn frame(&mut self) {
        self.console.next_frame(Screen::World);
        video::scroll_to(self.player.scroll());
        self.message_frames = self.message_frames.saturating_sub(1);
        if self.message_frames == 1 {
            text::clear(ROWS - 1..ROWS);
        }

        let has_moved = self.player.walk(self.console.pad(), self.view);
        self.view.follow(self.player.pos);
        if self.use_tools() || has_moved {
            self.player.store(self.world);
            self.player.publish(self.view);
        }
        self.tick(FRAME_MS, if self.is_behind() { HURRIED_BUDGET } else { Budget::default() });
        self.take_changes();
        self.view.update(self.world, FETCHES, DRAWS);
        self.player.add_sprites(self.view, &mut self.console.sprites);
    }

    fn is_behind(&self) -> bool {
        let chunk = self.player.pos.chunk();
        // The neighbours of the four corners cover two rings.
        let mut corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter();
        !self.world.is_loaded()
            && corners.any(|(dx, dz)| {
                chunk.offset(dx, dz).is_ok_and(|corner| self.world.awaits_neighbours(corner))
            })
    }

    /// Returns whether a tile was changed.
    fn use_tools(&mut self) -> bool {
        if self.console.pressed(key::L | key::R) {
            let step = if self.console.pressed(key::R) { 1 } else { MATERIALS.len() - 1 };
            self.material = (self.material + step) % MATERIALS.len();
            self.say("A builds with");
            text::put(15, ROWS - 1, Ink::Bright, MATERIALS[self.material].as_bytes());
        }
        let Some(target) = self.player.target().filter(|_| self.console.pressed(key::A | key::B))
        else {
            return false;
        };
        let edit = if self.console.pressed(key::A) { self.build(target) } else { self.dig(target) };
        let has_no_room = self.world.chunk_state(target.chunk()) == ChunkState::NoRoom;
        match edit {
            Ok(()) => self.player.edits = self.player.edits.wrapping_add(1),
            Err(EditError::MediumFull) => self.say("The save is full."),
            Err(EditError::MemoryFull) => self.say("Too much is built near here."),
            Err(_) if has_no_room => self.say("Too much is built near here."),
            Err(_) => self.say("That cannot be done here."),
        }
        edit.is_ok()
    }

    /// Fells what stands on a tile, or else takes its top block.
    fn dig(&mut self, at: ColumnPos) -> Result<(), EditError> {
        let tile = self.world.tile(at).ok_or(EditError::NotResident)?;
        match tile {
            _ if tile.feature.is_some() => self.world.clear_feature(at),
            _ if tile.water.is_some() && !tile.edited || tile.height <= 1 => {
                Err(EditError::WrongBlock)
            }
            _ => self.world.set_top(at, Block::AIR),
        }
    }

    /// Puts a block on a tile. On water it makes a jetty, and water itself makes a pond.
    fn build(&mut self, at: ColumnPos) -> Result<(), EditError> {
        let tile = self.world.tile(at).ok_or(EditError::NotResident)?;
        let block = self.world.block_id(MATERIALS[self.material]).ok_or(EditError::UnknownBlock)?;
        if tile.feature.is_some() {
            Err(EditError::Occupied)
        } else if tile.water.is_some() || self.world.block_def(block).liquid {
            self.world.set_top(at, block.into())
        } else {
            self.world.set_block(at.at(tile.height), block.into())
        }
    }

    fn map(&mut self) {
        let mut overview = Overview::open(self.world, self.player.pos);
        video::show(Scene::Overview);
        loop {
            self.console.next_frame(Screen::Map);
            if self.console.pressed(key::B | key::SELECT | key::START) {
                return text::paper(0..COLUMNS, 0..ROWS);
            }
            if !overview.draw_next(self.world, &self.view.looks) {
                self.tick(FRAME_MS, IDLE_BUDGET);
            }
            overview.add_pin(self.player.pos, &mut self.console.sprites);
        }
    }

    /// Opening this menu saves.
    fn pause(&mut self) -> Option<NewWorld> {
        self.world.request_commit();
        text::paper(6..24, 5..14);
        let mut choices =
            Choices { names: &["Play on", "New world"], column: 8, row: 9, marked: 0 };
        loop {
            self.console.next_frame(Screen::Menu);
            let state = if self.world.is_saved() { "All is saved." } else { "Saving...    " };
            text::write(8, 6, Ink::Dim, state);
            match choices.update(self.console) {
                Some(1) => return menu::confirm_erase(self.console).then_some(NewWorld),
                Some(_) => return None,
                None if self.console.pressed(key::B | key::START) => return None,
                None => {}
            }
            self.tick(FRAME_MS, IDLE_BUDGET);
            self.player.add_sprites(self.view, &mut self.console.sprites);
        }
    }
}
