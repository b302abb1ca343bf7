//! The quads of a chunk on land, which a 64-bit CPU finds with vectors and the others without.

use check::Digest;
use terrella::mesh::{Mesher, Options};
use terrella::{Config, Seed, World, WorldHeight, blueprint::presets};

const CONFIG: Config = Config { edits: 16, update_bytes: 0, ..Config::new(1) };

#[inline(never)]
pub fn check(seed: Seed, memory: &mut [u32]) {
    let workspace = board::static_words!(Mesher::workspace_words(WorldHeight::H128));
    for preset in [presets::CONTINENT, presets::PLANET] {
        let blueprint = preset.blueprint();
        let world = &mut World::new(memory, &CONFIG, seed, blueprint);
        let world = world.as_mut().expect("the memory is enough");
        let start = world.spawn().expect("the world has land");
        world.load_around(start).expect("there is no medium");
        let mut mesher = Mesher::new(&blueprint, workspace).expect("the workspace fits");
        let (mut digest, mut quads) = (Digest::NEW, 0);
        let options = Options { occlusion: true, ..Options::DEFAULT };
        mesher.mesh(options, &mut world.surroundings(start.chunk()), |quad| {
            quads += 1;
            digest.add(quad.block().bits());
            for vertex in quad.vertices() {
                vertex.position.into_iter().for_each(|coordinate| digest.add(coordinate));
                digest.add(vertex.occlusion);
            }
        });
        assert!(quads > 0);
        digest.print("mesh", preset.name(), "spawn");
    }
}
