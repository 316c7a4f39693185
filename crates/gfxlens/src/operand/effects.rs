//! What an instruction does: its operands with their access, its flow, its unit and its counters.

use core::fmt;

use super::list::RegisterList;
use super::site::Site;
use super::value::Operand;
use crate::decode::{Instruction, Op};
use crate::isa::codes::FIRST_VGPR;
use crate::isa::effects::{Access, Class, Counters, Effects, Flow, Implicit, Portion, Side, Usage};
use crate::isa::form::Form;
use crate::isa::register::{Register, RegisterFile, Registers};

/// An operand, and what the instruction does with it. It is displayed as its text.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct UsedOperand<'a> {
    /// Its value.
    pub operand: Operand,
    /// Whether it is read or written.
    pub access: Access,
    /// M0 is added to the register's number, as in `v_movrels_b32`, so another register may be the one in use.
    pub is_indexed: bool,
    /// 1 in the Y half of a dual instruction, and otherwise 0.
    pub operation: usize,
    portion: Portion,
    pub(crate) site: Option<Site<'a>>,
}

impl UsedOperand<'_> {
    /// Whether the text leaves it out, as it does SCC and EXEC.
    pub fn is_implicit(&self) -> bool {
        self.site.is_none()
    }

    /// The registers that are written. A compare-and-swap returns a value in the lower half of its data only.
    pub fn written(&self) -> RegisterList {
        let mut list = RegisterList::EMPTY;
        if self.access.writes() {
            add(&mut list, self.operand, self.portion);
        }
        list
    }
}

#[inline(always)]
fn add(list: &mut RegisterList, operand: Operand, portion: Portion) {
    match (operand, portion) {
        (Operand::Registers { registers, .. }, Portion::LowerHalf) => {
            list.insert(Registers { count: registers.count.div_ceil(2), ..registers })
        }
        (Operand::Registers { registers, .. }, _) => list.insert(registers),
        (Operand::Address(address), Portion::Ray) => address.parts().skip(2).take(2).for_each(|part| list.insert(part)),
        (Operand::Address(address), _) => address.parts().for_each(|part| list.insert(part)),
        _ => {}
    }
}

impl fmt::Debug for UsedOperand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("UsedOperand")
            .field("operand", &self.operand)
            .field("access", &self.access)
            .finish_non_exhaustive()
    }
}

/// A word after the operands, such as `clamp` or `offset:16`. It is displayed as its text.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Modifier<'a> {
    /// Its keyword, or the name of its field where it has none: `offset`, `OMOD`.
    pub name: &'static str,
    /// Its value.
    pub value: Operand,
    pub(crate) site: Site<'a>,
}

impl fmt::Debug for Modifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Modifier").field("name", &self.name).field("value", &self.value).finish_non_exhaustive()
    }
}

impl Instruction {
    /// The operands in the order of the text, and then the implicit ones. An invalid instruction has none.
    ///
    /// Like the other effects, this never allocates.
    pub fn operands(&self) -> impl Iterator<Item = UsedOperand<'_>> {
        self.with_vgpr_msb(0).operands()
    }

    /// The modifiers that the text shows. The others have their defaults.
    pub fn modifiers(&self) -> impl Iterator<Item = Modifier<'_>> {
        let shown = self.sites().filter(|site| self.is_known() && !site.slot.is_operand() && !site.is_omitted());
        shown.filter_map(|site| {
            let name = if site.slot.keyword.is_empty() { site.field() } else { site.keyword() };
            Some(Modifier { name, value: site.read()?, site })
        })
    }

    /// The registers whose values matter to it, implicit ones too. One that it writes only in part is among them.
    #[inline(always)]
    pub fn reads(&self) -> RegisterList {
        self.with_vgpr_msb(0).side(Side::Reads)
    }

    /// The registers that it can change, implicit ones too.
    #[inline(always)]
    pub fn writes(&self) -> RegisterList {
        self.with_vgpr_msb(0).side(Side::Writes)
    }

    /// Where the wave goes next; `None` for an invalid instruction.
    #[inline]
    pub fn flow(&self) -> Option<Flow> {
        self.effects(self.ops[0]).map(|effects| effects.flow)
    }

    /// The unit that runs it; `None` for an invalid instruction.
    #[inline]
    pub fn class(&self) -> Option<Class> {
        self.effects(self.ops[0]).map(|effects| effects.class)
    }

    /// The wait counters that it raises until it is done.
    pub fn raises(&self) -> Counters {
        self.effects(self.ops[0]).map(|effects| effects.counters).unwrap_or_default()
    }

    /// Whether it is `s_endpgm` or one of its kin.
    pub fn ends_program(&self) -> bool {
        self.flow() == Some(Flow::End)
    }

    /// Its registers under a selection of `s_set_vgpr_msb`. A [listing](crate::listing::Row) knows the selection.
    ///
    /// Two bits of `msb` each, from the lowest, extend the first, second and third source and the result.
    #[inline]
    pub fn with_vgpr_msb(&self, msb: u8) -> Banked<'_> {
        Banked { instruction: self, msb }
    }

    #[inline]
    pub(crate) fn effects(&self, op: Op) -> Option<&'static Effects> {
        Effects::of(op.form, &self.words).filter(|_| self.is_known())
    }
}

/// An instruction whose VGPRs have their real numbers, up to 1023.
#[derive(Clone, Copy, Debug)]
pub struct Banked<'a> {
    instruction: &'a Instruction,
    msb: u8,
}

impl<'a> Banked<'a> {
    /// See [`Instruction::operands`].
    pub fn operands(self) -> impl Iterator<Item = UsedOperand<'a>> {
        let [x, y] = self.operations();
        let explicit = move |operation, (form, effects)| {
            self.explicit(form, effects).filter_map(move |(site, usage)| {
                let (Usage { access, portion, is_indexed }, operand) = (*usage, site.banked(site.read()?, self.msb));
                Some(UsedOperand { operand, access, is_indexed, operation, portion, site: Some(site) })
            })
        };
        let implicit = move |operation, own: &Implicit| {
            let (operand, access) = (Operand::plain(self.implicit(own)), own.access);
            UsedOperand { operand, access, is_indexed: false, operation, portion: Portion::All, site: None }
        };
        let [of_x, of_y] = [x, y].map(|own| own.map_or(&[][..], |(_, effects)| effects.implicit()));
        let is_new = move |own: &&Implicit| of_x.iter().all(|other| other.file != own.file);
        let of_both = of_x.iter().map(|own| (0, own)).chain(of_y.iter().filter(is_new).map(|own| (1, own)));
        let (mut first, mut second) = (x.map(|own| explicit(0, own)), y.map(|own| explicit(1, own)));
        // `flat_map` would copy each half's whole iterator several times.
        let both = core::iter::from_fn(move || first.as_mut()?.next().or_else(|| second.as_mut()?.next()));
        both.chain(of_both.map(move |(operation, own)| implicit(operation, own)))
    }

    /// See [`Instruction::reads`].
    #[inline(never)]
    pub fn reads(self) -> RegisterList {
        self.side(Side::Reads)
    }

    /// See [`Instruction::writes`].
    #[inline(never)]
    pub fn writes(self) -> RegisterList {
        self.side(Side::Writes)
    }

    #[inline(always)]
    fn side(self, side: Side) -> RegisterList {
        if self.msb == 0 { self.instruction.list_quietly(side, || self.list(side)) } else { self.list(side) }
    }

    /// The long way: slot by slot.
    fn list(self, side: Side) -> RegisterList {
        let is_wanted = |access: Access| if side == Side::Reads { access.reads() } else { access.writes() };
        let portion = |usage: &Usage| if side == Side::Reads { Portion::All } else { usage.portion };
        let mut list = RegisterList::EMPTY;
        let operations = self.operations();
        for &(form, effects) in operations.iter().flatten() {
            for (site, usage) in self.explicit(form, effects).filter(|(_, usage)| is_wanted(usage.access)) {
                if let Some(operand) =
                    site.slot.register().map_or_else(|| site.read(), |slot| Some(site.read_register(slot)))
                {
                    add(&mut list, site.banked(operand, self.msb), portion(usage));
                }
            }
        }
        for (_, effects) in operations.iter().flatten() {
            effects
                .implicit()
                .iter()
                .filter(|own| is_wanted(own.access))
                .for_each(|own| list.insert(self.implicit(own)));
        }
        if side == Side::Reads && list.contains(Register::new(RegisterFile::LdsDirect, 0)) {
            list.insert(Registers::new(RegisterFile::M0, 0, 1));
        }
        list
    }

    /// The second is only there in a dual instruction.
    #[inline(always)]
    fn operations(self) -> [Option<(&'static Form, &'static Effects)>; 2] {
        let first = self.operation(self.instruction.ops[0]);
        [first, first.and(self.operation(self.instruction.ops[1]))]
    }

    #[inline(always)]
    fn operation(self, op: Op) -> Option<(&'static Form, &'static Effects)> {
        Some((op.form()?, self.instruction.effects(op)?))
    }

    #[inline(always)]
    fn explicit(
        self,
        form: &'static Form,
        effects: &Effects,
    ) -> impl Iterator<Item = (Site<'a>, &'static Usage)> + use<'a> {
        effects
            .usages()
            .iter()
            .zip(self.instruction.sites_of(form).filter(|site| site.slot.is_operand()))
            .map(|(usage, site)| (site, usage))
    }

    #[inline(always)]
    fn implicit(self, implicit: &Implicit) -> Registers {
        Registers::new(implicit.file, 0, implicit.counts[self.instruction.target.wave() as usize])
    }
}

impl Site<'_> {
    /// The slot's operand with the real numbers of its VGPRs.
    #[inline]
    pub fn banked(self, mut operand: Operand, msb: u8) -> Operand {
        if msb != 0
            && let (Operand::Registers { registers, .. }, Some(slot)) = (&mut operand, self.slot.register())
            && let Some(bank) = slot.bank.filter(|_| registers.file == RegisterFile::Vector)
        {
            registers.first += u16::from(msb >> (2 * bank as u8) & 3) * FIRST_VGPR as u16;
        }
        operand
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_way_lists_what_the_long_way_does() {
        // The short way takes modifiers too, so each case is also tried with some other bits.
        let mut rng = fastrand::Rng::with_seed(2);
        let stirred = |case: Instruction| {
            let mut words = case.words;
            words.bytes_mut().iter_mut().for_each(|byte| *byte ^= rng.u8(..) & rng.u8(..) & rng.u8(..) & rng.u8(..));
            case.target.decode(words.bytes()).into_iter().chain([case])
        };
        for case in crate::decode::quiet_cases().flat_map(stirred) {
            for (side, short) in [(Side::Reads, case.reads()), (Side::Writes, case.writes())] {
                assert_eq!(short.ranges(), case.with_vgpr_msb(0).list(side).ranges(), "{case}");
            }
        }
    }
}
