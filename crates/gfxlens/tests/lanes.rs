//! Lane maps and matrix layouts. The cases are worked from the pseudo-code and the tables of AMD's manuals.

mod common;

use std::collections::HashSet;

use common::instruction;
use gfxlens::{Class, Instruction, LaneSource, Processor, Target, WaveSize, atlas};

fn lanes(instruction: Instruction, scalars: Option<[u32; 2]>, first: usize, count: usize) -> String {
    let name = |source: &LaneSource| match source {
        LaneSource::Lane(lane) => lane.to_string(),
        other => other.name().into(),
    };
    instruction.lanes(scalars).unwrap()[first..first + count].iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_control_reads_the_lanes_that_the_manuals_give() {
    let cases = [
        ("gfx900", "v_mov_b32 v0, v1 quad_perm:[3,0,0,1]", 60, "63 60 60 61"),
        ("gfx900", "v_mov_b32 v0, v1 row_shl:2", 13, "15 kept kept 18"),
        ("gfx900", "v_mov_b32 v0, v1 row_shr:2 bound_ctrl:1", 15, "13 zero zero 16"),
        ("gfx900", "v_mov_b32 v0, v1 row_ror:1", 15, "14 31 16"),
        ("gfx900", "v_mov_b32 v0, v1 wave_shl:1", 62, "63 kept"),
        ("gfx900", "v_mov_b32 v0, v1 wave_rol:1", 62, "63 0"),
        ("gfx900", "v_mov_b32 v0, v1 wave_shr:1", 0, "kept 0"),
        ("gfx900", "v_mov_b32 v0, v1 wave_ror:1", 0, "63 0"),
        ("gfx900", "v_mov_b32 v0, v1 row_mirror", 15, "0 31 30"),
        ("gfx900", "v_mov_b32 v0, v1 row_half_mirror", 7, "0 15 14"),
        ("gfx900", "v_mov_b32 v0, v1 row_bcast:15 row_mask:0xa", 30, "15 15 masked"),
        ("gfx900", "v_mov_b32 v0, v1 row_bcast:31", 31, "kept 31"),
        ("gfx900", "v_mov_b32 v0, v1 row_shr:4 bank_mask:0xe", 19, "masked 16"),
        ("gfx942", "v_mov_b32 v0, v1 row_newbcast:3", 47, "35 51"),
        ("gfx1030", "v_mov_b32 v0, v1 row_share:3", 15, "3 19"),
        ("gfx1100", "v_fma_f32 v0, v1, v2, v3 row_xmask:5", 16, "21 20 23"),
        ("gfx1030/64", "v_mov_b32 v0, v1 dpp8:[7,6,5,4,3,2,1,1]", 55, "49 63"),
        ("gfx900", "ds_swizzle_b32 v0, v1 offset:swizzle(QUAD_PERM,1,1,3,2)", 36, "37 37 39 38"),
        ("gfx900", "ds_swizzle_b32 v0, v1 offset:swizzle(BITMASK_PERM,\"01pip\")", 32, "42 43 40 41 46"),
        ("gfx1200", "ds_swizzle_b32 v0, v1 offset:0xe000", 0, "0 16 8 24 4"),
        ("gfx1200", "ds_swizzle_b32 v0, v1 offset:0xe010", 15, "15 16 24"),
        ("gfx1200", "ds_swizzle_b32 v0, v1 offset:0xc420", 0, "31 0 1"),
        ("gfx1200", "ds_swizzle_b32 v0, v1 offset:0xc021", 0, "0 3 2 5"),
        ("gfx1030", "v_permlane16_b32 v0, v1, 0x54321, -1", 22, "16 16 31"),
        ("gfx1030/64", "v_permlanex16_b32 v0, v1, 0x54321, 0", 47, "48 33 34"),
        ("gfx1030", "v_permlane16_b32 v0, v1, s0, 0", 0, "unknown"),
        ("gfx1100/64", "v_permlane64_b32 v0, v1", 31, "63 0"),
        ("gfx1100", "v_permlane64_b32 v0, v1", 0, "kept"),
        ("gfx950", "v_permlane16_swap_b32 v0, v1", 47, "kept 32"),
        ("gfx950", "v_permlane32_swap_b32 v0, v1", 31, "kept 0"),
        ("gfx1250", "v_permlane_bcast_b32 v0, v1, 10, 8", 7, "2 10"),
        ("gfx1250", "v_permlane_up_b32 v0, v1, 2, 8", 7, "5 8 9 8"),
        ("gfx1250", "v_permlane_down_b32 v0, v1, 2, 8", 5, "7 6 7 10"),
        ("gfx1250", "v_permlane_xor_b32 v0, v1, 8, 8", 7, "7 0"),
        ("gfx1250", "v_permlane_xor_b32 v0, v1, 1, 6", 0, "unknown"),
    ];
    for (cpu, text, first, expected) in cases {
        assert_eq!(lanes(instruction(cpu, text), None, first, expected.split(' ').count()), expected, "{text}");
    }
    let in_registers = instruction("gfx1030", "v_permlane16_b32 v0, v1, s0, s1");
    assert_eq!(lanes(in_registers, Some([0x8765_4321, 0x0fed_cba9]), 14, 3), "15 0 17");
    assert_eq!(instruction("gfx1030", "v_mov_b32 v0, v1").lanes(None), None);
}

#[test]
fn elements_lie_where_the_manuals_put_them() {
    let blocks = "v_mfma_f32_16x16x1_4b_f32 v[0:15], v16, v17, v[0:15]";
    let halves = "v_wmma_f16_16x16x16_f16 v[0:7], v[8:15], v[16:23], v[0:7]";
    // The matrix, then an element's block, row and column, then its register, lane and bit.
    let cases = [
        ("gfx942", format!("{blocks} cbsz:1 abid:1"), "A", [0, 3, 0], [0, 19, 0]),
        ("gfx942", format!("{blocks} cbsz:1"), "A", [3, 3, 0], [0, 35, 0]),
        ("gfx942", format!("{blocks} blgp:3"), "B", [3, 0, 2], [0, 2, 0]),
        ("gfx942", format!("{blocks} blgp:6"), "B", [0, 0, 2], [0, 34, 0]),
        ("gfx942", blocks.into(), "D", [2, 5, 1], [9, 17, 0]),
        ("gfx950", "v_mfma_i32_32x32x32_i8 v[0:15], v[16:19], v[20:23], 0".into(), "A", [0, 17, 21], [1, 49, 8]),
        ("gfx950", "v_smfmac_f32_16x16x64_f16 v[0:3], v[4:7], v[8:15], v16".into(), "B", [0, 43, 1], [5, 17, 16]),
        (
            "gfx950",
            "v_mfma_f32_32x32x64_f8f6f4 v[0:15], v[16:19], v[20:27], 0 cbsz:4".into(),
            "A",
            [0, 1, 41],
            [1, 33, 4],
        ),
        ("gfx1100", format!("{halves} op_sel:[0,0,1]"), "D", [0, 3, 2], [1, 18, 16]),
        ("gfx1200/64", "v_wmma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], 0".into(), "A", [0, 1, 10], [1, 33, 0]),
        ("gfx1250", "v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[16:23], 0".into(), "A", [0, 1, 25], [4, 17, 16]),
        ("gfx1250", "v_wmma_i32_16x16x64_iu8 v[0:7], v[8:15], v[16:23], 0".into(), "B", [0, 29, 2], [3, 18, 8]),
        ("gfx1250", "v_wmma_f32_32x16x128_f4 v[0:15], v[16:31], v[32:39], 0".into(), "A", [0, 17, 40], [9, 17, 0]),
        ("gfx1250", "v_wmma_f32_32x16x128_f4 v[0:15], v[16:31], v[32:39], 0".into(), "D", [0, 25, 3], [9, 19, 0]),
        ("gfx1250", "v_swmmac_f32_16x16x64_f16 v[0:7], v[8:15], v[16:31], v32".into(), "B", [0, 49, 0], [8, 16, 16]),
    ];
    for (cpu, text, name, element, place) in cases {
        let matrix = instruction(cpu, &text).matrices().into_iter().find(|own| own.name == name).unwrap();
        let found = matrix.elements.iter().find(|own| [own.block, own.row, own.column] == element).unwrap();
        assert_eq!([found.register, found.lane, found.bit], place, "{name} of {text}");
    }
    let names = |text: &str| instruction("gfx942", text).matrices().iter().map(|own| own.name).collect::<String>();
    assert_eq!(names(&format!("{blocks} cbsz:3")), "BCD");
    assert_eq!(names("v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], v[0:3] blgp:1"), "ACD");
    assert_eq!(names("v_mfma_f32_16x16x1_4b_f32 v[0:15], v16, v17, 0"), "ABD");
}

#[test]
fn every_element_of_every_product_has_a_place_of_its_own_inside_its_registers() {
    let mut seen = HashSet::new();
    for processor in Processor::all() {
        for target in [WaveSize::Wave32, WaveSize::Wave64].map(|wave| Target::new(processor).with_wave(wave)) {
            let forms = atlas::layouts(target).into_iter().filter(|own| own.name.starts_with("VOP3P"));
            let examples = forms.flat_map(|own| own.forms()).map(|form| form.example());
            for example in
                examples.filter(|own| own.class() == Some(Class::Matrix) && !own.to_string().contains("_ld_scale"))
            {
                if seen.insert((processor.generation().name(), target.wave(), example.to_string())) {
                    check_places(&example);
                }
            }
        }
    }
    assert!(seen.len() > 250, "{}", seen.len());
}

fn check_places(example: &Instruction) {
    let (matrices, lanes) = (example.matrices(), example.target().wave().lanes());
    assert!(["A", "B", "D"].iter().all(|name| matrices.iter().any(|own| own.name == *name)), "{example}");
    for matrix in matrices {
        assert!([4, 6, 8, 16, 32, 64].contains(&matrix.bits), "{} of {example}", matrix.name);
        let room = u32::from(matrix.registers.count) * 32;
        let (mut taken, mut placed) = (vec![false; (room * lanes) as usize], 0);
        for own in matrix.elements.iter().filter(|own| !matrix.is_sparse || own.column % 4 == 0) {
            let (first, bits) = (own.register * 32 + own.bit, matrix.bits << u32::from(matrix.is_sparse));
            assert!(own.lane < lanes && first + bits <= room, "{own:?} of {} of {example}", matrix.name);
            let cells = &mut taken[(own.lane * room + first) as usize..][..bits as usize];
            assert!(!cells.contains(&true), "{own:?} of {} of {example}", matrix.name);
            cells.fill(true);
            placed += 1 << (2 * u32::from(matrix.is_sparse));
        }
        assert!(placed > 0 && placed % (matrix.blocks * matrix.rows * matrix.columns) == 0, "{example}");
    }
}
