//! Any text assembles or gets errors, and an instruction that assembles is a legal one.
#![no_main]

use gfxlens::Status;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((target, text)) = gfxlens_fuzz::split_target(data) else { return };
    let text = String::from_utf8_lossy(text);
    let assembly = target.assemble(&text);
    for line in assembly.lines.iter().filter(|line| line.is_instruction) {
        let instruction = target.decode(&assembly.bytes[line.bytes.clone()]).unwrap();
        assert_eq!(instruction.size(), line.bytes.len(), "{text}");
        assert!(instruction.status() <= Status::Note, "{text}");
    }
    assert!(assembly.errors.iter().all(|error| error.line > 0 && error.column > 0 && !error.message.is_empty()));
});
