//! `diff`, and the occupancy that it shares with `analyze`.

use std::process::Command;

use serde_json::{Value, json};

const BUILT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/kernels/built");

/// The exit status and all that is printed.
fn gfxlens(arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gfxlens"));
    let output = command.args(arguments.split(' ')).current_dir(BUILT).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn object(arguments: &str) -> Value {
    serde_json::from_str(&gfxlens(&format!("{arguments} -q --format=json")).1).unwrap()
}

#[test]
fn linking_changes_nothing() {
    let (status, text) = gfxlens("diff --check gfx1100.o gfx1100.co");
    assert!(status == 0 && text.ends_with("B: gfx1100.co\n\n8 functions are the same in both.\n"), "{text}");
}

#[test]
fn assembly_is_the_same_as_its_object() {
    for files in ["gfx942.s gfx942.o", "lines.s lines.o"] {
        let (status, text) = gfxlens(&format!("diff --check -q {files}"));
        assert_eq!(status, 0, "{text}");
    }
}

#[test]
fn two_builds_have_their_resources_side_by_side_and_then_their_changes() {
    let (status, text) = gfxlens("diff --check gfx1100.o gfx1200.o --symbol=newton");
    let row = |title| {
        text.lines().find(|line| line.trim().starts_with(title)).unwrap().split_whitespace().collect::<Vec<_>>()
    };
    assert_eq!((status, row("Target")), (1, vec!["Target", "gfx1100", "wave32", "gfx1200", "wave32"]));
    let found = object("diff gfx1100.o gfx1200.o --symbol=newton");
    assert_eq!(row("VGPRs")[1..], ["a", "b"].map(|side| found[side]["vgprs"].to_string()));
    for (key, sign) in [("removed", "- "), ("added", "+ ")] {
        assert_eq!(found[key], text.lines().filter(|line| line.starts_with(sign)).count());
    }
    assert_eq!(found["a"], object("analyze gfx1100.o --symbol=newton"));
}

#[test]
fn an_error_names_its_file() {
    assert!(gfxlens("diff gfx942.o call.o --symbol=newton").1.starts_with("error: call.o: "));
}

#[test]
fn the_launch_decides_the_occupancy() {
    let found = object("analyze gfx942.o --symbol=reduce --workgroup-size=256 --lds=32768");
    assert_eq!([&found["occupancy"], &found["resources"]["lds"]], [2, 32768]);
    assert_eq!(found["resources"]["limits"], json!([{"resource": "lds", "used": 32768, "gains_at": 21845}]));
    let text = gfxlens("analyze gfx942.o --symbol=reduce --workgroup-size=256 --lds=32768").1;
    assert!(text.contains("2 of 8 waves") && text.contains("32768 bytes of LDS (10923 fewer"), "{text}");
    assert_eq!(gfxlens("analyze gfx942.o --workgroup-size=2000").0, 2);
}

#[test]
fn code_without_metadata_has_the_occupancy_of_the_registers_that_it_names() {
    let found = object("analyze --mcpu=gfx906 -x 7efe0280");
    assert_eq!([&found["vgprs"], &found["occupancy"]], [128, 2]);
    assert_eq!(found["resources"]["exact"], false);
}
