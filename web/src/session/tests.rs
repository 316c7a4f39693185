use super::*;
use file::OpenFile;
use gfxlens_input::Program;
use gfxlens_input::link::Link;

fn open(fragment: &str) -> Session {
    Session::open(&Link::parse(fragment).unwrap()).unwrap()
}

fn text(session: &Session) -> &str {
    session.document.text().unwrap()
}

fn selected(session: &Session) -> String {
    session.row().unwrap().instruction.to_string()
}

fn with_raw_file(bytes: Vec<u8>) -> Session {
    let mut session = open("in=");
    let file = OpenFile { name: "a.bin".into(), program: Program::raw(bytes), ..OpenFile::default() };
    session.apply(Action::Open(Opened::File(Box::new(file)), Purpose::Fresh)).unwrap();
    session
}

#[test]
fn a_written_link_carries_what_was_detected() {
    assert_eq!(open("in=bf810000").link().to_string(), "v=1&gpu=gfx1030&wave=32&fmt=words&sel=0&in=bf810000");
}

#[test]
fn quick_typing_is_one_step_of_undo_and_a_pause_starts_another() {
    let mut session = open("in=bf810000+");
    for (typed, time) in [("bf810000 7", 0.0), ("bf810000 7e", 100.0), ("bf810000 7e0", 5000.0)] {
        session.apply(Action::Type(typed.into(), time)).unwrap();
    }
    for expected in ["bf810000 7e", "bf810000 "] {
        session.apply(Action::Undo).unwrap();
        assert_eq!(text(&session), expected);
    }
    assert!(!session.snapshot().can_undo);
}

#[test]
fn settings_outlive_an_edit_but_not_a_new_paste() {
    let mut session = open("fmt=hex&base=0x100&in=bf810000+bf810000");
    session.apply(Action::Type("bf810000 bf810000 bf810000".into(), 0.0)).unwrap();
    assert_eq!((session.document.shape, session.document.base), (Some(Shape::Hex), 0x100));
    session.apply(Action::Type("7e040301".into(), 0.0)).unwrap();
    assert_eq!((session.document.shape, session.document.base), (Some(Shape::Words), 0));
}

#[test]
fn an_edit_lands_after_the_skipped_bytes() {
    let mut session = open("start=4&in=bf800000+7e040301");
    session.apply(Action::Replace(0x7e04_0303_u32.to_le_bytes().to_vec())).unwrap();
    assert_eq!(text(&session), "bf800000 7e040303");
}

#[test]
fn text_past_the_limit_is_refused_and_the_old_text_stays() {
    let mut session = open("in=bf810000");
    let error = session.apply(Action::Type("0".repeat(TEXT_LIMIT + 1), 0.0)).err().unwrap();
    assert!(error.contains("64 MiB"), "{error}");
    assert_eq!(text(&session), "bf810000");
}

#[test]
fn a_file_is_edited_in_place_and_never_resized() {
    let mut session = with_raw_file(vec![0x01, 0x03, 0x04, 0x7e]);
    session.apply(Action::Replace(vec![0x03, 0x03, 0x04, 0x7e])).unwrap();
    assert_eq!(selected(&session), "v_mov_b32_e32 v2, v3");
    assert!(session.apply(Action::Replace(vec![0xff, 0x02, 0x04, 0x7e])).is_err());
    session.apply(Action::Undo).unwrap();
    assert_eq!(selected(&session), "v_mov_b32_e32 v2, v1");
}

#[test]
fn a_shorter_instruction_in_a_file_is_padded_and_can_grow_back() {
    let literal = [0xff, 0x02, 0x04, 0x7e, 0x78, 0x56, 0x34, 0x12];
    let mut session = with_raw_file(literal.to_vec());
    session.apply(Action::Replace(vec![0x01])).unwrap();
    assert_eq!(*session.document.listing.code().bytes, [0x01, 0x02, 0x04, 0x7e, 0x00, 0x00, 0x80, 0xbf]);
    session.apply(Action::Replace(vec![0xff])).unwrap();
    assert_eq!(*session.document.listing.code().bytes, literal);
    assert!(session.document.input.patches.is_empty());
}

#[test]
fn in_every_example_a_second_flip_and_undo_each_restore_the_text_exactly() {
    let mut state = 12u32;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(1664525).wrapping_add(1013904223);
        (state >> 8) as usize % limit
    };
    for example in crate::examples::all() {
        let mut session = Session::open(&example.link).unwrap();
        let mut texts = Vec::new();
        for _ in 0..8 {
            session.apply(Action::Select(below(session.document.listing.code().bytes.len()))).unwrap();
            let (before, bit) = (text(&session).to_owned(), below(32) as u16);
            for flip in 1..=3 {
                texts.push(text(&session).to_owned());
                session
                    .apply(Action::Replace(crate::components::flipped(session.row().unwrap().instruction.bytes(), bit)))
                    .unwrap();
                assert_eq!(text(&session) == before, flip == 2, "bit {bit} in {}", example.title);
            }
        }
        for expected in texts.iter().rev() {
            session.apply(Action::Undo).unwrap();
            assert_eq!(text(&session), expected);
        }
    }
}

#[test]
fn a_released_link_that_repeats_a_dumps_base_does_not_force_it() {
    let mut session = open("fmt=dump-le&base=0x1000&in=1000:+bf800000%0A1004:+bf800001%0A1008:+bf810000");
    session.apply(Action::Type("1004: bf800001\n1008: bf810000".into(), 0.0)).unwrap();
    assert_eq!(session.document.base, 0x1004);
}

#[test]
fn sharing_a_large_file_keeps_the_selected_instruction_and_its_address() {
    let words = (0..50_000u32).map(|n| 0xbf80_0000 | n);
    let mut session = with_raw_file(words.flat_map(u32::to_le_bytes).collect());
    session.apply(Action::Select(100_000)).unwrap();
    assert_eq!(session.link().get("in"), None);

    let copy = open(&session.shared().0.to_string());
    assert_eq!((copy.row().unwrap().address, selected(&copy)), (100_000, "s_nop 0x61a8".into()));
    assert_eq!(copy.document.listing.code().bytes.len(), 64 << 10);
}

#[test]
fn a_link_to_a_file_works_only_while_the_file_is_in_memory() {
    let mut session = with_raw_file(vec![0, 0, 0x81, 0xbf]);
    let link = session.link();
    session.visit(&Link::parse("in=bf800000").unwrap()).unwrap();
    session.visit(&link).unwrap();
    assert_eq!(selected(&session), "s_endpgm");
    assert!(Session::open(&link).err().unwrap().contains("a.bin was open here"));
}
