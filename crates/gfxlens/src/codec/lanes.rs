//! Patterns that say which lane reads which: DPP, DPP8 and `ds_swizzle_b32`.

use alloc::format;
use alloc::string::String;

use super::simple::print_reserved;
use super::{Coder, Site, documented};
use crate::asm::{Encoder, Fault};
use crate::bits::Bits;
use crate::check::{Code, Findings};
use crate::print::Printer;
use crate::tables::{Feature, Rules, Slot};

/// Reads `count` lane numbers of `width` bits each, the first into the lowest bits.
fn parse_lanes(encoder: &mut Encoder, count: u32, width: u32) -> Result<u32, Fault> {
    (0..count).try_fold(0, |lanes, index| {
        if index > 0 {
            encoder.text.expect(',')?;
        }
        Ok(lanes | (encoder.text.integer_in(0..=(1 << width) - 1)? as u32) << (index * width))
    })
}

fn parse_lane_list(encoder: &mut Encoder, count: u32, width: u32) -> Result<u32, Fault> {
    encoder.text.expect('[')?;
    let lanes = parse_lanes(encoder, count, width)?;
    encoder.text.expect(']').map(|_| lanes)
}

fn quad(value: u32) -> impl Iterator<Item = u32> {
    (0..4).map(move |lane| value >> (2 * lane) & 3)
}

const LAST_QUAD_PERM: u32 = 0xff;
const BROADCASTS: core::ops::Range<u32> = 0x150..0x160;

pub(super) struct DppControl;

impl Coder for DppControl {
    fn print(&self, site: Site, out: &mut Printer) {
        match (site.arg(0), site.named(site.arg(0))) {
            (value @ ..=LAST_QUAD_PERM, _) => out.list("quad_perm:[", quad(value), b']'),
            (_, Some(named)) => out.text(named.name),
            (value, None) => print_reserved(value, out),
        }
    }

    fn check(&self, site: Site, findings: &mut Findings) {
        let value = site.arg(0);
        findings.carry(&site.slot.args[..1]);
        if value > LAST_QUAD_PERM && site.named(value).is_none() {
            findings.reserved_value(site, site.bits(0), value);
        } else if site.form.rules.any(Rules::BROADCAST_ONLY)
            && !site.form.rules.any(Rules::UNSUPPORTED)
            && !BROADCASTS.contains(&value)
        {
            let message = format_args!(
                "DPP on 64-bit operands can only broadcast one lane of each row: DPP_CTRL must be 0x150 to 0x15f."
            );
            findings.add(Code::UnsupportedModifier, site.bits(0), message);
        }
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        let value = if encoder.text.keyword("quad_perm") {
            Some(parse_lane_list(encoder, 4, 2)?)
        } else {
            encoder.named(slot.values, false)?
        };
        value.map_or(Ok(false), |value| encoder.put(slot.args[0], value))
    }

    fn meaning(&self, site: Site, _: usize) -> String {
        match site.named(site.arg(0)) {
            Some(value) => documented(value),
            None if site.arg(0) <= LAST_QUAD_PERM => {
                format!("{}: the lanes that each group of four reads", site.text())
            }
            None => "reserved".into(),
        }
    }
}

/// DPP8's eight lanes. The argument is the first one's field.
pub(super) struct Lanes;

impl Coder for Lanes {
    fn print(&self, site: Site, out: &mut Printer) {
        out.list("dpp8:[", site.own_args().map(|(_, span)| site.instruction.words.get(span)), b']');
    }

    fn check(&self, site: Site, findings: &mut Findings) {
        findings.carry(&core::array::from_fn::<_, 8, _>(|lane| site.slot.args[0].nth(lane)));
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        if !encoder.text.keyword(slot.keyword.as_str()) {
            return Ok(false);
        }
        let lanes = parse_lane_list(encoder, 8, 3)?;
        (0..8).try_fold(true, |_, lane| encoder.put(slot.args[0].nth(lane), lanes >> (3 * lane) & 7))
    }

    fn meaning(&self, site: Site, lane: usize) -> String {
        format!("lane {lane} reads lane {}", site.instruction.words.get(site.slot.args[0].nth(lane)))
    }
}

/// The offset of `ds_swizzle_b32`, read as the pattern that it stands for.
#[derive(Clone, Copy)]
enum Pattern {
    Fft(u32),
    Rotate {
        right: u32,
        lanes: u32,
    },
    Quad(u32),
    /// A lane reads lane `(own & and | or) ^ xor`.
    Masks {
        and: u32,
        or: u32,
        xor: u32,
    },
    Unnamed(u32),
}

const ALL_LANES: u32 = 31;

impl Pattern {
    fn of(site: Site) -> Self {
        let (value, can_rotate) = (site.value(), site.target().has(Feature::SWIZZLE_ROTATE));
        match value {
            0xe000.. if can_rotate => Self::Fft(value & ALL_LANES),
            0xc000.. if can_rotate => Self::Rotate { right: value >> 10 & 1, lanes: value >> 5 & ALL_LANES },
            0x8000..=0x80ff => Self::Quad(value & 0xff),
            0x8100.. => Self::Unnamed(value),
            _ => Self::Masks { and: value & ALL_LANES, or: value >> 5 & ALL_LANES, xor: value >> 10 },
        }
    }

    /// The value that the pattern's text assembles to.
    fn value(self) -> u32 {
        match self {
            Self::Fft(value) => 0xe000 | value,
            Self::Rotate { right, lanes } => 0xc000 | right << 10 | lanes << 5,
            Self::Quad(lanes) => 0x8000 | lanes,
            Self::Masks { and, or, xor } => {
                let kept = and & !or;
                kept | ((or ^ xor) & !kept) << 5 | (xor & kept) << 10
            }
            Self::Unnamed(value) => value,
        }
    }

    fn print(self, out: &mut Printer) {
        let mut call = |name, values: &[u32]| out.list(name, values.iter().copied(), b')');
        match self {
            Self::Fft(value) => call("swizzle(FFT,", &[value]),
            Self::Rotate { right, lanes } => call("swizzle(ROTATE,", &[right, lanes]),
            Self::Masks { and: ALL_LANES, or: 0, xor } if xor.is_power_of_two() => call("swizzle(SWAP,", &[xor]),
            Self::Masks { and: ALL_LANES, or: 0, xor: xor @ 1.. } if (xor + 1).is_power_of_two() => {
                call("swizzle(REVERSE,", &[xor + 1])
            }
            Self::Masks { and: and @ ..ALL_LANES, or, xor: 0 } if (32 - and).is_power_of_two() && or < 32 - and => {
                call("swizzle(BROADCAST,", &[32 - and, or]);
            }
            Self::Masks { and, or, xor } => {
                let (from_zero, from_one) = (or ^ xor, (and | or) ^ xor);
                out.str("swizzle(BITMASK_PERM,\"");
                (0..5)
                    .rev()
                    .for_each(|bit| out.byte(b"0pi1"[((from_zero >> bit & 1) * 2 + (from_one >> bit & 1)) as usize]));
                out.str("\")");
            }
            Self::Quad(lanes) => out.list("swizzle(QUAD_PERM,", quad(lanes), b')'),
            Self::Unnamed(value) => out.decimal(value),
        }
    }

    fn parse(encoder: &mut Encoder) -> Result<Self, Fault> {
        let mode = encoder.text.word().to_ascii_uppercase();
        let can_rotate = encoder.target.has(Feature::SWIZZLE_ROTATE);
        encoder.text.expect(',')?;
        let mut group = |low, high| {
            let size = encoder.text.integer_in(low..=high)? as u32;
            if size.is_power_of_two() { Ok(size) } else { Err(encoder.fault("the size of a group is a power of two")) }
        };
        Ok(match mode.as_str() {
            "SWAP" => Self::Masks { and: ALL_LANES, or: 0, xor: group(1, 16)? },
            "REVERSE" => Self::Masks { and: ALL_LANES, or: 0, xor: group(2, 32)? - 1 },
            "BROADCAST" => {
                let size = group(2, 32)?;
                encoder.text.expect(',')?;
                Self::Masks { and: 32 - size, or: encoder.text.integer_in(0..=i64::from(size) - 1)? as u32, xor: 0 }
            }
            "QUAD_PERM" => Self::Quad(parse_lanes(encoder, 4, 2)?),
            "FFT" if can_rotate => Self::Fft(parse_lanes(encoder, 1, 5)?),
            "ROTATE" if can_rotate => {
                let right = parse_lanes(encoder, 1, 1)?;
                encoder.text.expect(',')?;
                Self::Rotate { right, lanes: parse_lanes(encoder, 1, 5)? }
            }
            "BITMASK_PERM" => {
                encoder.text.expect('"')?;
                let letters = encoder.text.word();
                if letters.len() != 5 || !letters.bytes().all(|letter| b"01pi".contains(&letter)) {
                    return Err(encoder.fault("the mask is five of the letters 0, 1, p and i"));
                }
                let mask = |wanted: &[u8]| {
                    letters.bytes().fold(0, |mask, letter| mask << 1 | u32::from(wanted.contains(&letter)))
                };
                encoder.text.expect('"')?;
                Self::Masks { and: mask(b"pi"), or: mask(b"1"), xor: mask(b"i") }
            }
            _ => {
                return Err(
                    encoder.fault(format!("{} has no swizzle mode `{mode}`", encoder.target.processor().name()))
                );
            }
        })
    }
}

pub(super) struct Swizzle;

impl Coder for Swizzle {
    fn print(&self, site: Site, out: &mut Printer) {
        if site.value() != 0 {
            out.str("offset:");
            Pattern::of(site).print(out);
        }
    }

    fn check(&self, site: Site, findings: &mut Findings) {
        findings.carry(&site.slot.args);
        let canonical = Pattern::of(site).value();
        let wrong = canonical ^ site.value();
        for span in &site.slot.args[..2] {
            if wrong >> span.low & span.max() != 0 {
                let message = format_args!("Assemblers write this pattern as the offset {canonical:#x}.");
                findings.add(Code::NotCanonical, Bits::of(&[*span]), message);
            }
        }
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        if !encoder.text.keyword(slot.keyword.as_str()) {
            return Ok(false);
        }
        if !encoder.text.call("swizzle") {
            let value = encoder.text.integer_in(0..=0xffff)?;
            return encoder.put_joined(&slot.args, value as u32);
        }
        let pattern = Pattern::parse(encoder)?;
        encoder.text.expect(')')?;
        encoder.put_joined(&slot.args, pattern.value())
    }

    fn meaning(&self, site: Site, _: usize) -> String {
        Printer::string(|out| Pattern::of(site).print(out))
    }
}
