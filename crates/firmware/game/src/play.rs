//! A session in one world: the frames of play, the map and the pause menu.

use crate::console::{Console, key};
use crate::guide::Guide;
use crate::menu::{self, Choices};
use crate::message::Message;
use crate::overview::Overview;
use crate::player::Player;
use crate::spot::Passage;
use crate::status::{self, Field, Screen};
use crate::text::{self, COLUMNS, Ink, ROWS};
use crate::tools::Tools;
use crate::video::{self, Scene};
use crate::view::View;
use crate::{bag, night};
use terrella::{Budget, ColumnPos, World};

const FRAME_MS: u32 = 17;
/// Tiles that are drawn in a frame. A diagonal step needs 31 in twelve frames.
const DRAWS: usize = 12;
/// The lines of the screen that reading one tile may take. A chimney or a room of a dungeon takes the most.
const FETCH_LINES: u32 = 50;
/// Tiles whose darkness is drawn anew in one go, and the lines of the screen that this may take.
const SHADES: usize = 8;
const LIGHT_LINES: u32 = 60;
/// While nothing moves, the world may take most of a frame.
const IDLE_BUDGET: Budget = Budget::new(2_000);
/// The lines of the screen that a tick at the default budget may take.
const TICK_LINES: u32 = 64;

/// The player wants this world erased.
pub struct NewWorld;

struct Session<'a, 'w> {
    console: &'a mut Console,
    world: &'a mut World<'w>,
    player: Player,
    view: &'a mut View,
    tools: Tools,
    guide: Guide,
    message: Message,
}

pub fn run(console: &mut Console, view: &mut View, world: &mut World) -> NewWorld {
    menu::page("Making the world...", format_args!("seed {}", world.seed()));
    console.next_frame(Screen::Loading);
    // A world that is all ocean has no spawn point, but the player has a boat.
    let player = Player::load(world)
        .unwrap_or_else(|| Player::at(world.spawn().unwrap_or(ColumnPos::ORIGIN)));
    player.store(world);
    status::set(Field::Items, bag::count(world));
    view.adopt(world);
    let (tools, guide, message) = (Tools::new(world), Guide::default(), Message::default());
    let mut session = Session { console, world, player, view, tools, guide, message };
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
    #[inline(never)]
    fn load(&mut self) {
        self.console.night.reset(self.player.pos);
        self.view.reset(self.player.pos, self.player.depth);
        loop {
            // No game time passes, or the first autosave would come early.
            self.tick(0, IDLE_BUDGET);
            self.take_changes();
            let night = &mut self.console.night;
            self.view.fetch(self.world, night, 0);
            while self.view.lift_cover(night) {}
            // A chunk that cannot be loaded leaves a hole for good.
            if self.view.draw(night, usize::MAX) || self.world.is_loaded() {
                break;
            }
        }
        while !self.console.night.update() {}
        self.player.publish(self.view);
    }

    /// Shows the level that the stairs under the player lead to.
    fn take_stairs(&mut self) {
        if self.player.take_stairs(self.world, self.view) {
            let way = if self.player.depth.is_some() { "Going down..." } else { "Climbing out..." };
            menu::page(way, "");
            self.console.next_frame(Screen::Loading);
            self.load();
            self.show_world();
        }
    }

    fn darkness(&self) -> u8 {
        self.player
            .depth
            .map_or_else(|| night::darkness(self.world.clock_ms()), |_| night::UNDERGROUND)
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
        let darkness = self.darkness();
        video::show(Scene::World { darkness });
        video::scroll_to(self.player.scroll());
        self.console.sprites.can_blend = darkness == 0;
        status::set(Field::Darkness, darkness.into());
        let shelter = self.player.depth.map_or(self.view.is_indoors().into(), |_| 2);
        status::set(Field::Shelter, shelter);
    }

    fn tick(&mut self, elapsed_ms: u32, mut budget: Budget) {
        if self.world.tick(self.player.pos, elapsed_ms, &mut budget).is_err() {
            self.message.say("The save chip has failed.");
        }
        status::set(Field::Commits, self.world.counters().commits);
    }

    /// Passes the tiles that have changed on to the view.
    fn take_changes(&mut self) {
        while let Some(changed) = self.world.take_changed_tiles() {
            self.view.refresh(changed);
        }
    }

    fn frame(&mut self) {
        self.console.next_frame(Screen::World);
        self.place_layers();

        let from = self.player.pos;
        let has_moved = self.player.walk(self.console.pad(), self.view);
        self.view.follow(self.player.pos);
        self.console.night.lamps.follow(self.player.pos);
        let target = self.player.target();
        let has_edited =
            self.tools.update(self.console, self.world, self.view, target, &mut self.message);
        self.player.edits = self.player.edits.wrapping_add(has_edited.into());
        if has_edited || has_moved {
            self.player.store(self.world);
            self.player.publish(self.view);
        }
        if self.player.pos != from && self.player.passage(self.view) == Some(Passage::Stairs) {
            return self.take_stairs();
        }
        // An edit takes the world's share of its frame.
        let uses_tool = self.console.pressed(key::A | key::B);
        self.tick(FRAME_MS, if uses_tool { Budget::new(0) } else { Budget::default() });
        self.take_changes();
        self.view.lift_cover(&mut self.console.night);
        self.view.draw(&mut self.console.night, DRAWS);
        self.message.add_sprites(&mut self.console.sprites);
        self.player.add_sprites(self.view, &mut self.console.sprites);
        // Tiles beyond the screen, names and light can be a little late, so they get what is left of the frame.
        self.view.fetch(self.world, &mut self.console.night, FETCH_LINES);
        if let Some(feet) = self.player.feet(self.view) {
            self.guide.update(self.world, feet, &mut self.message);
        }
        while video::lines_left() > LIGHT_LINES {
            let night = &mut self.console.night;
            if night.update() && self.view.shade(night, SHADES) {
                break;
            }
        }
        // A town's chunks take longer than the default budget allows a walker.
        while !self.world.is_loaded() && video::lines_left() > TICK_LINES {
            self.tick(0, Budget::default());
        }
    }

    #[inline(never)]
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

    #[inline(never)]
    fn show_bag(&mut self) {
        menu::page("The bag", if bag::count(self.world) == 0 { "It is empty." } else { "" });
        bag::list(self.world);
        text::write(2, ROWS - 2, Ink::Dim, "B back");
        loop {
            self.console.next_frame(Screen::Notice);
            if self.console.pressed(key::A | key::B | key::START) {
                return;
            }
            self.tick(FRAME_MS, IDLE_BUDGET);
        }
    }

    /// Opening this menu saves.
    #[inline(never)]
    fn pause(&mut self) -> Option<NewWorld> {
        self.world.request_commit();
        text::paper(6..24, 4..15);
        video::show(Scene::Paused { darkness: self.darkness() });
        let mut choices =
            Choices { names: &["Play on", "Bag", "New world"], column: 8, row: 8, marked: 0 };
        loop {
            self.console.next_frame(Screen::Menu);
            let state = if self.world.is_saved() { "All is saved." } else { "Saving...    " };
            text::write(8, 5, Ink::Dim, state);
            match choices.update(self.console) {
                Some(1) => {
                    self.show_bag();
                    return None;
                }
                Some(2) => return menu::confirm_erase(self.console).then_some(NewWorld),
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
