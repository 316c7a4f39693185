//! Finding instructions by name, former name, number or description.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use super::form::Form;
use super::operation::{Operation, bare, forms, operations};
use crate::{Instruction, Target, describe::Descriptions, isa::opcode::Name};

const SEARCH_WORDS: &str = include_str!("../../spec/search-words.txt");

/// Every instruction of every generation, as one target sees it. Making one takes milliseconds; searching it, less.
#[derive(Clone, Debug)]
pub struct Index {
    target: Target,
    entries: Vec<Entry>,
}

/// One instruction in an [`Index`].
#[derive(Clone, Debug)]
pub struct Entry {
    /// The instruction across generations.
    pub operation: Operation,
    /// Its name on the target, or else its newest.
    pub mnemonic: &'static str,
    /// Its forms on the target; none if the target lacks it.
    pub forms: Vec<Form>,
    /// What it does.
    pub description: String,
    /// What people call it.
    phrases: Vec<&'static str>,
    /// The names, the phrases and the description, in lower case.
    text: String,
}

/// How an entry matches a query, best first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rank {
    Exact,
    OtherName,
    Phrase,
    Prefix,
    Name,
    /// The description has the words in their order, which tells "float to int" from "int to float".
    Wording,
    Text,
}

impl Index {
    /// Gathers and describes the instructions.
    pub fn new(target: Target) -> Index {
        let descriptions = Descriptions::new(Some(target.processor()));
        let operations = operations(&|_| true);
        let mut by_row = alloc::vec![Vec::new(); operations.len()];
        for form in forms(target, &|_| true) {
            by_row[form.identity().index()].push(form);
        }
        let glossary = glossary();
        let mut entries: Vec<Entry> = Vec::new();
        for name in Name::all() {
            let (operation, forms) = (&operations[name.opcode().index()], &by_row[name.opcode().index()]);
            let mnemonic = name.as_str();
            if forms.first().map(Form::mnemonic).or(operation.names().last().copied()) != Some(mnemonic) {
                continue;
            }
            let (operation, forms) = (operation.clone(), forms.clone());
            let description = descriptions.describe(mnemonic).unwrap_or_default();
            let parts = operation.names().iter().flat_map(|name| name.split('_')).map(without_digits);
            let phrases: Vec<_> =
                parts.filter_map(|part| glossary.get(part)).flat_map(|phrases| phrases.split(", ")).collect();
            let text = [operation.names().join(" "), phrases.join(" "), description.to_ascii_lowercase()].join(" ");
            entries.push(Entry { operation, mnemonic, forms, description, phrases, text });
        }
        Index { target, entries }
    }

    /// The entries that match every word of `query`, best first; at each rank, those of the target come first.
    ///
    /// A word matches part of a name on any generation, of the description or of what people call the instruction,
    /// an encoding's name, or, if it is a number, the opcode of a form. An empty query gives all of the target's instructions.
    pub fn search(&self, query: &str) -> Vec<&Entry> {
        if let Some(instruction) = first_dword(query, self.target) {
            let entry = |opcode: crate::Opcode| self.entries.iter().find(|entry| entry.operation.row == opcode.index());
            return instruction.opcodes().filter_map(entry).collect();
        }
        let query = query.to_ascii_lowercase();
        let words: Vec<&str> = query.split([' ', '\t', ',', '-']).filter(|word| !word.is_empty()).map(bare).collect();
        let ranks: Vec<_> = self.entries.iter().map(|entry| entry.rank(&words)).collect();
        let mut found = Vec::new();
        for rank in [Rank::Exact, Rank::OtherName, Rank::Phrase, Rank::Prefix, Rank::Name, Rank::Wording, Rank::Text] {
            for lacking in [false, true] {
                let ranked = self.entries.iter().zip(&ranks).filter(|(_, other)| **other == Some(rank));
                let first = found.len();
                found.extend(ranked.map(|(entry, _)| entry).filter(|entry| entry.forms.is_empty() == lacking));
                // Of the many that a phrase fits, the plainest have the shortest names.
                if rank == Rank::Phrase {
                    found[first..].sort_by_key(|entry| entry.mnemonic.len());
                }
            }
        }
        found
    }
}

/// The instruction that starts with a query of eight hex digits, as an emulator's log gives it.
pub fn first_dword(query: &str, target: Target) -> Option<Instruction> {
    let digits = query.trim().trim_start_matches("0x").trim_start_matches("0X");
    let dword = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 8)?;
    target.decode(&[&dword.to_le_bytes()[..], &[0; Instruction::MAX_SIZE]].concat())
}

impl Entry {
    fn rank(&self, words: &[&str]) -> Option<Rank> {
        let names = self.operation.names();
        let Some(&first) = words.first() else { return (!self.forms.is_empty()).then_some(Rank::Exact) };
        // A pasted line of assembly is found by its first word.
        if first == self.mnemonic {
            return Some(Rank::Exact);
        }
        if names.contains(&first) {
            return Some(Rank::OtherName);
        }
        let in_form = |form: &Form, word: &str| {
            number(word) == Some(form.opcode()) || form.label().split(' ').any(|part| part.eq_ignore_ascii_case(word))
        };
        // "vop3 0x103" asks for one form that has both.
        let matches = |form: Option<&Form>, word: &str| {
            let may_be_text = number(word).is_none() || words.iter().any(|word| self.is_text(word));
            form.is_some_and(|form| in_form(form, word)) || (may_be_text && self.has(word))
        };
        if self.forms.iter().any(|form| words.iter().all(|word| in_form(form, word))) {
            Some(Rank::Exact)
        } else if self.phrases.iter().any(|phrase| phrase.split(' ').eq(words.iter().copied())) {
            Some(Rank::Phrase)
        } else if !self.forms.iter().map(Some).chain([None]).any(|form| words.iter().all(|word| matches(form, word))) {
            None
        } else if self.mnemonic.starts_with(first) {
            Some(Rank::Prefix)
        } else if words.iter().all(|word| names.iter().any(|name| name.contains(word))) {
            Some(Rank::Name)
        } else if words.len() > 1 && self.reads_as(words) {
            Some(Rank::Wording)
        } else {
            Some(Rank::Text)
        }
    }

    fn reads_as(&self, words: &[&str]) -> bool {
        let mut own = self.description.split([' ', '-']);
        words.iter().all(|word| own.any(|own| own.get(..word.len()).is_some_and(|own| own.eq_ignore_ascii_case(word))))
    }

    /// Whether the text has a word, or another form of it: "copy" finds "copies".
    fn has(&self, word: &str) -> bool {
        let stem =
            ["ing", "ed", "y", "s"].iter().find_map(|ending| word.strip_suffix(ending)).filter(|stem| stem.len() > 2);
        self.text.contains(word) || stem.is_some_and(|stem| self.text.split(' ').any(|own| own.starts_with(stem)))
    }

    /// Whether a word other than a number occurs in the text. Beside one, "64" may mean a width and not an opcode.
    fn is_text(&self, word: &str) -> bool {
        number(word).is_none() && self.has(word)
    }
}

/// For a part of a mnemonic, the phrases that people use for it.
fn glossary() -> BTreeMap<&'static str, &'static str> {
    let rows = SEARCH_WORDS.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" | "));
    let mut glossary = BTreeMap::new();
    for (parts, phrases) in rows {
        glossary.extend(parts.split_whitespace().map(|part| (part, phrases)));
    }
    glossary
}

fn without_digits(part: &str) -> &str {
    part.trim_end_matches(|c: char| c.is_ascii_digit())
}

fn number(word: &str) -> Option<u32> {
    match word.split_at_checked(2) {
        Some(("0x", digits)) => u32::from_str_radix(digits, 16).ok(),
        Some(("0b", digits)) => u32::from_str_radix(digits, 2).ok(),
        _ => word.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_words_name_only_parts_that_mnemonics_have() {
        let parts: Vec<_> = Name::all().flat_map(|name| name.as_str().split('_')).map(without_digits).collect();
        let unknown: Vec<_> = glossary().into_keys().filter(|part| !parts.contains(part)).collect();
        assert!(unknown.is_empty(), "{unknown:?}");
    }
}
