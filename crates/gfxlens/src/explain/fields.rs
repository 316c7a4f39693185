//! An instruction as fields: which bits each has, and what its value means.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::field::{Choice, Field, uncovered};
use super::meaning::{RESERVED, literal_meaning, meaning};
use super::template::fill;
use crate::decode::Instruction;
use crate::isa::bits::{Bits, Span, Words};
use crate::isa::field::{FieldDef, Role};
use crate::isa::slot::{Kind, Presence};
use crate::operand::{Operand, Part, Site};

const UNUSED: &str = "not used by this instruction";
/// Wider fields hold plain numbers.
const WIDEST_CHOICE: u32 = 10;

type SitePart<'a> = (Site<'a>, Part, Span);

/// The parts that have bits in a field.
fn within<'a>(field: &FieldDef, parts: &[SitePart<'a>]) -> impl Iterator<Item = (Site<'a>, Part)> {
    let [a, b, c] = field.spans.0;
    let is_inside =
        move |(.., span): &&SitePart| a.overlaps(*span) || b.is_present() && (b.overlaps(*span) || c.overlaps(*span));
    parts.iter().filter(is_inside).map(|&(site, part, _)| (site, part))
}

impl Instruction {
    /// Fields that cover each of its bits exactly once, ordered by dword and with the high bits first.
    ///
    /// An invalid instruction has them too, as far as its encoding is known.
    pub fn fields(&self) -> Vec<Field> {
        let (parts, mut fields) = (self.parts(), Vec::with_capacity(16));
        let is_whole =
            |field: &&FieldDef| field.spans.iter().all(|span| !span.is_present() || span.low / 32 < self.size / 4);
        fields.extend(self.field_defs().filter(is_whole).map(|field| self.explain(field, &parts)));
        if self.has_literal() && self.size == self.length {
            let meaning = self.sites().find(|site| site.reads_literal()).map_or("a literal".into(), literal_meaning);
            let doc = "A constant that follows the instruction.";
            fields.push(self.field("LITERAL", self.literal_bits(), Role::Literal, meaning, doc));
        }
        if self.is_known() {
            return fields;
        }
        // What is left belongs to no known encoding, or to a field that the input cuts short.
        let meaning =
            if self.size < self.length { "part of an instruction that is cut short" } else { "in no encoding" };
        for bits in uncovered(&fields, self.size()) {
            fields.push(self.field("DATA", bits, Role::Unused, meaning.into(), "Bits that cannot be decoded."));
        }
        fields
    }

    /// Whether a field is more than a plain number. Unlike [`Instruction::choices`], this does not try each value.
    pub fn has_choices(&self, field: &Field) -> bool {
        let is_number =
            |site: Site| matches!(site.slot.kind, Kind::Number(_) | Kind::Swizzle { .. }) && site.spells(&field.bits);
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
            let same = other.field_defs().find(|own| own.bits() == field.bits && own.name.as_str() == field.name)?;
            let is_comparable = other.is_known() && (other.encoding == self.encoding || field.role == Role::Format);
            let label = other.reading(same, &other.parts()).1;
            (is_comparable && label != RESERVED).then_some(Choice { value, label })
        };
        (0..1 << field.bits.width()).filter_map(choice).collect()
    }

    fn field(&self, name: &'static str, bits: Bits, role: Role, meaning: String, doc: &'static str) -> Field {
        Field { name, bits, value: bits.read(self.bytes()), role, meaning, doc }
    }

    /// Each part of each slot that the text can show.
    fn parts(&self) -> Vec<SitePart<'_>> {
        let mut parts = Vec::with_capacity(16);
        for site in self.sites().filter(|site| !matches!(site.slot.kind, Kind::Unused { .. })) {
            site.slot.visit_parts(|part, span| {
                if span.is_present() {
                    parts.push((site, part, span));
                }
            });
        }
        parts
    }

    fn explain(&self, field: &'static FieldDef, parts: &[SitePart]) -> Field {
        let (role, meaning) = self.reading(field, parts);
        let has_consequence = role != Role::Unused && self.is_known();
        Field {
            name: field.name.as_str(),
            bits: field.bits(),
            value: self.words.read(&field.spans).into(),
            role,
            meaning: has_consequence.then(|| self.consequence(field, parts)).flatten().unwrap_or(meaning),
            doc: field.sentence(self.opcode(), self.target.processor()),
        }
    }

    /// The text of a number, a list or a name, and what the spec says that it does.
    fn consequence(&self, field: &FieldDef, parts: &[SitePart]) -> Option<String> {
        let is_value = |site: &Site| {
            !matches!(
                site.slot.kind,
                Kind::Register(_) | Kind::Flag { .. } | Kind::Branch { .. } | Kind::HardwareRegister { .. }
            )
        };
        let site = within(field, parts).map(|(site, _)| site).find(is_value).filter(|_| !self.is_marker(field))?;
        let mut used = Words::default();
        site.slot.visit_parts(|_, span| used.set(span, self.words.get(span)));
        // A number can span two fields. Of a list, only the bits of the operands that exist count.
        let value = match (&site.slot.kind, site.read()?) {
            (Kind::Number(_), Operand::Immediate(value)) if field.spans[0].width != 16 => value.into(),
            (Kind::Swizzle { field }, _) => self.words.join(field).into(),
            _ => i64::from(used.join(&field.spans)),
        };
        let operation = self.forms().position(|form| core::ptr::eq(form, site.form))?;
        let said = fill(field.template(self.opcodes().nth(operation), self.target.processor(), value as u32)?, value);
        Some(
            Some(site.bare_text())
                .filter(|text| !text.is_empty())
                .map_or(said.clone(), |text| format!("{text}: {said}")),
        )
    }

    /// The role, and the value as the text has it.
    fn reading(&self, field: &'static FieldDef, parts: &[SitePart]) -> (Role, String) {
        match field.role {
            Role::Format => (Role::Format, self.encoding().unwrap_or_default().into()),
            Role::Opcode => (Role::Opcode, self.opcode_meaning(field)),
            Role::Unused if self.is_known() => {
                self.slot_meaning(field, parts).unwrap_or((Role::Unused, RESERVED.into()))
            }
            Role::Unused => (Role::Unused, RESERVED.into()),
            role if !self.is_known() => (role, "unknown while the instruction is".into()),
            _ => self.slot_meaning(field, parts).unwrap_or_else(|| self.other_meaning(field)),
        }
    }

    fn opcode_meaning(&self, field: &FieldDef) -> String {
        let mut tables = self.encoding_def().into_iter().flat_map(|encoding| encoding.tables());
        let operation = tables.position(|table| table.field[0] == field.spans[0]).unwrap_or_default();
        self.ops[operation]
            .mnemonic()
            .map_or_else(|| format!("no opcode of {}", self.target.processor().name()), String::from)
    }

    /// Joins what each slot that reads the field has to say.
    fn slot_meaning(&self, field: &FieldDef, parts: &[SitePart]) -> Option<(Role, String)> {
        let (mut role, mut said) = (None, String::new());
        let is_operand = matches!(field.role, Role::Source | Role::Destination);
        for (site, part) in within(field, if self.is_marker(field) { &[] } else { parts }) {
            if site.slot.presence == Presence::Forbidden && site.is_omitted() {
                continue;
            }
            let meaning = meaning(site, part);
            if is_operand && meaning.is_empty() {
                continue;
            }
            let is_named = site.slot.register().is_some() && part == Part::Main;
            role =
                role.or(Some(if is_named || is_operand && site.slot.is_operand() { site.role() } else { field.role }));
            if said.is_empty() {
                said = meaning;
            } else if !meaning.is_empty() && said != meaning && !said.split("; ").any(|own| own == meaning) {
                said = said + "; " + &meaning;
            }
        }
        Some((role?, if said.is_empty() { "none".into() } else { said }))
    }

    /// Whether the field announces an extension.
    fn is_marker(&self, field: &FieldDef) -> bool {
        field.role == Role::Source && self.is_tested(field) && self.extension().is_some()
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
        self.forms().find_map(|form| form.tiling().extension())
    }

    /// The meaning of a field that no slot spells.
    fn other_meaning(&self, field: &FieldDef) -> (Role, String) {
        let value = self.words.read(&field.spans);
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
