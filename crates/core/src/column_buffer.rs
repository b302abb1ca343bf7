//! Room on the stack for whole columns. A low world does not pay for the height of the highest.

use crate::{Block, WorldHeight};

type Work<'w> = &'w mut dyn FnMut(&mut [Block]);

/// Lends `work` air for one or two columns, one after the other.
pub(crate) fn with_columns(height: WorldHeight, columns: usize, work: Work<'_>) {
    debug_assert!(columns <= 2);
    match columns * height.blocks() {
        len @ ..=128 => lend::<128>(len, work),
        len @ ..=256 => lend::<256>(len, work),
        len => lend::<512>(len, work),
    }
}

#[inline(never)]
fn lend<const BLOCKS: usize>(len: usize, work: Work<'_>) {
    work(&mut [Block::AIR; BLOCKS][..len]);
}
