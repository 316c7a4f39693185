//! What code refers to outside itself: relocations, and the data that lies around it.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

/// A place in the code that a linker has yet to fill in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Relocation {
    pub offset: usize,
    /// As assembly spells it: `helper@rel32@lo+4`.
    pub expression: String,
}

/// The named data of one linked code object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Surroundings {
    /// The object's part of the code.
    pub code: std::ops::Range<usize>,
    /// The address that the file gives the first byte of that part.
    pub address: u64,
    /// Each with its address and size, by address.
    pub symbols: Vec<(u64, u64, String)>,
    /// The same for sections, which name what no symbol does.
    pub sections: Vec<(u64, u64, String)>,
}

impl Surroundings {
    pub fn name(&self, address: u64) -> Option<String> {
        [&self.symbols, &self.sections].into_iter().find_map(|named| {
            let (start, size, name) = named[..named.partition_point(|own| own.0 <= address)].last()?;
            (address - start < *size.max(&1)).then(|| displaced(name, (address - start).cast_signed()))
        })
    }
}

/// `table`, or `table+0x10`.
pub(crate) fn displaced(name: &str, distance: i64) -> String {
    let mut text = String::from(name);
    if distance != 0 {
        let _ = write!(text, "{}{:#x}", if distance < 0 { '-' } else { '+' }, distance.unsigned_abs());
    }
    text
}
