//! What the user gave, and the listing that it makes.

use super::file::{Function, OpenFile};
use super::includes::Includes;
use gfxlens::listing::{Listing, Row};
use gfxlens::record::{Record, Value};
use gfxlens::{Lines, Place, Target};
use gfxlens_input::link::{LONGEST_URL, Link};
use gfxlens_input::{Choices, OpenError, Problem, Program, ReadAs, Shape, Wave};
use std::mem::take;
use std::ops::Range;
use std::rc::Rc;

/// Room in an address for the site's own and for the keys beside the text.
const MOST_LINKED: usize = LONGEST_URL - 4096;

/// The most bytes of code whose source is assembled again to find a statement's exact place.
const MOST_REASSEMBLED: usize = 16 << 10;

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
        // Base64 makes a text that does not compress a third longer.
        let fits = |link: &Link| text.len() <= MOST_LINKED / 2 || link.to_string().len() <= MOST_LINKED;
        let link = (text.len() <= MOST_LINKED).then(|| Link::new().with("in", text)).filter(fits);
        Source::Text { text: text.into(), link }
    }

    /// Which entry of a container it is.
    pub fn entry(&self) -> Option<usize> {
        match self {
            Source::Text { .. } => None,
            Source::File(file) => file.program.entry,
        }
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
            Source::File(file) => &file.program.code.bytes,
        }
    }
}

/// A change to a file.
#[derive(Clone)]
pub struct Patch {
    /// The file, at the entry that was edited.
    pub file: Rc<OpenFile>,
    /// Into that entry's code.
    pub offset: usize,
    pub bytes: Rc<[u8]>,
}

impl Patch {
    pub fn entry(&self) -> Option<usize> {
        self.file.program.entry
    }
}

/// All that decides a listing. It is cheap to copy, and it is what undo restores.
#[derive(Clone)]
pub struct Input {
    /// Tells this input from the session's others, in links that cannot hold it.
    pub serial: u64,
    pub source: Source,
    pub includes: Includes,
    /// `None` asks for detection.
    pub shape: Option<Shape>,
    /// The user overrode detection, so typing keeps the shape.
    pub shape_is_chosen: bool,
    /// The input is values of this record, and not code.
    pub record: Option<Record>,
    pub target: Target,
    /// The user overrode the wave sizes that a file gives its kernels.
    pub wave_is_chosen: bool,
    /// The address of the source's first byte.
    pub base: Option<u64>,
    /// How many bytes to skip.
    pub start: usize,
    /// Those of every entry of the file, so that a switch of target loses none.
    pub patches: Vec<Patch>,
}

impl Input {
    pub fn new(source: Source, target: Target) -> Input {
        Input {
            serial: 0,
            source,
            includes: Includes::default(),
            shape: None,
            shape_is_chosen: false,
            record: None,
            target,
            wave_is_chosen: false,
            base: None,
            start: 0,
            patches: Vec::new(),
        }
    }

    /// A link that holds the text and the files that it includes, if an address has room for them.
    pub fn link(&self) -> Option<Link> {
        let Source::Text { link: Some(link), .. } = &self.source else { return None };
        let whole = self.includes.added_to(link.clone());
        (self.includes.files().is_empty() || whole.to_string().len() <= MOST_LINKED).then_some(whole)
    }

    fn open(&self) -> Result<Program<'static>, OpenError> {
        let mut choices = Choices::starting_on(self.target).with_target(self.target);
        (choices.read_as, choices.base, choices.start) = (self.shape.map(ReadAs::Text), self.base, self.start as u64);
        (choices.companions, choices.record) = (self.includes.companions(), self.record);
        let mut program = match &self.source {
            Source::Text { text, .. } => return Program::text(text, &choices)?.choose_whole(&choices),
            Source::File(file) => file.program.clone(),
        };
        if program.container.is_some() && !self.wave_is_chosen {
            choices.wave = None;
        }
        for Patch { offset, bytes, .. } in self.patches.iter().filter(|patch| patch.entry() == self.source.entry()) {
            program.code.bytes.to_mut()[*offset..][..bytes.len()].copy_from_slice(bytes);
        }
        program.choose_whole(&choices)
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
    /// The code is known to be for its target, so no other is suggested.
    pub is_certain: bool,
    /// The text's bytes are a code object or a bundle.
    pub spells_container: bool,
    pub problems: Vec<Problem>,
    pub remarks: Vec<String>,
    /// Where the input is read as a record: its values, or why there are none.
    pub values: Option<Result<Vec<Value>, String>>,
    /// Of assembly: the line that made each byte of the source's code.
    lines: Lines,
    /// What is known around the code. Where nothing is skipped, its bytes have gone to the listing.
    surroundings: Program<'static>,
}

/// A document never changes, so a view need only ask whether it is the same one.
impl PartialEq for Document {
    fn eq(&self, other: &Document) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Document {
    pub fn new(mut input: Input) -> Document {
        let mut program = input.open().unwrap_or_else(|error| {
            let mut empty = Program::default();
            empty.remarks.push(error.to_string());
            empty
        });
        let (base, is_certain) = (program.code.address_of(0), program.is_certain());
        let spells_container = program.spells_container();
        input.target = program.target.unwrap_or(input.target);
        input.start = program.parts.first().map_or(0, |part| part.start);
        let code = if input.start > 0 {
            program.first_part().into_owned()
        } else {
            let bytes = take(&mut program.code.bytes);
            let mut code = program.code.clone();
            code.bytes = bytes;
            code
        };
        let read = |record| gfxlens_input::values(&code.bytes, record, input.target).map_err(|error| error.to_string());
        // A number that is missing would shift all that follows it into other fields.
        let values = input.record.map(|record| match program.problems.is_empty() {
            true => read(record),
            false => Err("The input has errors.".into()),
        });
        Document {
            values,
            shape: program.shape.filter(|_| matches!(input.source, Source::Text { .. })),
            listing: Listing::new(code, input.target),
            input,
            base,
            is_certain,
            spells_container,
            problems: take(&mut program.problems),
            remarks: take(&mut program.remarks),
            lines: take(&mut program.lines),
            surroundings: program,
        }
    }

    /// A copy to send to a worker. Its first part is the listing.
    pub fn program(&self) -> Program<'static> {
        let mut program = self.surroundings.clone();
        if self.input.start == 0 {
            program.code.bytes.clone_from(&self.listing.code().bytes);
        }
        program
    }

    pub fn waves(&self) -> &[Wave] {
        &self.surroundings.waves
    }

    /// The file and line that a row was compiled from.
    pub fn source_line(&self, row: &Row) -> Option<String> {
        Some(self.surroundings.source_line(self.input.start + row.offset)?.to_string())
    }

    /// What a row's relocation or `s_getpc` sequence names, and its offset if the listing has it.
    pub fn reference(&self, row: &Row) -> Option<(String, Option<usize>)> {
        let reference = self.surroundings.reference(&self.listing, self.input.start, row)?;
        Some((reference.name, reference.offset.and_then(|offset| offset.checked_sub(self.input.start))))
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

    /// That function's part of the listing.
    pub fn function_bytes(&self, offset: usize) -> Option<Range<usize>> {
        let (bytes, start) = (&self.function_at(offset)?.1.bytes, self.input.start);
        Some(bytes.start.saturating_sub(start)..bytes.end - start)
    }

    /// Where the text spells a row of the listing. It may read the whole text again.
    pub fn span_of(&self, index: usize) -> Option<Range<usize>> {
        let (row, input) = (self.listing.row(index).filter(|_| self.values.is_none())?, &self.input);
        let first = input.start + row.offset;
        // A short source can expand to more code than can be made again at every key.
        let is_slow = self.listing.code().bytes.len() > MOST_REASSEMBLED;
        if let Some(made) = self.lines.at(first).filter(|made| made.origin.is_some() || is_slow) {
            return self.line_span(made.line);
        }
        let bytes = first..first + row.instruction.size();
        gfxlens_input::source_span_with(self.text()?, self.shape?, input.target, &input.includes.companions(), bytes)
    }

    /// For a row that a macro, a repeat or an included file made: the line that calls for it, and its statement's.
    pub fn expansion(&self, row: &Row) -> Option<(usize, Place)> {
        let made = self.lines.at(self.input.start + row.offset)?;
        Some((made.line, *made.origin?))
    }

    /// Of assembly: the offset of a row that a line makes, as a call or as a macro's statement. `near` is preferred.
    pub fn made_by(&self, line: usize, near: usize) -> Option<usize> {
        let is_here = |place: &Place| place.file.is_none() && place.line == line;
        let mut all = self.lines.at(self.input.start + near).into_iter().chain(self.lines.iter());
        let made = all.find(|made| made.line == line || made.origin.as_deref().is_some_and(is_here))?;
        made.bytes.start.checked_sub(self.input.start)
    }

    /// Where the text has a line, without the space round it.
    pub fn line_span(&self, line: usize) -> Option<Range<usize>> {
        line_span(self.text()?, line)
    }

    pub fn statement_at(&self, place: &Place) -> Option<&str> {
        let text =
            place.file.as_ref().map_or(self.text().map(|text| &**text), |path| self.input.includes.text_of(path))?;
        Some(&text[line_span(text, place.line)?])
    }
}

/// Where each line starts. A lone carriage return ends one too.
pub fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let endings = text.match_indices(['\r', '\n']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
    std::iter::once(0).chain(endings.map(|(at, _)| at + 1))
}

fn line_span(text: &str, line: usize) -> Option<Range<usize>> {
    let start = line_starts(text).nth(line.checked_sub(1)?)?;
    let whole = text[start..].split(['\r', '\n']).next()?;
    let start = start + whole.len() - whole.trim_start().len();
    Some(start..start + whole.trim().len())
}
