//! Instructions in their context: addresses, labels, branch targets, folded runs and register banks.
//!
//! ```
//! use gfxlens::Target;
//! use gfxlens::listing::{Code, Listing, Style};
//!
//! let code = Code::new(&[0xff, 0xff, 0x82, 0xbf][..], 0x100);
//! let listing = Listing::new(code, Target::parse("gfx1030")?);
//! assert!(listing.to_text(Style::Aco).starts_with("BB0:\n\ts_branch BB0 "));
//! # Ok::<(), gfxlens::TargetError>(())
//! ```

mod code;
mod effects;
mod hex;
mod padding;
mod pointer;
mod stretch;
mod style;

use alloc::{borrow::Cow, string::String, vec, vec::Vec};
use core::ops::Range;

pub use code::{Code, Mark, Region, Symbol, printable};
pub use pointer::Pointer;
pub use style::Style;

use crate::isa::form::Rules;
use crate::syntax::Printer;
use crate::{Instruction, Target};
use stretch::{Stretch, stretches};

/// Rows between checkpoints: the most that is decoded again to reach any row.
const CHECKPOINT_ROWS: usize = 32;

/// An index over [`Code`]. It stores no instructions: rows are decoded when asked for.
#[derive(Clone, Debug)]
pub struct Listing<'a> {
    code: Code<'a>,
    target: Target,
    stretches: Vec<Stretch>,
    checkpoints: Vec<Cursor>,
    len: usize,
    /// The offsets of the rows that a branch leads to, in order.
    branch_targets: Vec<usize>,
    /// The ranges of rows that are written as one, in order.
    folds: Vec<Range<usize>>,
    writes_effects: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Cursor {
    index: usize,
    offset: usize,
    stretch: usize,
    vgpr_msb: u8,
}

/// One instruction of a listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// Its number, from 0.
    pub index: usize,
    /// Where it starts in [`Code::bytes`].
    pub offset: usize,
    /// Its address.
    pub address: u64,
    /// The instruction.
    pub instruction: Instruction,
    vgpr_msb: u8,
}

impl Row {
    /// The text with real register numbers added, as in `v1 /*v257*/`, where an earlier `s_set_vgpr_msb` changes any.
    #[inline]
    pub fn real_registers(&self) -> Option<String> {
        if self.vgpr_msb == 0 { None } else { self.instruction.annotated_text(self.vgpr_msb) }
    }

    /// The instruction with those real numbers, for its operands and for what it reads and writes.
    #[inline]
    pub fn banked(&self) -> crate::Banked<'_> {
        self.instruction.with_vgpr_msb(self.vgpr_msb)
    }
}

/// Where a branch leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch {
    /// The address, which may be outside the code.
    pub address: u64,
    /// The offset of the row that starts there, if one does.
    pub offset: Option<usize>,
}

impl<'a> Listing<'a> {
    /// Measures each instruction, to find its rows and branch targets.
    pub fn new(code: Code<'a>, target: Target) -> Listing<'a> {
        let stretches = stretches(&code, target);
        let mut listing = Listing {
            code,
            target,
            stretches,
            checkpoints: vec![],
            len: 0,
            branch_targets: vec![],
            folds: vec![],
            writes_effects: false,
        };
        let mut row_starts = vec![0u8; listing.code.bytes.len().div_ceil(8)];
        let (mut cursor, mut checkpoints, mut targets) = (Cursor::default(), vec![], vec![]);
        loop {
            if cursor.index.is_multiple_of(CHECKPOINT_ROWS) {
                checkpoints.push(cursor);
            }
            let offset = cursor.offset;
            if listing.skip(&mut cursor).is_none() {
                let Some(row) = listing.decode_next(&mut cursor) else { break };
                targets.extend(listing.destination(&row).and_then(|branch| branch.offset));
            }
            row_starts[offset / 8] |= 1 << (offset % 8);
        }
        targets.retain(|offset| row_starts.get(offset / 8).is_some_and(|starts| starts >> (offset % 8) & 1 == 1));
        targets.sort_unstable();
        targets.dedup();
        (listing.checkpoints, listing.len, listing.branch_targets) = (checkpoints, cursor.index, targets);
        listing
    }

    /// The code.
    pub fn code(&self) -> &Code<'a> {
        &self.code
    }

    /// The target. A kernel with a wave size of its own is decoded with that size.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// One row.
    pub fn row(&self, index: usize) -> Option<Row> {
        self.rows(index..self.len).next()
    }

    /// The rows of a range that exist.
    pub fn rows(&self, range: Range<usize>) -> impl Iterator<Item = Row> + '_ {
        let mut cursor = self.cursor_at(range.start);
        core::iter::from_fn(move || if cursor.index < range.end { self.decode_next(&mut cursor) } else { None })
    }

    /// The index of the row that holds a byte.
    pub fn index_at(&self, offset: usize) -> Option<usize> {
        let checkpoint = self.checkpoints.partition_point(|cursor| cursor.offset <= offset) - 1;
        let mut rows = self.rows(checkpoint * CHECKPOINT_ROWS..self.len);
        rows.find(|row| offset < row.offset + row.instruction.size()).map(|row| row.index)
    }

    /// The name of an offset: its symbol's, or `BB3` where only a branch leads to it.
    pub fn label(&self, offset: usize) -> Option<Cow<'_, str>> {
        match self.code.symbol_at(offset) {
            Some(symbol) => Some(Cow::Borrowed(&symbol.name)),
            None => self.block_label(offset).map(Cow::Owned),
        }
    }

    /// The indices of the rows that have a label or start a region, in order.
    pub fn labelled_rows(&self) -> Vec<usize> {
        let entries = self.stretches.iter().filter(|stretch| stretch.is_entry).map(|stretch| stretch.bytes.start);
        let mut offsets: Vec<usize> = entries.chain(self.branch_targets.iter().copied()).collect();
        offsets.sort_unstable();
        offsets.dedup();
        let mut cursor = Cursor::default();
        let index = |offset| {
            let checkpoint = self.checkpoints[self.checkpoints.partition_point(|other| other.offset <= offset) - 1];
            if checkpoint.index > cursor.index {
                cursor = checkpoint;
            }
            while cursor.offset < offset && cursor.index < self.len {
                self.pass(&mut cursor);
            }
            cursor.index
        };
        offsets.into_iter().map(index).collect()
    }

    /// Where the row's instruction branches to, if it is a relative branch or call.
    pub fn branch(&self, row: &Row) -> Option<Branch> {
        let branch = self.destination(row)?;
        let offset = branch.offset.filter(|offset| self.branch_targets.binary_search(offset).is_ok());
        Some(Branch { offset, ..branch })
    }

    /// The first mark that points into the row.
    pub fn mark(&self, row: &Row) -> Option<&Mark> {
        self.marks(row).first()
    }

    /// Whether the row is data among the code. Its instruction is `.long` or `.byte`, whose status is of no concern.
    pub fn is_data(&self, row: &Row) -> bool {
        self.code.is_data(row.offset)
    }

    /// Whether the row can run: it is neither [data](Self::is_data) nor [filler](Self::is_filler). Only such a row's
    /// status counts.
    pub fn is_code(&self, row: &Row) -> bool {
        !self.is_data(row) && !self.is_filler(row)
    }

    /// The region that starts at an offset.
    pub fn region_at(&self, offset: usize) -> Option<&Region> {
        self.code.region_of(offset).filter(|region| region.bytes.start == offset)
    }

    /// The ranges of two or more equal rows that can be shown as one: no label or mark is inside them.
    pub fn runs(&self) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = vec![];
        let mut previous = None;
        for row in self.rows(0..self.len) {
            if previous.is_some_and(|previous| self.repeats(&previous, &row)) {
                match runs.last_mut() {
                    Some(run) if run.end == row.index => run.end += 1,
                    _ => runs.push(row.index - 1..row.index + 1),
                }
            }
            previous = Some(row);
        }
        runs
    }

    /// Equal branches lead to different places, so they never fold.
    fn repeats(&self, previous: &Row, row: &Row) -> bool {
        previous.instruction.bytes() == row.instruction.bytes()
            && row.instruction.branch_distance().is_none()
            && self.label(row.offset).is_none()
            && self.region_at(row.offset).is_none()
            && self.mark(row).or(self.mark(previous)).is_none()
            && self.is_data(row) == self.is_data(previous)
    }

    fn block_label(&self, offset: usize) -> Option<String> {
        let number = self.branch_targets.binary_search(&offset).ok()?;
        Some(Printer::string(|out| {
            out.str("BB");
            out.decimal(number as u32);
        }))
    }

    fn marks(&self, row: &Row) -> &[Mark] {
        if self.code.marks.is_empty() {
            return &[];
        }
        let before = |offset| self.code.marks.partition_point(|mark| mark.offset < offset);
        self.code.marks.get(before(row.offset)..before(row.offset + row.instruction.size())).unwrap_or_default()
    }

    /// Like `branch`, but the offset may be inside an instruction. Regions can share addresses (the arrays of a
    /// header, the objects of a library), so only the branch's own is searched.
    fn destination(&self, row: &Row) -> Option<Branch> {
        let address = row.address.wrapping_add_signed(row.instruction.branch_distance()?.into());
        Some(Branch { address, offset: self.code.region_of(row.offset).and_then(|region| region.offset_of(address)) })
    }

    /// Moves past a row without decoding it, if it is neither a branch nor the last of its stretch, and has no bearing
    /// on the register banks.
    #[inline(always)]
    fn skip(&self, cursor: &mut Cursor) -> Option<()> {
        let stretch = self.stretches.get(cursor.stretch).filter(|own| !own.is_data && cursor.vgpr_msb == 0)?;
        let bytes = self.code.bytes.get(cursor.offset..stretch.bytes.end)?;
        cursor.offset += stretch.decoder.skim(bytes, Rules::BRANCHES.with(Rules::SETS_VGPR_MSB))?;
        cursor.index += 1;
        Some(())
    }

    fn pass(&self, cursor: &mut Cursor) {
        if self.skip(cursor).is_none() {
            self.decode_next(cursor);
        }
    }

    /// [`advance`](Self::advance), for the callers that are not worth a copy of it.
    #[inline(never)]
    fn decode_next(&self, cursor: &mut Cursor) -> Option<Row> {
        Some(self.advance(self.stretches.get(cursor.stretch)?, cursor))
    }

    /// Calls `visit` with each row of a range. Unlike [`rows`](Self::rows), this never moves one.
    #[inline(always)]
    fn visit(&self, range: Range<usize>, mut visit: impl FnMut(&Row, &Stretch)) {
        let mut cursor = self.cursor_at(range.start);
        while let Some(stretch) = self.stretches.get(cursor.stretch).filter(|_| cursor.index < range.end) {
            visit(&self.advance(stretch, &mut cursor), stretch);
        }
    }

    fn cursor_at(&self, index: usize) -> Cursor {
        let index = index.min(self.len);
        let mut cursor = self.checkpoints[index / CHECKPOINT_ROWS];
        while cursor.index < index {
            self.pass(&mut cursor);
        }
        cursor
    }

    #[inline(always)]
    fn advance(&self, stretch: &Stretch, cursor: &mut Cursor) -> Row {
        let Cursor { index, offset, .. } = *cursor;
        let row = Row {
            index,
            offset,
            address: stretch.address.wrapping_add((offset - stretch.bytes.start) as u64),
            instruction: stretch.decoder.decode(&self.code.bytes[offset..stretch.bytes.end], stretch.is_data),
            vgpr_msb: if stretch.is_entry && offset == stretch.bytes.start { 0 } else { cursor.vgpr_msb },
        };
        let Row { instruction, vgpr_msb, .. } = &row;
        // As in llvm-objdump, a selection is trusted up to the end of its basic block.
        let ends_block = *vgpr_msb != 0 && (instruction.branch_distance().is_some() || instruction.ends_program());
        cursor.vgpr_msb = instruction.sets_vgpr_msb().unwrap_or(if ends_block { 0 } else { *vgpr_msb });
        cursor.index += 1;
        cursor.offset += instruction.size();
        cursor.stretch += usize::from(cursor.offset == stretch.bytes.end);
        row
    }
}
