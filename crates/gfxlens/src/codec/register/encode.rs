//! Reads a register or a constant from assembly into its fields.

use alloc::format;

use super::{ABS, ACC, CODE, HALF, NEG, Register, SCALAR, SEXT, VECTOR, dropped_bits, has_half_in_number};
use crate::asm::{Encoder, Fault, Number, Source, Typed};
use crate::codec::literal::encode_constant;
use crate::operand::{FIRST_VGPR, VCC, first_ttmp, special_class, ttmp_count};
use crate::tables::{Codec, Flags, Slot};

pub(super) fn parse(slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
    if slot.codec == Codec::BufferAddress && encoder.text.eat_word("off") {
        encoder.expect_sizes(slot, [0].into());
        return Ok(true);
    }
    if slot.codec == Codec::Register && slot.is(Flags::STALE_LDS) && encoder.text.eat_word("src_lds_direct") {
        return encoder.put(slot.args[CODE], crate::operand::LDS);
    }
    let Some(mut source) = encoder.text.source(encoder.target)? else { return Ok(false) };
    if !encoder.is_dual() {
        fold_modifiers(slot, &mut source);
    }
    for (is_given, arg, name) in
        [(source.neg, NEG, "negation"), (source.abs, ABS, "absolute value"), (source.sext, SEXT, "sext")]
    {
        if is_given && (slot.codec != Codec::Register || !slot.args[arg].is_present()) {
            return Err(encoder.fault(format!("this operand takes no {name} here")));
        } else if is_given {
            encoder.put(slot.args[arg], 1)?;
        }
    }
    match source.typed {
        Typed::Constant(_) if !slot.is(Flags::CONSTANT) => Ok(false),
        Typed::Constant(constant) => {
            let code = encode_constant(constant, slot, encoder)?;
            encode_scalar(slot, code, encoder)
        }
        Typed::Register(register, half) => encode_register(slot, register, half, encoder),
    }
}

/// A form without modifier bits takes `neg` and `abs` of a float by changing the float. A pair does not:
/// it has a longer form with the bits, or refuses them.
fn fold_modifiers(slot: &Slot, source: &mut Source) {
    if let Typed::Constant(constant) = &mut source.typed
        && let Number::Float(value) = &mut constant.number
        && !slot.args[NEG].is_present()
    {
        *value = if core::mem::take(&mut source.abs) { value.abs() } else { *value };
        *value = if core::mem::take(&mut source.neg) { -*value } else { *value };
    }
}

fn encode_scalar(slot: &'static Slot, code: u32, encoder: &mut Encoder) -> Result<bool, Fault> {
    let (span, dropped) = (slot.args[CODE], dropped_bits(slot));
    let holds_scalars =
        span.width == 9 || slot.args[SCALAR].is_present() || slot.is(Flags::SGPR.with(Flags::M0).with(Flags::NULL));
    if !holds_scalars || code >> dropped > span.max() {
        return Ok(false);
    }
    if code & ((1 << dropped) - 1) != 0 {
        return Err(encoder.fault(format!("these registers must start at a multiple of {}", 1 << dropped)));
    }
    encoder.put(slot.args[SCALAR], slot.args[SCALAR].max())?;
    encoder.put(span, code >> dropped)
}

fn encode_register(
    slot: &'static Slot,
    register: Register,
    half: Option<bool>,
    encoder: &mut Encoder,
) -> Result<bool, Fault> {
    let (args, target) = (&slot.args, encoder.target);
    // `null` and the read-only values have any size.
    let is_sized = register.code >= FIRST_VGPR
        || register.code < first_ttmp(target) + ttmp_count(target)
        || !special_class(register.code, target).any(Flags::NULL.with(Flags::STATE));
    if is_sized {
        encoder.expect_sizes(slot, [register.count].into());
    }
    if half.is_some() && !args[HALF].is_present() {
        return Err(encoder.fault("this operand is a whole register, not a half"));
    }
    match slot.codec {
        Codec::Vcc => return Ok(register.code == VCC),
        Codec::CompareResult if register.code == VCC => return Ok(true),
        Codec::CompareResult => _ = encoder.put(args[1], 1)?,
        _ => {}
    }
    let Some(mut number) = register.code.checked_sub(FIRST_VGPR) else {
        return encode_scalar(slot, register.code, encoder);
    };
    let acc = args[ACC];
    let takes_vectors = slot.is(VECTOR) || matches!(slot.codec, Codec::BufferAddress | Codec::ImageData);
    if !takes_vectors || register.acc != slot.is(Flags::AGPR) && !acc.is_present() {
        return Ok(false);
    }
    encoder
        .put(acc, u32::from(register.acc) & acc.max())
        .map_err(|_| encoder.fault("these operands must all be VGPRs, or all be accumulator registers"))?;
    if has_half_in_number(slot) {
        if number > 127 {
            return Err(encoder.fault("a 32-bit form reaches the 16-bit halves of v0 to v127 only"));
        }
        number |= u32::from(half == Some(true)) << 7;
    } else if let Some(high) = half {
        encoder.put(args[HALF], high.into())?;
    }
    if slot.codec == Codec::DualResult {
        if number % 2 == encoder.words.get(args[1]) {
            return Err(
                encoder.fault("one result of a dual instruction must be an even register, and the other an odd one")
            );
        }
        number /= 2;
    }
    encoder.put(args[CODE], if args[CODE].width == 9 { number + FIRST_VGPR } else { number })
}
