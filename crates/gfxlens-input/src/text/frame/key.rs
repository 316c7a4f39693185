//! What a word says about the numbers after it in a line, or below it in a table.

/// The meaning of a key such as `raw=` or of a column's heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Code,
    Address,
    /// Something else that programs print as a long number.
    Other,
    Unknown,
}

const ADDRESS: &[&str] = &["pc", "address", "addr", "vaddr", "va", "offset", "off", "at", "ip", "location", "loc"];
const OTHER: &[&str] = &[
    "base",
    "count",
    "crc",
    "cycles",
    "entry",
    "error",
    "exec",
    "expected",
    "flags",
    "format",
    "frame",
    "handle",
    "hash",
    "hits",
    "id",
    "idx",
    "index",
    "len",
    "length",
    "line",
    "m",
    "mask",
    "mode",
    "obj",
    "object",
    "pid",
    "ptr",
    "s",
    "seq",
    "sgpr",
    "shader",
    "size",
    "status",
    "tid",
    "time",
    "timestamp",
    "ttmp",
    "v",
    "vcc",
    "version",
    "vgpr",
];
const CODE: &[&str] = &[
    "binary",
    "bits",
    "buffer",
    "byte",
    "bytecode",
    "bytes",
    "code",
    "data",
    "dw",
    "dword",
    "dwords",
    "enc",
    "encoded",
    "encoding",
    "encodings",
    "hex",
    "ins",
    "insn",
    "inst",
    "instr",
    "instruction",
    "instructions",
    "insts",
    "isa",
    "literal",
    "raw",
    "w",
    "word",
    "words",
];

impl Key {
    /// The last known part of a name decides: `inst_addr` is an address, and `shader_code` is code.
    pub fn of(name: &str) -> Key {
        let of_part = |part: &String| {
            let lists = [(ADDRESS, Key::Address), (OTHER, Key::Other), (CODE, Key::Code)];
            lists.into_iter().find(|(list, _)| list.contains(&part.as_str())).map(|(_, key)| key)
        };
        parts(name).iter().rev().find_map(of_part).unwrap_or(Key::Unknown)
    }
}

/// A name without what tells the members of a series apart: `dword0` and `dword1`, `inst_lo` and `inst_hi`.
pub(super) fn stem(name: &str) -> Vec<String> {
    let mut parts = parts(name);
    parts.retain(|part| !matches!(part.as_str(), "lo" | "hi" | "low" | "high"));
    parts
}

/// The words of a name in any style, in lower case and without digits.
fn parts(name: &str) -> Vec<String> {
    let mut parts: Vec<String> = vec![];
    let mut previous = ' ';
    for c in name.chars().take(64) {
        let continues = previous.is_ascii_alphabetic() && !(previous.is_ascii_lowercase() && c.is_ascii_uppercase());
        match parts.last_mut() {
            _ if !c.is_ascii_alphabetic() => {}
            Some(part) if continues => part.push(c.to_ascii_lowercase()),
            _ => parts.push(c.to_ascii_lowercase().into()),
        }
        previous = c;
    }
    parts
}
