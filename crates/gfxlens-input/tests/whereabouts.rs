//! Source lines, references and resources. LLVM wrote the files and the expected lines: see `cargo xtask kernels`.
#![cfg(all(feature = "files", feature = "demangle"))]

use gfxlens::occupancy::Resource;
use gfxlens_input::{Choices, Input, Launch, Program, open};

fn built(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/kernels/built/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn opened(file: &[u8]) -> Program<'static> {
    open(Input::File(file), &Choices::default()).unwrap().into_owned()
}

fn start(program: &Program, name: &str) -> usize {
    program.code.symbols.iter().find(|own| own.name == name).unwrap().offset
}

fn references(program: &Program) -> Vec<String> {
    let (start, listing) = &program.listings().unwrap()[0];
    listing.rows(0..listing.len()).filter_map(|row| Some(program.reference(listing, *start, &row)?.name)).collect()
}

#[test]
fn source_lines_are_llvm_symbolizers_in_a_linked_file_an_object_and_assembly() {
    let (linked, expected) = (opened(&built("lines.co")), String::from_utf8(built("lines.symbolized")).unwrap());
    let crlf = String::from_utf8(built("lines.s")).unwrap().replace('\n', "\r\n");
    let others = [opened(&built("lines.o")), opened(&built("lines.s")), opened(crlf.as_bytes())];
    assert!(expected.lines().count() > 30);
    for line in expected.lines() {
        let [address, function, place] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let address = u64::from_str_radix(&address[2..], 16).unwrap();
        let location = linked.locate(0x7f00_0000_0000 + address, 0x7f00_0000_0000).unwrap();
        let symbol = location.symbol.unwrap();
        assert_eq!((symbol.name.as_str(), location.source.unwrap().to_string()), (function, place.into()));
        for other in &others {
            let offset = start(other, function) + location.offset - symbol.offset;
            assert_eq!(other.source_line(offset).unwrap().to_string(), place, "{line}");
        }
    }
}

#[test]
fn damaged_debug_information_costs_only_the_lines() {
    let (file, mut remarks) = (built("lines.o"), 0);
    for at in (0..file.len()).step_by(3) {
        let mut damaged = file.clone();
        damaged[at] ^= 0xff;
        if let Ok(program) = open(Input::File(&damaged), &Choices::default()) {
            remarks += program.remarks.iter().filter(|remark| remark.contains("debug information")).count();
        }
    }
    assert!(remarks > 0);
}

#[test]
fn relocations_and_getpc_sequences_have_names() {
    assert_eq!(references(&opened(&built("call.o"))), ["helper@rel32@lo+4", "helper@rel32@hi+12"]);
    assert_eq!(references(&opened(&built("lines.s"))), references(&opened(&built("lines.o"))));
    let mut choices = Choices::default();
    for base in [None, Some(0x7f00_0000_0000)] {
        choices.base = base;
        assert_eq!(references(&open(Input::File(&built("lines.co")), &choices).unwrap())[..2], ["primes", "helper"]);
    }
}

#[test]
fn a_getpc_sequence_is_followed_only_while_it_is_certain() {
    let named = |gpu: &str, middle: &str| {
        let mut choices = Choices::default();
        choices.gpu = Some(gpu.into());
        references(&open(Input::Text(&format!("top:\ns_nop 0\ns_getpc_b64 s[4:5]\n{middle}")), &choices).unwrap())
    };
    assert_eq!(named("gfx900", "s_add_u32 s4, s4, -8\nv_mov_b32 v0, 0\ns_addc_u32 s5, s5, -1"), ["top"]);
    assert_eq!(
        named("gfx1200", "s_sext_i32_i16 s5, s5\ns_add_co_u32 s4, s4, -4\ns_add_co_ci_u32 s5, s5, -1"),
        ["top+0x4"]
    );
    assert_eq!(named("gfx1250", "s_add_nc_u64 s[4:5], s[4:5], 0x100"), ["0x108"]);
    assert!(named("gfx900", "s_add_u32 s4, s4, -8\ns_cmp_eq_u32 s0, 0\ns_addc_u32 s5, s5, -1").is_empty());
    assert!(named("gfx900", "s_add_u32 s4, s4, s0\ns_addc_u32 s5, s5, 0").is_empty());
}

#[test]
fn a_kernel_has_the_same_resources_in_an_object_and_in_assembly_and_clangs_occupancy() {
    for name in ["gfx700", "gfx942", "gfx1030-wave64", "gfx1100", "gfx1200"] {
        let text = String::from_utf8(built(&format!("{name}.s"))).unwrap();
        let (object, source) = (opened(&built(&format!("{name}.o"))), opened(text.as_bytes()));
        for kernel in ["mandelbrot", "reduce", "newton", "histogram"] {
            let [ours, theirs] =
                [&object, &source].map(|own| own.resources(start(own, kernel), Launch::default()).unwrap());
            assert_eq!(source.locate(start(&source, kernel) as u64 + 64, 0).unwrap().symbol.unwrap().name, kernel);
            let after = text.split_once(&format!(".amdhsa_kernel {kernel}\n")).unwrap().1;
            let stated = |key: &str| after.split_once(key).unwrap().1.lines().next().unwrap().parse::<u32>().unwrap();
            assert_eq!((ours.demand.vgprs, ours.occupancy.waves), (stated("; NumVgprs: "), stated("; Occupancy: ")));
            assert_eq!(
                (ours.demand.sgprs, &ours.occupancy),
                (theirs.demand.sgprs, &theirs.occupancy),
                "{name} {kernel}"
            );
        }
    }
}

#[test]
fn lds_that_is_added_at_launch_lowers_the_occupancy() {
    let (program, mut launch) = (opened(&built("gfx942.o")), Launch::default());
    (launch.workgroup_size, launch.lds_bytes) = (Some(512), 40_000);
    let resources = program.resources(start(&program, "reduce"), launch).unwrap();
    assert_eq!((resources.occupancy.waves, resources.occupancy.limits[0].resource), (2, Resource::Lds));
    assert_eq!(resources.remarks, ["The kernel is compiled for workgroups of at most 256 work-items."]);
    let arguments = resources.arguments.iter().take(4).map(|own| (own.offset, own.size, own.kind.as_str()));
    let expected =
        [(0, 8, "global_buffer"), (8, 8, "global_buffer"), (16, 4, "dynamic_shared_pointer"), (20, 4, "by_value")];
    assert!(arguments.eq(expected));
}

#[test]
fn a_pal_stage_has_its_counts() {
    let program = opened(&built("stages.o"));
    let demand = program.resources(start(&program, "pixel"), Launch::default()).unwrap().demand;
    assert_eq!((demand.vgprs, demand.sgprs), (1, 2));
}

#[test]
fn the_descriptor_of_assembly_holds_over_its_metadata() {
    let text = ".amdgcn_target \"amdgcn-amd-amdhsa--gfx906\"\nk:\n s_nop 0\n s_endpgm\n.rodata\n.amdhsa_kernel k
        .amdhsa_next_free_vgpr 128 // more than it needs\n.amdhsa_group_segment_fixed_size 64\n.end_amdhsa_kernel
.amdgpu_metadata\n---\namdhsa.kernels:\n  - .name: k\n    .vgpr_count: 8\n    .reqd_workgroup_size: [16, 8, 1]
    .args:\n      - .name: x\n...\n.end_amdgpu_metadata";
    let program = opened(text.as_bytes());
    let found = program.resources(0, Launch::default()).unwrap();
    assert_eq!((found.demand.vgprs, found.demand.lds_bytes, found.demand.workgroup_size), (8, 64, 128));
    assert_eq!((found.occupancy.waves, found.remarks.len()), (2, 1));
}
