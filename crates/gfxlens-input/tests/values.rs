//! Descriptors and status words as people paste them, alone and in dumps of waves.

use gfxlens::record::{Record, Value};
use gfxlens_input::{Choices, Input, Program, Shape, open, rewrite_value, split_record};

const UMR: &str = include_str!("../../../tests/dumps/umr.txt");
const AGENT: &str = include_str!("../../../tests/dumps/debug-agent.txt");

fn program(cpu: &str, record: &str, text: &str) -> Program<'static> {
    let mut choices = Choices::default();
    (choices.gpu, choices.record) = (Some(cpu.into()), Record::find(record));
    open(Input::Text(text), &choices).unwrap().into_owned()
}

fn values(record: &str, text: &str) -> Result<Vec<Value>, String> {
    let program = program("gfx900", record, text);
    assert_eq!(program.problems, [], "{text}");
    program.values(Record::find(record).unwrap()).map_err(|error| error.to_string())
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Each wave's name, PC and instruction, and a line for each of its values.
fn waves(program: &Program) -> Vec<String> {
    let (code, target) = (&program.code, program.target.unwrap());
    let mut lines = vec![];
    for wave in &program.waves {
        let mnemonic = wave.instruction(code, target).and_then(|own| own.mnemonic()).unwrap_or("-");
        lines.push(format!("{} {:x?} {mnemonic}", wave.name, wave.pc));
        for held in wave.values(code, target) {
            let said = held.value.map(|value| value.summary().first().map(|line| line.1.clone()).unwrap_or_default());
            lines.push(format!("{}: {}", held.name, said.unwrap_or_else(|reason| reason)));
        }
    }
    lines
}

#[test]
fn a_descriptor_reads_the_same_however_a_tool_prints_it() {
    let texts = [
        "00001000 00000000 00000040 00027fac",
        "0x1000, 0, 0x40, 0x27fac",
        "\u{feff}[   8..  11] = { 00001000, 00000000, 00000040, 00027fac }\r\n",
        "s0: 0x00001000    s1: 0x00000000\ns2: 0x00000040    s3: 0x00027FAC",
        "s[8:11] = 00001000 00000000 00000040 00027fac",
        "$1 = {0x1000, 0x0, 0x40, 0x27fac}",
        "uint32_t srd[4] = {4096, 0, 64, 163756};",
        "00000000: 00 10 00 00 00 00 00 00 40 00 00 00 ac 7f 02 00",
    ];
    for text in texts {
        assert_eq!(values("buffer", text).unwrap()[0].bytes(), bytes(&[0x1000, 0, 0x40, 0x27fac]), "{text}");
    }
}

#[test]
fn a_register_is_a_whole_dword_and_is_picked_from_among_its_neighbours() {
    for text in
        ["0xc", "0000000c", "MODE=0xc", "m0: 00000001  status: 00012461\nixSQ_WAVE_MODE: 0000000c | trapsts: 20000000"]
    {
        assert_eq!(
            values("mode", text).unwrap().iter().map(|own| own.bytes().to_vec()).collect::<Vec<_>>(),
            [bytes(&[12])],
            "{text}"
        );
    }
    assert!(program("gfx900", "mode", "960").problems[0].message.contains("put 0x before it"));
}

#[test]
fn a_wrong_length_or_processor_is_named() {
    assert_eq!(
        values("buffer", "00001000 00000000 00000040").unwrap_err(),
        "Each `buffer` has 4 dwords, but the input has 3 dwords."
    );
    assert_eq!(values("hw_id1", "00000001").unwrap_err(), "gfx900 has no HW_ID1. It has HW_ID instead.");
    assert_eq!(values("sampler", &"00000000 ".repeat(8)).unwrap().len(), 2);
    assert_eq!(values("image", &"00000000 ".repeat(4)).unwrap().len(), 1);
}

#[test]
fn a_descriptor_that_is_taken_for_code_gets_advice_and_no_other_gpu() {
    let program = program("gfx1030", "", "00001000 00007f00 00000400 31016fac");
    assert_eq!(
        program.remarks.iter().map(|remark| split_record(remark).1).collect::<Vec<_>>(),
        [Record::find("buffer")]
    );
    assert!(program.is_certain());
}

#[test]
fn an_edit_keeps_the_names_and_the_other_registers() {
    let text = "s0: 0x00001000 s1: 0x00000000\ns2: 0x00000040 s3: 0x00027fac\n# größe";
    let new =
        rewrite_value(text, Shape::Words, 0, &values("buffer", text).unwrap()[0], &bytes(&[0x2000, 7, 0x40, 0x27fac]));
    assert_eq!(new.text, "s0: 0x00002000 s1: 0x00000007\ns2: 0x00000040 s3: 0x00027fac\n# größe");
    let text = "status: 00012461 mode: 000003c0 m0: 00000001";
    let new = rewrite_value(text, Shape::Words, 0, &values("mode", text).unwrap()[0], &bytes(&[0x3f0]));
    assert_eq!(new.text, "status: 00012461 mode: 000003f0 m0: 00000001");
}

#[test]
fn umrs_waves_keep_their_status_words_and_the_descriptors_at_their_pcs() {
    let expected = [
        "se0.sh0.cu2.simd1.wave0 Some(100200008) image_sample",
        "Image descriptor in s[12:19]: 2D",
        "Sampler descriptor in s[20:23]: linear",
        "STATUS: HALT, VALID",
        "HW_ID: SE 0, SH 0, CU 2, SIMD 1, wave 0",
        "TRAPSTS: memory violation",
        "se1.sh0.cu0.simd0.wave3 Some(100300000) buffer_load_dword",
        "Buffer descriptor in s[4:7]: The dump does not have s[4:7].",
        "STATUS: IN_BARRIER, VALID",
    ];
    let program = program("gfx900", "", UMR);
    assert_eq!(waves(&program), expected);
    assert_eq!(program.code.symbols, []);
    let coloured = UMR.replace("pc_hi:", "\x1b[32;1mpc_hi\x1b[0m:").replace('\n', "\r\n");
    assert_eq!(waves(&self::program("gfx900", "", &coloured)), expected);
}

#[test]
fn umrs_table_has_a_wave_in_each_row() {
    let text = "SE SH CU SIMD WAVE# WAVE_STATUS PC_HI PC_LO HW_ID\n0 0 1 0 2 00012000 00000001 00000004 00000102\n\
        >SGPRS[0..3] = { 00001000, 00000000, 00000040, 00027fac }\n\
        pgm[5@0x100000000 + 0x0 ] = 0xbf800000 s_nop 0\n * pgm[5@0x100000000 + 0x4 ] = 0xc0220100 s_buffer_load_dword s4, s[0:3], 0x0\n\
        pgm[5@0x100000000 + 0x8 ] = 0x00000000 ;;";
    let found = waves(&program("gfx900", "", text));
    assert_eq!(
        found[..2],
        ["se0.sh0.cu1.simd0.wave2 Some(100000004) s_buffer_load_dword", "Buffer descriptor in s[0:3]: 0x1000"]
    );
}

#[test]
fn the_debug_agents_wave_follows_its_code_to_another_base() {
    let mut choices = Choices::default();
    (choices.gpu, choices.base) = (Some("gfx90a".into()), Some(0x100));
    let moved = open(Input::Text(AGENT), &choices).unwrap();
    assert_eq!(moved.problems, []);
    let found = waves(&moved);
    assert_eq!(found[..2], ["wave_1 Some(104) buffer_store_dword", "Buffer descriptor in s[0:3]: 0x7f3a40200000"]);
    assert_eq!(found[3], "TRAPSTS: memory violation");
}
