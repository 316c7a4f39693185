//! The gfxlens playground. It shows what the core crate says, and knows no facts of the ISA itself.
//!
//! It ships as three WebAssembly modules, one for each file in `bin/`, so that the first decode downloads only what
//! it needs. The linker leaves out of each what its entry point does not reach.

mod address;
mod analyst;
mod app;
mod browser;
mod components;
mod container;
mod diagram;
mod examples;
mod export;
mod frame;
mod painter;
mod pose;
mod reference_host;
mod route;
mod session;
mod steady;
mod views;

pub use analyst::{analyse, compare};
pub use container::unpack;
pub use painter::paint;
pub use reference_host::show_reference;

/// Starts the shell and the Decode view.
pub fn start() {
    browser::report_panics();
    let root = browser::element("shell").expect("index.html has a #shell");
    yew::Renderer::<app::App>::with_root(root.into()).render();
}
