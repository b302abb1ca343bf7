//! A living session while the power is on: two survivors flood, plant, drop, kill, smelt and die.

use super::census::endowment;
use super::meadow::{block, item};
use super::oracle::{MEMOS, parts};
use crate::media::{After, Fault, FaultyMedium};
use crate::{Dice, Tally};
use terrella::item::ItemStack;
use terrella::life::{Body, Entity, Life, Locker, Survivor};
use terrella::physics::Point;
use terrella::{
    Block, BlockPos, Budget, ChunkPos, ColumnPos, DimensionId, EditError, Face, ViewerId, World,
};

pub const LOCKERS: [Locker; 2] =
    [Locker::Records { bag: 0, state: 1 }, Locker::Chunk { chunk: ChunkPos::ORIGIN, id: 0 }];
/// The record that counts the timers which have been set, and those which have rung.
pub const TIMERS: u8 = 2;
/// The survivors keep within so many blocks of the origin, where four chunks meet.
const RANGE: u32 = 7;
/// No step of the rules costs more.
const MAX_STEP_UNITS: u32 = 2_500;

pub fn timer_counts(record: Option<&[u8]>) -> [u8; 2] {
    record.and_then(|bytes| bytes.try_into().ok()).unwrap_or_default()
}

pub struct Day<'d, 'w, 'l> {
    world: &'d mut World<'w>,
    life: Life<'l>,
    survivors: [Survivor; 2],
    viewers: [ViewerId; 2],
    /// The survivor who acts.
    who: usize,
    medium: &'d FaultyMedium,
    tick_units: u32,
    tally: &'d mut Tally,
    tag: &'d mut u32,
}

impl<'d, 'w, 'l> Day<'d, 'w, 'l> {
    pub fn begin(
        world: &'d mut World<'w>,
        life: Life<'l>,
        saved: [Option<Survivor>; 2],
        (medium, tick_units): (&'d FaultyMedium, u32),
        tally: &'d mut Tally,
        tag: &'d mut u32,
    ) -> Self {
        let survivors = [0, 1].map(|who| {
            saved[who].unwrap_or_else(|| {
                let mut survivor = Survivor::new(world, LOCKERS[who], 18, ColumnPos::ORIGIN.at(50));
                survivor
                    .slots_mut()
                    .iter_mut()
                    .zip(endowment())
                    .for_each(|(slot, stack)| *slot = stack);
                survivor.store(world).expect("a new save has room for the survivors");
                survivor
            })
        });
        let viewers = [ViewerId::FIRST, world.add_viewer(0).expect("the pool has room")];
        let mut day =
            Self { world, life, survivors, viewers, who: 0, medium, tick_units, tally, tag };
        [1, 0].into_iter().for_each(|who| day.turn(who));
        day
    }

    pub fn is_on(&self) -> bool {
        !self.medium.is_off()
    }

    /// Lets a survivor act from now on, and brings its viewer to it.
    fn turn(&mut self, who: usize) {
        let survivor = self.survivors[who];
        self.who = who;
        let world = self.world.select(self.viewers[who]).expect("the viewer stays");
        world
            .enter(survivor.dimension(), survivor.block().column())
            .expect("the dimension is there");
        // After a fault, what was not loaded is tried again later.
        let _ = world.load_around(survivor.block().column());
    }

    fn tick(&mut self, elapsed_ms: u32) {
        let _ = self.world.update(elapsed_ms, &mut Budget::new(20_000));
        let budget = &mut Budget::new(self.tick_units);
        self.life.update(self.world, &mut self.survivors, budget);
        let spent = budget.spent_units();
        assert!(
            spent <= self.tick_units + MAX_STEP_UNITS,
            "{} units became {spent}",
            self.tick_units
        );
        while let Some(timer) = self.life.take_timer(self.world) {
            assert!(1000 * u64::from(timer.due_seconds) <= self.world.clock_ms());
            self.count_timer(1);
        }
    }

    fn count_timer(&mut self, which: usize) {
        let mut counts = timer_counts(self.world.record(TIMERS));
        counts[which] += 1;
        self.world.set_record(TIMERS, &counts).expect("records have their room");
        self.tally.count(["timers set", "timers rung"][which]);
    }

    fn ground(&self, column: ColumnPos) -> BlockPos {
        column.at(self.world.tile(column).map_or(40, |tile| tile.height.min(60)))
    }

    /// A block on the ground near the survivor, or a little above or below it.
    fn aim(&self, dice: &mut Dice) -> BlockPos {
        let column =
            self.survivors[self.who].block().column().offset(dice.around(2), dice.around(2));
        let ground = self.ground(column.expect("the survivors keep to the middle"));
        ground.offset(0, dice.pick(&[-1, -1, 0, 0, 0, 2]), 0).unwrap_or(ground)
    }

    /// A chest or a furnace near the survivor.
    fn find_chest(&self, dice: &mut Dice) -> Option<BlockPos> {
        let is_chest = |&pos: &BlockPos| self.world.chest(pos).is_some();
        (0..24).map(|_| self.aim(dice)).find(is_chest)
    }

    fn pick_entity(&self, dice: &mut Dice, wants_creature: bool) -> Option<Entity> {
        let is_wanted = |it: &Entity| matches!(it.body, Body::Creature { .. }) == wants_creature;
        let all = Vec::from_iter(self.life.entities(self.world).filter(is_wanted));
        (!all.is_empty()).then(|| dice.pick(&all))
    }

    fn go(&mut self, dimension: DimensionId, pos: BlockPos) {
        self.survivors[self.who].enter(dimension, Point::floor_centre(pos));
        self.turn(self.who);
    }

    /// Carries out one action, and says whether the game is still running.
    pub fn act(&mut self, dice: &mut Dice) -> bool {
        self.tally.count("actions");
        let anywhere =
            ColumnPos::new(dice.around(RANGE), dice.around(RANGE)).expect("it is near the origin");
        let (dimension, beyond) =
            (self.survivors[self.who].dimension(), DimensionId(dice.one_in(4).into()));
        match dice.below(52) {
            0 | 1 => self.go(dimension, self.ground(anywhere)),
            2 => self.go(beyond, self.ground(anywhere)),
            3..6 => {
                if let Some(Entity { dimension, to, .. }) = self.pick_entity(dice, false) {
                    self.go(dimension, to);
                    self.tick(250);
                }
            }
            6 => self.turn(1 - self.who),
            7..10 => (0..dice.below(6)).for_each(|_| self.tick(dice.pick(&[16, 130, 400]))),
            10 => self.tick(dice.pick(&[5_000, 70_000])),
            11 if dice.one_in(4) => self.compare_pool(),
            11 if dice.one_in(8) => return false,
            12..30 => self.save(dice),
            _ => {
                let before = self.survivors;
                let (event, result) = self.change(dice, beyond, anywhere);
                self.tally.count(match result {
                    Ok(()) => event,
                    Err(EditError::MediumFull) => "edits refused on a full medium",
                    Err(EditError::MemoryFull) => "edits refused in full memory",
                    Err(EditError::PoolFull) => "entities refused by a full pool",
                    Err(_) => "edits refused by the rules",
                });
                assert!(
                    result.is_ok() || self.survivors == before,
                    "{event}: {result:?} left a trace"
                );
            }
        }
        !self.medium.has_sync_failed()
    }

    fn change(
        &mut self,
        dice: &mut Dice,
        beyond: DimensionId,
        anywhere: ColumnPos,
    ) -> (&'static str, Result<(), EditError>) {
        let (pos, chest, creature) = (
            self.aim(dice),
            dice.one_in(6).then(|| self.find_chest(dice)).flatten(),
            self.pick_entity(dice, true),
        );
        let wants_creature = dice.one_in(2);
        let entity = self.pick_entity(dice, wants_creature);
        let (world, life, survivor) =
            (&mut *self.world, &mut self.life, &mut self.survivors[self.who]);
        let any_slot = dice.below(18) as usize;
        let slot_of = |names: &[&str], dice: &mut Dice| {
            let wanted = Some(item(dice.pick(names)));
            survivor.slots().iter().position(|stack| stack.item() == wanted).unwrap_or(any_slot)
        };
        if !survivor.is_alive() && dice.one_in(2) {
            let result = life.respawn(world, survivor);
            self.turn(self.who);
            return ("respawns", result);
        } else if let Some(chest) = chest {
            let (slots, takes) =
                ([slot_of(&["raw_gold", "gem"], dice), slot_of(&["coin"], dice)], dice.one_in(3));
            let event = if world.block(chest).is_some_and(|it| it.id() == block("furnace")) {
                "furnaces used"
            } else {
                "chests used"
            };
            let result = life.use_chest(world, survivor, chest, &mut |chest, bag| match takes {
                true => (0..4).for_each(|slot| _ = chest.move_to(slot, u8::MAX, bag)),
                false => slots
                    .into_iter()
                    .zip([9, 1])
                    .for_each(|(slot, count)| _ = bag.move_to(slot, count, chest)),
            });
            return (event, result);
        }
        match (dice.below(24), creature, entity) {
            (0..5, ..) => (
                "blocks dug",
                life.dig(world, survivor, slot_of(&["iron_pickaxe", "gem"], dice), pos),
            ),
            (5..10, ..) => {
                let slot = slot_of(
                    &["torch", "wool", "seeds", "seeds", "chest", "furnace", "furnace"],
                    dice,
                );
                let event = if survivor.slot(slot).item() == Some(item("seeds")) {
                    "crops planted"
                } else {
                    "blocks placed"
                };
                (event, life.place(world, survivor, slot, pos, dice.pick(&Face::ALL)))
            }
            (10..13, ..) => (
                "buckets used",
                life.use_item(
                    world,
                    survivor,
                    slot_of(&["water_bucket", "lava_bucket", "bucket"], dice),
                    Some(pos),
                ),
            ),
            (13, ..) => (
                "creatures set free",
                life.use_item(world, survivor, slot_of(&["deer"], dice), Some(pos)),
            ),
            (14..17, Some(creature), _) => {
                match life.hit(world, survivor, slot_of(&["iron_pickaxe"], dice), creature.id) {
                    Ok(true) => ("creatures killed", Ok(())),
                    result => ("creatures hit", result.map(drop)),
                }
            }
            (17, Some(creature), _) => {
                *self.tag += 1;
                (
                    "creatures tagged",
                    life.set_entity_data(world, creature.id, u64::from(*self.tag).to_le_bytes()),
                )
            }
            (18 | 19, _, Some(entity)) => {
                let far =
                    anywhere.offset(dice.pick(&[0, 0, 40]), 0).expect("it is near the origin");
                ("entities through portals", life.teleport(world, entity.id, beyond, far.at(45)))
            }
            (20, ..) if dice.one_in(4) => {
                survivor.vitals.hurt(u8::MAX);
                ("deaths", Ok(()))
            }
            (21, ..) if let [set @ ..200, _] = timer_counts(world.record(TIMERS)) => {
                // The lowest blocks never change, and each timer has a place and a tag of its own.
                let place =
                    ColumnPos::new(i32::from(set / 16), 0).expect("it is near the origin").at(0);
                let result = life.set_timer(world, place, set % 16, Some(dice.pick(&[0, 3, 100])));
                result.inspect(|()| self.count_timer(0)).ok();
                ("timers tried", result)
            }
            (22, ..) => {
                // The census finds the wool once, in the bag or as a block, whatever is refused.
                let slot = slot_of(&["wool"], dice);
                let result = survivor.batch(world, |batch, survivor| {
                    let taken = batch.bag(survivor.slots_mut()).take(slot, 1).unwrap_or_default();
                    let is_free = batch.view().block(pos) == Some(Block::AIR);
                    batch.set_block(pos, block("wool").into())?;
                    let is_fair = is_free && taken.item() == Some(item("wool"));
                    is_fair.then_some(()).ok_or(EditError::Occupied)
                });
                ("deeds of the game's own", result)
            }
            _ => (
                "items thrown",
                life.throw(world, survivor, any_slot, dice.pick(&[1, 5, 255]), pos),
            ),
        }
    }

    fn save(&mut self, dice: &mut Dice) {
        if !dice.one_in(8) {
            let fault = if dice.one_in(12) { Fault::Glitch } else { Fault::PowerCut };
            let most_calls = dice.pick(&[2, 3, 8, 30]);
            let calls = dice.below(most_calls).into();
            self.medium.arm(
                fault,
                if dice.one_in(2) {
                    After::Calls(calls)
                } else {
                    After::Syncs(dice.below(2).into(), calls)
                },
            );
        }
        self.world.request_commit();
        // The rules go on while the commit is written.
        for _ in 0..40 {
            let _ = self.world.update(16, &mut Budget::new(dice.pick(&[300, 20_000])));
            self.life.update(
                self.world,
                &mut self.survivors,
                &mut Budget::new(self.tick_units.min(2_000)),
            );
            if !self.is_on() || !self.world.is_saving() {
                break;
            }
        }
    }

    /// Once all has settled, each entity of the pool that is not wild has its own memo.
    fn compare_pool(&mut self) {
        while !self.life.is_settled(self.world) && self.is_on() {
            self.life.update(self.world, &mut [], &mut Budget::new(20_000));
        }
        let mut pool =
            Vec::from_iter(self.life.entities(self.world).filter(|entity| !entity.is_wild));
        while let Some(&Entity { dimension, to, .. }) = pool.first().filter(|_| self.is_on()) {
            let view = self
                .world
                .dimension(dimension)
                .and_then(|view| view.chunk(to.chunk()))
                .expect("an entity's chunk is resident");
            let memos = view
                .edits()
                .map(parts)
                .filter(|&([section, .., part], _)| section == MEMOS && part >= 64 && part % 4 < 2);
            let mut saved = Vec::from_iter(memos.map(|([.., part], value)| {
                let (kind, count) = (terrella::item::ItemId((value >> 8) as u16), value as u8);
                let stack = ItemStack::new(kind, count).with_wear((value >> 24) as u8);
                if part % 4 == 0 {
                    Body::Item(stack)
                } else {
                    Body::Creature { kind, health: count }
                }
            }));
            for entity in
                pool.extract_if(.., |it| (it.dimension, it.to.chunk()) == (dimension, to.chunk()))
            {
                let own = saved.iter().position(|&body| body == entity.body);
                saved.swap_remove(own.unwrap_or_else(|| panic!("{entity:?} has no memo")));
                self.tally.count("entities compared with their memos");
            }
        }
    }
}
