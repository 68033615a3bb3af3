//! The files of a Two Coins suite, and of its package.

use super::{SuiteCase, score};
use crate::coins::faults::Fault;
use crate::io::whole_folder::WholeFolder;
use crate::problem::Case;
use crate::problem::suite::layout::{Format, NamedCase};

macro_rules! fixture {
    ($path:literal) => {
        include_str!(concat!("../../../fixtures/", $path))
    };
}

/// Wrong submissions, with the folder of the verdict that each must get and the fault that models it.
const WRONG_SUBMISSIONS: [(&str, Fault, &str); 8] = [
    ("wrong_answer", Fault::StartCellNotFloor, fixture!("solutions/wrong/start-cell-not-floor.cpp")),
    ("wrong_answer", Fault::WallBeforeBounds, fixture!("solutions/wrong/wall-before-bounds.cpp")),
    ("wrong_answer", Fault::WrongStartVisited, fixture!("solutions/wrong/wrong-start-visited.cpp")),
    ("wrong_answer", Fault::VisitedPerCoin, fixture!("solutions/wrong/visited-per-coin.cpp")),
    ("wrong_answer", Fault::LimitNine, fixture!("solutions/wrong/limit-nine.cpp")),
    ("wrong_answer", Fault::LimitEleven, fixture!("solutions/wrong/limit-eleven.cpp")),
    ("wrong_answer", Fault::LimitIgnored, fixture!("solutions/wrong/limit-ignored.cpp")),
    ("run_time_error", Fault::EmptyQueue, fixture!("solutions/wrong/empty-queue.cpp")),
];

/// The cases that a package shows to contestants, as far as the suite has them.
const SAMPLES: [&str; 3] = ["-answer-2", "-answer-4", "-unsolvable-fall-together"];

pub(crate) fn lay_out(format: Format, suite: &[SuiteCase], folder: &mut WholeFolder) {
    let named = |case: &SuiteCase| NamedCase {
        name: case.name.clone(),
        case: Case::new(case.board.to_string().into(), format!("{}\n", case.answer).into()),
        is_sample: SAMPLES.iter().any(|ending| case.name.ends_with(ending)),
    };
    format.lay_out(&suite.iter().map(named).collect::<Vec<_>>(), fixture!("kattis/problem.yaml"), folder);
    if format == Format::Kattis {
        add_package_files(suite, folder);
    }
}

fn add_package_files(suite: &[SuiteCase], folder: &mut WholeFolder) {
    folder.add("problem_statement/problem.en.tex", fixture!("kattis/problem.en.tex"));
    // DOMjudge reads the time limit and the statement from files of its own.
    folder.add("domjudge-problem.ini", "timelimit=2\n");
    folder.add("problem_statement/problem.txt", fixture!("kattis/problem.txt"));
    folder.add("input_validators/validate.cpp", fixture!("kattis/validate.cpp"));
    folder.add("submissions/accepted/search.cpp", fixture!("solutions/accepted/search.cpp"));
    let score = score(suite);
    // A very small suite may miss a fault, and its submission would then be accepted.
    for (verdict, fault, source) in
        WRONG_SUBMISSIONS.into_iter().filter(|&(_, fault, _)| score.cases_exposing(fault) > 0)
    {
        // A submission is one file.
        let source = source.replace("#include \"../coins.h\"\n", fixture!("solutions/coins.h"));
        folder.add(format!("submissions/{verdict}/{fault}.cpp"), source);
    }
}
