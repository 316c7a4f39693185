//! Reads the files that the user opens. They never leave the browser.

use super::includes::TextFile;
use crate::container::{self, Answer, FILE_LIMIT, Unpacked};
use gfxlens::Target;
use gfxlens::descriptor::KernelDescriptor;
use gfxlens_input::{Program, TEXT_LIMIT, Usage};
use std::ops::Range;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

/// A raw binary, or one entry of a container.
#[derive(Default)]
pub struct OpenFile {
    pub name: String,
    /// For reading another entry.
    pub handle: Option<web_sys::File>,
    /// As it was opened, before the user's choices.
    pub program: Program<'static>,
    /// The program's functions, with their names demangled.
    pub functions: Vec<Function>,
}

pub struct Function {
    pub symbol: String,
    pub demangled: String,
    pub bytes: Range<usize>,
    pub descriptor: Option<KernelDescriptor>,
    pub usage: Usage,
}

pub enum Opened {
    Nothing,
    Texts(Vec<TextFile>),
    File(Box<OpenFile>),
}

/// Reads a file: of a container the given entry, or else the current target's.
/// The error is a sentence that names the file and the cause.
pub async fn open(handle: web_sys::File, entry: Option<usize>, current: Target) -> Result<Opened, String> {
    let name = handle.name();
    read(handle, entry, current).await.map_err(|cause| format!("Cannot open {name}. {cause}"))
}

/// Reads files that were given together, which must all be text.
pub async fn open_texts(handles: Vec<web_sys::File>, current: Target) -> Result<Opened, String> {
    if handles.iter().map(|handle| handle.size()).sum::<f64>() > TEXT_LIMIT as f64 {
        return Err(format!(
            "These files have more than {} MiB, the limit for text. Open one at a time.",
            TEXT_LIMIT >> 20
        ));
    }
    let mut files = Vec::new();
    for handle in handles {
        let name = handle.name();
        if handle.size() == 0.0 {
            files.push((name, String::new()));
        } else if let Opened::Texts(own) = open(handle, None, current).await? {
            files.extend(own);
        } else {
            return Err(format!("{name} is not text, so it must be opened by itself."));
        }
    }
    Ok(Opened::Texts(files))
}

/// A file's bytes, as an `ArrayBuffer`.
pub async fn contents(handle: &web_sys::File) -> Result<JsValue, String> {
    let unreadable = |_| "The browser could not read it. Is it a folder, or has it moved or changed?".to_owned();
    JsFuture::from(handle.array_buffer()).await.map_err(unreadable)
}

async fn read(handle: web_sys::File, entry: Option<usize>, current: Target) -> Result<Opened, String> {
    if handle.size() > FILE_LIMIT as f64 {
        return Err(format!(
            "The page takes files of up to {} MiB; the command line takes larger ones.",
            FILE_LIMIT >> 20
        ));
    }
    let buffer = contents(&handle).await?;
    if handle.size() == 0.0 {
        return Err("It is empty.".to_owned());
    }
    let file = match container::request(&buffer, entry, current).await? {
        Answer::Text(text) => return Ok(Opened::Texts(vec![(handle.name(), text)])),
        Answer::Container(container) => unpacked(*container),
        Answer::Raw => {
            let bytes = js_sys::Uint8Array::new(&contents(&handle).await?).to_vec();
            OpenFile { program: Program::raw(bytes), ..OpenFile::default() }
        }
    };
    Ok(Opened::File(Box::new(OpenFile { name: handle.name(), handle: Some(handle), ..file })))
}

fn unpacked(Unpacked { program, demangled }: Unpacked) -> OpenFile {
    let function = |(own, demangled): (&gfxlens_input::Function, String)| Function {
        symbol: own.name.clone(),
        demangled,
        bytes: own.bytes.clone(),
        descriptor: own.descriptor,
        usage: own.usage,
    };
    OpenFile {
        functions: program.functions.iter().zip(demangled).map(function).collect(),
        program,
        ..OpenFile::default()
    }
}
