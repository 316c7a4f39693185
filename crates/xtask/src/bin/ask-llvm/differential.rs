//! Compares gfxlens with llvm-mc on generated instructions. An instruction counts if either of the two finds it legal.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use gfxlens::{Generation, Instruction, Status, Target};

use crate::faults;
use crate::generate::{self, Walk};
use crate::llvm::{Answer, Llvm};
use crate::words;

const ROUND: usize = 20_000;
const SHOWN: usize = 40;

#[derive(Default)]
struct Report {
    /// Legal for both, with the same text and the same bytes from both assemblers.
    agreed: usize,
    /// Legal for neither.
    rejected: usize,
    known: BTreeMap<&'static str, usize>,
    /// By kind, how many there are and the first one.
    differences: BTreeMap<String, (usize, String)>,
}

/// `[CPU...] [--seed N] [--count N]`; a CPU can be followed by attributes, as in `gfx1030,+wavefrontsize64`.
pub fn run(arguments: &[String]) -> Result<()> {
    let (mut seed, mut count, mut targets) = (1, 1_000_000, Vec::new());
    let mut arguments = arguments.iter();
    while let Some(argument) = arguments.next() {
        let mut number = || {
            arguments.next().and_then(|text| text.parse().ok()).with_context(|| format!("{argument} takes a number"))
        };
        match argument.as_str() {
            "--seed" => seed = number()?,
            "--count" => count = number()?,
            id => {
                let (cpu, attributes) = id.split_once(',').unwrap_or((id, ""));
                targets.push(Target::parse(cpu)?.with_attributes(attributes)?);
            }
        }
    }
    if targets.is_empty() {
        targets.extend(Generation::all().map(|generation| Target::new(generation.representative())));
    }
    let mut different = 0;
    for target in targets {
        let report = compare(target, seed as u64, count)?;
        different += report.print(target);
    }
    ensure!(different == 0, "{different} instructions differ");
    Ok(())
}

/// Goes on until `count` distinct instructions have been found legal.
fn compare(target: Target, seed: u64, count: usize) -> Result<Report> {
    let mut walks: Vec<Walk> = generate::forms(target).iter().map(|form| form.example()).map(Walk::new).collect();
    let (mut rng, mut seen, mut report) = (Rng::with_seed(seed), HashSet::new(), Report::default());
    let (llvm, mut sampler) = (Llvm(target), rng.fork());
    while report.agreed < count {
        let mut cases = Vec::new();
        while cases.len() < ROUND {
            let steps = walks.iter_mut().map(|walk| walk.step(&mut rng));
            cases.extend(steps.filter(|case| is_worth_asking(case, &llvm, &mut sampler) && seen.insert(*case)));
        }
        let before = report.agreed;
        report.add(&llvm, &cases)?;
        ensure!(report.agreed > before, "llvm-mc agrees on nothing for {}", target.processor().name());
    }
    Ok(report)
}

/// Only legal instructions have a text to give the assembler, and an illegal literal always crashes the disassembler.
fn is_worth_asking(case: &Instruction, llvm: &Llvm, sampler: &mut Rng) -> bool {
    match case.status() {
        Status::Ok => true,
        // llvm-mc takes much longer to refuse a case than to answer it.
        _ if !llvm.can_disassemble() || sampler.u8(..4) != 0 => false,
        Status::Note => true,
        Status::Warning | Status::Invalid => case.encoding().is_some() && !faults::crashes_llvm(case),
    }
}

impl Report {
    fn add(&mut self, llvm: &Llvm, cases: &[Instruction]) -> Result<()> {
        let ours: Vec<String> = cases.iter().map(ToString::to_string).collect();
        let read = match llvm.can_disassemble() {
            true => llvm.disassemble(&cases.iter().map(Instruction::bytes).collect::<Vec<_>>())?,
            false => ours.iter().map(|text| Answer::Instruction(text.clone(), Vec::new())).collect(),
        };
        let text = |answer: &Answer| match answer {
            Answer::Instruction(text, _) if !text.contains([';', '*']) => text.clone(),
            _ => String::new(),
        };
        let written = llvm.assemble(&read.iter().map(text).collect::<Vec<_>>())?;
        let legal =
            cases.iter().zip(&ours).map(|(case, text)| if case.status() == Status::Ok { text.as_str() } else { "" });
        let assembly = llvm.0.assemble(&legal.collect::<Vec<_>>().join("\n"));
        let own: BTreeMap<usize, &[u8]> =
            assembly.lines.iter().map(|line| (line.line - 1, &assembly.bytes[line.bytes.clone()])).collect();
        // Where LLVM's text does not come back as the bytes, its assembler gets to judge ours.
        let is_doubtful = |index: &usize| {
            own.contains_key(index) && text(&read[*index]) != ours[*index] && !written[*index].is(&cases[*index])
        };
        let doubtful: Vec<usize> = (0..cases.len()).filter(is_doubtful).collect();
        let verdicts = llvm.assemble(&doubtful.iter().map(|index| ours[*index].clone()).collect::<Vec<_>>())?;
        let confirmed: HashSet<usize> = doubtful
            .into_iter()
            .zip(verdicts)
            .filter(|(index, verdict)| verdict.is(&cases[*index]))
            .map(|(index, _)| index)
            .collect();
        for (index, case) in cases.iter().enumerate() {
            if confirmed.contains(&index) && own[&index] == case.bytes() {
                *self.known.entry(faults::DISASSEMBLER).or_default() += 1;
            } else {
                self.judge(case, &ours[index], own.get(&index).copied(), &read[index], &written[index]);
            }
        }
        Ok(())
    }

    fn judge(&mut self, case: &Instruction, text: &str, own: Option<&[u8]>, read: &Answer, written: &Answer) {
        let is_ok = case.status() == Status::Ok;
        let llvm_agrees = written.is(case);
        // Without a disassembler, what the assembler prints is LLVM's text.
        let theirs = if Llvm(case.target()).can_disassemble() || !llvm_agrees { read } else { written };
        let same_text = matches!(theirs, Answer::Instruction(theirs, _) if theirs == text);
        let kind = match (is_ok, llvm_agrees) {
            (false, false) => return self.rejected += 1,
            (true, _) if own != Some(case.bytes()) => "gfxlens does not assemble its own text back",
            (true, true) if same_text => return self.agreed += 1,
            (false, true) => "legal only for LLVM",
            _ if !same_text => "the text differs",
            _ => "LLVM does not assemble the text back",
        };
        if let Some(fault) = faults::known(case, text).filter(|_| !is_ok || own == Some(case.bytes())) {
            return *self.known.entry(fault).or_default() += 1;
        }
        let say = |answer: &Answer| match answer {
            Answer::Instruction(text, bytes) if bytes.is_empty() => text.clone(),
            Answer::Instruction(_, bytes) => words(bytes),
            Answer::Refused(message) => format!("refused ({message})"),
            Answer::Crashed => "crashed".into(),
        };
        let note = case.notes().into_iter().next();
        let reason = note
            .as_ref()
            .map_or_else(|| if let Answer::Refused(message) = written { message } else { "" }, |note| note.code);
        let key = format!("{kind}: {} {reason}", case.encoding().unwrap_or_default());
        let note = note.map_or(String::new(), |note| format!("\n      {}", note.message));
        let llvm = if same_text { say(written) } else { say(theirs) };
        self.differences
            .entry(key)
            .or_insert((0, format!("{}  {text}{note}\n      LLVM: {llvm}", words(case.bytes()))))
            .0 += 1;
    }

    /// Returns how many instructions differ.
    fn print(&self, target: Target) -> usize {
        let (different, known) =
            (self.differences.values().map(|(count, _)| count).sum(), self.known.values().sum::<usize>());
        let (name, wave) = (target.processor().name(), target.wave().lanes());
        println!(
            "{name} wave{wave}: {} legal and alike, {different} different, {known} known, {} legal for neither",
            self.agreed, self.rejected
        );
        for (fault, count) in &self.known {
            println!("  known, {count}: {fault}");
        }
        for (kind, (count, example)) in self.differences.iter().take(SHOWN) {
            println!("  {count} × {kind}\n      {example}");
        }
        different
    }
}
