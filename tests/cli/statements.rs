//! A statement in place of a shape.

use crate::support::Desk;

const STATEMENT: &str = "Input
The first line contains n (3≤n≤2⋅105). The second line contains n integers a1,a2,…,an (5≤ai≤109).
It is guaranteed that no three of them make a triangle.
Output
Print the greatest.
Example
Input
3
70 9 8
Output
70
";

/// `wrong` never looks at the last number.
fn desk() -> Desk {
    let desk = Desk::new();
    let greatest =
        |end| format!("awk 'NR == 2 {{ m = $1; for (i = 1; i {end} NF; i++) if ($i > m) m = $i; print m }}'");
    desk.script("right", &greatest("<="));
    desk.script("wrong", &greatest("<"));
    desk.write("problem.txt", STATEMENT);
    desk
}

#[test]
fn a_counterexample_keeps_the_statement_and_comes_with_what_was_not_understood() {
    let desk = desk();
    let ran = desk.run("stress wrong --ref right --statement problem.txt").exits(3).says("n: 3..200_000");
    assert!(
        ran.stdout.contains("keep: It is guaranteed that no three of them make a triangle?"),
        "{}",
        ran.stdout
    );
    assert!(ran.stdout.contains("109 was read as 10^9"));
    assert_eq!(desk.read("counterexample.in"), "3\n5 5 6\n");
    desk.run("shape check statement.shape counterexample.in").ok();
    desk.run("stress wrong --ref right --statement problem.txt --json -").exits(3).says(r#""unread""#);
}

#[test]
fn a_corrected_shape_wins_and_is_not_replaced() {
    let desk = desk();
    desk.write("statement.shape", "n: 4..9\na[n]: 7..9\n");
    desk.run("stress wrong --ref right --statement problem.txt --shape statement.shape").exits(1);
    assert_eq!(desk.read("counterexample.in"), "4\n7 7 7 8\n");
    desk.run("stress wrong --ref right --statement problem.txt").exits(3).says("statement.1.shape");
}

#[test]
fn samples_beside_a_statement_must_fit_too() {
    let desk = desk();
    desk.write("samples/1.in", "2\n5 5\n");
    let shape = desk.run("shape learn --statement problem.txt samples").ok();
    assert!(shape.contains("n: 1..200_000") && shape.contains("#   - The first line contains n"), "{shape}");
}

#[test]
fn the_other_verbs_take_a_statement() {
    let desk = desk();
    assert!(desk.run("shape gen --statement problem.txt --set n=4").ok().starts_with("4\n"));
    desk.feed("shape check --statement problem.txt", "2\n5 5\n").exits(1).says("from 3 to 200000");
    desk.run("bench right --statement problem.txt --size 10 --count 1 --time 0.01").exits(0).says("n=10");
    desk.write("small.txt", STATEMENT.replace("2⋅105", "9"));
    desk.run("suite --ref right --statement small.txt --count 3 --out tests").exits(3).says("triangle");
    desk.run("shape check tests/statement.shape tests").ok();
}

#[test]
fn a_file_that_is_no_statement_is_refused() {
    let desk = desk();
    desk.write("story.txt", "Once there was a pear.");
    desk.run("shape learn --statement story.txt")
        .exits(2)
        .says("story.txt: the format of the input could not be read");
    desk.write("huge.txt", "x".repeat(2 << 20));
    desk.run("shape learn --statement huge.txt").exits(2).says("at most 1 MB");
    desk.run("shape learn --statement problem.txt --out problem.txt").exits(2);
    assert_eq!(desk.read("problem.txt"), STATEMENT);
}
