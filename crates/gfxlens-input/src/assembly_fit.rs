//! Which processors a source of assembly was written for. Its bytes cannot tell: they are made for whichever is chosen.

use gfxlens::{Processor, Target, WaveSize};

use crate::shape::Shape;
use crate::text::read_text;

/// A source is assembled once or twice for each processor, so only this many lines of a long one are.
const MOST_LINES: usize = 100;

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

/// Every processor, those with the fewest errors first. A long source is judged near its first error on `current`.
pub fn rank_assembly(text: &str, current: Target) -> Vec<AssemblyFit> {
    let read = |text: &str, target| read_text(text, Some(Shape::Assembly), target);
    let is_long = text.lines().nth(MOST_LINES).is_some();
    let first_error = is_long.then(|| Some(read(text, current).problems.first()?.line)).flatten();
    let skipped = first_error.map_or(0, |line| line.saturating_sub(MOST_LINES / 4));
    let sample: String = text.split_inclusive('\n').skip(skipped).take(MOST_LINES).collect();

    let mut fits: Vec<AssemblyFit> = Vec::new();
    for processor in Processor::all() {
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
