//! `cargo xtask spec`: keeps the spec's files in line, and lists one processor's rows.

use std::io::Write;

use anyhow::{Result, bail, ensure};

use crate::shell::root;

const FOLDER: &str = "crates/gfxlens/spec";

pub fn run(arguments: &[String]) -> Result<()> {
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["fmt"] => format(false),
        ["fmt", "--check"] => format(true),
        ["list", name] => {
            let list = gfxlens_spec::list(&gfxlens_spec::read(&root().join(FOLDER))?, name)?;
            // A reader such as `head` may leave early.
            _ = std::io::stdout().write_all(list.as_bytes());
            Ok(())
        }
        _ => bail!("expected `spec fmt [--check]` or `spec list CPU`"),
    }
}

pub fn format(only_check: bool) -> Result<()> {
    let (folder, mut untidy) = (root().join(FOLDER), Vec::new());
    for source in gfxlens_spec::read(&folder)?.into_iter().filter(gfxlens_spec::Source::has_columns) {
        let formatted = gfxlens_spec::format(&source.text);
        if formatted != source.text && only_check {
            untidy.push(source.name);
        } else if formatted != source.text {
            std::fs::write(folder.join(&source.name), formatted)?;
        }
    }
    ensure!(untidy.is_empty(), "rows are out of line in {}; run `cargo xtask spec fmt`", untidy.join(", "));
    Ok(())
}
