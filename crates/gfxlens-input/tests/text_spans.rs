//! What the page asks about a reading: which characters are code, and which other shape would do.

use gfxlens::Target;
use gfxlens_input::{Shape, code_spans, read_text, swapped_shape};

fn target() -> Target {
    Target::parse("gfx1030").unwrap()
}

fn taken(text: &str) -> Vec<&str> {
    let shape = read_text(text, None, target()).shape;
    code_spans(text, shape, target()).into_iter().map(|span| &text[span]).collect()
}

#[test]
fn only_code_is_marked() {
    assert_eq!(taken("> 7e040301\u{a0}bf810000 # 12345678"), ["7e040301", "bf810000"]);
    assert_eq!(taken("00000010: 0103 047e  ...~"), ["0103", "047e"]);
    assert_eq!(taken("s_endpgm // 000000000010: BF810000"), ["BF810000"]);
    assert_eq!(taken("0111111 00000010\r\n00000001 100000001"), ["0111111 00000010", "00000001 100000001"]);
}

#[test]
fn the_other_byte_order_is_offered_only_if_it_reads() {
    let swapped = |text, shape| swapped_shape(text, &read_text(text, Some(shape), target()), target());
    assert_eq!(swapped("000081bf", Shape::Words), Some(Shape::Hex));
    assert_eq!(swapped(" 0000 bf9f", Shape::Hex), None);
}

#[test]
fn advice_comes_apart_from_its_message() {
    assert_eq!(Shape::split_advice("Odd. Try --input=dump-le."), ("Odd.", Some(Shape::DumpLe)));
    assert_eq!(Shape::split_advice("Odd."), ("Odd.", None));
}
