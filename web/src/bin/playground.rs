//! The module that the page starts with: the shell and the Decode view.

fn main() {
    gfxlens_web::start();
}
