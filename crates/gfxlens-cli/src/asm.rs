//! `gfxlens asm`

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use gfxlens::listing::{Code, Listing, Symbol};
use gfxlens::{Assembly, AssemblyError, Lines};
use gfxlens_input::{Source, decode_text, export, open_source};
use gfxlens_report::Dialect;
use serde_json::json;

use crate::args::{Asm, Format, Report};
use crate::destination::Destination;
use crate::source::with_advice;
use crate::{Outcome, json, output};

/// More errors than these are only counted, on a terminal.
pub const MOST_SHOWN: usize = 100;
pub const NO_OBJECTS: &str = "gfxlens does not write object files. Use llvm-mc with -filetype=obj for that.";

pub fn run(args: &Asm) -> Result<Outcome> {
    let Asm { origin, .. } = args;
    let (data, choices) = (origin.data(args.output.as_deref())?, origin.choices());
    let text = decode_text(&data)?;
    let Source { text: source, target, remarks, .. } = open_source(&text, &choices).map_err(with_advice)?;
    let (assembly, lines) = choices.companions.assemble(&source, target);
    let outcome = Outcome::faults_if(!assembly.errors.is_empty());
    remarks.iter().chain(&assembly.skipped).for_each(|remark| origin.remark(remark));
    // These are about the code and not about how it was read, so --quiet keeps them.
    assembly.remarks.iter().for_each(|remark| output::say("note", remark));
    if args.format == Format::Json {
        write_json(&assembly, &lines)?;
    } else {
        report_errors(&origin.name(), &source, &assembly.errors, MOST_SHOWN);
    }
    drop(lines);
    let mut code = Code::new(&assembly.bytes, 0);
    code.symbols = assembly.labels.iter().map(|label| Symbol::new(&label.name, label.offset)).collect();
    code.symbols.sort_by_key(|symbol| symbol.offset);
    match (args.output.as_deref(), args.emit) {
        // Code with a line missing is worse than none, and a file from an earlier run is left as it is.
        (Some(_), _) | (_, Some(_)) if outcome == Outcome::Faults => {}
        (file, Some(form)) => output::write_all(file, export(&code, target, form))?,
        (Some(file), None) => {
            output::write_all(Some(file), &assembly.bytes)?;
            if is_named_like_an_object(file) {
                origin.remark(&format!("{} holds raw code: {NO_OBJECTS}", file.display()));
            }
        }
        (None, None) if args.format == Format::Json => {}
        (None, None) => {
            let is_coloured = output::is_coloured(args.color, None);
            let report = Report { format: Format::Text, output: None, color: args.color, check: false };
            let listings = [(0, Listing::new(code, target))];
            output::stream(&listings, &report, |_, listing, rows, out| match is_coloured {
                true => listing.write_coloured(args.style, rows, out),
                false => listing.write(args.style, rows, out),
            })?;
        }
    }
    Ok(outcome)
}

fn is_named_like_an_object(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ["o", "co", "hsaco"].iter().any(|own| ending == *own))
}

/// As a compiler does: the place, the message, the line and a caret.
pub fn report_errors(name: &str, source: &str, errors: &[AssemblyError], most: usize) {
    /// A longer line is no help on a terminal.
    const LONGEST_SHOWN: usize = 300;
    let (shown, others) = errors.split_at(most.min(errors.len()));
    let mut lines: BTreeMap<usize, Option<&str>> = shown.iter().map(|error| (error.line, None)).collect();
    for (number, text) in (1..=lines.keys().next_back().copied().unwrap_or(0)).zip(source.lines()) {
        lines.entry(number).and_modify(|line| *line = Some(text).filter(|text| text.len() <= LONGEST_SHOWN));
    }
    let report = |AssemblyError { line, column, message, .. }: &AssemblyError| {
        let text = lines.get(line).copied().flatten();
        let excerpt = text.map(|text| format!("\n{}\n{:>column$}", text.replace('\t', " "), '^')).unwrap_or_default();
        output::say(&format!("{name}:{line}:{column}: error"), &format!("{message}{excerpt}"));
    };
    shown.iter().for_each(report);
    // The last one says why, if the assembler gave up.
    if let [between @ .., last] = others {
        if !between.is_empty() {
            output::say("note", &format!("Errors left out here: {}. --format=json gives them all.", between.len()));
        }
        report(last);
    }
}

fn write_json(assembly: &Assembly, lines: &Lines) -> Result<()> {
    let (mut out, mut text) = (BufWriter::new(Destination::open(None)?), vec![]);
    let (mut errors, mut relocations) = (assembly.errors.iter().peekable(), assembly.relocations.iter().peekable());
    for assembled in lines.iter().map(Some).chain([None]) {
        while let Some(error) = errors.next_if(|error| assembled.as_ref().is_none_or(|own| error.line < own.line)) {
            json::line(&mut text, &json!({"line": error.line, "column": error.column, "error": error.message}));
        }
        if let Some(assembled) = assembled {
            let bytes = Dialect::Json.bytes(&assembly.bytes[assembled.bytes.clone()]);
            let mut row = json!({"line": assembled.line, "bytes": bytes});
            if let Some(origin) = assembled.origin {
                row["origin"] = json!({"file": origin.file, "line": origin.line});
            }
            while relocations.next_if(|hole| hole.start < assembled.bytes.end).is_some() {
                row["note"] = json!("A value is left as zero, for a linker to fill in by relocation.");
            }
            json::line(&mut text, &row);
        }
        out.write_all(&text)?;
        text.clear();
    }
    Ok(out.flush()?)
}
