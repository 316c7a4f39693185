//! Builds and serves the playground with Trunk.

use crate::shell::{command, root, run};
use crate::tools;
use anyhow::{Context, Result, ensure};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Only the site's own files may load, and nothing may be sent anywhere else.
/// Style attributes are allowed because Yew places rows and bit cells with them.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; \
    style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self'; worker-src 'self'; \
    base-uri 'none'; form-action 'none'";

/// The line of index.html that a finished site's policy replaces.
const POLICY_SLOT: &str = r#"<meta name="gfxlens-policy">"#;

/// How hard the compiler works on the page.
#[derive(Clone, Copy)]
pub enum Profile {
    /// Quick to build; goes to `target/site`.
    Draft,
    /// Small and fast; goes to `dist`.
    Release,
}

impl Profile {
    fn flags(self) -> &'static [&'static str] {
        match self {
            Profile::Draft => &[],
            Profile::Release => &["--release", "--cargo-profile", "wasm"],
        }
    }
}

/// `cargo xtask serve [--quick]`
pub fn serve(flags: &[String]) -> Result<()> {
    let (quick, flags): (Vec<_>, Vec<_>) = flags.iter().partition(|flag| *flag == "--quick");
    let profile = if quick.is_empty() { Profile::Release } else { Profile::Draft };
    // Trunk refuses a flag that is given twice.
    let flags = flags.into_iter().filter(|flag| !quick.is_empty() || *flag != "--release");
    run(trunk("serve")?.args(["--dist", "target/serve"]).args(profile.flags()).args(flags))
}

/// `cargo xtask site`
pub fn draft(_: &[String]) -> Result<()> {
    build(Profile::Draft).map(drop)
}

/// `cargo xtask dist`
pub fn dist(_: &[String]) -> Result<()> {
    let site = build(Profile::Release)?;
    eprintln!("The site is in {}", site.display());
    crate::npm::pack().map(drop)
}

/// Builds the site as it is published, and returns its folder.
pub fn build(profile: Profile) -> Result<PathBuf> {
    let folder = match profile {
        Profile::Draft => "target/site",
        Profile::Release => "dist",
    };
    run(trunk("build")?.args(["--dist", folder]).args(profile.flags()))?;
    let site = root().join(folder);
    add_policy(&site)?;
    add_service_worker(&site)?;
    Ok(site)
}

fn trunk(verb: &str) -> Result<Command> {
    tools::wasm_target()?;
    let bindgen = tools::wasm_bindgen()?;
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = bindgen.parent().map(Path::to_path_buf).into_iter().chain(env::split_paths(&inherited));
    let mut trunk = command(tools::trunk()?);
    // Offline, Trunk takes wasm-bindgen from PATH and downloads nothing. It refuses the usual NO_COLOR=1.
    trunk.args([verb, "--skip-version-check"]).env("TRUNK_BUILD_OFFLINE", "true").env("PATH", env::join_paths(path)?);
    if env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        trunk.env("NO_COLOR", "true");
    }
    Ok(trunk)
}

/// The policy is added last because it would block the reload script of `trunk serve`.
fn add_policy(site: &Path) -> Result<()> {
    let index = site.join("index.html");
    let page = fs::read_to_string(&index).with_context(|| format!("cannot read {}", index.display()))?;
    ensure!(page.contains(POLICY_SLOT), "index.html lacks {POLICY_SLOT}");
    let policy = format!(r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}">"#);
    Ok(fs::write(index, page.replace(POLICY_SLOT, &policy))?)
}

/// Writes the worker with this build's files and a version that changes when any of them does.
fn add_service_worker(site: &Path) -> Result<()> {
    let mut names = Vec::new();
    for entry in fs::read_dir(site)? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    names.sort();
    let mut version = DefaultHasher::new();
    for name in &names {
        fs::read(site.join(name))?.hash(&mut version);
    }
    let build = format!("const BUILD = {{ version: \"{:016x}\", files: {names:?} }};\n", version.finish());
    let worker = fs::read_to_string(root().join("web/js/service-worker.js"))?;
    Ok(fs::write(site.join("service-worker.js"), build + &worker)?)
}
