//! A save as a whole: listing, adding, copying and erasing its slots.

use super::error::{Error, Fault, Numbers};
use super::lent::{Lent, Room};
use crate::file::SaveFile;
use std::path::{Path, PathBuf};
use terrella::blueprint::presets::{self, Preset};
use terrella::blueprint::{Blueprint, BlueprintError};
use terrella::medium::{Geometry, Medium};
use terrella::{DimensionId, OpenError, SLOTS, Seed, SlotInfo, Slots, StoreError, World};

/// Whether a save may be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It can be opened while a writer has it.
    Read,
    /// It is locked against other writers.
    Write,
}

/// An open save file or chip image, with all its slots. [`Save::within`](super::Save::within) opens
/// one of them.
#[derive(Debug)]
pub struct SlotFile {
    pub(super) path: PathBuf,
    pub(super) file: SaveFile,
    pub(super) room: Room,
    /// Built blueprints that the save may name.
    painted: Vec<Vec<u8>>,
}

/// The blueprints that a tool has at hand.
fn known(painted: &[Vec<u8>]) -> Result<Vec<Blueprint<'_>>, BlueprintError> {
    let presets = presets::ALL.map(Preset::blueprint).map(Ok);
    presets.into_iter().chain(painted.iter().map(|bytes| Blueprint::parse(bytes))).collect()
}

impl SlotFile {
    /// Opens a file.
    pub fn open(path: impl AsRef<Path>, access: Access) -> Result<Self, Error> {
        let file = match access {
            Access::Read => SaveFile::open_read_only(&path)?,
            Access::Write => SaveFile::open(&path)?,
        };
        Ok(Self::new(path.as_ref(), file))
    }

    /// Opens a file's bytes, without a file system. `name` is what errors call it.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: Vec<u8>) -> Result<Self, Error> {
        Ok(Self::new(name.as_ref(), SaveFile::from_bytes(&name, bytes)?))
    }

    /// Prepares a file, which appears once something has been added to it.
    pub fn create(path: impl AsRef<Path>, geometry: Geometry) -> Result<Self, Error> {
        Ok(Self::new(path.as_ref(), SaveFile::create(&path, geometry)?))
    }

    /// `path` is what errors name.
    pub(super) fn new(path: &Path, file: SaveFile) -> Self {
        Self { path: path.into(), room: Room::for_file(&file), file, painted: Vec::new() }
    }

    /// Brings built blueprints: those whose control images a chip's image names, or whose copy in a
    /// save is damaged.
    #[must_use]
    pub fn knowing(mut self, painted: impl IntoIterator<Item = Vec<u8>>) -> Self {
        self.painted.extend(painted);
        self
    }

    /// The medium that it is for.
    pub fn geometry(&self) -> Geometry {
        self.file.geometry()
    }

    /// The slots that are in use.
    pub fn slots(&mut self) -> Result<Vec<(u8, SlotInfo)>, Error> {
        self.list().map_err(|fault| self.blame(fault))
    }

    /// Puts an unedited world into an empty slot.
    pub fn add_world(
        &mut self,
        slot: u8,
        seed: Seed,
        blueprint: Blueprint<'_>,
    ) -> Result<(), Error> {
        let added = self.check_empty(slot).and_then(|()| {
            let first = |id| (id == DimensionId::FIRST).then_some(blueprint);
            let (opening, memory, file) = self.room.lend(&mut self.file, slot, &[], &first).split();
            Ok(opening.create(memory, seed, file)?.close()?)
        });
        added.map_err(|fault| self.blame(fault))
    }

    /// Makes the empty slot `to` a copy of `from`.
    pub fn copy(&mut self, from: u8, to: u8) -> Result<(), Error> {
        self.check_used(from)?;
        let copied = self.check_empty(to).and_then(|()| Ok(self.as_slots()?.copy(from, to)?));
        copied.map_err(|fault| self.blame(fault))
    }

    /// Makes the empty slot `to` a copy of a slot of another file.
    pub fn copy_from(&mut self, source: &mut Self, from: u8, to: u8) -> Result<(), Error> {
        source.check_used(from)?;
        self.check_empty(to).map_err(|fault| self.blame(fault))?;
        // A growing file keeps the control images that a chip only names.
        let needs_images = self.geometry() == Geometry::File && source.geometry() != Geometry::File;
        if needs_images {
            source.world(from).map(drop).map_err(|fault| source.blame(fault))?;
        }
        self.room.add_file(&source.file);
        if self.geometry() != Geometry::File {
            // Only the writing shows whether a chip has room, so that is done to a copy of it.
            let mut trial = self.file.detached();
            let copied = Slots::open(self.room.index(), &mut trial)
                .and_then(|mut slots| slots.copy_from(&mut source.as_slots()?, from, to));
            copied.map_err(|error| self.blame(error.into()))?;
            return self.file.replace_with(&trial).map_err(Error::io(&self.path));
        }
        let mut copy = || -> Result<(), Fault> {
            self.as_slots()?.copy_from(&mut source.as_slots()?, from, to)?;
            if needs_images {
                let known = known(&source.painted)?;
                self.room.lend(&mut self.file, to, &known, &|_| None).open()?.close()?;
            }
            Ok(())
        };
        copy().map_err(|fault| self.blame(fault))
    }

    /// Writes all slots to a new file, for any kind of medium.
    pub fn copy_to(&mut self, path: impl AsRef<Path>, geometry: Geometry) -> Result<(), Error> {
        let path = path.as_ref();
        let mut file = SaveFile::create(path, geometry)?;
        let mut copy = Self::new(path, SaveFile::blank(geometry));
        for slot in self.used_slots()? {
            copy.copy_from(self, slot, slot)?;
        }
        file.replace_with(&copy.file).map_err(Error::io(path))
    }

    /// Empties a slot that is in use.
    pub fn erase(&mut self, slot: u8) -> Result<(), Error> {
        self.check_used(slot)?;
        let erased = self.as_slots().and_then(|mut slots| slots.erase(slot));
        erased.map_err(|error| self.blame(error.into()))
    }

    pub(super) fn add_dimension(
        &mut self,
        slot: u8,
        dimension: DimensionId,
        blueprint: Blueprint<'_>,
    ) -> Result<(), Fault> {
        if dimension.index() >= DimensionId::COUNT {
            return Err(OpenError::TooManyDimensions.into());
        }
        let (known, added) = (known(&self.painted)?, |id| (id == dimension).then_some(blueprint));
        self.room.lend(&mut self.file, slot, &known, &added).open()?.close()?;
        // A world opens on a full chip, and then leaves its new dimensions out of the save.
        let known = [&known[..], &[blueprint]].concat();
        self.room.add_file(&self.file);
        let world = self.room.lend(&mut self.file, slot, &known, &|_| None).open()?;
        world.dimension(dimension).map(drop).ok_or(StoreError::Full.into())
    }

    pub(super) fn as_slots(&mut self) -> Result<Slots<'_>, OpenError> {
        Slots::open(self.room.index(), &mut self.file)
    }

    pub(super) fn list(&mut self) -> Result<Vec<(u8, SlotInfo)>, Fault> {
        let (mut slots, mut used) = (self.as_slots()?, Vec::new());
        for slot in 0..SLOTS {
            used.extend(slots.info(slot)?.map(|info| (slot, info)));
        }
        Ok(used)
    }

    /// The numbers of the slots that are in use, of which there is at least one.
    pub(super) fn used_slots(&mut self) -> Result<Vec<u8>, Error> {
        let used: Vec<_> = self.slots()?.into_iter().map(|(slot, _)| slot).collect();
        if used.is_empty() { Err(self.blame(OpenError::NoSave.into())) } else { Ok(used) }
    }

    pub(super) fn check_used(&mut self, slot: u8) -> Result<(), Error> {
        if self.used_slots()?.contains(&slot) { Ok(()) } else { Err(self.blame_empty(slot)) }
    }

    fn check_empty(&mut self, slot: u8) -> Result<(), Fault> {
        self.as_slots()?.info(slot)?.map_or(Ok(()), |_| Err(Fault::SlotInUse(slot)))
    }

    pub(super) fn lend(&mut self, slot: u8) -> Result<Lent<'_>, Fault> {
        Ok(self.room.lend(&mut self.file, slot, &known(&self.painted)?, &|_| None))
    }

    /// A slot's world, with all its dimensions.
    pub(super) fn world(&mut self, slot: u8) -> Result<World<'_>, Fault> {
        Ok(self.lend(slot)?.open()?)
    }

    pub(super) fn blame(&mut self, fault: Fault) -> Error {
        fault.at(&self.path, self.file.take_io_error())
    }

    /// The refusal of an empty slot, which names the others.
    pub(super) fn blame_empty(&mut self, slot: u8) -> Error {
        match self.used_slots() {
            Ok(used) => self.blame(Fault::EmptySlot { slot, used: Numbers::of(used) }),
            Err(error) => error,
        }
    }
}
