//! The parts of the code that a name and a window choose.

use std::ops::Range;

use gfxlens::Target;
use gfxlens::listing::{Code, Listing};

use super::choices::Choices;
use super::error::OpenError;
use crate::contents::Function;
#[cfg(feature = "demangle")]
use crate::demangle::{comparable, demangle};

/// No instruction is longer, in bytes.
const LONGEST_INSTRUCTION: usize = 32;

/// The code of the functions that have a name, or else of those whose name contains it. The others are dropped from
/// `functions`. In a text, a label or an array serves as a function.
pub(super) fn by_name(
    code: &Code,
    functions: &mut Vec<Function>,
    wanted: &str,
) -> Result<Vec<Range<usize>>, OpenError> {
    let candidates: Vec<(&str, Range<usize>)> = if functions.is_empty() {
        let next_after = |offset| code.symbols.get(code.symbols.partition_point(|other| other.offset <= offset));
        let end = |offset| next_after(offset).map_or(code.bytes.len(), |next| next.offset);
        let labels = code.symbols.iter().map(|symbol| {
            (
                symbol.name.as_str(),
                symbol.offset..symbol.size.map_or_else(|| end(symbol.offset), |size| symbol.offset + size),
            )
        });
        let regions = code.regions.iter().filter_map(|region| Some((region.name.as_deref()?, region.bytes.clone())));
        labels.chain(regions).collect()
    } else {
        functions.iter().map(|function| (function.name.as_str(), function.bytes.clone())).collect()
    };
    let is_chosen = matches(&candidates.iter().map(|(name, _)| *name).collect::<Vec<_>>(), wanted);
    let parts = candidates.into_iter().zip(&is_chosen).filter(|(_, is_chosen)| **is_chosen);
    let parts = merged(parts.map(|((_, bytes), _)| bytes).collect());
    if parts.is_empty() {
        return Err(OpenError::NoSuchSymbol(wanted.into()));
    }
    let mut is_chosen = is_chosen.into_iter();
    functions.retain(|_| is_chosen.next() == Some(true));
    Ok(parts)
}

fn matches(names: &[&str], wanted: &str) -> Vec<bool> {
    if names.contains(&wanted) {
        return names.iter().map(|name| *name == wanted).collect();
    }
    // Demanglers differ in the brackets that they put around expressions, so a name may match without any.
    let unbracketed = |name: &str| name.replace(['(', ')', '[', ']'], "");
    let spelling = comparable(wanted);
    let bare = unbracketed(&spelling);
    let distance = |name: &&str| match comparable(&demangle(name)) {
        own if own == spelling => Some(Distance::Same),
        own if name.contains(wanted) || own.contains(&spelling) => Some(Distance::Contains),
        own => (unbracketed(&own) == bare).then_some(Distance::OtherBrackets),
    };
    let distances: Vec<Option<Distance>> = names.iter().map(distance).collect();
    let nearest = distances.iter().flatten().min();
    distances.iter().map(|own| own.is_some() && own.as_ref() == nearest).collect()
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    Same,
    Contains,
    OtherBrackets,
}

/// Without the demangler, a name has one spelling.
#[cfg(not(feature = "demangle"))]
fn demangle(name: &str) -> String {
    name.into()
}
#[cfg(not(feature = "demangle"))]
use demangle as comparable;

/// Aliases share their code, which is listed once.
fn merged(mut parts: Vec<Range<usize>>) -> Vec<Range<usize>> {
    parts.sort_unstable_by_key(|part| (part.start, part.end));
    parts.dedup_by(|next, kept| {
        let overlaps = next.start < kept.end || next.start == kept.start;
        if overlaps {
            kept.end = kept.end.max(next.end);
        }
        overlaps
    });
    parts
}

/// What `start` and `length` leave of a part.
pub(super) fn window(
    code: &Code,
    target: Option<Target>,
    part: Range<usize>,
    choices: &Choices,
) -> Result<Range<usize>, OpenError> {
    let after = |offset: usize, count: u64| offset.saturating_add(count.try_into().unwrap_or(usize::MAX)).min(part.end);
    let start = after(part.start, choices.start);
    if choices.start > 0 && start == part.end && choices.current.is_none() {
        return Err(OpenError::PastTheEnd { start: choices.start, length: part.len() });
    }
    let end = choices.length.map_or(part.end, |length| after(start, length));
    let Some(target) = target.filter(|_| start < end && end < part.end) else { return Ok(start..end) };
    let listing = Listing::new(code.slice(start..part.end.min(end + LONGEST_INSTRUCTION)), target);
    let last = listing.index_at(end - start - 1).and_then(|index| listing.row(index));
    Ok(start..last.map_or(end, |row| start + row.offset + row.instruction.size()))
}
