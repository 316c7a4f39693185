//! What a compiler writes into assembly beside the code: source lines, its functions, and each kernel's counts.

use std::collections::{BTreeMap, BTreeSet};

use gfxlens::Lines;
use gfxlens::listing::Code;

use super::scan;
use crate::contents::{Stated, Usage};
use crate::source_map::{SourceMap, Spot};

/// The places that `.file` and `.loc` give the code. Those in a macro or an included file are not followed.
pub(crate) fn source_map(text: &str, lines: &Lines) -> SourceMap {
    let (mut map, mut files, mut spot) = (SourceMap::default(), BTreeMap::new(), None);
    if !text.contains(".loc") {
        return map;
    }
    let (mut made, mut base, mut depth) = (lines.iter().peekable(), String::new(), 0usize);
    for (index, line) in scan::all_lines(text).enumerate() {
        let mut words = line.text.split_ascii_whitespace();
        let directive = words.next();
        let mut number = || words.next().and_then(|word| word.parse::<u32>().ok());
        match directive {
            Some(".macro") => depth += 1,
            Some(".endm" | ".endmacro") => depth = depth.saturating_sub(1),
            Some(".file") => {
                if let (Some(number), [folder @ .., name]) = (number(), &strings(line.text)[..]) {
                    let folder = folder.first().map_or("", String::as_str);
                    // File 0 gives the folder of the compilation, which the others are relative to.
                    files.insert(number, map.add_file(&[if folder == base { "" } else { &base }, folder, name]));
                    base = if number == 0 { folder.into() } else { base };
                }
            }
            Some(".loc") if depth == 0 => {
                let file = number().and_then(|number| files.get(&number));
                spot = file.zip(number()).map(|(file, line)| Spot(*file, line, number().unwrap_or(0)));
            }
            _ => {}
        }
        while let Some(own) = made.next_if(|own| own.line <= index + 1) {
            map.push(own.bytes.start, spot);
        }
    }
    map
}

/// The first one or two quoted strings of a line, up to any word after them.
fn strings(line: &str) -> Vec<String> {
    let (mut rest, mut found) = (&line.as_bytes()[line.find('"').unwrap_or(0)..], vec![]);
    while let ([b'"', inside @ ..], 0..2) = (rest.trim_ascii_start(), found.len()) {
        let mut bytes = vec![];
        rest = inside;
        loop {
            let (byte, length) = match *rest {
                [] | [b'"', ..] => break,
                [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                    ((a & 3) << 6 | (b & 7) << 3 | c & 7, 4)
                }
                [b'\\', byte, ..] => (byte, 2),
                [byte, ..] => (byte, 1),
            };
            bytes.push(byte);
            rest = &rest[length..];
        }
        rest = rest.get(1..).unwrap_or_default();
        found.push(String::from_utf8_lossy(&bytes).into_owned());
    }
    found
}

/// Gives a size to each label that is a kernel or has the type of a function: up to the next such label.
pub(crate) fn size_functions(text: &str, kernels: &BTreeMap<String, Stated>, code: &mut Code) {
    let typed = text.split(".type").skip(1).filter_map(|rest| {
        let (name, kind) = rest.lines().next()?.split_once(',')?;
        kind.trim_start().starts_with("@function").then(|| name.trim().trim_matches('"'))
    });
    let (typed, mut end) = (typed.collect::<BTreeSet<&str>>(), code.bytes.len());
    let mut start = end;
    for symbol in code.symbols.iter_mut().rev() {
        if typed.contains(symbol.name.as_str()) || kernels.contains_key(&symbol.name) {
            (start, end) = (symbol.offset, if symbol.offset < start { start } else { end });
            symbol.size = Some(end.saturating_sub(start));
        }
    }
}

/// The kernels by name, with the values that are written as plain numbers. As on a GPU, the descriptor's hold.
pub(crate) fn kernels(text: &str) -> BTreeMap<String, Stated> {
    let stated = |(name, usage)| (name, Stated { usage, allocated_vgprs: None });
    let mut kernels: BTreeMap<String, Stated> = metadata(text).into_iter().map(stated).collect();
    for block in text.split(".amdhsa_kernel").skip(1) {
        let mut lines = block.split(".end_amdhsa_kernel").next().unwrap_or(block).lines();
        let Some(name) = lines.next().and_then(|line| line.split_ascii_whitespace().next()) else { continue };
        let Stated { usage, allocated_vgprs } = kernels.entry(name.into()).or_default();
        for line in lines.map(|line| line.split(';').next().and_then(|line| line.split("//").next()).unwrap_or(line)) {
            let Some((key, value)) = line.trim().split_once([' ', '\t']) else { continue };
            match (key, value.trim().parse::<u32>()) {
                (".amdhsa_next_free_vgpr", Ok(count)) => *allocated_vgprs = Some(count),
                (".amdhsa_group_segment_fixed_size", Ok(bytes)) => usage.lds_bytes = Some(bytes),
                (".amdhsa_private_segment_fixed_size", Ok(bytes)) => usage.scratch_bytes = Some(bytes),
                (".amdhsa_workgroup_processor_mode", Ok(mode)) => usage.is_cu_mode = Some(mode == 0),
                _ => {}
            }
        }
    }
    kernels
}

/// The kernels of `.amdgpu_metadata`, where it is in the block style that compilers write.
fn metadata(text: &str) -> Vec<(String, Usage)> {
    let Some((_, list)) = text.split_once(".amdgpu_metadata").and_then(|(_, rest)| rest.split_once("amdhsa.kernels:"))
    else {
        return vec![];
    };
    let (mut kernels, mut key_column) = (Vec::<(String, Usage)>::new(), None);
    let mut lines =
        list.lines().map(|line| line.split('#').next().unwrap_or(line)).filter(|line| !line.trim().is_empty());
    while let Some(line) = lines.next() {
        let entry = line.trim_start_matches([' ', '-']);
        let column = line.len() - entry.len();
        let wanted = *key_column.get_or_insert(column);
        if column < wanted {
            break;
        } else if column == wanted && line[..column].contains('-') {
            kernels.push(Default::default());
        }
        let (Some((name, usage)), Some((key, value)), true) =
            (kernels.last_mut(), entry.split_once(':'), column == wanted)
        else {
            continue;
        };
        let number = |text: &str| text.trim_matches([' ', '\t', '-', '[', ']']).parse::<u32>().ok();
        match key {
            ".name" => *name = value.trim().trim_matches(['"', '\'']).into(),
            ".vgpr_count" => usage.vgprs = number(value),
            ".agpr_count" => usage.agprs = number(value),
            ".sgpr_count" => usage.sgprs = number(value),
            ".vgpr_spill_count" => usage.vgpr_spills = number(value),
            ".sgpr_spill_count" => usage.sgpr_spills = number(value),
            ".group_segment_fixed_size" => usage.lds_bytes = number(value),
            ".private_segment_fixed_size" => usage.scratch_bytes = number(value),
            ".max_flat_workgroup_size" => usage.largest_workgroup = number(value),
            ".workgroup_processor_mode" => usage.is_cu_mode = Some(matches!(value.trim(), "0" | "false")),
            ".reqd_workgroup_size" => {
                let sides: Vec<&str> =
                    if value.contains('[') { value.split(',').collect() } else { lines.by_ref().take(3).collect() };
                usage.workgroup_size = sides.into_iter().try_fold(1u32, |size, side| size.checked_mul(number(side)?));
            }
            _ => {}
        }
    }
    kernels
}
