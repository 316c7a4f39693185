//! `explain --as` and `explain --waves`

use std::process::Command;

/// The exit status, and all output with single spaces.
fn run(arguments: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_gfxlens")).args(arguments).output().unwrap();
    let words = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), words.split_whitespace().collect::<Vec<_>>().join(" "))
}

const BUFFER: &str = "00001000 00007f00 00000400 31016fac";

#[test]
fn a_descriptor_has_a_summary_and_fields_and_can_fail_a_check() {
    let (status, text) = run(&["explain", "--mcpu=gfx1030", "--as=buffer", "--check", "-x", BUFFER]);
    assert!(status == 0 && text.contains("Address 0x7f0000001000 Size 1024 bytes"), "{text}");
    assert!(text.contains("FORMAT 114:108 0x16 32_FLOAT"), "{text}");
    let (status, text) = run(&["explain", "--mcpu=gfx900", "--as=buffer", "--check", "--format=json", "-x", BUFFER]);
    assert!(status == 1 && text.contains(r#""warnings":["Bits that gfx900 does not use"#), "{text}");
    assert_eq!(
        run(&["explain", "--mcpu=gfx942", "--as=IMAGE", "-q", "-x", BUFFER]),
        (2, "error: gfx942 has no `image`.".into())
    );
}

#[test]
fn a_descriptor_that_is_disassembled_gets_advice_that_works() {
    let (_, text) = run(&["disasm", "--mcpu=gfx1030", "-x", BUFFER]);
    assert!(text.contains("Try `gfxlens explain --as=buffer`.") && !text.contains("looks like code"), "{text}");
}

#[test]
fn a_dumps_waves_are_explained() {
    let dump = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/dumps/umr.txt");
    let (_, text) = run(&["explain", "--mcpu=gfx900", "--waves", dump]);
    assert!(text.contains("Type 2D Address 0x7f3a40200000 Size 1920 × 1080"), "{text}");
    assert!(run(&["explain", "--mcpu=gfx900", "--waves", "--format=json", dump]).1.contains(r#""pc":"0x100200008""#));
    assert_eq!(run(&["explain", "--mcpu=gfx900", "--waves", "-x", BUFFER]).0, 2);
}
