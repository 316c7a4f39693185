//! Each kind of fault gets its code, its bits and its nearest fix. llvm-mc refuses or changes every case here.

mod common;

use common::{decode, words};
use gfxlens::listing::{Code, Listing, Style};
use gfxlens::{Llvm, Status};

/// Target, dwords, code, the bits at fault, and the fix if there is one.
const CASES: &[(&str, &str, &str, &str, &str)] = &[
    ("gfx803", "7e000080", "ignored-bits", "8:0", "7e000000"),
    ("gfx803", "7e0272ff 12345678", "ignored-bits", "63:48", "7e0272ff 00005678"),
    ("gfx1030", "cc0f0001 18020702", "ignored-bits", "14", "cc0f4001 18020702"),
    ("gfx900", "7e021eff 3ff00000", "not-canonical", "8:0", "7e021ef2"),
    ("gfx1150", "dcc60000 007c0002", "not-in-llvm", "24:18", ""),
    ("gfx1310/64", "dbe80000 00000002", "unsupported-form", "25:18", ""),
    (
        "gfx1250",
        "cc350100 0200d530 cc331000 04a23108",
        "unsupported-modifier",
        "9:8",
        "cc350000 0200d530 cc331000 04a23108",
    ),
    ("gfx1030", "7e0202d1", "reserved-operand", "8:0", "7e0202d0"),
    ("gfx1100", "7e0202fb", "unavailable-operand", "8:0", "7e0202f3"),
    ("gfx803", "7e026e21", "wrong-register-class", "8:0", "7e026f21"),
    ("gfx1030", "be800403", "misaligned-tuple", "7:0", "be800402"),
    ("gfx90a", "7e021f03", "misaligned-tuple", "8:0", "7e021f02"),
    ("gfx1030", "7e021fff", "tuple-out-of-range", "8:0", "7e021ffe"),
    ("gfx900", "d1010001 000204ff 12345678", "literal-not-allowed", "40:32", "d1010001 000204fe"),
    ("gfx1250", "460088ff 40490fdb 00000000", "literal-not-allowed", "8:0", "460088fe 40490fdb 00000000"),
    ("gfx1030", "d76d8000 040e0501", "unsupported-modifier", "15", "d76d0000 040e0501"),
    ("gfx1250", "cc1f00b8 1c19e0e6", "ignored-bits", "59", "cc1f00b8 1419e0e6"),
    ("gfx1030", "7e021efa ff010102", "unsupported-form", "8:0", "7e021f02"),
    ("gfx900", "d9320000 00000002", "unsupported-form", "16", "d9330000 00000002"),
    ("gfx1030", "7e0202fa ff013002", "reserved-value", "48:40", "7e0202fa ff003002"),
    ("gfx900", "dc501000 01000002", "offset-range", "12", "dc500000 01000002"),
    ("gfx900", "d1010001 00000602", "constant-bus", "49:41", "d1010001 00000402"),
    ("gfx90a", "d3c10000 040a4320", "operand-overlap", "58:50", "d3c10000 04024320"),
    ("gfx1100", "c9080902 00000f06", "dual-bank", "40:32", "c9080902 00000f07"),
    ("gfx1100/64", "c9080902 00000f07", "dual-wave-size", "31:26", ""),
    ("gfx1030", "f1000308 00820004", "image-mask", "11:8", "f1000208 00820004"),
    ("gfx1030", "f0a8010a 00820004 08070605", "image-address", "2:1", "f0a80108 00820004"),
    ("gfx1100", "f0600104 00020004", "image-dimension", "4:2", "f060011c 00020004"),
    ("gfx1030", "bf109f07", "unknown-opcode", "22:16", ""),
    ("gfx1030", "fc000000", "unknown-encoding", "31:26", ""),
    ("gfx1100", "7e0002ff", "truncated", "31:0", ""),
];

#[test]
fn each_fault_gets_its_code_bits_and_fix() {
    let mut wrong = Vec::new();
    for (cpu, dwords, code, bits, fix) in CASES {
        let instruction = decode(cpu, dwords);
        let notes: Vec<_> = instruction.notes().iter().map(|note| (note.code, note.bits.to_string())).collect();
        let fixed = instruction.fix().map(|fixed| words(fixed.bytes())).unwrap_or_default();
        if notes != [(*code, bits.to_string())] || fixed != *fix {
            wrong.push(format!("{cpu} {dwords}, {instruction}: {notes:?}, fixed as {fixed}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_docs_list_exactly_the_codes_tested_here() {
    let docs = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/notes.md")).unwrap();
    let rows = docs.lines().map(|line| line.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect::<Vec<_>>());
    let listed: Vec<_> = rows.filter(|cells| cells.len() == 5).skip(2).map(|cells| (cells[1], cells[2])).collect();
    let mut tested: Vec<_> =
        CASES.iter().map(|(cpu, dwords, code, ..)| (*code, decode(cpu, dwords).status().name())).collect();
    assert!(tested.iter().all(|code| listed.contains(code)), "{tested:?}");
    tested.sort();
    tested.dedup();
    assert_eq!(tested.len(), listed.len());
}

#[test]
fn a_modifier_that_the_opcode_lacks_is_still_printed() {
    let instruction = decode("gfx1030", "d76d8000 040e0501");
    assert_eq!(
        (instruction.to_string().as_str(), instruction.status()),
        ("v_add3_u32 v0, v1, v2, v3 clamp", Status::Warning)
    );
    assert_eq!(instruction.notes()[0].message, "CLAMP (bit 15) is set, but v_add3_u32 has no clamp here.");
}

#[test]
fn an_unknown_opcode_names_the_processors_that_have_it() {
    let message = decode("gfx1030", "bf109f07").notes().remove(0).message;
    assert!(
        message.starts_with("SOPC has no opcode 0x10 on gfx1030. It is s_setvskip on gfx6, gfx7, gfx8, gfx9"),
        "{message}"
    );
}

#[test]
fn an_unknown_opcode_takes_its_true_length() {
    for dwords in
        ["d7ff0001 000204ff 12345678", "7e01feff 12345678", "7e01fefa ff00e402", "f3fc0104 00000000 00000000 00000000"]
    {
        let instruction = decode("gfx1030", &format!("{dwords} bf810000"));
        assert_eq!((words(instruction.bytes()).as_str(), instruction.status()), (dwords, Status::Invalid));
    }
}

#[test]
fn input_that_ends_early_says_how_much_is_missing() {
    let instruction = common::target("gfx1030").decode(&[0xff, 0x02, 0x00, 0x7e, 0x12]).unwrap();
    assert_eq!(instruction.to_string(), ".byte 0xff, 0x02, 0x00, 0x7e, 0x12");
    assert_eq!(
        instruction.notes()[0].message,
        "The input ends after 5 of the 8 bytes of v_mov_b32: 3 bytes are missing."
    );
}

/// LLVM 22's disassembler reads lanes that equal 255 as a literal's code, and swallows the next instruction.
#[test]
fn dpp8_has_two_dwords_whatever_its_lanes() {
    let instruction = decode("gfx1030", "7e02b8e9 0000ff02 bf810000");
    assert_eq!(instruction.to_string(), "v_ceil_f16_dpp v1, v2 dpp8:[7,7,3,0,0,0,0,0]");
    assert_eq!((instruction.size(), instruction.status()), (8, Status::Ok));
}

#[test]
fn literals_of_two_sizes_take_two_places_on_the_constant_bus() {
    let instruction = decode("gfx1250", "d64200d0 03fdfc66 00000045 00000000");
    assert!(instruction.notes().iter().any(|note| note.code == "constant-bus"), "{instruction}");
}

#[test]
fn from_gfx12_both_halves_of_a_dual_instruction_can_read_one_register() {
    // clang 23 writes the first for gfx1201: v_dual_mul_f32 v3, v3, v8 :: v_dual_mul_f32 v2, v2, v8. The second has v12.
    let status = |cpu, dwords| decode(cpu, dwords).status();
    assert_eq!(status("gfx1201", "c8c61103 03021102"), Status::Ok);
    assert_eq!(status("gfx1201", "c8c61103 03021902"), Status::Warning);
    assert_eq!(status("gfx1100", "c8c61103 03021102"), Status::Warning);
}

#[test]
fn part_of_a_literal_that_is_not_allowed_is_left_to_the_next_row() {
    let target = common::target("gfx700");
    let alone = decode("gfx700", "02ff7aff");
    assert_eq!(alone.to_string(), "v_readlane_b32 exec_hi, literal, 61");
    assert_eq!(target.decode(&[0xff, 0x7a, 0xff, 0x02, 0x7c]).unwrap().to_string(), alone.to_string());
}

#[test]
fn either_versions_filler_is_ok_and_each_assembler_writes_its_own() {
    let cases = [
        ("gfx1100", "v_mul_lo_u32 v2, s5, v5", ["d72c0002 00020a05", "d72c0002 02020a05"]),
        ("gfx1250", "v_wmma_ld_scale16_paired_b64 52, v[4:5]", ["cc3a0000 040208b4", "cc3a0000 020208b4"]),
    ];
    for ((cpu, text, both), llvm) in cases.into_iter().flat_map(|case| [(case, Llvm::V22), (case, Llvm::V23)]) {
        let (target, own) = (common::target(cpu).with_llvm(llvm), both[usize::from(llvm == Llvm::V23)]);
        assert_eq!(words(&target.assemble(text).bytes), own);
        for dwords in both {
            let code = common::bytes(dwords);
            let instruction = target.decode(&code).unwrap();
            assert_eq!((instruction.status(), instruction.fix()), (Status::Ok, None));
            assert_eq!(words(instruction.reencoded().unwrap().bytes()), own);
            let plain = Listing::new(Code::new(&code, 0), target).to_text(Style::Plain);
            assert_eq!(target.assemble(&plain).bytes, code, "{plain}");
        }
    }
}

#[test]
fn other_filler_keeps_its_status_but_is_no_concern() {
    for dwords in ["cc28009e 18033dc8", "d0314000 00000000 7c7c2420"] {
        let instruction = decode("gfx1250", dwords);
        assert_eq!((instruction.status(), instruction.concern()), (Status::Note, Status::Ok));
        let listing = Listing::new(Code::new(instruction.bytes(), 0), instruction.target()).to_text(Style::Columns);
        assert!(!listing.contains("note"), "{listing}");
    }
    // A reserved bit, and a modifier that is set for nothing.
    for dwords in ["7e030302", "d5034001 00020702"] {
        assert_eq!(decode("gfx1200", dwords).concern(), Status::Note, "{dwords}");
    }
}

/// AMD's manual for CDNA 5 says that a scalar source of packed 32-bit math is one SGPR, used twice.
#[test]
fn the_high_half_of_a_packed_scalar_is_ignored_when_read_and_refused_when_written() {
    let instruction = decode("gfx1250", "cc1f44be 9f58cdbe");
    assert_eq!(instruction.concern(), Status::Note);
    assert!(instruction.target().assemble(&instruction.to_string()).errors[0].message.contains("both halves"));
}

#[test]
fn an_opcode_that_only_amd_documents_is_decoded_with_a_note() {
    for (cpu, dwords, text) in [
        ("gfx1150", "e0c40000 80000000", "buffer_load_lds_b32 off, s[0:3], 0"),
        ("gfx1100", "d5820004 00000102", "v_readfirstlane_b32 s4, v2"),
        ("gfx950", "bf9f0001", "s_set_valu_coexec_mode 0x1"),
        ("gfx900", "f1280100 00400004", "image_gather4h_pck v0, v4, s[0:7], s[8:11] dmask:0x1"),
    ] {
        let instruction = decode(cpu, dwords);
        assert_eq!((instruction.to_string().as_str(), instruction.notes()[0].code), (text, "not-in-llvm"));
    }
}

#[test]
fn a_matrix_of_four_registers_spells_its_constant_as_a_float() {
    for (cpu, end) in [("gfx1100", ", 0.15915494309189532"), ("gfx1100/64", ", 0.15915494")] {
        let instruction = decode(cpu, "cc404000 1be21904");
        assert!(instruction.to_string().ends_with(end), "{instruction}");
        assert_eq!(instruction.target().assemble(&instruction.to_string()).bytes, instruction.bytes());
    }
}
