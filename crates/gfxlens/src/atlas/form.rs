//! The forms that an instruction takes on one target.

use alloc::{string::String, vec::Vec};

use crate::isa::bits::{Guard, Words};
use crate::isa::encoding::{Encoding, OpcodeEntry, OpcodeTable, encodings};
use crate::isa::field::{FieldDef, Tiling};
use crate::isa::form::{FORMS, Family, Form as FormDef, Rules};
use crate::isa::opcode::Name;
use crate::{Field, Opcode, Target};

/// An opcode of one target, alone or with one kind of extension word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    pub(super) target: Target,
    /// Among the processor's encodings.
    pub(super) encoding: u8,
    /// Whether it is the Y half of a dual instruction.
    pub(super) is_second: bool,
    pub(super) opcode: u32,
    pub(super) name: u16,
    pub(super) family: Family,
    pub(super) extension: Option<&'static str>,
}

impl Form {
    /// The target that has it.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The instruction's name on that target.
    pub fn mnemonic(&self) -> &'static str {
        Name::at(self.name).as_str()
    }

    /// The name of its encoding.
    pub fn encoding(&self) -> &'static str {
        self.encoding_def().name()
    }

    /// The name of its extension word.
    pub fn extension(&self) -> Option<&'static str> {
        self.extension
    }

    /// The value of the encoding's opcode field.
    pub fn opcode(&self) -> u32 {
        self.opcode
    }

    /// "VOP2 + DPP": what tells it from the instruction's other forms.
    pub fn label(&self) -> String {
        self.extension.map_or(self.encoding().into(), |extension| [self.encoding(), " + ", extension].concat())
    }

    /// Whether a literal follows it whatever its sources are.
    pub fn always_has_literal(&self) -> bool {
        self.spellings().all(|spelling| spelling.size().literal != 0)
    }

    /// For an operation that can be only one half of a dual instruction: "X" or "Y".
    pub fn only_half(&self) -> Option<&'static str> {
        let second = self.encoding_def().second.as_ref()?;
        let is_also_second = second.entry(self.opcode).is_some_and(|entry| legal(entry).next().is_some());
        if self.is_second { Some("Y") } else { (!is_also_second).then_some("X") }
    }

    /// Its fields, of which only those that select the encoding have values.
    pub fn fields(&self) -> Vec<Field> {
        let layout = self.spellings().next().map_or(self.encoding_def().tiling(), FormDef::tiling);
        let mut fields = blank_fields(layout, &self.encoding_def().guard);
        for (field, own) in fields.iter_mut().zip(layout.fields()) {
            field.doc = own.sentence(Some(self.identity()), self.target.processor());
        }
        fields
    }

    pub(super) fn identity(&self) -> Opcode {
        Name::at(self.name).opcode()
    }

    pub(super) fn encoding_def(&self) -> &'static Encoding {
        &encodings(self.target.processor())[usize::from(self.encoding)]
    }

    pub(super) fn table(&self) -> &'static OpcodeTable {
        let encoding = self.encoding_def();
        encoding.second.as_ref().filter(|_| self.is_second).unwrap_or(&encoding.opcodes)
    }

    /// The decoder's forms that this one stands for. They differ in details such as the kind of address.
    pub(super) fn spellings(&self) -> impl Iterator<Item = &'static FormDef> + use<> {
        let (extension, llvm) = (self.extension, self.target.llvm());
        legal(OpcodeEntry { name: self.name, family: self.family })
            .filter(move |form| form.tiling().extension() == extension && form.is_of(llvm))
    }
}

pub(super) fn legal(entry: OpcodeEntry) -> impl DoubleEndedIterator<Item = &'static FormDef> {
    let forms = entry.family.forms().map(|index| &FORMS[usize::from(index)]);
    forms.filter(|form| !form.rules.any(Rules::UNSUPPORTED.with(Rules::INPUT_ONLY).with(Rules::OLDER_NAME)))
}

pub(super) fn blank_fields(layout: &Tiling, guard: &Guard) -> Vec<Field> {
    let mut words = Words::default();
    guard.impose(&mut words);
    let blank = |field: &FieldDef| Field {
        name: field.name.as_str(),
        bits: field.bits(),
        value: words.join(&field.spans).into(),
        role: field.role,
        meaning: String::new(),
        doc: field.doc.as_str(),
    };
    layout.fields().map(blank).collect()
}
