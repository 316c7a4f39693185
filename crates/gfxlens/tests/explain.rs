//! Fields have AMD's names and true meanings, and tokens know their fields.

mod common;

use common::decode;
use gfxlens::{Processor, Role, Target, WaveSize};

/// Each field as `NAME bits = value: meaning`.
fn fields(cpu: &str, words: &str) -> Vec<String> {
    decode(cpu, words)
        .fields()
        .iter()
        .map(|field| format!("{} {} = {:#x}: {}", field.name, field.bits, field.value, field.meaning))
        .collect()
}

#[test]
fn vop1_with_a_literal() {
    let expected = [
        "ENCODING 31:25 = 0x3f: VOP1",
        "VDST 24:17 = 0x7: v7",
        "OP 16:9 = 0x1: v_mov_b32",
        "SRC0 8:0 = 0xff: the literal that follows",
        "LITERAL 63:32 = 0x3e99999a: 0x3e99999a, the integer 1050253722 or the float 0.3",
    ];
    assert_eq!(fields("gfx1030", "7e0e02ff 3e99999a"), expected);
}

#[test]
fn meanings_follow_the_opcode_and_the_generation() {
    for (cpu, words, field) in [
        ("gfx1030", "d54b0003 84101307", "NEG 63:61 = 0x4: negates v4"),
        ("gfx700", "d2960803 04101307", "CLAMP 11 = 0x1: clamp: on"),
        ("gfx803", "d1cb8003 04101307", "CLAMP 15 = 0x1: clamp: on"),
        ("gfx1030", "d70f0401 00020702", "SDST 14:8 = 0x4: s4"),
        ("gfx1030/64", "d70f0401 00020702", "SDST 14:8 = 0x4: s[4:5]"),
        ("gfx1030", "d5030001 00020702", "SRC2 58:50 = 0x0: not used by this instruction"),
        ("gfx1030", "7e0202fa ff010102", "SRC0 8:0 = 0xfa: a DPP dword follows"),
        ("gfx1030", "7e0202fa ff010102", "SRC0 39:32 = 0x2: v2"),
        ("gfx1030", "bf8c0f72", "VMCNT 15:14,3:0 = 0x2: vmcnt(2): waits until at most 2 are left"),
        ("gfx1030", "bf82fffe", "SIMM16 15:0 = 0xfffe: 2 dwords before the start of the next instruction"),
        ("gfx1030", "f080010a 00820102 00000009", "ADDR1 71:64 = 0x9: v9"),
        ("gfx950", "d2340101 44120702", "BITOP3 60:59,10:8,63:61 = 0xa: bitop3:10"),
        ("gfx1100", "c9080902 00000f07", "VDSTY 55:49 = 0x0: v1"),
        ("gfx1200", "ee050004 00000001 00000002", "SADDR 6:0 = 0x4: s[4:5]"),
    ] {
        assert!(fields(cpu, words).iter().any(|own| own == field), "{field} is not in {:#?}", fields(cpu, words));
    }
}

#[test]
fn a_token_lights_the_fields_that_it_spells() {
    let instruction = decode("gfx1030", "d54b0003 84101307");
    let (fields, tokens) = (instruction.fields(), instruction.tokens());
    let spelled = |text: &str| {
        let token = tokens.iter().find(|token| token.text == text).unwrap();
        (token.role, token.fields.iter().map(|index| fields[*index].name).collect::<Vec<_>>())
    };
    assert_eq!(spelled("v_fma_f32"), (Role::Opcode, vec!["OP"]));
    assert_eq!(spelled("v3"), (Role::Destination, vec!["VDST"]));
    assert_eq!(spelled("-v4"), (Role::Source, vec!["NEG", "SRC2"]));
}

#[test]
fn choices_are_the_named_values_of_a_field() {
    let instruction = decode("gfx900", "020206f9 06061602");
    let field = instruction.fields().into_iter().find(|field| field.name == "DST_SEL").unwrap();
    let labels: Vec<String> = instruction.choices(&field).into_iter().map(|choice| choice.label).collect();
    assert_eq!(labels, ["BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"]);
}

#[test]
fn the_older_spelling_never_hides_a_high_half() {
    let text = |words| common::target("gfx1100").with_true16(false).decode(&common::bytes(words)).unwrap().to_string();
    assert_eq!(text("7f043902"), "v_mov_b16_e32 v2.h, v2");
    assert_eq!(text("d6484801 04120702"), "v_fma_f16 v1, v2, v3, v4 op_sel:[1,0,0,1]");
}

#[test]
fn targets_are_found_by_alias_id_and_elf_number() {
    assert_eq!(Target::parse("TONGA").unwrap().processor().name(), "gfx802");
    assert_eq!(Target::parse("gfx90a:sramecc+:xnack-").unwrap().wave(), WaveSize::Wave64);
    assert_eq!(Processor::from_elf_machine(0x41), Processor::find("gfx1100"));
    assert_eq!(
        Target::parse("gfx1O30").unwrap_err().to_string(),
        "there is no processor named `gfx1O30`; did you mean gfx1030?"
    );
    let no_wave32 = Target::parse("gfx900").unwrap().with_attributes("+wavefrontsize32");
    assert_eq!(no_wave32.unwrap_err().to_string(), "gfx900 has no wave32 mode");
}

#[test]
fn the_docs_list_every_processor() {
    let docs = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/targets.md")).unwrap();
    for processor in Processor::all() {
        assert!(docs.contains(&format!("| `{}` |", processor.name())), "{processor:?}");
    }
}
