//! What an instruction is, apart from how any one processor names or numbers it.

use core::fmt;

use super::pool::Text;
use super::processor::Processors;

tables!(opcodes);

/// An operation, the same on every processor that has it and in each of its encodings.
///
/// `ds_read_b32` on gfx9 and `ds_load_b32` on gfx11 have one opcode; `v_add_u32` on gfx8 and on gfx9 have two,
/// since only the first writes a carry. It is displayed as its [name](Opcode::name).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Opcode(u16);

impl Opcode {
    /// Every opcode of every processor.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..IDENTITIES.len() as u16).map(Self)
    }

    /// The opcode with this [name](Opcode::name).
    pub fn find(name: &str) -> Option<Self> {
        Self::all().find(|opcode| opcode.name() == name)
    }

    /// Its oldest mnemonic that no other operation had before it. Later releases keep it, so it can be stored.
    pub fn name(self) -> &'static str {
        self.text().as_str()
    }

    pub(crate) fn text(self) -> Text {
        NAMES[usize::from(IDENTITIES[self.index()])].text
    }

    /// Its place in [`Opcode::all`], for tables. Unlike the name, it can change from one release to the next.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Debug for Opcode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for Opcode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A mnemonic. `NAMES` is sorted by text; an opcode has one for each name that it has had.
pub(crate) struct Name {
    pub text: Text,
    pub opcode: Opcode,
}

/// Another mnemonic that the assembler takes.
pub(crate) struct Alias {
    pub alias: Text,
    pub name: Text,
    pub processors: Processors,
}
