//! What the numbers of a list look like, and which shapes could have printed them.

use super::proposal::{Proposal, Standing};
use crate::Shape;
use crate::text::list::{binary_digits, is_sign_extended};
use crate::text::scan::{Piece, hex_digits, without_hex_prefix, without_suffix};
use crate::text::tokens::{Kind, classified_lines};

const ENOUGH_TOKENS: usize = 2000;

/// One number of a list.
struct Number<'a> {
    token: Piece<'a>,
    digits: &'a str,
    is_prefixed: bool,
    is_negative: bool,
    /// Whether it is not the first of its line.
    has_neighbour: bool,
}

impl Number<'_> {
    fn width(&self) -> usize {
        self.digits.len() - self.digits.matches('_').count()
    }

    fn is_bare_hex(&self) -> bool {
        !self.is_prefixed && hex_digits(self.digits).is_some()
    }

    fn has_letter(&self) -> bool {
        self.is_bare_hex() && self.digits.bytes().any(|byte| byte.is_ascii_alphabetic())
    }

    fn has_leading_zero(&self) -> bool {
        self.is_bare_hex() && self.digits.len() > 1 && self.digits.starts_with('0')
    }
}

struct Census<'a>(Vec<Number<'a>>);

/// The shapes that a text of nothing but numbers could have.
pub(super) fn propose(text: &str) -> Proposal {
    let lines = classified_lines(text).filter(|(_, kind, _)| *kind == Kind::Numbers);
    let numbers = lines.flat_map(|(.., tokens)| tokens.values().enumerate()).map(|(index, token)| {
        let signed = without_suffix(token.text);
        let number = signed.trim_start_matches('-');
        let digits = without_hex_prefix(number).unwrap_or(number);
        let is_negative = signed.starts_with('-') && signed.parse::<i64>().is_ok();
        Number { token, digits, is_prefixed: digits.len() < number.len(), is_negative, has_neighbour: index > 0 }
    });
    let census = Census(numbers.take(ENOUGH_TOKENS).collect());
    // What Python's `hexlify` returns is in memory order, however long.
    let is_hexlified = |number: &Number| ["b'", "b\""].iter().any(|quote| text[..number.token.start].ends_with(quote));
    if census.any(is_hexlified) { Proposal::new(Shape::Hex).or(Shape::Words, Standing::Near) } else { census.propose() }
}

impl<'a> Census<'a> {
    fn count(&self, test: impl Fn(&Number<'a>) -> bool) -> usize {
        self.0.iter().filter(|number| test(number)).count()
    }

    fn any(&self, test: impl Fn(&Number<'a>) -> bool) -> bool {
        self.0.iter().any(test)
    }

    fn all(&self, test: impl Fn(&Number<'a>) -> bool) -> bool {
        self.0.iter().all(test)
    }

    fn most(&self, test: impl Fn(&Number<'a>) -> bool) -> bool {
        2 * self.count(test) > self.0.len()
    }

    fn could_be_decimal(&self) -> bool {
        !self.any(|number| number.has_letter() || number.has_leading_zero())
    }

    fn propose(&self) -> Proposal {
        let all = self.0.len();
        let (wide, four) = (self.count(|number| number.width() > 4), self.count(|number| number.width() == 4));
        let is_signed_chars = all >= 4
            && self.any(|number| number.width() <= 2)
            && self.all(|number| number.width() <= 2 || is_sign_extended(number.token.text));
        if all == 0 {
            Proposal::new(Shape::Words)
        } else if self.is_binary() {
            self.binary()
        } else if is_signed_chars && wide > 0 {
            Proposal::new(Shape::Bytes).or(Shape::Words, Standing::Level)
        } else if 4 * wide < all && four <= all - wide - four {
            self.bytes()
        } else if 4 * wide < all || (four > wide && !self.any(|number| number.is_prefixed)) {
            self.halfwords()
        } else if self.most(|number| number.is_prefixed) {
            self.prefixed_words()
        } else {
            self.bare_words()
        }
    }

    fn is_binary(&self) -> bool {
        let digits: usize = self.0.iter().map(Number::width).sum();
        self.all(|number| binary_digits(number.token).is_some())
            && self.any(|number| number.digits.contains('1'))
            && self.any(|number| number.width() > 2)
            && digits >= 28.max(3 * self.0.len())
    }

    fn binary(&self) -> Proposal {
        let is_bytes = self.all(|number| number.digits.trim_start_matches("0b").len() == 8);
        Proposal::new(Shape::Binary)
            .remarking(is_bytes, "Groups of eight bits were read with bit 31 first, not as bytes in memory order.")
    }

    fn bytes(&self) -> Proposal {
        let decimal_signs = self.count(|number| number.width() == 3 || number.is_negative);
        let is_octal =
            |number: &Number| number.width() == 3 && number.digits.bytes().all(|byte| matches!(byte, b'0'..=b'7'));
        if self.all(|number| number.is_prefixed) || self.count(Number::has_letter) > decimal_signs {
            Proposal::new(Shape::Bytes)
        } else if self.all(is_octal) && self.any(Number::has_leading_zero) {
            let message = "These numbers look octal, as `od -b` prints them. Dump the code in hex instead.";
            Proposal::new(Shape::Decimal).objecting(self.0[0].token.span(), message)
        } else if self.any(|number| number.is_prefixed) || decimal_signs > 0 {
            Proposal::new(Shape::Decimal)
        } else if self.any(Number::has_leading_zero) {
            Proposal::new(Shape::Bytes)
        } else if self.any(|number| number.width() == 1) {
            // So llvm-mc reads them.
            Proposal::new(Shape::Decimal).or(Shape::Bytes, Standing::Open)
        } else {
            Proposal::new(Shape::Bytes).or(Shape::Decimal, Standing::Open)
        }
    }

    /// xxd prints groups of four digits in memory order, and hexdump and od as values.
    fn halfwords(&self) -> Proposal {
        if self.most(|number| number.is_prefixed) {
            Proposal::new(Shape::Halfwords).or(Shape::Hex, Standing::Near).or(Shape::Words, Standing::Remote)
        } else {
            let is_broken = self.0.iter().rev().skip(1).any(|number| number.width() == 2);
            let proposal =
                Proposal::new(Shape::Hex).or(Shape::Halfwords, Standing::Open).or(Shape::Words, Standing::Remote);
            proposal
                .remarking(is_broken, "Groups of four digits and of two were all read in memory order, not as values.")
        }
    }

    fn prefixed_words(&self) -> Proposal {
        let is_qword = |number: &Number| number.width() > 8;
        if self.any(|number| number.width() > 16) {
            Proposal::new(Shape::Hex).or(Shape::Words, Standing::Open)
        } else if self.most(is_qword) {
            Proposal::new(Shape::Qwords).or(Shape::Words, Standing::Level).or(Shape::Hex, Standing::Near)
        } else if self.any(is_qword) {
            Proposal::new(Shape::Words).or(Shape::Qwords, Standing::Level)
        } else {
            Proposal::new(Shape::Words).or(Shape::Hex, Standing::Remote)
        }
    }

    fn bare_words(&self) -> Proposal {
        let widest = self.0.iter().map(Number::width).max().unwrap_or(0);
        let has_rows_of = |width| self.any(|number| number.has_neighbour && number.width() == width);
        if self.could_be_decimal()
            && (widest == 9 || widest == 10 || (widest <= 8 && self.any(|number| number.is_negative)))
        {
            let is_small = self.0.len() > 1 && self.0[0].width() < 8;
            Proposal::new(Shape::DecimalWords).remarking(
                is_small,
                "The first number was read as code, though it is small enough to be an address or an index.",
            )
        } else if widest <= 6
            && self.0.len() > 1
            && self.all(|number| number.digits.bytes().all(|byte| byte.is_ascii_digit()))
        {
            let message = "These look like 16-bit numbers in octal or decimal. Give the code in hex instead.";
            Proposal::new(Shape::Words).objecting(self.0[0].token.span(), message)
        } else if widest <= 10 || (has_rows_of(8) && !self.most(|number| number.width() > 8)) {
            let words = Proposal::new(Shape::Words).or(Shape::Hex, Standing::Near);
            if self.could_be_decimal() { words.or(Shape::DecimalWords, Standing::Near) } else { words }
        } else if !self.any(Number::has_letter)
            && widest <= 22
            && self.any(|number| number.width() > 8 && !number.width().is_multiple_of(8))
        {
            let message = "These look like octal or 64-bit decimal numbers. Give the code in hex instead.";
            Proposal::new(Shape::Hex).objecting(self.0[0].token.span(), message)
        } else if widest == 16 && has_rows_of(16) {
            // So `od -An -t x8` prints them.
            Proposal::new(Shape::Qwords).or(Shape::Hex, Standing::Open).or(Shape::Words, Standing::Level)
        } else if widest == 16 {
            Proposal::new(Shape::Hex).or(Shape::Qwords, Standing::Open).or(Shape::Words, Standing::Level)
        } else {
            let remark =
                "Each byte above 7f has ffffff before it, as when printf widens a signed char. Print them unsigned.";
            let is_widened = self.any(|number| number.digits.contains("ffffff"))
                && self.all(|number| has_only_widened_bytes(number.digits));
            Proposal::new(Shape::Hex).or(Shape::Words, Standing::Level).remarking(is_widened, remark)
        }
    }
}

fn has_only_widened_bytes(mut digits: &str) -> bool {
    while let Some(&first) = digits.as_bytes().first() {
        let length = if digits.get(..8).is_some_and(is_sign_extended) { 8 } else { 2 };
        match digits.get(length..) {
            Some(rest) if length == 8 || first < b'8' => digits = rest,
            _ => return false,
        }
    }
    true
}
