//! The two banks on the medium, and every access to them, charged to the budget.
//!
//! A position counts from the start of the active bank, or from [`SPARE`] in the other one.

use super::{
    error::{Halt, Step},
    frame::{FRAME_BYTES, Frame},
    layout::{Layout, MAX_WORD_BYTES},
    units,
};
use crate::{
    Budget,
    medium::{ERASE_POLL_BYTES, ERASED, Medium, MediumError, REPLACEMENT_OFFSET, Speed},
};

pub(super) const SPARE: u32 = REPLACEMENT_OFFSET;
/// The most that one step moves through a buffer on the stack.
pub(super) const PIECE_BYTES: usize = 128;

/// How often a word of flash has to fail, while others can be read, to count as unreadable.
const READ_ATTEMPTS: u32 = 3;

/// What the caller lends for one call.
pub(super) struct Io<'m> {
    pub medium: &'m mut dyn Medium,
    pub budget: &'m mut Budget,
}

impl Io<'_> {
    /// Stops the job here if the budget is spent.
    pub fn check(&self) -> Step {
        if self.budget.is_spent() { Err(Halt::Pending) } else { Ok(()) }
    }

    #[inline(never)]
    pub fn spend(&mut self, units: u32) {
        self.budget.spend(units);
    }

    #[inline(never)]
    pub fn spend_bytes(&mut self, bytes: usize, cycles_per_byte: u32) {
        // A division by 100 alone would cost 8 units; 41 / 4096 is within a thousandth of it.
        let cycles = (bytes as u32).saturating_mul(cycles_per_byte).min(1 << 26);
        self.budget.spend((cycles * 41) >> 12);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Erasing {
    No,
    Busy,
    Done,
    Failed,
}

#[repr(C)]
pub(super) struct Log {
    erasing: Erasing,
    /// What a step costs, rounded up so that a shift can stand in for a division.
    pub step_units_log2: u8,
    pub layout: Layout,
    speed: Speed,
    /// How many bytes one step writes: a power of two, and whole words.
    pub step_bytes: u32,
    /// [`SPARE`] while the active bank is the second half of the chip.
    pub bank_flip: u32,
    /// The end of the last finished commit.
    pub end: u32,
    pub written_bytes: u64,
    erasing_offset: u32,
}

impl Log {
    pub const fn new() -> Self {
        Self {
            layout: Layout::NONE,
            speed: Speed::SRAM,
            step_bytes: FRAME_BYTES as u32,
            step_units_log2: 0,
            bank_flip: 0,
            end: 0,
            written_bytes: 0,
            erasing: Erasing::No,
            erasing_offset: 0,
        }
    }

    pub fn attach(&mut self, io: &Io) -> Step {
        self.layout = Layout::of(io.medium.geometry())?;
        self.speed = io.medium.speed();
        let cycles = u32::from(self.speed.write_cycles_per_byte) + units::CHECKSUM_CYCLES_PER_BYTE;
        self.step_bytes = PIECE_BYTES as u32;
        while self.step_bytes > self.layout.frame_bytes()
            && self.step_bytes * cycles > units::STEP_CYCLES
        {
            self.step_bytes /= 2;
        }
        self.step_units_log2 = ((self.step_bytes * cycles / 100) | 1).ilog2() as u8 + 1;
        Ok(())
    }

    /// The medium's offset for a position.
    #[inline(never)]
    pub fn offset(&self, at: u32) -> u32 {
        if self.layout.is_file() {
            return at;
        }
        let bank_start = if (at ^ self.bank_flip) >= SPARE { self.layout.bank_bytes } else { 0 };
        bank_start + (at & !SPARE)
    }

    /// Waits for an erase, during which a chip can do nothing else. Its outcome is kept for the
    /// job that started it.
    fn settle(&mut self, io: &mut Io) -> Step {
        while self.erasing == Erasing::Busy {
            io.spend(units::ACCESS);
            io.spend_bytes(ERASE_POLL_BYTES, self.speed.read_cycles_per_byte.into());
            match io.medium.erase(self.erasing_offset) {
                Ok(progress) if progress.is_done() => self.erasing = Erasing::Done,
                Ok(_) if io.budget.units_left() == u32::MAX => {}
                Ok(_) => return Err(Halt::Pending),
                Err(_) => self.erasing = Erasing::Failed,
            }
            // Asking the chip is a step of its own.
            io.check()?;
        }
        Ok(())
    }

    /// Blanks one step's worth of a bank from `at`, and says how far to move on.
    pub fn erase(&mut self, io: &mut Io, at: u32) -> Step<u32> {
        io.check()?;
        let rest_bytes = self.layout.bank_bytes - (at & !SPARE);
        if !self.layout.is_flash() && !self.layout.is_file() {
            let bytes = rest_bytes.min(self.step_bytes);
            self.write(io, at, &[ERASED; PIECE_BYTES][..bytes as usize])?;
            return Ok(bytes);
        }
        self.settle(io)?;
        if self.erasing == Erasing::No || self.erasing_offset != self.offset(at) {
            (self.erasing, self.erasing_offset) = (Erasing::Busy, self.offset(at));
            self.settle(io)?;
        }
        match core::mem::replace(&mut self.erasing, Erasing::No) {
            Erasing::Done if self.layout.is_file() => Ok(rest_bytes),
            Erasing::Done => Ok(self.layout.sector_bytes),
            _ => Err(MediumError::Erase.into()),
        }
    }

    /// Reads bytes that a checksum will judge. Flash with error correction refuses to read a word
    /// whose write or erase was cut, and such a word comes back as noise, as it would on other flash.
    pub fn read(&mut self, io: &mut Io, at: u32, into: &mut [u8]) -> Step {
        match self.read_strictly(io, at, into) {
            Err(Halt::Failed(_)) if self.layout.is_flash() => self.read_again(io, at, into),
            outcome => outcome,
        }
    }

    /// Tries the whole read once more, and then word by word.
    #[inline(never)]
    fn read_again(&mut self, io: &mut Io, mut at: u32, mut into: &mut [u8]) -> Step {
        if self.read_strictly(io, at, into).is_ok() {
            return Ok(());
        }
        let word_bytes = self.layout.word_bytes;
        while !into.is_empty() {
            let count = into.len().min((word_bytes - (at & (word_bytes - 1))) as usize);
            let (word, rest) = into.split_at_mut(count);
            if !self.read_word(io, at, word)? {
                // The noise is never blank, and has no runs that a record might share.
                word.iter_mut().zip(at..).for_each(|(byte, at)| *byte = (at as u8 ^ 0x55) & 0x7F);
            }
            (at, into) = (at + count as u32, rest);
        }
        Ok(())
    }

    /// Reads within one word, and says whether it could. A failure that is not the word's own must
    /// not make a commit look unfinished, so between its attempts another word has to be readable.
    fn read_word(&mut self, io: &mut Io, at: u32, into: &mut [u8]) -> Step<bool> {
        let last = self.layout.bank_bytes - 1;
        for _ in 0..READ_ATTEMPTS {
            if self.read_strictly(io, at, into).is_ok() {
                return Ok(true);
            }
            let mut others = [0, SPARE, last, SPARE + last].into_iter();
            if !others.any(|other| self.read_strictly(io, other, &mut [0]).is_ok()) {
                return Err(MediumError::Read.into());
            }
        }
        Ok(false)
    }

    /// Reads bytes that will be taken as they come.
    pub fn read_strictly(&mut self, io: &mut Io, at: u32, into: &mut [u8]) -> Step {
        self.settle(io)?;
        io.spend(units::ACCESS);
        io.spend_bytes(into.len(), self.speed.read_cycles_per_byte.into());
        Ok(io.medium.read(self.offset(at), into)?)
    }

    pub fn write(&mut self, io: &mut Io, at: u32, bytes: &[u8]) -> Step {
        self.settle(io)?;
        self.erasing = Erasing::No;
        io.spend(units::ACCESS);
        io.spend_bytes(bytes.len(), self.speed.write_cycles_per_byte.into());
        self.written_bytes += bytes.len() as u64;
        Ok(io.medium.write(self.offset(at), bytes)?)
    }

    pub fn sync(&mut self, io: &mut Io) -> Step {
        self.settle(io)?;
        io.spend(units::ACCESS);
        io.medium.sync().map_err(|_| MediumError::Sync.into())
    }

    pub fn write_frame(&mut self, io: &mut Io, at: u32, frame: Frame) -> Step {
        let mut padded = [0; MAX_WORD_BYTES];
        padded[..FRAME_BYTES].copy_from_slice(&frame.encode(at & !SPARE));
        io.spend(units::FRAME);
        self.write(io, at, &padded[..self.layout.frame_bytes() as usize])
    }
}
