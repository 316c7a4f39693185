//! The binary, as people and scripts use it. It runs among LLVM's output: see `cargo xtask kernels`.

use std::fs;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const BUILT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/kernels/built");

struct Run {
    status: i32,
    out: String,
    errors: String,
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn column(&self, key: &str) -> Vec<String> {
        self.json().iter().map(|row| row[key].as_str().unwrap().to_owned()).collect()
    }
}

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gfxlens"));
    command.args(arguments.split(' ')).current_dir(BUILT).env_remove("GFXLENS_URL");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    // A run that fails on its arguments reads nothing.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), errors: text(output.stderr) }
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(&mut command(arguments), input.as_ref())
}

#[test]
fn json_counts_offsets_across_groups_and_no_instruction_spans_two() {
    let done = run("disasm --mcpu=TONGA --format=json --base=0x100", "[0xff,0x02,0x0e,0x7e] [0x00,0x00,0x81,0xbf]");
    let end = json!({"offset": 4, "address": "0x104", "size": 4, "bytes": "000081bf", "text": "s_endpgm", "status": "ok", "notes": []});
    assert_eq!((done.status, &done.json()[0]["status"], &done.json()[1]), (0, &json!("invalid"), &end));
    assert!(done.errors.contains("Read as hex bytes"));
    let swizzle = run("disasm --mcpu=gfx900 --format=json", "d87a0907 08000002").column("text");
    assert_eq!(swizzle, [r#"ds_swizzle_b32 v8, v2 offset:swizzle(BITMASK_PERM,"01pip")"#]);
}

#[test]
fn objdump_style_is_llvm_objdump_to_the_letter() {
    for name in ["gfx942", "gfx1030-wave64", "gfx1100", "gfx1200"] {
        let theirs = fs::read_to_string(format!("{BUILT}/{name}.objdump")).unwrap();
        let ours = run(&format!("disasm --style=objdump --check {name}.o"), "");
        assert_eq!((ours.status, ours.out.lines().count()), (0, theirs.lines().count() - 2), "{}", ours.errors);
        ours.out.lines().zip(theirs.lines().skip(2)).for_each(|(ours, theirs)| assert_eq!(ours, theirs));
    }
}

#[test]
fn a_compilers_source_assembles_to_its_objects_code() {
    for name in ["gfx700", "gfx942", "gfx1030-wave64", "gfx1100", "gfx1200"] {
        let assembled = run(&format!("asm --format=json {name}.s"), "");
        assert_eq!(assembled.status, 0, "{name}: {:?}", assembled.out.lines().find(|line| line.contains("error")));
        let code = run(&format!("disasm --format=json {name}.o"), "").column("bytes").concat();
        assert!(assembled.column("bytes").concat() == code, "{name}");
        let plain = run(&format!("disasm --style=plain {name}.o"), "").out;
        assert!(run("asm --format=json", plain).column("bytes").concat() == code, "{name}");
    }
}

#[test]
fn a_fat_binary_is_listed_and_narrowed_down() {
    assert_eq!(run("disasm zstd.hipfb --list --format=json", "").column("target"), ["gfx942:xnack-", "gfx1100"]);
    let functions = run("disasm zstd.hipfb --mcpu=gfx942 --list --format=json --symbol=histo", "");
    assert_eq!(functions.column("name"), ["histogram", "__clang_ocl_kern_imp_histogram"]);
    let kernel = run("disasm zstd.hipfb --mcpu=gfx942 --format=json --symbol=histogram", "");
    assert_eq!(kernel.json()[0]["label"], "histogram");
    assert_eq!(kernel.json().iter().map(|row| row["size"].as_u64().unwrap()).sum::<u64>(), functions.json()[0]["size"]);
    let descriptor = run("explain gfx1100.co --descriptors --symbol=newton", "").out;
    assert!(descriptor.lines().any(|line| line.contains("ENABLE_WAVEFRONT_SIZE32") && line.ends_with(" on")));
}

#[test]
fn a_window_of_raw_code_can_be_moved() {
    let done =
        run("disasm --mcpu=gfx900 --base=0x8000 --start=2 --length=4 --format=json", b"\x99\x3e\0\0\x81\xbf\0\0");
    assert_eq!((done.column("address"), done.column("text")), (vec!["0x8002".into()], vec!["s_endpgm".into()]));
}

#[test]
fn unusable_input_exits_with_2_prints_nothing_and_names_the_cause() {
    let cases = [
        ("disasm", "bf810000", "--mcpu"),
        ("disasm --mcpu=sm_90", "bf810000", "sm_90"),
        ("disasm --mcpu=gfx900 --mattr=+avx", "bf810000", "avx"),
        ("disasm --mcpu=gfx900", "bf800000\nbf81o000", "<stdin>:2:1: error: `bf81o000`"),
        ("disasm --mcpu=gfx900", "", "empty"),
        ("disasm --mcpu=gfx900 --start=4", "bf810000", "past the end"),
        ("disasm missing.bin", "", "cannot read missing.bin"),
        ("disasm host.o", "", "Choose one with --mcpu: gfx942:xnack-, gfx1100"),
        ("disasm host.o --mcpu=gfx942:xnack+", "", "no code for gfx942:xnack+"),
        ("disasm gfx942.o --symbol=nothing", "", "`nothing`"),
        ("asm gfx942.o", "", "binary file"),
        ("identify", "s_endpgm", "assembly"),
        ("mc -arch=x86-64 -mcpu=gfx900", "", "x86-64"),
    ];
    for (arguments, input, cause) in cases {
        let done = run(arguments, input);
        assert_eq!((done.status, done.out.as_str()), (2, ""), "{arguments}");
        assert!(done.errors.contains(cause), "{arguments}: {}", done.errors);
    }
}

#[test]
fn check_fails_on_a_warning_but_not_on_a_note() {
    let status = |flags: &str, input| run(&format!("disasm --mcpu=gfx1030{flags}"), input).status;
    assert_eq!([status(" --check", "7e000080"), status(" --check", "ffffffff"), status("", "ffffffff")], [0, 1, 0]);
}

#[test]
fn explain_gives_fields_the_fault_and_the_fix() {
    let row = &run("explain --mcpu=gfx1030 --format=json", "d76d8000 040e0501").json()[0];
    let source = row["fields"].as_array().unwrap().iter().find(|field| field["name"] == "SRC0").unwrap();
    assert_eq!(
        [&source["bits"], &source["value"], &source["meaning"]],
        [&json!([[40, 32]]), &json!("0x101"), &json!("v1")]
    );
    assert_eq!([&row["encoding"], &row["notes"][0]["bits"]], [&json!("VOP3"), &json!([[15, 15]])]);
    let text = run("explain --mcpu=gfx1030", "d76d8000 040e0501").out;
    assert!(text.contains("fix: d76d0000 040e0501  v_add3_u32 v0, v1, v2, v3"), "{text}");
}

#[test]
fn an_assembly_error_exits_with_1_and_leaves_the_output_file_alone() {
    let done = run("asm --mcpu=gfx900 --format=json", "s_endpgn\ns_endpgm");
    assert_eq!((done.status, &done.json()[0]["column"]), (1, &json!(1)));
    assert_eq!(done.json()[1], json!({"line": 2, "bytes": "000081bf"}));
    let file = tempfile::NamedTempFile::new().unwrap();
    let assemble = |source: &str| finish(command("asm --mcpu=gfx900 -o").arg(file.path()), source.as_bytes()).status;
    assert_eq!([assemble("s_endpgm"), assemble("s_nop 0\ns_endpgn")], [0, 1]);
    assert_eq!(finish(command("disasm --mcpu=gfx900 -o").args([file.path(); 2]), b"").status, 2);
    assert_eq!(fs::read(file).unwrap(), b"\0\0\x81\xbf");
}

#[test]
fn mc_prints_what_llvm_mc_prints() {
    let flags = "mc -arch=amdgcn -mcpu tonga --show-encoding";
    let done = run(&format!("{flags} -disassemble"), "# CHECK\n0x80 0 0 0x7e\n0xff,0xff,0xff,0xff");
    assert_eq!(done.out, "\tv_nop                                   ; encoding: [0x00,0x00,0x00,0x7e]\n");
    assert!(done.errors.starts_with("<stdin>:3:1: warning: invalid instruction encoding"));
    let done = run(flags, "a: v_mov_b32 v1, v2\n.long 5");
    assert_eq!(
        done.out,
        "a:\n\tv_mov_b32_e32 v1, v2                    ; encoding: [0x02,0x03,0x02,0x7e]\n\t.long\t5\n"
    );
}

#[test]
fn identify_ranks_the_true_processor_first() {
    for name in ["gfx700", "gfx942", "gfx1100", "gfx1200"] {
        let best = &run(&format!("identify --format=json {name}.o"), "").json()[0]["processors"];
        let best = best.as_array().unwrap();
        assert!(best.contains(&json!(name)) && !best.contains(&json!("gfx1030")), "{name}: {best:?}");
    }
    assert!(run("disasm --mcpu=gfx1030", "ff020e7e 9a99993e 000081bf").errors.contains("Try --input=hex."));
}

#[test]
fn links_targets_completions_and_colour() {
    let link = run("link --mcpu=gfx1030 --mattr=+wavefrontsize64", "d54b0003 84101307").out;
    assert_eq!(link, "http://127.0.0.1:8080/#v=1&gpu=gfx1030&wave=64&fmt=words&in=d54b0003+84101307\n");
    assert_eq!(run("targets --format=json tonga", "").column("name")[0], "gfx802");
    assert!(run("completions bash", "").out.contains("--mcpu"));
    assert!(run("disasm --mcpu=gfx900 --color=always", "bf810000").out.contains("\x1b[1ms_endpgm"));
    assert!(!run("disasm --mcpu=gfx900", "bf810000").out.contains('\x1b'));
}

#[test]
fn a_link_that_firefox_would_refuse_is_not_printed() {
    let noise = std::iter::successors(Some(1u32), |word| Some(word.wrapping_mul(1664525).wrapping_add(1013904223)));
    let code: Vec<u8> = noise.take(200_000).flat_map(u32::to_be_bytes).collect();
    let refusal = run("link --mcpu=gfx900 --input=raw", &code);
    assert!(refusal.out.is_empty() && refusal.errors.contains("too long for a browser"), "{}", refusal.errors);
}

#[test]
fn a_large_input_keeps_its_order_and_ends_quietly_on_a_closed_pipe() {
    let code: Vec<u8> = (0..20_000u32).flat_map(|count| (0xbf80_0000 | count).to_le_bytes()).collect();
    let bytes = run("disasm --mcpu=gfx900 --format=json", &code).column("bytes");
    assert!(bytes.iter().zip(0u16..).all(|(bytes, count)| *bytes == format!("{:04x}80bf", count.swap_bytes())));
    assert_eq!(bytes.len(), 20_000);

    let mut child = command("disasm --mcpu=gfx900 --quiet").spawn().unwrap();
    child.stdin.take().unwrap().write_all(&code).unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

/// The shell caps the address space at 400 MB and the processor time at 20 seconds.
#[cfg(target_os = "linux")]
#[test]
fn what_would_expand_hugely_is_refused_within_a_cap_on_memory() {
    let mut bundle = fs::read(format!("{BUILT}/zstd.hipfb")).unwrap();
    let mut promising = |size: u64| {
        bundle[16..24].copy_from_slice(&size.to_le_bytes());
        bundle.clone()
    };
    let cases = [
        (b"s_nop 0 ; bf800000\n(then repeated 4000000000 times)".to_vec(), "limit of 64 MiB"),
        (b"0000000000: bf800000\n*\n7f00000000: bf810000".to_vec(), "limit of 64 MiB"),
        (b"s_nop 0\n.fill 4000000000, 4, 0".to_vec(), "limit of 64 MiB"),
        (b"0 ".repeat(33 << 20), "limit of 64 MiB"),
        (promising(1 << 40), "limit of 4 GiB"),
        (promising(3 << 30), "not enough memory"),
    ];
    for (input, cause) in cases {
        let mut shell = Command::new("sh");
        let script = r#"ulimit -v 400000; ulimit -t 20; exec "$0" disasm --mcpu=gfx942"#;
        shell.args(["-c", script, env!("CARGO_BIN_EXE_gfxlens")]);
        let done = finish(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), &input);
        assert!(done.status != 0 && done.errors.contains(cause), "{cause}: {}", done.errors);
    }
}

#[test]
fn data_and_padding_are_marked_pass_the_check_and_fold() {
    let done = run("disasm table.o --check --fold --format=json", "");
    let rows = done.json();
    assert_eq!((done.status, rows.len()), (0, 8));
    assert_eq!(
        [&rows[3]["data"], &rows[3]["text"], &rows[3]["notes"]],
        [&json!(true), &json!(".long 0xffffffff"), &json!([])]
    );
    assert_eq!(
        [&rows[4]["padding"], &rows[4]["folded"], &rows[5]["label"]],
        [&json!(true), &json!(28), &json!("second")]
    );
}
