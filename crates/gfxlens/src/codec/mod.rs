//! Codecs: for each kind of slot, how its bits print, when they are wrong, and how its text reads back.

mod image;
mod lanes;
mod literal;
mod memory;
mod packed;
mod register;
mod simple;

use alloc::format;
use alloc::string::String;

use crate::asm::{Encoder, Fault};
use crate::bits::{Bits, Span};
use crate::check::Findings;
use crate::decode::Instruction;
use crate::explain::Role;
use crate::print::Printer;
use crate::tables::{Codec, Flags, Form, Slot, Value};
use crate::target::Target;

pub(crate) use image::is_multisample;
pub(crate) use literal::{literal_spans, meaning as literal_meaning};
pub(crate) use register::{Register, describe as describe_register};

/// The four things that every kind of slot can do, side by side.
pub(crate) trait Coder {
    /// Prints nothing for a modifier at its default.
    fn print(&self, site: Site, out: &mut Printer);

    /// Reports what is wrong, and marks the bits that the text carries.
    fn check(&self, site: Site, findings: &mut Findings) {
        findings.carry(&site.slot.args);
    }

    /// Reads the slot's text into its bits. `Ok(false)` says that the text is not this slot's.
    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault>;

    /// What the bits of one of the slot's arguments say; empty if they say nothing.
    fn meaning(&self, site: Site, _arg: usize) -> String {
        site.text()
    }

    /// How many registers each part of the operand has, for a slot that reads them off other fields.
    fn sizes(&self, _site: Site) -> Option<alloc::vec::Vec<u32>> {
        None
    }
}

impl Codec {
    pub fn coder(self) -> &'static dyn Coder {
        match self {
            Self::Register
            | Self::StatusRegister
            | Self::MatrixRegister
            | Self::DualResult
            | Self::CompareResult
            | Self::BufferAddress
            | Self::ImageData
            | Self::Vcc => &register::RegisterOperand,
            Self::Alternative => &simple::Alternative,
            Self::Attribute => &memory::Attribute,
            Self::BitList => &simple::BitList,
            Self::Branch => &simple::Branch,
            Self::Counter => &packed::Counter,
            Self::Delay => &packed::Delay,
            Self::DppControl => &lanes::DppControl,
            Self::Export => &memory::Export,
            Self::Flag => &simple::Flag,
            Self::Format | Self::SplitFormat => &memory::Format,
            Self::HardwareRegister => &packed::HardwareRegister,
            Self::Hint => &memory::Hint,
            Self::ImageAddress | Self::RayAddress => &image::Address,
            Self::IndexMode => &packed::IndexMode,
            Self::Lanes => &lanes::Lanes,
            Self::Literal => &literal::Literal,
            Self::Message => &packed::Message,
            Self::Named => &simple::Named,
            Self::Number => &simple::Number,
            Self::Swizzle => &lanes::Swizzle,
            Self::Unused => &simple::Unused,
            Self::Version => &packed::Version,
            Self::Word => &simple::Word,
        }
    }

    /// Whether it names registers, or the constants that can stand in for them.
    #[inline]
    pub fn is_register(self) -> bool {
        self as u8 <= Self::Vcc as u8
    }
}

/// Prints a slot, with a direct call for the commonest kind.
#[inline]
pub(crate) fn print(site: Site, out: &mut Printer) {
    if site.slot.codec == Codec::Register {
        register::print_plain(site, out);
    } else {
        site.slot.codec.coder().print(site, out);
    }
}

/// A slot of an instruction.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub instruction: &'a Instruction,
    pub form: &'static Form,
    pub slot: &'static Slot,
}

impl Site<'_> {
    #[inline]
    pub fn arg(self, index: usize) -> u32 {
        self.instruction.words.get(self.slot.args[index])
    }

    #[inline]
    pub fn is_set(self, index: usize) -> bool {
        self.arg(index) != 0
    }

    /// The value of a slot whose arguments are the parts of one number.
    #[inline]
    pub fn value(self) -> u32 {
        if self.slot.args[1].is_present() { self.instruction.words.join(&self.slot.args[..4]) } else { self.arg(0) }
    }

    #[inline]
    pub fn target(self) -> Target {
        self.instruction.target
    }

    pub fn named(self, value: u32) -> Option<&'static Value> {
        self.slot.values.get(self.target().processor(), value)
    }

    pub fn bits(self, arg: usize) -> Bits {
        self.slot.args[arg].bits()
    }

    pub fn keyword(self) -> &'static str {
        self.slot.keyword.as_str()
    }

    pub fn text(self) -> String {
        Printer::string(|out| print(self, out))
    }

    /// The name of the field that holds an argument.
    pub fn field(self, arg: usize) -> &'static str {
        let field = self.form.layout().fields().find(|field| field.bits().overlaps(&self.bits(arg)));
        field.map_or("the operand", |field| field.name.as_str())
    }

    pub fn mnemonic(self) -> &'static str {
        let own = |half: &&crate::decode::Half| half.form().is_some_and(|form| core::ptr::eq(form, self.form));
        self.instruction.halves.iter().find(own).and_then(|half| half.mnemonic()).unwrap_or("this instruction")
    }

    /// A quick test for the many modifiers that print nothing, which saves a call for each.
    #[inline]
    pub fn is_plainly_silent(self) -> bool {
        match self.slot.codec {
            Codec::Register => false,
            Codec::Flag => !self.is_set(0),
            Codec::Unused => true,
            Codec::Number | Codec::Named => self.is_omitted(self.value()),
            _ => false,
        }
    }

    /// Whether a modifier with this value is left out of the text.
    #[inline]
    pub fn is_omitted(self, value: u32) -> bool {
        value == self.slot.default.into() && !self.slot.is(Flags::OPERAND.with(Flags::ALWAYS).with(Flags::REQUIRED))
    }

    /// The arguments that the slot's text gives, with their numbers, as opposed to those that it only depends on.
    pub fn own_args(self) -> impl Iterator<Item = (usize, Span)> {
        let borrowed = match self.slot.codec {
            Codec::StatusRegister
            | Codec::MatrixRegister
            | Codec::DualResult
            | Codec::BufferAddress
            | Codec::ImageData => 1..4,
            Codec::ImageAddress | Codec::RayAddress => 1..3,
            Codec::Hint => 1..2,
            Codec::Export => 2..3,
            Codec::HardwareRegister | Codec::Message => 3..4,
            Codec::Version => 4..5,
            Codec::Alternative => 0..1,
            _ => 0..0,
        };
        let args = match self.slot.codec {
            Codec::ImageAddress | Codec::RayAddress => {
                image::address_spans(self.slot).into_iter().enumerate().collect()
            }
            Codec::Lanes => (0..8).map(|lane| (lane, self.slot.args[0].nth(lane))).collect(),
            _ => self
                .slot
                .args
                .into_iter()
                .enumerate()
                .filter(|(index, _)| !borrowed.contains(index))
                .collect::<alloc::vec::Vec<_>>(),
        };
        args.into_iter().filter(|(_, span)| span.is_present())
    }

    /// Whether the slot's text depends on a field enough to light up with it.
    pub fn spells(self, field: &Bits) -> bool {
        let is_register = self.slot.codec.is_register();
        let counts =
            |(index, span): &(usize, Span)| !is_register || *index == 0 || self.instruction.words.get(*span) != 0;
        let literal = self.reads_literal() && field.contains(u16::from(self.instruction.base_size()) * 8);
        literal || self.own_args().filter(counts).any(|(_, span)| span.bits().overlaps(field))
    }

    /// Whether a field holds the slot's first argument.
    pub fn is_mainly(self, field: &Bits) -> bool {
        self.bits(0).overlaps(field)
    }

    pub fn reads_literal(self) -> bool {
        use crate::operand::Operand;
        let is_code = || matches!(Register::at(self).operand(self), Operand::Literal | Operand::Literal64);
        self.slot.codec == Codec::Literal || self.slot.codec == Codec::Register && is_code()
    }

    /// Whether this is the code for LDS in a dual instruction: it gets a warning, but LLVM's assembler takes it.
    pub fn is_stale_lds(self) -> bool {
        self.slot.codec == Codec::Register && self.slot.is(Flags::STALE_LDS) && self.arg(0) == crate::operand::LDS
    }

    pub fn role(self) -> Role {
        match self.slot.codec {
            Codec::Literal => Role::Literal,
            _ if self.slot.is(Flags::WRITTEN) => Role::Destination,
            _ if self.slot.is(Flags::OPERAND) => Role::Source,
            _ => Role::Modifier,
        }
    }

    /// Which of `s_set_vgpr_msb`'s four selections applies: 0 to 2 for the sources, 3 for the result.
    pub fn msb_operand(self) -> Option<u32> {
        let operand = match self.field(0) {
            "SRC0" | "SRCX0" | "SRCY0" | "ADDR" | "VADDR" => 0,
            "SRC1" | "VSRC1" | "VSRCX1" | "VSRCY1" | "DATA0" | "VSRC" => 1,
            "SRC2" | "VSRCX2" | "VSRCY2" | "DATA1" => 2,
            "VDST" | "VDSTX" | "VDSTY" | "VDATA" => 3,
            _ => return None,
        };
        // After a multiplier that is the literal, the second register is the third source.
        let mut earlier = self.form.slots().take_while(|slot| !core::ptr::eq(*slot, self.slot));
        Some(if earlier.any(|slot| slot.codec == Codec::Literal) { 2 } else { operand })
            .filter(|_| !self.slot.is(Flags::LOW_BANK))
    }
}

/// A named value, with its sentence if it has one.
fn documented(value: &Value) -> String {
    if value.doc.is_empty() {
        value.name.as_str().into()
    } else {
        format!("{}: {}", value.name.as_str(), value.doc.as_str())
    }
}
