//! Writes `tests/vectors`: for every form of every opcode, bytes and the text that LLVM gives them.
//!
//! Each processor has those of its default version. `tests/vectors-23` has what LLVM 23 adds or spells otherwise.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use gfxlens::{Generation, Instruction, Llvm, Processor, Status, Target, TokenKind, WaveSize};

use crate::generate::{self, Walk};
use crate::llvm::{Answer, Oracle};
use crate::notation::words;

const HEADER: &str = "# Written by `cargo xtask vectors`. Columns: targets | dwords | the text of LLVM.\n";
const STEPS: usize = 60;

/// For each file, each vector with the targets that it holds for.
type Files = BTreeMap<String, BTreeMap<(String, String), Vec<String>>>;

pub fn write() -> Result<()> {
    let mut covered = HashSet::new();
    write_folder("vectors", gather(|target| target, &mut covered)?)?;
    write_folder("vectors-23", gather(|target| target.with_llvm(Llvm::V23), &mut covered)?)
}

/// A generation's representative gets all of its forms; another target the texts that its generation still lacks.
fn gather(adjust: fn(Target) -> Target, covered: &mut HashSet<(Generation, String)>) -> Result<Files> {
    let mut files = Files::new();
    let mut processors: Vec<Processor> = Processor::all().collect();
    processors.sort_by_key(|processor| (processor.generation(), *processor != processor.generation().representative()));
    for processor in processors {
        let (usual, generation) = (adjust(Target::new(processor)), processor.generation());
        for target in [usual].into_iter().chain(Some(usual.with_wave(WaveSize::Wave64)).filter(|wide| *wide != usual)) {
            let mut cases = cases(target, usual);
            cases.retain(|case| !covered.contains(&(generation, key(case))));
            let name = if target == usual { processor.name().into() } else { format!("{}/64", processor.name()) };
            for (case, text) in confirmed(target, cases)? {
                if !covered.insert((generation, key(&case))) {
                    continue;
                }
                let file = files.entry(case.encoding().unwrap_or_default().to_lowercase()).or_default();
                file.entry((text, words(case.bytes()))).or_default().push(name.clone());
            }
        }
    }
    Ok(files)
}

/// What tells two vectors apart. Their fillers do not.
fn key(case: &Instruction) -> String {
    format!("{:x?} {case}", case.words().next())
}

fn write_folder(name: &str, files: Files) -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests").join(name);
    if folder.exists() {
        std::fs::remove_dir_all(&folder)?;
    }
    std::fs::create_dir_all(&folder)?;
    for (name, vectors) in files {
        let mut out = String::from(HEADER);
        for ((text, words), targets) in vectors {
            writeln!(out, "{} | {words} | {text}", targets.join(" "))?;
        }
        std::fs::write(folder.join(format!("{name}.txt")), out)?;
    }
    Ok(())
}

/// Each form's example, and from a representative's walks each instruction that shows a word new to its encoding.
fn cases(target: Target, usual: Target) -> Vec<Instruction> {
    let is_walked = target == Target::new(usual.processor())
        && target.processor() == target.processor().generation().representative();
    let (mut cases, mut seen) = (Vec::new(), BTreeSet::new());
    for example in generate::examples(target) {
        let (mut walk, mut rng) = (Walk::new(example), Rng::with_seed(0));
        // The text of some examples is that of a shorter form; a neighbour then has one of its own.
        let is_own = |case: &Instruction| {
            case.status() == Status::Ok
                && case.encoding() == example.encoding()
                && case.mnemonics().eq(example.mnemonics())
        };
        cases.extend(
            [example]
                .into_iter()
                .chain((0..1000).map(|_| walk.step(&mut rng)))
                .find(is_own)
                .map(generate::as_assembled),
        );
        for case in (0..if is_walked { STEPS } else { 0 })
            .map(|_| walk.step(&mut rng))
            .filter(|case| case.status() == Status::Ok)
        {
            let tokens = case.tokens().into_iter().filter(|token| token.kind != TokenKind::Mnemonic);
            let kinds = tokens.map(|token| (case.encoding(), without_numbers(&token.text)));
            if kinds.fold(false, |is_new, kind| seen.insert(kind) | is_new) {
                cases.push(case);
            }
        }
    }
    cases
}

/// `-|v[4:5]|` as `-|v[:]|`, and `offset:0x1f` as `offset:`.
fn without_numbers(token: &str) -> String {
    let pieces = token.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_');
    let is_kept = |piece: &str, c: char| !c.is_alphanumeric() || !c.is_ascii_digit() && !piece.starts_with("0x");
    pieces.flat_map(|piece| piece.chars().filter(move |c| is_kept(piece, *c))).collect()
}

/// The cases with LLVM's texts. Where a fault of LLVM strikes a form's only case, a neighbour stands in.
fn confirmed(target: Target, cases: Vec<Instruction>) -> Result<Vec<(Instruction, String)>> {
    let ask = |cases: &[Instruction]| {
        let answers = cases.iter().zip(texts(target, cases)?);
        anyhow::Ok(answers.filter_map(|(case, text)| Some((*case, text?))).collect::<Vec<_>>())
    };
    let form = |case: &Instruction| (case.opcode(), case.encoding(), case.size());
    let mut found = ask(&cases)?;
    let mut forms: HashSet<_> = found.iter().map(|(case, _)| form(case)).collect();
    let neighbours = cases.iter().filter(|case| !forms.contains(&form(case))).flat_map(|case| {
        let (mut walk, mut rng) = (Walk::new(*case), Rng::with_seed(1));
        let steps = (0..STEPS).map(move |_| generate::as_assembled(walk.step(&mut rng)));
        steps.filter(move |other| other.status() == Status::Ok && form(other) == form(case))
    });
    let stand_ins = ask(&neighbours.collect::<Vec<_>>())?;
    found.extend(stand_ins.into_iter().filter(|(case, _)| forms.insert(form(case))));
    Ok(found)
}

/// LLVM's text for each case that its assembler turns back into the same bytes.
fn texts(target: Target, cases: &[Instruction]) -> Result<Vec<Option<String>>> {
    let llvm = Oracle(target);
    let text = |answer| if let Answer::Instruction(text, _) = answer { text } else { String::new() };
    let read: Vec<String> = match llvm.can_disassemble() {
        true => {
            llvm.disassemble(&cases.iter().map(Instruction::bytes).collect::<Vec<_>>())?.into_iter().map(text).collect()
        }
        false => cases.iter().map(ToString::to_string).collect(),
    };
    let confirmed = |((case, read), written): ((&Instruction, &String), Answer)| match written {
        Answer::Instruction(printed, bytes) if bytes == case.bytes() => {
            Some(if llvm.can_disassemble() { read.clone() } else { printed })
        }
        _ => None,
    };
    Ok(cases.iter().zip(&read).zip(llvm.assemble(&read)?).map(confirmed).collect())
}
