//! An output file never costs the user a file that they had.
#![cfg(unix)]

use std::fs;
use std::process::Command;

/// Runs a script in a folder that holds `a.s`, with the binary as `$0`, and returns all that it printed.
fn shell(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.s"), "s_endpgm\n").unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("exec 2>&1; {script}"), env!("CARGO_BIN_EXE_gfxlens")]).current_dir(&folder);
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

#[test]
fn the_inputs_own_file_is_refused_by_any_name() {
    for command in ["mc -mcpu=gfx900", "asm --mcpu=gfx900", "disasm --mcpu=gfx900", "explain --mcpu=gfx900"] {
        for files in ["a.s -o a.s", "a.s -o hard", "soft -o ./a.s", "-o a.s <a.s"] {
            let said = shell(&format!("ln a.s hard; ln -s a.s soft; $0 {command} {files}; echo $?; cat a.s"));
            assert_eq!(said, "error: The output file is the input file. Choose another name.\n2\ns_endpgm\n");
        }
    }
}

#[test]
fn a_failed_run_leaves_the_old_output_and_nothing_else() {
    let kept = "cat out; ls -A";
    let full_disk =
        format!("echo old >out; (trap '' XFSZ; ulimit -f 0; $0 disasm -q --mcpu=gfx900 a.s -o out); {kept}");
    let bad_line = format!("echo old >out; echo s_endpgn | $0 mc -mcpu=gfx900 -o out; {kept}");
    for script in [full_disk, bad_line] {
        let said = shell(&script);
        assert!(said.contains("error") && said.ends_with("\nold\na.s\nout\n"), "{said}");
    }
}

#[test]
fn links_permissions_and_streams_stay_what_they_are() {
    let write = "$0 mc -mcpu=gfx900 a.s -o";
    let said = shell(&format!(
        "echo old >out; chmod 640 out; ln -s out link; {write} link; readlink link; cat out; ls -l out"
    ));
    assert!(said.starts_with("out\n\ts_endpgm\n-rw-r-----"), "{said}");
    assert!(shell(&format!("umask 022; {write} new; ls -l new")).starts_with("-rw-r--r--"));
    assert_eq!(shell(&format!("echo old >log; {write} /dev/stdout >>log; cat log")), "old\n\ts_endpgm\n");
    assert_eq!(
        shell(&format!("mkfifo pipe; cat pipe & {write} pipe; wait; test -p pipe && echo pipe")),
        "\ts_endpgm\npipe\n"
    );
}

/// The shell caps the address space at 200 MB, and the bundle promises more.
#[cfg(target_os = "linux")]
#[test]
fn a_zlib_bundle_past_the_memory_is_refused() {
    // Stored blocks with the bundle's magic and zeros, and enough after them for the promise to be possible.
    let mut packed = b"\x78\x01\0\x18\0\xe7\xff__CLANG_OFFLOAD_BUNDLE__\0\xff\xff\0\0".to_vec();
    packed.resize(1 << 20, 0);
    let sizes = [32 + packed.len() as u64, 900 << 20, 0].map(u64::to_le_bytes);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, [b"CCOB\x03\0\0\0", sizes.as_flattened(), &packed].concat()).unwrap();
    let said = shell(&format!("ulimit -v 200000; $0 disasm '{}'; echo $?", file.path().display()));
    assert_eq!(said, "error: There is not enough memory for the 900 MiB that the bundle expands to.\n2\n");
}
