//! The project's own spec: typing errors in it fail the build, and a new generation starts from the newest one.

use gfxlens_spec::{Source, compile, format, list, read};

fn spec_with(changes: &[(&str, &str, &str)]) -> Vec<Source> {
    let mut sources = read(concat!(env!("CARGO_MANIFEST_DIR"), "/../gfxlens/spec").as_ref()).unwrap();
    for (file, from, to) in changes {
        let source = sources.iter_mut().find(|source| source.name == *file).unwrap();
        assert!(source.text.contains(from), "{file} lacks {from}");
        source.text = source.text.replacen(from, to, 1);
    }
    sources
}

#[test]
fn a_mistyped_word_fails_the_build_and_is_named() {
    for (file, from, to, error) in [
        ("opcodes/vector.txt", "-sdwa -dpp", "-sdwa -ddp", "`-ddp` is not a trait of VOP2"),
        ("opcodes/vector.txt", "-sdwa -dpp", "-sdwa clmap@gfx8", "`clmap` is not a trait of VOP2"),
        ("opcodes/scalar.txt", "!padding", "!pading", "`!pading` is not a trait of SOPP"),
        ("opcodes/scalar.txt", "gfx6-7,gfx10=", "gfx7-6,gfx10=", "`gfx7-6` is not a set of processors"),
        ("opcodes/scalar.txt", "writes(scc)", "writes(ssc)", "`ssc` is not an implicit register"),
        ("opcodes/scalar.txt", "writes(scc)", "wrties(scc)", "`wrties` is not an effect"),
        ("opcodes/scalar.txt", "updates(SDST)", "updates(SDTS)", "no encoding has a field SDTS"),
        ("opcodes/scalar.txt", "[SOP2] salu", "[SOP2]", "its effects name no unit"),
        ("effects.txt", "raises(lgkm)", "raises(lkgm)", "there is no counter `lkgm`"),
        ("syntax.txt", "+hex,+signed-input", "+hex,+sined-input", "`+sined-input` is not an option of number"),
        ("syntax.txt", "s128-null", "s128-nul", "`nul` is not a class of operand"),
        ("encodings-vector.txt", "mod strict", "mod stritc", "`stritc` is not a property of a field"),
        ("processors.txt", "\nlong-opsel", "\nlong-op-sel", "there is no feature `long-opsel`"),
        ("operands.txt", "\n106 ", "\n101 ", "code 101 has two meanings on some processor"),
        ("records/kernel.txt", "11:10", "12:10", "it shares bits with PRIORITY on some processor"),
    ] {
        let found = compile(&spec_with(&[(file, from, to)])).map(drop).unwrap_err().to_string();
        assert!(found.contains(error) && found.contains(".txt:"), "{to}: {found}");
    }
}

#[test]
fn every_row_that_the_newest_generations_share_is_open_to_the_next() {
    let sources = spec_with(&[]);
    let processors = sources.iter().find(|source| source.name == "processors.txt").unwrap().text.clone();
    let mut generations =
        processors.split("[processors]").next().unwrap().lines().filter(|line| line.starts_with("gfx"));
    let newest = generations.next_back().unwrap().split('|').nth(1).unwrap().split_whitespace().next().unwrap();
    for source in sources
        .iter()
        .filter(|source| !["processors.txt", "history.txt", "examples.txt"].contains(&source.name.as_str()))
    {
        for line in source.text.lines().filter(|line| !line.starts_with('#')) {
            let sets = line.split('|').take(4).filter(|cell| !cell.trim_end().ends_with('.'));
            let mut terms = sets.flat_map(|cell| cell.split([' ', ',', '&', '=', ':', '@']));
            assert!(
                !terms.any(|term| term == newest || term.ends_with(&newest.replace("gfx", "-"))),
                "{}: {line}",
                source.name
            );
        }
    }
}

#[test]
fn a_generation_is_listed_in_opcode_order_with_its_long_forms() {
    let listed = list(&spec_with(&[]), "gfx8").unwrap();
    let table = |name: &str| listed.split("\n\n").find(|table| table.starts_with(name)).unwrap().lines().skip(1);
    let cells = |row: &str| row.split('|').take(3).map(str::trim).collect::<Vec<_>>().join(" ");
    assert_eq!(table("[SOP2]").take(2).map(cells).collect::<Vec<_>>(), ["0 0x00 s_add_u32", "1 0x01 s_sub_u32"]);
    assert!(table("[VOP3]").any(|row| cells(row) == "321 0x141 v_mov_b32"));
}

#[test]
fn formatting_lines_up_each_section_and_changes_nothing_else() {
    let formatted =
        format("# a | b\n[A] x | y\nlong-name|1| a sentence\n  that goes on\nb | 22 |\nc | 333 | d\n[B]\ne  | f\n");
    let expected = "# a | b\n[A] x | y\nlong-name | 1   | a sentence\n                  that goes on\nb         | 22\nc         | 333 | d\n[B]\ne | f\n";
    assert_eq!([&formatted, &format(&formatted)], [expected; 2]);
}
