//! Puts whatever rule tables a blueprint has to work.

use terrella::blueprint::{
    Blueprint, CreatureDef, CropDef, DropDef, GearDef, LiquidDef, MaterialDef, SmeltDef,
};
use terrella::item::ItemStack;
use terrella::life::{Life, LifeConfig, Locker, Survivor};
use terrella::{Budget, ColumnPos, Config, Face, Seed, World};

const CONFIG: Config = Config { derived: 256, update_bytes: 0, ..Config::new(0) };

/// Uses one row of each table, which `choice` picks. Any call may be refused, and none may panic or hang.
pub fn live(blueprint: Blueprint, choice: usize) {
    fn pick<T>(mut rows: impl ExactSizeIterator<Item = T>, choice: usize) -> Option<T> {
        rows.nth(choice.checked_rem(rows.len())?)
    }
    let (memory, more) =
        (&mut vec![0; CONFIG.words()], &mut vec![0; Life::words(&LifeConfig::HANDHELD, &CONFIG)]);
    let world = &mut World::new(memory, &CONFIG, Seed(1), blueprint).unwrap();
    let (life, rules) =
        (&mut Life::new(more, &LifeConfig::HANDHELD, world).unwrap(), blueprint.rules());
    world.load_around(ColumnPos::ORIGIN).unwrap();
    let places = [4, 5, 6, 7, 8]
        .map(|x| ColumnPos::new(x, 8).map(|at| at.at(world.tile(at).unwrap().floor)).unwrap());
    let survivors = &mut [Survivor::new(world, Locker::Records { bag: 0, state: 1 }, 9, places[4])];
    let blocks = [
        pick(rules.table::<MaterialDef>().iter(), choice).map(|row| row.block),
        pick(rules.table::<LiquidDef>().iter(), choice).map(|row| row.block),
        pick(rules.table::<CropDef>().iter(), choice).map(|row| row.block),
        pick(rules.table::<DropDef>().iter(), choice).and_then(|row| row.block),
    ];
    let items = [
        pick(rules.table::<GearDef>().iter(), choice).map(|row| row.item),
        pick(rules.table::<SmeltDef>().iter(), choice).map(|row| row.item),
        pick(rules.table::<LiquidDef>().iter(), choice).and_then(|row| row.full),
        pick(rules.table::<CreatureDef>().iter(), choice).map(|row| row.name),
    ];
    let stacks = items.map(|item| item.map_or(ItemStack::EMPTY, |item| ItemStack::new(item, 1)));
    survivors[0].slots_mut()[..4].copy_from_slice(&stacks);
    for (slot, (pos, block)) in places.into_iter().zip(blocks).enumerate() {
        let _ = block.map(|block| world.set_block(pos, block.into()));
        let _ = world.set_chest(pos, &stacks);
        let _ = life.use_item(world, &mut survivors[0], slot, Some(places[4]));
        let _ = life.place(world, &mut survivors[0], slot, pos, Face::Up);
    }
    for (round, elapsed_ms) in [0, 300, 300_000, 300, 300].into_iter().enumerate() {
        world.tick(ColumnPos::ORIGIN, elapsed_ms, &mut Budget::default()).unwrap();
        life.update(world, survivors, &mut Budget::new(20_000));
        let first = life.entities(world).next();
        let _ = first.map(|entity| life.hit(world, &mut survivors[0], 0, entity.id));
        let _ = world.block(places[round]).map(|block| Life::dig_ms(world, block, stacks[0]));
        let _ = life.dig(world, &mut survivors[0], 0, places[(round + 2) % places.len()]);
    }
}
