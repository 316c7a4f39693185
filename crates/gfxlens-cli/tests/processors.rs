//! Looking up opcodes, LLVM's versions, and processors that are new or unknown.

use std::process::Command;

use serde_json::{Value, json};

/// The exit status, and all that it prints.
fn run(arguments: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_gfxlens")).args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn first_object(arguments: &[&str]) -> Value {
    serde_json::from_str(run(&[arguments, &["--format=json"]].concat()).1.lines().next().unwrap()).unwrap()
}

fn built(name: &str) -> String {
    format!("{}/../../tests/kernels/built/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn an_opcode_is_found_as_an_emulators_log_gives_it() {
    for (gpu, query, mnemonic) in [
        ("gfx1030", "sop1 68", "s_andn1_saveexec_b32"),
        ("gfx1100", "0xD6130003", "v_fma_f32"),
        ("gfx1100", "7e0e02ff", "v_mov_b32"),
        ("gfx1201", "ds_read_b32", "ds_load_b32"),
    ] {
        assert_eq!(first_object(&["opcode", "--mcpu", gpu, query])["mnemonic"], mnemonic);
    }
    let (status, text) = run(&["opcode", "--mcpu=gfx1030", "sop1", "68"]);
    assert!(status == 0 && text.contains("SOP1 44 (0x2c)  s_and_not0_saveexec_b32"), "{text}");
    let (status, text) = run(&["opcode", "--mcpu=gfx1100", "be80fa00"]);
    assert!(status == 2 && text.contains("SOP1 has no opcode 0xfa on gfx1100"), "{text}");
}

#[test]
fn the_version_of_llvm_chooses_the_spelling_and_the_plain_style_records_it() {
    let text =
        |flags: &[&str]| first_object(&[&["disasm", "-q", "-x", "f800000f 03020100"], flags].concat())["text"].clone();
    assert_eq!(text(&["--mcpu=gfx1100"]), "exp mrt0 v0, v1, v2, v3");
    assert_eq!(text(&["--mcpu=gfx1100", "--llvm=23"]), "exp mrt0, v0, v1, v2, v3");
    assert_eq!(text(&["--mcpu=gfx1170"]), "exp mrt0, v0, v1, v2, v3");
    let plain = run(&["disasm", "-q", "--style=plain", "--mcpu=gfx1100", "--llvm=23", "-x", "d72c0002 02020a05"]).1;
    assert!(plain.contains("\tv_mul_lo_u32 v2, s5, v5"), "{plain}");
    assert_eq!(first_object(&["asm", "-q", "-x", &plain])["bytes"], "02002cd7050a0202");
}

#[test]
fn harmless_filler_has_no_fix() {
    let row = first_object(&["explain", "-q", "--mcpu=gfx1250", "-x", "cc28009e 18033dc8"]);
    assert_eq!((&row["status"], &row["notes"][0]["filler"], row.get("fix")), (&json!("note"), &json!(true), None));
}

#[test]
fn an_unknown_processor_is_called_unknown() {
    let mut object = std::fs::read(built("gfx1100.o")).unwrap();
    object[0x30] = 0xee;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, object).unwrap();
    let (path, source) = (file.path().to_str().unwrap(), ".amdgcn_target \"amdgcn-amd-amdhsa--gfx1999\"\ns_endpgm");
    for (arguments, name) in [
        (vec!["disasm", path], "0xee"),
        (vec!["disasm", "-x", source], "gfx1999"),
        (vec!["asm", "-x", source], "gfx1999"),
    ] {
        let expected = format!("{name}, which gfxlens does not know");
        let (status, text) = run(&arguments);
        assert!(status == 2 && text.contains(&expected), "{text}");
        let (status, text) = run(&[&arguments[..], &["--mcpu=gfx1100"]].concat());
        assert!(status == 0 && text.contains(&expected) && text.contains("s_endpgm"), "{text}");
    }
}

#[test]
fn the_list_has_the_counts_that_the_compiler_wrote() {
    let source = std::fs::read_to_string(built("gfx942.s")).unwrap();
    let rows = run(&["disasm", "--list", "--format=json", &built("gfx942.o")]).1;
    let kernels =
        rows.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).filter(|row| !row["vgprs"].is_null());
    let kernels: Vec<Value> = kernels.collect();
    for (key, own) in [(".vgpr_count:", "vgprs"), (".agpr_count:", "agprs"), (".sgpr_count:", "sgprs")] {
        let written: Vec<&str> = source.lines().filter_map(|line| Some(line.split_once(key)?.1.trim())).collect();
        assert!(!written.is_empty());
        assert_eq!(kernels.iter().map(|row| row["used"][own].to_string()).collect::<Vec<_>>(), written);
    }
}
