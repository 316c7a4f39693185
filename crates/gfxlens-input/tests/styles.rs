//! gfxlens reads back each style that it writes, for any bytes on any target.

use gfxlens::listing::{Code, Listing, Style};
use gfxlens::{Processor, Target};
use gfxlens_input::{read_text, target_hint};

/// Words with few bits set below the opcode are often legal, and short branches land inside the code.
fn random_code(state: &mut u64) -> Vec<u8> {
    let mut next = || {
        *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (*state >> 32) as u32
    };
    let mut bytes = vec![];
    for _ in 0..next() % 200 {
        let word = match next() % 8 {
            0 => next(),
            1 => 0xbf82_0000 | (next() & 0x0020_0007),
            _ => next() & ((next() & next()) | 0xff00_0000),
        };
        bytes.extend(word.to_le_bytes().repeat(if next() % 16 == 0 { 3 } else { 1 }));
    }
    bytes.extend(&next().to_le_bytes()[..next() as usize % 4]);
    bytes
}

#[test]
fn every_style_reads_back_to_the_same_bytes() {
    let mut state = 1;
    for target in Processor::all().map(Target::new).cycle().take(150) {
        let bytes = random_code(&mut state);
        let listing = Listing::new(Code::new(&bytes, 0x7fff_0000_1000), target);
        for style in Style::ALL {
            let text = listing.to_text(style);
            let reading = read_text(&text, None, target);
            assert_eq!((&reading.problems[..], &reading.code.bytes[..]), (&[][..], &bytes[..]), "{text}");
        }
        let source = listing.to_text(Style::Plain);
        assert_eq!(target_hint(&source), Some(target).filter(|_| !bytes.is_empty()));
        assert_eq!(target.assemble(&source).bytes, bytes, "{source}");
    }
}
