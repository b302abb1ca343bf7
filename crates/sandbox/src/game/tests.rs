use super::*;
use std::f32::consts::FRAC_PI_2;
use terrella::Seed;
use terrella::blueprint::presets::{self, Preset};
use terrella::hash::Key;
use terrella::life::Body;

const CONFIG: Config = Config { derived: 1024, ..Config::new(1) };
const NORTH: Steering = Steering { right: 0.0, up: 0.0, forward: 1.0, sprinting: false };

fn world(preset: Preset) -> OwnedWorld {
    OwnedWorld::builder(CONFIG).blueprint(preset.blueprint()).unsaved(Seed(1)).unwrap()
}

/// A survivor on a `planet`, who looks north along a floor of stone in the air.
fn survivor() -> (Game, BlockPos) {
    let (mut game, feet) =
        (Game::new(world(presets::PLANET), &CONFIG).unwrap(), BlockPos::new(8, 120, 8).unwrap());
    game.travel(feet.column(), Some(feet.y())).unwrap();
    game.set_creative(false).unwrap();
    game.survivor.slots_mut().fill(ItemStack::EMPTY);
    (-8..=0).for_each(|z| set(&mut game, feet.offset(0, -1, z).unwrap(), "stone"));
    (game, feet)
}

fn set(game: &mut Game, pos: BlockPos, name: &str) {
    let block = game.world.palette().block_id(name).unwrap().into();
    game.world.write(|world| world.set_block(pos, block)).unwrap();
}

fn block_at(game: &Game, pos: BlockPos) -> String {
    game.world.read(|world| world.block_def(world.block(pos).unwrap().id()).name.to_owned())
}

fn item(game: &Game, name: &str) -> ItemId {
    game.world.blueprint().item_id(name).unwrap()
}

fn count(game: &Game, name: &str) -> u32 {
    slots::count(&game.survivor, item(game, name))
}

fn hold(game: &mut Game, name: &str, count: u8) {
    game.survivor.slots_mut()[game.selected] = ItemStack::new(item(game, name), count);
}

fn run(game: &mut Game, steering: Steering, seconds: f32) -> BlockPos {
    (0..(seconds * 20.0) as u32).for_each(|_| game.tick(steering, 0.05));
    game.survivor.block()
}

fn work(game: &mut Game, seconds: f32) {
    for _ in 0..(seconds * 20.0) as u32 {
        game.work(0.05).unwrap();
        game.tick(Steering::default(), 0.05);
    }
}

fn craft(game: &mut Game, name: &str) -> Result<()> {
    let row = game.world.blueprint().recipes().iter().position(|it| it.result == item(game, name));
    game.click(Slot::Book(row.unwrap()), Click::Whole)
}

#[test]
fn a_log_becomes_a_pickaxe_that_mines_stone_in_its_time_and_wears() {
    let (mut game, start) = survivor();
    hold(&mut game, "log", 2);
    assert_eq!(craft(&mut game, "pickaxe").unwrap_err().to_string(), "you lack what it takes");
    ["planks", "planks", "stick", "pickaxe"]
        .into_iter()
        .for_each(|it| craft(&mut game, it).unwrap());
    game.selected = BAG
        .into_iter()
        .find(|&it| game.survivor.slot(it).item() == Some(item(&game, "pickaxe")))
        .unwrap();
    let wall = start.offset(0, 1, -2).unwrap();
    set(&mut game, wall, "stone");
    work(&mut game, 0.5);
    assert_eq!((block_at(&game, wall), game.hands.digging.unwrap().0), ("stone".into(), wall));
    work(&mut game, 0.5);
    assert_eq!((count(&game, "stone"), game.held().wear()), (1, 1));
    assert!(game.goal_lines().iter().all(|line| !line.contains("a pickaxe")));
}

#[test]
fn seeds_grow_only_on_soil_and_ripen_by_the_clock() {
    let (mut game, start) = survivor();
    let field = start.offset(0, 0, -2).unwrap();
    hold(&mut game, "seeds", 1);
    game.player.turn(0.0, -0.675);
    assert_eq!(game.interact().unwrap_err().to_string(), "that grows only on soil");
    set(&mut game, field.offset(0, -1, 0).unwrap(), "dirt");
    game.interact().unwrap();
    run(&mut game, Steering::default(), 0.5);
    game.set_hour(16.0).unwrap();
    run(&mut game, Steering::default(), 1.0);
    assert_eq!(block_at(&game, field), "wheat");
    work(&mut game, 0.05);
    assert!(count(&game, "wheat") > 0);
}

#[test]
fn a_blow_reaches_a_creature_but_not_through_a_wall() {
    let (mut game, start) = survivor();
    let (pos, villager) = (start.offset(0, 0, -2).unwrap(), item(&game, "villager"));
    let id = game.world.write(|world| game.life.spawn(world, pos, villager)).unwrap();
    game.work(0.05).unwrap();
    assert!(
        matches!(game.target(), Some(Target::Creature { id: hit, health: 19, .. }) if hit == id)
    );
    set(&mut game, start.offset(0, 1, -1).unwrap(), "stone");
    assert!(matches!(game.target(), Some(Target::Block(_))));
}

#[test]
fn a_fall_kills_and_leaves_the_bag_where_the_goals_point() {
    let (mut game, start) = survivor();
    hold(&mut game, "gem", 5);
    set(&mut game, start.offset(0, -30, 0).unwrap(), "stone");
    set(&mut game, start.offset(0, -1, 0).unwrap(), "air");
    game.set_hour(23.0).unwrap();
    let grave = run(&mut game, Steering::default(), 3.0);
    assert!(!game.survivor.is_alive());
    let gems = Body::Item(ItemStack::new(item(&game, "gem"), 5));
    assert!(game.entities().iter().any(|it| (it.body, it.to) == (gems, grave)));
    game.respawn().unwrap();
    assert_eq!((game.survivor.block(), count(&game, "gem")), (game.survivor.home().1, 0));
    assert!(game.goal_lines()[0].starts_with("Fetch your things"));

    // The player wakes in the morning, but only a night that they live through counts.
    let has_lasted = |game: &mut Game, hours: &[f32]| {
        for &hour in hours {
            game.set_hour(hour).unwrap();
            game.tick(Steering::default(), 0.05);
        }
        game.messages.notice.0 == "Done: Last the night"
    };
    assert!((6.0..7.0).contains(&game.hour()) && !has_lasted(&mut game, &[7.0]));
    assert!(has_lasted(&mut game, &[20.0, 7.0]));
}

#[test]
fn whatever_is_clicked_the_world_holds_each_item_once() {
    let (mut game, start) = survivor();
    let chest = start.offset(0, 1, -1).unwrap();
    set(&mut game, chest, "chest");
    let start = [("stone", 64), ("stone", 9), ("sign", 16)]
        .map(|(name, count)| ItemStack::new(item(&game, name), count));
    game.survivor.slots_mut()[..3].copy_from_slice(&start);
    game.world.write(|world| game.survivor.store(world)).unwrap();

    let mut was_chest_used = false;
    for step in 0..2000 {
        let [what, slot, click, _] =
            Key::new(Seed(1), 0).hash2(step, 0).to_le_bytes().map(usize::from);
        let click = [Click::Whole, Click::Part, Click::Across][click % 3];
        game.attempt(|game| match what % 16 {
            0 => game.close_screen().map(|()| game.screen = Some(Screen::Crafting)),
            1 => game.close_screen().and_then(|()| game.interact()),
            2..7 => game.click(Slot::Chest(slot % 4), click),
            7..9 => game.click(Slot::Grid(slot % 2), click),
            _ => game.click(Slot::Own([0, 1, 2, 3, 9, 10][slot % 6]), click),
        });
        let locker = game.survivor.locker();
        let saved =
            game.world.write(|world| Survivor::load(world, locker, BAG.end)).unwrap().unwrap();
        let stored = game.world.read(|world| world.chest(chest)).unwrap();
        was_chest_used |= stored.iter().any(|slot| !slot.is_empty());
        let mut all = [saved.slots(), &stored].concat();
        let all = terrella::item::Inventory::new(&mut all, &game.world.blueprint());
        assert_eq!([0, 2].map(|kind| all.count(start[kind].item().unwrap())), [73, 16]);
        assert_eq!(saved.slots(), game.survivor.slots());
    }
    assert!(was_chest_used);
}

#[test]
fn a_door_stops_the_player_until_it_is_opened() {
    let (mut game, start) = survivor();
    hold(&mut game, "door", 1);
    game.player.turn(0.0, -0.675);
    game.interact().unwrap();
    assert_eq!(run(&mut game, NORTH, 1.0), start.offset(0, 0, -1).unwrap());
    game.interact().unwrap();
    assert_eq!(run(&mut game, NORTH, 1.0).z(), start.z() - 6);
}

#[test]
fn in_a_world_without_rules_the_player_digs_at_once_keeps_the_block_and_never_starves() {
    let mut game = Game::new(world(presets::PATCHWORK), &CONFIG).unwrap();
    let ground = game.survivor.block().y();
    game.player.turn(0.0, -FRAC_PI_2);
    work(&mut game, 0.05);
    assert_eq!(
        (run(&mut game, Steering::default(), 1.0).y(), game.held().count()),
        (ground - 1, 1)
    );
    assert_eq!(game.use_held().unwrap_err().to_string(), "you are standing there");
    (0..1000).for_each(|_| game.tick(Steering::default(), 1.0));
    assert!(game.survivor.is_alive() && game.toggle_flight().is_ok());
}

#[test]
fn the_player_of_a_0_1_save_keeps_place_hour_and_every_item() {
    let (mut world, feet) =
        (world(presets::CONTINENT), Point::floor_centre(BlockPos::new(40, 60, -9).unwrap()));
    let stone = world.blueprint().item_id("stone").unwrap();
    let mut slots = [ItemStack::new(stone, 64); 46];
    slots[37..45].fill(ItemStack::EMPTY);
    slots[5] = ItemStack::new(stone, 60);
    let angles = [1.5_f32, -0.25].map(f32::to_le_bytes);
    let record =
        [feet.units().map(i64::to_le_bytes).as_flattened(), angles.as_flattened(), &[1]].concat();
    world.write(|world| {
        world.set_record(0, &record).unwrap();
        world.set_inventory(1, &slots).unwrap();
        world.set_record(2, &(21 * 50_000_u32).to_le_bytes()).unwrap();
    });
    let mut game = Game::new(world, &CONFIG).unwrap();
    assert!((game.hour() - 21.0).abs() < 0.01);
    run(&mut game, Steering::default(), 0.5);
    assert_eq!((game.survivor.feet(), game.player.yaw, game.player.flying), (feet, 1.5, true));
    let lying = game
        .entities()
        .into_iter()
        .map(|it| if let Body::Item(stack) = it.body { stack.count().into() } else { 0 });
    assert_eq!((count(&game, "stone"), lying.sum::<u32>()), (36 * 64, 2 * 64 - 4));
}

#[test]
fn the_hour_can_be_set_and_the_rules_agree_on_the_night() {
    let (mut game, _) = survivor();
    for (hour, is_night) in [(17.9, false), (18.1, true), (5.9, true), (6.1, false), (0.0, true)] {
        game.set_hour(hour).unwrap();
        assert!(((game.hour() - hour + 12.0).rem_euclid(24.0) - 12.0).abs() < 0.01, "{hour}");
        assert_eq!(game.world.read(|world| game.life.sky(world)).is_night(), is_night);
    }
}

#[test]
fn a_traveller_never_arrives_inside_a_block() {
    let (mut game, start) = survivor();
    game.travel(start.column(), Some(start.y() - 2)).unwrap();
    assert_eq!(game.survivor.block(), start);
}
