//! Compares gfxlens with LLVM on generated instructions. An instruction counts if either of the two finds it legal.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use gfxlens::{Generation, Instruction, Llvm, Status, Target, WaveSize};

use crate::compare::{Verdict, compare};
use crate::faults::{self, Fault};
use crate::generate::{self, Walk};
use crate::llvm::Oracle;
use crate::notation::{self, words};

const ROUND: usize = 20_000;
const SHOWN: usize = 40;

#[derive(Default)]
struct Report<'a> {
    alike: usize,
    illegal: usize,
    known: BTreeMap<&'a str, usize>,
    /// By kind, how many there are and the first one.
    differences: BTreeMap<String, (usize, String)>,
}

/// `[CPU...] [--llvm N] [--seed N] [--count N]`; a CPU can be followed by attributes: `gfx1030,+wavefrontsize64`.
pub fn run(arguments: &[String]) -> Result<()> {
    let (mut seed, mut count, mut llvm, mut targets) = (1, 1_000_000, None, Vec::new());
    let mut arguments = arguments.iter();
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().with_context(|| format!("{argument} takes a number"));
        match argument.as_str() {
            "--seed" => seed = value()?.parse()?,
            "--count" => count = value()?.parse()?,
            "--llvm" => llvm = Some(notation::version(value()?)?),
            id => targets.push(notation::target(id)?),
        }
    }
    if targets.is_empty() {
        let usual = Generation::all().map(|generation| Target::new(generation.representative()));
        targets.extend(usual.flat_map(|target| [target, target.with_wave(WaveSize::Wave64)]));
        targets.dedup();
        targets.retain(|target| llvm.is_none_or(|llvm| llvm >= reference(*target)));
    }
    targets.iter_mut().for_each(|target| *target = target.with_llvm(llvm.unwrap_or(reference(*target))));
    let faults = Fault::all()?;
    let versions: BTreeSet<Llvm> = targets.iter().map(|target| target.llvm()).collect();
    let mut different = versions.into_iter().map(|llvm| check_examples(&faults, llvm)).sum::<Result<usize>>()?;
    for target in targets {
        different += walk(target, &faults, seed, count)?.print(target);
    }
    ensure!(different == 0, "{different} instructions differ");
    Ok(())
}

/// The oldest version that knows all of a processor. LLVM 22 knew gfx12.5 only in part.
fn reference(target: Target) -> Llvm {
    if Some(target.processor().generation()) == Generation::find("gfx12.5") { Llvm::V23 } else { target.llvm() }
}

/// Each known fault must still show on its example. Returns how many do not.
fn check_examples(faults: &[Fault], llvm: Llvm) -> Result<usize> {
    let mut stale = 0;
    for fault in faults.iter().filter(|fault| fault.versions.contains(&llvm)) {
        let case = fault.example(llvm).context("an example has no bytes")?;
        let seen = match &compare(case.target(), &[case])?[0] {
            Verdict::Different(difference, _) if fault.excuses(&case, difference) => continue,
            Verdict::Different(difference, _) => format!("{:?} | {}", difference.kind, difference.message),
            _ => "no difference".into(),
        };
        println!("LLVM {}: `{case}` gives {seen}, and not the fault: {}", llvm.number(), fault.sentence);
        stale += 1;
    }
    Ok(stale)
}

/// Goes on until `count` distinct instructions have been found legal and alike.
fn walk(target: Target, faults: &[Fault], seed: u64, count: usize) -> Result<Report<'_>> {
    let mut walks: Vec<Walk> = generate::examples(target).into_iter().map(Walk::new).collect();
    let (mut rng, mut seen, mut report) = (Rng::with_seed(seed), HashSet::new(), Report::default());
    let mut sampler = rng.fork();
    while report.alike < count {
        let mut cases = Vec::new();
        while cases.len() < ROUND.min(count) {
            let steps = walks.iter_mut().map(|walk| walk.step(&mut rng));
            cases.extend(steps.filter(|case| is_worth_asking(case, &mut sampler) && seen.insert(*case)));
        }
        let before = report.alike;
        cases.iter().zip(compare(target, &cases)?).for_each(|(case, verdict)| report.add(case, verdict, faults));
        ensure!(report.alike > before, "LLVM agrees on nothing for {}", target.processor().name());
    }
    Ok(report)
}

/// Only legal instructions have a text to give the assembler, and an illegal literal always crashes the disassembler.
fn is_worth_asking(case: &Instruction, sampler: &mut Rng) -> bool {
    match case.status() {
        Status::Ok => true,
        // LLVM takes much longer to refuse a case than to answer it.
        _ if !Oracle(case.target()).can_disassemble() || sampler.u8(..4) != 0 => false,
        Status::Note => true,
        Status::Warning | Status::Invalid => case.encoding().is_some() && !faults::crashes_llvm(case),
    }
}

impl<'a> Report<'a> {
    fn add(&mut self, case: &Instruction, verdict: Verdict, faults: &'a [Fault]) {
        let (difference, theirs) = match verdict {
            Verdict::Alike => return self.alike += 1,
            Verdict::IllegalForBoth => return self.illegal += 1,
            Verdict::Different(difference, theirs) => (difference, theirs),
        };
        if let Some(fault) = crate::faults::explain(faults, case, &difference) {
            return *self.known.entry(&fault.sentence).or_default() += 1;
        }
        let note = case.notes().into_iter().next();
        let reason = note.as_ref().map_or(difference.message.as_str(), |note| note.code);
        let key = format!("{:?} in {}: {reason}", difference.kind, case.encoding().unwrap_or_default());
        let note = note.map_or(String::new(), |note| format!("\n      {}", note.message));
        self.differences
            .entry(key)
            .or_insert((0, format!("{}  {case}{note}\n      LLVM: {theirs}", words(case.bytes()))))
            .0 += 1;
    }

    /// Returns how many instructions differ.
    fn print(&self, target: Target) -> usize {
        let (different, known) =
            (self.differences.values().map(|(count, _)| count).sum(), self.known.values().sum::<usize>());
        let (name, wave, llvm) = (target.processor().name(), target.wave().lanes(), target.llvm().number());
        println!(
            "{name} wave{wave}, LLVM {llvm}: {} legal and alike, {different} different, {known} known, {} legal for neither",
            self.alike, self.illegal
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
