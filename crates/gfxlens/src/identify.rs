//! Which GPU is this code for?
//!
//! A wrong target often decodes without complaint, so the answer is a ranking: the fewer faults a processor finds
//! in the code, the better it fits.

use alloc::{format, string::String, vec, vec::Vec};

use crate::listing::{Code, Listing};
use crate::{Generation, Instruction, Processor, Status, Target};

/// How much of the code [`rank`] reads.
const RANK_BYTES: usize = 128 << 10;
/// How much [`suggest`] reads: it runs on every key press.
const SUGGEST_BYTES: usize = 2 << 10;
const INVALID_COST: usize = 4;
const WARNING_COST: usize = 3;
const NOTE_COST: usize = 1;
/// For code in which no instruction ends the program: the same word often does on one generation only.
const ENDLESS_COST: usize = 2;

/// Processors that fit the code equally well.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fit {
    /// In the order of [`Processor::all`].
    pub processors: Vec<Processor>,
    /// From 0 to 1000, which means no fault and an end of the program.
    pub score: u32,
    /// The instructions that the first of these processors read, padding aside.
    pub instructions: usize,
    /// How many of them are invalid.
    pub invalid: usize,
    /// How many break a rule.
    pub warnings: usize,
    /// How many have a note.
    pub notes: usize,
    cost: usize,
    ends: bool,
}

/// A way to read the code that fits far better than the current one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The processor, which is the current one if only the byte order is wrong.
    pub processor: Processor,
    /// Whether the bytes of each dword are to be reversed.
    pub swap_bytes: bool,
    /// The advice and its reason.
    pub message: String,
}

/// What some generations make of the same bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The generations that agree on the text, size and status.
    pub generations: Vec<Generation>,
    /// The instruction, as the first of them reads it.
    pub instruction: Instruction,
}

/// Ranks every processor on the first 128 KiB after any leading padding, best first.
pub fn rank(code: &Code) -> Vec<Fit> {
    let sample = sample(code, RANK_BYTES);
    let mut fits: Vec<Fit> = vec![];
    for processor in Processor::all() {
        let fit = fit(&sample, Target::new(processor));
        match fits.binary_search_by_key(&fit.cost, |other| other.cost) {
            Ok(equal) => fits[equal].processors.push(processor),
            Err(place) => fits.insert(place, fit),
        }
    }
    fits
}

/// Another generation or byte order, if one fits the start of the code far better than `current`.
pub fn suggest(code: &Code, current: Target) -> Option<Suggestion> {
    let sample = sample(code, SUGGEST_BYTES);
    let now = fit(&sample, current);
    // Real code has the odd fault, and most stretches of it do not end the program.
    let faults = now.invalid + now.warnings;
    let is_whole = code.bytes.len() <= SUGGEST_BYTES;
    if now.instructions == 0 || (faults * 50 < now.instructions && (now.ends || !is_whole)) {
        return None;
    }
    let mut swapped = sample.clone();
    swapped.bytes.to_mut().chunks_exact_mut(4).for_each(<[u8]>::reverse);

    let place = |generation| Generation::all().position(|other| other == generation).unwrap_or(0);
    let distance = |fit: &Fit| place(fit.processors[0].generation()).abs_diff(place(current.processor().generation()));
    let others = Generation::all().map(|generation| Target::new(generation.representative()));
    let candidates = [current].into_iter().chain(others);
    let far_better = |fit: &Fit| {
        // With few instructions some other reading is clean by chance; an end of the program is real evidence.
        let gains_end = fit.ends && !now.ends;
        let is_convincing = gains_end || (faults >= 2 && now.cost - fit.cost.min(now.cost) >= 2 * WARNING_COST);
        is_convincing && fit.instructions > 0 && fit.cost * 3 <= now.cost
    };
    let (best, swap_bytes) = candidates
        .flat_map(|target| [(fit(&sample, target), false), (fit(&swapped, target), true)])
        .filter(|(fit, _)| far_better(fit))
        .min_by_key(|(fit, swapped)| (fit.cost, *swapped, distance(fit)))?;
    let processor = best.processors[0];
    let name = format!("{} ({})", processor.name(), processor.generation().title());
    let advice = match (processor == current.processor(), swap_bytes) {
        (true, _) => String::from("This fits far better with the bytes of each dword reversed"),
        (false, false) => format!("This looks like code for {name}"),
        (false, true) => format!("This looks like code for {name}, with the bytes of each dword reversed"),
    };
    let message = match faults {
        0 => format!("{advice}: read that way, it ends the program."),
        _ => format!("{advice}: faulty instructions drop from {faults} to {}.", best.invalid + best.warnings),
    };
    Some(Suggestion { processor, swap_bytes, message })
}

/// The first instruction of `bytes` on each generation, with equal readings grouped.
pub fn readings(bytes: &[u8]) -> Vec<Reading> {
    let key = |instruction: &Instruction| (format!("{instruction}"), instruction.size(), instruction.status());
    let mut readings: Vec<Reading> = vec![];
    for generation in Generation::all() {
        let Some(instruction) = Target::new(generation.representative()).decode(bytes) else { break };
        let wanted = key(&instruction);
        match readings.iter_mut().find(|reading| key(&reading.instruction) == wanted) {
            Some(reading) => reading.generations.push(generation),
            None => readings.push(Reading { generations: vec![generation], instruction }),
        }
    }
    readings
}

/// Padding by any generation's custom, so that it counts against none.
fn is_padding(word: &[u8]) -> bool {
    let newest = Processor::all().last().map(Target::new);
    newest.and_then(|target| target.decode(word)).is_some_and(|instruction| instruction.is_padding())
}

fn sample<'a>(code: &'a Code, size: usize) -> Code<'a> {
    let padding = code.bytes.chunks_exact(4).take_while(|word| word == &&code.bytes[..4]).count();
    let start = if padding > 0 && is_padding(&code.bytes[..4]) { 4 * padding } else { 0 };
    let mut sample = code.slice(start..start.saturating_add(size));
    sample.forget_wave_sizes();
    // The cut may fall inside an instruction, which is no processor's fault.
    if start + size < code.bytes.len() {
        sample.bytes.to_mut().extend([0; Instruction::MAX_SIZE]);
    }
    sample
}

fn fit(sample: &Code, target: Target) -> Fit {
    let mut fit = Fit { processors: vec![target.processor()], ..Fit::default() };
    let listing = Listing::new(sample.slice(0..usize::MAX), target);
    for row in listing.rows(0..listing.len()) {
        let instruction = row.instruction;
        if instruction.is_padding() {
            continue;
        }
        match instruction.status() {
            Status::Ok => fit.ends |= instruction.ends_program(),
            _ if is_padding(instruction.bytes()) => continue,
            Status::Note => fit.notes += 1,
            Status::Warning => fit.warnings += 1,
            Status::Invalid => fit.invalid += 1,
        }
        fit.instructions += 1;
    }
    fit.cost = fit.invalid * INVALID_COST + fit.warnings * WARNING_COST + fit.notes * NOTE_COST;
    fit.cost += if fit.ends { 0 } else { ENDLESS_COST };
    let worst = sample.bytes.len().div_ceil(4) * INVALID_COST + ENDLESS_COST;
    fit.score = (worst.saturating_sub(fit.cost) * 1000 / worst) as u32;
    fit
}
