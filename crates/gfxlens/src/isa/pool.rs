//! How the tables refer to strings and to each other.

tables!(pool);

/// A name, in the pool that printing needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Text(u32);

impl Text {
    pub const fn new(start: u32, length: u32) -> Self {
        assert!(length < 1 << 8);
        Self(start << 8 | length)
    }

    pub fn len(self) -> usize {
        self.0 as usize & 0xff
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub fn as_str(self) -> &'static str {
        &NAMES[self.0 as usize >> 8..][..self.len()]
    }

    /// The same, for tables that are made at compile time.
    pub const fn as_bytes(self) -> &'static [u8] {
        NAMES.as_bytes().split_at(self.0 as usize >> 8).1.split_at(self.0 as usize & 0xff).0
    }

    /// `N` bytes that start with this string, if it is no longer than that.
    #[inline(always)]
    pub fn padded<const N: usize>(self) -> Option<&'static [u8; N]> {
        let start = self.0 as usize >> 8;
        NAMES.as_bytes().get(start..start + N)?.first_chunk().filter(|_| self.len() <= N)
    }
}

/// A sentence, in a pool that a program only carries if it reads from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sentence<const IS_GLOSS: bool>(u32);

/// About a processor, a record or a named value.
pub(crate) type Prose = Sentence<false>;
/// About a part of an instruction.
pub(crate) type Gloss = Sentence<true>;

impl<const IS_GLOSS: bool> Sentence<IS_GLOSS> {
    pub const fn new(start: u32, length: u32) -> Self {
        assert!(length < 1 << 10);
        Self(start << 10 | length)
    }

    pub fn as_str(self) -> &'static str {
        &(if IS_GLOSS { GLOSSES } else { PROSE })[self.0 as usize >> 10..][..self.0 as usize & 0x3ff]
    }
}

/// Consecutive items of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub start: u16,
    pub length: u16,
}

impl Run {
    pub const fn new(start: u16, length: u16) -> Self {
        Self { start, length }
    }

    #[inline]
    pub fn of<T>(self, table: &'static [T]) -> &'static [T] {
        &table[usize::from(self.start)..usize::from(self.start) + usize::from(self.length)]
    }
}
