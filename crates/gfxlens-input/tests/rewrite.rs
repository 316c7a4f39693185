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
        ("top: v_mov_b32 v2, v1 ; mine\ns_branch top", "top: v_mov_b32 v3, v1 ; mine\ns_branch top"),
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
fn later_addresses_move_with_a_change_of_length() {
    let cases = [
        ("1000: 7e040301 # a\n1004: bf810000", "1000: 7e0402ff 12345678 # a\n1008: bf810000"),
        ("0000000 7e040301\n0000004 bf810000\n0000010", "0000000 7e0402ff 12345678\n0000010 bf810000\n0000014"),
        (
            "v_mov_b32_e32 v2, v1 // 000000001008: 7E040301\n000000000000100c <end>:\ns_endpgm // 00000000100C: BF810000",
            "v_mov_b32_e32 v2, 0x12345678 // 000000001008: 7E0402FF 12345678\n0000000000001010 <end>:\ns_endpgm // 000000001010: BF810000",
        ),
        (
            "v_mov_b32_e32 v2, v1 ; 7e040301 [PC=0x2000, off=0, size=4]\ns_endpgm ; bf810000 [PC=0x2004, off=4, size=4]",
            "v_mov_b32_e32 v2, 0x12345678 ; 7e0402ff 12345678 [PC=0x2000, off=0, size=8]\ns_endpgm ; bf810000 [PC=0x2008, off=8, size=4]",
        ),
    ];
    for (short, long) in cases {
        assert_eq!(edited(short, 0..4, MOV_LITERAL), long);
    }
}

#[test]
fn an_array_keeps_its_suffixes_and_its_declared_length_true() {
    let short = "uint32_t a[2] = { 0x7e040301u, /* end */ 0xbf810000u };";
    let long = "uint32_t a[3] = { 0x7e0402ffu, 0x12345678u, /* end */ 0xbf810000u };";
    assert_eq!(edited(short, 0..4, MOV_LITERAL), long);
    assert_eq!(edited(long, 0..8, b"\x01\x03\x04\x7e"), short);
}

#[test]
fn a_line_that_held_only_a_dropped_dword_goes() {
    assert_eq!(edited("7e0402ff\r\n12345678\r\nbf810000", 0..8, MOV_V3), "7e060301\r\nbf810000");
    assert_eq!(edited("10: 7e0402ff\n14: 12345678\n18: bf810000", 0..8, MOV_V3), "10: 7e060301\n14: bf810000");
}

#[test]
fn text_beside_the_bytes_does_not_go_stale() {
    let cases = [
        (".long 0x7e040301 ; v_mov_b32_e32 v2, v1", ".long 0x7e060301 ; v_mov_b32_e32 v3, v1"),
        ("0000: 7e040301  v_mov_b32_e32 v2, v1  ; mine", "0000: 7e060301  v_mov_b32_e32 v3, v1  ; mine"),
    ];
    for (before, after) in cases {
        assert_eq!(edited(before, 0..4, MOV_V3), after);
    }
    assert_eq!(
        edited("BB0:\ns_cbranch_scc1 BB0 ; bf85ffff", 0..4, b"\xff\xff\x84\xbf"),
        "BB0:\ns_cbranch_scc0 BB0 ; bf84ffff"
    );
}

/// The new bytes are those of the same edit made by hand.
#[test]
fn assembly_keeps_all_that_an_edit_does_not_touch() {
    let cases = [
        ("loop: s_cbranch_scc1 loop", "loop: s_cbranch_scc0 loop"),
        ("N = 8\nv_add_f32 v1, N*2, v3 # sum", "N = 8\nv_add_f32 v5, N*2, v3 # sum"),
        ("N = 8\nV_ADD_F32  v1,N * 2,v3", "N = 8\nV_SUB_F32  v1,N * 2,v3"),
        ("/* a */ v_add_f32 v1, /* b */ v2, v3 // c", "/* a */ v_add_f32 v1, /* b */ v2, v4 // c"),
        ("/* a\nb */ top: v_mov_b32 v1, v2", "/* a\nb */ top: v_mov_b32 v1, v3"),
        ("v_mul_f32 v1, 0.3, v1 ; scale", "v_mul_f32 v1, 0.5, v1 ; scale"),
        ("v_add_f32 v1, v2, v3", "v_add_f32 v1, lit(0x0), v3"),
        ("N = 8\nds_read_b32 v0, v1 offset:N", "N = 8\nds_read_b32 v0, v1 offset:N gds"),
        ("N = 8\nds_read_b32 v0, v1 offset:N gds", "N = 8\nds_read_b32 v0, v1 offset:N"),
        ("N = 8\nv_add_f32 v0, -v1, N clamp", "N = 8\nv_add_f32 v0, |v1|, N clamp"),
        ("N = 8\nv_add_f32 v0, -v1, v2", "N = 8\nv_add_f32_e64 v0, v1, v2"),
        ("N = 8\n.long 0x7e0402ff, N*1000", "N = 8\n.long 0x7e0602ff, N*1000"),
    ];
    for (before, after) in cases {
        let [old, new] = [before, after].map(|text| target().assemble(text).bytes);
        assert_eq!(rewrite(before, Shape::Assembly, target(), 0..old.len(), &new).text, after);
    }
}

#[test]
fn a_format_that_cannot_hold_the_edit_gives_way_and_keeps_the_comments() {
    let repeated = edited("s_nop 0 ; bf800000\n(then repeated 2 times)", 4..8, MOV_V3);
    assert_eq!(repeated, "bf800000\n7e060301\nbf800000\n");
    let halved = edited("# first\n0xbf8000007e040301\n0xbf810000bf800000 // last", 0..4, MOV_LITERAL);
    assert_eq!(halved, "# first\n7e0402ff 12345678\nbf800000\n// last\nbf800000\nbf810000\n");
}

#[test]
fn swapping_the_bytes_of_a_long_array_keeps_its_comments() {
    let array = |word: &str| format!("int a[] = {{\n{}}};", format!("  0x{word}, // end\n").repeat(2000));
    assert_eq!(edited(&array("000081bf"), 0..8000, &b"\0\0\x81\xbf".repeat(2000)), array("bf810000"));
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
