//! The parts of a listing that are analysed one by one.

use alloc::{string::String, vec, vec::Vec};
use core::ops::Range;

use crate::listing::Listing;

/// A function, or code that no function's symbol covers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Function {
    /// The symbol or the label at its start.
    pub name: Option<String>,
    /// Its bytes in the listing's code.
    pub bytes: Range<usize>,
    /// Its rows of the listing, without the padding after it.
    pub rows: Range<usize>,
}

/// Every function in order, and each stretch of code between them. Aliases of one address come once.
pub fn functions(listing: &Listing) -> Vec<Function> {
    let code = listing.code();
    let mut edges: Vec<usize> =
        code.regions.iter().map(|region| region.bytes.start).chain([code.bytes.len()]).collect();
    let mut covered = 0;
    for (start, size) in code.symbols.iter().filter_map(|symbol| Some((symbol.offset, symbol.size?))) {
        if start >= covered && size > 0 {
            covered = start.saturating_add(size).min(code.bytes.len());
            edges.extend([start, covered]);
        }
    }
    edges.sort_unstable();
    edges.dedup();
    let index = |offset| listing.index_at(offset).unwrap_or(listing.len());
    let mut all = vec![];
    for pair in edges.windows(2) {
        let (bytes, mut rows) = (pair[0]..pair[1], index(pair[0])..index(pair[1]));
        let is_idle =
            |index| listing.row(index).is_some_and(|row| row.instruction.is_padding() || listing.is_data(&row));
        while !rows.is_empty() && is_idle(rows.end - 1) {
            rows.end -= 1;
        }
        let symbols = &code.symbols[code.symbols.partition_point(|symbol| symbol.offset < bytes.start)..];
        // In assembly, the label that ends a function can share its place with the next function.
        let symbol = symbols.iter().take_while(|own| own.offset == bytes.start).min_by_key(|own| own.size.is_none());
        let name = symbol.map(|symbol| symbol.name.clone());
        all.extend((!rows.is_empty()).then_some(Function { name, bytes, rows }));
    }
    all
}
