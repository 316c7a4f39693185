//! The pictures, and the selections and truth tables under them. The cases are worked from the manuals' pseudo-code.

mod common;

use std::collections::HashSet;

use common::instruction;
use gfxlens::atlas;
use gfxlens::picture::{Direction, Options, Picture, Sketch};

fn picture(cpu: &str, text: &str) -> Picture {
    Picture::of(&instruction(cpu, text), Options::default()).unwrap()
}

fn said(picture: &Picture, spot: &str) -> String {
    picture.spot(spot).unwrap().sentence().into()
}

fn lit(picture: &Picture, spot: &str) -> usize {
    picture.marks(picture.spot(spot).unwrap()).matches("<rect").count() - 1
}

#[test]
fn each_kind_of_selection_takes_the_bits_that_the_manuals_give() {
    let cases = [
        (
            "gfx1030",
            "v_add_nc_u32_sdwa v0, sext(v1), v2 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:BYTE_2 src1_sel:WORD_1",
            "v0[15:8] is made from sext(v1[23:16]), v2[31:16]; the bits above get its sign",
        ),
        (
            "gfx803",
            "v_mov_b32_sdwa v0, v1 dst_sel:WORD_1 dst_unused:UNUSED_PAD",
            "v0[31:16] is made from v1; its other bits become 0.",
        ),
        ("gfx900", "v_cmp_lt_f32_sdwa vcc, v1, v2 src0_sel:BYTE_3", "v_cmp_lt_f32 takes v1[31:24], v2."),
        ("gfx900", "v_addc_co_u32_sdwa v0, vcc, v1, v2, vcc src1_sel:BYTE_0", "v0 is made from v1, v2[7:0]."),
        (
            "gfx1030",
            "v_pk_add_f16 v0, v1, s2 op_sel:[1,0] op_sel_hi:[0,1] neg_hi:[1,0]",
            "v0[15:0] is made from v1[31:16], s2[15:0].\n  v0[31:16] is made from -v1[15:0], s2[31:16].",
        ),
        (
            "gfx90a",
            "v_pk_mul_f32 v[0:1], v[2:3], v[4:5] op_sel_hi:[0,1]",
            "v[0:1][63:32] is made from v[2:3][31:0], v[4:5][63:32].",
        ),
        (
            "gfx942",
            "v_pk_mov_b32 v[0:1], v[2:3], v[4:5] op_sel:[1,0]",
            "from v[2:3][63:32].\n  v[0:1][63:32] is made from v[4:5][31:0].",
        ),
        (
            "gfx1030",
            "v_fma_mixhi_f16 v0, v1, v2, v3 op_sel:[1,0,0] op_sel_hi:[1,1,0]",
            "v0[31:16] is made from v1[31:16], v2[15:0], v3; its other bits are kept.",
        ),
        ("gfx900", "v_mad_i32_i16 v0, v1, v2, v3 op_sel:[0,1,0,0]", "v0 is made from v1[15:0], v2[31:16], v3."),
        (
            "gfx1100",
            "v_add_f16 v0.h, v1.l, v2.h",
            "v0[31:16] is made from v1[15:0], v2[31:16]; its other bits are kept.",
        ),
    ];
    for (cpu, text, expected) in cases {
        assert!(picture(cpu, text).to_text().contains(expected), "{text}: {}", picture(cpu, text).to_text());
    }
    for (cpu, text) in [("gfx1030", "v_add_f32 v0, v1, v2"), ("gfx942", "v_cvt_sr_fp8_f32 v0, v1, v2 op_sel:[0,0,1,1]")]
    {
        assert!(!instruction(cpu, text).has_picture(), "{text}");
    }
}

#[test]
fn a_truth_table_names_the_instructions_own_sources() {
    let choose = picture("gfx950", "v_bitop3_b32 v0, v1, v2, s3 bitop3:0xca");
    assert!(
        choose.to_text().contains("(v1 & v2) | (~v1 & s3):")
            && choose.to_text().contains("result  1  1  0  0  1  0  1  0")
    );
    assert_eq!(
        said(&choose, "case1"),
        "Where v1 has 0 and v2 has 0 and s3 has 1, the result has 1: bit 1 of the table."
    );
    let pair = picture("gfx1250", "v_dual_mov_b32 v0, v1 :: v_dual_bitop2_b32 v3, v4, v6 bitop3:0x14");
    assert!(pair.to_text().contains("v4 ^ v6") && pair.spots().len() == 4);
}

#[test]
fn a_lane_lights_its_source_and_a_source_its_readers() {
    let share = picture("gfx1030", "v_add_f32 v0, v7, v2 row_share:3 bank_mask:0x7");
    assert_eq!(said(&share, "lane17"), "Lane 17 reads lane 19 of v7.");
    assert_eq!(said(&share, "lane12"), "Lane 12 is masked, and is not written.");
    assert_eq!((lit(&share, "source3"), lit(&share, "source4")), (12, 0));
}

#[test]
fn an_element_a_register_and_a_lane_light_each_other() {
    let product = picture("gfx942", "v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], v[8:11]");
    assert_eq!(said(&product, "A.3.7"), "A[3][7] is in v5, lane 19, bits 31:16.");
    assert!(said(&product, "D.6.2").starts_with("D[6][2] is in v2, lane 18, bits 31:0."));
    // A row, a column, an element of C, a lane and a register.
    assert_eq!(lit(&product, "D.6.2"), 16 + 16 + 3);
    assert_eq!((lit(&product, "lane9"), lit(&product, "B.r1")), (4 * 4, 128));
    let doubles = picture("gfx90a", "v_mfma_f64_16x16x4f64 v[0:7], v[8:9], v[10:11], 0");
    assert!(
        said(&doubles, "B.1.0").contains("v[10:11], lane 16, bits 63:0") && doubles.to_text().contains("C is left out")
    );
}

#[test]
fn the_spots_of_a_picture_have_names_of_their_own() {
    let mut seen = HashSet::new();
    for target in ["gfx90a", "gfx950", "gfx1100", "gfx1250"].map(common::target) {
        let examples = atlas::layouts(target).into_iter().flat_map(|own| own.forms()).map(|form| form.example());
        for example in examples.filter(|own| own.has_picture() && seen.insert(own.mnemonic())).step_by(7) {
            let mut options = Options::default();
            options.is_narrow = example.bytes()[2] % 2 == 1;
            let picture = Picture::of(&example, options).unwrap();
            let names: HashSet<&str> = picture.spots().iter().map(|spot| spot.name()).collect();
            assert!(!names.is_empty() && names.len() == picture.spots().len() && picture.size().0 < 1100, "{example}");
        }
    }
    assert!(seen.len() > 500, "{}", seen.len());
}

#[test]
fn the_arrow_keys_reach_every_spot() {
    let texts =
        ["v_mfma_f32_4x4x1f32 v[0:3], v4, v5, v[0:3]", "v_mov_b32 v0, v1 row_bcast:15", "v_pk_fma_f16 v0, v1, v2, v3"];
    for picture in texts.map(|text| picture("gfx90a", text)) {
        let (mut reached, mut left) = (HashSet::new(), vec![&picture.spots()[0]]);
        while let Some(spot) = left.pop() {
            let ways = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];
            left.extend(
                ways.into_iter()
                    .filter_map(|way| picture.neighbour(spot, way))
                    .filter(|own| reached.insert(own.name())),
            );
        }
        assert_eq!(reached.len(), picture.spots().len());
    }
}

#[test]
fn another_register_changes_only_the_words_of_a_sketch() {
    let product = |source| instruction("gfx942", &format!("v_mfma_f32_16x16x16_f16 v[0:3], {source}, v[6:7], v[0:3]"));
    let [a, b] = ["v[4:5]", "v[8:9]"].map(|source| Sketch::of(&product(source), Options::default()).unwrap().layers);
    assert!(a[0] == b[0] && a[0].matches('<').count() < 20);
    assert!(a[1].contains("A in v[4:5]") && b[1].contains("A in v[8:9]"));
}

#[test]
fn a_sketch_has_each_number_where_the_saved_picture_does() {
    fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
        element.split_once(&format!(" {name}=\"")).unwrap().1.split('"').next().unwrap()
    }
    let places = |element: &str, name| -> Vec<f64> {
        attribute(element, name).split(' ').map(|own| own.parse().unwrap()).collect()
    };
    let content = |element: &str| element.split(['>', '<']).nth(2).unwrap().to_owned();
    for text in ["v_mfma_f32_32x32x8_f16 v[0:15], v[16:17], v[18:19], v[0:15]", "v_mov_b32 v0, v1 row_shr:1"] {
        let (sketch, saved) =
            (Sketch::of(&instruction("gfx942", text), Options::default()).unwrap(), picture("gfx942", text));
        assert_eq!(sketch.size, saved.size());
        let mut digits = Vec::new();
        for element in sketch.layers[0].lines().filter(|line| line.starts_with("<text")) {
            let (xs, ys) = (places(element, "x"), places(element, "y"));
            digits.extend(content(element).chars().zip(xs).zip(ys));
        }
        let (svg, mut digits) = (saved.to_svg("", None), digits.into_iter());
        let numbers: Vec<_> =
            svg.lines().filter(|line| line.starts_with("<text") && content(line).parse::<u32>().is_ok()).collect();
        for element in &numbers {
            let own: Vec<_> = digits.by_ref().take(content(element).len()).collect();
            let centre = own.iter().map(|((_, x), _)| x).sum::<f64>() / own.len() as f64;
            assert_eq!(own.iter().map(|((digit, _), _)| digit).collect::<String>(), content(element));
            assert!((centre - places(element, "x")[0]).abs() < 0.01 && own[0].1 == places(element, "y")[0]);
        }
        assert!(numbers.len() >= 128 && digits.next().is_none());
    }
}
