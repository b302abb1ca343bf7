//! Which release the library is.

use core::ffi::c_char;

const fn number(digits: &str) -> u32 {
    match u32::from_str_radix(digits, 10) {
        Ok(number) => number,
        Err(_) => panic!("a version is made of numbers"),
    }
}

/// The library's release, as major * 1000000 + minor * 1000 + patch. A game can use a shared library
/// whose number is at least its own `TERRELLA_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_version() -> u32 {
    const {
        number(env!("CARGO_PKG_VERSION_MAJOR")) * 1_000_000
            + number(env!("CARGO_PKG_VERSION_MINOR")) * 1000
            + number(env!("CARGO_PKG_VERSION_PATCH"))
    }
}

/// The same as a text, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn terrella_version_text() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
