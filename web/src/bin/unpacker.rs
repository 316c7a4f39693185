//! The module that reads files and analyses code. `unpack-worker.js` runs it, away from the page's thread.

use wasm_bindgen::prelude::*;

/// Reads a file as the page's request says. It throws a sentence.
#[wasm_bindgen]
pub fn unpack(file: &[u8], request: JsValue) -> Result<JsValue, String> {
    gfxlens_web::unpack(file, request)
}

/// Answers a question about a function. It has no use for a file.
#[wasm_bindgen]
pub fn analyse(_: &[u8], question: JsValue) -> Result<JsValue, String> {
    gfxlens_web::analyse(question)
}

/// Compares a function with its like in a file.
#[wasm_bindgen]
pub fn compare(file: &[u8], question: JsValue) -> Result<JsValue, String> {
    gfxlens_web::compare(file, question)
}

fn main() {}
