//! Liquids flow, drain and harden.

use super::*;
use terrella::{ChunkPos, Terrain};
use terrella_harness::living::assert_settled;

#[test]
fn a_bucket_wets_a_diamond_across_chunks_and_drains_when_it_is_filled_again() {
    let (mut game, source) = (Game::plain(), at(15, 0, 0));
    game.hold("water_bucket", 1);
    game.life.use_item(&mut game.world, &mut game.survivor, 0, Some(source)).unwrap();
    game.settle();
    assert_eq!((game.blocks_of("water"), game.in_bag("bucket")), (113, 1));
    let levels = [0, 1, 4, 7].map(|east| game.world.block(at(15 + east, 0, 0)).unwrap().flow());
    assert_eq!(levels, [0, 7, 4, 1]);
    assert_eq!(game.world.tile(at(17, 0, -2).column()).unwrap().terrain, Terrain::Lake);
    assert!(game.world.is_mesh_stale(ChunkPos::new(1, -1).unwrap()));

    let mut game = game.reopen();
    assert_eq!(game.blocks_of("water"), 113);
    let flowing = game.life.use_item(&mut game.world, &mut game.survivor, 0, Some(at(16, 0, 0)));
    assert_eq!(flowing, Err(terrella::EditError::WrongBlock));
    game.life.use_item(&mut game.world, &mut game.survivor, 0, Some(source)).unwrap();
    game.settle();
    assert_eq!((game.blocks_of("water"), game.in_bag("water_bucket")), (0, 1));
}

#[test]
fn water_falls_into_a_pit_and_a_dam_holds_it_back() {
    let mut game = Game::plain();
    game.fill(at(0, -1, 0), at(12, -1, 0), "air");
    game.fill(at(3, -6, 0), at(3, -1, 0), "air");
    game.set(at(0, -1, 0), "water");
    game.settle();
    assert_eq!([at(3, -6, 0), at(4, -1, 0)].map(|pos| game.name(pos)), ["water", "air"]);
    game.set(at(2, -1, 0), "planks");
    game.settle();
    assert_eq!(game.blocks_of("water"), 2);
}

#[test]
fn generated_water_rests_until_someone_digs_beside_it() {
    let mut game = Game::new(living::meadow(), LifeConfig::HANDHELD);
    let is_bank = |game: &Game, column: ColumnPos| {
        let (lake, land) = (game.world.tile(column)?, game.world.tile(column.offset(1, 0).ok()?)?);
        lake.water
            .filter(|&level| land.water.is_none() && land.height >= level)
            .map(|level| column.at(level - 1))
    };
    let lake = (0..200).find_map(|step| {
        game.go(at(16 * step, 0, 0));
        (0..256).find_map(|index| {
            is_bank(&game, ColumnPos::new(16 * step + index % 16, index / 16).unwrap())
        })
    });
    let (lake, bank) = (lake.unwrap(), lake.unwrap().offset(1, 0, 0).unwrap());
    assert_eq!(assert_settled(&game.world, lake.chunk()), 0);
    game.world.set_block(bank, Block::AIR).unwrap();
    game.settle();
    assert_eq!(game.world.block(bank), Some(Block::new(block("water")).with_flow(7)));
    assert!(assert_settled(&game.world, bank.chunk()) > 0);
}

#[test]
fn lava_meets_water_as_stone_that_stays() {
    let mut game = Game::plain();
    game.set(at(12, 0, 4), "water");
    game.set(at(21, 0, 4), "lava");
    game.settle();
    assert_eq!([19, 20, 21].map(|x| game.name(at(x, 0, 4))), ["water", "stone", "lava"]);
    game.set(at(12, 0, 4), "air");
    game.set(at(21, 1, 4), "water");
    game.settle();
    game.set(at(21, 1, 4), "air");
    let game = game.reopen();
    assert_eq!([19, 20, 21].map(|x| game.name(at(x, 0, 4))), ["air", "stone", "stone"]);
    assert_eq!(game.blocks_of("lava"), 0);
}

#[test]
fn any_budget_and_order_of_loading_settle_alike() {
    for seed in 0..6 {
        let (mut game, mut rng) = (
            Game::new(living::meadow(), LifeConfig { flow: 4_096, ..LifeConfig::HANDHELD }),
            fastrand::Rng::with_seed(seed),
        );
        for _ in 0..40 {
            let column = ColumnPos::new(rng.i32(-6..22), rng.i32(-6..22)).unwrap();
            let pos = column.at(game.world.tile(column).unwrap().height - 2 + rng.u8(..5));
            match rng.u8(..8) {
                0 => game.set(pos, "water"),
                1 | 2 => game.set(pos, "lava"),
                3 => game.set(pos, "planks"),
                _ => game.fill(pos, pos.offset(rng.i32(0..4), -rng.i32(0..4), 1).unwrap(), "air"),
            }
        }
        game.world.close().unwrap();
        let settled = [(1, 8), (300, -40), (u32::MAX, 60)].map(|(units, from)| {
            let mut game = Game::open(game.blueprint, game.sizes, game.medium.fork(0));
            game.world.load_around(ColumnPos::new(500, 0).unwrap()).unwrap();
            // It walks up to the place while the chunks come, and the rules see each as it does.
            for x in (0..=8).map(|step| from + (8 - from) * step / 8) {
                for _ in 0..20 {
                    game.world
                        .tick(ColumnPos::new(x, 8).unwrap(), 0, &mut Budget::new(1_500))
                        .unwrap();
                    game.update(units);
                }
            }
            game.world.load_around(at(8, 0, 8).column()).unwrap();
            game.settle_by(units);
            assert!(assert_settled(&game.world, ChunkPos::ORIGIN) > 0);
            let mut blocks = vec![Block::AIR; game.world.height().chunk_blocks()];
            game.world.chunk(ChunkPos::ORIGIN).unwrap().fill(&mut blocks);
            blocks
        });
        assert!(settled.iter().all(|blocks| *blocks == settled[0]), "seed {seed}");
    }
}

#[test]
fn stone_leaves_the_last_quarter_of_the_save_alone() {
    let mut game = Game::plain();
    let filler = game.world.counters().room_bytes.unwrap() as usize - 2_000;
    for (index, bytes) in vec![7; filler].chunks(3_000).enumerate() {
        game.world.set_chunk_data(ChunkPos::new(90, index as i32).unwrap(), 0, bytes).unwrap();
        game.world.commit().unwrap();
    }
    game.set(at(12, 0, 4), "water");
    game.set(at(21, 0, 4), "lava");
    let before = game.saved_bytes();
    game.settle();
    assert_eq!((game.name(at(20, 0, 4)), game.saved_bytes()), ("stone", before));
}

#[test]
fn a_follower_derives_the_same_water_and_changes_nothing() {
    let mut game = Game::plain();
    game.set(at(0, 0, 0), "water");
    game.set(at(20, 5, 20), "sand");
    while !game.life.is_settled(&game.world) {
        game.life.follow(&mut game.world, &mut Budget::new(5_000));
    }
    assert_eq!((game.blocks_of("water"), game.name(at(20, 5, 20))), (113, "sand"));
}
