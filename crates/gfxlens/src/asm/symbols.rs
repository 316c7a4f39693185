//! Labels and symbols. A symbol that is set from one that comes later keeps its expression until it is used.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};

use super::assembly::AssemblyOptions;
use crate::isa::processor::Processor;
use crate::isa::register::{RegisterFile, Registers};
use crate::operand::Operand;
use crate::syntax::term::{Open, Scope, Term, Value, evaluate};
use crate::syntax::version_symbol;

/// A symbol as it is at one place of the source. Setting it again does not change what earlier lines took.
#[derive(Clone, Copy, Debug)]
pub(super) struct Id(u32);

enum Definition {
    None,
    Set(Value),
    /// `None` in a section whose size is not known.
    Label(Option<Value>),
    /// With its last value, and how many symbols had been settled then.
    Waiting(Vec<Term<Id>>, Cell<Option<(u32, Value)>>),
}

struct Symbol {
    name: Rc<str>,
    definition: Definition,
    is_global: bool,
    /// An expression that waits has its id.
    is_held: bool,
    /// It has had another value, so an earlier line cannot know which is meant.
    has_changed: bool,
    /// It is predefined for another system only, and a source that finds it missing may set it.
    is_hidden: bool,
}

/// How deep one symbol can be defined by others, which bounds the stack.
const DEEPEST: u32 = 256;
/// They count the registers that instructions have named, and come first among the symbols.
const COUNTERS: [(&str, RegisterFile); 5] = [
    (".amdgcn.next_free_vgpr", RegisterFile::Vector),
    (".amdgcn.next_free_sgpr", RegisterFile::Scalar),
    (".kernel.vgpr_count", RegisterFile::Vector),
    (".kernel.sgpr_count", RegisterFile::Scalar),
    (".kernel.agpr_count", RegisterFile::Accumulator),
];
const VERSIONS: [[&str; 3]; 2] = [
    [".amdgcn.gfx_generation_number", ".amdgcn.gfx_generation_minor", ".amdgcn.gfx_generation_stepping"],
    [".option.machine_version_major", ".option.machine_version_minor", ".option.machine_version_stepping"],
];

pub(super) type Foreseen = BTreeMap<String, Value>;

#[derive(Default)]
pub(super) struct Symbols {
    ids: BTreeMap<Rc<str>, Id>,
    all: Vec<Symbol>,
    settled: u32,
    /// The value of `.`; `None` in a section whose size is not known.
    pub here: Option<Value>,
    foreseen: Foreseen,
    /// The names that were asked for before they were defined.
    wanted: RefCell<BTreeSet<String>>,
}

impl Symbols {
    pub fn new(processor: Processor, options: &AssemblyOptions, foreseen: Foreseen) -> Self {
        let mut symbols = Self { foreseen, ..Self::default() };
        let versions = VERSIONS.into_iter().flat_map(|names| names.into_iter().zip(version(processor)));
        for (name, number) in COUNTERS.map(|(name, _)| (name, 0)).into_iter().chain(versions) {
            let symbol = symbols.entry(name);
            symbol.definition = Definition::Set(Value::plain(number));
            symbol.is_hidden = name.starts_with(".amdgcn.") == options.is_outside_hsa;
        }
        for (name, number) in &options.symbols {
            symbols.define(name, Definition::Set(Value::plain(*number)));
        }
        for (name, number) in &options.labels {
            symbols.entry(name).definition = Definition::Set(Value { number: *number, ..Value::address(0, 0) });
        }
        symbols
    }

    fn add(&mut self, name: &str, definition: Definition) -> Id {
        self.all.push(Symbol {
            name: name.into(),
            definition,
            is_global: false,
            is_held: false,
            has_changed: false,
            is_hidden: false,
        });
        Id(self.all.len() as u32 - 1)
    }

    fn id(&mut self, name: &str) -> Id {
        self.ids.get(name).copied().unwrap_or_else(|| {
            let id = self.add(name, Definition::None);
            self.ids.insert(self.all[id.0 as usize].name.clone(), id);
            id
        })
    }

    fn entry(&mut self, name: &str) -> &mut Symbol {
        let id = self.id(name);
        &mut self.all[id.0 as usize]
    }

    fn find(&self, name: &str) -> Option<&Definition> {
        self.ids.get(name).map(|id| &self.all[id.0 as usize].definition)
    }

    pub fn make_global(&mut self, name: &str) {
        self.entry(name).is_global = true;
    }

    pub fn is_defined(&self, name: &str) -> bool {
        if self.ids.get(name).is_some_and(|id| self.all[id.0 as usize].is_hidden) {
            return false;
        }
        matches!(self.find(name), Some(Definition::Label(_)))
            || self.value(name).is_ok_and(|value| value.is_some_and(|value| value.open != Open::Relocation))
    }

    fn define(&mut self, name: &str, definition: Definition) {
        let symbol = self.entry(name);
        symbol.is_hidden = false;
        symbol.has_changed = !matches!(symbol.definition, Definition::None);
        if symbol.is_held && symbol.has_changed {
            self.ids.remove(name);
            let symbol = self.entry(name);
            return (symbol.definition, symbol.has_changed) = (definition, true);
        }
        symbol.definition = definition;
        self.settled += u32::from(symbol.is_held);
    }

    pub fn label(&mut self, name: &str) -> Result<(), String> {
        let is_number = matches!(self.find(name), Some(Definition::Set(value)) if value.is_plain());
        if !is_number && !matches!(self.find(name), None | Some(Definition::None)) {
            return Err(format!("the label {name} is defined twice"));
        }
        self.define(name, Definition::Label(self.here));
        Ok(())
    }

    /// `1:` is what `1f` meant so far, and what `1b` means from here on.
    pub fn local_label(&mut self, digits: &str) {
        let [ahead, behind] = ['f', 'b'].map(|direction| format!("{digits}{direction}"));
        self.define(&ahead, Definition::Label(self.here));
        if let Some(id) = self.ids.remove(ahead.as_str()) {
            self.ids.insert(behind.into(), id);
        }
    }

    pub fn set(&mut self, name: &str, terms: &[Term<&str>]) -> Result<(), String> {
        if let Some(Definition::Label(_)) = self.find(name) {
            return Err(format!("{name} is a label, and cannot be set"));
        }
        let definition = match evaluate(terms, |name| self.value(name)) {
            Ok(value) if value.open == Open::No => Definition::Set(value),
            // A compiler's metadata has expressions that nothing here needs, so a fault waits for a use.
            _ => Definition::Waiting(self.hold(terms), Cell::new(None)),
        };
        self.define(name, definition);
        Ok(())
    }

    /// An expression that keeps its meaning, whatever is set later.
    pub fn hold(&mut self, terms: &[Term<&str>]) -> Vec<Term<Id>> {
        let hold = |term: &Term<&str>| match *term {
            Term::Symbol(".") => Term::Symbol(self.add(".", Definition::Label(self.here))),
            Term::Symbol(name) => match self.value(name) {
                Ok(Some(value)) if value.is_plain() => Term::Number(value.number),
                _ => {
                    self.entry(name).is_held = true;
                    Term::Symbol(self.id(name))
                }
            },
            Term::Number(number) => Term::Number(number),
            Term::Relocated => Term::Relocated,
            Term::Operator(operator) => Term::Operator(operator),
        };
        terms.iter().map(hold).collect()
    }

    pub fn evaluate(&self, terms: &[Term<Id>]) -> Result<Value, String> {
        evaluate(terms, |id| self.value_of(id, 0))
    }

    fn value_of(&self, id: Id, depth: u32) -> Result<Option<Value>, String> {
        let Symbol { name, definition, is_global, .. } = &self.all[id.0 as usize];
        Ok(Some(match definition {
            Definition::None => return Ok(None),
            Definition::Set(value) => *value,
            Definition::Label(None) => Value::open(Open::Relocation),
            Definition::Label(Some(value)) => Value { is_global: *is_global, ..*value },
            Definition::Waiting(_, last) if let Some((_, value)) = last.get().filter(|(at, _)| *at == self.settled) => {
                value
            }
            Definition::Waiting(..) if depth > DEEPEST => {
                return Err(format!("`{name}` is defined by itself, or through more than {DEEPEST} other symbols"));
            }
            Definition::Waiting(terms, last) => {
                let value = evaluate(terms, |id| self.value_of(id, depth + 1))?;
                last.set(Some((self.settled, value)));
                value
            }
        }))
    }

    /// The symbol to name for an expression: one that is not defined, or else the first.
    pub fn culprit(&self, terms: &[Term<Id>]) -> &str {
        let mut terms = terms;
        let mut found = "";
        for _ in 0..DEEPEST {
            let ids = || terms.iter().filter_map(|term| if let Term::Symbol(id) = term { Some(*id) } else { None });
            let is_open = |id: &Id| !self.value_of(*id, 0).is_ok_and(|own| own.is_some_and(|own| own.open == Open::No));
            let open = ids().find(is_open);
            let Some(symbol) = open.or(ids().next()).map(|id| &self.all[id.0 as usize]) else { break };
            found = &symbol.name;
            let (Definition::Waiting(inner, _), Some(_)) = (&symbol.definition, open) else { break };
            terms = inner;
        }
        found
    }

    /// Counts the registers that an instruction names.
    pub fn count(&mut self, operand: Operand) {
        match operand {
            Operand::Address(address) => address.parts().for_each(|part| self.count_registers(part)),
            _ => operand.registers().into_iter().for_each(|own| self.count_registers(own)),
        }
    }

    fn count_registers(&mut self, registers: Registers) {
        for (symbol, (_, file)) in self.all.iter_mut().zip(COUNTERS) {
            if let (Definition::Set(value), true) = (&mut symbol.definition, file == registers.file) {
                value.number = value.number.max(registers.end().into());
            }
        }
    }

    /// The symbols that were asked for early, if any turned out to have another value than was foreseen.
    pub fn surprises(&self) -> Option<Foreseen> {
        let place = |name: String| {
            let id = self.ids.get(name.as_str()).filter(|id| !self.all[id.0 as usize].has_changed)?;
            Some((name, self.value_of(*id, 0).ok()?.filter(|value| value.open == Open::No)?))
        };
        Some(self.wanted.take().into_iter().filter_map(place).collect()).filter(|found| *found != self.foreseen)
    }
}

impl Scope for Symbols {
    fn value(&self, name: &str) -> Result<Option<Value>, String> {
        match self.ids.get(name) {
            _ if name == "." => Ok(self.here),
            Some(id) => self.value_of(*id, 0),
            None => Ok(name.starts_with("UC_VERSION_").then(|| version_symbol(name)).flatten().map(Value::plain)),
        }
    }

    fn foresee(&self, name: &str) -> Option<Value> {
        if !self.wanted.borrow().contains(name) {
            self.wanted.borrow_mut().insert(name.into());
        }
        self.foreseen.get(name).copied()
    }
}

/// The three numbers in a name such as gfx90a.
fn version(processor: Processor) -> [i64; 3] {
    let first = Processor::all().find(|member| member.generic() == Some(processor)).unwrap_or(processor);
    let name = first.name().trim_start_matches("gfx");
    let (major, rest) = name.split_at(name.len() - 2);
    let number = |digits, radix| i64::from_str_radix(digits, radix).unwrap_or(0);
    // LLVM gives a generic target the version of its first member, with a stepping of 0 in all cases but one.
    let stepping = match processor.name() {
        "gfx11-generic" => 3,
        _ if processor.is_generic() => 0,
        _ => number(&rest[1..], 16),
    };
    [number(major, 10), number(&rest[..1], 16), stepping]
}
