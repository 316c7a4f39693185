//! Which entry of a container is meant.

use gfxlens::{Processor, Target};

use super::choices::{Choices, has_xnack, name_in};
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
    let (processor, feature) = (target.processor(), if has_xnack(target) { "xnack+" } else { "xnack-" });
    let first = |features: &[&str]| running_on(entries, processor.name(), processor, features).first().copied();
    first(&[feature]).or_else(|| first(&[]))
}

/// The entries that an id could mean: the one that has it, or else those that run on its processor with its features.
fn matching(entries: &[Entry], id: &str) -> Result<Vec<usize>, OpenError> {
    let id = id.trim().to_ascii_lowercase();
    if let Some(exact) = entries.iter().position(|entry| entry.id == id) {
        return Ok(vec![exact]);
    }
    let features: Vec<&str> = id.split(':').skip(1).collect();
    Ok(running_on(entries, name_in(&id), Target::parse(&id)?.processor(), &features))
}

/// The nearest of the entries that allow the features: those of this very name, which tells gfx940 from gfx942, or
/// else those for the processor, or else for its generic target.
fn running_on(entries: &[Entry], name: &str, processor: Processor, features: &[&str]) -> Vec<usize> {
    // An id that leaves a feature out runs with either setting.
    let allows = |id: &str, feature: &str| id.contains(feature) || !id.contains(feature.trim_end_matches(['+', '-']));
    let distance = |entry: &Entry| {
        let own = entry.target?.processor();
        let tests = [name_in(&entry.id) == name, own == processor, Some(own) == processor.generic()];
        tests.iter().position(|&fits| fits).filter(|_| features.iter().all(|feature| allows(&entry.id, feature)))
    };
    let Some(nearest) = entries.iter().filter_map(distance).min() else { return vec![] };
    (0..entries.len()).filter(|&index| distance(&entries[index]) == Some(nearest)).collect()
}
