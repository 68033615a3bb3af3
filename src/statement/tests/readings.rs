//! Each statement below `tests/statements`, with all that is read from it. After a change, run these with
//! `INSTA_UPDATE=always`, and read the difference.

use std::fmt::Write;
use std::path::Path;

use crate::base::io::walk::entries_of;
use crate::statement::Statement;

fn reading(file: &Path) -> String {
    let statement = Statement::open(file).unwrap();
    let mut text = String::new();
    match statement.shape(&statement.sample_inputs()) {
        Some((shape, gaps)) => {
            let inputs: Vec<String> = shape.inputs(1).take(10).collect();
            assert_eq!(inputs.len(), 10, "{shape}");
            text += &shape.to_string();
            gaps.lines().iter().for_each(|line| writeln!(text, "# {line}").unwrap());
        }
        None => text += "no shape\n",
    }
    statement.rules.iter().for_each(|stated| writeln!(text, "rule: {:?}", stated.rule).unwrap());
    for sample in statement.samples() {
        writeln!(text, "sample: {:?} -> {:?}", sample.input, sample.answers).unwrap();
    }
    text
}

fn assert_readings(folder: &str) {
    let statements = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/statements");
    let mut readings = String::new();
    for file in entries_of(&statements.join(folder)).unwrap() {
        writeln!(readings, "== {}\n{}", file.file_name().unwrap().display(), reading(&file)).unwrap();
    }
    insta::with_settings!({snapshot_path => statements, prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(folder, readings);
    });
}

#[test]
fn formats_that_are_drawn() {
    assert_readings("drawn");
}

#[test]
fn formats_in_english_prose() {
    assert_readings("prose");
}

#[test]
fn pages_and_text_as_people_save_them() {
    assert_readings("saved");
}

#[test]
fn japanese() {
    assert_readings("japanese");
}

#[test]
fn korean() {
    assert_readings("korean");
}
