//! The rules of the game, apart from its window.

mod clock;
mod slots;
#[cfg(test)]
mod tests;

pub use slots::{Click, Slot};

use crate::player::{Player, Steering};
use anyhow::{Context, Result, bail, ensure};
use std::ops::Range;
use terrella::blueprint::EntityKind;
use terrella::item::{GRID_SLOTS, ItemStack};
use terrella::physics::{Hit, Obstacles, Point, pick};
use terrella::{BlockPos, Budget, ColumnPos, SignText, World};
use terrella_host::owned::OwnedWorld;

const PLAYER_RECORD: u8 = 0;
const INVENTORY_RECORD: u8 = 1;
const CLOCK_RECORD: u8 = 2;

// The grid and the stack on the pointer are saved with the rest, so no crash loses what is in them.
pub const HOTBAR: Range<usize> = 0..9;
pub const BAG: Range<usize> = 0..36;
pub const GRID: Range<usize> = BAG.end..BAG.end + GRID_SLOTS;
pub const HAND: usize = GRID.end;

/// What a new player carries, as far as the world has such items.
const KIT: [(&str, u8); 8] = [
    ("torch", 32),
    ("cobblestone", 64),
    ("plank_slab", 32),
    ("plank_stairs", 32),
    ("door", 4),
    ("pane", 16),
    ("ladder", 16),
    ("lantern", 4),
];

const REACH_BLOCKS: f32 = 6.0;
/// Workers generate, so a tick only reads and writes the save.
const TICK_UNITS: u32 = 200_000;
const MESSAGE_SECONDS: f32 = 4.0;

/// What is open in front of the world.
#[derive(Clone, PartialEq)]
pub enum Screen {
    Crafting,
    Chest(BlockPos),
    Sign(BlockPos, SignText),
}

pub struct Game {
    pub world: OwnedWorld,
    pub player: Player,
    pub slots: [ItemStack; HAND + 1],
    pub selected: usize,
    pub screen: Option<Screen>,
    /// The page of the recipe book that is open.
    pub recipe_page: usize,
    /// A line for the player, and the seconds that it still shows.
    pub message: (String, f32),
    was_warned_of_loss: bool,
}

impl Game {
    pub fn new(mut world: OwnedWorld) -> Result<Self> {
        let mut slots = [ItemStack::EMPTY; _];
        let player = world.write(|world| Self::join(world, &mut slots))?;
        let text = if world.read(|world| world.dropped_commit()) {
            "The last save was cut off; this is the one before"
        } else {
            "F1 shows the keys"
        };
        let message = (text.to_owned(), MESSAGE_SECONDS);
        Ok(Self {
            world,
            player,
            slots,
            selected: 0,
            screen: None,
            recipe_page: 0,
            message,
            was_warned_of_loss: false,
        })
    }

    /// Finds the saved player and their slots, or makes a new one.
    fn join(world: &mut World<'_>, slots: &mut [ItemStack]) -> Result<Player> {
        let saved_slots = world.inventory(INVENTORY_RECORD, slots);
        let player = match world.record(PLAYER_RECORD).map(Player::from_record) {
            Some(Some(player)) if saved_slots == Some(slots.len()) => player,
            None if world.records().iter().next().is_none() => Self::newcomer(world, slots)?,
            _ => bail!("its records are another game's"),
        };
        world.set_inventory(INVENTORY_RECORD, slots)?;
        world.set_record(PLAYER_RECORD, &player.to_record())?;
        Ok(player)
    }

    fn newcomer(world: &mut World<'_>, slots: &mut [ItemStack]) -> Result<Player> {
        let item = |(name, count)| Some(ItemStack::new(world.blueprint().item_id(name)?, count));
        slots.iter_mut().zip(KIT.into_iter().filter_map(item)).for_each(|(slot, it)| *slot = it);
        let spawn = world.spawn().context("the world has no dry land to start on")?;
        Ok(Player::new(Self::on_the_ground(world, spawn)?))
    }

    fn on_the_ground(world: &mut World<'_>, place: ColumnPos) -> Result<Point> {
        world.load_around(place)?;
        let tile = world.tile(place).with_context(|| format!("{place} did not load"))?;
        Ok(Point::floor_centre(place.at(tile.height.max(tile.water.unwrap_or(0)))))
    }

    /// Puts the player on the ground of a column, or in flight at the first room from a height up.
    pub fn travel(&mut self, place: ColumnPos, y: Option<u8>) -> Result<()> {
        let ground = self.world.write(|world| Self::on_the_ground(world, place))?;
        let y = self.world.read(|world| {
            let is_free =
                |y: u8| world.block(place.at(y)).is_none_or(|it| !world.block_def(it.id()).solid);
            y.map(|y| (y..u8::MAX).find(|&y| is_free(y) && is_free(y + 1)).unwrap_or(y))
        });
        self.player = Player::new(y.map_or(ground, |y| Point::floor_centre(place.at(y))));
        self.player.flying = y.is_some();
        Ok(())
    }

    /// Runs an action, and shows why if it is refused.
    pub fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = action(self) {
            self.message = (format!("{error:#}"), MESSAGE_SECONDS);
        }
    }

    /// Streams the world and autosaves.
    pub fn tick(&mut self, seconds: f32) {
        self.message.1 -= seconds;
        self.attempt(|game| {
            game.keep_player()?;
            let (place, elapsed_ms) = (game.player.body.feet().column()?, (seconds * 1e3).round());
            let budget = &mut Budget::new(TICK_UNITS);
            Ok(game.world.write(|world| world.tick(place, elapsed_ms as u32, budget))?)
        });
    }

    fn keep_player(&mut self) -> Result<()> {
        Ok(self.world.write(|world| world.set_record(PLAYER_RECORD, &self.player.to_record()))?)
    }

    fn keep_slots(&mut self) -> Result<()> {
        Ok(self.world.write(|world| world.set_inventory(INVENTORY_RECORD, &self.slots))?)
    }

    pub fn walk(&mut self, steering: Steering, seconds: f32) {
        self.world.read(|world| self.player.advance(world, steering, seconds));
    }

    pub fn save(&mut self) -> Result<()> {
        self.keep_player()?;
        self.world.write(|world| world.commit()).context("the game was not saved")
    }

    /// Tries to save. If that fails, the player has to ask a second time.
    pub fn may_quit(&mut self) -> bool {
        self.attempt(Self::close_screen);
        let Err(error) = self.save() else { return true };
        self.message = (format!("{error:#}; quit again to lose your changes"), f32::INFINITY);
        std::mem::replace(&mut self.was_warned_of_loss, true)
    }

    pub fn target(&self) -> Option<Hit> {
        let camera = self.player.camera(1.0);
        self.world.read(|world| pick(world, camera.eye, camera.sight(REACH_BLOCKS)))
    }

    pub fn dig(&mut self) -> Result<()> {
        let Some(hit) = self.target() else { return Ok(()) };
        self.put_away()?;
        let before = self.slots;
        self.world.write(|world| world.dig(hit.block, INVENTORY_RECORD, &mut self.slots))?;
        // Drops that overflowed the bag wait in the grid, where the player can reach them.
        if self.slots[BAG.end..] != before[BAG.end..] {
            bail!("the bag is full; the rest lies on the crafting grid");
        }
        Ok(())
    }

    /// Opens the chest, sign or door in view, or else builds.
    pub fn interact(&mut self) -> Result<()> {
        let Some(hit) = self.target() else { return Ok(()) };
        if self.world.read(|world| world.chest(hit.block)).is_some() {
            self.screen = Some(Screen::Chest(hit.block));
        } else if let Some(text) = self.world.read(|world| world.sign(hit.block)) {
            self.screen = Some(Screen::Sign(hit.block, text));
        } else if self.world.read(|world| world.form(hit.block)).shape().is_door() {
            self.world.write(|world| world.swing_door(hit.block))?;
        } else {
            self.build()?;
        }
        Ok(())
    }

    pub fn build(&mut self) -> Result<()> {
        let aim = self.target().and_then(|hit| hit.adjacent().zip(hit.face));
        let Some((pos, against)) = aim else { return Ok(()) };
        let (held, palette) = (self.slots[self.selected].item(), self.world.palette());
        let block = held.and_then(|item| self.world.blueprint().item(item)?.places);
        let is_solid = block.is_some_and(|block| palette.block_def(block).solid);
        ensure!(!is_solid || !self.player.body.overlaps(pos), "you are standing there");
        let shape = palette.block_style(block.unwrap_or_default()).shape;
        let facing = shape.facing_for(against, self.player.heading());
        let placed = self.world.write(|world| {
            world.place(pos, facing, INVENTORY_RECORD, &mut self.slots, self.selected)?;
            anyhow::Ok(world.block(pos).map(|block| world.block_def(block.id()).entity))
        })?;
        if placed == Some(EntityKind::Sign) {
            self.screen = Some(Screen::Sign(pos, SignText::new()));
        }
        Ok(())
    }

    pub fn close_screen(&mut self) -> Result<()> {
        match self.screen.take() {
            Some(Screen::Sign(pos, text)) => {
                Ok(self.world.write(|world| world.set_sign(pos, &text))?)
            }
            _ => self.put_away(),
        }
    }
}
