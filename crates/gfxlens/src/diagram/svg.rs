//! What every SVG image has: its frame, its colours and its text.

use alloc::format;
use alloc::string::String;
use core::fmt::Write;

use crate::Role;

pub(crate) const INK: &str = "#1b2129";

/// The ink and the tint of a role, as in the playground's light theme.
pub(crate) fn colours(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::Format => ("#4d5668", "#eaebed"),
        Role::Opcode => ("#0f52ba", "#e2eaf7"),
        Role::Destination => ("#a53c00", "#f4e8e0"),
        Role::Source => ("#00664f", "#e0edea"),
        Role::Modifier => ("#92307c", "#f2e6ef"),
        Role::Literal => ("#6e5a00", "#eeebe0"),
        Role::Unused => ("#5c6473", "#fafafb"),
    }
}

pub(crate) fn label(out: &mut String, x: usize, y: usize, attributes: &str, text: &str) {
    if !text.is_empty() {
        let _ = write!(out, r#"<text x="{x}" y="{y}" {attributes}>"#);
        escape(out, text);
        out.push_str("</text>\n");
    }
}

fn escape(out: &mut String, text: &str) {
    for character in text.chars() {
        match character {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            // XML has no way to write these.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => out.push('\u{fffd}'),
            _ => out.push(character),
        }
    }
}

/// A standalone image on a white ground.
pub(crate) fn document(title: &str, width: usize, height: usize, body: &str) -> String {
    let mut out = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="ui-monospace, Menlo, Consolas, monospace" font-size="13" fill="{INK}"><title>"#
    );
    escape(&mut out, title);
    let _ = write!(out, "</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n");
    out
}
