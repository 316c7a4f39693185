//! Instructions across generations, and the forms that they take on one target.

use alloc::{string::String, vec::Vec};

use super::search::bare;
use crate::tables::{self, BlockKind, Encoding, Entry, FORMS, NAMES, OpcodeTable, Rules};
use crate::{Field, Generation, Processor, Target};

/// An opcode of one target, alone or with one kind of extension word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    target: Target,
    /// Among the processor's encodings.
    encoding: u8,
    /// Whether it is the Y half of a dual instruction.
    pub(super) is_second: bool,
    opcode: u32,
    name: u16,
    family: u16,
    extension: Option<&'static str>,
}

impl Form {
    /// The target that has it.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The instruction's name on that target.
    pub fn mnemonic(&self) -> &'static str {
        NAMES[usize::from(self.name)].text.as_str()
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

    /// Its fields, of which only those that select the encoding have values.
    pub fn fields(&self) -> Vec<Field> {
        let layout = self.spellings().next().map_or(self.encoding_def().layout(), tables::Form::layout);
        super::layout::blank_fields(layout, &self.encoding_def().guard)
    }

    pub(super) fn row(&self) -> u16 {
        NAMES[usize::from(self.name)].row
    }

    pub(super) fn encoding_def(&self) -> &'static Encoding {
        &self.target.processor().encodings()[usize::from(self.encoding)]
    }

    pub(super) fn table(&self) -> &'static OpcodeTable {
        let encoding = self.encoding_def();
        encoding.second.as_ref().filter(|_| self.is_second).unwrap_or(&encoding.opcodes)
    }

    /// The decoder's forms that this one stands for. They differ in details such as the kind of address.
    pub(super) fn spellings(&self) -> impl Iterator<Item = &'static tables::Form> + use<> {
        let extension = self.extension;
        legal(Entry { name: self.name, family: self.family }).filter(move |form| extension_of(form) == extension)
    }
}

fn legal(entry: Entry) -> impl DoubleEndedIterator<Item = &'static tables::Form> {
    let forms = entry.forms().map(|index| &FORMS[usize::from(index)]);
    forms.filter(|form| !form.rules.any(Rules::UNSUPPORTED.with(Rules::INPUT_ONLY)))
}

fn extension_of(form: &tables::Form) -> Option<&'static str> {
    form.layout().blocks().find(|block| block.kind == BlockKind::Extension).map(|block| block.name.as_str())
}

/// A target's forms of the rows that are `wanted`: short encodings first, then by opcode, the plain form first.
pub(super) fn forms(target: Target, wanted: &dyn Fn(u16) -> bool) -> Vec<Form> {
    let mut all = Vec::new();
    let encodings = target.processor().encodings();
    for dwords in 1..=4 {
        for (index, encoding) in encodings.iter().enumerate().filter(|(_, it)| it.layout().dwords == dwords) {
            for (half, table) in encoding.tables().enumerate() {
                for (opcode, entry) in table.all().filter(|(_, entry)| wanted(NAMES[usize::from(entry.name)].row)) {
                    // An operation that can be either half of a pair is listed once.
                    if half == 1 && encoding.opcodes.entry(opcode).is_some() {
                        continue;
                    }
                    let Entry { name, family } = entry;
                    let (encoding, is_second, first) = (index as u8, half == 1, all.len());
                    for extension in legal(entry).map(extension_of) {
                        let form = Form { target, encoding, is_second, opcode, name, family, extension };
                        if !all[first..].contains(&form) && form.is_possible() {
                            all.insert(if extension.is_none() { first } else { all.len() }, form);
                        }
                    }
                }
            }
        }
    }
    all
}

/// One instruction under all the names that it has had.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Operation {
    pub(super) row: u16,
    names: Vec<&'static str>,
    /// One bit for each processor that has it.
    processors: u64,
}

/// Every instruction, indexed by its row. A row that is not `wanted` is left empty.
pub(super) fn operations(wanted: &dyn Fn(u16) -> bool) -> Vec<Operation> {
    let rows = NAMES.iter().map(|name| name.row + 1).max().unwrap_or(0);
    let mut all: Vec<_> = (0..rows).map(|row| Operation { row, ..Operation::default() }).collect();
    for processor in Processor::all() {
        for (_, entry) in processor.encodings().iter().flat_map(Encoding::tables).flat_map(OpcodeTable::all) {
            let name = &NAMES[usize::from(entry.name)];
            if wanted(name.row) && legal(entry).next().is_some() {
                let operation = &mut all[usize::from(name.row)];
                operation.processors |= 1 << processor.index();
                if !operation.names.contains(&name.text.as_str()) {
                    operation.names.push(name.text.as_str());
                }
            }
        }
    }
    all
}

impl Operation {
    /// The instruction that has or had this name, in any case and with or without a suffix.
    ///
    /// A few names passed from one instruction to another. The one that bears the name on `target` wins.
    pub fn find(mnemonic: &str, target: Target) -> Option<Operation> {
        let mnemonic = mnemonic.to_ascii_lowercase();
        let named = NAMES.iter().filter(|name| name.text.as_str() == bare(&mnemonic));
        let rows: Vec<u16> = named.map(|name| name.row).collect();
        let wanted = |row| rows.contains(&row);
        let here = forms(target, &wanted).into_iter().find(|form| form.mnemonic() == bare(&mnemonic));
        let row = here.map(|form| form.row()).or(rows.first().copied())?;
        Some(operations(&wanted).swap_remove(row.into())).filter(|operation| operation.processors != 0)
    }

    /// Its names, oldest first.
    pub fn names(&self) -> &[&'static str] {
        &self.names
    }

    /// Its forms on a target, shortest first.
    pub fn forms(&self, target: Target) -> Vec<Form> {
        forms(target, &|row| row == self.row)
    }

    /// Its forms on a generation's representative, or else on the first of its processors that has it.
    pub fn forms_in(&self, generation: Generation) -> Vec<Form> {
        let mut processors = [generation.representative()].into_iter().chain(generation.processors());
        processors.find(|&processor| self.is_on(processor)).map_or(Vec::new(), |it| self.forms(Target::new(it)))
    }

    /// The processors of a generation that have it.
    pub fn processors_in(&self, generation: Generation) -> Vec<Processor> {
        generation.processors().filter(|&processor| self.is_on(processor)).collect()
    }

    /// The generations in which any processor has it.
    pub fn generations(&self) -> Vec<Generation> {
        Generation::all().filter(|generation| generation.processors().any(|it| self.is_on(it))).collect()
    }

    /// The [labels](Form::label) of its forms on the generations that give it a choice of forms.
    pub fn labels(&self) -> Vec<String> {
        let mut labels = Vec::new();
        let choices = Generation::all().map(|generation| self.forms_in(generation)).filter(|forms| forms.len() > 1);
        for label in choices.flatten().map(|form| form.label()) {
            if !labels.contains(&label) {
                labels.push(label);
            }
        }
        labels
    }

    fn is_on(&self, processor: Processor) -> bool {
        self.processors >> processor.index() & 1 == 1
    }
}
