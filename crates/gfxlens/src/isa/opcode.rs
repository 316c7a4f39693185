//! What an instruction is, apart from how any one processor names or numbers it.

use core::fmt;
use core::ops::Range;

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
        Name(IDENTITIES[self.index()]).text()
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

/// A mnemonic. They are numbered in the order of their texts; an opcode has one for each name that it has had.
///
/// The texts open the pool of names at even steps, so no table needs to say where each starts.
#[derive(Clone, Copy)]
pub(crate) struct Name(u16);

impl Name {
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..NAME_LENGTHS.len() as u16).map(Self)
    }

    /// The name with a number that the tables gave.
    #[inline(always)]
    pub fn at(number: u16) -> Self {
        Self(number)
    }

    #[inline(always)]
    pub fn get(number: u16) -> Option<Self> {
        (usize::from(number) < NAME_LENGTHS.len()).then_some(Self(number))
    }

    /// The numbers of a text: one for each row that has had this name.
    pub fn find(text: &str) -> Range<u16> {
        // The closure gets an item and not its place, which says where its text is.
        let name = |length: &u8| NAME_LENGTHS.element_offset(length).map_or("", |number| Self(number as u16).as_str());
        let start = NAME_LENGTHS.partition_point(|length| name(length) < text);
        let count = Self::all().skip(start).take_while(|name| name.as_str() == text).count();
        start as u16..(start + count) as u16
    }

    #[inline(always)]
    pub fn text(self) -> Text {
        Text::new(u32::from(self.0) * NAME_STEP, NAME_LENGTHS[usize::from(self.0)].into())
    }

    pub fn as_str(self) -> &'static str {
        self.text().as_str()
    }

    #[inline]
    pub fn opcode(self) -> Opcode {
        NAME_OPCODES[usize::from(self.0)]
    }
}

/// Another mnemonic that the assembler takes.
pub(crate) struct Alias {
    pub alias: Text,
    pub name: Text,
    pub processors: Processors,
}
