//! Where each row of a listing lies, in pixels, without looking at the other rows.
//!
//! A row's top follows from its index, the labels before it and, when bits are shown, its byte offset. So any of
//! millions of rows is found by a binary search.

use gfxlens::listing::{Listing, Row};
use std::ops::Range;

/// The height of a line, as in `listing.css`.
pub const LINE: i64 = 22;

/// Browsers cannot make an element much taller than this. A taller listing scrolls in proportion.
const TALLEST: i64 = 8_000_000;

/// Within this distance of either end, the scroll bar's position is the true one, so that both ends can be reached.
const EXACT_EDGE: i64 = 200_000;

/// A run of equal instructions or of padding, or a loop, that is shown as its first.
struct Fold {
    rows: Range<usize>,
    /// What this fold and those before it hide.
    hidden_rows: usize,
    hidden_bytes: usize,
}

pub struct Geometry {
    /// The rows that have a line for a label above them.
    labelled: Vec<usize>,
    folds: Vec<Fold>,
    loops: Vec<Range<usize>>,
    /// The height of one dword's bits; 0 when they are not shown.
    pub dword: i64,
    pub height: i64,
}

impl Geometry {
    /// Of `loops` that overlap, the one that comes first is folded.
    pub fn new(listing: &Listing, is_folded: bool, loops: Vec<Range<usize>>, dword: i64) -> Geometry {
        let (mut hidden_rows, mut hidden_bytes) = (0, 0);
        let loops = loops.into_iter().fold(Vec::new(), |kept, own| joined(kept, vec![own]));
        // The padding between functions is always one row.
        let runs = joined(loops.clone(), listing.padding());
        let runs = if is_folded { joined(runs, listing.runs()) } else { runs };
        let offset = |index| listing.row(index).map_or(listing.code().bytes.len(), |row| row.offset);
        let fold = |rows: Range<usize>| {
            hidden_rows += rows.len() - 1;
            hidden_bytes += offset(rows.end) - offset(rows.start + 1);
            Fold { rows, hidden_rows, hidden_bytes }
        };
        let folds = runs.into_iter().map(fold).collect();
        // A region without a name is set off by a blank line, which the first does not need.
        let mut labelled = listing.labelled_rows();
        let has_heading =
            listing.label(0).is_some() || listing.region_at(0).is_some_and(|region| region.name.is_some());
        labelled.retain(|&row| (row > 0 || has_heading) && !loops.iter().any(|own| own.start < row && row < own.end));
        let mut geometry = Geometry { labelled, folds, loops, dword, height: 0 };
        geometry.height = geometry.top_of(listing.len(), listing.code().bytes.len().next_multiple_of(4));
        geometry
    }

    pub fn has_labels(&self) -> bool {
        !self.labelled.is_empty()
    }

    pub fn is_labelled(&self, index: usize) -> bool {
        self.labelled.binary_search(&index).is_ok()
    }

    pub fn is_folded_loop(&self, index: usize) -> bool {
        self.loops.iter().any(|own| own.start == index)
    }

    /// The rows that are shown as one with this one.
    pub fn group(&self, index: usize) -> Range<usize> {
        let fold = self.folds.get(self.folds.partition_point(|fold| fold.rows.end <= index));
        fold.map(|fold| fold.rows.clone()).filter(|rows| rows.contains(&index)).unwrap_or(index..index + 1)
    }

    /// The top of a row that is shown, with its label.
    pub fn top(&self, row: &Row) -> i64 {
        self.top_of(row.index, row.offset)
    }

    /// The top of a row's own line.
    pub fn line_top(&self, row: &Row) -> i64 {
        self.top(row) + if self.is_labelled(row.index) { LINE } else { 0 }
    }

    pub fn bottom(&self, row: &Row) -> i64 {
        self.line_top(row) + LINE + row.instruction.size().div_ceil(4) as i64 * self.dword
    }

    fn top_of(&self, index: usize, offset: usize) -> i64 {
        let fold = self.folds[..self.folds.partition_point(|fold| fold.rows.end <= index)].last();
        let (hidden_rows, hidden_bytes) = fold.map_or((0, 0), |fold| (fold.hidden_rows, fold.hidden_bytes));
        let lines = index - hidden_rows + self.labelled.partition_point(|&row| row < index);
        lines as i64 * LINE + (offset - hidden_bytes) as i64 * self.dword / 4
    }

    /// The row that stands for this one: itself, or the first of its fold.
    pub fn shown(&self, listing: &Listing, index: usize) -> Option<Row> {
        listing.row(self.group(index).start)
    }

    /// The row at a height; the first or the last if there is none.
    pub fn row_at(&self, listing: &Listing, y: i64) -> Option<Row> {
        let (mut low, mut high) = (0, listing.len());
        while high - low > 1 {
            let middle = low + (high - low) / 2;
            if self.top(&self.shown(listing, middle)?) <= y { low = middle } else { high = middle }
        }
        self.shown(listing, low)
    }

    /// The height of the element that scrolls.
    pub fn element_height(&self) -> i64 {
        self.height.min(TALLEST)
    }

    /// Where the scroll bar belongs for a height in the listing.
    pub fn bar_for(&self, y: i64) -> i64 {
        rescale(y, self.height, self.element_height())
    }

    /// The height in the listing that a position of the scroll bar stands for.
    pub fn height_for(&self, bar: i64) -> i64 {
        rescale(bar, self.element_height(), self.height)
    }
}

/// Ranges in order, with those of `others` that overlap none of them.
fn joined(mut kept: Vec<Range<usize>>, mut others: Vec<Range<usize>>) -> Vec<Range<usize>> {
    others.retain(|run| {
        kept.get(kept.partition_point(|own| own.end <= run.start)).is_none_or(|own| own.start >= run.end)
    });
    kept.extend(others);
    kept.sort_by_cached_key(|run| run.start);
    kept
}

/// Maps `0..from` onto `0..to`, one to one near both ends.
fn rescale(position: i64, from: i64, to: i64) -> i64 {
    if from == to || position <= EXACT_EDGE {
        position
    } else if position >= from - EXACT_EDGE {
        to - (from - position)
    } else {
        EXACT_EDGE + (position - EXACT_EDGE) * (to - 2 * EXACT_EDGE) / (from - 2 * EXACT_EDGE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gfxlens::Target;
    use gfxlens::listing::Code;

    #[test]
    fn rows_tile_the_height_with_labels_folds_and_bits() {
        // Three s_nop, a v_mov with a literal, a branch back to it, two s_endpgm.
        let words = [0xbf80_0000_u32, 0xbf80_0000, 0xbf80_0000, 0x7e0e_02ff, 1, 0xbf82_fffd, 0xbf81_0000, 0xbf81_0000];
        let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        let listing = Listing::new(Code::new(bytes, 0), Target::parse("gfx1030").unwrap());
        let cases = [
            (false, vec![], 0, 8 * LINE),
            (true, vec![], 0, 5 * LINE),
            (true, vec![], 80, 5 * LINE + 5 * 80),
            (true, vec![2..5, 3..5], 80, 4 * LINE + 4 * 80),
        ];
        for (is_folded, loops, dword, height) in cases {
            let geometry = Geometry::new(&listing, is_folded, loops, dword);
            assert_eq!(geometry.height, height);
            for y in 0..height {
                let row = geometry.row_at(&listing, y).unwrap();
                assert!((geometry.top(&row)..geometry.bottom(&row)).contains(&y), "{y} in {is_folded}, {dword}");
            }
        }
    }

    #[test]
    fn a_listing_taller_than_any_element_is_exact_at_both_ends() {
        let geometry =
            Geometry { labelled: Vec::new(), folds: Vec::new(), loops: Vec::new(), dword: 0, height: 100 * TALLEST };
        assert_eq!(geometry.height_for(500), 500);
        assert_eq!(geometry.height_for(TALLEST / 2), 50 * TALLEST);
        assert_eq!(geometry.height_for(TALLEST - 500), 100 * TALLEST - 500);
        assert_eq!(geometry.bar_for(50 * TALLEST), TALLEST / 2);
    }
}
