//! The walker, health, hunger and death.

use super::*;
use terrella::life::{Sky, Steering, Walker};
use terrella::physics::ONE;
use terrella::{ChunkPos, EditError, Face};

const EAST: Steering =
    Steering { east: Walker::SPEED, south: 0, up: false, down: false, flies: false };
const UP: Steering = Steering { east: 0, up: true, ..EAST };

/// Gives the highest that the feet came, above the floor.
fn walk(game: &mut Game, steering: Steering, frames: u32, frame_ms: u32) -> f64 {
    let mut walker = Walker::default();
    let heights = (0..frames).map(|_| {
        walker.walk(&game.world, &mut game.survivor, steering, frame_ms);
        game.survivor.feet().units()[1]
    });
    heights.max().unwrap() as f64 / f64::from(ONE) - f64::from(FLOOR)
}

#[test]
fn a_jump_clears_one_block_and_not_two_at_any_frame_rate() {
    for frame_ms in [4, 16, 50] {
        let mut game = Game::plain();
        let height = walk(&mut game, UP, 1000 / frame_ms, frame_ms);
        assert!((1.2..1.3).contains(&height), "{height}");
        game.fill(at(10, 0, 7), at(20, 0, 9), "stone");
        game.fill(at(13, 1, 7), at(13, 2, 9), "stone");
        walk(&mut game, Steering { up: true, ..EAST }, 3000 / frame_ms, frame_ms);
        assert_eq!((game.survivor.block().x(), game.survivor.vitals.health), (12, 20));
    }
}

#[test]
fn a_fall_hurts_unless_it_is_short_or_ends_in_water() {
    for (rise, is_wet, health) in [(3, false, 20), (10, false, 13), (30, false, 0), (30, true, 20)]
    {
        let mut game = Game::plain();
        if is_wet {
            game.set(at(8, 0, 8), "water");
        }
        game.go(at(8, rise, 8));
        walk(&mut game, Steering::default(), 200, 16);
        assert_eq!((game.survivor.block(), game.survivor.vitals.health), (at(8, 0, 8), health));
    }
}

#[test]
fn a_walker_climbs_a_ladder_and_swims_up_and_out() {
    let mut game = Game::plain();
    game.fill(at(9, 0, 8), at(20, 5, 8), "stone");
    game.world
        .fill(at(8, 0, 8), at(8, 5, 8), Block::new(block("ladder")).with_facing(Face::West))
        .unwrap();
    walk(&mut game, EAST, 220, 16);
    assert!(game.survivor.block().y() == FLOOR + 6 && game.survivor.block().x() > 8);

    game.fill(at(0, -5, 0), at(1, -1, 1), "water");
    game.go(at(0, -5, 0));
    walk(&mut game, Steering { up: true, ..EAST }, 200, 16);
    assert!(game.survivor.block().x() > 1 && game.survivor.block().y() >= FLOOR);
}

#[test]
fn water_drowns_and_lava_burns_on_until_water_puts_it_out() {
    let mut game = Game::plain();
    game.fill(at(0, -3, 0), at(0, -1, 0), "water");
    game.go(at(0, -3, 0));
    game.play(10);
    assert_eq!(game.survivor.vitals.health, 20);
    game.play(3);
    assert_eq!(game.survivor.vitals.health, 14);

    game.set(at(20, -1, 0), "lava");
    game.go(at(20, -1, 0));
    game.play(1);
    game.go(at(24, 0, 0));
    game.play(2);
    assert!(
        game.survivor.vitals.health == 7 && game.survivor.vitals.burning > 0,
        "{:?}",
        game.survivor.vitals
    );
    game.go(at(0, -1, 0));
    game.play(1);
    assert_eq!(game.survivor.vitals.burning, 0);
}

#[test]
fn hunger_starves_and_food_heals() {
    let mut game = Game::plain();
    game.hold("bread", 4);
    let eat = |game: &mut Game| game.life.use_item(&mut game.world, &mut game.survivor, 0, None);
    assert_eq!(eat(&mut game), Err(EditError::WrongItem));
    (0..620).for_each(|_| game.pass(1_000));
    let mut game = game.reopen();
    assert!(
        game.survivor.vitals.food == 0 && (14..17).contains(&game.survivor.vitals.health),
        "{:?}",
        game.survivor.vitals
    );
    (0..3).for_each(|_| eat(&mut game).unwrap());
    game.play(26);
    assert_eq!((game.survivor.vitals.health, game.in_bag("bread")), (20, 1));
}

#[test]
fn death_drops_the_bag_and_a_respawn_goes_home() {
    let mut game = Game::plain();
    game.survivor.slots_mut().fill(ItemStack::new(item("gem"), 50));
    game.go(at(20, 0, 20));
    game.survivor.vitals.hurt(255);
    assert_eq!(
        game.life.dig(&mut game.world, &mut game.survivor, 0, at(20, -1, 21)),
        Err(EditError::Dead)
    );
    let mut game = game.reopen();
    game.play(2);
    assert_eq!((game.survivor.is_alive(), game.in_bag("gem"), game.lying("gem")), (false, 0, 450));
    game.life.respawn(&mut game.world, &mut game.survivor).unwrap();
    assert_eq!((game.survivor.block(), game.survivor.vitals.health), (at(8, 0, 8), 20));
    game.go(at(20, 0, 20));
    game.play(2);
    assert_eq!(game.in_bag("gem"), 450);
}

#[test]
fn a_survivor_can_be_kept_in_a_chunk_that_is_never_loaded() {
    let (mut game, locker) =
        (Game::plain(), Locker::Chunk { chunk: ChunkPos::new(5_000, 0).unwrap(), id: 9 });
    let mut guest = Survivor::new(&game.world, locker, 36, at(-3, 0, 4));
    game.life.dig(&mut game.world, &mut guest, 0, at(-3, -1, 5)).unwrap();
    let mut game = game.reopen();
    let loaded = Survivor::load(&mut game.world, locker, 9).unwrap().unwrap();
    assert_eq!(
        (loaded.slots(), loaded.feet(), loaded.home()),
        (guest.slots(), guest.feet(), guest.home())
    );
    assert_eq!(loaded.slot(0).item(), Some(item("dirt")));
}

#[test]
fn the_day_has_a_dusk_a_night_and_a_dawn() {
    let daylight =
        [0, 330, 356, 400, 560, 582, 600].map(|seconds| Sky::at(1000 * seconds, 600).daylight);
    assert_eq!(daylight, [15, 15, 10, 4, 4, 10, 15]);
    assert_eq!((Sky::at(1_500_000, 600).day, Sky::at(400_000, 0).is_night()), (2, false));
}
