//! What people paste from debuggers, profilers, logs, reports and programs gives the bytes that it holds.

use gfxlens::{Target, WaveSize};
use gfxlens_input::{Choices, Reading, Shape, code_spans, open_text, read_text, target_hint};

/// `v_mov_b32 v7, 0x3e99999a` and `s_endpgm` on gfx1030.
const CODE: [u8; 12] = *b"\xff\x02\x0e\x7e\x9a\x99\x99\x3e\x00\x00\x81\xbf";

fn target() -> Target {
    Target::parse("gfx1030").unwrap()
}

fn read(text: &str) -> Reading {
    read_text(text, None, target())
}

/// Checks that each text gives `CODE`, also as Windows saves it and with numbered lines.
#[track_caller]
fn assert_all_read(texts: &[&str]) {
    let variants = texts.iter().flat_map(|text| {
        let numbered = text.lines().zip(1..).map(|(line, number)| format!("{number:6}\t{line}\n"));
        let is_never_numbered = text.contains("llvm-mc") || text.contains(" clk");
        [
            Some(text.to_string()),
            Some(text.replace('\n', "\r\n")),
            Some(numbered.collect()).filter(|_| !is_never_numbered),
        ]
    });
    let misread = |text: String| {
        let Reading { shape, code, problems, .. } = read(&text);
        let first = problems.first();
        (first.is_some() || *code.bytes != CODE).then(|| format!("{text}\n=> {shape:?} {:02x?} {first:?}", code.bytes))
    };
    let misread: Vec<String> = variants.flatten().filter_map(misread).collect();
    assert!(misread.is_empty(), "{}", misread.join("\n\n"));
}

#[track_caller]
fn assert_all_say(cases: &[(&str, &str)]) {
    let is_silent = |(text, words): &(&str, &str)| {
        let reading = read(text);
        let mut messages = reading.remarks.iter().chain(reading.problems.iter().map(|problem| &problem.message));
        (!messages.any(|message| message.contains(words))).then(|| format!("{text}\n=> {reading:?}"))
    };
    let silent: Vec<String> = cases.iter().filter_map(is_silent).collect();
    assert!(silent.is_empty(), "{}", silent.join("\n\n"));
}

#[test]
fn a_column_that_counts_is_not_code() {
    assert_all_read(&[
        "[0x0010] 0x7e0e02ff\n[0x0014] 0x3e99999a\n[0x0018] 0xbf810000",
        "code[0] = 0x7e0e02ff;\ncode[1] = 0x3e99999a;\ncode[2] = 0xbf810000;",
        "$1 = {[0] = 0x7e0e02ff, [1] = 0x3e99999a, [2] = 0xbf810000}",
        "(uint32_t[3]) code = ([0] = 2114847487, [1] = 1050253722, [2] = 3212902400)",
        "{\"0\":2114847487,\"1\":1050253722,\"2\":3212902400}",
        "(0, 2114847487)\n(1, 1050253722)\n(2, 3212902400)",
        "00000000 7e0e02ff\n00000001 3e99999a\n00000002 bf810000",
        "00 ff 02 0e 7e\n04 9a 99 99 3e\n08 00 00 81 bf",
        "0x00001000,0x7e0e02ff\n0x00001004,0x3e99999a\n0x00001008,0xbf810000",
        "7e0e02ff 00001000\n3e99999a 00001004\nbf810000 00001008",
        "0x7e0e02ff (2114847487)\n0x3e99999a (1050253722)\n0xbf810000 (3212902400)",
        "0:000> db 1000\n00000000`00001000  ff 02 0e 7e 9a 99 99 3e-00 00 81 bf              ...~...>....",
        "00007ff6`00001000  3e99999a`7e0e02ff\n00007ff6`00001008  bf810000",
        "0x1000 <f>:\t2114847487\t1050253722\t-1082064896",
        "0000000 255   2  14 126 154 153 153  62\n0000010   0   0 129 191\n0000014",
        "[  12.000001] amdgpu 0000:03:00.0: amdgpu: 00000000: 7e0e02ff 3e99999a\n\
         [  12.000002] amdgpu 0000:03:00.0: amdgpu: 00000008: bf810000",
        "2026-03-01T12:30:00.1Z 7e0e02ff 3e99999a\n2026-03-01T12:30:00.2Z bf810000",
        "- 0x7e0e02ff\n- 0x3e99999a\n- 0xbf810000",
        "+0x00 7e0e02ff\n+0x04 3e99999a\n+0x08 bf810000",
        "0x00 0x7e0e02ff\n0x04 0x3e99999a\n0x40 0xbf810000",
        "0;7e0e02ff\n1;3e99999a\n2;bf810000",
        ",0\n0,2114847487\n1,1050253722\n2,3212902400",
        "00 01 02 03 04 05 06 07\nff 02 0e 7e 9a 99 99 3e\n00 00 81 bf",
    ]);
}

#[test]
fn code_that_happens_to_count_up_stays_code() {
    // v_fma_f32 into v0, v1 and v2, and loads of three consecutive dwords.
    for text in [
        "d54b0000 04120503\nd54b0001 04120503\nd54b0002 04120503",
        "00 00 4b d5 03 05 12 04\n01 00 4b d5 03 05 12 04\n02 00 4b d5 03 05 12 04",
        "1 3 4 126 1 3 6 126\n2 3 4 126 2 3 6 126\n3 3 4 126 3 3 6 126",
        "f4000100 00000000\nf4000140 00000004\nf4000180 00000008",
    ] {
        assert_eq!(read(text).code.bytes.len(), 24, "{text}");
    }
}

#[test]
fn logs_reports_and_tables_give_their_words() {
    assert_all_read(&[
        "cannot decode at pc 0x1a4, raw=[0x7e0e02ff 0x3e99999a 0xbf810000] hash=0x12345678",
        "[Render] <Error> decode.cpp:72 Unknown: words=7e0e02ff,3e99999a,bf810000 kind=4 op=0x157 src=[1,2]",
        "shader 0xdeadbeef failed\nword0=0x7e0e02ff word1=0x3e99999a word2=0xbf810000\nsee line 12",
        "PC_LO: 00024008\nINST_DW0: 7e0e02ff | INST_DW1: 3e99999a | M0: 00000000\nINST_DW2: bf810000",
        "pc=0x00000100 inst=7e0e02ff\npc=0x00000104 inst=3e99999a\npc=0x00000108 inst=bf810000",
        "It dies on `7e0e02ff 3e99999a bf810000`, every time.",
        "Invalid instruction at 0x7f001000: 0x7e0e02ff 0x3e99999a 0xbf810000",
        "An example:\n\n    0xff,0x02,0x0e,0x7e,0x9a,0x99,0x99,0x3e,0x00,0x00,0x81,0xbf\n\nExpected output:\n\n\
             v_mov_b32 v7, 0x3e99999a\n    s_endpgm\n\nActual result:\n\n    v_nop",
        "A test:\n0xff,0x02,0x0e,0x7e,0x9a,0x99,0x99,0x3e,0x00,0x00,0x81,0xbf\nActual result:\n\
         s_endpgm ; encoding: [0x00,0x00,0x81,0xbf]",
        "<stdin>:1:1: warning: invalid instruction encoding\n0xff 0x02 0x0e 0x7e 0x9a 0x99 0x99 0x3e 0x00 0x00 0x81 0xbf\n^",
        ".long 0x7e0e02ff // unrecognized instruction // 031C: 7E0E02FF\n\
         .long 0x3e99999a // unrecognized instruction // 0320: 3E99999A\ns_endpgm // 0324: BF810000",
        "35\t v_mov_b32_e32\t v7, 0x3e99999a\t 1011\t 0.55\t 20 clk\n36\t s_endpgm\t \t 1011\t 0.55\t 1 clk",
        "7e0e02ff **3e99999a**\nbf810000   <- hangs here",
        "See 0x12345678.\n\n| pc | words | meaning |\n|--|:-:|--|\n| 0x10 | `7e0e02ff,3e99999a` | `v_mov_b32 v7, 0.3` |\n\
         | 0x18 | `bf810000` | the end |",
        "| `7e0e02ff 3e99999a` | `v_mov_b32 v7, 0.3` |\n| `bf810000` | `s_endpgm` |",
        "index;dword0;dword1\n0;7e0e02ff;3e99999a\n1;bf810000;",
        "offset\tvalue\n0\t0x7e0e02ff\n4\t0x3e99999a\n8\t0xbf810000",
        "Address, Source Line Number, Opcode, Operands, Functional Unit, Cycles, Binary Encoding\n\
         0x001000,7,v_mov_b32,\"v7, 0x3e99999a\",Vector ALU,4,7E0E02FF 3E99999A,\nlabel_0002:\n\
         0x001008,9,s_endpgm,\"\",Flow Control,1,BF810000,",
        "shader[0x2000 + 0x0000] = 0x7e0e02ff  v_mov_b32_e32 v7, 0x3e99999a   (   10 hits,  10.0 %)\n\
         shader[0x2000 + 0x0004] = 0x3e99999a ;;\nshader[0x2000 + 0x0008] = 0xbf810000  s_endpgm   (   9 hits,  9.0 %)",
        "**v_mov_b32 v7, 0x3e99999a // 0000: 7E0E02FF 3E99999A**\ns_endpgm // 0008: BF810000 !!! here",
        "0x1000 7e0e02ff 3e99999a v_mov_b32 v7, 0.3\n0x1008 bf810000 s_endpgm",
    ]);
}

#[test]
fn two_sides_of_a_diff_are_not_both_read_without_its_header() {
    assert_eq!(
        *read("v_mov_b32 v7, 0.3 ; 7e0e02ff 3e99999a\n-s_nop 0 ; bf800000\n+s_endpgm ; bf810000").code.bytes,
        CODE
    );
}

#[test]
fn a_command_gives_what_it_feeds_to_llvm_mc() {
    assert_all_read(&[
        "$ llvm-mc -disassemble <<< '0xff,0x02,0x0e,0x7e,0x9a,0x99,0x99,0x3e,0x00,0x00,0x81,0xbf'\n\tv_nop",
        "me@box:~$ echo 0xff 0x02 0x0e 0x7e 0x9a 0x99 0x99 0x3e 0 0 0x81 0xbf | bin/llvm-mc --disassemble",
        "printf '%s\\n' '0xff 0x02 0x0e 0x7e 0x9a 0x99 0x99 0x3e' '0x00 0x00 0x81 0xbf' |\n  llvm-mc \\\n  --disassemble",
        "echo -e \"[0xff,0x02,0x0e,0x7e,0x9a,0x99,0x99,0x3e]\\n[0x00,0x00,0x81,0xbf]\" | llvm-mc-22 -disassemble",
        "cat <<EOF | llvm-mc -disassemble\n0xff 0x02 0x0e 0x7e 0x9a 0x99 0x99 0x3e\n0x00 0x00 0x81 0xbf\nEOF",
        "$ echo 'v_mov_b32 v7, 0.3\\ns_endpgm' | llvm-mc -arch=amdgcn -show-encoding",
        "$ echo 's_nop 0' | llvm-mc -show-encoding\n\
         v_mov_b32 v7, 0.3 ; encoding: [0xff,0x02,0x0e,0x7e,0x9a,0x99,0x99,0x3e]\ns_endpgm ; encoding: [0x00,0x00,0x81,0xbf]",
    ]);
}

#[test]
fn what_languages_print_is_read() {
    assert_all_read(&[
        "array([2114847487, 1050253722,\n       3212902400], shape=(3,), dtype=uint32)",
        "array([  767, 32270, 39322, 16025,     0, 49025], dtype=uint16)",
        "array('H', [767, 32270, 39322, 16025, 0, 49025])",
        "[np.uint32(2114847487), np.uint32(1050253722), np.uint32(3212902400)]",
        "<Buffer ff 02 0e 7e 9a 99 99 3e 00 00 81 bf>",
        "Uint32Array(3) [ 2114847487, 1050253722, 3212902400 ]",
        "{\"type\":\"Buffer\",\"data\":[255,2,14,126,154,153,153,62,0,0,129,191]}",
        "b'ff020e7e9a99993e000081bf'",
        r#""b'\\xff\\x02\\x0e~\\x9a\\x99\\x99>\\x00\\x00\\x81\\xbf'""#,
        "ffffffff 02 0e 7e ffffff9a ffffff99 ffffff99 3e 00 00 ffffff81 ffffffbf",
        "std::array<uint32_t, 3> code{0x7e0e02ff, 0x3e99999a, 0xbf810000};",
        "code := []uint32{0x7e0e02ff, 0x3e99999a, 0xbf810000}",
        "$2 = {0xff, 0x2, 0xe, 0x7e, 0x9a, 0x99 <repeats 2 times>, 0x3e, 0x0, 0x0, 0x81, 0xbf}",
        "const u32 regs[] = { mmA, 0xffff, mmB, 1 };\nconst u32 code[] = { 0x7e0e02ff, 0x3e99999a, 0xbf810000 };\n\
         const float gains[] = { 1.0, 0.5 };\nconst struct s t[] = { { 1, \"a\" } };\nint y = tab[2] + f(3);",
    ]);
}

const AGENT: &str = "wave_1: pc=0x7f0000101048 (stopped, reason: ASSERT_TRAP)\n s0: 08c0ce80  s1: 00007f00\n\
                     0x0000: 22222222 11111111 22222222 11111111\nDisassembly for function gain(float*):\n\
                     loaded at: [0x7f0000100000-0x7f0000103000]\n/src/gain.hip:\n21    y[i] = x[i] * tab[2];\n\
                     0x7f0000101040 <+0>:    v_mov_b32_e32 v7, 0x3e99999a\n => 0x7f0000101048 <+8>:    s_endpgm\n\
                     End of disassembly.";

#[test]
fn disassembly_without_bytes_is_assembled_at_its_addresses() {
    let texts = [
        (AGENT, 0x7f00_0010_1040),
        ("0x1000 <f(int)+16>:\tv_mov_b32_e32 v7, 0x3e99999a\n=> 0x1008 <f(int)+24>:\ts_endpgm", 0x1000),
        ("000000000002a100: v_mov_b32 v7, 0.3\n000000000002a108: s_endpgm", 0x2a100),
        ("   c:\tv_mov_b32 v7, 0.3\n  14:\ts_endpgm", 0xc),
        ("0x2000  v_mov_b32 v7, 0.3\n0x2008  s_endpgm", 0x2000),
        (
            "\"CodeObj\",\"Vaddr\",\"Instruction\",\"Hitcount\",\"Latency\"\n3,7168,\"; gain\",0,0\n\
             3,7168,\"v_mov_b32_e32 v7, 0x3e99999a\",8,12345678\n3,7176,\"s_endpgm\",8,40",
            7168,
        ),
        ("CodeObj;Vaddr;Instruction\n#N/A;7.168;v_mov_b32 v7, 0.3\n;7176,0;s_endpgm", 7168),
        ("3,7168,\"v_mov_b32_e32 v7, 0x3e99999a\",8,32\n3,7176,\"s_endpgm\",8,40", 7168),
    ];
    assert_all_read(&texts.map(|(text, _)| text));
    for (text, address) in texts {
        let reading = read(text);
        assert_eq!(
            (reading.shape, reading.code.address_of(0), reading.code.regions.len()),
            (Shape::Assembly, address, 1)
        );
        assert!(reading.remarks.iter().any(|remark| remark.contains("derived")), "{text}");
    }
    let code = read(AGENT).code;
    assert_eq!((code.marks[0].offset, code.symbols[0].name.as_str()), (8, "gain(float*)"));
    let taken: Vec<&str> = code_spans(AGENT, Shape::Assembly, target()).into_iter().map(|span| &AGENT[span]).collect();
    assert_eq!(taken, ["v_mov_b32_e32 v7, 0x3e99999a", "s_endpgm"]);
}

#[test]
fn a_line_that_does_not_assemble_leaves_the_others_at_their_addresses() {
    let reading = read("0x1000 <+0>: s_nop 0\n0x1004 <+4>: <illegal instruction>\n0x1008 <+8>: s_endpgm");
    assert_eq!((reading.problems[0].line, reading.code.address_of(4)), (2, 0x1008));
}

#[test]
fn nothing_is_joined_over_or_dropped_in_silence() {
    assert_all_say(&[
        ("7e0e02ff\n...\nbf810000", "gap"),
        ("0x7e040301,\n// ...\n0xbf810000,", "gap"),
        ("u32 a[] = { 0x7e040301, /* ... */ 0xbf810000 };", "gap"),
        ("array([2114847487, 1050253722, ..., 3212902400], dtype=uint32)", "gap"),
        ("s_nop 0 ; bf800000\n[snip]\ns_endpgm ; bf810000", "gap"),
        (".long 0x7e040301\n...\n.long 0xbf810000", "gap"),
        ("[255   2  14 ...   0 129 191]", "inside a dword"),
        ("<Buffer ff 02 0e 7e 9a 99 99 3e ... 4 more bytes>", "not all of the code"),
        ("Uint8Array(104) [\n 1, 3, 4, 126,\n ... 100 more items\n]", "not all of the code"),
        (r"b'\x01\x03...\x81\xbf'", "three dots"),
        (r#"$1 = "\001\003", '\000' <repeats 12 times>"#, "shorthand"),
        ("0x7e040301,\n#if 0\n0xdeadbeef,\n#endif\n0xbf810000,", "condition"),
        (".long 0x7e040301\n.word 1, 2\n.long 0xbf810000\n.long 0", "word"),
        ("u32 a[] = { 0x7e040301\n 0xbf810000, 0 };", "no comma"),
        ("[1, 3, 4, 126, 0, 0, 129, 1\n91]", "broken over two lines"),
        ("0x7e040301, 0xbf810000,\n};\nu32 b[] = { 0xbf810000 };", "outside the arrays"),
        ("s_nop 0 ; bf800000\n?? 0004: 7e040301 v_mov_b32 v2, v1\ns_endpgm ; bf810000", "hole"),
        ("s_nop 0 ; bf800000\n0x7e040301,\ns_endpgm ; bf810000", "passed over"),
        ("[0] = 0x7e040301\n[1] = 0x7e040301\n[5] = 0xbf810000", "jump"),
        ("     1\t7e040301\n     7\tbf810000", "skip"),
        ("expected,word,encoding\n1,7e040301,7e040300", "More than one column"),
        ("0000000 0000 bf9f 0000 bf9f 0000 bf9f 0000 bf9f\n*\n0000100", "octal"),
        ("0000000 001 003 004 176\n0000004", "octal"),
        (" 140177 137614 003402 064004", "octal"),
        (":0C000000FF020E7E9A99993E000081BF1D", "not a hex"),
        ("0000000 49279 49036  1794 26628\n0000010", "not a row"),
    ]);
}

#[test]
fn a_rival_is_named_and_its_advice_gives_its_bytes() {
    let cases: [(&str, &[u8], &[u8]); 5] = [
        ("0103047e", b"\x7e\x04\x03\x01", b"\x01\x03\x04\x7e"),
        (" 0000 bf9f", b"\0\0\x9f\xbf", b"\0\0\xbf\x9f"),
        ("00000000: 0300 0602  ....", b"\x03\0\x06\x02", b"\0\x03\x02\x06"),
        ("00001000 bf810000", b"\0\x10\0\0\0\0\x81\xbf", b"\0\0\x81\xbf"),
        ("10 20 30 40", b"\x10\x20\x30\x40", b"\x0a\x14\x1e\x28"),
    ];
    for (text, one, other) in cases {
        let reading = read(text);
        let advised = reading.remarks.iter().find_map(|remark| Shape::split_advice(remark).1);
        let second = read_text(text, Some(advised.unwrap_or_else(|| panic!("no rival of {text}"))), target());
        let both = [&reading.code.bytes[..], &second.code.bytes[..]];
        assert!(second.problems.is_empty() && both.contains(&one) && both.contains(&other), "{text}: {both:02x?}");
    }
    assert_eq!(read(" 0000 bf9f").shape, Shape::Halfwords);
}

#[test]
fn hex_offsets_are_advised_only_for_a_dump_that_has_no_other_fault() {
    let advised = |text| Shape::split_advice(&read(text).problems[0].message).1;
    assert_eq!(advised("0000000 0000 bf9f 0000 bf9f 0000 bf9f 0000 bf9f\n*\n0000100"), Some(Shape::DumpLe));
    assert_eq!(advised("0000000 0000 bf9f 0000 bf9f 0000 bf9f 0000 bf9f\n*\n00001o0"), None);
}

#[test]
fn a_listing_whose_text_and_bytes_disagree_says_where() {
    assert_all_say(&[
        (
            "s_nop 0 ; bf800000\nv_mov_b32 v3, v1 ; 7e040301",
            "line 2: it says `v_mov_b32 v3, v1`, but on gfx1030 its bytes are `v_mov_b32_e32 v2, v1`",
        ),
        ("s_endpgm // 0000: BFB00000", "On gfx1100 they agree"),
        ("Address, Opcode, Operands, Hex\n0x0,v_mov_b32,\"v3, v1\",7E040301,", "disagree"),
    ]);
    // Other spellings of the same instruction, a label, and an encoding that the text does not name.
    let agreeing = "V_MOV_B32  v7, 0.3 ; 7e0e02ff 3e99999a\ns_branch label_0004 ; bf820001\n\
                    v_add_f32 v0, v1, v2 ; d5030000 00020501\nv_mov_b32 v7, lit(0x3e99999a) ; 7e0e02ff 3e99999a";
    assert_eq!(read(agreeing).remarks, [""; 0]);
}

#[test]
fn a_text_shows_its_generation_and_its_wave_size() {
    let name = |text| target_hint(text).map(|target| target.processor().name());
    let names =
        ["  asic(GFX11)", "asic(GFX10_3)", "asic(GFX10)", "asic(GFX10.1.10)", "asic(GFX9)", "basic(GFX9)"].map(name);
    assert_eq!(names, [Some("gfx1100"), Some("gfx1030"), Some("gfx1010"), Some("gfx1010"), Some("gfx906"), None]);

    let mut choices = Choices::default();
    choices.gpu = Some("gfx1030".into());
    let wave = |text, choices: &Choices| {
        let program = open_text(text, choices).unwrap();
        assert_eq!((&program.problems[..], choices.target_of(text).unwrap()), (&[][..], program.target));
        (program.target.unwrap().wave(), program.remarks.iter().any(|remark| remark.contains("wave64")))
    };
    let wide = "v_cmp_lt_u32_e32 vcc, 5, v2 ; 7d820485";
    assert_eq!(wave(wide, &choices), (WaveSize::Wave64, true));
    assert_eq!(wave("0x1000 <+0>: v_cndmask_b32_e32 v0, v1, v2, vcc", &choices), (WaveSize::Wave64, true));
    assert_eq!(wave("wave_size(64)\ns_endpgm // 0000: BF810000", &choices), (WaveSize::Wave64, true));
    assert_eq!(wave("s_mov_b64 vcc, 0 ; beea0480", &choices), (WaveSize::Wave32, false));
    choices.wave = Some(WaveSize::Wave32);
    assert_eq!(wave(wide, &choices), (WaveSize::Wave32, true));
}

#[test]
fn symbols_and_block_comments_do_not_hide_a_short_source() {
    for text in ["N = 8\nM = 0x10\ns_nop N", "/* c */ s_nop 8", "N = 4\nloop: /* c */ s_nop N*2"] {
        let reading = read_text(text, None, target());
        assert_eq!((reading.shape, &*reading.code.bytes), (Shape::Assembly, &[8, 0, 0x80, 0xbf][..]), "{text}");
    }
}

#[test]
fn macros_numbered_labels_and_later_symbols_do_not_hide_a_source() {
    for text in [
        ".macro word n\n.long \\n\n.endm\nword 1\nword 2\nword 3",
        ".long x, y\n.set x, 1\n.set y, 2",
        "s_mov_b32 s0, x - y\nx = 5\ny = 1",
        "s_branch b\na:\nb:",
        "1: s_nop 0\n2: s_branch 1b",
        "100: s_nop 0\n.p2align 4\ns_branch 100b",
        "100: s_nop 0\n.rept 2\ns_nop 1\n.endr",
    ] {
        let (reading, assembly) = (read_text(text, None, target()), target().assemble(text));
        assert_eq!(
            (reading.shape, &*reading.code.bytes, assembly.errors),
            (Shape::Assembly, &*assembly.bytes, vec![]),
            "{text}"
        );
    }
}

#[test]
fn rgas_heading_is_passed_over_unless_what_follows_is_sp3() {
    let read =
        |line| read_text(&format!("shader main\n asic(GFX10)\n type(CS)\n {line}\n {line}\nend"), None, target());
    assert_eq!((read("s_mov_b64 s[10:11], 0").code.bytes.len(), read("s_endpgm").problems), (8, vec![]));
    assert!(matches!(&read("s_mov_b64 s10, 0").problems[..], [only] if only.message.contains("SP3")));
}

#[test]
fn a_wrong_digit_does_not_make_a_line_prose() {
    let reading = read_text("7e040301 7e060302 7e04g301", None, target());
    assert_eq!((reading.code.bytes.len(), reading.problems.len(), reading.remarks), (8, 1, vec![]));
}
