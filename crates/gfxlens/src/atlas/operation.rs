//! Instructions across generations.

use alloc::{string::String, vec::Vec};

use super::form::{Form, legal};
use crate::isa::encoding::{Encoding, OpcodeEntry, OpcodeTable, encodings};
use crate::isa::opcode::Name;
use crate::isa::processor::Processors;
use crate::{Generation, Opcode, Processor, Target};

/// A target's forms of the rows that are `wanted`: short encodings first, then by opcode, the plain form first.
pub(super) fn forms(target: Target, wanted: &dyn Fn(Opcode) -> bool) -> Vec<Form> {
    let mut all = Vec::new();
    let own = encodings(target.processor());
    for dwords in 1..=4 {
        for (index, encoding) in own.iter().enumerate().filter(|(_, it)| it.tiling().dwords == dwords) {
            for (half, table) in encoding.tables().enumerate() {
                for (opcode, entry) in table.all().filter(|(_, entry)| wanted(Name::at(entry.name).opcode())) {
                    // An operation that can be either half of a pair is listed once.
                    if half == 1 && encoding.opcodes.entry(opcode).is_some() {
                        continue;
                    }
                    let OpcodeEntry { name, family } = entry;
                    let (encoding, is_second, first) = (index as u8, half == 1, all.len());
                    for extension in legal(entry).map(|form| form.tiling().extension()) {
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
    /// The index of its opcode.
    pub(super) row: usize,
    names: Vec<&'static str>,
    processors: Processors,
}

/// Every instruction, indexed by its row. A row that is not `wanted` is left empty.
pub(super) fn operations(wanted: &dyn Fn(Opcode) -> bool) -> Vec<Operation> {
    let mut all: Vec<_> = (0..Opcode::all().len()).map(|row| Operation { row, ..Operation::default() }).collect();
    for processor in Processor::all() {
        for (_, entry) in encodings(processor).iter().flat_map(Encoding::tables).flat_map(OpcodeTable::all) {
            let name = Name::at(entry.name);
            if wanted(name.opcode()) && legal(entry).next().is_some() {
                let operation = &mut all[name.opcode().index()];
                operation.processors.insert(processor);
                if !operation.names.contains(&name.as_str()) {
                    operation.names.push(name.as_str());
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
        let named = Name::all().filter(|name| name.as_str() == bare(&mnemonic));
        let rows: Vec<Opcode> = named.map(|name| name.opcode()).collect();
        let wanted = |row| rows.contains(&row);
        let here = forms(target, &wanted).into_iter().find(|form| form.mnemonic() == bare(&mnemonic));
        let row = here.map(|form| form.identity()).or(rows.first().copied())?;
        Some(operations(&wanted).swap_remove(row.index())).filter(|operation| !operation.names.is_empty())
    }

    /// The other instruction that one of this one's names means on a generation, and that name.
    pub fn namesake_in(&self, generation: Generation) -> Option<(&'static str, Operation)> {
        self.names.iter().find_map(|&name| {
            let other =
                Operation::find(name, Target::new(generation.representative())).filter(|other| other != self)?;
            other.forms_in(generation).iter().any(|form| form.mnemonic() == name).then_some((name, other))
        })
    }

    /// Its names, oldest first.
    pub fn names(&self) -> &[&'static str] {
        &self.names
    }

    /// Its forms on a target, shortest first.
    pub fn forms(&self, target: Target) -> Vec<Form> {
        forms(target, &|opcode| opcode.index() == self.row)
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
        self.processors.has(processor)
    }
}

/// A mnemonic without the suffixes that name its form.
pub(super) fn bare(word: &str) -> &str {
    ["_dpp", "_sdwa", "_e32", "_e64"].iter().fold(word, |word, suffix| word.strip_suffix(suffix).unwrap_or(word))
}
