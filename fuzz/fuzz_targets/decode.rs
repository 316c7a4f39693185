//! Any bytes decode, their fields tile them, and every style of listing reads back.
#![no_main]

use gfxlens::Status;
use gfxlens::listing::{Code, Listing, Style};
use gfxlens_input::{Shape, read_text};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((target, bytes)) = gfxlens_fuzz::split_target(data) else { return };
    let mut size = 0;
    for instruction in target.disassemble(bytes) {
        size += instruction.size();
        let text = instruction.to_string();
        assert_eq!(instruction.tokens().into_iter().map(|token| token.text).collect::<String>(), text);
        let fields = instruction.fields();
        for bit in 0..8 * instruction.size() as u16 {
            assert_eq!(fields.iter().filter(|field| field.bits.contains(bit)).count(), 1, "bit {bit} of {text}");
        }
        assert_eq!(instruction.notes().is_empty(), instruction.status() == Status::Ok, "{text}");
        assert!(instruction.fix().is_none_or(|fix| fix.status() == Status::Ok), "{text}");
    }
    assert_eq!(size, bytes.len());
    let listing = Listing::new(Code::new(bytes, 0), target);
    for style in Style::ALL {
        let text = listing.to_text(style);
        let shape = if style == Style::Plain { Shape::Assembly } else { Shape::Listing };
        assert_eq!(read_text(&text, Some(shape), target).code.bytes, bytes, "{text}");
    }
});
