//! The results that only the package has. `gfxlens-report` defines those that it shares with the command line.

use gfxlens::Target;
use gfxlens_input::{Program, Shape, Source, split_record, split_start};
use gfxlens_report::{Dialect, Entry, Function};
use serde::{Serialize, Serializer};

use crate::options::Options;

/// How an input was read.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reading<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    container: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entry: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gpu: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wave: Option<u32>,
    remarks: Vec<String>,
    unknown_options: &'a [String],
}

impl<'a> Reading<'a> {
    fn of(target: Option<Target>, remarks: &[String], options: &'a Options) -> Reading<'a> {
        Reading {
            gpu: target.map(|target| target.processor().name()),
            wave: target.map(|target| target.wave().lanes()),
            remarks: remarks.iter().map(|remark| in_our_words(remark)).collect(),
            unknown_options: &options.unknown,
            ..Reading::default()
        }
    }

    pub fn new(program: &'a Program, options: &'a Options) -> Reading<'a> {
        Reading {
            input: program.shape.map(Shape::name).or(program.container.is_none().then_some("raw")),
            container: program.container.as_deref(),
            entry: program.entry.map(|index| program.entries[index].id.as_str()),
            ..Reading::of(program.target, &program.remarks, options)
        }
    }

    pub fn of_source(source: &Source, options: &'a Options) -> Reading<'a> {
        Reading { input: Some(Shape::Assembly.name()), ..Reading::of(Some(source.target), &source.remarks, options) }
    }
}

/// A message whose advice names our option, and not the command line's flag.
pub fn in_our_words(message: &str) -> String {
    if let (sentence, Some(record)) = split_record(message) {
        return format!("{sentence} Try explain() with `as: '{}'`.", record.name());
    }
    match (Shape::split_advice(message), split_start(message)) {
        ((sentence, Some(shape)), _) => format!("{sentence} Try `input: '{}'`.", shape.name()),
        (_, (sentence, Some(start))) => format!("{sentence} Try `start: {start}`."),
        _ => message.into(),
    }
}

#[derive(Serialize)]
pub struct Inspection<'a> {
    reading: Reading<'a>,
    entries: Vec<Entry<'a>>,
    functions: Vec<Function<'a>>,
}

impl<'a> Inspection<'a> {
    pub fn new(program: &'a Program, options: &'a Options) -> Inspection<'a> {
        Inspection {
            reading: Reading::new(program, options),
            entries: program.entries.iter().map(Entry::from).collect(),
            functions: Function::all(Dialect::JavaScript, program),
        }
    }

    /// Of a file with several entries to choose from.
    pub fn undecided(entries: &'a [gfxlens_input::Entry], options: &'a Options) -> Inspection<'a> {
        let entries = entries.iter().map(Entry::from).collect();
        Inspection { reading: Reading::of(None, &[], options), entries, functions: vec![] }
    }
}

#[derive(Serialize)]
pub struct Assembly<'a> {
    #[serde(serialize_with = "bytes")]
    bytes: &'a [u8],
    lines: Vec<Line>,
    labels: Vec<Label<'a>>,
    errors: Vec<Fault<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped: Option<&'a str>,
}

#[derive(Serialize)]
struct Line {
    line: usize,
    offset: usize,
    size: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<Place>,
}

#[derive(Serialize)]
struct Place {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    line: usize,
}

#[derive(Serialize)]
struct Label<'a> {
    name: &'a str,
    offset: usize,
}

#[derive(Serialize)]
struct Fault<'a> {
    line: usize,
    column: usize,
    message: &'a str,
}

impl<'a> Assembly<'a> {
    pub fn new(assembly: &'a gfxlens::Assembly, lines: &gfxlens::Lines) -> Assembly<'a> {
        let gfxlens::Assembly { bytes, labels, errors, skipped, .. } = assembly;
        Assembly {
            bytes,
            lines: lines
                .iter()
                .map(|own| Line {
                    line: own.line,
                    offset: own.bytes.start,
                    size: own.bytes.len(),
                    origin: own.origin.map(|place| Place { file: place.file, line: place.line }),
                })
                .collect(),
            labels: labels.iter().map(|own| Label { name: &own.name, offset: own.offset }).collect(),
            errors: errors
                .iter()
                .map(|own| Fault { line: own.line, column: own.column, message: &own.message })
                .collect(),
            skipped: skipped.as_deref(),
        }
    }
}

fn bytes<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}
