//! Makes an instruction's error useful to someone who is porting code: where it works, and what took its place.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::instruction::LineAssembler;
use super::lookup::{self, Candidate, is_mnemonic};
use crate::isa::history::kin;
use crate::isa::opcode::Name;
use crate::isa::processor::{Generation, Processor, WaveSize};
use crate::isa::target::Target;
use crate::syntax::Typed;
use crate::syntax::cursor::{Cursor, Fault};

/// `text` is at the start of the instruction that has the fault.
pub(super) fn advise(assembler: &mut LineAssembler, line: &str, text: Cursor, fault: Fault) -> Fault {
    let (target, mut at_fault) = (assembler.target, Cursor::new(line, fault.at, text.scope));
    let is_mnemonics = fault.at == { text }.start() || line[..fault.at].trim_end().ends_with("::");
    let word = at_fault.symbol().to_ascii_lowercase();
    if is_mnemonics && !word.is_empty() && lookup::find(target, &word).is_err() {
        return Fault { message: missing(target.processor(), &word, fault.message), ..fault };
    }
    let (processor, takes) = (target.processor(), |target| LineAssembler::new(target).takes(text));
    let waves = [WaveSize::Wave32, WaveSize::Wave64];
    if let Some(wave) =
        waves.into_iter().find(|wave| target.with_wave(*wave) != target && takes(target.with_wave(*wave)))
    {
        return Fault { message: joined(fault.message, &format!("line is right for wave{}", wave.lanes())), ..fault };
    } else if let Some(renamed) = under_another_name(assembler, line, text) {
        return renamed;
    }
    let others = listed(processor, |other| waves.iter().any(|wave| takes(Target::new(other).with_wave(*wave))));
    if others.is_empty() {
        return fault;
    }
    let Fault { at, message } = surplus_mask(assembler, line, text).unwrap_or(fault);
    let successor = successor(processor, { text }.symbol(), &word);
    Fault { at, message: joined(message, &format!("line is right for {others}{successor}")) }
}

/// Adds a clause that starts with "the", or a sentence if the message is one.
fn joined(message: String, clause: &str) -> String {
    if message.ends_with(['.', '?']) { format!("{message} The {clause}.") } else { format!("{message}; the {clause}") }
}

/// The name has passed to another instruction, as `v_add_u32` did when it lost its carry.
fn under_another_name(assembler: &mut LineAssembler, line: &str, mut text: Cursor) -> Option<Fault> {
    let (at, word, processor) = (text.start(), text.symbol().to_ascii_lowercase(), assembler.target.processor());
    let (name, operands) = (lookup::split_suffix(&word).0, &line[text.at..]);
    let mut fits = |own: &&str| {
        *own != name && assembler.takes(Cursor::new(&[own, &word[name.len()..], operands].concat(), 0, text.scope))
    };
    let other = lookup::in_same_row(processor, name).iter().map(Candidate::mnemonic).find(&mut fits)?;
    Some(Fault { at, message: format!("on {}, {name} with these operands is called {other}", processor.name()) })
}

/// A comparison's or a carry's mask, written where this processor has none.
fn surplus_mask(assembler: &mut LineAssembler, line: &str, mut text: Cursor) -> Option<Fault> {
    let (start, mnemonic, target) = (text.start(), text.symbol(), assembler.target);
    for _ in 0..2 {
        let (at, source) = (text.start(), text.source(target, None).ok()??);
        let operand = text.since(at).trim_end();
        text.expect(',').ok()?;
        let is_mask = matches!(source.typed, Typed::Registers(own, _) if !own.file.is_per_lane());
        if is_mask && assembler.takes(Cursor::new(&[&line[..at], text.rest()].concat(), start, text.scope)) {
            let name = target.processor().name();
            let message = format!("`{operand}` is one operand too many: on {name}, {mnemonic} does not name it");
            return Some(Fault { at, message });
        }
    }
    None
}

fn missing(processor: Processor, word: &str, message: String) -> String {
    let name = lookup::split_suffix(word).0;
    if !is_mnemonic(name) {
        let hint = mistyped(processor, name).map(|near| format!("; did you mean {near}?")).unwrap_or_default();
        return format!("{message}{hint}");
    } else if let Some(renamed) = lookup::in_same_row(processor, name).first().filter(|own| own.mnemonic() != name) {
        return format!("on {}, {name} is called {}", processor.name(), renamed.mnemonic());
    }
    match listed(processor, |other| lookup::find(Target::new(other), word).is_ok()) {
        others if others.is_empty() => message,
        others => format!("{message}; it exists on {others}{}", successor(processor, name, name)),
    }
}

/// What the spec says this processor has in place of an instruction, or of a modifier of one.
fn successor(processor: Processor, mnemonic: &str, word: &str) -> String {
    let own = lookup::modifiers(processor, &mnemonic.to_ascii_lowercase());
    let modifier = |name: &str| own.iter().find(|own| own.trim_end_matches(":…").eq_ignore_ascii_case(name));
    let instructions = kin("ported", word).filter(|name| lookup::find(Target::new(processor), name).is_ok());
    let mut names: Vec<&str> = kin("replaced", word).filter_map(modifier).map(String::as_str).collect();
    instructions.for_each(|name| names.extend((!names.contains(&name)).then_some(name)));
    if names.is_empty() || modifier(word).is_some() {
        return String::new();
    }
    format!("; in place of {word}, {} has {}", processor.name(), names.join(", "))
}

/// The one mnemonic that a slip of the finger can have made into this name. A name that is merely near, as `v_sin_f32`
/// is to `v_tan_f32`, does something else.
fn mistyped(processor: Processor, name: &str) -> Option<&'static str> {
    let is_real = |part: &str| Name::all().any(|own| own.as_str().split('_').any(|own| own == part));
    let letters = |text: &'_ str| text.replace('_', "");
    let is_meant = |own: &&str| {
        let mut changed = name.split('_').zip(own.split('_')).filter(|(typed, own)| typed != own);
        match (changed.next(), changed.next()) {
            _ if name.len().abs_diff(own.len()) > 2 => false,
            _ if name.split('_').count() != own.split('_').count() => letters(name) == letters(own),
            (Some((typed, own)), None) => is_slip(typed.as_bytes(), own.as_bytes()) && !is_real(typed),
            _ => false,
        }
    };
    let own = lookup::candidates(processor, |_| true);
    let mut found = own.iter().map(Candidate::mnemonic).filter(is_meant);
    found.next().filter(|first| found.all(|other| other == *first))
}

/// Two neighbours swapped, a letter doubled or left out, or one wrong in a long word. Digits say what an instruction
/// works on, so they are never corrected.
fn is_slip(typed: &[u8], meant: &[u8]) -> bool {
    let same = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    let is_letter = u8::is_ascii_alphabetic;
    match (&typed[same..], &meant[same..]) {
        ([a, b, rest @ ..], [c, d, others @ ..]) if (a, b, rest) == (d, c, others) => is_letter(a) && is_letter(b),
        ([extra, rest @ ..], others) if rest == others => is_letter(extra) && typed[..same].last() == Some(extra),
        (rest, [missing, others @ ..]) if rest == others => is_letter(missing),
        ([a, rest @ ..], [b, others @ ..]) => rest == others && is_letter(a) && is_letter(b) && meant.len() >= 6,
        _ => false,
    }
}

/// The processors that pass a test: by generation where all of one do, and its name cannot be taken for `own`'s.
fn listed(own: Processor, passes: impl Fn(Processor) -> bool) -> String {
    let mut names = Vec::new();
    for generation in Generation::all() {
        let members = || generation.processors().filter(|processor| !processor.is_generic());
        let found: Vec<&str> = members().filter(|processor| passes(*processor)).map(Processor::name).collect();
        if found.len() == members().count()
            && generation != own.generation()
            && !own.name().starts_with(generation.name())
        {
            names.push(generation.name());
        } else {
            names.extend(found);
        }
    }
    names.join(", ")
}
