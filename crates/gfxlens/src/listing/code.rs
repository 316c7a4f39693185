//! Bytes, and what their source knew about them.

use alloc::{borrow::Cow, string::String, vec, vec::Vec};
use core::ops::Range;

use crate::WaveSize;

/// Machine code with its addresses and names. Every offset indexes `bytes`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Code<'a> {
    /// All regions, end to end.
    pub bytes: Cow<'a, [u8]>,
    /// In order; together they cover `bytes`.
    pub regions: Vec<Region>,
    /// Labels and functions, by offset. No instruction spans one.
    pub symbols: Vec<Symbol>,
    /// More offsets that no instruction spans, in order: the edges of `[...]` groups.
    pub boundaries: Vec<usize>,
    /// Where waves stood, by offset.
    pub marks: Vec<Mark>,
    /// The ranges that are not code, in order and apart: tables among the functions, a container's footer.
    pub data: Vec<Range<usize>>,
}

/// Bytes at consecutive addresses: a section, an array, a stretch of a dump.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// The section's or array's name.
    pub name: Option<String>,
    /// The address of the first byte.
    pub address: u64,
    /// Its part of [`Code::bytes`].
    pub bytes: Range<usize>,
}

/// A label or a function.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// The name, as the source spells it.
    pub name: String,
    /// Where it points.
    pub offset: usize,
    /// A function's or an object's length in bytes.
    pub size: Option<usize>,
    /// A kernel's own wave size, which overrides the target's.
    pub wave: Option<WaveSize>,
}

/// A program counter in a hang dump or a debugger's listing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// Where it points.
    pub offset: usize,
    /// Whose it is: "SE1 SH0 CU3 SIMD1 WAVE2", or just "PC".
    pub text: String,
}

/// Replaces control characters, so that text from a file can neither drive a terminal nor break a listing's line.
pub fn printable(text: &str) -> String {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return text.into();
    }
    let reorders = |c| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if c.is_control() || reorders(c) { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

impl Region {
    /// A region whose name is made [`printable`].
    pub fn new(name: Option<&str>, address: u64, bytes: Range<usize>) -> Region {
        Region { name: name.map(printable), address, bytes }
    }

    pub(super) fn address_of(&self, offset: usize) -> u64 {
        self.address.wrapping_add(offset.wrapping_sub(self.bytes.start) as u64)
    }

    pub(super) fn offset_of(&self, address: u64) -> Option<usize> {
        let distance = usize::try_from(address.wrapping_sub(self.address)).ok()?;
        (distance < self.bytes.len()).then(|| self.bytes.start + distance)
    }
}

impl Symbol {
    /// A plain label whose name is made [`printable`].
    pub fn new(name: &str, offset: usize) -> Symbol {
        Symbol { name: printable(name), offset, size: None, wave: None }
    }
}

impl Mark {
    /// A mark whose text is made [`printable`].
    pub fn new(text: &str, offset: usize) -> Mark {
        Mark { offset, text: printable(text) }
    }
}

impl<'a> Code<'a> {
    /// Raw bytes that start at `address`.
    pub fn new(bytes: impl Into<Cow<'a, [u8]>>, address: u64) -> Code<'a> {
        let bytes = bytes.into();
        Code { regions: vec![Region::new(None, address, 0..bytes.len())], bytes, ..Code::default() }
    }

    /// A part, such as one function, with its addresses, symbols and marks. The range is clamped.
    pub fn slice(&self, range: Range<usize>) -> Code<'_> {
        let end = range.end.min(self.bytes.len());
        let start = range.start.min(end);
        let clip =
            |bytes: &Range<usize>| Some(bytes.start.max(start)..bytes.end.min(end)).filter(|own| !own.is_empty());
        let moved = |bytes: Range<usize>| bytes.start - start..bytes.end - start;
        let regions = between(&self.regions, |own| own.bytes.end <= start, |own| own.bytes.start < end);
        let regions = regions.filter_map(|region| {
            let bytes = clip(&region.bytes)?;
            Some(Region { name: region.name.clone(), address: region.address_of(bytes.start), bytes: moved(bytes) })
        });
        let symbols = between(&self.symbols, |own| own.offset < start, |own| own.offset < end);
        let boundaries = between(&self.boundaries, |&own| own < start, |&own| own < end);
        let marks = between(&self.marks, |own| own.offset < start, |own| own.offset < end);
        let data = between(&self.data, |own| own.end <= start, |own| own.start < end);
        let back = |offset: usize| offset.saturating_sub(start);
        Code {
            bytes: Cow::Borrowed(&self.bytes[start..end]),
            regions: regions.collect(),
            symbols: symbols.map(|symbol| Symbol { offset: back(symbol.offset), ..symbol.clone() }).collect(),
            boundaries: boundaries.copied().map(back).collect(),
            marks: marks.map(|mark| Mark { offset: back(mark.offset), ..mark.clone() }).collect(),
            data: data.filter_map(clip).map(moved).collect(),
        }
    }

    /// Marks bytes as data. They must not start before those of an earlier call.
    pub fn add_data(&mut self, bytes: Range<usize>) {
        match self.data.last_mut() {
            Some(last) if bytes.start <= last.end => last.end = last.end.max(bytes.end),
            _ if bytes.is_empty() => {}
            _ => self.data.push(bytes),
        }
    }

    /// The same code, owning its bytes.
    pub fn into_owned(self) -> Code<'static> {
        let Code { bytes, regions, symbols, boundaries, marks, data } = self;
        Code { bytes: Cow::Owned(bytes.into_owned()), regions, symbols, boundaries, marks, data }
    }

    /// Moves every region by the same distance, so that the first byte is at `address`.
    pub fn rebase(&mut self, address: u64) {
        let distance = address.wrapping_sub(self.address_of(0));
        for region in &mut self.regions {
            region.address = region.address.wrapping_add(distance);
        }
    }

    /// The address of a byte.
    pub fn address_of(&self, offset: usize) -> u64 {
        self.region_of(offset).map_or(offset as u64, |region| region.address_of(offset))
    }

    /// The byte at an address, in the first region that has it.
    pub fn offset_of(&self, address: u64) -> Option<usize> {
        self.regions.iter().find_map(|region| region.offset_of(address))
    }

    /// Lets the target's wave size hold for every kernel.
    pub fn forget_wave_sizes(&mut self) {
        self.symbols.iter_mut().for_each(|symbol| symbol.wave = None);
    }

    pub(super) fn is_data(&self, offset: usize) -> bool {
        self.data.get(self.data.partition_point(|own| own.end <= offset)).is_some_and(|own| own.start <= offset)
    }

    pub(super) fn region_of(&self, offset: usize) -> Option<&Region> {
        self.regions[..self.regions.partition_point(|region| region.bytes.start <= offset)].last()
    }

    /// The first symbol at exactly this offset.
    pub(super) fn symbol_at(&self, offset: usize) -> Option<&Symbol> {
        let first = self.symbols.partition_point(|symbol| symbol.offset < offset);
        self.symbols.get(first).filter(|symbol| symbol.offset == offset)
    }

    /// The last symbol at or before this offset, in the same region.
    pub(super) fn symbol_before(&self, offset: usize) -> Option<&Symbol> {
        let symbol = self.symbols[..self.symbols.partition_point(|symbol| symbol.offset <= offset)].last()?;
        self.symbol_at(symbol.offset)
            .filter(|_| self.region_of(offset).is_none_or(|region| region.bytes.start <= symbol.offset))
    }
}

/// The sorted items after those that are `before` and up to the first that is not `within`. A library is sliced once
/// for each of its functions, so this must not pass over the others.
fn between<T>(items: &[T], before: impl Fn(&T) -> bool, within: impl Fn(&T) -> bool) -> impl Iterator<Item = &T> {
    items[items.partition_point(before)..].iter().take_while(move |item| within(item))
}
