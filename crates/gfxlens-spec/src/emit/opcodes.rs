//! The tables that lead from bits to an opcode, and from a name to its row.

use super::forms::tiling;
use super::output::Output;
use crate::bits::joined;
use crate::spec::Spec;
use crate::tables::{Encoding, OpcodeTable, Tables, identities};
use crate::text::{Error, Fallible};

pub(super) fn names(spec: &Spec, tables: &Tables, out: &mut Output) -> Result<(), Error> {
    for (name, row) in &tables.names {
        let item = format!("Name{{text:{},opcode:Opcode({row})}}", out.text(name));
        out.push(("opcodes", "NAMES", "Name"), item);
    }
    for name in identities(spec)? {
        let item = out.text(&name);
        out.push(("opcodes", "IDENTITIES", "Text"), item);
    }
    for alias in &spec.aliases {
        if !tables.names.iter().any(|(name, _)| *name == alias.name) {
            return Err(alias.line.error(format!("no row is named {}", alias.name)));
        }
        let (from, to, set) = (out.text(&alias.alias), out.text(&alias.name), out.set(alias.set));
        out.push(("opcodes", "ALIASES", "Alias"), format!("Alias{{alias:{from},name:{to},processors:{set}}}"));
    }
    Ok(())
}

/// Adds the next processor's encodings.
pub(super) fn decoder(encodings: &[Encoding], out: &mut Output) -> Fallible<()> {
    let first_fit = |prefix: u32| {
        let fits = |encoding: &Encoding| (prefix ^ encoding.guard.value[0] >> 23) & encoding.guard.mask[0] >> 23 == 0;
        encodings.iter().position(fits).unwrap_or(encodings.len())
    };
    let dispatch = format!("{:?}", (0..512).map(first_fit).collect::<Vec<_>>());
    let dispatch = out.index(("encodings", "DISPATCH", "[u8; 512]"), dispatch);
    let encodings = encodings.iter().map(|own| encoding(own, out)).collect::<Fallible<_>>()?;
    let encodings = out.run(("encodings", "ENCODINGS", "Encoding"), encodings);
    out.push(("encodings", "DECODERS", "Decoder"), format!("Decoder{{dispatch:{dispatch},encodings:{encodings}}}"));
    Ok(())
}

fn encoding(encoding: &Encoding, out: &mut Output) -> Fallible<String> {
    let (tiling, guard, first) =
        (tiling(&encoding.layout, out)?, encoding.guard, opcode_table(&encoding.opcodes[0], out)?);
    let second = match encoding.opcodes.get(1) {
        Some(table) => format!("Some({})", opcode_table(table, out)?),
        None => "None".into(),
    };
    let is_plain = encoding.opcodes.len() == 1 && guard.mask[1..] == [0; 4];
    Ok(format!("Encoding{{tiling:{tiling},guard:{guard},opcodes:{first},second:{second},is_plain:{is_plain}}}"))
}

fn opcode_table(table: &OpcodeTable, out: &mut Output) -> Fallible<String> {
    let end = table.entries.keys().next_back().map_or(0, |last| last + 1);
    let entry = |opcode| match table.entries.get(&opcode) {
        Some(entry) => format!("OpcodeEntry{{name:{},family:{}}}", entry.name, entry.family),
        None => "OpcodeEntry::NONE".into(),
    };
    let entries = out.run(("encodings", "ENTRIES", "OpcodeEntry"), (0..end).map(entry).collect());
    Ok(format!("OpcodeTable::new({},{entries},{})", joined(&table.field)?, table.unknown))
}
