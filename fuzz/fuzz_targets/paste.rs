//! Any text reads in any shape, its problems point into it, its advice reads, and an edit of its bytes reads back.
#![no_main]

use gfxlens::listing::{Listing, Style};
use gfxlens_input::{Choices, Shape, code_spans, open_text, read_text, rewrite, source_span};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((target, text)) = gfxlens_fuzz::split_target(data) else { return };
    let text = String::from_utf8_lossy(text);
    _ = open_text(&text, &Choices::starting_on(target));
    for shape in [None, Some(Shape::ALL[data.len() % Shape::ALL.len()])] {
        let reading = read_text(&text, shape, target);
        assert!(reading.problems.iter().all(|problem| text.get(problem.span.clone()).is_some()));
        if shape.is_none() {
            assert_eq!(read_text(&text, Some(reading.shape), target).code, reading.code);
            let messages = reading.remarks.iter().chain(reading.problems.iter().map(|problem| &problem.message));
            for advised in messages.filter_map(|message| Shape::split_advice(message).1) {
                assert_eq!(read_text(&text, Some(advised), target).problems, []);
            }
        }
        assert!(code_spans(&text, reading.shape, target).into_iter().all(|span| text.get(span).is_some()));
        let bytes = &reading.code.bytes;
        assert_eq!(reading.code.regions.iter().map(|region| region.bytes.len()).sum::<usize>(), bytes.len());
        if !(4..4096).contains(&bytes.len()) {
            continue;
        }
        Listing::new(reading.code.clone(), target).to_text(Style::Objdump);
        assert!(source_span(&text, reading.shape, target, 0..4).is_none_or(|span| text.get(span).is_some()));
        let new = &b"\x01\x03\x04\x7e\0\0\x80\xbf"[..4 << (data.len() % 2)];
        let edited = rewrite(&text, reading.shape, target, 0..4, new);
        let after = read_text(&edited.text, Some(edited.shape), target).code.bytes;
        assert!(after.starts_with(new) && (edited.shape == Shape::Assembly || after[new.len()..] == bytes[4..]));
    }
});
