//! Bingo: engines by pairing on one core, and two workers against one.

use criterion::Criterion;
use solverlab::bingo::{Engine, Pairing, Player, Rules};
use solverlab::harness::Seed;
use support::{Contestant, race};

mod support;

fn pairing(name: &str) -> Pairing {
    let player = Player::named(name, Rules::default()).unwrap();
    Pairing::new(player.clone(), player, Rules::default()).unwrap()
}

fn engines(criterion: &mut Criterion) {
    let one_core = &support::pool(1);
    for name in Player::built_in() {
        let pairing = pairing(name);
        let engines = [(Engine::Plain, 4_000), (Engine::Bitboard, 40_000), (Engine::Simd, 400_000)];
        let field = engines.into_iter().filter_map(|(engine, games)| {
            let pairing = pairing.clone().on(engine).ok()?;
            let play = move || one_core.install(|| pairing.simulate(Seed(1), games).unwrap());
            Some(Contestant::new(engine.name(), games, play))
        });
        race(criterion, &format!("engine/{name}"), field);
    }
}

fn workers(criterion: &mut Criterion) {
    let (pairing, games) = (pairing("greedy"), 1 << 22);
    support::one_worker_and_two(criterion, "sim", games, || pairing.simulate(Seed(1), games).unwrap());
}

fn main() {
    support::run(&[engines, workers]);
}
