//! Bingo: engines by pairing on one core, the solvers of a deal, and two workers against one.

use std::hint::black_box;

use solverlab::bingo::open::{OpenBingo, Position, SOLVERS};
use solverlab::bingo::{Engine, Pairing, Player, Rules};
use solverlab::harness::{Seed, cross_check};
use support::{Benches, Work};

mod support;

fn pairing(name: &str) -> Pairing {
    let player = Player::named(name, Rules::default()).unwrap();
    Pairing::new(player.clone(), player, Rules::default()).unwrap()
}

fn engines(benches: &mut Benches) {
    let one_core = &support::pool(1);
    for name in Player::built_in().filter(|&name| name != "perfect") {
        let pairing = pairing(name);
        let engines = [(Engine::Plain, 2_048), (Engine::Bitboard, 20_480), (Engine::Simd, 196_608u32)];
        let field = engines.into_iter().filter_map(|(engine, games)| -> Option<Work<'_>> {
            let pairing = pairing.clone().on(engine).ok()?;
            let play = move || drop(black_box(one_core.install(|| pairing.simulate(Seed(1), games.into()))));
            Some((engine.name(), games, Box::new(play)))
        });
        benches.compare(&format!("engine/{name}"), &field.collect::<Vec<_>>());
    }
}

fn deals(count: u64) -> Vec<Position> {
    (0..count).map(|index| Position::dealt(&mut Seed(1).rng(index))).collect()
}

fn open_cards(benches: &mut Benches) {
    benches.solvers("deal", &OpenBingo::default(), SOLVERS, &deals(2));
    benches.solvers("deal/backward", &OpenBingo::default(), &SOLVERS[1..], &deals(16));
}

fn workers(benches: &mut Benches) {
    let (pairing, games) = (pairing("greedy"), 1 << 22);
    benches.one_worker_and_two("sim", games, || drop(black_box(pairing.simulate(Seed(1), games.into()))));
    let deals = deals(32);
    let solve = || cross_check(&OpenBingo::default(), &SOLVERS[2..], 32, |index| deals[index as usize]);
    benches.one_worker_and_two("deals", 32, || drop(black_box(solve())));
}

fn main() {
    support::run("bingo", &[engines, open_cards, workers]);
}
