//! One pass over a source: each statement in turn, and then the values that had to wait.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::advice::advise;
use super::assembly::{Assembly, AssemblyOptions, Label, Lines, Spot};
use super::data::{Data, LIMIT, TOO_LARGE};
use super::dialect;
use super::expander::Expander;
use super::fixups::{Fixup, Hole, Use, fill_in};
use super::instruction::LineAssembler;
use super::lookup::is_mnemonic;
use super::sections::{BLOCKS, Sections, is_silent};
use super::symbols::{Foreseen, Symbols};
use crate::isa::target::Target;
use crate::operand::Operand;
use crate::syntax::cursor::{Cursor, Fault};
use crate::syntax::term::{NoSymbols, Value};

const MOST_ERRORS: usize = 50_000;
/// Advice tries the line on every processor, so only the first errors get it.
const MOST_ADVISED: usize = 100;
const MOST_REMARKS: usize = 20;

/// What earlier passes have found out.
#[derive(Default)]
pub(super) struct Hindsight {
    /// The statements, by number, whose values turned out to be wrong.
    dropped: BTreeMap<usize, Fault>,
    labels: Foreseen,
}

#[derive(PartialEq)]
enum State {
    Reading,
    Ended,
    /// There is one error that stands for all, and no code.
    Refused,
}

pub(super) struct Pass<'a> {
    expander: Expander<'a>,
    symbols: Symbols,
    sections: Sections,
    instructions: LineAssembler,
    fixups: Vec<Fixup>,
    dropped: BTreeMap<usize, Fault>,
    /// The number of the statement at hand.
    statement: usize,
    state: State,
    faults: usize,
    /// The faults of expansions by their outermost line, so that a repeat gives one for each statement.
    reported: BTreeSet<(u32, Spot)>,
    assembly: Assembly,
    lines: Lines,
}

impl<'a> Pass<'a> {
    pub fn new(target: Target, source: &'a str, options: &AssemblyOptions<'a>, hindsight: &Hindsight) -> Self {
        Self {
            expander: Expander::new(source, options.include),
            symbols: Symbols::new(target.processor(), options, hindsight.labels.clone()),
            sections: Sections::new(),
            instructions: LineAssembler::new(target),
            fixups: Vec::new(),
            dropped: hindsight.dropped.clone(),
            statement: 0,
            state: State::Reading,
            faults: 0,
            reported: BTreeSet::new(),
            assembly: Assembly::default(),
            lines: Lines::default(),
        }
    }

    /// `None` if it takes another pass.
    pub fn run(mut self, hindsight: &mut Hindsight) -> Option<(Assembly, Lines)> {
        let mut line = String::new();
        while self.state == State::Reading {
            self.statement += 1;
            match self.expander.next(&mut line) {
                Ok(false) => break,
                Ok(true) => self.line(&line).unwrap_or_else(|fault| self.report(&line, fault)),
                Err(fault) => self.report("", fault),
            }
        }
        if let Some(open) = self.expander.conditions.open.last().filter(|_| self.state == State::Reading) {
            let (spot, message) = (open.spot, "this .if has no .endif".into());
            self.expander.input.blame(spot);
            self.report("", Fault { at: 0, message });
        }
        if self.state == State::Refused {
            return Some((Assembly { errors: self.assembly.errors, ..Assembly::default() }, Lines::default()));
        }
        self.finish(hindsight)
    }

    fn report(&mut self, line: &str, mut fault: Fault) {
        let (errors, input) = (&mut self.assembly.errors, &self.expander.input);
        self.faults += 1;
        if let Some(message) = dialect::foreign(Cursor::new(line, 0, &NoSymbols)) {
            errors.clear();
            (fault, self.state) = (Cursor::new(line, 0, &NoSymbols).fault(message), State::Refused);
        } else if self.expander.is_refused || fault.message == TOO_LARGE && !errors.is_empty() {
            self.state = State::Refused;
        } else if self.faults > MOST_ERRORS {
            fault.message = format!("there are more than {MOST_ERRORS} errors, so the rest is not read");
            self.state = State::Refused;
        } else if input.origin().is_some_and(|spot| !self.reported.insert((input.line(), spot))) {
            return;
        }
        errors.push(input.error(line, fault));
    }

    /// Any number of labels, and then a statement.
    fn line(&mut self, line: &str) -> Result<(), Fault> {
        self.symbols.here = self.sections.here();
        let mut text = Cursor::new(line, 0, &NoSymbols);
        while !text.rest().is_empty() {
            let (at, name) = (text.start(), text.name());
            let lowered = (name.starts_with('.') && name.bytes().any(|byte| byte.is_ascii_uppercase()))
                .then(|| name.to_ascii_lowercase());
            let directive = name.starts_with('.').then(|| lowered.as_deref().unwrap_or(name));
            let (rest, spot) = (Cursor::new(line, text.at, &self.symbols), self.expander.input.spot());
            if let Some(directive) = directive
                && self.expander.conditions.directive(directive, at, rest, &self.symbols, spot)?
            {
                break;
            } else if self.expander.conditions.is_skipping() {
                break;
            } else if !name.is_empty() && text.eat(':') {
                self.label(name).unwrap_or_else(|message| self.report(line, Fault { at, message }));
                continue;
            } else if !name.is_empty() && text.eat('=') {
                return if name == "." { self.data(name, line, at, text.at) } else { self.set(name, at, text) };
            } else if self.expander.call(name, at, rest)? {
                break;
            }
            return match directive {
                Some(directive) => self.directive(directive, line, at, text),
                None => self.instruction(line, at),
            };
        }
        Ok(())
    }

    fn label(&mut self, name: &str) -> Result<(), String> {
        if name.bytes().all(|byte| byte.is_ascii_digit()) {
            self.symbols.local_label(name);
            return Ok(());
        }
        self.symbols.label(name)?;
        if self.sections.is_in_code() {
            self.assembly.labels.push(Label { name: name.into(), offset: self.sections.bytes().len() });
        }
        Ok(())
    }

    fn set(&mut self, name: &str, at: usize, mut text: Cursor) -> Result<(), Fault> {
        let terms = text.terms()?;
        text.expect_end()?;
        self.symbols.set(name, &terms).map_err(|message| Fault { at, message })
    }

    fn directive(&mut self, name: &str, line: &str, at: usize, mut text: Cursor) -> Result<(), Fault> {
        let mut scoped = Cursor::new(line, text.at, &self.symbols);
        match name {
            ".set" | ".equ" | ".equiv" | ".lto_set_conditional" => match (text.start(), text.name()) {
                (_, "") => return Err(text.fault("expected the name of a symbol")),
                (at, symbol) if name == ".equiv" && self.symbols.is_defined(symbol) => {
                    return Err(Fault { at, message: format!("{symbol} is defined already") });
                }
                (at, symbol) => text.expect(',').and_then(|_| self.set(symbol, at, text))?,
            },
            ".globl" | ".global" | ".weak" => {
                self.symbols.make_global(text.name());
                while text.eat(',') {
                    self.symbols.make_global(text.name());
                }
            }
            ".end" => self.state = State::Ended,
            ".error" | ".err" | ".abort" => {
                let own = text.string_text().ok().filter(|own| !own.is_empty());
                return Err(Fault { at, message: own.unwrap_or(format!("the source stops here with {name}")) });
            }
            ".warning" | ".print" => {
                let (line, verb) = (self.expander.input.line(), if name == ".print" { "prints" } else { "warns" });
                self.remark(format!("Line {line} {verb}: {}", text.string_text().unwrap_or_default()));
            }
            _ if self.expander.directive(name, at, scoped)? || self.sections.directive(name, &mut scoped)? => {}
            _ if let Some((_, end, what)) = BLOCKS.iter().find(|(start, ..)| *start == name) => {
                self.skip_block(at, end, what)?
            }
            _ if is_silent(name) => {}
            _ => self.data(name, line, at, text.at)?,
        }
        Ok(())
    }

    fn remark(&mut self, sentence: String) {
        if self.assembly.remarks.len() < MOST_REMARKS && !self.assembly.remarks.contains(&sentence) {
            self.assembly.remarks.push(sentence);
        }
    }

    fn skip_block(&mut self, at: usize, end: &str, what: &str) -> Result<(), Fault> {
        self.sections.skip(what);
        self.sections.leave_gap();
        let (start, mut line) = (self.expander.input.spot(), String::new());
        while self.expander.input.read(&mut line) {
            if Cursor::new(&line, 0, &NoSymbols).symbol().eq_ignore_ascii_case(end) {
                return Ok(());
            }
            line.clear();
        }
        self.expander.input.blame(start);
        Err(Fault { at, message: format!("this has no {end}") })
    }

    fn refuse_dropped(&mut self) -> Result<(), Fault> {
        self.dropped.remove(&self.statement).map_or(Ok(()), Err)
    }

    fn data(&mut self, name: &str, line: &str, at: usize, after: usize) -> Result<(), Fault> {
        self.refuse_dropped()?;
        let (room, bytes) = (self.sections.room(), self.sections.bytes());
        let start = bytes.len();
        let mut data = Data { text: Cursor::new(line, after, &self.symbols), bytes, holes: Vec::new(), room };
        let unknown = || Fault { at, message: format!("there is no directive or macro {name}") };
        let result = data.directive(name, at).ok_or_else(unknown)?;
        let holes = data.holes;
        if result.is_err() {
            self.sections.bytes().truncate(start);
            self.sections.leave_gap();
        }
        if self.sections.is_in_code() {
            result?;
            for hole in holes {
                // `.` is the place of the item, not of its line.
                self.symbols.here = self.symbols.here.map(|here| Value { number: hole.offset as i64, ..here });
                self.wait(hole, line)?;
            }
            self.made(start, false);
        }
        Ok(())
    }

    fn instruction(&mut self, line: &str, at: usize) -> Result<(), Fault> {
        if !self.sections.is_in_code() {
            // It may be a macro that is not defined, and would have changed the section.
            let word = Cursor::new(line, at, &NoSymbols).symbol();
            if !is_mnemonic(word) {
                return Err(Fault { at, message: format!("there is no instruction or macro `{word}`") });
            } else if self.sections.leave_out_instruction() {
                let line = self.expander.input.line();
                self.remark(format!("The instructions from line {line} on are left out: their section is not for code. Put .text before them."));
            }
            return Ok(());
        }
        self.refuse_dropped()?;
        let text = Cursor::new(line, at, &self.symbols);
        let (instruction, late) = match self.instructions.assemble(text) {
            Ok((instruction, late)) => (instruction, late.map(|late| late.at)),
            Err(fault) if self.faults < MOST_ADVISED => {
                return Err(advise(&mut self.instructions, line, text, fault));
            }
            Err(fault) => return Err(fault),
        };
        let start = self.sections.bytes().len();
        if start + instruction.size() > LIMIT {
            return Err(Fault { at, message: TOO_LARGE.into() });
        }
        self.sections.bytes().extend_from_slice(instruction.bytes());
        self.instructions.operands().for_each(|operand| self.symbols.count(operand));
        if let Some(at) = late {
            let base = instruction.ops[0].form().map_or(4, |form| form.size().base.into());
            let is_branch = self.instructions.operands().any(|operand| matches!(operand, Operand::Branch(_)));
            let (used_as, skip, size) =
                if is_branch { (Use::Branch, 0, 2) } else { (Use::Literal, base, instruction.size() - base) };
            self.wait(Hole { used_as, offset: start + skip, size, at }, line)?;
        }
        self.made(start, true);
        Ok(())
    }

    fn wait(&mut self, hole: Hole, line: &str) -> Result<(), Fault> {
        let terms = self.symbols.hold(&Cursor::new(line, hole.at, &NoSymbols).terms()?);
        self.fixups.push(Fixup { hole, terms, statement: self.statement, line: self.expander.input.line() });
        Ok(())
    }

    fn made(&mut self, start: usize, is_instruction: bool) {
        let (end, input) = (self.sections.bytes().len(), &self.expander.input);
        if end > start {
            self.lines.push(input.line(), end, is_instruction, input.origin());
        }
    }

    fn finish(self, hindsight: &mut Hindsight) -> Option<(Assembly, Lines)> {
        let Self { mut assembly, mut lines, symbols, expander, .. } = self;
        if let Some(labels) = symbols.surprises() {
            hindsight.labels = labels;
            return None;
        }
        self.sections.finish(&mut assembly);
        let dropped = hindsight.dropped.len();
        fill_in(&self.fixups, &symbols, &mut assembly, |statement, fault| {
            hindsight.dropped.entry(statement).or_insert(fault);
            hindsight.dropped.len() <= MOST_ERRORS
        });
        assembly.remarks.extend(expander.input.preprocessor_line.map(|line| {
            format!(
                "Line {line} is for the C preprocessor, and is read as a comment. Run `clang -E` on the source first."
            )
        }));
        assembly.remarks.extend(self.instructions.doubts());
        lines.files = expander.input.files;
        (hindsight.dropped.len() == dropped).then_some((assembly, lines))
    }
}
