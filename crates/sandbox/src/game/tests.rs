use super::*;
use std::f32::consts::FRAC_PI_2;
use terrella::blueprint::presets;
use terrella::hash::Key;
use terrella::item::Inventory;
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
        let (mut saved, stored) =
            ([ItemStack::EMPTY; HAND + 1], game.world.read(|world| world.chest(chest)).unwrap());
        game.world.read(|world| world.inventory(INVENTORY_RECORD, &mut saved));
        was_chest_used |= stored.iter().any(|slot| !slot.is_empty());
        let mut all = [&saved[..], &stored].concat();
        let all = Inventory::new(&mut all, &game.world.blueprint());
        assert_eq!([0, 2].map(|kind| all.count(start[kind].item().unwrap())), [73, 16]);
        assert_eq!(saved, game.slots);
    }
    assert!(was_chest_used);
}

/// A new player on a `planet`, who looks north along a floor of stone in the air.
fn builder() -> (Game, BlockPos) {
    let world = OwnedWorld::builder(Config::new(1)).blueprint(presets::PLANET.blueprint());
    let (mut game, feet) =
        (Game::new(world.unsaved(Seed(1)).unwrap()).unwrap(), BlockPos::new(8, 120, 8).unwrap());
    game.travel(feet.column(), Some(feet.y())).unwrap();
    game.player.flying = false;
    (-8..=0).for_each(|z| set(&mut game, feet.offset(0, -1, z).unwrap(), "stone"));
    (game, feet)
}

fn set(game: &mut Game, pos: BlockPos, name: &str) {
    let block = game.world.palette().block_id(name).unwrap().into();
    game.world.write(|world| world.set_block(pos, block)).unwrap();
}

fn choose(game: &mut Game, name: &str) {
    let item = game.world.blueprint().item_id(name);
    game.selected = game.slots.iter().position(|slot| slot.item() == item).unwrap();
}

fn walk_north(game: &mut Game, seconds: f32) -> BlockPos {
    game.walk(Steering { forward: 1.0, ..Steering::default() }, seconds);
    game.player.body.feet().block().unwrap()
}

#[test]
fn a_door_from_the_kit_stops_the_player_until_it_is_opened() {
    let (mut game, start) = builder();
    choose(&mut game, "door");
    game.player.turn(0.0, -0.675);
    game.interact().unwrap();
    assert_eq!(walk_north(&mut game, 1.0), start.offset(0, 0, -1).unwrap());
    game.interact().unwrap();
    assert_eq!(walk_north(&mut game, 1.0).z(), start.z() - 6);
}

#[test]
fn the_player_steps_up_a_slab_and_climbs_a_ladder() {
    let (mut game, start) = builder();
    let at = |y, z| start.offset(0, y, z).unwrap();
    set(&mut game, at(0, -1), "plank_slab");
    (-4..=-2).for_each(|z| set(&mut game, at(0, z), "stone"));
    (1..=4).for_each(|y| set(&mut game, at(y, -4), "stone"));
    assert_eq!(walk_north(&mut game, 2.0), at(1, -3));
    choose(&mut game, "ladder");
    game.build().unwrap();
    assert_eq!(walk_north(&mut game, 0.5).y(), at(2, 0).y());
}

#[test]
fn the_hour_can_be_set_and_goes_on_with_the_play_clock() {
    let mut game = game();
    assert_eq!(game.hour(), 8.0);
    game.tick(25.0);
    game.set_hour(23.5).unwrap();
    game.tick(50.0);
    assert_eq!(game.hour(), 0.5);
}

#[test]
fn a_traveller_never_arrives_inside_a_block() {
    let (mut game, start) = builder();
    game.travel(start.column(), Some(start.y() - 2)).unwrap();
    assert_eq!(game.player.body.feet().block(), Ok(start));
}
