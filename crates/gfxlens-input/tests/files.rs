//! Code objects and their containers. LLVM wrote the files: see `cargo xtask kernels`.
#![cfg(all(feature = "files", feature = "demangle"))]

use gfxlens::WaveSize;
use gfxlens_input::{Container, Object, demangle};

const LIMIT: usize = 1 << 20;

fn built(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/kernels/built/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn load(file: &[u8], entry: usize) -> Result<Object<'static>, String> {
    let container = Container::open(file, LIMIT).map_err(|error| error.to_string())?;
    container.load(entry).map(Object::into_owned).map_err(|error| error.to_string())
}

fn bundle(id: &str, content: &[u8]) -> Vec<u8> {
    let fields = [1, 56 + id.len(), content.len(), id.len()].map(|field| (field as u64).to_le_bytes());
    [b"__CLANG_OFFLOAD_BUNDLE__", fields.as_flattened(), id.as_bytes(), content].concat()
}

fn zlib_bundle(version: u8, bundle: &[u8], promised_size: usize) -> Vec<u8> {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(bundle, 1);
    let sizes = match version {
        1 => (promised_size as u32).to_le_bytes().to_vec(),
        2 => [24 + packed.len(), promised_size].map(|size| (size as u32).to_le_bytes()).concat(),
        _ => [32 + packed.len(), promised_size].map(|size| (size as u64).to_le_bytes()).concat(),
    };
    [b"CCOB", &[version, 0, 0, 0][..], &sizes, &[0; 8], &packed].concat()
}

#[test]
fn descriptors_agree_with_the_source_that_they_were_assembled_from() {
    for (name, block) in [("gfx700", 4), ("gfx942", 8), ("gfx1030-wave64", 4), ("gfx1100", 8), ("gfx1200", 8)] {
        let source = String::from_utf8(built(&format!("{name}.s"))).unwrap();
        let object = load(&built(&format!("{name}.o")), 0).unwrap();
        assert!(name.starts_with(object.target.unwrap().processor().name()));
        let kernels: Vec<_> = object.functions.iter().filter_map(|own| Some((&own.name, own.descriptor?))).collect();
        assert_eq!(
            kernels.iter().map(|own| own.0).collect::<Vec<_>>(),
            ["mandelbrot", "reduce", "newton", "histogram"]
        );
        for (kernel, descriptor) in kernels {
            let block_text = source.split_once(&format!(".amdhsa_kernel {kernel}\n")).unwrap().1;
            let stated = |key: &str| -> Option<u32> {
                block_text.split_once(&format!(".amdhsa_{key} "))?.1.lines().next()?.parse().ok()
            };
            assert_eq!(Some(descriptor.scratch_bytes()), stated("private_segment_fixed_size"));
            assert_eq!(Some(descriptor.kernarg_bytes()), stated("kernarg_size"));
            assert_eq!(descriptor.vgprs(), stated("next_free_vgpr").unwrap().next_multiple_of(block));
            let wave = if stated("wavefront_size32") == Some(1) { WaveSize::Wave32 } else { WaveSize::Wave64 };
            assert_eq!((descriptor.wave(), object.target.unwrap().wave()), (wave, wave));
            let user_sgprs = descriptor.fields().into_iter().find(|field| field.name == "USER_SGPR_COUNT").unwrap();
            assert_eq!(Some(user_sgprs.value as u32), stated("user_sgpr_count"));
        }
    }
}

#[test]
fn a_stripped_shared_object_has_the_same_code_and_kernels() {
    let (linked, object) = (load(&built("gfx1100.co"), 0).unwrap(), load(&built("gfx1100.o"), 0).unwrap());
    assert_eq!(linked.code.bytes, object.code.bytes);
    assert_ne!(linked.code.address_of(0), 0);
    let places = |object: &Object| object.functions.iter().map(|own| own.bytes.clone()).collect::<Vec<_>>();
    assert_eq!(places(&linked), places(&object));
}

#[test]
fn the_header_before_a_mesa_kernel_gives_its_wave_size_and_is_not_code() {
    let object = load(&built("mesa.o"), 0).unwrap();
    let target = object.target.unwrap();
    assert_eq!((target.wave(), object.code.address_of(0), object.code.regions.len()), (WaveSize::Wave64, 256, 4));
    assert_eq!((object.functions[0].name.as_str(), object.functions[0].bytes.start), ("mandelbrot", 0));
    let last = target.disassemble(&object.code.bytes[object.functions[0].bytes.clone()]).last().unwrap();
    assert_eq!(last.to_string(), "s_endpgm");
}

#[test]
fn a_host_file_has_one_entry_for_each_target_of_all_its_bundles() {
    let (host, code) = (built("host.o"), load(&built("gfx942.o"), 0).unwrap().code.bytes);
    let container = Container::open(&host, LIMIT).unwrap();
    assert_eq!(container.entries().iter().map(|entry| &entry.id).collect::<Vec<_>>(), ["gfx942:xnack-", "gfx1100"]);
    let object = container.load(0).unwrap();
    assert_eq!((object.code.regions.len(), &object.code.bytes[..]), (2, &code.repeat(2)[..]));
    assert_eq!(load(&built("zstd.hipfb"), 0).unwrap().code.bytes, code);
}

#[test]
fn plain_bundles_and_every_version_of_compressed_ones_open() {
    let object = built("gfx1200.o");
    let plain = bundle("hip-amdgcn-amd-amdhsa-gfx1200", &object);
    let compressed = [1, 2, 3].map(|version| zlib_bundle(version, &plain, plain.len()));
    for file in compressed.iter().chain([&plain]) {
        assert_eq!(load(file, 0), load(&object, 0));
        assert_eq!(load(&file.repeat(2), 0).unwrap().code.regions.len(), 2);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let (object, zstd) = (built("gfx1100.o"), built("zstd.hipfb"));
    let patched = |file: &[u8], at: usize, bytes: &[u8]| [&file[..at], bytes, &file[at + bytes.len()..]].concat();
    let bomb = bundle("hip-amdgcn-amd-amdhsa--gfx900", &vec![0; 2 * LIMIT]);
    let cases = [
        (object[..40].to_vec(), "truncated: it ends after 40 bytes"),
        (object[..4000].to_vec(), "truncated: it has 4000 bytes"),
        (patched(&object, 18, &[62]), "for x86-64"),
        (patched(&object, 4, &[1]), "not a 64-bit"),
        (patched(&object, 62, &[99]), "corrupt"),
        (zstd[..200].to_vec(), "truncated"),
        (patched(&zstd, 4, &[9]), "version 9"),
        (patched(&zstd, 40, &[0xff; 64]), "corrupt"),
        (patched(&zstd, 16, &[0xff; 8]), "past the limit of 1 MiB"),
        (zlib_bundle(3, &bomb, bomb.len()), "past the limit of 1 MiB"),
        (zlib_bundle(3, &bomb, 1000), "corrupt"),
        (bomb, "larger than the limit"),
        (bundle("hip-amdgcn-amd-amdhsa--gfx900", b"BC\xc0\xde"), "gfx900 is LLVM bitcode"),
        (bundle("openmp-nvptx64-nvidia-cuda--sm_90", &object), "no code for an AMD GPU"),
    ];
    for (file, cause) in cases {
        let message = load(&file, 0).unwrap_err();
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn names_are_demangled_where_they_can_be() {
    assert_eq!(demangle("_Z5scaleIfEvPT_i"), "void scale<float>(float*, int)");
    assert_eq!((demangle("f"), demangle("_Z")), ("f".into(), "_Z".into()));
}
