//! A system that cannot confine programs, as the feature `portable` makes of Linux.

#![cfg(any(not(target_os = "linux"), feature = "portable"))]

use crate::support::Desk;

#[test]
fn a_class_is_refused_unless_it_is_trusted() {
    let desk = Desk::with_case();
    desk.write("class/README", "");
    desk.script("class/ana", &format!("touch '{}'; echo 3", desk.path("ran").display()));
    desk.run("judge class --suite suite").exits(2).says("give --no-sandbox");
    assert!(!desk.path("ran").exists());
    desk.run("judge class --suite suite --no-sandbox").exits(0);
}

#[test]
#[ignore = "needs Python"]
fn only_a_harmless_source_gets_mutants() {
    let desk = Desk::new();
    desk.write("notes", "kept");
    desk.write("in.shape", "n: 1..9\n");
    desk.write("plain.py", "print(int(input()) + 1)\n");
    desk.write(
        "risky.py",
        format!("local = False\nif local:\n    open({:?}, 'w')\nprint(input())\n", desk.path("notes")),
    );
    let suite =
        |flags: &str| desk.run(&format!("suite --shape in.shape --out out --count 2 --ref {flags}")).exits(0);
    suite("plain.py");
    assert!(desk.read("out/mutants.csv").contains("line-1-1"));
    suite("risky.py").says("as it has `open`");
    assert_eq!(desk.read("notes"), "kept");
    suite("risky.py --no-sandbox");
    assert_eq!(desk.read("notes"), "");
}
