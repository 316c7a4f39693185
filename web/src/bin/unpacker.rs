//! The module that reads files. `unpack-worker.js` runs it, away from the page's thread.

use wasm_bindgen::prelude::*;

/// Reads a file as the page's request says. It throws a sentence.
#[wasm_bindgen]
pub fn unpack(file: &[u8], request: JsValue) -> Result<JsValue, String> {
    gfxlens_web::unpack(file, request)
}

fn main() {}
