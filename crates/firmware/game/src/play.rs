//! A session in one world: the frames of play, the map and the pause menu.

use crate::console::{Console, key};
use crate::menu::{self, Choices};
use crate::message::Message;
use crate::night;
use crate::overview::Overview;
use crate::player::Player;
use crate::status::{self, Field, Screen};
use crate::text::{self, COLUMNS, Ink, ROWS};
use crate::video::{self, Scene};
use crate::view::View;
use terrella::{Block, BlockId, Budget, ChunkState, ColumnPos, EditError, World};

const FRAME_MS: u32 = 17;
/// Tiles that are asked for and drawn in a frame. A diagonal step needs 35 and 31 in twelve frames.
const FETCHES: usize = 6;
const DRAWS: usize = 12;
/// Tiles whose darkness is drawn anew in one go, and the lines of the screen that this may take.
const SHADES: usize = 8;
const LIGHT_LINES: u32 = 60;
/// While nothing moves, the world may take most of a frame.
const IDLE_BUDGET: Budget = Budget::new(2_000);
/// While a chunk within two of the player's is still to come, as just after the start.
const HURRIED_BUDGET: Budget = Budget::new(900);
const MATERIALS: [&str; 7] = ["planks", "brick", "stone", "sand", "grass", "water", "torch"];

/// The player wants this world erased.
pub struct NewWorld;

struct Session<'a, 'w> {
    console: &'a mut Console,
    world: &'a mut World<'w>,
    player: Player,
    view: &'a mut View,
    material: usize,
    /// The block of each material, since finding one by name takes much of a frame.
    blocks: [Option<BlockId>; MATERIALS.len()],
    message: Message,
}

pub fn run(console: &mut Console, world: &mut World) -> NewWorld {
    menu::page("Making the world...", format_args!("seed {}", world.seed()));
    console.next_frame(Screen::Loading);
    // A world that is all ocean has no spawn point, but the player has a boat.
    let player = Player::load(world)
        .unwrap_or_else(|| Player::at(world.spawn().unwrap_or(ColumnPos::ORIGIN)));
    player.store(world);
    console.night.reset(player.pos);
    let view = &mut View::new(world, player.pos);
    let blocks = MATERIALS.map(|name| world.block_id(name));
    let mut session =
        Session { console, world, player, view, material: 0, blocks, message: Message::default() };
    session.load();
    session.show_world();
    session.message.say("B dig  A build  SELECT map");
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
            let is_whole = has_arrivals
                && self.view.update(self.world, &mut self.console.night, usize::MAX, usize::MAX);
            // A chunk that cannot be loaded leaves a hole for good.
            if is_whole || self.world.is_loaded() {
                break;
            }
        }
        while !self.console.night.update() {}
        self.player.publish(self.view);
    }

    fn show_world(&mut self) {
        self.console.night.unshade_all();
        self.view.shade(&mut self.console.night, usize::MAX);
        self.player.add_sprites(self.view, &mut self.console.sprites);
        self.console.next_frame(Screen::Loading);
        self.place_layers();
        text::clear(0..ROWS);
        self.player.add_sprites(self.view, &mut self.console.sprites);
    }

    /// Scrolls to the player, and darkens the world for the time of day. Call it between two frames.
    fn place_layers(&mut self) {
        let darkness = night::darkness(self.world.clock_ms());
        video::show(Scene::World { darkness });
        video::scroll_to(self.player.scroll());
        self.console.sprites.can_blend = darkness == 0;
        status::set(Field::Darkness, darkness.into());
    }

    fn tick(&mut self, elapsed_ms: u32, mut budget: Budget) {
        if self.world.tick(self.player.pos, elapsed_ms, &mut budget).is_err() {
            self.message.say("The save chip has failed.");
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

    fn frame(&mut self) {
        self.console.next_frame(Screen::World);
        self.place_layers();

        let has_moved = self.player.walk(self.console.pad(), self.view);
        self.view.follow(self.player.pos);
        self.console.night.lamps.follow(self.player.pos);
        let uses_tool = self.console.pressed(key::A | key::B);
        if self.use_tools() || has_moved {
            self.player.store(self.world);
            self.player.publish(self.view);
        }
        let budget = if self.is_behind() { HURRIED_BUDGET } else { Budget::default() };
        // An edit takes the world's share of its frame.
        self.tick(FRAME_MS, if uses_tool { Budget::new(0) } else { budget });
        self.take_changes();
        self.view.update(self.world, &mut self.console.night, FETCHES, DRAWS);
        self.message.add_sprites(&mut self.console.sprites);
        self.player.add_sprites(self.view, &mut self.console.sprites);
        // Light can be a little late, so it gets what is left of the frame.
        while self.console.lines_left() > LIGHT_LINES {
            let night = &mut self.console.night;
            if night.update() && self.view.shade(night, SHADES) {
                break;
            }
        }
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
            self.message.say("A builds with");
            self.message.put(15, Ink::Bright, MATERIALS[self.material]);
        }
        let Some(target) = self.player.target().filter(|_| self.console.pressed(key::A | key::B))
        else {
            return false;
        };
        let edit = if self.console.pressed(key::A) { self.build(target) } else { self.dig(target) };
        let has_no_room = self.world.chunk_state(target.chunk()) == ChunkState::NoRoom;
        match edit {
            Ok(()) => self.player.edits = self.player.edits.wrapping_add(1),
            Err(EditError::MediumFull) => self.message.say("The save is full."),
            Err(EditError::MemoryFull) => self.message.say("Too much is built near here."),
            Err(_) if has_no_room => self.message.say("Too much is built near here."),
            Err(_) => self.message.say("That cannot be done here."),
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
        let block = self.blocks[self.material].ok_or(EditError::UnknownBlock)?;
        let looks = &self.view.looks;
        if tile.feature.is_some() || looks.is_torch(tile.top) {
            Err(EditError::Occupied)
        } else if tile.water.is_some() && looks.is_torch(block.into()) {
            Err(EditError::WrongBlock)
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
        video::show(Scene::Paused { darkness: night::darkness(self.world.clock_ms()) });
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
            self.message.add_sprites(&mut self.console.sprites);
            self.player.add_sprites(self.view, &mut self.console.sprites);
        }
    }
}
