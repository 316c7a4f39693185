//! What the fuzz targets share.

use gfxlens::{Processor, Target, WaveSize};

/// The last byte chooses the target, so that a sample file is a good seed as it stands.
pub fn split_target(data: &[u8]) -> Option<(Target, &[u8])> {
    let (&choice, rest) = data.split_last()?;
    let processor = Processor::all().cycle().nth(usize::from(choice & 63))?;
    let wave = if choice & 64 == 0 { WaveSize::Wave32 } else { WaveSize::Wave64 };
    Some((Target::new(processor).with_wave(wave).with_true16(choice & 128 == 0), rest))
}
