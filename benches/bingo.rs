//! Bingo: engines by pairing on one core, and two workers against one.

use std::hint::black_box;

use solverlab::bingo::{Engine, Pairing, Player, Rules};
use solverlab::harness::Seed;
use support::{Benches, Work};

mod support;

fn pairing(name: &str) -> Pairing {
    let player = Player::named(name, Rules::default()).unwrap();
    Pairing::new(player.clone(), player, Rules::default()).unwrap()
}

fn engines(benches: &mut Benches) {
    let one_core = &support::pool(1);
    for name in Player::built_in() {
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

fn workers(benches: &mut Benches) {
    let (pairing, games) = (pairing("greedy"), 1 << 22);
    benches.one_worker_and_two("sim", games, || drop(black_box(pairing.simulate(Seed(1), games.into()))));
}

fn main() {
    support::run("bingo", &[engines, workers]);
}
