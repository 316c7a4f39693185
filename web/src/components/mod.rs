//! The pieces that several views share.

mod breakdown;
mod code;
mod controls;
mod field_table;
mod figure;
pub mod grid;
mod header;
mod menu;
mod picker;
mod picture;
mod target_picker;
mod value;

pub use breakdown::Breakdown;
pub use code::{Code, CopyButton, breakable, facts, prose, status_badge, tokens};
pub use controls::{Select, TextBox, Uncopied};
pub use figure::Figure;
pub use header::Header;
pub use menu::{Menu, Switch};
pub use picker::{Choice, Picker, matches};
pub use picture::Picture;
pub use target_picker::{keeping_llvm, retarget};
pub use value::{ValueView, dword_names, value_link, value_summary};

use gfxlens::{Processor, Role, Target};

/// The class that gives an element its role's colours.
pub fn role_class(role: Role) -> &'static str {
    match role {
        Role::Format => "role-format",
        Role::Opcode => "role-opcode",
        Role::Destination => "role-destination",
        Role::Source => "role-source",
        Role::Modifier => "role-modifier",
        Role::Literal => "role-literal",
        _ => "role-unused",
    }
}

/// "gfx1030, wave64", and the version of LLVM if it is not the usual one.
pub fn target_name(target: Target) -> String {
    let llvm = target_picker::chosen_llvm(target).map(|llvm| format!(", {}", target_picker::llvm_name(llvm)));
    format!("{}, wave{}{}", target.processor().name(), target.wave().lanes(), llvm.unwrap_or_default())
}

/// Says where the facts come from, for a processor that has no manual.
pub fn provenance(processor: Processor) -> Option<String> {
    let generation = processor.generation().name();
    (!processor.has_manual())
        .then(|| format!("AMD has published no manual for {generation}, so its names and facts are LLVM's."))
}

/// Bytes with one bit flipped.
pub fn flipped(bytes: &[u8], bit: u16) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    if let Some(byte) = bytes.get_mut(usize::from(bit / 8)) {
        *byte ^= 1 << (bit % 8);
    }
    bytes
}

/// A boolean as ARIA attributes spell it.
pub fn aria(state: bool) -> &'static str {
    if state { "true" } else { "false" }
}

/// "1 byte", "47,011 bytes".
pub fn count(number: usize, noun: &str) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text.extend([" ", noun, if number == 1 { "" } else { "s" }]);
    text
}

/// A number as a user types one: decimal, or after `0x` or `0b`.
pub fn parse_number(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase().replace('_', "");
    match text.split_at_checked(2) {
        Some(("0x", digits)) => u64::from_str_radix(digits, 16).ok(),
        Some(("0b", digits)) => u64::from_str_radix(digits, 2).ok(),
        _ => text.parse().ok(),
    }
}

/// Bytes as dwords in hex, then any bytes that are left over.
pub fn words(bytes: &[u8]) -> String {
    let (words, rest) = bytes.as_chunks::<4>();
    let words = words.iter().map(|word| format!("{:08x}", u32::from_le_bytes(*word)));
    words.chain(rest.iter().map(|byte| format!("{byte:02x}"))).collect::<Vec<_>>().join(" ")
}

/// An address as dumps print one: in hex, with or without `0x`.
pub fn parse_address(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase().replace(['_', '`'], "");
    u64::from_str_radix(text.trim_start_matches("0x").trim_end_matches(':'), 16).ok()
}
