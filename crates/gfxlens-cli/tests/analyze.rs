//! `analyze`, on clang's kernels and on assembly.

use std::process::Command;

use serde_json::{Value, json};

fn analyze(arguments: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_gfxlens")).args(["analyze", "-q"]).args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn compiled_kernels_have_loops_no_findings_and_no_more_live_registers_than_the_compiler_counts() {
    for name in ["gfx700.o", "gfx942.o", "gfx1030-wave64.o", "gfx1100.co", "gfx1200.o"] {
        let path = format!("{}/../../tests/kernels/built/{name}", env!("CARGO_MANIFEST_DIR"));
        let (status, text) = analyze(&[&path, "--check", "--format=json"]);
        let reports: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let mandelbrot = reports.iter().find(|report| report["symbol"] == "mandelbrot").unwrap();
        assert_eq!((status, &mandelbrot["loops"][0]["depth"]), (0, &json!(1)), "{name}");
        assert!(reports.iter().all(|report| report["live_vgprs"].as_u64() <= report["vgprs"].as_u64()), "{name}");
    }
}

#[test]
fn a_finding_has_its_place_and_its_cause_and_fails_the_check() {
    let flags = [
        "--mcpu=gfx90a",
        "--base=0x100",
        "-x",
        "ds_read_b32 v1, v0\nagain: v_mov_b32 v2, v1\ns_cbranch_scc0 again\ns_endpgm",
    ];
    let (status, text) = analyze(&[&flags[..], &["--format=json"]].concat());
    let report: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(
        (status, &report["findings"][0]["address"], &report["findings"][0]["cause"]),
        (0, &json!("0x108"), &json!("0x100"))
    );
    assert_eq!(
        report["blocks"][1],
        json!({"address": "0x108", "size": 8, "successors": ["0x110", "0x108"], "depth": 1})
    );
    let (status, text) = analyze(&[&flags[..], &["--check"]].concat());
    assert!(
        status == 1 && text.contains("missing-wait: v1 is read") && text.contains("again (0x108): 2 instructions"),
        "{text}"
    );
    assert!(analyze(&[&flags[..], &["--format=dot"]].concat()).1.contains("  b1 -> b1;"));
}
