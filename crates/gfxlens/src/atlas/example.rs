//! A legal, readable instance of any form.

use core::cmp::Reverse;

use super::form::Form;
use super::rows::rows;
use crate::isa::bits::Words;
use crate::isa::codes::FIRST_VGPR;
use crate::isa::encoding::OpcodeEntry;
use crate::isa::form::{FORMS, Form as FormDef, Rules};
use crate::isa::slot::{Classes, Kind, Numbering, RegisterSlot};
use crate::operand::{Site, write_default};
use crate::{Instruction, Operand, Role, Status};

const PREFERENCES: &str = include_str!("../../spec/examples.txt");

pub(super) fn preferred(kind: &'static str) -> impl Iterator<Item = &'static str> + Clone {
    rows(PREFERENCES, kind).flat_map(|row| row.split(' '))
}

/// The mnemonics that make good examples, best first.
pub(super) fn favourites() -> impl Iterator<Item = &'static str> + Clone {
    preferred("instruction")
}

/// Gives each field in use the value that reads well in an example.
pub(super) fn with_preferred_values(instruction: &Instruction) -> Words {
    let mut words = instruction.words;
    for field in instruction.fields().iter().filter(|field| field.role != Role::Unused) {
        let value = preferred("value").find_map(|word| word.strip_prefix(field.name)?.strip_prefix('=')?.parse().ok());
        if let Some(value) = value.filter(|_| !instruction.ends_program()) {
            field.bits.write(words.bytes_mut(), value);
        }
    }
    words
}

/// An opcode that LLVM lacks always has a note that says so.
fn is_legal(example: &Instruction) -> bool {
    example.status() == if example.follows(Rules::AMD_ONLY) { Status::Note } else { Status::Ok }
}

impl Form {
    /// An instance whose operands are different registers.
    pub fn example(&self) -> Instruction {
        // Of the ways to spell it, the one with the most registers and the fewest flags says the most.
        let merit = |example: &Instruction| {
            let registers = example.sites().filter(|site| site.slot.register().is_some()).count();
            let flags = example.forms().next().map(|spelling| Reverse(spelling.guard().value));
            (is_legal(example), registers, flags, example.text().len())
        };
        let examples = self.spellings().map(|spelling| self.example_of(spelling));
        examples.max_by_key(merit).unwrap_or_else(|| self.decode(Words::default(), None))
    }

    pub(super) fn example_of(&self, spelling: &'static FormDef) -> Instruction {
        let mut words = Words::default();
        let encoding = self.encoding_def();
        // The other half of a pair is the operation with the fewest operands.
        for table in encoding.tables() {
            let operands = |entry: OpcodeEntry| FORMS[usize::from(entry.family.forms().start)].slots().count();
            let simplest = table.all().min_by_key(|&(_, entry)| operands(entry));
            words.split(&table.field, simplest.map_or(0, |(opcode, _)| opcode));
        }
        spelling.slots().for_each(|slot| write_default(slot, self.target().llvm(), &mut words));
        let plain = self.decode(words, Some(spelling));
        let rich = self.decode(with_preferred_values(&plain), Some(spelling));
        let is_same_form =
            |other: &Instruction| other.encoding == plain.encoding && other.base_size() == plain.base_size();
        let legal = |start: &Instruction| {
            let fitted = self.with_fitting_address(start.words, spelling)?;
            let example = self.decode(with_registers(&fitted), Some(spelling));
            if is_legal(&example) { Some(example) } else { example.fix().filter(is_same_form) }
        };
        // What no choice of bits makes legal, such as a pair in a wave of 64, is shown with its warning.
        legal(&rich).or_else(|| legal(&plain)).unwrap_or_else(|| self.decode(with_registers(&rich), Some(spelling)))
    }

    /// Whether it can be legal. An image address that is always short cannot fill many dwords of NSA.
    pub(super) fn is_possible(&self) -> bool {
        self.extension().is_none()
            || self.spellings().any(|it| self.with_fitting_address(Words::default(), it).is_some())
    }

    /// Decodes `words` with a kind of image whose coordinates suit the number of address fields.
    fn with_fitting_address(&self, mut words: Words, spelling: &FormDef) -> Option<Instruction> {
        let address =
            spelling.slots().find_map(|slot| if let Kind::Address(own) = &slot.kind { Some(own) } else { None });
        let Some(address) = address else { return Some(self.decode(words, Some(spelling))) };
        let dim = address.dim();
        let mut fixed = Words::default();
        spelling.guard().impose(&mut fixed);
        fixed.set(dim, dim.max());
        // The address must reach the last dword of four fields, and no note may blame that or the kind.
        let is_short = |site: Site| matches!(site.read(), Some(Operand::Address(own)) if own.parts().len() + 4 <= address.fields.into());
        let fits = |it: &Instruction| {
            let is_padded = self.extension().is_some() && it.sites().any(is_short);
            !is_padded && it.notes().iter().all(|note| note.bits.read(fixed.bytes()) == 0)
        };
        let own = words.get(dim);
        let with_dim = |value| {
            words.set(dim, value);
            self.decode(words, Some(spelling))
        };
        [own].into_iter().chain(0..=dim.max()).map(with_dim).find(fits)
    }

    /// Decodes `words` after setting the bits that select this form.
    fn decode(&self, mut words: Words, spelling: Option<&FormDef>) -> Instruction {
        self.encoding_def().guard.impose(&mut words);
        words.split(&self.table().field, self.opcode());
        if let Some(spelling) = spelling {
            spelling.guard().impose(&mut words);
        }
        self.target().decode(words.bytes()).expect("the words are not empty")
    }
}

/// Hands out the registers of one file in order.
#[derive(Default)]
struct Allocator {
    next: u32,
}

impl Allocator {
    /// The first of `count` registers, aligned as the strictest processor wants it.
    fn take(&mut self, count: u32) -> u32 {
        let first = self.next.next_multiple_of(count.next_power_of_two().min(4));
        self.next = first + count;
        first
    }
}

fn with_registers(instruction: &Instruction) -> Words {
    let mut words = instruction.words;
    let (mut vectors, mut scalars) = (Allocator::default(), Allocator::default());
    for site in instruction.sites() {
        match (&site.slot.kind, site.read()) {
            (Kind::Address(slot), Some(Operand::Address(address))) => {
                slot.spans()
                    .zip(address.parts())
                    .for_each(|(span, part)| words.set(span, vectors.take(part.count.into())));
            }
            (Kind::Export { register, .. }, _) => words.set(*register, vectors.take(1)),
            (Kind::Register(_), Some(Operand::Off)) => {}
            (Kind::Register(slot), _) => match slot.numbering {
                Numbering::Vcc | Numbering::VccUnless { .. } => {}
                Numbering::OtherParity { .. } => {
                    // Its lowest bit is implied: the opposite of the X half's, which is v0.
                    vectors.next |= 1;
                    words.set(slot.code, vectors.take(1) / 2);
                }
                // Two scalar sources would be too many for the constant bus, so any operand that can be a VGPR is one.
                Numbering::Code if slot.can_be(RegisterSlot::VECTOR) => {
                    let first = vectors.take(site.register_count(slot));
                    words.set(slot.code, if slot.code.width == 9 { FIRST_VGPR + first } else { first });
                }
                Numbering::Code if slot.can_be(Classes::SGPR) => {
                    words.set(slot.code, scalars.take(site.register_count(slot)) >> slot.dropped_bits())
                }
                Numbering::Code => {}
            },
            _ => {}
        }
    }
    words
}
