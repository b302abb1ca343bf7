//! Columns and blocks without a world.

use crate::blueprint::TerrellaBlueprint;
use crate::handle::{Arena, Handle, bytes_for, handle_bytes};
use crate::memory::{answer, buffer, call};
use crate::status::{Result, Status, TerrellaStatus};
use crate::tile::{TERRELLA_CHUNK_COLUMNS, TerrellaBlock, TerrellaPlace, TerrellaTile, target_of};
use core::ffi::c_void;
use terrella::chunk::Chunk;
use terrella::terrain::{Cache, Generator, Line, Search};
use terrella::{Budget, ChunkPos, ColumnPos, LocalColumn, MapTile, Progress, Seed};

/// Makes terrain without streaming, edits or a save: for maps, and for a game's own threads.
pub struct TerrellaGenerator {
    pub(crate) generator: Generator<'static>,
    pub(crate) chunk: &'static mut Chunk,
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

/// A river, road or town that passes near a column. Both lengths are in sixteenths of a block.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct TerrellaLine {
    /// From the column to its middle.
    pub distance: u16,
    /// From one side of it to the other; 0 if there is none.
    pub width: u16,
}

impl From<Option<Line>> for TerrellaLine {
    fn from(line: Option<Line>) -> Self {
        line.map_or(Self::default(), |Line { distance, width }| Self { distance, width })
    }
}

/// What is too thin for a map that takes only every so many columns.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TerrellaLines {
    /// The river whose width is greatest beside its distance.
    pub river: TerrellaLine,
    pub road: TerrellaLine,
    pub town: TerrellaLine,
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
            *tile = MapTile::generated(column, top).into();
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

/// What passes within `blocks` of (x, z), which count up to 256. Only a planet knows any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_generator_lines_near(
    generator: *mut TerrellaGenerator,
    x: i32,
    z: i32,
    blocks: u32,
    lines: *mut TerrellaLines,
) -> TerrellaStatus {
    unsafe {
        answer(lines, || {
            let this = TerrellaGenerator::get_mut(generator)?;
            let near = this.generator.lines_near(ColumnPos::new(x, z)?, blocks);
            let [river, road, town] = [near.river, near.road, near.town].map(TerrellaLine::from);
            Ok(TerrellaLines { river, road, town })
        })
    }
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
