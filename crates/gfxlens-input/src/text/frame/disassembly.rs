//! Disassembly without bytes, as debuggers and crash handlers print it: `=> 0x7f001008 <main+8>: s_endpgm`.

use super::sheet::Findings;
use crate::text::anchor::{Anchor, Place};
use crate::text::directive;
use crate::text::scan::{self, Piece, address_column, hex_digits, starts_with_mnemonic, without_arrow, without_labels};

pub(super) const DERIVED: &str =
    "The text has no bytes, so they were derived by assembling it. Bits that it does not show may differ in memory.";

struct Row<'a> {
    address: Piece<'a>,
    /// What stands between `<` and `>` after the address.
    symbol: Option<&'a str>,
    text: Piece<'a>,
    is_pc: bool,
}

impl<'a> Row<'a> {
    fn parse(line: Piece<'a>) -> Option<Row<'a>> {
        let (line, is_pc) = without_arrow(line);
        let (address, after) = line.strip("[").unwrap_or(line).take(|byte| byte.is_ascii_alphanumeric());
        let digits = hex_digits(address.text)?.len();
        let text = match address_column(line) {
            Some((_, text)) => text,
            // A line of source has a short decimal number before it.
            None if digits >= 4 && (address.text.starts_with('0') || digits >= 8) => {
                after.strip("]").map_or(after.trim(), |rest| rest.strip(":").unwrap_or(rest))
            }
            None => return None,
        };
        let between = line.within(address.end()..text.start.max(address.end())).trim().text;
        let symbol = between.strip_prefix('<').and_then(|symbol| symbol.strip_suffix(">:"));
        // What a debugger could not disassemble is kept, so that it is reported.
        let is_code = starts_with_mnemonic(text) || directive::data(text).is_some();
        let is_failure = symbol.is_some() && text.text.starts_with(['<', '(', '?']);
        // llvm-objdump names a branch's target after it.
        let text = text.split(" <").filter(|_| is_code && text.text.ends_with('>')).map_or(text, |(before, _)| before);
        (is_code || is_failure).then_some(Row { address, symbol, text, is_pc })
    }

    /// Whether the address could not be the label of a statement, as `1:` and `add:` could.
    fn is_certain(&self) -> bool {
        let has_digit = self.address.text.starts_with(|c: char| c.is_ascii_digit());
        self.symbol.is_some() || self.address.text.len() >= if has_digit { 3 } else { 8 }
    }
}

/// Whether a line is an instruction with an address and no bytes.
pub(in crate::text) fn is_row(line: Piece) -> bool {
    Row::parse(line).is_some_and(|row| row.is_certain())
}

fn has_addresses(text: &str) -> bool {
    let mut statements = scan::lines(text).filter(|&line| starts_with_mnemonic(without_labels(without_arrow(line).0)));
    let starts_with_digit = |line: Piece| line.text.starts_with(|c: char| c.is_ascii_digit());
    scan::lines(text).any(is_row)
        || (statements.clone().nth(1).is_some()
            && statements.clone().any(starts_with_digit)
            && statements.all(|line| {
                let place = Row::parse(line).and_then(|row| Place::hex(row.address.text));
                place.is_some_and(|place| place.values().iter().flatten().any(|value| value.is_multiple_of(4)))
            }))
}

pub(super) fn look(text: &str) -> Option<Findings> {
    if !has_addresses(text) {
        return without_heading(text);
    } else if scan::lines(text).any(directive::is_language) || directive::uses_numbered_labels(text) {
        return None;
    }
    let mut findings = Findings::default();
    let mut function = None;
    for line in scan::lines(text) {
        let statement = without_labels(line);
        if let Some(row) = Row::parse(line) {
            findings.keep_only(line, [row.text]);
            let mut anchor = Anchor::new(line, Place::hex(row.address.text));
            anchor.is_pc = row.is_pc;
            anchor.label = match row.symbol {
                Some("+0") => function.take(),
                Some(symbol) => symbol.strip_suffix("+0").or(Some(symbol).filter(|name| !name.contains('+'))),
                None => None,
            }
            .map(String::from);
            findings.anchors.push(anchor);
        } else if !(starts_with_mnemonic(statement) || (statement.is_empty() && !line.text.contains('.'))) {
            let heading = line.text.strip_suffix(':').and_then(|heading| heading.split_once(" function "));
            function = heading.map(|(_, name)| name).or(function);
            if line
                .text
                .split_whitespace()
                .take(8)
                .any(|text| scan::starts_with_known_mnemonic(Piece { start: 0, text }))
            {
                findings.remark("Lines that name an instruction but do not start with its address were passed over.");
            }
            findings.blank(line.span());
        }
    }
    findings.remark(DERIVED);
    Some(findings)
}

pub(in crate::text) fn has_heading(text: &str) -> bool {
    scan::lines(text).take(50).any(|line| line.text.starts_with("asic("))
}

/// RGA's `shader main`, `asic(GFX11)` and the like, which are no statements.
fn without_heading(text: &str) -> Option<Findings> {
    has_heading(text).then_some(())?;
    let mut findings = Findings::default();
    for line in scan::lines(text).filter(|&line| !starts_with_mnemonic(line)) {
        let (name, rest) = line.take(scan::is_name_byte);
        if matches!(name.text, "shader" | "end") && !rest.text.starts_with(':')
            || (!name.is_empty() && rest.text.starts_with('('))
        {
            findings.blank(line.span());
        }
    }
    Some(findings)
}
