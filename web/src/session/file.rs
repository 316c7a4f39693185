//! Reads the files that the user opens. They never leave the browser.

use crate::{browser, container};
use gfxlens::descriptor::KernelDescriptor;
use gfxlens::listing::Code;
use gfxlens::{Processor, Target};
use gfxlens_input::Content;
use std::ops::Range;
use wasm_bindgen_futures::JsFuture;

/// The most bytes that a file may have, or a bundle expand to.
pub const FILE_LIMIT: usize = 512 << 20;

/// A raw binary, or one code object of a container.
#[derive(Default)]
pub struct OpenFile {
    pub name: String,
    /// For reading another entry.
    pub handle: Option<web_sys::File>,
    pub kind: String,
    /// The container's target ids, and which of them is loaded.
    pub entries: Vec<String>,
    pub entry: usize,
    pub target: Option<Target>,
    pub code: Code<'static>,
    pub functions: Vec<Function>,
    pub remarks: Vec<String>,
}

pub struct Function {
    pub symbol: String,
    pub demangled: String,
    pub bytes: Range<usize>,
    pub descriptor: Option<KernelDescriptor>,
}

pub enum Opened {
    Text(String),
    File(Box<OpenFile>),
}

/// Reads a file: of a container the given entry, or else the preferred processor's.
/// The error is a sentence that names the file and the cause.
pub async fn open(handle: web_sys::File, entry: Option<usize>, preferred: Processor) -> Result<Opened, String> {
    let name = handle.name();
    read(handle, entry, preferred).await.map_err(|cause| format!("Cannot open {name}. {cause}"))
}

async fn read(handle: web_sys::File, entry: Option<usize>, preferred: Processor) -> Result<Opened, String> {
    if handle.size() > FILE_LIMIT as f64 {
        return Err(format!(
            "The page takes files of up to {} MiB; the command line takes larger ones.",
            FILE_LIMIT >> 20
        ));
    }
    let unreadable = |_| "The browser could not read it. Is it a folder, or has it moved or changed?".to_owned();
    let buffer = JsFuture::from(handle.array_buffer()).await.map_err(unreadable)?;
    let contents = js_sys::Uint8Array::new(&buffer);
    if contents.length() == 0 {
        return Err("It is empty.".to_owned());
    }
    // A container is known by its first bytes, and need never be copied into this module's memory.
    let file = if matches!(gfxlens_input::sniff(&contents.subarray(0, 64).to_vec()), Ok(Content::Container)) {
        let unpacked = JsFuture::from(browser::unpack(&buffer, entry, preferred.name())).await;
        let unpacked = unpacked.map_err(|error| error.as_string().unwrap_or_default())?;
        container::receive(unpacked).ok_or("gfxlens has been updated. Reload the page.")?
    } else {
        let bytes = contents.to_vec();
        if let Content::Text(text) = gfxlens_input::sniff(&bytes).map_err(|error| error.to_string())? {
            return Ok(Opened::Text(text.trim_start_matches('\u{feff}').to_owned()));
        }
        OpenFile { kind: "raw binary".to_owned(), code: Code::new(bytes, 0), ..OpenFile::default() }
    };
    Ok(Opened::File(Box::new(OpenFile { name: handle.name(), handle: Some(handle), ..file })))
}
