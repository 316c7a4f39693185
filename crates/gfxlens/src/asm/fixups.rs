//! Values that are filled in at the end of the source: branches to labels, and literals and data that name symbols.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::assembly::Assembly;
use super::symbols::{Id, Symbols};
use crate::syntax::cursor::Fault;
use crate::syntax::term::{Open, Operator, Term, Value, fold};

const MOST_NAMED: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    /// The low half of a dword, counted in dwords from the next one.
    Branch,
    Literal,
    Data,
}

/// Bytes of the code that wait for a value.
pub(super) struct Hole {
    pub used_as: Use,
    pub offset: usize,
    pub size: usize,
    /// Where the expression starts in its statement.
    pub at: usize,
}

pub(super) struct Fixup {
    pub hole: Hole,
    pub terms: Vec<Term<Id>>,
    /// The number of its statement, among all that were read.
    pub statement: usize,
    pub line: u32,
}

enum Filling {
    Number(i64),
    /// Zero, for a linker to replace.
    Relocation,
    /// The same, for a symbol that has a value but got it too late or from labels.
    SetTooLate,
}

pub(super) fn fits(number: i64, size: usize) -> bool {
    !(1..8).contains(&size) || (-(1 << (8 * size - 1))..1 << (8 * size)).contains(&number)
}

impl Fixup {
    fn filling(&self, symbols: &Symbols) -> Result<Filling, String> {
        let (value, Hole { used_as, offset, size, .. }) = (symbols.evaluate(&self.terms)?, &self.hole);
        let name = || symbols.culprit(&self.terms);
        let is_relocated = self.terms.iter().any(|term| matches!(term, Term::Relocated));
        // A linker never sees a numbered label, or one that starts with `.L`.
        let is_private = || name().starts_with(|c: char| c.is_ascii_digit()) || name().starts_with(".L");
        let number = match (used_as, value.open, value.labels) {
            _ if is_relocated && name().is_empty() => {
                return Err("a relocation is for an address, and this is a number".into());
            }
            (Use::Branch, Open::Relocation, _) if is_relocated => return Err("a branch takes no relocation".into()),
            (Use::Branch, Open::Relocation, _) | (_, Open::Undefined, _) => {
                return Err(format!("`{}` is not defined", name()));
            }
            (_, Open::Relocation, _) if !is_relocated && is_private() && !symbols.is_defined(name()) => {
                return Err(format!("`{}` is not defined", name()));
            }
            (Use::Branch, _, 1) => return branch(value, *offset).map(Filling::Number).map_err(String::from),
            (Use::Literal, Open::No, 0) if self.is_relative() => return Ok(Filling::SetTooLate),
            (_, Open::No, 0) => value.number,
            (Use::Literal, Open::No, 1) if value.section == 0 && !value.is_global && self.is_relative() => {
                value.number.wrapping_sub(*offset as i64)
            }
            (_, Open::Relocation, _) | (_, _, 1) if *size >= 4 => return Ok(Filling::Relocation),
            (_, Open::Relocation, _) | (_, _, 1) => {
                return Err(format!("`{}` needs a relocation, which takes 4 or 8 bytes", name()));
            }
            _ => return Err("this is neither a number nor the address of one label".into()),
        };
        if fits(number, *size) {
            Ok(Filling::Number(number))
        } else {
            Err(format!("{number} does not fit in {} bits", 8 * size))
        }
    }

    /// LLVM counts a literal from its own place if it names a symbol outside any subtraction or function.
    fn is_relative(&self) -> bool {
        let leaf = |term| Ok(matches!(term, Term::Symbol(_)));
        let is_opaque = |operator| matches!(operator, Operator::Subtract | Operator::Max | Operator::AlignTo);
        fold(&self.terms, leaf, |operator, a, b| Ok(!is_opaque(operator) && (a || b))).unwrap_or(false)
    }
}

/// Fills in the code's holes and remarks on those left to a linker. A fault is given with its statement's number,
/// until `fail` says that there are enough.
pub(super) fn fill_in(
    fixups: &[Fixup],
    symbols: &Symbols,
    assembly: &mut Assembly,
    mut fail: impl FnMut(usize, Fault) -> bool,
) {
    let (mut relocated, mut too_late) = (Vec::new(), Vec::new());
    for fixup in fixups {
        let place = fixup.hole.offset..fixup.hole.offset + fixup.hole.size;
        let number = match fixup.filling(symbols) {
            Ok(Filling::Number(number)) => number,
            Ok(filling) => {
                let list = if matches!(filling, Filling::Relocation) { &mut relocated } else { &mut too_late };
                let name = symbols.culprit(&fixup.terms);
                if list.len() <= MOST_NAMED && list.iter().all(|(own, _)| *own != name) {
                    list.push((name, fixup.line));
                }
                assembly.relocations.push(place.clone());
                0
            }
            Err(message) => match fail(fixup.statement, Fault { at: fixup.hole.at, message }) {
                true => continue,
                false => break,
            },
        };
        assembly.bytes[place].copy_from_slice(&number.to_le_bytes()[..fixup.hole.size]);
    }
    assembly.remarks.extend(named("Left as zero, for a linker to fill in by relocation", &relocated, ""));
    let advice = " Set it before this line and without labels, or write the difference of the labels in its place.";
    assembly.remarks.extend(named(
        "Left as zero, as llvm-mc takes this literal's symbol for an address",
        &too_late,
        advice,
    ));
}

fn named(what: &str, symbols: &[(&str, u32)], advice: &str) -> Option<String> {
    let names: Vec<String> =
        symbols.iter().take(MOST_NAMED).map(|(name, line)| format!("{name} (line {line})")).collect();
    let more = if symbols.len() > MOST_NAMED { " and others" } else { "" };
    (!names.is_empty()).then(|| format!("{what}: {}{more}.{advice}", names.join(", ")))
}

fn branch(target: Value, offset: usize) -> Result<i64, &'static str> {
    let bytes = target.number.wrapping_sub(offset as i64 + 4);
    match i16::try_from(bytes / 4) {
        _ if target.section != 0 => Err("the target is in a section that holds no code"),
        _ if bytes % 4 != 0 => Err("the target is not a whole number of dwords away"),
        Ok(dwords) => Ok(dwords.into()),
        Err(_) => Err("the target is too far: a branch reaches 32,767 dwords each way"),
    }
}
