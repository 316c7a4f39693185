//! Occupancy. `occupancy.txt` has clang's answers: see `cargo xtask occupancy`.

use std::collections::BTreeSet;

use gfxlens::occupancy::{Demand, Resource, without_accumulators};
use gfxlens::{Llvm, Processor, Target, WaveSize};

fn demand([vgprs, agprs, sgprs, lds_bytes, workgroup_size]: [u32; 5]) -> Demand {
    let mut demand = Demand::default();
    (demand.vgprs, demand.agprs, demand.sgprs) = (vgprs, agprs, sgprs);
    (demand.lds_bytes, demand.workgroup_size) = (lds_bytes, workgroup_size);
    demand
}

#[test]
fn every_processor_holds_as_many_waves_as_clang_says() {
    let (mut seen, mut wrong) = (BTreeSet::new(), vec![]);
    for paragraph in include_str!("occupancy.txt").split("\n\n").skip(1) {
        let (targets, answers): (Vec<_>, Vec<_>) = paragraph.split_whitespace().partition(|word| word.contains('/'));
        for name in targets {
            let [llvm, processor, lanes, mode] = name.split('/').collect::<Vec<_>>()[..] else { panic!("{name}") };
            let wave = if lanes == "32" { WaveSize::Wave32 } else { WaveSize::Wave64 };
            let llvm = Llvm::find(llvm.parse().unwrap()).unwrap();
            let target = Target::parse(processor).unwrap().with_wave(wave).with_llvm(llvm);
            seen.insert((target.processor(), wave.lanes()));
            for answer in &answers {
                let numbers: Vec<u32> = answer.split([',', '=']).map(|number| number.parse().unwrap()).collect();
                let mut demand = demand(numbers[..5].try_into().unwrap());
                demand.vgprs = without_accumulators(target.processor(), demand.vgprs, demand.agprs);
                demand.is_cu_mode = mode == "cu";
                let waves = demand.occupancy(target).waves;
                wrong.extend((waves != numbers[5]).then(|| format!("{name} {answer}, not {waves}")));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    for processor in Processor::all() {
        for wave in [WaveSize::Wave32, WaveSize::Wave64].into_iter().filter(|&wave| processor.supports(wave)) {
            assert!(seen.contains(&(processor, wave.lanes())), "{processor:?} {wave:?}");
        }
    }
}

#[test]
fn a_limit_says_how_much_less_gains_a_wave() {
    let limits = |processor, counts| {
        let limits = demand(counts).occupancy(Target::parse(processor).unwrap()).limits;
        limits.iter().map(|own| (own.resource, own.used, own.gains_at)).collect::<Vec<_>>()
    };
    assert_eq!(limits("gfx942", [256, 242, 30, 0, 256]), [(Resource::Vgprs, 498, Some(256))]);
    assert_eq!(limits("gfx906", [24, 0, 90, 0, 256]), [(Resource::Sgprs, 90, Some(88))]);
    assert_eq!(limits("gfx906", [24, 0, 30, 0, 1024]), [(Resource::Workgroup, 1024, Some(832))]);
    assert_eq!(
        limits("gfx942", [208, 0, 30, 32768, 256]),
        [(Resource::Vgprs, 208, Some(168)), (Resource::Lds, 32768, Some(21845))]
    );
    assert_eq!(limits("gfx1100", [96, 0, 30, 0, 256]), []);
}

#[test]
fn a_workgroup_with_more_lds_than_there_is_does_not_run() {
    let occupancy = demand([8, 0, 8, 65537, 64]).occupancy(Target::parse("gfx1100").unwrap());
    assert_eq!((occupancy.waves, occupancy.limits[0].gains_at), (0, Some(65536)));
    assert_eq!(demand([u32::MAX; 5]).occupancy(Target::parse("gfx942").unwrap()).waves, 0);
}

/// The waves are clang 22's, for `"amdgpu-flat-work-group-size"="1,192"` and `"1,1024"`.
#[test]
fn without_a_fixed_size_a_workgroup_is_the_largest_or_one_wave() {
    let assumed = |processor, counts| {
        let target = Target::parse(processor).unwrap();
        let demand = demand(counts).with_best_workgroup(target);
        (demand.workgroup_size, demand.occupancy(target).waves)
    };
    assert_eq!(assumed("gfx1100", [5, 0, 79, 4806, 192]), (192, 15));
    assert_eq!(assumed("gfx906", [5, 0, 20, 0, 1024]), (64, 10));
}
