//! Every blueprint that passes the check generates sound columns, without a panic.

use crate::map::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use terrella::blueprint::*;
use terrella::terrain::{Cache, Generator, Search, Target};
use terrella::{Block, Budget, Seed, WORLD_LIMIT, chunk::Chunk};

/// Overflows hide at the ends of a range.
fn extreme(least: i32, most: i32) -> impl Strategy<Value = i32> {
    prop_oneof![Just(least), Just(most), least..=most]
}

fn change() -> impl Strategy<Value = (Setting, i32)> {
    let numeric: Vec<_> =
        Setting::ALL.iter().copied().filter(|setting| setting.info().unit != Unit::Block).collect();
    prop::sample::select(numeric).prop_flat_map(|setting| {
        (Just(setting), extreme(*setting.range().start(), *setting.range().end()))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_accepted_blueprint_generates(
        preset in prop_oneof![0..5usize, Just(5)],
 size in prop::option::weighted(0.2, (extreme(1, 60_000), extreme(1, 60_000))),
        tall: bool,
        changes in prop::collection::vec(change(), 0..40),
        seed: i64,
        (x, z) in (extreme(-WORLD_LIMIT, WORLD_LIMIT), extreme(-WORLD_LIMIT, WORLD_LIMIT)),
        lift in extreme(-32, 32),
        pins in prop::collection::vec((-40..40, -40..40, prop::sample::select(CellKind::ALL)), 0..4),
        picture in prop::option::of((extreme(1_250, 10_240_000), extreme(0, 16_384), any::<[u8; 8]>(), any::<bool>())),
    ) {
        let near = |at: i32, by: i32| (at + by).clamp(-WORLD_LIMIT, WORLD_LIMIT);
        let mut source = presets::SOURCES[preset];
        source.settings.set(Setting::Height, if tall { 256 } else { source.settings.get(Setting::Height) });
        if let Some((width, depth)) = size {
            source.settings = source.settings.with(&[(Setting::WorldWidth, width), (Setting::WorldDepth, depth)]);
        }
        let biomes: Vec<_> = source.biomes.iter().zip([lift, 0, -lift].into_iter().cycle()).map(|(&biome, lift)| BiomeDef { lift: lift as i8, ..biome }).collect();
        let pins: Vec<_> = pins.into_iter().zip(["a", "b", "c"]).map(|((dx, dz, kind), name)| PinDef { name, x: near(x, dx), z: near(z, dz), kind }).collect();
        let images: Vec<_> = picture.iter().map(|(scale, fade, pixels, is_near)| ImageDef {
            kind: ImageKind::Height16, x: if *is_near { near(x, -9) } else { -x }, z: near(z, 3), width: 2, rows: 2,
            scale: *scale as u32, influence: 10_000, fade: *fade as u16, pixels,
        }).collect();
        source = Source { biomes: &biomes, pins: &pins, images: &images, ..source };
        let mut bytes = vec![0; source.encoded_len() + 5 * Setting::ALL.len()];
        prop_assume!(source.encode(&mut bytes).is_ok());
        for change in changes {
            let changed = Source { settings: source.settings.with(&[change]), ..source };
            if changed.encode(&mut bytes).is_ok() {
                source = changed;
            }
        }

        let blueprint = source.encode(&mut bytes).unwrap();
        let mut workspace = vec![0; Cache::Large.words()];
        let mut generator = Generator::new(Seed(seed), blueprint, &mut workspace).unwrap();
        let (mut chunk, mut blocks) = (Chunk::EMPTY, vec![Block::AIR; blueprint.height().chunk_blocks()]);
        for place in [at((x, z)), at((near(x, -20), near(z, 20)))] {
            generator.generate(place.chunk(), &mut chunk);
            generator.blocks().fill_chunk(&chunk, &|_| false, &mut blocks);
            prop_assert_eq!(generator.survey(place).column, chunk.column(place.local()));
            for (column, blocks) in chunk.columns().iter().zip(blocks.chunks(blueprint.height().blocks())) {
                prop_assert!(column.height() > 0 && column.water().is_none_or(|water| water > column.height()));
                prop_assert!(usize::from(column.surface()) < blocks.len() && blocks[0] != Block::AIR);
            }
        }
        for target in [Target::Spawn, Target::Town, Target::River] {
            _ = Search::new(target, at((x, z)), 24).resume(&mut generator, &mut chunk, &mut Budget::new(50_000));
        }
    }
}
