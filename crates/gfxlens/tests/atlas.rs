//! The atlas against facts from AMD's manuals, and against the decoder.

use gfxlens::atlas::{self, ChangeKind, Index, Kind, Operation, Subject};
use gfxlens::{Generation, Status, Target, WaveSize};

fn target(name: &str) -> Target {
    Target::parse(name).unwrap()
}

fn generation(name: &str) -> Generation {
    Generation::find(name).unwrap()
}

fn representatives() -> impl Iterator<Item = Target> {
    Generation::all().map(|generation| Target::new(generation.representative()))
}

#[test]
fn every_form_has_a_legal_example_of_itself() {
    let mut faults = Vec::new();
    for target in representatives() {
        for form in Index::new(target).search("").iter().flat_map(|entry| &entry.forms) {
            let example = form.example();
            let is_itself =
                example.mnemonics().any(|name| name == form.mnemonic()) && example.encoding() == Some(form.encoding());
            // The long form of v_nop has only a note: its text is that of the short one.
            if example.status() > Status::Note || !is_itself {
                faults.push(format!("{} {} {}: {example}", target.processor().name(), form.label(), form.mnemonic()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_layout_covers_its_bits_once_and_its_example_has_its_fields() {
    for layout in representatives().flat_map(atlas::layouts) {
        for layout in layout.variants().into_iter().chain([layout]) {
            for bit in 0..layout.size as u16 * 8 {
                let covering = layout.fields.iter().filter(|field| field.bits.contains(bit));
                assert_eq!(covering.count(), 1, "bit {bit} of {}", layout.name);
            }
            let example = layout.example();
            assert_eq!(example.status(), Status::Ok, "{example}");
            if layout.kind != Kind::Encoding {
                let names: Vec<_> = example.fields().iter().map(|field| field.name).collect();
                assert!(layout.fields.iter().all(|field| names.contains(&field.name)), "{} in {example}", layout.name);
            }
        }
    }
}

#[test]
fn the_prefixes_of_gfx8_are_those_of_the_manual() {
    let prefixes = atlas::prefixes(&atlas::layouts(target("gfx803")));
    let rows: Vec<_> = prefixes.iter().map(|prefix| format!("{} {}", prefix.digits, prefix.layout.name)).collect();
    let expected = "0 VOP2, 0111110 VOPC, 0111111 VOP1, 10 SOP2, 1011 SOPK, 101111101 SOP1, 101111110 SOPC, 101111111 SOPP, \
                    110000 SMEM, 110001 EXP, 110100 VOP3, 110101 VINTRP, 110110 DS, 110111 FLAT, 111000 MUBUF, \
                    111010 MTBUF, 111100 MIMG";
    assert_eq!(rows.join(", "), expected);
}

#[test]
fn the_operand_codes_run_from_0_to_511() {
    for target in representatives() {
        assert!(atlas::operand_codes(target).into_iter().flat_map(|run| run.codes).eq(0..512));
    }
    let codes = atlas::operand_codes(target("gfx1030"));
    let run = |code| codes.iter().find(|run| run.codes.contains(&code)).unwrap();
    assert_eq!([0, 106, 125, 200, 242].map(|code| &run(code).text), ["s0 … s105", "vcc_lo", "null", "-1 … -16", "1.0"]);
    assert_eq!([233, 249, 250, 255].map(|code| run(code).layout.unwrap()), ["DPP8", "SDWA", "DPP", "literal"]);
}

#[test]
fn an_extension_word_says_what_announces_it_and_names_its_values() {
    let sdwa = atlas::layout(target("gfx803"), "sdwa").unwrap();
    assert_eq!(sdwa.announcement(), "It follows the instruction when SRC0 is 249 (0xf9).");
    let (_, selects) = sdwa.named_values().into_iter().find(|(field, _)| field == "DST_SEL").unwrap();
    assert_eq!(selects.len(), 7);
    assert!(selects[5].label.contains("WORD_1"));
}

#[test]
fn the_search_takes_names_former_names_numbers_and_descriptions() {
    let index = Index::new(target("gfx1100"));
    let first = |query| index.search(query).first().map(|entry| entry.mnemonic);
    assert_eq!(first("V_ADD_F32_e64 v0, v1, v2"), Some("v_add_f32"));
    assert_eq!(first("global_load_dword"), Some("global_load_b32"));
    assert_eq!(first("sopp 48"), Some("s_endpgm"));
    assert_eq!(first("VOP3 0x213"), Some("v_fma_f32"));
    assert_eq!(first("reverses bits 64-bit"), Some("s_brev_b64"));
    assert_eq!(first("v_mac_f32"), Some("v_mac_f32"), "gfx10.1 was the last to have it");
    assert_eq!(first("é nothing"), None);
}

#[test]
fn a_name_that_changed_hands_means_what_it_means_on_the_target() {
    let names = |processor| Operation::find("v_add_u32", target(processor)).unwrap().names().to_vec();
    assert_eq!(names("gfx803"), ["v_add_i32", "v_add_u32", "v_add_co_u32"]);
    assert_eq!(names("gfx900"), ["v_add_u32", "v_add_nc_u32"]);
}

#[test]
fn clamp_moved_between_gfx7_and_gfx8() {
    let stages = Subject::Layout("VOP3").between(generation("gfx7"), generation("gfx8"));
    let change = stages[1].change_to("CLAMP").unwrap();
    assert_eq!((change.kind, &*change.sentence), (ChangeKind::Moved, "CLAMP was bit 11 and is now bit 15."));
    assert_eq!(stages[1].change_to("VDST"), None);
}

#[test]
fn global_load_dword_was_renamed_and_lost_glc_by_gfx12() {
    let load = Operation::find("global_load_dword", target("gfx1200")).unwrap();
    let stages = Subject::Operation(&load, None).between(generation("gfx9"), generation("gfx12"));
    let sentences: Vec<_> = stages[1].changes.iter().map(|change| &*change.sentence).collect();
    for expected in [
        "global_load_dword is now global_load_b32.",
        "The encoding was GLOBAL and is now VGLOBAL.",
        "OFFSET (bits 12:0) is now IOFFSET (bits 95:72).",
        "GLC was bit 16; its job passes to TH and SCOPE.",
    ] {
        assert!(sentences.contains(&expected), "{expected} is not in {sentences:?}");
    }
}

#[test]
fn a_timeline_groups_equal_generations_and_forks_at_gfx9() {
    let stages = Subject::Layout("VOP3").timeline();
    let spans: Vec<_> = stages.iter().map(|stage| atlas::span(&stage.generations)).collect();
    assert_eq!(spans, ["gfx6, gfx7", "gfx8", "gfx9–cdna4", "gfx10.1–gfx13"]);
    assert_eq!(stages[3].baseline, Some(generation("gfx9")));
}

#[test]
fn a_pair_in_a_wave_of_64_keeps_its_example_and_gets_a_warning() {
    let example = |target| atlas::layout(target, "VOPD").unwrap().example();
    let wide = example(target("gfx1100").with_wave(WaveSize::Wave64));
    assert_eq!((wide.bytes(), wide.status()), (example(target("gfx1100")).bytes(), Status::Warning));
}

#[test]
fn the_search_knows_what_people_call_instructions() {
    let index = Index::new(target("gfx1030"));
    for (query, name) in [
        ("multiply", "v_mul_f32"),
        ("Fused multiply-add", "v_fma_f32"),
        ("popcount", "v_bcnt_u32_b32"),
        ("compare and swap", "ds_cmpst_b32"),
        ("move", "v_mov_b32"),
        ("square root", "v_sqrt_f32"),
        ("multiply 64-bit floats", "v_mul_f64"),
    ] {
        assert!(index.search(query).iter().take(8).any(|entry| entry.mnemonic == name), "{query}");
    }
}

#[test]
fn a_generation_is_found_by_family_title_or_processor() {
    let found =
        ["gfx10", "GFX11", "rdna2", "CDNA 3", "gfx90a", "gfx1"].map(|name| Some(atlas::generation(name)?.name()));
    assert_eq!(found, [Some("gfx10.1"), Some("gfx11"), Some("gfx10.3"), Some("cdna3"), Some("cdna2"), None]);
}

#[test]
fn where_an_instruction_is_missing_its_name_can_mean_another() {
    let add = Operation::find("v_add_u32", target("gfx900")).unwrap();
    let (name, other) = add.namesake_in(generation("gfx8")).unwrap();
    assert_eq!((name, other.names().last()), ("v_add_u32", Some(&"v_add_co_u32")));
    assert_eq!(add.namesake_in(generation("gfx7")), None);
}

/// From the tables of temporal hints in AMD's RDNA 4 manual, in LLVM's names.
#[test]
fn a_temporal_hint_is_listed_with_the_scopes_that_give_it_its_name() {
    let lists = atlas::layout(target("gfx1200"), "VBUFFER").unwrap().named_values();
    let names: Vec<_> =
        lists.iter().flat_map(|list| &list.1).map(|choice| format!("{} {}", choice.value, choice.label)).collect();
    for expected in [
        "1 TH_LOAD_NT",
        "3 TH_LOAD_LU (with SCOPE_CU, SCOPE_SE, SCOPE_DEV)",
        "3 TH_LOAD_BYPASS (with SCOPE_SYS)",
        "3 TH_STORE_BYPASS (with SCOPE_SYS)",
        "4 TH_ATOMIC_CASCADE_RT (with SCOPE_DEV, SCOPE_SYS)",
    ] {
        assert!(names.iter().any(|name| name == expected), "{expected} is not in {names:?}");
    }
}

#[test]
fn a_dual_encoding_says_which_opcodes_add_a_literal_and_which_are_y_only() {
    let expected =
        ["Opcode 1 or 2 always adds a literal dword, whatever the sources are.", "Opcode 16, 17 or 18 can be Y only."];
    assert_eq!(atlas::layout(target("gfx1100"), "VOPD").unwrap().exceptions(), expected);
}

#[test]
fn a_scaled_product_is_told_from_a_lone_scale_by_its_third_dword() {
    let prefixes = atlas::prefixes(&atlas::layouts(target("gfx950")));
    let scaled = prefixes.iter().find(|prefix| prefix.layout.name == "VOP3PX2").unwrap();
    assert_eq!(scaled.condition, "SCALE_OP (22:16) = 0x2c, ENCODING (95:87) = 0x1a7, OP (86:80) = 45 or 46");
}

#[test]
fn the_search_follows_the_direction_of_a_conversion() {
    let index = Index::new(Target::parse("gfx1100").unwrap());
    let place = |query, name| index.search(query).iter().position(|entry| entry.mnemonic == name).unwrap();
    assert!(place("float to int", "v_cvt_i32_f32") < place("float to int", "v_cvt_f32_i32"));
    assert!(place("int to float", "v_cvt_f32_i32") < place("int to float", "v_cvt_i32_f32"));
}
