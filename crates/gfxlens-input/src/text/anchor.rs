//! What the margins of a text say about the bytes of its lines: addresses, program counters, names and captions.

use std::ops::Range;

use super::scan::{Piece, hex_value};
use super::sink::{Caption, JUMP, Sink, Spelling};

/// The units that a column can count in, in bytes, the likeliest first.
const UNITS: [u64; 4] = [1, 4, 2, 8];

/// An address or an index, whose radix only the other lines can tell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    /// Its value in the likelier radix, and in the other.
    values: [Option<u64>; 2],
}

impl Place {
    /// For a column that is usually hex, such as the one before a colon.
    pub fn hex(digits: &str) -> Option<Place> {
        Some(Place { values: [Some(hex_value(digits)?), digits.parse().ok()] })
    }

    /// For a column that is decimal unless it has letters, leading zeros or `0x`.
    pub fn decimal(digits: &str) -> Option<Place> {
        let Place { values: [hex, decimal] } = Place::hex(digits)?;
        let is_padded = digits.len() > 1 && digits.starts_with('0');
        Some(Place { values: if is_padded { [hex, decimal] } else { [decimal.or(hex), hex] } })
    }

    pub fn values(self) -> [Option<u64>; 2] {
        self.values
    }
}

/// What stood beside the code of one line.
#[derive(Clone, Debug, Default)]
pub(super) struct Anchor {
    pub line: Range<usize>,
    pub place: Option<Place>,
    pub is_pc: bool,
    pub label: Option<String>,
    /// The text of the instruction, and whether new text can take its place.
    pub caption: Option<(Range<usize>, bool)>,
    bytes: Range<usize>,
}

impl Anchor {
    pub fn new(line: Piece, place: Option<Place>) -> Anchor {
        Anchor { line: line.span(), place, ..Anchor::default() }
    }
}

/// Anchors in the order of their lines, which learn their bytes as a reader comes by.
#[derive(Default)]
pub(super) struct Anchors {
    list: Vec<Anchor>,
    next: usize,
    open: Option<usize>,
}

impl Anchors {
    pub fn new(mut list: Vec<Anchor>) -> Anchors {
        list.sort_by_cached_key(|anchor| anchor.line.start);
        Anchors { list, ..Anchors::default() }
    }

    /// Tells that a reader has `offset` bytes as it starts on the code at a position.
    pub fn reach(&mut self, position: usize, offset: usize) {
        if let Some(open) = self.open.take() {
            self.list[open].bytes.end = offset;
        }
        while self.list.get(self.next).is_some_and(|anchor| anchor.line.end <= position) {
            self.next += 1;
        }
        if let Some(anchor) = self.list.get_mut(self.next).filter(|anchor| anchor.line.start <= position) {
            anchor.bytes = offset..offset;
            self.open = Some(self.next);
            self.next += 1;
        }
    }

    /// Gives the bytes that were read their addresses, marks and captions.
    pub fn apply(mut self, sink: &mut Sink) {
        self.reach(usize::MAX, sink.len());
        self.list.retain(|anchor| !anchor.bytes.is_empty());
        place(&self.list, sink);
        for Anchor { bytes, is_pc, label, caption, .. } in self.list {
            if is_pc {
                sink.mark("PC", bytes.start);
            }
            label.inspect(|name| sink.label(name, bytes.start));
            if let Some((span, is_replaceable)) = caption {
                sink.boundary_at(bytes.start);
                sink.captions.push(Caption { span: span.clone(), offset: bytes.start });
                if is_replaceable {
                    sink.cell_of(span, bytes, Spelling::Caption);
                }
            }
        }
    }
}

/// Finds the radix and the unit in which most places follow from the bytes between them, and starts the regions.
fn place(anchors: &[Anchor], sink: &mut Sink) {
    let in_radix = |radix: usize| {
        let placed = anchors.iter().filter_map(|anchor| Some((anchor.bytes.start, anchor.place?)));
        placed.map(|(offset, place)| Some((offset, place.values[radix]?))).collect::<Option<Vec<(usize, u64)>>>()
    };
    let columns: Vec<_> = [0, 1].into_iter().filter_map(in_radix).collect();
    let follows = |pair: &[(usize, u64)], unit: u64| {
        pair[1].1.wrapping_sub(pair[0].1).wrapping_mul(unit) == (pair[1].0 - pair[0].0) as u64
    };
    let following = |column: &[(usize, u64)], unit| column.windows(2).filter(|pair| follows(pair, unit)).count();
    let is_aligned = |column: &[(usize, u64)]| column.iter().all(|(_, value)| value.is_multiple_of(4));
    let choices = columns.iter().flat_map(|column| UNITS.map(|unit| (column, unit)));
    // With no steps to go by, an address is a multiple of four and an index need not be.
    let best = choices.rev().max_by_key(|&(column, unit)| (following(column, unit), unit > 1 || is_aligned(column)));
    let Some((column, unit)) = best.filter(|(column, _)| !column.is_empty()) else { return };
    let counts_rows =
        |column: &Vec<(usize, u64)>| column.windows(2).all(|pair| pair[0].1.checked_add(1) == Some(pair[1].1));
    if following(column, unit) + 1 < column.len() && columns.iter().any(counts_rows) {
        return;
    }
    let (first_offset, first) = column[0];
    let address = |value: u64| match unit {
        1 => value,
        _ => value.wrapping_sub(first).wrapping_mul(unit).wrapping_add(first_offset as u64),
    };
    sink.place(0, address(first).wrapping_sub(first_offset as u64));
    for pair in column.windows(2).filter(|pair| !follows(pair, unit)) {
        sink.place(pair[1].0, address(pair[1].1));
        sink.remark(JUMP);
    }
}
