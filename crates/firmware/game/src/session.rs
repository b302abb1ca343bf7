//! A session in one world, and the work that each of its frames does.
//!
//! A frame has 228 lines. What the player does comes first. Every other job takes a step only while the
//! frame has the lines that its longest step needs.

use crate::console::Console;
use crate::friend::Friend;
use crate::goods::Goods;
use crate::guide::Guide;
use crate::hud::Hud;
use crate::message::Message;
use crate::party::Role;
use crate::player::{Coat, Player};
use crate::spot::Passage;
use crate::status::{self, Field, Screen};
use crate::survival::{self, Deed, Survival};
use crate::text::{self, ROWS};
use crate::tools::{self, Tools, Wish};
use crate::video::{self, Scene};
use crate::view::View;
use crate::{crowd, menu, night};
use terrella::{BlockPos, Budget, ChunkState, EditError, World};

pub const FRAME_MS: u32 = 17;
/// Tiles that are drawn in a frame. A diagonal step needs 31 in twelve frames.
const DRAWS: usize = 12;
const DRAW_LINES: u32 = 50;
/// Reading a tile takes the most at a chimney, or in a room of a dungeon.
const FETCH_LINES: u32 = 50;
/// Tiles whose darkness is drawn anew in one go.
const SHADES: usize = 8;
const LIGHT_LINES: u32 = 60;
/// For a tick at the default budget.
const TICK_LINES: u32 = 64;
/// The first ticks after a step into another chunk also move the square.
const CROSSING_TICKS: u8 = 2;
const CROSSING_LINES: u32 = 120;
/// Saving a chunk full of entities and crops takes longer than it charges.
const SAVING_BUDGET: Budget = Budget::new(200);
const RULES_BUDGET: Budget = Budget::new(100);
/// The rules' longest step reads a column of a dungeon, and the cable's changes the world.
const RULES_LINES: u32 = 160;
const TALK_LINES: u32 = 130;
/// While the view is behind for longer, the rules get only one frame in so many.
const PATIENT_FRAMES: u8 = 4;
/// While nothing is shown, the world may take most of a frame.
const IDLE_BUDGET: Budget = Budget::new(2_000);

pub struct Session<'a, 'w> {
    pub console: &'a mut Console,
    pub world: &'a mut World<'w>,
    pub view: &'a mut View,
    pub goods: &'a Goods,
    pub survival: Survival<'a>,
    pub player: Player,
    pub friend: Friend,
    pub tools: Tools,
    pub hud: Hud,
    pub guide: Guide,
    pub message: Message,
    /// How dark it is under the sky, in 16ths.
    pub dusk: u8,
    pub was_connected: bool,
    /// The frames since the view was last whole.
    pub view_lag: u8,
    /// The ticks that may still have to move the square of chunks.
    pub crossing_ticks: u8,
}

impl Session<'_, '_> {
    /// Works without pause until the screen is whole. The other chunks arrive during play.
    #[inline(never)]
    pub fn load(&mut self) {
        self.console.night.reset(self.player.pos);
        self.view.reset(self.player.pos, self.player.depth);
        loop {
            // No game time passes, or the first autosave would come early.
            self.tick(0, IDLE_BUDGET);
            self.talk(FRAME_MS);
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
        self.dusk = self.survival.darkness(self.world, self.goods);
        self.publish();
    }

    /// Shows a page while the tiles around a new place are loaded.
    pub fn travel(&mut self, title: &str) {
        menu::page(title, "");
        self.console.next_frame(Screen::Loading);
        self.load();
        self.show_world();
    }

    /// Tells the rules where the player is.
    fn publish(&mut self) {
        self.player.publish(self.view);
        self.survival.party.set_yaw(32 * self.player.heading());
        self.player.feet(self.view).inspect(|&feet| self.survival.stand_in(feet));
    }

    pub fn darkness(&self) -> u8 {
        self.player.depth.map_or(self.dusk, |_| night::UNDERGROUND)
    }

    /// Comes back from a page.
    pub fn show_world(&mut self) {
        self.console.night.unshade_all();
        self.view.shade(&mut self.console.night, usize::MAX);
        self.hud.take_in(self.survival.survivor());
        self.console.next_frame(Screen::Loading);
        self.add_sprites();
        self.console.next_frame(Screen::Loading);
        self.place_layers();
        text::clear(0..ROWS);
        self.add_sprites();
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
        if self.world.centre() != self.player.pos.chunk() {
            self.crossing_ticks = CROSSING_TICKS;
        }
        if self.world.tick(self.player.pos, elapsed_ms, &mut budget).is_err() {
            self.message.say("The save chip has failed.");
        }
        status::set(Field::Commits, self.world.counters().commits);
    }

    fn has_time_to_tick(&self) -> bool {
        video::lines_left() > if self.crossing_ticks > 0 { CROSSING_LINES } else { TICK_LINES }
    }

    fn short_tick(&mut self) {
        self.crossing_ticks = self.crossing_ticks.saturating_sub(1);
        self.tick(0, if self.world.is_saving() { SAVING_BUDGET } else { Budget::default() });
    }

    /// Passes the tiles that have changed on to the view.
    fn take_changes(&mut self) {
        while let Some(changed) = self.world.take_changed_tiles() {
            self.view.refresh(changed);
        }
    }

    pub fn add_sprites(&mut self) {
        let (sprites, bag) = (&mut self.console.sprites, self.survival.bag());
        let (world, view, player, goods) = (&*self.world, &*self.view, &self.player, self.goods);
        self.message.add_sprites(sprites);
        self.hud.add_sprites(bag[self.tools.shown_slot()], goods, sprites);
        self.tools.add_sprites(&tools::Scene { world, view, player, goods, bag }, sprites);
        let party = &self.survival.party;
        let [own, other] =
            if party.is_guest() { [Coat::Guest, Coat::Host] } else { [Coat::Host, Coat::Guest] };
        if !self.hud.blinks() {
            player.add_sprites(view, own, sprites);
        }
        self.friend.add_sprites(party.friend(), other, (view, player), sprites);
        self.tools.quarry =
            crowd::add_sprites((world, &self.survival), (view, player), goods, sprites);
        view.add_talls(player.origin(), sprites);
    }

    /// Does a deed, or says why not.
    pub fn act(&mut self, deed: Deed) -> Result<(), &'static str> {
        let is_crowded =
            |world: &World, pos: BlockPos| world.chunk_state(pos.chunk()) == ChunkState::NoRoom;
        match (self.survival.act(self.world, deed), deed) {
            (Ok(()), Deed::Dig { .. } | Deed::Place { .. }) => {
                self.player.edits = self.player.edits.wrapping_add(1);
                self.player.store(self.world);
                status::set(Field::Edits, self.player.edits);
                Ok(())
            }
            (Ok(()), Deed::Settle) => {
                self.message.say("This is your home now.");
                Ok(())
            }
            (Ok(()), _) => Ok(()),
            (Err(EditError::WrongItem), Deed::Use { pos: None, .. }) => Err("You are not hungry."),
            (Err(_), Deed::Dig { pos, .. } | Deed::Place { pos, .. })
                if is_crowded(self.world, pos) =>
            {
                Err(survival::excuse(EditError::MemoryFull))
            }
            (Err(error), _) => Err(survival::excuse(error)),
        }
    }

    /// One frame of play. Returns a chest that the player has opened.
    pub fn frame(&mut self) -> Option<BlockPos> {
        self.console.next_frame(Screen::World);
        self.place_layers();

        let (from, placed) = (self.player.pos, self.survival.survivor().block().column());
        if self.survival.party.is_guest() && placed != from {
            self.player.go_to(self.world, placed);
            self.travel("Catching up...");
            return None;
        } else if self.has_to_wait() {
            self.message.say("Waiting for the host...");
            self.add_sprites();
            self.use_the_rest();
            return None;
        }
        if self.player.walk(self.console.pad(), self.view) {
            self.view.follow(self.player.pos);
            self.console.night.lamps.follow(self.player.pos);
            self.player.store(self.world);
            self.publish();
        }
        if self.player.pos != from
            && self.player.passage(self.view) == Some(Passage::Stairs)
            && self.player.take_stairs(self.world, self.view)
        {
            self.travel(if self.player.depth.is_some() {
                "Going down..."
            } else {
                "Climbing out..."
            });
            return None;
        }
        let (view, player, bag) = (&*self.view, &self.player, self.survival.bag());
        let scene = &tools::Scene { world: self.world, view, player, goods: self.goods, bag };
        let wish = self.tools.update(self.console, scene, FRAME_MS, &mut self.message);
        self.hud.follow_vitals(self.survival.survivor().vitals, &mut self.message);
        if wish.is_none() {
            self.hud.follow_bag(self.survival.survivor(), self.goods, &mut self.message);
        }
        self.add_sprites();
        match wish {
            Some(Wish::Open(chest)) => return Some(chest),
            Some(Wish::Do(deed)) => _ = self.act(deed).inspect_err(|why| self.message.say(why)),
            None => {}
        }
        self.use_the_rest();
        None
    }

    /// A guest does nothing while the cable is out, or the changes to the next tile have yet to come.
    fn has_to_wait(&self) -> bool {
        let Role::Guest(client) = &self.survival.party.role else { return false };
        let ahead = self.player.target().unwrap_or(self.player.pos);
        !self.survival.party.is_connected() || !client.is_known(ahead.chunk())
    }

    fn talk(&mut self, elapsed_ms: u32) {
        let Some(cable) = &mut self.survival.party.cable else { return };
        cable.untold_ms += elapsed_ms;
        let is_connected = cable.is_connected();
        if core::mem::replace(&mut self.was_connected, is_connected) != is_connected {
            self.message.say(if is_connected { "The cable is in." } else { "The cable is out." });
        } else if video::lines_left() > TALK_LINES
            && let Some(news) = self.survival.talk(self.world, &self.goods.kit)
        {
            self.message.say(news);
        }
    }

    /// Lets time pass, and gives the rules what the frame can spare.
    pub fn live(&mut self) {
        self.tick(FRAME_MS, Budget::new(0));
        self.talk(FRAME_MS);
        if !self.goods.has_food {
            self.survival.feed();
        }
        let mut is_due = self.view_lag < PATIENT_FRAMES
            || self.console.frames.is_multiple_of(PATIENT_FRAMES.into());
        while is_due && video::lines_left() > RULES_LINES {
            is_due = !self.survival.update(self.world, RULES_BUDGET);
        }
    }

    /// Loads and saves while a page is shown. With two players, time goes on.
    pub fn idle(&mut self) {
        if self.survival.party.cable.is_some() {
            self.live();
        }
        while self.has_time_to_tick() {
            self.short_tick();
            if self.world.is_loaded() && !self.world.is_saving() {
                break;
            }
        }
    }

    fn use_the_rest(&mut self) {
        self.live();
        self.take_changes();
        self.view_lag = self.view_lag.saturating_add(1);
        if video::lines_left() > DRAW_LINES {
            self.view.lift_cover(&mut self.console.night);
            if self.view.draw(&mut self.console.night, DRAWS) {
                self.view_lag = 0;
            }
        }
        if self.view.fetch(self.world, &mut self.console.night, FETCH_LINES) {
            self.publish();
        }
        if self.has_time_to_tick() {
            self.short_tick();
        }
        if let Some(feet) = self.player.feet(self.view) {
            self.guide.update(self.world, feet, &mut self.message);
        }
        if self.console.frames.is_multiple_of(16) && video::lines_left() > 20 {
            self.follow_the_sun();
        }
        while video::lines_left() > LIGHT_LINES {
            let night = &mut self.console.night;
            if night.update() && self.view.shade(night, SHADES) {
                break;
            }
        }
        // A town's chunks take longer than the default budget allows a walker.
        while (!self.world.is_loaded() || self.world.is_saving()) && self.has_time_to_tick() {
            self.short_tick();
        }
    }

    fn follow_the_sun(&mut self) {
        let dusk = self.survival.darkness(self.world, self.goods);
        if core::mem::replace(&mut self.dusk, dusk) == 0 && dusk > 0 {
            self.message.say(match self.goods.has_lamp {
                true => "Night falls. Nothing comes out of the ground near a torch.",
                false => "Night falls.",
            });
        }
    }
}
