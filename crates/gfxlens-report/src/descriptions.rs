//! The sentence of each mnemonic, composed once for a run of rows.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use gfxlens::{Describer, Instruction, Opcode, Processor};

type Sentences = BTreeMap<[Option<Opcode>; 2], Option<Rc<str>>>;

/// Composing a sentence takes far longer than all else in a row.
#[derive(Debug, Default)]
pub struct Descriptions(RefCell<BTreeMap<Processor, (Describer, Sentences)>>);

impl Descriptions {
    /// See [`Instruction::description`].
    pub fn of(&self, instruction: &Instruction) -> Option<Rc<str>> {
        let (mut all, processor) = (self.0.borrow_mut(), instruction.target().processor());
        let (describer, sentences) =
            all.entry(processor).or_insert_with(|| (Describer::new(processor), Sentences::new()));
        let opcodes = [instruction.opcode(), instruction.opcodes().nth(1)];
        sentences.entry(opcodes).or_insert_with(|| describer.describe(instruction).map(Rc::from)).clone()
    }
}
