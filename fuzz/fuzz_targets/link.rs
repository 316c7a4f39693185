//! Any link parses or is refused, and one that is written again says the same.
#![no_main]

use gfxlens_input::link::Link;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(link) = Link::parse(text) else { return };
    let _ = (link.target(), link.shape(), link.number("base"));
    let again = Link::parse(&format!("#{link}")).unwrap();
    for key in ["in", "gpu", "wave", "fmt", "base", "view"] {
        assert_eq!(again.get(key).unwrap_or_default(), link.get(key).unwrap_or_default());
    }
});
