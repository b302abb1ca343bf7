//! The rules of a living world, as a game meets them.

mod blocks;
mod creatures;
mod farming;
mod figures;
mod items;
mod liquids;
mod survival;

use terrella::blueprint::Blueprint;
use terrella::item::ItemStack;
use terrella::life::{Body, Entity, Life, LifeConfig, Locker, Survivor};
use terrella::physics::Point;
use terrella::{Block, BlockPos, Budget, ColumnPos, Config, Seed, World};
use terrella_harness::living::{self, FLOOR, block, item};
use terrella_harness::media::{FaultyMedium, Hardware};
use terrella_harness::{Dice, Tally};

const CONFIG: Config = Config { derived: 4_096, update_bytes: 0, ..Config::new(2) };
const LOCKER: Locker = Locker::Records { bag: 1, state: 2 };

/// A block so many above the plain's floor.
fn at(x: i32, rise: i32, z: i32) -> BlockPos {
    BlockPos::new(x, i32::from(FLOOR) + rise, z).unwrap()
}

/// A world with its rules and one survivor, on a medium that outlasts it.
struct Game {
    world: World<'static>,
    life: Life<'static>,
    survivor: Survivor,
    medium: FaultyMedium,
    blueprint: Blueprint<'static>,
    sizes: LifeConfig,
}

impl Game {
    fn plain() -> Self {
        Self::new(living::plain(), LifeConfig { monsters: 0, ..LifeConfig::HANDHELD })
    }

    fn new(blueprint: Blueprint<'static>, sizes: LifeConfig) -> Self {
        Self::open(blueprint, sizes, FaultyMedium::new(Hardware::Sram(64 << 10), 1))
    }

    fn open(blueprint: Blueprint<'static>, sizes: LifeConfig, medium: FaultyMedium) -> Self {
        let (memory, chip) = (vec![0; CONFIG.words()].leak(), Box::leak(Box::new(medium.clone())));
        let mut world = World::open_or_create(memory, &CONFIG, Seed(7), blueprint, chip).unwrap();
        let life =
            Life::new(vec![0; Life::words(&sizes, &CONFIG)].leak(), &sizes, &mut world).unwrap();
        let saved = Survivor::load(&mut world, LOCKER, 9).unwrap();
        let survivor = saved.unwrap_or_else(|| Survivor::new(&world, LOCKER, 9, at(8, 0, 8)));
        let mut game = Self { world, life, survivor, medium, blueprint, sizes };
        game.go(survivor.block());
        game
    }

    /// Saves, and opens the save anew.
    fn reopen(mut self) -> Self {
        self.survivor.store(&mut self.world).unwrap();
        self.world.close().unwrap();
        Self::open(self.blueprint, self.sizes, self.medium)
    }

    fn go(&mut self, to: BlockPos) {
        self.survivor.set_feet(Point::floor_centre(to));
        self.world.load_around(to.column()).unwrap();
        self.settle();
    }

    fn locate(&mut self, target: terrella::terrain::Target) -> ColumnPos {
        self.world.locate(target, ColumnPos::ORIGIN, 16_384).unwrap()
    }

    fn update(&mut self, units: u32) {
        self.life.update(
            &mut self.world,
            std::slice::from_mut(&mut self.survivor),
            &mut Budget::new(units),
        );
    }

    /// Lets the rules come to rest while no time passes.
    fn settle(&mut self) {
        self.settle_by(5_000);
    }

    fn settle_by(&mut self, units: u32) {
        let is_settled = (0..1_000_000 / units.min(100)).any(|_| {
            self.update(units);
            self.life.is_settled(&self.world)
        });
        assert!(is_settled, "the rules never come to rest");
    }

    fn pass(&mut self, elapsed_ms: u32) {
        self.world
            .tick(self.survivor.block().column(), elapsed_ms, &mut Budget::new(50_000))
            .unwrap();
        self.settle();
    }

    /// Plays for so long, at 20 frames a second.
    fn play(&mut self, seconds: u32) {
        (0..20 * seconds).for_each(|_| self.pass(50));
    }

    fn set(&mut self, pos: BlockPos, name: &str) {
        self.world.set_block(pos, Block::new(block(name))).unwrap();
    }

    fn fill(&mut self, corner: BlockPos, opposite: BlockPos, name: &str) {
        self.world.fill(corner, opposite, Block::new(block(name))).unwrap();
    }

    fn name(&self, pos: BlockPos) -> &'static str {
        self.world.block_def(self.world.block(pos).unwrap().id()).name
    }

    /// Puts items into the first slot.
    fn hold(&mut self, name: &str, count: u8) {
        self.survivor.slots_mut()[0] = ItemStack::new(item(name), count);
    }

    fn dig(&mut self, pos: BlockPos) {
        self.life.dig(&mut self.world, &mut self.survivor, 0, pos).unwrap();
    }

    fn in_bag(&self, name: &str) -> u32 {
        count(self.survivor.slots().iter().copied(), name)
    }

    fn lying(&self, name: &str) -> u32 {
        let stack =
            |entity: Entity| if let Body::Item(stack) = entity.body { Some(stack) } else { None };
        count(self.life.entities(&self.world).filter_map(stack), name)
    }

    fn creatures(&self, name: &str) -> Vec<Entity> {
        let is_it = |entity: &Entity| matches!(entity.body, Body::Creature { kind, .. } if kind == item(name));
        self.life.entities(&self.world).filter(is_it).collect()
    }

    /// What the save takes once all is committed.
    fn saved_bytes(&mut self) -> u32 {
        self.survivor.store(&mut self.world).unwrap();
        self.world.commit().unwrap();
        self.world.counters().used_bytes
    }

    /// How many blocks near the origin are of this kind.
    fn blocks_of(&self, name: &str) -> usize {
        let columns =
            (0..64 * 64).map(|index| ColumnPos::new(index % 64 - 24, index / 64 - 24).unwrap());
        let blocks = columns.flat_map(|column| (FLOOR - 8..FLOOR + 12).map(move |y| column.at(y)));
        let id = block(name);
        blocks.filter(|&pos| self.world.block(pos).unwrap().id() == id).count()
    }
}

fn count(stacks: impl Iterator<Item = ItemStack>, name: &str) -> u32 {
    stacks
        .filter(|stack| stack.item() == Some(item(name)))
        .map(|stack| u32::from(stack.count()))
        .sum()
}

#[test]
fn living_sessions_keep_every_item_and_creature_exactly_once() {
    let mut total = Tally::default();
    for seed in 0..8 {
        println!("cargo xtask soak --living --seed {seed} --steps 1500");
        let mut steps = 0..1500;
        total += living::simulate(Dice::seeded(seed), || steps.next().is_some());
    }
    let events = [
        Tally::POWER_CUTS,
        "saves counted",
        "buckets used",
        "crops planted",
        "items thrown",
        "creatures killed",
        "creatures tagged",
        "furnaces used",
        "deaths",
        "deeds of the game's own",
        "respawns",
        "timers rung",
        "entities through portals",
        "entities refused by a full pool",
        "entities compared with their memos",
        "flowing blocks compared",
    ];
    assert!(events.iter().all(|event| total.get(event) > 0), "\n{total}");
}
