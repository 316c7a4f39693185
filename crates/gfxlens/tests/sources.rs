//! Whole sources: macros, symbols and relocations, and the errors of someone who ports code.

mod common;

use common::{target, words};
use gfxlens::{Assembly, AssemblyError, AssemblyOptions, Llvm};

fn only_error(cpu: &str, source: &str) -> AssemblyError {
    match &target(cpu).assemble(source).errors[..] {
        [error] => error.clone(),
        others => panic!("{source}: {others:?}"),
    }
}

fn with_files(source: &str, files: &[(&str, &str)]) -> Assembly {
    let include = |name: &str| {
        files.iter().find(|(own, _)| *own == name).map(|(_, text)| (*text).into()).ok_or("no such file".into())
    };
    let mut options = AssemblyOptions::default();
    options.include = Some(&include);
    target("gfx942").assemble_with(source, &options)
}

#[test]
fn a_source_gives_llvms_bytes_with_either_line_ending_or_is_refused_as_there() {
    for row in include_str!("sources.txt").lines().filter(|row| row.starts_with("gfx")) {
        let [cpu, source, expected] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        for (start, ending) in [("", "\n"), ("\u{feff}", "\r\n")] {
            let assembly = target(cpu).assemble(&format!("{start}{}", source.replace(" ¶ ", ending)));
            let outcome = match assembly {
                _ if !assembly.errors.is_empty() => "refused".into(),
                _ if assembly.bytes.is_empty() => "nothing".into(),
                _ => words(&assembly.bytes),
            };
            assert_eq!(outcome, expected, "{cpu}: {source}: {:?}", assembly.errors);
        }
    }
}

#[test]
fn both_families_of_predefined_symbols_have_values_and_the_system_says_which_are_defined() {
    let source = ".long .option.machine_version_minor, .amdgcn.gfx_generation_minor\n\
                  .ifdef .option.machine_version_major\n.long 1\n.endif\n\
                  .ifdef .amdgcn.gfx_generation_number\n.long 2\n.endif";
    assert_eq!(words(&target("gfx1030").assemble(source).bytes), "00000003 00000003 00000002");
    let mut options = AssemblyOptions::default();
    options.is_outside_hsa = true;
    assert_eq!(words(&target("gfx1030").assemble_with(source, &options).bytes), "00000003 00000003 00000001");
}

#[test]
fn a_relocation_keeps_its_instruction_and_every_later_address() {
    let assembly = target("gfx90a").assemble("s_branch end\ns_add_u32 s6, s6, helper@rel32@lo+4\nend:");
    assert_eq!(words(&assembly.bytes), "bf820002 8006ff06 00000000");
    assert_eq!(assembly.relocations, [8..12; 1]);
    assert_eq!(assembly.remarks, ["Left as zero, for a linker to fill in by relocation: helper (line 2)."]);
}

#[test]
fn what_may_not_be_as_it_was_meant_gets_a_remark() {
    for (source, remark) in [
        ("s_mov_b32 s0, late\nlate = 5", "llvm-mc takes this literal's symbol for an address: late (line 1)"),
        ("s_mov_b32 s0, vcc_l0", "relocation: vcc_l0 (line 1)"),
        (".rodata\n.long 1\ns_endpgm", "from line 3 on are left out"),
        ("#define N 4\ns_nop 0", "Line 1 is for the C preprocessor"),
        (".warning \"slow\"", "Line 1 warns: slow"),
        ("s_nop 0\n.section .text.cold\ns_nop 1", ".text, .text.cold and any other section is joined"),
    ] {
        let Assembly { remarks, errors, .. } = target("gfx942").assemble(source);
        assert!(errors.is_empty() && remarks.len() == 1 && remarks[0].contains(remark), "{source}: {remarks:?}");
    }
}

#[test]
fn the_signed_dot_product_is_signed_as_in_llvm_23_or_gets_a_remark() {
    for cpu in ["gfx1100", "gfx1200", "gfx1250"] {
        let [old, new] =
            [Llvm::V22, Llvm::V23].map(|llvm| target(cpu).with_llvm(llvm).assemble("v_dot4_i32_i8 v0, v1, v5, v2"));
        assert_eq!((words(&old.bytes).as_str(), old.remarks.len()), ("cc164000 1c0a0b01", 1), "{cpu}");
        assert_eq!((words(&new.bytes).as_str(), new.remarks.len()), ("cc164000 7c0a0b01", 0), "{cpu}");
    }
}

#[test]
fn each_row_knows_its_call_and_the_line_that_holds_its_statement() {
    let source = ".include \"lib\"\ns_nop 0\ntwice\n.rept 2\ns_nop 3\n.endr";
    let assembly = with_files(source, &[("lib", ".macro twice\ns_nop 1\n\ns_nop 2\n.endm")]);
    let place = |line: &gfxlens::AssembledLine| line.origin.clone().map(|origin| (origin.file, origin.line));
    let found: Vec<_> = assembly.lines.iter().map(|line| (line.line, place(line))).collect();
    let (lib, own) = (|line| Some((Some("lib".into()), line)), |line| Some((None, line)));
    assert_eq!(found, [(2, None), (3, lib(2)), (3, lib(4)), (5, own(5)), (5, own(5))]);
}

#[test]
fn an_error_in_an_expansion_points_at_its_line_and_names_the_calls() {
    let source = ".macro clear n\n v_mov_b32 v\\n, 0\n.endm\n.macro both\nclear 1\nclear 300\n.endm\nboth";
    let AssemblyError { line, column, message, .. } = only_error("gfx900", source);
    let calls = "(in `v_mov_b32 v300, 0`, in the macro clear called at line 6, in the macro both called at line 8)";
    assert_eq!((line, column, message), (2, 12, format!("gfx900 has v0 to v255 {calls}")));

    let nested = only_error("gfx900", ".macro m n\n.rept 2\ns_nop \\n\n.endr\n.endm\nm 99999").message;
    assert!(
        nested.ends_with("(in `s_nop 99999`, in round 1 of the repeat at line 2, in the macro m called at line 6)")
    );

    let error = with_files("\n.include \"lib\"", &[("lib", "s_nop 0\n\nbogus")]).errors.remove(0);
    assert!(error.line == 2 && error.message.ends_with("at lib:3, included at line 2)"), "{error:?}");
    assert_eq!(only_error("gfx900", ".rept 500\nbogus\n.endr").line, 2);
}

#[test]
fn a_missing_file_is_the_only_error() {
    let errors = with_files(".include \"lib\"\nits_macro 1\nits_macro 2", &[]).errors;
    assert_eq!(errors.iter().map(|own| &*own.message).collect::<Vec<_>>(), ["cannot include lib: no such file"]);
}

#[test]
fn what_is_never_closed_is_an_error_where_it_opens() {
    for opening in [".macro m", ".rept 2", ".irp x, 1", ".if 1", ".if 0", "/* a", ".amdgpu_metadata"] {
        assert_eq!(only_error("gfx900", &format!("s_nop 0\n{opening}\ns_nop 1\ns_nop 2")).line, 2, "{opening}");
    }
}

#[test]
fn endless_expansion_is_refused() {
    let long = format!(".rept 100000\n.rept 10\n.if 0\n{}\n.endif\n.endr\n.endr", "x".repeat(9000));
    for (source, cause) in [
        (".macro m\nm\nm\n.endm\nm", "nest more than 256 deep"),
        (".rept 1000000000\ns_nop 0\n.endr", "limit of 64 MiB"),
        (&long, "limit of 64 MiB"),
        (&format!(".macro m x\nm {}\n.endm\nm a", "\\x".repeat(9000)), "limit of 64 MiB"),
        (&format!(".irpc c, {}\n.endr", "1".repeat(200_000)), "takes up to 100000 values"),
        (&format!(".long {}1", "1+".repeat(200_000)), "too long"),
        ("a = b\nb = a\n.long a", "defined by itself"),
        (&format!(".long {}1", "(".repeat(100_000)), "nested too deeply"),
    ] {
        assert!(only_error("gfx900", source).message.contains(cause), "{cause}");
    }
    assert!(with_files(".include \"a\"", &[("a", ".include \"a\"")]).errors[0].message.contains("256 deep"));
}

#[test]
fn errors_are_capped() {
    let errors = target("gfx900").assemble(&".x\n".repeat(60_000)).errors;
    assert_eq!(errors.len(), 50_001);
    assert!(errors[50_000].message.contains("the rest is not read"));
}

#[test]
fn an_error_says_where_the_line_is_right_and_what_took_its_place() {
    for (cpu, text, column, message) in [
        ("gfx900", "v_dot4_i32_i8 v9, v1, v2, v3", 1, "it exists on gfx906, cdna1,"),
        ("gfx1010", "v_dot4_i32_i8 v9, v1, v2, v3", 1, "gfx1011, gfx1012, gfx10.3"),
        ("gfx1030", "v_max_f32 v9, v9, v9 row_bcast:31", 22, "right for gfx8, gfx9, cdna1"),
        ("gfx1030", "v_max_f32 v9, v9, v9 row_bcast:31", 22, "in place of row_bcast, gfx1030 has v_permlanex16_b32"),
        ("gfx942", "global_load_dword v0, v[0:1], off glc", 35, "in place of glc, gfx942 has sc0"),
        ("gfx1200", "global_load_b32 v0, v[0:1], off glc", 33, "gfx1200 has th:…, scope:…"),
        ("gfx1200", "s_waitcnt_vscnt null, 0", 1, "gfx1200 has s_wait_storecnt"),
        ("gfx1100", "v_mac_f32 v0, v1, v2", 1, "gfx1100 has v_fmac_f32"),
        ("gfx1100", "v_cmpx_gt_i32 exec, 9, v4", 15, "`exec` is one operand too many"),
        ("gfx1100", "v_cmpx_gt_i32_e64 s[0:1], v1, v4", 19, "`s[0:1]` is one operand too many"),
        ("gfx1100", "v_cndmask_b32 v0, v1, v2, vcc", 27, "right for wave64"),
        ("gfx1100", "v_mov_b16 v3.l, s7.h", 17, "a whole register, not a half"),
        ("gfx1100", "ds_subrev_u32 v9, v11", 1, "it exists on gfx12"),
        ("gfx900", "v_add_u32 v0, vcc, v1, v2", 1, "with these operands is called v_add_co_u32"),
        ("gfx900", "v_add_f32 v0, v1, v2 bogus", 22, "which has: clamp"),
        ("gfx900", "v_add_f32_e32 v0, v1, v2 clamp", 26, "belongs to another form"),
    ] {
        let error = only_error(cpu, text);
        assert!(error.column == column && error.message.contains(message), "{cpu}: {text}: {error:?}");
    }
}

#[test]
fn only_a_slip_of_the_finger_gets_a_suggestion() {
    let suggestion = |name: &str| {
        let message = only_error("gfx1030", name).message;
        message.split_once("did you mean ").map(|(_, name)| name.trim_end_matches('?').to_owned())
    };
    for (typed, meant) in [
        ("global_laod_dword", "global_load_dword"),
        ("s_endpg", "s_endpgm"),
        ("s_endpgn", "s_endpgm"),
        ("v_movv_b32", "v_mov_b32"),
        ("v_read_lane_b32", "v_readlane_b32"),
    ] {
        assert_eq!(suggestion(typed).as_deref(), Some(meant));
    }
    for other in
        "ds_subrev_u32 v_tan_f32 v_sum_f32 v_cmp_gte_f32 s_xnand_b32 v_add_f33 v_min4_f32 s_subb_i32".split(' ')
    {
        assert_eq!(suggestion(other), None, "{other}");
    }
    assert!(!only_error("gfx1030", "v_mov_b32_dpp v0, v1 row_bcast:15").message.contains("did you mean"));
}

#[test]
fn another_assemblers_source_gets_one_message() {
    for (source, dialect) in [
        ("/* x */\n#define A 1\nvar WAVES = 4\nshader main\n  asic(GFX9)\n  s_mov_b64 s10, 0\nend", "SP3"),
        ("if A\n  s_nop 0\nend\nfunction get_size(a)\n  return 4\nend", "SP3"),
        (".amdcl2\n.gpu GFX900\n.kernel demo\n.text\n  s_getreg_b32 s3, hwreg(mode, 0, 4)", "CLRX"),
    ] {
        assert!(only_error("gfx900", source).message.contains(dialect), "{source}");
    }
}
