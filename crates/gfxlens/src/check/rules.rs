//! The rules that concern several operands at once.

use alloc::format;

use super::{Code, Findings, Status};
use crate::bits::{Bits, Words};
use crate::codec::{Register, Site, is_multisample};
use crate::decode::Instruction;
use crate::explain::Role;
use crate::operand::{FIRST_VGPR, LITERAL, Operand, VCC, m0, special_class};
use crate::tables::{BlockKind, Codec, Encoding, Feature, Flags, Form, Rules, Suffix};
use crate::target::WaveSize;

/// `scalars` is at least the number of sources that are scalar registers or the literal.
#[inline]
pub(super) fn check(instruction: &Instruction, scalars: u32, findings: &mut Findings) {
    let Some(form) = instruction.halves[0].form() else { return };
    if let Some(second) = instruction.halves[1].form() {
        dual(instruction, [form, second], findings);
        constant_bus(instruction, findings);
    } else if form.suffix != Suffix::None && (scalars > 1 || form.rules.any(Rules::READS_VCC.with(Rules::READS_M0))) {
        constant_bus(instruction, findings);
    }
    let rare = Rules::UNSUPPORTED
        .with(Rules::APART_FROM_C)
        .with(Rules::MULTISAMPLE)
        .with(Rules::ACCUMULATES)
        .with(Rules::LOW_SCALARS)
        .with(Rules::SHORT_TWIN);
    if form.rules.any(rare) {
        rare_rules(instruction, form, findings);
    }
}

fn rare_rules(instruction: &Instruction, form: &'static Form, findings: &mut Findings) {
    let (mnemonic, gpu) = (instruction.mnemonic().unwrap_or_default(), instruction.target.processor().name());
    let modifier = |keyword| instruction.sites_of(form).find(|site| site.keyword() == keyword);
    if form.rules.any(Rules::UNSUPPORTED) {
        let extension = form
            .layout()
            .blocks()
            .find(|block| block.kind == BlockKind::Extension)
            .map_or("", |block| block.name.as_str());
        let marker = form.layout().fields().find(|field| field.name.as_str() == "SRC0").map(|field| field.bits());
        let message = format_args!("SRC0 announces {extension}, but {mnemonic} has no such form on {gpu}.");
        findings.add(Code::UnsupportedForm, marker.unwrap_or_default(), message);
    }
    if form.rules.any(Rules::MULTISAMPLE)
        && let Some(dim) = modifier("dim").filter(|dim| !is_multisample(dim.value()))
    {
        findings.add(
            Code::ImageDimension,
            dim.bits(0),
            format_args!("{mnemonic} needs one of the two MSAA values in DIM."),
        );
    }
    if form.rules.any(Rules::ACCUMULATES)
        && let Some(select) = modifier("dst_sel").filter(|select| select.value() != select.slot.default.into())
    {
        let message = format_args!("{mnemonic} reads its destination too, so DST_SEL must be DWORD.");
        findings.add(Code::UnsupportedModifier, select.bits(0), message);
    }
    if form.rules.any(Rules::SHORT_TWIN)
        && modifier("op_sel").is_none_or(|list| list.value() == 0)
        && sources(instruction, form).all(|source| Register::at(source).code < FIRST_VGPR + 128)
    {
        let message =
            format_args!("The text of {mnemonic} does not name its form, and assemblers pick the 32-bit one.");
        findings.add(Code::NotCanonical, Bits::range(31, 26), message);
    }
    if form.rules.any(Rules::LOW_SCALARS) {
        let is_scalar = |site: &Site| match Register::at(*site).operand(*site) {
            Operand::Special => special_class(site.arg(0), site.target()) != Flags::NULL,
            operand => matches!(operand, Operand::Sgpr(_)),
        };
        for (index, source) in sources(instruction, form).enumerate().filter(|(_, site)| is_scalar(site)) {
            for list in ["op_sel", "op_sel_hi"].into_iter().filter_map(modifier).filter(|list| list.is_set(index)) {
                let (field, source) = (list.field(index), source.field(0));
                let message = format_args!(
                    "{field} picks the high half of {source}, but {gpu} reads only the low half of a scalar pair."
                );
                findings.add(Code::UnsupportedModifier, list.bits(index), message);
            }
        }
    }
    if form.rules.any(Rules::APART_FROM_C) {
        overlap(instruction, form, findings);
    }
}

#[inline]
fn sources<'a>(instruction: &'a Instruction, form: &'static Form) -> impl Iterator<Item = Site<'a>> {
    let is_source = |site: &Site| {
        (site.slot.codec.is_register() || site.slot.codec == Codec::Literal) && !site.slot.is(Flags::WRITTEN)
    };
    instruction.sites_of(form).take_while(|site| site.slot.is(Flags::OPERAND)).filter(is_source)
}

fn result<'a>(instruction: &'a Instruction, form: &'static Form) -> Option<Site<'a>> {
    instruction.sites_of(form).find(|site| site.slot.is(Flags::WRITTEN))
}

/// A matrix product of more than four registers writes its result in passes, while it still reads C.
fn overlap(instruction: &Instruction, form: &'static Form, findings: &mut Findings) {
    let (Some(result), Some(c)) = (result(instruction, form), sources(instruction, form).nth(2)) else { return };
    let (written, read) = (Register::at(result), Register::at(c));
    if read.code >= FIRST_VGPR && read.overlaps(written) && read != written && written.count > 4 {
        findings.add_with(Code::OperandOverlap, c.bits(0), || {
            format!(
                "Matrix C is {}, but it must be the result's registers, {}, or none of them.",
                read.text(c),
                written.text(result)
            )
        });
    }
}

/// A vector instruction reads scalar registers and its literal over one bus, which carries one or two values.
fn constant_bus(instruction: &Instruction, findings: &mut Findings) {
    let target = instruction.target;
    let rules = instruction.forms().fold(Rules::NONE, |rules, form| rules.with(form.rules));
    let limit = if target.has(Feature::TWO_SCALARS) && !rules.any(Rules::ONE_SCALAR) { 2 } else { 1 };
    // Each value is a code and a size: s0 and s[0:1] count as two.
    let (mut values, mut count) = ([(0, 0); 8], 0);
    let mut read = |value| {
        if !values[..count].contains(&value) {
            values[count % 8] = value;
            count += 1;
        }
        count
    };
    if rules.any(Rules::READS_VCC) {
        // A dual select reads one register; other instructions imply the pair, in either wave size.
        read((VCC, if instruction.forms().count() == 2 { 1 } else { 2 }));
    }
    if rules.any(Rules::READS_M0) {
        read((m0(target), 1));
    }
    let mut blamed = Bits::default();
    for site in instruction.forms().flat_map(|form| sources(instruction, form)) {
        let value = if site.slot.codec == Codec::Literal {
            (LITERAL, 1)
        } else {
            let register = Register::at(site);
            match register.operand(site) {
                Operand::Vgpr(_) | Operand::Integer(_) | Operand::Float(_) => continue,
                Operand::Literal | Operand::Literal64 => (register.code, register.count.min(2)),
                Operand::Special => match special_class(register.code, target) {
                    Flags::NULL | Flags::LDS => continue,
                    Flags::M0 if rules.any(Rules::WRITES_LANE) && limit == 1 && site.field(0).ends_with('1') => {
                        continue;
                    }
                    Flags::STATE => (register.code, 1),
                    _ => (register.code, register.count),
                },
                Operand::Sgpr(_) | Operand::Ttmp(_) => (register.code, register.count),
            }
        };
        // An implied operand has no bits to blame, so the blame stays with the one before it.
        blamed = if site.slot.args[0].is_present() && !matches!(site.slot.codec, Codec::Literal) {
            site.bits(0)
        } else {
            blamed
        };
        if read(value) > limit {
            let (mnemonic, gpu) = (site.mnemonic(), target.processor().name());
            let limit = if limit == 1 { "one value" } else { "two values" };
            let message = format_args!(
                "On {gpu}, {mnemonic} can read only {limit} from scalar registers and the literal, implied ones included. Move one to a VGPR."
            );
            return findings.add(Code::ConstantBus, blamed, message);
        }
    }
}

/// Whether the fields of a VOPD3 pair, moved to the VOPD fields of the same names, make the same legal text.
fn fits_short_pair(long: &Instruction) -> bool {
    let is_short_pair = |encoding: &&Encoding| encoding.is_dual() && encoding.layout().dwords == 2;
    let Some(short) = long.target.processor().encodings().iter().find(is_short_pair) else { return false };
    let mut words = Words::default();
    for field in short.layout().fields() {
        let Some(own) = long.layout_fields().find(|own| own.name == field.name) else { continue };
        // VDSTY loses its lowest bit there.
        let dropped = if field.role == Role::Destination { own.spans[0].width - field.spans[0].width } else { 0 };
        words.set(field.spans[0], long.words.get(own.spans[0]) >> dropped);
    }
    short.guard.impose(&mut words);
    let is_same = |short: &Instruction| {
        short.mnemonics().eq(long.mnemonics()) && short.status() == Status::Ok && short.text() == long.text()
    };
    long.target.decode(words.bytes()).as_ref().is_some_and(is_same)
}

/// The halves of a dual instruction read through shared ports, so their VGPRs must lie in different banks.
fn dual(instruction: &Instruction, forms: [&'static Form; 2], findings: &mut Findings) {
    let target = instruction.target;
    if target.wave() == WaveSize::Wave64 {
        findings.add(
            Code::DualWaveSize,
            Bits::range(31, 26),
            format_args!("Dual instructions run only in waves of 32 lanes."),
        );
    }
    let is_long = forms[0].size().base > 8;
    let is_unchecked = is_long && forms.iter().any(|form| form.rules.any(Rules::PREFERS_LONG));
    if forms[0].rules.any(Rules::PREFERS_LONG)
        && !is_long
        && !instruction.has_literal()
        && !forms[1].rules.any(Rules::READS_VCC)
    {
        findings.add(
            Code::NotCanonical,
            Bits::range(31, 26),
            format_args!("LLVM's assembler encodes this pair as VOPD3."),
        );
    }
    if is_long && fits_short_pair(instruction) {
        findings.add(
            Code::NotCanonical,
            Bits::range(31, 24),
            format_args!("This pair fits in VOPD, which assemblers prefer."),
        );
    }
    let [x, y] = forms.map(|form| {
        sources(instruction, form).chain(result(instruction, form).filter(|_| form.rules.any(Rules::ACCUMULATES)))
    });
    let both_move = forms.iter().all(|form| form.rules.any(Rules::MOVES)) && target.has(Feature::SHARED_MOV_BANK);
    let vgprs = |site: &Site| {
        Some(Register::at(*site)).filter(|register| site.slot.codec != Codec::Literal && register.code >= FIRST_VGPR)
    };
    for (port, (x, y)) in x.zip(y).enumerate().filter(|_| !(both_move || is_unchecked)) {
        let (Some(a), Some(b)) = (vgprs(&x), vgprs(&y)) else { continue };
        let banks = if port == 2 && !is_long { 2 } else { 4 };
        let collide = (0..a.count).any(|offset| (a.code + offset) % banks == b.code % banks);
        if collide && !(a == b && target.has(Feature::SHARED_DUAL_VGPR)) {
            findings.add_with(Code::DualBank, y.bits(0), || {
                format!(
                    "{} of X and {} of Y are read together, so their numbers must differ modulo {banks}.",
                    a.text(x),
                    b.text(y)
                )
            });
        }
    }
    if let [Some(x), Some(y)] = forms.map(|form| result(instruction, form))
        && Register::at(x).overlaps(Register::at(y))
    {
        findings.add(Code::OperandOverlap, y.bits(0), format_args!("X and Y must write different registers."));
    }
}
