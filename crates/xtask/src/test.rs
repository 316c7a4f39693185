//! Runs the tests and the linters.

use crate::shell::{self, cargo, command};
use crate::site::{self, Profile};
use crate::tools;
use anyhow::{Result, bail};

/// `cargo xtask test`
pub fn run(arguments: &[String]) -> Result<()> {
    match arguments.split_first() {
        None => rust(&[]).and_then(|()| crate::npm::test(&[])).and_then(|()| browser(&[])),
        Some((half, flags)) if half == "rust" => rust(flags),
        Some((half, flags)) if half == "browser" => browser(flags),
        Some((other, _)) => bail!("`{other}` is not a set of tests; choose `rust` or `browser`"),
    }
}

/// `cargo xtask lint`
pub fn lint(_: &[String]) -> Result<()> {
    tools::node_modules()?;
    crate::spec::format(true)?;
    shell::run(cargo().args(["fmt", "--all", "--check"]))?;
    let flags = ["clippy", "--workspace", "--all-targets", "--features", "xtask/core", "--", "-D", "warnings"];
    // The fuzz targets are not linked here, and naming a libFuzzer saves compiling one.
    shell::run(cargo().args(flags).env("CUSTOM_LIBFUZZER_PATH", "./libnone.a"))?;
    shell::run(command("npm").args(["run", "--silent", "lint"]))
}

fn rust(flags: &[String]) -> Result<()> {
    shell::run(
        cargo().args(["test", "--workspace", "--exclude", "gfxlens-fuzz", "--features", "xtask/core"]).args(flags),
    )
}

fn browser(flags: &[String]) -> Result<()> {
    tools::node_modules()?;
    // This says how to get a Chromium before minutes go into the build.
    shell::run(command("node").arg("tests/browser/browsers.js"))?;
    let site = site::build(Profile::Release)?;
    shell::run(command("npx").args(["playwright", "test"]).args(flags).env("GFXLENS_SITE", site))
}
