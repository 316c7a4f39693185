//! Combines rows, rules and layouts into one opcode table for each encoding of each processor.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;

use crate::Spec;
use crate::encodings::{Kind, Layout, Span};
use crate::forms::{self, Form, Guard};
use crate::rules::Instruction;
use crate::text::{Error, Fallible};

/// Keeps one copy of each value, and numbers them in order of arrival.
pub(crate) struct Pool<T> {
    pub items: Vec<T>,
    index: HashMap<T, usize>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), index: HashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Pool<T> {
    pub fn add(&mut self, item: T) -> usize {
        *self.index.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    /// An index into `Tables::names`.
    pub name: usize,
    /// An index into `Tables::families`.
    pub family: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct OpcodeTable {
    pub field: Vec<Span>,
    pub entries: BTreeMap<u32, Entry>,
    /// The family that measures an unknown opcode.
    pub unknown: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Encoding {
    pub layout: Layout,
    pub guard: Guard,
    /// One, or two for a dual encoding.
    pub opcodes: Vec<OpcodeTable>,
}

pub(crate) struct Tables {
    /// Each mnemonic with its row, sorted.
    pub names: Vec<(String, usize)>,
    /// The forms that an opcode can take.
    pub families: Pool<Vec<Form>>,
    /// For each processor, its encodings, the most specific first.
    pub encodings: Vec<Vec<Encoding>>,
}

pub(crate) fn build(spec: &Spec) -> Result<Tables, Error> {
    let rows = spec.rows.iter().enumerate();
    let names: BTreeSet<_> =
        rows.flat_map(|(index, row)| row.name.values().map(move |name| (name.into(), index))).collect();
    let mut tables = Tables { names: names.into_iter().collect(), families: Pool::default(), encodings: Vec::new() };
    for processor in 0..spec.machines.processors.len() {
        let encodings = match tables.encodings.get(spec.machines.first_alike(processor)) {
            Some(encodings) => encodings.clone(),
            None => Builder { spec, processor, tables: &mut tables, encodings: Vec::new(), known: HashMap::new() }
                .build()
                .map_err(|error| Error(format!("{error} (on {})", spec.machines.processors[processor].name)))?,
        };
        tables.encodings.push(encodings);
    }
    Ok(tables)
}

/// Where one family goes: the encoding, which of its tables, and what to add to the row's opcode.
#[derive(Clone, Copy)]
struct Target {
    encoding: usize,
    table: usize,
    offset: u32,
    family: usize,
}

struct Builder<'a> {
    spec: &'a Spec,
    processor: usize,
    tables: &'a mut Tables,
    encodings: Vec<Encoding>,
    /// Most rows repeat another's signature and traits.
    known: HashMap<(String, String, Vec<String>), Vec<Target>>,
}

impl Builder<'_> {
    fn build(mut self) -> Result<Vec<Encoding>, Error> {
        let blocks = &self.spec.blocks;
        for (index, block) in blocks.iter().enumerate().filter(|(_, block)| block.set.has(self.processor)) {
            let layout = Layout::of(blocks, index, self.processor)?;
            if block.kind == Kind::Encoding {
                self.encodings.push(empty_encoding(layout));
            }
        }
        for index in 0..self.encodings.len() {
            let block = &blocks[self.encodings[index].layout.blocks[0]];
            let signature = Instruction::unknown_signature(self.spec, &block.name);
            for target in block.line.read(|| self.targets(&block.name, signature, Vec::new()))? {
                if target.encoding == index {
                    self.encodings[index].opcodes[target.table].unknown = target.family;
                }
            }
        }
        for (index, row) in self.spec.rows.iter().enumerate() {
            row.line.read(|| self.add_row(index))?;
        }
        self.encodings.sort_by_key(|encoding| encoding.guard.mask.iter().map(|word| word.count_zeros()).sum::<u32>());
        Ok(self.encodings)
    }

    fn encoding(&self, name: &str) -> Option<usize> {
        self.encodings.iter().position(|encoding| self.spec.blocks[encoding.layout.blocks[0]].name == name)
    }

    fn add_row(&mut self, index: usize) -> Fallible<()> {
        let (row, processor) = (&self.spec.rows[index], self.processor);
        let key = (row.name.on(processor).to_string(), index);
        let name = self.tables.names.binary_search(&key).unwrap_or_default();
        for number in row.numbers.iter().filter(|number| number.set.has(processor)) {
            let encoding = number.encodings.iter().find(|name| self.encoding(name).is_some());
            let encoding = encoding.ok_or(format!("there is no {} encoding", number.encodings.join(" or ")))?;
            for target in self.targets(encoding, row.signature.on(processor), row.traits(processor))? {
                let table = &mut self.encodings[target.encoding].opcodes[target.table];
                let opcode = number.opcode + target.offset;
                if opcode >> table.field.iter().map(|span| span.width).sum::<u32>() != 0 {
                    // OPX is narrower than OPY, which is how some operations come to be Y only.
                    if target.table == 0 && self.encodings[target.encoding].opcodes.len() == 2 {
                        continue;
                    }
                    return Err(format!("opcode {opcode:#x} does not fit in its field"));
                }
                if let Some(other) = table.entries.insert(opcode, Entry { name, family: target.family }) {
                    return Err(format!("opcode {opcode:#x} belongs to {} too", self.tables.names[other.name].0));
                }
            }
        }
        Ok(())
    }

    fn targets(&mut self, encoding: &str, signature: &str, traits: Vec<String>) -> Fallible<Vec<Target>> {
        let key = (encoding.to_string(), signature.to_string(), traits);
        if let Some(targets) = self.known.get(&key) {
            return Ok(targets.clone());
        }
        let (spec, processor, traits) = (self.spec, self.processor, &key.2);
        // A vector signature's own rules decide on its modifiers; elsewhere `-name` takes one out of the shape.
        let removed = traits.iter().filter_map(|word| word.strip_prefix('-')).filter(|_| !signature.contains("<-"));
        let removed: Vec<&str> = removed.collect();
        let mut targets = Vec::new();
        for placement in (Instruction { spec, processor, encoding, signature, traits }).placements()? {
            let encoding = self.encoding(&placement.encoding).ok_or(format!("no {} here", placement.encoding))?;
            let mut family = Vec::new();
            for line in &placement.forms {
                let tokens: Vec<String> = line.split_whitespace().map(String::from).collect();
                for tokens in spec.shapes.expand(&tokens, &placement.encoding, processor) {
                    family.push(forms::build(spec, processor, &self.encodings[encoding].layout, &tokens, &removed)?);
                }
            }
            let (table, family) = (usize::from(placement.opcode_field == "OPY"), self.tables.families.add(family));
            targets.push(Target { encoding, table, offset: placement.offset, family });
        }
        self.known.insert(key, targets.clone());
        Ok(targets)
    }
}

fn empty_encoding(layout: Layout) -> Encoding {
    let mut guard = Guard::default();
    for field in &layout.fields {
        if let Some(value) = field.fixed {
            guard.require(&field.spans, value);
        }
    }
    let table = |field: Vec<Span>| OpcodeTable { field, entries: BTreeMap::new(), unknown: 0 };
    let fields = layout.fields.iter().filter(|field| field.is("opcode"));
    let mut opcodes: Vec<OpcodeTable> = fields.map(|field| table(field.spans.clone())).collect();
    if opcodes.is_empty() {
        opcodes.push(table(Vec::new()));
    }
    Encoding { layout, guard, opcodes }
}
