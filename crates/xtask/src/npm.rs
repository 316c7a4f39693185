//! Builds the npm package, and tests it as it is installed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::shell::{cargo, command, output, root, run};
use crate::tools::{self, WASM_TARGET};

/// Writes the package's files, with these cargo features, to `target/FOLDER`.
pub fn build(folder: &str, features: &str) -> Result<PathBuf> {
    tools::wasm_target()?;
    let flags = ["build", "--package", "gfxlens-js", "--profile", "wasm", "--target", WASM_TARGET];
    // The package is used for whole programs, so its core trades size for speed.
    let speed = ["--config", "profile.wasm.package.gfxlens.opt-level=3"];
    run(cargo().args(flags).args(speed).args(["--target-dir", "target", &format!("--features={features}")]))?;
    let package = empty_folder(folder)?;
    let module = root().join("target").join(WASM_TARGET).join("wasm/gfxlens_js.wasm");
    let flags = ["--target", "web", "--no-typescript", "--remove-producers-section", "--out-dir"];
    run(command(tools::wasm_bindgen()?).args(flags).arg(&package).arg(module))?;
    copy_files(&root().join("crates/gfxlens-js/package"), &package)?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root().join(licence), package.join(licence))?;
    }
    Ok(package)
}

/// Packs the package and returns the tarball. It stays out of `dist/`, all of which is published as the site.
pub fn pack() -> Result<PathBuf> {
    anyhow::ensure!(crate::shell::find_on_path("npm").is_some(), "packing the npm package needs npm: see nodejs.org");
    let package = build("npm/package", "")?;
    let name = output(command("npm").args(["pack", "--silent", "--pack-destination", ".."]).current_dir(package))?;
    let tarball = root().join("target/npm").join(name.trim());
    eprintln!("The npm package is {}", tarball.display());
    Ok(tarball)
}

/// `cargo xtask npm`: packs the package, installs the tarball into an empty project, and runs tests/npm there.
pub fn test(_: &[String]) -> Result<()> {
    tools::node_modules()?;
    let tarball = pack()?;
    let project = empty_folder("npm/user")?;
    copy_files(&root().join("tests/npm"), &project)?;
    run(command("npm").args(["install", "--offline", "--no-audit", "--no-fund"]).arg(tarball).current_dir(&project))?;
    run(command("npx").args(["tsc", "--project"]).arg(&project))?;
    run(command("node").args(["--test", "node.test.js", "open.test.js", "browser.test.js"]).current_dir(project))
}

fn empty_folder(name: &str) -> Result<PathBuf> {
    let folder = root().join("target").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn copy_files(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from).with_context(|| format!("cannot read {}", from.display()))? {
        let entry = entry?;
        fs::copy(entry.path(), to.join(entry.file_name()))?;
    }
    Ok(())
}
