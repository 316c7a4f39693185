//! The places where gfxlens differs from LLVM 22 on purpose. `docs/llvm.md` gives the evidence for each.

use gfxlens::{Generation, Instruction, Note};

/// Whether the disassembler is known to die on this illegal instruction. Asking would only cost time.
pub fn crashes_llvm(case: &Instruction) -> bool {
    let has_bad_select = |note: &Note| note.code == "reserved-value" && note.message.contains("_SEL ");
    case.notes().iter().any(|note| note.code == "literal-not-allowed" || has_bad_select(note))
}

/// This one needs no test on the text: LLVM's own assembler is the witness.
pub const DISASSEMBLER: &str = "LLVM's disassembler misreads bytes that its assembler makes of gfxlens's text";

/// The known fault of LLVM's assembler that explains a difference on this instruction.
pub fn known(case: &Instruction, text: &str) -> Option<&'static str> {
    let mnemonic = case.mnemonic().unwrap_or_default();
    let has = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
    let is_before_gfx8 = Some(case.target().processor().generation()) < Generation::find("gfx8");
    let has_constant = || case.fields().iter().any(|field| field.meaning.ends_with("an inline constant"));
    let is_float_atomic = has(&["_atomic_"]) && has(&["_f32", "_f64", "f16"]);
    let faults = [
        (has(&["th:TH_ATOMIC_0x"]), "it cannot read its own name for a cascading atomic below device scope"),
        (has(&["th:TH_ATOMIC_NT_RETURN scope:SCOPE_SYS"]), "it takes an atomic's hint 3 at system scope for BYPASS"),
        (has(&["_f64"]) && has(&["neg(0x", "|0x"]), "it refuses neg and abs on the literal of a 64-bit operand"),
        (has(&["neg(lit", "|lit"]), "it drops or refuses lit() under neg and abs"),
        (
            has(&["lit("]) && ["v_pk_fmac_f16", "v_dot2c_f32_f16", "v_dot2acc_f32_f16"].contains(&mnemonic),
            "it cannot read lit() on packed accumulating operations",
        ),
        (has(&["v_dual_"]) && has(&["src_lds_direct"]), "it takes src_lds_direct in a dual instruction"),
        (
            mnemonic == "v_cvt_scalef32_sr_pk_fp4_f32" && has(&["src_"]),
            "it takes read-only values in place of one VGPR pair",
        ),
        (
            (has(&["_sdwa"]) && text.matches("vcc_lo").count() > 2) || (has(&["v_dual_cndmask"]) && has(&["vcc_lo"])),
            "it counts vcc_lo twice on the constant bus of an SDWA carry or a dual select",
        ),
        (
            case.encoding() == Some("VOPD3") && (has(&["dot2acc_f32_bf16"]) || has(&["dot2acc"]) && has_constant()),
            "it refuses constants and checks the wrong banks for v_dual_dot2acc in VOPD3",
        ),
        (
            has(&[", lit64("]) && case.fields().iter().any(|field| field.name.contains("SRC") && field.value == 255),
            "it writes half of a 64-bit literal when an earlier operand reads 32 bits of it",
        ),
        (
            mnemonic == "v_dual_dot2acc_f32_bf16" && has(&["0x3e22f983"]),
            "it drops the literal 1/(2π) of v_dual_dot2acc_f32_bf16",
        ),
        (has(&["load_b96 ttmp"]), "it has no three trap temporaries as a tuple"),
        (
            mnemonic == "v_ldexp_f16" && has(&["_sdwa", "_dpp"]) && has_constant(),
            "it refuses some constants as the exponent of v_ldexp_f16 with SDWA or DPP",
        ),
        (
            mnemonic == "v_wmma_bf16_16x16x16_bf16" && has(&["0.15915494"]),
            "it cannot read its own spelling of 1/(2π) as a bf16 accumulator",
        ),
        (
            has(&["gather4", "msaa_load"]) && has(&["tfe"]) && has(&["d16"]),
            "it has no gather with d16 and tfe, which takes three registers",
        ),
        (
            is_float_atomic && text.starts_with(&format!("{mnemonic} a")),
            "it lacks some float atomics that return to accumulator registers",
        ),
        (mnemonic == "v_fmac_f16" && has(&[",0,1]"]), "it refuses op_sel for a high result of v_fmac_f16"),
        (
            mnemonic == "v_cvt_f32_f16" && is_before_gfx8 && has_constant(),
            "it has no 16-bit inline constants before gfx8",
        ),
    ];
    faults.into_iter().find_map(|(applies, fault)| applies.then_some(fault))
}
