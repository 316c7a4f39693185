//! What people type, as opposed to what the disassembler prints. The expected dwords are llvm-mc 22's.

mod common;

use common::{target, words};

const TYPED: &[(&str, &str, &str)] = &[
    ("gfx1030", "v_add_f32 v1, v2, v3", "06020702"),
    ("gfx1030", "v_add_f32 v1, v2, s3", "d5030001 00000702"),
    ("gfx1030", "V_ADD_F32 V1, -V2, ABS(V3) CLAMP", "d5038201 20020702"),
    ("gfx1030", "v_add_f32 v1, neg(1.0), v3", "060206f3"),
    ("gfx1030", "v_mov_b32 v1, 0.3", "7e0202ff 3e99999a"),
    ("gfx1030", "v_mov_b32 v1, -1.5e-3", "7e0202ff bac49ba6"),
    ("gfx1030", "v_mov_b32 v1, 0b101", "7e020285"),
    ("gfx1030", "v_mov_b32 v1, 017", "7e02028f"),
    ("gfx1030", "v_mov_b32 v1, (1 << 4) + 2 * 3", "7e020296"),
    ("gfx1030", "v_mov_b32 v1, 0x3f800000", "7e0202f2"),
    ("gfx1030", "v_mov_b32 v1, lit(1)", "7e0202ff 00000001"),
    ("gfx1030", "v_add_f16 v1, 0.3, v2", "640204ff 000034cd"),
    ("gfx1030", "v_add_f64 v[0:1], 2.5, v[2:3]", "d5640000 000204ff 40040000"),
    ("gfx1030", "s_mov_b64 [s4,s5], -100", "be8404ff ffffff9c"),
    ("gfx1030", "v_cmp_lt_f32 v1, v2", "7c020501"),
    ("gfx1030", "v_cmp_lt_f32 s4, v1, v2", "d4010004 00020501"),
    ("gfx1030", "v_cndmask_b32 v1, v2, v3", "02020702"),
    ("gfx1030", "v_mov_b32 v1, v2 row_shl:1 bound_ctrl:0", "7e0202fa ff090102"),
    ("gfx1030", "v_add_f32 v1, v2, v3 src0_sel:WORD_1", "060206f9 06051602"),
    ("gfx1030", "s_waitcnt 0", "bf8c0000"),
    ("gfx1030", "s_waitcnt lgkmcnt(0) & vmcnt(1)", "bf8c0071"),
    ("gfx1030", "s_waitcnt vmcnt_sat(99)", "bf8cff7f"),
    ("gfx1030", "s_getreg_b32 s1, hwreg(1, 2, 3)", "b9011081"),
    ("gfx1030", "s_sendmsg sendmsg(MSG_GS, GS_OP_EMIT)", "bf900022"),
    ("gfx1030", "s_load_dword s1, s[2:3], 0", "f4000041 fa000000"),
    ("gfx1030", "s_load_dword s1, s[2:3], -4", "f4000041 fa1ffffc"),
    ("gfx1030", "s_load_dword s1, s[2:3]", "f4000041 fa000000"),
    ("gfx1030", "buffer_load_dword v1, v2, s[4:7], 0 offen offset:16 slc glc", "e0305010 80410102"),
    ("gfx1030", "global_atomic_add v1, v[2:3], v4, off glc", "dcc98000 017d0402"),
    ("gfx1030", "image_sample v[0:3], v[4:5], s[8:15], s[16:19] dmask:0xf dim:2D", "f0800f08 00820004"),
    ("gfx1030", "exp mrt0 v1, off, v2, off compr", "f800040f 00000201"),
    ("gfx1030", "tbuffer_load_format_x v1, off, s[4:7], 0 format:22", "e8b00000 80010100"),
    ("gfx1250", "v_dual_sub_f32 v167, neg(-4.0), v9 :: v_dual_mov_b32 v244, s105", "cf1480f7 00090269 f40000a7"),
    ("gfx1250", "v_dual_mov_b32 v16, v44 :: v_dual_mov_b32 v92, v0", "cf20812c 00000100 5c000010"),
    ("gfx700", "s_load_dword s1, s[2:3], 0x100", "c00082ff 00000100"),
    ("gfx942", "v_mfma_f32_4x4x1f32 a[0:3], v0, v1, 0", "d3c28000 02020300"),
    ("gfx942", "v_accvgpr_write a0, v1", "d3d94000 18000101"),
    ("gfx1100", "global_load_dword v1, v[2:3], off", "dc520000 017c0002"),
    ("gfx1100", "s_andn2_b32 s1, s2, s3", "91010302"),
    ("gfx1100", "v_add_f16 v1.h, v2.l, v200.l", "d5324001 00039102"),
    ("gfx1100", "v_mov_b32 v1, v2 row_shl:1 bound_ctrl:0", "7e0202fa ff010102"),
    ("gfx1200", "v_max_f32 v1, v2, v3", "2c020702"),
    ("gfx1250", "v_ceil_f64 v[0:1], 0.1", "7e0030fe 9999999a 3fb99999"),
    ("gfx1250", "s_mov_b64 s[0:1], -100", "be8001fe ffffff9c ffffffff"),
];

fn assemble(cpu: &str, source: &str) -> String {
    let assembly = target(cpu).assemble(source);
    assert_eq!(assembly.errors, [], "{source}");
    words(&assembly.bytes)
}

#[test]
fn typed_text_gives_llvms_bytes() {
    for (cpu, text, expected) in TYPED {
        assert_eq!(assemble(cpu, text), *expected, "{cpu}: {text}");
    }
}

#[test]
fn a_16_bit_register_without_a_suffix_is_its_low_half() {
    assert_eq!(assemble("gfx1100", "v_add_f16 v1, v2, v3"), "64020702");
}

#[test]
fn labels_comments_and_directives() {
    let source = "count = 2 ; two\n start: s_cbranch_scc0 end // ahead\n /* a\n b */ .p2alignl 4, 0xbf9f0000\n .fill count, 4, 7\n\
                  s_branch start\n end: .byte 1, 2, 3, -1\n .long end - start\n .p2align 3";
    let expected = "bf840006 bf9f0000 bf9f0000 bf9f0000 00000007 00000007 bf82fff9 ff030201 0000001c bf800000";
    assert_eq!(assemble("gfx1030", source), expected);
}

#[test]
fn other_sections_and_metadata_are_skipped_with_one_note() {
    let source = ".text\nk:\n s_endpgm\n.section .rodata,\"a\"\n.p2align 6\n.amdhsa_kernel k\n.amdhsa_next_free_vgpr 1\n\
                  .end_amdhsa_kernel\n.long 5\n.text\ns_nop 0\n.amdgpu_metadata\n---\nx: [1]\n.end_amdgpu_metadata\n";
    let assembly = target("gfx1030").assemble(source);
    assert_eq!((words(&assembly.bytes).as_str(), assembly.errors.len()), ("bf810000 bf800000", 0));
    assert_eq!(
        assembly.skipped.unwrap(),
        "Skipped, as they hold no code: section .rodata, kernel descriptors, metadata."
    );
}

#[test]
fn an_error_gives_its_column_its_cause_and_a_way_out() {
    for (cpu, text, column, message) in [
        ("gfx1030", "v_mvo_b32 v1, v2", 1, "did you mean v_mov_b32?"),
        ("gfx1030", "global_load_b32 v1, v[2:3], off", 1, "on gfx1030, global_load_b32 is called global_load_dword"),
        ("gfx1030", "v_mfma_f32_4x4x1f32 a[0:3], v0, v1, 0", 1, "it exists on cdna1, cdna2"),
        (
            "gfx1030",
            "v_fma_f32 v1, v2, v3",
            21,
            "an operand is missing; the operands are: vdst:v, src0:f32, src1:f32, src2:f32",
        ),
        ("gfx1030", "v_mov_b32 v1, v2, v3", 19, "one operand too many"),
        ("gfx1030", "s_mov_b64 s[0:1], s2", 19, "must be 2 registers, not one register"),
        ("gfx1030", "s_mov_b64 s[1:2], 0", 11, "must start at a multiple of 2"),
        ("gfx1030", "v_mov_b32 v256, 0", 11, "gfx1030 has v0 to v255"),
        ("gfx900", "v_add_f32 v1, s2, s3", 19, "can read only one value from scalar registers"),
        ("gfx900", "v_fma_f32 v1, 0.3, v2, v3", 15, "cannot be a literal"),
        ("gfx1030", "v_fma_f32 v1, 0.3, 0.4, v3", 20, "room for one literal"),
        ("gfx1030", "v_add3_u32 v0, v1, v2, v3 clamp", 27, "v_add3_u32 has no clamp"),
        ("gfx1030", "ds_read_b32 v1, v2 offset:65536", 27, "this takes 0 to 65535"),
        ("gfx1030", "global_atomic_add v1, v[2:3], v4, off", 1, "needs glc"),
        ("gfx1030", "s_branch nowhere", 10, "`nowhere` is not defined"),
        ("gfx1030", ".fill 60000000, 4, 0", 1, "limit of 64 MiB"),
    ] {
        let assembly = target(cpu).assemble(text);
        let [error] = &assembly.errors[..] else { panic!("{text}: {:?}", assembly.errors) };
        assert!(
            error.column == column && error.message.contains(message) && assembly.bytes.is_empty(),
            "{text}: {error:?}"
        );
    }
}

#[test]
fn a_bad_line_makes_no_bytes_and_does_not_stop_the_others() {
    let assembly = target("gfx1030").assemble("s_branch end\n.long 1, .Lx\nbogus\nend: s_endpgm");
    assert_eq!(words(&assembly.bytes), "bf820000 bf810000");
    assert_eq!(assembly.errors.iter().map(|error| error.line).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn a_branch_that_cannot_reach_is_an_error() {
    let assembly = target("gfx1030").assemble("s_branch far\n.fill 32768, 4, 0\nfar:");
    assert!(assembly.errors[0].message.contains("too far"));
    assert_eq!(assembly.bytes.len(), 32768 * 4);
}

#[test]
fn completions_come_with_their_operands() {
    let found = target("gfx1030/64").complete("V_CNDM");
    let found: Vec<_> = found.iter().map(|own| (own.mnemonic, own.signature.as_str())).collect();
    assert_eq!(found, [("v_cndmask_b32", "vdst:v, src0:b32, src1:b32, src2:s[2]")]);
    assert_eq!(target("gfx1030").complete("global_load_sbyte")[0].signature, "vdst:v, addr:v[2], off");
    assert!(
        gfxlens::is_mnemonic("S_ENDPGM") && gfxlens::is_mnemonic("v_mov_b32_e32") && !gfxlens::is_mnemonic("deadbeef")
    );
}
