//! `gfxlens explain` for what is not code: `--as`, `--waves` and `--descriptors`.

use std::io::Write;

use anyhow::{Result, ensure};
use gfxlens::diagram::table;
use gfxlens::listing::printable;
use gfxlens::record::{Record, Value};
use gfxlens::{Bits, Field, Role};
use gfxlens_input::{OpenError, Program, demangle};
use gfxlens_report::{Descriptor, Dialect, Wave};

use crate::args::Format;
use crate::explain::words;
use crate::json;
use crate::output::put;
use crate::source::with_advice;

/// The text, and whether a value has a warning.
pub fn values(program: &Program, record: Record, format: Format) -> Result<(Vec<u8>, bool)> {
    let (values, mut out) = (program.values(record).map_err(with_advice)?, vec![]);
    for value in &values {
        match format {
            Format::Json => json::line(&mut out, &gfxlens_report::Value::new(Dialect::Json, value)),
            Format::Text => put!(out, "{}\n{}\n", summary(record.title(), value), field_table(value)),
        }
    }
    Ok((out, values.iter().any(|value| !value.warnings().is_empty())))
}

pub fn waves(program: &Program, format: Format) -> Result<Vec<u8>> {
    ensure!(!program.waves.is_empty(), "The input has no wave's registers. The dumps of umr and rocm-debug-agent do.");
    let (target, mut out) = (program.target.ok_or_else(|| with_advice(OpenError::NoTarget))?, vec![]);
    for wave in &program.waves {
        if format == Format::Json {
            json::line(&mut out, &Wave::new(Dialect::Json, wave, program, target));
            continue;
        }
        let pc = wave.pc.map(|pc| format!(" at {pc:#x}")).unwrap_or_default();
        let text = wave.instruction(&program.code, target).map(|own| format!(": {own}")).unwrap_or_default();
        put!(out, "{}{pc}{text}\n\n", printable(&wave.name));
        for held in wave.values(&program.code, target) {
            match &held.value {
                Ok(value) => put!(out, "{}\n", summary(&held.name, value)),
                Err(reason) => put!(out, "{}: {reason}\n\n", held.name),
            }
        }
    }
    Ok(out)
}

pub fn descriptors(program: &Program, format: Format) -> Result<Vec<u8>> {
    let mut out = vec![];
    for (name, descriptor) in
        program.functions.iter().filter_map(|function| Some((&function.name, function.descriptor?)))
    {
        if format == Format::Json {
            json::line(&mut out, &Descriptor::new(Dialect::Json, name, &descriptor));
        } else {
            put!(out, "{}\n{}\n", demangle(name), field_table(&descriptor.value()));
        }
    }
    ensure!(!out.is_empty(), "The input has no kernel descriptors. HSA code objects have one for each kernel.");
    Ok(out)
}

fn summary(name: &str, value: &Value) -> String {
    let rows: Vec<Vec<String>> = value.summary().into_iter().map(|(label, text)| vec![label.into(), text]).collect();
    let warnings: String = value.warnings().iter().map(|warning| format!("warning: {warning}\n")).collect();
    format!("{name}: {}\n{}{warnings}", words(value.bytes()), table("  ", &rows))
}

/// A record's names are too long for a diagram. A dword with a name heads its own rows, whose bits count from its
/// lowest. Unset reserved bits are left out.
fn field_table(value: &Value) -> String {
    let (fields, mut rows) = (value.fields(), vec![]);
    let has_names = value.record().dword_name(0).is_some();
    for (index, &word) in value.bytes().as_chunks().0.iter().enumerate() {
        let is_shown = |field: &&Field| {
            usize::from(field.bits.ranges()[0].low / 32) == index && (field.role != Role::Unused || field.value != 0)
        };
        let own: Vec<&Field> = fields.iter().filter(is_shown).collect();
        let (is_headed, base) = (has_names && own.len() > 1, if has_names { 32 * index as u16 } else { 0 });
        if is_headed {
            let name = value.record().dword_name(index).unwrap_or("RESERVED");
            rows.push(vec![name.into(), String::new(), format!("{:#010x}", u32::from_le_bytes(word))]);
        }
        rows.extend(own.iter().map(|field| {
            let range = field.bits.ranges()[0];
            vec![
                format!("{}{}", if is_headed { "  " } else { "" }, field.name),
                Bits::range(range.high - base, range.low - base).to_string(),
                format!("{:#x}", field.value),
                field.meaning.clone(),
            ]
        }));
    }
    table("  ", &rows)
}
