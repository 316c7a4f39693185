//! Reads and checks the spec of gfxlens, and turns it into the tables that the `gfxlens` crate includes.
//!
//! This crate serves that crate's build script, and has no other use. `docs/spec.md` describes the format.

mod emit;
mod encodings;
mod forms;
mod opcodes;
mod processors;
mod rules;
mod shortcuts;
mod slots;
mod syntax;
mod tables;
mod text;
mod values;

use std::path::Path;

pub use text::{Error, Source};

/// The whole spec, parsed but not yet combined.
struct Spec {
    machines: processors::Machines,
    blocks: Vec<encodings::Block>,
    values: Vec<values::Table>,
    shapes: syntax::Shapes,
    rows: Vec<opcodes::Row>,
    aliases: Vec<opcodes::Alias>,
}

/// Reads the spec's files from their folder.
///
/// # Errors
/// When a file cannot be read.
pub fn read(folder: &Path) -> std::io::Result<Vec<Source>> {
    let mut sources = Vec::new();
    for prefix in ["", "opcodes/"] {
        for entry in folder.join(prefix).read_dir()? {
            let path = entry?.path();
            if let Some(name) = path.file_name().filter(|_| path.extension().is_some_and(|ending| ending == "txt")) {
                let name = format!("{prefix}{}", name.display());
                sources.push(Source { name, text: std::fs::read_to_string(&path)? });
            }
        }
    }
    sources.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(sources)
}

/// Checks the spec and returns its tables as Rust source.
///
/// # Errors
/// On the first fault in the spec, such as a bit that no field covers or two rows that claim one opcode.
pub fn compile(sources: &[Source]) -> Result<String, Error> {
    let lines = |prefix: &str| text::lines(sources.iter().filter(|source| source.name.starts_with(prefix)));
    let machines = processors::Machines::parse(&lines("processors"))?;
    let spec = Spec {
        blocks: encodings::parse(&lines("encodings"), &machines)?,
        values: values::parse(&lines("values"), &machines)?,
        shapes: syntax::Shapes::parse(&lines("syntax"), &machines)?,
        rows: opcodes::parse(&lines("opcodes/"), &machines)?,
        aliases: opcodes::parse_aliases(&lines("aliases"), &machines)?,
        machines,
    };
    syntax::check_fields(&lines("syntax"), &spec.blocks)?;
    emit::rust(&spec, &tables::build(&spec)?)
}
