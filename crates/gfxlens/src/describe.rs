//! One sentence for every mnemonic, composed on demand from the patterns in `spec/descriptions`.
//!
//! The patterns are a fifth of the size of the sentences that they stand for, which is why they, and not
//! their expansions, are what the binary holds. `docs/reference.md` explains the format.

use alloc::{string::String, vec::Vec};

use crate::decode::Instruction;
use crate::isa::meanings::is_in_described_set;
use crate::isa::processor::Processor;

const FILES: [&str; 4] = [
    include_str!("../spec/descriptions/parts.txt"),
    include_str!("../spec/descriptions/scalar.txt"),
    include_str!("../spec/descriptions/vector.txt"),
    include_str!("../spec/descriptions/memory.txt"),
];

/// The built-in part that matches a decimal number and stands for itself.
const NUMBER: &str = "n";

/// Says in one sentence what an instruction does.
///
/// `mnemonic` is in lower case and has no `_e32`-like suffix. In the sentence, `S0`, `S1` and `S2` are the source
/// operands in order. This does not check that any processor has the instruction, and [`Processor::describe`] is more
/// exact where generations differ. A call takes some tens of microseconds, so keep the answer for a long listing.
///
/// ```
/// assert_eq!(gfxlens::describe("v_add_f32").as_deref(), Some("Adds two 32-bit floats."));
/// assert_eq!(gfxlens::describe("mov"), None);
/// ```
pub fn describe(mnemonic: &str) -> Option<String> {
    Descriptions::new(None).describe(mnemonic)
}

impl Processor {
    /// Like [`describe`], with what holds on this processor.
    ///
    /// ```
    /// let on = |name| gfxlens::Processor::find(name).unwrap().describe("v_cvt_f32_fp8").unwrap();
    /// assert!(on("gfx942").contains("E4M3FNUZ") && !on("gfx950").contains("FNUZ"));
    /// ```
    pub fn describe(self, mnemonic: &str) -> Option<String> {
        Descriptions::new(Some(self)).describe(mnemonic)
    }
}

impl Instruction {
    /// What it does on its processor, with both halves of a dual instruction; `None` for an invalid one.
    pub fn description(&self) -> Option<String> {
        Describer::new(self.target.processor()).describe(self)
    }
}

/// Describes many instructions of one processor, far faster than [`Instruction::description`] does each.
pub struct Describer(Descriptions);

impl Describer {
    /// Reads the patterns that hold on a processor.
    pub fn new(processor: Processor) -> Self {
        Self(Descriptions::new(Some(processor)))
    }

    /// See [`Instruction::description`].
    pub fn describe(&self, instruction: &Instruction) -> Option<String> {
        self.0.describe(&instruction.mnemonics().collect::<Vec<_>>().join("::"))
    }
}

impl core::fmt::Debug for Describer {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        f.debug_struct("Describer").finish_non_exhaustive()
    }
}

/// A pattern and its wording. A part's wording may have several forms, separated by `|`.
#[derive(Clone, Copy)]
struct Row {
    pattern: &'static str,
    wording: &'static str,
}

/// The files split into rows, for describing many mnemonics.
pub(crate) struct Descriptions {
    sentences: Vec<Row>,
    parts: Vec<(&'static str, Vec<Row>)>,
}

/// What one `{part}` of a pattern matched.
#[derive(Clone)]
struct Capture<'a> {
    name: &'a str,
    wording: &'a str,
    inner: Vec<Capture<'a>>,
}

/// One way for a pattern to match the start of a text.
struct Match<'a> {
    rest: &'a str,
    captures: Vec<Capture<'a>>,
}

impl Descriptions {
    /// Without a processor, only the rows that name no set apply.
    pub(crate) fn new(processor: Option<Processor>) -> Self {
        let mut all = Descriptions { sentences: Vec::new(), parts: Vec::new() };
        for line in FILES.iter().flat_map(|file| file.lines()).filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            let Some((pattern, wording)) = line.trim_ascii_start().split_once(' ') else {
                all.parts.push((line.trim_matches(['{', '}']), Vec::new()));
                continue;
            };
            let (pattern, set) = pattern.split_once('@').unwrap_or((pattern, ""));
            if !set.is_empty() && !processor.is_some_and(|processor| is_in_described_set(processor, set)) {
                continue;
            }
            let rows = match all.parts.last_mut() {
                Some((_, rows)) if line.starts_with(' ') => rows,
                _ => &mut all.sentences,
            };
            rows.push(Row { pattern, wording });
        }
        all
    }

    /// The sentence of the first row that matches the whole mnemonic.
    pub(crate) fn describe(&self, mnemonic: &str) -> Option<String> {
        self.sentences.iter().find_map(|row| {
            let whole = self.matches(row.pattern, mnemonic).into_iter().find(|found| found.rest.is_empty())?;
            let mut sentence = String::new();
            expand(row.wording.trim_ascii(), &whole.captures, &mut sentence);
            Some(sentence)
        })
    }

    /// Every way in which `pattern` matches the start of `text`, in the order of the rows.
    fn matches<'a>(&self, pattern: &'a str, text: &'a str) -> Vec<Match<'a>> {
        let same = pattern.bytes().zip(text.bytes()).take_while(|&(p, t)| p == t && p != b'{' && p != b'(').count();
        let (pattern, text) = (&pattern[same..], &text[same..]);
        let (heads, tail) = if pattern.is_empty() {
            return alloc::vec![Match { rest: text, captures: Vec::new() }];
        } else if let Some((name, tail)) = enclosed(pattern, '{', '}') {
            (self.part_matches(name, text), tail)
        } else if let Some((options, tail)) = enclosed(pattern, '(', ')') {
            (options.split('|').flat_map(|option| self.matches(option, text)).collect(), tail)
        } else {
            return Vec::new();
        };
        let mut all = Vec::new();
        for head in heads {
            for mut found in self.matches(tail, head.rest) {
                found.captures.extend_from_slice(&head.captures);
                all.push(found);
            }
        }
        all
    }

    fn part_matches<'a>(&self, name: &'a str, text: &'a str) -> Vec<Match<'a>> {
        let capture = |rest, wording, inner| Match { rest, captures: alloc::vec![Capture { name, wording, inner }] };
        // Primes tell two uses of one part apart.
        let part = name.trim_end_matches('\'');
        let mut all = Vec::new();
        if part == NUMBER {
            let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
            all.extend((!digits.is_empty()).then(|| capture(rest, digits, Vec::new())));
        } else if let Some((_, rows)) = self.parts.iter().find(|(name, _)| *name == part) {
            for row in rows {
                for found in self.matches(row.pattern, text) {
                    all.push(capture(found.rest, row.wording, found.captures));
                }
            }
        }
        all
    }
}

fn enclosed(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    text.strip_prefix(open)?.split_once(close)
}

/// Appends `wording` with each `{part}` or `{part.2}` replaced. A part in an option not taken stands for nothing.
fn expand(mut wording: &str, captures: &[Capture], out: &mut String) {
    while let Some((before, after)) = wording.split_once('{') {
        append(before, out);
        let (reference, after) = after.split_once('}').unwrap_or((after, ""));
        let (name, form) = reference.split_once('.').unwrap_or((reference, "1"));
        if let Some(capture) = captures.iter().find(|capture| capture.name == name) {
            let chosen = capture.wording.split('|').nth(usize::from(form.as_bytes()[0] - b'1'));
            expand(chosen.unwrap_or_default().trim_ascii(), &capture.inner, out);
        }
        wording = after;
    }
    append(wording, out);
}

/// Appends `words`, making the article before them "an" where they need it.
fn append(words: &str, out: &mut String) {
    if out.ends_with(" a ") && words.starts_with(['a', 'e', 'i', 'o', 'u', '8']) {
        out.insert(out.len() - 1, 'n');
    }
    out.push_str(words);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::isa::opcode::Name;

    #[test]
    fn every_mnemonic_of_the_spec_has_one_sentence() {
        let is_sentence = |text: String| {
            let has_debris = ["{", "}", "|", "  ", " ,", " .", ". "].iter().any(|debris| text.contains(debris));
            text.starts_with(char::is_uppercase) && text.ends_with('.') && !has_debris
        };
        for processor in [None, Processor::find("gfx942"), Processor::find("gfx1100"), Processor::find("gfx1200")] {
            let (names, descriptions) = (Name::all().map(|name| name.as_str()), Descriptions::new(processor));
            let faulty: Vec<_> = names.filter(|name| !descriptions.describe(name).is_some_and(is_sentence)).collect();
            assert_eq!(faulty, [""; 0], "{processor:?}");
        }
    }

    #[test]
    fn a_sentence_uses_only_the_parts_that_its_pattern_has() {
        let descriptions = Descriptions::new(Processor::find("gfx942"));
        for row in descriptions.sentences.iter().chain(descriptions.parts.iter().flat_map(|(_, rows)| rows)) {
            for reference in row.wording.split('{').skip(1) {
                let name = reference.split(['.', '}']).next().unwrap();
                assert!(row.pattern.contains(&alloc::format!("{{{name}}}")), "{name} in {}", row.pattern);
            }
        }
    }

    #[test]
    fn parts_compose_in_order_and_with_the_right_article() {
        assert_eq!(
            describe("v_cvt_u32_f64").unwrap(),
            "Converts a 64-bit float to an unsigned 32-bit integer, rounding toward zero, saturating, and giving 0 for NaN."
        );
        assert_eq!(
            describe("v_cvt_f32_fp8").unwrap(),
            "Converts an 8-bit E4M3 float (bias 7, at most 448) to a 32-bit float."
        );
        assert!(describe("v_mfma_f32_32x32x8f16").unwrap().contains("A 32×8 and B 8×32 of 16-bit floats"));
        assert!(describe("ds_read_i8_d16_hi").unwrap().contains("sign-extended, into the high half"));
    }

    #[test]
    fn other_words_have_none() {
        for word in ["", "v_", "v_add_f32_e32", "v_add_{t}", "v_añadir", "(exp|export)"] {
            assert_eq!(describe(word), None);
        }
    }
}
