//! A row of a listing.

use gfxlens::listing::{self, Listing};
use gfxlens::{Bits, Instruction, Status};
use gfxlens_input::Program;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::descriptions::Descriptions;
use crate::dialect::{Bytes, Dialect, Fixed, Wide, optional};
use crate::{effects, lanes};

/// Which keys a row has beyond those of `disasm`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detail<'a> {
    /// The encoding, the description, the fix and, in JSON, the fields. The npm package adds those itself.
    pub fields: Option<&'a Descriptions>,
    /// The operands, what is read and written, the flow and the class.
    pub effects: bool,
    /// The lanes that it reads, or the places of its matrices' elements.
    pub lanes: bool,
    /// For those: what the scalar registers of a `permlane` hold.
    pub scalars: Option<[u32; 2]>,
}

/// One instruction in its listing.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    /// Who reads it.
    pub dialect: Dialect,
    /// How much to say.
    pub detail: Detail<'a>,
    /// The listing.
    pub listing: &'a Listing<'a>,
    /// Where the listing starts in the code that was read.
    pub start: usize,
    /// The row.
    pub row: listing::Row,
    /// With the program that the listing is of, the row has its source line and its reference.
    pub annotations: Option<&'a Program<'a>>,
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Row { dialect, listing, row, .. } = self;
        let instruction = &row.instruction;
        let is_data = listing.is_data(row);
        // Data is no instruction, and its text assembles back to it.
        let status = if is_data { Status::Ok } else { instruction.status() };
        let notes = if status == Status::Ok { vec![] } else { instruction.notes() };
        let mut text = Vec::with_capacity(128);
        instruction.write_text(&mut text);

        // Neither serializer needs the number of keys, as long as it is not zero.
        let mut object = serializer.serialize_struct("Row", 1)?;
        object.serialize_field("offset", &(self.start + row.offset))?;
        object.serialize_field("address", &dialect.wide(row.address))?;
        object.serialize_field("size", &instruction.size())?;
        object.serialize_field("bytes", &dialect.bytes(instruction.bytes()))?;
        object.serialize_field("text", str::from_utf8(&text).map_err(serde::ser::Error::custom)?)?;
        object.serialize_field("status", status.name())?;
        object.serialize_field("notes", &notes.iter().map(Note::new).collect::<Vec<_>>())?;
        optional(&mut object, "label", listing.label(row.offset))?;
        optional(&mut object, "branch", listing.branch(row).map(|branch| dialect.wide(branch.address)))?;
        optional(&mut object, "mark", listing.mark(row).map(|mark| &mark.text))?;
        optional(&mut object, dialect.key("real_registers", "realRegisters"), row.real_registers())?;
        optional(&mut object, "data", is_data.then_some(true))?;
        optional(&mut object, "padding", listing.is_filler(row).then_some(true))?;
        optional(&mut object, "folded", listing.fold_of(row).map(|fold| fold.len()))?;
        if let Some(program) = self.annotations {
            let reference = program
                .reference(listing, self.start, row)
                .map(|own| Reference { name: own.name, address: own.address.map(|address| Wide(*dialect, address)) });
            optional(&mut object, "source", program.source_line(self.start + row.offset))?;
            optional(&mut object, "reference", reference)?;
        }
        if self.detail.effects {
            effects::add(&mut object, *dialect, row)?;
        }
        if self.detail.lanes && !is_data {
            lanes::add(&mut object, instruction, self.detail.scalars)?;
        }
        if let Some(descriptions) = self.detail.fields {
            explanation(&mut object, *dialect, instruction, status, descriptions)?;
        }
        object.end()
    }
}

fn explanation<O: SerializeStruct>(
    object: &mut O,
    dialect: Dialect,
    instruction: &Instruction,
    status: Status,
    descriptions: &Descriptions,
) -> Result<(), O::Error> {
    let fix = (status != Status::Ok && instruction.concern() != Status::Ok).then(|| instruction.fix()).flatten();
    let bytes = fix.as_ref().map(|fix| Bytes(dialect, fix.bytes()));
    // These two keys were released in a different shape on each side.
    if dialect == Dialect::Json {
        object.serialize_field("encoding", &instruction.encoding())?;
        optional(object, "fix", bytes.zip(fix).map(|(bytes, fix)| Fix { bytes, text: fix.to_string() }))?;
    } else {
        optional(object, "encoding", instruction.encoding().map(Fixed))?;
        optional(object, "fix", bytes)?;
    }
    optional(object, "description", descriptions.of(instruction).as_deref())?;
    optional(object, "fields", (dialect == Dialect::Json).then(|| Field::all(dialect, instruction.fields())))
}

#[derive(serde::Serialize)]
struct Reference {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    address: Option<Wide>,
}

#[derive(serde::Serialize)]
struct Fix<'a> {
    bytes: Bytes<'a>,
    text: String,
}

#[derive(serde::Serialize)]
struct Note<'a> {
    code: &'a str,
    status: &'a str,
    message: &'a str,
    #[serde(serialize_with = "ranges")]
    bits: &'a Bits,
    #[serde(skip_serializing_if = "Option::is_none")]
    filler: Option<bool>,
}

impl Note<'_> {
    fn new(note: &gfxlens::Note) -> Note<'_> {
        Note {
            code: note.code,
            status: note.status.name(),
            message: &note.message,
            bits: &note.bits,
            filler: note.is_filler.then_some(true),
        }
    }
}

/// Some bits and their meaning.
#[derive(serde::Serialize)]
pub struct Field {
    name: &'static str,
    #[serde(serialize_with = "ranges")]
    bits: Bits,
    value: Wide,
    role: &'static str,
    meaning: String,
    doc: &'static str,
}

impl Field {
    /// The keys of one.
    pub fn new(
        dialect: Dialect,
        gfxlens::Field { name, bits, value, role, meaning, doc, .. }: gfxlens::Field,
    ) -> Field {
        Field { name, bits, value: Wide(dialect, value), role: role.name(), meaning, doc }
    }

    pub(crate) fn all(dialect: Dialect, fields: Vec<gfxlens::Field>) -> Vec<Field> {
        fields.into_iter().map(|field| Field::new(dialect, field)).collect()
    }
}

fn ranges<S: Serializer>(bits: &Bits, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(bits.ranges().iter().map(|range| [range.high, range.low]))
}
