//! The table of operand codes.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::ops::RangeInclusive;

use super::layout::{LITERAL_NAME, markers};
use crate::isa::codes::{OperandCode, is_available};
use crate::syntax::signature;
use crate::{Field, Instruction, RegisterFile, Target};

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
        let own = OperandCode::of(code, target.processor());
        let (text, meaning, layout) = match own {
            OperandCode::Register(register) => match (register.file, register.named()) {
                (_, Some(named)) if is_available(register, target) => {
                    (named.name.as_str().into(), named.doc.as_str().into(), None)
                }
                (_, Some(_)) => (String::new(), "reserved".into(), None),
                (RegisterFile::Scalar, _) => (register.to_string(), "scalar registers".into(), None),
                (RegisterFile::Trap, _) => (register.to_string(), "the trap handler's registers".into(), None),
                _ => (register.to_string(), "vector registers".into(), None),
            },
            OperandCode::Integer(value @ 0..) => (value.to_string(), "inline integers".into(), None),
            OperandCode::Integer(value) => (value.to_string(), "negative inline integers".into(), None),
            OperandCode::Float(float) => (float.def().text.as_str().into(), "an inline float".into(), None),
            OperandCode::Literal => (String::new(), "a 32-bit literal follows".into(), Some(LITERAL_NAME)),
            OperandCode::Literal64 => (String::new(), "a 64-bit literal follows".into(), Some(LITERAL_NAME)),
            OperandCode::Reserved => match marked {
                Some(extension) => (String::new(), format!("in SRC0: the {extension} word follows"), marked),
                None => (String::new(), "reserved".into(), None),
            },
        };
        // Each float and each named register has a row of its own.
        let is_named = matches!(own, OperandCode::Register(register) if register.named().is_some());
        let is_counted = text.is_empty() || !(is_named || matches!(own, OperandCode::Float(_)));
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
    let mut slots = instruction.sites().filter_map(|site| site.slot.register());
    let slot = slots.find(|slot| slot.code.bits().overlaps(&field.bits))?;
    Some(signature::accepted(slot, instruction.target()).trim_end_matches(',').into())
}
