//! The table of operand codes.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::ops::RangeInclusive;

use super::layout::{LITERAL_NAME, markers};
use crate::codec::describe_register;
use crate::operand::{FLOATS, Operand, special};
use crate::{Field, Instruction, Target};

/// Consecutive operand codes of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OperandCodes {
    /// The codes.
    pub codes: RangeInclusive<u32>,
    /// How the first and the last are written; empty where a code has no text of its own.
    pub text: String,
    /// What they stand for.
    pub meaning: String,
    /// The extension word that they announce.
    pub layout: Option<&'static str>,
}

/// The codes 0 to 511 of a target, in order.
pub fn operand_codes(target: Target) -> Vec<OperandCodes> {
    let markers = markers(target);
    let mut runs: Vec<OperandCodes> = Vec::new();
    let mut first_text = String::new();
    for code in 0..512 {
        let marked = markers.iter().find(|marker| marker.is_operand && marker.value == code).map(|it| it.extension);
        let (text, meaning, layout) = match Operand::of(code, target) {
            Operand::Sgpr(number) => (format!("s{number}"), "scalar registers".into(), None),
            Operand::Ttmp(number) => (format!("ttmp{number}"), "the trap handler's registers".into(), None),
            Operand::Vgpr(number) => (format!("v{number}"), "vector registers".into(), None),
            Operand::Integer(value @ 0..) => (value.to_string(), "inline integers".into(), None),
            Operand::Integer(value) => (value.to_string(), "negative inline integers".into(), None),
            Operand::Float(index) => (FLOATS[index].text.into(), "an inline float".into(), None),
            Operand::Literal => (String::new(), "a 32-bit literal follows".into(), Some(LITERAL_NAME)),
            Operand::Literal64 => (String::new(), "a 64-bit literal follows".into(), Some(LITERAL_NAME)),
            Operand::Special => match (special(code, target), marked) {
                (Some(register), _) => (register.name.as_str().into(), register.doc.as_str().into(), None),
                (None, Some(extension)) => (String::new(), format!("in SRC0: the {extension} word follows"), marked),
                (None, None) => (String::new(), "reserved".into(), None),
            },
        };
        // Each float and each named register has a row of its own.
        let is_counted = text.is_empty() || !matches!(Operand::of(code, target), Operand::Float(_) | Operand::Special);
        match runs.last_mut().filter(|run| is_counted && run.meaning == meaning) {
            Some(run) => {
                run.codes = *run.codes.start()..=code;
                if !text.is_empty() {
                    run.text = format!("{first_text} … {text}");
                }
            }
            None => {
                first_text.clone_from(&text);
                runs.push(OperandCodes { codes: code..=code, text, meaning, layout });
            }
        }
    }
    runs
}

/// What the register operand that a field of `instruction` holds may be: "a VGPR or an inline constant".
pub fn accepted(instruction: &Instruction, field: &Field) -> Option<String> {
    let site = instruction.sites().find(|site| site.slot.codec.is_register() && site.is_mainly(&field.bits))?;
    Some(describe_register(site.slot, instruction.target()).trim_end_matches(',').into())
}
