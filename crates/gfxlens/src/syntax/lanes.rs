//! Patterns that say which lane reads which: DPP, DPP8 and `ds_swizzle_b32`.

use alloc::format;

use super::cursor::Fault;
use super::printer::Printer;
use super::reader::{Parsed, Reader};
use crate::isa::processor::Feature;
use crate::isa::values::Values;
use crate::operand::{Operand, Swizzle};

const ALL_LANES: u8 = Swizzle::ALL_LANES;

pub(super) fn print_lanes(open: &str, lanes: &[u8], close: u8, out: &mut Printer) {
    out.list(open, lanes.iter().map(|lane| u32::from(*lane)), close);
}

/// `N` numbers up to `most`, with commas between them.
fn parse_numbers<const N: usize>(most: u8, reader: &mut Reader) -> Result<[u8; N], Fault> {
    let mut numbers = [0; N];
    for (index, number) in numbers.iter_mut().enumerate() {
        if index > 0 {
            reader.text.expect(',')?;
        }
        *number = reader.text.integer_in(0..=most.into())? as u8;
    }
    Ok(numbers)
}

/// The lane that each of a group of `N` reads, in brackets.
pub(super) fn parse_lanes<const N: usize>(reader: &mut Reader) -> Result<[u8; N], Fault> {
    reader.text.expect('[')?;
    let lanes = parse_numbers(N as u8 - 1, reader)?;
    reader.text.expect(']').map(|_| lanes)
}

pub(super) fn parse_dpp_control(values: Values, reader: &mut Reader) -> Parsed {
    if reader.text.keyword("quad_perm") {
        return Ok(Some(Operand::QuadLanes(parse_lanes(reader)?)));
    }
    Ok(reader.named(values, false)?.map(Operand::unnamed))
}

pub(super) fn print_swizzle(pattern: Swizzle, out: &mut Printer) {
    let mut call = |name, values: &[u8]| print_lanes(name, values, b')', out);
    match pattern {
        Swizzle::Fft(mask) => call("swizzle(FFT,", &[mask]),
        Swizzle::Rotate { right, lanes } => call("swizzle(ROTATE,", &[right.into(), lanes]),
        Swizzle::Quad(lanes) => call("swizzle(QUAD_PERM,", &lanes),
        Swizzle::Masks { and: ALL_LANES, or: 0, xor } if xor.is_power_of_two() => call("swizzle(SWAP,", &[xor]),
        Swizzle::Masks { and: ALL_LANES, or: 0, xor: xor @ 1.. } if (xor + 1).is_power_of_two() => {
            call("swizzle(REVERSE,", &[xor + 1])
        }
        Swizzle::Masks { and: and @ ..ALL_LANES, or, xor: 0 } if (32 - and).is_power_of_two() && or < 32 - and => {
            call("swizzle(BROADCAST,", &[32 - and, or]);
        }
        Swizzle::Masks { and, or, xor } => {
            let (from_zero, from_one) = (or ^ xor, (and | or) ^ xor);
            out.str("swizzle(BITMASK_PERM,\"");
            for bit in (0..5).rev() {
                out.byte(b"0pi1"[usize::from((from_zero >> bit & 1) * 2 + (from_one >> bit & 1))]);
            }
            out.str("\")");
        }
        Swizzle::Unnamed(value) => out.decimal(value.into()),
    }
}

pub(super) fn parse_swizzle(reader: &mut Reader) -> Result<Swizzle, Fault> {
    if !reader.text.call("swizzle") {
        return Ok(Swizzle::Unnamed(reader.text.integer_in(0..=0xffff)? as u16));
    }
    let pattern = parse_pattern(reader)?;
    reader.text.expect(')').map(|_| pattern)
}

fn parse_pattern(reader: &mut Reader) -> Result<Swizzle, Fault> {
    let (mode, can_rotate) = (reader.text.word().to_ascii_uppercase(), reader.target.has(Feature::SWIZZLE_ROTATE));
    reader.text.expect(',')?;
    let mut group = |low, high| {
        let size = reader.text.integer_in(low..=high)? as u8;
        if size.is_power_of_two() { Ok(size) } else { Err(reader.fault("the size of a group is a power of two")) }
    };
    let one = |most, reader: &mut Reader| parse_numbers(most, reader).map(|[number]| number);
    Ok(match mode.as_str() {
        "SWAP" => Swizzle::Masks { and: ALL_LANES, or: 0, xor: group(1, 16)? },
        "REVERSE" => Swizzle::Masks { and: ALL_LANES, or: 0, xor: group(2, 32)? - 1 },
        "BROADCAST" => {
            let size = group(2, 32)?;
            reader.text.expect(',')?;
            Swizzle::Masks { and: 32 - size, or: one(size - 1, reader)?, xor: 0 }
        }
        "QUAD_PERM" => Swizzle::Quad(parse_numbers(3, reader)?),
        "FFT" if can_rotate => Swizzle::Fft(one(ALL_LANES, reader)?),
        "ROTATE" if can_rotate => {
            let right = one(1, reader)? == 1;
            reader.text.expect(',')?;
            Swizzle::Rotate { right, lanes: one(ALL_LANES, reader)? }
        }
        "BITMASK_PERM" => {
            reader.text.expect('"')?;
            let letters = reader.text.word();
            if letters.len() != 5 || !letters.bytes().all(|letter| b"01pi".contains(&letter)) {
                return Err(reader.fault("the mask is five of the letters 0, 1, p and i"));
            }
            let mask =
                |wanted: &[u8]| letters.bytes().fold(0, |mask, letter| mask << 1 | u8::from(wanted.contains(&letter)));
            reader.text.expect('"')?;
            Swizzle::Masks { and: mask(b"pi"), or: mask(b"1"), xor: mask(b"i") }
        }
        _ => return Err(reader.fault(format!("{} has no swizzle mode `{mode}`", reader.target.processor().name()))),
    })
}
