//! What can be wrong with an operand that is registers, or a constant in their place.

use alloc::format;
use alloc::string::{String, ToString};

use super::constants::check_constant;
use super::findings::{Findings, NoteKind};
use crate::isa::bits::Span;
use crate::isa::codes::{OperandCode, file_size, is_available};
use crate::isa::processor::{Feature, Limit};
use crate::isa::register::{Register, RegisterFile, Registers};
use crate::isa::slot::{Alignment, Classes, Extent, Numbering, Quirks, RegisterSlot, Type};
use crate::operand::{Operand, Site};
use crate::syntax::signature::accepted;

const EXEC_HI: Register = Register::new(RegisterFile::Exec, 1);

pub(super) fn check_register(site: Site, slot: &RegisterSlot, findings: &mut Findings) {
    let operand = site.read_register(slot);
    match (slot.numbering, &slot.extent) {
        (Numbering::Vcc, _) => return,
        _ if operand == Operand::Off => return,
        (Numbering::VccUnless { chosen }, _) => {
            findings.carry(&[chosen]);
            if !site.is_set(chosen) {
                return;
            }
            if operand.registers().is_some_and(|own| own.start() == Register::new(RegisterFile::Vcc, 0)) {
                let message = format_args!("SD is set and SDST names VCC, which assemblers write by clearing both.");
                findings.add(NoteKind::NotCanonical, chosen.bits(), message);
            }
        }
        (_, &Extent::BufferAddress { offen, idxen, addr64 })
            if site.is_set(addr64) && (site.is_set(offen) || site.is_set(idxen)) =>
        {
            let message = format_args!("ADDR64 cannot be set together with OFFEN or IDXEN.");
            findings.add(NoteKind::UnsupportedModifier, addr64.bits(), message);
        }
        _ => {}
    }
    findings.carry(&[slot.code, slot.neg, slot.abs, slot.sext, slot.scalar]);
    let class = match operand {
        Operand::Registers { registers, .. } if registers.file.is_per_lane() => {
            findings.carry(&[slot.half, slot.acc]);
            check_vector(site, registers, slot.alignment, slot.code, findings);
            RegisterSlot::VECTOR
        }
        Operand::Registers { registers, .. } if registers.file.prefix().is_some() => {
            let (alignment, size) =
                (registers.count.next_power_of_two().min(4), file_size(registers.file, site.target().processor()));
            check_tuple(registers, alignment.into(), size, slot.code, findings);
            Classes::SGPR
        }
        Operand::Registers { registers, .. } => match check_named(site, slot, registers, findings) {
            Some(class) => class,
            None => return,
        },
        Operand::Constant { constant, .. } => {
            check_constant(site, slot, constant, findings);
            if !constant.is_inline() {
                return;
            }
            Classes::CONSTANT
        }
        Operand::Reserved { code, .. } => {
            return report_missing(
                site,
                code.into(),
                OperandCode::elsewhere(code.into(), site.target().processor()),
                findings,
            );
        }
        _ => return,
    };
    let is_exec_hi = || operand.registers().is_some_and(|own| own.start() == EXEC_HI);
    if !slot.can_be(class) || slot.quirks.any(Quirks::NOT_EXEC_HI) && is_exec_hi() {
        findings.add_with(NoteKind::WrongRegisterClass, site.bits(), || {
            let (field, mnemonic, takes) = (site.field(), site.mnemonic(), accepted(slot, site.target()));
            format!("{field} is {}, but {mnemonic} takes {takes} there.", site.bare_text())
        });
    }
}

/// Checks that a tuple of vector registers fits in the file and starts where it may.
pub(super) fn check_vector(
    site: Site,
    registers: Registers,
    alignment: Alignment,
    span: Span,
    findings: &mut Findings,
) {
    let is_aligned = alignment == Alignment::Even || alignment == Alignment::ByLength && registers.count > 1;
    let step = if is_aligned && site.target().has(Feature::ALIGNED_VGPRS) { 2 } else { 1 };
    check_tuple(registers, step, Limit::ADDRESSABLE_VGPRS.on(site.target().processor()), span, findings);
}

#[inline]
fn check_tuple(registers: Registers, step: u32, size: u32, span: Span, findings: &mut Findings) {
    if u32::from(registers.first) & (step - 1) != 0 {
        let message = format_args!("{registers} must start at a multiple of {step}.");
        findings.add(NoteKind::MisalignedTuple, span.bits(), message);
    } else if u32::from(registers.end()) > size {
        let message = format_args!("{registers} runs past the last register of its kind, number {}.", size - 1);
        findings.add(NoteKind::TupleOutOfRange, span.bits(), message);
    }
}

/// Returns the classes of which the slot must have one, unless the operand is wrong in any slot.
fn check_named(site: Site, slot: &RegisterSlot, registers: Registers, findings: &mut Findings) -> Option<Classes> {
    let (Registers { file, first, count }, start) = (registers, registers.start());
    if file == RegisterFile::XnackMask && !is_available(start, site.target()) {
        report_missing(site, OperandCode::Register(start).code(site.target().processor())?, Some(start), findings);
        return None;
    }
    // Where a constant can stand, so can any read-only value. Elsewhere only the 32-bit ones are registers.
    let fits = match file.class() {
        Classes::NULL => true,
        Classes::STATE if slot.ty == Type::Mask => true,
        Classes::STATE if slot.can_be(Classes::CONSTANT) => {
            count == 1 || count == 2 && (file, first) != (RegisterFile::ScratchBase, 1)
        }
        Classes::STATE => count == 1 && file != RegisterFile::Aperture,
        _ => count == 1 || count == 2 && registers.pair_name().is_some(),
    };
    if !fits {
        findings.add_with(NoteKind::MisalignedTuple, site.bits(), || {
            format!(
                "{} needs an operand of {} bits, and none starts at {}.",
                site.field(),
                32 * u32::from(count),
                name(start)
            )
        });
        return None;
    }
    // LLVM takes the read-only values wherever it takes an inline constant.
    let is_like_constant =
        file.class().any(Classes::STATE.with(Classes::NULL)) && !slot.quirks.any(Quirks::NUMBERS_ONLY);
    Some(if is_like_constant { file.class().with(Classes::CONSTANT) } else { file.class() })
}

#[cold]
fn report_missing(site: Site, code: u32, elsewhere: Option<Register>, findings: &mut Findings) {
    let gpu = site.target().processor().name();
    let kind = if elsewhere.is_some() { NoteKind::UnavailableOperand } else { NoteKind::ReservedOperand };
    findings.add_with(kind, site.bits(), || match (site.field(), elsewhere.map(name)) {
        (field, Some(name)) => {
            format!("{field} is {code}, the code of {name} on other targets, but {gpu} has no such operand.")
        }
        (field, None) => format!("{field} is {code}, which stands for no operand there on {gpu}."),
    });
}

/// As an operand.
fn name(register: Register) -> String {
    register.named().map_or_else(|| register.to_string(), |named| named.name.as_str().into())
}
