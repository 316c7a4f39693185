//! A function's instructions, each decoded once, with the registers that it touches.

use alloc::vec::Vec;
use core::ops::Range;

use crate::decode::Instruction;
use crate::isa::effects::{Access, Class, Counter};
use crate::isa::form::Suffix;
use crate::isa::register::{Register, RegisterFile, Registers};
use crate::isa::scheduling::Groups;
use crate::isa::slot::{Kind, NamedQuirks};
use crate::listing::Listing;
use crate::operand::Operand;

/// Registers that an operand stands for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub registers: Registers,
    pub access: Access,
    /// Its place among the operands that the text names; `None` for an implicit one.
    pub place: Option<u8>,
    /// The operand is one half of a register.
    pub is_half: bool,
}

impl Touch {
    /// Whether the instruction computes with the value. A partial write only keeps it.
    pub fn is_input(&self) -> bool {
        matches!(self.access, Access::Read | Access::ReadWrite)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub address: u64,
    pub instruction: Instruction,
    /// `None` for data and for an invalid instruction.
    pub class: Option<Class>,
    pub is_data: bool,
    pub is_indexed: bool,
    pub groups: Groups,
    touches: Range<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Steps {
    pub all: Vec<Step>,
    touches: Vec<Touch>,
}

impl Steps {
    pub fn new(listing: &Listing, rows: Range<usize>) -> Steps {
        let (mut all, mut touches) = (Vec::with_capacity(rows.len()), Vec::with_capacity(4 * rows.len()));
        for row in listing.rows(rows) {
            let (first, mut is_indexed) = (touches.len(), false);
            for (place, used) in (0..).zip(row.banked().operands()) {
                let place = (!used.is_implicit()).then_some(place);
                let is_half = matches!(used.operand, Operand::Registers { half: Some(_), .. });
                let mut add = |registers: Registers, access| {
                    touches.extend((registers.file != RegisterFile::Null).then_some(Touch {
                        registers,
                        access,
                        place,
                        is_half,
                    }));
                };
                is_indexed |= used.is_indexed;
                // Of a compare-and-swap's data or a ray's address, only a part is written.
                let access = if used.access == Access::ReadWrite { Access::Read } else { used.access };
                match used.operand {
                    Operand::Registers { registers, .. } => add(registers, access),
                    Operand::Address(address) => address.parts().for_each(|part| add(part, access)),
                    _ => {}
                }
                if used.access == Access::ReadWrite {
                    used.written().ranges().iter().for_each(|part| add(*part, Access::Write));
                }
            }
            let (instruction, class) = (row.instruction, row.instruction.class());
            let groups = groups(&instruction, &touches[first..]);
            let (address, is_data) = (row.address, class.is_none() && listing.is_data(&row));
            all.push(Step {
                address,
                instruction,
                class,
                is_data,
                is_indexed,
                groups,
                touches: first as u32..touches.len() as u32,
            });
        }
        Steps { all, touches }
    }

    #[inline]
    pub fn touches(&self, step: usize) -> &[Touch] {
        let Range { start, end } = self.all[step].touches;
        &self.touches[start as usize..end as usize]
    }

    pub fn writes_exec(&self, step: usize) -> bool {
        self.touches(step).iter().any(|touch| touch.access.writes() && touch.registers.file == RegisterFile::Exec)
    }

    /// What a step does to one register, over all its operands.
    pub fn access(&self, step: usize, register: Register) -> Option<Access> {
        let own = self.touches(step).iter().filter(|touch| touch.registers.contains(register));
        own.map(|touch| touch.access).reduce(|a, b| if a == b { a } else { Access::ReadWrite })
    }

    /// One more than the highest number that is used in a file.
    pub fn extent(&self, file: RegisterFile) -> u32 {
        let own = self.touches.iter().filter(|touch| touch.registers.file == file);
        own.map(|touch| touch.registers.end().into()).max().unwrap_or(0)
    }
}

fn groups(instruction: &Instruction, touches: &[Touch]) -> Groups {
    let (Some(opcode), Some(class)) = (instruction.opcode(), instruction.class()) else { return Groups::default() };
    let mut groups = Groups::of(opcode);
    let has_scalars = |count| {
        touches
            .iter()
            .any(|own| own.place.is_some() && !own.registers.file.is_per_lane() && own.registers.count == count)
    };
    match class {
        Class::ScalarAlu => groups.add_if(true, Groups::SALU),
        Class::Matrix => groups.add_if(true, Groups::MATRIX),
        Class::ScalarMemory => groups.add_if(true, Groups::SMEM),
        Class::Export => groups.add_if(true, Groups::EXPORT),
        Class::VectorAlu => {
            groups.add_if(true, Groups::VALU);
            groups.add_if(instruction.forms().any(|form| form.suffix == Suffix::Dpp), Groups::DPP);
            groups.add_if(shifts_result(instruction, touches), Groups::SHIFTS_RESULT);
        }
        Class::VectorMemory => {
            groups.add_if(true, Groups::VMEM);
            groups.add_if(has_scalars(4) && has_scalars(1), Groups::SCALAR_OFFSET);
        }
        Class::Lds => {
            groups.add_if(true, Groups::LDS);
            groups.add_if(instruction.raises().contains(Counter::Exp), Groups::GDS);
        }
        Class::Wait | Class::Control => {}
    }
    groups
}

/// Whether SDWA or OPSEL puts the result elsewhere than in the low bits.
fn shifts_result(instruction: &Instruction, touches: &[Touch]) -> bool {
    let is_partial = || touches.iter().any(|touch| touch.access == Access::PartialWrite);
    let may = instruction.forms().any(|form| form.suffix == Suffix::Sdwa || form.suffix == Suffix::E64 && is_partial());
    let sources = || instruction.sites().filter(|site| site.slot.is_operand() && !site.slot.is_result).count();
    may && instruction.sites().any(|site| match &site.slot.kind {
        Kind::Named(slot) => {
            slot.quirks.any(NamedQuirks::SELECTS_RESULT) && instruction.words.read(&slot.field) != slot.default.into()
        }
        Kind::BitList(list) => {
            list.picks_halves
                && usize::from(list.count) > sources()
                && site.is_set(list.bits[usize::from(list.count) - 1])
        }
        _ => false,
    })
}
