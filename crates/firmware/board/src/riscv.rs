//! A 32-bit RISC-V core with no firmware beneath it.

use semihosting::io::Write;

core::arch::global_asm!(
    ".section .text.start, \"ax\"",
    ".globl _start",
    "_start:",
    "la sp, _stack_start",
    "call {}",
    sym start,
);

extern "C" fn start() -> ! {
    crate::run()
}

pub(crate) fn write(bytes: &[u8]) {
    // A lost line shows as a missing result.
    let _ = semihosting::io::stdout().and_then(|mut output| output.write_all(bytes));
}

pub(crate) fn exit() -> ! {
    semihosting::process::exit(0)
}
