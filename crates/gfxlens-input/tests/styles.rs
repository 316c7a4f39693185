//! gfxlens reads back each style that it writes, for any bytes on any target.

use gfxlens::listing::{Code, Listing, Style};
use gfxlens::{Processor, Target};
use gfxlens_input::{read_text, rewrite, target_hint};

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

#[track_caller]
fn assert_styles_read_back(bytes: &[u8], target: Target) {
    let listing = Listing::new(Code::new(bytes, 0x7fff_0000_1000), target);
    for style in Style::ALL {
        let text = listing.to_text(style);
        let reading = read_text(&text, None, target);
        assert_eq!((&reading.problems[..], &reading.code.bytes[..]), (&[][..], bytes), "{text}");
    }
    let source = listing.to_text(Style::Plain);
    assert_eq!(target_hint(&source), Some(target).filter(|_| !bytes.is_empty()));
    assert_eq!(target.assemble(&source).bytes, bytes, "{source}");
}

#[test]
fn every_style_reads_back_to_the_same_bytes() {
    let mut state = 1;
    for target in Processor::all().map(Target::new).cycle().take(150) {
        assert_styles_read_back(&random_code(&mut state), target);
    }
}

#[test]
fn so_do_lines_with_the_real_numbers_of_registers() {
    let (target, mut state) = (Target::parse("gfx1250").unwrap(), 2);
    let selection = target.assemble("s_set_vgpr_msb 0xff").bytes;
    for _ in 0..20 {
        let code = random_code(&mut state);
        let banked = target.disassemble(&code).flat_map(|own| [&selection, own.bytes()].concat());
        assert_styles_read_back(&banked.collect::<Vec<u8>>(), target);
    }
}

#[test]
fn llvm_objdump_leaves_no_space_after_a_long_line() {
    let text = "\ts_set_vgpr_msb 0x8c                                        // 000000000000: BF86008C
\tv_max_num_f64_e32 v[2:3] /*v[514:515]*/, 17, v[4:5] /*v[772:773]*/// 000000000004: 1C040891\n";
    let target = Target::parse("gfx1250").unwrap();
    let reading = read_text(text, None, target);
    assert_eq!((&reading.problems[..], &reading.remarks[..]), (&[][..], &[][..]));
    assert_eq!(*reading.code.bytes, *b"\x8c\x00\x86\xbf\x91\x08\x04\x1c");
    let edited = rewrite(text, reading.shape, target, 4..8, b"\x92\x08\x04\x1c").text;
    assert_eq!(edited, text.replace(", 17,", ", 18,").replace("0891", "0892"));
}
