//! The results, in the shapes that `package/index.d.ts` declares. A `u64` becomes a BigInt, so counts are `u32`.

use gfxlens::listing::{Listing, Row};
use gfxlens::{Bits, Status, WaveSize};
use serde::{Serialize, Serializer};

/// Becomes a `Uint8Array`.
struct Bytes(Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

fn ranges(bits: &Bits) -> Vec<[u16; 2]> {
    bits.ranges().iter().map(|range| [range.high, range.low]).collect()
}

#[derive(Serialize)]
pub struct Instruction {
    offset: u32,
    address: u64,
    size: u32,
    bytes: Bytes,
    text: String,
    status: &'static str,
    notes: Vec<Note>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    branch: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    encoding: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fields: Option<Vec<Field>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<Bytes>,
}

#[derive(Serialize)]
struct Note {
    code: &'static str,
    status: &'static str,
    message: String,
    bits: Vec<[u16; 2]>,
}

#[derive(Serialize)]
struct Field {
    name: &'static str,
    bits: Vec<[u16; 2]>,
    value: u64,
    role: &'static str,
    meaning: String,
    doc: &'static str,
}

impl Instruction {
    pub fn new(listing: &Listing, row: &Row) -> Instruction {
        let instruction = &row.instruction;
        let status = instruction.status();
        let notes = if status == Status::Ok { vec![] } else { instruction.notes() };
        let note = |note: gfxlens::Note| Note {
            code: note.code,
            status: note.status.name(),
            bits: ranges(&note.bits),
            message: note.message,
        };
        Instruction {
            offset: row.offset as u32,
            address: row.address,
            size: instruction.size() as u32,
            bytes: Bytes(instruction.bytes().into()),
            text: instruction.to_string(),
            status: status.name(),
            notes: notes.into_iter().map(note).collect(),
            label: listing.label(row.offset).map(String::from),
            branch: listing.branch(row).map(|branch| branch.address),
            encoding: None,
            description: None,
            fields: None,
            fix: None,
        }
    }

    pub fn explained(listing: &Listing, row: &Row) -> Instruction {
        let instruction = &row.instruction;
        let field = |field: gfxlens::Field| Field {
            name: field.name,
            bits: ranges(&field.bits),
            value: field.value,
            role: field.role.name(),
            meaning: field.meaning,
            doc: field.doc,
        };
        Instruction {
            encoding: instruction.encoding(),
            description: instruction.mnemonic().and_then(gfxlens::describe),
            fields: Some(instruction.fields().into_iter().map(field).collect()),
            fix: instruction.fix().map(|fix| Bytes(fix.bytes().into())),
            ..Instruction::new(listing, row)
        }
    }
}

#[derive(Serialize)]
pub struct Assembly<'a> {
    bytes: Bytes,
    lines: Vec<Line>,
    labels: Vec<Label<'a>>,
    errors: Vec<AssemblyError<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped: Option<&'a str>,
}

#[derive(Serialize)]
struct Line {
    line: u32,
    offset: u32,
    size: u32,
}

#[derive(Serialize)]
struct Label<'a> {
    name: &'a str,
    offset: u32,
}

#[derive(Serialize)]
struct AssemblyError<'a> {
    line: u32,
    column: u32,
    message: &'a str,
}

impl<'a> Assembly<'a> {
    pub fn new(assembly: &'a gfxlens::Assembly) -> Assembly<'a> {
        let line = |line: &gfxlens::AssembledLine| Line {
            line: line.line as u32,
            offset: line.bytes.start as u32,
            size: line.bytes.len() as u32,
        };
        let error = |error: &'a gfxlens::AssemblyError| AssemblyError {
            line: error.line as u32,
            column: error.column as u32,
            message: &error.message,
        };
        Assembly {
            bytes: Bytes(assembly.bytes.clone()),
            lines: assembly.lines.iter().map(line).collect(),
            labels: assembly
                .labels
                .iter()
                .map(|label| Label { name: &label.name, offset: label.offset as u32 })
                .collect(),
            errors: assembly.errors.iter().map(error).collect(),
            skipped: assembly.skipped.as_deref(),
        }
    }
}

#[derive(Serialize)]
pub struct Processor {
    name: &'static str,
    generation: &'static str,
    title: &'static str,
    generic: bool,
    waves: Vec<u32>,
    aliases: Vec<&'static str>,
    products: Vec<&'static str>,
}

impl Processor {
    pub fn new(processor: gfxlens::Processor) -> Processor {
        let waves = [WaveSize::Wave32, WaveSize::Wave64].into_iter().filter(|&wave| processor.supports(wave));
        Processor {
            name: processor.name(),
            generation: processor.generation().name(),
            title: processor.generation().title(),
            generic: processor.is_generic(),
            waves: waves.map(WaveSize::lanes).collect(),
            aliases: processor.aliases().collect(),
            products: processor.products().collect(),
        }
    }
}
