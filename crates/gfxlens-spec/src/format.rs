//! The one way to lay out a file of the spec: within a section, the columns of all rows line up.

/// A line of a section: a row's cells, or anything else as it stands.
enum Item<'a> {
    Row(Vec<&'a str>),
    /// More of the last cell of the row above.
    Continuation(&'a str),
    Verbatim(&'a str),
}

/// The text with its columns aligned. What it says is unchanged.
pub fn format(text: &str) -> String {
    let (mut out, mut section) = (String::new(), Vec::new());
    for line in text.lines().map(str::trim_end) {
        if line.starts_with('[') {
            write_section(&std::mem::take(&mut section), &mut out);
        }
        section.push(match line.chars().next() {
            None | Some('#' | '[') => Item::Verbatim(line),
            Some(' ') => Item::Continuation(line.trim_start()),
            Some(_) => Item::Row(line.trim_end_matches(['|', ' ']).split('|').map(str::trim).collect()),
        });
    }
    write_section(&section, &mut out);
    out
}

fn write_section(items: &[Item], out: &mut String) {
    // A row's last cell pushes nothing aside, so it does not widen its column.
    let width = |column: usize| {
        let inner = |item: &Item| match item {
            Item::Row(cells) if column + 1 < cells.len() => cells[column].chars().count(),
            _ => 0,
        };
        items.iter().map(inner).max().unwrap_or(0)
    };
    let (widths, mut indent): (Vec<usize>, _) = ((0..8).map(width).collect(), 0);
    for item in items {
        match item {
            Item::Verbatim(line) => out.push_str(line),
            Item::Continuation(text) => out.push_str(&format!("{:indent$}{text}", "", indent = indent.max(1))),
            Item::Row(cells) => {
                let Some((last, inner)) = cells.split_last() else { continue };
                let cell = |(column, cell): (usize, &&str)| {
                    format!("{cell:width$} | ", width = widths.get(column).copied().unwrap_or(0))
                };
                let start: String = inner.iter().enumerate().map(cell).collect();
                indent = start.chars().count();
                out.push_str(&(start + last));
            }
        }
        out.push('\n');
    }
}
