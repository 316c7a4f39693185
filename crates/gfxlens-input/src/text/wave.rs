//! The wave size that a text shows. The bytes of an instruction do not record it.

use gfxlens::{Processor, Target, WaveSize};

use super::clean::Cleaned;
use super::frame::table::Table;
use super::frame::{self, disassembly};
use super::scan::{self, Piece};
use super::{caption, listing};

/// A text shows its wave size near its top, in a few of the instructions that have a lane mask.
const SEARCHED_BYTES: usize = 256 << 10;
const ENOUGH_WITNESSES: usize = 24;

/// The wave size that a text was written for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WaveHint {
    /// The size.
    pub wave: WaveSize,
    /// The words of the text that show it, in backticks.
    pub witness: String,
}

impl WaveHint {
    /// What to say of a text that is read with this wave size, if anything.
    pub fn remark(&self, used: WaveSize) -> Option<String> {
        let (shown, witness) = (self.wave.lanes(), &self.witness);
        match (self.wave == used, used) {
            (true, WaveSize::Wave64) => Some(format!("Read as wave64, as {witness} shows.")),
            (true, _) => None,
            (false, _) => Some(format!("{witness} shows wave{shown}, but the code is read as wave{}.", used.lanes())),
        }
    }
}

/// The wave size in RGA's `wave_size()`, or else the one that the lane masks of a listing's text need.
/// A processor with only one size needs no hint.
pub fn wave_hint(text: &str, processor: Processor) -> Option<WaveHint> {
    if !processor.supports(WaveSize::Wave32) || !processor.supports(WaveSize::Wave64) {
        return None;
    }
    let text = Cleaned::new(&text[..text.floor_char_boundary(SEARCHED_BYTES)]).text;
    stated(&text).or_else(|| shown(&text, Target::new(processor)))
}

fn stated(text: &str) -> Option<WaveHint> {
    let mut sizes = text.match_indices("wave_size(").filter_map(|(at, key)| match text[at + key.len()..].get(..3)? {
        "32)" => Some(WaveSize::Wave32),
        "64)" => Some(WaveSize::Wave64),
        _ => None,
    });
    let wave = sizes.next().filter(|&first| sizes.all(|other| other == first))?;
    Some(WaveHint { wave, witness: format!("`wave_size({})`", wave.lanes()) })
}

/// The instructions that a tool printed. What someone wrote for an assembler is held to the wave size that is set.
fn statements(text: &str) -> Vec<String> {
    let has_mask =
        |text: &Piece| text.text.contains("v_") && (text.text.contains("vcc") || text.text.contains("v_cmp"));
    let bare = frame::without_margins(text, None).text;
    if Table::find(&bare).is_some() || scan::lines(&bare).any(disassembly::is_row) {
        let sheet = frame::instructions(text);
        return scan::lines(&sheet.text).filter(has_mask).take(ENOUGH_WITNESSES).map(caption::statement).collect();
    }
    let rows = scan::lines(&bare).filter(has_mask).filter_map(listing::parse);
    rows.take(ENOUGH_WITNESSES).map(|row| caption::statement(row.text)).collect()
}

fn shown(text: &str, target: Target) -> Option<WaveHint> {
    if !text.contains("v_") {
        return None;
    }
    let assembles = |statement: &str, wave| target.with_wave(wave).assemble(statement).errors.is_empty();
    let mut witnesses = statements(text).into_iter().filter_map(|statement| {
        match (assembles(&statement, WaveSize::Wave32), assembles(&statement, WaveSize::Wave64)) {
            (true, false) => Some((WaveSize::Wave32, statement)),
            (false, true) => Some((WaveSize::Wave64, statement)),
            _ => None,
        }
    });
    let (wave, statement) = witnesses.next().filter(|(first, _)| witnesses.all(|(other, _)| other == *first))?;
    Some(WaveHint { wave, witness: Piece { start: 0, text: &statement }.quoted() })
}
