//! Looks through a save for what only a game with [`Contents`](crate::EnginePart::Contents) can keep.

use super::{Disk, Place};
use crate::codec::{Decoder, MAX_TOKEN_BYTES};
use crate::{Budget, StoreError, WorldHeight};

impl Disk<'_> {
    /// Whether any chunk of the slot has more than runs and cleared features.
    #[inline(never)]
    pub fn has_contents(&mut self) -> Result<bool, StoreError> {
        let (keys, budget) = (&mut self.keys(), &mut { Budget::UNLIMITED });
        while let Some(record) = self.next_record(keys, budget)? {
            let head = &mut [0; MAX_TOKEN_BYTES];
            if Place::is_chunk(record.key) {
                self.read_start(record.key, head)?;
            }
            if announces_contents(head) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A head that cannot be decoded is left for the loader to report. This is a call of its own, so that
/// its decoder is not on the stack while the store is searched.
#[inline(never)]
fn announces_contents(mut head: &[u8]) -> bool {
    let decoder = &mut Decoder::default();
    decoder.begin(&mut head, WorldHeight::H256).is_ok() && decoder.has_contents()
}
