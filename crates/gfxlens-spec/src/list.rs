//! One processor's instructions in the order of AMD's opcode tables.

use std::fmt::Write;

use crate::spec::Spec;
use crate::tables::Tables;
use crate::text::Error;

pub(crate) fn list(spec: &Spec, tables: &Tables, name: &str) -> Result<String, Error> {
    let machines = &spec.machines;
    let generation = machines.generations.iter().find(|generation| generation.name == name);
    let processor =
        machines.processors.iter().position(|own| own.name == name).or(generation.map(|own| own.representative));
    let processor = processor.ok_or_else(|| Error(format!("there is no processor or generation named `{name}`")))?;
    let mut encodings: Vec<_> = tables.encodings[processor].iter().collect();
    encodings.sort_by_key(|encoding| encoding.layout.blocks[0]);
    let mut out = format!(
        "# {}. Columns: opcode | in hex | mnemonic | signature or shape | traits | effects.\n",
        machines.processors[processor].name
    );
    for encoding in encodings {
        for (index, table) in encoding.opcodes.iter().enumerate() {
            let half = if encoding.opcodes.len() == 1 { "" } else { [" X", " Y"][index] };
            let _ = writeln!(out, "\n[{}{half}]", spec.blocks[encoding.layout.blocks[0]].name);
            for (opcode, entry) in &table.entries {
                let (mnemonic, row) = &tables.names[entry.name];
                let row = &spec.rows[*row];
                let (traits, effects) = (row.traits(processor).join(" "), row.effects(processor).join(" "));
                let signature = row.signature.on(processor);
                let _ = writeln!(out, "{opcode} | {opcode:#04x} | {mnemonic} | {signature} | {traits} | {effects}");
            }
        }
    }
    Ok(crate::format::format(&out))
}
