//! Encodings and the blocks that change them, and the layouts that they make together.

use crate::processors::{Machines, Set};
use crate::text::{Error, Fallible, Line, number};

/// Adjacent bits inside one dword.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub low: u32,
    pub width: u32,
}

/// One flag for each bit of the longest instruction.
pub(crate) type Mask = [u32; 5];

pub(crate) fn mask(spans: &[Span]) -> Mask {
    place(spans, u32::MAX)
}

/// The bits of an instruction whose `spans`, most significant first, hold `value`.
pub(crate) fn place(spans: &[Span], mut value: u32) -> Mask {
    let mut words = Mask::default();
    for span in spans.iter().rev() {
        words[span.low as usize / 32] |= (value & (u32::MAX >> (32 - span.width))) << (span.low % 32);
        value = value.checked_shr(span.width).unwrap_or(0);
    }
    words
}

fn bits(spans: &[Span]) -> impl Iterator<Item = u32> + '_ {
    spans.iter().flat_map(|span| span.low..span.low + span.width)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Field {
    pub name: String,
    /// Most significant part first.
    pub spans: Vec<Span>,
    pub fixed: Option<u32>,
    /// The role, then the properties that hold on this processor.
    pub role: Vec<String>,
    pub doc: String,
}

impl Field {
    pub fn is(&self, property: &str) -> bool {
        self.role.iter().any(|word| word == property)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Encoding,
    /// Gives some of an encoding's bits other names.
    Overlay,
    /// An overlay that splits SIMM16.
    Immediate,
    /// Adds dwords.
    Extension,
}

struct FieldRow {
    line: Line,
    places: Vec<(Set, Vec<Span>, Option<u32>)>,
    role: Vec<(Set, String)>,
}

pub(crate) struct Block {
    pub line: Line,
    pub kind: Kind,
    pub name: String,
    pub set: Set,
    parent: Option<usize>,
    /// For an extension: the field that announces it, and the values that do.
    pub marker: Option<(String, Vec<u32>)>,
    rows: Vec<FieldRow>,
}

impl Block {
    pub fn has_field(&self, name: &str) -> bool {
        self.rows.iter().any(|row| row.line.column(0) == name)
    }
}

pub(crate) fn parse(lines: &[Line], machines: &Machines) -> Result<Vec<Block>, Error> {
    let mut blocks: Vec<Block> = Vec::new();
    for line in lines {
        if line.is_header {
            blocks.push(line.read(|| header(line, &blocks, machines))?);
        } else {
            let block = blocks.last_mut().ok_or_else(|| line.error("a field comes before any encoding"))?;
            block.rows.push(line.read(|| field_row(line, machines))?);
        }
    }
    Ok(blocks)
}

fn header(line: &Line, earlier: &[Block], machines: &Machines) -> Fallible<Block> {
    let words: Vec<&str> = line.section.iter().map(String::as_str).collect();
    let (kind, name, rest) = match words.as_slice() {
        ["encoding", name, rest @ ..] => (Kind::Encoding, name, rest),
        ["overlay", name, rest @ ..] => (Kind::Overlay, name, rest),
        ["immediate", name, rest @ ..] => (Kind::Immediate, name, rest),
        ["extension", name, rest @ ..] => (Kind::Extension, name, rest),
        _ => return Err("expected `encoding`, `overlay`, `immediate` or `extension`, and a name".into()),
    };
    let parent = match rest {
        ["like", parent, ..] => {
            Some(earlier.iter().position(|block| block.name == *parent).ok_or(format!("no `{parent}` above"))?)
        }
        _ => None,
    };
    let marker = match rest.last().and_then(|word| word.split_once('=')) {
        Some((field, values)) => Some((field.into(), values.split(',').map(number).collect::<Fallible<_>>()?)),
        None => None,
    };
    let set = machines.set(line.column(0))?;
    Ok(Block { line: line.clone(), kind, name: name.to_string(), set, parent, marker, rows: Vec::new() })
}

fn field_row(line: &Line, machines: &Machines) -> Fallible<FieldRow> {
    let mut places = Vec::new();
    for word in line.words(1) {
        let mut parts = word.split('=').peekable();
        let set = parts.next_if(|part| part.starts_with(char::is_alphabetic)).unwrap_or("all");
        let spans = parts.next().unwrap_or("").split(',').map(span).collect::<Fallible<_>>()?;
        places.push((machines.set(set)?, spans, parts.next().map(number).transpose()?));
    }
    let mut role = Vec::new();
    for word in line.words(2) {
        let (word, set) = word.split_once('@').unwrap_or((&word, "all"));
        role.push((machines.set(set)?, word.to_string()));
    }
    if line.column(0) != RESERVED && (role.is_empty() || line.column(3).is_empty()) {
        return Err("a field needs a role and a sentence".into());
    }
    Ok(FieldRow { line: line.clone(), places, role })
}

pub(crate) fn span(text: &str) -> Fallible<Span> {
    let (high, low) = text.split_once(':').unwrap_or((text, text));
    let (high, low) = (number(high)?, number(low)?);
    if high < low || high / 32 != low / 32 || high >= 160 {
        return Err(format!("`{text}` is not a range of bits inside one dword"));
    }
    Ok(Span { low, width: high - low + 1 })
}

const RESERVED: &str = "reserved";

/// The fields of one kind of instruction on one processor.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    /// The encoding's block, then those applied to it.
    pub blocks: Vec<usize>,
    pub fields: Vec<Field>,
    /// The fields that a packed immediate has split.
    pub split: Vec<Field>,
    reserved: Vec<u32>,
    pub dwords: u32,
}

impl Layout {
    /// A block alone; an extension's bits count from its own start.
    pub fn of(blocks: &[Block], index: usize, processor: usize) -> Result<Self, Error> {
        let mut layout = Self::default();
        layout.apply(blocks, index, processor)?;
        Ok(layout)
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().rev().chain(&self.split).find(|field| field.name == name)
    }

    /// Adds a block's fields, in place of those that they overlap.
    pub fn apply(&mut self, blocks: &[Block], index: usize, processor: usize) -> Result<(), Error> {
        let block = &blocks[index];
        let shift = if block.kind == Kind::Extension { self.dwords * 32 } else { 0 };
        self.add_rows(blocks, index, processor, shift)?;
        self.blocks.push(index);
        let top = self.fields.iter().flat_map(|field| bits(&field.spans)).chain(self.reserved.iter().copied()).max();
        self.dwords = top.map_or(0, |bit| bit / 32 + 1);
        let whole = matches!(blocks[self.blocks[0]].kind, Kind::Encoding | Kind::Extension);
        let covered = |bit: &u32| self.reserved.contains(bit) || self.covers(*bit);
        match (0..self.dwords * 32).find(|bit| whole && !covered(bit)) {
            Some(bit) => Err(block.line.error(format!("no field of {} covers bit {bit}", block.name))),
            None => Ok(()),
        }
    }

    fn covers(&self, bit: u32) -> bool {
        self.fields.iter().any(|field| bits(&field.spans).any(|own| own == bit))
    }

    fn add_rows(&mut self, blocks: &[Block], index: usize, processor: usize, shift: u32) -> Result<(), Error> {
        let block = &blocks[index];
        if let Some(parent) = block.parent {
            self.add_rows(blocks, parent, processor, shift)?;
        }
        let mut own = Vec::new();
        for row in &block.rows {
            for (_, spans, fixed) in row.places.iter().filter(|(set, ..)| set.has(processor)) {
                let spans: Vec<Span> = spans.iter().map(|span| Span { low: span.low + shift, ..*span }).collect();
                if let Some(bit) = bits(&spans).find(|bit| own.contains(bit)) {
                    return Err(row.line.error(format!("bit {bit} of {} is covered twice", block.name)));
                }
                own.extend(bits(&spans));
                if row.line.column(0) == RESERVED {
                    self.reserved.extend(bits(&spans));
                    continue;
                }
                let overlaps = |field: &mut Field| bits(&field.spans).any(|bit| bits(&spans).any(|own| own == bit));
                let replaced: Vec<Field> = self.fields.extract_if(.., overlaps).collect();
                self.split.extend(replaced.into_iter().filter(|_| block.kind == Kind::Immediate));
                let role =
                    row.role.iter().filter(|(set, _)| set.has(processor)).map(|(_, word)| word.clone()).collect();
                let (name, doc) = (row.line.column(0).into(), row.line.column(3).into());
                self.fields.push(Field { name, spans, fixed: *fixed, role, doc });
            }
        }
        Ok(())
    }

    /// The reserved bits that no field has taken, as runs inside a dword.
    pub fn reserved(&self) -> Vec<Span> {
        let mut runs: Vec<Span> = Vec::new();
        for bit in (0..self.dwords * 32).filter(|bit| self.reserved.contains(bit) && !self.covers(*bit)) {
            match runs.last_mut() {
                Some(run) if run.low + run.width == bit && bit % 32 != 0 => run.width += 1,
                _ => runs.push(Span { low: bit, width: 1 }),
            }
        }
        runs
    }
}
