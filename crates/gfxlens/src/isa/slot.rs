//! Slots: the pieces of an instruction's text, each with the bits of its named parts.

use super::bits::{Span, Spans};
use super::pool::Text;
use super::processor::WaveSize;
pub(crate) use super::register_slot::{
    Alignment, Bank, Classes, Extent, ImageData, Numbering, Quirks, RegisterSlot, Texels, Type,
};
use super::values::Values;

tables!(slots);

/// An operand or a modifier of a form.
pub(crate) struct Slot {
    pub kind: Kind,
    /// The word that it is, or that comes before its value; empty for an operand.
    pub keyword: Text,
    pub presence: Presence,
    /// The text has it in a result's place. What is really written is a matter of effects.
    pub is_result: bool,
    /// LLVM 22 prints no comma after it.
    pub no_comma: bool,
}

/// When a slot is in the text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    Operand,
    /// An operand that is 0 when the text leaves it out.
    OmittableOperand,
    /// A modifier that is left out at its default.
    Optional,
    /// A modifier that is printed at its default too.
    Always,
    /// A modifier that the text must give.
    Required,
    /// A modifier that the opcode lacks, printed so that the text shows what the bits ask for.
    Forbidden,
}

pub(crate) enum Kind {
    /// Registers, or a constant in their place.
    Register(RegisterSlot),
    /// A literal that is always there, such as the K of `v_fmaak_f32`.
    Literal {
        ty: Type,
        style: LiteralStyle,
    },
    /// The address of an image or a ray, in one or more fields.
    Address(AddressSlot),
    /// A source of an export, or `off`. A compressed export has each register twice, and enables both or neither.
    Export {
        register: Span,
        enable: Span,
        partner: Span,
        is_echo: bool,
    },
    /// The `off` of an address that has no base, with the field that says so.
    Off {
        selector: Span,
    },
    /// The offset of a relative branch, in dwords from the next instruction.
    Branch {
        offset: Span,
    },
    /// `attr3.x`
    Attribute {
        attribute: Span,
        component: Span,
    },
    /// A word that is there when its bit is set.
    Flag {
        bit: Span,
    },
    /// `{ name: 1 }`: an immediate as a structure of one bit.
    Member {
        bit: Span,
    },
    Number(NumberSlot),
    Named(NamedSlot),
    BitList(BitList),
    /// One counter of a wait. All ones waits for nothing.
    Counter {
        field: Spans,
    },
    /// One part of `s_delay_alu`.
    Delay {
        field: Span,
        values: Values,
    },
    /// `hwreg(ID, OFFSET, SIZE)`. Here and below, `whole` is the immediate that a plain number in the text fills.
    HardwareRegister {
        id: Span,
        offset: Span,
        size: Span,
        whole: Span,
        values: Values,
    },
    /// `sendmsg(MESSAGE, OP, STREAM)`
    Message {
        message: Span,
        operation: Span,
        stream: Span,
        whole: Span,
        values: Values,
    },
    /// The operand of `s_version`.
    Version {
        version: Span,
        wave64: Span,
        wave32: Span,
        mdp: Span,
        whole: Span,
        values: Values,
    },
    /// `gpr_idx(SRC0,DST)`: the operands that M0 indexes.
    IndexMode {
        field: Span,
    },
    DppControl {
        field: Span,
        values: Values,
    },
    /// DPP8's eight lanes, whose fields follow the first one's.
    Lanes {
        first: Span,
    },
    /// The offset of `ds_swizzle_b32`, which is a pattern.
    Swizzle {
        field: Spans,
    },
    /// The temporal hint, whose name can depend on the scope.
    Hint {
        hint: Span,
        scope: Span,
        values: Values,
    },
    /// The format of a typed buffer access.
    Format {
        field: Span,
        values: Values,
    },
    /// The same before gfx10: one field for the data and one for the numbers.
    SplitFormat {
        data: Span,
        number: Span,
    },
    /// Bits that the text does not show, and with what each version of LLVM writes there.
    Unused {
        field: Spans,
        usual: [u16; 2],
    },
    /// Marks a form whose text assembles to another one, and the bits that make the difference.
    Alternative {
        field: Spans,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LiteralStyle {
    Hex,
    /// Written as an inline constant where it has the value of one.
    Inline,
    /// The offset of a scalar read, which has a shorter form for small values.
    Offset,
}

pub(crate) struct AddressSlot {
    pub first: Span,
    /// The fields after it follow it.
    pub second: Span,
    /// A fifth field that does not follow the fourth.
    pub fifth: Span,
    pub fields: u8,
    pub a16: Span,
    pub contents: Contents,
}

pub(crate) enum Contents {
    /// Before gfx10 there is no DIM, and the resource decides the size.
    Image {
        dim: Span,
        parts: ImageParts,
    },
    Ray(RayParts),
}

flag_set! {
    /// What the address of an image holds.
    ImageParts(u16) {
        OFFSET,
        BIAS,
        COMPARE,
        GRADIENTS,
        /// The gradients have 16 bits.
        G16,
        COORDINATES,
        LEVEL,
        /// It goes through a sampler.
        SAMPLED,
        /// Only a multisample image has such an address.
        MULTISAMPLE,
    }
}

flag_set! {
    /// What the address of a ray holds beyond the usual.
    RayParts(u8) {
        WIDE_NODE,
        INSTANCE,
        DUAL,
    }
}

/// A number, alone or after its keyword.
pub(crate) struct NumberSlot {
    pub field: Spans,
    pub default: u16,
    pub radix: Radix,
    pub quirks: NumberQuirks,
}

#[derive(Clone, Copy)]
pub(crate) enum Radix {
    Decimal,
    Hex,
    /// Decimal as far as inline constants go.
    HexPastInline,
    HexPastTen,
}

flag_set! {
    NumberQuirks(u8) {
        SIGNED,
        /// Printed unsigned, but the text may be negative.
        SIGNED_INPUT,
        NEVER_NEGATIVE,
        /// Before gfx11, the value 0 sets the bit too.
        ANY_IS_SET,
        /// Its top bit exists only in a wave of 64.
        PER_WAVE,
    }
}

/// A value from a table of names.
pub(crate) struct NamedSlot {
    pub field: Spans,
    pub values: Values,
    pub default: u16,
    pub quirks: NamedQuirks,
}

flag_set! {
    NamedQuirks(u8) {
        /// A reserved value prints as the name of 0, as in LLVM.
        ZERO_IF_RESERVED,
        /// It says which part of the result is written.
        SELECTS_RESULT,
    }
}

/// `op_sel:[1,0,0]` and its kin: one bit for each operand. An absent bit is an entry that is always 0.
pub(crate) struct BitList {
    pub bits: [Span; 4],
    pub count: u8,
    pub default: bool,
    /// A set bit picks the high half of its operand.
    pub picks_halves: bool,
}

impl Slot {
    #[inline]
    pub fn is_operand(&self) -> bool {
        matches!(self.presence, Presence::Operand | Presence::OmittableOperand)
    }

    #[inline]
    pub fn register(&self) -> Option<&RegisterSlot> {
        if let Kind::Register(register) = &self.kind { Some(register) } else { None }
    }
}

impl NumberSlot {
    /// Its bits in a wave of this size.
    #[inline]
    pub fn field_in(&self, wave: WaveSize) -> Spans {
        let mut field = self.field;
        field.0[0].width -= u8::from(self.quirks.any(NumberQuirks::PER_WAVE) && wave == WaveSize::Wave32);
        field
    }
}

impl AddressSlot {
    /// The fields that can each name a part of the address.
    pub fn spans(&self) -> impl Iterator<Item = Span> + '_ {
        (0..self.fields.into()).map(|index| match index {
            0 => self.first,
            4 if self.fifth.is_present() => self.fifth,
            _ => self.second.nth(index - 1),
        })
    }

    pub fn dim(&self) -> Span {
        if let Contents::Image { dim, .. } = self.contents { dim } else { Span::ABSENT }
    }

    /// Whether nothing in the instruction says how large the address is.
    pub fn is_open(&self) -> bool {
        matches!(self.contents, Contents::Image { dim, .. } if !dim.is_present())
    }
}
