//! A listing as text.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::ops::Range;

use super::hex::{LOWER, UPPER, address_and_words, eight_digits, hex, hex_digits};
use super::stretch::Stretch;
use super::{Listing, Row};
use crate::{Instruction, Role, Status, Target, TokenKind};

/// Where llvm-objdump and Mesa start their comment, counted from the end of the leading tab.
const COMMENT_COLUMN: usize = 59;
/// Most instructions' text is shorter.
const EFFECTS_COLUMN: usize = 44;
/// Room for three dwords, which all but a few instructions fit.
const WORDS_WIDTH: usize = 27;

/// The layout of a listing. gfxlens reads each of them back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Address, words, text and notes.
    #[default]
    Columns,
    /// llvm-objdump's columns.
    Objdump,
    /// Mesa's: block labels, `text ; dwords`, and folded runs.
    Aco,
    /// Source that assembles back to exactly the same bytes.
    Plain,
}

impl Style {
    /// Every style.
    pub const ALL: [Style; 4] = [Style::Columns, Style::Objdump, Style::Aco, Style::Plain];

    /// The name that `--style` takes.
    pub fn name(self) -> &'static str {
        match self {
            Style::Columns => "columns",
            Style::Objdump => "objdump",
            Style::Aco => "aco",
            Style::Plain => "plain",
        }
    }

    /// Whether it has room for [effects](Listing::with_effects). The others have another tool's comment there.
    pub fn shows_effects(self) -> bool {
        matches!(self, Style::Columns | Style::Plain)
    }

    /// The style of that name.
    pub fn find(name: &str) -> Option<Style> {
        Style::ALL.into_iter().find(|style| style.name() == name)
    }
}

impl Listing<'_> {
    /// Appends rows as UTF-8. Writing consecutive ranges gives the same text as writing them at once.
    pub fn write(&self, style: Style, rows: Range<usize>, out: &mut Vec<u8>) {
        Writer { listing: self, out, coloured: false }.rows(style, rows);
    }

    /// Like [`write`](Self::write), with a terminal's colour codes.
    pub fn write_coloured(&self, style: Style, rows: Range<usize>, out: &mut Vec<u8>) {
        Writer { listing: self, out, coloured: true }.rows(style, rows);
    }

    /// The whole listing.
    pub fn to_text(&self, style: Style) -> String {
        let mut out = Vec::new();
        self.write(style, 0..self.len, &mut out);
        String::from_utf8_lossy(&out).into_owned()
    }
}

struct Writer<'a> {
    listing: &'a Listing<'a>,
    out: &'a mut Vec<u8>,
    coloured: bool,
}

impl Writer<'_> {
    fn rows(&mut self, style: Style, range: Range<usize>) {
        if style == Style::Aco {
            return self.aco(range);
        }
        let listing = self.listing;
        let last_addresses = listing.code.regions.iter().map(|region| region.address_of(region.bytes.end));
        let address_digits = hex_digits(last_addresses.max().unwrap_or(0)).max(4);
        let mut next_heading = 0;
        let is_bare = style == Style::Columns
            && !(self.coloured || listing.writes_effects)
            && listing.folds.is_empty()
            && listing.code.marks.is_empty();
        listing.visit(range, |row, stretch| {
            if row.offset >= next_heading {
                self.heading(style, row);
                next_heading = self.heading_after(row.offset);
            }
            if is_bare && !stretch.is_data && self.bare_columns(row, stretch, address_digits).is_some() {
                return;
            }
            match (style, listing.fold_of(row)) {
                (_, Some(fold)) if fold.start != row.index => {}
                (Style::Objdump, Some(_)) => self.put("\t\t...\n"),
                (Style::Objdump, None) => self.objdump(row),
                (Style::Plain, Some(fold)) => self.fill(fold),
                (Style::Plain, None) => self.plain(row),
                (_, fold) => self.columns(row, address_digits, fold),
            }
        });
    }

    /// The short way to a row of [`columns`](Self::columns) without a label or a note. After `None` nothing is written.
    #[inline(always)]
    fn bare_columns(&mut self, row: &Row, stretch: &Stretch, address_digits: usize) -> Option<()> {
        let instruction = &row.instruction;
        let is_in_gap = stretch.gap_from.is_some_and(|gap| gap <= row.offset);
        if is_in_gap && !instruction.is_padding()
            || row.vgpr_msb != 0
            || instruction.branch_distance().is_some()
            || !is_in_gap && instruction.concern() != Status::Ok
        {
            return None;
        }
        address_and_words(self.out, row.address, address_digits, instruction.bytes())?;
        instruction.write_text(self.out);
        if is_in_gap {
            self.put(PADDING);
        }
        self.out.push(b'\n');
        Some(())
    }

    /// The next offset with a region, symbol or label, so that the rows up to it need no search.
    fn heading_after(&self, offset: usize) -> usize {
        fn next<T>(items: &[T], offset: usize, key: impl Fn(&T) -> usize) -> usize {
            items.get(items.partition_point(|item| key(item) <= offset)).map_or(usize::MAX, key)
        }
        let Listing { code, branch_targets, .. } = self.listing;
        next(&code.regions, offset, |region| region.bytes.start)
            .min(next(&code.symbols, offset, |symbol| symbol.offset))
            .min(next(branch_targets, offset, |&target| target))
    }

    fn heading(&mut self, style: Style, row: &Row) {
        let listing = self.listing;
        let (region, symbol) = (listing.region_at(row.offset), listing.code.symbol_at(row.offset));
        let region_name = region.and_then(|region| region.name.as_deref());
        if style == Style::Objdump {
            if let Some(name) = region_name {
                self.put(&format!("\nDisassembly of section {name}:\n"));
            }
            if let Some(name) = symbol.map(|symbol| symbol.name.as_str()).or(region_name) {
                self.put(&format!("\n{:016x} <{name}>:\n", row.address));
            }
            return;
        }
        if row.index == 0 && style == Style::Plain {
            self.put(&format!("; {}\n", flags(listing.target)));
        }
        if row.index > 0 && (region.is_some() || symbol.is_some_and(|symbol| symbol.size.is_some())) {
            self.put("\n");
        }
        if let Some(name) = region_name.filter(|_| listing.code.regions.len() > 1) {
            self.paint(DIM, &format!("; section {name}:\n"));
        }
        let label = if style == Style::Plain {
            // A symbol's name may be repeated, or be a register's: only labels of our own are sure to assemble.
            symbol.inspect(|symbol| self.paint(DIM, &format!("; <{}>:\n", symbol.name)));
            listing.block_label(row.offset).map(Cow::Owned)
        } else {
            listing.label(row.offset)
        };
        if let Some(label) = label {
            self.paint(BOLD, &label);
            self.put(":\n");
        }
    }

    #[inline(never)]
    fn columns(&mut self, row: &Row, address_digits: usize, fold: Option<Range<usize>>) {
        let mark = self.listing.mark(row);
        self.put(if mark.is_some() { "=> " } else { "   " });
        self.colour(DIM);
        hex(self.out, row.address, address_digits, LOWER);
        self.put(":");
        let start = self.out.len();
        self.words(&row.instruction, LOWER);
        self.pad(self.out.len() - start, WORDS_WIDTH);
        self.colour(RESET);
        self.put("  ");
        let width = self.labelled_text(row);
        self.effects(row, width);
        if let Some(fold) = fold {
            self.paint(DIM, &format!("  ; padding, {} rows folded", fold.len()));
        } else if self.listing.is_data(row) {
            self.paint(DIM, "  ; data");
        } else if self.listing.is_filler(row) {
            self.paint(DIM, PADDING);
        } else if row.instruction.concern() != Status::Ok {
            for note in row.instruction.notes().into_iter().filter(|note| !note.is_filler) {
                let colour = if note.status == Status::Note { DIM } else { RED };
                self.paint(colour, &format!("  ; {}: {}", note.status.name(), note.message));
            }
        }
        if let Some(mark) = mark {
            self.paint(BOLD, &format!("  ; {}", mark.text));
        }
        self.put("\n");
    }

    fn objdump(&mut self, row: &Row) {
        let code = &self.listing.code;
        let branch = self.listing.branch(row);
        // llvm-objdump names a target only by a label, never by a function.
        let label = branch.and_then(|branch| code.symbol_at(branch.offset?)).filter(|symbol| symbol.size.is_none());
        self.put("\t");
        let width = self.text(row, label.map(|symbol| symbol.name.as_str()));
        self.pad(width, COMMENT_COLUMN);
        self.colour(DIM);
        self.put("// ");
        hex(self.out, row.address, 12, UPPER);
        self.put(":");
        self.words(&row.instruction, UPPER);
        if let Some(offset) = branch.and_then(|branch| branch.offset).filter(|_| label.is_none())
            && let Some(symbol) = code.symbol_before(offset)
        {
            self.put(&match offset - symbol.offset {
                0 => format!(" <{}>", symbol.name),
                distance => format!(" <{}+{distance:#x}>", symbol.name),
            });
        }
        self.colour(RESET);
        self.put("\n");
    }

    /// A run belongs to the range that holds its first row, even where it ends after that range.
    fn aco(&mut self, range: Range<usize>) {
        let listing = self.listing;
        let mut previous = range.start.checked_sub(1).and_then(|index| listing.row(index));
        let (mut wrote, mut repeats) = (false, 0usize);
        for row in listing.rows(range.start..listing.len).map(Some).chain([None]) {
            if row.zip(previous).is_some_and(|(row, previous)| listing.repeats(&previous, &row)) {
                if !wrote && row.is_some_and(|row| row.index >= range.end) {
                    return;
                }
                repeats += usize::from(wrote);
                continue;
            }
            if repeats > 0 {
                self.put(&format!("\t(then repeated {repeats} times)\n"));
            }
            let Some(row) = row.filter(|row| row.index < range.end) else { return };
            (previous, wrote, repeats) = (Some(row), true, 0);
            self.heading(Style::Aco, &row);
            self.put("\t");
            let width = self.labelled_text(&row);
            self.pad(width, COMMENT_COLUMN);
            self.colour(DIM);
            self.put(" ;");
            self.words(&row.instruction, LOWER);
            self.colour(RESET);
            self.put("\n");
            for mark in listing.marks(&row) {
                self.paint(BOLD, &format!("          ^ {}\n", mark.text));
            }
        }
    }

    fn plain(&mut self, row: &Row) {
        let (listing, instruction) = (self.listing, row.instruction);
        // The source is assembled with one wave size, which a kernel may not share.
        let reads_alike = instruction.target() == listing.target
            || listing
                .target
                .decode(instruction.bytes())
                .is_some_and(|other| other.status() == Status::Ok && format!("{other}") == format!("{instruction}"));
        self.put("\t");
        if instruction.status() == Status::Ok && reads_alike && instruction.refilled() == instruction {
            let label = listing.branch(row).and_then(|branch| listing.block_label(branch.offset?));
            let width = self.text(&Row { vgpr_msb: 0, ..*row }, label.as_deref());
            self.effects(row, width);
            row.real_registers().inspect(|text| self.paint(DIM, &format!(" ; {text}")));
        } else {
            let (directive, size) = if instruction.size().is_multiple_of(4) { (".long", 4) } else { (".byte", 1) };
            self.put(directive);
            for (index, value) in instruction.bytes().chunks(size).enumerate() {
                self.put(if index == 0 { " 0x" } else { ", 0x" });
                value.iter().rev().for_each(|&byte| hex(self.out, byte.into(), 2, LOWER));
            }
            if instruction.mnemonic().is_some() {
                self.paint(DIM, &format!(" ; {instruction}"));
            }
        }
        self.put("\n");
    }

    /// The comment after a text of this width.
    #[inline]
    fn effects(&mut self, row: &Row, width: usize) {
        if let Some(text) =
            (self.listing.writes_effects && self.listing.is_code(row)).then(|| row.effects_text()).flatten()
        {
            self.pad(width, EFFECTS_COLUMN);
            self.paint(DIM, &format!("  ; {text}"));
        }
    }

    /// Padding as one directive for each run of equal dwords.
    fn fill(&mut self, rows: Range<usize>) {
        let start = self.listing.row(rows.start).map_or(0, |row| row.offset);
        let words = self.listing.code.bytes[start..][..4 * rows.len()].as_chunks::<4>().0;
        for run in words.chunk_by(|word, next| word == next) {
            self.put(&format!("\t.fill {}, 4, {:#010x}\n", run.len(), u32::from_le_bytes(run[0])));
        }
    }

    fn labelled_text(&mut self, row: &Row) -> usize {
        let listing = self.listing;
        let label = listing.branch(row).and_then(|branch| listing.label(branch.offset?));
        self.text(row, label.as_deref())
    }

    /// Writes the instruction, with `label` in place of its branch offset, and returns the width shown.
    fn text(&mut self, row: &Row, label: Option<&str>) -> usize {
        let start = self.out.len();
        if let Some(text) = row.real_registers() {
            self.put(&text);
        } else if self.coloured && !self.listing.is_data(row) {
            return self.coloured_text(&row.instruction, label);
        } else {
            row.instruction.write_text(self.out);
        }
        if let Some(label) = label
            && let Some(space) = self.out[start..].iter().rposition(|&byte| byte == b' ')
        {
            self.out.truncate(start + space + 1);
            self.put(label);
        }
        self.out.len() - start
    }

    fn coloured_text(&mut self, instruction: &Instruction, label: Option<&str>) -> usize {
        let mut width = 0;
        for token in instruction.tokens() {
            let text = label.filter(|_| token.kind == TokenKind::Branch).unwrap_or(&token.text);
            width += text.len();
            match (token.kind, token.role) {
                (TokenKind::Punctuation, _) => self.put(text),
                (TokenKind::Mnemonic, _) => self.paint(BOLD, text),
                (TokenKind::Data, _) => self.paint(RED, text),
                (_, Role::Destination) => self.paint(YELLOW, text),
                (_, Role::Source) => self.paint(CYAN, text),
                (_, Role::Modifier) => self.paint(MAGENTA, text),
                _ => self.paint(GREEN, text),
            }
        }
        width
    }

    /// Each dword after a space, then the leftover bytes likewise.
    fn words(&mut self, instruction: &Instruction, letters: u8) {
        let (words, rest) = instruction.bytes().as_chunks::<4>();
        for &word in words {
            let mut text = [b' '; 9];
            text[1..].copy_from_slice(&eight_digits(u32::from_le_bytes(word), letters));
            self.out.extend_from_slice(&text);
        }
        for &byte in rest {
            self.put(" ");
            hex(self.out, byte.into(), 2, letters);
        }
    }

    fn pad(&mut self, width: usize, wanted: usize) {
        self.out.resize(self.out.len() + wanted.saturating_sub(width), b' ');
    }

    #[inline]
    fn put(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    fn colour(&mut self, code: &str) {
        if self.coloured {
            self.put(code);
        }
    }

    fn paint(&mut self, code: &str, text: &str) {
        self.colour(code);
        self.put(text);
        self.colour(RESET);
    }
}

const PADDING: &str = "  ; padding";

const RESET: &str = "\x1b[0m";
const BOLD: &str = "\x1b[1m";
const DIM: &str = "\x1b[2m";
const RED: &str = "\x1b[31m";
const GREEN: &str = "\x1b[32m";
const YELLOW: &str = "\x1b[33m";
const MAGENTA: &str = "\x1b[35m";
const CYAN: &str = "\x1b[36m";

/// The llvm-mc flags for a target, which also tell gfxlens what a listing is for.
fn flags(target: Target) -> String {
    let default = Target::new(target.processor());
    let mut text = format!("-mcpu={}", target.processor().name());
    if target.wave() != default.wave() {
        text += &format!(" -mattr=+wavefrontsize{}", target.wave().lanes());
    }
    if target.true16() != default.true16() {
        text += " -mattr=-real-true16";
    }
    if target.llvm() != default.llvm() {
        text += &format!(" -llvm={}", target.llvm().number());
    }
    let without_xnack = default.with_wave(target.wave()).with_true16(target.true16()).with_llvm(target.llvm());
    if target != without_xnack {
        text += if target == without_xnack.with_xnack(true) { " -mattr=+xnack" } else { " -mattr=-xnack" };
    }
    text
}
