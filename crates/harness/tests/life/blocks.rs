//! What falls, drops, grows, smelts and rings.

use super::*;
use terrella::{EditError, Face, Feature};

#[test]
fn sand_falls_also_after_a_cut_that_came_before_its_fall() {
    let mut game = Game::plain();
    game.fill(at(3, 4, 3), at(3, 6, 3), "sand");
    game.set(at(3, 3, 3), "planks");
    game.settle();
    assert_eq!(game.name(at(3, 6, 3)), "sand");
    game.set(at(3, 3, 3), "air");
    let game = game.reopen();
    assert_eq!(
        [0, 1, 2, 3, 4].map(|rise| game.name(at(3, rise, 3))),
        ["sand", "sand", "sand", "air", "air"]
    );
}

#[test]
fn what_stood_on_a_block_or_hung_on_it_drops() {
    let mut game = Game::plain();
    game.set(at(0, 0, 0), "planks");
    game.hold("torch", 2);
    for (pos, facing) in [(at(0, 1, 0), Face::Up), (at(-1, 0, 0), Face::West)] {
        game.life.place(&mut game.world, &mut game.survivor, 0, pos, facing).unwrap();
    }
    game.hold("door", 2);
    let floating =
        game.life.place(&mut game.world, &mut game.survivor, 0, at(4, 1, 0), Face::North);
    assert_eq!(floating, Err(EditError::NoSupport));
    game.life.place(&mut game.world, &mut game.survivor, 0, at(4, 0, 0), Face::North).unwrap();
    game.settle();
    assert_eq!((game.blocks_of("torch"), game.blocks_of("door")), (2, 2));
    game.set(at(0, 0, 0), "air");
    game.set(at(4, -1, 0), "air");
    game.play(1);
    assert_eq!((game.blocks_of("torch"), game.blocks_of("door")), (0, 0));
    assert_eq!((game.lying("torch"), game.lying("door")), (2, 1));
}

#[test]
fn a_felled_tree_goes_with_its_crown_however_it_was_cut() {
    let mut game = Game::new(living::meadow(), LifeConfig::HANDHELD);
    let tree = |game: &Game, step: i32| {
        let columns =
            (0..256).map(|index| ColumnPos::new(16 * step + index % 16, index / 16).unwrap());
        let tiles = columns.map(|column| (column, game.world.tile(column).unwrap()));
        let mut feet = tiles
            .filter(|(_, tile)| matches!(tile.feature, Some(Feature::Resource(_))))
            .map(|(column, tile)| column.at(tile.height));
        feet.find(|&foot| game.name(foot) == "log")
    };
    for by_survivor in [true, false] {
        let foot = (0..200).find_map(|step| {
            game.go(at(16 * step, 30, 0));
            tree(&game, step)
        });
        let foot = foot.unwrap();
        let logs = (0..12)
            .take_while(|&rise| game.name(foot.offset(0, rise, 0).unwrap()) == "log")
            .count() as u32;
        if by_survivor {
            game.dig(foot)
        } else {
            game.set(foot, "air")
        }
        game.settle();
        assert!(game.world.chunk(foot.chunk()).unwrap().is_cleared(foot.local().column));
        assert_eq!(if by_survivor { game.in_bag("log") } else { game.lying("log") + 1 }, logs);
    }
}

fn plant(game: &mut Game, seed: &str, pos: BlockPos) {
    game.hold(seed, 1);
    game.life.place(&mut game.world, &mut game.survivor, 0, pos, Face::Up).unwrap();
    game.settle();
}

#[test]
fn a_crop_grows_the_same_whether_the_player_stays_or_leaves() {
    let stages = [true, false].map(|stays| {
        let mut game = Game::plain();
        plant(&mut game, "seeds", at(2, 0, 2));
        [30, 40, 50, 20].map(|seconds| {
            game.go(if stays { at(8, 0, 8) } else { at(900, 0, 8) });
            (0..seconds).for_each(|_| game.pass(1_000));
            game.go(at(8, 0, 8));
            game.name(at(2, 0, 2))
        })
    });
    assert_eq!(stages, [["wheat_sprout", "wheat_young", "wheat_young", "wheat"]; 2]);
}

#[test]
fn only_a_ripe_crop_gives_grain_and_its_successor_starts_anew() {
    let (mut game, pos) = (Game::plain(), at(2, 0, 2));
    plant(&mut game, "seeds", pos);
    game.dig(pos);
    assert_eq!((game.in_bag("seeds"), game.in_bag("wheat")), (1, 0));
    plant(&mut game, "seeds", pos);
    game.pass(130_000);
    game.dig(pos);
    assert!(game.in_bag("wheat") > 0);
    game.hold("seeds", 2);
    game.life.place(&mut game.world, &mut game.survivor, 0, pos, Face::Up).unwrap();
    assert_eq!(game.name(pos), "wheat_sprout");
    game.set(at(5, -1, 5), "stone");
    let on_stone = game.life.place(&mut game.world, &mut game.survivor, 0, at(5, 0, 5), Face::Up);
    assert_eq!(on_stone, Err(EditError::NoSoil));
}

#[test]
fn a_sapling_becomes_a_tree_that_can_be_felled() {
    let mut game = Game::plain();
    plant(&mut game, "sapling", at(15, 0, 15));
    game.pass(200_000);
    assert_eq!(game.name(at(15, 0, 15)), "sapling");
    let mut game = game.reopen();
    game.pass(60_000);
    assert_eq!((game.blocks_of("log"), game.blocks_of("leaves")), (5, 54));
    game.dig(at(15, 1, 15));
    game.settle();
    assert_eq!((game.blocks_of("log"), game.blocks_of("leaves"), game.in_bag("log")), (0, 0, 5));
}

#[test]
fn a_furnace_smelts_as_far_while_nobody_is_there() {
    let results = [true, false].map(|stays| {
        let (mut game, pos) = (Game::plain(), at(1, 0, 1));
        game.set(pos, "furnace");
        let load =
            [("raw_iron", 20), ("coal", 2)].map(|(name, count)| ItemStack::new(item(name), count));
        game.world.set_chest(pos, &load).unwrap();
        game.pass(0);
        game.pass(3_000);
        assert_eq!(Life::smelting(&game.world, pos), Some(128));
        [60, 200].map(|seconds| {
            game.go(if stays { at(8, 0, 8) } else { at(900, 0, 8) });
            (0..seconds).for_each(|_| game.pass(1_000));
            game.go(at(8, 0, 8));
            ["raw_iron", "coal", "iron"]
                .map(|name| count(game.world.chest(pos).unwrap().into_iter(), name))
        })
    });
    assert_eq!(results, [[[10, 0, 10], [4, 0, 16]]; 2]);
}

#[test]
fn a_timer_is_saved_rings_once_and_goes_with_its_block() {
    let mut game = Game::plain();
    for (pos, tag) in [(at(1, -1, 1), 3), (at(2, -1, 1), 0)] {
        game.life.set_timer(&mut game.world, pos, tag, Some(10)).unwrap();
    }
    assert_eq!(
        game.life.set_timer(&mut game.world, at(1, -1, 1), 16, Some(1)),
        Err(EditError::NoSuchTimer)
    );
    game.set(at(2, -1, 1), "planks");
    game.pass(9_000);
    assert_eq!(game.life.take_timer(&mut game.world), None);
    let mut game = game.reopen();
    game.pass(5_000);
    let timer = game.life.take_timer(&mut game.world).unwrap();
    assert_eq!((timer.pos, timer.tag, timer.due_seconds), (at(1, -1, 1), 3, 10));
    assert_eq!(game.life.take_timer(&mut game.world), None);
    let mut game = game.reopen();
    assert_eq!(game.life.take_timer(&mut game.world), None);
}
