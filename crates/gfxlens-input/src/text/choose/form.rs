//! Proposes shapes from the look of a text alone.

use super::census;
use super::proposal::{Objection, Proposal, Standing};
use crate::Shape;
use crate::text::dump::{Addresses, Look, Order};
use crate::text::frame::shell::{self, Payload};
use crate::text::frame::table::Table;
use crate::text::frame::{self, disassembly};
use crate::text::scan::{self, Piece, starts_with_mnemonic, without_labels};
use crate::text::tokens::{Kind, Tokens, classify, is_bare};
use crate::text::{array, directive, dump, listing, string};

/// Lines with bytes that are enough to decide on, and as much text after the first of them.
const ENOUGH_LINES: usize = 400;
const ENOUGH_TEXT: usize = 32 << 10;

/// How many lines speak for each family of shapes.
#[derive(Default)]
struct Votes<'a> {
    listing: usize,
    /// Encodings in the CHECK lines of a test, which count only if there is nothing else.
    checked: usize,
    /// A debugger's instructions with addresses and no bytes.
    addressed: usize,
    assembly: usize,
    data: usize,
    numbers: usize,
    /// Those of `numbers` that come before any instruction.
    leading_numbers: usize,
    /// Lines of prose, which an assembler's source does not have.
    sentences: usize,
    /// The names in those of `numbers` that read `name = value`.
    assigned: Vec<&'a str>,
    /// The first instructions and directives. If one uses such a name, those are symbols and not a log's keys.
    statements: Vec<&'a str>,
    /// Those of `numbers` that are a label alone, such as `a:`.
    labels: usize,
    /// There is a macro, a repeat or the like.
    has_language: bool,
}

impl<'a> Votes<'a> {
    /// How many of `numbers` an assembler would take for something else.
    fn symbols(&self) -> usize {
        let words = |statement: &&'a str| statement.split(|c: char| !c.is_ascii() || !scan::is_name_byte(c as u8));
        let is_used = !self.assigned.is_empty()
            && self.statements.iter().flat_map(words).any(|word| self.assigned.contains(&word));
        self.labels + if is_used { self.assigned.len() } else { 0 }
    }

    fn count(&mut self, line: Piece<'a>) {
        if is_bare(line.text) {
            return self.count_unnamed(line, line);
        }
        let mut statement = without_labels(line);
        while let Some((_, after)) = statement.strip("/*").and_then(|comment| comment.split("*/")) {
            statement = without_labels(after);
        }
        let is_directive = || directive::moves_code(statement) || directive::needs_assembler(statement);
        self.has_language |= directive::is_language(statement);
        match listing::parse(line) {
            Some(row) if row.check_prefix.is_some() => self.checked += 1,
            Some(_) => self.listing += 1,
            None if scan::is_comment(line.text) => {}
            None if disassembly::is_row(line) => self.addressed += 1,
            None if directive::data(statement).is_some() => self.data += 1,
            None if starts_with_mnemonic(statement) || is_directive() => {
                self.assembly += 1;
                self.statements.extend((self.statements.len() < ENOUGH_LINES).then_some(statement.text));
            }
            None => self.count_unnamed(line, statement),
        }
    }

    /// Counts a line that has no instruction and no directive.
    fn count_unnamed(&mut self, line: Piece<'a>, statement: Piece) {
        match classify(line, Tokens::new(line)) {
            Kind::Numbers => {
                let (name, rest) = line.take(scan::is_name_byte);
                self.assigned.extend(rest.trim().strip("=").filter(|_| !name.is_empty()).map(|_| name.text));
                self.labels += usize::from(statement.is_empty());
                self.numbers += 1;
                self.leading_numbers += usize::from(self.listing + self.assembly == 0);
            }
            Kind::Title => self.sentences += usize::from(line.text.contains(' ') && line.text.ends_with([':', '.'])),
            _ => {}
        }
    }
}

/// The proposal for a text, and the length of the start of it that is enough to try shapes on.
pub(super) fn propose(text: &str) -> (Proposal, usize) {
    // A command's bytes come before what it printed, but its assembly after the encodings that it printed.
    let payload = shell::payload(text);
    let sheet = frame::without_margins(text, Some(Payload::Numbers));
    let (votes, length) = survey(&sheet.text);
    let length = if payload.is_some() { text.len() } else { text.floor_char_boundary(length) };
    let (text, bare) = (&text[..length], &sheet.text[..sheet.text.floor_char_boundary(length)]);
    let table = Table::find(bare);
    let instructions = votes.assembly + votes.addressed;
    // A report quotes some bytes, and then what they should be and what a tool made of them.
    let is_report =
        votes.sentences > 0 && votes.leading_numbers > 0 && votes.listing + votes.assembly <= 4 * votes.leading_numbers;
    let is_source = votes.has_language && votes.listing == 0
        || instructions > votes.numbers.saturating_sub(votes.symbols()) && !is_report;
    // A driver's log has the compiler's own, byteless listings before the one with bytes.
    let proposal = if votes.listing > 0 && votes.listing * 3 >= instructions && votes.listing * 2 >= votes.numbers {
        let listing = Proposal::new(Shape::Listing);
        if is_report { numbers(text, bare, &votes).or_all(&listing, Standing::Level) } else { listing }
    } else if table.as_ref().is_some_and(Table::has_code) {
        census::propose(&frame::numbers(text).text)
    } else if table.is_some() || votes.addressed > 0 || payload == Some(Payload::Instructions) || is_source {
        Proposal::new(Shape::Assembly)
    } else {
        numbers(text, bare, &votes)
    };
    (proposal, length)
}

fn survey(text: &str) -> (Votes<'_>, usize) {
    let mut votes = Votes::default();
    let (mut first, mut is_metadata) = (None, false);
    for line in scan::lines(text) {
        // The numbers in the metadata of assembly can outnumber the instructions of a small kernel.
        match line.text.trim() {
            ".amdgpu_metadata" | ".amdgpu_pal_metadata" => is_metadata = votes.assembly > 0,
            ".end_amdgpu_metadata" | ".end_amdgpu_pal_metadata" => is_metadata = false,
            _ if is_metadata => continue,
            _ => {}
        }
        let with_bytes = votes.listing + votes.numbers;
        if with_bytes > ENOUGH_LINES || votes.assembly + votes.addressed > 250 * ENOUGH_LINES {
            return (votes, line.start);
        }
        votes.count(line);
        if votes.numbers > 0
            && line.end() > *first.get_or_insert(line.start) + ENOUGH_TEXT
            && line.text.len() > ENOUGH_TEXT
        {
            return (votes, cut(line));
        }
    }
    (votes, text.len())
}

/// Where to cut a line that is the whole text: between numbers, or else after whole dwords.
fn cut(line: Piece) -> usize {
    let head = line.to(line.text.floor_char_boundary(ENOUGH_TEXT)).text;
    let digits = head.bytes().rev().take_while(u8::is_ascii_hexdigit).count();
    line.start + if digits > 64 { head.len() - digits % 32 } else { head.rfind([' ', ',']).unwrap_or(head.len()) }
}

/// For a text that has numbers and no instructions to speak of.
fn numbers(text: &str, bare: &str, votes: &Votes) -> Proposal {
    let look = dump::look(bare);
    let list = || {
        let mut list = census::propose(&frame::numbers(text).text);
        // A log prints values, and mostly those of the instructions that it finds faulty.
        list.rivals.retain(|(_, standing)| votes.numbers > 0 || *standing > Standing::Remote);
        list
    };
    match look {
        Some(look) if look.addresses == Addresses::Certain => certain_dump(&look, list()),
        _ if string::detect(bare) => Proposal::new(Shape::String),
        _ if votes.data > 0 || array::detect(bare) => Proposal::new(Shape::Array),
        _ if votes.numbers == 0 && votes.checked > 0 => Proposal::new(Shape::Listing),
        Some(look) if look.addresses == Addresses::Likely => dumps(&look).or_all(&list(), Standing::Level),
        Some(look) if look.addresses == Addresses::Possible => list().or_all(&dumps(&look), Standing::Near),
        Some(look) => list().or_all(&dumps(&look), Standing::Remote),
        None => list(),
    }
}

fn dumps(look: &Look) -> Proposal {
    let (usual, other) = if look.little_endian { (Shape::DumpLe, Shape::Dump) } else { (Shape::Dump, Shape::DumpLe) };
    match look.order {
        Order::Shown => Proposal::new(usual),
        Order::Prefixed => Proposal::new(usual).or(other, Standing::Remote),
        Order::Usual => Proposal::new(usual).or(other, Standing::Level),
        Order::Unknown => Proposal::new(usual).or(other, Standing::Open),
    }
}

/// Addresses may also stand before decimal numbers, or before dwords without spaces, which are lists.
fn certain_dump(look: &Look, list: Proposal) -> Proposal {
    let dumps = dumps(look);
    if let Some(star) = look.unclear_star.clone() {
        let message = "This repeats a row, but how often depends on whether the offsets are octal, as od's are, or hex, \
                       as hexdump's are. Dump it again with -v, or have them read as hex.";
        return Proposal { objection: Some(Objection { span: star, message, can_insist: true }), ..dumps };
    }
    match list.favourite {
        _ if look.has_characters => dumps,
        Shape::Decimal | Shape::DecimalWords => list.or_all(&dumps, Standing::Level),
        // gdb's `x/tw`. Groups of eight bits are `xxd -b`'s, in the other order.
        Shape::Binary if list.remark.is_none() => list,
        Shape::Hex | Shape::Qwords => dumps.or(Shape::Words, Standing::Level),
        _ => {
            let is_decimal = |(shape, _): &(Shape, Standing)| matches!(shape, Shape::Decimal | Shape::DecimalWords);
            list.rivals
                .into_iter()
                .filter(is_decimal)
                .fold(dumps, |all, (shape, standing)| all.or(shape, standing.min(Standing::Level)))
        }
    }
}
