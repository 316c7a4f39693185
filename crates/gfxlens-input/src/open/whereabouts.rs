//! Where a program counter is: its function, its line of source, and what its instruction refers to.

use std::ops::Range;

use gfxlens::listing::{Listing, Mark, Row, Symbol};

use super::error::OpenError;
use super::program::Program;
use crate::error::Error;
use crate::links::displaced;
use crate::source_map::SourceLine;

/// The rows that are shown on each side of a program counter.
const ROWS_AROUND: usize = 8;

/// A place in the code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location<'a> {
    /// Its address in the listing.
    pub address: u64,
    /// Its offset in [`Program::code`].
    pub offset: usize,
    /// The function that has it, or in a text the label before it.
    pub symbol: Option<&'a Symbol>,
    /// The line that it was compiled from.
    pub source: Option<SourceLine<'a>>,
    /// The part of the code that has it, within its function.
    pub part: Range<usize>,
}

/// What an instruction refers to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// A symbol with any distance from it, as `table+0x10`, or a relocation, as `helper@rel32@lo+4`. Where nothing
    /// names the address, it is the address.
    pub name: String,
    /// The address that an `s_getpc` sequence makes. A relocation has none yet.
    pub address: Option<u64>,
    /// Its offset in [`Program::code`], if it is there.
    pub offset: Option<usize>,
}

impl Program<'_> {
    /// Finds a program counter, where a loader has added `load_base` to each address of the code.
    ///
    /// # Errors
    /// If no chosen part has the address, or if several do.
    pub fn locate(&self, pc: u64, load_base: u64) -> Result<Location<'_>, Error> {
        let address = pc.checked_sub(load_base);
        let address = address.ok_or_else(|| Error(format!("{pc:#x} is below the load base, {load_base:#x}.")))?;
        let (part, offset) = self.place_of(address)?;
        let symbol = self.symbol_around(offset);
        let function = symbol.and_then(|own| Some(own.offset..own.offset + own.size?));
        let part = function.map_or(part.clone(), |own| own.start.max(part.start)..own.end.min(part.end));
        Ok(Location { address, offset, symbol, source: self.source_line(offset), part })
    }

    /// A listing of the location's part with a mark at the location, and the rows of it that are near the mark.
    ///
    /// # Errors
    /// If there is no target.
    pub fn around(&self, location: &Location) -> Result<(Listing<'_>, Range<usize>), OpenError> {
        let (mut code, within) = (self.code.slice(location.part.clone()), location.offset - location.part.start);
        code.marks = vec![Mark::new("PC", within)];
        let listing = Listing::new(code, self.target.ok_or(OpenError::NoTarget)?);
        let index = listing.index_at(within).unwrap_or(0);
        let rows = index.saturating_sub(ROWS_AROUND)..listing.len().min(index + ROWS_AROUND + 1);
        Ok((listing, rows))
    }

    /// The line that a byte of `code` was compiled from, by a code object's DWARF or by `.loc` in assembly.
    pub fn source_line(&self, offset: usize) -> Option<SourceLine<'_>> {
        self.source_map.at(offset)
    }

    /// Whether any byte has a [source line](Self::source_line).
    pub fn has_source_lines(&self) -> bool {
        !self.source_map.is_empty()
    }

    /// What a row refers to, if it has a relocation or starts an `s_getpc` sequence. `start` is where the listing
    /// starts in `code`.
    pub fn reference(&self, listing: &Listing, start: usize, row: &Row) -> Option<Reference> {
        let offset = start + row.offset;
        if let Some(relocation) = self.relocation_in(offset..offset + row.instruction.size()) {
            return Some(Reference { name: relocation.into(), address: None, offset: None });
        }
        let pointer = listing.pointer(row)?;
        if self.relocation_in(offset..start + pointer.end).is_some() {
            return None;
        }
        let (address, code) = (pointer.address, &self.code);
        let object = self.surroundings[..self.surroundings.partition_point(|own| own.code.start <= offset)].last();
        let object = object.filter(|own| own.code.contains(&offset));
        // The objects of a library share their addresses, so only the row's own is searched.
        let scope = object.map_or(offset..offset + 1, |own| own.code.clone());
        let regions = &code.regions[code.regions.partition_point(|own| own.bytes.end <= scope.start)..];
        let offset = regions.iter().take_while(|own| own.bytes.start < scope.end).find_map(|region| {
            let distance = usize::try_from(address.wrapping_sub(region.address)).ok()?;
            (distance < region.bytes.len()).then(|| region.bytes.start + distance)
        });
        let inside = offset.and_then(|offset| {
            self.symbol_around(offset).map(|own| displaced(&own.name, (offset - own.offset) as i64))
        });
        let outside = || {
            let moved = code.address_of(object?.code.start).wrapping_sub(object?.address);
            object?.name(address.wrapping_sub(moved))
        };
        let name = inside.or_else(outside).unwrap_or_else(|| format!("{address:#x}"));
        Some(Reference { name, address: Some(address), offset })
    }

    fn relocation_in(&self, bytes: Range<usize>) -> Option<&str> {
        let next = self.relocations.get(self.relocations.partition_point(|own| own.offset < bytes.start))?;
        (next.offset < bytes.end).then_some(&next.expression)
    }

    /// A function or an object that has the byte, or else a label before it that no compiler made for a block.
    fn symbol_around(&self, offset: usize) -> Option<&Symbol> {
        let regions = &self.code.regions;
        let start = regions.get(regions.partition_point(|own| own.bytes.end <= offset))?.bytes.start;
        let before = &self.code.symbols[..self.code.symbols.partition_point(|own| own.offset <= offset)];
        let mut before = before.iter().rev().take_while(|own| own.offset >= start);
        let sized = before.clone().find(|own| own.size.is_some());
        let label = || before.find(|own| !own.name.starts_with(".L")).filter(|own| own.size.is_none());
        sized.filter(|own| Some(offset - own.offset) < own.size).or_else(label)
    }
}
