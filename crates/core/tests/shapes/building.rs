use crate::{PLANET, at, block, turned};
use terrella::blueprint::presets;
use terrella::item::ItemStack;
use terrella::medium::Sram;
use terrella::physics::{ONE, Point, Vector, pick};
use terrella::{
    Block, BlockShape, ColumnPos, Config, Dimension, EditError, Face, Opening, Seed, World,
};

const CONFIG: Config = Config::new(0);
const BAG: u8 = 1;

/// Switches on with this chip, plays, and saves.
fn play(chip: &mut [u8], session: impl FnOnce(&mut World)) {
    let (memory, sram) = (&mut vec![0; CONFIG.words()], &mut Sram::new(chip));
    let mut world = World::open_or_create(memory, &CONFIG, Seed(3), PLANET, sram).unwrap();
    world.load_around(ColumnPos::ORIGIN).unwrap();
    session(&mut world);
    world.commit().unwrap();
}

fn bag(world: &World, item: &str, count: u8) -> [ItemStack; 1] {
    [ItemStack::new(world.palette().item_id(item).unwrap(), count)]
}

fn pillar<const N: usize>(world: &World) -> [Block; N] {
    std::array::from_fn(|y| world.block(at(1, 124 + y as i32, 1)).unwrap())
}

#[test]
fn place_turns_each_shape_in_the_ways_that_it_can_turn() {
    use Face::*;
    play(&mut [0; 32 << 10], |world| {
        for (name, facings) in [
            ("plank_slab", [North, North, North, North, North, Up]),
            ("plank_stairs", [North, South, West, East, North, North]),
            ("ladder", [North, South, West, East, North, North]),
            ("torch", [North, South, West, East, Up, Up]),
            ("fence", [North; 6]),
            ("glass", [North; 6]),
        ] {
            let slots = &mut bag(world, name, 1);
            for (asked, facing) in Face::ALL.into_iter().zip(facings) {
                world.place(at(1, 124, 1), asked, BAG, slots, 0).unwrap();
                assert_eq!(pillar(world), [turned(name, facing)]);
                world.dig(at(1, 124, 1), BAG, slots).unwrap();
            }
        }
        world.set_block(at(1, 124, 1), block("water")).unwrap();
        world.place(at(1, 124, 1), East, BAG, &mut bag(world, "fence", 1), 0).unwrap();
        assert_eq!(pillar(world), [block("fence").with_waterlogged(true)]);
    });
    let chosen =
        |shape: BlockShape| [Up, Down, South].map(|against| shape.facing_for(against, East));
    assert_eq!(chosen(BlockShape::Slab), [North, Up, North]);
    assert_eq!(chosen(BlockShape::Stairs), [East; 3]);
    assert_eq!(chosen(BlockShape::Torch), [Up, Up, South]);
    assert_eq!(chosen(BlockShape::Ladder), [West, West, South]);
}

#[test]
fn a_door_is_placed_swung_saved_and_dug_as_a_whole() {
    let [closed, open] = ["door", "open_door"].map(|name| turned(name, Face::East));
    let chip = &mut [0; 32 << 10];
    play(chip, |world| {
        let slots = &mut bag(world, "door", 3);
        assert!(world.place(at(1, 127, 1), Face::East, BAG, slots, 0).is_err());
        world.place(at(1, 126, 1), Face::East, BAG, slots, 0).unwrap();
        assert_eq!(world.place(at(1, 125, 1), Face::East, BAG, slots, 0), Err(EditError::Occupied));
        world.place(at(1, 124, 1), Face::East, BAG, slots, 0).unwrap();
        assert_eq!((pillar(world), slots[0].count()), ([closed; 4], 1));
        world.swing_door(at(1, 126, 1)).unwrap();
        assert_eq!(world.swing_door(at(2, 126, 1)), Err(EditError::WrongBlock));
    });
    play(chip, |world| {
        assert_eq!(pillar(world), [closed, closed, open, open]);
        let through = |y| pick(world, Point::floor_centre(at(0, y, 1)), Vector::new(2 * ONE, 0, 0));
        assert_eq!([125, 126].map(|y| through(y).is_some()), [true, false]);
        let slots = &mut bag(world, "door", 1);
        world.swing_door(at(1, 127, 1)).unwrap();
        world.dig(at(1, 125, 1), BAG, slots).unwrap();
        assert_eq!(
            (pillar(world), slots[0].count()),
            ([Block::AIR, Block::AIR, closed, closed], 2)
        );
    });
}

#[test]
fn a_tile_tells_its_closed_door_and_is_free_once_that_is_open() {
    play(&mut [0; 32 << 10], |world| {
        let spawn = world.spawn().unwrap();
        world.load_around(spawn).unwrap();
        let before = world.tile(spawn).unwrap();
        world.set_object(spawn, block("door")).unwrap();
        assert!(world.tile(spawn).unwrap().blocked);
        world.swing_door(world.closed_door(spawn).unwrap()).unwrap();
        let tile = world.tile(spawn).unwrap();
        assert_eq!((tile.blocked, tile.object), (false, Some(block("open_door"))));
        assert_eq!(world.closed_door(spawn), None);
        world.set_object(spawn, Block::AIR).unwrap();
        assert_eq!(world.tile(spawn), Some(before));
    });
}

#[test]
fn a_block_that_only_another_dimension_has_keeps_its_style() {
    let config = Config { update_bytes: 1 << 16, ..CONFIG };
    let (memory, others) = (&mut vec![0; 2 * config.words()], &mut [Dimension::new(PLANET)]);
    let opening = Opening::new(&config, presets::PATCHWORK.blueprint()).dimensions(others);
    let mut world = opening.unsaved(memory, Seed(3)).unwrap();
    world.load_around(ColumnPos::ORIGIN).unwrap();
    for name in ["torch", "pane"] {
        let style = world.palette().block_style(world.block_id(name).unwrap());
        assert_eq!(style, PLANET.block_style(block(name).id()));
    }
    world.place(at(1, 60, 1), Face::North, BAG, &mut bag(&world, "door", 1), 0).unwrap();
    world.swing_door(at(1, 60, 1)).unwrap();
    assert_eq!(world.block(at(1, 61, 1)).map(Block::id), world.block_id("open_door"));
}
