//! One token of a shape as a slot: a codec, and the bits that it reads.

use crate::encodings::{Layout, Span, span};
use crate::text::{Fallible, call, number};

/// Each kind of slot, its variant of the core's `Codec`, and whether it is an operand when it has no keyword.
const CODECS: &[(&str, &str, bool)] = &[
    ("alternative", "Alternative", false),
    ("attribute", "Attribute", true),
    ("bits", "BitList", false),
    ("branch", "Branch", true),
    ("buffer-address", "BufferAddress", true),
    ("counter", "Counter", false),
    ("delay", "Delay", false),
    ("dpp-control", "DppControl", false),
    ("export", "Export", true),
    ("flag", "Flag", false),
    ("format", "Format", false),
    ("hint", "Hint", false),
    ("hwreg", "HardwareRegister", true),
    ("image-address", "ImageAddress", true),
    ("image-data", "ImageData", true),
    ("index-mode", "IndexMode", true),
    ("lanes", "Lanes", false),
    ("literal", "Literal", true),
    ("message", "Message", true),
    ("named", "Named", true),
    ("number", "Number", true),
    ("ray-address", "RayAddress", true),
    ("split-format", "SplitFormat", false),
    ("swizzle", "Swizzle", false),
    ("usually", "Unused", false),
    ("vcc", "Vcc", true),
    ("version", "Version", true),
    ("word", "Word", true),
];

pub(crate) fn is_codec(name: &str) -> bool {
    CODECS.iter().any(|(known, ..)| *known == name)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    pub codec: &'static str,
    pub ty: &'static str,
    /// Registers in an operand, entries in a list, or addresses that an image can name.
    pub count: u32,
    /// Names of the core's `Flags`.
    pub flags: Vec<String>,
    pub keyword: String,
    pub table: String,
    pub default: u32,
    pub args: Vec<Span>,
}

impl Slot {
    pub fn is(&self, flag: &str) -> bool {
        self.flags.iter().any(|own| own == flag)
    }

    fn add(&mut self, flags: &[&str]) {
        self.flags.extend(flags.iter().map(ToString::to_string));
    }
}

/// An operand's type, as in `f32`, `v128`, `vc.f32/256` or `s64-exec+even`.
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

    fn variant(&self) -> &'static str {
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

/// The bits of `FIELD`, `FIELD[3]`, `FIELD[6:0]`, `OLD/NEW` or `#14`; none where the layout lacks the field.
pub(crate) fn resolve(reference: &str, layout: &Layout) -> Fallible<Vec<Span>> {
    if let Some(bit) = reference.strip_prefix('#') {
        return Ok(vec![span(bit)?]);
    }
    if reference == "reserved" {
        return Ok(layout.reserved());
    }
    let (names, part) = reference.strip_suffix(']').and_then(|text| text.split_once('[')).unwrap_or((reference, ""));
    let marker = layout.fields.iter().find(|field| names == "MARKER" && field.name == "SRC0");
    let Some(field) = marker.or_else(|| names.split('/').find_map(|name| layout.field(name))) else {
        return Ok(Vec::new());
    };
    if part.is_empty() {
        return Ok(field.spans.clone());
    }
    let mut part = span(part)?;
    for span in field.spans.iter().rev() {
        if part.low + part.width <= span.width {
            return Ok(vec![Span { low: span.low + part.low, width: part.width }]);
        }
        part.low = part.low.saturating_sub(span.width);
    }
    Err(format!("`{reference}` lies outside its field"))
}

/// `None` for a slot whose field this layout lacks.
pub(crate) fn parse(token: &str, layout: &Layout) -> Fallible<Option<Slot>> {
    let (name, arguments) = call(token.trim_start_matches('='));
    let slot = match name.split_once(':').filter(|_| name.starts_with(char::is_uppercase)) {
        Some(_) => register(name, &arguments, layout)?,
        None => general(name, &arguments, layout)?,
    };
    Ok(slot.map(|mut slot| {
        slot.add(if token.starts_with('=') { &["written"] } else { &[] });
        slot.flags.sort();
        slot.flags.dedup();
        slot
    }))
}

fn general(name: &str, arguments: &[&str], layout: &Layout) -> Fallible<Option<Slot>> {
    let &(_, codec, is_operand) =
        CODECS.iter().find(|(known, ..)| *known == name).ok_or(format!("`{name}` is neither a shape nor a slot"))?;
    let mut slot = Slot { codec, ty: "B32", ..Slot::default() };
    for argument in arguments.iter().filter(|argument| !argument.is_empty()) {
        match argument.split_once('=') {
            Some(("table", table)) => slot.table = table.into(),
            Some(("default", value)) => slot.default = number(value)?,
            Some(("count", value)) => slot.count = number(value)?,
            Some(_) => return Err(format!("`{argument}` is not an option of a slot")),
            None if argument.starts_with('+') => slot.add(&[&argument[1..]]),
            None if name == "literal" => slot.ty = Type::parse(argument)?.variant(),
            None if argument.starts_with(char::is_lowercase) => slot.keyword = argument.to_string(),
            None => {
                let spans = resolve(argument, layout)?;
                if spans.is_empty() && slot.args.is_empty() && *argument != "_" {
                    return Ok(None);
                }
                slot.args.extend(if spans.is_empty() { vec![Span::default()] } else { spans });
            }
        }
    }
    if name == "bits" {
        slot.count = slot.args.len() as u32;
    }
    if is_operand && (slot.keyword.is_empty() || name == "word") && !slot.is("modifier") && !slot.is("optional") {
        slot.add(&["operand"]);
    }
    slot.flags.retain(|flag| flag != "modifier" && flag != "optional");
    Ok(Some(slot))
}

/// Where a register slot keeps each of its bits.
const REGISTER_ARGS: [&str; 7] = ["code", "neg", "abs", "sext", "half", "acc", "scalar"];

fn register(name: &str, arguments: &[&str], layout: &Layout) -> Fallible<Option<Slot>> {
    let (field, ty) = name.rsplit_once(':').unwrap_or_default();
    let (ty, Some(&code)) = (Type::parse(ty)?, resolve(field, layout)?.first()) else { return Ok(None) };
    let args = vec![Span::default(); REGISTER_ARGS.len()];
    let mut slot = Slot { codec: "Register", ty: ty.variant(), count: ty.bits.div_ceil(32), args, ..Slot::default() };
    slot.args[0] = code;
    slot.add(&["operand"]);
    let everything = if ty.is_mask() {
        "s"
    } else if code.width < 9 {
        "scl"
    } else {
        "vscl"
    };
    for letter in if ty.class.is_empty() { everything } else { &ty.class }.chars() {
        slot.add(match letter {
            'v' => &["vgpr"],
            'a' => &["agpr"],
            's' => &["sgpr", "m0", "exec", "null", "state"],
            'c' => &["constant"],
            'l' => &["literal"],
            'm' => &["m0"],
            'n' => &["null"],
            _ => return Err(format!("`{letter}` is not a class of operand")),
        });
    }
    let mut arguments = arguments.to_vec();
    for change in &ty.changes {
        match change.split_at(1) {
            ("+", "acc") => arguments.push("acc=ACC"),
            ("+", flag) => slot.add(&[flag]),
            (_, flag) => slot.flags.retain(|own| own != flag),
        }
    }
    for argument in arguments.iter().filter(|argument| !argument.is_empty()) {
        let (key, reference) = argument.split_once('=').ok_or(format!("expected `key=FIELD`, not `{argument}`"))?;
        let spans = resolve(reference, layout)?;
        let (codec, index) = match key {
            "status" => ("StatusRegister", 1),
            "format" => ("MatrixRegister", 1),
            "parity" => ("DualResult", 1),
            "chosen" => ("CompareResult", 1),
            _ => (slot.codec, REGISTER_ARGS.iter().position(|own| *own == key).ok_or(format!("no option `{key}`"))?),
        };
        if !spans.is_empty() && (key != "half" || ty.bits == 16) {
            slot.codec = codec;
            slot.args[index..index + spans.len()].copy_from_slice(&spans);
        }
    }
    Ok(Some(slot))
}
