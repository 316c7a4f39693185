//! What a field's value says, and the field's sentence, where they depend on the opcode or the generation.

use crate::bits::Span;
use crate::encodings::Block;
use crate::opcodes::Row;
use crate::processors::{Machines, Set};
use crate::text::{Error, Fallible, Line, number};

pub(crate) struct Meaning {
    pub fields: Vec<String>,
    /// Indices of rows; empty for every opcode.
    pub opcodes: Vec<usize>,
    pub set: Set,
    /// The bits of the value that are tested, and what they must be. `None` makes the text the field's sentence.
    pub test: Option<(u32, u32)>,
    pub text: String,
}

pub(crate) fn parse(
    lines: &[Line],
    machines: &Machines,
    blocks: &[Block],
    rows: &[Row],
) -> Result<Vec<Meaning>, Error> {
    let meaning = |line: &Line| {
        if let Some(name) = line.section.iter().find(|name| !blocks.iter().any(|block| block.has_field(name))) {
            return Err(format!("no encoding has a field {name}"));
        }
        Ok(Meaning {
            fields: line.section.clone(),
            opcodes: opcodes(&line.words(0), rows)?,
            set: machines.set(line.column(1))?,
            test: test(line.column(2))?,
            text: line.column(3).into(),
        })
    };
    lines.iter().filter(|line| !line.is_header).map(|line| line.read(|| meaning(line))).collect()
}

/// The rows that have a name like one of the patterns, in which `*` stands for anything.
pub(crate) fn opcodes(patterns: &[String], rows: &[Row]) -> Fallible<Vec<usize>> {
    let has = |row: &Row, pattern: &str| row.name.values().any(|name| is_like(name, pattern));
    if let Some(idle) = patterns.iter().find(|pattern| !rows.iter().any(|row| has(row, pattern))) {
        return Err(format!("no mnemonic is like `{idle}`"));
    }
    let is_meant = |index: &usize| patterns != ["*"] && patterns.iter().any(|pattern| has(&rows[*index], pattern));
    Ok((0..rows.len()).filter(is_meant).collect())
}

fn is_like(name: &str, pattern: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return name == pattern };
    name.strip_prefix(start).is_some_and(|name| (0..=name.len()).any(|skip| is_like(&name[skip..], rest)))
}

/// `sentence`, `any`, a value, or `BITS=value`.
fn test(text: &str) -> Fallible<Option<(u32, u32)>> {
    Ok(match (text, text.split_once('=')) {
        ("sentence", _) => None,
        ("any", _) => Some((0, 0)),
        (_, None) => Some((u32::MAX, number(text)?)),
        (_, Some((bits, value))) => {
            let Span { low, width } = Span::parse(bits)?;
            Some((u32::MAX >> (32 - width) << low, number(value)? << low))
        }
    })
}

/// Each set that a description's pattern ends in, after its `@`.
pub(crate) fn description_sets(lines: &[Line], machines: &Machines) -> Result<Vec<(String, Set)>, Error> {
    let mut sets: Vec<(String, Set)> = Vec::new();
    for line in lines {
        for name in line.all_words().filter_map(|word| Some(word.split_once('@')?.1)) {
            if sets.iter().all(|(known, _)| known != name) {
                sets.push((name.into(), line.read(|| machines.set(name))?));
            }
        }
    }
    Ok(sets)
}
