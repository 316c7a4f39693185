//! `gfxlens asm`

use anyhow::Result;
use gfxlens::listing::{Code, Listing, Symbol};
use gfxlens::{Assembly, AssemblyError};
use gfxlens_input::{Source, decode_text, export, open_source};
use gfxlens_report::Dialect;
use serde_json::json;

use crate::args::{Asm, Format};
use crate::source::with_advice;
use crate::{Outcome, json, output};

pub fn run(args: &Asm) -> Result<Outcome> {
    let Asm { origin, .. } = args;
    let data = origin.data(args.output.as_deref())?;
    let text = decode_text(&data)?;
    let Source { text: source, target, remarks, .. } = open_source(&text, &origin.choices()).map_err(with_advice)?;
    remarks.iter().for_each(|remark| origin.remark(remark));
    let assembly = target.assemble(&source);
    let outcome = Outcome::faults_if(!assembly.errors.is_empty());
    assembly.skipped.as_ref().inspect(|note| origin.remark(note));
    if args.format == Format::Json {
        output::write_all(None, as_json(&assembly))?;
    } else {
        report_errors(&origin.name(), &source, &assembly.errors);
    }
    let mut code = Code::new(&assembly.bytes, 0);
    code.symbols = assembly.labels.iter().map(|label| Symbol::new(&label.name, label.offset)).collect();
    code.symbols.sort_by_key(|symbol| symbol.offset);
    match (args.output.as_deref(), args.emit) {
        // Code with a line missing is worse than none, and a file from an earlier run is left as it is.
        (Some(_), _) | (_, Some(_)) if outcome == Outcome::Faults => {}
        (file, Some(form)) => output::write_all(file, export(&code, target, form))?,
        (Some(file), None) => output::write_all(Some(file), &assembly.bytes)?,
        (None, None) if args.format == Format::Json => {}
        (None, None) => {
            let (listing, mut out) = (Listing::new(code, target), vec![]);
            let write = if output::is_coloured(args.color, None) { Listing::write_coloured } else { Listing::write };
            write(&listing, args.style, 0..listing.len(), &mut out);
            output::write_all(None, out)?;
        }
    }
    Ok(outcome)
}

/// As a compiler does: the place, the message, the line and a caret.
pub fn report_errors(name: &str, source: &str, errors: &[AssemblyError]) {
    /// A longer line is no help on a terminal.
    const LONGEST_SHOWN: usize = 300;
    let lines: Vec<&str> = if errors.is_empty() { vec![] } else { source.lines().collect() };
    for AssemblyError { line, column, message, .. } in errors {
        let shown = lines.get(line.wrapping_sub(1)).filter(|text| text.len() <= LONGEST_SHOWN);
        let excerpt = shown.map(|text| format!("\n{}\n{:>column$}", text.replace('\t', " "), '^')).unwrap_or_default();
        output::say(&format!("{name}:{line}:{column}: error"), &format!("{message}{excerpt}"));
    }
}

fn as_json(assembly: &Assembly) -> Vec<u8> {
    let mut out = vec![];
    let mut errors = assembly.errors.iter().peekable();
    for assembled in assembly.lines.iter().map(Some).chain([None]) {
        while let Some(error) = errors.next_if(|error| assembled.is_none_or(|assembled| error.line < assembled.line)) {
            json::line(&mut out, &json!({"line": error.line, "column": error.column, "error": error.message}));
        }
        if let Some(assembled) = assembled {
            let bytes = Dialect::Json.bytes(&assembly.bytes[assembled.bytes.clone()]);
            json::line(&mut out, &json!({"line": assembled.line, "bytes": bytes}));
        }
    }
    out
}
