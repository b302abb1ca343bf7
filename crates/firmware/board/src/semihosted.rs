//! A CPU under QEMU, which prints for it: a RISC-V core with no firmware beneath it, or an ARM
//! program that is loaded as Linux would load it.

use semihosting::io::Write;

#[cfg(target_arch = "riscv32")]
core::arch::global_asm!(
    ".section .text.start, \"ax\"",
    ".globl _start",
    "_start:",
    "la sp, _stack_start",
    "call {}",
    sym start,
);

#[cfg_attr(not(target_arch = "riscv32"), unsafe(export_name = "_start"))]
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
