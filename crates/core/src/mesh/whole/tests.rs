//! Holds whole steps, on every kind of CPU that this one can stand in for, to those that can pause.

use crate::blueprint::presets;
use crate::mesh::{
    Mesher, Options, Quad,
    common::Common,
    looks::{Looks, SLAB},
};
use crate::{Block, BlockId, Budget, Face, Seed, WorldHeight, hash::Key};
use terrella_lanes::{Cpu, Job, Lanes};

fn block(name: &str) -> Block {
    presets::CLASSIC.blueprint().block_id(name).unwrap().into()
}

/// Terraces with caves, ponds and flowers. Some reach the top, and a few columns are not there.
fn landscape(seed: i32, x: i32, z: i32, out: &mut [Block]) -> bool {
    let (key, grain) = (Key::new(Seed(seed.into()), 0), 1 + seed % 6 * 3);
    let kinds = [block("stone"), block("stone"), block("log"), block("log").with_facing(Face::Up)];
    let ground = 5 + key.hash2(x / grain, z / grain) as usize % (out.len() >> (seed % 4));
    let rare =
        [block("water"), block("flower"), block("sign").with_waterlogged(true), block("lava")];
    for (y, block) in out.iter_mut().enumerate() {
        let hash = key.hash3(x / grain, y as i32 / (1 + seed % 5), z / 2) as usize;
        *block = match y {
            _ if y < ground && (seed % 2 == 0 || !hash.is_multiple_of(9)) => kinds[hash / 9 % 4],
            _ if y == ground && hash.is_multiple_of(3) => rare[hash / 3 % 4],
            _ => Block::AIR,
        };
    }
    !key.hash2(x, z).is_multiple_of(50)
}

fn quads(mesher: &mut Mesher, seed: i32, options: Options, room: usize, units: u32) -> Vec<Quad> {
    let (mut buffer, mut quads) = (vec![Quad::default(); room], Vec::new());
    let mut source = |x, z, out: &mut [Block]| landscape(seed, x, z, out);
    mesher.begin(options);
    loop {
        let batch = mesher.resume(&mut source, &mut buffer, &mut Budget::new(units));
        quads.extend([batch.solid, batch.water].concat());
        if batch.progress.is_done() {
            return quads;
        }
    }
}

#[test]
fn the_quads_and_their_order_are_the_same_on_every_path() {
    for seed in 0..30 {
        let height = [WorldHeight::H64, WorldHeight::H64, WorldHeight::H128][seed as usize / 4 % 3];
        let mut workspace = vec![0xdead_beef; Mesher::workspace_words(height)];
        let mut mesher =
            Mesher::with_height(&presets::CLASSIC.blueprint(), height, &mut workspace).unwrap();
        let options = Options { cull: seed % 7 != 0, underside: seed % 3 == 0, ..Options::DEFAULT };
        mesher.cpu = Cpu::BASELINE;
        let in_steps = quads(&mut mesher, seed, options, 32, 500);
        for cpu in [Cpu::BASELINE, Cpu::best()] {
            mesher.cpu = cpu;
            for (room, units) in [(1 << 15, u32::MAX), (300, u32::MAX), (300, 500)] {
                let quads = quads(&mut mesher, seed, options, room, units);
                assert!(quads == in_steps, "seed {seed}, {cpu:?}, room for {room}, {units} units");
            }
        }
    }
}

#[test]
fn vectors_sort_a_column_as_the_scalar_code_does_or_leave_it_to_that() {
    struct Sort<'j>(&'j Common, &'j [Block; SLAB]);
    impl Job for Sort<'_> {
        type Output = Option<[u64; 3]>;

        fn run<V: Lanes>(self) -> Self::Output {
            self.0.splat::<V>().bits(self.1).map(|bits| [bits.opaque, bits.clear, bits.wet])
        }
    }

    let (blueprint, mut by_id) = (presets::CLASSIC.blueprint(), [0; BlockId::COUNT]);
    let mut kinds = blueprint.blocks().iter().map(|kind| (kind, Default::default()));
    let looks = Looks::new(&mut kinds, block("water"), &mut by_id);
    let (common, mut sorted) = (Common::new(&looks), [0; 2]);
    for index in 0..500 {
        let mut column = [Block::AIR; SLAB];
        landscape(index % 30, index, -index, &mut column);
        let (scalar, _) = looks.bits(&column);
        for (cpu, sorted) in [Cpu::BASELINE, Cpu::best()].into_iter().zip(&mut sorted) {
            if let Some(bits) = cpu.run(Sort(&common, &column)) {
                assert_eq!(bits, [scalar.opaque, scalar.clear, scalar.wet], "{index}, {cpu:?}");
                *sorted += 1;
            }
        }
    }
    assert!(sorted[0] == sorted[1] && (250..500).contains(&sorted[0]), "{sorted:?}");
}
