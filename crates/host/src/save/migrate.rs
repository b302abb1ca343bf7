//! Bringing a save to the newest format, or a dimension to another blueprint.

use super::lent::{dimensions, enter, saved_chunks, visit};
use super::{Error, Fault, Info, Save, SlotFile};
use crate::file::{self, SaveFile};
use std::path::Path;
use terrella::blueprint::Blueprint;
use terrella::medium::Geometry;
use terrella::{DimensionId, StoreError, World};

/// The copy is committed whenever it has so many chunks or edits in memory, so a save of any size
/// moves in one pass.
const CHUNKS_PER_COMMIT: usize = 1024;
const EDITS_PER_COMMIT: u32 = 1 << 17;

impl Save {
    /// Brings the save to the newest format and, given a `blueprint`, moves this dimension there. Its
    /// edited chunks then stay exactly as the player left them, and all others get the new terrain.
    /// The other dimensions and slots stay as they are.
    pub fn migrate(mut self, blueprint: Option<Blueprint<'_>>) -> Result<(), Error> {
        let path = self.source.path.clone();
        file::remove_abandoned_beside(&path);
        let Some(blueprint) = blueprint else { return self.commit(0, |_| Ok(())) };
        let mut moved = SlotFile::new(&path, SaveFile::blank(self.info.geometry));
        moved.room.add_file(&self.source.file);
        for (slot, held) in self.source.slots()? {
            if slot != self.info.slot {
                moved.copy_from(&mut self.source, slot, slot)?;
            } else if held.chunks as usize != self.info.all_chunks() {
                return Err(self.source.blame(Fault::LostDimension));
            }
        }
        let result = self
            .source
            .world(self.info.slot)
            .and_then(|mut old| move_world(&mut old, &self.info, blueprint, &mut moved));
        result.map_err(|fault| self.source.blame(fault))?;
        self.source.file.replace_with(&moved.file).map_err(Error::io(&path))
    }

    /// Writes the whole save, with all its slots, to a new file for any kind of medium.
    pub fn copy_to(&mut self, path: impl AsRef<Path>, geometry: Geometry) -> Result<(), Error> {
        self.source.copy_to(path, geometry)
    }
}

fn move_world(
    old: &mut World<'_>,
    &Info { slot, dimension: moving, .. }: &Info,
    blueprint: Blueprint<'_>,
    SlotFile { room, file, .. }: &mut SlotFile,
) -> Result<(), Fault> {
    let terrain_of = |id| Some(old.dimension(id)?.terrain_blueprint());
    let terrains: Vec<_> = (0..DimensionId::COUNT as u8)
        .map(DimensionId)
        .map(|id| if id == moving { Some(blueprint) } else { terrain_of(id) })
        .collect();
    let (opening, memory, medium) = room.lend(file, slot, &[], &|id| terrains[id.index()]).split();
    let mut new = opening.create_from(memory, old, medium)?;
    for dimension in dimensions(old) {
        copy_dimension(old, &mut new, dimension)?;
    }

    // A world that finds a chip full leaves its clock and its unedited dimensions out of the save.
    new.close()?;
    let known: Vec<_> = terrains.into_iter().flatten().collect();
    room.add_file(file);
    let saved = room.lend(file, slot, &known, &|_| None).open()?;
    let is_whole = (dimensions(&saved), saved.clock_ms()) == (dimensions(old), old.clock_ms());
    if is_whole { Ok(()) } else { Err(StoreError::Full.into()) }
}

fn copy_dimension(
    old: &mut World<'_>,
    new: &mut World<'_>,
    dimension: DimensionId,
) -> Result<(), Fault> {
    enter(new, dimension)?;
    for (index, chunk) in saved_chunks(old, dimension)?.into_iter().enumerate() {
        if index % CHUNKS_PER_COMMIT == 0 || new.counters().edits > EDITS_PER_COMMIT {
            new.commit()?;
        }
        visit(old, chunk)?;
        visit(new, chunk)?;
        new.copy_chunk(old, chunk).map_err(|cause| Fault::Chunk { chunk, cause })?;
    }
    Ok(())
}
