//! The table of `bench` by score. Each row ends with its contestant's runs, so that shards add up case by case.

use std::path::Path;
use std::time::Duration;

use crate::base::error::Result;
use crate::base::io::lines::Lines;
use crate::base::io::sheet::{self, Sheet};
use crate::base::seed::Seed;
use crate::bench::score::text::ranking_text;
use crate::bench::score::{Card, CaseId, Goal, Mark, Played, Ranking, ScoreStanding, Scoreboard};
use crate::bench::table::ratio_cell;
use crate::runs::columns::{Columns, decimals, displayed_fields};
use crate::runs::merge::TableKind;
use crate::runs::shard::Shard;
use crate::runs::{Series, Tally, each_under_its_settings, stored};

pub(crate) const SCORE_TABLE: TableKind = TableKind::of::<Scoreboard>();

/// Version 2 also had the columns of the table of times, with nothing in them.
const FORMAT: u64 = 3;

#[derive(Clone, Default)]
pub(crate) struct ScoreSettings {
    pub(crate) group: String,
    pub(crate) size: Option<u64>,
    pub(crate) goal: Goal,
    pub(crate) seed: Option<Seed>,
    pub(crate) count: u64,
    /// Of the contestants' names, and of the programs and cases.
    pub(crate) digest: String,
}

#[derive(Default)]
pub(crate) struct ScoreRow {
    standing: ScoreStanding,
    goal: Goal,
    /// Its contestant's number, from 1.
    number: u64,
    /// Each is a list of words, one for a case. Only the first contestant's row lists the cases themselves.
    scores: String,
    times: String,
    cases: String,
}

impl Tally for Scoreboard {
    const COMMAND: &'static str = "bench";
    const SIGNATURE: &'static str = "score_verdict";

    type Settings = ScoreSettings;
    type Entry = ScoreRow;

    fn columns(settings: &mut ScoreSettings, row: &mut ScoreRow, columns: &mut Columns<'_>) {
        let text = |value: &dyn ToString| Some(value.to_string());
        columns.setting("group", &mut settings.group);
        columns.field("solver", &mut row.standing.solver);
        let (standing, comparison) = (&row.standing, &row.standing.against_baseline);
        columns.derived("cases", || text(&standing.cases));
        columns.derived("solved", || text(&standing.scored()));
        columns.derived("ns_per_case", || decimals(standing.ns_per_case?, 1));
        columns.setting("size", &mut settings.size);
        columns.status();
        columns.format(FORMAT);
        columns.derived("score", || text(&standing.score?));
        columns.derived("score_ratio", || Some(ratio_cell(comparison.ratio?.value)));
        columns.derived("score_ratio_low", || Some(ratio_cell(comparison.ratio?.bounds.low)));
        columns.derived("score_ratio_high", || Some(ratio_cell(comparison.ratio?.bounds.high)));
        columns.derived("wins", || text(&comparison.wins));
        columns.derived("ties", || text(&comparison.ties));
        columns.derived("losses", || text(&comparison.losses));
        columns.derived("score_verdict", || text(&standing.verdict));
        columns.derived("score_of_best", || decimals(standing.of_best?, 6));
        columns.setting("goal", &mut settings.goal);
        row.goal = settings.goal;
        columns.setting("seed", &mut settings.seed);
        columns.setting("count", &mut settings.count);
        columns.setting("digest", &mut settings.digest);
        columns.shard();
        columns.key("place", &mut row.number);
        columns.field("case_scores", &mut row.scores);
        columns.field("case_ns", &mut row.times);
        columns.field("case_ids", &mut row.cases);
    }

    fn entries(&self, groups: usize) -> Vec<ScoreRow> {
        let ids = self.cases.iter().map(|case| format!("{}:{}:{}", case.name, case.bytes, case.hash));
        let mut cases = shell_words::join(ids);
        let row = |((number, standing), card): ((u64, ScoreStanding), &Card)| ScoreRow {
            standing,
            goal: self.goal,
            number,
            scores: listed(card.marks().map(|mark| mark.to_string())),
            times: listed(card.runs.iter().map(|run| run.time.as_nanos().to_string())),
            cases: std::mem::take(&mut cases),
        };
        (1..).zip(Ranking::new("", self, groups).standings).zip(&self.cards).map(row).collect()
    }

    fn from_entries(mut rows: Vec<ScoreRow>) -> Result<Self, String> {
        rows.sort_by_key(|row| row.number);
        if !rows.iter().map(|row| row.number).eq(1..=rows.len() as u64) {
            return Err("a contestant's row is missing".to_owned());
        }
        let cases = case_ids(&rows[0].cases).ok_or("case_ids is not a list of NAME:BYTES:HASH")?;
        let cards: Vec<Card> = rows.iter().map(ScoreRow::card).collect::<Result<_, _>>()?;
        if cards[0].runs.len() != cases.len() || cards.iter().any(|card| card.runs.len() > cases.len()) {
            return Err("case_scores does not fit case_ids".to_owned());
        }
        Ok(Self { goal: rows[0].goal, cases, cards })
    }

    fn text(series: &[Series<Self>]) -> String {
        each_under_its_settings(series, |group| {
            ranking_text(&Ranking::new(&group.settings.group, &group.tally, series.len()))
        })
    }

    fn add(&mut self, other: Self) {
        self.append(other);
    }

    fn cases(&self) -> u64 {
        self.cases.len() as u64
    }

    fn cases_due(&self, settings: &ScoreSettings, shard: Shard) -> Option<u64> {
        Some(shard.len(settings.count))
    }

    fn missing_from(&self, other: &Self) -> Option<String> {
        Some(format!("the contestant {}", self.cards.get(other.cards.len())?.name))
    }

    fn holds(&self) -> bool {
        !self.cards.iter().any(Card::has_failed)
    }
}

displayed_fields! {
    Goal => Sheet::parse,
}

impl ScoreRow {
    fn card(&self) -> Result<Card, String> {
        let mark = |word: &str| match sheet::real(word) {
            Some(score) => Some(Mark::Scored(score)),
            None => word.parse().ok().map(Mark::Failed),
        };
        let played = |(score, time): (&str, &str)| {
            Some(Played { mark: mark(score)?, time: Duration::from_nanos(time.parse().ok()?) })
        };
        let (scores, times) = (self.scores.split_whitespace(), self.times.split_whitespace());
        let is_paired = scores.clone().count() == times.clone().count();
        match scores.zip(times).map(played).collect() {
            Some(runs) if is_paired => Ok(Card { name: self.standing.solver.clone(), runs }),
            _ => Err("case_scores and case_ns must list a score or a verdict, and a time, for each case"
                .to_owned()),
        }
    }
}

fn listed(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

fn case_ids(cell: &str) -> Option<Vec<CaseId>> {
    let id = |word: &String| {
        let (rest, hash) = word.rsplit_once(':')?;
        let (name, bytes) = rest.rsplit_once(':')?;
        Some(CaseId { name: name.to_owned(), hash: hash.to_owned(), bytes: bytes.parse().ok()? })
    };
    shell_words::split(cell).ok()?.iter().map(id).collect()
}

/// Each group of a saved run, whole or partial, that had this goal.
pub(crate) fn read_saved(path: &Path, goal: Goal) -> Result<Vec<Scoreboard>> {
    let header = Sheet::new(Lines::open(path)?, &["group", "solver"])?;
    if !header.has(Scoreboard::SIGNATURE) {
        return Err(header.error("this run has times, and no scores"));
    }
    let saved = stored::read::<Scoreboard>(stored::open(path)?)?;
    match saved.iter().find(|saved| saved.series.tally.goal != goal) {
        Some(other) => {
            Err(other.error(format!("this run was to {}, and not to {goal}", other.series.tally.goal)))
        }
        None => Ok(saved.into_iter().map(|saved| saved.series.tally).collect()),
    }
}
