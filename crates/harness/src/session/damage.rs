//! Damage to a copy of the save, and what must be left of it.

use super::{NOWHERE, Session, inspect::INSPECTOR, menu::slot_contents};
use crate::{frames, release::BLOCKS};
use terrella::{Block, BlockId, ColumnPos, DimensionId, Loss, OpenError, store::Key};

/// The record that lists the blocks which the save's blueprint lacks.
const BLOCK_NAMES: Key = Key::new(0, 2);

impl Session {
    /// Flips bits in a copy of the save. It must open as a commit, or be reported as damaged and
    /// salvaged with no loss but those that are listed.
    pub fn rot(&mut self, offset: u32, bits: u8) {
        let Some(durable) = &self.save.durable else { return };
        let medium = self.medium.fork(offset.into());
        medium.restart();
        let (offset, old) = (offset as usize % medium.image().len(), medium.image());
        // Only one wrong byte of a frame can be mended, and a power cut has left that one.
        if frames::is_in_torn_commit(medium.hardware(), &old, offset) {
            return self.tally.count("flips left out of a torn commit frame");
        }
        // Setting the last byte of the log back to blank undoes the last commit, as a cut does.
        medium.flip(offset, if old[offset] ^ bits == 0xFF { !bits } else { bits });

        let (copy, mut losses) = ((&medium, &INSPECTOR), Vec::new());
        let is_damaged = self.open(copy, None, |_| ()) == Err(OpenError::Damaged);
        if is_damaged {
            self.open(copy, Some(&mut losses), |_| ()).expect("one flipped byte can be salvaged");
        }
        assert_eq!(is_damaged, !losses.is_empty());
        let lost = match losses[..] {
            [Loss::Chunk(chunk)] => Some((DimensionId::FIRST, chunk)),
            [Loss::ChunkOf { dimension, chunk }] => Some((dimension, chunk)),
            [Loss::InSlot(slot)] if self.shelf.contains_key(&slot) => None,
            _ if losses.iter().all(|&loss| loss == Loss::Nothing) => None,
            // A torn tail or an interrupted compaction was there already.
            _ if !self.attempts.is_empty() => return,
            _ => panic!("one flipped byte, at {offset}, cost {losses:?}"),
        };
        let models = self.attempts.iter().chain([durable]).collect();
        let result = self.open(copy, None, |world| {
            if let Some((dimension, lost)) = lost {
                world.enter(dimension, ColumnPos::ORIGIN).unwrap();
                world.saved_chunks(&mut |chunk| assert_ne!(chunk, lost)).unwrap();
            }
            let kept = self.save.touched.keys().copied().filter(|&site| Some(site) != lost);
            self.identify(world, models, kept, false).map(drop)
        });
        assert_eq!(result, Ok(Ok(())), "after a flip at {offset}, with {losses:?}");
        self.tally.count(if is_damaged { "flips salvaged" } else { "flips that did no harm" });
    }

    /// Destroys the names of blocks in a copy of the save. The blocks that had them must stay unknown,
    /// whichever names the save learns afterwards.
    pub(super) fn lose_names(&mut self) {
        let Some(model) = self.save.durable.as_ref().filter(|_| self.attempts.is_empty()) else {
            return;
        };
        let medium = self.medium.fork(0);
        medium.restart();
        let Some(names) = slot_contents(&medium)[&self.slot].get(&BLOCK_NAMES).cloned() else {
            return;
        };
        let image = medium.image();
        for at in (0..image.len()).filter(|&at| image[at..].starts_with(&names)) {
            // One wrong byte would be mended.
            (1..3).for_each(|back| medium.flip(at + names.len() - back, 0x55));
        }
        let (copy, mut losses) = ((&medium, &INSPECTOR), Vec::new());
        let salvaged = self.open(copy, Some(&mut losses), |world| {
            self.visit(world, (DimensionId::FIRST, NOWHERE.chunk())).unwrap();
            for id in (0..world.palette().block_count()).rev().flat_map(BlockId::new) {
                // The medium may be full.
                let _ = world.set_block(NOWHERE.at(63), Block::new(id));
            }
            world.close().unwrap();
        });
        assert!(salvaged.is_ok() && losses.contains(&Loss::Names), "{salvaged:?}, {losses:?}");

        let (terrain, mut unknown) = (self.save.atlases[0].blueprint(), 0);
        let reopened = self.open(copy, None, |world| {
            for (id, land) in (0..).map(DimensionId).zip(&model.lands) {
                for (&pos, block) in &land.blocks {
                    self.visit(world, (id, pos.chunk())).unwrap();
                    let name = BLOCKS[block.id().index()].name;
                    let expected = terrain.block_id(name).map_or("unknown", |_| name);
                    assert_eq!(world.block_def(world.block(pos).unwrap().id()).name, expected);
                    unknown += u64::from(expected != name);
                }
            }
        });
        reopened.expect("a salvaged save opens");
        self.tally.add("blocks that stayed unknown", unknown);
    }
}
