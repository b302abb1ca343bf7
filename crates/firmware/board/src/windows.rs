//! Windows, through its C runtime, since `std` would take longer to build than all the rest.

const STANDARD_OUTPUT: i32 = 1;

#[link(name = "msvcrt")]
unsafe extern "C" {
    fn _write(file: i32, bytes: *const u8, len: u32) -> i32;
    safe fn _exit(code: i32) -> !;
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    crate::run()
}

pub(crate) fn write(bytes: &[u8]) {
    // SAFETY: the runtime only reads that slice.
    unsafe { _write(STANDARD_OUTPUT, bytes.as_ptr(), bytes.len() as u32) };
}

pub(crate) fn exit() -> ! {
    _exit(0)
}
