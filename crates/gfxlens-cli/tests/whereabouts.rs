//! `disasm --pc` and `--annotate`.

use std::process::Command;

use serde_json::Value;

const BUILT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/kernels/built");

fn disasm(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_gfxlens")).arg("disasm").args(arguments).current_dir(BUILT).output();
    let output = output.unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_fault_has_its_function_its_line_and_its_code() {
    let expected = std::fs::read_to_string(format!("{BUILT}/lines.symbolized")).unwrap();
    let [address, function, place] = expected.lines().nth(3).unwrap().split(' ').collect::<Vec<_>>()[..] else {
        panic!()
    };
    let pc = format!("--pc=0x7f2a0000{:0>4}", &address[2..]);
    let text = disasm(&["lines.co", &pc, "--load-base=0x7f2a00000000"]);
    assert!(text.starts_with(&format!("; {address} is in {function}+0xc\n; at {place}\n")), "{text}");
    assert_eq!(text.lines().filter(|line| line.starts_with("=> ")).count(), 1);
    let json: Value = serde_json::from_str(&disasm(&["lines.co", "--pc", address, "--format=json"])).unwrap();
    assert_eq!((&json["symbol"], &json["distance"]), (&function.into(), &12.into()));
    assert!(disasm(&["lines.co", &pc]).ends_with("give --load-base.\n"));
}

#[test]
fn annotations_are_comments_after_the_usual_rows() {
    let (plain, annotated) = (disasm(&["lines.co"]), disasm(&["lines.co", "--annotate"]));
    assert_eq!(plain.lines().count(), annotated.lines().count());
    assert!(plain.lines().zip(annotated.lines()).all(|(plain, annotated)| annotated.starts_with(plain)));
    assert!(annotated.contains("  ; lines.cl:7\n") && annotated.contains("  ; <primes>"), "{annotated}");
    assert!(disasm(&["call.o", "--annotate", "--format=json"]).contains(r#""reference":{"name":"helper@rel32@lo+4"}"#));
}
