//! The columns that say which games a row is about.

use crate::base::io::fingerprint::digest;
use crate::base::io::row::Row;
use crate::base::io::sheet::Sheet;
use crate::base::parallel::Completion;
use crate::base::seed::Seed;
use crate::games::bingo::bot::Fingerprints;
use crate::games::bingo::{Cards, Check, Engine, Pairing, Player, Rules, Ties};
use crate::runs::columns::{Columns, displayed_fields};
use crate::runs::shard::Shard;

#[derive(Clone, Default)]
pub(crate) struct GameSettings {
    pub(crate) names: [String; 2],
    pub(crate) rules: Rules,
    engine: Option<Engine>,
    seed: Option<Seed>,
    /// The whole run's games.
    pub(super) count: u64,
    time_limit_ms: Option<u64>,
    memory_limit_kb: Option<u64>,
    /// Of each bot's sources.
    digest: String,
}

impl GameSettings {
    pub(super) fn of(pairing: &Pairing, seed: Seed, count: u64) -> Self {
        let bots: Vec<_> = pairing.players.iter().filter_map(Player::bot).collect();
        Self {
            names: pairing.names().map(str::to_owned),
            rules: pairing.rules,
            engine: Some(pairing.engine),
            seed: Some(seed),
            count,
            time_limit_ms: bots.first().map(|bot| bot.limits.time.as_millis() as u64),
            memory_limit_kb: bots.first().map(|bot| bot.limits.memory_kb),
            digest: digest_of_bots(pairing, |bot| &bot.of_sources),
        }
    }

    pub(crate) fn names(&self) -> [&str; 2] {
        self.names.each_ref().map(String::as_str)
    }

    /// All but the names, with which a row starts.
    pub(super) fn columns(&mut self, columns: &mut Columns<'_>) {
        rule_columns(&mut self.rules, columns);
        columns.setting("engine", &mut self.engine);
        columns.setting("seed", &mut self.seed);
        columns.setting("count", &mut self.count);
        columns.setting("time_limit_ms", &mut self.time_limit_ms);
        columns.setting("memory_limit_kb", &mut self.memory_limit_kb);
        columns.setting("digest", &mut self.digest);
    }
}

pub(super) fn rule_columns(rules: &mut Rules, columns: &mut Columns<'_>) {
    columns.setting("lines", &mut rules.lines);
    columns.setting("check", &mut rules.check);
    columns.setting("ties", &mut rules.ties);
    columns.setting("cards", &mut rules.cards);
}

/// The rules, for a table that is not an experiment's.
pub(crate) fn rule_settings(mut rules: Rules) -> Row {
    let mut columns = Columns::writing(Shard::WHOLE, Completion::Complete);
    rule_columns(&mut rules, &mut columns);
    columns.row
}

/// As [`Experiment::older_digest`](crate::runs::Experiment::older_digest) asks.
pub(super) fn older_digest(pairing: &Pairing) -> String {
    digest_of_bots(pairing, |bot| &bot.of_own_files)
}

fn digest_of_bots(pairing: &Pairing, choose: fn(&Fingerprints) -> &String) -> String {
    let bots = pairing.players.iter().filter_map(Player::bot);
    bots.map(|bot| digest(choose(&bot.fingerprints))).collect::<Vec<_>>().join(" ")
}

displayed_fields! {
    Cards => Sheet::parse,
    Check => Sheet::parse,
    Engine => Sheet::parse,
    Ties => Sheet::parse,
}
