//! The 64 KiB window through which the console reaches a save chip, a byte at a time.

use core::ptr::with_exposed_provenance_mut as address;

const WINDOW: usize = 0x0E00_0000;
const WAIT_STATES: *mut u16 = address(0x0400_0204);
/// Eight wait states, which every save chip tolerates.
const SLOWEST_SAVE_ACCESS: u16 = 0b11;

/// A way to a chip. Tests put a model of one behind it.
pub(crate) trait Bus {
    /// The bytes must end within the window.
    fn read(&mut self, offset: u16, into: &mut [u8]);

    fn write(&mut self, offset: u16, byte: u8);

    fn read_byte(&mut self, offset: u16) -> u8 {
        let mut byte = [0];
        self.read(offset, &mut byte);
        byte[0]
    }
}

/// The text that names a ROM's save chip. Emulators look for it at every fourth byte.
#[repr(align(4))]
pub(crate) struct Label(pub [u8; 12]);

/// The cartridge in the console's slot.
#[derive(Debug)]
pub(crate) struct Cartridge(());

impl Cartridge {
    /// # Safety
    /// The program runs on a Game Boy Advance.
    pub(crate) unsafe fn new(label: &'static Label) -> Self {
        // SAFETY: the label is a valid byte. The register is the console's, and its other bits,
        // which time the ROM, are kept.
        unsafe {
            // Keeps the label in the ROM.
            label.0.as_ptr().read_volatile();
            WAIT_STATES.write_volatile(WAIT_STATES.read_volatile() | SLOWEST_SAVE_ACCESS);
        }
        Self(())
    }
}

impl Bus for Cartridge {
    fn read(&mut self, offset: u16, into: &mut [u8]) {
        if !into.is_empty() {
            // SAFETY: the window repeats over 32 MiB, more than any slice on this console.
            unsafe {
                copy_bytes(address(WINDOW + usize::from(offset)), into.as_mut_ptr(), into.len())
            }
        }
    }

    fn write(&mut self, offset: u16, byte: u8) {
        // SAFETY: every `u16` is within the window.
        unsafe { address::<u8>(WINDOW + usize::from(offset)).write_volatile(byte) }
    }
}

/// Copies `len` bytes, at least one. It is assembly so that no build, however little optimised,
/// calls back into the ROM between two reads.
#[cfg(target_arch = "arm")]
#[unsafe(link_section = ".iwram.terrella_gba_save")]
#[unsafe(naked)]
unsafe extern "C" fn copy_bytes(from: *const u8, to: *mut u8, len: usize) {
    core::arch::naked_asm!(
        "2: subs r2, #1",
        "ldrb r3, [r0, r2]",
        "strb r3, [r1, r2]",
        "bne 2b",
        "bx lr",
    );
}

/// Lets the crate be documented and tested on a desktop, which has no cartridge.
#[cfg(not(target_arch = "arm"))]
unsafe fn copy_bytes(_: *const u8, _: *mut u8, _: usize) {
    unreachable!("only a Game Boy Advance has a cartridge")
}
