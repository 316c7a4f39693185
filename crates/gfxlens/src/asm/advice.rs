//! Makes an instruction's error useful to someone who is porting code: where it works, and what took its place.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::instruction::LineAssembler;
use super::lookup::{self, Candidate, is_mnemonic};
use crate::isa::history::kin;
use crate::isa::opcode::NAMES;
use crate::isa::processor::{Generation, Processor, WaveSize};
use crate::isa::register::RegisterFile;
use crate::isa::suggest::nearest;
use crate::isa::target::Target;
use crate::syntax::cursor::{Cursor, Fault};
use crate::syntax::{Typed, signature};

/// `text` is at the start of the instruction that has the fault.
pub(super) fn advise(assembler: &mut LineAssembler, line: &str, text: Cursor, fault: Fault) -> Fault {
    let (target, mut at_fault) = (assembler.target, Cursor::new(line, fault.at, text.scope));
    let is_mnemonics = fault.at == { text }.start() || line[..fault.at].trim_end().ends_with("::");
    let word = at_fault.symbol().to_ascii_lowercase();
    if is_mnemonics && !word.is_empty() && lookup::find(target.processor(), &word).is_err() {
        return Fault { message: missing(target.processor(), &word, fault.message), ..fault };
    }
    let Fault { at, mut message } = surplus_mask(assembler, line, text).unwrap_or(fault);
    let takes = |target| LineAssembler::new(target).takes(text);
    let waves = [WaveSize::Wave32, WaveSize::Wave64];
    if let Some(wave) =
        waves.into_iter().find(|wave| target.with_wave(*wave) != target && takes(target.with_wave(*wave)))
    {
        return Fault { at, message: format!("{message}; the line is right for wave{}", wave.lanes()) };
    }
    let others =
        listed(target.processor(), |other| waves.iter().any(|wave| takes(Target::new(other).with_wave(*wave))));
    if !others.is_empty() {
        message = format!(
            "{message}; the line is right for {others}{}",
            successor(target.processor(), { text }.symbol(), &word)
        );
    }
    Fault { at, message }
}

/// A comparison's or a carry's mask, written where this processor has none.
fn surplus_mask(assembler: &mut LineAssembler, line: &str, mut text: Cursor) -> Option<Fault> {
    let (start, mnemonic, target) = (text.start(), text.symbol(), assembler.target);
    for _ in 0..2 {
        let (at, source) = (text.start(), text.source(target, None).ok()??);
        let operand = text.since(at).trim_end();
        text.expect(',').ok()?;
        let is_mask = matches!(source.typed, Typed::Registers(own, _) if matches!(own.file, RegisterFile::Exec | RegisterFile::Vcc));
        if is_mask && assembler.takes(Cursor::new(&[&line[..at], text.rest()].concat(), start, text.scope)) {
            let message = format!(
                "`{operand}` is one operand too many: on {}, {mnemonic} does not name it",
                target.processor().name()
            );
            return Some(Fault { at, message });
        }
    }
    None
}

fn missing(processor: Processor, word: &str, message: String) -> String {
    let name = lookup::split_suffix(word).0;
    if !is_mnemonic(name) {
        let hint = mistyped(processor, name).map(|near| format!("; did you mean {near}?")).unwrap_or_default();
        return format!("there is no instruction `{name}`{hint}");
    } else if let Some(renamed) = lookup::in_same_row(processor, name).first().filter(|own| own.mnemonic() != name) {
        return format!("on {}, {name} is called {}", processor.name(), renamed.mnemonic());
    }
    match listed(processor, |other| lookup::find(other, word).is_ok()) {
        others if others.is_empty() => message,
        others => format!("{message}; it exists on {others}{}", successor(processor, name, name)),
    }
}

/// What the spec says this processor has in place of an instruction, or of a modifier of one.
fn successor(processor: Processor, mnemonic: &str, word: &str) -> String {
    let forms = lookup::find(processor, &mnemonic.to_ascii_lowercase()).unwrap_or_default();
    let own: Vec<String> = forms.iter().flat_map(|candidate| signature::modifiers(candidate.form)).collect();
    let modifier = |name: &str| own.iter().find(|own| own.trim_end_matches(":…").eq_ignore_ascii_case(name));
    let instructions = kin("ported", word).filter(|name| lookup::find(processor, name).is_ok());
    let mut names: Vec<&str> = kin("replaced", word).filter_map(modifier).map(String::as_str).collect();
    instructions.for_each(|name| names.extend((!names.contains(&name)).then_some(name)));
    if names.is_empty() || modifier(word).is_some() {
        return String::new();
    }
    format!("; in place of {word}, {} has {}", processor.name(), names.join(", "))
}

/// A name whose parts all occur in mnemonics is no slip of the finger, and the nearest one does something else.
fn mistyped(processor: Processor, name: &str) -> Option<&'static str> {
    let is_real = |part: &&str| NAMES.iter().any(|own| own.text.as_str().split('_').any(|own| own == *part));
    let parts = || name.split('_').take(16);
    let real: Vec<&str> = parts().filter(is_real).collect();
    let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).collect::<Vec<_>>();
    let is_alike =
        |own: &&str| real.iter().all(|part| own.split('_').any(|own| own == *part)) && digits(own) == digits(name);
    let mut own: Vec<&str> = lookup::candidates(processor, |_| true).iter().map(Candidate::mnemonic).collect();
    own.dedup();
    nearest(name, own.into_iter().filter(is_alike)).filter(|_| real.len() < parts().count())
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
