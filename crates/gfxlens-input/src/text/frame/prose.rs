//! Code inside the lines of a log or a report: `cannot decode at pc 0x1a4, raw=0xbe87107e`.

use super::key::{Key, stem};
use super::sheet::Findings;
use crate::text::anchor::{Anchor, Place};
use crate::text::scan::{Piece, hex_digits, hex_value, is_number, starts_with_known_mnemonic, without_hex_prefix};
use crate::text::tokens::{Kind, Tokens, classified_lines, classify};

/// Numbers in a row that are long enough, or many enough, to be code.
struct Run<'a> {
    numbers: Piece<'a>,
    count: usize,
    /// The word before them, and what it says.
    name: &'a str,
    key: Key,
    /// Whether punctuation presents them as a value.
    is_introduced: bool,
}

/// A line that has words, with its runs.
struct Line<'a> {
    text: Piece<'a>,
    kind: Kind,
    runs: Vec<Run<'a>>,
    address: Option<u64>,
}

/// The names and numbers of a line, up to its comment.
fn words(line: Piece) -> Vec<Piece> {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let mut rest =
        [" //", " # "].iter().fold(line, |text, opener| text.split(opener).map_or(text, |(before, _)| before));
    let next = || {
        let word;
        (word, rest) = rest.take(|byte| !is_word(byte)).1.take(is_word);
        Some(word).filter(|word| !word.is_empty())
    };
    std::iter::from_fn(next).collect()
}

fn digits(word: Piece) -> usize {
    hex_digits(word.text).map_or(0, str::len)
}

/// A number that has lost a digit or has a wrong one is part of its run, so that it is reported.
fn is_damaged_dword(word: Piece) -> bool {
    let digits = without_hex_prefix(word.text).unwrap_or(word.text);
    let strays = digits.bytes().filter(|byte| !byte.is_ascii_hexdigit()).count();
    (6..=10).contains(&digits.len()) && strays <= 1 && word.text.bytes().any(|byte| byte.is_ascii_digit())
}

impl<'a> Line<'a> {
    fn parse(text: Piece<'a>, kind: Kind) -> Line<'a> {
        let mut line = Line { text, kind, runs: vec![], address: None };
        let words = words(text);
        let (mut name, mut key, mut index) = ("", Key::Unknown, 0);
        while let Some(&word) = words.get(index) {
            let before =
                text.within(index.checked_sub(1).map_or(text.start, |last| words[last].end())..word.start).text;
            let count = line.run_length(&words[index..], key).filter(|_| !before.ends_with(['.', '/', '\\', '-']));
            if key == Key::Address && is_number(word.text) {
                let value = without_hex_prefix(word.text).and(hex_value(word.text));
                line.address = line.address.or(value.filter(|value| value.is_multiple_of(4)));
                // `instruction at 0x1a4: 0xbe87107e` has both.
                let is_head = text.from(word.end() - text.start).text.starts_with(':');
                key = if is_head { Key::Code } else { Key::Unknown };
            } else if let Some(count) = count {
                let numbers = line.with_ellipsis(word.start..words[index + count - 1].end());
                // A colon with no name before it starts a record of Intel HEX.
                let is_record = index == 0 && before == ":";
                let is_introduced = !is_record && before.contains([':', '=', '[', '(', '`', '"', '\'', '<'])
                    || word.start == text.start;
                line.runs.push(Run { numbers, count, name, key, is_introduced });
                index += count - 1;
            } else if !is_number(word.text) || word.text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                (name, key) = (word.text, Key::of(word.text));
            } else if before.contains('=') || key != Key::Code {
                // The key has had its value. In `dword 3: …` it has not.
                key = Key::Unknown;
            }
            index += 1;
        }
        line
    }

    /// How many of some words make a run of dwords or of bytes.
    fn run_length(&self, words: &[Piece], key: Key) -> Option<usize> {
        let length = |fits: &dyn Fn(Piece) -> bool| {
            let is_joined = |pair: &[Piece]| {
                self.text.within(pair[0].end()..pair[1].start).text.bytes().all(|byte| b" \t,\"'".contains(&byte))
            };
            1 + words.windows(2).take_while(|pair| is_joined(pair) && fits(pair[1])).count()
        };
        let is_prefixed = |word: Piece| without_hex_prefix(word.text).is_some() && digits(word) > 0;
        let is_dwords = |word: Piece| digits(word) > 0 && digits(word).is_multiple_of(8);
        let is_byte = |word: Piece| digits(word) == 2 || (digits(word) == 1 && is_prefixed(word));
        let first = words[0];
        // `word1=0x20081` follows a dword that had all its digits.
        let is_sequel = key == Key::Code && is_prefixed(first) && self.runs.last().is_some_and(|run| run.key == key);
        if is_byte(first) && length(&is_byte) >= 4 {
            Some(length(&is_byte))
        } else if is_dwords(first) || is_sequel || (key == Key::Code && is_damaged_dword(first)) {
            Some(length(&|word| is_dwords(word) || is_prefixed(word) || is_damaged_dword(word)))
        } else {
            None
        }
    }

    /// A run with the `...` that cuts it short, if one does.
    fn with_ellipsis(&self, span: std::ops::Range<usize>) -> Piece<'a> {
        let after = self.text.from(span.end - self.text.start).take(|byte| byte == b' ' || byte == b',').1;
        let is_cut = after.start > span.end && after.text.starts_with("...");
        self.text.within(span.start..if is_cut { after.start + 3 } else { span.end })
    }

    fn runs(&self, key: Key) -> impl Iterator<Item = &Run<'a>> + Clone {
        self.runs.iter().filter(move |run| run.key == key)
    }

    /// The runs that the line calls code. Beside lines of bare numbers, a title can say `code 0x7f001000` too.
    fn named_runs(&self, has_bare_lines: bool) -> Vec<&Run<'a>> {
        let is_title = has_bare_lines && self.text.text.ends_with(':');
        self.runs(Key::Code)
            .filter(|run| !is_title && (!has_bare_lines || run.is_introduced || run.count > 1))
            .collect()
    }
}

pub(super) fn look(text: &str) -> Option<Findings> {
    let (mut lines, mut has_bare_lines) = (vec![], false);
    for (line, kind, tokens) in classified_lines(text) {
        match kind {
            Kind::Numbers if !tokens.values().any(|token| is_name(token.text) && !is_typo(token)) => {
                has_bare_lines = true
            }
            Kind::Numbers | Kind::Mixed | Kind::Title if !starts_with_known_mnemonic(line) => {
                lines.push(Line::parse(line, kind));
            }
            _ => {}
        }
    }
    let is_named = lines.iter().any(|line| !line.named_runs(has_bare_lines).is_empty());
    let is_series = !is_named && !has_bare_lines && is_series(&lines);
    if !is_named && !is_series {
        return if has_bare_lines { Some(numbered_titles(&lines)) } else { line_ending(&lines) };
    }
    let mut findings = if has_bare_lines { numbered_titles(&lines) } else { Findings::default() };
    let mut first = None;
    for line in &lines {
        let runs = if is_series { line.runs(Key::Unknown).collect() } else { line.named_runs(has_bare_lines) };
        // What cannot be accounted for stays, and is reported.
        if runs.is_empty() && (has_bare_lines || line.kind == Kind::Numbers) {
            continue;
        }
        findings.keep_only(line.text, runs.iter().map(|run| run.numbers));
        first = first.or(runs.first().map(|run| run.numbers));
        if let Some(address) = line.address.filter(|_| !runs.is_empty()) {
            findings.anchors.push(Anchor::new(line.text, Place::hex(&format!("{address:#x}"))));
        }
    }
    findings.remark(&taken(first?));
    Some(findings)
}

/// A name does not start with a digit, so such a token is a dword with a wrong one.
fn is_typo(token: Piece) -> bool {
    token.text.starts_with(|c: char| c.is_ascii_digit()) && !token.text.contains([':', '=']) && is_damaged_dword(token)
}

fn is_name(token: &str) -> bool {
    !is_number(token) && token.bytes().any(|byte| !byte.is_ascii_hexdigit() && byte != b'x')
}

fn taken(first: Piece) -> String {
    format!(
        "Numbers inside prose were taken for code, from {} on. The rest of the prose was passed over.",
        first.quoted()
    )
}

/// Whether each line that has unexplained numbers presents one run of them, after the same words.
fn is_series(lines: &[Line]) -> bool {
    let mut runs = lines.iter().flat_map(|line| line.runs(Key::Unknown));
    let Some(first) = runs.clone().next().map(|run| stem(run.name)) else { return false };
    lines.iter().all(|line| line.runs(Key::Unknown).count() <= 1)
        && runs.all(|run| (run.is_introduced || run.count > 1 || run.name.starts_with("op")) && stem(run.name) == first)
}

/// Passes over the lines whose long numbers are all called addresses, sizes or the like.
fn numbered_titles(lines: &[Line]) -> Findings {
    let mut findings = Findings::default();
    for line in lines.iter().filter(|line| line.kind == Kind::Mixed) {
        let is_explained = |run: &Run| run.key == Key::Other && run.count == 1;
        if line.runs.iter().all(is_explained) && (line.address.is_some() || !line.runs.is_empty()) {
            findings.blank(line.text.span());
            if findings.remarks.is_empty() {
                findings.remark(&format!("The line {} was taken for a title.", line.text.quoted()));
            }
        }
    }
    findings
}

/// In a text whose only numbers end one line after a colon, those numbers, however short: `$1 = 3212902400`.
fn line_ending(lines: &[Line]) -> Option<Findings> {
    let mut with_numbers = lines.iter().filter(|line| line.kind != Kind::Title);
    let line = with_numbers.next().filter(|_| with_numbers.next().is_none())?.text;
    let split = line.text.rfind([':', '='])?;
    let (before, numbers) = (line.to(split), line.from(split + 1).trim());
    let is_value = words(before).last().is_some_and(|name| matches!(Key::of(name.text), Key::Code | Key::Unknown));
    let is_plain = match classify(before, Tokens::new(before)) {
        Kind::Numbers => words(before).len() == 1,
        kind => kind != Kind::Mixed,
    };
    if !is_value || !is_plain || classify(numbers, Tokens::new(numbers)) != Kind::Numbers {
        return None;
    }
    let mut findings = Findings::default();
    lines
        .iter()
        .for_each(|other| findings.keep_only(other.text, Some(numbers).filter(|_| other.text.start == line.start)));
    findings.remark(&taken(numbers));
    Some(findings)
}
