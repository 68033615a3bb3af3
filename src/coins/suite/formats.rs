//! Lays a suite out as judges and their tools expect it.

use std::path::Path;

use super::{SuiteCase, score};
use crate::coins::faults::Fault;
use crate::error::{Context, Result, bad_request};
use crate::io::fingerprint::fingerprint;
use crate::io::whole_folder::WholeFolder;
use crate::named::named_enum;

named_enum! {
    /// A suite's layout.
    pub(crate) enum Format as "format" {
        /// NAME.in and NAME.ans
        Plain = "plain",
        /// NAME.in and NAME.out, for online-judge-tools
        Oj = "oj",
        /// A legacy-format problem package, for Kattis and DOMjudge
        Kattis = "kattis",
    }
}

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

impl Format {
    /// Refuses what the format's tools would refuse.
    pub(crate) fn check(self, folder: &Path, count: u64) -> Result<()> {
        if self != Self::Kattis {
            return Ok(());
        }
        let folder =
            folder.canonicalize().or_else(|_| std::path::absolute(folder)).cannot("write", folder)?;
        let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
        if name.is_empty() || !name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
            return Err(bad_request!(
                "a kattis package's folder must be named with a-z and 0-9 only, such as twocoins"
            ));
        }
        if count < 2 {
            Err(bad_request!(
                "a kattis package needs a sample and a secret case, so the count must be at least 2"
            ))
        } else {
            Ok(())
        }
    }

    /// Where the manifest goes. oj stops at any file in its folder that is not a case.
    pub(crate) fn manifest(self) -> &'static str {
        if self == Self::Oj { "about/manifest.csv" } else { "manifest.csv" }
    }

    pub(crate) fn lay_out(self, suite: &[SuiteCase], folder: &mut WholeFolder) {
        let is_listed = |case: &&SuiteCase| SAMPLES.iter().any(|ending| case.name.ends_with(ending));
        let mut samples: Vec<&str> =
            suite.iter().filter(is_listed).take(suite.len() - 1).map(|case| &*case.name).collect();
        if samples.is_empty() {
            samples.push(&suite[0].name);
        }
        for case in suite {
            let (place, extension) = match self {
                Self::Plain => ("", "ans"),
                Self::Oj => ("", "out"),
                Self::Kattis if samples.contains(&&*case.name) => ("data/sample/", "ans"),
                Self::Kattis => ("data/secret/", "ans"),
            };
            folder.add(format!("{place}{}.in", case.name), case.board.to_string());
            folder.add(format!("{place}{}.{extension}", case.name), format!("{}\n", case.answer));
        }
        if self == Self::Kattis {
            add_package_files(suite, folder);
        }
    }
}

fn add_package_files(suite: &[SuiteCase], folder: &mut WholeFolder) {
    // A version 8 UUID from the boards, so that the same suite is the same problem.
    let hash = fingerprint(suite.iter().map(|case| case.board.to_string()).collect::<String>().as_bytes());
    let uuid =
        format!("{}-{}-8{}-8{}-{}", &hash[..8], &hash[8..12], &hash[12..15], &hash[15..18], &hash[18..30]);
    folder.add("problem.yaml", format!("{}uuid: {uuid}\n", fixture!("kattis/problem.yaml")));
    folder.add("problem_statement/problem.en.tex", fixture!("kattis/problem.en.tex"));
    // DOMjudge reads the time limit and the statement from files of its own.
    folder.add("domjudge-problem.ini", "timelimit=2\n");
    folder.add("problem_statement/problem.txt", fixture!("kattis/problem.txt"));
    folder.add("input_validators/validate.cpp", fixture!("kattis/validate.cpp"));
    folder.add("submissions/accepted/search.cpp", fixture!("solutions/accepted/search.cpp"));
    let score = score(suite);
    // A very small suite may miss a fault, and its submission would then be accepted.
    for (verdict, fault, source) in
        WRONG_SUBMISSIONS.into_iter().filter(|&(_, fault, _)| score.boards_exposing(fault) > 0)
    {
        // A submission is one file.
        let source = source.replace("#include \"../coins.h\"\n", fixture!("solutions/coins.h"));
        folder.add(format!("submissions/{verdict}/{fault}.cpp"), source);
    }
}
