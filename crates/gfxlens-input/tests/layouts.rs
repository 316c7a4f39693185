//! Compiled code, written in hundreds of layouts, is never read as other bytes without a word.

mod compiled;

use std::collections::BTreeSet;

use compiled::Random;
use gfxlens_input::{Shape, read_text};

const LAYOUTS: usize = 600;
/// Dwords in a window, which may start and end inside an instruction.
const LENGTHS: [usize; 6] = [1, 2, 3, 5, 8, 21];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Number {
    /// Hex digits in memory order.
    Memory,
    Value,
    Prefixed,
    /// `%#x`
    Unpadded,
    Decimal,
    Signed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Layout {
    group: usize,
    number: Number,
    is_upper: bool,
    separator: &'static str,
    row: usize,
    /// `@` is the address in hex, `%` in octal, `&` in decimal, `#` the group's index; a digit before it is its width.
    address: &'static str,
    base: usize,
    has_characters: bool,
    /// `#` is the line's number.
    margin: &'static str,
    /// `*` is the rows.
    around: &'static str,
    /// The column at which a terminal breaks the lines.
    fold: Option<usize>,
}

impl Layout {
    fn random(random: &mut Random) -> Layout {
        use Number::*;
        let (group, number) = random.pick(&[
            (1, Value),
            (1, Prefixed),
            (1, Unpadded),
            (1, Decimal),
            (1, Signed),
            (2, Memory),
            (2, Value),
            (2, Prefixed),
            (4, Memory),
            (4, Value),
            (4, Value),
            (4, Prefixed),
            (4, Unpadded),
            (4, Decimal),
            (4, Signed),
            (8, Memory),
            (8, Value),
            (8, Prefixed),
            (16, Memory),
        ]);
        let addresses = [
            "8@: ",
            "4@: ",
            "0@: ",
            "0x0@: ",
            "0x8@:\t",
            "0x0@ <f+0&>:\t",
            "8@  ",
            "8@ ",
            "4@ ",
            "0x8@ ",
            "0x8@,",
            "7% ",
            "6@ ",
            "0&: ",
            "[0x4@] ",
            "[0#] = ",
            "code[0#] = ",
            "0#: ",
            "000001d2`8@  ",
        ];
        let address = if random.below(3) == 0 { "" } else { random.pick(&addresses) };
        let is_bare = matches!(number, Memory | Value);
        let has_characters =
            is_bare && address.ends_with([' ']) && !address.contains(['[', '#']) && random.below(3) == 0;
        let around = match group {
            _ if !address.is_empty() || random.below(2) == 0 => random.pick(&["*", "*", "The shader:\n*", "```\n*```"]),
            1 if !is_bare => random.pick(&["[*]", "char code[] = {\n*};", "bytes([*])", "array([*], dtype=uint8)"]),
            4 if !is_bare => random.pick(&["[*]", "u32 code[] = {\n*};", "Uint32Array(5) [\n*]", "$1 = {*}"]),
            _ => "*",
        };
        let is_list = around.contains(['[', '{']);
        Layout {
            group,
            number,
            is_upper: random.below(4) == 0,
            separator: if is_list {
                ", "
            } else if has_characters {
                " "
            } else {
                random.pick(&[" ", " ", " ", ", ", ",", "\t"])
            },
            row: random.pick(&[4, 8, 16, 16, 32]).max(group),
            address,
            base: random.pick(&[0, 0, 0x1000, 0x4f_3a00, 0x7f20_1000]) * usize::from(!address.contains('%')),
            has_characters,
            margin: random.pick(&["", "", "", "", "", "", "6#\t", "#:", "# ", "[  812.00#] ", "> "]),
            around,
            fold: Some(random.pick(&[40, 72, 80])).filter(|_| address.is_empty() && random.below(6) == 0),
        }
    }

    fn number(&self, bytes: &[u8]) -> String {
        let value = bytes.iter().rev().fold(0u128, |value, &byte| value << 8 | u128::from(byte));
        let (width, unused) = (2 * bytes.len(), 128 - 8 * bytes.len());
        let text = match self.number {
            Number::Memory => bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
            Number::Value => format!("{value:0width$x}"),
            Number::Prefixed => format!("0x{value:0width$x}"),
            Number::Unpadded => format!("{value:#x}"),
            Number::Decimal => value.to_string(),
            Number::Signed => ((value << unused) as i128 >> unused).to_string(),
        };
        if self.is_upper { text.to_uppercase().replace('X', "x") } else { text }
    }

    fn address(&self, offset: usize) -> String {
        let mut text = String::new();
        for c in self.address.chars() {
            let (address, index) = (self.base + offset, offset / self.group);
            let mut width = || text.pop().and_then(|digit| digit.to_digit(10)).unwrap() as usize;
            let more = match c {
                '@' => format!("{address:0width$x}", width = width()),
                '%' => format!("{address:0width$o}", width = width()),
                '&' => format!("{offset:0width$}", width = width()),
                '#' => format!("{index:0width$}", width = width()),
                _ => c.to_string(),
            };
            text += &more;
        }
        text
    }

    fn write(&self, bytes: &[u8]) -> String {
        let is_list = self.around.contains(['[', '{']);
        let mut rows = String::new();
        for (index, row) in bytes.chunks(self.row).enumerate() {
            let groups: Vec<String> = row.chunks(self.group).map(|group| self.number(group)).collect();
            rows += &(self.address(index * self.row) + &groups.join(self.separator));
            if self.has_characters {
                rows += "  ";
                rows.extend(row.iter().map(|&byte| if (0x20..0x7f).contains(&byte) { char::from(byte) } else { '.' }));
            }
            rows += if !is_list {
                "\n"
            } else if self.fold.is_some() {
                ", "
            } else {
                ",\n"
            };
        }
        let text = self.around.replace('*', &rows);
        let lines = text.lines().flat_map(|line| line.as_bytes().chunks(self.fold.unwrap_or(usize::MAX)));
        let line = |(line, number): (&[u8], usize)| {
            let margin = self.margin.replace("6#", &format!("{number:6}")).replace('#', &number.to_string());
            format!("{margin}{}\n", str::from_utf8(line).unwrap())
        };
        lines.zip(1..).map(line).collect()
    }
}

#[derive(Debug, Default)]
struct Counts {
    right: usize,
    /// Other bytes, with a remark; and how many of those remarks name the shape that gives the right ones.
    remarked: usize,
    put_right: usize,
    refused: usize,
}

#[test]
fn no_layout_is_misread_in_silence_and_all_advice_works() {
    let kernels = compiled::kernels();
    let mut random = Random(std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap()));
    let (mut layouts, mut counts, mut silent) = (BTreeSet::new(), Counts::default(), vec![]);
    while layouts.len() < LAYOUTS {
        layouts.insert(Layout::random(&mut random));
    }
    for (layout, dwords) in layouts.iter().flat_map(|layout| LENGTHS.map(|dwords| (layout, dwords))) {
        let (target, code) = &kernels[random.below(kernels.len())];
        let start = random.below(code.len() - 30);
        let bytes = &code[start..start + 30].concat()[..(4 * dwords).next_multiple_of(layout.group.min(8))];
        let text = layout.write(bytes);
        let reading = read_text(&text, None, *target);
        let messages = reading.remarks.iter().chain(reading.problems.iter().map(|problem| &problem.message));
        let advised: Vec<_> = messages.filter_map(|message| Shape::split_advice(message).1).collect();
        let others: Vec<_> = advised.iter().map(|&shape| read_text(&text, Some(shape), *target)).collect();
        assert!(others.iter().all(|other| other.problems.is_empty()), "{advised:?} does not read\n{text}");
        let forced = read_text(&text, Some(reading.shape), *target);
        assert_eq!(forced.code, reading.code, "a link, which names the shape, differs\n{text}");

        let doubts = reading.remarks.iter().filter(|remark| !remark.contains("title"));
        if !reading.problems.is_empty() {
            counts.refused += 1;
        } else if *reading.code.bytes == *bytes {
            counts.right += 1;
        } else if doubts.count() > 0 {
            counts.remarked += 1;
            counts.put_right += usize::from(others.iter().any(|other| *other.code.bytes == *bytes));
        } else {
            silent.push(format!("as {:?} on {}:\n{text}", reading.shape, target.processor().name()));
        }
    }
    println!("{counts:?}");
    assert!(silent.is_empty(), "{} silent misreads\n{}", silent.len(), silent.join("\n"));
    assert!(counts.right * 100 >= LAYOUTS * LENGTHS.len() * 88, "{counts:?}");
}
