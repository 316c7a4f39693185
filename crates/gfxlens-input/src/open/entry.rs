//! Which entry of a container is meant.

use gfxlens::{Processor, Target};

use super::choices::{Choices, has_xnack};
use super::error::OpenError;
use crate::contents::Entry;

/// A lone code object is read for whichever GPU is chosen. A bundle must have an entry for it.
#[cfg_attr(not(feature = "files"), allow(dead_code))]
pub(super) fn choose(entries: &[Entry], is_lone: bool, choices: &Choices) -> Result<usize, OpenError> {
    if let Some(index) = choices.entry.or(is_lone.then_some(0)) {
        return Ok(index);
    }
    let candidates = match (&choices.gpu, choices.current) {
        (Some(gpu), _) => matching(entries, gpu)?,
        (None, Some(current)) => return Ok(for_target(entries, current).unwrap_or(0)),
        (None, None) => (0..entries.len()).collect(),
    };
    match candidates[..] {
        [] => Err(OpenError::NoSuchEntry { gpu: choices.gpu.clone().unwrap_or_default(), entries: entries.to_vec() }),
        [only] => Ok(only),
        [first, ..] if choices.current.is_some() => Ok(first),
        _ => Err(OpenError::SeveralEntries(candidates.iter().map(|&index| entries[index].clone()).collect())),
    }
}

/// The entry that runs on a target: one for its XNACK mode, or else for the other.
pub(super) fn for_target(entries: &[Entry], target: Target) -> Option<usize> {
    let feature = if has_xnack(target) { "xnack+" } else { "xnack-" };
    let first = |features: &[&str]| running_on(entries, target.processor(), features).first().copied();
    first(&[feature]).or_else(|| first(&[]))
}

/// The entries that an id could mean: the one that has it, or else those that run on its processor with its features.
fn matching(entries: &[Entry], id: &str) -> Result<Vec<usize>, OpenError> {
    let id = id.trim().to_ascii_lowercase();
    if let Some(exact) = entries.iter().position(|entry| entry.id == id) {
        return Ok(vec![exact]);
    }
    let features: Vec<&str> = id.split(':').skip(1).collect();
    Ok(running_on(entries, Target::parse(&id)?.processor(), &features))
}

fn running_on(entries: &[Entry], processor: Processor, features: &[&str]) -> Vec<usize> {
    // An id that leaves a feature out runs with either setting.
    let allows = |id: &str, feature: &str| id.contains(feature) || !id.contains(feature.trim_end_matches(['+', '-']));
    let fits = |entry: &Entry| {
        entry.target.is_some_and(|target| target.processor() == processor)
            && features.iter().all(|feature| allows(&entry.id, feature))
    };
    (0..entries.len()).filter(|&index| fits(&entries[index])).collect()
}
