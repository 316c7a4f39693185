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
    /// LLVM finds it legal, and gfxlens does not.
    OnlyLlvm,
    /// The texts differ in any other way. No one fault excuses that.
    Text,
    /// gfxlens does not assemble its own text back. Nothing excuses that.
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
        let excusable =
            [Kind::Refused, Kind::OtherBytes, Kind::Misread, Kind::Unknown, Kind::OtherRegisters, Kind::OnlyLlvm];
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
        self.kind == difference.kind
            && without_source_number(&self.message) == without_source_number(&difference.message)
            && self.versions.contains(&case.target().llvm())
            && self.pattern.is_match(&subject())
    }
}

/// The fault that explains a difference. Where LLVM's disassembler and assembler both differ, each needs its own.
pub fn explain<'a>(faults: &'a [Fault], case: &Instruction, difference: &Difference) -> Option<&'a Fault> {
    let find = |kind, message: &str| {
        faults.iter().find(|fault| fault.excuses(case, &Difference { kind, message: message.into() }))
    };
    let Difference { kind, message } = difference;
    let pair = || {
        find(Kind::Misread, "").filter(|_| matches!(kind, Kind::Text | Kind::OtherRegisters))?;
        find(if message.is_empty() { Kind::OtherBytes } else { Kind::Refused }, message)
    };
    find(*kind, message).or_else(pair)
}

/// `src0 operands must…` and `src7 operands must…` are one message.
fn without_source_number(message: &str) -> &str {
    message.strip_prefix("src").map_or(message, |rest| rest.trim_start_matches(|digit: char| digit.is_ascii_digit()))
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
    fn another_text_is_explained_only_by_a_fault_of_each_side() {
        let faults = Fault::all().unwrap();
        let explained = |words: &[u32], message: &str| {
            let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            let case = crate::notation::target("gfx1170").unwrap().decode(&bytes).unwrap();
            explain(&faults, &case, &Difference { kind: Kind::Text, message: message.into() }).is_some()
        };
        let refusal = "op_sel operand conflicts with 16-bit operand suffix";
        let (both, refused_only) = ([0xd5364a4b, 0x380182fa, 0x9f0119cc], [0xd5364300, 0x30023901]);
        assert!(explained(&both, refusal));
        assert!(!explained(&both, "") && !explained(&refused_only, refusal));
    }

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
