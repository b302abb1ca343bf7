//! Finding damage, and copying out what is undamaged.

use super::migrate::{folder_beside, sync_parent_of};
use super::read::saved_chunks;
use super::{Access, Error, Fault, Source, visit};
use crate::file::{FileError, SaveFile};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use tempfile::TempPath;
use terrella::StoreError;
use terrella::medium::ERASED;
use terrella::{Blueprints, Loss, OpenError, SaveError, World};

/// Verifies every record of a save, and lists the damage. A sound save has none.
pub fn check(path: impl AsRef<Path>) -> Result<Vec<Loss>, Error> {
    Source::open(path.as_ref(), Access::Read)?.retry(|lent| {
        let mut losses = Vec::new();
        World::list_damage(lent.memory, &lent.config, lent.file, &mut |loss| losses.push(loss))?;
        if !losses.is_empty() {
            return Ok(losses);
        }
        let mut world = match lent.open() {
            // A chip only names its control images, so without them its log is all there is to read.
            Err(OpenError::MissingImages) => return Ok(losses),
            opened => opened?,
        };
        for chunk in saved_chunks(&mut world)? {
            match visit(&mut world, chunk) {
                Err(Fault::Save(SaveError::Load { cause: StoreError::Damaged, .. })) => {
                    losses.push(Loss::Chunk(chunk));
                }
                result => result?,
            }
        }
        Ok(losses)
    })
}

/// Writes all that is undamaged in a save to the new file `repaired`, and lists what is not in it.
pub fn repair(path: impl AsRef<Path>, repaired: impl AsRef<Path>) -> Result<Vec<Loss>, Error> {
    let (path, repaired) = (path.as_ref(), repaired.as_ref());
    if repaired.symlink_metadata().is_ok() {
        return Err(FileError::Exists(repaired.into()).into());
    }
    let missing_bytes = match SaveFile::open_read_only(path) {
        Err(FileError::ShortImage { bytes, chip_bytes, .. }) => chip_bytes - bytes as u32,
        opened => opened.map(|_| 0)?,
    };
    let folder = folder_beside(repaired).map_err(Error::io(repaired))?;
    let copy = folder.path().join("copy");
    let original = File::open(path).map_err(Error::io(path))?;
    let mut whole = original.chain(io::repeat(ERASED).take(missing_bytes.into()));
    File::create(&copy)
        .and_then(|mut file| io::copy(&mut whole, &mut file).and_then(|_| file.sync_all()))
        .map_err(Error::io(repaired))?;

    let mut losses =
        Vec::from_iter((missing_bytes > 0).then_some(Loss::Unknown { bytes: missing_bytes }));
    Source { path: path.into(), ..Source::open(&copy, Access::Write)? }.retry(|lent| {
        let blueprints = Blueprints { current: None, known: &lent.known };
        let is_chip = terrella::medium::Medium::geometry(lent.file).bytes().is_some();
        match World::salvage(lent.memory, &lent.config, blueprints, lent.file, &mut |loss| {
            losses.push(loss)
        }) {
            Err(OpenError::MissingImages) if is_chip => Ok(()),
            salvaged => Ok(salvaged?.close()?),
        }
    })?;
    TempPath::try_from_path(copy)
        .and_then(|copy| Ok(copy.persist_noclobber(repaired)?))
        .and_then(|()| sync_parent_of(&folder))
        .map_err(Error::io(repaired))?;
    Ok(losses)
}
