//! Finding damage, and copying out what is undamaged.

use super::read::saved_chunks;
use super::{Access, Error, Fault, Source, visit};
use crate::file::{self, SaveFile};
use std::path::Path;
use terrella::StoreError;
use terrella::medium::{Geometry, Medium};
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
    file::remove_abandoned_beside(repaired);
    // It is given the finished bytes, so its kind does not matter.
    let mut target = SaveFile::create(repaired, Geometry::File)?;
    let mut source = Source::open(path, Access::Read)?;
    source.file = source.file.detached();

    let mut losses = Vec::new();
    source.retry(|lent| {
        let blueprints = Blueprints { current: None, known: &lent.known };
        let is_chip = lent.file.geometry().bytes().is_some();
        match World::salvage(lent.memory, &lent.config, blueprints, lent.file, &mut |loss| {
            losses.push(loss)
        }) {
            Err(OpenError::MissingImages) if is_chip => Ok(()),
            salvaged => Ok(salvaged?.close()?),
        }
    })?;
    target.replace_with(&source.file).map_err(Error::io(repaired))?;
    Ok(losses)
}
