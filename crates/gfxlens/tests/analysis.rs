//! Blocks, loops, live registers, waits and hazards. Rows count the instructions of each source from 0.

mod common;

use gfxlens::analysis::{Analysis, functions};
use gfxlens::listing::{Code, Listing};
use gfxlens::{Generation, Register, RegisterFile, Target};

fn analyse(cpu: &str, source: &str) -> Analysis {
    let target = common::target(cpu);
    let assembly = target.assemble(&source.replace(" / ", "\n"));
    assert_eq!(assembly.errors, [], "{source}");
    let listing = Listing::new(Code::new(assembly.bytes, 0), target);
    Analysis::new(&listing, &functions(&listing)[0])
}

/// Each finding as `code row<-cause`.
fn findings(cpu: &str, source: &str) -> String {
    let analysis = analyse(cpu, source);
    analysis
        .findings()
        .iter()
        .map(|own| format!("{} {}<-{}", own.code, own.row, own.cause))
        .collect::<Vec<_>>()
        .join(", ")
}

const fn v(number: u16) -> Register {
    Register::new(RegisterFile::Vector, number)
}

#[test]
fn loops_nest_and_count_their_instructions() {
    let source = "s_mov_b32 s0, 0 / outer: v_mov_b32 v0, 0 / inner: v_add_f32 v0, v0, v0 / s_cbranch_vccz inner / \
                  s_cbranch_scc0 outer / s_endpgm";
    let analysis = analyse("gfx1030", source);
    let blocks: Vec<_> =
        analysis.blocks().iter().map(|own| (own.rows.start, own.successors.clone(), analysis.depth(own))).collect();
    assert_eq!(blocks, [(0, vec![1], 0), (1, vec![2], 1), (2, vec![3, 2], 2), (4, vec![4, 1], 1), (5, vec![], 0)]);
    let loops: Vec<_> =
        analysis.loops().iter().map(|own| (own.rows.clone(), own.parent, own.size, own.mix.to_string())).collect();
    assert_eq!(
        loops,
        [(1..5, None, 16, "2 vector-alu, 2 control".into()), (2..4, Some(0), 8, "1 vector-alu, 1 control".into())]
    );
}

#[test]
fn a_loop_with_two_ways_in_is_one_loop() {
    let analysis = analyse("gfx900", "s_cbranch_scc0 b / a: s_nop 1 / b: s_nop 2 / s_cbranch_vccz a / s_endpgm");
    assert_eq!(
        analysis.loops().iter().map(|own| own.rows.clone()).collect::<Vec<_>>(),
        [core::ops::Range { start: 1, end: 4 }]
    );
}

#[test]
fn a_use_before_its_wait_is_found_with_each_generations_counters() {
    let two = "global_load_dword v2, v[0:1], off / global_load_dword v3, v[0:1], off";
    for (cpu, source, expected) in [
        ("gfx900", format!("{two} / s_waitcnt vmcnt(1) / v_mov_b32 v4, v2"), ""),
        ("gfx900", format!("{two} / s_waitcnt vmcnt(1) / v_mov_b32 v4, v3"), "missing-wait 3<-1"),
        ("gfx900", format!("{two} / s_waitcnt lgkmcnt(0) / v_mov_b32 v2, 0"), "missing-wait 3<-0"),
        // Loads of one kind finish in order, so one may overwrite another's result.
        ("gfx900", format!("{two} / global_load_dword v2, v[0:1], off"), ""),
        // A store counts among the loads only before gfx10.
        ("gfx900", "global_load_dword v2, v[0:1], off / global_store_dword v[0:1], v5, off / s_waitcnt vmcnt(1) / v_mov_b32 v4, v2".into(), ""),
        ("gfx1030", "global_load_dword v2, v[0:1], off / global_store_dword v[0:1], v5, off / s_waitcnt vmcnt(1) / v_mov_b32 v4, v2".into(), "missing-wait 3<-0"),
        ("gfx900", "s_load_dword s2, s[0:1], 0 / s_load_dword s3, s[0:1], 4 / s_waitcnt lgkmcnt(1) / s_mov_b32 s4, s2".into(), "missing-wait 3<-0"),
        ("gfx900", "ds_read_b32 v1, v0 / s_load_dword s3, s[0:1], 4 / s_waitcnt lgkmcnt(1) / v_mov_b32 v4, v1".into(), "missing-wait 3<-0"),
        ("gfx900", "ds_read_b32 v1, v0 / s_load_dword s3, s[0:1], 4 / ds_read_b32 v2, v0 / s_waitcnt lgkmcnt(1) / v_mov_b32 v4, v1".into(), ""),
        ("gfx1200", "ds_load_b32 v1, v0 / global_load_b32 v2, v[4:5], off / s_wait_loadcnt_dscnt 0x1 / v_add_f32 v4, v2, v1".into(), "missing-wait 3<-0"),
        ("gfx1200", "s_load_b32 s2, s[0:1], 0 / s_wait_dscnt 0 / s_mov_b32 s4, s2".into(), "missing-wait 2<-0"),
        ("gfx1200", "s_load_b32 s2, s[0:1], 0 / s_waitcnt lgkmcnt(3) / s_mov_b32 s4, s2".into(), ""),
        ("gfx1100", "lds_param_load v1, attr0.x / v_interp_p10_f32 v2, v1, v0, v1 wait_exp:0".into(), ""),
        ("gfx1100", "lds_param_load v1, attr0.x / v_interp_p10_f32 v2, v1, v0, v1 wait_exp:7".into(), "missing-wait 1<-0"),
        ("gfx1030", "exp pos0 v0, v1, v2, v3 / v_mov_b32 v4, v0 / v_mov_b32 v0, 0".into(), "missing-wait 2<-0"),
        ("gfx1250", "s_set_vgpr_msb 0x40 / ds_load_b32 v1, v0 / v_mov_b32 v2, v1 / s_set_vgpr_msb 1 / v_mov_b32 v2, v1".into(), "missing-wait 4<-1"),
    ] {
        assert_eq!(findings(cpu, &source), expected, "{cpu}: {source}");
    }
}

#[test]
fn waits_are_followed_across_branches_and_back_edges() {
    let skipped = "ds_read_b32 v1, v0 / s_cbranch_scc0 on / s_waitcnt lgkmcnt(0) / on: v_mov_b32 v2, v1";
    assert_eq!(findings("gfx900", skipped), "missing-wait 3<-0");
    let pipelined = "ds_read_b32 v1, v0 / again: s_waitcnt lgkmcnt(0) / v_mov_b32 v2, v1 / ds_read_b32 v1, v0 / s_cbranch_scc0 again / s_endpgm";
    let analysis = analyse("gfx900", pipelined);
    assert_eq!((analysis.findings(), analysis.retired_by(1), analysis.waits_for(3)), (&[][..], vec![0, 3], vec![1]));
    let message = analyse("gfx900", "ds_read_b64 v[2:3], v0 / ds_read_b32 v1, v0 / v_mov_b32 v4, v3").findings()[0]
        .message
        .clone();
    assert_eq!(message, "v3 is read while ds_read_b64 at 0x0 may still be loading it. Wait for lgkmcnt(1) first.");
}

/// The numbers are those of the tables of wait states in AMD's manuals.
#[test]
fn a_hazard_ends_exactly_at_the_manuals_number_of_states() {
    let (product, read) = ("v_mfma_f32_32x32x8_f16 v[0:15], v[20:21], v[22:23], v[0:15]", "v_mov_b32 v30, v3");
    for (cpu, first, second, states) in [
        ("gfx900", "v_readfirstlane_b32 s4, v0", "buffer_load_dword v1, off, s[0:3], s4", 5),
        ("gfx900", "v_cmp_eq_u32 vcc, v0, v1", "v_div_fmas_f32 v2, v3, v4, v5", 4),
        ("gfx900", "v_mov_b32 v1, 0", "v_mov_b32 v2, v1 row_shr:1", 2),
        ("gfx900", "s_mov_b32 m0, 0", "s_movrels_b32 s0, s1", 1),
        ("gfx900", "s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s0", "s_getreg_b32 s1, hwreg(HW_REG_MODE)", 2),
        ("gfx900", "s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s0", "s_getreg_b32 s1, hwreg(HW_REG_STATUS)", 0),
        ("gfx900", "global_store_dwordx4 v[0:1], v[4:7], off", "v_mov_b32 v5, 0", 1),
        ("gfx900", "buffer_store_dwordx4 v[4:7], off, s[0:3], s4", "v_mov_b32 v5, 0", 0),
        ("gfx908", "v_mfma_f32_16x16x16f16 a[0:3], v[0:1], v[2:3], a[0:3]", "v_accvgpr_read_b32 v4, a1", 10),
        ("gfx942", product, read, 11),
        ("gfx950", product, read, 12),
        ("gfx942", product, product, 0),
        ("gfx942", "v_rcp_f32 v3, v0", read, 1),
        ("gfx942", "v_add_u32_sdwa v3, v0, v1 dst_sel:WORD_1", read, 1),
        ("gfx1030", "v_mov_b32 v1, 0", "v_mov_b32 v2, v1 row_shr:1", 0),
    ] {
        let with = |states: usize| findings(cpu, &format!("{first} / {}{second}", "v_nop / ".repeat(states)));
        assert_eq!(with(states), "", "{first}");
        if states > 0 {
            assert_eq!(with(states - 1), format!("hazard {states}<-0"), "{first}");
        }
    }
    let analysis = analyse("gfx942", &format!("again: {read} / {product} / s_nop 6 / s_cbranch_scc0 again"));
    let message =
        "v_mov_b32 needs 11 wait states after v_mfma_f32_32x32x8_f16 at 0x4, with which it shares v3; 3 are missing.";
    assert_eq!(analysis.findings()[0].message, message);
}

#[test]
fn a_write_under_a_partial_exec_does_not_end_a_values_life() {
    let source = "v_mov_b32 v1, 1 / s_and_saveexec_b32 s0, vcc_lo / v_mov_b32 v2, 2 / v_mov_b32 v1, v2 / v_mov_b32 v2, v1 / \
                  s_or_b32 exec_lo, exec_lo, s0 / v_mov_b32 v3, v1 / v_mov_b32 v1, 4 / v_mov_b32 v3, v1 / s_endpgm";
    let analysis = analyse("gfx1030", source);
    assert_eq!((0..10).map(|row| analysis.live(row).unwrap()).collect::<Vec<_>>(), [0, 1, 1, 2, 1, 1, 1, 0, 1, 0]);
    assert_eq!(analysis.peak(), (3, 2));
    assert_eq!([4, 6, 8].map(|row| analysis.definitions(row, v(1))), [vec![3], vec![0, 3], vec![7]]);
    assert_eq!([0, 3].map(|row| analysis.uses(row, v(1))), [vec![6], vec![4, 6]]);
}

#[test]
fn a_register_is_found_in_tuples_and_halves() {
    let analysis = analyse(
        "gfx1100",
        "ds_load_b128 v[48:51], v0 / v_mov_b16 v49.h, v1.l / v_mov_b32 v4, v50 / v_add_f64 v[0:1], v[48:49], 1.0",
    );
    assert_eq!(analysis.accesses(v(49)).into_iter().map(|(row, _)| row).collect::<Vec<_>>(), [0, 1, 3]);
    assert_eq!(analysis.definitions(3, v(49)), [0, 1]);
}

#[test]
fn what_cannot_be_known_is_said() {
    let source = "v_movrels_b32 v0, v1 / s_swappc_b64 s[30:31], s[4:5] / s_cbranch_scc0 100 / .long 0xffffffff / s_setpc_b64 s[30:31]";
    let codes: Vec<_> = analyse("gfx1030", source).unknowns().iter().map(|own| (own.code, own.row)).collect();
    assert_eq!(
        codes,
        [("fragment", 0), ("indirect-jump", 4), ("call", 1), ("indexed", 0), ("invalid", 3), ("leaves", 2)]
    );
}

#[test]
fn the_blocks_of_any_code_tile_it_and_agree_on_their_edges() {
    let mut rng = fastrand::Rng::with_seed(1);
    for target in Generation::all().map(|generation| Target::new(generation.representative())) {
        let branch = |distance: i16| target.assemble(&format!("s_cbranch_scc0 {distance}")).bytes;
        let code = (0..300)
            .flat_map(|_| if rng.u8(..5) == 0 { branch(rng.i16(-40..40)) } else { rng.u32(1..).to_le_bytes().into() });
        let listing = Listing::new(Code::new(code.collect::<Vec<u8>>(), u64::MAX - 99), target);
        let analysis = Analysis::new(&listing, &functions(&listing)[0]);
        let blocks = analysis.blocks();
        assert!(blocks.iter().flat_map(|block| block.rows.clone()).eq(analysis.function().rows.clone()));
        for (index, block) in blocks.iter().enumerate() {
            assert!(block.successors.iter().all(|&next| blocks[next].predecessors.contains(&index)));
            assert!(block.in_loop.is_none_or(|own| analysis.loops()[own].rows.contains(&block.rows.start)));
        }
        assert!(!analysis.loops().is_empty());
    }
}

#[test]
fn the_answer_of_the_lesson_on_waits_repairs_its_listing() {
    let lesson = gfxlens::atlas::lessons().into_iter().find(|lesson| lesson.id == "waits").unwrap();
    let Some(gfxlens::atlas::Block::Listing(rows)) = lesson.blocks.last() else { panic!("it ends in no listing") };
    let findings = |wait: &gfxlens::Instruction| {
        let mended = rows.iter().map(|(own, _)| if *own == lesson.task.start { wait } else { own });
        let bytes: Vec<u8> = mended.flat_map(|own| own.bytes()).copied().collect();
        let listing = Listing::new(Code::new(bytes, 0), wait.target());
        Analysis::new(&listing, &functions(&listing)[0]).findings().len()
    };
    assert_eq!((findings(&lesson.task.start), findings(&lesson.task.answer)), (1, 0));
}

#[test]
fn a_register_is_found_by_the_name_that_it_is_shown_with() {
    for name in ["v49", "a0", "s105", "ttmp3", "vcc_hi", "exec_lo", "scc", "m0"] {
        assert_eq!(Register::find(name).map(|own| own.to_string()).as_deref(), Some(name));
    }
    assert_eq!(Register::find("vcc"), Register::find("vcc_lo"));
    assert_eq!(["", "v", "v+1", "v[0:1]", "v99999", "x1"].map(Register::find), [None; 6]);
}
