//! Chunks without edits, whose light is worked out without their blocks.

use super::*;
use terrella::blueprint::{Setting, Shape, Source};
use terrella::chunk::Chunk;
use terrella::terrain::{Cache, Generator};
use terrella::{ChunkPos, Palette, Surroundings};

/// `continent` with clear soil, shining ore and crowns, hollow veins, and lava in its lower caves.
fn odd(height: WorldHeight) -> Blueprint<'static> {
    let source =
        |preset| presets::SOURCES[presets::ALL.iter().position(|&it| it == preset).unwrap()];
    let (Source { blocks, styles, items, .. }, land) =
        (source(presets::PLANET), source(presets::CONTINENT));
    let top = height.blocks() as i32;
    let settings = land.settings.with(&[
        (Setting::Edition, 2),
        (Setting::Height, top),
        (Setting::Highest, top - 4),
        (Setting::Relief, top * 3 / 4),
        (Setting::LavaLevel, top / 4),
        (Setting::LavaBlock, block("lava").id().index() as i32),
    ]);
    let (biomes, resources) = (land.biomes.to_vec().leak(), land.resources.to_vec().leak());
    for (biome, name) in biomes.iter_mut().zip(["glass", "dirt", "magma"].iter().cycle()) {
        biome.soil = block(name).id();
    }
    for (row, name) in resources.iter_mut().zip(["lantern", "air", "stone"].iter().cycle()) {
        let part = if row.shape == Shape::Vein { &mut row.block } else { &mut row.crown };
        *part = block(name).id();
    }
    let source = Source { settings, blocks, styles, items, biomes, resources, ..land };
    source.encode(vec![0; source.encoded_len()].leak()).unwrap()
}

#[test]
fn generated_land_has_the_light_of_its_blocks() {
    let mut lamplit_chunks = 0;
    for blueprint in [PLANET, presets::CONTINENT.blueprint()].into_iter().chain(HEIGHTS.map(odd)) {
        let (palette, height) = (Palette::new(Seed(3), blueprint), blueprint.height());
        let mut lighter = palette.lighter(workspace(height, 9)).unwrap();
        let mut cache = vec![0; Cache::Desktop.words()];
        let mut generator = Generator::new(Seed(3), blueprint, &mut cache).unwrap();
        for step in 0..5 {
            let mut chunks = [Chunk::EMPTY; 9];
            for (index, chunk) in (0..).zip(&mut chunks) {
                generator.generate(ChunkPos::new(7 * step + index % 3, index / 3).unwrap(), chunk);
            }
            let view =
                |dx: i32, dz: i32| Some(palette.view(&chunks[(4 + 3 * dz + dx) as usize], &[]));
            let blocks = &mut Surroundings::new(view);
            let (expected, light) =
                (Flooded::new(&blueprint, height.blocks(), blocks), lighter.light(blocks));
            assert_equal(light, &expected);
            let mut places = LocalColumn::all().flat_map(|at| (0..64).map(move |y| at.at(y)));
            lamplit_chunks += usize::from(places.any(|at| light.at(at).lamp > 0));
        }
    }
    assert!(lamplit_chunks >= 10, "only {lamplit_chunks} chunks try the lamps");
}
