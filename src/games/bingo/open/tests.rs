use super::*;
use crate::api::harness::cross_check;
use crate::base::seed::Seed;
use crate::base::solver::Solver;
use crate::games::bingo::strategies::tests::some_marks;
use crate::games::bingo::{Cards, Check, Rules, Ties};

fn position(index: u64) -> Position {
    // From 10 to 24 calls.
    Position { called: some_marks(25 * index + 10 + index % 15), ..Position::dealt(&mut Seed(3).rng(index)) }
}

#[test]
#[ignore = "a slow sweep"]
fn the_solvers_agree_on_positions_under_every_rule() {
    let rules = Check::ALL.iter().flat_map(|&check| Ties::ALL.iter().map(move |&ties| (check, ties)));
    for (check, ties) in rules {
        for rules in (1..=12).filter_map(|lines| Rules::new(lines, check, ties, Cards::Open).ok()) {
            let report = cross_check(&OpenBingo::new(rules), SOLVERS, 15, |index| {
                position(index + 15 * u64::from(rules.lines))
            });
            assert!(report.disagreement.is_none(), "{rules}: {:?}", report.disagreement);
        }
    }
}

#[test]
fn a_solver_with_the_wrong_tie_rule_is_caught() {
    struct TiesToFirst;
    impl Solver<OpenBingo> for TiesToFirst {
        fn name(&self) -> &str {
            "ties-to-first"
        }

        fn solve(&self, _: &OpenBingo, position: &Position) -> Analysis {
            DEFAULT_SOLVER.solve(&OpenBingo::default(), position)
        }
    }
    let problem = OpenBingo::new(Rules { ties: Ties::Draw, ..Rules::default() });
    assert!(cross_check(&problem, &[DEFAULT_SOLVER, &TiesToFirst], 15, position).solvers[1].mismatches > 0);
}
