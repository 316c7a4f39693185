//! Descriptors, hardware registers and small floats. The values come from LLVM, from dumps and from the manuals.

mod common;

use common::instruction;
use gfxlens::record::{Record, Value};
use gfxlens::{Processor, Target, atlas};

fn value(cpu: &str, record: &str, words: &str) -> Value {
    Value::new(Record::find(record).unwrap(), &common::bytes(words), common::target(cpu)).unwrap()
}

fn summary(value: &Value) -> String {
    value.summary().iter().map(|(label, text)| format!("{label}: {text}")).collect::<Vec<_>>().join("; ")
}

fn meaning(value: &Value, name: &str) -> String {
    value.fields().into_iter().find(|field| field.name == name).unwrap().meaning
}

#[test]
fn every_record_tiles_its_bits_and_sums_up_any_value_on_every_processor() {
    let mut state = 0x9e37_79b9_7f4a_7c15_u64;
    let mut random = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 56) as u8
    };
    for target in Processor::all().map(Target::new) {
        for record in Record::all().filter(|record| record.exists_on(target.processor())) {
            let example = atlas::record_example(record, target).unwrap();
            assert_eq!(example.warnings(), [""; 0], "{example:?}");
            for size in [record.size(), record.least_size()] {
                for bytes in [vec![0xff; size], (0..size).map(|_| random()).collect()] {
                    let (value, mut rebuilt) = (Value::new(record, &bytes, target).unwrap(), vec![0; size]);
                    let fields = value.fields();
                    for bit in 0..8 * size as u16 {
                        assert_eq!(
                            fields.iter().filter(|field| field.bits.contains(bit)).count(),
                            1,
                            "{bit} of {value:?}"
                        );
                    }
                    fields.iter().for_each(|field| field.bits.write(&mut rebuilt, field.value));
                    assert_eq!(rebuilt, bytes);
                    assert!(fields.iter().all(|field| !field.meaning.is_empty() && field.doc.ends_with('.')));
                    assert!(!summary(&value).contains(['{', '}']), "{value:?}");
                }
            }
        }
    }
}

#[test]
fn every_generation_with_a_manual_has_its_descriptors_and_its_status_words() {
    for processor in Processor::all() {
        let has = |name| Record::find(name).unwrap().exists_on(processor);
        assert_eq!([has("buffer"), has("mode"), has("status")], [processor.has_manual(); 3]);
        assert_eq!(has("hw_id") != has("hw-id1"), processor.has_manual());
        assert_eq!(has("trapsts") != has("EXCP_FLAG_PRIV"), processor.has_manual());
        let has_images = atlas::layouts(Target::new(processor))
            .iter()
            .flat_map(|own| own.forms())
            .any(|own| own.mnemonic() == "image_load");
        assert_eq!([has("image"), has("sampler")], [has_images && processor.has_manual(); 2], "{processor:?}");
    }
}

/// What LLVM 22 makes of `llvm.amdgcn.make.buffer.rsrc(0x7f3a09fc0000, 48, 70000, 0)`.
#[test]
fn a_buffer_that_llvm_builds_has_its_address_its_stride_and_its_records() {
    let old = value("gfx900", "buffer", "09fc0000 00307f3a 00011170 00000000");
    assert!(
        summary(&old).starts_with("Address: 0x7f3a09fc0000; Size: 70000 × 48 = 3360000 bytes; End: 0x7f3a0a2f4500")
    );
    let new = value("gfx1250", "buffer", "09fc0000 e0007f3a 00000222 00030000");
    assert_eq!(summary(&new), "Address: 0x7f3a09fc0000; Size: 70000 bytes; End: 0x7f3a09fd1170; Stride: 48 bytes");
}

/// The last dword of the scratch buffer in LLVM 22's shaders.
#[test]
fn llvms_scratch_buffers_interleave_a_wave_of_lanes() {
    let cases = [
        ("gfx600", "00e8f000", 64),
        ("gfx803", "00e80000", 64),
        ("gfx900", "00e00000", 64),
        ("gfx1030", "31c16000", 32),
        ("gfx1030", "31e16000", 64),
    ];
    for (cpu, last, lanes) in cases {
        let scratch = value(cpu, "buffer", &format!("0 0 ffffffff {last}"));
        assert_eq!(
            (meaning(&scratch, "INDEX_STRIDE"), meaning(&scratch, "ADD_TID_ENABLE")),
            (format!("{lanes} records"), "on".into())
        );
        assert_eq!(scratch.warnings(), [""; 0]);
    }
    assert_eq!(meaning(&value("gfx803", "buffer", "0 0 0 00e80000"), "ELEMENT_SIZE"), "4 bytes");
    assert_eq!(meaning(&value("gfx1030", "buffer", "0 0 0 31c16000"), "FORMAT"), "32_FLOAT");
}

#[test]
fn a_size_counts_records_or_bytes_as_its_generation_does() {
    let size = |cpu, last: &str| value(cpu, "buffer", &format!("1000 00100000 40 {last}")).summary()[1].1.clone();
    assert_eq!([size("gfx700", "27fac"), size("gfx803", "27fac")], ["64 × 16 = 1024 bytes", "64 bytes"]);
    assert_eq!([size("gfx1100", "10016fac"), size("gfx1100", "20016fac")], ["64 × 16 = 1024 bytes", "not checked"]);
    assert_eq!([size("gfx1200", "30016fac"), size("gfx1200", "100d6fac")], ["64 bytes", "64 × 512 = 32768 bytes"]);
}

/// The registers of the wave in umr's documentation, which shows its own breakdown beside the status words.
#[test]
fn a_dumped_texture_and_its_wave_read_as_umr_reads_them() {
    let image = value("gfx900", "image", "01077700 02500000 407fc1ff 91990fac 0017e000 90000000 0 0");
    assert_eq!(
        summary(&image),
        "Type: 2D; Address: 0x107770000; Size: 512 × 512; Levels: 0 to 9; Format: BC3 UNORM; Channels: R G B A"
    );
    assert_eq!(meaning(&image, "MAX_MIP"), "9");
    let sampler = value("gfx900", "sampler", "90000000 00f00000 c8500000 0");
    assert!(summary(&sampler).contains("Between levels: linear; Level of detail: 0.0 to 15.0"));
    assert!(
        summary(&value("gfx900", "status", "0841a000"))
            .contains("HALT, TTRACE_CU_EN, VALID, ALLOW_REPLAY, MUST_EXPORT")
    );
    let place = value("gfx900", "hw_id", "28500000");
    assert_eq!([meaning(&place, "VM_ID"), meaning(&place, "STATE_ID")], ["5", "5"]);
    // RDNA, from a bug report.
    let status = value("gfx1030", "status", "0801a400");
    assert_eq!(summary(&status), "Set: VCCZ, HALT, TTRACE_SIMD_EN, VALID, MUST_EXPORT");
}

#[test]
fn fields_that_cross_a_dword_and_signed_fractions_are_worked_out() {
    let image = value("gfx1030", "image", "00001000 c3800000 810dc1df 90000fac");
    assert!(
        summary(&image).contains("Size: 1920 × 1080; Levels: 0 to 0; Format: 8_8_8_8_UNORM"),
        "{}",
        summary(&image)
    );
    assert_eq!(meaning(&value("gfx1100", "sampler", "0 0 00003e80 0"), "LOD_BIAS"), "-1.5");
}

#[test]
fn what_is_wrong_with_a_value_is_said() {
    let warnings = value("gfx900", "buffer", "0 0 0 f1027fa2").warnings().join(" ");
    for part in ["TYPE is not 0", "125:124 and 122:120", "DST_SEL_X is 2"] {
        assert!(warnings.contains(part), "{warnings}");
    }
    assert_eq!(value("gfx1030", "buffer", "0 0 0 30016fac").warnings(), ["RESOURCE_LEVEL must be set."]);
}

#[test]
fn a_bare_rsrc1_counts_registers_by_the_targets_wave_size() {
    let registers = |cpu| value(cpu, "rsrc1", "e0af0003").summary()[0].1.clone();
    assert_eq!(
        [registers("gfx1030"), registers("gfx1030/64"), registers("gfx90a")],
        ["32 VGPRs", "16 VGPRs", "32 VGPRs, 8 SGPRs"]
    );
}

#[test]
fn small_floats_have_the_limits_in_the_manuals_tables() {
    let all = |cpu, record, word| {
        value(cpu, record, word).fields().into_iter().map(|field| field.meaning).collect::<Vec<_>>()
    };
    assert_eq!(all("gfx942", "fp8", "7f800108"), ["240.0", "NaN", "0.000976562", "0.0078125"]);
    assert_eq!(all("gfx950", "fp8", "7e7f8008"), ["448.0", "NaN", "-0.0", "0.015625"]);
    assert_eq!(all("gfx942", "bf8", "7f80c040"), ["57344.0", "NaN", "-1.0", "1.0"]);
    assert_eq!(all("gfx1200", "bf8", "7b7cfd3c"), ["57344.0", "infinity", "NaN", "1.0"]);
    assert_eq!(all("gfx1250", "e5m3", "feff7800"), ["114688.0", "NaN", "1.0", "0.0"]);
    assert_eq!(all("gfx950", "fp4", "f7654321"), ["-6.0", "6.0", "4.0", "3.0", "2.0", "1.5", "1.0", "0.5"]);
}

#[test]
fn a_literal_is_read_in_the_type_that_its_instruction_gives_it() {
    let cases = [
        (
            "gfx1030",
            "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 4), 0xc",
            "FP_DENORM_32 to “flush all denormals” and FP_DENORM_16_64 to “keep denormals”",
        ),
        // LLVM's code for rounding toward +infinity.
        ("gfx900", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 4), 5", "FP_ROUND_32 to “toward +infinity”"),
        ("gfx900", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 5, 1), 1", "part of FP_DENORM_32"),
        (
            "gfx1200",
            "s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0x800000",
            "FP16_OVFL to “on” and the other fields to zero",
        ),
        ("gfx942", "v_cvt_f32_fp8 v0, 0x7f80c040", "FP8 floats 1.0, -1.0, NaN and 240.0"),
        ("gfx1200", "v_cvt_f32_fp8 v0, 0x7e80c040", "FP8 floats 2.0, -2.0, -0.0 and 448.0"),
        ("gfx1250", "v_cvt_f32_fp8_e64 v0, 0x78 clamp", "E5M3 floats 1.0"),
        ("gfx1200", "v_dot4_f32_fp8_bf8 v0, v1, 0x13c, v2", "BF8 floats 1.0"),
        ("gfx1200", "v_dot4_f32_fp8_bf8 v0, 0x138, v1, v2", "FP8 floats 1.0"),
        ("gfx1250", "v_pk_add_bf16 v0, 0xc0493f80, v1", "bfloat16s 1.0 (low) and -3.140625 (high)"),
        ("gfx1030", "v_pk_add_i16 v0, 0xffff0102, v1", "integers 258 (low) and -1 (high)"),
    ];
    for (cpu, text, expected) in cases {
        let meaning = instruction(cpu, text).fields().pop().unwrap().meaning;
        assert!(meaning.contains(expected), "{text}: {meaning}");
    }
    let written = instruction("gfx1030", cases[0].1).literal_value().unwrap();
    assert_eq!(written, value("gfx1030", "mode", "c0"));
}

#[test]
fn a_memory_instruction_names_its_descriptors() {
    let named = |cpu, text| {
        instruction(cpu, text)
            .descriptors()
            .iter()
            .map(|(record, at)| format!("{record:?} {at}"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(named("gfx600", "s_buffer_load_dword s0, s[4:7], 0"), "buffer s[4:7]");
    assert_eq!(named("gfx1200", "buffer_load_b32 v0, off, s[8:11], s2"), "buffer s[8:11]");
    assert_eq!(
        named("gfx1200", "image_sample v0, v1, s[8:15], s[4:7] dmask:1 dim:1D"),
        "image s[8:15], sampler s[4:7]"
    );
    assert_eq!(named("gfx803", "image_load v0, v1, s[8:15] dmask:1 r128"), "image s[8:11]");
    assert_eq!(named("gfx1030", "image_bvh_intersect_ray v[0:3], v[4:14], s[4:7]"), "");
    assert_eq!(named("gfx1030", "s_load_dword s0, s[4:5], 0"), "");
}

#[test]
fn descriptors_are_told_from_compiled_code() {
    let target = common::target("gfx1030");
    for name in ["buffer", "image", "sampler", "kd"] {
        let example = atlas::record_example(Record::find(name).unwrap(), target).unwrap();
        assert_eq!(Value::guess(example.bytes(), target), Some(example));
    }
    for (cpu, source) in
        [("gfx700", "gfx700.s"), ("gfx942", "gfx942.s"), ("gfx1100", "gfx1100.s"), ("gfx1200", "gfx1200.s")]
    {
        let (target, path) =
            (common::target(cpu), format!("{}/../../tests/kernels/built/{source}", env!("CARGO_MANIFEST_DIR")));
        let code = target.assemble(&std::fs::read_to_string(path).unwrap()).bytes;
        let windows = [16, 32, 64].into_iter().flat_map(|size| code.windows(size).step_by(4));
        let (all, mistaken) =
            (windows.clone().count(), windows.filter(|own| Value::guess(own, target).is_some()).count());
        assert!(all > 2000 && mistaken * 200 < all, "{mistaken} of {all} on {cpu}");
    }
}
