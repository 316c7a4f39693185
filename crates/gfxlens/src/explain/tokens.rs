//! An instruction's text in pieces that know their fields.

use alloc::string::String;
use alloc::vec::Vec;

use crate::decode::Instruction;
use crate::isa::field::Role;
use crate::isa::slot::Kind;
use crate::syntax::{Piece, Printer};

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TokenKind {
    /// The mnemonic, with its suffix.
    Mnemonic,
    /// A register, a constant or a symbolic operand.
    Operand,
    /// The offset of a relative branch. It is the text's last word.
    Branch,
    /// A word such as `clamp` or `offset:16`.
    Modifier,
    /// Spaces and commas.
    Punctuation,
    /// The `.long` or `.byte` line that stands for an invalid instruction.
    Data,
}

/// A piece of an instruction's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// The characters.
    pub text: String,
    /// What they are.
    pub kind: TokenKind,
    /// The role that colours them.
    pub role: Role,
    /// The fields that they spell, as indices into [`Instruction::fields`].
    pub fields: Vec<usize>,
}

impl Instruction {
    /// The text in pieces, each tied to the fields that it spells.
    pub fn tokens(&self) -> Vec<Token> {
        let mut pieces = Vec::new();
        let text = Printer::string(|out| self.print(out, &mut |piece, start, end| pieces.push((piece, start, end))));
        let fields = self.fields();
        let opcodes: Vec<usize> = (0..fields.len()).filter(|index| fields[*index].role == Role::Opcode).collect();
        let mut tokens = Vec::new();
        let mut done = 0;
        for (piece, start, end) in pieces {
            if start > done {
                let (kind, role) = (TokenKind::Punctuation, Role::Unused);
                tokens.push(Token { text: text[done..start].into(), kind, role, fields: Vec::new() });
            }
            let (kind, role, fields) = match piece {
                Piece::Data => (TokenKind::Data, Role::Unused, (0..fields.len()).collect()),
                Piece::Mnemonic(operation) => {
                    (TokenKind::Mnemonic, Role::Opcode, opcodes.get(operation).copied().into_iter().collect())
                }
                Piece::Slot(site) => {
                    let kind = match site.slot.kind {
                        Kind::Branch { .. } => TokenKind::Branch,
                        _ if site.slot.is_operand() => TokenKind::Operand,
                        _ => TokenKind::Modifier,
                    };
                    let spelled: Vec<usize> =
                        (0..fields.len()).filter(|index| site.spells(&fields[*index].bits)).collect();
                    let main =
                        spelled.iter().map(|index| &fields[*index]).find(|field| site.bits().overlaps(&field.bits));
                    (kind, main.map_or(site.role(), |field| field.role), spelled)
                }
            };
            tokens.push(Token { text: text[start..end].into(), kind, role, fields });
            done = end;
        }
        tokens
    }
}
