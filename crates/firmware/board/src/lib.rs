//! Starts a program, prints its lines and stops it, on each machine that is checked.
//!
//! A program names its `fn()` with [`program!`]. When that returns, the board prints `finished`; a
//! panic prints `panicked` and its place. Nothing here uses `core::fmt`, so that the size of a
//! program is the size of what it does.
#![cfg_attr(not(board = "desktop"), no_std)]
#![cfg_attr(target_arch = "mips", feature(asm_experimental_arch))]

#[cfg_attr(board = "desktop", path = "desktop.rs")]
#[cfg_attr(board = "gba", path = "gba.rs")]
#[cfg_attr(board = "in_ram", path = "in_ram.rs")]
#[cfg_attr(board = "microbit", path = "microbit.rs")]
#[cfg_attr(board = "powerpc", path = "powerpc.rs")]
#[cfg_attr(board = "semihosted", path = "semihosted.rs")]
#[cfg_attr(board = "wasm", path = "wasm.rs")]
#[cfg_attr(board = "windows", path = "windows.rs")]
mod machine;

mod line;
mod memory;
#[cfg(any(board = "gba", board = "microbit"))]
pub mod stack;

pub use line::Line;
#[allow(unused_imports, reason = "only the GBA and the micro:bit have more to offer")]
pub use machine::*;

/// Names the function that the board runs.
#[macro_export]
macro_rules! program {
    ($main:path) => {
        #[unsafe(export_name = "board_program")]
        fn __program() {
            $main()
        }
    };
}

fn run() -> ! {
    unsafe extern "Rust" {
        /// Defined by [`program!`].
        safe fn board_program();
    }
    board_program();
    finish()
}

/// A call of its own, so that its line takes no stack while the program runs.
#[inline(never)]
fn finish() -> ! {
    Line::new("finished").print();
    exit()
}

#[cfg(not(board = "desktop"))]
#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    let mut line = Line::new("panicked");
    // Firmware that is short of room does not ask where, so that the linker can drop the places.
    if cfg!(not(board = "microbit"))
        && let Some(place) = info.location()
    {
        line.word(place.file()).number(place.line());
    }
    line.print();
    exit()
}
