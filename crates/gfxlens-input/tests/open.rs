//! What `open` makes of each kind of file. LLVM wrote the files that are not built here: see `cargo xtask kernels`.
#![cfg(all(feature = "files", feature = "demangle"))]

use gfxlens::listing::Style;
use gfxlens_input::{Choices, Input, OpenError, Program, ReadAs, open};

/// `v_mov_b32 v1, 7` and `s_endpgm` from gfx6 to gfx10.
const TINY: [u8; 8] = [0x87, 0x02, 0x02, 0x7e, 0x00, 0x00, 0x81, 0xbf];

fn built(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/kernels/built/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn choosing(gpu: &str, symbol: &str) -> Choices {
    let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    let mut choices = Choices::default();
    (choices.gpu, choices.symbol) = (given(gpu), given(symbol));
    choices
}

fn opened<'a>(file: &'a [u8], gpu: &str) -> Program<'a> {
    open(Input::File(file), &choosing(gpu, "")).unwrap()
}

fn refusal(file: &[u8]) -> String {
    open(Input::File(file), &choosing("gfx1100", "")).unwrap_err().to_string()
}

/// The text of the rows that are neither data nor padding.
fn instructions(program: &Program) -> Vec<String> {
    let listings = program.listings().unwrap();
    let rows = listings.iter().flat_map(|(_, own)| own.rows(0..own.len()).filter(|row| own.is_code(row)));
    rows.map(|row| row.instruction.to_string()).collect()
}

fn little_endian(size: usize, numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u64).to_le_bytes().into_iter().take(size)).collect()
}

/// A 64-bit ELF file with a `.text`, and a function at each name, place and size.
fn elf(machine: usize, flags: usize, text: &[u8], functions: &[(&str, usize, usize)]) -> Vec<u8> {
    let (mut names, mut symbols) = (b"\0.text\0".to_vec(), vec![0; 24]);
    for &(name, place, size) in functions {
        symbols
            .extend([little_endian(4, &[names.len()]), vec![0x12, 0, 1, 0], little_endian(8, &[place, size])].concat());
        names.extend([name.as_bytes(), &[0]].concat());
    }
    let (mut body, mut table) = (vec![], vec![0; 64]);
    for (name, kind, flags, link, content) in [(1, 1, 6, 0, text), (0, 2, 0, 3, &symbols), (0, 3, 0, 0, &names)] {
        let place = little_endian(8, &[flags, 0, 64 + body.len(), content.len()]);
        table.extend([little_endian(4, &[name, kind]), place, little_endian(8, &[link, 1, 24])].concat());
        body.extend(content);
    }
    let start = [little_endian(2, &[1, machine, 1, 0]), little_endian(8, &[0, 0, 64 + body.len()])].concat();
    let end = [little_endian(4, &[flags]), little_endian(2, &[64, 0, 0, 64, 4, 3])].concat();
    [b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0".to_vec(), start, end, body, table].concat()
}

fn code_object(text: &[u8], functions: &[(&str, usize, usize)]) -> Vec<u8> {
    elf(224, 0x2a, text, functions)
}

fn bundle(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let ids: Vec<String> = entries.iter().map(|(id, _)| format!("hipv4-amdgcn-amd-amdhsa--{id}")).collect();
    let mut start = 32 + ids.iter().map(|id| 24 + id.len()).sum::<usize>();
    let mut file = [b"__CLANG_OFFLOAD_BUNDLE__".to_vec(), little_endian(8, &[entries.len()])].concat();
    for (id, (_, content)) in ids.iter().zip(entries) {
        file.extend([&little_endian(8, &[start, content.len(), id.len()]), id.as_bytes()].concat());
        start += content.len();
    }
    entries.iter().fold(file, |file, (_, content)| [&file, *content].concat())
}

#[test]
fn an_object_symbol_is_data_and_padding_folds() {
    let file = built("table.o");
    let program = opened(&file, "");
    assert_eq!(instructions(&program), ["v_mov_b32_e32 v1, 7", "s_endpgm", "s_nop 0", "s_nop 0", "s_endpgm"]);
    let (_, listing) = program.listings().unwrap().remove(0);
    assert_eq!((program.code.data.len(), &program.code.data[0]), (1, &(8..16)));
    assert_eq!((listing.padding().len(), &listing.padding()[0]), (1, &(4..32)));
    let listing = listing.folded();
    let text = listing.to_text(Style::Columns);
    assert!(
        text.contains(".long 0xbfb00000  ; data\n")
            && text.contains("s_code_end  ; padding, 28 rows folded\n\nsecond:")
    );
    assert_eq!(listing.target().assemble(&listing.to_text(Style::Plain)).bytes, *program.code.bytes);
}

#[test]
fn padding_is_found_after_a_function_without_a_size() {
    let file = code_object(&[&TINY[..], &[0; 24], &TINY].concat(), &[("a", 0, 0), ("b", 32, 0)]);
    assert_eq!(instructions(&opened(&file, "")).len(), 4);
}

#[test]
fn each_pal_stage_has_its_own_wave_size() {
    let expected = ["v_cmp_gt_f32_e32 vcc_lo, 1.0, v0", "v_cmp_gt_f32_e32 vcc, 1.0, v0"];
    let file = built("stages.o");
    let texts = instructions(&opened(&file, ""));
    assert_eq!([&texts[0], &texts[2]], expected);
}

#[test]
fn windows_files_archives_and_offload_binaries_give_the_code_inside_them() {
    let (hip, table) = (built("gfx942.o"), built("table.o"));
    // Version 2 counts its entries where version 1 gave the size of one. This one has no strings.
    let header = little_endian(8, &[112 + 2 * table.len(), 32, 2]);
    let entries = little_endian(8, &[1, 0, 0, 112, table.len(), 1, 0, 0, 112 + table.len(), table.len()]);
    let version_2 = [b"\x10\xff\x10\xad\x02\0\0\0", &header[..], &entries, &table, &table].concat();
    let cases = [
        (built("windows.obj"), "gfx942", &hip, 1),
        (built("windows.dll"), "gfx942", &hip, 1),
        (built("library.a"), "gfx11-generic", &table, 1),
        (built("table.offload"), "", &table, 1),
        (version_2, "", &table, 2),
    ];
    for (file, gpu, inner, copies) in cases {
        assert_eq!(*opened(&file, gpu).code.bytes, opened(inner, "").code.bytes.repeat(copies));
    }
    assert_eq!(opened(&built("library.a"), "gfx1030").code.regions[0].name.as_deref(), Some("stages.o(.text)"));
}

#[test]
fn bundles_of_mixed_versions_follow_one_another() {
    let plain = bundle(&[("gfx1100", &built("gfx1100.co"))]);
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&plain, 1);
    let first = [b"CCOB\x01\0\0\0", &little_endian(4, &[plain.len(), 0, 0])[..], &packed].concat();
    let file = [&first[..], &[0; 5], &built("zstd.hipfb"), &first, &plain].concat();
    assert_eq!(opened(&file, "gfx1100").code.regions.len(), 4);
}

#[test]
fn bitcode_beside_machine_code_is_left_out_with_a_remark() {
    let file = [bundle(&[("gfx803", b"BC\xc0\xde")]), bundle(&[("gfx803", &code_object(&TINY, &[]))])].concat();
    let program = opened(&file, "");
    assert_eq!(*program.code.bytes, TINY);
    assert!(program.remarks[0].contains("1 of 2. The first is LLVM bitcode"), "{:?}", program.remarks);
}

#[test]
fn opencl_binaries_give_their_kernels() {
    let inner = elf(0x7d, 0, &TINY, &[]);
    let symbols = [("__OpenCL_a_kernel", 0, inner.len()), ("__OpenCL_b_kernel", inner.len(), inner.len())];
    let version_1 = elf(0x40a, 0, &inner.repeat(2), &symbols);
    let program = opened(&version_1, "");
    assert_eq!((&program.functions[1].name[..], &program.code.bytes[..]), ("b", &TINY.repeat(2)[..]));
    assert_eq!(program.target.unwrap().processor().name(), "gfx802");

    let mut header = little_endian(4, &[1, 0, 1, 0, 256]);
    header.resize(256, 0);
    let kernel = [&header[..], &TINY].concat();
    let object = code_object(&kernel, &[("k", 0, kernel.len())]);
    let stubbed = [&little_endian(4, &[8, 0])[..], &kernel].concat();
    let early = elf(0xaf5b, 6, &stubbed, &[("__ISA_&__OpenCL_k_kernel_binary", 0, stubbed.len())]);
    let gallium = [little_endian(4, &[1, 1, 0, object.len(), object.len() + 4, object.len()]), object.clone()].concat();
    for file in [elf(0xaf5b, 0, &object, &[]), early, gallium] {
        let program = opened(&file, "");
        assert_eq!((&program.functions[0].name[..], &program.code.bytes[..]), ("k", &TINY[..]));
        let place = program.file_offset(4).unwrap();
        assert_eq!(file[place..place + 4], TINY[4..]);
    }
    assert!(refusal(&elf(0x3f4, 0, &inner, &[])).contains("TeraScale"));
}

#[test]
fn a_ps4_shaders_tables_and_footer_are_data() {
    let footer = |size: usize| [&b"OrbShdr\x07"[..], &little_endian(4, &[size << 8 | 1]), &[0xff; 16]].concat();
    let bare = [&TINY[..], &footer(8)].concat();
    assert_eq!(instructions(&opened(&bare.repeat(2), "")), ["v_mov_b32_e32 v1, 7", "s_endpgm"].repeat(2));
    // The literal says that the footer is 8 × (2 + 1) bytes on, after a table of 8.
    let code = [&little_endian(4, &[0xbeeb_03ff, 2])[..], &TINY].concat();
    let file = [&b"\0\x04\0\0Shdr\xff\xff\xff\xff"[..], &code, &[0xff; 8], &footer(16), b"main\0"].concat();
    let program = opened(&file, "");
    assert_eq!(program.code.data, [0..12, 28..file.len()]);
    let mut choices = choosing("gfx700", "");
    choices.read_as = Some(ReadAs::Raw);
    assert!(open(Input::File(&file), &choices).unwrap().code.data.is_empty());
}

#[test]
fn a_text_that_spells_a_container_opens_as_it() {
    let array = |name: &str, bytes: &[u8]| {
        format!("const uint8_t {name}[] = {{{}}};\n", &format!("{bytes:#04x?}").replace(['[', ']', '\n'], ""))
    };
    let (object, table) = (code_object(&TINY, &[]), built("table.o"));
    let text = array("fiji", &object) + &array("lookup", &[1, 2, 3, 4]);
    for text in [array("fiji", &object), text.clone()] {
        let program = open(Input::Text(&text), &Choices::default()).unwrap();
        assert_eq!(
            (&program.code.bytes[..], program.title()),
            (&TINY[..], "a code object, spelled as source arrays".into())
        );
    }
    let text = text + &array("navi", &table);
    assert!(refusal(text.as_bytes()).contains("fiji, navi"));
    assert_eq!(open(Input::Text(&text), &choosing("", "navi")).unwrap().code, opened(&table, "").code);
    assert!(refusal(array("icon", &b"\x89PNG\r\n\x1a\n".repeat(8)).as_bytes()).contains("PNG picture"));
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    let bmp = [&b"BM"[..], &little_endian(4, &[70]), &[0; 64]].concat();
    let cases: [(&[u8], &str); 7] = [
        (b"!<thin>\n/    ", "thin archive"),
        (b"B00P\x01\0\0\0\x05\0\0\0", "RGP"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "JPEG"),
        (b"GIF89a\x01\0", "GIF"),
        (&bmp, "BMP"),
        (b"!<arch>\n", "No member"),
        (&built("windows.dll")[..2000], "truncated"),
    ];
    for (file, name) in cases {
        assert!(refusal(file).contains(name), "{name}: {}", refusal(file));
    }
    let dump = [&[0xff; 12][..], &built("table.o")].concat();
    assert!(opened(&dump, "gfx1100").remarks[0].contains("starts at byte 0xc"));
}

#[test]
fn a_symbol_is_found_as_cxxfilt_and_llvm_spell_it() {
    let names = [
        ("_Z1kILj2E1VIS0_IfEEEvv", "void k<2u, V<V<float> > >()", "void k<2u, V<V<float>>>()"),
        ("_Z1kILj25E1VIS0_IfEEEvv", "void k<25u, V<V<float> > >()", "void k<(unsigned int)25, V<V<float> > >()"),
        ("_Z1kILin3ELm5EEvv", "void k<-3, 5ul>()", "k<-3,5ul>"),
        (
            "_Z3runIZ4hostvEUliE_EvT_",
            "void run<host()::{lambda(int)#1}>(host()::{lambda(int)#1})",
            "host()::'lambda'(int)",
        ),
        (
            "_Z3runIZ4hostvEUliE0_EvT_",
            "host()::{lambda(int)#2}",
            "void run<host()::'lambda0'(int)>(host()::'lambda0'(int))",
        ),
        ("_Z3vecPDv4_f", "vec(float __vector(4)*)", "vec(float vector[4]*)"),
        ("_Z1fv.1", "f() [clone .1]", "f() (.1)"),
    ];
    let functions: Vec<_> = names.iter().enumerate().map(|(index, (name, ..))| (*name, 8 * index, 8)).collect();
    let file = code_object(&TINY.repeat(names.len()), &functions);
    for (mangled, one, other) in names {
        for spelling in [one, other] {
            let program = open(Input::File(&file), &choosing("", spelling)).unwrap();
            assert_eq!(program.functions.iter().map(|own| &own.name).collect::<Vec<_>>(), [mangled], "{spelling}");
        }
    }
    assert_eq!(open(Input::File(&file), &choosing("", "zero")), Err(OpenError::NoSuchSymbol("zero".into())));
}

#[test]
fn aliases_are_listed_once_and_each_part_holds_only_its_own_symbols() {
    let names: Vec<String> = (0..2000).map(|number| format!("f{number}")).collect();
    let functions: Vec<_> = names.iter().enumerate().map(|(index, name)| (&name[..], 8 * (index % 2), 8)).collect();
    let file = code_object(&TINY.repeat(2), &functions);
    let program = open(Input::File(&file), &choosing("", "f")).unwrap();
    assert_eq!((&program.parts[..], program.first_part().symbols.len()), (&[0..8, 8..16][..], 1000));
}

#[test]
fn a_window_ends_with_a_whole_instruction() {
    let mut choices = choosing("gfx1030", "");
    choices.length = Some(4);
    let texts = |text| instructions(&open(Input::Text(text), &choices).unwrap());
    assert_eq!(texts("7e0e02ff 3e99999a bf810000"), ["v_mov_b32_e32 v7, 0x3e99999a"]);
    assert_eq!(texts("bf810000 7e0e02ff 3e99999a"), ["s_endpgm"]);
}

#[test]
fn a_generic_entry_serves_its_members_and_an_own_entry_comes_first() {
    let (generic, own) = (built("table.o"), built("gfx1100.o"));
    let file = bundle(&[("gfx11-generic", &generic), ("gfx1100:xnack-", &own)]);
    let program = opened(&file, "gfx1151");
    assert_eq!(
        (program.entry, &program.remarks[0][..]),
        (Some(0), "The code is for gfx11-generic, which gfx1151 runs.")
    );
    assert_eq!(opened(&file, "gfx1100").entry, Some(1));
    assert!(matches!(open(Input::File(&file), &choosing("gfx1200", "")), Err(OpenError::NoSuchEntry { .. })));
}

#[test]
fn gfx940_and_the_consoles_are_read_as_their_nearest_processors_with_a_remark() {
    let [early, late] = [0x40, 0x4c].map(|machine| elf(224, machine, &TINY, &[]));
    let file = bundle(&[("gfx940:xnack-", &early), ("gfx942:xnack-", &late)]);
    assert_eq!(["gfx940", "gfx942"].map(|gpu| opened(&file, gpu).entry), [Some(0), Some(1)]);
    for (file, gpu, remark) in [
        (&early[..], "", "gfx940 is read as gfx942."),
        (&TINY, "gfx941:xnack+", "gfx941 is read as gfx942."),
        (&TINY, "ps4", "PS4 is read as gfx700."),
        (&TINY, "PlayStation 5", "PS5 is read as gfx1013."),
    ] {
        let program = opened(file, gpu);
        assert!(program.remarks[0].starts_with(remark) && remark.contains(program.target.unwrap().processor().name()));
    }
}
