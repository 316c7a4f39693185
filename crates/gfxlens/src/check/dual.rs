//! The rules of dual instructions, whose halves read through shared ports.

use alloc::format;

use super::findings::{Findings, NoteKind, Status};
use super::sources::{lane_registers, result, sources};
use crate::decode::Instruction;
use crate::isa::bits::{Bits, Words};
use crate::isa::effects::Access;
use crate::isa::encoding::{Encoding, encodings};
use crate::isa::field::Role;
use crate::isa::form::{Form, Rules};
use crate::isa::processor::{Feature, WaveSize};

pub(super) fn check(instruction: &Instruction, forms: [&'static Form; 2], findings: &mut Findings) {
    if instruction.target.wave() == WaveSize::Wave64 {
        let message = format_args!("Dual instructions run only in waves of 32 lanes.");
        findings.add(NoteKind::DualWaveSize, Bits::range(31, 26), message);
    }
    let ([x, y], is_long) = (forms.map(|form| form.rules), forms[0].size().base > 8);
    if forms[0].prefers_long(instruction.target.llvm())
        && !is_long
        && !instruction.has_literal()
        && !y.any(Rules::READS_VCC)
    {
        let message = format_args!("LLVM's assembler encodes this pair as VOPD3.");
        findings.add(NoteKind::NotCanonical, Bits::range(31, 26), message);
    }
    if is_long && fits_short_pair(instruction) {
        let message = format_args!("This pair fits in VOPD, which assemblers prefer.");
        findings.add(NoteKind::NotCanonical, Bits::range(31, 24), message);
    }
    let both_move = x.any(Rules::MOVES) && y.any(Rules::MOVES) && instruction.target.has(Feature::SHARED_MOV_BANK);
    if !(both_move || is_long && x.with(y).any(Rules::PREFERS_LONG)) {
        check_banks(instruction, forms, is_long, findings);
    }
    if let [Some(x), Some(y)] = forms.map(|form| result(instruction, form))
        && lane_registers(x).zip(lane_registers(y)).is_some_and(|(x, y)| x.overlaps(y))
    {
        findings.add(NoteKind::OperandOverlap, y.bits(), format_args!("X and Y must write different registers."));
    }
}

/// The VGPRs that go through one port must lie in different banks. An accumulator takes the third source's.
fn check_banks(instruction: &Instruction, forms: [&'static Form; 2], is_long: bool, findings: &mut Findings) {
    let [x, y] = [0, 1].map(|index| {
        let usage = instruction.effects(instruction.ops[index]).and_then(|effects| effects.usages().first());
        let accumulates = usage.is_some_and(|usage| usage.access == Access::ReadWrite);
        sources(instruction, forms[index]).chain(result(instruction, forms[index]).filter(|_| accumulates))
    });
    for (port, (x, y)) in x.zip(y).enumerate() {
        let Some((a, b)) = lane_registers(x).zip(lane_registers(y)) else { continue };
        let banks = if port == 2 && !is_long { 2 } else { 4 };
        let collide = a.iter().any(|register| register.number % banks == b.first % banks);
        if collide && !(a == b && instruction.target.has(Feature::SHARED_DUAL_VGPR)) {
            findings.add_with(NoteKind::DualBank, y.bits(), || {
                format!("{a} of X and {b} of Y are read together, so their numbers must differ modulo {banks}.")
            });
        }
    }
}

/// Whether the fields of a VOPD3 pair, moved to the VOPD fields of the same names, make the same legal pair.
fn fits_short_pair(long: &Instruction) -> bool {
    let is_short_pair = |encoding: &&Encoding| encoding.is_dual() && encoding.tiling().dwords == 2;
    let Some(short) = encodings(long.target.processor()).iter().find(is_short_pair) else { return false };
    let mut words = Words::default();
    for field in short.tiling().fields() {
        let Some(own) = long.field_defs().find(|own| own.name == field.name) else { continue };
        // VDSTY loses its lowest bit there.
        let dropped = if field.role == Role::Destination { own.spans[0].width - field.spans[0].width } else { 0 };
        words.set(field.spans[0], long.words.get(own.spans[0]) >> dropped);
    }
    short.guard.impose(&mut words);
    let is_same = |short: &Instruction| {
        let [a, b] = [short, long].map(|pair| pair.sites().filter(|site| !site.is_omitted()).map(|site| site.read()));
        short.opcodes().eq(long.opcodes()) && a.eq(b) && short.status() == Status::Ok
    };
    long.target.decode(words.bytes()).as_ref().is_some_and(is_same)
}
