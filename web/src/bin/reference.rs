//! The module with the other views and the pictures. `loader.js` fetches it when one is first asked for.

use wasm_bindgen::prelude::*;

/// Shows the view of a link, or none. `navigate` gets a fragment and whether it starts a history entry.
#[wasm_bindgen]
pub fn show(fragment: Option<String>, navigate: js_sys::Function) {
    gfxlens_web::show_reference(fragment.as_deref(), navigate);
}

/// Answers a question about an instruction's picture.
#[wasm_bindgen]
pub fn paint(message: JsValue) -> Result<JsValue, String> {
    gfxlens_web::paint(message)
}

fn main() {}
