//! The assembler's directives, as far as a list of `.long` lines needs them.

use super::scan::Piece;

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
