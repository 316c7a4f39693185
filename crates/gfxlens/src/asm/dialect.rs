//! Knows the sources of other assemblers by a statement that only they have.

use alloc::format;
use alloc::string::String;

use crate::syntax::cursor::Cursor;

const CLRX: &str =
    ".amd .amdcl2 .gallium .rocm .rawcode .gpu .arch .kernel .config .dims .driver_version .regvar .64bit .32bit";

/// What to say instead of all errors, given a statement that has one.
pub(super) fn foreign(mut text: Cursor) -> Option<String> {
    let (whole, first) = (text.rest(), text.symbol());
    let has_name = { text }.symbol().starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    let dialect = match first {
        "asic" | "type" | "wave_size" | "user_sgpr_count" | "sgpr_count" | "vgpr_count" if text.eat('(') => "AMD's SP3",
        "shader" if has_name && !text.symbol().is_empty() && text.rest().is_empty() => "AMD's SP3",
        "var" | "function" if has_name && whole.contains(['=', '(']) => "AMD's SP3",
        _ if CLRX.split(' ').any(|own| own.eq_ignore_ascii_case(first)) => "the CLRX",
        _ => return None,
    };
    Some(format!("this source is written for {dialect} assembler, and gfxlens takes LLVM's syntax only"))
}
