//! Bytes from JavaScript, which are measured before they are copied.

use crate::{Error, Result};
use js_sys::{ArrayBuffer, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Uint8Array | ArrayBuffer")]
    pub type Bytes;
}

impl Bytes {
    /// A copy. `what` names them in an error.
    pub fn read(&self, what: &str, max_mib: u32) -> Result<Vec<u8>> {
        let array = self.dyn_ref::<ArrayBuffer>().map(|buffer| Uint8Array::new(buffer));
        let array = array.as_ref().or(self.dyn_ref());
        let array = array.ok_or_else(|| Error::new(format!("{what} has to be a Uint8Array")))?;
        if array.length() > max_mib << 20 {
            return Err(Error::new(format!("{what} is over the limit of {max_mib} MiB")));
        }
        super::check_memory(array.length() as usize)?;
        Ok(array.to_vec())
    }
}
