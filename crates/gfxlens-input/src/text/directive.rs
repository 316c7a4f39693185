//! The assembler's directives, as far as telling a source from other texts and reading `.long` lines needs them.

use super::scan::{self, Piece, is_name_byte};

/// The element size and operands of a line such as `.long 1, 2`.
pub(super) fn data(statement: Piece) -> Option<(usize, Piece)> {
    let (name, operands) = statement.strip(".")?.word();
    let size = match name.text.to_ascii_lowercase().as_str() {
        "byte" => 1,
        "short" | "2byte" => 2,
        "long" | "int" | "4byte" => 4,
        "quad" | "8byte" => 8,
        _ => return None,
    };
    Some((size, operands))
}

/// Whether a directive pads the code or sends what follows it elsewhere.
pub(super) fn moves_code(statement: Piece) -> bool {
    [".p2align", ".p2alignl", ".align", ".balign", ".section"].contains(&statement.word().0.text)
}

/// Whether a directive makes, repeats or leaves out bytes in a way that takes an assembler to work out.
pub(super) fn needs_assembler(statement: Piece) -> bool {
    let name = statement.word().0.text;
    let known = [
        ".fill", ".zero", ".space", ".skip", ".macro", ".rept", ".irp", ".irpc", ".else", ".word", ".hword", ".dword",
        ".octa", ".ascii", ".asciz", ".float", ".double", ".incbin", ".include",
    ];
    known.contains(&name) || name.starts_with(".if")
}

/// Whether a directive is one that people write for an assembler, and that no dump or debugger prints.
pub(super) fn is_language(statement: Piece) -> bool {
    let name = statement.strip(".").map_or("", |rest| rest.take(is_name_byte).0.text);
    let known = ["macro", "altmacro", "rept", "irp", "irpc", "include", "set", "equ", "equiv", "endif"];
    known.iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// Whether an instruction goes to a label such as `1b`, so that a number before a colon is no address or line number.
pub(super) fn uses_numbered_labels(text: &str) -> bool {
    let is_defined =
        |digits: &str| scan::lines(text).any(|line| line.strip(digits).is_some_and(|rest| rest.text.starts_with(':')));
    let operand = |line| {
        let statement = Some(scan::without_labels(line)).filter(|own| own.text.starts_with(['s', 'S']))?;
        let last = statement.text.split([';', '/']).next()?.trim_end().rsplit([' ', '\t', ',']).next()?;
        last.strip_suffix(['b', 'f'])
            .filter(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
    };
    scan::lines(text).find_map(operand).is_some_and(is_defined)
}
