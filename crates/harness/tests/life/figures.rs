//! What a living world takes of the save. With `--nocapture` it prints the figures.

use super::*;
use terrella::blueprint::presets;
use terrella::{Face, Terrain, terrain::Target};

#[test]
fn walking_among_rivers_and_animals_saves_no_byte() {
    let mut game = Game::new(presets::PLANET.blueprint(), LifeConfig::HANDHELD);
    game.survivor.set_creative(true);
    let river = game.locate(Target::River);
    game.go(river.at(100));
    game.pass(1_000);
    let (before, mut rivers, mut animals) = (game.saved_bytes(), 0, 0);
    for step in 0..600 {
        let column = river.offset(step, 0).unwrap();
        let tile = game.world.tile(column).unwrap();
        game.survivor.set_feet(Point::floor_centre(column.at(tile.floor)));
        game.pass(700);
        game.world.load_around(column).unwrap();
        rivers += u32::from(tile.terrain == Terrain::River);
        animals += game.life.entity_count();
    }
    assert!(rivers > 0 && animals > 0, "{rivers} {animals}");
    assert_eq!((game.saved_bytes(), game.world.counters().edits), (before, 0));
}

/// A game whose first chunk has a record already, so that only the next change is measured.
fn begun() -> Game {
    let mut game = Game::plain();
    game.set(at(0, 0, 0), "planks");
    game.pass(36 * 3_600_000);
    game
}

fn growth(game: &mut Game, what: &str, change: impl FnOnce(&mut Game)) -> u32 {
    let before = game.saved_bytes();
    change(game);
    game.settle();
    let bytes = game.saved_bytes() - before;
    println!("{what}: {bytes} bytes");
    bytes
}

#[test]
fn an_emptied_bucket_takes_at_most_8_bytes() {
    let mut game = begun();
    game.hold("water_bucket", 1);
    let empty = |game: &mut Game| {
        game.life.use_item(&mut game.world, &mut game.survivor, 0, Some(at(15, 0, 15))).unwrap()
    };
    assert!(growth(&mut game, "an emptied bucket", empty) <= 8);
}

#[test]
fn a_crop_takes_at_most_4_bytes_beyond_its_block_and_growing_writes_nothing() {
    for count in [1, 100] {
        let [crops, blocks] = ["wheat_sprout", "flower"].map(|name| {
            growth(&mut begun(), &format!("{count} of {name}"), |game| {
                for index in 0..count {
                    game.set(at(2 + index % 10, 0, 2 + index / 10), name);
                    game.pass(1_000);
                }
            })
        });
        assert!(crops - blocks <= 4 * count as u32);
    }
    let mut game = begun();
    game.hold("seeds", 1);
    game.life.place(&mut game.world, &mut game.survivor, 0, at(2, 0, 2), Face::Up).unwrap();
    game.settle();
    game.saved_bytes();
    let written = game.world.counters().written_bytes;
    for _ in 0..200 {
        game.world.update(1_000, &mut Budget::default()).unwrap();
        game.life.update(&mut game.world, &mut [], &mut Budget::new(5_000));
    }
    assert_eq!((game.name(at(2, 0, 2)), game.world.counters().written_bytes), ("wheat", written));
}

#[test]
fn an_entity_takes_at_most_32_bytes_of_memory_and_16_of_the_save() {
    let words = |entities| Life::words(&LifeConfig { entities, ..LifeConfig::HANDHELD }, &CONFIG);
    let (mut game, pool_bytes) = (begun(), 4 * (words(1_001) - words(1_000)));
    let edits = game.world.counters().edits;
    let tool = ItemStack::new(item("iron_pickaxe"), 1).with_wear(200);
    assert!(
        growth(&mut game, "a worn tool", |game| _ =
            game.life.drop_items(&mut game.world, at(1, 0, 1), tool).unwrap())
            <= 16
    );
    assert!(
        growth(&mut game, "a creature", |game| _ =
            game.life.spawn(&mut game.world, at(2, 0, 1), item("deer")).unwrap())
            <= 16
    );
    assert_eq!(
        (pool_bytes + size_of::<terrella::Edit>(), game.world.counters().edits),
        (32, edits + 2)
    );
}
