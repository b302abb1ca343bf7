//! Each preset is the world that its description promises.

use crate::map::*;
use std::collections::{HashMap, HashSet};
use terrella::Terrain;
use terrella::blueprint::Setting;
use terrella::blueprint::presets::Preset;
use terrella::terrain::Cache;

#[test]
fn patchwork_gives_each_region_the_biome_of_its_md5_weight() {
    let map = Map::new(2981560909910880916, built(PATCHWORK), (0, 0), 112);
    let row = |x: i32, regions: i32| {
        (0..regions).map(|z| map.biome((x * 10, z * 10))).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        row(0, 10),
        "beach ocean ocean beach forest ocean grassland forest forest grassland"
    );
    assert_eq!(row(1, 5), "ocean grassland ocean forest beach");
    for (x, z) in map.places() {
        assert_eq!(map.column((x, z)).height(), map.column((x / 10 * 10, z / 10 * 10)).height());
        assert_eq!(map.biome((x, z)), map.biome((x / 10 * 10, z / 10 * 10)));
    }
}

#[test]
fn patchwork_weighs_regions_below_zero_and_far_away_by_their_text() {
    use md5::{Digest, Md5};
    for corner in CORNERS {
        let map = Map::new(i64::MIN, built(PATCHWORK), corner, 160);
        for (x, z) in map.places().step_by(7) {
            let digest =
                Md5::digest(format!("({},{},{})", x.div_euclid(10), z.div_euclid(10), i64::MIN));
            let weight = u128::from_be_bytes(digest.into()) as f64 / 2f64.powi(128);
            let rank = [0.25, 0.35, 0.6].iter().filter(|&&bound| weight >= bound).count();
            assert_eq!(map.biome((x, z)), ["ocean", "beach", "grassland", "forest"][rank]);
            assert_eq!(map.column((x, z)).terrain() == Terrain::Ocean, rank == 0);
        }
    }
}

#[test]
fn classic_follows_its_climate_table_and_blends_its_lifts() {
    let map = Map::new(4, built(CLASSIC), (-512, -512), 1024);
    let mut seen = HashSet::new();
    for place in map.places().step_by(11) {
        let survey = map.survey(place);
        let (biome, top) = match (survey.temperature, survey.moisture) {
            (5_500.., ..4_500) => ("desert", &["sand"; 4][..]),
            (5_500.., 5_500..) => ("jungle", &["grass"][..]),
            (..4_000, 5_500..) => ("snow", &["snow"][..]),
            (..4_000, ..4_500) => ("tundra", &["snow"][..]),
            _ => ("plains", &["grass"][..]),
        };
        assert_eq!(map.biome(place), biome);
        let height = usize::from(survey.column.height());
        assert!((1..=60).contains(&height));
        if survey.column.is_land() {
            let expected = ["stone"].iter().chain(top).map(|name| map.block(name));
            assert!(expected.eq(map.blocks(place)[height - top.len() - 1..height].iter().copied()));
        }
        seen.insert(biome);
    }
    assert_eq!(seen.len(), 5);

    let level: Vec<_> = CLASSIC
        .biomes
        .iter()
        .map(|&biome| terrella::blueprint::BiomeDef { lift: 0, ..biome })
        .collect();
    let unlifted = Map::new(
        4,
        built(terrella::blueprint::Source { biomes: &level, ..CLASSIC }),
        (-512, -512),
        1024,
    );
    let lift = |place| {
        i32::from(map.survey(place).fine_height) - i32::from(unlifted.survey(place).fine_height)
    };
    assert!(map.share(|place| map.biome(place) == "desert", |place| lift(place) > 256) > 0.9);
    assert!(map.share(|place| map.biome(place) == "jungle", |place| lift(place) < -256) > 0.9);
    assert!(
        map.places()
            .filter(|&place| map.margin(place) > 0)
            .all(|(x, z)| (lift((x, z)) - lift((x + 1, z))).abs() < 200)
    );
}

#[test]
fn provinces_has_its_shares_and_one_biome_a_cell() {
    let mut terrains = HashMap::new();
    let mut generator = generator(1, built(PROVINCES), Cache::Large);
    for step in 0..10_000 {
        *terrains
            .entry(generator.survey(at((step % 100 * 331, step / 100 * -331))).column.terrain())
            .or_insert(0) += 1;
    }
    assert!((2_600..3_000).contains(&terrains[&Terrain::Ocean]), "{terrains:?}");
    assert!((700..900).contains(&terrains[&Terrain::Lake]), "{terrains:?}");

    let map = Map::new(1, built(PROVINCES), (-512, -512), 1024);
    for (biome, feature, share) in [
        ("forest", "tree", 0.35),
        ("forest", "bush", 0.35),
        ("snow", "iron", 0.28),
        ("desert", "gold", 0.2),
    ] {
        let found =
            map.share(|place| map.biome(place) == biome, |place| map.feature(place) == feature);
        assert!((found - share).abs() < 0.01, "{found} of {biome} is {feature}");
    }
    let mut biomes = HashMap::new();
    for place in map.places() {
        let column = map.column(place);
        assert_eq!(
            *biomes.entry(map.survey(place).cell.unwrap()).or_insert(column.biome()),
            column.biome()
        );
        assert_eq!(
            map.blueprint.is_passable(column.terrain(), column.feature()),
            column.terrain() != Terrain::Ocean
        );
        assert!(column.is_land() || column.feature().is_none());
    }
    assert!(biomes.len().abs_diff(1024 * 1024 / 144) < 300, "{} cells", biomes.len());
}

#[test]
fn an_ocean_can_be_filled_with_lava() {
    let lava = built(PROVINCES).block_id("lava").unwrap();
    let map = Map::new(
        1,
        tuned(PROVINCES, &[(Setting::OceanBlock, lava.index() as i32)]),
        (-256, -256),
        512,
    );
    for (terrain, liquid) in [(Terrain::Ocean, "lava"), (Terrain::Lake, "water")] {
        let place = map.places().find(|&place| map.column(place).terrain() == terrain).unwrap();
        assert_eq!(map.blocks(place)[usize::from(map.column(place).height())], map.block(liquid));
    }
}

#[test]
fn continent_is_45_to_75_percent_land_and_every_biome_occurs() {
    for source in [CONTINENT, CELLS] {
        let mut seen = HashSet::new();
        for seed in 0..4 {
            let mut generator =
                generator(seed, tuned(source, &[(Setting::Towns, 0)]), Cache::Large);
            let columns = (0..1_600)
                .map(|step| generator.survey(at((step % 40 * 401, step / 40 * 401))).column);
            let land = columns
                .inspect(|column| _ = seen.insert(column.biome()))
                .filter(|column| column.is_land())
                .count();
            assert!(
                source.biomes == CELLS.biomes || (720..1_200).contains(&land),
                "seed {seed}: {land} of 1,600"
            );
        }
        assert_eq!(seen.len(), source.biomes.len());
    }
}

#[test]
fn poisson_sites_and_each_kernel_give_other_cells() {
    let heights = |changes: &[(Setting, i32)]| {
        let map = Map::new(1, tuned(CELLS, changes), (0, 0), 256);
        let steps = map.places().filter(|&place| map.margin(place) > 0).map(|(x, z)| {
            u64::from(map.survey((x, z)).fine_height.abs_diff(map.survey((x + 1, z)).fine_height))
                .pow(2)
        });
        steps.sum::<u64>()
    };
    let bare =
        [(Setting::Rivers, 0), (Setting::Towns, 0), (Setting::Dome, 0), (Setting::PeakLift, 0)];
    let [raw, weighted, mean] =
        [(Setting::SmoothingRounds, 0), (Setting::Kernel, 1), (Setting::Kernel, 0)]
            .map(|change| heights(&[&bare[..], &[change]].concat()));
    assert!(raw > weighted && weighted > mean, "{raw} {weighted} {mean}");

    // Sites that keep their distance leave no cell small.
    let smallest = |scatter| {
        let map = Map::new(1, tuned(CELLS, &[(Setting::Scatter, scatter)]), (0, 0), 1024);
        let mut cells = HashMap::<_, (u32, bool)>::new();
        for place in map.places() {
            let (size, is_cut) = cells.entry(map.survey(place).cell).or_default();
            (*size, *is_cut) = (*size + 1, *is_cut || map.margin(place) == 0);
        }
        cells.into_values().filter(|cell| !cell.1).min().unwrap().0
    };
    assert!(smallest(1) > smallest(0) && smallest(1) > 450, "{} {}", smallest(1), smallest(0));
}

fn hashes_of(presets: &[Preset]) -> String {
    use md5::{Digest, Md5};
    let mut lines = String::new();
    for preset in presets {
        for corner in CORNERS {
            let map = Map::new(20240601, preset.blueprint(), corner, 64);
            let (mut columns, mut blocks) = (Md5::new(), Md5::new());
            for place in map.places() {
                columns.update(map.column(place).bits().to_le_bytes());
                map.blocks(place)
                    .iter()
                    .for_each(|block| blocks.update(block.bits().to_le_bytes()));
            }
            let (name, columns, blocks) = (preset.name(), columns.finalize(), blocks.finalize());
            lines +=
                &format!("{name:9} columns {columns:.12x} blocks {blocks:.12x} from {corner:?}\n");
        }
    }
    lines
}

#[test]
fn chunk_hashes() {
    let (released, newer) = terrella::blueprint::presets::ALL.split_at(5);
    let lines = hashes_of(released);
    insta::with_settings!({snapshot_path => "../../../../snapshots", prepend_module_to_snapshot => false}, {
        insta::assert_snapshot!(lines);
        insta::assert_snapshot!("planet_chunk_hashes", hashes_of(newer));
    });
}
