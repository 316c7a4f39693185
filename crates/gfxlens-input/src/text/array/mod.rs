//! Arrays in source code (C, Rust, Python, Java, JavaScript) and the assembler's data directives.

mod declaration;

use super::directive;
use super::scan::{self, Piece, fit, hex_digits, is_elision, without_labels, without_suffix};
use super::sink::{Sink, Spelling};
use super::tokens::{self, CONDITION, Kind, MIXED, classified_lines, is_condition};
use declaration::{Declaration, Tokens, element_size, next_array, trailing_size};

/// A part of an initialiser.
enum Item<'a> {
    /// A number, or what stands in the place of one, and whether a comma or a bracket comes before it.
    Element(Piece<'a>, bool),
    /// gdb's `<repeats 12 times>`.
    Repeat(Piece<'a>),
    Elision(Piece<'a>),
}

/// The items up to the bracket that closes an initialiser.
fn items<'a>(tokens: &mut Tokens<'a>) -> impl Iterator<Item = Item<'a>> {
    let (mut depth, mut previous, mut is_separated) = (1usize, "", true);
    std::iter::from_fn(move || {
        while depth > 0 {
            let token = tokens.next()?;
            let rest = tokens.0.text;
            let is_first = std::mem::replace(&mut previous, token.text) == "(";
            match token.text {
                "{" | "[" | "(" => (depth, is_separated) = (depth + 1, true),
                "}" | "]" | ")" => depth -= 1,
                "," => is_separated = true,
                "\\" => {}
                "<" if rest.starts_with("repeats ") => {
                    let count = tokens.nth(1)?;
                    tokens.nth(1);
                    return Some(Item::Repeat(count));
                }
                text if text.starts_with(|c: char| c.is_ascii_digit()) => {
                    return Some(Item::Element(token, std::mem::take(&mut is_separated)));
                }
                text if (is_first || rest.starts_with('(')) && element_size(&[text]).is_some() => {}
                text if is_elision(text) => {
                    // Node's `... 12 more items`.
                    if tokens.clone().nth(1).is_some_and(|word| word.text == "more") {
                        tokens.nth(2);
                    }
                    is_separated = true;
                    return Some(Item::Elision(token));
                }
                _ => return Some(Item::Element(token, std::mem::take(&mut is_separated))),
            }
        }
        None
    })
}

fn number(token: &str) -> Option<(i128, Spelling)> {
    if let Some(value) = scan::without_hex_prefix(token).and(scan::hex_value(token)) {
        return Some((value.into(), Spelling::Hex));
    }
    let plain = token.replace(['_', '\''], "").to_ascii_lowercase();
    let (sign, magnitude) = plain.strip_prefix('-').map_or((1, plain.as_str()), |magnitude| (-1, magnitude));
    let prefixes = [("0x", 16), ("0b", 2), ("0o", 8), ("0", 8), ("", 10)];
    let with_prefix = |(prefix, radix)| Some((magnitude.strip_prefix(prefix).filter(|rest| !rest.is_empty())?, radix));
    let (digits, radix) = prefixes.into_iter().find_map(with_prefix)?;
    let value = i128::from(u64::from_str_radix(digits, radix).ok()?);
    Some((sign * value, if radix == 16 { Spelling::Hex } else { Spelling::Decimal }))
}

/// An array, and what a first look at its elements shows.
struct Array<'a> {
    declaration: Declaration<'a>,
    /// Where its elements start.
    tokens: Tokens<'a>,
    numbers: usize,
    /// Macros, fields and strings.
    names: usize,
    has_commas: bool,
    /// The size that the numbers suggest, and the largest of them.
    apparent_size: usize,
    largest: i128,
}

impl<'a> Array<'a> {
    fn survey(declaration: Declaration<'a>, tokens: &mut Tokens<'a>) -> Array<'a> {
        let start = tokens.clone();
        let mut array =
            Array { declaration, tokens: start, numbers: 0, names: 0, has_commas: false, apparent_size: 1, largest: 0 };
        for item in items(tokens) {
            let Item::Element(element, is_separated) = item else { continue };
            array.has_commas |= is_separated && array.numbers > 0;
            let token = without_suffix(element.text);
            let Some((value, _)) = number(token) else {
                array.names += usize::from(token.starts_with(|c: char| c.is_ascii_alphabetic() || "_.\"".contains(c)));
                continue;
            };
            let size = match scan::without_hex_prefix(token) {
                Some(digits) => {
                    digits.bytes().filter(u8::is_ascii_hexdigit).count().div_ceil(2).next_power_of_two().min(8)
                }
                None => [1, 4].into_iter().find(|&size| fit(value, size).is_some()).unwrap_or(8),
            };
            array.numbers += 1;
            (array.apparent_size, array.largest) = (array.apparent_size.max(size), array.largest.max(value.abs()));
        }
        if array.declaration.is_argument {
            array.declaration.size = trailing_size(tokens).or(array.declaration.size);
            array.declaration.is_certain |= array.declaration.size.is_some();
        }
        array
    }

    /// Whether it is a table of something else. One macro among the words of a shader does not make it so.
    fn is_table(&self) -> bool {
        self.declaration.is_foreign || 3 * self.names >= self.numbers
    }

    fn read(mut self, sink: &mut Sink) {
        let size = self.declaration.size.unwrap_or(self.apparent_size);
        if self.numbers >= 2 && size > 2 && (1..1 << 16).contains(&self.largest) {
            let (bits, needed) = (8 * size, if self.largest < 256 { 8 } else { 16 });
            sink.remark(&format!("An array was read as {bits}-bit elements, but none needs more than {needed} bits."));
        }
        sink.region(self.declaration.name, 0);
        let mut follows_number = false;
        for item in items(&mut self.tokens) {
            match item {
                Item::Element(element, _) if is_condition(element) => sink.reject(element, CONDITION),
                Item::Element(element, is_separated) => {
                    let is_number = push(element, size, sink);
                    if is_number && follows_number && !is_separated && self.has_commas {
                        sink.reject(element, "has no comma before it. Put one, or join the parts of a broken number.");
                    }
                    follows_number = is_number;
                }
                Item::Repeat(count) => match count.text.parse::<u64>() {
                    Ok(times @ 1..) if follows_number => {
                        sink.repeat(sink.len() - size, (times - 1).saturating_mul(size as u64), count);
                    }
                    _ => sink.reject(count, "repeats an element, but it is unclear which or how often."),
                },
                Item::Elision(sign) => sink.gap(sign),
            }
        }
    }
}

/// Adds an element; returns whether it is a number that fits.
fn push(element: Piece, size: usize, sink: &mut Sink) -> bool {
    let token = element.to(without_suffix(element.text).len());
    let before = sink.len();
    match number(token.text).map(|(value, spelling)| (fit(value, size), spelling)) {
        Some((Some(value), spelling)) => sink.value(token.span(), spelling, value, size),
        Some((None, _)) => sink.reject(element, &format!("does not fit the array's {}-bit elements.", 8 * size)),
        None => sink.reject(element, "is not a number. Macros, conditions and expressions are not evaluated."),
    }
    sink.len() > before
}

/// The arrays of a text, and what stands between them.
#[derive(Default)]
struct Source<'a> {
    arrays: Vec<Array<'a>>,
    /// Numbers as long as a dword, outside the arrays.
    strays: usize,
    /// Whether some stand in a row, as the rest of an array whose start is cut off does.
    has_stray_list: bool,
    has_disabled_part: bool,
}

impl<'a> Source<'a> {
    fn parse(text: &'a str) -> Source<'a> {
        let (mut source, mut tokens) = (Source::default(), Tokens(Piece { start: 0, text }));
        let mut arrays = vec![];
        let mut other = |token: Piece| {
            let digits = hex_digits(without_suffix(token.text)).map_or(0, str::len);
            let starts_line =
                || text[..token.start].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|c| c == '\n');
            source.strays += usize::from(digits >= 8);
            source.has_stray_list |= (digits >= 8 || (digits == 2 && token.text.len() == 4)) && starts_line();
            source.has_disabled_part |= token.text.trim_end() == "#if 0";
        };
        while let Some(declaration) = next_array(text, &mut tokens, &mut other) {
            arrays.push(Array::survey(declaration, &mut tokens));
        }
        Source { arrays, ..source }
    }
}

/// Whether a text is source code with an array, or has a list in brackets and no other numbers that could be code.
pub(super) fn detect(text: &str) -> bool {
    if !text.contains(['=', '{', '(']) {
        return false;
    }
    let Source { arrays, strays, has_stray_list, .. } = Source::parse(text);
    let is_clean = |array: &Array| {
        let is_number =
            |item| !matches!(item, Item::Element(element, _) if number(without_suffix(element.text)).is_none());
        items(&mut array.tokens.clone()).all(is_number)
    };
    let numbers: usize = arrays.iter().map(|array| array.numbers).sum();
    let has_indices = text.contains("{[0] = ") || text.contains("([0] = ");
    if arrays.iter().any(|array| array.declaration.is_certain) {
        !(has_indices || (has_stray_list && strays > 4 * numbers))
    } else {
        strays == 0 && !has_stray_list && arrays.iter().any(is_clean)
    }
}

pub(super) fn read(text: &str, sink: &mut Sink) {
    if scan::lines(text).any(|line| directive::data(without_labels(line)).is_some()) {
        return read_directives(text, sink);
    }
    let source = Source::parse(text);
    if source.has_stray_list {
        sink.remark("Lines of numbers outside the arrays were passed over.");
    }
    if source.has_disabled_part {
        sink.remark("`#if 0` is not evaluated: the arrays after it were read too.");
    }
    let has_code = source.arrays.iter().any(|array| !array.is_table());
    let (tables, arrays): (Vec<Array>, Vec<Array>) =
        source.arrays.into_iter().partition(|array| has_code && array.is_table());
    if let [first, more @ ..] = &tables[..] {
        let name = Piece { start: 0, text: first.declaration.name.unwrap_or("{…}") }.quoted();
        let more = if more.is_empty() { String::new() } else { format!(" and {} more", more.len()) };
        sink.remark(&format!("Tables that do not hold plain integers were passed over: {name}{more}."));
    }
    arrays.into_iter().for_each(|array| array.read(sink));
}

fn read_directives(text: &str, sink: &mut Sink) {
    for (line, kind, _) in classified_lines(text) {
        let statement = without_labels(line);
        for name in line.to(statement.start - line.start).text.split(':').filter(|name| !name.trim().is_empty()) {
            sink.label(name.trim(), sink.len());
        }
        match directive::data(statement) {
            Some((size, operands)) => tokens::Tokens::new(operands).for_each(|element| _ = push(element, size, sink)),
            None if kind == Kind::Condition => sink.reject(line, CONDITION),
            None if kind == Kind::Elision || scan::is_ellipsis(line.text) => sink.gap(line),
            None if directive::needs_assembler(statement) => sink.reject(line, "takes an assembler to work out."),
            None if statement.is_empty() || statement.text.starts_with('.') => {}
            None if kind == Kind::Title => sink.skip(line),
            None => sink.reject(line, MIXED),
        }
    }
}
