//! Bringing a save to the newest format, or to another blueprint.

use super::read::saved_chunks;
use super::{Error, Fault, ONE_CHUNK, Save, grow, visit, with_room_for};
use crate::file::{self, SaveFile};
use std::path::Path;
use terrella::blueprint::Blueprint;
use terrella::medium::Geometry;
use terrella::{Config, World};

impl Save {
    /// Brings the save to the newest format and, given a `blueprint`, moves it there. Edited chunks
    /// then stay exactly as the player left them, and all others get the new terrain.
    pub fn migrate(mut self, blueprint: Option<Blueprint<'_>>) -> Result<(), Error> {
        let path = self.source.path.clone();
        file::remove_abandoned_beside(&path);
        let Some(blueprint) = blueprint else { return self.commit(0, |_| Ok(())) };
        let moved = self.copy(self.info.geometry, Some(blueprint), &path)?;
        self.source.file.replace_with(&moved).map_err(Error::io(&path))
    }

    /// Writes the same world to a new file, for any kind of medium.
    pub fn copy_to(&mut self, path: impl AsRef<Path>, geometry: Geometry) -> Result<(), Error> {
        let path = path.as_ref();
        let mut file = SaveFile::create(path, geometry)?;
        file.replace_with(&self.copy(geometry, None, path)?).map_err(Error::io(path))
    }

    /// Makes the copy in memory. Errors name the file `blamed`.
    fn copy(
        &mut self,
        geometry: Geometry,
        blueprint: Option<Blueprint<'_>>,
        blamed: &Path,
    ) -> Result<SaveFile, Error> {
        let mut config = with_room_for(ONE_CHUNK, self.info.chunks);
        config.update_bytes = self.source.config.update_bytes;
        loop {
            let mut file = SaveFile::blank(geometry);
            let old = self.source.lend().and_then(|lent| Ok(lent.open()?));
            match old.and_then(|mut old| copy_world(&mut old, &config, blueprint, &mut file)) {
                Ok(()) => return Ok(file),
                Err(fault) if grow(&mut config, &fault) => {}
                Err(fault) => return Err(fault.at(blamed, None)),
            }
        }
    }
}

fn copy_world(
    old: &mut World<'_>,
    config: &Config,
    blueprint: Option<Blueprint<'_>>,
    file: &mut SaveFile,
) -> Result<(), Fault> {
    let mut memory = vec![0; config.words()];
    let blueprint = blueprint.unwrap_or(old.terrain_blueprint());
    let mut new = World::create_from(&mut memory, config, old, blueprint, file)?;
    for chunk in saved_chunks(old)? {
        visit(old, chunk)?;
        visit(&mut new, chunk)?;
        new.copy_chunk(old, chunk).map_err(|cause| Fault::Chunk { chunk, cause })?;
    }
    Ok(new.close()?)
}
