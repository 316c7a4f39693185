//! Combines rows, rules and layouts into one opcode table for each encoding of each processor.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::Hash;

use crate::bits::{Guard, Span};
use crate::encodings::{Kind, Layout};
use crate::forms::Form;
use crate::opcodes::Row;
use crate::rules::{self, Instruction};
use crate::spec::Spec;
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
    // A trait whose set misses every processor of its row has not been looked at yet.
    for row in &spec.rows {
        let encodings: Vec<&str> =
            row.numbers.iter().flat_map(|number| &number.encodings).map(String::as_str).collect();
        row.line.read(|| row.traits.iter().try_for_each(|(_, word)| rules::check_trait(spec, word, &encodings)))?;
    }
    Ok(tables)
}

/// For each row, the name that stands for it on every processor: its first that no other row had earlier.
pub(crate) fn identities(spec: &Spec) -> Result<Vec<String>, Error> {
    let (mut taken, mut identities) = (HashSet::new(), vec![None; spec.rows.len()]);
    for processor in 0..spec.machines.processors.len() {
        for (row, identity) in spec.rows.iter().zip(&mut identities) {
            let name = row.name.on(processor);
            if row.numbers.iter().any(|number| number.set.has(processor)) && taken.insert(name) {
                identity.get_or_insert(name);
            }
        }
    }
    let found =
        |(row, name): (&Row, Option<&str>)| name.map(String::from).ok_or_else(|| row.line.error("no name is its own"));
    spec.rows.iter().zip(identities).map(found).collect()
}

/// Where one family goes: the encoding, which of its tables, and what to add to the row's opcode.
#[derive(Clone, Copy)]
struct Target {
    encoding: usize,
    table: usize,
    offset: u32,
    family: usize,
}

/// All that a row's forms follow from, on one processor.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Recipe {
    encoding: String,
    signature: String,
    traits: Vec<String>,
    /// `None` for an unknown opcode, which has only a length.
    effects: Option<Vec<String>>,
}

struct Builder<'a> {
    spec: &'a Spec,
    processor: usize,
    tables: &'a mut Tables,
    encodings: Vec<Encoding>,
    /// Most rows repeat another's signature, traits and effects.
    known: HashMap<Recipe, Vec<Target>>,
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
            let (encoding, signature) = (block.name.clone(), rules::unknown_signature(self.spec, &block.name).into());
            let recipe = Recipe { encoding, signature, traits: Vec::new(), effects: None };
            for target in block.line.read(|| self.targets(recipe))? {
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
            let (encoding, signature) = (encoding.clone(), row.signature.on(processor).into());
            let effects = Some(row.effects(processor));
            let traits = row.traits(processor).into_iter().chain(number.own_trait.clone()).collect();
            for target in self.targets(Recipe { encoding, signature, traits, effects })? {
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

    fn targets(&mut self, recipe: Recipe) -> Fallible<Vec<Target>> {
        if let Some(targets) = self.known.get(&recipe) {
            return Ok(targets.clone());
        }
        let (spec, processor, Recipe { encoding, signature, traits, effects }) = (self.spec, self.processor, &recipe);
        // A vector signature's own rules decide on its modifiers; elsewhere `-name` takes one out of the shape.
        let removed = traits.iter().filter_map(|word| word.strip_prefix('-')).filter(|_| !signature.contains("<-"));
        let removed: Vec<&str> = removed.collect();
        let mut targets = Vec::new();
        for placement in rules::placements(&Instruction { spec, processor, encoding, signature, traits })? {
            let encoding = self.encoding(&placement.encoding).ok_or(format!("no {} here", placement.encoding))?;
            let mut family = Vec::new();
            for draft in &placement.forms {
                let words = |line: &str| line.split_whitespace().map(String::from).collect::<Vec<_>>();
                let effects = spec.effects.as_ref().zip(effects.as_ref()).map(|(named, own)| {
                    named.expand(&[words(&draft.effects), own.clone()].concat(), &placement.encoding, processor)
                });
                for tokens in spec.shapes.expand(&words(&draft.tokens), &placement.encoding, processor) {
                    let mut form = Form::build(spec, processor, &self.encodings[encoding].layout, &tokens, &removed)?;
                    effects.iter().try_for_each(|alternatives| form.add_effects(alternatives))?;
                    family.push(form);
                }
            }
            let (table, family) = (placement.table, self.tables.families.add(family));
            targets.push(Target { encoding, table, offset: placement.offset, family });
        }
        self.known.insert(recipe, targets.clone());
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
