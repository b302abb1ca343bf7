//! The rules of the game, apart from its window.

use crate::player::{Player, Steering};
use anyhow::{Context, Result, bail, ensure};
use std::ops::Range;
use terrella::blueprint::{EntityKind, RecipeDef};
use terrella::item::{GRID_SLOTS, Inventory, ItemStack, find_recipe};
use terrella::physics::{Hit, Point, pick};
use terrella::{BlockPos, Budget, SignText, World};
use terrella_host::owned::OwnedWorld;

const PLAYER_RECORD: u8 = 0;
const INVENTORY_RECORD: u8 = 1;

// The grid and the stack on the pointer are saved with the rest, so no crash loses what is in them.
pub const HOTBAR: Range<usize> = 0..9;
pub const BAG: Range<usize> = 0..36;
pub const GRID: Range<usize> = BAG.end..BAG.end + GRID_SLOTS;
pub const HAND: usize = GRID.end;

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

/// Something on a screen that can be clicked.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Own(usize),
    Chest(usize),
    Result,
    Recipe(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Click {
    /// Picks a stack up or puts it down.
    Whole,
    /// Picks half up or puts one down.
    Part,
    /// Sends a stack between the bag and the chest or grid.
    Across,
}

pub struct Game {
    pub world: OwnedWorld,
    pub player: Player,
    pub slots: [ItemStack; HAND + 1],
    pub selected: usize,
    pub screen: Option<Screen>,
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
            message,
            was_warned_of_loss: false,
        })
    }

    /// Finds the saved player and their slots, or makes a new one.
    fn join(world: &mut World<'_>, slots: &mut [ItemStack]) -> Result<Player> {
        let saved_slots = world.inventory(INVENTORY_RECORD, slots);
        let player = match world.record(PLAYER_RECORD).map(Player::from_record) {
            Some(Some(player)) if saved_slots == Some(slots.len()) => player,
            None if world.records().iter().next().is_none() => Self::newcomer(world)?,
            _ => bail!("its records are another game's"),
        };
        world.set_inventory(INVENTORY_RECORD, slots)?;
        world.set_record(PLAYER_RECORD, &player.to_record())?;
        Ok(player)
    }

    fn newcomer(world: &mut World<'_>) -> Result<Player> {
        let spawn = world.spawn().context("the world has no dry land to start on")?;
        world.load_around(spawn)?;
        let ground = world.tile(spawn).context("the spawn point did not load")?.height;
        Ok(Player::new(Point::floor_centre(spawn.at(ground))))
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

    /// Opens the chest or sign in view, or else builds.
    pub fn interact(&mut self) -> Result<()> {
        let Some(hit) = self.target() else { return Ok(()) };
        if self.world.read(|world| world.chest(hit.block)).is_some() {
            self.screen = Some(Screen::Chest(hit.block));
        } else if let Some(text) = self.world.read(|world| world.sign(hit.block)) {
            self.screen = Some(Screen::Sign(hit.block, text));
        } else {
            self.build()?;
        }
        Ok(())
    }

    pub fn build(&mut self) -> Result<()> {
        let Some(pos) = self.target().and_then(Hit::adjacent) else { return Ok(()) };
        ensure!(!self.player.body.overlaps(pos), "you are standing there");
        let facing = self.player.heading().opposite();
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

    /// Moves what fits from the grid and the pointer back into the bag.
    fn put_away(&mut self) -> Result<()> {
        (BAG.end..=HAND).try_for_each(|slot| self.send(slot, BAG))?;
        self.keep_slots()
    }

    /// Moves a stack to wherever it fits in other slots of the player's.
    fn send(&mut self, slot: usize, to: Range<usize>) -> Result<()> {
        let blueprint = self.world.blueprint();
        let [source, target] = self.slots.get_disjoint_mut([slot..slot + 1, to])?;
        let target = &mut Inventory::new(target, &blueprint);
        Inventory::new(source, &blueprint).move_to(0, u8::MAX, target)?;
        Ok(())
    }

    pub fn matched_recipe(&self) -> Option<RecipeDef> {
        let grid = std::array::from_fn(|slot| self.slots[GRID.start + slot].item());
        find_recipe(&self.world.blueprint(), &grid)
    }

    pub fn click(&mut self, slot: Slot, click: Click) -> Result<()> {
        let blueprint = self.world.blueprint();
        let hand = self.slots[HAND];
        let count = |held: ItemStack| match (click, hand.is_empty()) {
            (Click::Part, true) => held.count().div_ceil(2),
            (Click::Part, false) => 1,
            _ => u8::MAX,
        };
        match (slot, click, self.screen.clone()) {
            (Slot::Chest(slot), _, Some(Screen::Chest(pos))) => {
                self.use_chest(pos, slot, click, count)?;
            }
            (Slot::Own(slot), Click::Across, Some(Screen::Chest(pos))) => {
                self.with_chest(pos, |chest, own| _ = own.move_to(slot, u8::MAX, chest))?;
            }
            (Slot::Own(slot), Click::Across, _) => {
                self.send(slot, if BAG.contains(&slot) { GRID } else { BAG })?;
            }
            (Slot::Own(slot), ..) => {
                let (from, to) = if hand.is_empty() { (slot, HAND) } else { (HAND, slot) };
                let count = count(self.slots[slot]);
                Inventory::new(&mut self.slots, &blueprint).move_within(from, to, count)?;
            }
            (Slot::Result, ..) => {
                let [bag, grid] = self.slots.get_disjoint_mut([BAG, GRID])?;
                Inventory::new(bag, &blueprint).craft(grid.try_into()?)?;
            }
            (Slot::Recipe(row), ..) => {
                let recipe = blueprint.recipes().get(row).context("there is no such recipe")?;
                Inventory::new(&mut self.slots[BAG], &blueprint).craft_recipe(&recipe)?;
            }
            (Slot::Chest(_), ..) => {}
        }
        self.keep_slots()
    }

    fn use_chest(
        &mut self,
        pos: BlockPos,
        slot: usize,
        click: Click,
        count: impl Fn(ItemStack) -> u8,
    ) -> Result<()> {
        self.with_chest(pos, |chest, own| {
            let Some(&held) = chest.slots().get(slot) else { return };
            if click == Click::Across {
                chest.move_to(slot, u8::MAX, &mut own.part(BAG)).ok();
            } else if own.slots()[HAND].is_empty() {
                chest.move_to(slot, count(held), &mut own.part(HAND..HAND + 1)).ok();
            } else {
                own.move_to(HAND, count(held), &mut chest.part(slot..slot + 1)).ok();
            }
        })
    }

    fn with_chest(
        &mut self,
        pos: BlockPos,
        mut act: impl FnMut(&mut Inventory<'_>, &mut Inventory<'_>),
    ) -> Result<()> {
        let slots = &mut self.slots;
        Ok(self.world.write(|world| world.use_chest(pos, INVENTORY_RECORD, slots, &mut act))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f32::consts::FRAC_PI_2;
    use terrella::blueprint::presets;
    use terrella::hash::Key;
    use terrella::{Config, Seed};

    /// A player on flat ground who looks at their feet.
    fn game() -> Game {
        let (config, blueprint) = (Config::new(1), presets::PATCHWORK.blueprint());
        let world = OwnedWorld::builder(config).blueprint(blueprint).unsaved(Seed(1));
        let mut game = Game::new(world.unwrap()).unwrap();
        game.player.turn(0.0, -FRAC_PI_2);
        game
    }

    fn stack(game: &Game, name: &str, count: u8) -> ItemStack {
        ItemStack::new(game.world.blueprint().item_id(name).unwrap(), count)
    }

    #[test]
    fn a_player_falls_into_a_dug_hole_and_jumps_out_at_any_frame_rate() {
        for seconds in [0.25, 0.004] {
            let mut game = game();
            let height = |game: &Game| game.player.body.feet().block().unwrap().y();
            let run = |game: &mut Game, steering| {
                for _ in 0..(1.0 / seconds) as u32 {
                    game.walk(steering, seconds);
                }
            };
            let ground = height(&game);
            game.dig().unwrap();
            run(&mut game, Steering::default());
            assert_eq!((height(&game), game.slots[0].count()), (ground - 1, 1));
            assert_eq!(game.build().unwrap_err().to_string(), "you are standing there");

            run(&mut game, Steering { forward: 1.0, up: 1.0, ..Steering::default() });
            run(&mut game, Steering::default());
            assert_eq!(height(&game), ground);
        }
    }

    #[test]
    fn whatever_is_clicked_the_world_holds_each_item_once() {
        let mut game = game();
        let chest = game.target().unwrap().block;
        let block = game.world.palette().block_id("chest").unwrap().into();
        game.world.write(|world| world.set_block(chest, block)).unwrap();
        let start = [stack(&game, "stone", 64), stack(&game, "stone", 9), stack(&game, "sign", 16)];
        game.slots[..3].copy_from_slice(&start);
        game.close_screen().unwrap();

        let mut was_chest_used = false;
        for step in 0..2000 {
            let [what, slot, click, _] =
                Key::new(Seed(1), 0).hash2(step, 0).to_le_bytes().map(usize::from);
            let click = [Click::Whole, Click::Part, Click::Across][click % 3];
            game.attempt(|game| match what % 16 {
                0 => game.close_screen().map(|()| game.screen = Some(Screen::Crafting)),
                1 => game.close_screen().and_then(|()| game.interact()),
                2..7 => game.click(Slot::Chest(slot % 4), click),
                7..9 => game.click(Slot::Own(GRID.start + slot % 2), click),
                _ => game.click(Slot::Own(slot % 4), click),
            });
            let (mut saved, stored) = (
                [ItemStack::EMPTY; HAND + 1],
                game.world.read(|world| world.chest(chest)).unwrap(),
            );
            game.world.read(|world| world.inventory(INVENTORY_RECORD, &mut saved));
            was_chest_used |= stored.iter().any(|slot| !slot.is_empty());
            let mut all = [&saved[..], &stored].concat();
            let all = Inventory::new(&mut all, &game.world.blueprint());
            assert_eq!([0, 2].map(|kind| all.count(start[kind].item().unwrap())), [73, 16]);
            assert_eq!(saved, game.slots);
        }
        assert!(was_chest_used);
    }
}
