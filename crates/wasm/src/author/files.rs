//! A folder as JavaScript holds it.

use crate::{Error, Result};
use js_sys::{Map, Uint8Array};
use std::cell::OnceCell;
use terrella_author::{files::Memory, input::InputError};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const FILES: &str = r#"
/** A blueprint's folder: the bytes of each file by its path, such as "models/hut.vox". */
export type Files = ReadonlyMap<string, Uint8Array>;
/** What an edit does to `Files`: the new bytes of some, and null for those that go. */
export type Changes = Map<string, Uint8Array | null>;
"#;

#[wasm_bindgen]
extern "C" {
    /// A map from paths to bytes.
    #[wasm_bindgen(typescript_type = "Files")]
    pub type Files;
    /// A map from paths to bytes or null.
    #[wasm_bindgen(typescript_type = "Changes")]
    pub type Changes;
}

/// A file that is copied into this module's memory only if it is read.
pub struct Lazy(Uint8Array, OnceCell<Vec<u8>>);

impl AsRef<[u8]> for Lazy {
    fn as_ref(&self) -> &[u8] {
        self.1.get_or_init(|| self.0.to_vec())
    }
}

impl Files {
    /// The folder, for the reader.
    pub fn read(&self) -> Result<Memory<Lazy>> {
        let wrong = || Error::new("a folder is a Map from paths to the bytes in a Uint8Array");
        let mut files = Vec::new();
        self.dyn_ref::<Map>().ok_or_else(wrong)?.for_each(&mut |bytes, path| {
            let file = bytes.dyn_into().ok().map(|bytes| Lazy(bytes, OnceCell::new()));
            files.push(path.as_string().zip(file));
        });
        files.into_iter().collect::<Option<_>>().map(Memory).ok_or_else(wrong)
    }
}

impl Changes {
    pub(super) fn of(changes: terrella_author::files::Changes) -> Self {
        let map = Map::new();
        for (path, bytes) in changes {
            let bytes = bytes.map_or(JsValue::NULL, |bytes| Uint8Array::from(&bytes[..]).into());
            map.set(&path.into(), &bytes);
        }
        map.unchecked_into()
    }
}

/// A folder in memory has no name for a message to begin with.
pub(super) fn refusal(error: InputError) -> Error {
    if error.file.as_os_str().is_empty() { (*error.problem).into() } else { error.into() }
}
