//! Which processors a source of assembly was written for. Its bytes cannot tell: they are made for whichever is chosen.

use gfxlens::{Processor, Target, WaveSize};

use crate::companions::Companions;
use crate::shape::Shape;
use crate::text::read_text_with;

/// A source is assembled once or twice for each processor, so only this many lines of a long one are.
const MOST_LINES: usize = 100;

/// A source with macros is assembled whole. Past these many bytes of code, only one processor of each generation is
/// tried, and then only the current one.
const MOST_FOR_ALL: usize = 2 << 10;
const MOST_FOR_GENERATIONS: usize = 32 << 10;

/// Processors that take equally much of a source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssemblyFit {
    /// In the order of [`Processor::all`].
    pub processors: Vec<Processor>,
    /// How many instructions the first of them assembles.
    pub instructions: usize,
    /// How many lines they refuse, in the wave size that suits best.
    pub errors: usize,
}

/// The processors, those with the fewest errors first. A long source is judged near its first error on `current`.
pub fn rank_assembly(text: &str, current: Target, companions: &Companions) -> Vec<AssemblyFit> {
    let read = |text: &str, target| read_text_with(text, Some(Shape::Assembly), Some(target), companions);
    // A line that calls a macro means nothing without the rest.
    let has_macros = [".macro", ".include"].iter().any(|directive| text.contains(directive));
    let is_long = text.lines().nth(MOST_LINES).is_some() && !has_macros;
    let first_error = is_long.then(|| Some(read(text, current).problems.first()?.line)).flatten();
    let skipped = first_error.map_or(0, |line| line.saturating_sub(MOST_LINES / 4));
    let sample: String =
        text.split_inclusive('\n').skip(skipped).take(if is_long { MOST_LINES } else { usize::MAX }).collect();
    let size = read(&sample, current).code.bytes.len().max(4 * sample.lines().count());
    let is_tried = |processor: &Processor| {
        let stands_for_others = *processor == processor.generation().representative();
        size <= MOST_FOR_ALL || *processor == current.processor() || (stands_for_others && size <= MOST_FOR_GENERATIONS)
    };

    let mut fits: Vec<AssemblyFit> = Vec::new();
    for processor in Processor::all().filter(is_tried) {
        let waves = [WaveSize::Wave32, WaveSize::Wave64].into_iter().filter(|&wave| processor.supports(wave));
        let readings = waves.map(|wave| read(&sample, Target::new(processor).with_wave(wave)));
        let Some(best) = readings.min_by_key(|reading| reading.problems.len()) else { continue };
        let (errors, instructions) =
            (best.problems.len(), Target::new(processor).disassemble(&best.code.bytes).count());
        match fits.binary_search_by_key(&errors, |fit| fit.errors) {
            Ok(equal) => fits[equal].processors.push(processor),
            Err(place) => fits.insert(place, AssemblyFit { processors: vec![processor], instructions, errors }),
        }
    }
    // What every processor refuses in a sample is most likely a label or a symbol from outside it.
    let common = fits.first().filter(|_| is_long).map_or(0, |best| best.errors);
    fits.iter_mut().for_each(|fit| fit.errors -= common);
    fits
}
