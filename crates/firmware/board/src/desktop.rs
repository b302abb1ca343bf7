//! The machine that builds the others, whose results they must match.

use std::io::Write;

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    crate::run()
}

pub(crate) fn write(bytes: &[u8]) {
    std::io::stdout().write_all(bytes).expect("standard output is closed");
}

pub(crate) fn exit() -> ! {
    std::process::exit(0)
}
