//! The tables that lead from bits to an opcode, and from a name to its row.

use std::collections::{BTreeMap, HashMap};

use super::forms::tiling;
use super::output::Output;
use crate::bits::joined;
use crate::shortcuts;
use crate::spec::Spec;
use crate::tables::{Encoding, Entry, OpcodeTable, Tables, identities};
use crate::text::{Error, Fallible};

/// Comes before any other text is pooled.
pub(super) fn names(spec: &Spec, tables: &Tables, out: &mut Output) -> Result<(), Error> {
    let step = tables.names.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    out.item("opcodes", &format!("const NAME_STEP: u32 = {step};"));
    for (name, row) in &tables.names {
        out.padded_text(name, step);
        out.push(("opcodes", "NAME_LENGTHS", "u8"), name.len().to_string());
        out.push(("opcodes", "NAME_OPCODES", "Opcode"), format!("Opcode({row})"));
    }
    for identity in identities(spec)? {
        let index = tables.names.partition_point(|(name, _)| *name < identity);
        out.push(("opcodes", "IDENTITIES", "u16"), index.to_string());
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

/// Adds every processor's encodings.
pub(super) fn decoders(spec: &Spec, tables: &Tables, out: &mut Output) -> Fallible<()> {
    let places = entries(spec, tables, out);
    tables.encodings.iter().try_for_each(|encodings| decoder(encodings, &places, out))
}

/// The length of each of the core's `ROUTES`.
const MOST_ENCODINGS: usize = 32;

/// Where the core finds what an encoding refers to.
struct Places<'a> {
    /// Of each table's entries.
    starts: HashMap<&'a BTreeMap<u32, Entry>, usize>,
    /// Of each family's usual form, which stands for it.
    usual_forms: Vec<usize>,
}

/// Like tables are put side by side, where a compressor finds what they share.
fn entries<'a>(spec: &Spec, tables: &'a Tables, out: &mut Output) -> Places<'a> {
    let (mut usual_forms, mut first) = (Vec::new(), 0);
    for family in &tables.families.items {
        usual_forms.push(first + shortcuts::usual_form(family));
        first += family.len();
    }
    let mut encodings: Vec<&Encoding> = tables.encodings.iter().flatten().collect();
    encodings.sort_by_key(|encoding| &spec.blocks[encoding.layout.blocks[0]].name);
    let (mut starts, mut length) = (HashMap::new(), 0);
    for OpcodeTable { entries, .. } in encodings.into_iter().flat_map(|encoding| &encoding.opcodes) {
        starts.entry(entries).or_insert_with(|| {
            for opcode in 0..end(entries) {
                let (name, family) =
                    entries.get(&opcode).map_or((0xffff, 0xffff), |own| (own.name, usual_forms[own.family]));
                out.push(("encodings", "ENTRY_NAMES", "u16"), name.to_string());
                out.push(("encodings", "ENTRY_FAMILIES", "u16"), family.to_string());
            }
            length += end(entries) as usize;
            length - end(entries) as usize
        });
    }
    Places { starts, usual_forms }
}

fn end(entries: &BTreeMap<u32, Entry>) -> u32 {
    entries.keys().next_back().map_or(0, |last| last + 1)
}

fn decoder(encodings: &[Encoding], places: &Places, out: &mut Output) -> Fallible<()> {
    let first_fit = |prefix: u32| {
        let fits = |encoding: &Encoding| (prefix ^ encoding.guard.value[0] >> 23) & encoding.guard.mask[0] >> 23 == 0;
        encodings.iter().position(fits).unwrap_or(encodings.len())
    };
    let dispatch = format!("{:?}", (0..512).map(first_fit).collect::<Vec<_>>());
    let dispatch = out.index(("encodings", "DISPATCH", "[u8; 512]"), dispatch);
    if encodings.len() >= MOST_ENCODINGS {
        return Err(format!("a processor can have fewer than {MOST_ENCODINGS} encodings"));
    }
    let routes: Vec<String> = (0..MOST_ENCODINGS).map(|index| route(encodings.get(index), places)).collect();
    let routes = out.index(("encodings", "ROUTES", "[Route; 32]"), format!("[{}]", routes.join(",")));
    let encodings = encodings.iter().map(|own| encoding(own, places, out)).collect::<Fallible<_>>()?;
    let encodings = out.run(("encodings", "ENCODINGS", "Encoding"), encodings);
    out.push(
        ("encodings", "DECODERS", "Decoder"),
        format!("Decoder{{dispatch:{dispatch},routes:{routes},encodings:{encodings}}}"),
    );
    Ok(())
}

fn encoding(encoding: &Encoding, places: &Places, out: &mut Output) -> Fallible<String> {
    let (tiling, guard) = (tiling(&encoding.layout, out)?, encoding.guard);
    let is_plain = is_plain(encoding);
    let table = |OpcodeTable { field, entries, unknown }: &OpcodeTable| -> Fallible<String> {
        let entries = format!("Run::new({},{})", places.starts[entries], end(entries));
        Ok(format!(
            "OpcodeTable{{field:{},entries:{entries},unknown:Family({})}}",
            joined(field)?,
            places.usual_forms[*unknown]
        ))
    };
    let first = table(&encoding.opcodes[0])?;
    let second = encoding.opcodes.get(1).map(table).transpose()?.map_or("None".into(), |own| format!("Some({own})"));
    Ok(format!("Encoding{{tiling:{tiling},guard:{guard},opcodes:{first},second:{second},is_plain:{is_plain}}}"))
}

fn is_plain(encoding: &Encoding) -> bool {
    encoding.opcodes.len() == 1 && encoding.guard.mask[1..] == [0; 4]
}

fn route(encoding: Option<&Encoding>, places: &Places) -> String {
    let parts = encoding.filter(|own| is_plain(own)).and_then(|Encoding { guard, opcodes, .. }| {
        let OpcodeTable { field, entries, .. } = &opcodes[0];
        let (span, start) = (field.first().copied().unwrap_or_default(), places.starts[entries] as u32);
        (field.len() < 2 && span.low < 32)
            .then(|| [guard.mask[0], guard.value[0], start, end(entries), span.width, span.low])
    });
    let [mask, value, start, length, width, low] = parts.unwrap_or_default();
    let entries = format!("Run::new({start},{length})");
    format!("Route{{mask:{mask},value:{value},entries:{entries},opcode_mask:{},opcode_low:{low}}}", (1 << width) - 1)
}
