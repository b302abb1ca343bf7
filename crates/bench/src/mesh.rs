//! Greedy meshes of `continent` chunks, from plain blocks.

use crate::{Work, stream::continent};
use std::hint::black_box;
use terrella::{
    Block, Budget, Config,
    blueprint::{Blueprint, presets},
    mesh::{Columns, Mesher, Options, Quad},
};

const BLUEPRINT: Blueprint = presets::CONTINENT.blueprint();
const CUBE: usize = 16;
const SIDE: usize = CUBE + 2;

/// A chunk and its ring, column after column.
type Padded = Vec<Block>;

/// The 25 chunks around the spawn of each of eight seeds.
fn chunks() -> Vec<Padded> {
    let config = Config::new(3);
    let (mut memory, mut chunks) = (vec![0; config.words()], Vec::new());
    for seed in 0..8 {
        let mut world = continent(&mut memory, &config, seed);
        let spawn = world.spawn().unwrap();
        world.load_around(spawn).unwrap();
        for index in 0..25 {
            let mut columns =
                world.surroundings(spawn.chunk().offset(index % 5 - 2, index / 5 - 2).unwrap());
            let mut blocks = vec![Block::AIR; SIDE * SIDE * height()];
            for (index, column) in (0..).zip(blocks.chunks_mut(height())) {
                assert!(columns.fill(index % SIDE as i32 - 1, index / SIDE as i32 - 1, column));
            }
            chunks.push(blocks);
        }
    }
    chunks
}

fn height() -> usize {
    BLUEPRINT.height().blocks()
}

/// The quads of all the chunks, and the block faces that they cover.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub chunks: usize,
    pub quads: usize,
    pub faces: usize,
}

fn mesh(mesher: &mut Mesher, options: Options, blocks: &Padded, out: &mut [Quad]) -> usize {
    let mut columns = |x: i32, z: i32, out: &mut [Block]| {
        let column = (z + 1) as usize * SIDE + (x + 1) as usize;
        out.copy_from_slice(&blocks[column * out.len()..][..out.len()]);
        true
    };
    mesher.begin(options);
    let batch = mesher.resume(&mut columns, out, &mut { Budget::UNLIMITED });
    assert!(batch.progress.is_done());
    batch.len()
}

pub fn ours(options: Options) -> (Work, Totals) {
    let workspace = vec![0; Mesher::workspace_words(BLUEPRINT.height())].leak();
    let (chunks, mut mesher) = (chunks(), Mesher::new(&BLUEPRINT, workspace).unwrap());
    let mut out = vec![Quad::default(); 1 << 14];
    let mut totals = Totals { chunks: chunks.len(), ..Totals::default() };
    for blocks in &chunks {
        let count = mesh(&mut mesher, options, blocks, &mut out);
        let area = |quad: &Quad| quad.size().map(usize::from).iter().product::<usize>();
        totals.quads += count;
        totals.faces += out[..count].iter().map(area).sum::<usize>();
    }
    let work = Work::new(chunks.len(), move || {
        for blocks in &chunks {
            black_box(mesh(&mut mesher, options, blocks, &mut out));
        }
    });
    (work, totals)
}

struct Peer {
    mesher: binary_greedy_meshing::Mesher<CUBE>,
    /// By id: 1 in the low half for opaque, 1 in the high half for see-through.
    looks: [u64; 256],
}

impl Peer {
    /// Its fast path. The two masks come from a table, far quicker than by its own helpers.
    fn mesh(&mut self, voxels: &[u16]) -> impl Iterator<Item = &binary_greedy_meshing::Quad> {
        let (mut opaque, mut clear) = ([0; SIDE * SIDE], [0; SIDE * SIDE]);
        for (index, row) in voxels.as_chunks::<SIDE>().0.iter().enumerate() {
            let both =
                row.iter().rev().fold(0, |bits, &id| bits << 1 | self.looks[id as u8 as usize]);
            (opaque[index], clear[index]) = (both & 0xffff_ffff, both >> 32);
        }
        self.mesher.clear();
        self.mesher.fast_mesh(voxels, &opaque, &clear);
        self.mesher.quads.iter().flatten()
    }
}

/// Cuts a chunk into the peer's padded cubes, with stone below the world.
fn cubes(blocks: &Padded) -> impl Iterator<Item = Vec<u16>> {
    let stone = Block::new(BLUEPRINT.block_id("stone").unwrap());
    (0..height()).step_by(CUBE).map(move |bottom| {
        let voxel = |index: usize| {
            let (z, x, y) = (index % SIDE, index / SIDE % SIDE, bottom + index / SIDE / SIDE);
            let column = &blocks[(z * SIDE + x) * height()..][..height()];
            y.checked_sub(1).map_or(stone, |y| column.get(y).copied().unwrap_or(Block::AIR)).bits()
        };
        (0..SIDE * SIDE * SIDE).map(voxel).collect()
    })
}

/// Cutting the chunks into cubes is not timed.
pub fn binary_greedy_meshing() -> (Work, Totals) {
    let mut peer = Peer { mesher: binary_greedy_meshing::Mesher::new(), looks: [0; 256] };
    for (look, block) in peer.looks.iter_mut().zip(BLUEPRINT.blocks().iter()).skip(1) {
        *look = if block.opaque { 1 } else { 1 << 32 };
    }
    let chunks = chunks();
    let cubes: Vec<_> = chunks.iter().flat_map(cubes).collect();
    let mut totals = Totals { chunks: chunks.len(), ..Totals::default() };
    for voxels in &cubes {
        for quad in peer.mesh(voxels) {
            totals.quads += 1;
            totals.faces += (quad.width() * quad.height()) as usize;
        }
    }
    let work = Work::new(chunks.len(), move || {
        for voxels in &cubes {
            black_box(peer.mesh(voxels).next());
        }
    });
    (work, totals)
}
