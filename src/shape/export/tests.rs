use std::process::Command;

use super::*;
use crate::base::seed::{Rng, Seed};
use crate::shape::tests::{SHAPES, VERSION_2, VERSION_3};

/// Prints the validator's exit code for each input. NUL parts the inputs.
const DRIVER: &str = r#"
import io, sys
code = compile(open(sys.argv[1], encoding="utf-8").read(), "validator.py", "exec")
inputs, sys.stderr = open(sys.argv[2], "rb").read().split(b"\0"), io.StringIO()
for data in inputs:
    sys.stdin = io.TextIOWrapper(io.BytesIO(data))
    try:
        exec(code, {"__name__": "__main__"})
    except SystemExit as end:
        print(end.code)
"#;

/// Names that Python has a use for, and text that a literal must escape.
const AWKWARD: &str =
    "in: 1..3  len: 1..3\nrepeat in:\n  index_1[len]: 0..len  given: word 1..2 of \"\\\"\\\\\"";

fn exit_codes(program: &str, inputs: &[String]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let [source, data] = ["validator.py", "inputs"].map(|name| folder.path().join(name));
    std::fs::write(&source, program).unwrap();
    std::fs::write(&data, inputs.join("\0")).unwrap();
    let ran = Command::new("python3").args(["-c", DRIVER]).args([source, data]).output().unwrap();
    assert!(ran.status.success(), "{program}");
    String::from_utf8(ran.stdout).unwrap().lines().map(|code| code.parse().unwrap()).collect()
}

/// The input after one slip, which may or may not make it illegal.
fn spoiled(input: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<Vec<String>> =
        input.lines().map(|line| line.split(' ').map(String::from).collect()).collect();
    if lines.is_empty() {
        return "1\n".to_owned();
    }
    let [row, other_row] = [(); 2].map(|()| rng.below(lines.len()));
    let column = rng.below(lines[row].len());
    let other = lines[other_row][rng.below(lines[other_row].len())].clone();
    let word = lines[row][column].clone();
    match rng.below(9) {
        0 => drop(lines.remove(row)),
        1 => lines.insert(row, lines[other_row].clone()),
        2 => lines[row] = lines[other_row].clone(),
        3 => drop(lines[row].remove(column)),
        4 => lines[row].push(other),
        5 => lines[row][column] = other,
        6 => lines[row][column] = rng.pick(&["0", "-1", "007", "1.234", "x", "\n"]).to_owned(),
        _ => {
            let nudged = word.parse().map(|number: i128| (number + rng.pick(&[-1, 1])).to_string());
            lines[row][column] = nudged.unwrap_or_else(|_| word.chars().rev().collect());
        }
    }
    lines.iter().map(|words| words.join(" ") + "\n").collect()
}

#[test]
#[ignore = "needs Python"]
fn a_validator_agrees_with_its_shape_on_generated_and_spoiled_inputs() {
    let rng = &mut Seed(1).rng(0);
    for text in SHAPES
        .into_iter()
        .chain(VERSION_2.map(|(text, ..)| text))
        .chain(VERSION_3.map(|(text, ..)| text))
        .chain([AWKWARD])
    {
        let shape: Shape = text.parse().unwrap();
        let mut inputs: Vec<String> = shape.inputs(1).take(40).filter(|input| input.len() < 2000).collect();
        for index in 0..10 * inputs.len() {
            inputs.push(spoiled(&inputs[index / 10], rng));
        }
        let expected: Vec<u8> =
            inputs.iter().map(|input| if shape.check(input).is_ok() { 42 } else { 43 }).collect();
        assert!(expected.contains(&42) && expected.contains(&43), "{text}");

        let program = shape.exported(Export::Validator, &[]);
        let codes = exit_codes(&program, &inputs);
        assert_eq!(codes.len(), inputs.len());
        for ((input, code), expected) in inputs.iter().zip(codes).zip(expected) {
            assert_eq!(code, expected, "{text}\n\n{input}");
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn an_unfinished_validator_vouches_for_nothing() {
    let shape: Shape = "n: 1..9".parse().unwrap();
    let program = shape.exported(Export::Validator, &["n is \"odd\"\nimport os".to_owned()]);
    assert_eq!(exit_codes(&program, &["5\n", "10\n"].map(String::from)), [3, 43]);
}

#[test]
fn a_program_has_only_the_helpers_that_it_needs() {
    let exported = |text: &str| text.parse::<Shape>().unwrap().exported(Export::Validator, &[]);
    let [plain, tree] = [SHAPES[0], SHAPES[3]].map(exported);
    assert!(plain.contains("    a = [given.integer(\"a\", -100, 100) for _ in range(n)]\n"), "{plain}");
    assert!(!plain.contains("is_connected") && tree.contains("def is_connected"));
}
