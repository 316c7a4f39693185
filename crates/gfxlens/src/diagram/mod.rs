//! Bit diagrams for slides and bug reports, as plain text or SVG.
//!
//! ```
//! let target = gfxlens::Target::parse("gfx1030")?;
//! let instruction = target.decode(&0x7e02_0282_u32.to_le_bytes()).unwrap();
//! assert!(gfxlens::diagram::text(&instruction.fields()).contains("| 00000001 |"));
//! # Ok::<(), gfxlens::TargetError>(())
//! ```

pub(crate) mod svg;

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::fmt::Write;

use crate::{Bits, Field, Role};
use svg::{INK, colours, document, label};

/// Draws fields as boxes of ASCII characters, one row for each dword.
pub fn text(fields: &[Field]) -> String {
    Figure::new("", fields.iter().map(Part::from).collect()).boxes()
}

/// Draws fields as a standalone SVG image: the bits, and a table of values and meanings.
pub fn svg(fields: &[Field]) -> String {
    Figure::new("", fields.iter().map(Part::from).collect()).to_svg()
}

/// Lines of text in which the cells of each column line up.
pub fn table(indent: &str, rows: &[Vec<String>]) -> String {
    let mut widths: Vec<usize> = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.chars().count().max(*width));
    }
    let mut out = String::new();
    for row in rows {
        let mut line = String::from(indent);
        for (cell, width) in row.iter().zip(&widths) {
            let _ = write!(line, "{cell:width$}  ");
        }
        push_line(&mut out, &line);
    }
    out
}

/// One field of a [`Figure`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part<'a> {
    name: &'a str,
    bits: Bits,
    role: Role,
    value: Option<u64>,
    meaning: &'a str,
}

impl<'a> Part<'a> {
    /// A field with a value, or without one, as in a layout. `meaning` may be empty.
    pub fn new(name: &'a str, bits: Bits, role: Role, value: Option<u64>, meaning: &'a str) -> Self {
        Part { name, bits, role, value, meaning }
    }

    fn table_row(&self) -> [String; 4] {
        let value = self.value.map(|value| format!("{value:#x}")).unwrap_or_default();
        [self.name.into(), self.bits.to_string(), value, self.meaning.into()]
    }
}

impl<'a> From<&'a Field> for Part<'a> {
    fn from(field: &'a Field) -> Self {
        Part::new(field.name, field.bits, field.role, Some(field.value), &field.meaning)
    }
}

/// A title, a bit diagram and, if any part has a meaning, a table of the parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure<'a> {
    title: &'a str,
    layouts: Vec<Layout<'a>>,
    notes: Vec<String>,
}

/// A caption, which may be empty, and the parts under it.
pub type Layout<'a> = (String, Vec<Part<'a>>);

// The SVG's measures, in pixels. Monospace fonts are about 0.6 em wide.
const CELL: usize = 28;
const MARGIN: usize = 16;
const LINE: usize = 20;
const CHARACTER: usize = 8;
const NAME_CHARACTER: usize = 7;

impl<'a> Figure<'a> {
    /// `title` may be empty.
    pub fn new(title: &'a str, parts: Vec<Part<'a>>) -> Self {
        Figure::aligned(title, vec![(String::new(), parts)], Vec::new())
    }

    /// Several layouts, drawn dword by dword so that a bit has the same column in all, with lines of notes below.
    pub fn aligned(title: &'a str, layouts: Vec<Layout<'a>>, notes: Vec<String>) -> Self {
        Figure { title, layouts, notes }
    }

    /// The figure as lines of text.
    pub fn to_text(&self) -> String {
        let mut out = if self.title.is_empty() { String::new() } else { format!("{}\n\n", self.title) };
        out.push_str(&self.boxes());
        let rows: Vec<Vec<String>> = self.table().0.into_iter().map(Vec::from).collect();
        if !rows.is_empty() || !self.notes.is_empty() {
            out.push('\n');
        }
        out += &table("", &rows);
        for note in &self.notes {
            push_line(&mut out, note);
        }
        out
    }

    /// The figure as a standalone SVG image on a white ground.
    pub fn to_svg(&self) -> String {
        let mut body = String::new();
        let mut y = MARGIN;
        if !self.title.is_empty() {
            label(&mut body, MARGIN, y + 12, r#"font-weight="bold""#, self.title);
            y += LINE + 8;
        }
        let mut width = self.title.chars().count() * CHARACTER;
        for (caption, row) in self.dwords().iter().flatten() {
            if !caption.is_empty() {
                label(&mut body, MARGIN, y + 12, "", caption);
                y += LINE;
            }
            width = width.max(row.iter().map(Segment::width).sum::<usize>() * CELL);
            y = draw_row(&mut body, row, y) + 12;
        }
        let (table, widths) = self.table();
        for (row, part) in table.iter().zip(self.parts()) {
            y += LINE;
            let mut x = MARGIN;
            for (column, (cell, width)) in row.iter().zip(widths).enumerate() {
                let ink = if column == 0 { colours(part.role).0 } else { INK };
                label(&mut body, x, y - 4, &format!(r#"fill="{ink}""#), cell);
                x += (width + 2) * CHARACTER;
            }
            width = width.max(x - MARGIN);
        }
        for note in &self.notes {
            y += LINE;
            label(&mut body, MARGIN, y - 4, r#"xml:space="preserve""#, note);
            width = width.max(note.chars().count() * CHARACTER);
        }
        let (width, height) = (width + 2 * MARGIN, y + MARGIN);
        document(if self.title.is_empty() { "Bit diagram" } else { self.title }, width, height, &body)
    }

    fn parts(&self) -> impl Iterator<Item = &Part<'a>> {
        self.layouts.iter().flat_map(|layout| &layout.1)
    }

    /// For each dword, the caption and segments of every layout that has a part in it.
    fn dwords(&self) -> Vec<Vec<(&str, Vec<Segment<'_>>)>> {
        let mut dwords: Vec<Vec<_>> = Vec::new();
        for (caption, parts) in &self.layouts {
            for row in rows(parts) {
                let dword = usize::from(row[0].low / 32);
                while dwords.len() <= dword {
                    dwords.push(Vec::new());
                }
                dwords[dword].push((caption.as_str(), row));
            }
        }
        dwords
    }

    fn boxes(&self) -> String {
        let mut out = String::new();
        for rows in self.dwords() {
            // Each bit's share of a line. Narrow boxes claim theirs first, as wide ones then seldom need more.
            let mut columns = [0; 32];
            for bits in 1..=32 {
                for segment in rows.iter().flat_map(|row| &row.1).filter(|segment| segment.width() == bits) {
                    let lack = (segment.least_characters() + 1).saturating_sub(segment.characters(&columns));
                    columns[usize::from(segment.low % 32)] += lack;
                }
            }
            for (caption, row) in &rows {
                if !caption.is_empty() {
                    push_line(&mut out, caption);
                }
                write_row(&mut out, row, &columns);
            }
        }
        out
    }

    /// The cells of the table, and each column's width in characters.
    fn table(&self) -> (Vec<[String; 4]>, [usize; 4]) {
        let wanted = self.parts().any(|part| !part.meaning.is_empty());
        let table: Vec<_> = self.parts().filter(|_| wanted).map(Part::table_row).collect();
        let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths = core::array::from_fn(width);
        (table, widths)
    }
}

/// Adjacent bits of one part within one dword. Bits that no part covers have none.
struct Segment<'a> {
    part: Option<&'a Part<'a>>,
    high: u16,
    low: u16,
}

impl Segment<'_> {
    fn width(&self) -> usize {
        usize::from(self.high - self.low) + 1
    }

    fn name(&self) -> &str {
        self.part.map_or("", |part| part.name)
    }

    /// The inside of a box of text grows to fit its name and bit numbers, so that none is cut short.
    fn least_characters(&self) -> usize {
        let numbers = self.numbers();
        (self.width().max(self.name().chars().count()) + 2).max(numbers[0].len() + numbers[1].len())
    }

    /// The characters that the bits take up in a line, with the box's right edge.
    fn characters(&self, columns: &[usize; 32]) -> usize {
        columns[usize::from(self.low % 32)..][..self.width()].iter().sum()
    }

    /// The labels of the highest bit and, if it is another, of the lowest.
    fn numbers(&self) -> [String; 2] {
        [self.high.to_string(), if self.width() > 1 { format!(" {}", self.low) } else { String::new() }]
    }

    /// The bits, highest first; empty for a part without a value.
    fn digits(&self) -> String {
        let Some(&Part { bits, value: Some(value), .. }) = self.part else { return String::new() };
        let places = bits.ranges().iter().rev().flat_map(|range| range.low..=range.high);
        let digit = |bit| {
            let place = places.clone().position(|place| place == bit)?;
            Some(if value.checked_shr(place as u32).unwrap_or(0) & 1 == 1 { '1' } else { '0' })
        };
        (self.low..=self.high).rev().filter_map(digit).collect()
    }
}

/// The segments of each dword that has any part in it, high bits first.
fn rows<'a>(parts: &'a [Part<'a>]) -> Vec<Vec<Segment<'a>>> {
    let Some(top) = parts.iter().flat_map(|part| part.bits.ranges()).map(|range| range.high).max() else {
        return Vec::new();
    };
    let mut rows = Vec::new();
    for base in (0..=top).step_by(32) {
        let mut row: Vec<Segment> = Vec::new();
        for bit in (base..=top.min(base + 31)).rev() {
            let part = parts.iter().find(|part| part.bits.contains(bit));
            match row.last_mut() {
                Some(last) if last.part.map(core::ptr::from_ref) == part.map(core::ptr::from_ref) => last.low = bit,
                _ => row.push(Segment { part, high: bit, low: bit }),
            }
        }
        if row.iter().any(|segment| segment.part.is_some()) {
            rows.push(row);
        }
    }
    rows
}

fn write_row(out: &mut String, row: &[Segment], columns: &[usize; 32]) {
    let [mut numbers, mut rule, mut digits, mut names] = [" ", "+", "|", "|"].map(String::from);
    for segment in row {
        let [high, low] = segment.numbers();
        let width = segment.characters(columns) - 1;
        let _ = match width - high.len() {
            _ if low.is_empty() => write!(numbers, "{high:^width$} "),
            rest => write!(numbers, "{high}{low:>rest$} "),
        };
        let _ = write!(rule, "{:-<width$}+", "");
        let _ = write!(digits, "{:^width$}|", segment.digits());
        let _ = write!(names, "{:^width$}|", segment.name());
    }
    push_line(out, &numbers);
    push_line(out, &rule);
    if digits.contains(['0', '1']) {
        push_line(out, &digits);
    }
    push_line(out, &names);
    push_line(out, &rule);
}

fn push_line(out: &mut String, line: &str) {
    out.push_str(line.trim_ascii_end());
    out.push('\n');
}

/// Draws one dword with its top at `top`, and returns its bottom.
fn draw_row(out: &mut String, row: &[Segment], top: usize) -> usize {
    // A name that is wider than its box stands upright.
    let upright = |segment: &Segment| segment.name().chars().count() * NAME_CHARACTER > segment.width() * CELL;
    let longest = row.iter().filter(|segment| upright(segment)).map(|segment| segment.name().chars().count()).max();
    let digits_height = if row.iter().any(|segment| !segment.digits().is_empty()) { CELL } else { 0 };
    let names_height = longest.map_or(0, |length| length * NAME_CHARACTER + 10).max(CELL);
    let (y, height) = (top + 14, digits_height + names_height);
    let mut x = MARGIN;
    for segment in row {
        let width = segment.width() * CELL;
        let (ink, tint) = colours(segment.part.map_or(Role::Unused, |part| part.role));
        let _ = writeln!(
            out,
            r##"<g text-anchor="middle"><rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{tint}" stroke="#7d8794"/>"##
        );
        let number = r##"font-size="10" fill="#566070""##;
        label(out, x + CELL / 2, y - 4, number, &segment.high.to_string());
        if segment.width() > 1 {
            label(out, x + width - CELL / 2, y - 4, number, &segment.low.to_string());
        }
        for cell in 1..segment.width() {
            let _ = writeln!(out, r##"<path d="M{} {y}v5" stroke="#7d8794"/>"##, x + cell * CELL);
        }
        for (cell, digit) in segment.digits().chars().enumerate() {
            label(out, x + cell * CELL + CELL / 2, y + 20, "", digit.encode_utf8(&mut [0; 4]));
        }
        let (middle, level) = (x + width / 2, y + digits_height + names_height / 2);
        let mut style = format!(r#"font-size="11" font-weight="bold" fill="{ink}""#);
        if upright(segment) {
            let _ = write!(style, r#" transform="rotate(-90 {middle} {level})""#);
        }
        label(out, middle, level + 4, &style, segment.name());
        out.push_str("</g>\n");
        x += width;
    }
    y + height
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_has_a_box_for_each_field_under_its_bit_numbers() {
        let instruction = crate::Target::parse("gfx1030").unwrap().decode(&0x7e02_0282_u32.to_le_bytes()).unwrap();
        let expected = " 31      25 24      17 16       9 8         0
+----------+----------+----------+-----------+
| 0111111  | 00000001 | 00000001 | 010000010 |
| ENCODING |   VDST   |    OP    |   SRC0    |
+----------+----------+----------+-----------+
";
        assert_eq!(text(&instruction.fields()), expected);
    }

    #[test]
    fn a_split_field_shows_each_piece_in_its_own_place() {
        // vmcnt(49) is 0b11_0001: the top two bits are 15:14, and the rest 3:0.
        let instruction = crate::Target::parse("gfx900").unwrap().decode(&0xbf8c_cf71_u32.to_le_bytes()).unwrap();
        let digits: String = text(&instruction.fields()).lines().nth(2).unwrap().matches(['0', '1']).collect();
        assert_eq!(digits, format!("{:032b}", 0xbf8c_cf71_u32));
    }

    #[test]
    fn aligned_layouts_give_a_bit_the_same_column() {
        let part = |name, high, low| Part::new(name, Bits::range(high, low), Role::Modifier, None, "");
        let old = vec![part("A", 3, 1), part("CLAMP", 0, 0)];
        let new = vec![part("CLAMP", 3, 3), part("A", 2, 1), part("B", 0, 0)];
        let figure = Figure::aligned("", vec![("old".into(), old), ("new".into(), new)], vec!["It moved.".into()]);
        let expected = "old
 3          1    0
+------------+-------+
|     A      | CLAMP |
+------------+-------+
new
    3    2  1    0
+-------+----+-------+
| CLAMP | A  |   B   |
+-------+----+-------+

It moved.
";
        assert_eq!(figure.to_text(), expected);
        assert!([">old<", ">new<", ">It moved.<"].iter().all(|text| figure.to_svg().contains(text)));
    }

    #[test]
    fn svg_keeps_text_as_text() {
        let part = Part::new("<A>", Bits::range(7, 0), Role::Source, Some(1), "</text><script>&\0");
        let image = Figure::new("<b>", vec![part]).to_svg();
        assert!(image.contains("&lt;/text&gt;&lt;script&gt;&amp;\u{fffd}"));
        assert!(!["<A>", "<b>", "<script>"].iter().any(|tag| image.contains(tag)));
    }

    #[test]
    fn no_fields_give_an_empty_figure() {
        assert_eq!(text(&[]), "");
        assert!(svg(&[]).ends_with("</svg>\n"));
    }
}
