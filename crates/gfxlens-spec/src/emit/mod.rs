//! Writes the tables as Rust source. The core's `isa` module declares their types.

mod facts;
mod forms;
mod lanes;
mod opcodes;
mod output;
mod records;
mod scheduling;

use crate::spec::Spec;
use crate::tables::Tables;
use crate::text::Error;
use output::Output;

pub(crate) fn rust(spec: &Spec, tables: &Tables) -> Result<String, Error> {
    let mut out = Output::default();
    out.set_words = spec.machines.processors.len().div_ceil(32);
    opcodes::names(spec, tables, &mut out)?;
    for section in [
        facts::machines,
        facts::values,
        facts::codes,
        records::tables,
        facts::meanings,
        scheduling::tables,
        lanes::tables,
        forms::blocks,
    ] {
        section(spec, &mut out);
    }
    for family in &tables.families.items {
        forms::family(spec, family, &mut out).map_err(Error)?;
    }
    opcodes::decoders(spec, tables, &mut out).map_err(Error)?;
    Ok(out.finish())
}
