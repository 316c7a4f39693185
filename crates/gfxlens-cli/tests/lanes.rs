//! `explain --lanes`

use std::process::Command;

fn explain(cpu: &str, text: &str, flags: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gfxlens"));
    let output = command.args(["explain", "--lanes", "--mcpu", cpu, "-x", text]).args(flags).output().unwrap();
    let words = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn lanes_are_a_table_with_a_legend_and_a_list_in_json() {
    let shift = "v_mov_b32 v0, v1 row_shr:1 bank_mask:0x7";
    assert!(explain("gfx942", shift, &[]).contains("lanes 16-31 - 16 17 18 19 20 21 22 23 24 25 26 x x x x"));
    assert!(explain("gfx942", shift, &["--format=json"]).contains(r#""lanes":["kept",0,1,"#));
    let permute = "v_permlane16_b32 v0, v1, s0, s1";
    assert!(explain("gfx1030", permute, &[]).contains("? depends on the scalar sources"));
    assert!(explain("gfx1030", permute, &["--scalars=0x87654321,0"]).contains("lanes 0-15 1 2 3 4 5 6 7 8 0 0"));
    assert!(explain("gfx1030", permute, &["--scalars=1"]).contains("two numbers"));
}

#[test]
fn a_matrix_has_a_row_for_each_register() {
    let text = explain("gfx942", "v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], v[0:3]", &[]);
    assert!(text.contains("A[16][16] in v[4:5], elements of 16 bits"), "{text}");
    assert!(text.contains("v5 [0-15][2-3] [0-15][6-7] [0-15][10-11] [0-15][14-15]"), "{text}");
}
