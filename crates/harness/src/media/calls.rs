//! What a simulated medium does when the store calls it.

use super::{CachedFile, Cells, Fault, FaultyMedium, Hardware, Refusal};
use terrella::{
    Progress,
    medium::{Geometry, Medium, MediumError, REPLACEMENT_OFFSET, Speed},
};

impl Medium for FaultyMedium {
    fn geometry(&self) -> Geometry {
        self.hardware().geometry()
    }

    fn read(&mut self, offset: u32, into: &mut [u8]) -> Result<(), MediumError> {
        let device = &mut *self.0.borrow_mut();
        device.check_power(MediumError::Read)?;
        match device.strike(into.len(), Fault::strikes_reads) {
            Some((Fault::Outage(reads), _)) => device.outage = reads,
            Some(_) => device.outage = 1,
            None => {}
        }
        let is_torn =
            matches!(&device.cells, Cells::Nor(nor) if !nor.can_read(offset as usize, into.len()));
        if device.outage > 0 || is_torn {
            device.outage = device.outage.saturating_sub(1);
            into.fill(0x5A);
            return Err(MediumError::Read);
        }
        device.wear.read_bytes += into.len() as u64;
        let (bytes, at) = match (&device.cells, offset.checked_sub(REPLACEMENT_OFFSET)) {
            (Cells::File { replacement, .. }, Some(at)) => {
                (replacement.as_ref().map_or(&[][..], |file| &file.visible), at)
            }
            (cells, _) => (cells.bytes(), offset),
        };
        let span = bytes.get(at as usize..at as usize + into.len());
        assert!(span.is_some() || offset == REPLACEMENT_OFFSET, "read past the end, at {offset}");
        into.copy_from_slice(span.ok_or(MediumError::Read)?);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), MediumError> {
        let device = &mut *self.0.borrow_mut();
        device.check_power(MediumError::Write)?;
        if let Some(Refusal::Room(room)) = device.refusal
            && offset
                .checked_sub(REPLACEMENT_OFFSET)
                .is_some_and(|at| at as usize + bytes.len() > room)
        {
            return Err(MediumError::Full);
        }
        let struck = match device.standing {
            Some(fault) => Some((fault, 0)),
            None => device.strike(bytes.len(), |fault| !fault.strikes_reads()),
        };
        let landed = &bytes[..struck.map_or(bytes.len(), |(_, landed)| landed)];
        let is_torn = struck.is_some_and(|(fault, _)| fault != Fault::Full);
        device.wear.written_bytes += landed.len() as u64;
        let at = offset as usize;
        match (&mut device.cells, offset.checked_sub(REPLACEMENT_OFFSET)) {
            (Cells::Sram(cells), _) => {
                let span = &mut cells[at..at + bytes.len()];
                span[..landed.len()].copy_from_slice(landed);
                if is_torn && device.rng.bool() {
                    span[landed.len()] = device.rng.u8(..);
                }
            }
            (Cells::Nor(nor), _) => {
                nor.program(at, bytes, landed.len(), is_torn.then_some(&mut device.rng));
            }
            (Cells::File { replacement, .. }, Some(at)) => {
                replacement.as_mut().expect("a replacement was started").write(at as usize, landed);
            }
            (Cells::File { save, .. }, None) => save.write(at, landed),
        }
        match struck {
            None => Ok(()),
            Some((Fault::Full, _)) => Err(MediumError::Full),
            Some(_) => Err(MediumError::Write),
        }
    }

    fn erase(&mut self, sector_offset: u32) -> Result<Progress, MediumError> {
        let device = &mut *self.0.borrow_mut();
        device.check_power(MediumError::Erase)?;
        let is_struck = device.is_struck();
        let progress = match &mut device.cells {
            Cells::Nor(nor) => {
                let progress = nor.erase(sector_offset as usize, is_struck, &mut device.rng);
                let sector = sector_offset as usize / nor.sector_bytes;
                device.wear.erases[sector] += u32::from(progress.is_done());
                progress
            }
            Cells::File { replacement, .. } if sector_offset == REPLACEMENT_OFFSET => {
                device.wear.replacements += 1;
                if device.refusal == Some(Refusal::Start) {
                    return Err(MediumError::Erase);
                }
                *replacement = Some(CachedFile::new(Vec::new()));
                Progress::Done(())
            }
            _ => panic!("erased at {sector_offset} on a medium without sectors"),
        };
        if is_struck { Err(MediumError::Erase) } else { Ok(progress) }
    }

    fn sync(&mut self) -> Result<(), MediumError> {
        let is_replaceable = self.hardware() == Hardware::File;
        let device = &mut *self.0.borrow_mut();
        device.check_power(MediumError::Sync)?;
        let is_struck = device.is_sync_struck();
        device.must_be_reopened |= is_struck && !is_replaceable;
        if let Cells::File { save, .. } = &mut device.cells {
            save.sync(is_struck.then_some(&mut device.rng));
        }
        if is_struck { Err(MediumError::Sync) } else { Ok(()) }
    }

    fn speed(&self) -> Speed {
        match self.hardware() {
            // As on a Game Boy Advance cartridge.
            Hardware::Nor { write_bytes: 1, .. } => {
                Speed { write_cycles_per_byte: 400, ..Speed::SRAM }
            }
            _ => Speed::SRAM,
        }
    }

    fn file_bytes(&mut self) -> Result<u32, MediumError> {
        let device = self.0.borrow();
        device.check_power(MediumError::Read)?;
        Ok(device.cells.bytes().len() as u32)
    }

    fn truncate_file(&mut self, bytes: u32) -> Result<(), MediumError> {
        let device = &mut *self.0.borrow_mut();
        device.check_power(MediumError::Write)?;
        if !device.can_truncate || device.is_struck() {
            return Err(MediumError::Write);
        }
        let Cells::File { save, .. } = &mut device.cells else { panic!("not a file") };
        save.truncate(bytes as usize);
        Ok(())
    }

    fn replace_file(&mut self) -> Result<(), MediumError> {
        let device = &mut *self.0.borrow_mut();
        device.check_power(MediumError::Sync)?;
        if device.refusal == Some(Refusal::Rename) {
            return Err(MediumError::Write);
        }
        let is_struck = device.is_sync_struck();
        device.must_be_reopened |= is_struck;
        let Cells::File { save, replacement } = &mut device.cells else { panic!("not a file") };
        let mut file = replacement.take().expect("a replacement was started");
        file.sync(None);
        if !is_struck {
            *save = file;
            return Ok(());
        }
        if device.rng.bool() {
            save.be_replaced_on_disk(&file);
        }
        *replacement = Some(file);
        Err(MediumError::Sync)
    }
}
