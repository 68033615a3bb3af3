//! The columns that say which boards or games a row is about.

use super::columns::Columns;
use super::shard::Shard;
use crate::base::io::row::Row;
use crate::base::io::text::clipped;
use crate::base::parallel::Completion;
use crate::base::seed::Seed;
use crate::bingo::{Engine, Pairing, Player, Rules};
use crate::coins::source::Source;
use crate::coins::{Family, Limit, Size};

/// Every row repeats the files' names, so it gives only this many characters of them.
const FILES_LISTED: usize = 200;

#[derive(Clone, Default)]
pub(crate) struct BoardSettings {
    family: Option<Family>,
    size: Option<Size>,
    pub(crate) walls: Option<f64>,
    depth: Option<u64>,
    pub(crate) limit: Limit,
    seed: Option<Seed>,
    /// Of the whole run. For files, it is known once they have been read to the end.
    count: Option<u64>,
    files: String,
    /// Of the boards in the files, as far as they have been counted.
    digest: String,
}

impl BoardSettings {
    pub(crate) fn of(source: &Source, limit: Limit) -> Self {
        match source {
            Source::Generated { generator, count } => {
                let recipe = generator.recipe();
                Self {
                    family: Some(recipe.family),
                    size: Some(recipe.size),
                    walls: recipe.uses_walls().then_some(recipe.walls),
                    depth: recipe.depth.map(|depth| depth as u64),
                    limit,
                    seed: Some(generator.seed()),
                    count: Some(*count),
                    ..Self::default()
                }
            }
            Source::Files(files) => {
                let names: Vec<_> = files.paths.iter().map(|path| path.to_string_lossy()).collect();
                let counted = files.counted();
                Self {
                    limit,
                    count: counted.is_all.then_some(counted.boards),
                    files: clipped(&names.join(" "), FILES_LISTED),
                    digest: if counted.boards > 0 {
                        digest(&counted.fingerprint.hexadecimal())
                    } else {
                        String::new()
                    },
                    ..Self::default()
                }
            }
        }
    }

    pub(super) fn columns(&mut self, columns: &mut Columns<'_>) {
        columns.setting("family", &mut self.family);
        columns.setting("size", &mut self.size);
        columns.setting("walls", &mut self.walls);
        columns.setting("depth", &mut self.depth);
        columns.setting("limit", &mut self.limit);
        columns.setting("seed", &mut self.seed);
        columns.setting("count", &mut self.count);
        columns.setting("files", &mut self.files);
        columns.setting("digest", &mut self.digest);
    }

    /// For a table that lists boards instead of counting them.
    pub(crate) fn row(mut self) -> Row {
        let mut columns = Columns::writing(Shard::WHOLE, Completion::Complete);
        self.columns(&mut columns);
        columns.row
    }

    pub(super) fn boards_in(&self, shard: Shard) -> Option<u64> {
        let count = self.count?;
        Some(if self.files.is_empty() { shard.len(count) } else { shard.taken_from(count) })
    }

    /// Such as `rim 8x8`.
    pub(crate) fn label(&self) -> String {
        match (self.family, self.size) {
            (Some(family), Some(size)) => format!("{family} {size}"),
            _ => "files".to_owned(),
        }
    }
}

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
    /// Of each bot's file.
    digest: String,
}

impl GameSettings {
    pub(super) fn of(pairing: &Pairing, seed: Seed, count: u64) -> Self {
        let bots: Vec<_> = pairing.players.iter().filter_map(Player::bot).collect();
        let digests: Vec<String> = bots.iter().map(|bot| digest(&bot.fingerprint)).collect();
        Self {
            names: pairing.names().map(str::to_owned),
            rules: pairing.rules,
            engine: Some(pairing.engine),
            seed: Some(seed),
            count,
            time_limit_ms: bots.first().map(|bot| bot.limits.time.as_millis() as u64),
            memory_limit_kb: bots.first().map(|bot| bot.limits.memory_kb),
            digest: digests.join(" "),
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

/// The start of a fingerprint. The prefix keeps a spreadsheet from taking it for a number.
pub(crate) fn digest(fingerprint: &str) -> String {
    format!("sha256:{fingerprint:.16}")
}
