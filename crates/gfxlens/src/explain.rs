//! An instruction as fields: which bits each has, and what its value means.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::bits::Bits;
use crate::codec::{Site, literal_meaning};
use crate::decode::Instruction;
use crate::tables::{BlockKind, Codec, FieldDef, Flags};

/// What a field is for. Colours follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Selects the encoding, or announces an extension.
    Format,
    /// Selects the operation.
    Opcode,
    /// Names what is written.
    Destination,
    /// Names what is read.
    Source,
    /// Changes how the operation works.
    Modifier,
    /// A number in the instruction itself: an offset, an immediate or the literal.
    Literal,
    /// Reserved, or not used by this instruction.
    Unused,
}

impl Role {
    /// The variant's name in lower case.
    pub fn name(self) -> &'static str {
        ["format", "opcode", "destination", "source", "modifier", "literal", "unused"][self as usize]
    }
}

/// Some bits of an instruction, and what they mean.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// AMD's name, such as `SRC0`.
    pub name: &'static str,
    /// Where it is.
    pub bits: Bits,
    /// What those bits hold.
    pub value: u64,
    /// What it is for in this instruction.
    pub role: Role,
    /// What this value means here, such as `v7`.
    pub meaning: String,
    /// A sentence on what the field does.
    pub doc: &'static str,
}

/// A value that a field can be given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The field's bits.
    pub value: u64,
    /// What they would mean.
    pub label: String,
}

const UNUSED: &str = "not used by this instruction";
const RESERVED: &str = "reserved";
/// Wider fields hold plain numbers.
const WIDEST_CHOICE: u32 = 10;

impl Instruction {
    /// Fields that cover each of its bits exactly once, ordered by dword and with the high bits first.
    ///
    /// An invalid instruction has them too, as far as its encoding is known.
    pub fn fields(&self) -> Vec<Field> {
        let end = self.size as u16 * 8;
        let is_whole = |field: &&FieldDef| field.bits().ranges().iter().all(|range| range.high < end / 32 * 32);
        let mut fields: Vec<Field> = self.layout_fields().filter(is_whole).map(|field| self.explain(field)).collect();
        if self.has_literal() && self.size == self.length {
            let meaning = self.sites().find(|site| site.reads_literal()).map_or("a literal".into(), literal_meaning);
            let doc = "A constant that follows the instruction.";
            fields.push(self.field("LITERAL", self.literal_bits(), Role::Literal, meaning, doc));
        }
        // What is left belongs to no known encoding, or to a field that the input cuts short.
        let meaning =
            if self.size < self.length { "part of an instruction that is cut short" } else { "in no encoding" };
        for low in (0..end).step_by(32) {
            let is_free = |fields: &[Field], bit: &u16| !fields.iter().any(|field| field.bits.contains(*bit));
            while let Some(high) = (low..end.min(low + 32)).rfind(|bit| is_free(&fields, bit)) {
                let start = (low..=high).rev().take_while(|bit| is_free(&fields, bit)).last().unwrap_or(high);
                fields.push(self.field(
                    "DATA",
                    Bits::range(high, start),
                    Role::Unused,
                    meaning.into(),
                    "Bits that cannot be decoded.",
                ));
            }
        }
        fields
    }

    /// Whether a field is more than a plain number. Unlike [`Instruction::choices`], this does not try each value.
    pub fn has_choices(&self, field: &Field) -> bool {
        let is_number =
            |site: Site| matches!(site.slot.codec, Codec::Number | Codec::Swizzle) && site.spells(&field.bits);
        let width = field.bits.width();
        width <= WIDEST_CHOICE && field.role != Role::Unused && (width <= 2 || !self.sites().any(is_number))
    }

    /// The values of one of [`Instruction::fields`] that have a name here; none where it is a plain number.
    pub fn choices(&self, field: &Field) -> Vec<Choice> {
        if !self.has_choices(field) {
            return Vec::new();
        }
        let choice = |value| {
            let mut words = self.words;
            field.bits.write(words.bytes_mut(), value);
            let other = self.target.decode(words.bytes())?;
            let same = other.layout_fields().find(|own| own.bits() == field.bits && own.name.as_str() == field.name)?;
            let is_comparable = other.is_known() && (other.encoding == self.encoding || field.role == Role::Format);
            let label = other.explain(same).meaning;
            (is_comparable && label != RESERVED).then_some(Choice { value, label })
        };
        (0..1 << field.bits.width()).filter_map(choice).collect()
    }

    pub(crate) fn layout_fields(&self) -> impl Iterator<Item = &'static FieldDef> + use<> {
        self.halves[0].form().into_iter().flat_map(|form| form.layout().fields())
    }

    fn field(&self, name: &'static str, bits: Bits, role: Role, meaning: String, doc: &'static str) -> Field {
        Field { name, bits, value: bits.read(self.bytes()), role, meaning, doc }
    }

    fn explain(&self, field: &'static FieldDef) -> Field {
        let (role, meaning) = match field.role {
            Role::Format => (Role::Format, self.encoding().unwrap_or_default().into()),
            Role::Opcode => (Role::Opcode, self.opcode_meaning(field)),
            Role::Unused if self.is_known() => self.slot_meaning(field).unwrap_or((Role::Unused, RESERVED.into())),
            Role::Unused => (Role::Unused, RESERVED.into()),
            role if !self.is_known() => (role, "unknown while the instruction is".into()),
            _ => self.slot_meaning(field).unwrap_or_else(|| self.other_meaning(field)),
        };
        self.field(field.name.as_str(), field.bits(), role, meaning, field.doc.as_str())
    }

    fn opcode_meaning(&self, field: &FieldDef) -> String {
        let mut tables = self.encoding_def().into_iter().flat_map(|encoding| encoding.tables());
        let half = tables.position(|table| table.field[0] == field.spans[0]).unwrap_or_default();
        self.halves[half]
            .mnemonic()
            .map_or_else(|| format!("no opcode of {}", self.target.processor().name()), String::from)
    }

    /// Joins what each slot that reads the field has to say.
    fn slot_meaning(&self, field: &FieldDef) -> Option<(Role, String)> {
        let (bits, mut role, mut parts) = (field.bits(), None, Vec::<String>::new());
        for site in self.sites().filter(|site| site.slot.codec != Codec::Unused && !self.is_marker(field)) {
            for (arg, _) in site.own_args().filter(|(_, span)| span.bits().overlaps(&bits)) {
                let is_named = site.slot.codec.is_register() && arg == 0;
                if site.slot.is(Flags::FORBIDDEN) && site.value() == 0 {
                    continue;
                }
                let meaning = site.slot.codec.coder().meaning(site, arg);
                let is_operand = matches!(field.role, Role::Source | Role::Destination);
                if is_operand && meaning.is_empty() {
                    continue;
                }
                role = role.or(Some(if is_named || is_operand && site.slot.is(Flags::OPERAND) {
                    site.role()
                } else {
                    field.role
                }));
                if !meaning.is_empty() && !parts.contains(&meaning) {
                    parts.push(meaning);
                }
            }
        }
        Some((role?, if parts.is_empty() { "none".into() } else { parts.join("; ") }))
    }

    /// Whether the field announces an extension.
    fn is_marker(&self, field: &FieldDef) -> bool {
        self.extension().is_some() && self.is_tested(field) && field.role == Role::Source
    }

    fn is_tested(&self, field: &FieldDef) -> bool {
        let span = field.spans[0];
        self.forms().any(|form| {
            form.guard()
                .mask
                .get(usize::from(span.low / 32))
                .is_some_and(|mask| mask >> (span.low % 32) & span.max() != 0)
        })
    }

    fn extension(&self) -> Option<&'static str> {
        let mut blocks = self.forms().flat_map(|form| form.layout().blocks());
        blocks.find(|block| block.kind == BlockKind::Extension).map(|block| block.name.as_str())
    }

    /// The meaning of a field that no slot spells.
    fn other_meaning(&self, field: &FieldDef) -> (Role, String) {
        let value = self.words.join(&field.spans);
        match self.extension() {
            Some(extension) if self.is_marker(field) => (Role::Format, format!("a {extension} dword follows")),
            Some(_) if self.is_tested(field) => {
                (Role::Format, format!("{value} more dword{} of addresses", if value == 1 { "" } else { "s" }))
            }
            _ if self.is_tested(field) && field.role == Role::Modifier => {
                (field.role, if value == 0 { "off" } else { "on" }.into())
            }
            _ if self.is_tested(field) => (field.role, "none".into()),
            _ if field.unspelled => {
                (field.role, if value == 0 { "off" } else { "on, which the text cannot show" }.into())
            }
            _ => (Role::Unused, UNUSED.into()),
        }
    }
}
