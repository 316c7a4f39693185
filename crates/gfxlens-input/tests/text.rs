//! Every shape of text gives the bytes that it spells, or says why not.

use gfxlens::{Target, WaveSize};
use gfxlens_input::{Content, Reading, Shape, read_text, sniff, target_hint};

/// `s_mov_b32 s0, 0x41424344`, `v_mov_b32 v2, v1` and `s_endpgm` on gfx1030.
const CODE: [u8; 16] = *b"\xff\x03\x80\xbeDCBA\x01\x03\x04\x7e\x00\x00\x81\xbf";

const SAMPLES: &[(Shape, &str)] = &[
    (Shape::Words, "be8003ff 41424344\n7e040301\nbf810000"),
    (Shape::Words, "0xbe8003ff, 0x41424344, // s_mov_b32\n/* two\nlines 1234 */ 0x7e040301u, 0xbf810000, };"),
    (Shape::Words, "be8003ff ; 41424344 ; 7e040301\nbf810000 ; 0000000c"),
    (Shape::Words, "be8003ff;41424344;7e040301;bf810000"),
    (Shape::Words, "be8003ff 41424344 ; 8 bytes\n7e040301 # add\nbf810000"),
    (Shape::Words, "0x41424344be8003ff 0x7e040301 0xbf810000"),
    (Shape::Words, "['0xbe8003ff', '0x41424344', '0x7e040301', '0xbf810000']"),
    (Shape::Words, "@@ -1,2 +1,2 @@\n 0xbe8003ff, 0x41424344,\n-0x7e040300,\n+0x7e040301,\n 0xbf810000,"),
    (Shape::Bytes, "ff 03 80 be 44 43 42 41\n01 03 04 7e 00 00 81 bf"),
    (Shape::Bytes, "[0xff,0x03,0x80,0xbe,0x44,0x43,0x42,0x41]\n[0x1,0x3,0x4,0x7e] [0x00,0x00,0x81,0xbf]"),
    (
        Shape::Bytes,
        "# CHECK: s_nop 0 ; encoding: [0x00,0x00,0x80,0xbf]\n0xff 0x03 0x80 0xbe 0x44 0x43 0x42 0x41\n0x01 0x03 0x04 0x7e 0x00 0x00 0x81 0xbf",
    ),
    (Shape::Bytes, "ff:03:80:be:44:43:42:41\n01-03-04-7E-00-00-81-BF"),
    (Shape::Qwords, " 41424344be8003ff bf8100007e040301"),
    (Shape::DumpLe, "0000000 be8003ff 41424344 7e040301 bf810000\n0000016"),
    (Shape::Decimal, "255 3 128 190 68 67 66 65 1 3 4 0x7e 0 0 -127 191"),
    (Shape::Hex, "ff0380be444342410103047e000081bf"),
    (Shape::Hex, "ff0380be44434241\n0103047e\n000081bf"),
    (Shape::Hex, "ff03 80be 4443 4241 0103 047e 0000 81bf"),
    (Shape::Halfwords, "0x03ff 0xbe80 0x4344 0x4142 0x0301 0x7e04 0x0000 0xbf81"),
    (Shape::Qwords, "0x41424344be8003ff, 0xbf8100007e040301"),
    (Shape::DecimalWords, "[3196060671, 1094861636, 2114192129, 3212902400]"),
    (
        Shape::Binary,
        "10111110100000000000001111111111 0b01000001_01000010_01000011_01000100\n0111111 00000010 00000001 100000001\n10111111 10000001 00000000 00000000",
    ),
    (
        Shape::Array,
        "static const uint32_t code[4] =\n{\n0xbe8003ffU, 0x41424344, /* 7 */ 2114192129, 0xbf810000 };\nint n = 4;",
    ),
    (Shape::Array, "const CODE: [u32; 4] = [0xbe80_03ff_u32, 0x4142_4344, 0x7e04_0301, 0xbf81_0000];"),
    (Shape::Array, "std::array<uint64_t, 2> code = {{0x41424344be8003ffULL, 0xbf8100007e040301ull}};"),
    (Shape::Array, "code = bytes([255, 3, 128, 190, 68, 67, 66, 65, 1, 3, 4, 126, 0, 0, 129, 191])"),
    (
        Shape::Array,
        "byte[] code = new byte[] {(byte) 0xff, 3, -128, -66, 68, 67, 66, 65, 1, 3, 4, 0176, 0, 0, -127, -65};",
    ),
    (Shape::Array, ".text\nmain: .long 0xbe8003ff, 0x41424344 ; two\n.short 0x0301, 0x7e04\n.byte 0, 0, 0x81, 191"),
    (Shape::Dump, "00000000: ff03 80be 4443 4241 0103 047e 0000 81bf  ....DCBA...~...."),
    (Shape::Dump, "00000000: ff0380be 44434241  ....DCBA\n00000008: 0103047e 000081bf  ...~...."),
    (Shape::Dump, "00000000  ff 03 80 be 44 43 42 41  01 03 04 7e 00 00 81 bf  |....DCBA...~....|\n00000010"),
    (Shape::Dump, "000000 ff 03 80 be 44 43 42 41 01 03 04 7e 00 00 81 bf  >....DCBA...~....<\n000010"),
    (Shape::Dump, "Hex dump of section '.text':\n  0x00000100 ff0380be 44434241 0103047e 000081bf ....DCBA...~...."),
    (
        Shape::Dump,
        "Contents of section .text:\n 0100 ff0380be 44434241 0103047e 000081bf  ....DCBA...~....\nContents of section .rodata:\n 0000 01020304  ....",
    ),
    (
        Shape::Dump,
        "0x1000 <f>:\t0xff\t0x03\t0x80\t0xbe\t0x44\t0x43\t0x42\t0x41\n0x1008 <f+8>:\t0x01\t0x03\t0x04\t0x7e\t0x00\t0x00\t0x81\t0xbf",
    ),
    (Shape::DumpLe, "00000000: be8003ff 41424344 7e040301 bf810000  ....DCBA...~...."),
    (Shape::DumpLe, "Shader 0x1234abcd of frame 7\n@0x0: be8003ff\n@0x4: 41424344\n@0x8: 7e040301\n@0xc: bf810000"),
    (Shape::Words, "Shader at 0x7f001000\nbe8003ff 41424344 0x7e04_0301 bf810000"),
    (Shape::DumpLe, "0000000 03ff be80 4344 4142 0301 7e04 0000 bf81\n0000010"),
    (Shape::DumpLe, "0000000 be8003ff 41424344\n0000010 7e040301 bf810000\n0000020"),
    (Shape::DumpLe, "(gdb) x/2xg 0x1000\n0x1000 <ns::f<int>(int)>:\t0x41424344be8003ff\t0xbf8100007e040301"),
    (
        Shape::Listing,
        "s_mov_b32 s0, 0x41424344 ; be8003ff 41424344\nv_mov_b32_e32 v2, v1 ; 7e040301\ns_endpgm ; bf810000\n/* constant data */\n[000000] 3f000000",
    ),
    (
        Shape::Listing,
        "0000000000000000 <f>:\n s_mov_b32 s0, 0x41424344// 000000000000: BE8003FF 41424344\n v_mov_b32_e32 v2, v1 // 000000000008: 7E040301 <f+0x8>\n s_endpgm // 00000000000C: BF810000",
    ),
    (
        Shape::Listing,
        "/*be8003ff 41424344*/ s_mov_b32 s0, 0x41424344\n/*7e040301*/ v_mov_b32 v2, v1\n/*bf810000*/ s_endpgm",
    ),
    (
        Shape::Listing,
        "s_mov_b32 s0, 0x41424344 ; encoding: [0xff,0x03,0x80,0xbe,0x44,0x43,0x42,0x41]\nv_mov_b32_e32 v2, v1 ; encoding: [0x01,0x03,0x04,0x7e]\ns_endpgm ; encoding: [0x00,0x00,0x81,0xbf]",
    ),
    (
        Shape::Listing,
        "  0:\tff 03 80 be \ts_mov_b32 s0, 0x41424344\n  4:\t44 43 42 41\n  8:\t01 03 04 7e \tv_mov_b32 v2, v1\n  c:\t00 00 81 bf \ts_endpgm",
    ),
    (
        Shape::Listing,
        "pgm[1@0x1000 + 0x0 ] = 0xbe8003ff\ts_mov_b32 s0, 0x41424344\npgm[1@0x1000 + 0x4 ] = 0x41424344\t;;\npgm[1@0x1000 + 0x8 ] = 0x7e040301\t<...>\npgm[1@0x1000 + 0xc ] = 0xbf810000\ts_endpgm",
    ),
    (Shape::String, r"b'\xff\x03\x80\xbeDCBA\x01\x03\x04~\x00\x00\x81\xbf'"),
    (
        Shape::String,
        "char code[] = \"\\xff\\x03\\x80\\xbe\"\n  \"DCBA\" // it's text\n  \"\\1\\3\\4~\\0\\0\\201\\277\";",
    ),
    (Shape::String, r"\xff\x03\x80\xbe\x44\x43\x42\x41\x01\x03\x04\x7e\x00\x00\x81\xbf"),
    (Shape::String, "bytes.fromhex('ff0380be 44434241'\n '0103047e000081bf')"),
    (Shape::Assembly, "main:\n s_mov_b32 s0, 0x41424344\n v_mov_b32 v2, v1 ; 12\n .long 0xbf810000"),
];

fn read(text: &str) -> Reading {
    read_text(text, None, Target::parse("gfx1030").unwrap())
}

fn problem(text: &str) -> String {
    read(text).problems.first().unwrap_or_else(|| panic!("no problem in {text:?}")).to_string()
}

#[track_caller]
fn assert_reads(text: &str, shape: Shape) {
    let reading = read(text);
    assert_eq!((reading.shape, &reading.problems[..], &reading.code.bytes[..]), (shape, &[][..], &CODE[..]), "{text}");
}

#[test]
fn every_shape_is_detected_and_read() {
    SAMPLES.iter().for_each(|&(shape, text)| assert_reads(text, shape));
    assert!(Shape::ALL.iter().all(|shape| SAMPLES.iter().any(|sample| sample.0 == *shape)));
}

#[test]
fn how_a_text_travelled_changes_nothing() {
    for &(shape, text) in SAMPLES {
        assert_reads(&text.replace('\n', "\r\n"), shape);
        assert_reads(&text.replace('\n', "\r"), shape);
        assert_reads(&text.replace('\n', "  \n\n"), shape);
        assert_reads(&text.replace(' ', "\u{a0}"), shape);
        assert_reads(&format!("\u{feff}{text}"), shape);
        assert_reads(&text.replace("ff", "\x1b[1;31mf\x1b[0mf"), shape);
        assert_reads(&format!("> ```text\n> {}\n> ```", text.replace('\n', "\n> ")), shape);
        if shape != Shape::Assembly {
            assert_reads(&format!("Bob's shader 2, saved 2026-03-01 12:30\n\n{text}\n"), shape);
        }
    }
}

#[test]
fn text_is_found_in_the_encodings_that_windows_writes() {
    let text = "be8003ff\u{a0}41424344\r\n7e040301 bf810000\r\n";
    let with_mark = format!("\u{feff}{text}");
    let files: [Vec<u8>; 4] = [
        [text.as_bytes(), &[0; 30]].concat(),
        with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        with_mark.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        with_mark.clone().into(),
    ];
    for file in files {
        let Ok(Content::Text(decoded)) = sniff(&file) else { panic!("{file:x?} is text") };
        assert_reads(&decoded, Shape::Words);
    }
    let unmarked: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(sniff(&unmarked).unwrap_err().to_string().contains("byte order mark"));
    assert_eq!(sniff(b"bf810000 ; caf\xe9"), Ok(Content::Text("bf810000 ; caf\u{fffd}".into())));
    let cyrillic = b"bf810000 ; \xea\xee\xed\xe5\xf6 \xff\xe4\xf0\xe0\r\n".repeat(2);
    assert!(matches!(sniff(&cyrillic), Ok(Content::Text(_))));
    assert_eq!(sniff(&CODE), Ok(Content::Raw));
    assert_eq!(sniff(b"\xff\xfe\x04\x7e\x00\x00\x80\x3f"), Ok(Content::Raw));
    assert!(sniff(b"\x03\x02\x23\x07\0\0\x01\0").unwrap_err().to_string().contains("SPIR-V"));
}

#[test]
fn a_chosen_shape_overrides_the_byte_order() {
    let bytes = |text, shape| read_text(text, Some(shape), Target::parse("gfx900").unwrap()).code.bytes.into_owned();
    assert_eq!(bytes("000081bf", Shape::Hex), [0x00, 0x00, 0x81, 0xbf]);
    assert_eq!(bytes("bf8100007e040301", Shape::Words), [0x00, 0x00, 0x81, 0xbf, 0x01, 0x03, 0x04, 0x7e]);
    assert_eq!(bytes("10: 000081bf", Shape::Dump), [0x00, 0x00, 0x81, 0xbf]);
    assert_eq!(bytes("10 20", Shape::Decimal), [10, 20]);
}

#[test]
fn ambiguity_is_said() {
    for text in ["10 20 30 40", "ff0380be44434241", "ff03 80be", "10: 000081bf", "illegal encoding: 0xfc000123"] {
        assert_eq!(read(text).remarks.len(), 1, "{text}");
    }
    assert_eq!(read("be8003ff 41424344").remarks, [""; 0]);
}

#[test]
fn a_typo_is_placed_and_the_rest_is_read() {
    let reading = read("\x1b[1mbe8003ff\x1b[0m 41424344\r\n>\u{a0}7e04o301 bf810000");
    assert_eq!(
        reading.problems[0].to_string(),
        "line 2, column 3: `7e04o301` is not a hex number: 'o' is not a hex digit."
    );
    assert_eq!(*reading.code.bytes, [&CODE[..8], &CODE[12..]].concat());
}

#[test]
fn no_bytes_go_missing_silently() {
    let cases = [
        ("be8003ff 4142434\nbf810000", "line 1, column 10: `4142434` has fewer than 8 digits"),
        ("ff 03 8g be", "line 1, column 7"),
        ("255 3 128 300", "does not fit in 8 bits"),
        ("0xff 010 128 190", "could be octal"),
        ("ff0380be444342410103047e000081b", "half a byte"),
        ("be8003ff 41424344\nthen comes 7e040301 here\nbf810000", "line 2, column 1"),
        ("no row for opcode 68 of format 0xbe800000, see above", "No machine code was found"),
        ("00000000: 00000000 00000000 10000001 10111111  ....", "binary digits"),
        ("TBA_LO: 00024008\nTMA_LO: bf810000", "mixes words with numbers"),
        ("nothing to see", "No machine code was found"),
        ("00000000: ff03 80be 44g3 4241  ....DCBA", "column 21"),
        ("0000000 001777 137200\n0000004", "is not a row of a hex dump"),
        ("0000000 be8003ff 41424344\n*", "no address follows"),
        ("s_nop 0 ; bf800000\ns_nop 0 ; bf8o0000\ns_endpgm ; bf810000", "line 2, column 1"),
        ("42 ; bf800000\ns_endpgm ; bf810000\ns_endpgm ; bf810000", "line 1, column 1"),
        ("uint32_t code[] = { 0xbe8003ff | 1, MAGIC };", "is not a number"),
        ("uint32_t code[] = { 1,\n#if 0\n2,\n#endif\n};", "line 2, column 1"),
        ("uint8_t code[] = { 0x100 };", "8-bit elements"),
        (r"b'\xff\xg3'", "does not stand for a byte"),
        (r"b'\xff\x03", "no closing quote"),
        (
            "// A: s_nop 0 ; encoding: [0x00,0x00,0x80,0xbf]\n// B: s_nop 0 ; encoding: [0x00,0x00,0x80,0xbf]",
            "another CHECK prefix",
        ),
    ];
    for (text, message) in cases {
        assert!(problem(text).contains(message), "{text}\n{}", problem(text));
    }
}

#[test]
fn repeats_expand_up_to_the_limit() {
    assert_eq!(*read("s_nop 0 ; bf800000\n(then repeated 2 times)").code.bytes, b"\0\0\x80\xbf".repeat(3));
    assert_eq!(*read("0000000 bf800000 bf800000\n*\n0000030").code.bytes, b"\0\0\x80\xbf".repeat(6));
    assert_eq!(*read("0000000 00008001\n0000002").code.bytes, [0x01, 0x80]);
    assert!(problem("s_nop 0 ; bf800000\n(then repeated 18446744073709551615 times)").contains("limit of 64 MiB"));
    assert!(problem("00000000: bf800000\n*\nffffffff00000000: bf810000").contains("limit of 64 MiB"));
    assert!(problem(&" ".repeat((64 << 20) + 1)).contains("limit of 64 MiB"));
}

#[test]
fn what_the_text_knows_is_kept() {
    let hang = read(
        "BB0:\n s_nop 0 ; bf800000 [PC=0x8000, off=0, size=4]\nBB1:\n s_endpgm ; bf810000 [PC=0x8004, off=4, size=4]\n\
         ^ SE0 SH1 CU2 SIMD3 WAVE4  EXEC=ffffffffffffffff  INST32=BF810000",
    )
    .code;
    assert_eq!((hang.bytes.len(), hang.address_of(4)), (8, 0x8004));
    assert_eq!((hang.symbols[1].name.as_str(), hang.symbols[1].offset), ("BB1", 4));
    assert_eq!((hang.marks[0].text.as_str(), hang.marks[0].offset), ("SE0 SH1 CU2 SIMD3 WAVE4", 4));

    let header = read("const uint32_t first[] = {1, 2};\nconst unsigned char second[] = {3};").code;
    let regions: Vec<_> =
        header.regions.iter().map(|r| (r.name.as_deref().unwrap(), r.address, r.bytes.clone())).collect();
    assert_eq!(regions, [("first", 0, 0..8), ("second", 0, 8..9)]);

    assert_eq!(read("[0x01,0x02] [0x03] 0x04").code.boundaries, [2, 3]);
    assert_eq!(read("0: be8003ff\n1: 41424344\n2: bf810000").code.regions.len(), 1);
    assert_eq!(read("1000: bf800000\n2000: bf810000").code.address_of(4), 0x2000);
}

#[test]
fn a_text_can_name_its_target() {
    let name = |text| target_hint(text).map(|target| target.processor().name());
    assert_eq!(name("# RUN: llvm-mc -arch=amdgcn -mcpu=tonga -disassemble"), Some("gfx802"));
    assert_eq!(name("\t.amdgcn_target \"amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-\""), Some("gfx90a"));
    assert_eq!(name("llvm-mc -triple=amdgpu12.50-amd-amdhsa"), Some("gfx1250"));
    assert_eq!(name("a.o: file format elf64-amdgpu"), None);
    let wide = target_hint("--mcpu=gfx1010 -mattr=+unknown,+wavefrontsize64").unwrap();
    assert_eq!(wide.wave(), WaveSize::Wave64);
}

#[test]
fn a_list_of_bytes_that_is_cut_short_keeps_its_first_column() {
    let target = gfxlens::Target::parse("gfx1030").unwrap();
    for second in 2..16 {
        let reading = gfxlens_input::read_text(&format!("0x01,0x03,0x04,0x7e\n{second:#04x},0x00\n"), None, target);
        assert_eq!(*reading.code.bytes, [1, 3, 4, 0x7e, second, 0]);
    }
}
