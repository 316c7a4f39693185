//! The project's chores, one module each: `cargo xtask CHORE`.

mod bench;
mod kernels;
mod npm;
mod occupancy;
mod shell;
mod site;
mod spec;
mod test;
mod tools;

use std::process::ExitCode;

/// A chore's name, its line of help, and its entry point, which gets the remaining arguments.
type Chore = (&'static str, &'static str, fn(&[String]) -> anyhow::Result<()>);

const CHORES: &[Chore] = &[
    ("serve", "serve the playground on loopback and rebuild it on change: [--quick] [TRUNK'S FLAGS]", site::serve),
    ("site", "write a quick, unoptimised build of the playground to target/site", site::draft),
    ("dist", "write the release site to dist/, and the npm package to target/npm", site::dist),
    ("test", "run every test; or one half: `rust [CARGO FLAGS]`, `browser [PLAYWRIGHT FLAGS]`", test::run),
    ("npm", "pack the npm package and test the tarball in Node and a browser", npm::test),
    ("bench", "measure against LLVM 22; or some of: library command growth package page", bench::bench),
    ("kernels", "compile tests/kernels again with LLVM 22", kernels::regenerate),
    ("occupancy", "write the table of occupancies again from the answers of clang 22 and 23", occupancy::regenerate),
    ("differential", "compare with LLVM: [CPU...] [--llvm 22|23] [--seed N] [--count N]", |rest| {
        ask_llvm("differential", rest)
    }),
    ("vectors", "write the text vectors again from LLVM's answers", |rest| ask_llvm("vectors", rest)),
    ("spec", "`fmt [--check]` lines up the spec's columns; `list CPU` prints its rows in opcode order", spec::run),
    ("lint", "run rustfmt, clippy, ESLint, tsc and `spec fmt --check`", test::lint),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let name = arguments.first().map_or("help", String::as_str);
    let Some((.., chore)) = CHORES.iter().find(|chore| chore.0 == name) else {
        return usage(name);
    };
    match chore(&arguments[1..]) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn ask_llvm(chore: &str, arguments: &[String]) -> anyhow::Result<()> {
    let flags = ["run", "--quiet", "--release", "--package", "xtask", "--features", "core", "--bin", "ask-llvm", "--"];
    shell::run(shell::cargo().args(flags).arg(chore).args(arguments).env("GFXLENS_LLVM23", tools::llvm23()?))
}

fn usage(asked: &str) -> ExitCode {
    let wants_help = matches!(asked, "help" | "--help" | "-h");
    if !wants_help {
        eprintln!("error: there is no chore named `{asked}`\n");
    }
    println!("Usage: cargo xtask CHORE\n");
    for (name, summary, _) in CHORES {
        println!("  {name:<14}{summary}");
    }
    if wants_help { ExitCode::SUCCESS } else { ExitCode::from(2) }
}
