//! How these chores write targets, versions and dwords.

use anyhow::{Context, Result};
use gfxlens::{Llvm, Target};

/// `gfx1030`, or with attributes `gfx1030,+wavefrontsize64`.
pub fn target(id: &str) -> Result<Target> {
    let (cpu, attributes) = id.split_once(',').unwrap_or((id, ""));
    Ok(Target::parse(cpu)?.with_attributes(attributes)?)
}

pub fn version(number: &str) -> Result<Llvm> {
    number.parse().ok().and_then(Llvm::find).context("the versions of LLVM are 22 and 23")
}

/// The dwords of some bytes, as listings show them.
pub fn words(bytes: &[u8]) -> String {
    let word = |bytes: &[u8]| bytes.iter().rev().map(|byte| format!("{byte:02x}")).collect::<String>();
    bytes.chunks(4).map(word).collect::<Vec<_>>().join(" ")
}
