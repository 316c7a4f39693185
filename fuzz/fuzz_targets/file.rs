//! Any file opens or is refused, and what it gives lies inside its code.
#![no_main]

use gfxlens::listing::{Listing, Style};
use gfxlens_input::{Container, demangle, sniff};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = sniff(data);
    let Ok(container) = Container::open(data, 16 << 20) else { return };
    for object in (0..container.entries().len()).filter_map(|entry| container.load(entry).ok()) {
        assert!(object.code.symbols.is_sorted_by_key(|symbol| symbol.offset));
        for function in &object.functions {
            assert!(object.code.bytes.get(function.bytes.clone()).is_some());
            assert!(!demangle(&function.name).contains(char::is_control));
            function.descriptor.map(|descriptor| descriptor.fields());
        }
        object.target.map(|target| Listing::new(object.code.slice(0..256), target).to_text(Style::Objdump));
    }
});
