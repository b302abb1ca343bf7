//! A batch of edits as one commit.

use super::{Error, Fault, Save, lent::visit};
use terrella::{Block, BlockPos, EditError, World};

impl Save {
    /// Sets blocks in any number of chunks, all of them or none. Of several edits to one place, the
    /// last counts.
    pub fn edit(&mut self, mut edits: Vec<(BlockPos, Block)>) -> Result<(), Error> {
        // In this order each chunk is generated once, and its list of edits grows at the end.
        edits.reverse();
        edits.sort_by_key(|(pos, _)| (pos.chunk(), pos.local()));
        edits.dedup_by_key(|(pos, _)| *pos);
        let chunks = edits.chunk_by(|a, b| a.0.chunk() == b.0.chunk()).count();
        self.commit(chunks, |world| {
            // On a full chip, a later edit of the batch may be the one that makes room.
            let mut waiting = Vec::new();
            for &(pos, block) in &edits {
                match set_block(world, pos, block) {
                    Err(Fault::Edit { cause: EditError::MediumFull, .. }) => {
                        waiting.push((pos, block))
                    }
                    result => result?,
                }
            }
            waiting.into_iter().try_for_each(|(pos, block)| set_block(world, pos, block))
        })
    }
}

pub(super) fn set_block(world: &mut World<'_>, pos: BlockPos, block: Block) -> Result<(), Fault> {
    if !world.is_resident(pos.chunk()) {
        visit(world, pos.chunk())?;
    }
    world.set_block(pos, block).map_err(|cause| Fault::Edit { pos, cause })
}
