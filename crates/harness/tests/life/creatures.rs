//! Animals, hostile creatures and townsfolk.

use super::*;
use terrella::blueprint::presets;
use terrella::{DimensionId, terrain::Target};

const NO_MONSTERS: LifeConfig =
    LifeConfig { monsters: 0, entities: 200, wild: 150, ..LifeConfig::HANDHELD };

fn spawn(game: &mut Game, pos: BlockPos, name: &str) -> terrella::life::EntityId {
    game.life.spawn(&mut game.world, pos, item(name)).unwrap()
}

fn blocks_to(game: &Game, entity: Entity) -> u32 {
    entity.to.x().abs_diff(game.survivor.block().x())
        + entity.to.z().abs_diff(game.survivor.block().z())
}

#[test]
fn a_killed_animal_stays_dead_until_it_regrows_and_a_hurt_one_stays_single() {
    let mut game = Game::new(living::meadow(), NO_MONSTERS);
    game.pass(1);
    let (herd, untouched) = (game.creatures("sheep"), game.saved_bytes());
    let near = Vec::from_iter(
        herd.iter().filter(|sheep| sheep.to.chunk().distance(at(8, 0, 8).chunk()) <= 1),
    );
    assert_eq!(game.life.hurt(&mut game.world, near[0].id, 255), Ok(true));
    assert_eq!(game.life.hurt(&mut game.world, near[1].id, 1), Ok(false));
    let mut game = game.reopen();
    assert_eq!(game.creatures("sheep").len(), herd.len() - 1);
    game.pass(1_200_000);
    let sheep = game.creatures("sheep");
    let hurt = Vec::from_iter(sheep.iter().filter(|sheep| !sheep.is_wild));
    assert_eq!((sheep.len(), hurt.len()), (herd.len(), 1));
    assert_eq!(hurt[0].body, Body::Creature { kind: item("sheep"), health: 5 });

    game.life.hurt(&mut game.world, hurt[0].id, 255).unwrap();
    let loot = Vec::from_iter(
        game.life.entities(&game.world).filter(|it| matches!(it.body, Body::Item(_))),
    );
    loot.iter().for_each(|loot| _ = game.life.remove(&mut game.world, loot.id).unwrap());
    game.pass(1_199_000);
    assert_eq!(game.creatures("sheep").len(), herd.len() - 1);
    game.pass(2_000);
    assert_eq!(game.creatures("sheep").len(), herd.len());
    assert_eq!(game.saved_bytes(), untouched);
}

#[test]
fn a_hunted_animal_stays_near_its_spawn_point_and_regrows_there() {
    let mut game = Game::new(living::meadow(), NO_MONSTERS);
    game.pass(1);
    let (herd, start) = (game.creatures("sheep"), game.survivor.block());
    let hunted = *herd.iter().min_by_key(|&&sheep| blocks_to(&game, sheep)).unwrap();
    // A lane high above the hills leads east from its chunk, across the next and into a third.
    let corner = hunted.to.chunk().corner();
    let lane = |x: i32, y: u8| corner.offset(x, 0).unwrap().at(y);
    game.fill(lane(0, 58), lane(40, 58), "stone");
    game.life.teleport(&mut game.world, hunted.id, DimensionId::FIRST, lane(4, 59)).unwrap();
    for _ in 0..40 {
        let sheep = game.life.entity(&game.world, hunted.id).unwrap();
        game.go(lane(sheep.to.x() - corner.x() - 2, 59));
        assert_eq!(game.life.hurt(&mut game.world, hunted.id, 0), Ok(false));
        game.play(1);
    }
    assert_eq!(game.life.entity(&game.world, hunted.id).unwrap().to, lane(31, 59));
    assert_eq!(game.life.hurt(&mut game.world, hunted.id, 255), Ok(true));
    game.go(start);
    let mut game = game.reopen();
    assert_eq!(game.creatures("sheep").len(), herd.len() - 1);
    game.pass(1_201_000);
    assert_eq!(game.creatures("sheep").len(), herd.len());
}

#[test]
fn an_animal_that_is_taken_far_away_lives_on_and_its_spawn_point_regrows() {
    for is_hurt_first in [false, true] {
        let mut game = Game::new(living::meadow(), NO_MONSTERS);
        game.pass(1);
        let herd = game.creatures("sheep");
        let taken = herd.iter().min_by_key(|&&sheep| blocks_to(&game, sheep)).unwrap().id;
        if is_hurt_first {
            game.life.hurt(&mut game.world, taken, 1).unwrap();
        }
        let far = at(900, 20, 8);
        game.life.teleport(&mut game.world, taken, DimensionId::FIRST, far).unwrap();
        game.pass(1_199_000);
        assert_eq!(game.creatures("sheep").len(), herd.len() - 1);
        game.pass(2_000);
        assert_eq!(game.creatures("sheep").len(), herd.len());
        game.go(far);
        assert_eq!(game.creatures("sheep").iter().filter(|sheep| !sheep.is_wild).count(), 1);
    }
}

#[test]
fn an_animal_whose_teleport_is_refused_keeps_its_spawn_point() {
    let mut game = Game::new(living::meadow(), NO_MONSTERS);
    game.pass(1);
    let herd = game.creatures("sheep");
    let taken = herd.iter().min_by_key(|&&sheep| blocks_to(&game, sheep)).unwrap().id;
    let above_the_world = at(900, 0, 8).column().at(200);
    game.life.teleport(&mut game.world, taken, DimensionId::FIRST, above_the_world).unwrap_err();
    game.pass(1_201_000);
    assert_eq!(game.creatures("sheep").len(), herd.len());
}

#[test]
fn wild_animals_wander_and_none_is_doubled_or_lost_as_chunks_come_and_go() {
    let mut game = Game::new(living::meadow(), NO_MONSTERS);
    let herd = game.creatures("sheep");
    game.play(20);
    let moved =
        game.creatures("sheep").iter().zip(&herd).filter(|(now, then)| now.to != then.to).count();
    assert!(2 * moved > herd.len(), "{moved} of {}", herd.len());
    for x in [24, 40, -24, 8] {
        game.go(at(x, 0, 8));
        game.play(5);
    }
    game.go(at(900, 0, 8));
    game.go(at(8, 0, 8));
    assert_eq!(game.creatures("sheep").len(), herd.len());
}

#[test]
fn an_animal_flees_when_it_is_hit_and_a_fence_holds_it() {
    let mut game = Game::plain();
    let sheep = spawn(&mut game, at(9, 0, 8), "sheep");
    assert_eq!(game.life.hit(&mut game.world, &mut game.survivor, 0, sheep), Ok(false));
    game.play(4);
    assert!(blocks_to(&game, game.life.entity(&game.world, sheep).unwrap()) >= 7);

    game.fill(at(-2, 0, -2), at(2, 0, 2), "fence");
    game.fill(at(-1, 0, -1), at(1, 0, 1), "air");
    let penned = spawn(&mut game, at(0, 0, 0), "deer");
    game.life.set_entity_data(&mut game.world, penned, *b"Clover\0\0").unwrap();
    game.play(60);
    let game = game.reopen();
    let [deer] = game.creatures("deer")[..] else { panic!("there is one deer") };
    assert!(deer.to.x().abs() <= 1 && deer.to.z().abs() <= 1, "{deer:?}");
    assert_eq!(game.life.entity_data(&game.world, deer.id), Some(*b"Clover\0\0"));
}

#[test]
fn a_hostile_creature_finds_its_way_around_a_wall_and_not_through_one() {
    let mut game = Game::plain();
    game.fill(at(11, 0, 4), at(11, 1, 12), "stone");
    game.fill(at(11, 0, 4), at(15, 1, 4), "stone");
    game.fill(at(11, 0, 12), at(15, 1, 12), "stone");
    spawn(&mut game, at(13, 0, 8), "zombie");
    game.play(16);
    assert!(game.survivor.vitals.health < 20 && blocks_to(&game, game.creatures("zombie")[0]) <= 1);

    let mut game = Game::plain();
    game.fill(at(7, 0, 7), at(9, 1, 9), "stone");
    game.fill(at(8, 0, 8), at(8, 1, 8), "air");
    spawn(&mut game, at(14, 0, 8), "zombie");
    game.play(15);
    assert_eq!(
        (game.survivor.vitals.health, blocks_to(&game, game.creatures("zombie")[0])),
        (20, 2)
    );
}

#[test]
fn the_blows_of_a_pack_do_not_add_up() {
    let mut game = Game::plain();
    for (x, z) in [(7, 8), (9, 8), (8, 7), (8, 9)] {
        spawn(&mut game, at(x, 0, z), "zombie");
    }
    game.play(3);
    assert!((8..=11).contains(&game.survivor.vitals.health), "{:?}", game.survivor.vitals);
}

#[test]
fn monsters_come_at_night_where_no_lamp_is_and_go_at_dawn() {
    let monsters = |game: &Game| game.creatures("zombie").len() + game.creatures("skeleton").len();
    for has_lamps in [false, true] {
        let mut game = Game::new(living::plain(), LifeConfig::HANDHELD);
        game.fill(at(7, 0, 7), at(9, 2, 9), "stone");
        game.fill(at(8, 0, 8), at(8, 1, 8), "air");
        for index in (0..25).filter(|_| has_lamps) {
            game.set(at(index % 5 * 10 - 12, 3, index / 5 * 10 - 12), "lantern");
        }
        game.play(20);
        assert_eq!(monsters(&game), 0);
        let before = game.saved_bytes();
        game.pass(350_000);
        game.play(30);
        assert!(game.life.sky(&game.world).is_night());
        assert_eq!((monsters(&game), game.saved_bytes()), (if has_lamps { 0 } else { 4 }, before));
        game.pass(200_000);
        game.play(5);
        assert_eq!((monsters(&game), game.life.sky(&game.world).daylight), (0, 15));
    }
}

#[test]
fn townsfolk_keep_to_their_town() {
    let mut game = Game::new(presets::PLANET.blueprint(), NO_MONSTERS);
    let town = game.locate(Target::Town);
    game.survivor.set_creative(true);
    game.go(town.at(120));
    let folk = game.creatures("villager");
    assert!(folk.len() >= 3, "{}", folk.len());
    game.play(90);
    let now = game.creatures("villager");
    assert!(now.iter().zip(&folk).any(|(now, then)| now.to != then.to));
    assert!(now.iter().all(|villager| game.world.place_at(villager.to).is_some()), "{now:?}");
}

#[test]
fn an_entity_goes_through_a_portal_to_a_chunk_that_nobody_sees() {
    let mut game = Game::plain();
    let deer = spawn(&mut game, at(1, 0, 1), "deer");
    game.life.teleport(&mut game.world, deer, DimensionId::FIRST, at(900, 0, 8)).unwrap();
    assert_eq!(game.life.entity(&game.world, deer), None);
    let mut game = game.reopen();
    assert_eq!(game.creatures("deer").len(), 0);
    game.go(at(890, 0, 8));
    assert_eq!(game.creatures("deer").len(), 1);
    game.world.reset_chunk(at(900, 0, 8).chunk()).unwrap();
    game.settle();
    assert_eq!(game.creatures("deer").len(), 0);
}
