//! Numbers from JavaScript, which wasm-bindgen would silently round and wrap.

use crate::{Error, Result};

/// The largest number up to which JavaScript tells all whole numbers apart.
const MAX_SAFE_INTEGER: f64 = ((1_u64 << 53) - 1) as f64;

/// The argument of this name, if it is a whole number that fits a `T`.
pub fn whole<T: TryFrom<i64>>(name: &str, number: f64) -> Result<T> {
    let refuse = |why| Error::new(format!("{name} is {}, which is {why}", text_of(number)));
    if number.fract() != 0.0 {
        return Err(refuse("not a whole number"));
    }
    let fitting = T::try_from(number as i64).ok().filter(|_| number.abs() <= MAX_SAFE_INTEGER);
    fitting.ok_or_else(|| refuse("out of range"))
}

/// JavaScript's own spelling, which also spares the module Rust's code for printing floats.
fn text_of(number: f64) -> String {
    js_sys::Number::from(number).to_string_with_radix(10).map(String::from).unwrap_or_default()
}
