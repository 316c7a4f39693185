//! The sources and the result of an operation, as the rules count them.

use crate::decode::Instruction;
use crate::isa::form::Form;
use crate::isa::register::Registers;
use crate::isa::slot::Kind;
use crate::operand::Site;

/// The registers and constants in the sources' places.
#[inline]
pub(super) fn sources<'a>(instruction: &'a Instruction, form: &'static Form) -> impl Iterator<Item = Site<'a>> {
    let is_source =
        |site: &Site| matches!(site.slot.kind, Kind::Register(_) | Kind::Literal { .. }) && !site.slot.is_result;
    instruction.sites_of(form).take_while(|site| site.slot.is_operand()).filter(is_source)
}

pub(super) fn result<'a>(instruction: &'a Instruction, form: &'static Form) -> Option<Site<'a>> {
    instruction.sites_of(form).find(|site| site.slot.is_result)
}

/// The slot's vector or accumulator registers, if it names any.
pub(super) fn lane_registers(site: Site) -> Option<Registers> {
    site.read()?.lane_registers()
}
