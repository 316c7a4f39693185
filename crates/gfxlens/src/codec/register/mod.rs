//! Operands that are registers or constants, with their input modifiers.

mod encode;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::literal::{check_constant, print_constant};
use super::simple::print_reserved;
use super::{Coder, Site, image};
use crate::asm::{Encoder, Fault};
use crate::check::{Code, Findings};
use crate::operand::{FIRST_VGPR, Operand, VCC, sgpr_count, special, special_class, ttmp_count};
use crate::print::Printer;
use crate::tables::{Codec, Feature, Flags, Slot, Type, Values};
use crate::target::{Target, WaveSize};

// The arguments of a register slot. Codecs that size their operand from other fields have those in 1 to 3.
const CODE: usize = 0;
const NEG: usize = 1;
const ABS: usize = 2;
const SEXT: usize = 3;
const HALF: usize = 4;
const ACC: usize = 5;
const SCALAR: usize = 6;

const EXEC_HI: u32 = 127;
const FLAT_SCRATCH_BASE: u32 = 230;
const APERTURES: core::ops::RangeInclusive<u32> = 235..=238;

const VECTOR: Flags = Flags::VGPR.with(Flags::AGPR);

/// An operand's code, and how many registers it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Register {
    pub code: u32,
    /// 0 for an address that is `off`.
    pub count: u32,
    /// A vector code names an accumulator register.
    pub acc: bool,
}

/// Whether the half of a 16-bit VGPR is the top bit of its number.
#[inline]
fn has_half_in_number(slot: &Slot) -> bool {
    slot.args[CODE].contains(slot.args[HALF])
}

/// Narrow scalar fields leave out the low bits, which alignment makes zero.
#[inline]
fn dropped_bits(slot: &Slot) -> u32 {
    7u32.saturating_sub(slot.args[CODE].width.into())
}

impl Register {
    pub fn vgprs(first: u32, count: u32) -> Self {
        Self { code: FIRST_VGPR + first, count, acc: false }
    }

    #[inline(always)]
    fn plain(site: Site) -> Self {
        let (slot, raw) = (site.slot, site.arg(CODE));
        let mut code = if slot.args[CODE].width == 9 {
            raw
        } else if slot.is(VECTOR) && !site.is_set(SCALAR) {
            raw + FIRST_VGPR
        } else {
            raw << dropped_bits(slot)
        };
        if has_half_in_number(slot) && code >= FIRST_VGPR {
            code &= !128;
        }
        let count = match site.target().wave() {
            WaveSize::Wave64 if slot.ty == Type::Mask => 2,
            WaveSize::Wave64 if slot.is(Flags::PER_WAVE) => slot.count.div_ceil(2),
            _ => slot.count,
        };
        Self { code, count: count.into(), acc: slot.is(Flags::AGPR) || site.is_set(ACC) }
    }

    pub fn at(site: Site) -> Self {
        let plain = Self::plain(site);
        let mask = site.target().wave().lanes() / 32;
        match site.slot.codec {
            Codec::StatusRegister => Self { count: plain.count + site.arg(1), ..plain },
            Codec::MatrixRegister => {
                // Formats 2 and 3 have six bits for each value, and format 4 has four.
                let eighths = match site.instruction.words.join(&site.slot.args[1..4]) {
                    2 | 3 => 6,
                    4 => 4,
                    _ => 8,
                };
                Self { count: plain.count * eighths / 8, ..plain }
            }
            Codec::DualResult => Self::vgprs(site.arg(CODE) * 2 + 1 - site.arg(1), plain.count),
            Codec::CompareResult if !site.is_set(1) => Self { code: VCC, ..plain },
            Codec::BufferAddress => Self::vgprs(site.arg(CODE), (site.arg(1) + site.arg(2) + 2 * site.arg(3)).min(2)),
            Codec::ImageData => Self { acc: plain.acc, ..Self::vgprs(site.arg(CODE), image::data_size(site)) },
            Codec::Vcc => Self { code: VCC, count: mask, acc: false },
            _ => plain,
        }
    }

    #[inline]
    pub fn operand(self, site: Site) -> Operand {
        Operand::of(self.code, site.target())
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.acc == other.acc && self.code < other.code + other.count && other.code < self.code + self.count
    }

    #[inline]
    fn print_range(self, first: u32, out: &mut Printer) {
        if self.count == 1 {
            out.decimal(first);
        } else {
            out.byte(b'[');
            out.decimal(first);
            out.byte(b':');
            out.decimal(first + self.count - 1);
            out.byte(b']');
        }
    }

    #[inline]
    pub fn print(self, site: Site, out: &mut Printer) {
        match self.operand(site) {
            Operand::Vgpr(first) => {
                out.byte(if self.acc { b'a' } else { b'v' });
                self.print_range(first + out.vgpr_base, out);
            }
            Operand::Sgpr(first) => {
                out.byte(b's');
                self.print_range(first, out);
            }
            Operand::Ttmp(first) => {
                out.str("ttmp");
                self.print_range(first, out);
            }
            Operand::Special => self.print_special(site.target(), out),
            constant => print_constant(site, constant, out),
        }
    }

    fn print_special(self, target: Target, out: &mut Printer) {
        let pair = || Values::REGISTER_PAIR.get(target.processor(), self.code).filter(|_| self.count > 1);
        let elsewhere =
            || Values::REGISTER.all().iter().find(|value| u32::from(value.value) == self.code && self.code > 125);
        match pair().or_else(|| Values::REGISTER.get(target.processor(), self.code)).or_else(elsewhere) {
            Some(value) => out.text(value.name),
            None => print_reserved(self.code, out),
        }
    }

    pub fn text(self, site: Site) -> String {
        Printer::string(|out| self.print(site, out))
    }

    /// Checks that a tuple of vector registers fits in the file and starts where it may.
    pub fn check_vector(self, site: Site, arg: crate::bits::Span, findings: &mut Findings) {
        let is_aligned_like_tuple = self.count > 1 && !site.slot.is(Flags::ODD) || site.slot.is(Flags::EVEN);
        let alignment = if is_aligned_like_tuple && site.target().has(Feature::ALIGNED_VGPRS) { 2 } else { 1 };
        // With s_set_vgpr_msb a tuple can run on into the next 256 registers.
        let limit = if site.target().has(Feature::VGPR_MSB) { 1024 } else { 256 };
        self.check_tuple(site, arg, self.code - FIRST_VGPR, alignment, limit, findings);
    }

    #[inline]
    fn check_tuple(
        self,
        site: Site,
        arg: crate::bits::Span,
        first: u32,
        alignment: u32,
        limit: u32,
        findings: &mut Findings,
    ) {
        if first & (alignment - 1) != 0 {
            let message = format_args!("{} must start at a multiple of {alignment}.", Lazy(self, site));
            findings.add(Code::MisalignedTuple, arg.bits(), message);
        } else if first + self.count > limit {
            let message =
                format_args!("{} runs past the last register of its kind, number {}.", Lazy(self, site), limit - 1);
            findings.add(Code::TupleOutOfRange, arg.bits(), message);
        }
    }

    fn check_special(self, site: Site, findings: &mut Findings) -> Option<Flags> {
        let (target, code) = (site.target(), self.code);
        if special(code, target).is_none() {
            let gpu = target.processor().name();
            match Values::REGISTER.all().iter().find(|value| u32::from(value.value) == code) {
                Some(value) => {
                    let (field, name) = (site.field(CODE), value.name.as_str());
                    let message = format_args!(
                        "{field} is {code}, the code of {name} on other targets, but {gpu} has no such operand."
                    );
                    findings.add(Code::UnavailableOperand, site.bits(CODE), message);
                }
                None => {
                    let message =
                        format_args!("{} is {code}, which stands for no operand there on {gpu}.", site.field(CODE));
                    findings.add(Code::ReservedOperand, site.bits(CODE), message);
                }
            }
            return None;
        }
        let class = special_class(code, target);
        let is_pair = Values::REGISTER_PAIR.get(target.processor(), code).is_some();
        // Where a constant can stand, so can any read-only value. Elsewhere only the 32-bit ones are registers.
        let fits = match class {
            Flags::NULL => true,
            Flags::STATE if site.slot.ty == Type::Mask => true,
            Flags::STATE if site.slot.is(Flags::CONSTANT) => {
                self.count == 1 || self.count == 2 && code != FLAT_SCRATCH_BASE + 1
            }
            Flags::STATE => self.count == 1 && !APERTURES.contains(&code),
            _ => self.count == 1 || self.count == 2 && is_pair,
        };
        if !fits {
            let message = format_args!(
                "{} needs an operand of {} bits, and none starts at {}.",
                site.field(CODE),
                32 * self.count,
                Lazy(Self { count: 1, ..self }, site)
            );
            findings.add(Code::MisalignedTuple, site.bits(CODE), message);
            return None;
        }
        // LLVM takes the read-only values wherever it takes an inline constant.
        Some(if class.any(Flags::STATE.with(Flags::NULL)) && !site.slot.is(Flags::NUMBERS_ONLY) {
            class.with(Flags::CONSTANT)
        } else {
            class
        })
    }

    fn check(self, site: Site, findings: &mut Findings) {
        let (target, span) = (site.target(), site.slot.args[CODE]);
        let scalar_alignment = self.count.next_power_of_two().min(4);
        let class = match self.operand(site) {
            Operand::Vgpr(_) => {
                self.check_vector(site, span, findings);
                VECTOR
            }
            Operand::Sgpr(first) => {
                self.check_tuple(site, span, first, scalar_alignment, sgpr_count(target), findings);
                Flags::SGPR
            }
            Operand::Ttmp(first) => {
                self.check_tuple(site, span, first, scalar_alignment, ttmp_count(target), findings);
                Flags::SGPR
            }
            Operand::Special => match self.check_special(site, findings) {
                Some(class) => class,
                None => return,
            },
            literal @ (Operand::Literal | Operand::Literal64) => return check_constant(site, literal, findings),
            constant => {
                check_constant(site, constant, findings);
                Flags::CONSTANT
            }
        };
        if !site.slot.is(class) || site.slot.is(Flags::NOT_EXEC_HI) && self.code == EXEC_HI {
            findings.add_with(Code::WrongRegisterClass, site.bits(CODE), || {
                format!(
                    "{} is {}, but {} takes {} there.",
                    site.field(CODE),
                    self.text(site),
                    site.mnemonic(),
                    describe(site.slot, target)
                )
            });
        }
    }
}

/// A register's text, made only if a message is.
struct Lazy<'a>(Register, Site<'a>);

impl core::fmt::Display for Lazy<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        f.write_str(&self.0.text(self.1))
    }
}

/// What a register slot takes, in words.
pub(crate) fn describe(slot: &Slot, target: Target) -> String {
    if slot.codec == Codec::Vcc {
        return if target.wave() == WaveSize::Wave32 { "vcc_lo" } else { "vcc" }.into();
    }
    let kinds = [
        (slot.is(Flags::VGPR), "a VGPR"),
        (slot.is(Flags::AGPR) || slot.args[ACC].is_present(), "an accumulator register"),
        (slot.is(Flags::SGPR), "a scalar register"),
        (slot.is(Flags::M0) && !slot.is(Flags::SGPR), "m0"),
        (slot.is(Flags::NULL) && !slot.is(Flags::SGPR), "null"),
        (slot.is(Flags::CONSTANT), "an inline constant"),
        (slot.is(Flags::LITERAL), "a literal"),
    ];
    let lacks = [(Flags::M0, "m0"), (Flags::EXEC, "exec"), (Flags::NULL, "null")]
        .map(|(flag, name)| (slot.is(Flags::SGPR) && !slot.is(flag), name));
    let lacks = [&lacks[..], &[(slot.is(Flags::NOT_EXEC_HI), "exec_hi")]].concat();
    let join =
        |items: &[(bool, &str)]| items.iter().filter(|item| item.0).map(|item| item.1).collect::<Vec<_>>().join(" or ");
    let (kinds, lacks) = (join(&kinds), join(&lacks));
    if lacks.is_empty() { kinds } else { format!("{kinds}, but not {lacks},") }
}

/// Prints a slot of the plain kind, which most operands are.
pub(super) fn print_plain(site: Site, out: &mut Printer) {
    let (register, args) = (Register::plain(site), &site.slot.args);
    let has_modifiers = args[NEG].is_present() && (site.is_set(NEG) || site.is_set(ABS))
        || args[SEXT].is_present() && site.is_set(SEXT);
    if has_modifiers {
        print_modified(site, register, out);
    } else {
        print_with_half(site, register, out);
    }
}

#[inline(always)]
fn print_with_half(site: Site, register: Register, out: &mut Printer) {
    register.print(site, out);
    if site.slot.args[HALF].is_present() && register.code >= FIRST_VGPR {
        print_half(site, out);
    }
}

fn print_half(site: Site, out: &mut Printer) {
    let is_listed =
        || site.form.slots().any(|slot| slot.codec == Codec::BitList && slot.args.contains(&site.slot.args[HALF]));
    match (site.is_set(HALF), site.target().true16()) {
        (false, true) if has_half_in_number(site.slot) || !has_only_stray_halves(site) => out.str(".l"),
        // The older spelling leaves a high half to op_sel, where there is one.
        (true, true16) if true16 || !is_listed() => out.str(".h"),
        _ => {}
    }
}

/// Whether OPSEL is set only for operands that are not there. LLVM then leaves out each `.l`, which means the same.
fn has_only_stray_halves(site: Site) -> bool {
    let words = &site.instruction.words;
    let opsel = site.form.layout().fields().find(|field| field.spans[0].contains(site.slot.args[HALF]));
    let is_set =
        |span: &crate::bits::Span| opsel.is_some_and(|field| field.spans[0].contains(*span)) && words.get(*span) != 0;
    opsel.is_some_and(|field| words.get(field.spans[0]) != 0)
        && !site.form.slots().flat_map(|slot| &slot.args).any(is_set)
}

fn print_modified(site: Site, register: Register, out: &mut Printer) {
    let (open, close) = match (site.is_set(NEG), site.is_set(ABS)) {
        (false, false) => ("sext(", ")"),
        (false, true) => ("|", "|"),
        (true, true) => ("-|", "|"),
        // `-1` would be another constant.
        (true, false) if register.operand(site).is_constant() => ("neg(", ")"),
        (true, false) => ("-", ""),
    };
    out.str(open);
    print_with_half(site, register, out);
    out.str(close);
}

pub(super) struct RegisterOperand;

impl Coder for RegisterOperand {
    fn print(&self, site: Site, out: &mut Printer) {
        match Register::at(site) {
            Register { count: 0, .. } => out.str("off"),
            register => register.print(site, out),
        }
    }

    fn check(&self, site: Site, findings: &mut Findings) {
        let (args, register) = (&site.slot.args, Register::at(site));
        match site.slot.codec {
            Codec::Vcc => return,
            Codec::BufferAddress if register.count == 0 => return,
            Codec::BufferAddress if site.is_set(3) && site.arg(1) + site.arg(2) != 0 => {
                let message = format_args!("ADDR64 cannot be set together with OFFEN or IDXEN.");
                findings.add(Code::UnsupportedModifier, site.bits(3), message);
            }
            Codec::CompareResult if !site.is_set(1) => return findings.carry(&args[1..2]),
            Codec::CompareResult if register.code == VCC => {
                let message = format_args!("SD is set and SDST names VCC, which assemblers write by clearing both.");
                findings.add(Code::NotCanonical, site.bits(1), message);
            }
            Codec::ImageData => image::check_data(site, findings),
            _ => {}
        }
        let is_plain = matches!(site.slot.codec, Codec::Register | Codec::CompareResult);
        findings.carry(&args[..if is_plain { HALF } else { NEG }]);
        findings.carry(&args[if register.code >= FIRST_VGPR { HALF } else { SCALAR }..]);
        match site.slot.codec {
            Codec::BufferAddress | Codec::ImageData => register.check_vector(site, args[CODE], findings),
            _ => register.check(site, findings),
        }
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        encode::parse(slot, encoder)
    }

    fn meaning(&self, site: Site, arg: usize) -> String {
        let (register, is_set) = (Register::at(site), site.is_set(arg));
        let name = || Printer::string(|out| print_with_half(site, register, out));
        match arg {
            CODE if register.count == 0 || site.slot.codec == Codec::CompareResult && !site.is_set(1) => String::new(),
            CODE => match register.operand(site) {
                Operand::Literal => "the literal that follows".into(),
                Operand::Literal64 => "the 64-bit literal that follows".into(),
                Operand::Integer(_) | Operand::Float(_) => format!("{}, an inline constant", name()),
                Operand::Special => match special(register.code, site.target()) {
                    Some(value) => format!("{}: {}", name(), value.doc.as_str()),
                    None => "reserved".into(),
                },
                _ => name(),
            },
            NEG if site.slot.codec == Codec::CompareResult => {
                format!("the result goes to {}", if is_set { "SDST" } else { "VCC" })
            }
            NEG if is_set => format!("negates {}", name()),
            ABS if is_set => format!("takes the absolute value of {}", name()),
            SEXT if is_set => format!("extends the sign of {}", name()),
            HALF if has_half_in_number(site.slot) => String::new(),
            HALF if is_set => format!("the high half for {}", site.field(CODE)),
            ACC => format!("{} is in {}", site.field(CODE), if is_set { "accumulator registers" } else { "VGPRs" }),
            SCALAR => format!("{} is {}", site.field(CODE), if is_set { "scalar" } else { "a VGPR" }),
            _ => String::new(),
        }
    }

    fn sizes(&self, site: Site) -> Option<Vec<u32>> {
        Some([Register::at(site).count].into())
    }
}
