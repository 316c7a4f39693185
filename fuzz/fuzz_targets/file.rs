//! Any file opens or is refused, and what it gives lies inside its code.
#![no_main]

use gfxlens::Target;
use gfxlens::listing::{Listing, Style};
use gfxlens_input::{Choices, Content, Input, Program, demangle, open, sniff};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // Text has a target of its own.
    if matches!(sniff(data), Ok(Content::Text(_))) {
        return;
    }
    let mut choices = Choices::starting_on(Target::parse("gfx1030").unwrap());
    choices.limit = 16 << 20;
    let Ok(first) = open(Input::File(data), &choices) else { return };
    check(&first, data);
    for entry in (0..first.entries.len().min(4)).filter(|&entry| Some(entry) != first.entry) {
        choices.entry = Some(entry);
        open(Input::File(data), &choices).inspect(|program| check(program, data)).ok();
    }
    (choices.symbol, choices.start, choices.length) = (Some("a".into()), 2, Some(6));
    if let Ok(narrowed) = first.choose(&choices) {
        assert!(narrowed.parts.iter().all(|part| narrowed.code.bytes.get(part.clone()).is_some()));
    }
});

fn check(program: &Program, file: &[u8]) {
    let code = &program.code;
    assert!(code.symbols.is_sorted_by_key(|symbol| symbol.offset));
    assert!(code.data.iter().flat_map(|data| [data.start, data.end]).chain([code.bytes.len()]).is_sorted());
    for function in &program.functions {
        assert!(code.bytes.get(function.bytes.clone()).is_some());
        assert!(!demangle(&function.name).contains(char::is_control));
        function.descriptor.map(|descriptor| descriptor.fields());
    }
    for region in &code.regions {
        if let Some(start) = program.file_offset(region.bytes.start) {
            assert!(file[start..].starts_with(&code.bytes[region.bytes.clone()]));
        }
    }
    let listing = Listing::new(code.slice(0..256), program.target.unwrap()).folded();
    for style in [Style::Objdump, Style::Plain] {
        listing.to_text(style);
    }
}
