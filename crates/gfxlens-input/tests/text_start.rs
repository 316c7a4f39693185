//! A window that starts inside an instruction is pointed out, and one that starts at an instruction is not.

mod compiled;

use compiled::Random;
use gfxlens::Target;
use gfxlens_input::{Choices, Input, ReadAs, open, split_start};

const WINDOWS: usize = 600;

fn advised_start(bytes: &[u8], target: Target, start: u64) -> Option<u64> {
    let mut choices = Choices::default().with_target(target);
    (choices.read_as, choices.start) = (Some(ReadAs::Raw), start);
    open(Input::File(bytes), &choices).unwrap().remarks.iter().find_map(|remark| split_start(remark).1)
}

#[test]
fn most_phantoms_are_found_and_hardly_any_real_start_is_doubted() {
    let (kernels, mut random) = (compiled::kernels(), Random(1));
    let (mut found, mut exact, mut doubted) = (0, 0, 0);
    for _ in 0..WINDOWS {
        let (target, code) = &kernels[random.below(kernels.len())];
        let length = random.pick(&[6, 12, 24]);
        let mut windows = std::iter::repeat_with(|| &code[random.below(code.len() - length)..][..length]);
        doubted += usize::from(advised_start(&windows.next().unwrap().concat(), *target, 0).is_some());
        let long = windows.find(|window| window[0].len() > 4).unwrap();
        let advised = advised_start(&long.concat(), *target, 4);
        found += usize::from(advised.is_some());
        exact += usize::from(advised == Some(long[0].len() as u64));
    }
    println!("of {WINDOWS}: {found} found, {exact} with the right start; {doubted} real starts doubted");
    assert!(exact * 100 >= WINDOWS * 80 && doubted * 100 <= WINDOWS, "{exact} {doubted}");
}

#[test]
fn a_faulty_first_instruction_is_no_phantom() {
    // v_add3_u32 with a clamp that it does not have, then three moves and the end.
    let words = [0xd76d_8000u32, 0x040e_0501, 0x7e02_0300, 0x7e04_0301, 0x7e06_0302, 0xbf81_0000];
    assert_eq!(advised_start(&words.map(u32::to_le_bytes).concat(), Target::parse("gfx1030").unwrap(), 0), None);
}
