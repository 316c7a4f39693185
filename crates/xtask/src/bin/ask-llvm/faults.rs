//! The kinds of difference from LLVM, and the known faults of LLVM that excuse some: `llvm-faults.txt`.

use anyhow::{Context, Result, bail};
use gfxlens::{Instruction, Llvm, Note, Target};
use regex_lite::Regex;

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The texts are the same, and LLVM's assembler refuses that text.
    Refused,
    /// The texts are the same, and LLVM's assembler makes other bytes of it.
    OtherBytes,
    /// LLVM's disassembler gives another text or none, but its assembler makes these bytes of gfxlens's.
    Misread,
    /// LLVM's disassembler refuses the bytes, and its assembler does not make them of gfxlens's text.
    Unknown,
    /// The texts differ in their vector registers alone, and LLVM's assembler refuses both.
    OtherRegisters,
    /// The texts differ in `neg(x)` and `-x` alone, and LLVM's assembler refuses gfxlens's.
    OtherSign,
    /// LLVM finds it legal, and gfxlens does not.
    OnlyLlvm,
    /// The texts differ in any other way. No fault excuses that.
    Text,
    /// gfxlens does not assemble its own text back. Nor that.
    OwnText,
}

pub struct Difference {
    pub kind: Kind,
    /// What LLVM's assembler says where it refuses gfxlens's text.
    pub message: String,
}

pub struct Fault {
    pub versions: Vec<Llvm>,
    kind: Kind,
    message: String,
    /// Over `CPU ENCODING TEXT`.
    pattern: Regex,
    target: Target,
    example: Vec<u8>,
    pub sentence: String,
}

impl Fault {
    /// Each must be in `docs/llvm.md` too, with its example.
    pub fn all() -> Result<Vec<Self>> {
        let read = |path: &str| {
            std::fs::read_to_string(format!("{FOLDER}/{path}")).with_context(|| format!("cannot read {path}"))
        };
        let (text, documented) = (read("llvm-faults.txt")?, read("../../docs/llvm.md")?);
        let lines: Vec<&str> = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        lines
            .chunks(4)
            .map(|lines| Self::parse(lines, &documented).with_context(|| format!("in the fault `{}`", lines[0])))
            .collect()
    }

    fn parse(lines: &[&str], documented: &str) -> Result<Self> {
        let [sentence, seen, pattern, example] = lines.iter().map(|line| line.trim()).collect::<Vec<_>>()[..] else {
            bail!("a fault has four lines")
        };
        let [versions, kind, message] = seen.splitn(3, '|').map(str::trim).collect::<Vec<_>>()[..] else {
            bail!("expected `versions | kind | message`")
        };
        let excusable = [
            Kind::Refused,
            Kind::OtherBytes,
            Kind::Misread,
            Kind::Unknown,
            Kind::OtherRegisters,
            Kind::OtherSign,
            Kind::OnlyLlvm,
        ];
        let kind = excusable.into_iter().find(|own| format!("{own:?}") == kind).context("no fault has this kind")?;
        let (target, words) = example.split_once(' ').context("expected a target and dwords")?;
        if !documented.lines().any(|line| line.contains(sentence) && line.contains(words) && line.contains(message)) {
            bail!("docs/llvm.md has no line with its sentence, its message and its example");
        }
        let dwords = words.split(' ').map(|word| u32::from_str_radix(word, 16)).collect::<Result<Vec<_>, _>>()?;
        Ok(Self {
            versions: versions.split(' ').map(crate::notation::version).collect::<Result<_>>()?,
            kind,
            message: message.into(),
            pattern: Regex::new(pattern)?,
            target: crate::notation::target(target)?,
            example: dwords.into_iter().flat_map(u32::to_le_bytes).collect(),
            sentence: sentence.into(),
        })
    }

    pub fn example(&self, llvm: Llvm) -> Option<Instruction> {
        self.target.with_llvm(llvm).decode(&self.example)
    }

    pub fn excuses(&self, case: &Instruction, difference: &Difference) -> bool {
        let subject = || format!("{} {} {case}", case.target().processor().name(), case.encoding().unwrap_or_default());
        (self.kind, &self.message) == (difference.kind, &difference.message)
            && self.versions.contains(&case.target().llvm())
            && self.pattern.is_match(&subject())
    }
}

/// Whether the disassembler is known to die on this illegal instruction. Asking would only cost time.
pub fn crashes_llvm(case: &Instruction) -> bool {
    let has_bad_select = |note: &Note| note.code == "reserved-value" && note.message.contains("_SEL ");
    case.notes().iter().any(|note| note.code == "literal-not-allowed" || has_bad_select(note))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_excuses_only_its_own_kind_of_difference_with_its_own_message() {
        for fault in Fault::all().unwrap() {
            let case = fault.example(fault.versions[0]).unwrap();
            let excuses = |kind, message: &str| fault.excuses(&case, &Difference { kind, message: message.into() });
            assert!(excuses(fault.kind, &fault.message), "{}", fault.sentence);
            assert!(!excuses(Kind::Text, &fault.message) && !excuses(fault.kind, "another message"));
        }
    }
}
