//! A program written against release 0.2, which names each public item that 0.1 lacks. It must always
//! compile and pass as it stands.

use std::fmt::{Debug, Display};
use std::time::Duration;

use solverlab::Error;
use solverlab::bench::{Bench, Routine};
use solverlab::bingo::open::{self, Analysis, OpenBingo, Position};
use solverlab::bingo::{Rules, Seat};
use solverlab::coins::{self, Board, TwoCoins};
use solverlab::harness::{Seed, Solver};

fn is_value<T: Copy + Debug + Eq + Send + Sync>() {}
fn is_report<T: Clone + Debug + Default + Display + Send + Sync>() {}

#[test]
fn benchmarks() -> Result<(), Error> {
    is_report::<Bench>();
    let boards: Vec<Board> = vec!["1 2\noo\n".parse()?];
    let mut bench: Bench = Bench::new().time(Duration::from_millis(1)).wall_clock();
    let () = bench.solvers("boards", &TwoCoins::default(), coins::SOLVERS, &boards)?;

    let mut calls = 0u64;
    let routine: Routine<'_> = Routine::new("count", 1u32, || calls += 1);
    assert!(format!("{routine:?}").contains("count"));
    let () = bench.routines("routines", [routine])?;
    assert!(calls > 0 && bench.all_right());

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bench.csv");
    let () = bench.save(&path)?;
    let mut loaded = Bench::default();
    let () = loaded.load(path)?;
    assert!(loaded.to_string().contains("routines"));
    Ok(())
}

#[test]
fn open_cards() {
    is_value::<Position>();
    is_value::<Analysis>();
    let position: Position = Position::dealt(&mut Seed(1).dice(0));
    let solvers: &[&dyn Solver<OpenBingo>] = open::SOLVERS;
    for problem in [OpenBingo::default(), OpenBingo::new(Rules::default())] {
        let analysis: Analysis = solvers[solvers.len() - 1].solve(&problem, &position);
        assert_eq!(analysis.winner(), Some(Seat::First), "{problem:?}");
    }
}

#[test]
fn dice() {
    let mut dice = Seed(1).dice(0);
    let mut items = [1u8, 2, 3];
    let () = dice.shuffle(&mut items);
    assert!(items.contains(&dice.pick(&items)));
}

#[test]
fn errors() {
    let blamed = |error: Error| match error {
        Error::Helper { role, name, what, .. } => {
            let (role, name, what): (&'static str, String, String) = (role, name, what);
            Some(format!("{role} {name} {what}"))
        }
        Error::Start { name, source, .. } => Some(format!("{name} {}", source.kind())),
        _ => None,
    };
    assert_eq!(blamed(Error::Interrupted), None);
}
