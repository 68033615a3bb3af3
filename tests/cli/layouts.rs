//! Suites as people have them.

use std::io::Write;

use crate::support::Desk;

fn with_adder() -> Desk {
    let desk = Desk::new();
    desk.script("add", "read -r a b; echo $((a + b))");
    desk
}

fn write_zip(desk: &Desk, files: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path("tests.zip")).unwrap());
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn layouts_may_be_mixed_and_what_is_left_out_is_named() {
    let desk = with_adder();
    for (input, answer) in
        [("1.in", "1.ans"), ("input2.txt", "output2.txt"), ("in/3", "out/3"), ("04", "04.a")]
    {
        desk.write(&format!("t/{input}"), "1 2\r");
        desk.write(&format!("t/{answer}"), "3");
        desk.run(&format!("judge add --suite t/{input}")).exits(0).says("1 of 1");
    }
    desk.write("t/output9.txt", "");
    desk.run("judge add --suite t")
        .exits(0)
        .says("4 of 4 accepted (1 distinct input)")
        .says("t/output9.txt looks like");
    desk.write("t/1.sol", "4");
    desk.run("judge add --suite t").exits(2).says("ambiguous").says("1.sol");
}

#[test]
fn an_unanswered_copy_of_an_input_is_left_out() {
    let desk = with_adder();
    desk.write("t/in/example.in", "1 2\n");
    desk.write("t/out/example.out", "3\n");
    desk.write("t/gen/example.in", "1 2\n");
    desk.script("same", r#"cmp -s "$2" "$3""#);
    for command in ["judge add --suite t", "judge add --suite t --checker same"] {
        desk.run(command).exits(0).says("1 of 1").says("t/gen/example.in looks like");
    }
    desk.write("t/gen/example.in", "2 2\n");
    desk.run("judge add --suite t").exits(2).says("t/gen/example.in has no answer file");
}

#[test]
fn a_reference_stands_in_for_answer_files() {
    let desk = with_adder();
    desk.write("t/1.in", "1 2\n");
    desk.write("t/2.in", "2 2\n");
    desk.script("three", "echo 3");
    desk.script("crash", "exit 3");
    desk.run("judge three --suite t --ref add").exits(1).says("1 of 2").says("Expected: 4");
    desk.run("judge three --suite t --ref crash").exits(2).says("the reference crash failed");
    assert_eq!(desk.list("t"), ["1.in", "2.in"]);
}

#[test]
fn a_zip_is_a_suite_but_cannot_reach_outside_its_folder() {
    let desk = with_adder();
    write_zip(&desk, &[("t/1.in", "1 2\n"), ("t/1.out", "3"), ("__MACOSX/t/._1.in", "")]);
    assert_eq!(desk.run("judge add --suite tests.zip --csv -").table()[0]["case"], "1");
    write_zip(&desk, &[("1.in", "1 2\n"), ("../1.out", "3")]);
    desk.run("judge add --suite tests.zip").exits(2).says("../1.out would lie outside");
    desk.write("tests.zip", "not a zip");
    desk.run("judge add --suite tests.zip").exits(2).says("cannot unpack tests.zip");
}
