//! Tables in Markdown, CSV or with tabs, of which some columns hold code: RGA's and rocprof's, or anyone's.

use super::disassembly::DERIVED;
use super::key::{Key, stem};
use super::sheet::Findings;
use crate::text::anchor::{Anchor, Place};
use crate::text::scan::{self, Piece, hex_digits, is_number, starts_with_known_mnemonic, starts_with_mnemonic};
use crate::text::tokens::{Kind, Tokens, classify};

/// A table starts within so many lines, and so many of its rows tell what its columns hold.
const SURVEYED_LINES: usize = 100;
const LONGEST_ROW: usize = 4096;

/// Which columns of a table hold what.
pub(in crate::text) struct Table {
    delimiter: u8,
    /// Where its heading or else its first row starts.
    start: usize,
    has_heading: bool,
    address: Option<usize>,
    code: Vec<usize>,
    /// The mnemonic's column, and the operands' if they have their own.
    text: Vec<usize>,
    /// The heading of the code's column, if another could have been meant.
    doubt: Option<String>,
}

/// The cells of a line, trimmed and without their quotes. Those of a CSV file keep their place when empty.
fn cells(line: Piece, delimiter: u8) -> Vec<Piece> {
    let line = if delimiter == b'|' { line.strip("|").unwrap_or(line) } else { line };
    let (mut cells, mut start, mut quote) = (vec![], 0, None);
    let mut cell = |span: std::ops::Range<usize>| {
        let cell = line.to(span.end).from(span.start).trim();
        let is_quoted = matches!(cell.text.as_bytes(), [b'"', .., b'"'] | [b'`', .., b'`']);
        cells.push(if is_quoted { cell.to(cell.text.len() - 1).from(1).trim() } else { cell });
    };
    for (index, byte) in line.text.bytes().enumerate() {
        match quote {
            Some(open) if byte == open => quote = None,
            None if byte == b'"' || byte == b'`' => quote = Some(byte),
            None if byte == delimiter => cell(std::mem::replace(&mut start, index + 1)..index),
            _ => {}
        }
    }
    if start < line.text.len() {
        cell(start..line.text.len());
    }
    cells
}

/// Markdown's `|---|:-:|`, or the `+---+` that programs draw.
fn is_rule(line: Piece) -> bool {
    line.text.contains('-') && line.text.bytes().all(|byte| b"|+-=: ".contains(&byte))
}

/// Whether a cell is dwords, or four bytes or more.
fn is_code(cell: Piece) -> bool {
    let widths = Tokens::new(cell).values().map(|token| hex_digits(token.text).map_or(0, str::len));
    match widths.clone().max() {
        _ if widths.clone().any(|width| width == 0) => false,
        Some(1 | 2) => widths.count() >= 4,
        widest => widest.is_some_and(|widest| widest.is_multiple_of(8)),
    }
}

/// An address, also as a spreadsheet writes it back: `7168.0`, `7,168`, `7.168` or `7 168`.
fn place(cell: Piece) -> Option<Place> {
    let whole = [".0", ",0", ".00", ",00"].iter().find_map(|zero| cell.text.strip_suffix(zero)).unwrap_or(cell.text);
    let groups = whole.split([',', '.', ' ', '\'']);
    groups.clone().skip(1).all(|group| group.len() == 3).then(|| Place::decimal(&groups.collect::<String>()))?
}

fn is_heading(cells: &[Piece]) -> bool {
    let is_name = |cell: &Piece| cell.text.len() <= 40 && !is_code(*cell) && !starts_with_mnemonic(*cell);
    let has_words = cells.iter().any(|cell| !cell.is_empty() && !is_number(cell.text));
    let is_source = |cell: &Piece| cell.text.contains(['=', '{', '[', ':']) || cell.text.starts_with(['/', ';', '.']);
    has_words && cells.iter().all(is_name) && !cells.iter().any(is_source)
}

impl Table {
    pub fn find(text: &str) -> Option<Table> {
        let mut lines = scan::lines(text).take(2 * SURVEYED_LINES).filter(|&line| line.text.len() <= LONGEST_ROW);
        for _ in 0..SURVEYED_LINES {
            let line = lines.next()?;
            let mut delimiters = b"|,\t;".iter().filter(|&&delimiter| line.text.as_bytes().contains(&delimiter));
            if let Some(table) = delimiters.find_map(|&delimiter| Table::starting_at(line, lines.clone(), delimiter)) {
                return Some(table);
            }
            // A table comes before any other code.
            let is_statement = starts_with_mnemonic(line) || line.text.starts_with('.');
            if is_statement || (!is_rule(line) && classify(line, Tokens::new(line)) == Kind::Numbers) {
                return None;
            }
        }
        None
    }

    fn starting_at<'a>(first: Piece<'a>, rest: impl Iterator<Item = Piece<'a>>, delimiter: u8) -> Option<Table> {
        let heading = cells(first, delimiter);
        let mut rest = rest.peekable();
        let is_ruled = rest.peek().is_some_and(|&line| is_rule(line)) && delimiter == b'|';
        let is_keyed = |cell: &Piece| {
            let is_known =
                matches!(Key::of(cell.text), Key::Code | Key::Address) || cell.text.eq_ignore_ascii_case("opcode");
            is_known && cell.text.split(' ').count() <= 3
        };
        let has_heading =
            !first.text.starts_with("# ") && is_heading(&heading) && (is_ruled || heading.iter().any(is_keyed));
        // Without a heading, only an instruction in a cell of its own tells a table from a list.
        // RGP copies the mnemonic, the operands and its counts with tabs between them.
        let has_counts = delimiter == b'\t'
            && matches!(heading[..], [_, operands, count, _, ..] if is_number(count.text) && !operands.text.ends_with(','));
        let is_framed = has_counts
            || first.text.starts_with('|')
            || (delimiter != b'\t' && delimiter != b';' && is_number(heading.first()?.text));
        if heading.len() < 2
            || !(has_heading || (is_framed && heading.iter().any(|&cell| starts_with_known_mnemonic(cell))))
        {
            return None;
        }
        let rows = Some(first).filter(|_| !has_heading).into_iter().chain(rest.filter(|&line| !is_rule(line)));
        let rows: Vec<Vec<Piece>> = rows.map(|line| cells(line, delimiter)).filter(|row| row.len() > 1).collect();
        // A title with a comma in it may stand above a list.
        let fitting = rows.iter().filter(|row| {
            matches!(heading.len().checked_sub(row.len()), Some(0 | 1)) || (is_ruled && row.len() < heading.len())
        });
        if has_heading && 2 * fitting.count() <= rows.len() {
            return None;
        }
        let columns = Columns { names: if has_heading { heading } else { vec![] }, rows };
        let text = columns.text();
        let address = columns.address(&text);
        let (code, doubt) = columns.code(address, !text.is_empty());
        (!code.is_empty() || !text.is_empty()).then_some(Table {
            delimiter,
            start: first.start,
            has_heading,
            address,
            code,
            text,
            doubt,
        })
    }

    pub fn has_code(&self) -> bool {
        !self.code.is_empty()
    }

    /// A row may start with a spreadsheet's `#N/A`, or with an empty cell and its semicolon.
    fn is_comment(&self, line: Piece) -> bool {
        line.text.starts_with("# ")
            || line.text.starts_with("//")
            || (line.text.starts_with(';') && self.delimiter != b';')
    }

    /// Keeps some columns of each row, and nothing else of the text.
    fn keep(&self, text: &str, columns: &[usize]) -> Findings {
        let mut findings = Findings::default();
        for line in scan::lines(text) {
            let row = if line.start < self.start || is_rule(line) { vec![] } else { cells(line, self.delimiter) };
            let cell = |column: &usize| row.get(*column).copied().filter(|cell| !cell.is_empty());
            if line.start == self.start && self.has_heading {
                findings.blank(line.span());
            } else if row.len() > 1 && (self.delimiter != b'|' || line.text.contains('|')) && !self.is_comment(line) {
                findings.keep_only(line, columns.iter().filter_map(cell));
                if columns.iter().find_map(cell).is_none()
                    && row.iter().any(|&cell| is_code(cell) || starts_with_mnemonic(cell))
                {
                    findings.remark("Rows with nothing in the column of the code were passed over.");
                }
                let mut anchor = Anchor::new(line, self.address.as_ref().and_then(cell).and_then(place));
                let words = || self.text.iter().filter_map(cell).filter(|_| self.has_code());
                anchor.caption = words().next().zip(words().next_back()).map(|(first, last)| {
                    // New text may have commas, which would end a cell without quotes.
                    let is_enclosed = self.delimiter != b',' || text[..first.start].ends_with('"');
                    (first.start..last.end(), self.text.len() == 1 && is_enclosed)
                });
                findings.anchors.push(anchor);
            } else if !scan::is_elision(line.text) && !is_label(line, self.has_code()) {
                if matches!(classify(line, Tokens::new(line)), Kind::Numbers | Kind::Mixed) && !is_rule(line) {
                    findings.remark("Lines with numbers that are no rows of the table were passed over.");
                }
                findings.blank(line.span());
            }
        }
        findings
    }
}

/// Whether a line is a label that the instructions of a table may need.
fn is_label(line: Piece, has_code: bool) -> bool {
    !has_code && scan::without_labels(line).is_empty()
}

/// The first rows of a table, with the names of its columns if it has any.
struct Columns<'a> {
    names: Vec<Piece<'a>>,
    rows: Vec<Vec<Piece<'a>>>,
}

impl<'a> Columns<'a> {
    fn all(&self) -> std::ops::Range<usize> {
        0..self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn name(&self, column: usize) -> &'a str {
        self.names.get(column).map_or("", |name| name.text)
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = Piece<'a>> + Clone {
        self.rows.iter().filter_map(move |row| row.get(column).copied()).filter(|cell| !cell.is_empty())
    }

    fn mostly(&self, column: usize, test: impl Fn(Piece) -> bool) -> bool {
        let passing = self.cells(column).filter(|&cell| test(cell)).count();
        passing > 0 && 2 * passing >= self.cells(column).count()
    }

    fn text(&self) -> Vec<usize> {
        let Some(column) = self.all().find(|&column| self.mostly(column, starts_with_mnemonic)) else { return vec![] };
        let is_next = |name: &str| name.is_empty() || name.to_ascii_lowercase().starts_with("operand");
        let is_split = self.cells(column).all(|cell| !cell.text.contains(' '))
            && is_next(self.name(column + 1))
            && !self.mostly(column + 1, is_code);
        (column..=column + usize::from(is_split)).collect()
    }

    /// The column that is named so, or else the first that rises by whole dwords and stands before more code.
    fn address(&self, text: &[usize]) -> Option<usize> {
        let is_numbers = |column| self.mostly(column, |cell| place(cell).is_some());
        let named = self.all().find(|&column| Key::of(self.name(column)) == Key::Address && is_numbers(column));
        let rises = |column: usize, radix: usize| {
            let value =
                |cell: Piece| Place::decimal(cell.text)?.values()[radix].filter(|value| value.is_multiple_of(4));
            let values: Option<Vec<u64>> = self.cells(column).map(value).collect();
            values.is_some_and(|values| !values.is_empty() && values.is_sorted_by(|a, b| a < b && b - a <= 1024))
        };
        named.or_else(|| {
            self.all().filter(|&column| Key::of(self.name(column)) == Key::Unknown).find(|&column| {
                let has_more = (column + 1..self.all().end).any(|later| self.mostly(later, is_code));
                let precedes_text = text.first().is_some_and(|&text| column < text) && !self.mostly(column, is_code);
                (has_more || precedes_text) && (rises(column, 0) || rises(column, 1))
            })
        })
    }

    /// The columns of one series, such as `dword0` and `dword1`, and its name if there is another to choose from.
    fn code(&self, address: Option<usize>, has_text: bool) -> (Vec<usize>, Option<String>) {
        let with = |key, test: &dyn Fn(Piece) -> bool| {
            let fits = |&column: &usize| Key::of(self.name(column)) == key && self.mostly(column, test);
            self.all().filter(|&column| Some(column) != address).filter(fits).collect::<Vec<usize>>()
        };
        let is_numbers = |cell: Piece| Tokens::new(cell).values().all(|token| is_number(token.text));
        // Beside instructions, a profiler's counts are decimal, and some have eight digits.
        let is_hex =
            |cell: Piece| is_code(cell) && (!has_text || self.names.is_empty() || cell.text.parse::<u64>().is_err());
        let is_short = |cell: Piece| !has_text && is_numbers(cell);
        let choices = [with(Key::Code, &is_code), with(Key::Unknown, &is_hex), with(Key::Code, &is_short)];
        let Some(choice) = choices.into_iter().find(|columns| !columns.is_empty()) else { return (vec![], None) };
        let name = self.name(choice[0]);
        let is_member = |&column: &usize| {
            Some(column) != address
                && stem(self.name(column)) == stem(name)
                && self.mostly(column, is_numbers)
                && (choice.contains(&column) || !name.is_empty())
        };
        let series: Vec<usize> = self.all().filter(is_member).collect();
        let doubt = choice.iter().any(|column| !series.contains(column)).then(|| self.names[choice[0]].quoted());
        (series, doubt)
    }
}

/// The columns of a table that hold machine code.
pub(super) fn numbers(text: &str) -> Option<Findings> {
    let table = Table::find(text).filter(Table::has_code)?;
    let mut findings = table.keep(text, &table.code);
    if let Some(name) = &table.doubt {
        findings.remark(&format!("More than one column of the table could be code. The column {name} was read."));
    }
    Some(findings)
}

/// The columns of a table that hold instructions.
pub(super) fn instructions(text: &str) -> Option<Findings> {
    let table = Table::find(text).filter(|table| !table.text.is_empty())?;
    let table = Table { code: vec![], ..table };
    let mut findings = table.keep(text, &table.text);
    findings.remark(DERIVED);
    if table.address.is_none() {
        findings.remark("The table has no addresses, so its rows need not follow each other in memory.");
    }
    Some(findings)
}
