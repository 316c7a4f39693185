//! From a mnemonic to the forms that it can have.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::decode::Op;
use crate::isa::bits::{Spans, Words};
use crate::isa::encoding::encodings;
use crate::isa::form::{FORMS, Form, Rules, Suffix};
use crate::isa::opcode::{ALIASES, Name};
use crate::isa::processor::{Feature, Generation, Processor};
use crate::isa::slot::{Numbering, Slot};
use crate::isa::target::{Llvm, Target};
use crate::operand::write_default;
use crate::syntax::signature;

/// An opcode in one of its forms.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    /// Among the processor's encodings.
    pub encoding: u8,
    /// 1 for the Y half of a dual instruction.
    pub operation: usize,
    pub is_dual: bool,
    pub field: Spans,
    pub opcode: u32,
    pub op: Op,
    pub form: &'static Form,
}

impl Candidate {
    pub fn mnemonic(&self) -> &'static str {
        self.op.mnemonic().unwrap_or_default()
    }

    /// As in LLVM, the VCC that a comparison or a select implies can be left out, and from gfx9 on a carry.
    pub fn may_omit_vcc(&self, target: Target) -> bool {
        let is_vcc = |slot: &Slot| slot.register().is_some_and(|own| own.numbering == Numbering::Vcc);
        target.has(Feature::OPTIONAL_CARRY) || !self.form.slots().nth(1).is_some_and(is_vcc)
    }

    /// Sets what the bits hold where the text says nothing.
    pub fn write_defaults(&self, llvm: Llvm, words: &mut Words) {
        words.set_word(1, words.word(1) | self.form.written_fillers(llvm));
        self.form.guard().impose(words);
        self.form.slots().filter(|slot| !slot.is_operand()).for_each(|slot| write_default(slot, llvm, words));
    }
}

/// Every form of the processor whose name passes a test.
pub(crate) fn candidates(processor: Processor, is_wanted: impl Fn(u16) -> bool) -> Vec<Candidate> {
    let mut found = Vec::new();
    for (index, encoding) in (0..).zip(encodings(processor)) {
        for (operation, table) in encoding.tables().enumerate() {
            for (opcode, entry) in table.all().filter(|(_, entry)| is_wanted(entry.name)) {
                found.extend(entry.family.forms().map(|form| Candidate {
                    encoding: index,
                    operation,
                    is_dual: encoding.is_dual(),
                    field: table.field,
                    opcode,
                    op: Op { name: entry.name, form },
                    form: &FORMS[usize::from(form)],
                }));
            }
        }
    }
    found
}

fn with_name(processor: Processor, text: &str) -> Vec<Candidate> {
    let names = Name::find(text);
    if names.is_empty() { Vec::new() } else { candidates(processor, |name| names.contains(&name)) }
}

/// The forms of the rows that have had this name on any processor.
pub(super) fn in_same_row(processor: Processor, text: &str) -> Vec<Candidate> {
    let row = |name: u16| Name::at(name).opcode();
    let names = Name::find(text);
    candidates(processor, |name| names.clone().any(|own| row(own) == row(name)))
}

fn generations_with(text: &str) -> impl Iterator<Item = Generation> {
    Generation::all()
        .filter(move |generation| generation.processors().any(|processor| !with_name(processor, text).is_empty()))
}

/// Splits off a suffix that picks the form.
pub(super) fn split_suffix(word: &str) -> (&str, Option<Suffix>) {
    let suffixes = [Suffix::E64Dpp, Suffix::E32, Suffix::E64, Suffix::Dpp, Suffix::Sdwa];
    suffixes
        .into_iter()
        .find_map(|suffix| Some((word.strip_suffix(suffix.text())?, Some(suffix))))
        .unwrap_or((word, None))
}

/// The forms that a lower-case mnemonic can stand for, the shortest first, or why there are none.
pub(crate) fn find(target: Target, word: &str) -> Result<Vec<Candidate>, String> {
    let (processor, (name, suffix)) = (target.processor(), split_suffix(word));
    let mut found = with_name(processor, name);
    if found.is_empty() && !is_mnemonic(name) {
        return Err(format!("there is no instruction `{name}`"));
    } else if found.is_empty() {
        let alias = ALIASES.iter().find(|alias| alias.processors.has(processor) && alias.alias.as_str() == name);
        let is_earlier = || generations_with(name).any(|generation| generation < processor.generation());
        found = match alias {
            Some(alias) => with_name(processor, alias.name.as_str()),
            None if processor.has(Feature::INHERITS_NAMES) && is_earlier() => in_same_row(processor, name),
            None => found,
        };
    }
    if found.is_empty() {
        return Err(format!("{} has no {name}", processor.name()));
    }
    // Where a version prints a form under the opcode's older name, that name stands for that form alone.
    let is_older = |own: &Candidate| own.form.rules.any(Rules::OLDER_NAME);
    let wants_older = found.iter().any(|own| is_older(own) && !own.form.is_of(Llvm::V22) && own.mnemonic() != name)
        && target.llvm() > Llvm::V22;
    found.retain(|own| is_older(own) == wants_older);
    let fits = |suffix, own| {
        suffix == own
            || matches!((suffix, own), (Suffix::E32 | Suffix::E64, Suffix::None) | (Suffix::Dpp, Suffix::E64Dpp))
    };
    found.retain(|candidate| suffix.is_none_or(|suffix| fits(suffix, candidate.form.suffix)));
    if found.is_empty() {
        return Err(format!("{name} has no {} form on {}", &word[name.len()..], processor.name()));
    }
    // Sorting by suffix orders the vector forms by size too. The sort is stable: the spec orders the others.
    let rank = |candidate: &Candidate| {
        let (rules, suffix) = (candidate.form.rules, candidate.form.suffix);
        let size = candidate.form.size().base;
        let size = if candidate.form.prefers_long(target.llvm()) { u8::MAX - size } else { size };
        (rules.any(Rules::UNSUPPORTED), !candidate.form.is_of(target.llvm()), suffix, size)
    };
    for index in 1..found.len() {
        let place = found[..index].partition_point(|earlier| rank(earlier) <= rank(&found[index]));
        found[place..=index].rotate_right(1);
    }
    Ok(found)
}

/// The modifiers of all the forms of a lower-case mnemonic.
pub(super) fn modifiers(processor: Processor, word: &str) -> Vec<String> {
    let (forms, mut all) = (find(Target::new(processor), word).unwrap_or_default(), Vec::new());
    let usable = forms.iter().filter(|candidate| !candidate.form.rules.any(Rules::UNSUPPORTED));
    for modifier in usable.flat_map(|candidate| signature::modifiers(candidate.form)) {
        all.extend((!all.contains(&modifier)).then_some(modifier));
    }
    all
}

/// Whether any processor has this mnemonic, in any letter case, with or without a suffix such as `_e32`.
pub fn is_mnemonic(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let name = split_suffix(&word).0;
    !Name::find(name).is_empty() || ALIASES.iter().any(|alias| alias.alias.as_str() == name)
}

/// A mnemonic that starts with what was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The mnemonic.
    pub mnemonic: &'static str,
    /// Its operands, such as `vdst:v, src0:f32, vsrc1:v`.
    pub signature: String,
}

impl Target {
    /// This target's mnemonics that start with `prefix`, in alphabetical order.
    pub fn complete(self, prefix: &str) -> Vec<Completion> {
        let prefix = prefix.to_ascii_lowercase();
        let stem = split_suffix(&prefix).0;
        let is_wanted = |text: &str| text.starts_with(&prefix) || text == stem;
        let found = candidates(self.processor(), |name| is_wanted(Name::at(name).as_str()));
        // The plain form that takes the most stands for the others.
        let is_plain = |candidate: &&Candidate| {
            candidate.form.suffix <= Suffix::E64 && !candidate.form.rules.any(Rules::INPUT_ONLY)
        };
        let mut best: Vec<Option<&Candidate>> = alloc::vec![None; Name::all().len()];
        for candidate in found.iter().filter(is_plain) {
            let reach = |candidate: &Candidate| {
                (candidate.form.suffix, candidate.form.slots().filter(|slot| slot.is_operand()).count())
            };
            let own = &mut best[usize::from(candidate.op.name)];
            *own = own.filter(|own| reach(own) >= reach(candidate)).or(Some(candidate));
        }
        let completion = |candidate: &Candidate| Completion {
            mnemonic: candidate.mnemonic(),
            signature: signature::operands(self, candidate.form),
        };
        best.into_iter().flatten().map(completion).collect()
    }
}
