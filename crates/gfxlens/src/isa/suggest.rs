//! Finds the name that a mistyped one was probably meant to be.

use alloc::vec::Vec;

/// The candidate that the fewest edits lead to, if they are few for a word of this length.
pub(crate) fn nearest<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let limit = (word.len() / 4).clamp(1, 3);
    let close = candidates.filter(|candidate| candidate.len().abs_diff(word.len()) <= limit);
    let scored = close.map(|candidate| (distance(word.as_bytes(), candidate.as_bytes()), candidate));
    scored.filter(|(edits, _)| *edits <= limit).min_by_key(|(edits, _)| *edits).map(|(_, candidate)| candidate)
}

/// Insertions, deletions, changes, and swaps of neighbours.
fn distance(a: &[u8], b: &[u8]) -> usize {
    let mut previous: Vec<usize> = (0..=b.len()).collect();
    let (mut before, mut row) = (previous.clone(), previous.clone());
    for i in 1..=a.len() {
        row[0] = i;
        for j in 1..=b.len() {
            row[j] = (previous[j - 1] + usize::from(a[i - 1] != b[j - 1])).min(previous[j] + 1).min(row[j - 1] + 1);
            if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                row[j] = row[j].min(before[j - 2] + 1);
            }
        }
        (before, previous, row) = (previous, row, before);
    }
    previous[b.len()]
}
