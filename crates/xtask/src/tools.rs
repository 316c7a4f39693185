//! Finds the tools that the page is built and tested with, and installs the missing ones.
//!
//! They go into a per-user cache, so that every clone shares them.

use crate::shell::{cargo, command, find_on_path, output, root, run};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The target that the page and the npm package are built for.
pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
const TRUNK_VERSION: &str = "0.21.14";

/// `$GFXLENS_CACHE`, or `gfxlens` in the user's cache folder.
pub fn cache() -> Result<PathBuf> {
    let folder = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    if let Some(chosen) = folder("GFXLENS_CACHE") {
        return Ok(chosen);
    }
    let base =
        folder("XDG_CACHE_HOME").or_else(|| folder("LOCALAPPDATA")).or_else(|| Some(folder("HOME")?.join(".cache")));
    Ok(base.context("there is no home folder to keep tools in; set GFXLENS_CACHE")?.join("gfxlens"))
}

/// Makes sure that the standard library for WebAssembly is installed.
pub fn wasm_target() -> Result<()> {
    let libraries = output(command("rustc").args(["--print", "target-libdir", "--target", WASM_TARGET]))?;
    if Path::new(libraries.trim()).is_dir() {
        return Ok(());
    }
    run(command("rustup").args(["target", "add", WASM_TARGET]))
        .with_context(|| format!("Rust's {WASM_TARGET} target is needed; install it as you installed Rust"))
}

/// The path of Trunk.
pub fn trunk() -> Result<PathBuf> {
    let home = cache()?.join(format!("trunk-{TRUNK_VERSION}"));
    provide("trunk", TRUNK_VERSION, &home, || {
        // conda-forge's build arrives in seconds; compiling Trunk takes minutes.
        let package = format!("trunk={TRUNK_VERSION}");
        if find_on_path("micromamba").is_some()
            && run(command("micromamba").args(["create", "-y", "-c", "conda-forge", &package, "-p"]).arg(&home)).is_ok()
        {
            return Ok(());
        }
        run(cargo().args(["install", "--locked", &format!("trunk@{TRUNK_VERSION}"), "--root"]).arg(&home))
    })
}

/// The path of the wasm-bindgen program whose version equals the crate's, as it must.
pub fn wasm_bindgen() -> Result<PathBuf> {
    let version = locked_version("wasm-bindgen")?;
    let home = cache()?.join("tools");
    provide("wasm-bindgen", &version, &home, || {
        let package = format!("wasm-bindgen-cli@{version}");
        run(cargo().args(["install", "--locked", "--force", &package, "--bin", "wasm-bindgen", "--root"]).arg(&home))
    })
}

/// Installs the npm packages of the browser tests and the linters, unless they are up to date.
pub fn node_modules() -> Result<()> {
    ensure!(
        find_on_path("node").is_some() && find_on_path("npm").is_some(),
        "Node.js 20 or later is needed, with npm: `apt install nodejs npm`, `brew install node`, or see nodejs.org"
    );
    let modified = |path: &str| fs::metadata(root().join(path)).and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") >= modified("package-lock.json") {
        return Ok(());
    }
    run(command("npm").args(["ci", "--no-audit", "--no-fund"]))
}

fn provide(name: &str, version: &str, home: &Path, install: impl FnOnce() -> Result<()>) -> Result<PathBuf> {
    let cached = home.join("bin").join(format!("{name}{}", env::consts::EXE_SUFFIX));
    let fits = |path: &PathBuf| {
        output(command(path).arg("--version")).is_ok_and(|text| text.split_whitespace().any(|word| word == version))
    };
    if let Some(path) = [Some(cached.clone()), find_on_path(name)].into_iter().flatten().find(fits) {
        return Ok(path);
    }
    eprintln!("Installing {name} {version} into {}. This happens once and can take minutes.", home.display());
    install()?;
    if !fits(&cached) {
        bail!("{} is not {name} {version} after the install; remove {} and retry", cached.display(), home.display());
    }
    Ok(cached)
}

fn locked_version(package: &str) -> Result<String> {
    let lock = fs::read_to_string(root().join("Cargo.lock")).context("cannot read Cargo.lock")?;
    let heading = format!("name = \"{package}\"");
    let line = lock.lines().skip_while(|line| *line != heading).nth(1);
    let version = line.and_then(|line| line.split('"').nth(1));
    Ok(version.with_context(|| format!("Cargo.lock does not list {package}"))?.to_owned())
}

/// Where LLVM 23 is installed.
pub fn llvm23() -> Result<PathBuf> {
    Ok(env::var_os("GFXLENS_LLVM23").map_or(cache()?.join("llvm23"), Into::into))
}
