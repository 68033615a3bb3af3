//! A program written against release 0.1, which names each of its public items. It must always compile
//! and pass as it stands.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::process::ExitCode;
use std::str::FromStr;

use solverlab::cli::App;
use solverlab::harness::{
    CheckReport, Dice, Disagreement, Problem, Reply, Seed, Solver, SolverTally, cross_check,
};
use solverlab::{Error, bingo, coins};

fn is_value<T: Copy + Debug + Eq + Send + Sync>() {}
fn is_key<T: Clone + Debug + Eq + Hash + Send + Sync>() {}
fn is_text<T: Display + FromStr<Err = Error>>() {}
fn is_shared<T: Clone + Debug + Send + Sync>() {}

struct Halving;

impl Problem for Halving {
    type Case = u64;
    type Output = u64;
    type Answer = u64;

    fn answer(&self, _: &u64, output: &u64) -> Result<u64, String> {
        Ok(*output)
    }

    fn simpler(&self, case: &u64) -> Vec<u64> {
        case.checked_sub(1).into_iter().collect()
    }

    fn states(&self, _: &u64) -> u64 {
        1
    }
}

struct Halver(&'static str, fn(u64) -> u64);

impl Solver<Halving> for Halver {
    fn name(&self) -> &str {
        self.0
    }

    fn solve(&self, _: &Halving, case: &u64) -> u64 {
        self.1(*case)
    }
}

#[test]
fn the_harness() {
    let (right, capped) = (Halver("right", |n| n / 2), Halver("capped", |n| n.min(7) / 2));
    let report: CheckReport<u64> = cross_check(&Halving, &[&right, &capped], 2, |index| 20 * index);
    let CheckReport { cases, solvers, disagreement, .. } = report.clone();
    let SolverTally { name, mismatches, states, time, .. } = solvers[1].clone();
    assert_eq!((cases, name, mismatches, states), (2u64, "capped".to_owned(), 1u64, 2u64));
    assert!(time >= SolverTally::default().time);
    let Disagreement { index, original, shrunk, replies, .. } = disagreement.unwrap();
    assert_eq!((index, original, shrunk), (1u64, 20, 8));
    let Reply { solver, answer, is_wrong, .. } = replies[1].clone();
    assert_eq!((solver, answer, is_wrong), ("capped".to_owned(), "3".to_owned(), true));

    let mut dice: Dice = Seed(1).dice(0);
    let (bits, below): (u64, usize) = (dice.clone().bits(), dice.below(2));
    assert_eq!((bits >> 63, Seed(7).to_string()), (below as u64, "7".to_owned()));
    is_value::<Seed>();
    is_shared::<Dice>();
}

#[test]
fn errors() {
    fn is_error<T: std::error::Error + Send + Sync + 'static>(_: &T) {}
    let kind = |error: Error| match error {
        Error::Input { file, line, cause, .. } => {
            format!("{file}:{}: {}", u64::max(line, 0), !cause.is_empty())
        }
        Error::Io { action, source, .. } => format!("{action} {}", source.kind()),
        Error::Request { 0: message, .. } => message,
        Error::Interrupted => "interrupted".to_owned(),
        _ => "later".to_owned(),
    };
    is_error(&Error::Interrupted);
    assert_eq!(kind("x".parse::<coins::Board>().unwrap_err()), "<text>:1: true");
    assert!(kind(coins::Size::new(1, 1).unwrap_err()).contains("no room"));
}

#[test]
fn two_coins() -> Result<(), Error> {
    use coins::{
        Answer, Board, BoardReader, Cell, DEFAULT_SOLVER, Family, Generator, Limit, Press, Recipe, SOLVERS,
        Size, Solution, Step, TwoCoins,
    };
    let (size, start) = (Size::new(1, 4)?, [Cell::new(0, 1), Cell::new(0, 2)]);
    assert_eq!((size.rows(), size.cols(), size.area(), size.cells().count()), (1, 4, 4, 4));
    assert!(Size::LARGEST.contains(start[0]) && (start[1].row(), start[1].col()) == (0, 2));
    let board = Board::new(size, |cell| cell.col() == 3, start)?;
    assert_eq!((board.size(), board.coins(), board.is_wall(Cell::new(0, 3))), (size, start, true));
    assert_eq!(
        BoardReader::new("b", &b"1 4\n.oo#\n"[..])?.collect::<Result<Vec<_>, _>>()?,
        std::slice::from_ref(&board)
    );
    let steps = Press::ALL.map(|press| match board.press(start, press) {
        Step::Moved([first, _]) => first.col(),
        Step::OneFell | Step::BothFell => 9,
    });
    assert_eq!((steps, Press::ALL), ([9, 9, 0, 2], [Press::Up, Press::Down, Press::Left, Press::Right]));

    let problem = TwoCoins::new(Limit::presses(2));
    assert!(Limit::NONE.allows(99) && TwoCoins::default().limit == Limit::default());
    let solvers: &[&dyn Solver<TwoCoins>] = SOLVERS;
    let names: Vec<&str> = solvers.iter().map(|solver| solver.name()).collect();
    assert!(names.starts_with(&["bfs", "bidirectional", "bitset", "idastar"]));
    let Solution { presses, states, .. } = DEFAULT_SOLVER.solve(&problem, &board);
    let answer: Answer = problem.answer(&board, &Solution::new(presses, states as usize)).unwrap();
    assert_eq!((answer.presses(), answer.to_string()), (Some(2), "2".to_owned()));
    assert_eq!(Solution::new(None, 0).answer().to_string() + &Press::Up.to_string(), "-1U");

    let generator: Generator =
        Recipe::new(Family::Rim).size(Size::new(6, 6)?).walls(0.2).depth(3).generator(Seed(1))?;
    assert_eq!(DEFAULT_SOLVER.solve(&TwoCoins::default(), &generator.board(0)).answer().presses(), Some(3));
    assert_eq!(Recipe::new(Family::Exhaustive).size("1x2".parse()?).generator(Seed(1))?.total(), Some(1));
    let families = [Family::Uniform, Family::Rim, Family::Maze, Family::Thin, Family::Unsolvable];
    assert!(Family::ALL.starts_with(&families) && Family::Mixed.name() == "mixed");

    let _ = [
        is_key::<Board>,
        is_key::<Cell>,
        is_key::<Size>,
        is_key::<Press>,
        is_key::<Answer>,
        is_key::<Family>,
    ];
    let _ = [
        is_value::<Limit>,
        is_value::<Step>,
        is_shared::<Solution>,
        is_shared::<Recipe>,
        is_shared::<TwoCoins>,
    ];
    let _ = [is_text::<Board>, is_text::<Size>, is_text::<Limit>, is_text::<Family>];
    Ok(())
}

/// Calls the first free cell whose number the other card has not put in its top row.
struct Wary;

impl bingo::Strategy for Wary {
    fn name(&self) -> &str {
        "wary"
    }

    fn choices(&self, view: &bingo::View<'_>) -> bingo::Cells {
        let &bingo::View { own, seat, other, .. } = view;
        let other: bingo::OtherCard<'_> = other.unwrap();
        assert_eq!((other.marks().marked().len(), seat), (own.marked().len(), bingo::Seat::First));
        own.unmarked().best_by(|cell| other.cell_of(cell).index() >= 5)
    }

    fn peeks(&self) -> bool {
        true
    }

    fn is_symmetric(&self) -> bool {
        false
    }
}

#[test]
fn bingo() -> Result<(), Error> {
    use bingo::{
        Cards, Cell, Cells, Chances, Check, Engine, Marks, Pairing, Player, Rules, Seat, Tally, Ties,
    };
    let row: Cells = Cells::LINES[0].iter().collect();
    assert!(row.contains(Cell::default()) && (row & !row).is_empty() && row | !row == Cells::ALL);
    assert_eq!((Marks::from(row).lines(), Cells::from(Cell::default()).len()), (1u8, 1));

    let rules = Rules::new(1, Check::Call, Ties::Caller, Cards::Open)?;
    assert_eq!((rules.lines(), rules.check(), rules.ties()), (1u8, Check::Call, Ties::Caller));
    assert_eq!((Rules::default().check(), Rules::default().cards()), (Check::Round, Cards::Open));
    let names: Vec<&'static str> = Player::built_in().collect();
    assert!(names.starts_with(&["random", "scan", "greedy", "weighted", "peek", "optimal"]));
    let greedy = Player::named("greedy", rules)?;
    let pairing = Pairing::new(Player::new(Wary), greedy.clone(), rules)?.on(Engine::Plain)?;
    let tally: Tally = pairing.simulate(Seed(1), 50)?;
    assert_eq!(tally.wins(Seat::First) + tally.wins(Seat::Second) + tally.draws(), tally.games());
    assert!(tally.both_finished() < 50 && tally.mean_calls() >= 5.0 && tally != Tally::default());
    let chances = Chances::of(&greedy, &greedy, rules)?;
    assert!((chances.first_alone + chances.both + chances.second_alone - 1.0).abs() < 1e-9);
    assert!(chances.wins(Seat::First) > chances.draw() && chances.mean_calls > Chances::default().mean_calls);

    assert!(Engine::ALL.starts_with(&[Engine::Referee, Engine::Plain, Engine::Bitboard, Engine::Simd]));
    let typed =
        [Ties::First.name(), Ties::Draw.name(), Cards::Hidden.name(), Check::ALL[0].name(), greedy.name()];
    assert_eq!((typed, Seat::ALL.len()), (["first", "draw", "hidden", "round", "greedy"], 2));
    let _ = [is_key::<Cell>, is_key::<Cells>, is_key::<Seat>, is_value::<Marks>, is_value::<Rules>];
    let _ = [is_shared::<Player>, is_shared::<Pairing>, is_shared::<Tally>, is_shared::<Chances>];
    let _ = [is_text::<Seat>, is_text::<Check>, is_text::<Ties>, is_text::<Cards>, is_text::<Engine>];
    Ok(())
}

struct Borrowed;

impl Solver<coins::TwoCoins> for Borrowed {
    fn name(&self) -> &str {
        "borrowed"
    }

    fn solve(&self, problem: &coins::TwoCoins, board: &coins::Board) -> coins::Solution {
        coins::DEFAULT_SOLVER.solve(problem, board)
    }
}

#[test]
fn the_command() {
    let _: [fn() -> App; 2] = [App::new, App::default];
    let _: fn(&App) -> ExitCode = App::run;
    let app = App::new().solver(Borrowed).strategy(Wary);
    assert_eq!(app.run_with(["solverlab", "--version"]), ExitCode::SUCCESS);
}
