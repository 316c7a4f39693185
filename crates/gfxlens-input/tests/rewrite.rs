//! An edit of the bytes changes the text as little as it can.

use gfxlens::Target;
use gfxlens::listing::Code;
use gfxlens_input::{Export, Shape, export, read_text, rewrite, source_span};

const MOV_V3: &[u8] = b"\x01\x03\x06\x7e";
const MOV_LITERAL: &[u8] = b"\xff\x02\x04\x7e\x78\x56\x34\x12";

fn target() -> Target {
    Target::parse("gfx1030").unwrap()
}

fn edited(text: &str, old: std::ops::Range<usize>, new: &[u8]) -> String {
    rewrite(text, read_text(text, None, target()).shape, target(), old, new).text
}

#[test]
fn a_flipped_bit_changes_only_its_own_spelling() {
    let cases = [
        ("> 7E040301\u{a0}bf810000 # mine", "> 7E060301\u{a0}bf810000 # mine"),
        ("[0x01,0x03,0x04,0x7e]", "[0x01,0x03,0x06,0x7e]"),
        ("1 3 4 126", "1 3 6 126"),
        ("0103047e000081bf00", "0103067e000081bf00"),
        ("0xbf8100007e040301", "0xbf8100007e060301"),
        ("0111111 00000010 00000001 100000001", "0111111 00000011 00000001 100000001"),
        ("uint32_t a[] = { 0x7e040301u };", "uint32_t a[] = { 0x7e060301u };"),
        ("00000000: 0103 047e  ...~", "00000000: 0103 067e  ...~"),
        ("\tv_mov_b32_e32 v2, v1 ; 7e040301", "\tv_mov_b32_e32 v3, v1 ; 7e060301"),
        ("top: v_mov_b32 v2, v1 ; mine\ns_branch top", "top: v_mov_b32_e32 v3, v1 ; mine\ns_branch top"),
    ];
    for (before, after) in cases {
        assert_eq!(edited(before, 0..4, MOV_V3), after);
    }
}

#[test]
fn an_instruction_can_grow_and_shrink() {
    let cases = [
        ("7e040301\nbf810000", "7e0402ff 12345678\nbf810000"),
        ("[0x01,0x03,0x04,0x7e]", "[0xff,0x02,0x04,0x7e,0x78,0x56,0x34,0x12]"),
        (".long 0x7e040301 ; mine", ".long 0x7e0402ff, 0x12345678 ; mine"),
        ("0103047e000081bf00", "ff02047e78563412000081bf00"),
        ("v_mov_b32_e32 v2, v1 ; 7e040301", "v_mov_b32_e32 v2, 0x12345678 ; 7e0402ff 12345678"),
        ("v_mov_b32_e32 v2, v1\ns_endpgm", "v_mov_b32_e32 v2, 0x12345678\ns_endpgm"),
    ];
    for (short, long) in cases {
        assert_eq!(edited(short, 0..4, MOV_LITERAL), long);
        assert_eq!(edited(long, 0..8, b"\x01\x03\x04\x7e"), short);
    }
}

#[test]
fn bits_that_text_cannot_carry_become_data() {
    assert_eq!(edited("v_nop\ns_endpgm", 0..4, b"\x80\0\0\x7e"), ".long 0x7e000080\ns_endpgm");
}

#[test]
fn a_format_that_cannot_hold_the_edit_gives_way_and_keeps_the_addresses() {
    let rewritten = rewrite("1000: 7e040301\n1004: bf810000", Shape::DumpLe, target(), 0..4, MOV_LITERAL);
    let code = read_text(&rewritten.text, Some(rewritten.shape), target()).code;
    assert_eq!(*code.bytes, [MOV_LITERAL, b"\0\0\x81\xbf"].concat());
    assert_eq!(code.address_of(8), 0x1008);
    let repeated = edited("s_nop 0 ; bf800000\n(then repeated 2 times)", 4..8, MOV_V3);
    assert_eq!(repeated, "bf800000\n7e060301\nbf800000\n");
}

#[test]
fn bytes_lead_back_to_their_text() {
    let text = "\x1b[1mbf800000\x1b[0m 7e0402ff\u{a0}12345678 bf810000";
    assert_eq!(&text[source_span(text, Shape::Words, target(), 4..12).unwrap()], "7e0402ff\u{a0}12345678");
}

#[test]
fn every_export_reads_back() {
    for bytes in [MOV_LITERAL, &MOV_LITERAL[..6]] {
        for format in Export::ALL {
            let text = export(&Code::new(bytes, 0), target(), format);
            assert_eq!(read_text(&text, None, target()).code.bytes, bytes, "{text}");
        }
    }
    let text = export(&Code::new(MOV_LITERAL, 0), target(), Export::Long);
    assert_eq!(text, ".long 0x7e0402ff, 0x12345678 ; v_mov_b32_e32 v2, 0x12345678\n");
}
