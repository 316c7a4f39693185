//! Both ends of reading a file in a worker, and the messages between them. The readers of containers and the decoder
//! of text are large, and only the worker's module links them.

use crate::browser;
use gfxlens::Target;
use gfxlens_input::link::Link;
use gfxlens_input::{Choices, Content, Input, Program};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// The most bytes that a file may have, or a bundle expand to.
pub const FILE_LIMIT: usize = 512 << 20;

/// A message that cannot be read comes from a module of another build.
pub const OUTDATED: &str = "gfxlens has been updated. Reload the page.";

/// What the page asks of the worker, beside the file.
#[derive(Serialize, Deserialize)]
struct Request {
    entry: Option<usize>,
    /// The page's target, as a link spells it.
    current: String,
}

/// What the worker found the file to be.
#[derive(Serialize, Deserialize)]
pub enum Answer {
    Text(String),
    /// The page reads such a file itself, which spares several copies of it.
    Raw,
    Container(Box<Unpacked>),
}

#[derive(Serialize, Deserialize)]
pub struct Unpacked {
    pub program: Program<'static>,
    /// The names of the program's functions. Only the worker's module has the demangler.
    pub demangled: Vec<String>,
}

/// Has the worker read a file: of a container the given entry, or else the current target's, or else the first.
/// The buffer is given away. The error is a sentence.
pub async fn request(buffer: &JsValue, entry: Option<usize>, current: Target) -> Result<Answer, String> {
    let request = message(&Request { entry, current: Link::new().with_target(current).to_string() })?;
    reply(browser::unpack(buffer, &request)).await
}

/// What a worker answers. The error is a sentence.
pub async fn reply<T: DeserializeOwned>(promise: js_sys::Promise) -> Result<T, String> {
    let answer = JsFuture::from(promise).await.map_err(|error| error.as_string().unwrap_or_default())?;
    serde_wasm_bindgen::from_value(answer).map_err(|_| OUTDATED.into())
}

/// The worker's end of [`request`].
pub fn unpack(file: &[u8], request: JsValue) -> Result<JsValue, String> {
    match gfxlens_input::sniff(file).map_err(|error| error.to_string())? {
        Content::Text(text) => return message(&Answer::Text(text.into())),
        Content::Raw => return message(&Answer::Raw),
        Content::Container => {}
    }
    let Request { entry, current } = serde_wasm_bindgen::from_value(request).map_err(|_| OUTDATED)?;
    let current = Link::parse(&current).ok().and_then(|link| link.target().ok()?).ok_or(OUTDATED)?;
    let mut choices = Choices::starting_on(current);
    (choices.entry, choices.limit) = (entry, FILE_LIMIT);
    let program = gfxlens_input::open(Input::File(file), &choices).map_err(|error| error.to_string())?.into_owned();
    let demangled = program.functions.iter().map(|function| gfxlens_input::demangle(&function.name).into()).collect();
    message(&Answer::Container(Box::new(Unpacked { program, demangled })))
}

/// An address needs all 64 bits, which only a BigInt has.
pub fn message(value: &impl Serialize) -> Result<JsValue, String> {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
    value.serialize(&serializer).map_err(|error| error.to_string())
}
