//! The module that reads code objects and bundles. `unpack-worker.js` runs it, away from the page's thread.

use wasm_bindgen::prelude::*;

/// Loads the given entry of a container, or else the named processor's. It throws a sentence.
#[wasm_bindgen]
pub fn unpack(file: &[u8], entry: Option<usize>, processor: &str) -> Result<JsValue, String> {
    gfxlens_web::unpack(file, entry, processor)
}

fn main() {}
