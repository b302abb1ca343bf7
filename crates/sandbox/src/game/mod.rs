//! The game, apart from its window.

mod clock;
mod company;
mod figures;
mod goals;
mod hands;
mod messages;
mod records;
mod slots;
#[cfg(test)]
mod tests;

pub use figures::{Figure, Look, way_to};
pub use hands::Target;
pub use slots::{Click, Slot};

use crate::player::{Player, Steering};
use anyhow::{Context, Result, ensure};
use company::Company;
use figures::Sightings;
use goals::Goals;
use hands::Hands;
use messages::Messages;
use slots::Table;
use std::ops::Range;
use terrella::blueprint::GearDef;
use terrella::camera::Camera;
use terrella::item::{ItemId, ItemStack};
use terrella::life::{BAG_SLOTS, Life, Survivor};
use terrella::physics::Point;
use terrella::{BlockPos, ColumnPos, Config, SignText};
use terrella_host::owned::OwnedWorld;
use terrella_net::Intent;
use terrella_server::{Guest, start_life};

pub const HOTBAR: Range<usize> = 0..9;
pub const BAG: Range<usize> = 0..BAG_SLOTS;

const WAKING_HOUR: f32 = 6.5;
/// How long the screen is red after a wound.
const WINCE_SECONDS: f32 = 0.5;

/// What is open in front of the world.
#[derive(Clone, PartialEq)]
pub enum Screen {
    Crafting,
    Chest(BlockPos),
    Sign(BlockPos, SignText),
    Chat(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Survival,
    /// The player flies, digs at once, and has every item.
    Creative,
    /// In a world without rules, the player flies, digs at once and takes no harm, but has to gather.
    Peaceful,
}

pub struct Game {
    pub world: OwnedWorld,
    life: Life<'static>,
    company: Company,
    pub survivor: Survivor,
    pub player: Player,
    pub selected: usize,
    pub screen: Option<Screen>,
    pub table: Table,
    pub hands: Hands,
    pub goals: Goals,
    pub messages: Messages,
    /// From 1 at a wound down to 0.
    pub wince: f32,
    sightings: Sightings,
    /// The survivor as the last tick left it.
    before: Survivor,
    /// What the frames so far have taken beyond whole milliseconds.
    spare_ms: f32,
    was_warned_of_loss: bool,
}

impl Game {
    /// `config` is the world's.
    pub fn new(mut world: OwnedWorld, config: &Config) -> Result<Self> {
        let mut life = start_life(&mut world, config)?;
        let (survivor, player, goals) = world.write(|world| records::load(world, &mut life))?;
        let mut game = Self { player, goals, ..Self::with(world, life, survivor, Company::Alone) };
        game.keep_player()?;
        if game.world.read(|world| world.dropped_commit()) {
            game.messages.tell("The last save was cut off; this is the one before");
        }
        Ok(game)
    }

    /// `world` is the guest's copy, and `config` the copy's.
    pub fn as_guest(mut world: OwnedWorld, config: &Config, guest: Guest) -> Result<Self> {
        let (life, survivor) = (start_life(&mut world, config)?, *guest.client.survivor());
        Ok(Self::with(world, life, survivor, Company::Guest(Box::new(guest))))
    }

    fn with(world: OwnedWorld, life: Life<'static>, survivor: Survivor, company: Company) -> Self {
        let mut messages = Messages::default();
        messages.tell("F1 shows the keys");
        Self {
            world,
            life,
            company,
            survivor,
            player: Player::default(),
            selected: 0,
            screen: None,
            table: Table::default(),
            hands: Hands::default(),
            goals: Goals::default(),
            messages,
            wince: 0.0,
            sightings: Sightings::default(),
            before: survivor,
            spare_ms: 0.0,
            was_warned_of_loss: false,
        }
    }

    pub fn mode(&self) -> Mode {
        match self.survivor.is_creative() {
            true => Mode::Creative,
            false if self.is_guest() || self.world.read(records::has_rules) => Mode::Survival,
            false => Mode::Peaceful,
        }
    }

    pub fn set_creative(&mut self, is_creative: bool) -> Result<()> {
        ensure!(!self.is_guest(), "only the host has a creative mode");
        self.survivor.set_creative(is_creative);
        self.player.flying &= self.mode() != Mode::Survival;
        self.messages.tell(if is_creative { "Creative mode" } else { "Creative mode is off" });
        Ok(())
    }

    pub fn toggle_flight(&mut self) -> Result<()> {
        ensure!(self.mode() != Mode::Survival, "you fly only in creative mode");
        self.player.flying ^= true;
        Ok(())
    }

    /// From 0 up to 24.
    pub fn hour(&self) -> f32 {
        self.world.read(clock::hour)
    }

    pub fn set_hour(&mut self, hour: f32) -> Result<()> {
        self.world.write(|world| clock::wait_until(world, hour))
    }

    pub fn wait_an_hour(&mut self) -> Result<()> {
        ensure!(self.mode() != Mode::Survival, "you skip time only in creative mode");
        self.set_hour(self.hour() + 1.0)
    }

    pub fn camera(&self, aspect: f32) -> Camera {
        self.player.camera(self.survivor.feet(), aspect)
    }

    pub fn held(&self) -> ItemStack {
        self.survivor.slot(self.selected)
    }

    pub fn gear(&self, item: ItemId) -> GearDef {
        self.world.blueprint().rules().row(item.index()).unwrap_or(GearDef::PLAIN)
    }

    pub fn item_name(&self, item: ItemId) -> String {
        self.world.palette().item_name(item).unwrap_or("?").replace('_', " ")
    }

    /// Puts the player on the ground of a column, or in flight at the first room from a height up.
    pub fn travel(&mut self, place: ColumnPos, y: Option<u8>) -> Result<()> {
        let ground = self.world.write(|world| records::on_the_ground(world, place))?;
        let y = self.world.read(|world| {
            let is_free =
                |y: u8| world.block(place.at(y)).is_none_or(|it| !world.block_def(it.id()).solid);
            y.map(|y| (y..u8::MAX).find(|&y| is_free(y) && is_free(y + 1)).unwrap_or(y))
        });
        if y.is_some() && self.mode() == Mode::Survival {
            self.set_creative(true)?;
        }
        self.survivor.set_feet(Point::floor_centre(y.map_or(ground, |y| place.at(y))));
        self.player = Player { flying: y.is_some(), ..Player::default() };
        Ok(())
    }

    /// Runs an action, and shows why if it is refused.
    pub fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = action(self) {
            self.messages.tell(format!("{error:#}"));
        }
    }

    /// Moves the player, streams the world, runs its rules and autosaves.
    pub fn tick(&mut self, steering: Steering, seconds: f32) {
        let exact_ms = self.spare_ms + seconds * 1e3;
        let elapsed_ms = exact_ms as u32;
        self.spare_ms = exact_ms.fract();
        if self.may_walk() {
            self.world
                .read(|world| self.player.walk(world, &mut self.survivor, steering, elapsed_ms));
        }
        if self.mode() == Mode::Peaceful {
            let vitals = &mut self.survivor.vitals;
            (vitals.health, vitals.food) = (vitals.full, vitals.full);
            (vitals.breath, vitals.burning) = (u8::MAX, 0);
        }
        self.attempt(Self::keep_player);
        self.attempt(|game| game.run_world(elapsed_ms));
        self.hands.pass(seconds);
        self.messages.pass(seconds);
        self.watch_figures(seconds);
        self.notice_changes(seconds);
        self.follow_goals();
    }

    /// Tells the player of wounds and gains, and closes what they can no longer use.
    fn notice_changes(&mut self, seconds: f32) {
        let (before, now) = (std::mem::replace(&mut self.before, self.survivor), self.survivor);
        let is_wounded = now.vitals.health < before.vitals.health;
        self.wince = if is_wounded { 1.0 } else { (self.wince - seconds / WINCE_SECONDS).max(0.0) };
        if before.is_alive() && !now.is_alive() {
            self.goals.grave = Some(now.block());
        }
        let is_chest_gone = |pos| self.world.read(|world| world.chest(pos).is_none());
        if !now.is_alive() || matches!(self.screen, Some(Screen::Chest(pos)) if is_chest_gone(pos))
        {
            (self.screen, self.table) = (None, Table::default());
        }
        let mut items: Vec<_> = now.slots().iter().filter_map(|stack| stack.item()).collect();
        items.sort();
        items.dedup();
        for item in items.into_iter().filter(|_| self.screen.is_none()) {
            if let gain @ 1.. = slots::count(&now, item).saturating_sub(slots::count(&before, item))
            {
                self.messages.note_gain(item, gain);
            }
        }
    }

    fn keep_player(&mut self) -> Result<()> {
        if self.is_guest() {
            return Ok(());
        }
        self.world.write(|world| records::keep(world, &self.survivor, &self.player, &self.goals))
    }

    /// A guest has nothing to save.
    pub fn save(&mut self) -> Result<()> {
        if self.is_guest() {
            return Ok(());
        }
        // A refusal costs only the last steps, so the rest is saved first.
        let stored = self.keep_player().and(self.store_survivors());
        self.world.write(|world| world.commit()).context("the game was not saved")?;
        stored.context("the last steps were not saved")
    }

    /// Tries to save. If that fails, the player has to ask a second time.
    pub fn may_quit(&mut self) -> bool {
        self.attempt(Self::close_screen);
        let Err(error) = self.save() else { return true };
        self.messages.warn(format!("{error:#}; quit again to lose your changes"));
        std::mem::replace(&mut self.was_warned_of_loss, true)
    }

    pub fn respawn(&mut self) -> Result<()> {
        self.player.walker = Default::default();
        self.act(Intent::Respawn)?;
        // With empty hands among the same monsters, the player would only die again.
        if matches!(self.company, Company::Alone) && self.world.read(clock::sky).is_night() {
            self.set_hour(WAKING_HOUR)?;
        }
        Ok(())
    }

    pub fn close_screen(&mut self) -> Result<()> {
        self.table = Table::default();
        match self.screen.take() {
            Some(Screen::Sign(pos, text)) => self.act(Intent::Write { pos, text: &text }),
            Some(Screen::Chat(text)) if !text.trim().is_empty() => {
                self.act(Intent::Say(text.trim()))
            }
            _ => Ok(()),
        }
    }
}
