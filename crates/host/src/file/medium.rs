//! What the core's store asks of a save file.

use super::{Failure, Home, SaveFile, draft_path, in_place::Call, locked::write_to_memory};
use std::{
    fs,
    io::{self, ErrorKind, Read},
};
use terrella::{
    Budget, Progress,
    medium::{ERASED, Geometry, Medium, MediumError, REPLACEMENT_OFFSET, Speed},
    store::{State, Store},
};

impl SaveFile {
    /// Where an offset lies within the replacement, if it does.
    fn in_replacement(&self, offset: u32) -> Option<usize> {
        let within = offset.checked_sub(REPLACEMENT_OFFSET)?;
        (self.geometry == Geometry::File).then_some(within as usize)
    }

    fn apply(&mut self, call: Call<'_>) -> Result<(), Failure> {
        match (&mut self.home, call) {
            (Home::File(file), call) => file.apply(call)?,
            (Home::Memory(all), Call::Write { offset, bytes }) => {
                write_to_memory(all, offset, &bytes);
            }
            (Home::Memory(all), Call::Truncate { bytes }) => all.truncate(bytes),
            (Home::Memory(_), Call::Sync) => {}
        }
        Ok(())
    }

    fn holds_a_save(&mut self) -> bool {
        let mounted = Store::new(&mut [], u16::MAX).mount(self, &mut { Budget::UNLIMITED });
        !matches!(mounted, Ok(mounted) if mounted.state == State::Empty)
    }
}

impl Medium for SaveFile {
    fn geometry(&self) -> Geometry {
        self.geometry
    }

    fn read(&mut self, offset: u32, into: &mut [u8]) -> Result<(), MediumError> {
        let (bytes, offset) = match self.in_replacement(offset) {
            // The store asks whether a killed writer has left a replacement behind.
            Some(0) => {
                let draft = draft_path(self.path.as_ref().ok_or(MediumError::Read)?);
                let left = fs::File::open(draft).and_then(|mut left| left.read_exact(into));
                return left.map_err(|_| MediumError::Read);
            }
            Some(within) => (self.replacement.as_deref().unwrap_or_default(), within),
            None => (self.bytes(), offset as usize),
        };
        if offset.saturating_add(into.len()) > bytes.len().max(self.chip_bytes()) {
            return Err(MediumError::Read);
        }
        let stored = bytes.get(offset..).unwrap_or_default();
        let (present, trimmed) = into.split_at_mut(into.len().min(stored.len()));
        present.copy_from_slice(&stored[..present.len()]);
        trimmed.fill(ERASED);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), MediumError> {
        self.attempt(MediumError::Write, |file| {
            if let Some(within) = file.in_replacement(offset) {
                write_to_memory(file.replacement.get_or_insert_default(), within, bytes);
                return Ok(());
            }
            if file.trimmed_bytes() > 0 {
                let bytes = vec![ERASED; file.trimmed_bytes()].into();
                file.apply(Call::Write { offset: file.bytes().len(), bytes })?;
            }
            file.apply(Call::Write { offset: offset as usize, bytes: bytes.into() })
        })
    }

    fn erase(&mut self, sector_offset: u32) -> Result<Progress, MediumError> {
        match self.geometry {
            Geometry::Nor { sector_bytes, .. } => {
                self.write(sector_offset, &vec![ERASED; sector_bytes as usize])
            }
            _ => self.attempt(MediumError::Erase, |file| {
                file.replacement = Some(Vec::new());
                Ok(())
            }),
        }
        .map(Progress::Done)
    }

    fn sync(&mut self) -> Result<(), MediumError> {
        let is_first_commit = self.draft.is_some() && self.chip_bytes() > 0 && self.holds_a_save();
        let image = is_first_commit.then(|| self.bytes().to_vec());
        self.attempt(MediumError::Sync, |file| match image {
            Some(image) => file.replace(&image),
            None => file.apply(Call::Sync),
        })
    }

    fn speed(&self) -> Speed {
        Speed { read_cycles_per_byte: 1, write_cycles_per_byte: 1 }
    }

    fn file_bytes(&mut self) -> Result<u32, MediumError> {
        Ok(u32::try_from(self.bytes().len()).unwrap_or(u32::MAX))
    }

    fn truncate_file(&mut self, bytes: u32) -> Result<(), MediumError> {
        self.attempt(MediumError::Write, |file| {
            file.apply(Call::Truncate { bytes: bytes as usize })
        })
    }

    fn replace_file(&mut self) -> Result<(), MediumError> {
        self.attempt(MediumError::Write, |file| {
            let contents = file.replacement.take().ok_or(io::Error::from(ErrorKind::NotFound))?;
            file.replace(&contents).inspect_err(|_| file.replacement = Some(contents))
        })
    }
}
