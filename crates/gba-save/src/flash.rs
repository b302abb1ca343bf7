//! Flash chips of 64 KiB, and of two such banks.

#[cfg(test)]
mod tests;

use crate::{
    bus::{Bus, Cartridge, Label},
    stopwatch::{LINES_PER_SECOND, Stopwatch},
};
use terrella::{
    Progress,
    medium::{ERASE_POLL_BYTES, ERASED, Geometry, Medium, MediumError, Speed},
};

const BANK_BYTES: u32 = 64 * 1024;
const SECTOR_BYTES: u32 = 4 * 1024;

const COMMAND_AT: u16 = 0x5555;
const UNLOCK: [(u16, u8); 2] = [(COMMAND_AT, 0xAA), (0x2AAA, 0x55)];
const SHOW_ID: u8 = 0x90;
const SHOW_DATA: u8 = 0xF0;
const PREPARE_ERASE: u8 = 0x80;
const ERASE_SECTOR: u8 = 0x30;
const PROGRAM_BYTE: u8 = 0xA0;
const SELECT_BANK: u8 = 0xB0;

/// A poll takes at least 20 cycles, so this outlasts the 10 ms that a chip may need for a byte, and
/// the 20 ms that it may need to show or hide its id.
const SHORT_WAIT_POLLS: u32 = 17_000;
/// The slowest chip may need 2 s for a sector. The first and the last line count in part.
const ERASE_LINES: u32 = 2 * LINES_PER_SECOND + 2;
/// A worn sector may come clean only at a later try.
const ERASE_TRIES: u8 = 3;

/// The id that mGBA gives to any flash until its second bank is selected.
const PANASONIC: u16 = 0x1B32;

static LABEL_64K: Label = Label(*b"FLASH_V126\0\0");
static LABEL_128K: Label = Label(*b"FLASH1M_V103");

/// How much flash a cartridge has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FlashSize {
    /// 64 KiB, by SST, Macronix or Panasonic.
    Kib64,
    /// 128 KiB, by Sanyo or Macronix.
    Kib128,
}

/// Why the cartridge's flash cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FlashError {
    /// The chip is none that this driver knows. Atmel's, 0x3D1F, is among these: it rewrites 128
    /// bytes to change one, so a power cut could damage a finished commit.
    #[error("the cartridge has no supported flash chip; its id reads {id:#06x}")]
    Unsupported {
        /// The device's code in the high byte, and its maker's in the low one.
        id: u16,
    },
    /// The chip has 64 KiB, and 128 were asked for.
    #[error("the cartridge's flash chip has 64 KiB, not 128")]
    TooSmall,
}

/// A cartridge's flash chip. An erase is started, polled and read back over several calls, so it
/// never holds up a frame.
#[derive(Debug)]
pub struct Flash(Driver<Cartridge>);

impl Flash {
    /// Sets the save chip's wait states, and asks the chip what it is.
    ///
    /// # Safety
    /// The program runs on a Game Boy Advance, and nothing else uses the save chip.
    // Inlined, so that only one label is linked.
    #[inline(always)]
    pub unsafe fn new(size: FlashSize) -> Result<Self, FlashError> {
        let label = if size == FlashSize::Kib64 { &LABEL_64K } else { &LABEL_128K };
        // SAFETY: the caller vouches for the console.
        Driver::new(unsafe { Cartridge::new(label) }, size).map(Self)
    }
}

impl Medium for Flash {
    fn geometry(&self) -> Geometry {
        Geometry::Nor { bytes: self.0.bytes, sector_bytes: SECTOR_BYTES, write_bytes: 1 }
    }

    fn speed(&self) -> Speed {
        Speed { read_cycles_per_byte: 20, write_cycles_per_byte: 1_100 }
    }

    fn read(&mut self, offset: u32, into: &mut [u8]) -> Result<(), MediumError> {
        self.0.read(offset, into)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), MediumError> {
        self.0.write(offset, bytes)
    }

    fn erase(&mut self, sector_offset: u32) -> Result<Progress, MediumError> {
        self.0.erase(sector_offset)
    }
}

/// An erase that is not yet known to have worked.
#[derive(Clone, Copy, Debug)]
struct Erase {
    sector_offset: u32,
    tries_left: u8,
    stage: Stage,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Erasing(Stopwatch),
    Verifying { blank_bytes: u16 },
}

/// Aligned, so that it is compared by words.
#[repr(align(4))]
struct Piece([u8; 128]);

#[derive(Debug)]
struct Driver<B> {
    bus: B,
    bytes: u32,
    bank: u8,
    erase: Option<Erase>,
}

impl<B: Bus> Driver<B> {
    fn new(bus: B, size: FlashSize) -> Result<Self, FlashError> {
        let mut driver = Self { bus, bytes: BANK_BYTES << size as u32, bank: 0, erase: None };
        let mut id = driver.identify();
        if id == PANASONIC && size == FlashSize::Kib128 {
            // To a real chip of 64 KiB these writes are no command.
            driver.select_bank(1);
            driver.select_bank(0);
            id = driver.identify();
        }
        let fitted = match id {
            0xD4BF | 0x1CC2 | PANASONIC => FlashSize::Kib64,
            0x1362 | 0x09C2 => FlashSize::Kib128,
            id => return Err(FlashError::Unsupported { id }),
        };
        if fitted < size {
            return Err(FlashError::TooSmall);
        }
        // A restart of the game leaves the chip in whichever bank it was.
        if fitted == FlashSize::Kib128 {
            driver.select_bank(0);
        }
        Ok(driver)
    }

    fn identify(&mut self) -> u16 {
        let mut id = [0; 2];
        self.command(COMMAND_AT, SHOW_ID);
        (0..SHORT_WAIT_POLLS).for_each(|_| self.bus.read(0, &mut id));
        self.command(COMMAND_AT, SHOW_DATA);
        // Sanyo's chip has to be told twice.
        self.bus.write(COMMAND_AT, SHOW_DATA);
        (0..SHORT_WAIT_POLLS).for_each(|_| _ = self.bus.read_byte(0));
        u16::from_le_bytes(id)
    }

    fn command(&mut self, at: u16, command: u8) {
        for (place, byte) in UNLOCK {
            self.bus.write(place, byte);
        }
        self.bus.write(at, command);
    }

    fn select_bank(&mut self, bank: u8) {
        self.command(COMMAND_AT, SELECT_BANK);
        self.bus.write(0, bank);
        self.bank = bank;
    }

    /// Selects the bank that holds `offset`, and gives its place in the window.
    fn reach(&mut self, offset: u32) -> u16 {
        let bank = (offset / BANK_BYTES) as u8;
        if bank != self.bank {
            self.select_bank(bank);
        }
        offset as u16
    }

    fn read(&mut self, mut offset: u32, mut into: &mut [u8]) -> Result<(), MediumError> {
        if !crate::fits(offset, into.len(), self.bytes) || self.finish_erase().is_err() {
            return Err(MediumError::Read);
        }
        while !into.is_empty() {
            let len = into.len().min((BANK_BYTES - offset % BANK_BYTES) as usize);
            let (piece, rest) = into.split_at_mut(len);
            let place = self.reach(offset);
            self.bus.read(place, piece);
            (offset, into) = (offset + len as u32, rest);
        }
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), MediumError> {
        if !crate::fits(offset, bytes.len(), self.bytes) {
            return Err(MediumError::Full);
        }
        self.finish_erase()?;
        for (&byte, offset) in bytes.iter().zip(offset..) {
            let place = self.reach(offset);
            self.command(COMMAND_AT, PROGRAM_BYTE);
            self.bus.write(place, byte);
            // A busy chip answers with the top bit inverted.
            if !(0..SHORT_WAIT_POLLS).any(|_| self.bus.read_byte(place) == byte) {
                self.bus.write(COMMAND_AT, SHOW_DATA);
                return Err(MediumError::Write);
            }
        }
        Ok(())
    }

    fn erase(&mut self, sector_offset: u32) -> Result<Progress, MediumError> {
        if sector_offset >= self.bytes || !sector_offset.is_multiple_of(SECTOR_BYTES) {
            return Err(MediumError::Erase);
        }
        if self.erase.is_some_and(|erase| erase.sector_offset == sector_offset) {
            return self.poll_erase();
        }
        self.finish_erase()?;
        self.try_erase(sector_offset, ERASE_TRIES)
    }

    fn try_erase(&mut self, sector_offset: u32, tries: u8) -> Result<Progress, MediumError> {
        let tries_left = tries.checked_sub(1).ok_or(MediumError::Erase)?;
        let place = self.reach(sector_offset);
        self.command(COMMAND_AT, PREPARE_ERASE);
        self.command(place, ERASE_SECTOR);
        let stage = Stage::Erasing(Stopwatch::start(&mut self.bus));
        self.erase = Some(Erase { sector_offset, tries_left, stage });
        Ok(Progress::Pending)
    }

    fn poll_erase(&mut self) -> Result<Progress, MediumError> {
        let Some(erase) = self.erase.take() else { return Ok(Progress::Done(())) };
        let place = erase.sector_offset as u16;
        let blank_bytes = match erase.stage {
            Stage::Erasing(mut stopwatch) if self.bus.read_byte(place) != ERASED => {
                if stopwatch.look(&mut self.bus) > ERASE_LINES {
                    self.bus.write(COMMAND_AT, SHOW_DATA);
                    return self.try_erase(erase.sector_offset, erase.tries_left);
                }
                self.erase = Some(Erase { stage: Stage::Erasing(stopwatch), ..erase });
                return Ok(Progress::Pending);
            }
            Stage::Erasing(_) => 0,
            Stage::Verifying { blank_bytes } => blank_bytes,
        };
        if !self.is_blank(place + blank_bytes) {
            return self.try_erase(erase.sector_offset, erase.tries_left);
        }
        let blank_bytes = blank_bytes + ERASE_POLL_BYTES as u16;
        if u32::from(blank_bytes) == SECTOR_BYTES {
            return Ok(Progress::Done(()));
        }
        self.erase = Some(Erase { stage: Stage::Verifying { blank_bytes }, ..erase });
        Ok(Progress::Pending)
    }

    /// Reads back as much of a sector as one poll may.
    fn is_blank(&mut self, place: u16) -> bool {
        let mut piece = Piece([0; _]);
        (0..ERASE_POLL_BYTES as u16).step_by(piece.0.len()).all(|offset| {
            self.bus.read(place + offset, &mut piece.0);
            let words = piece.0.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word));
            words.fold(u32::MAX, |all, word| all & word) == u32::MAX
        })
    }

    /// Waits for an erase that nobody polls any more, as when a world is dropped during a commit.
    fn finish_erase(&mut self) -> Result<(), MediumError> {
        while !self.poll_erase()?.is_done() {}
        Ok(())
    }
}
