//! From the arguments to code and a target.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::{Deref, Range};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gfxlens::listing::{Code, Listing};
use gfxlens::{Processor, Target, identify};
use gfxlens_input::{Container, Content, Entry, Function, Shape, demangle, read_text, sniff, target_hint};

use crate::Outcome;
use crate::args::{Input, Origin, Source};
use crate::output::say;

const FILE_LIMIT: u64 = 4 << 30;
/// Smaller files are read faster than they are mapped.
const MAPPED_FROM: u64 = 1 << 20;

/// The input's bytes.
pub enum Data {
    Read(Vec<u8>),
    Mapped(memmap2::Mmap),
}

impl Deref for Data {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Data::Read(bytes) => bytes,
            Data::Mapped(map) => map,
        }
    }
}

impl Data {
    /// A file, or standard input.
    pub fn read(path: Option<&Path>) -> Result<Data> {
        match path.filter(|&path| path != "-") {
            Some(path) => Data::file(path).with_context(|| format!("cannot read {}", path.display())),
            None => Data::stream(io::stdin().lock()).context("cannot read standard input"),
        }
    }

    /// The input as text.
    pub fn text(&self) -> Result<Cow<'_, str>> {
        match sniff(self)? {
            Content::Text(text) => Ok(text),
            _ => bail!("The input is a binary file, but text is needed here."),
        }
    }

    fn file(path: &Path) -> Result<Data> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        Data::check_size(size)?;
        // SAFETY: the map is only read, as plain bytes. A file that another process shortens meanwhile ends this
        // one with a signal, as it does any tool that maps its input; `Origin::data` keeps us from doing so ourselves.
        #[allow(unsafe_code)]
        let map = (size >= MAPPED_FROM).then(|| unsafe { memmap2::Mmap::map(&file) });
        map.and_then(Result::ok).map_or_else(|| Data::stream(file), |map| Ok(Data::Mapped(map)))
    }

    /// Endless text is refused at the limit for text, long before that for files.
    fn stream(mut reader: impl Read) -> Result<Data> {
        let mut bytes = vec![];
        let text_limit = 2 * gfxlens_input::TEXT_LIMIT as u64 + 1;
        if reader.by_ref().take(text_limit).read_to_end(&mut bytes)? as u64 == text_limit {
            sniff(&bytes)?;
            reader.take(FILE_LIMIT + 1 - text_limit).read_to_end(&mut bytes)?;
        }
        Data::check_size(bytes.len() as u64)?;
        Ok(Data::Read(bytes))
    }

    fn check_size(size: u64) -> Result<()> {
        ensure!(size <= FILE_LIMIT, "it is larger than the limit of {} GiB", FILE_LIMIT >> 30);
        Ok(())
    }
}

impl Origin {
    /// The input, unless writing to `output` would destroy it.
    pub fn data(&self, output: Option<&Path>) -> Result<Data> {
        if let Some(text) = &self.text {
            return Ok(Data::Read(text.clone().into_bytes()));
        }
        ensure!(self.file.is_some() || !io::stdin().is_terminal(), "No input. Give a file, `-` or `-x TEXT`.");
        let real = |path: Option<&Path>| path.and_then(|path| path.canonicalize().ok());
        let overwrites = real(output).is_some_and(|output| Some(output) == real(self.file.as_deref()));
        ensure!(!overwrites, "The output file is the input file. Choose another name.");
        Data::read(self.file.as_deref())
    }

    /// What messages call the input.
    pub fn name(&self) -> String {
        match (&self.text, &self.file) {
            (Some(_), _) => "<text>".into(),
            (_, Some(path)) if path != "-" => path.display().to_string(),
            _ => "<stdin>".into(),
        }
    }

    /// The target of `--mcpu`, or else the one that the input names, with `--mattr` applied.
    pub fn target(&self, named: Option<Target>) -> Result<Option<Target>> {
        let chosen = self.mcpu.as_deref().map(Target::parse).transpose()?;
        // Naming the input's own processor keeps what else the input says, such as the wave size.
        let is_bare = self.mcpu.as_ref().is_some_and(|name| !name.contains(':'));
        let target = match (chosen, named) {
            (Some(chosen), Some(named)) if chosen.processor() == named.processor() => {
                Some(if is_bare { named } else { chosen.with_wave(named.wave()) })
            }
            (Some(chosen), Some(named)) => {
                let (chosen_name, named) = (chosen.processor().name(), named.processor().name());
                self.remark(&format!("The input names {named}, but is read for {chosen_name}."));
                Some(chosen)
            }
            _ => chosen.or(named),
        };
        let with_attributes =
            |target| self.mattr.iter().try_fold(target, |target: Target, list| target.with_attributes(list));
        Ok(target.map(with_attributes).transpose()?)
    }

    pub fn remark(&self, message: &str) {
        if !self.quiet {
            say("note", message);
        }
    }
}

pub fn no_target() -> anyhow::Error {
    anyhow!(
        "The input does not name its GPU. Give --mcpu: `gfxlens targets` lists them, and `gfxlens identify` guesses."
    )
}

/// The input, parsed as far as it can be without choosing among its targets.
pub enum Opened<'a> {
    Raw(&'a [u8]),
    Text(Cow<'a, str>, Option<Shape>),
    Container(Container<'a>),
}

/// The code that was asked for.
pub struct Loaded<'a> {
    pub code: Code<'a>,
    pub target: Option<Target>,
    /// The shape of a text.
    pub shape: Option<Shape>,
    /// The functions that `--symbol` chose, or all.
    pub functions: Vec<Function>,
    /// The ranges of `code` to show.
    pub parts: Vec<Range<usize>>,
    /// `Faults` if lines of assembly were left out.
    pub outcome: Outcome,
}

impl Source {
    pub fn open<'a>(&self, data: &'a Data) -> Result<Opened<'a>> {
        ensure!(!data.is_empty(), "The input is empty.");
        Ok(match (self.input, &self.origin.text) {
            (Some(Input::Raw), _) => Opened::Raw(data),
            (Some(Input::Text(shape)), _) => Opened::Text(data.text()?, Some(shape)),
            (None, Some(_)) => Opened::Text(String::from_utf8_lossy(data), None),
            (None, None) => match sniff(data).map_err(|error| anyhow!("{error} (--input=raw reads any bytes.)"))? {
                Content::Text(text) => Opened::Text(text, None),
                Content::Raw => Opened::Raw(data),
                Content::Container => {
                    Opened::Container(Container::open(&**data, usize::try_from(FILE_LIMIT).unwrap_or(usize::MAX))?)
                }
            },
        })
    }

    pub fn load<'a>(&self, opened: &'a Opened) -> Result<Loaded<'a>> {
        let mut loaded = match opened {
            Opened::Raw(bytes) => {
                self.origin.remark("Read as a raw binary.");
                Loaded::new(Code::new(*bytes, 0), self.origin.target(None)?)
            }
            Opened::Text(text, shape) => self.load_text(text, *shape)?,
            Opened::Container(container) => {
                let object = container.load(self.entry(container)?)?;
                let chooses_wave = self.origin.mattr.iter().any(|list| list.to_lowercase().contains("wavefrontsize"));
                let mut loaded = Loaded::new(object.code, self.origin.target(object.target)?);
                if chooses_wave {
                    loaded.code.forget_wave_sizes();
                } else {
                    object.remarks.iter().for_each(|remark| self.origin.remark(remark));
                }
                Loaded { functions: object.functions, ..loaded }
            }
        };
        self.base.inspect(|&base| loaded.code.rebase(base));
        self.select(&mut loaded)?;
        Ok(loaded)
    }

    fn load_text(&self, text: &str, shape: Option<Shape>) -> Result<Loaded<'static>> {
        let target = self.origin.target(target_hint(text))?;
        let any_target = || Processor::all().last().map(Target::new).ok_or_else(no_target);
        let reading = read_text(text, shape, target.map_or_else(any_target, Ok)?);
        let is_assembly = reading.shape == Shape::Assembly;
        ensure!(target.is_some() || !is_assembly, "This is assembly, which has no bytes until --mcpu names a GPU.");
        let name = self.origin.name();
        for problem in &reading.problems {
            say(&format!("{name}:{}:{}: error", problem.line, problem.column), &problem.message);
        }
        // A missing number shifts all that follows it, so a listing would mislead.
        if !reading.problems.is_empty() && !is_assembly {
            bail!("The input cannot be read as {}. Correct it, or choose a shape with --input.", reading.shape.title());
        }
        ensure!(!reading.code.bytes.is_empty() || !reading.problems.is_empty(), "The input is empty.");
        let named = target.filter(|_| self.origin.mcpu.is_none()).map(|target| target.processor().name());
        let named = named.map(|name| format!(" for {name}")).unwrap_or_default();
        self.origin.remark(&format!("Read as {} (--input={}){named}.", reading.shape.title(), reading.shape.name()));
        reading.remarks.iter().for_each(|remark| self.origin.remark(remark));
        let outcome = Outcome::faults_if(!reading.problems.is_empty());
        Ok(Loaded { shape: Some(reading.shape), outcome, ..Loaded::new(reading.code, target) })
    }

    /// The entries that `--mcpu` could mean: those with its id, or else with its processor and its features.
    pub fn matching_entries(&self, container: &Container) -> Result<Vec<usize>> {
        let entries = container.entries();
        let find =
            |test: &dyn Fn(&Entry) -> bool| (0..entries.len()).filter(|&i| test(&entries[i])).collect::<Vec<_>>();
        let Some(wanted) = self.origin.mcpu.as_deref().map(str::to_ascii_lowercase) else { return Ok(find(&|_| true)) };
        let exact = find(&|entry| entry.id == wanted);
        if !exact.is_empty() || container.kind() == "code object" {
            return Ok(if exact.is_empty() { vec![0] } else { exact });
        }
        let processor = Target::parse(&wanted)?.processor();
        // An id that leaves a feature out runs with either setting.
        let allows =
            |id: &str, feature: &str| id.contains(feature) || !id.contains(feature.trim_end_matches(['+', '-']));
        Ok(find(&|entry| {
            entry.target.is_some_and(|target| target.processor() == processor)
                && wanted.split(':').skip(1).all(|feature| allows(&entry.id, feature))
        }))
    }

    fn entry(&self, container: &Container) -> Result<usize> {
        let ids = container.entries().iter().map(|entry| entry.id.as_str()).collect::<Vec<_>>().join(", ");
        match (&self.matching_entries(container)?[..], &self.origin.mcpu) {
            (&[only], _) => Ok(only),
            ([], Some(wanted)) => bail!("The file has no code for {wanted}. It has: {ids}."),
            _ => bail!("The file has code for several targets. Choose one with --mcpu: {ids}."),
        }
    }

    fn select(&self, loaded: &mut Loaded) -> Result<()> {
        if let Some(wanted) = &self.symbol {
            loaded.choose_functions(wanted)?;
        }
        let size = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        for part in &mut loaded.parts {
            let (start, length) = (size(self.start), part.len());
            ensure!(
                start == 0 || start < length,
                "--start={start} is past the end of the code, which has {length} bytes."
            );
            part.start += start;
            part.end = part.start + part.len().min(self.length.map_or(usize::MAX, size));
        }
        Ok(())
    }

    /// Says so if another processor or byte order fits far better.
    pub fn advise(&self, loaded: &Loaded, target: Target) {
        let is_certain = loaded.shape == Some(Shape::Assembly) || !loaded.functions.is_empty();
        if self.origin.quiet || is_certain {
            return;
        }
        if let Some(suggestion) = identify::suggest(&loaded.first_part(), target) {
            let other_order = loaded.shape.and_then(Shape::swapped).filter(|_| suggestion.swap_bytes);
            let flag = other_order.map(|shape| format!(" Try --input={}.", shape.name())).unwrap_or_default();
            say("hint", &format!("{}{flag}", suggestion.message));
        }
    }
}

impl<'a> Loaded<'a> {
    fn new(code: Code<'a>, target: Option<Target>) -> Loaded<'a> {
        let parts = std::iter::once(0..code.bytes.len()).collect();
        Loaded { code, target, shape: None, functions: vec![], parts, outcome: Outcome::Done }
    }

    pub fn first_part(&self) -> Code<'_> {
        self.code.slice(self.parts.first().cloned().unwrap_or_default())
    }

    /// A listing of each part, with the part's offset.
    pub fn listings(&self, target: Target) -> Vec<(usize, Listing<'_>)> {
        self.parts.iter().map(|part| (part.start, Listing::new(self.code.slice(part.clone()), target))).collect()
    }

    /// In a text, a label or an array serves as a function.
    fn choose_functions(&mut self, wanted: &str) -> Result<()> {
        let code = &self.code;
        let candidates: Vec<(&str, Range<usize>)> = if self.functions.is_empty() {
            let ends = code.symbols.iter().skip(1).map(|symbol| symbol.offset).chain([code.bytes.len()]);
            let labels = code.symbols.iter().zip(ends).map(|(symbol, end)| (symbol.name.as_str(), symbol.offset..end));
            let regions =
                code.regions.iter().filter_map(|region| Some((region.name.as_deref()?, region.bytes.clone())));
            labels.chain(regions).collect()
        } else {
            self.functions.iter().map(|function| (function.name.as_str(), function.bytes.clone())).collect()
        };
        let is_exact = candidates.iter().any(|(name, _)| *name == wanted);
        let matches = |name: &str| {
            if is_exact { name == wanted } else { name.contains(wanted) || demangle(name).contains(wanted) }
        };
        self.parts = candidates.into_iter().filter(|(name, _)| matches(name)).map(|(_, bytes)| bytes).collect();
        ensure!(!self.parts.is_empty(), "No function is named like `{wanted}`. `gfxlens disasm --list` shows them.");
        self.functions.retain(|function| matches(&function.name));
        Ok(())
    }
}
