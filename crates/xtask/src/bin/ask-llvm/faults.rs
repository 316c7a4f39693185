//! The places where gfxlens differs from LLVM 22 on purpose. `docs/llvm.md` gives the evidence for each.

use gfxlens::Instruction;

/// Whether the disassembler is known to die on this illegal instruction. Asking would only cost time.
pub fn crashes_llvm(case: &Instruction) -> bool {
    case.notes().iter().any(|note| note.code == "literal-not-allowed")
}

/// The known fault of LLVM that explains a difference on this instruction.
pub fn known(case: &Instruction, text: &str) -> Option<&'static str> {
    let _ = (case, text);
    None
}
