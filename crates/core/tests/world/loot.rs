//! The chests and signs of structures.

use super::*;
use terrella::blueprint::{ItemId, LootDef, PlacesDef};
use terrella::item::ItemStack;
use terrella::terrain::{PlaceKind, Target};
use terrella::{Face, LocalColumn};

const PLANET: Blueprint = presets::PLANET.blueprint();
const BAG: u8 = 0;

fn console() -> Console {
    Console { blueprint: PLANET, ..Console::new(1) }
}

/// The first block of a name near the nearest place of a kind. The world is loaded around it.
fn find_near(world: &mut World, target: Target, name: &str) -> BlockPos {
    let place = world.locate(target, ColumnPos::ORIGIN, 8_192).unwrap();
    let id = world.block_id(name).unwrap();
    for pos in (0..81).map(|index| place.chunk().offset(index % 9 - 4, index / 9 - 4).unwrap()) {
        world.load_around(pos.corner()).unwrap();
        if let Some(index) = blocks_of(world, pos).iter().position(|block| block.id() == id) {
            return pos
                .column(LocalColumn::from_index((index / 128) as u8))
                .unwrap()
                .at((index % 128) as u8);
        }
    }
    panic!("no {name} near {place}");
}

fn ruin_chest(world: &mut World) -> BlockPos {
    let row = PLANET.places().structures().iter().position(|row| row.name == "ruin").unwrap();
    find_near(world, Target::Structure(row as u8), "chest")
}

fn total(slots: &[ItemStack]) -> u32 {
    slots.iter().map(|stack| u32::from(stack.count())).sum()
}

fn loot_all(world: &mut World, pos: BlockPos, bag: &mut [ItemStack]) {
    let take = &mut |chest: &mut terrella::item::Inventory, bag: &mut terrella::item::Inventory| {
        (0..terrella::CHEST_SLOTS).for_each(|slot| _ = chest.move_to(slot, u8::MAX, bag));
    };
    world.use_chest(pos, BAG, bag, take).unwrap();
}

#[test]
fn an_unopened_chest_costs_nothing_and_guards_its_loot() {
    console().play(|world| {
        let pos = ruin_chest(world);
        let loot = world.chest(pos).unwrap();
        assert!(loot.iter().any(|stack| stack.item() == PLANET.item_id("coin")));
        world.use_chest(pos, BAG, &mut [ItemStack::EMPTY; 9], &mut |_, _| {}).unwrap();
        assert_eq!(world.set_block(pos, Block::AIR), Err(EditError::ChestNotEmpty));
        assert_eq!(world.clear_feature(pos.column()), Err(EditError::ChestNotEmpty));
        assert!(!world.chunk(pos.chunk()).unwrap().is_edited() && world.chest(pos) == Some(loot));
    });
}

#[test]
fn a_looted_chest_stays_empty_whatever_is_done_to_it() {
    let (mut console, mut bag) = (console(), [ItemStack::EMPTY; 9]);
    let (pos, count) = console.save(|world| {
        let pos = ruin_chest(world);
        let count = total(&world.chest(pos).unwrap());
        loot_all(world, pos, &mut bag);
        (pos, count)
    });
    assert!(count > 0 && total(&bag) == count);
    // The update gives other loot, and lists the items in another order.
    let source = presets::SOURCES[5];
    let loot = Vec::from_iter(source.places.loot.iter().map(|row| LootDef {
        item: ItemId(0),
        max_count: 1,
        min_count: 1,
        ..*row
    }));
    console.blueprint =
        built(&Source { places: PlacesDef { loot: &loot, ..source.places }, ..source });
    let steps: [&dyn Fn(&mut World); 4] = [
        &|_| {},
        &|world| {
            let chest = world.block(pos).unwrap();
            world.set_block(pos, Block::AIR).unwrap();
            world.set_block(pos, chest).unwrap();
        },
        &|world| {
            world.clear_feature(pos.column()).unwrap();
            world.restore_feature(pos.column()).unwrap();
        },
        &|world| world.reset_chunk(pos.chunk()).unwrap(),
    ];
    for step in steps {
        console.save(|world| {
            world.load_around(pos.column()).unwrap();
            step(world);
        });
        console.play(|world| {
            world.load_around(pos.column()).unwrap();
            assert_eq!(total(&world.chest(pos).unwrap()), 0);
        });
    }
}

#[test]
fn digging_an_unopened_chest_gives_its_loot_once() {
    console().play(|world| {
        let (pos, mut bag) = (ruin_chest(world), [ItemStack::EMPTY; 9]);
        let (count, facing): (_, Face) =
            (total(&world.chest(pos).unwrap()), world.block(pos).unwrap().facing());
        world.dig(pos, BAG, &mut bag).unwrap();
        let slot = bag.iter().position(|stack| stack.item() == PLANET.item_id("chest")).unwrap();
        world.place(pos, facing, BAG, &mut bag, slot).unwrap();
        assert_eq!((total(&bag), total(&world.chest(pos).unwrap())), (count, 0));
    });
}

#[test]
fn a_move_to_another_terrain_neither_loses_nor_doubles_loot() {
    let source = presets::SOURCES[5];
    let other = built(&Source {
        items: &[source.items, &[ItemDef { name: "key", stack: 1, places: None }]].concat(),
        ..source
    });
    for is_looted in [false, true] {
        unsaved(Config::desktop(1), PLANET, |old| {
            let pos = ruin_chest(old);
            if is_looted {
                loot_all(old, pos, &mut [ItemStack::EMPTY; 9]);
            }
            unsaved(Config::desktop(1), other, |new| {
                new.load_around(pos.column()).unwrap();
                new.copy_chunk(old, pos.chunk()).unwrap();
                assert_eq!(new.chest(pos), old.chest(pos));
                assert_eq!(total(&new.chest(pos).unwrap()) == 0, is_looted);
            });
        });
    }
}

#[test]
fn a_towns_sign_shows_its_name_until_it_is_written_on() {
    console().play(|world| {
        let pos = find_near(world, Target::Town, "sign");
        let town = world.place_at(pos).unwrap();
        assert!(matches!(town.kind, PlaceKind::Town(_)));
        let namer = terrella::names::Namer::new(SEED, PLANET);
        let name = namer.name(terrella::names::NameKind::Town, town.id().0, town.pos);
        assert_eq!((world.sign(pos), world.place_name(&town)), (Some(name.clone()), name));
        for text in ["Mine", ""] {
            world.set_sign(pos, text).unwrap();
            assert_eq!(world.sign(pos).unwrap(), text);
        }
        world.load_around(town.pos).unwrap();
        assert_eq!(world.place_at(town.pos.at(60)).map(|it| it.id()), Some(town.id()));
        let mut villagers = 0;
        for pos in
            (0..9).map(|index| town.pos.chunk().offset(index % 3 - 1, index / 3 - 1).unwrap())
        {
            world
                .chunk(pos)
                .unwrap()
                .each_creature(&mut |_, name| villagers += u32::from(name == "villager"));
        }
        assert!(villagers > 0);
    });
}
