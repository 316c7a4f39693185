//! The bits that are not instructions: descriptors, hardware registers and small floats.
//!
//! ```
//! use gfxlens::record::{Record, Value};
//!
//! let (target, mode) = (gfxlens::Target::parse("gfx1030")?, Record::find("mode").unwrap());
//! let value = Value::new(mode, &0x3c0_u32.to_le_bytes(), target).unwrap();
//! let field = value.fields().into_iter().find(|field| field.name == "FP_DENORM_16_64").unwrap();
//! assert_eq!(field.meaning, "keep denormals");
//! # Ok::<(), gfxlens::TargetError>(())
//! ```

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::field::{Choice, Field, uncovered};
use super::template::{fill, listed};
use crate::isa::field::Role;
use crate::isa::float;
use crate::isa::processor::{Limit, WaveSize};
pub use crate::isa::record::Record;
use crate::isa::record::{Reading, RecordField};
use crate::isa::target::Target;
use crate::isa::values::NamedValue;

pub(super) const RESERVED: &str = "reserved";
const LONGEST: usize = 64;
/// The widest fields that have a menu: those of names and floats, and those of a template.
const WIDEST_LIST: u32 = 9;
const WIDEST_TEMPLATE: u32 = 4;

/// The bytes of a [`Record`], as one processor reads them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    record: Record,
    bytes: [u8; LONGEST],
    size: usize,
    target: Target,
}

impl Value {
    /// `None` if the processor lacks the record, or if that has another length.
    ///
    /// The target's wave size counts only where the record has none of its own.
    pub fn new(record: Record, bytes: &[u8], target: Target) -> Option<Self> {
        let fits = record.exists_on(target.processor()) && [record.size(), record.least_size()].contains(&bytes.len());
        fits.then(|| Self::whole(record, bytes, target))
    }

    pub(super) fn whole(record: Record, bytes: &[u8], target: Target) -> Self {
        let mut value = Self { record, bytes: [0; LONGEST], size: bytes.len(), target };
        value.bytes[..bytes.len()].copy_from_slice(bytes);
        value
    }

    /// Its layout.
    pub fn record(&self) -> Record {
        self.record
    }

    /// Its bytes, in memory order.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.size]
    }

    /// The target that it is read for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Fields that cover each of its bits exactly once, ordered by dword and with the high bits first.
    pub fn fields(&self) -> Vec<Field> {
        let mut fields: Vec<Field> = self.named_fields().map(|field| self.explain(field)).collect();
        for bits in uncovered(&fields, self.size) {
            let value = bits.read(&self.bytes);
            let meaning = String::from(if value == 0 { RESERVED } else { "reserved, but set" });
            let doc = "Has no use on this processor.";
            fields.push(Field { name: "RESERVED", bits, value, role: Role::Unused, meaning, doc });
        }
        // Few fields are out of place, and this needs no code for sorting.
        let place = |field: &Field| field.bits.ranges().first().map(|range| range.low ^ 31);
        fields.into_iter().fold(Vec::new(), |mut all, field| {
            all.insert(all.partition_point(|other| place(other) < place(&field)), field);
            all
        })
    }

    /// The values of one of [`Value::fields`] that have a name; none where it is a plain number.
    pub fn choices(&self, field: &Field) -> Vec<Choice> {
        let Some(own) = self.listed_field(field) else { return Vec::new() };
        let choice =
            |value| Some(Choice { value, label: self.meaning(own, value) }).filter(|own| own.label != RESERVED);
        (0..1 << field.bits.width()).filter_map(choice).collect()
    }

    /// Whether a field has [choices](Value::choices).
    pub fn has_choices(&self, field: &Field) -> bool {
        self.listed_field(field).is_some()
    }

    fn listed_field(&self, field: &Field) -> Option<&'static RecordField> {
        self.named_fields().find(|own| own.bits() == field.bits).filter(|own| match own.reading() {
            Reading::Named { .. } | Reading::Float(_) | Reading::Vgprs => field.bits.width() <= WIDEST_LIST,
            Reading::Says(_) | Reading::Sgprs => field.bits.width() <= WIDEST_TEMPLATE,
            reading => reading.is_flag(),
        })
    }

    /// A short form ends before some of them.
    pub(super) fn named_fields(&self) -> impl Iterator<Item = &'static RecordField> + use<> {
        let end = 8 * self.size as u16;
        self.record.fields(self.target.processor()).filter(move |field| field.high < end)
    }

    pub(super) fn wave(&self) -> WaveSize {
        match self.find(Reading::Wave32) {
            Some(0) if self.target.processor().supports(WaveSize::Wave64) => WaveSize::Wave64,
            Some(_) => WaveSize::Wave32,
            None => self.target.wave(),
        }
    }

    /// The count in the field of `Reading::Vgprs` or of `Reading::Sgprs`, where there is one.
    pub(super) fn registers(&self, reading: Reading) -> Option<u32> {
        Some((self.find(reading)? as u32 + 1) * self.block(reading))
    }

    fn block(&self, reading: Reading) -> u32 {
        let limit = match (reading, self.wave()) {
            (Reading::Sgprs, _) => Limit::SGPR_BLOCK,
            (_, WaveSize::Wave32) => Limit::VGPR_BLOCK_WAVE32,
            (_, WaveSize::Wave64) => Limit::VGPR_BLOCK_WAVE64,
        };
        limit.on(self.target.processor())
    }

    pub(super) fn find(&self, reading: Reading) -> Option<u64> {
        Some(self.read(self.named_fields().find(|field| field.reading() == reading)?))
    }

    pub(super) fn read(&self, field: &RecordField) -> u64 {
        field.bits().read(&self.bytes)
    }

    pub(super) fn explain(&self, field: &RecordField) -> Field {
        let role = match field.reading() {
            Reading::Zero | Reading::Ignored => Role::Unused,
            Reading::Number | Reading::Count { .. } => Role::Source,
            Reading::Vgprs | Reading::Sgprs => Role::Destination,
            Reading::Says(_) if field.bits().width() > WIDEST_TEMPLATE => Role::Literal,
            Reading::Distance | Reading::Fixed { .. } | Reading::Float(_) => Role::Literal,
            Reading::Named { .. } | Reading::Says(_) | Reading::Set(_) => Role::Opcode,
            _ => Role::Modifier,
        };
        let (value, doc) = (self.read(field), field.doc.as_str());
        Field { name: field.name.as_str(), bits: field.bits(), value, role, meaning: self.meaning(field, value), doc }
    }

    fn meaning(&self, field: &RecordField, value: u64) -> String {
        let (processor, width, reading) = (self.target.processor(), field.bits().width(), field.reading());
        let said = |own: &NamedValue| Some(own.doc.as_str()).filter(|doc| !doc.is_empty()).unwrap_or(own.name.as_str());
        match reading {
            Reading::Flag | Reading::Wave32 | Reading::WgpMode | Reading::DynamicStack => {
                if value == 0 { "off" } else { "on" }.into()
            }
            Reading::Named { tables, prefix } => {
                let name = tables.iter().find_map(|table| table.get(processor, value as u32)).map_or(RESERVED, said);
                name.strip_prefix(prefix).unwrap_or(name).into()
            }
            Reading::Set(table) => listed(table.on(processor).filter(|own| value >> own.value & 1 == 1).map(said)),
            Reading::Says(template) => {
                Some(fill(template, value.cast_signed())).filter(|text| !text.is_empty()).unwrap_or(RESERVED.into())
            }
            Reading::Fixed { fraction_bits, is_signed } => {
                let number = value as i32 - (i32::from(is_signed && value >> (width - 1) == 1) << width);
                float::text(f64::from(number) / f64::from(1 << fraction_bits), 6)
            }
            Reading::Float(format) => float::text(format.value(value as u16), 6),
            Reading::Zero => if value == 0 { RESERVED } else { "set, but must be zero here" }.into(),
            Reading::Ignored => "ignored on this processor".into(),
            Reading::Number => format!("{value}"),
            Reading::Count { bias, scale, unit } => format!("{} {unit}", (value + u64::from(bias)) * u64::from(scale)),
            Reading::Vgprs => format!("{} VGPRs", (value as u32 + 1) * self.block(reading)),
            Reading::Sgprs => format!("{} SGPRs", (value as u32 + 1) * self.block(reading)),
            Reading::Distance => format!("{:+} bytes", value.cast_signed()),
        }
    }
}
