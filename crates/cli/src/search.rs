//! Searches of the generated land, run to their end.

use terrella::{
    Budget, ColumnPos, Progress,
    chunk::Chunk,
    terrain::{Generator, Search, Target},
};

pub const DEFAULT_WITHIN_BLOCKS: u32 = 4_096;

pub fn spawn(generator: &mut Generator) -> Option<ColumnPos> {
    nearest(generator, Target::Spawn, ColumnPos::ORIGIN, DEFAULT_WITHIN_BLOCKS)
}

pub fn nearest(
    generator: &mut Generator,
    target: Target,
    near: ColumnPos,
    within_blocks: u32,
) -> Option<ColumnPos> {
    let (mut search, mut scratch) = (Search::new(target, near, within_blocks), Chunk::EMPTY);
    loop {
        let mut budget = Budget::UNLIMITED;
        if let Progress::Done(found) = search.resume(generator, &mut scratch, &mut budget) {
            return found.ok();
        }
    }
}
