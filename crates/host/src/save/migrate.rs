//! Bringing a save to the newest format, or to another blueprint.

use super::read::saved_chunks;
use super::{Error, Fault, ONE_CHUNK, Save, grow, visit, with_room_for};
use crate::file::SaveFile;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use tempfile::TempDir;
use terrella::blueprint::Blueprint;
use terrella::medium::Geometry;
use terrella::{Config, World};

/// A folder on the same file system as `path`, so that what is made in it can be renamed there.
pub(super) fn folder_beside(path: &Path) -> io::Result<TempDir> {
    let path = std::path::absolute(path)?;
    tempfile::Builder::new().prefix(".terrella-").tempdir_in(path.parent().unwrap_or(&path))
}

/// Makes a rename out of such a folder durable.
pub(super) fn sync_parent_of(folder: &TempDir) -> io::Result<()> {
    match folder.path().parent() {
        Some(parent) if cfg!(unix) => File::open(parent)?.sync_all(),
        _ => Ok(()),
    }
}

impl Save {
    /// Brings the save to the newest format and, given a `blueprint`, moves it there. Edited chunks
    /// then stay exactly as the player left them, and all others get the new terrain.
    pub fn migrate(mut self, blueprint: Option<Blueprint<'_>>) -> Result<(), Error> {
        let Some(blueprint) = blueprint else { return self.commit(0, |_| Ok(())) };
        let path = self.source.path.clone();
        let target = path.canonicalize().map_err(Error::io(&path))?;
        let folder = folder_beside(&target).map_err(Error::io(&path))?;
        let moved = folder.path().join("moved");
        self.copy(&moved, self.info.geometry, Some(blueprint), &path)?;
        fs::metadata(&target)
            .and_then(|old| fs::set_permissions(&moved, old.permissions()))
            .and_then(|()| fs::rename(&moved, &target))
            .and_then(|()| sync_parent_of(&folder))
            .map_err(Error::io(&path))
    }

    /// Writes the same world to a new file, for any kind of medium.
    pub fn copy_to(&mut self, path: impl AsRef<Path>, geometry: Geometry) -> Result<(), Error> {
        self.copy(path.as_ref(), geometry, None, path.as_ref())
    }

    /// Errors name the file `blamed`.
    fn copy(
        &mut self,
        path: &Path,
        geometry: Geometry,
        blueprint: Option<Blueprint<'_>>,
        blamed: &Path,
    ) -> Result<(), Error> {
        let mut config = with_room_for(ONE_CHUNK, self.info.chunks);
        config.update_bytes = self.source.config.update_bytes;
        loop {
            let mut file = SaveFile::create(path, geometry)?;
            let old = self.source.lend().and_then(|lent| Ok(lent.open()?));
            match old.and_then(|mut old| copy_world(&mut old, &config, blueprint, &mut file)) {
                Ok(()) => return Ok(()),
                Err(fault) if grow(&mut config, &fault) => {}
                Err(fault) => return Err(fault.at(blamed, file.take_io_error())),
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
