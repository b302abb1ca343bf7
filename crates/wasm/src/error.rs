//! Errors on their way to JavaScript.

use std::{fmt::Write, iter};
use wasm_bindgen::prelude::*;

/// What every binding that can fail returns.
pub type Result<T> = std::result::Result<T, Error>;

#[wasm_bindgen(typescript_custom_section)]
const TERRELLA_ERROR: &str = r#"
/** What the package throws. A call that throws has changed nothing. */
export interface TerrellaError extends Error {
    name: "TerrellaError";
    /** The cause by its name in Rust, such as "NotResident" or "Damaged", or else "Invalid". Later releases add more. */
    code: string;
}
"#;

/// An error that is thrown as a `TerrellaError`.
#[derive(Debug)]
pub struct Error {
    code: String,
    message: String,
}

impl Error {
    /// An error with the code `Invalid`.
    pub fn new(message: impl Into<String>) -> Self {
        Self { code: "Invalid".into(), message: message.into() }
    }

    /// One of the core's errors, whose code is the name of its variant or type.
    pub fn coded(error: impl std::error::Error) -> Self {
        let code = format!("{error:?}").chars().take_while(char::is_ascii_alphanumeric).collect();
        Self { code, ..error.into() }
    }
}

impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        let mut message = error.to_string();
        for cause in iter::successors(error.source(), |cause| cause.source()) {
            if !message.contains(&cause.to_string()) {
                write!(message, ": {cause}").expect("a string takes any text");
            }
        }
        Self::new(message)
    }
}

impl From<Error> for JsValue {
    fn from(Error { code, message }: Error) -> Self {
        let error = js_sys::Error::new(&message);
        error.set_name("TerrellaError");
        js_sys::Reflect::set(&error, &"code".into(), &code.into()).expect("an error is an object");
        error.into()
    }
}
