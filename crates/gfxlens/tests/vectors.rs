//! The text vectors, whose expected texts are LLVM's. `cargo xtask vectors` writes them.

mod common;

use std::collections::{BTreeMap, HashSet};

use gfxlens::{Generation, Status, Target, atlas};

/// For each target, its dwords and texts.
fn vectors() -> BTreeMap<String, Vec<(String, String)>> {
    let mut vectors: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let files = |folder| std::fs::read_dir(format!("{}/../../tests/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    for (file, version) in files("vectors").map(|file| (file, "")).chain(files("vectors-23").map(|file| (file, "@23")))
    {
        for line in std::fs::read_to_string(file.unwrap().path()).unwrap().lines().filter(|line| !line.starts_with('#'))
        {
            let [targets, words, text] = line.splitn(3, " | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
            for target in targets.split(' ') {
                vectors.entry(format!("{target}{version}")).or_default().push((words.into(), text.into()));
            }
        }
    }
    vectors
}

#[test]
fn each_vector_decodes_to_llvms_text_with_status_ok() {
    for (cpu, vectors) in vectors() {
        for (words, text) in vectors {
            let instruction = common::decode(&cpu, &words);
            let got = (instruction.to_string(), common::words(instruction.bytes()), instruction.status());
            assert_eq!(got, (text, words, Status::Ok), "{cpu}");
        }
    }
}

#[test]
fn each_vectors_text_assembles_to_its_bytes() {
    for (cpu, vectors) in vectors() {
        let source: Vec<&str> = vectors.iter().map(|(_, text)| text.as_str()).collect();
        let assembly = common::target(&cpu).assemble(&source.join("\n"));
        assert_eq!(assembly.errors, [], "{cpu}");
        for (line, (words, text)) in assembly.lines.iter().zip(&vectors) {
            assert_eq!(common::words(&assembly.bytes[line.bytes.clone()]), *words, "{cpu}: {text}");
        }
    }
}

/// A field that only this extension and longer ones have.
const EXTENSIONS: [(&str, &str); 6] = [
    ("SRC0_SEL", "SDWA"),
    ("DPP_CTRL", "DPP"),
    ("LANE_SEL0", "DPP8"),
    ("ADDR9", "NSA3"),
    ("ADDR5", "NSA2"),
    ("ADDR1", "NSA"),
];

#[test]
fn every_form_of_every_opcode_has_a_vector() {
    let (vectors, mut missing) = (vectors(), Vec::new());
    for processor in Generation::all().map(Generation::representative) {
        let mut covered = HashSet::new();
        let newer = vectors.get(&format!("{}@23", processor.name()));
        for (words, _) in vectors[processor.name()].iter().chain(newer.into_iter().flatten()) {
            let instruction = common::decode(processor.name(), words);
            let fields = instruction.fields();
            let extension = EXTENSIONS
                .iter()
                .find(|(name, _)| fields.iter().any(|field| field.name == *name))
                .map(|(_, name)| *name);
            covered
                .extend(instruction.mnemonics().map(|mnemonic| (mnemonic, instruction.encoding().unwrap(), extension)));
        }
        for form in atlas::layouts(Target::new(processor)).iter().flat_map(atlas::Layout::forms) {
            // The long form of an instruction without operands has no text of its own.
            if !covered.contains(&(form.mnemonic(), form.encoding(), form.extension()))
                && form.example().tokens().len() > 1
                // LLVM 23 compiles to this one, but cannot read it.
                && (processor.name(), form.mnemonic()) != ("gfx1310", "s_wait_bvhcnt")
                && form.example().notes().iter().all(|note| note.code != "not-in-llvm")
            {
                missing.push(format!("{processor:?}: {} in {}", form.mnemonic(), form.label()));
            }
        }
    }
    assert!(missing.is_empty(), "run `cargo xtask vectors`; there is none for {missing:#?}");
}
