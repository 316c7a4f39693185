//! The layouts of encodings, extension words and packed immediates.

use alloc::{format, string::String, vec::Vec};

use super::example::{favourites, with_preferred_values};
use super::form::{Form, blank_fields};
use super::operation::forms;
use crate::isa::bits::{Span, Words};
use crate::isa::codes::{LITERAL, LITERAL64};
use crate::isa::field::{BLOCKS, BlockDef, BlockKind, Tiling};
use crate::isa::form::Form as FormDef;
use crate::isa::opcode::Name;
use crate::isa::processor::Feature;
use crate::isa::slot::{Classes, Kind as SlotKind, Presence, Slot};
use crate::isa::values::Values;
use crate::operand::{MessageNames, Part};
use crate::{Bits, Choice, Field, Instruction, Role, Status, Target};

/// The literal is an extension word too, though the spec needs no block for it.
pub(super) const LITERAL_NAME: &str = "literal";

/// What a [`Layout`] describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A whole instruction.
    Encoding,
    /// Dwords that follow an instruction. Their bits count from their own lowest.
    Extension,
    /// The parts of a 16-bit immediate.
    Immediate,
}

/// The fields of an encoding, an extension word or a packed immediate on one target.
#[derive(Clone)]
pub struct Layout {
    /// Its name: `VOP3`, `DPP`, `waitcnt`.
    pub name: &'static str,
    /// What it describes.
    pub kind: Kind,
    /// What it is for.
    pub doc: &'static str,
    /// Its length in bytes.
    pub size: usize,
    /// Its fields, high bits first. Only those that select the encoding have values.
    pub fields: Vec<Field>,
    /// The forms that use it, each in one spelling that does.
    users: Vec<(Form, &'static FormDef)>,
}

/// The bytes that some fields cover.
pub fn size_of(fields: &[Field]) -> usize {
    fields.iter().map(|field| field.bits.width() as usize).sum::<usize>() / 8
}

/// The names of the layouts of all targets.
pub fn layout_names() -> Vec<&'static str> {
    let mut names = Vec::new();
    for kind in [BlockKind::Encoding, BlockKind::Extension, BlockKind::Immediate] {
        let first = names.len();
        for name in BLOCKS.iter().filter(|block| block.kind == kind).map(|block| block.name.as_str()) {
            names.insert(first + names[first..].partition_point(|&other| other < name), name);
        }
        names.extend((kind == BlockKind::Extension).then_some(LITERAL_NAME));
    }
    names
}

/// A target's layouts: encodings, then extension words, then packed immediates.
pub fn layouts(target: Target) -> Vec<Layout> {
    let forms = forms(target, &|_| true);
    layout_names().into_iter().filter_map(|name| Layout::among(&forms, name)).collect()
}

/// A target's layout of this name, in any case.
pub fn layout(target: Target, name: &str) -> Option<Layout> {
    let name = layout_names().into_iter().find(|known| known.eq_ignore_ascii_case(name))?;
    Layout::among(&forms(target, &|_| true), name)
}

fn has_block(spelling: &FormDef, block: &BlockDef) -> bool {
    spelling.tiling().blocks().any(|own| core::ptr::eq(own, block))
}

fn has_overlay(spelling: &FormDef) -> bool {
    spelling.tiling().blocks().any(|block| block.kind == BlockKind::Overlay)
}

impl Layout {
    fn among(forms: &[Form], name: &'static str) -> Option<Layout> {
        let block = BLOCKS.iter().find(|block| block.name.as_str() == name);
        let kind = match block.map(|block| block.kind) {
            Some(BlockKind::Encoding) => Kind::Encoding,
            Some(BlockKind::Immediate) => Kind::Immediate,
            _ => Kind::Extension,
        };
        let uses = |spelling: &&FormDef| match block {
            Some(block) => has_block(spelling, block),
            None => spelling.size().literal != 0 || literal_source(spelling).is_some(),
        };
        let candidates = forms.iter().filter(|form| kind == Kind::Extension || form.extension().is_none());
        let users: Vec<_> = candidates.filter_map(|form| Some((*form, form.spellings().find(uses)?))).collect();
        let &(form, spelling) = users.iter().find(|(_, spelling)| !has_overlay(spelling)).or(users.first())?;
        let Some(block) = block else {
            let doc =
                "A constant that no operand code can express. An instruction has at most one, which its sources share.";
            let (bits, meaning) = (Bits::range(31, 0), String::new());
            let field = Field { name: "LITERAL", bits, value: 0, role: Role::Literal, meaning, doc: "The constant." };
            return Some(Layout { name, kind, doc, size: 4, fields: alloc::vec![field], users });
        };
        let layout = if kind == Kind::Encoding { form.encoding_def().tiling() } else { spelling.tiling() };
        Some(Layout::new(block, kind, form, layout, users))
    }

    /// Cuts the bits of `kind` out of one of `form`'s layouts.
    fn new(block: &BlockDef, kind: Kind, form: Form, layout: &Tiling, users: Vec<(Form, &'static FormDef)>) -> Layout {
        let encoding = form.encoding_def();
        let base = u16::from(encoding.tiling().dwords) * 32;
        let range = match kind {
            Kind::Encoding => 0..base,
            Kind::Extension => base..u16::MAX,
            Kind::Immediate => 0..16,
        };
        let mut fields = blank_fields(layout, &encoding.guard);
        fields.retain(|field| field.bits.ranges().iter().all(|bits| range.contains(&bits.low)));
        for field in &mut fields {
            field.bits = lowered(field.bits, range.start);
        }
        let (name, doc) = (block.name.as_str(), block.doc.as_str());
        Layout { name, kind, doc, size: size_of(&fields), fields, users }
    }

    /// The forms that use it. For an encoding, these are its opcodes in order.
    pub fn forms(&self) -> Vec<Form> {
        self.users.iter().map(|&(form, _)| form).collect()
    }

    /// The other readings that some opcodes give to a few of its bits.
    pub fn variants(&self) -> Vec<Layout> {
        let variant = |overlay: &BlockDef| {
            let users: Vec<_> = self.users.iter().copied().filter(|(_, it)| has_block(it, overlay)).collect();
            let &(form, spelling) = users.iter().min_by_key(|(_, it)| it.tiling().blocks().count())?;
            Some(Layout::new(overlay, self.kind, form, spelling.tiling(), users))
        };
        let overlays = BLOCKS.iter().filter(|block| block.kind == BlockKind::Overlay && self.name != LITERAL_NAME);
        overlays.filter_map(variant).filter(|variant| variant.fields != self.fields).collect()
    }

    /// For an extension word, a sentence on what announces it. Otherwise empty.
    pub fn announcement(&self) -> String {
        let target = self.users[0].0.target();
        let own: Vec<_> = markers(target).into_iter().filter(|marker| marker.extension == self.name).collect();
        let values: Vec<_> = own.iter().map(|marker| format!("{0} ({0:#x})", marker.value)).collect();
        match own.first() {
            Some(marker) => format!("It follows the instruction when {} is {}.", marker.field, values.join(" or ")),
            None if self.name != LITERAL_NAME => String::new(),
            None if target.has(Feature::LITERAL64) => {
                format!("It follows the instruction when a source is {LITERAL}; {LITERAL64} asks for two dwords.")
            }
            None => format!("It follows the instruction when a source is {LITERAL}."),
        }
    }

    /// For an encoding, sentences on the opcodes that a decoder must treat apart.
    pub fn exceptions(&self) -> Vec<String> {
        let sentence = |fits: &dyn Fn(&Form) -> bool, predicate: &str| {
            let opcodes: Vec<_> = self
                .forms()
                .into_iter()
                .filter(|form| self.kind == Kind::Encoding && fits(form))
                .map(|form| form.opcode())
                .collect();
            (!opcodes.is_empty()).then(|| format!("Opcode {} {predicate}.", alternatives(&opcodes)))
        };
        let sentences = [
            sentence(&Form::always_has_literal, "always adds a literal dword, whatever the sources are"),
            sentence(&|form| form.only_half() == Some("X"), "can be X only"),
            sentence(&|form| form.only_half() == Some("Y"), "can be Y only"),
        ];
        sentences.into_iter().flatten().collect()
    }

    /// An instruction that has this layout: a legal one, where the target allows any.
    pub fn example(&self) -> Instruction {
        let favourite = |name| {
            let opcode = Name::all().find(|known| known.as_str() == name)?.opcode();
            let is_short =
                |form: &Form| form.encoding_def().tiling().dwords == self.users[0].0.encoding_def().tiling().dwords;
            self.users.iter().find(|(form, _)| form.identity() == opcode && is_short(form))
        };
        let candidates = favourites().filter_map(favourite).chain(&self.users).filter_map(|&(form, spelling)| {
            let example = form.example();
            if self.name == LITERAL_NAME { with_literal(example, spelling) } else { Some(example) }
        });
        let legal = candidates.clone().find(|example| example.status() == Status::Ok);
        legal.or_else(|| candidates.clone().next()).unwrap_or_else(|| self.users[0].0.example())
    }

    /// The values that have names, field by field. A field that opcodes read in several ways has a list for each.
    pub fn named_values(&self) -> Vec<(String, Vec<Choice>)> {
        let mut seen: Vec<(Values, Span)> = Vec::new();
        let mut lists: Vec<(String, Vec<Choice>)> = Vec::new();
        for (form, spelling) in self.users.iter().flat_map(|&(form, _)| form.spellings().map(move |it| (form, it))) {
            for slot in spelling.slots().filter(|slot| slot.presence != Presence::Forbidden) {
                let Some(values) = slot.values().filter(|values| !seen.contains(&(*values, slot.main()))) else {
                    continue;
                };
                seen.push((values, slot.main()));
                let example = form.example_of(spelling);
                let base = u16::from(form.encoding_def().tiling().dwords) * 32;
                let start = if self.kind == Kind::Extension { base } else { 0 };
                for field in example.fields() {
                    let is_own = |own: &Field| own.name == field.name && own.bits == lowered(field.bits, start);
                    let choices =
                        if self.fields.iter().any(is_own) { names(&example, slot, values, &field) } else { continue };
                    let is_repeat = |(title, _): &(String, _)| title.split(' ').next() == Some(field.name);
                    if !choices.is_empty() && lists.iter().all(|list| !is_repeat(list) || list.1 != choices) {
                        // Operands have names only for the odd opcode, so those lists say which.
                        let is_special = lists.iter().any(is_repeat) || field.role == Role::Source;
                        let title = if is_special {
                            format!("{} in {}", field.name, form.mnemonic())
                        } else {
                            field.name.into()
                        };
                        lists.push((title, choices));
                    }
                }
            }
        }
        lists
    }
}

/// The values of a field to which a slot gives names.
fn names(example: &Instruction, slot: &Slot, values: Values, field: &Field) -> Vec<Choice> {
    let processor = example.target().processor();
    let part = slot.parts().into_iter().find(|(_, span)| span.bits().overlaps(&field.bits)).map(|(part, _)| part);
    let is_named = |choice: &Choice| values.get(processor, choice.value as u32).is_some();
    match (&slot.kind, part) {
        (SlotKind::DppControl { .. } | SlotKind::SplitFormat { .. }, Some(_)) => example.choices(field),
        // An operation's name depends on the message.
        (_, Some(Part::Operation)) => {
            let with_message = values.on(processor).flat_map(|message| {
                MessageNames::operations(processor, message.value.into()).map(|(value, operation)| Choice {
                    value: value.into(),
                    label: format!("{} (with {})", operation.name.as_str(), message.name.as_str()),
                })
            });
            with_message.collect()
        }
        (SlotKind::Hint { scope, .. }, Some(Part::Main)) => scoped_names(example, *scope, field),
        (_, Some(Part::Main)) => example.choices(field).into_iter().filter(is_named).collect(),
        _ => Vec::new(),
    }
}

/// A temporal hint's names. Where one depends on the scope, each is listed with its scopes.
fn scoped_names(example: &Instruction, scope: Span, field: &Field) -> Vec<Choice> {
    let Some(scope) = example.fields().into_iter().find(|other| other.bits.overlaps(&scope.bits())) else {
        return Vec::new();
    };
    let scopes = example.choices(&scope);
    let mut names: Vec<(Choice, Vec<&str>)> = Vec::new();
    for own in &scopes {
        let mut bytes = example.bytes().to_vec();
        scope.bits.write(&mut bytes, own.value);
        let scope_name = own.label.split([':', ' ']).next().unwrap_or_default();
        for choice in example.target().decode(&bytes).map(|scoped| scoped.choices(field)).unwrap_or_default() {
            match names.iter_mut().find(|(known, _)| *known == choice) {
                Some((_, scopes)) => scopes.push(scope_name),
                None => names.insert(
                    names.partition_point(|(known, _)| known.value <= choice.value),
                    (choice, alloc::vec![scope_name]),
                ),
            }
        }
    }
    let labelled = |(choice, own): (Choice, Vec<&str>)| match own.len() == scopes.len() {
        true => choice,
        false => Choice { label: format!("{} (with {})", choice.label, own.join(", ")), ..choice },
    };
    names.into_iter().map(labelled).collect()
}

/// "1, 2 or 5"
fn alternatives(numbers: &[u32]) -> String {
    let numbers: Vec<_> = numbers.iter().map(|number| format!("{number}")).collect();
    match &numbers[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => numbers.concat(),
    }
}

fn lowered(bits: Bits, by: u16) -> Bits {
    let span =
        |range: &crate::BitRange| Span::new(range.low.saturating_sub(by) as u8, (range.high - range.low + 1) as u8);
    Bits::of(&bits.ranges().iter().map(span).collect::<Vec<_>>())
}

/// The first field that can ask for a literal.
fn literal_source(spelling: &FormDef) -> Option<Span> {
    spelling.slots().filter_map(Slot::register).find(|slot| slot.can_be(Classes::LITERAL)).map(|slot| slot.code)
}

fn with_literal(example: Instruction, spelling: &FormDef) -> Option<Instruction> {
    let mut words = example.words;
    words.set(literal_source(spelling)?, LITERAL);
    example.target().decode(with_preferred_values(&example.target().decode(words.bytes())?).bytes())
}

/// A value of a field that announces an extension word.
#[derive(PartialEq)]
pub(super) struct Marker {
    pub extension: &'static str,
    pub field: &'static str,
    pub value: u32,
    /// Whether the value is an operand code.
    pub is_operand: bool,
}

pub(super) fn markers(target: Target) -> Vec<Marker> {
    let mut markers = Vec::new();
    for form in forms(target, &|_| true) {
        let Some(extension) = form.extension() else { continue };
        for spelling in form.spellings() {
            let (mut set, mut clear) = (Words::default(), Words::default());
            set.bytes_mut().fill(0xff);
            spelling.guard().impose(&mut set);
            spelling.guard().impose(&mut clear);
            // The first field of the encoding that the form fixes whole.
            let fixed = form.encoding_def().tiling().fields().find(|it| set.join(&it.spans) == clear.join(&it.spans));
            if let Some(field) = fixed {
                let (value, is_operand) = (set.join(&field.spans), field.role == Role::Source);
                let marker = Marker { extension, field: field.name.as_str(), value, is_operand };
                if !markers.contains(&marker) {
                    markers.push(marker);
                }
            }
        }
    }
    markers
}

/// The bits that select an encoding.
#[derive(Clone)]
pub struct Prefix {
    /// The top bits of the first dword, from bit 31 down, as `0` and `1`.
    pub digits: String,
    /// The tests on other fields, in any dword: "SEG (15:14) = 1". Mostly empty.
    pub condition: String,
    /// The encoding.
    pub layout: Layout,
}

/// The prefixes of some layouts in the order of a tree: by their digits, and a prefix before those that extend it.
pub fn prefixes(layouts: &[Layout]) -> Vec<Prefix> {
    let mut all: Vec<Prefix> = Vec::new();
    for layout in layouts.iter().filter(|layout| layout.kind == Kind::Encoding) {
        let mut fixed = layout.fields.iter().filter(|field| field.role == Role::Format);
        let Some(top) = fixed.next() else { continue };
        let digits = format!("{:01$b}", top.value, top.bits.width() as usize);
        let test = |field: &Field, values: &str| format!("{} ({}) = {values}", field.name, field.bits);
        let number =
            |field: &Field| if field.value < 10 { format!("{}", field.value) } else { format!("{:#x}", field.value) };
        let mut tests: Vec<_> = fixed.map(|field| test(field, &number(field))).collect();
        // With any other opcode in a later dword, the first dwords are an instruction of their own.
        if let Some(opcode) =
            layout.fields.iter().find(|field| field.role == Role::Opcode && field.bits.ranges()[0].low >= 64)
        {
            tests.push(test(opcode, &alternatives(&layout.forms().iter().map(Form::opcode).collect::<Vec<_>>())));
        }
        let place = all.partition_point(|other| other.digits <= digits);
        all.insert(place, Prefix { digits, condition: tests.join(", "), layout: layout.clone() });
    }
    all
}
