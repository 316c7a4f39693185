//! An operand's type, as in `f32`, `v128`, `vc.f32/256` or `s64-exec+even`.

use crate::text::{Fallible, number};

#[derive(Clone, Debug)]
pub(crate) struct Type {
    /// The letters of what it may be; empty for all that its field can hold.
    pub class: String,
    pub element: String,
    pub bits: u32,
    /// The `+` and `-` words.
    pub changes: Vec<String>,
}

/// Each element type, its variant of the core's `Type`, and its size in bits.
const ELEMENTS: &[(&str, &str, u32)] = &[
    ("b16", "B16", 16),
    ("f16", "F16", 16),
    ("bf16", "Bf16", 16),
    ("b32", "B32", 32),
    ("f32", "F32", 32),
    ("b64", "B64", 64),
    ("f64", "F64", 64),
    ("2b16", "PackedB16", 32),
    ("2f16", "PackedF16", 32),
    ("2bf16", "PackedBf16", 32),
    ("2b32", "PackedB32", 64),
    ("2f32", "PackedF32", 64),
    ("splat-f16", "SplatF16", 32),
    ("raw32", "Raw32", 32),
    ("mask", "Mask", 32),
    ("exec", "Mask", 32),
];

impl Type {
    pub fn parse(text: &str) -> Fallible<Self> {
        let skip = text.find("splat-").map_or(0, |start| start + "splat-".len());
        let (core, mut rest) = text.split_at(text[skip..].find(['+', '-']).map_or(text.len(), |end| skip + end));
        let mut changes = Vec::new();
        while !rest.is_empty() {
            // A `+` word can hold hyphens, so it ends only at the next `+`.
            let stops: &[char] = if rest.starts_with('+') { &['+'] } else { &['+', '-'] };
            let end = rest[1..].find(stops).map_or(rest.len(), |end| end + 1);
            changes.push(rest[..end].to_string());
            rest = &rest[end..];
        }
        let (class, core) = core.split_once('.').unwrap_or(("", core));
        let (element, size) = core.split_once('/').map_or((core, None), |(element, size)| (element, Some(size)));
        if let Some((_, _, bits)) = ELEMENTS.iter().find(|(name, ..)| *name == element) {
            let bits = size.map_or(Ok(*bits), number)?;
            return Ok(Self { class: class.into(), element: element.into(), bits, changes });
        }
        let (class, size) = core.split_at_checked(1).ok_or("an operand needs a type")?;
        let bits = number(size).map_err(|_| format!("`{text}` is not a type"))?;
        Ok(Self { class: class.into(), element: if bits == 16 { "b16" } else { "b32" }.into(), bits, changes })
    }

    pub fn has(&self, change: &str) -> bool {
        self.changes.iter().any(|own| own == change)
    }

    pub fn is_float(&self) -> bool {
        self.element.contains('f')
    }

    pub fn is_mask(&self) -> bool {
        self.variant() == "Mask"
    }

    /// The result of a comparison that writes EXEC.
    pub fn is_exec(&self) -> bool {
        self.element == "exec"
    }

    /// A source that is always the literal, written `k.f32`.
    pub fn is_literal(&self) -> bool {
        self.class == "k"
    }

    pub fn variant(&self) -> &'static str {
        ELEMENTS.iter().find(|(name, ..)| *name == self.element).map_or("B32", |(_, variant, _)| variant)
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let changes = self.changes.iter().filter(|change| change[1..] != *"neg");
        let (removed, added): (Vec<_>, Vec<_>) =
            changes.map(String::as_str).partition(|change| change.starts_with('-'));
        write!(f, "{}.{}/{}{}{}", self.class, self.element, self.bits, removed.concat(), added.concat())
    }
}
