//! The registers of the waves in a dump by umr or rocm-debug-agent.

use gfxlens::record::Record;

use super::clean::Cleaned;
use super::scan::{self, Piece, hex_digits, hex_value};
use super::values::{named_numbers, plain_name};
use crate::TEXT_LIMIT;
use crate::wave::Wave;

/// A dump has one of these. Other texts are not searched.
const SIGNS: [&str; 5] = ["SGPRS", "egisters:", "STATUS", "TRAPSTS", "status:"];

/// These head the parts of a wave, and look like labels.
pub(crate) const HEADINGS: [&str; 3] = ["SGPRS", "VGPRS", "PGM_MEM"];

/// Each wave that has a status word or an SGPR.
pub(crate) fn waves(text: &str) -> Vec<Wave> {
    if text.len() > TEXT_LIMIT || !SIGNS.iter().any(|sign| text.contains(sign)) {
        return vec![];
    }
    let (text, mut reader) = (Cleaned::new(text).text, Reader::default());
    scan::lines(&text).for_each(|line| reader.line(line));
    reader.start(String::new());
    reader.done
}

#[derive(Default)]
struct Reader<'a> {
    done: Vec<Wave>,
    wave: Wave,
    /// The heading of umr's table, which has a row for each wave.
    columns: Vec<&'a str>,
    /// The last heading says that rows of numbers are something else than SGPRs.
    is_elsewhere: bool,
}

impl<'a> Reader<'a> {
    fn start(&mut self, name: String) {
        let mut last = std::mem::replace(&mut self.wave, Wave { name, ..Wave::default() });
        if !last.words.is_empty() || !last.sgprs.is_empty() {
            if last.name.is_empty() {
                last.name = format!("wave {}", self.done.len() + 1);
            }
            self.done.push(last);
        }
    }

    fn line(&mut self, line: Piece<'a>) {
        let (words, first) = (|| line.text.split_ascii_whitespace(), line.word().0.text);
        let number_after = |key: &str| hex_value(line.split(key)?.1.word().0.text);
        if first.starts_with("se") && first.contains(".wave") {
            self.start(first.into());
        } else if let Some(pc) = number_after(": pc=").or_else(|| number_after("@PC:")) {
            self.start(first.strip_suffix(':').unwrap_or_default().into());
            self.wave.pc = Some(pc);
        } else if let Some(offset) = number_after("Faulty PC offset:") {
            self.wave.pc = Some(offset);
        } else if first == "SE" && words().any(|word| word == "PC_LO") {
            self.columns = words().collect();
        } else if words().count() == self.columns.len() && words().all(|word| hex_digits(word).is_some()) {
            let cells: Vec<_> = self.columns.iter().copied().zip(words()).collect();
            let place = cells.iter().take_while(|(_, value)| value.len() < 8);
            let place = place.map(|(name, value)| name.trim_end_matches('#').to_ascii_lowercase() + value);
            self.start(place.collect::<Vec<_>>().join("."));
            cells.into_iter().for_each(|(name, value)| self.register(name, 0, value));
        } else if let Some((name, value)) = line.text.strip_suffix("]:").and_then(|heading| heading.split_once('[')) {
            self.register(name, 0, value);
        } else if let Some(numbers) = named_numbers(line) {
            for run in numbers.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
                (0..).zip(run).for_each(|(index, (name, value))| self.register(name, index, value.text));
            }
        } else if let Some(heading) = first.strip_suffix(':') {
            self.is_elsewhere = heading != "SGPRS";
        }
    }

    /// `index` counts the values after one name.
    fn register(&mut self, name: &str, index: u16, digits: &str) {
        // Shorter numbers are umr's own breakdown of a word.
        let Some(value) = hex_digits(digits).filter(|own| own.len() == 8).and_then(hex_value) else { return };
        let (name, pc) = (plain_name(name), self.wave.pc.unwrap_or(0));
        let range = name.strip_prefix("SGPRS[").or(name.strip_prefix('[').filter(|_| !self.is_elsewhere));
        let first =
            range.and_then(|range| range.split_once("..")).map(|(first, _)| first.trim()).or(name.strip_prefix('s'));
        if let Some(number) = first.and_then(|first| first.parse::<u16>().ok()?.checked_add(index)) {
            self.wave.sgprs.push((number, value as u32));
        } else if name.eq_ignore_ascii_case("pc_lo") {
            self.wave.pc = Some(pc >> 32 << 32 | value);
        } else if name.eq_ignore_ascii_case("pc_hi") {
            self.wave.pc = Some(value << 32 | pc & u64::from(u32::MAX));
        } else if let Some(record) = Record::find(name).filter(|record| record.size() == 4) {
            // umr gives a word twice. Another value belongs to another wave, whose heading was cut off.
            match self.wave.words.iter().find(|(own, _)| *own == record) {
                Some((_, known)) if u64::from(*known) == value => return,
                Some(_) => self.start(String::new()),
                None => {}
            }
            self.wave.words.push((record, value as u32));
        }
    }
}
