//! The BBC micro:bit: a Cortex-M0 with 16 KiB of RAM, and flash that it can program itself.

use core::ptr::with_exposed_provenance_mut as address;
use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase, check_read, check_write,
};
use semihosting::io::Write;

#[cortex_m_rt::entry]
fn start() -> ! {
    crate::run()
}

pub(crate) fn write(bytes: &[u8]) {
    // A lost line shows as a missing result.
    let _ = semihosting::io::stdout().and_then(|mut output| output.write_all(bytes));
}

pub(crate) fn exit() -> ! {
    semihosting::process::exit(0)
}

/// Where `link/memory.x` ends the program's flash.
const SAVE_START: usize = 480 * 1024;
const SAVE_BYTES: usize = 32 * 1024;

const NVMC_READY: *mut u32 = address(0x4001_E400);
const NVMC_CONFIG: *mut u32 = address(0x4001_E504);
const NVMC_ERASE_PAGE: *mut u32 = address(0x4001_E508);

#[derive(Clone, Copy)]
enum Mode {
    Read = 0,
    Write = 1,
    Erase = 2,
}

/// The top of the chip's own flash.
pub struct Flash;

impl Flash {
    /// All that this driver reaches. The firmware lies below it.
    pub const SAVE_AREA: core::ops::Range<u32> = 0..SAVE_BYTES as u32;

    /// Stores one word while the flash controller is in `mode`, and waits for the controller.
    ///
    /// # Safety
    /// The store must change nothing but the save area.
    unsafe fn store(mode: Mode, place: *mut u32, word: u32) {
        // SAFETY: these are the controller's registers, and the caller vouches for `place`.
        unsafe {
            NVMC_CONFIG.write_volatile(mode as u32);
            place.write_volatile(word);
            while NVMC_READY.read_volatile() == 0 {}
            NVMC_CONFIG.write_volatile(Mode::Read as u32);
        }
    }
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len())?;
        for (byte, place) in bytes.iter_mut().zip(SAVE_START + offset as usize..) {
            // SAFETY: the range was checked.
            *byte = unsafe { address::<u8>(place).read_volatile() };
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        SAVE_BYTES
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 1024;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check_erase(self, from, to)?;
        for page in (from..to).step_by(Self::ERASE_SIZE) {
            // SAFETY: the range was checked.
            unsafe { Self::store(Mode::Erase, NVMC_ERASE_PAGE, SAVE_START as u32 + page) };
        }
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len())?;
        let places = (SAVE_START + offset as usize..).step_by(Self::WRITE_SIZE);
        for (&word, place) in bytes.as_chunks().0.iter().zip(places) {
            // SAFETY: the range and its alignment were checked.
            unsafe { Self::store(Mode::Write, address(place), u32::from_le_bytes(word)) };
        }
        Ok(())
    }
}
