//! One instruction's text to its bytes: the first form that takes the text wins.

use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::encoder::{Encoder, Failure, Given};
use super::lookup::{self, Candidate};
use crate::decode::Instruction;
use crate::isa::form::Rules;
use crate::isa::target::Llvm;
use crate::isa::target::Target;
use crate::operand::Operand;
use crate::syntax::cursor::{Cursor, Fault, Late};
use crate::syntax::term::NoSymbols;

/// Assembles instructions for one target, and remembers the mnemonics that it has looked up.
pub(super) struct LineAssembler {
    pub target: Target,
    mnemonics: Mnemonics,
    /// The values of the last instruction.
    given: Vec<Given>,
}

/// A small hash table, from a lower-case mnemonic to its forms.
#[derive(Default)]
struct Mnemonics([Vec<(String, Rc<[Candidate]>)>; 32]);

/// An instruction, and the expression in it that still has to be filled in.
pub(super) type Encoded<'a> = (Instruction, Option<Late<'a>>);

impl Mnemonics {
    fn read(&mut self, target: Target, text: &mut Cursor) -> Result<Rc<[Candidate]>, Fault> {
        let (at, word) = (text.start(), text.symbol());
        let hash = word.bytes().fold(0usize, |hash, byte| hash.wrapping_mul(13).wrapping_add(usize::from(byte & 0x1f)));
        let bucket = &mut self.0[hash % 32];
        if let Some((_, found)) = bucket.iter().find(|(own, _)| own == word || own.eq_ignore_ascii_case(word)) {
            return Ok(found.clone());
        } else if word.is_empty() {
            return Err(text.fault("expected an instruction"));
        }
        let word = word.to_ascii_lowercase();
        let forms: Rc<[Candidate]> = lookup::find(target, &word).map_err(|message| Fault { at, message })?.into();
        bucket.push((word, forms.clone()));
        Ok(forms)
    }
}

impl LineAssembler {
    pub fn new(target: Target) -> Self {
        Self { target, mnemonics: Mnemonics::default(), given: Vec::new() }
    }

    /// What the text of the last instruction gave.
    pub fn operands(&self) -> impl Iterator<Item = Operand> {
        self.given.iter().map(|given| given.operand)
    }

    /// A sentence for each mnemonic so far that only a later LLVM takes in the sense that its name has.
    pub fn doubts(&self) -> impl Iterator<Item = String> {
        let is_older = |own: &Candidate| own.form.rules.any(Rules::OLDER_NAME);
        let doubt = move |(word, forms): &(String, Rc<[Candidate]>)| {
            let own = forms.first().filter(|own| !is_older(own) && !word.starts_with(own.mnemonic()))?.mnemonic();
            lookup::find(self.target.with_llvm(Llvm::V23), word).ok()?.iter().any(is_older).then(|| {
                format!("As in LLVM 22, {word} is taken for {own} without the modifiers that its name implies. LLVM 23 adds them.")
            })
        };
        self.mnemonics.0.iter().flatten().filter_map(doubt)
    }

    pub fn assemble<'a>(&mut self, text: Cursor<'a>) -> Result<Encoded<'a>, Fault> {
        self.try_forms(text, false).or_else(|_| self.try_forms(text, true))
    }

    pub fn takes(&mut self, text: Cursor) -> bool {
        self.try_forms(text, false).is_ok()
    }

    fn try_forms<'a>(&mut self, mut text: Cursor<'a>, explains: bool) -> Result<Encoded<'a>, Fault> {
        let at = text.start();
        let candidates = self.mnemonics.read(self.target, &mut text)?;
        let mut best: Option<Failure> = None;
        for candidate in candidates.iter().filter(|candidate| candidate.operation == 0) {
            match self.attempt(text, candidate, at, explains) {
                Ok(done) => return Ok(done),
                Err(failure) if best.as_ref().is_some_and(|best| best.progress >= failure.progress) => {}
                Err(failure) => best = Some(failure),
            }
        }
        let only_y = || Fault { at, message: "this operation can only be the second half, after `::`".into() };
        Err(best.map_or_else(only_y, |best| best.fault))
    }

    fn attempt<'a>(
        &mut self,
        text: Cursor<'a>,
        x: &Candidate,
        at: usize,
        explains: bool,
    ) -> Result<Encoded<'a>, Failure> {
        let stuck = |fault: Fault| Failure { progress: fault.at, fault };
        let mut encoder = Encoder::new(self.target, text, x, &mut self.given, explains);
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
            let mut second = encoder.reader.text;
            let candidates = self.mnemonics.read(self.target, &mut encoder.reader.text).map_err(stuck)?;
            let y = candidates.iter().find(|y| y.operation == 1 && y.encoding == x.encoding);
            encoder.read_op(
                y.ok_or_else(|| stuck(second.fault("this operation cannot be the second half of this pair")))?,
            )?;
            if !encoder.reader.text.rest().is_empty() {
                return Err(stuck(encoder.reader.text.fault("a dual instruction has two halves only")));
            }
        }
        let late = encoder.reader.text.late;
        Ok((encoder.finish(at)?, late))
    }
}

pub(super) fn assemble_instruction(target: Target, text: &str) -> Option<Instruction> {
    let encoded = LineAssembler::new(target).try_forms(Cursor::new(text, 0, &NoSymbols), false).ok();
    encoded.filter(|(_, late)| late.is_none()).map(|(instruction, _)| instruction)
}
