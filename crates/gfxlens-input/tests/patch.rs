//! Changing code inside a file, and sources that come with other files.

use gfxlens::Target;
use gfxlens_input::{Choices, Companions, Input, Program, Shape, open, rewrite, source_span_with};

const BUILT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/kernels/built");
/// A branch to the `s_endpgm` at 0x10, `v_mov_b32 v7, 0.3` at 4, and `s_nop 1` at 0xc.
const CODE: [u32; 5] = [0xbf82_0003, 0x7e0e_02ff, 0x3e99_999a, 0xbf80_0001, 0xbf81_0000];

fn on(gpu: &str) -> Choices {
    let mut choices = Choices::default();
    choices.gpu = Some(gpu.into());
    choices
}

fn patched(address: u64, source: &str) -> Result<Vec<u32>, String> {
    let file = CODE.map(u32::to_le_bytes).concat();
    let (program, mut copy) = (open(Input::Memory(&file), &on("gfx1030")).unwrap(), file.clone());
    let patch = program.patch(address, source, &Companions::default()).map_err(|error| error.to_string())?;
    assert_eq!(patch.errors, []);
    program.write_back(&mut copy, patch.offset, &patch.bytes).unwrap();
    Ok(copy.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect())
}

#[test]
fn shorter_code_is_padded_and_longer_code_replaces_whole_instructions() {
    assert_eq!(patched(4, "s_barrier").unwrap(), [CODE[0], 0xbf8a_0000, 0xbf80_0000, CODE[3], CODE[4]]);
    assert_eq!(
        patched(0, "s_mov_b32 s0, 0x1234\ns_nop 2").unwrap(),
        [0xbe80_03ff, 0x1234, 0xbf80_0002, CODE[3], CODE[4]]
    );
}

#[test]
fn a_patch_can_branch_to_the_labels_of_the_listing() {
    assert_eq!(patched(4, "s_nop 0\ns_cbranch_scc0 BB0").unwrap()[2], 0xbf84_0001);
}

#[test]
fn what_would_damage_the_code_is_refused() {
    for (address, source, cause) in [
        (8, "s_nop 0", "inside `v_mov_b32_e32 v7, 0x3e99999a`, which starts at 0x4"),
        (0, "s_mov_b32 s0, 0x1234", "would split `v_mov_b32_e32 v7, 0x3e99999a` at 0x4"),
        (0xc, "s_mov_b32 s0, 0x1234", "BB0 at 0x10 would split an instruction of the patch"),
        (0x10, "s_nop 0\ns_nop 0", "the code ends after 4"),
        (0x14, "s_nop 0", "runs from 0x0 to 0x13"),
        (4, ".byte 1", "whole dwords"),
        (4, "; nothing", "whole dwords"),
        (4, "s_mov_b32 s0, table", "cannot add a relocation"),
    ] {
        let message = patched(address, source).unwrap_err();
        assert!(message.contains(cause), "{source}: {message}");
    }
}

#[cfg(feature = "files")]
#[test]
fn in_each_kind_of_container_only_the_patched_bytes_change() {
    for name in ["gfx942.o", "gfx1100.co", "mesa.o", "table.offload", "library.a"] {
        let file = std::fs::read(format!("{BUILT}/{name}")).unwrap();
        let mut choices = Choices::default();
        choices.entry = Some(0);
        let program = open(Input::File(&file), &choices).unwrap();
        let offset = program.functions.last().unwrap().bytes.start;
        let patch = program.patch(program.code.address_of(offset), "s_sleep 77", &choices.companions).unwrap();
        let mut copy = file.clone();
        program.write_back(&mut copy, patch.offset, &patch.bytes).unwrap();

        let after = open(Input::File(&copy), &choices).unwrap();
        assert_eq!(
            after.target.unwrap().decode(&after.code.bytes[offset..]).unwrap().to_string(),
            "s_sleep 0x4d",
            "{name}"
        );
        let changed: Vec<usize> = (0..file.len()).filter(|at| file[*at] != copy[*at]).collect();
        assert!(changed[changed.len() - 1] - changed[0] < patch.bytes.len(), "{name}");

        let mut whole = file.clone();
        program.write_back(&mut whole, 0, &after.code.bytes).unwrap();
        assert!(whole == copy, "{name}");
    }
}

#[cfg(feature = "files")]
#[test]
fn a_compressed_bundle_and_a_text_cannot_be_written() {
    let file = std::fs::read(format!("{BUILT}/zstd.hipfb")).unwrap();
    let cause = |program: Program| program.write_back(&mut file.clone(), 0, &[0; 4]).unwrap_err().to_string();
    assert!(cause(open(Input::File(&file), &on("gfx1100")).unwrap()).contains("compressed"));
    assert!(cause(open(Input::Text("bf810000"), &on("gfx1100")).unwrap()).contains("only a binary file"));
}

#[test]
fn the_bytes_of_a_macro_lead_to_its_call() {
    let (source, mut choices) = (".include \"lib/a.inc\"\ndiff = 2\ntop: wait diff ; here", on("gfx942"));
    choices.companions.files.push(("a.inc".into(), "\u{feff}.macro wait n\r\ns_nop \\n\r\n.endm\r\n".into()));
    let program = open(Input::Text(source), &choices).unwrap();
    assert_eq!((&*program.code.bytes, &program.problems[..]), (&[2, 0, 0x80, 0xbf][..], &[][..]));
    let span = source_span_with(source, Shape::Assembly, program.target.unwrap(), &choices.companions, 0..4);
    assert_eq!(source[span.unwrap()].trim_end(), "wait diff");

    choices.companions.files.push(("other/a.inc".into(), String::new()));
    assert!(open(Input::Text(source), &choices).unwrap().problems[0].message.contains("several of the given files"));
}

#[test]
fn an_edit_of_one_round_of_a_repeat_leaves_the_other_rounds() {
    let target = Target::parse("gfx942").unwrap();
    let longer = target.assemble("s_mov_b32 s0, 0x1234").bytes;
    let edited = rewrite(".rept 2\ns_mov_b32 s0, 1\n.endr", Shape::Assembly, target, 0..4, &longer);
    let code = gfxlens_input::read_text(&edited.text, Some(edited.shape), target).code;
    assert_eq!(*code.bytes, [longer, target.assemble("s_mov_b32 s0, 1").bytes].concat());
}

#[cfg(feature = "files")]
#[test]
fn what_a_linker_will_fill_in_is_not_replaced() {
    let file = std::fs::read(format!("{BUILT}/call.o")).unwrap();
    let program = open(Input::File(&file), &Choices::default()).unwrap();
    let patch = |source| program.patch(4, source, &Companions::default());
    assert!(patch("s_nop 0").unwrap_err().to_string().contains("a linker would write over the patch at 0x8"));
    assert_eq!(patch("s_add_u32 s4, s6, lit(0)").unwrap().bytes, [0x06, 0xff, 0x04, 0x80, 0, 0, 0, 0]);
}
