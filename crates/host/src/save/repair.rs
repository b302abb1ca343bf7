//! Finding damage, and copying out what is undamaged.

use super::error::{Error, Fault};
use super::info::Info;
use super::lent::{dimensions, saved_chunks, visit};
use super::slots::{Access, SlotFile};
use crate::file::{self, SaveFile};
use std::collections::HashSet;
use std::fmt;
use std::path::Path;
use terrella::medium::Geometry;
use terrella::{DimensionId, Loss, OpenError, SLOTS, SaveError, StoreError};

/// One piece of damage to a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Damage {
    /// It may concern any slot.
    InFile(Loss),
    /// It concerns one slot.
    InSlot(u8, Loss),
    /// No world can be made of what is left of this slot, so a repair leaves it out.
    WholeSlot(u8),
}

impl Damage {
    /// `None` for damage to a slot other than the one that it was seen from.
    fn seen_from(slot: u8, loss: Loss) -> Option<Self> {
        match loss {
            Loss::InSlot(_) => None,
            Loss::Unknown { .. } | Loss::Nothing => Some(Self::InFile(loss)),
            _ => Some(Self::InSlot(slot, loss)),
        }
    }

    /// What a game would be told that plays in the first slot.
    fn loss(self) -> Loss {
        match self {
            Self::InFile(loss) | Self::InSlot(0, loss) => loss,
            Self::WholeSlot(0) => Loss::Seed,
            Self::InSlot(slot, _) | Self::WholeSlot(slot) => Loss::InSlot(slot),
        }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InFile(loss) => loss.fmt(f),
            Self::InSlot(slot, loss) => write!(f, "slot {slot}: {loss}"),
            Self::WholeSlot(slot) => write!(f, "slot {slot} cannot be restored, and is left out"),
        }
    }
}

/// Verifies every record of a save, and lists the damage. A sound save has none.
/// [`SlotFile::check`] says more of the slots after the first.
pub fn check(path: impl AsRef<Path>) -> Result<Vec<Loss>, Error> {
    let found = SlotFile::open(path, Access::Read)?.check(None)?;
    Ok(found.into_iter().map(Damage::loss).collect())
}

/// Writes all that is undamaged in a save to the new file `repaired`, and lists what is not in it.
/// [`SlotFile::repair`] can also restore control images.
pub fn repair(path: impl AsRef<Path>, repaired: impl AsRef<Path>) -> Result<Vec<Loss>, Error> {
    let found = SlotFile::open(path, Access::Read)?.repair(repaired, None)?;
    Ok(found.into_iter().map(Damage::loss).collect())
}

impl SlotFile {
    /// Verifies every checksum, since one bad one keeps all slots from opening. Then it reads every
    /// chunk of one slot or of all. It lists the damage, and a sound save has none.
    pub fn check(&mut self, only: Option<u8>) -> Result<Vec<Damage>, Error> {
        let mut found = self.failed_checksums().map_err(|fault| self.blame(fault))?;
        if found.is_empty() {
            only.map(|slot| self.check_used(slot)).transpose()?;
            for slot in self.used_slots()?.into_iter().filter(|&it| only.unwrap_or(it) == it) {
                self.read_chunks(slot, &mut found).map_err(|fault| self.blame(fault))?;
            }
        }
        Ok(found)
    }

    /// Writes all that is undamaged in one slot or in all to the new file `repaired`, and lists what
    /// is lost. A blueprint that is [known](Self::knowing) takes the place of its damaged copy.
    pub fn repair(
        mut self,
        repaired: impl AsRef<Path>,
        only: Option<u8>,
    ) -> Result<Vec<Damage>, Error> {
        let repaired = repaired.as_ref();
        file::remove_abandoned_beside(repaired);
        // It is given the finished bytes, so its kind does not matter.
        let mut target = SaveFile::create(repaired, Geometry::File)?;
        self.file = self.file.detached();
        let mut found = self.salvage(only).map_err(|fault| self.blame(fault))?;
        if let Some(kept) = only {
            self.check_used(kept)?;
            for slot in self.used_slots()?.into_iter().filter(|&slot| slot != kept) {
                self.erase(slot)?;
            }
            found.retain(|damage| match *damage {
                Damage::InSlot(slot, _) | Damage::WholeSlot(slot) => slot == kept,
                Damage::InFile(_) => true,
            });
        }
        target.replace_with(&self.file).map_err(Error::io(repaired))?;
        Ok(found)
    }

    fn failed_checksums(&mut self) -> Result<Vec<Damage>, Fault> {
        let (mut found, mut is_hit) = (Vec::new(), [false; SLOTS as usize]);
        for slot in 0..SLOTS {
            if slot > 0 && !is_hit[usize::from(slot)] {
                continue;
            }
            let (opening, memory, file) = self.lend(slot)?.split();
            opening.list_damage(memory, file, &mut |loss| match (
                loss,
                Damage::seen_from(slot, loss),
            ) {
                (Loss::InSlot(other), _) => is_hit[usize::from(other)] = true,
                (_, Some(Damage::InFile(_))) if slot > 0 => {}
                (_, damage) => found.extend(damage),
            })?;
        }
        Ok(found)
    }

    fn read_chunks(&mut self, slot: u8, found: &mut Vec<Damage>) -> Result<(), Fault> {
        let is_chip = self.geometry() != Geometry::File;
        let mut world = match self.world(slot) {
            // A chip only names its control images, so without them its log is all there is to read.
            Err(Fault::Open(OpenError::MissingImages)) if is_chip => return Ok(()),
            opened => opened?,
        };
        for dimension in dimensions(&world) {
            for chunk in saved_chunks(&mut world, dimension)? {
                match visit(&mut world, chunk) {
                    Err(Fault::Save(SaveError::Load { cause: StoreError::Damaged, .. })) => {
                        let loss = match dimension {
                            DimensionId::FIRST => Loss::Chunk(chunk),
                            _ => Loss::ChunkOf { dimension, chunk },
                        };
                        found.push(Damage::InSlot(slot, loss));
                    }
                    result => result?,
                }
            }
        }
        Ok(())
    }

    /// Takes the damage out of the file, and lists it. At least one slot has to be left, or `only`.
    fn salvage(&mut self, only: Option<u8>) -> Result<Vec<Damage>, Fault> {
        let mut found = self.failed_checksums()?;
        let mut listed: HashSet<_> = found.iter().copied().collect();
        let mut salvage = |file: &mut Self, slot: u8| {
            let mut report = |loss| {
                found.extend(Damage::seen_from(slot, loss).filter(|&damage| listed.insert(damage)));
            };
            let geometry = file.geometry();
            match file.lend(slot)?.salvage(&mut report) {
                Ok(mut world) => {
                    world.close()?;
                    Info::of(&mut world, slot, geometry).map(Some)
                }
                // The slot is sound, and opens for whoever brings the images.
                Err(OpenError::MissingImages) => Ok(None),
                Err(error) => Err(error.into()),
            }
        };
        let is_hopeless =
            |fault| matches!(fault, Fault::Open(OpenError::BeyondSalvage | OpenError::NoSave));

        // The first slot that can be salvaged takes the bad checksums out of all.
        let mut mended = Err(OpenError::NoSave.into());
        for slot in (0..SLOTS).filter(|&slot| only.unwrap_or(slot) == slot) {
            match salvage(self, slot) {
                Err(Fault::Open(OpenError::NoSave)) => {}
                result => mended = result.map(drop),
            }
            if !mended.is_err_and(is_hopeless) {
                break;
            }
        }
        mended?;

        let (mut left_out, mut restored) = (Vec::new(), Vec::new());
        for (slot, held) in self.list()? {
            match salvage(self, slot) {
                Err(fault) if is_hopeless(fault) => {
                    self.as_slots()?.erase(slot)?;
                    left_out.push(Damage::WholeSlot(slot));
                }
                Ok(Some(info))
                    if info.all_chunks() == held.chunks as usize
                        && info.dimensions.iter().any(|it| it.id.0 + 1 == held.dimensions) =>
                {
                    restored.push(Damage::InSlot(slot, Loss::Blueprint));
                }
                result => drop(result?),
            }
        }
        for damage in found.iter_mut().filter(|damage| restored.contains(damage)) {
            *damage = Damage::InFile(Loss::Nothing);
        }
        Ok([found, left_out].concat())
    }
}
