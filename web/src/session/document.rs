//! What the user gave, and the listing that it makes.

use super::file::{Function, OpenFile};
use gfxlens::Target;
use gfxlens::listing::Listing;
use gfxlens_input::link::Link;
use gfxlens_input::{Problem, Shape};
use std::rc::Rc;

/// Browsers refuse addresses much longer than this, so longer text stays out of the link.
const MOST_LINKED: usize = 1 << 20;

#[derive(Clone)]
pub enum Source {
    Text {
        text: Rc<str>,
        /// A link that holds only the text. It is kept so that the text is compressed once.
        link: Option<Link>,
    },
    File(Rc<OpenFile>),
}

impl Source {
    pub fn from_text(text: &str) -> Source {
        Source::Text { text: text.into(), link: (text.len() <= MOST_LINKED).then(|| Link::new().with("in", text)) }
    }

    pub fn name(&self) -> &str {
        match self {
            Source::Text { .. } => "A large text",
            Source::File(file) => &file.name,
        }
    }

    /// The bytes that it keeps in memory.
    pub fn memory(&self) -> &[u8] {
        match self {
            Source::Text { text, .. } => text.as_bytes(),
            Source::File(file) => &file.code.bytes,
        }
    }
}

/// All that decides a listing. It is cheap to copy, and it is what undo restores.
#[derive(Clone)]
pub struct Input {
    /// Tells this input from the session's others, in links that cannot hold it.
    pub serial: u64,
    pub source: Source,
    /// `None` asks for detection.
    pub shape: Option<Shape>,
    /// The user overrode detection, so typing keeps the shape.
    pub shape_is_chosen: bool,
    pub target: Target,
    /// The user overrode the wave sizes that a file gives its kernels.
    pub wave_is_chosen: bool,
    /// The address of the source's first byte.
    pub base: Option<u64>,
    /// How many bytes to skip.
    pub start: usize,
    /// Changes to a file: offsets, and the bytes put there.
    pub patches: Vec<(usize, Vec<u8>)>,
}

impl Input {
    pub fn new(source: Source, target: Target) -> Input {
        Input {
            serial: 0,
            source,
            shape: None,
            shape_is_chosen: false,
            target,
            wave_is_chosen: false,
            base: None,
            start: 0,
            patches: Vec::new(),
        }
    }
}

pub struct Document {
    pub input: Input,
    /// How the text was read; `None` for a file.
    pub shape: Option<Shape>,
    /// Its offsets count from `input.start`.
    pub listing: Listing<'static>,
    /// The address of the source's first byte.
    pub base: u64,
    pub problems: Vec<Problem>,
    pub remarks: Vec<String>,
}

/// A document never changes, so a view need only ask whether it is the same one.
impl PartialEq for Document {
    fn eq(&self, other: &Document) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Document {
    pub fn new(mut input: Input) -> Document {
        let (mut code, shape, problems, remarks) = match &input.source {
            Source::Text { text, .. } => {
                let reading = gfxlens_input::read_text(text, input.shape, input.target);
                (reading.code, Some(reading.shape), reading.problems, reading.remarks)
            }
            Source::File(file) => (file.code.clone(), None, Vec::new(), file.remarks.clone()),
        };
        for (offset, bytes) in &input.patches {
            code.bytes.to_mut()[*offset..][..bytes.len()].copy_from_slice(bytes);
        }
        if input.wave_is_chosen {
            code.forget_wave_sizes();
        }
        if let Some(base) = input.base {
            code.rebase(base);
        }
        let base = code.address_of(0);
        input.start = input.start.min(code.bytes.len());
        if input.start > 0 {
            code = code.slice(input.start..code.bytes.len()).into_owned();
        }
        Document { listing: Listing::new(code, input.target), input, shape, base, problems, remarks }
    }

    pub fn text(&self) -> Option<&Rc<str>> {
        match &self.input.source {
            Source::Text { text, .. } => Some(text),
            Source::File(_) => None,
        }
    }

    pub fn file(&self) -> Option<&OpenFile> {
        match &self.input.source {
            Source::Text { .. } => None,
            Source::File(file) => Some(file),
        }
    }

    /// The file's function that holds an offset of the listing, and its index.
    pub fn function_at(&self, offset: usize) -> Option<(usize, &Function)> {
        let offset = offset + self.input.start;
        self.file()?.functions.iter().enumerate().rfind(|(_, function)| function.bytes.contains(&offset))
    }

    /// Where the text spells a row of the listing. It reads the whole text again.
    pub fn span_of(&self, index: usize) -> Option<std::ops::Range<usize>> {
        let row = self.listing.row(index)?;
        let first = self.input.start + row.offset;
        gfxlens_input::source_span(self.text()?, self.shape?, self.input.target, first..first + row.instruction.size())
    }
}
