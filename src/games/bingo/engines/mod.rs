//! Ways to play many games. In each, game number `i` depends on the seed and `i` alone, and its
//! deal does not depend on the players.

pub(super) mod bitboard;
mod log;
pub(super) mod plain;
pub(super) mod simd;

use crate::base::named::named_enum;
pub(crate) use bitboard::Compiled;
pub(crate) use log::Log;
pub(crate) use simd::LaneStrategy;

named_enum! {
    /// A way of playing games, from slowest to fastest.
    #[non_exhaustive]
    pub enum Engine as "engine" {
        /// The plain rules with a uniform deal; anyone, outside bots too
        Referee = "referee",
        /// Arrays and a 100-swap shuffle: the baseline
        Plain = "plain",
        /// Bit masks; any strategy
        Bitboard = "bitboard",
        /// Up to 64 games a vector; random, scan, greedy, weighted and peek
        Simd = "simd",
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::base::seed::Seed;
    use crate::games::bingo::{Player, Rules};

    /// The scalar fallback, the baseline vectors, AVX2 where there is any, and the best on offer.
    fn levels() -> Vec<Level> {
        let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        levels
    }

    #[test]
    #[ignore = "a slow sweep"]
    fn every_instruction_set_plays_the_same_games() {
        let rules = Rules::default();
        for names in [["random", "scan"], ["greedy", "weighted"], ["peek", "peek"]] {
            let players = names.map(|name| Player::named(name, rules).unwrap());
            let results = levels().into_iter().map(|level| {
                let mut log = Log::default();
                simd::play(
                    level,
                    players.each_ref().map(|it| it.lanes().unwrap()),
                    rules,
                    Seed(1),
                    5..9000,
                    &mut log,
                );
                bitboard::play(
                    level,
                    players.each_ref().map(|it| it.strategy().unwrap()),
                    rules,
                    Seed(1),
                    0..500,
                    &mut log,
                );
                log.endings
            });
            let results: Vec<_> = results.collect();
            assert_eq!(results[0].len(), 8995 + 500);
            assert!(results.iter().all(|endings| *endings == results[0]));
        }
    }
}
