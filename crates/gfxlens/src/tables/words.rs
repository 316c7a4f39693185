//! The words that the spec can use: codecs, operand types, flags and rules.

/// `codec/mod.rs` maps each to its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Codec {
    Register,
    StatusRegister,
    MatrixRegister,
    DualResult,
    CompareResult,
    BufferAddress,
    ImageData,
    Vcc,
    Alternative,
    Attribute,
    BitList,
    Branch,
    Counter,
    Delay,
    DppControl,
    Export,
    Flag,
    Format,
    HardwareRegister,
    Hint,
    ImageAddress,
    IndexMode,
    Lanes,
    Literal,
    Message,
    Named,
    Number,
    RayAddress,
    SplitFormat,
    Swizzle,
    Unused,
    Version,
    Word,
}

/// How an operand reads a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    B16,
    F16,
    Bf16,
    B32,
    F32,
    B64,
    F64,
    PackedB16,
    PackedF16,
    PackedBf16,
    PackedB32,
    PackedF32,
    /// Two halves that an inline constant fills alike.
    SplatF16,
    /// 32 bits for which LLVM's assembler never picks an inline constant.
    Raw32,
    /// One bit for each lane.
    Mask,
}

macro_rules! flag_set {
    ($(#[$doc:meta])* $name:ident($bits:ty) { $($(#[$flag_doc:meta])* $flag:ident = $bit:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $name($bits);

        impl $name {
            pub const NONE: Self = Self(0);
            $($(#[$flag_doc])* pub const $flag: Self = Self(1 << $bit);)*

            pub const fn with(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            #[inline]
            pub fn any(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }
        }
    };
}

flag_set! {
    /// A slot's `+words`. Those that no one codec uses together share a bit.
    Flags(u32) {
        OPERAND = 0,
        WRITTEN = 1,
        NO_COMMA = 2,
        /// The text must give it.
        REQUIRED = 3,
        /// Printed so that the text shows it, although the opcode lacks it.
        FORBIDDEN = 4,
        /// Printed at its default too.
        ALWAYS = 5,

        // What a register operand may be.
        VGPR = 6,
        AGPR = 7,
        SGPR = 8,
        M0 = 9,
        EXEC = 10,
        NULL = 11,
        /// The read-only `src_…` values.
        STATE = 12,
        CONSTANT = 13,
        LITERAL = 14,
        LDS = 15,
        /// Half as many registers in a wave of 64.
        PER_WAVE = 16,
        /// Aligned like a tuple, although it is one register.
        EVEN = 17,
        /// Exempt from the alignment of tuples.
        ODD = 18,
        /// The text may give half as many registers.
        OR_HALF = 19,
        /// `s_set_vgpr_msb` does not apply.
        LOW_BANK = 20,
        NOT_EXEC_HI = 21,
        /// Its code for LDS is taken from text, as LLVM does, although the processor has no such operand.
        STALE_LDS = 22,
        /// Its constants are numbers, not the read-only values.
        NUMBERS_ONLY = 23,

        // Numbers.
        HEX = 21,
        SIGNED = 22,
        /// Decimal as far as inline constants go, then hex.
        INLINE = 23,
        /// Decimal up to 10, then hex.
        SMALL_DECIMAL = 24,
        /// Printed unsigned, but the text may be negative.
        SIGNED_INPUT = 25,
        NEVER_NEGATIVE = 26,
        /// Before gfx11, the value 0 sets the bit too.
        ANY_IS_SET = 27,

        /// A reserved value prints as the name of 0, as in LLVM.
        ZERO_IF_RESERVED = 28,
        /// An operand that is 0 when the text leaves it out.
        OMITTABLE = 29,

        // Images, rays and exports. `OFFSET` also marks SMRD's literal.
        OFFSET = 21,
        BIAS = 22,
        COMPARE = 23,
        GRADIENTS = 24,
        G16 = 25,
        COORDINATES = 26,
        LEVEL = 27,
        GATHER = 28,
        ATOMIC = 29,
        WIDE_NODE = 28,
        INSTANCE = 29,
        DUAL = 30,
        SAMPLED = 31,
        /// The second of a compressed export's two mentions of a register.
        ECHO = 28,
    }
}

flag_set! {
    /// A form's `!words`.
    Rules(u32) {
        NO_SUFFIX = 0,
        /// The encoding can express it, but the opcode has no such form.
        UNSUPPORTED = 1,
        /// A way to type the instruction that the decoder never picks.
        INPUT_ONLY = 2,
        ENDS_PROGRAM = 3,
        PADDING = 4,
        SETS_VGPR_MSB = 5,
        READS_VCC = 6,
        READS_M0 = 7,
        /// Reads one scalar value at most, whatever the processor allows.
        ONE_SCALAR = 8,
        /// M0 as the lane number is not read over the constant bus.
        WRITES_LANE = 9,
        /// A large result is matrix C itself, or apart from it.
        APART_FROM_C = 11,
        /// LLVM's assembler picks VOPD3 for a pair with this as X wherever it can, and checks no banks there.
        PREFERS_LONG = 10,
        /// The result is a source too.
        ACCUMULATES = 12,
        MOVES = 13,
        /// DPP on 64-bit operands can only broadcast a lane.
        BROADCAST_ONLY = 14,
        MULTISAMPLE = 15,
        /// A packed 32-bit operation cannot pick the high half of a scalar source.
        LOW_SCALARS = 16,
        BRANCHES = 17,
        /// A long form whose text, unless it needs the room, is also that of a short one.
        SHORT_TWIN = 18,
    }
}
