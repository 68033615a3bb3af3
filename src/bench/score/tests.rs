use std::time::Duration;

use super::compare::Miss;
use super::*;
use crate::base::seed::Seed;
use crate::bench::Bench;
use crate::bench::verdict::BenchVerdict;
use crate::problem::Verdict;

fn compared(goal: Goal, pairs: &[(f64, f64)]) -> Comparison {
    let marks: Vec<_> = pairs.iter().map(|&(own, other)| (Mark::Scored(own), Mark::Scored(other))).collect();
    Comparison::new(goal, &marks, Miss::among(2, 1).at_the_end)
}

/// Uniform, with a standard deviation of 3%.
fn noise(contestant: u64, case: u64) -> f64 {
    1.0 + 0.052 * (2.0 * Seed(contestant).rng(case).fraction() - 1.0)
}

#[test]
fn the_ratio_is_a_geometric_mean_and_the_goal_decides_the_verdict() {
    let pairs = [(2.0, 1.0), (2100.0, 1000.0), (1.9e6, 1e6), (20.0, 10.0)];
    let ratio = compared(Goal::Maximize, &pairs).ratio.unwrap().value;
    assert!((ratio - (2.0f64 * 2.1 * 1.9 * 2.0).powf(0.25)).abs() < 1e-12);
    assert_eq!(compared(Goal::Maximize, &pairs).verdict(), BenchVerdict::Better);
    assert_eq!(compared(Goal::Minimize, &pairs).verdict(), BenchVerdict::Worse);
}

#[test]
fn a_larger_negative_score_is_lower() {
    let pairs = [(-20.0, -10.0), (-210.0, -100.0), (-19.0, -10.0)];
    assert_eq!(compared(Goal::Maximize, &pairs).verdict(), BenchVerdict::Worse);
    assert_eq!(compared(Goal::Minimize, &pairs).verdict(), BenchVerdict::Better);
}

#[test]
fn zeros_have_no_ratio_and_yet_count() {
    let mut pairs = vec![(0.0, 3.0); 8];
    pairs.extend([(0.0, 0.0), (4.0, 4.0), (-1.0, 1.0)]);
    let comparison = compared(Goal::Minimize, &pairs);
    assert_eq!((comparison.wins, comparison.ties, comparison.losses), (9, 2, 0));
    assert_eq!(comparison.cases_without_ratio, 9);
    assert_eq!(comparison.verdict(), BenchVerdict::Better);
}

#[test]
fn a_failure_is_a_loss_and_no_score() {
    let mut board = Scoreboard::new(Goal::Minimize, ["a", "b"].map(String::from));
    board.cases = vec![CaseId::default(); 2];
    let played = |mark| Played { mark, time: Duration::ZERO };
    board.cards[0].runs = [Mark::Scored(10.0), Mark::Scored(30.0)].map(played).into();
    board.cards[1].runs = [Mark::Scored(20.0), Mark::Failed(Verdict::WrongAnswer)].map(played).into();
    let failing = &Ranking::new("", &board, 1).standings[1];
    assert_eq!((failing.score, failing.of_best), (Some(20.0), Some(0.25)));
    assert_eq!((failing.verdict, failing.against_baseline.losses), (BenchVerdict::Wrong, 2));
}

#[test]
fn equal_solvers_are_seldom_called_different() {
    let cases: Vec<u64> = (0..50).collect();
    let is_called_different = |run: u64| {
        let solver = |seed: u64| move |&case: &u64| 10f64.powi(case as i32 % 6) * noise(2 * run + seed, case);
        let mut bench = Bench::new();
        let scores =
            bench.scores("", Goal::Maximize, &cases).function("a", solver(0)).function("b", solver(1));
        let scores = scores.run().unwrap();
        scores.is_better("b") || scores.is_worse("b")
    };
    // 4% is expected, with a standard error of 1%.
    assert!((4..=28).contains(&(0..400).filter(|&run| is_called_different(run)).count()));
}

#[test]
fn racing_drops_the_poor_and_keeps_the_baseline_and_the_close() {
    let cases: Vec<u64> = (0..100).collect();
    let mut bench = Bench::new();
    let mut group = bench.scores("", Goal::Maximize, &cases);
    for (seed, (name, level)) in (0..).zip([("first", 0.5), ("poor", 0.8), ("good", 1.0), ("twin", 1.0)]) {
        group = group.function(name, move |&case: &u64| level * noise(seed, case));
    }
    let Scores(ranking) = group.run().unwrap();
    let cases_run: Vec<usize> = ranking.standings.iter().map(|standing| standing.cases).collect();
    assert_eq!(cases_run, [100, 8, 100, 100]);
    let winner = ranking.winner.unwrap();
    let mut close = [winner.solver, winner.rivals.concat()];
    close.sort();
    assert_eq!(close, ["good", "twin"]);
}

#[test]
fn a_loss_is_a_part_of_the_other_score_whichever_way_is_better() {
    for (goal, own, other, loss) in [
        (Goal::Maximize, 820.0, 1000.0, 0.18),
        (Goal::Minimize, 1180.0, 1000.0, 0.18),
        (Goal::Maximize, -1180.0, -1000.0, 0.18),
        (Goal::Minimize, -820.0, -1000.0, 0.18),
        (Goal::Maximize, 1100.0, 1000.0, -0.1),
        (Goal::Maximize, 0.0, 1000.0, 1.0),
    ] {
        let found = compared(goal, &[(own, other); 3]).min_loss.unwrap();
        assert!((found - loss).abs() < 1e-9, "{found} for {own} against {other}, to {goal}");
    }
}

/// Solvers of these levels, each named by its index.
fn ranked(run: u64, levels: &[f64], cases: u64) -> Ranking {
    let cases: Vec<u64> = (0..cases).collect();
    let mut bench = Bench::new();
    let mut group = bench.scores("", Goal::Maximize, &cases);
    for (index, level) in (0..).zip(levels) {
        group = group.function(&index.to_string(), move |&case: &u64| level * noise(100 * run + index, case));
    }
    group.run().unwrap().0
}

#[test]
#[ignore = "a slow sweep"]
fn the_verdicts_on_16_equal_solvers_hold_together() {
    let has_false_verdict = |&run: &u64| {
        let ranking = ranked(run, &[1.0; 16], 20);
        let is_called =
            |standing: &ScoreStanding| standing.is_dropped || standing.verdict != BenchVerdict::Unclear;
        ranking.standings[1..].iter().any(is_called) || ranking.winner.unwrap().rivals.len() < 15
    };
    // At most 5% are allowed, and two standard errors of 200 runs are 6.
    assert!((0..200).filter(has_false_verdict).count() <= 16);
}

#[test]
fn one_that_is_behind_goes_on_until_it_has_a_verdict_and_then_has_no_means() {
    let ranking = ranked(1, &[1.0, 1.02, 2.0], 200);
    let close = &ranking.standings[1];
    assert_eq!((close.verdict, close.is_dropped), (BenchVerdict::Better, true));
    assert!(close.cases > 8);
    assert_eq!((close.score, close.of_best, close.ns_per_case), (None, None, None));
}

#[test]
fn more_groups_need_more_evidence() {
    let mut board = Scoreboard::new(Goal::Maximize, ["a", "b"].map(String::from));
    board.cases = vec![CaseId::default(); 4];
    let played = |score| Played { mark: Mark::Scored(score), time: Duration::ZERO };
    board.cards[0].runs = [100.0; 4].map(played).into();
    board.cards[1].runs = [102.0, 103.0, 104.0, 105.0].map(played).into();
    let verdict = |groups| Ranking::new("", &board, groups).standings[1].verdict;
    assert_eq!([verdict(1), verdict(10)], [BenchVerdict::Better, BenchVerdict::Unclear]);
}
