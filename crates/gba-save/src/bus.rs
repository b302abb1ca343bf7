//! The 64 KiB window through which the console reaches a save chip, a byte at a time.

use core::ptr::with_exposed_provenance_mut as address;

const WINDOW: usize = 0x0E00_0000;
const WAIT_STATES: *mut u16 = address(0x0400_0204);
const DISPLAY_LINE: *mut u16 = address(0x0400_0006);
/// Eight wait states, which every save chip tolerates.
const SLOWEST_SAVE_ACCESS: u16 = 0b11;

/// A way to a chip. Tests put a model of one behind it.
pub(crate) trait Bus {
    /// The bytes must end within the window.
    fn read(&mut self, offset: u16, into: &mut [u8]);

    fn write(&mut self, offset: u16, byte: u8);

    /// The line that the display has reached. It counts on while the screen is blank.
    fn display_line(&mut self) -> u8;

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

    /// Writes bytes to an SRAM, and says whether they read back the same.
    pub(crate) fn store(&mut self, offset: u16, bytes: &[u8]) -> bool {
        let place = address(WINDOW + usize::from(offset));
        // SAFETY: as in `read`.
        bytes.is_empty()
            || unsafe {
                copy_bytes(bytes.as_ptr(), place, bytes.len());
                last_difference(bytes.as_ptr(), place, bytes.len()) < 0
            }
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

    fn display_line(&mut self) -> u8 {
        // SAFETY: the register is the console's, and reading it changes nothing.
        unsafe { DISPLAY_LINE.read_volatile() as u8 }
    }
}

/// Defines a function that runs from RAM. It is assembly so that no build, however little
/// optimised, calls back into the ROM between two reads. The code suits both ARM and Thumb.
macro_rules! in_ram {
    ($(#[$doc:meta])* fn $name:ident($($type:ty),*) $(-> $result:ty)? { $($line:literal)* }) => {
        $(#[$doc])*
        #[cfg(target_arch = "arm")]
        #[unsafe(link_section = ".iwram.terrella_gba_save")]
        #[unsafe(naked)]
        unsafe extern "C" fn $name($(_: $type),*) $(-> $result)? {
            core::arch::naked_asm!($($line),*);
        }

        /// Lets the crate be documented and tested on a desktop.
        #[cfg(not(target_arch = "arm"))]
        unsafe fn $name($(_: $type),*) $(-> $result)? {
            unreachable!("only a Game Boy Advance has a cartridge")
        }
    };
}

in_ram! {
    /// Copies from, to, and how many bytes: at least one.
    fn copy_bytes(*const u8, *mut u8, usize) {
        "2: subs r2, #1"
        "ldrb r3, [r0, r2]"
        "strb r3, [r1, r2]"
        "bne 2b"
        "bx lr"
    }
}

in_ram! {
    /// The last index at which two runs of so many bytes differ, or -1.
    fn last_difference(*const u8, *const u8, usize) -> isize {
        "push {{r4}}"
        "2: subs r2, #1"
        "bmi 3f"
        "ldrb r3, [r0, r2]"
        "ldrb r4, [r1, r2]"
        "cmp r3, r4"
        "beq 2b"
        "3: movs r0, r2"
        "pop {{r4}}"
        "bx lr"
    }
}
