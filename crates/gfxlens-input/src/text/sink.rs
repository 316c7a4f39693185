//! Collects what a reader finds.

use std::ops::Range;

use gfxlens::Lines;
use gfxlens::listing::{Code, Mark, Region, Symbol};

use super::scan::Piece;
use crate::TEXT_LIMIT;

const MOST_FAULTS: usize = 100;
const MOST_REMARKS: usize = 12;
const MOST_TITLES: usize = 4;

pub(crate) const JUMP: &str = "The addresses jump, so the code has more than one region.";

/// How a stretch of the text spells bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// Hex digits of a little-endian value.
    Hex,
    /// Hex digits of bytes in memory order.
    Memory,
    Decimal,
    Binary,
    /// One byte of a string literal.
    Escape,
    /// A statement of assembly.
    Statement,
    /// The call of a macro, the body of a repeat, or an `.include`. It stands for other bytes too.
    Expansion,
    /// A listing's text, which only repeats what its bytes say.
    Caption,
    /// A dump's character column, likewise.
    Characters,
}

/// A stretch of the text and the bytes that it stands for.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub span: Range<usize>,
    pub bytes: Range<usize>,
    pub spelling: Spelling,
}

/// Text that says which instruction some bytes are.
pub(crate) struct Caption {
    pub span: Range<usize>,
    pub offset: usize,
}

pub(crate) struct Sink {
    bytes: Vec<u8>,
    code: Code<'static>,
    pub faults: Vec<(Range<usize>, String)>,
    pub remarks: Vec<String>,
    /// Cells are kept only for these bytes, so that plain reading pays nothing for them.
    watched: Range<usize>,
    pub cells: Vec<Cell>,
    pub captions: Vec<Caption>,
    pub lines: Lines,
    pub relocations: Vec<crate::links::Relocation>,
    /// Where the text leaves something out, and the offset there.
    gaps: Vec<(Range<usize>, usize)>,
    /// Offsets whose addresses became known after their bytes were read, in order.
    placed: Vec<(usize, u64)>,
}

impl Sink {
    pub fn new(watched: Range<usize>) -> Sink {
        Sink {
            bytes: vec![],
            code: Code::new(vec![], 0),
            faults: vec![],
            remarks: vec![],
            watched,
            cells: vec![],
            captions: vec![],
            lines: Lines::default(),
            relocations: vec![],
            gaps: vec![],
            placed: vec![],
        }
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Takes all the bytes at once. Their cells come later.
    pub fn fill(&mut self, bytes: Vec<u8>) {
        self.bytes = bytes;
    }

    pub fn push(&mut self, span: Range<usize>, spelling: Spelling, bytes: &[u8]) {
        let start = self.len();
        self.bytes.extend_from_slice(bytes);
        self.cell(span, start, spelling);
    }

    /// Adds a little-endian value of up to eight bytes.
    pub fn value(&mut self, span: Range<usize>, spelling: Spelling, value: u64, size: usize) {
        // A copy of a fixed size is much the faster.
        let start = self.len();
        self.bytes.extend_from_slice(&value.to_le_bytes());
        self.bytes.truncate(start + size);
        self.cell(span, start, spelling);
    }

    /// Notes that `span` stands for the bytes from `start` on.
    pub fn cell(&mut self, span: Range<usize>, start: usize, spelling: Spelling) {
        self.cell_of(span, start..self.len(), spelling);
    }

    pub fn cell_of(&mut self, span: Range<usize>, bytes: Range<usize>, spelling: Spelling) {
        if self.watches(&bytes) {
            self.cells.push(Cell { span, bytes, spelling });
        }
    }

    pub fn watches(&self, bytes: &Range<usize>) -> bool {
        bytes.start < self.watched.end && self.watched.start < bytes.end
    }

    /// Notes that the text leaves something out here, so that the code on either side is not joined.
    pub fn gap(&mut self, sign: Piece) {
        if self.gaps.last().is_none_or(|(_, offset)| *offset < self.len()) {
            self.gaps.push((sign.span(), self.len()));
        }
    }

    /// Starts a region at bytes that have been read.
    pub fn place(&mut self, offset: usize, address: u64) {
        self.placed.push((offset, address));
    }

    /// Makes regions of the gaps and of the addresses that were placed.
    pub fn finish(&mut self) {
        let mut starts = std::mem::take(&mut self.placed);
        for (span, offset) in std::mem::take(&mut self.gaps) {
            if offset == 0 || offset >= self.len() {
                self.remark("The text says that it leaves something out, so this is not all of the code.");
            } else if offset.is_multiple_of(4) {
                self.remark("The text leaves something out. What follows the gap is a region of its own.");
                starts.push((offset, 0));
            } else {
                self.fault(span, || "Bytes are left out here, inside a dword. Give all of them.".into());
            }
        }
        if starts.is_empty() {
            return;
        }
        let regions = &mut self.code.regions;
        // The unnamed region that every text starts with gives way to a real address.
        if starts.iter().any(|&(offset, _)| offset == 0) {
            regions.retain(|region| region.bytes.start > 0);
        }
        regions.extend(starts.into_iter().map(|(offset, address)| Region::new(None, address, offset..offset)));
        regions.sort_by_cached_key(|region| region.bytes.start);
        regions.dedup_by_key(|region| region.bytes.start);
    }

    /// Adds `size` more bytes by repeating those from `start` on, unless that passes the limit.
    pub fn repeat(&mut self, start: usize, size: u64, line: Piece) {
        let end = usize::try_from(size).ok().and_then(|size| size.checked_add(self.len()));
        let Some(end) = end.filter(|&end| end <= TEXT_LIMIT) else {
            return self.fault(line.span(), || format!("This repeats past the limit of {} MiB.", TEXT_LIMIT >> 20));
        };
        while start < self.len() && self.len() < end {
            let count = (self.len() - start).min(end - self.len());
            self.bytes.extend_from_within(start..start + count);
        }
    }

    pub fn truncate(&mut self, length: usize) {
        self.bytes.truncate(length);
        self.cells.retain(|cell| cell.bytes.end <= length);
    }

    /// The address that the next byte gets.
    pub fn address(&self) -> u64 {
        self.code.address_of(self.len())
    }

    /// Starts a region here. One that is still empty gives way, and passes on its name.
    pub fn region(&mut self, name: Option<&str>, address: u64) {
        let start = self.len();
        let mut region = Region::new(name, address, start..start);
        if let Some(empty) = self.code.regions.pop_if(|last| last.bytes.start == start) {
            region.name = region.name.or(empty.name);
        }
        self.code.regions.push(region);
    }

    /// Gives the next byte this address; returns whether that leaves a gap after earlier bytes of the region.
    pub fn locate(&mut self, address: u64) -> bool {
        let jumps = address != self.address();
        let has_bytes = self.code.regions.last().is_some_and(|last| last.bytes.start < self.len());
        if jumps {
            self.region(None, address);
        }
        jumps && has_bytes
    }

    pub fn label(&mut self, name: &str, offset: usize) {
        let place = self.code.symbols.partition_point(|symbol| symbol.offset <= offset);
        self.code.symbols.insert(place, Symbol::new(name, offset));
    }

    pub fn mark(&mut self, text: &str, offset: usize) {
        self.code.marks.push(Mark::new(text, offset));
    }

    pub fn boundary(&mut self) {
        self.boundary_at(self.len());
    }

    pub fn boundary_at(&mut self, offset: usize) {
        if self.code.boundaries.last() != Some(&offset) {
            self.code.boundaries.push(offset);
        }
    }

    pub fn fault(&mut self, span: Range<usize>, message: impl FnOnce() -> String) {
        if self.faults.len() < MOST_FAULTS {
            let place = self.faults.partition_point(|(other, _)| other.start <= span.start);
            self.faults.insert(place, (span, message()));
        }
    }

    /// A fault whose message starts with the text at fault.
    pub fn reject(&mut self, piece: Piece, predicate: &str) {
        self.fault(piece.span(), || format!("{} {predicate}", piece.quoted()));
    }

    pub fn remark(&mut self, text: &str) {
        if self.remarks.len() < MOST_REMARKS && !self.remarks.iter().any(|remark| remark == text) {
            self.remarks.push(text.into());
        }
    }

    pub fn skip(&mut self, line: Piece) {
        if self.remarks.len() < MOST_TITLES {
            self.remark(&format!("The line {} was taken for a title.", line.quoted()));
        }
    }

    pub fn into_code(self) -> Code<'static> {
        let Sink { bytes, mut code, .. } = self;
        code.regions.retain(|region| region.bytes.start < bytes.len());
        let mut end = bytes.len();
        for region in code.regions.iter_mut().rev() {
            region.bytes.end = std::mem::replace(&mut end, region.bytes.start);
        }
        code.symbols.retain(|symbol| symbol.offset < bytes.len());

        code.marks.retain(|mark| mark.offset < bytes.len());
        code.boundaries.retain(|&offset| 0 < offset && offset < bytes.len());
        code.boundaries.sort_unstable();
        code.boundaries.dedup();
        code.bytes = bytes.into();
        code
    }
}
