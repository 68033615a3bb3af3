//! The files of a Two Coins suite, and of its package.

use super::{SuiteCase, score};
use crate::games::coins::faults::Fault;
use crate::problem::Case;
use crate::problem::writer::{NamedCase, PackageContent, SuiteWriter};
use crate::program::Limits;

macro_rules! fixture {
    ($path:literal) => {
        include_str!(concat!("../../../../fixtures/", $path))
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

/// Adds the cases and, to a package, all else that it needs.
pub(crate) fn add_to(writer: &mut SuiteWriter, suite: &[SuiteCase]) {
    let named = |case: &SuiteCase| NamedCase {
        name: case.name.clone(),
        case: Case::new(case.board.to_string().into(), format!("{}\n", case.answer).into()),
        is_sample: SAMPLES.iter().any(|ending| case.name.ends_with(ending)),
        other_names: Vec::new(),
    };
    writer.add_cases(suite.iter().map(named).collect());
    if writer.is_package() {
        writer.add_package(package_content(suite));
    }
}

fn package_content(suite: &[SuiteCase]) -> PackageContent {
    let file = |name: &str, text: &str| (name.to_owned(), text.to_owned());
    let mut submissions = vec![file("accepted/search.cpp", fixture!("solutions/accepted/search.cpp"))];
    let score = score(suite);
    for (verdict, fault, source) in WRONG_SUBMISSIONS {
        // A very small suite may miss a fault, and its submission would then be accepted.
        if score.cases_exposing(fault) > 0 {
            // A submission is one file.
            let source = source.replace("#include \"../coins.h\"\n", fixture!("solutions/coins.h"));
            submissions.push((format!("{verdict}/{fault}.cpp"), source));
        }
    }
    PackageContent {
        settings: fixture!("kattis/problem.yaml").to_owned(),
        time_limit: Limits::DEFAULT.time,
        subtasks: Vec::new(),
        credit: None,
        // DOMjudge reads no TeX.
        statement: vec![
            file("problem.en.tex", fixture!("kattis/problem.en.tex")),
            file("problem.txt", fixture!("kattis/problem.txt")),
        ],
        input_validators: vec![file("validate.cpp", fixture!("kattis/validate.cpp"))],
        output_validators: Vec::new(),
        submissions,
    }
}
