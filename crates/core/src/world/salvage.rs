//! What a game can do about a damaged save.

use super::disk::{ChunkReader, Disk, Part, chunk_key, chunk_of};
use super::open::{Intent, Opening, mark_of};
use super::restore::read_origin;
use super::{Blueprints, Config, Loss, OpenError, World};
use crate::medium::Medium;
use crate::memory::Memory;
use crate::store::{Audit, Damage, State, StoreError};
use crate::{Budget, ChunkPos, WorldHeight};

impl From<Damage> for Loss {
    fn from(damage: Damage) -> Self {
        match damage {
            Damage::Lost(key) => match Part::ALL.into_iter().find(|part| part.key() == key) {
                Some(Part::Origin) => Self::Seed,
                Some(Part::Definition | Part::Images) => Self::Blueprint,
                Some(Part::BlockNames | Part::ItemNames) => Self::Names,
                Some(Part::Records) => Self::Records,
                None => chunk_of(key).map_or(Self::Nothing, Self::Chunk),
            },
            Damage::Mendable(_) | Damage::Framing { .. } => Self::Nothing,
            Damage::Unreadable { bytes, .. } | Damage::CutShort { missing_bytes: bytes } => {
                Self::Unknown { bytes }
            }
        }
    }
}

impl<'a> World<'a> {
    /// Opens a damaged save with all that is undamaged, and tells `report` of each loss. The save is
    /// rewritten without the damage; a power cut leaves it either as it was or salvaged.
    pub fn salvage<'k>(
        memory: &'a mut [u32],
        config: &Config,
        blueprints: impl Into<Blueprints<'a, 'k>>,
        medium: &'a mut dyn Medium,
        mut report: &mut dyn FnMut(Loss),
    ) -> Result<Self, OpenError>
    where
        'a: 'k,
    {
        let opening = Opening::new(config, blueprints.into(), Intent::Open);
        mend_log(memory, config, &opening.blueprints, medium, report)?;
        Opening { salvage: Some(&mut report), ..opening }.run(memory, Some(medium))
    }

    /// Tells `report` what a salvage would lose to failed checksums. It only reads.
    pub fn list_damage(
        memory: &mut [u32],
        config: &Config,
        medium: &mut dyn Medium,
        report: &mut dyn FnMut(Loss),
    ) -> Result<(), OpenError> {
        let mut disk =
            Disk::new(Memory::new(memory, config.words())?.take(config.index_words())?, medium);
        disk.mount_at_once()?;
        Ok(each_loss(&mut disk, report)?)
    }

    /// Destroys whatever a medium holds, so that a new world can be created on it.
    pub fn erase(medium: &mut dyn Medium) -> Result<(), StoreError> {
        let mut disk = Disk::new(&mut [], medium);
        Ok(disk.store.erase(disk.medium, &mut { Budget::UNLIMITED })?)
    }

    /// Names each chunk that has edits in the save, without a budget. A commit under way is
    /// finished first.
    pub fn saved_chunks(&mut self, each: &mut dyn FnMut(ChunkPos)) -> Result<(), StoreError> {
        self.finish_commit()?;
        let Some(disk) = &mut self.disk else { return Ok(()) };
        disk.mount_at_once()?;
        disk.each_chunk(&mut |_, pos| {
            each(pos);
            Ok(())
        })
    }
}

/// Leaves out what fails its checksum, unless no world could be made of the rest.
#[inline(never)]
fn mend_log(
    memory: &mut [u32],
    config: &Config,
    known: &Blueprints<'_, '_>,
    medium: &mut dyn Medium,
    report: &mut dyn FnMut(Loss),
) -> Result<(), OpenError> {
    let disk =
        &mut Disk::new(Memory::new(memory, config.words())?.take(config.index_words())?, medium);
    disk.mount_at_once()?;
    if disk.found.is_none_or(|found| found.state != State::Damaged) {
        return Ok(());
    }
    let mut has_seed = disk.len_of(Part::Origin)?.is_some();
    let mut has_blueprint = disk.len_of(Part::Definition)?.is_some();
    each_loss(disk, &mut |loss| {
        has_seed &= !matches!(loss, Loss::Seed);
        has_blueprint &= !matches!(loss, Loss::Blueprint);
        report(loss);
    })?;
    if has_seed
        && !has_blueprint
        && let Ok((_, mark)) = read_origin(disk)
    {
        has_blueprint = known.all().any(|known| mark_of(known) == mark);
    }
    if !(has_seed && has_blueprint) {
        return Err(OpenError::BeyondSalvage);
    }
    disk.store.begin_salvage();
    disk.store.begin_commit(0, 0)?;
    Ok(disk.commit_at_once()?)
}

fn each_loss(disk: &mut Disk<'_>, report: &mut dyn FnMut(Loss)) -> Result<(), StoreError> {
    let audit = &mut Audit::new();
    while let Some(damage) =
        disk.store.next_damage(disk.medium, audit, &mut { Budget::UNLIMITED })?
    {
        report(damage.into());
    }
    Ok(())
}

fn read_through(disk: &mut Disk<'_>, pos: ChunkPos, height: WorldHeight) -> Result<(), StoreError> {
    let (mut reader, budget) = (ChunkReader::new(pos), &mut { Budget::UNLIMITED });
    reader.open(disk, height, budget)?;
    while reader.next(disk, budget)?.is_some() {}
    Ok(())
}

/// The steps that a salvage adds to opening. As a trait, they are linked only by a game that salvages.
pub(super) trait Salvage {
    fn report(&mut self, loss: Loss);

    /// Removes the chunks that passed their checksum and still make no sense.
    fn drop_malformed_chunks(
        &mut self,
        disk: &mut Disk<'_>,
        height: WorldHeight,
    ) -> Result<(), StoreError> {
        disk.store.begin_commit(u32::MAX, 0)?;
        disk.each_chunk(&mut |disk, pos| match read_through(disk, pos, height) {
            Err(StoreError::Damaged) => {
                self.report(Loss::Chunk(pos));
                Ok(disk.store.remove(disk.medium, chunk_key(pos), &mut { Budget::UNLIMITED })?)
            }
            result => result,
        })?;
        disk.commit_at_once()
    }
}

impl Salvage for &mut dyn FnMut(Loss) {
    fn report(&mut self, loss: Loss) {
        self(loss);
    }
}
