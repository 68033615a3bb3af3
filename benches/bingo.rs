//! Bingo: engines by pairing on one core, and two workers against one.

use criterion::{Criterion, Throughput};
use solverlab::bingo::{Engine, Pairing, Player, Rules};
use solverlab::harness::Seed;

mod support;

fn pairing(name: &str) -> Pairing {
    let player = Player::named(name, Rules::default()).unwrap();
    Pairing::new(player.clone(), player, Rules::default()).unwrap()
}

fn engines(criterion: &mut Criterion) {
    let one_core = support::pool(1);
    for name in Player::built_in() {
        let (mut group, pairing) = (criterion.benchmark_group(format!("engine/{name}")), pairing(name));
        for (engine, games) in [(Engine::Plain, 2_000), (Engine::Bitboard, 20_000), (Engine::Simd, 200_000)] {
            let Ok(pairing) = pairing.clone().on(engine) else { continue };
            let play = || one_core.install(|| pairing.simulate(Seed(1), games).unwrap());
            group
                .throughput(Throughput::Elements(games))
                .bench_function(engine.name(), |bencher| bencher.iter(play));
        }
    }
}

fn workers(criterion: &mut Criterion) {
    let (pairing, games) = (pairing("greedy"), 1 << 22);
    support::one_worker_and_two(criterion, "sim", games, || pairing.simulate(Seed(1), games).unwrap());
}

fn main() {
    support::run(&[engines, workers]);
}
