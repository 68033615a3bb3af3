//! Solvers and strategies plugged in through the public traits. A wrong solver must fail `coins check`.

use std::process::{Command, ExitCode};

use solverlab::bingo::{Cells, Strategy, View};
use solverlab::cli::App;
use solverlab::coins::{Board, DEFAULT_SOLVER, Limit, Press, Solution, TwoCoins};
use solverlab::harness::Solver;

use crate::support::{Desk, Ran};

struct Wrong(String);

impl Solver<TwoCoins> for Wrong {
    fn name(&self) -> &str {
        &self.0
    }

    fn solve(&self, problem: &TwoCoins, board: &Board) -> Solution {
        let right = DEFAULT_SOLVER.solve(problem, board);
        match self.name() {
            "stops-at-nine" => DEFAULT_SOLVER.solve(&TwoCoins::new(Limit::presses(9)), board),
            "invents-presses" => {
                Solution::new(right.presses.map(|presses| vec![Press::Up; presses.len()]), 1)
            }
            _ if right.presses.is_none() => panic!("no way out"),
            _ => right,
        }
    }
}

/// Runs the calling test again as a child process, in which it acts as the command.
fn run_as_command(app: &App, line: &str, desk: &Desk) -> Ran {
    if std::env::var_os("ACT_AS_COMMAND").is_some() {
        let code = app.run_with(line.split(' '));
        std::process::exit((0..=2).find(|&number| code == ExitCode::from(number)).unwrap().into());
    }
    let test = std::thread::current().name().unwrap().to_owned();
    let mut again = Command::new(std::env::current_exe().unwrap());
    again
        .args(["--exact", &test, "--nocapture", "--include-ignored"])
        .env("ACT_AS_COMMAND", "1")
        .current_dir(desk.path(""));
    again.output().unwrap().into()
}

fn check_with(solver: &str) -> Ran {
    run_as_command(
        &App::new().solver(Wrong(solver.to_owned())),
        "solverlab coins check --count 2000",
        &Desk::new(),
    )
}

/// Calls the diagonal first, under a name that would act on a page, a sheet and a terminal.
struct Diagonal;

impl Strategy for Diagonal {
    fn name(&self) -> &str {
        "=<script>\x1b[2J"
    }

    fn choices(&self, _: &View<'_>) -> Cells {
        Cells::LINES[10]
    }
}

#[test]
#[ignore = "a slow sweep"]
fn a_strategy_joins_the_report_and_its_name_stays_text() {
    let desk = Desk::new();
    let ran = run_as_command(
        &App::new().strategy(Diagonal),
        "solverlab report --count 100 --games 5000 --out out",
        &desk,
    );
    let screen = ran.exits(0).says("36 of 36 bingo pairings agree").stdout;
    let (page, table) = (desk.read("out/index.html"), desk.read("out/bingo.csv"));
    assert!(!page.contains("<script>") && page.contains("script") && table.contains("\n'=<script>"));
    assert!(!(screen + &table).contains('\x1b'));
}

#[test]
fn a_wrong_answer_is_shrunk_and_can_be_reproduced() {
    check_with("stops-at-nine")
        .exits(1)
        .says("stops-at-nine: -1  <- wrong")
        .says("bfs: 10\n")
        .says(r"printf '1 12\n")
        .says("coins check - --limit 10");
}

#[test]
fn right_answers_with_wrong_presses_are_caught() {
    check_with("invents-presses").exits(1).says("invents-presses: 1 by U, but");
}

#[test]
fn no_fixture_is_written_while_the_solvers_disagree() {
    let desk = Desk::new();
    let app = App::new().solver(Wrong("invents-presses".to_owned()));
    run_as_command(&app, "solverlab coins gen --count 50 --out boards", &desk)
        .exits(1)
        .says("invents-presses");
    assert_eq!(desk.list(""), [""; 0]);
}

#[test]
fn a_panic_is_caught() {
    check_with("panics").exits(1).says("panics: panicked at").says("no way out").says("To reproduce");
}

#[test]
fn a_wrong_solver_gets_no_ratio_from_the_library() {
    let board: Board = "1 4\n.oo#\n".parse().unwrap();
    let mut bench = solverlab::bench::Bench::new().time(std::time::Duration::ZERO);
    let solvers: [&dyn Solver<TwoCoins>; 2] = [DEFAULT_SOLVER, &Wrong("invents-presses".to_owned())];
    bench.solvers("one", &TwoCoins::default(), &solvers, &[board]).unwrap();
    assert!(!bench.all_right() && bench.to_string().contains("invents-presses is wrong on case 0 of one"));
}

#[test]
fn a_name_that_is_taken_is_refused() {
    check_with("BFS").exits(2).says("two solvers are named BFS");
}
