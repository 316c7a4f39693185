//! The module that reads code objects and bundles. `unpack-worker.js` runs it, away from the page's thread.

use wasm_bindgen::prelude::*;

/// Opens a container as the page's request says. It throws a sentence.
#[wasm_bindgen]
pub fn unpack(file: &[u8], request: JsValue) -> Result<JsValue, String> {
    gfxlens_web::unpack(file, request)
}

fn main() {}
