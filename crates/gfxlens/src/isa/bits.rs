//! Ranges of bits, numbered across a whole instruction.

use core::fmt;

/// The longest instruction, in dwords.
pub(crate) const MAX_DWORDS: usize = 5;

/// Adjacent bits, both ends included. Bit 32 is the lowest of the second dword.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitRange {
    /// The most significant bit.
    pub high: u16,
    /// The least significant bit.
    pub low: u16,
}

/// The bits of one value: up to four ranges, the most significant part first.
///
/// It is displayed as AMD's manuals write it: `31:26`, or `15,7:0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bits {
    ranges: [BitRange; 4],
    count: u8,
}

impl Bits {
    /// One range.
    pub const fn range(high: u16, low: u16) -> Self {
        let empty = BitRange { high: 0, low: 0 };
        Self { ranges: [BitRange { high, low }, empty, empty, empty], count: 1 }
    }

    /// The ranges, the most significant part first.
    pub fn ranges(&self) -> &[BitRange] {
        &self.ranges[..usize::from(self.count)]
    }

    /// How many bits there are.
    pub fn width(&self) -> u32 {
        self.ranges().iter().map(|range| u32::from(range.high - range.low + 1)).sum()
    }

    /// Whether `bit` is one of these.
    pub fn contains(&self, bit: u16) -> bool {
        self.overlaps(&Self::range(bit, bit))
    }

    /// Whether the two share a bit.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.ranges().iter().any(|a| other.ranges().iter().any(|b| a.low <= b.high && b.low <= a.high))
    }

    /// The value that these bits have in `bytes`. Bits past the end read as zero.
    pub fn read(&self, bytes: &[u8]) -> u64 {
        let bit = |bit: u16| bytes.get(usize::from(bit / 8)).map_or(0, |byte| u64::from(byte >> (bit % 8) & 1));
        self.rising().rev().fold(0, |value, index| value << 1 | bit(index))
    }

    /// Gives these bits of `bytes` a value. Bits past the end are dropped.
    pub fn write(&self, bytes: &mut [u8], mut value: u64) {
        for bit in self.rising() {
            if let Some(byte) = bytes.get_mut(usize::from(bit / 8)) {
                *byte = *byte & !(1 << (bit % 8)) | ((value & 1) as u8) << (bit % 8);
            }
            value >>= 1;
        }
    }

    /// Each bit, from the least significant.
    pub(crate) fn rising(&self) -> impl DoubleEndedIterator<Item = u16> + '_ {
        self.ranges().iter().rev().flat_map(|range| range.low..=range.high)
    }

    /// The first four spans that are present.
    pub(crate) fn of(spans: &[Span]) -> Self {
        let mut bits = Self::default();
        for span in spans.iter().filter(|span| span.is_present()).take(4) {
            let low = u16::from(span.low);
            bits.ranges[usize::from(bits.count)] = BitRange { high: low + u16::from(span.width) - 1, low };
            bits.count += 1;
        }
        bits
    }
}

impl fmt::Display for Bits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, BitRange { high, low }) in self.ranges().iter().enumerate() {
            write!(f, "{}{high}", if index == 0 { "" } else { "," })?;
            if high != low {
                write!(f, ":{low}")?;
            }
        }
        Ok(())
    }
}

/// Adjacent bits inside one dword. An absent span has no width, and reads as zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub low: u8,
    pub width: u8,
}

impl Span {
    pub const ABSENT: Self = Self::new(0, 0);

    pub const fn new(low: u8, width: u8) -> Self {
        Self { low, width }
    }

    pub fn is_present(self) -> bool {
        self.width != 0
    }

    /// The largest value that fits.
    #[inline(always)]
    pub fn max(self) -> u32 {
        (u64::MAX << (self.width & 63)) as u32 ^ u32::MAX
    }

    pub fn contains(self, other: Self) -> bool {
        other.is_present() && self.low <= other.low && other.low + other.width <= self.low + self.width
    }

    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        self.low.max(other.low) < (self.low + self.width).min(other.low + other.width)
    }

    /// The span of the same width that lies `index` widths higher.
    pub fn nth(self, index: usize) -> Self {
        Self { low: self.low + self.width * index as u8, ..self }
    }

    pub fn bits(self) -> Bits {
        Bits::of(&[self])
    }
}

/// The parts of one number, the most significant first. Those that it does not need are absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spans(pub [Span; 3]);

impl Spans {
    pub fn width(&self) -> u32 {
        self.iter().map(|span| u32::from(span.width)).sum()
    }

    /// The largest value that fits.
    pub fn max(&self) -> u32 {
        (u64::MAX << self.width()) as u32 ^ u32::MAX
    }

    pub fn bits(&self) -> Bits {
        Bits::of(self)
    }
}

impl core::ops::Deref for Spans {
    type Target = [Span];

    #[inline(always)]
    fn deref(&self) -> &[Span] {
        &self.0
    }
}

/// The bits of an instruction, or a flag for each of them. With room for every span, no access needs a check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Words(pub [[u8; 4]; 8]);

impl Words {
    #[inline(always)]
    pub fn of(bytes: &[u8; 32]) -> Self {
        Self(core::array::from_fn(|index| bytes.as_chunks().0[index]))
    }

    #[inline(always)]
    pub fn word(&self, index: usize) -> u32 {
        u32::from_le_bytes(self.0[index % 8])
    }

    #[inline(always)]
    pub fn first_two(&self) -> u64 {
        self.bytes().first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
    }

    #[inline(always)]
    pub fn first_four(&self) -> u128 {
        self.bytes().first_chunk().map_or(0, |bytes| u128::from_le_bytes(*bytes))
    }

    #[inline(always)]
    pub fn set_word(&mut self, index: usize, value: u32) {
        self.0[index % 8] = value.to_le_bytes();
    }

    #[inline(always)]
    pub fn get(&self, span: Span) -> u32 {
        self.word(usize::from(span.low / 32)) >> (span.low % 32) & span.max()
    }

    #[inline(always)]
    pub fn set(&mut self, span: Span, value: u32) {
        let (index, shift) = (usize::from(span.low / 32), span.low % 32);
        self.set_word(index, self.word(index) & !(span.max() << shift) | (value & span.max()) << shift);
    }

    /// The value of several spans, the most significant first.
    #[inline(always)]
    pub fn join(&self, spans: &[Span]) -> u32 {
        spans.iter().fold(0u64, |value, span| value << (span.width & 63) | u64::from(self.get(*span))) as u32
    }

    /// The same, and quick where there is one part.
    #[inline(always)]
    pub fn read(&self, spans: &Spans) -> u32 {
        if spans.0[1].is_present() { self.join(spans) } else { self.get(spans.0[0]) }
    }

    pub fn split(&mut self, spans: &[Span], value: u32) {
        spans.iter().rev().fold(u64::from(value), |rest, span| {
            self.set(*span, rest as u32);
            rest >> span.width
        });
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        self.0.as_flattened_mut()
    }
}

/// Bits that must have given values in the first four dwords.
pub(crate) struct Guard {
    pub mask: [u32; 4],
    pub value: [u32; 4],
}

impl Guard {
    #[inline(always)]
    pub fn holds(&self, words: &Words) -> bool {
        self.holds_for(words.first_four())
    }

    #[inline(always)]
    pub fn holds_for(&self, first_four: u128) -> bool {
        let join =
            |[a, b, c, d]: [u32; 4]| u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64 | u128::from(d) << 96;
        first_four & join(self.mask) == join(self.value)
    }

    /// Makes it hold.
    pub fn impose(&self, words: &mut Words) {
        (0..4).for_each(|index| words.set_word(index, words.word(index) & !self.mask[index] | self.value[index]));
    }
}
