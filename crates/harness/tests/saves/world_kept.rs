//! The kept saves of format 3 hold all that `golden/format-3/README.md` lists.

use terrella::blueprint::presets;
use terrella::item::ItemStack;
use terrella::life::{Body, Life, LifeConfig, Locker, Survivor};
use terrella::{
    BlockPos, Budget, ChunkPos, ColumnPos, Config, Dimension, DimensionId, Face, Opening, Regrowth,
    Seed, World, store,
};
use terrella_harness::media::FaultyMedium;

const SAVES: [&[u8]; 4] = [
    include_bytes!("../../../../golden/format-3/file.sav"),
    include_bytes!("../../../../golden/format-3/sram.sav"),
    include_bytes!("../../../../golden/format-3/nor.sav"),
    include_bytes!("../../../../golden/format-3/nor-16.sav"),
];

const CONFIG: Config = Config {
    derived: 512,
    edits: 8_000,
    generator_bytes: 200_000,
    update_bytes: 16_000,
    ..Config::new(1)
};

/// Opens a slot of each kept save, with the chunks around the origin loaded.
fn on_each_medium(slot: u8, check: fn(&mut World)) {
    for image in SAVES {
        let hardware = store::identify(image).unwrap().into();
        let medium = &mut FaultyMedium::holding(hardware, image.into(), 1);
        let (memory, others) = (&mut vec![0; CONFIG.words()], &mut [Dimension::saved()]);
        let opening = Opening::new(&CONFIG, presets::PLANET.blueprint()).slot(slot);
        let others = if slot == 0 { &mut others[..] } else { &mut [] };
        let world = &mut opening.dimensions(others).open(memory, medium).unwrap();
        assert_eq!(world.opened_format(), 3);
        world.load_around(ColumnPos::ORIGIN).unwrap();
        check(world);
    }
}

fn at(x: i32, y: i32, z: i32) -> BlockPos {
    BlockPos::new(x, y, z).unwrap()
}

fn name_at<'a>(world: &World<'a>, pos: BlockPos) -> &'a str {
    world.block_def(world.block(pos).unwrap().id()).name
}

fn stack(world: &World, name: &str, count: u8) -> ItemStack {
    ItemStack::new(world.palette().item_id(name).unwrap(), count)
}

#[test]
fn blocks_contents_data_and_records_are_kept() {
    on_each_medium(0, |world| {
        assert_eq!((world.seed(), world.clock_ms()), (Seed(3), 32_000));
        let floor = (0..18).flat_map(|x| (0..12).flat_map(move |z| [at(x, 109, z), at(x, 110, z)]));
        floor.for_each(|pos| assert_eq!(name_at(world, pos), "grass"));
        assert_eq!(name_at(world, at(1, 111, 1)), "plank_stairs");
        assert_eq!(world.block(at(1, 111, 1)).unwrap().facing(), Face::East);
        let pickaxe = stack(world, "pickaxe", 1).with_wear(9);
        let items = [stack(world, "log", 7), ItemStack::EMPTY, pickaxe];
        assert_eq!(world.chest(at(3, 111, 1)).unwrap()[..3], items);
        assert_eq!(world.sign(at(5, 111, 1)).unwrap(), "kept for good ✓");

        let (far, data) = (ChunkPos::new(-70_000, 9).unwrap(), &mut [0; 8]);
        assert_eq!((world.chunk_data(far, 7, data), &*data), (Ok(8), b"far away"));
        assert_eq!((world.records().version(), world.record(200)), (4, Some(&b"format three"[..])));

        world.enter(DimensionId(1), ColumnPos::ORIGIN).unwrap();
        world.load_around(ColumnPos::ORIGIN).unwrap();
        assert_eq!(name_at(world, at(-1, 100, -1)), "planks");
    });
}

#[test]
fn felled_trees_and_taken_loot_are_kept() {
    on_each_medium(0, |world| {
        let chest = at(-294, 58, 170);
        world.load_around(chest.column()).unwrap();
        assert!(world.chest(chest).unwrap().iter().all(|stack| stack.is_empty()));
        let bag = &mut [ItemStack::EMPTY; 9];
        world.inventory(10, bag).unwrap();
        assert_eq!(bag[0], stack(world, "coin", 11));

        let are_cleared = |world: &mut World| {
            [(48, 8), (105, 3)].map(|(x, z)| {
                let tree = ColumnPos::new(x, z).unwrap();
                world.load_around(tree).unwrap();
                world.chunk(tree.chunk()).unwrap().is_cleared(tree.local())
            })
        };
        let mut regrowth = Regrowth::new();
        for (seconds, expected) in [(3_500, [true, true]), (100, [true, false])] {
            world.update(1000 * seconds, &mut { Budget::UNLIMITED }).unwrap();
            world.regrow(&mut regrowth, &mut { Budget::UNLIMITED }).unwrap();
            assert_eq!(are_cleared(world), expected);
        }
    });
}

#[test]
fn survivors_entities_crops_furnaces_and_timers_are_kept() {
    on_each_medium(0, |world| {
        let in_chunk = Locker::Chunk { chunk: ChunkPos::new(500, 500).unwrap(), id: 1 };
        for (locker, x) in [(Locker::Records { bag: 1, state: 2 }, 2), (in_chunk, 4)] {
            let survivor = Survivor::load(world, locker, 9).unwrap().unwrap();
            assert_eq!((survivor.block(), survivor.home().1), (at(x, 111, 9), at(0, 111, 0)));
            assert_eq!((survivor.vitals.health, survivor.vitals.food), (13, 11));
            assert_eq!(survivor.slot(8), stack(world, "axe", 1).with_wear(x as u8));
        }

        let sizes = LifeConfig::HANDHELD;
        let memory = &mut vec![0; Life::words(&sizes, &CONFIG)];
        let life = &mut Life::new(memory, &sizes, world).unwrap();
        let pass = |life: &mut Life, world: &mut World, seconds: u32| {
            world.update(1000 * seconds, &mut { Budget::UNLIMITED }).unwrap();
            life.update(world, &mut [], &mut { Budget::UNLIMITED });
        };
        pass(life, world, 0);
        let entity_at = |pos| life.entities(world).find(|entity| entity.to == pos).unwrap();
        assert_eq!(entity_at(at(13, 111, 5)).body, Body::Item(stack(world, "gem", 3)));
        let (ewe, kind) = (entity_at(at(6, 111, 6)), world.palette().item_id("sheep").unwrap());
        assert_eq!(ewe.body, Body::Creature { kind, health: 4 });
        assert_eq!(life.entity_data(world, ewe.id), Some(*b"ewe no 1"));

        pass(life, world, 63);
        assert_eq!(name_at(world, at(7, 111, 1)), "wheat_sprout");
        assert!(world.chest(at(9, 111, 1)).unwrap().contains(&stack(world, "iron", 2)));
        assert!(life.take_timer(world).is_none());
        pass(life, world, 37);
        assert_eq!(name_at(world, at(7, 111, 1)), "wheat_young");
        let timer = life.take_timer(world).unwrap();
        assert_eq!((timer.pos, timer.tag, timer.due_seconds), (at(11, 111, 1), 5, 132));
    });
}

#[test]
fn a_moved_chunk_and_a_later_name_are_kept() {
    on_each_medium(7, |world| {
        assert!(world.terrain_blueprint() == presets::CLASSIC.blueprint());
        let tile = world.tile(ColumnPos::new(8, 8).unwrap()).unwrap();
        assert_eq!(
            (tile.height, world.block_def(tile.top.id()).name, tile.edited),
            (19, "sand", false)
        );
        assert_eq!(world.chest(at(2, 60, 2)).unwrap()[0], stack(world, "stick", 5));
        assert_eq!(name_at(world, at(-2, 60, 2)), "marble");
    });
}
