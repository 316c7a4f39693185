//! Reads and checks the spec of gfxlens, and turns it into the tables that the `gfxlens` crate includes.
//!
//! This crate serves that crate's build script and the project's chores. `docs/spec.md` describes the format.

mod bits;
mod codes;
mod effects;
mod emit;
mod encodings;
mod format;
mod forms;
mod lanes;
mod list;
mod meanings;
mod opcodes;
mod processors;
mod records;
mod rules;
mod scheduling;
mod shortcuts;
mod slots;
mod spec;
mod syntax;
mod tables;
mod text;
mod values;

use std::path::Path;

pub use format::format;
use spec::Spec;
pub use text::{Error, Source};

/// Reads the spec's files from their folder.
///
/// # Errors
/// When a file cannot be read.
pub fn read(folder: &Path) -> std::io::Result<Vec<Source>> {
    let mut sources = Vec::new();
    for prefix in ["", "opcodes/", "records/", "descriptions/"]
        .into_iter()
        .filter(|prefix| prefix.is_empty() || folder.join(prefix).is_dir())
    {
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
    let spec = Spec::parse(sources)?;
    emit::rust(&spec, &tables::build(&spec)?)
}

/// The instructions of a processor or a generation, by encoding and in opcode order, to hold against a manual.
///
/// # Errors
/// On a fault in the spec, and for a name that it does not have.
pub fn list(sources: &[Source], name: &str) -> Result<String, Error> {
    let spec = Spec::parse(sources)?;
    list::list(&spec, &tables::build(&spec)?, name)
}
