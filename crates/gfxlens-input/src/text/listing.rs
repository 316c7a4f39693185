//! Listings: instructions with their bytes before them, in a comment, or in an `encoding:` list.

use super::scan::{
    self, Piece, address_column, hex_digits, hex_value, is_name_byte, starts_with_known_mnemonic, starts_with_mnemonic,
};
use super::sink::{Caption, JUMP, Sink, Spelling};
use super::tokens::{self, Kind, Tokens};
use super::{comments, directive};

/// A line that has bytes.
#[derive(Default)]
pub(crate) struct Row<'a> {
    address: Option<u64>,
    /// Hex numbers of one or four bytes each, between spaces or commas.
    numbers: Piece<'a>,
    pub text: Piece<'a>,
    is_marked: bool,
    /// For a line of a test, such as `// GFX11: … encoding: […]`.
    pub check_prefix: Option<&'a str>,
}

pub(crate) fn parse(line: Piece) -> Option<Row> {
    if let Some(row) = encoding_list(line) {
        return Some(row);
    }
    let unmarked = ["=>", "->", "*"].into_iter().find_map(|mark| line.strip(mark));
    let line = unmarked.unwrap_or(line);
    let row = memory_word(line).or_else(|| leading_bytes(line)).or_else(|| commented_bytes(line))?;
    Some(Row { is_marked: unmarked.is_some(), ..row })
}

/// llvm-mc: `text ; encoding: [0xff,0x02]`.
fn encoding_list(line: Piece) -> Option<Row> {
    let bracket = line.text.rfind('[')?;
    let head = line.to(bracket).trim();
    let before = head.text.len().checked_sub("encoding:".len())?;
    head.text.get(before..).filter(|key| key.eq_ignore_ascii_case("encoding:"))?;
    let numbers = line.from(bracket + 1).take(|byte| byte != b']').0;
    let text = line.to(head.text[..before].trim_end_matches([' ', '\t', ';', '/', '#']).len());
    let check_prefix = scan::is_comment(text.text).then(|| {
        let prefix = text.text.trim_start_matches([' ', ';', '/', '#']).split(':').next().unwrap_or_default();
        prefix.trim_end_matches("-NEXT")
    });
    Some(Row { numbers, text: if check_prefix.is_some() { text.to(0) } else { text }, check_prefix, ..Row::default() })
}

/// umr: `pgm[3@0x800100024000 + 0x8] = 0xd54b0003 text`, or `shader[…]` from its profiler.
fn memory_word(line: Piece) -> Option<Row> {
    let (place, rest) = line.strip("pgm[").or(line.strip("shader["))?.split("]")?;
    let place = place.split("@").map_or(place, |(_, address)| address);
    let address = place.text.split('+').try_fold(0u64, |sum, term| sum.checked_add(hex_value(term.trim())?))?;
    let (numbers, text) = rest.strip("=")?.word();
    // The hits or the waves at this instruction follow it.
    let counts = ["  (", "\t(", "  [", "\t["].into_iter().filter_map(|opening| text.text.find(opening)).min();
    let text = counts.map_or(text, |end| text.to(end).trim());
    Some(Row { address: Some(address), numbers, text, ..Row::default() })
}

/// The dwords and bytes that a text starts with, and the rest.
fn leading_numbers(text: Piece) -> Option<(Piece, Piece)> {
    let (mut end, mut rest) = (text.start, text);
    loop {
        let (number, after) = rest.take(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !hex_digits(number.text).is_some_and(|digits| matches!(digits.len(), 2 | 8)) {
            return (end > text.start).then(|| (text.to(end - text.start), rest));
        }
        (end, rest) = (after.start, after.trim());
    }
}

/// An address without a colon, which shows by having more or fewer digits than the numbers after it.
fn bare_address(line: Piece) -> Option<(u64, Piece)> {
    let (address, rest) = line.word();
    let width = |number: Piece| hex_digits(number.text).map(str::len);
    let (own, next) = (width(address)?, width(rest.word().0)?);
    let is_distinct = !matches!(own, 2 | 8) || (own == 8 && next == 2 && leading_numbers(rest)?.0.text.len() >= 11);
    Some((hex_value(address.text)?, rest)).filter(|_| is_distinct)
}

/// gdb, GNU objdump and gfxlens: `address: bytes text`.
fn leading_bytes(line: Piece) -> Option<Row> {
    let column = address_column(line).or_else(|| bare_address(line));
    let (numbers, text) = leading_numbers(column.map_or(line, |(_, rest)| rest))?;
    let is_code = starts_with_mnemonic(text) || text.strip(".long ").or(text.strip(".byte ")).is_some();
    is_code.then(|| Row { address: column.map(|(address, _)| address), numbers, text, ..Row::default() })
}

/// llvm-objdump's `text // address: words`, Mesa's `text ; words` and CLRX's `/*address: words*/ text`.
fn commented_bytes(line: Piece) -> Option<Row> {
    if let Some((comment, text)) = line.strip("/*").and_then(|rest| rest.split("*/")) {
        return comment_row(comment, text).filter(|_| !text.is_empty());
    }
    let (text, comment) = comments::split(line)?;
    // RGP has a comment of its own first: `.long 0xd761000b // unrecognized instruction // 031C: D761000B`.
    let second = || comment.split("//").map(|(_, rest)| rest).filter(|&rest| address_column(rest).is_some());
    comment_row(comment, text).or_else(|| comment_row(second()?, text))
}

fn comment_row<'a>(comment: Piece<'a>, text: Piece<'a>) -> Option<Row<'a>> {
    let column = address_column(comment);
    let (numbers, rest) = leading_numbers(column.map_or(comment, |(_, rest)| rest))?;
    // `7e0e02ff ; 00000004` is a list with a comment, and `s_nop 0 ; 12` is assembly with one.
    let first = text.take(is_name_byte).0.text;
    let is_text = !first.starts_with(|c: char| c.is_ascii_digit()) && hex_digits(first).is_none();
    let is_dword = numbers.word().0.text.len() == 8 || text.strip(".byte").is_some();
    let ends = rest.is_empty()
        || rest.text.starts_with(['<', '[', ';', '/'])
        // Someone's pointer at the line, such as `!!! hangs here`.
        || (rest.start > numbers.end() && rest.text.starts_with(|c: char| !c.is_ascii() || "!(#*^".contains(c)));
    if !(is_text && ends && (column.is_some() || (is_dword && !text.is_empty()))) {
        return None;
    }
    let counter = || hex_value(rest.strip("[PC=")?.take(|byte| byte.is_ascii_alphanumeric()).0.text);
    Some(Row { address: column.map(|(address, _)| address).or_else(counter), numbers, text, ..Row::default() })
}

/// Whether a line that `parse` refused is an instruction all the same.
fn lacks_bytes(line: Piece) -> bool {
    let line = line.strip("=>").unwrap_or(line);
    let text = address_column(line).map_or(line, |(_, rest)| rest);
    let words = std::iter::successors(Some(text), |text| Some(text.word().1).filter(|rest| !rest.is_empty()));
    // A typo in bytes that come first leaves the mnemonic some words into the line.
    let has_bytes = line.text.starts_with("/*") || text.text.starts_with(|c: char| c.is_ascii_hexdigit());
    words.take(if has_bytes { 22 } else { 1 }).any(starts_with_mnemonic)
}

/// Whether a line that `parse` refused has both a mnemonic and bytes somewhere, behind whatever came before them.
fn is_garbled_row(line: Piece) -> bool {
    let words = || line.text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').take(64);
    let count = |digits| words().filter(|word| word.len() == digits && hex_value(word).is_some()).count();
    !scan::is_comment(line.text)
        && (count(8) > 0 || count(2) >= 4)
        && words().any(|text| starts_with_known_mnemonic(Piece { start: 0, text }))
}

/// Whether a line that `parse` refused has a dword where a listing keeps them: first, or first in its comment.
fn has_stray_dword(line: Piece) -> bool {
    let is_dword = |word: &str| word.len() == 8 && hex_value(word).is_some();
    let mut parts = line.text.split(';').flat_map(|part| part.split("//"));
    let has_dword = parts.any(|part| part.split_ascii_whitespace().next().is_some_and(is_dword));
    has_dword && !line.text.ends_with(':') && !scan::is_comment(line.text)
}

pub(super) fn read(text: &str, sink: &mut Sink) {
    let has_own_rows = scan::lines(text).filter_map(parse).any(|row| row.check_prefix.is_none());
    let mut reader = Reader { sink, last_row: None, check_prefix: None, function: None };
    // Instructions without bytes are a fault where they touch the listing; a log has others, far from it.
    let (mut follows_row, mut byteless, mut any_byteless) = (false, None, None);
    let (mut is_constant_data, mut elision) = (false, None);
    for line in scan::lines(text) {
        if let Some(row) = parse(line).or_else(|| reader.continuation(line)) {
            if row.check_prefix.is_none() || !has_own_rows {
                byteless.take().inspect(|&line| reader.sink.reject(line, NO_BYTES));
                // Addresses tell for themselves what is left out.
                elision.take().filter(|_| row.address.is_none()).inspect(|&sign| reader.sink.gap(sign));
                reader.row(line, &row);
                (follows_row, is_constant_data) = (true, false);
            }
        } else if scan::is_elision(line.text) {
            elision = Some(line).filter(|_| !reader.sink.is_empty());
        } else if !has_own_rows && reader.check_prefix.is_some() {
            // A test's own statements are what its CHECK lines give the bytes of.
        } else if lacks_bytes(line)
            || has_stray_dword(line)
            || is_garbled_row(line)
            || (has_own_rows && directive::data(line).is_some() && follows_row)
        {
            any_byteless = any_byteless.or(Some(line));
            if follows_row {
                reader.sink.reject(line, NO_BYTES);
            } else if has_own_rows {
                byteless = Some(line);
            }
            follows_row = false;
        } else if !reader.annotation(line) {
            (follows_row, byteless) = (false, None);
            is_constant_data |= line.text.contains("constant data");
            if !is_constant_data && line.text.len() >= 8 && tokens::classify(line, Tokens::new(line)) == Kind::Numbers {
                reader.sink.remark("Lines of numbers without an instruction beside them were passed over.");
            }
        }
    }
    match any_byteless {
        Some(line) if sink.is_empty() => sink.reject(line, "has no bytes. In gdb, `disassemble /r` shows them."),
        Some(_) if has_own_rows && sink.faults.is_empty() => {
            sink.remark("Instructions without bytes were passed over.")
        }
        _ => {}
    }
}

const NO_BYTES: &str = "has no bytes that can be read, so the code would have a hole here.";

struct Reader<'a, 'b> {
    sink: &'b mut Sink,
    /// Where the bytes of the last row start.
    last_row: Option<usize>,
    check_prefix: Option<&'a str>,
    /// The function of a debugger's listing, which starts at the row with `<+0>`.
    function: Option<&'a str>,
}

impl<'a> Reader<'a, '_> {
    /// The rest of a long instruction, on a line of its own.
    fn continuation(&self, line: Piece<'a>) -> Option<Row<'a>> {
        let (address, rest) = address_column(line)?;
        let (numbers, text) = leading_numbers(rest)?;
        let follows = self.last_row.is_some() && address == self.sink.address();
        (follows || text.is_empty()).then(|| Row { address: Some(address), numbers, text, ..Row::default() })
    }

    fn row(&mut self, line: Piece, row: &Row<'a>) {
        if let Some(prefix) = row.check_prefix
            && *self.check_prefix.get_or_insert(prefix) != prefix
        {
            return self.sink.reject(line, "has another CHECK prefix than the lines before. Keep those of one target.");
        }
        if row.address.is_some_and(|address| self.sink.locate(address)) {
            self.sink.remark(JUMP);
        }
        if line.text.starts_with('+') {
            self.sink.remark("Lines with a diff's + or - were all read. Keep only one side.");
        }
        let start = self.sink.len();
        if let Some(name) = self.function.take().filter(|_| line.text.contains("<+0>")) {
            self.sink.label(name, start);
        }
        let is_separator = |byte: u8| byte == b',' || byte.is_ascii_whitespace();
        let mut rest = row.numbers;
        while let (number, after) = rest.take(is_separator).1.take(|byte| !is_separator(byte))
            && !number.is_empty()
        {
            self.number(number);
            rest = after;
        }
        if starts_with_mnemonic(row.text) || row.text.text.starts_with('.') {
            self.sink.cell(row.text.span(), start, Spelling::Caption);
            self.sink.captions.push(Caption { span: row.text.span(), offset: start });
        }
        if row.is_marked {
            let note = row.text.text.rsplit_once("  ; ").map(|(_, note)| note).filter(|note| !note.contains(':'));
            self.sink.mark(note.unwrap_or("PC"), start);
        }
        self.last_row = Some(start);
    }

    fn number(&mut self, number: Piece) {
        let size = hex_digits(number.text).map(|digits| digits.len().div_ceil(2));
        match (hex_value(number.text), size) {
            _ if matches!(number.text.as_bytes(), [letter] if letter.is_ascii_alphabetic()) => {
                self.sink
                    .remark("Bytes of unresolved fixups (`A`) were read as zero, so those operands are not final.");
                self.sink.value(number.span(), Spelling::Hex, 0, 1);
            }
            (Some(value), Some(size @ (1 | 4))) => self.sink.value(number.span(), Spelling::Hex, value, size),
            _ => self.sink.reject(number, "is neither a hex byte nor a dword."),
        }
    }

    /// Takes in a line that says something about the rows around it; returns whether it is one.
    fn annotation(&mut self, line: Piece<'a>) -> bool {
        let heading = line.text.strip_suffix(':').map(|text| line.to(text.len()));
        let after = |prefix| heading.and_then(|heading| heading.strip(prefix)).map(|name| name.text);
        if let Some(rest) = line.strip("(then repeated") {
            match (rest.word().0.text.parse::<u64>(), self.last_row.take()) {
                (Ok(count), Some(start)) => {
                    self.sink.repeat(start, count.saturating_mul((self.sink.len() - start) as u64), line);
                }
                (Ok(_), None) => self.sink.reject(line, "has no instruction before it."),
                (Err(_), _) => self.sink.reject(line, "has no count that can be read."),
            }
        } else if let Some(wave) = line.strip("^ ") {
            let name = wave.split("EXEC=").map_or(wave, |(name, _)| name);
            self.last_row.inspect(|&start| self.sink.mark(name.text, start));
        } else if let Some(name) = after("Disassembly of section ").or(after("; section ")) {
            self.sink.region(Some(name), 0);
        } else if let Some(name) = after("Dump of assembler code for function ") {
            self.function = Some(name);
        } else if let Some(name) = heading.and_then(label_name) {
            self.sink.label(name, self.sink.len());
        } else {
            return scan::is_comment(line.text);
        }
        true
    }
}

/// `name`, `<name>` or `address <name>`.
fn label_name<'a>(heading: Piece<'a>) -> Option<&'a str> {
    let (first, rest) = heading.word();
    let bracketed = if hex_value(first.text).is_some() && !rest.is_empty() { rest } else { heading };
    let name = bracketed.text.strip_prefix('<').and_then(|name| name.strip_suffix('>'));
    name.or(heading.text.bytes().all(is_name_byte).then_some(heading.text)).filter(|name| !name.is_empty())
}
