//! The save chips of Game Boy Advance cartridges, each a [`terrella::medium::Medium`].
//!
//! ```no_run
//! use terrella::medium::Medium;
//!
//! // SAFETY: this runs on a GBA, and nothing else uses the chip.
//! let mut chip = unsafe { terrella_gba_save::Sram::new() };
//! let mut first_bytes = [0; 16];
//! chip.read(0, &mut first_bytes)?;
//! # Ok::<(), terrella::medium::MediumError>(())
//! ```
//!
//! A game names the chip that its cartridge has. Probing for one is no option: flash commands sent
//! to an SRAM overwrite two bytes of the save.
//!
//! The chips can be read only by code that runs from RAM, so the linker script must copy `.iwram.*`
//! sections there. Each constructor also links the text by which most emulators and flash cartridges
//! tell which chip a ROM expects.
#![cfg_attr(not(test), no_std)]

mod bus;
mod flash;
mod sram;
mod stopwatch;

pub use flash::{Flash, FlashError, FlashSize};
pub use sram::Sram;

/// Whether `len` bytes from `offset` lie within a chip of `chip_bytes`.
fn fits(offset: u32, len: usize, chip_bytes: u32) -> bool {
    chip_bytes.checked_sub(offset).is_some_and(|rest| len <= rest as usize)
}
