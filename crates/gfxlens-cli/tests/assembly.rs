//! `asm`, `mc` and `patch` among files of their own.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const BUILT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/kernels/built");

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The status, the output and the messages.
fn run(folder: &TempDir, arguments: &str, text: Option<&str>) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gfxlens"));
    command.args(arguments.split(' ')).args(text.iter().flat_map(|text| ["-x", text]));
    let output = command.current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn includes_are_found_by_folder_or_beside_the_source_and_symbols_are_given() {
    let files =
        [("src/k.s", ".include \"a.inc\"\n.include \"b.inc\""), ("inc/a.inc", "s_nop N"), ("src/b.inc", "s_nop -M")];
    let folder = folder(&files);
    for arguments in [
        "asm --mcpu=gfx942 src/k.s -I inc --defsym N=0x10 --defsym M=-2",
        "asm --mcpu=gfx942 src/k.s -Iinc -defsym N=16 -defsym=M=-2",
        "disasm --mcpu=gfx942 src/k.s -I inc --defsym N=16 --defsym M=-2",
        "mc -mcpu=gfx942 src/k.s -I inc -defsym N=020 -defsym=M=-2",
        "mc -mcpu=gfx942 src/k.s -Iinc --defsym N=16 -defsym M=-2",
    ] {
        let (status, out, errors) = run(&folder, arguments, None);
        assert!(status == 0 && out.contains("s_nop 16") && out.contains("s_nop 2"), "{arguments}: {out}{errors}");
    }
    let (status, _, errors) = run(&folder, "asm --mcpu=gfx942 src/k.s", None);
    assert!(status == 1 && errors.contains("src/k.s:1:1: error: cannot include a.inc") && errors.contains("-I"));
    assert_eq!(run(&folder, "mc -mcpu=gfx942 src/k.s -defsym N", None).0, 2);
}

#[test]
fn json_gives_the_origin_of_an_expanded_row_and_notes_a_relocation() {
    let source = ".macro m\ns_mov_b32 s0, table\n.endm\nm";
    let (_, out, errors) = run(&folder(&[]), "asm --mcpu=gfx942 --format=json", Some(source));
    let row: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!(
        (&row["line"], &row["origin"]["line"], &row["bytes"]),
        (&4.into(), &2.into(), &"ff0080be00000000".into())
    );
    assert!(row["note"].is_string() && errors.contains("relocation: table"));
}

#[test]
fn a_terminal_gets_only_the_first_errors() {
    let (status, _, errors) = run(&folder(&[("k.s", &".x\n".repeat(500))]), "asm --mcpu=gfx942 k.s", None);
    assert!(status == 1 && errors.matches("error:").count() == 101 && errors.contains("left out here: 399"));
}

#[test]
fn mc_shows_the_bytes_that_it_assembled_and_writes_no_objects() {
    let folder = folder(&[("k.s", "v_add_nc_u16 v9, 2.0, v3"), ("bad.s", "bogus")]);
    assert!(
        run(&folder, "mc -mcpu=gfx1030 -show-encoding k.s", None)
            .1
            .ends_with("[0x09,0x00,0x03,0xd7,0xf4,0x06,0x02,0x00]\n")
    );
    assert_eq!(run(&folder, "mc -mcpu=gfx1030 -filetype=null k.s", None), (0, String::new(), String::new()));
    assert_eq!(run(&folder, "mc -mcpu=gfx1030 -filetype=null bad.s", None).0, 1);
    let (status, _, errors) = run(&folder, "mc -mcpu=gfx1030 -filetype=obj k.s -o k.o", None);
    assert!(status == 2 && errors.contains("Use llvm-mc") && !folder.path().join("k.o").exists());
}

#[test]
fn patch_writes_a_copy_or_nothing() {
    let folder = folder(&[("fix.s", "s_sleep N"), ("out.o", "earlier")]);
    let (original, out) = (fs::read(format!("{BUILT}/gfx942.o")).unwrap(), folder.path().join("out.o"));
    fs::write(folder.path().join("k.o"), &original).unwrap();
    for (arguments, text, status, cause) in [
        ("patch k.o --at=0 -o out.o", "bogus", 1, "<text>:1:1: error"),
        ("patch k.o --at=2 -o out.o", "s_nop 0", 2, "cannot split an instruction"),
        ("patch k.o --at=10 -o out.o", "s_nop 0", 2, "write --at=0x10"),
        ("patch k.o --at=0 -o k.o", "s_nop 0", 2, "The output file is the input file"),
        ("patch fix.s --mcpu=gfx942 --at=0 -o out.o", "s_nop 0", 2, "only a binary file"),
    ] {
        let done = run(&folder, arguments, Some(text));
        assert!(done.0 == status && done.2.contains(cause), "{arguments}: {done:?}");
        assert_eq!(fs::read(&out).unwrap(), b"earlier");
    }
    let (status, _, errors) = run(&folder, "patch k.o --at=0 --source=fix.s --defsym N=7 -o out.o", None);
    assert!(status == 0 && errors.contains("s_sleep 7"), "{errors}");
    assert!(run(&folder, "disasm out.o --length=1", None).1.contains("s_sleep 7"));
    let patched = fs::read(out).unwrap();
    assert!(patched.len() == original.len() && patched.iter().zip(&original).filter(|(a, b)| a != b).count() <= 8);
}
