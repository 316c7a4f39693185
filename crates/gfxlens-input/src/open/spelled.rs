//! Containers that a text spells: an ELF file in a C array, or the output of `xxd kernel.co`.

use std::ops::Range;

use gfxlens::listing::Region;

use super::program::Program;
use crate::error::Error;
use crate::sniff::magic;

pub(super) struct Found {
    /// Its part of the text's bytes.
    pub bytes: Range<usize>,
    /// The chosen symbol is its array's name, and not a function's.
    pub is_by_name: bool,
    pub remark: Option<String>,
}

/// The container among a text's bytes, if there is one. A header may have an array for each GPU.
pub(super) fn container(text: &Program, symbol: Option<&str>) -> Result<Option<Found>, Error> {
    let code = &text.code;
    if !text.problems.is_empty() {
        return Ok(None);
    }
    let is_container = |bytes: &Range<usize>| magic::container(&code.bytes[bytes.clone()]).is_some();
    let arrays: Vec<&Region> = code.regions.iter().filter(|region| region.name.is_some()).collect();
    if let Some(Region { bytes, .. }) = arrays.iter().find(|array| array.name.as_deref() == symbol) {
        return Ok(is_container(bytes).then(|| Found { bytes: bytes.clone(), is_by_name: true, remark: None }));
    }
    if arrays.len() < 2 {
        if let Some(foreign) = text.spelled_foreign() {
            return Err(Error(foreign));
        }
        return Ok(text.spells_container().then(|| Found {
            bytes: 0..code.bytes.len(),
            is_by_name: false,
            remark: None,
        }));
    }
    let containers: Vec<&Region> = arrays.into_iter().filter(|array| is_container(&array.bytes)).collect();
    let names = containers.iter().filter_map(|array| array.name.as_deref()).collect::<Vec<_>>().join(", ");
    match containers[..] {
        [] => Ok(None),
        [only] => {
            let remark = Some(format!("Of the arrays, only {names} was read."));
            Ok(Some(Found { bytes: only.bytes.clone(), is_by_name: false, remark }))
        }
        _ => Err(Error(format!("Several arrays hold a file. Choose one as the symbol: {names}."))),
    }
}
