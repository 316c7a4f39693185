//! A fault in the spec fails the build, and names its place.

use gfxlens_spec::{Source, compile};

const FILES: [(&str, &str); 4] = [
    ("processors.txt", "[generations]\ngfx6 | gfx6 | GCN 1 | gfx600\n[processors]\ngfx600 | gfx6 | 0x20"),
    (
        "encodings.txt",
        "[encoding SOPP] gfx6 | Control.\nENCODING | 31:23=0x17f | format | Selects it.\n\
         OP | 22:16 | opcode | The operation.\nSIMM16 | 15:0 | imm | A constant.",
    ),
    ("syntax.txt", "[*]\nnone | all |\ncount | all | number(SIMM16)"),
    ("opcodes/scalar.txt", "[SOPP]\ns_nop | count | gfx6=0\ns_barrier | none | gfx6=10"),
];

fn compile_with(from: &str, to: &str) -> Result<String, String> {
    let sources = FILES.map(|(name, text)| Source { name: name.into(), text: text.replace(from, to) });
    compile(&sources).map_err(|error| error.to_string())
}

#[test]
fn a_sound_spec_compiles() {
    assert!(compile_with("s_nop", "s_rest").unwrap().contains("s_rest"));
}

#[test]
fn each_fault_is_named_with_its_line() {
    for (from, to, error) in [
        ("15:0", "15:1", "encodings.txt:1: no field of SOPP covers bit 0 (on gfx600)"),
        ("15:0", "16:0", "encodings.txt:4: bit 16 of SOPP is covered twice (on gfx600)"),
        ("A constant.", "", "encodings.txt:4: a field needs a role and a sentence"),
        ("gfx6=10", "gfx6=0", "opcodes/scalar.txt:3: opcode 0x0 belongs to s_nop too (on gfx600)"),
        ("gfx6=10", "gfx6=128", "opcodes/scalar.txt:3: opcode 0x80 does not fit in its field (on gfx600)"),
        ("gfx6=10", "gfx5=10", "opcodes/scalar.txt:3: `gfx5` is not a set of processors"),
        ("| none |", "| nothing |", "opcodes/scalar.txt:3: `nothing` is not a shape of SOPP (on gfx600)"),
        ("gfx6=10", "gfx6=10 | fast", "opcodes/scalar.txt:3: `fast` is not a trait of SOPP (on gfx600)"),
        ("(SIMM16)", "(SIMM61)", "syntax.txt:3: no encoding has a field SIMM61"),
    ] {
        assert_eq!(compile_with(from, to).unwrap_err(), error);
    }
}
