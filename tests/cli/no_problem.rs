//! Two Coins is never guessed.

use crate::support::Desk;

/// `add` is right for A+B, and `coins` for Two Coins.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.script("add", "read -r a b; echo $((a + b))");
    desk.script("coins", "exec $SOLVERLAB coins solve");
    desk
}

#[test]
fn a_verb_with_no_problem_gives_no_verdict_and_names_the_ways_to_give_one() {
    let desk = desk();
    for line in [
        "judge add",
        "stress add",
        "stress add --ref add",
        "worst add",
        "bench add add",
        "bench add --size 1k",
        "suite --ref add --out t",
    ] {
        let ran =
            desk.run(line).exits(2).says("no problem is given").says("--suite PATH").says("--problem coins");
        assert_eq!(ran.stdout, "", "{line}");
    }
    assert_eq!(desk.list(""), ["add", "coins"]);
}

#[test]
fn the_cases_beside_the_program_are_named_first() {
    let desk = desk();
    desk.write("notes/todo.txt", "");
    desk.write("my tests/input/1.txt", "1 2\n");
    desk.write("my tests/output/1.txt", "3\n");
    let expected = "error: no problem is given. Add one of these:
  --suite 'my tests'  the cases beside the program
  --suite PATH        a folder or zip of cases, or a problem package
  --statement FILE    the problem's statement
  --problem coins     Two Coins, which is built in
";
    assert_eq!(desk.run("judge add").exits(2).stderr, expected);
    desk.run_with("judge add --suite", &["my tests"]).exits(0);
}

#[test]
fn inputs_that_look_like_boards_choose_nothing() {
    let desk = desk();
    desk.script("boards", "printf '1 2\\noo\\n'");
    desk.write("board.in", "1 2\noo\n");
    for line in
        ["stress coins --gen boards --count 1", "shrink coins board.in", "judge coins --suite board.in"]
    {
        desk.run(line).exits(if line.starts_with("stress") { 0 } else { 2 }).says("--ref");
        desk.run(&format!("{line} --problem coins")).exits(0);
    }
}

#[test]
#[ignore = "waits for real processes"]
fn a_solver_or_a_board_flag_chooses_two_coins() {
    let desk = desk();
    for flag in ["--problem coins", "--limit 10", "--family rim", "--size 3x3", "--walls 0.5", "--answer 1"] {
        desk.run(&format!("stress coins --count 2 {flag}")).exits(0).says("boards under the limit");
        desk.run(&format!("bench coins --count 1 --time 0.001 {flag}")).exits(0);
    }
    desk.run("bench idastar coins --count 1 --time 0.001").exits(0).says("uniform 20x20");
}

#[test]
fn a_suite_of_boards_is_proven_on_the_users_own_programs() {
    let desk = desk();
    desk.script("one", "echo 1");
    desk.run("suite --problem coins --wrong one --count 3 --time 5 --out tests").exits(0).says("1 of 1");
    desk.run("coins validate tests").exits(0);
    desk.run("judge coins --suite tests").exits(0);
}
