//! A world that mirrors a host's: its seed, terrain and names, without a save.

use super::World;
use super::restore::Request;
use crate::blueprint::Blueprint;
use crate::catalog::list;
use crate::memory::Memory;
use crate::{DimensionId, EnginePart, OpenError, Seed};

impl<'a: 'o, 'o> Request<'a, 'o> {
    /// `lists` are well-formed lists of names, which become the world's if it lacks them.
    #[inline(never)]
    pub(super) fn run_mirror(
        &mut self,
        memory: &'a mut [u32],
        seed: Seed,
        terrain: Blueprint<'a>,
        lists: [&'a [u8]; 2],
    ) -> Result<World<'a>, OpenError> {
        Memory::new(memory, self.config.words())?;
        OpenError::require(EnginePart::Dimensions, true)?;
        if self.others.len() >= DimensionId::COUNT {
            return Err(OpenError::TooManyDimensions);
        } else if !lists.iter().all(|names| names.is_empty() || list::is_well_formed(names)) {
            return Err(OpenError::Damaged);
        }
        let draft = &mut self.draft(memory, None);
        self.read_other_origins(seed, draft)?;
        draft.read_parts(self.record_bytes())?;
        draft.records.clear();
        draft.lists = lists;
        self.finish(&self.library.origin(seed, terrain), draft)
    }
}

#[doc(hidden)]
impl World<'_> {
    /// Sets the play clock of a world without a save.
    pub fn mirror_clock(&mut self, clock_ms: u64) {
        if self.parts.disk.is_none() {
            self.parts.clock_ms = clock_ms;
        }
    }
}
