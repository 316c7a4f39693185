//! The rules that concern several operands at once.

use super::dual;
use super::findings::{Findings, NoteKind};
use super::sources::{lane_registers, result, sources};
use crate::decode::Instruction;
use crate::isa::bits::{Bits, Span};
use crate::isa::codes::OperandCode;
use crate::isa::form::{Form, Rules, Suffix};
use crate::isa::processor::{Feature, WaveSize};
use crate::isa::register::{Register, RegisterFile};
use crate::isa::slot::{BitList, Classes, Kind, NamedQuirks, Quirks};
use crate::isa::values::{MATRIX_FORMAT_FACTS, Values};
use crate::operand::{Constant, Operand, Site};

/// `scalars` is at least the number of sources that are scalar registers or the literal.
#[inline]
pub(super) fn check(instruction: &Instruction, scalars: u32, findings: &mut Findings) {
    let Some(form) = instruction.ops[0].form() else { return };
    if let Some(second) = instruction.ops[1].form() {
        dual::check(instruction, [form, second], findings);
        constant_bus(instruction, findings);
    } else if form.suffix != Suffix::None && (scalars > 1 || form.rules.any(Rules::READS_VCC.with(Rules::READS_M0))) {
        constant_bus(instruction, findings);
    }
    type Rule = fn(&Instruction, &'static Form, &mut Findings);
    const RARE: [(Rules, Rule); 8] = [
        (Rules::UNSUPPORTED, unsupported),
        (Rules::WHOLE_RESULT, whole_result),
        (Rules::SHORT_TWIN, short_twin),
        (Rules::LOW_SCALARS, low_scalars),
        (Rules::APART_FROM_C, apart_from_c),
        (Rules::WAVE32, wave32),
        (Rules::SCALE_FORMATS, scale_formats),
        (Rules::AMD_ONLY, amd_only),
    ];
    RARE.iter().filter(|(rule, _)| form.rules.any(*rule)).for_each(|(_, check)| check(instruction, form, findings));
}

fn unsupported(instruction: &Instruction, form: &'static Form, findings: &mut Findings) {
    let (mnemonic, gpu) = (instruction.mnemonic().unwrap_or_default(), instruction.target.processor().name());
    let extension = form.tiling().extension().unwrap_or_default();
    let message = format_args!("SRC0 announces {extension}, but {mnemonic} has no such form on {gpu}.");
    findings.add(NoteKind::UnsupportedForm, form.tiling().marker.bits(), message);
}

fn opcode_bits(instruction: &Instruction) -> Bits {
    instruction.encoding_def().map_or(Bits::range(31, 0), |encoding| Bits::of(&encoding.opcodes.field))
}

fn wave32(instruction: &Instruction, _: &'static Form, findings: &mut Findings) {
    if instruction.target.wave() == WaveSize::Wave64 {
        let message = format_args!("{} runs only in waves of 32 lanes.", instruction.mnemonic().unwrap_or_default());
        findings.add(NoteKind::UnsupportedForm, opcode_bits(instruction), message);
    }
}

fn amd_only(instruction: &Instruction, _: &'static Form, findings: &mut Findings) {
    let (mnemonic, encoding) = (instruction.mnemonic().unwrap_or_default(), instruction.encoding().unwrap_or_default());
    let gpu = instruction.target.processor().name();
    let message = format_args!("AMD documents {mnemonic} in {encoding} on {gpu}, but LLVM does not have this opcode.");
    findings.add(NoteKind::NotInLlvm, opcode_bits(instruction), message);
}

fn scale_formats(instruction: &Instruction, form: &'static Form, findings: &mut Findings) {
    let named = |table| instruction.sites_of(form).filter(move |site| site.slot.values() == Some(table));
    let value = |site: Site| site.bits().read(instruction.bytes()) as usize;
    let mut formats = named(Values::MATRIX_FORMAT).map(|site| match site.read() {
        Some(Operand::Named { value, .. }) => MATRIX_FORMAT_FACTS.get(value as usize).is_some_and(|own| own.bits == 4),
        _ => false,
    });
    let is_small = [(); 2].map(|()| formats.next() == Some(true));
    let mut scales = named(Values::SCALE_FORMAT);
    let Some((a, b)) = scales.next().zip(scales.next()) else { return };
    if let Some((scale, _)) = [a, b].into_iter().zip(is_small).find(|&(scale, is_small)| value(scale) != 0 && !is_small)
    {
        let message = format_args!("{} must be 0 (E8M0) unless its matrix holds FP4.", scale.field());
        findings.add(NoteKind::UnsupportedModifier, scale.bits(), message);
    } else if is_small == [true; 2] && value(a) != value(b) {
        let message = format_args!("Two matrices of FP4 must have scales of the same format.");
        findings.add(NoteKind::UnsupportedModifier, b.bits(), message);
    }
}

fn whole_result(instruction: &Instruction, form: &'static Form, findings: &mut Findings) {
    for site in instruction.sites_of(form) {
        if let Kind::Named(slot) = &site.slot.kind
            && slot.quirks.any(NamedQuirks::SELECTS_RESULT)
            && instruction.words.read(&slot.field) != slot.default.into()
        {
            let message = format_args!("{} reads its destination too, so DST_SEL must be DWORD.", site.mnemonic());
            findings.add(NoteKind::UnsupportedModifier, site.bits(), message);
        }
    }
}

/// The lists whose bits pick the high half of an operand.
fn half_lists(form: &'static Form) -> impl Iterator<Item = &'static BitList> {
    form.slots()
        .filter_map(|slot| if let Kind::BitList(list) = &slot.kind { Some(list) } else { None })
        .filter(|list| list.picks_halves)
}

fn short_twin(instruction: &Instruction, form: &'static Form, findings: &mut Findings) {
    if half_lists(form).all(|list| instruction.words.join(&list.bits) == 0)
        && sources(instruction, form).filter_map(lane_registers).all(|registers| registers.first < 128)
    {
        let mnemonic = instruction.mnemonic().unwrap_or_default();
        let message =
            format_args!("The text of {mnemonic} does not name its form, and assemblers pick the 32-bit one.");
        findings.add(NoteKind::NotCanonical, Bits::range(31, 26), message);
    }
}

/// The bit is harmless, and AMD's own kernels set it. But the text then names a register that is not read.
fn low_scalars(instruction: &Instruction, form: &'static Form, findings: &mut Findings) {
    let is_scalar = |site: &Site| match site.read() {
        Some(Operand::Registers { registers, .. }) => {
            !matches!(registers.file, RegisterFile::Vector | RegisterFile::Trap | RegisterFile::Null)
        }
        other => matches!(other, Some(Operand::Reserved { .. })),
    };
    for (index, source) in sources(instruction, form).enumerate().filter(|(_, site)| is_scalar(site)) {
        for bit in half_lists(form).map(|list| list.bits[index]).filter(|bit| source.is_set(*bit)) {
            let (field, source, gpu) =
                (source.field_at(bit.bits()), source.field(), instruction.target.processor().name());
            let message = format_args!(
                "{field} picks the high half of {source}, but {gpu} gives a scalar pair's first register to both halves."
            );
            findings.add(NoteKind::IgnoredBits, bit.bits(), message);
        }
    }
}

/// A matrix product of more than four registers writes its result in passes, while it still reads C.
fn apart_from_c(instruction: &Instruction, form: &'static Form, findings: &mut Findings) {
    if let Some(c) = sources(instruction, form).nth(2)
        && let Some((written, read)) = result(instruction, form).and_then(lane_registers).zip(lane_registers(c))
        && read.overlaps(written)
        && read != written
        && written.count > 4
    {
        let message =
            format_args!("Matrix C is {read}, but it must be the result's registers, {written}, or none of them.");
        findings.add(NoteKind::OperandOverlap, c.bits(), message);
    }
}

/// What comes over the constant bus, and how many registers it takes: s0 and s[0:1] count as two values.
type BusValue = (OperandCode, u32);

/// A vector instruction reads scalar registers and its literal over one bus, which carries one or two values.
fn constant_bus(instruction: &Instruction, findings: &mut Findings) {
    let target = instruction.target;
    let rules = instruction.forms().fold(Rules::NONE, |rules, form| rules.with(form.rules));
    let limit = if target.has(Feature::TWO_SCALARS) && !rules.any(Rules::ONE_SCALAR) { 2 } else { 1 };
    let (mut values, mut count) = ([(OperandCode::Reserved, 0); 4], 0);
    let mut read = |value: BusValue| {
        if !values[..count].contains(&value) {
            values[count] = value;
            count += 1;
        }
        count
    };
    let first_of = |file| OperandCode::Register(Register::new(file, 0));
    if rules.any(Rules::READS_VCC) {
        // The pair is implied in either wave size, so `vcc_lo` as a source counts beside it.
        read((first_of(RegisterFile::Vcc), 2));
    }
    if rules.any(Rules::READS_M0) {
        read((first_of(RegisterFile::M0), 1));
    }
    let mut blamed = Span::ABSENT;
    for site in instruction.forms().flat_map(|form| sources(instruction, form)) {
        let Some(value) = bus_value(site, limit) else { continue };
        // An implied operand has no bits to blame, so the blame stays with the one before it.
        blamed = site.slot.register().map(|slot| slot.code).filter(|code| code.is_present()).unwrap_or(blamed);
        if read(value) > limit {
            let (mnemonic, gpu) = (site.mnemonic(), target.processor().name());
            let limit = if limit == 1 { "one value" } else { "two values" };
            let message = format_args!(
                "On {gpu}, {mnemonic} can read only {limit} from scalar registers and the literal, implied ones included. Move one to a VGPR."
            );
            return findings.add(NoteKind::ConstantBus, blamed.bits(), message);
        }
    }
}

fn bus_value(site: Site, limit: usize) -> Option<BusValue> {
    let Some(slot) = site.slot.register() else { return Some((OperandCode::Literal, 1)) };
    let count = site.register_count(slot);
    match site.read_register(slot) {
        Operand::Constant { constant: Constant::Literal64(_), .. } => Some((OperandCode::Literal64, count.min(2))),
        Operand::Constant { constant, .. } => (!constant.is_inline()).then_some((OperandCode::Literal, count.min(2))),
        Operand::Registers { registers, .. } => match registers.file.class() {
            Classes::VGPR | Classes::AGPR | Classes::NULL | Classes::LDS => None,
            Classes::M0 if slot.quirks.any(Quirks::LANE_NUMBER) && limit == 1 => None,
            Classes::STATE => Some((OperandCode::Register(registers.start()), 1)),
            _ => Some((OperandCode::Register(registers.start()), count)),
        },
        // A reserved code has a note of its own, and nothing is known of what it would read.
        _ => None,
    }
}
