//! `disasm --effects`, as data and as text.

use std::process::Command;

use serde_json::{Value, json};

fn effects(flags: &[&str], source: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gfxlens"));
    let output = command.args(["disasm", "--effects", "-q", "-x", source]).args(flags).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn row(gpu: &str, source: &str) -> Value {
    serde_json::from_str(&effects(&["--format=json", "--mcpu", gpu], source)).unwrap()
}

#[test]
fn an_accumulator_is_read_and_written() {
    let row = row("gfx1030", "v_fmac_f32 v1, -s2, 0.5 clamp");
    assert_eq!([&row["reads"], &row["writes"]], [&json!(["v1", "s2", "exec_lo"]), &json!(["v1"])]);
    assert_eq!(row["operands"][0]["access"], "read-write");
    let source = json!({"kind": "registers", "text": "-s2", "access": "read", "file": "scalar", "first": 2, "count": 1, "neg": true});
    let half = json!({"kind": "constant", "text": "0.5", "access": "read", "value": 0.5, "form": "float"});
    assert_eq!([&row["operands"][1], &row["operands"][2]], [&source, &half]);
    assert_eq!(row["modifiers"], json!([{"name": "clamp", "kind": "flag", "text": "clamp", "value": true}]));
}

#[test]
fn a_load_has_its_unit_and_its_counter() {
    let row = row("gfx900", "s_load_dwordx2 s[4:5], s[0:1], 0x8");
    assert_eq!(
        [&row["class"], &row["flow"], &row["raises"]],
        [&json!("scalar-memory"), &json!("next"), &json!(["lgkmcnt"])]
    );
    assert_eq!([&row["mnemonic"], &row["writes"]], [&json!("s_load_dwordx2"), &json!(["s4", "s5"])]);
}

#[test]
fn an_invalid_instruction_has_no_effects() {
    assert_eq!(row("gfx900", "ffffffff").get("reads"), None);
}

#[test]
fn the_text_form_is_a_comment_that_reads_back() {
    let source = "global_load_dword v2, v[0:1], off\ns_cbranch_scc0 0\ns_endpgm";
    let bytes = |text: &str| effects(&["--mcpu=gfx900", "--format=json"], text);
    for style in ["--style=columns", "--style=plain"] {
        let text = effects(&["--mcpu=gfx900", style], source);
        assert!(text.contains("; vector-memory: reads v[0:1], exec; writes v2; raises vmcnt\n"), "{text}");
        assert!(text.contains("; control: reads scc; branch\n"), "{text}");
        assert_eq!(bytes(&text), bytes(source));
    }
    assert!(effects(&["--mcpu=gfx900", "--style=aco"], source).starts_with("error: --effects needs"));
}
