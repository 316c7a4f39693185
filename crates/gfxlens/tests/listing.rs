//! What a listing adds to single instructions, and which GPU code is for.

use gfxlens::listing::{Code, Listing, Style, Symbol};
use gfxlens::{Processor, Target, WaveSize, descriptor::KernelDescriptor, identify};

const NOP: u32 = 0xbf80_0000;
const END_GFX10: u32 = 0xbf81_0000;

fn code(words: &[u32]) -> Code<'static> {
    Code::new(words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>(), 0x100)
}

fn target(name: &str) -> Target {
    Target::parse(name).unwrap()
}

fn squeezed(text: &str) -> Vec<String> {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn only_a_branch_to_the_start_of_an_instruction_gets_a_label() {
    let listing =
        Listing::new(code(&[0xbf82_0002, 0xbf82_0002, 0xbf82_0040, 0x7e0e_02ff, 0x3e99_999a]), target("gfx1030"));
    let branches: Vec<_> =
        listing.rows(0..3).map(|row| listing.branch(&row).map(|to| (to.address, to.offset))).collect();
    assert_eq!(branches, [Some((0x10c, Some(12))), Some((0x110, None)), Some((0x20c, None))]);
    assert_eq!(listing.labelled_rows(), [0, 3]);
    assert_eq!(
        squeezed(&listing.to_text(Style::Columns)),
        [
            "0100: bf820002 s_branch BB0",
            "0104: bf820002 s_branch 2",
            "0108: bf820040 s_branch 64",
            "BB0:",
            "010c: 7e0e02ff 3e99999a v_mov_b32_e32 v7, 0x3e99999a"
        ]
    );
}

#[test]
fn runs_fold_up_to_a_label() {
    let listing = Listing::new(code(&[0xbf82_0003, NOP, NOP, NOP, NOP, NOP, END_GFX10]), target("gfx1030"));
    assert_eq!(listing.runs(), [1..4, 4..6]);
    assert_eq!(
        squeezed(&listing.to_text(Style::Aco)),
        [
            "s_branch BB0 ; bf820003",
            "s_nop 0 ; bf800000",
            "(then repeated 2 times)",
            "BB0:",
            "s_nop 0 ; bf800000",
            "(then repeated 1 times)",
            "s_endpgm ; bf810000"
        ]
    );
}

#[test]
fn any_row_can_be_reached_and_any_cut_gives_the_same_text() {
    let words = [0xbf82_0003, NOP, NOP, NOP, NOP, 0x7e0e_02ff, 0x3e99_999a].repeat(20);
    let listing = Listing::new(code(&words), target("gfx1030"));
    assert_eq!((listing.len(), listing.row(119).unwrap().offset, listing.row(120)), (120, 552, None));
    assert_eq!((listing.index_at(559), listing.index_at(560)), (Some(119), None));
    for (style, step) in Style::ALL.into_iter().flat_map(|style| [1, 2, 7, 33].map(|step| (style, step))) {
        let mut pieces = vec![];
        (0..listing.len()).step_by(step).for_each(|start| listing.write(style, start..start + step, &mut pieces));
        assert_eq!(String::from_utf8(pieces).unwrap(), listing.to_text(style));
    }
}

#[test]
fn a_kernel_is_read_with_its_own_wave_size() {
    let mut code = code(&[0x7d84_0300, 0x7d84_0300]);
    let mut kernel = Symbol::new("wide\x1b[2J", 0);
    (kernel.size, kernel.wave) = (Some(4), Some(WaveSize::Wave64));
    code.symbols.push(kernel);
    let listing = Listing::new(code, target("gfx1030"));
    let texts: Vec<_> = listing.rows(0..2).map(|row| row.instruction.to_string()).collect();
    assert_eq!(texts, ["v_cmp_eq_u32_e32 vcc, v0, v1", "v_cmp_eq_u32_e32 vcc_lo, v0, v1"]);
    assert_eq!(listing.label(0).unwrap(), "wide\u{fffd}[2J");
}

#[test]
fn zeros_are_filler_only_after_a_function_ends() {
    let mut code = code(&[0, END_GFX10, 0]);
    code.symbols.push(Symbol::new("f", 0));
    code.symbols[0].size = Some(8);
    let listing = Listing::new(code, target("gfx900"));
    assert_eq!(listing.rows(0..3).map(|row| listing.is_filler(&row)).collect::<Vec<_>>(), [false, false, true]);
}

#[test]
fn a_register_bank_holds_to_the_end_of_its_block() {
    let words = [0xbf86_0041, 0x7e02_0302, 0xbfa1_0000, 0x7e02_0302];
    let listing = Listing::new(code(&words), target("gfx1250"));
    let real: Vec<_> = listing.rows(0..4).map(|row| row.real_registers()).collect();
    assert_eq!(real, [None, Some("v_mov_b32_e32 v1 /*v257*/, v2 /*v258*/".into()), None, None]);
}

#[test]
fn the_end_of_a_program_tells_generations_apart() {
    let program = code(&[0x7e0e_02ff, 0x3e99_999a, 0xd54b_0003, 0x8410_1307, END_GFX10, 0xbf9f_0000]);
    let best = &identify::rank(&program)[0];
    assert!(best.processors.iter().all(|processor| processor.name().starts_with("gfx10")), "{best:?}");
    assert_eq!((best.score, best.instructions), (1000, 3));
    assert_eq!(identify::suggest(&program, target("gfx1030")), None);
    assert_eq!(identify::suggest(&program, target("gfx1100")).unwrap().processor.generation().name(), "gfx10.3");
    assert_eq!(identify::suggest(&code(&[0xd76d_8000, 0x040e_0501]), target("gfx1030")), None);

    let swapped = code(&[0xff02_0e7e, 0x9a99_993e, 0x0300_4bd5, 0x0713_1084, 0x0000_81bf]);
    let suggestion = identify::suggest(&swapped, target("gfx1030")).unwrap();
    assert_eq!((suggestion.processor.name(), suggestion.swap_bytes), ("gfx1030", true));

    let readings = identify::readings(&END_GFX10.to_le_bytes());
    let texts: Vec<_> = readings.iter().map(|own| (own.instruction.to_string(), own.generations[0].name())).collect();
    assert_eq!(texts[..2], [("s_endpgm".into(), "gfx6"), ("s_setkill 0".into(), "gfx11")]);
}

#[test]
fn a_descriptor_is_tiled_on_every_processor() {
    for processor in Processor::all() {
        let fields = KernelDescriptor::new([0xff; 64], processor).fields();
        for bit in 0..512 {
            assert_eq!(fields.iter().filter(|field| field.bits.contains(bit)).count(), 1, "{} {bit}", processor.name());
        }
    }
}
