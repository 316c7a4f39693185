//! The padding between functions, and folding it away.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::{Listing, Row};

impl Listing<'_> {
    /// Whether the row only fills the gap after a function. It never runs, so its status is of no concern.
    pub fn is_filler(&self, row: &Row) -> bool {
        let stretch = || self.stretches.get(self.stretches.partition_point(|own| own.bytes.end <= row.offset));
        row.instruction.is_padding()
            && stretch().is_some_and(|own| !own.is_data && own.gap_from.is_some_and(|gap| gap <= row.offset))
    }

    /// The ranges of two or more rows of [filler](Self::is_filler) that can be shown as one: no label or mark is
    /// inside them. Only the gaps are decoded for this.
    pub fn padding(&self) -> Vec<Range<usize>> {
        let mut ranges: Vec<Range<usize>> = vec![];
        for stretch in &self.stretches {
            let gap = stretch.gap_from.map(|gap| gap.max(stretch.bytes.start)).filter(|&gap| gap < stretch.bytes.end);
            let Some(first) = gap.and_then(|gap| self.index_at(gap)) else { continue };
            let rows = self.rows(first..self.len).take_while(|row| row.offset < stretch.bytes.end);
            for row in rows.filter(|row| self.is_filler(row) && self.mark(row).is_none()) {
                match ranges.last_mut() {
                    Some(last) if last.end == row.index && self.label(row.offset).is_none() => last.end += 1,
                    _ => ranges.push(row.index..row.index + 1),
                }
            }
        }
        ranges.retain(|range| range.len() > 1);
        ranges
    }

    /// The same listing, with each range of [`padding`](Self::padding) written as one row.
    #[must_use]
    pub fn folded(self) -> Self {
        Listing { folds: self.padding(), ..self }
    }

    /// In a [folded](Self::folded) listing, the range of rows that this one is in. The first stands for them all.
    #[inline]
    pub fn fold_of(&self, row: &Row) -> Option<Range<usize>> {
        let fold = self.folds.get(self.folds.partition_point(|fold| fold.end <= row.index))?;
        fold.contains(&row.index).then(|| fold.clone())
    }
}
