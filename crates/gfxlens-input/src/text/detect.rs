//! Chooses a shape from the look of a text, never from what its bytes would decode to.

use super::list::{self, Kind, Tokens};
use super::scan::{self, Piece, hex_digits, is_name_byte, starts_with_mnemonic, without_suffix};
use super::sink::Sink;
use super::{array, dump, listing, string};
use crate::Shape;

/// Lines with bytes that are enough to decide on.
const ENOUGH_LINES: usize = 400;
const ENOUGH_TOKENS: usize = 2000;

/// How many lines speak for each shape.
#[derive(Default)]
struct Votes {
    listing: usize,
    /// Encodings in the CHECK lines of a test, which count only if there is nothing else.
    checked: usize,
    /// A debugger's instructions with addresses and no bytes.
    addressed: usize,
    assembly: usize,
    data: usize,
    numbers: usize,
}

pub(super) fn shape(text: &str, sink: &mut Sink) -> Shape {
    let (votes, surveyed) = survey(text);
    let text = &text[..surveyed];
    // A driver's log has the compiler's own, byteless listings before the one with bytes.
    if votes.listing > 0 && votes.listing * 3 >= votes.assembly && votes.listing * 2 >= votes.numbers {
        Shape::Listing
    } else if votes.assembly > votes.numbers {
        Shape::Assembly
    } else if let Some(shape) = dump::detect(text, sink) {
        shape
    } else if string::detect(text) {
        Shape::String
    } else if votes.data > 0 || array::detect(text) {
        Shape::Array
    } else if votes.numbers == 0 && votes.checked + votes.addressed > 0 {
        Shape::Listing
    } else {
        list_shape(text, sink)
    }
}

fn survey(text: &str) -> (Votes, usize) {
    let mut votes = Votes::default();
    for line in scan::lines(text) {
        if votes.listing + votes.numbers > ENOUGH_LINES || votes.assembly > 250 * ENOUGH_LINES {
            return (votes, line.start);
        }
        let statement = without_labels(line);
        match listing::parse(line) {
            Some(row) if row.check_prefix.is_some() => votes.checked += 1,
            Some(_) => votes.listing += 1,
            None if scan::is_comment(line.text) => {}
            None if line.text.starts_with(['0', '=']) && listing::lacks_bytes(line) => votes.addressed += 1,
            None if array::directive(statement).is_some() => votes.data += 1,
            None if starts_with_mnemonic(statement) || moves_code(statement) => votes.assembly += 1,
            None => votes.numbers += usize::from(list::classify(line, Tokens::new(line)) == Kind::Numbers),
        }
    }
    (votes, text.len())
}

pub(super) fn without_labels(mut line: Piece) -> Piece {
    while let (name, rest) = line.take(is_name_byte)
        && !name.is_empty()
        && let Some(statement) = rest.strip(":")
    {
        line = statement;
    }
    line
}

fn moves_code(statement: Piece) -> bool {
    let directives = [".fill", ".p2align", ".p2alignl", ".zero", ".space", ".align", ".balign", ".section", ".macro"];
    directives.contains(&statement.word().0.text)
}

/// What the numbers of a list look like.
#[derive(Default)]
struct Census {
    all: usize,
    prefixed: usize,
    /// Without a prefix, and with a letter among the digits.
    lettered: usize,
    /// By the number of digits: up to 2, 3, 4, up to 8, up to 10, up to 16, more.
    widths: [usize; 7],
    single_digits: usize,
    leading_zeros: usize,
    negative: usize,
    binary: usize,
    binary_digits: usize,
    has_one: bool,
    lines_of_words: usize,
    lines_of_qwords: usize,
}

impl Census {
    fn line(&mut self, tokens: Tokens) {
        let before = self.widths;
        for token in tokens.filter(|token| !matches!(token.text, "[" | "]")).take(ENOUGH_TOKENS) {
            let number = without_suffix(token.text);
            self.negative += usize::from(number.starts_with('-') && number.parse::<i64>().is_ok());
            let number = number.trim_start_matches('-');
            let digits = scan::without_hex_prefix(number).unwrap_or(number);
            self.all += 1;
            self.widths
                [[2, 3, 4, 8, 10, 16].partition_point(|&most| most < digits.len() - digits.matches('_').count())] += 1;
            if digits.len() < number.len() {
                self.prefixed += 1;
            } else if hex_digits(digits).is_some() {
                self.lettered += usize::from(digits.bytes().any(|byte| byte.is_ascii_alphabetic()));
                self.single_digits += usize::from(digits.len() == 1);
                self.leading_zeros += usize::from(digits.len() > 1 && digits.starts_with('0'));
            }
            if let Some(bits) = list::binary_digits(token) {
                self.binary += 1;
                self.binary_digits += bits.text.bytes().filter(|&byte| byte != b'_').count();
                self.has_one |= bits.text.contains('1');
            }
        }
        self.lines_of_words += usize::from(self.widths[3] > before[3] + 1);
        self.lines_of_qwords += usize::from(self.widths[5] > before[5] + 1);
    }
}

fn list_shape(text: &str, sink: &mut Sink) -> Shape {
    let mut census = Census::default();
    let lines = list::classified_lines(text).filter(|(_, kind, _)| *kind == Kind::Numbers).map(|(.., tokens)| tokens);
    for tokens in list::quoted_numbers(text).into_iter().chain(lines) {
        census.line(tokens);
        if census.all >= ENOUGH_TOKENS {
            break;
        }
    }
    let Census { all, prefixed, lettered, widths: [two, three, four, eight, ten, sixteen, longer], .. } = census;
    let most = |count: usize| 2 * count > all;
    let wide = eight + ten + sixteen + longer;
    if all == 0 {
        Shape::Words
    } else if census.binary == all && census.has_one && two < all && census.binary_digits >= 28.max(3 * all) {
        Shape::Binary
    } else if 4 * wide < all && four <= two + three {
        byte_shape(&census, sink)
    } else if 4 * wide < all || (four > wide && prefixed == 0) {
        if most(prefixed) {
            return Shape::Halfwords;
        }
        sink.remark(
            "Groups of four digits were read in memory order, as xxd prints them; hexdump's are 16-bit values.",
        );
        Shape::Hex
    } else if most(prefixed) {
        if ten + sixteen == all && sixteen > 0 { Shape::Qwords } else { Shape::Words }
    } else if lettered == 0 && ten > 0 && sixteen + longer == 0 && census.leading_zeros == 0 {
        Shape::DecimalWords
    } else if sixteen + longer == 0 || census.lines_of_words > 0 {
        Shape::Words
    } else if sixteen == all && census.lines_of_qwords > 0 {
        sink.remark("Groups of sixteen digits were read as 64-bit values, as od prints them, not in memory order.");
        Shape::Qwords
    } else {
        if longer == 0 && eight == 0 {
            sink.remark("Sixteen digits without 0x were read in memory order; they could also be a 64-bit value.");
        }
        Shape::Hex
    }
}

fn byte_shape(census: &Census, sink: &mut Sink) -> Shape {
    let decimal_signs = census.widths[1] + census.negative;
    if census.prefixed == census.all || census.lettered > decimal_signs {
        Shape::Bytes
    } else if census.prefixed > 0 || decimal_signs > 0 {
        Shape::Decimal
    } else if census.leading_zeros > 0 {
        Shape::Bytes
    } else if census.single_digits > 0 {
        sink.remark("These numbers could be hex or decimal. They were read as decimal, as llvm-mc reads them.");
        Shape::Decimal
    } else {
        sink.remark("These numbers could be hex or decimal. They were read as hex.");
        Shape::Bytes
    }
}
