//! Encodings and the blocks that change them, and the layouts that they make together.

use crate::bits::{Span, each_bit};
use crate::processors::{Machines, Numbers, Set};
use crate::text::{Error, Fallible, Line, number};

/// The first word of a field's third column, and its variant of the core's `Role`.
pub(crate) const ROLES: [(&str, &str); 7] = [
    ("format", "Format"),
    ("opcode", "Opcode"),
    ("dst", "Destination"),
    ("src", "Source"),
    ("mod", "Modifier"),
    ("imm", "Literal"),
    ("unused", "Unused"),
];
/// The words that can follow it.
const PROPERTIES: &str = "literal illegal-literal strict unspelled filled bank-src0 bank-src1 bank-src2 bank-dst";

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
    /// For a short vector encoding: where its opcodes start among VOP3's.
    pub long_offset: Numbers,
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
    let long_offset = machines.numbers(&line.words(2))?;
    Ok(Block { line: line.clone(), kind, name: name.to_string(), set, parent, marker, long_offset, rows: Vec::new() })
}

fn field_row(line: &Line, machines: &Machines) -> Fallible<FieldRow> {
    let mut places = Vec::new();
    for word in line.words(1) {
        let mut parts = word.split('=').peekable();
        let set = parts.next_if(|part| part.starts_with(char::is_alphabetic)).unwrap_or("all");
        let spans = parts.next().unwrap_or("").split(',').map(Span::parse).collect::<Fallible<_>>()?;
        places.push((machines.set(set)?, spans, parts.next().map(number).transpose()?));
    }
    let mut role = Vec::new();
    for word in line.words(2) {
        let (word, set) = word.split_once('@').unwrap_or((&word, "all"));
        if role.is_empty() && !ROLES.iter().any(|(name, _)| *name == word) {
            return Err(format!("`{word}` is not a role"));
        } else if !role.is_empty() && !PROPERTIES.split(' ').any(|name| name == word) {
            return Err(format!("`{word}` is not a property of a field"));
        }
        role.push((machines.set(set)?, word.to_string()));
    }
    if line.column(0) != RESERVED && (role.is_empty() || line.column(3).is_empty()) {
        return Err("a field needs a role and a sentence".into());
    }
    Ok(FieldRow { line: line.clone(), places, role })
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
    /// The field that announces its extension.
    pub marker: Span,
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

    /// The bits of `FIELD`, `FIELD[3]`, `FIELD[6:0]`, `OLD/NEW` or `#14`; none where the field is missing.
    pub fn resolve(&self, reference: &str) -> Fallible<Vec<Span>> {
        if let Some(bit) = reference.strip_prefix('#') {
            return Ok(vec![Span::parse(bit)?]);
        }
        let (names, part) =
            reference.strip_suffix(']').and_then(|text| text.split_once('[')).unwrap_or((reference, ""));
        let spans = match names {
            RESERVED => self.reserved(),
            "MARKER" => vec![self.marker],
            _ => names.split('/').find_map(|name| self.field(name)).map_or(Vec::new(), |field| field.spans.clone()),
        };
        if part.is_empty() || spans.is_empty() {
            return Ok(spans);
        }
        let mut part = Span::parse(part)?;
        for span in spans.iter().rev() {
            if part.low + part.width <= span.width {
                return Ok(vec![Span { low: span.low + part.low, width: part.width }]);
            }
            part.low = part.low.saturating_sub(span.width);
        }
        Err(format!("`{reference}` lies outside its field"))
    }

    /// Adds a block's fields, in place of those that they overlap.
    pub fn apply(&mut self, blocks: &[Block], index: usize, processor: usize) -> Result<(), Error> {
        let block = &blocks[index];
        let shift = if block.kind == Kind::Extension { self.dwords * 32 } else { 0 };
        self.add_rows(blocks, index, processor, shift)?;
        self.blocks.push(index);
        let top =
            self.fields.iter().flat_map(|field| each_bit(&field.spans)).chain(self.reserved.iter().copied()).max();
        self.dwords = top.map_or(0, |bit| bit / 32 + 1);
        let whole = matches!(blocks[self.blocks[0]].kind, Kind::Encoding | Kind::Extension);
        let covered = |bit: &u32| self.reserved.contains(bit) || self.covers(*bit);
        match (0..self.dwords * 32).find(|bit| whole && !covered(bit)) {
            Some(bit) => Err(block.line.error(format!("no field of {} covers bit {bit}", block.name))),
            None => Ok(()),
        }
    }

    fn covers(&self, bit: u32) -> bool {
        self.fields.iter().any(|field| each_bit(&field.spans).any(|own| own == bit))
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
                if let Some(bit) = each_bit(&spans).find(|bit| own.contains(bit)) {
                    return Err(row.line.error(format!("bit {bit} of {} is covered twice", block.name)));
                }
                own.extend(each_bit(&spans));
                if row.line.column(0) == RESERVED {
                    self.reserved.extend(each_bit(&spans));
                    continue;
                }
                let overlaps =
                    |field: &mut Field| each_bit(&field.spans).any(|bit| each_bit(&spans).any(|own| own == bit));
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
