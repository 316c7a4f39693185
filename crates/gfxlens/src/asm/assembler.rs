//! A whole source to its bytes, in as many passes as its labels need.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::data;
use super::instruction::LineAssembler;
use super::statements::{Kind, Statement, Statements};
use crate::decode::Instruction;
use crate::isa::target::Target;
use crate::syntax::cursor::{Cursor, Fault, Symbols, Value};

/// What a source assembles to. A line with an error makes no bytes, and does not stop the others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assembly {
    /// The code.
    pub bytes: Vec<u8>,
    /// The lines that made it, in order.
    pub lines: Vec<AssembledLine>,
    /// The labels, in order.
    pub labels: Vec<Label>,
    /// The errors, in order.
    pub errors: Vec<AssemblyError>,
    /// A sentence on the sections, kernel descriptors and metadata that were skipped, if any were.
    pub skipped: Option<String>,
}

/// A line of the source that made bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssembledLine {
    /// Its number, from 1.
    pub line: usize,
    /// Where its bytes are in [`Assembly::bytes`].
    pub bytes: Range<usize>,
    /// Whether it is an instruction rather than a directive.
    pub is_instruction: bool,
}

/// A name for a place in the code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The name.
    pub name: String,
    /// The place, in bytes from the start.
    pub offset: usize,
}

/// Why a line could not be assembled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssemblyError {
    /// The line, from 1.
    pub line: usize,
    /// The character in it, from 1.
    pub column: usize,
    /// The cause, and a way out where there is one.
    pub message: String,
}

/// Labels settle in the second pass, or in a later one if a branch turns out to be too far and is dropped.
const MOST_PASSES: usize = 8;

impl Target {
    /// Assembles a source in LLVM's syntax: instructions, labels, data and alignment, or a compiler's whole `.s` file.
    pub fn assemble(self, source: &str) -> Assembly {
        let Statements { list, skipped, .. } = Statements::parse(source);
        let mut assembler = Assembler {
            instructions: LineAssembler::new(self),
            symbols: Symbols::new(),
            settled: alloc::vec![None; list.len()],
        };
        let mut assembly = Assembly::default();
        for pass in 0..MOST_PASSES {
            assembler.symbols.clear();
            for statement in &list {
                if let Kind::Label(name) = &statement.kind {
                    assembler.symbols.insert(name.clone(), Value { number: 0, labels: 1 });
                }
            }
            for label in &assembly.labels {
                assembler.symbols.insert(label.name.clone(), Value { number: label.offset as i64, labels: 1 });
            }
            let earlier = core::mem::replace(&mut assembly, assembler.pass(&list, pass == 0));
            if assembly.labels == earlier.labels {
                break;
            }
        }
        assembly.skipped =
            (!skipped.is_empty()).then(|| format!("Skipped, as they hold no code: {}.", skipped.join(", ")));
        assembly
    }
}

struct Assembler {
    instructions: LineAssembler,
    symbols: Symbols,
    /// The result of each statement that no later pass can change.
    settled: Vec<Option<Result<Instruction, Fault>>>,
}

impl Assembler {
    fn pass(&mut self, statements: &[Statement], is_first: bool) -> Assembly {
        let mut assembly = Assembly::default();
        let mut defined = Symbols::new();
        for (index, statement) in statements.iter().enumerate() {
            let (start, line) = (assembly.bytes.len(), statement.line);
            let mut text = Cursor::new(&statement.text, statement.at.min(statement.text.len()), &self.symbols, start);
            let is_instruction = !text.rest().starts_with('.');
            let outcome = match &statement.kind {
                Kind::Label(name) if defined.insert(name.clone(), Value::default()).is_some() => {
                    Err(Fault { at: statement.at, message: format!("the label {name} is defined twice") })
                }
                Kind::Label(name) => {
                    assembly.labels.push(Label { name: name.clone(), offset: start });
                    Ok(())
                }
                Kind::Assignment(name) => {
                    // Compilers set symbols for their metadata from expressions that only a linker can finish.
                    if let Some(value) = text.expression().ok().filter(|_| text.rest().is_empty()) {
                        self.symbols.insert(name.clone(), value);
                    }
                    Ok(())
                }
                Kind::Fault(message) => Err(text.fault(message)),
                Kind::Code if !is_instruction => data::assemble(&mut text, &mut assembly.bytes),
                Kind::Code => {
                    let result = self.settled[index].clone().unwrap_or_else(|| {
                        // No label has its place in the first pass, so there every one is taken to be close by.
                        let here =
                            if is_first { Cursor::new(&statement.text, statement.at, &self.symbols, 0) } else { text };
                        let result = self.instructions.assemble(here);
                        let is_settled = result.as_ref().map_or(!is_first, |(_, saw_label)| !saw_label);
                        let result = result.map(|(instruction, _)| instruction);
                        self.settled[index] = is_settled.then(|| result.clone());
                        result
                    });
                    result.map(|instruction| assembly.bytes.extend_from_slice(instruction.bytes()))
                }
            };
            match outcome {
                Ok(()) if assembly.bytes.len() == start => {}
                Ok(()) => {
                    assembly.lines.push(AssembledLine { line, bytes: start..assembly.bytes.len(), is_instruction })
                }
                Err(Fault { at, message }) => {
                    assembly.bytes.truncate(start);
                    let column = 1 + statement.text.get(..at).map_or(at, |before| before.chars().count());
                    assembly.errors.push(AssemblyError { line, column, message });
                }
            }
        }
        assembly
    }
}
