//! Fields have AMD's names and true meanings, and tokens know their fields.

mod common;

use common::decode;
use gfxlens::{Field, Generation, Processor, Role, Status, Target, Token, TokenKind, WaveSize, atlas};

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
        ("gfx950", "d2340101 44120702", "BITOP3 60:59,10:8,63:61 = 0xa: bitop3:10: computes ~S0 & S2"),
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

fn meaning(cpu: &str, text: &str, name: &str) -> (String, &'static str) {
    let target = common::target(cpu);
    let instruction = target.decode(&target.assemble(text).bytes).unwrap_or_else(|| panic!("{text}"));
    let field = instruction.fields().into_iter().find(|field| field.name == name).unwrap();
    (field.meaning, field.doc)
}

#[test]
fn a_value_says_what_happens() {
    let mfma = "v_mfma_f32_4x4x1_16b_f32 a[0:3], v0, v1, a[0:3] cbsz:2 blgp:5";
    for (cpu, text, field, expected) in [
        ("gfx1100", "s_clause 0x1", "SIMM16", "0x1: the next 2 instructions are a clause"),
        (
            "gfx1100",
            "s_clause 0x407",
            "SIMM16",
            "0x407: the next 8 instructions are a clause, with a break after every 4",
        ),
        ("gfx900", "s_sleep 2", "SIMM16", "2: sleeps for up to 128 clocks"),
        ("gfx1200", "s_sleep 0x8000", "SIMM16", "0x8000: sleeps until it is woken"),
        (
            "gfx1200",
            "s_wait_loadcnt_dscnt 0x102",
            "SIMM16",
            "0x102: waits until at most 1 loads and 2 LDS operations are left",
        ),
        ("gfx1200", "s_waitcnt vmcnt(2)", "VMCNT", "vmcnt(2): ignored, since the wave waits for everything"),
        ("gfx900", "s_movk_i32 s0, 0xfffe", "SIMM16", "0xfffe: the signed integer -2"),
        (
            "gfx900",
            "v_mov_b32 v0, v1 row_shr:1 row_mask:0xa",
            "ROW_MASK",
            "row_mask:0xa: the rows that are written: 1 and 3",
        ),
        ("gfx942", mfma, "CBSZ", "cbsz:2: one block's A is broadcast to each group of 4 blocks"),
        ("gfx942", mfma, "BLGP", "blgp:5: lanes 16-31 of B are broadcast to the others"),
        (
            "gfx942",
            "v_cvt_sr_fp8_f32 v0, v1, v2 op_sel:[0,0,0,1]",
            "OPSEL",
            "op_sel:[0,0,0,1]: writes byte 2 of the destination",
        ),
        ("gfx900", "ds_read2_b64 v[0:3], v4 offset1:3", "OFFSET1", "offset1:3: adds 24 bytes to this address"),
        ("gfx900", "ds_read_b32 v0, v4 offset:258", "OFFSET0", "offset:258: adds 258 bytes to the address"),
        ("gfx900", "global_load_dword v0, v[0:1], off offset:-8", "OFFSET", "offset:-8: adds -8 bytes to the address"),
        ("gfx700", "s_load_dword s0, s[0:1], 0x4", "OFFSET", "0x4: adds 4 dwords to the address"),
    ] {
        assert_eq!(meaning(cpu, text, field).0, expected);
    }
}

#[test]
fn a_fields_sentence_depends_on_the_opcode_and_the_generation() {
    for (cpu, text, field, expected) in [
        ("gfx1100", "v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[16:23], v[0:7]", "NEG_HI", "absolute value of C"),
        ("gfx1100", "v_pk_add_f16 v0, v1, v2", "NEG_HI", "for the high result"),
        ("gfx942", "v_smfmac_f32_16x16x32_f16 a[0:3], v[0:1], v[2:5], v6", "CBSZ", "Never broadcasts"),
        ("gfx900", "global_store_dword v[0:1], v2, off", "GLC", "level-1 cache"),
        ("gfx900", "global_load_dword v2, v[0:1], off", "GLC", "load miss"),
        ("gfx1100", "s_waitcnt expcnt(0)", "EXPCNT", "parameter"),
    ] {
        let doc = meaning(cpu, text, field).1;
        assert!(doc.contains(expected), "{text}: {doc}");
    }
}

#[test]
fn a_description_is_that_of_the_processor_and_of_both_halves() {
    let description = |cpu, words| decode(cpu, words).description().unwrap();
    assert!(
        description("gfx1200", "bf890000").contains("ignored")
            && !description("gfx1100", "bf890000").contains("ignored")
    );
    let pair = description("gfx1100", "c8c80902 00000f07");
    assert_eq!(pair, "Issues two operations together. X: Multiplies two 32-bit floats. Y: Adds two 32-bit floats.");
    assert_eq!(decode("gfx1100", "ffffffff").description(), None);
}

/// An echo is one word, such as `0x1` or `cbsz:1`.
#[test]
fn no_meaning_only_repeats_the_value() {
    // Registers, and the names of formats and versions, say what they are.
    let is_a_name = |field: &Field| {
        matches!(field.role, Role::Format | Role::Opcode | Role::Unused)
            || ["FORMAT", "DFMT", "NFMT", "VERSION"].contains(&field.name)
    };
    let (mut rng, mut echoes) = (fastrand::Rng::with_seed(1), std::collections::BTreeMap::new());
    for target in Generation::all().map(|generation| Target::new(generation.representative())) {
        for form in atlas::layouts(target).iter().flat_map(atlas::Layout::forms) {
            // Comparisons and extensions are many, and alike.
            if (form.extension().is_some() || form.mnemonic().contains("_cmp")) && rng.u8(..16) != 0 {
                continue;
            }
            let example = form.example();
            let mut bytes = [example.bytes(), &[0; 8]].concat();
            let values =
                example.fields().into_iter().filter(|field| matches!(field.role, Role::Modifier | Role::Literal));
            if let Some(field) = rng.choice(values.collect::<Vec<_>>()) {
                field.bits.write(&mut bytes, rng.u64(..));
            }
            let case = target.decode(&bytes).filter(|case| case.status() == Status::Ok).unwrap_or(example);
            let (fields, tokens) = (case.fields(), case.tokens());
            for (index, field) in fields.iter().enumerate().filter(|(_, field)| !is_a_name(field)) {
                let is_register = |token: &Token| token.fields.contains(&index) && token.kind == TokenKind::Operand;
                let is_register =
                    matches!(field.role, Role::Source | Role::Destination) && tokens.iter().any(is_register);
                if !is_register
                    && !field.meaning.contains(' ')
                    && !["none", "off", "on", "x", "y", "z", "w"].contains(&&*field.meaning)
                {
                    echoes
                        .entry((field.name, field.meaning.replace(char::is_numeric, "")))
                        .or_insert(format!("{:?}: {case}", target.processor()));
                }
            }
        }
    }
    assert!(echoes.is_empty(), "{echoes:#?}");
}
