//! What a game seen from above builds on: steps from block to block, and deeds of its own.

use super::*;
use std::collections::BTreeSet;
use terrella::blueprint::presets;
use terrella::life::Walker;
use terrella::terrain::Target;
use terrella::{Dimension, DimensionId, EditError, Face, Opening};

const GOLD: u8 = 9;

#[test]
fn a_step_climbs_one_block_falls_any_way_and_swims() {
    let mut game = Game::plain();
    type Blocks = &'static [(i32, i32, &'static str)];
    let cases: [(Blocks, Option<i32>); 8] = [
        (&[], Some(0)),
        (&[(1, 0, "stone")], Some(1)),
        (&[(1, 0, "stone"), (1, 2, "stone")], None),
        (&[(1, 0, "stone"), (0, 2, "stone")], None),
        (&[(1, 1, "stone")], None),
        (&[(1, 0, "fence")], None),
        (&[(1, -1, "air"), (1, -2, "air"), (1, -3, "flower")], Some(-3)),
        (&[(1, -1, "air"), (1, -2, "water"), (1, -3, "water")], Some(-2)),
    ];
    for (z, (blocks, rise)) in (0..).zip(cases) {
        blocks.iter().for_each(|&(x, y, name)| game.set(at(x, y, z), name));
        let next = Walker::next_block(&game.world.view(), at(0, 0, z), Face::East);
        assert_eq!(next, rise.map(|rise| at(1, rise, z)), "{blocks:?}");
    }
    assert_eq!(Walker::next_block(&game.world.view(), at(900, 0, 0), Face::East), None);
    assert_eq!(Walker::next_block(&game.world.view(), at(0, 0, 0), Face::Up), None);
}

fn within_reach(world: &World<'_>, from: BlockPos) -> BTreeSet<BlockPos> {
    let (mut seen, mut open) = (BTreeSet::from([from]), vec![from]);
    while let Some(pos) = open.pop() {
        let next = Face::HORIZONTAL.map(|side| Walker::next_block(&world.view(), pos, side));
        open.extend(next.into_iter().flatten().filter(|&next| seen.insert(next)));
    }
    seen
}

#[test]
fn steps_lead_from_a_dungeons_door_to_its_loot_and_back() {
    let mut game = Game::new(presets::PLANET.blueprint(), LifeConfig::HANDHELD);
    let column = game.locate(Target::Dungeon);
    game.world.load_around(column).unwrap();
    let (world, door) = (&game.world, column.at(game.world.tile(column).unwrap().floor));
    let is_at_loot = |pos: &BlockPos| {
        let chest = world.chest(pos.offset(1, 0, 0).unwrap());
        pos.y() < door.y() - 8 && chest.is_some_and(|slots| slots.iter().any(|it| !it.is_empty()))
    };
    let deep = within_reach(world, door).into_iter().find(is_at_loot).expect("no chest is reached");
    assert!(within_reach(world, deep).contains(&door));
}

#[test]
fn a_sale_changes_the_bag_and_the_gold_together_or_not_at_all() {
    let mut game = Game::plain();
    game.hold("wheat", 5);
    let sell = |game: &mut Game, gold: &[u8]| {
        game.survivor.batch(&mut game.world, |batch, seller| {
            batch.bag(seller.slots_mut()).take(0, 2).unwrap();
            batch.set_record(GOLD, gold)
        })
    };
    assert_eq!(sell(&mut game, &[0; 60_000]), Err(EditError::RecordsFull));
    assert_eq!((game.in_bag("wheat"), game.world.record(GOLD)), (5, None));
    sell(&mut game, &[24]).unwrap();
    assert_eq!(Survivor::load(&mut game.world, LOCKER, 9).unwrap().unwrap().slot(0).count(), 3);
    assert_eq!((game.in_bag("wheat"), game.world.record(GOLD)), (3, Some(&[24][..])));
}

#[test]
fn a_survivors_viewer_and_deeds_follow_it_into_another_dimension() {
    let config = Config { generator_bytes: 2 * CONFIG.generator_bytes, ..CONFIG.with_viewers(2) };
    let (mut memory, mut others) = (vec![0; config.words()], [Dimension::new(living::plain())]);
    let opening = Opening::new(&config, living::plain()).dimensions(&mut others);
    let mut world = opening.unsaved(&mut memory, Seed(7)).unwrap();
    let (own, below, pos) = (world.add_viewer(0).unwrap(), DimensionId(1), at(15, 0, 8));
    let mut survivor = Survivor::new(&world, LOCKER, 9, pos);
    // The square lags behind a walker, so that pacing at a border loads nothing.
    for (dimension, x, centre) in
        [(below, 15, 0), (below, 16, 0), (DimensionId::FIRST, 16, 1), (below, 15, 0)]
    {
        survivor.enter(dimension, Point::floor_centre(at(x, 0, 8)));
        survivor.move_viewer(world.select(own).unwrap()).unwrap();
        assert_eq!((world.dimension_id(), world.centre().x()), (dimension, centre));
    }
    world.select(terrella::ViewerId::FIRST).unwrap().load_around(pos.column()).unwrap();
    let brick = Block::new(block("brick"));
    survivor.batch(&mut world, |batch, _| batch.set_block(pos, brick)).unwrap();
    assert_eq!(
        (world.block(pos), world.dimension(below).unwrap().block(pos)),
        (Some(Block::AIR), Some(brick))
    );
    survivor.enter(DimensionId(2), survivor.feet());
    assert_eq!(survivor.move_viewer(&mut world), Err(terrella::ViewerError::NoSuchDimension));
}
