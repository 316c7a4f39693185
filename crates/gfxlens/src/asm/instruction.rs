//! One instruction's text to its bytes: the first form that takes the text wins.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::encoder::{Encoder, Failure};
use super::lookup::{self, Candidate};
use crate::decode::Instruction;
use crate::isa::target::Target;
use crate::syntax::cursor::{Cursor, Fault, Symbols};

/// Assembles instructions for one target, and remembers the mnemonics that it has looked up.
pub(super) struct LineAssembler {
    target: Target,
    known: BTreeMap<String, Result<Rc<Vec<Candidate>>, String>>,
}

impl LineAssembler {
    pub fn new(target: Target) -> Self {
        Self { target, known: BTreeMap::new() }
    }

    fn mnemonic(&mut self, text: &mut Cursor) -> Result<Rc<Vec<Candidate>>, Fault> {
        let (at, word, processor) = (text.start(), text.symbol().to_ascii_lowercase(), self.target.processor());
        if word.is_empty() {
            return Err(text.fault("expected an instruction"));
        }
        let found = self.known.entry(word).or_insert_with_key(|word| lookup::find(processor, word).map(Rc::new));
        found.clone().map_err(|message| Fault { at, message })
    }

    /// Returns the instruction, and whether it depends on a label.
    pub fn assemble(&mut self, mut text: Cursor) -> Result<(Instruction, bool), Fault> {
        let at = text.start();
        let candidates = self.mnemonic(&mut text)?;
        let only_y = format_args!("this operation can only be the second half, after `::`");
        let mut best: Option<Failure> = None;
        for candidate in candidates.iter().filter(|candidate| candidate.operation == 0) {
            match self.attempt(text, candidate, at) {
                Ok(done) => return Ok(done),
                Err(failure) if best.as_ref().is_some_and(|best| best.progress >= failure.progress) => {}
                Err(failure) => best = Some(failure),
            }
        }
        Err(best.map_or_else(|| Fault { at, message: format!("{only_y}") }, |best| best.fault))
    }

    fn attempt(&mut self, text: Cursor, x: &Candidate, at: usize) -> Result<(Instruction, bool), Failure> {
        let stuck = |fault: Fault| Failure { progress: fault.at, fault };
        let mut encoder = Encoder::new(self.target, text, x);
        encoder.read_op(x)?;
        let has_second = encoder.reader.text.eat(':') && encoder.reader.text.eat(':');
        if has_second != x.is_dual {
            let message = if has_second {
                "only v_dual instructions can be paired"
            } else {
                "expected `::` and a second operation"
            };
            return Err(stuck(encoder.reader.text.fault(message)));
        }
        if has_second {
            let unpaired = encoder.reader.text.fault("this operation cannot be the second half of this pair");
            let candidates = self.mnemonic(&mut encoder.reader.text).map_err(stuck)?;
            let y = candidates.iter().find(|y| y.operation == 1 && y.encoding == x.encoding).ok_or(stuck(unpaired))?;
            encoder.read_op(y)?;
            if !encoder.reader.text.rest().is_empty() {
                return Err(stuck(encoder.reader.text.fault("a dual instruction has two halves only")));
            }
        }
        let saw_label = encoder.reader.text.saw_label;
        Ok((encoder.finish(at)?, saw_label))
    }
}

pub(super) fn assemble_instruction(target: Target, text: &str) -> Option<Instruction> {
    LineAssembler::new(target)
        .assemble(Cursor::new(text, 0, &Symbols::new(), 0))
        .ok()
        .map(|(instruction, _)| instruction)
}
