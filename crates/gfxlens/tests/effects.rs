//! What instructions read, write and raise. The expected values are those of the pseudo-code in AMD's manuals.

mod common;

use gfxlens::listing::{Code, Listing};
use gfxlens::{
    Access, Class, Constant, Flow, Half, Instruction, Opcode, Operand, Processor, RegisterFile, Registers, Target,
    atlas,
};

fn instruction(cpu: &str, text: &str) -> Instruction {
    let assembly = common::target(cpu).assemble(text);
    assert_eq!(assembly.errors, [], "{text}");
    common::target(cpu).decode(&assembly.bytes).unwrap()
}

/// Each line is `cpu | text | reads | writes`.
fn assert_registers(table: &str) {
    for line in table.trim().lines() {
        let [cpu, text, reads, writes] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let own = instruction(cpu, text);
        assert_eq!((own.reads().to_string(), own.writes().to_string()), (reads.into(), writes.into()), "{cpu}: {text}");
    }
}

#[test]
fn implicit_registers_are_read_and_written() {
    assert_registers(
        "
        gfx906     | s_addc_u32 s1, s2, 0                    | s2, scc              | s1, scc
        gfx906     | s_mul_i32 s1, s2, s3                    | s2, s3               | s1
        gfx906     | s_and_saveexec_b64 s[0:1], vcc          | vcc, exec            | s[0:1], scc, exec
        gfx1030    | s_and_saveexec_b32 s0, s1               | s1, exec_lo          | s0, scc, exec_lo
        gfx1030    | s_cbranch_vccz 4                        | vcc_lo               |
        gfx1030/64 | s_cbranch_vccz 4                        | vcc                  |
        gfx906     | v_cmpx_lt_u32 vcc, s0, v1               | s0, v1, exec         | vcc, exec
        gfx1030    | v_cmpx_lt_u32 s0, v1                    | s0, v1, exec_lo      | exec_lo
        gfx1030    | v_div_fmas_f32 v0, v1, v2, v3           | v1, v2, v3, exec_lo, vcc_lo | v0
        gfx906     | v_readlane_b32 s0, v1, s2               | v1, s2               | s0
        gfx803     | ds_read_b32 v0, v1                      | v1, exec, m0         | v0
        gfx906     | ds_read_b32 v0, v1                      | v1, exec             | v0
        gfx906     | ds_read_b32 v0, v1 gds                  | v1, exec, m0         | v0
        gfx906     | buffer_load_dword off, s[4:7], 0 lds    | s[4:7], exec, m0     |
        gfx906     | v_mov_b32 v0, src_lds_direct            | src_lds_direct, exec, m0 | v0
        gfx1030    | v_add_co_u32 v0, null, v1, v1           | v1, exec_lo          | v0
        ",
    );
}

#[test]
fn an_accumulator_and_a_partly_written_register_are_read_too() {
    assert_registers(
        "
        gfx1030 | v_fmac_f32 v0, v1, v2                      | v0, v1, v2, exec_lo | v0
        gfx1100 | v_add_f16 v0.h, v1.l, v2.l                 | v0, v1, v2, exec_lo | v0
        gfx803  | v_add_f16 v0, v1, v2                       | v1, v2, exec        | v0
        gfx906  | global_load_short_d16_hi v0, v[2:3], off   | v0, v[2:3], exec    | v0
        gfx906  | v_mov_b32_dpp v0, v1 row_shr:1             | v0, v1, exec        | v0
        gfx906  | v_mov_b32_sdwa v0, v1 dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE | v0, v1, exec | v0
        gfx906  | v_mov_b32_sdwa v0, v1 dst_sel:BYTE_1 dst_unused:UNUSED_PAD      | v1, exec     | v0
        gfx906  | v_swap_b32 v0, v1                          | v0, v1, exec        | v0, v1
        gfx942  | v_smfmac_f32_16x16x32_f16 a[0:3], v[0:1], v[2:5], v6 | a[0:3], v[0:1], v[2:5], v6, exec | a[0:3]
        gfx1100 | v_dual_fmac_f32 v0, v1, v2 :: v_dual_cndmask_b32 v3, v4, v5 | v0, v1, v2, v4, v5, exec_lo, vcc_lo | v0, v3
        ",
    );
}

#[test]
fn an_atomic_has_a_result_only_when_it_returns_one() {
    assert_registers(
        "
        gfx1030 | buffer_atomic_add v1, off, s[4:7], 0                  | v1, s[4:7], exec_lo     |
        gfx1030 | buffer_atomic_add v1, off, s[4:7], 0 glc              | v1, s[4:7], exec_lo     | v1
        gfx1030 | buffer_atomic_cmpswap v[2:3], off, s[4:7], 0 glc      | v[2:3], s[4:7], exec_lo | v2
        gfx1200 | buffer_atomic_add_u32 v1, off, s[4:7], null th:TH_ATOMIC_RETURN | v1, s[4:7], exec_lo | v1
        gfx1030 | image_atomic_add v1, v2, s[0:7] dmask:1 dim:1D        | v1, v2, s[0:7], exec_lo |
        gfx906  | s_atomic_add s4, s[0:1], 0 glc                        | s4, s[0:1]              | s4
        gfx1200 | image_bvh8_intersect_ray v[20:29], [v[0:1], v[2:3], v[4:6], v[7:9], v10], s[0:3] \
                | v[0:1], v[2:3], v[4:6], v[7:9], v10, s[0:3], exec_lo | v[20:29], v[4:6], v[7:9]
        ",
    );
}

#[test]
fn overlapping_tuples_list_each_register_once() {
    let reads = instruction("gfx906", "v_fma_f64 v[0:1], v[2:3], v[4:5], v[3:4]").reads();
    assert_eq!(
        reads.iter().map(|register| register.to_string()).collect::<Vec<_>>(),
        ["v2", "v3", "v4", "v5", "exec_lo", "exec_hi"]
    );
}

#[test]
fn each_access_raises_its_generations_counters() {
    for (cpu, text, class, counters) in [
        ("gfx600", "buffer_store_dword v0, off, s[0:3], 0", Class::VectorMemory, "vmcnt expcnt"),
        ("gfx906", "global_store_dword v[0:1], v2, off", Class::VectorMemory, "vmcnt"),
        ("gfx1030", "global_store_dword v[0:1], v2, off", Class::VectorMemory, "vscnt"),
        ("gfx1030", "global_atomic_add v3, v[0:1], v2, off glc", Class::VectorMemory, "vmcnt"),
        ("gfx1030", "flat_load_dword v2, v[0:1]", Class::VectorMemory, "vmcnt lgkmcnt"),
        ("gfx1200", "flat_store_b32 v[0:1], v2", Class::VectorMemory, "storecnt dscnt"),
        ("gfx1200", "image_sample v0, v1, s[0:7], s[8:11] dmask:1 dim:1D", Class::VectorMemory, "samplecnt"),
        ("gfx1200", "s_load_b32 s0, s[2:3], 0", Class::ScalarMemory, "kmcnt"),
        ("gfx1250", "global_load_async_to_lds_b32 v1, v[2:3], off", Class::VectorMemory, "asynccnt xcnt"),
        ("gfx1100", "lds_param_load v0, attr0.x", Class::Lds, "expcnt"),
        ("gfx906", "s_sendmsg sendmsg(MSG_INTERRUPT)", Class::Control, "lgkmcnt"),
        ("gfx906", "s_waitcnt 0", Class::Wait, ""),
        ("gfx90a", "v_mfma_f32_4x4x1f32 a[0:3], v0, v1, 0", Class::Matrix, ""),
    ] {
        let own = instruction(cpu, text);
        let raised = own.raises().iter().map(|counter| counter.name()).collect::<Vec<_>>().join(" ");
        assert_eq!((own.class(), raised.as_str()), (Some(class), counters), "{cpu}: {text}");
    }
}

#[test]
fn flow_tells_branches_jumps_calls_and_ends_apart() {
    let texts = [
        "s_barrier",
        "s_cbranch_scc0 1",
        "s_branch 1",
        "s_setpc_b64 s[0:1]",
        "s_swappc_b64 s[0:1], s[2:3]",
        "s_endpgm",
    ];
    let flows = [Flow::Next, Flow::Branch, Flow::Jump, Flow::Jump, Flow::Call, Flow::End];
    assert_eq!(texts.map(|text| instruction("gfx1030", text).flow()), flows.map(Some));
}

#[test]
fn operands_are_typed_values() {
    let own = instruction("gfx1100", "v_fma_f16 v1.h, -|v2.l|, 0.5, 0x1234 clamp");
    let [result, first, second, third, exec] = own.operands().collect::<Vec<_>>()[..] else { panic!() };
    assert!(
        matches!(result.operand, Operand::Registers { half: Some(Half::High), .. })
            && result.access == Access::PartialWrite
    );
    assert_eq!(first.operand.registers(), Some(Registers::new(RegisterFile::Vector, 2, 1)));
    assert!(first.operand.modifiers().neg && first.operand.modifiers().abs && first.to_string() == "-|v2.l|");
    assert!(
        matches!(second.operand, Operand::Constant { constant: Constant::Float(half), .. } if half.f16_bits() == 0x3800)
    );
    assert!(matches!(third.operand, Operand::Constant { constant: Constant::Literal(0x1234), .. }));
    assert!(exec.is_implicit() && exec.to_string() == "exec_lo");
    let load = instruction("gfx1030", "global_load_dword v0, v[2:3], off offset:-16 glc");
    let modifiers: Vec<_> = load.modifiers().map(|modifier| (modifier.name, modifier.value)).collect();
    assert_eq!(modifiers, [("offset", Operand::Immediate(-16)), ("glc", Operand::Flag(true))]);
    assert!(instruction("gfx803", "v_movrels_b32 v0, v1").operands().nth(1).unwrap().is_indexed);
}

#[test]
fn a_listing_gives_the_real_registers_of_gfx1250() {
    let target = common::target("gfx1250");
    let code = target.assemble("s_set_vgpr_msb 0x49\nv_add_f32 v1, -v2, v3\nv_fmamk_f32 v1, v2, 0x40490fdb, v3").bytes;
    let listing = Listing::new(Code::new(code, 0), target);
    let [add, multiply] = [1, 2].map(|index| listing.row(index).unwrap());
    assert_eq!(
        (add.banked().reads().to_string(), add.banked().writes().to_string()),
        ("v258, v515, exec_lo".into(), "v257".into())
    );
    assert_eq!(add.real_registers().unwrap(), "v_add_f32_e64 v1 /*v257*/, -v2 /*v258*/, v3 /*v515*/");
    assert_eq!(multiply.banked().reads().to_string(), "v258, v3, exec_lo");
}

#[test]
fn an_opcode_outlives_its_names_and_its_encodings() {
    let name = |cpu, text| instruction(cpu, text).opcode().unwrap().name();
    assert_eq!([name("gfx906", "ds_read_b32 v0, v1"), name("gfx1200", "ds_load_b32 v0, v1")], ["ds_read_b32"; 2]);
    assert_eq!(
        [name("gfx803", "v_add_u32 v0, vcc, v1, v2"), name("gfx1100", "v_add_co_u32 v0, s0, v1, v2")],
        ["v_add_i32"; 2]
    );
    assert_eq!(name("gfx906", "v_add_u32_e64 v0, v1, v2"), "v_add_nc_u32");
    assert!(
        Opcode::all()
            .enumerate()
            .all(|(index, opcode)| opcode.index() == index && Opcode::find(opcode.name()) == Some(opcode))
    );
}

#[test]
fn an_invalid_instruction_has_no_effects() {
    let invalid = common::decode("gfx1030", "ffffffff");
    assert_eq!((invalid.opcode(), invalid.flow(), invalid.class(), invalid.operands().count()), (None, None, None, 0));
    assert!(invalid.reads().is_empty() && invalid.writes().is_empty() && invalid.raises().is_empty());
}

#[test]
fn the_operands_and_modifiers_of_every_form_spell_its_text() {
    for cpu in ["gfx700", "gfx950", "gfx1030", "gfx1250"] {
        for form in atlas::layouts(common::target(cpu)).iter().flat_map(atlas::Layout::forms) {
            let example = form.example();
            let operands = example.operands().filter(|used| !used.is_implicit()).map(|used| used.to_string());
            let mut parts: Vec<String> = operands.chain(example.modifiers().map(|own| own.to_string())).collect();
            let spelled = example
                .tokens()
                .into_iter()
                .filter(|token| !matches!(token.kind, gfxlens::TokenKind::Mnemonic | gfxlens::TokenKind::Punctuation));
            let mut tokens: Vec<String> = spelled.map(|token| token.text).collect();
            parts.sort();
            tokens.sort();
            assert!(parts == tokens && example.class().is_some(), "{cpu}: {example}: {parts:?}");
        }
    }
}

#[test]
fn decoding_printing_and_effects_do_not_allocate() {
    let mut rng = fastrand::Rng::with_seed(1);
    let code: Vec<u8> = (0..20_000).map(|_| rng.u8(..)).collect();
    let (mut text, mut seen) = (Vec::with_capacity(1024), 0);
    let counted = allocation_counter::measure(|| {
        for own in Processor::all().map(Target::new).flat_map(|target| target.disassemble(&code)) {
            text.clear();
            own.write_text(&mut text);
            seen += own.operands().count()
                + own.modifiers().count()
                + own.reads().iter().count()
                + own.writes().iter().count();
            std::hint::black_box((own.opcode(), own.flow(), own.class(), own.raises()));
        }
    });
    assert!(counted.count_total == 0 && seen > 100_000, "{counted:?}, {seen}");
}
