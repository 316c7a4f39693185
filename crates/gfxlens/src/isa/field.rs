//! Fields, and the tilings in which they cover an instruction.

use super::bits::{Bits, Span, Spans};
use super::pool::{Gloss, Run, Text};

tables!(fields);

/// What a field is for. Colours follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Selects the encoding, or announces an extension.
    Format,
    /// Selects the operation.
    Opcode,
    /// Names what is written.
    Destination,
    /// Names what is read.
    Source,
    /// Changes how the operation works.
    Modifier,
    /// A number in the instruction itself: an offset, an immediate or the literal.
    Literal,
    /// Reserved, or not used by this instruction.
    Unused,
}

impl Role {
    /// The variant's name in lower case.
    pub fn name(self) -> &'static str {
        ["format", "opcode", "destination", "source", "modifier", "literal", "unused"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlockKind {
    Encoding,
    /// Gives some bits other names for some opcodes.
    Overlay,
    /// Splits SIMM16.
    Immediate,
    /// Adds dwords.
    Extension,
}

/// A bracketed block of the spec's encodings.
pub(crate) struct BlockDef {
    pub kind: BlockKind,
    pub name: Text,
    pub doc: Gloss,
}

/// The fields of one kind of instruction.
pub(crate) struct Tiling {
    blocks: Run,
    fields: Run,
    /// The bits that select the encoding and the opcode.
    pub selector: [u32; 3],
    /// The field that announces its extension; absent if it has none.
    pub marker: Span,
    pub dwords: u8,
}

impl Tiling {
    /// The encoding, then what is applied to it.
    pub fn blocks(&self) -> impl Iterator<Item = &'static BlockDef> + use<> {
        self.blocks.of(&TILING_BLOCKS).iter().map(|index| &BLOCKS[usize::from(*index)])
    }

    /// The name of the dwords that follow the encoding's own.
    pub fn extension(&self) -> Option<&'static str> {
        self.blocks().find(|block| block.kind == BlockKind::Extension).map(|block| block.name.as_str())
    }

    /// The first field that has any of these bits.
    pub fn field_at(&self, bits: Bits) -> Option<&'static FieldDef> {
        self.fields().find(|field| field.bits().overlaps(&bits))
    }

    /// They cover each bit once, and are ordered by dword, high bits first.
    pub fn fields(&self) -> impl Iterator<Item = &'static FieldDef> + use<> {
        self.fields.of(&TILING_FIELDS).iter().map(|index| &FIELDS[usize::from(*index)])
    }
}

pub(crate) struct FieldDef {
    pub name: Text,
    pub doc: Gloss,
    pub spans: Spans,
    pub role: Role,
    /// Setting it on an opcode that lacks it breaks a rule, rather than being ignored.
    pub strict: bool,
    /// The hardware reads it, but LLVM's syntax may have no word for it.
    pub unspelled: bool,
}

impl FieldDef {
    pub fn bits(&self) -> Bits {
        Bits::of(&self.spans)
    }
}
