//! The alignment of two builds.
#![cfg(all(feature = "files", feature = "diff"))]

use gfxlens_input::diff::{Pair, Side, align, hunks, pair_functions};
use gfxlens_input::{Choices, Input, open};

/// A character for each row: `=`, `-` or `+`.
fn marks(gpus: [&str; 2], texts: [&str; 2], ignores_registers: bool) -> String {
    let programs = [0, 1].map(|index| {
        let mut choices = Choices::default();
        (choices.gpu, choices.base) = (Some(gpus[index].into()), Some(0x1000 * index as u64));
        open(Input::Text(texts[index]), &choices).unwrap()
    });
    assert!(programs.iter().all(|program| program.problems.is_empty()));
    let listings = programs.each_ref().map(|program| program.listings().unwrap().remove(0).1);
    let [a, b] =
        [0, 1].map(|at| Side { program: &programs[at], start: 0, listing: &listings[at], rows: 0..listings[at].len() });
    let mark = |pair| match pair {
        Pair::Same(..) => '=',
        Pair::Removed(_) => '-',
        Pair::Added(_) => '+',
    };
    align(&a, &b, ignores_registers).into_iter().map(mark).collect()
}

fn gfx942(a: &str, b: &str, ignores_registers: bool) -> String {
    marks(["gfx942"; 2], [a, b], ignores_registers)
}

#[test]
fn a_branch_is_the_same_over_any_distance_but_not_to_another_instruction() {
    let a = "top: s_nop 1\ns_nop 2\ns_cbranch_scc1 top\ns_endpgm";
    assert_eq!(gfx942(a, "again: s_nop 1\ns_nop 7\ns_nop 2\ns_cbranch_scc1 again\ns_endpgm", false), "=+===");
    assert_eq!(gfx942(a, "s_nop 1\ntop: s_nop 2\ns_cbranch_scc1 top\ns_endpgm", false), "==-+=");
}

#[test]
fn register_numbers_count_unless_they_are_ignored_and_all_else_always_does() {
    let a = "v_fma_f32 v1, v2, s3, 1.0";
    assert_eq!([false, true].map(|ignores| gfx942(a, "v_fma_f32 v7, v8, s9, 1.0", ignores)), ["-+", "="]);
    for b in ["v1, -v2, s3, 1.0", "v1, v2, v3, 1.0", "v1, v2, s3, 2.0", "v1, v2, s3, 1.0 clamp", "v1, v2, vcc_lo, 1.0"]
    {
        assert_eq!(gfx942(a, &format!("v_fma_f32 {b}"), true), "-+", "{b}");
    }
    assert_eq!(gfx942("s_waitcnt vmcnt(1)", "s_waitcnt vmcnt(2)", true), "-+");
    assert_eq!(gfx942("ffffffff", "fffffffe", true), "-+");
    assert_eq!(marks(["gfx1030"; 2], ["d76d8000 040e0501", "d76d0000 040e0501"], false), "-+");
}

#[test]
fn a_pointer_is_compared_by_the_name_that_it_leads_to() {
    let pointing = |gap: &str, distance: i32| {
        format!("f: s_nop 1\ng: s_nop 2\n{gap}s_getpc_b64 s[4:5]\ns_add_u32 s4, s4, {distance}\ns_addc_u32 s5, s5, -1")
    };
    assert_eq!(gfx942(&pointing("", -12), &pointing("s_nop 3\n", -16), false), "==+===");
    assert_eq!(gfx942(&pointing("", -12), &pointing("", -8), false), "==-+==");
}

#[test]
fn a_renamed_instruction_is_the_same() {
    assert_eq!(
        marks(["gfx1030", "gfx1100"], ["ds_read_b32 v1, v2 offset:8", "ds_load_b32 v1, v2 offset:8"], false),
        "="
    );
}

#[test]
fn functions_pair_by_name_and_changes_share_a_hunk_when_their_context_touches() {
    let pairs = pair_functions(&[Some("a"), Some("b")], &[Some("c"), Some("a")]);
    assert_eq!(pairs, [Pair::Same(0, 1), Pair::Removed(1), Pair::Added(0)]);
    assert_eq!(pair_functions(&[Some("old")], &[None]), [Pair::Same(0, 0)]);
    let pairs = b"==-==+====-".map(|mark| if mark == b'=' { Pair::Same(0, 0) } else { Pair::Added(0) });
    assert_eq!(hunks(&pairs, 1), [1..7, 9..11]);
}
