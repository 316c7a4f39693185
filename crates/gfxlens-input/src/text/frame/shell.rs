//! A shell's commands, and the code that one feeds to llvm-mc with `echo`, `printf`, `<<<` or `<<EOF`.

use super::sheet::Findings;
use crate::text::scan::{self, Piece, is_name_byte, starts_with_mnemonic, without_labels};

const TOOLS: [&str; 2] = ["llvm-mc", "gfxlens"];

/// What a command feeds to the tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::text) enum Payload {
    Numbers,
    Instructions,
}

/// A command with all its lines, and the parts of it that the tool reads.
struct Feed<'a> {
    command: Piece<'a>,
    parts: Vec<Piece<'a>>,
}

/// What the commands of a text feed to the tool, if they do.
pub(in crate::text) fn payload(text: &str) -> Option<Payload> {
    feeds(text).first().map(Feed::payload)
}

pub(super) fn look(text: &str, wanted: Option<Payload>) -> Option<Findings> {
    let mut findings = Findings::default();
    let feeds = feeds(text);
    let mut parts = feeds.iter().filter(|feed| Some(feed.payload()) == wanted).flat_map(|feed| &feed.parts).peekable();
    if parts.peek().is_some() {
        findings.keep_only(Piece { start: 0, text }, parts.clone().copied());
        for part in parts {
            findings.breaks.extend(Some(part.end()).filter(|&end| text.as_bytes().get(end).is_some_and(u8::is_ascii)));
            for at in part.text.match_indices("\\n").map(|(at, _)| part.start + at) {
                findings.blank(at..at + 2);
                findings.breaks.push(at);
            }
        }
        findings.remark("Only what the command feeds to its tool was read.");
        return Some(findings);
    }
    feeds.iter().for_each(|feed| findings.blank(feed.command.span()));
    if text.contains('$') {
        scan::lines(text).filter(|line| line.word().0.text == "$").for_each(|line| findings.blank(line.span()));
    }
    Some(findings)
}

impl Feed<'_> {
    fn payload(&self) -> Payload {
        let lines = self.parts.iter().flat_map(|part| part.text.split("\\n")).flat_map(scan::lines);
        let is_source = |line| starts_with_mnemonic(without_labels(line)) || line.text.starts_with('.');
        if lines.take(100).any(is_source) { Payload::Instructions } else { Payload::Numbers }
    }
}

fn feeds(text: &str) -> Vec<Feed<'_>> {
    let mut feeds = vec![];
    let mut rest = Piece { start: 0, text };
    if !TOOLS.iter().any(|tool| text.contains(tool)) {
        return feeds;
    }
    while !rest.is_empty() {
        let line = rest.take(|byte| byte != b'\n').0;
        let may_feed = ["echo ", "printf ", "<<"].iter().any(|sign| line.text.contains(sign))
            || TOOLS.iter().any(|tool| line.text.contains(tool));
        let (mut end, words) =
            if may_feed && !scan::is_comment(line.trim().text) { command_words(rest) } else { (line.end(), vec![]) };
        if words.iter().any(|word| TOOLS.iter().any(|tool| word.text.contains(tool))) {
            let mut parts = arguments(rest, &words);
            if let Some((body, after)) = here_document(&words, rest.from(end - rest.start)) {
                (parts, end) = (vec![body], after);
            }
            if !parts.is_empty() {
                feeds.push(Feed { command: rest.to(end - rest.start), parts });
            }
        }
        rest = rest.from((end + 1 - rest.start).min(rest.text.len()));
    }
    feeds
}

/// Where the command that a text starts with ends, and its words. A quoted word keeps its quotes.
fn command_words(text: Piece) -> (usize, Vec<Piece>) {
    let mut words: Vec<Piece> = vec![];
    let mut rest = text;
    loop {
        rest = rest.take(|byte| matches!(byte, b' ' | b'\t' | b'\r')).1;
        let length = match rest.text.as_bytes() {
            [b'\n', ..] if words.last().is_some_and(|word| matches!(word.text, "|" | "\\")) => {
                words.pop_if(|word| word.text == "\\");
                rest = rest.from(1);
                continue;
            }
            [] | [b'\n', ..] => return (rest.start, words),
            [b'<', b'<', b'<', ..] => 3,
            [b'<', b'<', ..] => 2,
            [b'|' | b'\\', ..] => 1,
            &[quote @ (b'"' | b'\''), ..] => rest.text[1..].find(char::from(quote)).map_or(1, |end| end + 2),
            _ => rest.take(|byte| !byte.is_ascii_whitespace() && !b"|\"'".contains(&byte)).0.text.len().max(1),
        };
        words.push(rest.to(length));
        rest = rest.from(length);
    }
}

fn unquoted(word: Piece) -> Piece {
    let is_quoted = word.text.len() > 1 && word.text.starts_with(['"', '\'']);
    if is_quoted { word.to(word.text.len() - 1).from(1) } else { word }
}

/// What follows `<<<`, or else the arguments of an `echo` or `printf` without options and formats.
fn arguments<'a>(command: Piece<'a>, words: &[Piece<'a>]) -> Vec<Piece<'a>> {
    let after = |names: &'static [&str]| words.iter().skip_while(move |word| !names.contains(&word.text)).skip(1);
    if let Some(&string) = after(&["<<<"]).find(|word| word.text != "$") {
        return vec![unquoted(string)];
    }
    if !after(&["echo", "printf"]).any(|word| word.text == "|") {
        return vec![];
    }
    let is_data = |word: &Piece| !word.is_empty() && !matches!(word.text, "-e" | "-n" | "-en" | "-ne" | "$");
    let mut parts: Vec<Piece> = vec![];
    let mut is_bare = false;
    for &word in after(&["echo", "printf"]).take_while(|word| word.text != "|") {
        let part = unquoted(word);
        if is_data(&part) && !part.text.contains("%s") {
            // Words without quotes are printed on one line.
            let continues = std::mem::replace(&mut is_bare, part.start == word.start) && is_bare;
            match parts.last_mut() {
                Some(last) if continues => *last = command.within(last.start..part.end()),
                _ => parts.push(part),
            }
        }
    }
    parts
}

/// The body of a command's `<<EOF`, and where the line that closes it ends.
fn here_document<'a>(words: &[Piece], after: Piece<'a>) -> Option<(Piece<'a>, usize)> {
    let name = words.iter().skip_while(|word| word.text != "<<").skip(1).find(|word| word.text != "-")?;
    let name = unquoted(*name).text.trim_start_matches('-');
    if name.is_empty() || !name.bytes().all(is_name_byte) {
        return None;
    }
    let closing = scan::lines(after.text).find(|line| line.text == name).map(Piece::span);
    let closing = closing.unwrap_or(after.text.len()..after.text.len());
    Some((after.to(closing.start), after.start + closing.end))
}
