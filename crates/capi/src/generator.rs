//! Columns and blocks without a world.

use crate::blueprint::TerrellaBlueprint;
use crate::memory::{Arena, Handle, answer, buffer, bytes_for, call, handle_bytes};
use crate::status::{Result, Status, TerrellaStatus};
use crate::tile::{TERRELLA_CHUNK_COLUMNS, TerrellaBlock, TerrellaPlace, TerrellaTile, target_of};
use core::ffi::c_void;
use terrella::chunk::Chunk;
use terrella::terrain::{Cache, Generator, Search};
use terrella::{Budget, ChunkPos, ColumnPos, LocalColumn, Progress, Seed};

/// Makes terrain without streaming, edits or a save: for maps, and for a game's own threads.
pub struct TerrellaGenerator {
    pub(crate) generator: Generator<'static>,
    chunk: &'static mut Chunk,
}

impl Handle for TerrellaGenerator {
    const TAG: u32 = u32::from_le_bytes(*b"TrGn");
}

impl TerrellaGenerator {
    fn generate(&mut self, chunk_x: i32, chunk_z: i32) -> Result {
        self.generator.generate(ChunkPos::new(chunk_x, chunk_z)?, self.chunk);
        Ok(())
    }
}

/// How much a generator remembers. This changes its speed, and never its results.
#[repr(u8)]
pub enum TerrellaCache {
    Small,
    Large,
    Desktop,
}

/// The memory that a generator needs for any blueprint. `cache` is a `TerrellaCache`.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_generator_bytes(cache: u8) -> usize {
    let cache = [Cache::Small, Cache::Large, Cache::Desktop][usize::from(cache).min(2)];
    handle_bytes::<TerrellaGenerator>(cache.words()) + bytes_for::<Chunk>()
}

/// Sets a generator up in `memory`, with the largest cache that fits. It needs no closing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_generator_new(
    memory: *mut c_void,
    bytes: usize,
    seed: i64,
    blueprint: *const TerrellaBlueprint,
    generator: *mut *mut TerrellaGenerator,
) -> TerrellaStatus {
    unsafe {
        answer(generator, || {
            let blueprint = TerrellaBlueprint::get(blueprint)?;
            let mut arena = Arena::new(memory, bytes, 0)?;
            let chunk = arena.take(Chunk::EMPTY)?;
            let generator = Generator::new(Seed(seed), blueprint, arena.take_words());
            let generator = generator.map_err(|_| Status::ShortBuffer)?;
            Ok(arena.finish(TerrellaGenerator { generator, chunk }))
        })
    }
}

/// Writes the `TERRELLA_CHUNK_COLUMNS` columns of a chunk, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_generator_columns(
    generator: *mut TerrellaGenerator,
    chunk_x: i32,
    chunk_z: i32,
    tiles: *mut TerrellaTile,
    capacity: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let this = TerrellaGenerator::get_mut(generator)?;
        let tiles = buffer(tiles, capacity, TERRELLA_CHUNK_COLUMNS)?;
        this.generate(chunk_x, chunk_z)?;
        let blocks = this.generator.blocks();
        for (tile, at) in tiles.iter_mut().zip(LocalColumn::all()) {
            let column = this.chunk.column(at);
            let top = match column.water() {
                Some(water) => blocks.block(this.chunk, at.at(water.saturating_sub(1)), &|_| true),
                None => blocks.top(column),
            };
            *tile = TerrellaTile::generated(column, top);
        }
        Ok(())
    })
}

/// Writes the blocks of a chunk: (x, y, z) lies at (z * 16 + x) * height + y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_generator_blocks(
    generator: *mut TerrellaGenerator,
    chunk_x: i32,
    chunk_z: i32,
    blocks: *mut TerrellaBlock,
    capacity: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let this = TerrellaGenerator::get_mut(generator)?;
        let out = buffer(blocks, capacity, this.generator.blocks().height().chunk_blocks())?;
        this.generate(chunk_x, chunk_z)?;
        this.generator.blocks().fill_chunk(this.chunk, &|_| false, bytemuck::cast_slice_mut(out));
        Ok(())
    })
}

/// The nearest `TerrellaTarget` within `max_blocks` of (x, z). It takes no budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_generator_locate(
    generator: *mut TerrellaGenerator,
    target: u16,
    x: i32,
    z: i32,
    max_blocks: u32,
    found: *mut TerrellaPlace,
) -> TerrellaStatus {
    unsafe {
        answer(found, || {
            let this = TerrellaGenerator::get_mut(generator)?;
            let mut search = Search::new(target_of(target)?, ColumnPos::new(x, z)?, max_blocks);
            loop {
                let progress =
                    search.resume(&mut this.generator, this.chunk, &mut { Budget::UNLIMITED });
                if let Progress::Done(place) = progress {
                    return Ok(place?.into());
                }
            }
        })
    }
}
