//! The cases that the npm package and the page must read alike. Their tests run the same table.

use std::process::Command;

use serde_json::Value;

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests");

fn flag(key: &str, value: &Value) -> String {
    let value = value.as_str().map_or_else(|| value.to_string(), String::from);
    match key {
        "gpu" => format!("--mcpu={value}"),
        "wave" => format!("--mattr=+wavefrontsize{value}"),
        _ => format!("--{key}={value}"),
    }
}

#[test]
fn the_command_line_agrees_with_the_other_front_ends() {
    let cases: Vec<Value> =
        serde_json::from_slice(&std::fs::read(format!("{TESTS}/front-ends.json")).unwrap()).unwrap();
    for case in cases {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gfxlens"));
        command.args(["disasm", "--format=json"]).current_dir(format!("{TESTS}/kernels/built"));
        command.args(case["options"].as_object().unwrap().iter().map(|(key, value)| flag(key, value)));
        command.args(case["file"].as_str()).args(case["text"].as_str().map(|text| format!("--text={text}")));
        let output = command.output().unwrap();
        let address = format!("{:#x}", case["address"].as_u64().unwrap());
        let mut rows = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map(Result::unwrap);
        let text = rows.find(|row| row["address"] == address).map(|row| row["text"].clone());
        assert_eq!(
            text.as_ref(),
            Some(&case["reads"]),
            "{}: {}",
            case["name"],
            String::from_utf8_lossy(&output.stderr)
        );
    }
}
