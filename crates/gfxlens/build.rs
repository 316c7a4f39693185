//! Turns `spec/` into the tables that `src/tables/mod.rs` includes.

use std::path::{Path, PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=spec");
    if let Err(error) = write_tables() {
        println!("cargo::error={error}");
    }
}

fn write_tables() -> Result<(), Box<dyn std::error::Error>> {
    let tables = gfxlens_spec::compile(&gfxlens_spec::read(Path::new("spec"))?)?;
    Ok(std::fs::write(PathBuf::from(std::env::var("OUT_DIR")?).join("tables.rs"), tables)?)
}
