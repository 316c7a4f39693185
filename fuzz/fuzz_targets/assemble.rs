//! Any text assembles or gets errors, its lines account for its bytes, and an instruction that assembles is legal.
#![no_main]

use gfxlens::{AssemblyOptions, Status};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((target, text)) = gfxlens_fuzz::split_target(data) else { return };
    let text = String::from_utf8_lossy(text);
    // What follows a zero byte is the file that any `.include` gets.
    let (source, included) = text.split_once('\0').map_or((&*text, None), |(source, file)| (source, Some(file)));
    let include = |_: &str| included.map(String::from).ok_or_else(|| "no such file".into());
    let mut options = AssemblyOptions::default();
    options.include = Some(&include);
    let (assembly, lines) = target.assemble_packed(source, &options);
    let (numbers, mut end) = (1..=source.split('\n').count(), 0);
    for line in lines.iter() {
        assert!(line.bytes.start == end && numbers.contains(&line.line), "{text}");
        end = line.bytes.end;
        if line.is_instruction {
            let instruction = target.decode(&assembly.bytes[line.bytes.clone()]).unwrap();
            assert_eq!(instruction.size(), line.bytes.len(), "{text}");
            assert!(instruction.status() <= Status::Note, "{text}");
        }
    }
    assert_eq!(end, assembly.bytes.len(), "{text}");
    assert!(assembly.relocations.iter().all(|hole| assembly.bytes[hole.clone()].iter().all(|byte| *byte == 0)));
    assert!(assembly.labels.iter().all(|label| label.offset <= end), "{text}");
    for error in &assembly.errors {
        assert!(numbers.contains(&error.line) && error.column > 0 && !error.message.is_empty(), "{text}");
    }
});
