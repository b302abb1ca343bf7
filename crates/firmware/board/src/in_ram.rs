//! The DS, the PlayStation and the Nintendo 64, whose emulators read the lines from their RAM.

use core::arch::global_asm;

#[cfg(target_arch = "arm")]
global_asm!(include_str!("../../start/ds.s"), options(raw));
#[cfg(all(target_arch = "mips", target_endian = "little"))]
global_asm!(include_str!("../../start/playstation.s"), options(raw));
#[cfg(all(target_arch = "mips", target_endian = "big"))]
global_asm!(include_str!("../../start/n64.s"), options(raw));

/// As in `link/in_ram.ld`.
const LOG_BYTES: usize = 8 * 1024;

unsafe extern "C" {
    static mut board_log: [u8; LOG_BYTES];
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    crate::run()
}

pub(crate) fn write(bytes: &[u8]) {
    static mut LENGTH: usize = 0;
    for &byte in bytes {
        // SAFETY: there is one thread, and the index is checked.
        unsafe {
            (&raw mut board_log[LENGTH]).write_volatile(byte);
            LENGTH += 1;
        }
    }
}

pub(crate) fn exit() -> ! {
    loop {
        core::hint::spin_loop();
    }
}
