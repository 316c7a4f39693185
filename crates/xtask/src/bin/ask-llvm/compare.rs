//! Asks gfxlens and LLVM about the same instructions, and says how they differ on each.

use std::collections::BTreeMap;

use anyhow::Result;
use gfxlens::{Instruction, Status, Target};

use crate::faults::{Difference, Kind};
use crate::llvm::{Answer, Oracle};
use crate::notation::words;

pub enum Verdict {
    /// Legal for both, with the same text and the same bytes from both assemblers.
    Alike,
    IllegalForBoth,
    /// With what LLVM made of it.
    Different(Difference, String),
}

/// The cases are of one target.
pub fn compare(target: Target, cases: &[Instruction]) -> Result<Vec<Verdict>> {
    let (oracle, ours) = (Oracle(target), cases.iter().map(ToString::to_string).collect::<Vec<String>>());
    let read = match oracle.can_disassemble() {
        true => oracle.disassemble(&cases.iter().map(Instruction::bytes).collect::<Vec<_>>())?,
        false => ours.iter().map(|text| Answer::Instruction(text.clone(), Vec::new())).collect(),
    };
    let theirs: Vec<String> = read.iter().map(|answer| answer.clean_text().into()).collect();
    let written = oracle.assemble(&theirs)?;
    let legal =
        cases.iter().zip(&ours).map(|(case, text)| if case.status() == Status::Ok { text.as_str() } else { "" });
    let assembly = target.assemble(&legal.collect::<Vec<_>>().join("\n"));
    let own: BTreeMap<usize, &[u8]> =
        assembly.lines.iter().map(|line| (line.line - 1, &assembly.bytes[line.bytes.clone()])).collect();
    // Where the texts differ, LLVM's assembler gets to judge ours too.
    let doubtful: Vec<usize> = own.keys().copied().filter(|index| theirs[*index] != ours[*index]).collect();
    let of_ours = oracle.assemble(&doubtful.iter().map(|index| ours[*index].clone()).collect::<Vec<_>>())?;
    let of_ours: BTreeMap<usize, Answer> = doubtful.into_iter().zip(of_ours).collect();
    let verdict = |(index, case): (usize, &Instruction)| {
        let (written, own) = (&written[index], own.get(&index).copied());
        // Without a disassembler, what the assembler prints is LLVM's text.
        let read = if oracle.can_disassemble() || !written.is(case.bytes()) { &read[index] } else { written };
        judge(case, &ours[index], own, [read, written, of_ours.get(&index).unwrap_or(written)])
    };
    Ok(cases.iter().enumerate().map(verdict).collect())
}

/// `read` is LLVM's text; `written` and `of_ours` are what its assembler makes of that and of gfxlens's.
fn judge(case: &Instruction, text: &str, own: Option<&[u8]>, [read, written, of_ours]: [&Answer; 3]) -> Verdict {
    let is_refused = |answer: &Answer| matches!(answer, Answer::Refused(_));
    let kind = match own {
        _ if case.status() != Status::Ok && written.is(case.bytes()) => Kind::OnlyLlvm,
        _ if case.status() != Status::Ok => return Verdict::IllegalForBoth,
        Some(own) if differs_in_fillers_only(own, case.bytes()) => match read.clean_text() == text {
            true if written.is(own) => return Verdict::Alike,
            true if is_refused(written) => Kind::Refused,
            true => Kind::OtherBytes,
            false if of_ours.is(own) && !written.is(own) => Kind::Misread,
            false if read.clean_text().is_empty() => Kind::Unknown,
            false if is_refused(of_ours) && is_refused(written) && same_but_for_vgprs(text, read.clean_text()) => {
                Kind::OtherRegisters
            }
            false => Kind::Text,
        },
        _ => Kind::OwnText,
    };
    let message = match of_ours {
        Answer::Refused(message) if kind != Kind::OnlyLlvm => message.clone(),
        _ => String::new(),
    };
    let shown = match if read.clean_text() == text { written } else { read } {
        Answer::Instruction(text, bytes) if bytes.is_empty() => text.clone(),
        Answer::Instruction(_, bytes) => words(bytes),
        Answer::Refused(message) => format!("refused ({message})"),
        Answer::Crashed => "crashed".into(),
    };
    Verdict::Different(Difference { kind, message }, shown)
}

/// An unused source field of VOP3 or VOP3P is legal with either version's filler: 0, 0x80, or for a scale 0x100.
fn differs_in_fillers_only(a: &[u8], b: &[u8]) -> bool {
    const FILLERS: [u8; 8] = (1u64 << 39 | 1 << 48 | 3 << 57).to_le_bytes();
    a.len() == b.len()
        && a.iter().zip(b).zip(FILLERS.iter().chain(&[0; 12])).all(|((a, b), filler)| (a ^ b) & !filler == 0)
}

fn same_but_for_vgprs(a: &str, b: &str) -> bool {
    let is_vgpr =
        |word: &&str| word.trim_start_matches('[').strip_prefix('v').is_some_and(|rest| !rest.starts_with(['_', 'c']));
    let [a, b] = [a, b].map(|text| text.split(' ').filter(|word| !is_vgpr(word)).collect::<Vec<_>>());
    a == b
}
