//! Cuts code at every offset where decoding starts afresh.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::code::Code;
use crate::Target;
use crate::decode::Decoder;

/// Bytes between two offsets that no instruction spans.
#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub bytes: Range<usize>,
    pub address: u64,
    pub decoder: Decoder,
    /// Control can arrive here from elsewhere, so nothing is known of the register bank.
    pub is_entry: bool,
    pub is_data: bool,
    /// The offset from which it is past the end of every function, if it follows or only pads up to one.
    pub gap_from: Option<usize>,
}

pub(super) fn stretches(code: &Code, target: Target) -> Vec<Stretch> {
    let mut edges = vec![0, code.bytes.len()];
    edges.extend(code.regions.iter().map(|region| region.bytes.start));
    edges.extend(code.symbols.iter().map(|symbol| symbol.offset));
    let kernels = || code.symbols.iter().filter_map(|symbol| Some((symbol, symbol.wave?)));
    edges.extend(kernels().filter_map(|(symbol, _)| symbol.offset.checked_add(symbol.size?)));
    edges.extend(&code.boundaries);
    edges.extend(code.data.iter().flat_map(|data| [data.start, data.end]));
    edges.retain(|&edge| edge <= code.bytes.len());
    edges.sort_unstable();
    edges.dedup();
    let mut kernels = kernels().peekable();
    let mut kernel = None;
    let mut symbols = code.symbols.iter().peekable();
    let mut gap_from = None;
    let stretch = |pair: &[usize]| {
        let start = pair[0];
        while let Some(next) = kernels.next_if(|(symbol, _)| symbol.offset <= start) {
            kernel = Some(next);
        }
        let starts_region = code.region_of(start).is_some_and(|region| region.bytes.start == start);
        if starts_region {
            // A linker also pads the room before a section's first function.
            let first = symbols.peek().filter(|symbol| symbol.size.is_some() && symbol.offset == pair[1]);
            let is_padding = || target.disassemble(&code.bytes[start..pair[1]]).all(|own| own.is_padding());
            gap_from = (first.is_some() && is_padding()).then_some(start);
        }
        while let Some(symbol) = symbols.next_if(|symbol| symbol.offset <= start) {
            // A label after a function's end starts code of unknown size.
            gap_from = gap_from
                .filter(|&end| symbol.offset < end)
                .max(symbol.size.map(|size| symbol.offset.saturating_add(size)));
        }
        let inside = kernel.filter(|(symbol, _)| symbol.size.is_none_or(|size| start - symbol.offset < size));
        Stretch {
            bytes: start..pair[1],
            address: code.address_of(start),
            decoder: Decoder::new(inside.map_or(target, |(_, wave)| target.with_wave(wave))),
            is_entry: code.symbol_at(start).is_some() || starts_region,
            is_data: code.is_data(start),
            gap_from,
        }
    };
    edges.windows(2).map(stretch).collect()
}
