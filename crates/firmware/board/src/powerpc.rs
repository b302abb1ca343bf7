//! Big-endian PowerPC, as a Linux process without a C library.

use core::arch::{asm, global_asm};

const EXIT: usize = 1;
const WRITE: usize = 4;
const STANDARD_OUTPUT: usize = 1;

global_asm!(".globl _start", "_start:", "stwu 1, -16(1)", "bl {}", sym start);

extern "C" fn start() -> ! {
    crate::run()
}

pub(crate) fn write(bytes: &[u8]) {
    // SAFETY: the kernel only reads that slice, and clobbers no more than a C function does.
    unsafe {
        asm!(
            "sc",
            in("r0") WRITE,
            in("r3") STANDARD_OUTPUT,
            in("r4") bytes.as_ptr(),
            in("r5") bytes.len(),
            clobber_abi("C"),
        );
    }
}

pub(crate) fn exit() -> ! {
    // SAFETY: this ends the process.
    unsafe { asm!("sc", in("r0") EXIT, in("r3") 0, options(noreturn)) }
}
