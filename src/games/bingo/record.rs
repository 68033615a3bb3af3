//! Whole games as CSV rows: writing them, reading them and refereeing them.

use std::path::Path;

use super::card::{Card, Number, spaced};
use super::game::Game;
use super::rules::Winner;
use super::{Cards, Check, Rules, Seat, Ties};
use crate::base::error::Result;
use crate::base::io::lines::{Lines, is_blank};
use crate::base::io::row::{guarded, unguarded};
use crate::base::io::sheet::Sheet;
use crate::base::io::text::clipped;

const COLUMNS: [&str; 6] = ["first_card", "second_card", "calls", "first_lines", "second_lines", "winner"];

/// Present only when the rules are not the default ones.
const RULE_COLUMNS: [&str; 3] = ["lines", "check", "ties"];

/// Present only in a match's record, whose version is 2. One without a `format` is of version 1.
const NAME_COLUMNS: [&str; 3] = ["first_player", "second_player", "format"];
const FORMAT: u64 = 2;

/// A finished game's lines and winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub(crate) lines: [u64; 2],
    pub(crate) winner: Winner,
}

impl Outcome {
    fn of(game: &Game) -> Option<Self> {
        Some(Self {
            lines: Seat::BOTH.map(|seat| game.lines(seat).into()),
            winner: game.ending()?.winner(game.rules()),
        })
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "lines {} to {}, winner {}", self.lines[0], self.lines[1], self.winner)
    }
}

fn needs_rule_columns(rules: Rules) -> bool {
    Rules { cards: Cards::Open, ..rules } != Rules::default()
}

pub(crate) fn header(rules: Rules, has_names: bool) -> String {
    let name_columns = if has_names { &NAME_COLUMNS[..] } else { &[] };
    let rule_columns = if needs_rule_columns(rules) { &RULE_COLUMNS[..] } else { &[] };
    [&COLUMNS, rule_columns, name_columns].concat().join(",") + "\n"
}

/// A row for each of `games` that has ended.
pub(crate) fn rows(games: &[Game], names: Option<[&str; 2]>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for game in games {
        let (Some(Outcome { lines, winner }), rules) = (Outcome::of(game), game.rules()) else { continue };
        let mut cells = Seat::BOTH.map(|seat| spaced(&game.card(seat).0)).to_vec();
        cells.extend([spaced(game.calls()), lines[0].to_string(), lines[1].to_string(), winner.to_string()]);
        if needs_rule_columns(rules) {
            cells.extend([rules.lines.to_string(), rules.check.to_string(), rules.ties.to_string()]);
        }
        if let Some(names) = names {
            cells.extend(names.map(guarded));
            cells.push(FORMAT.to_string());
        }
        writer.write_record(cells).expect("writing to memory cannot fail");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}

/// Rules that were asked for, and so override both a record's own and the defaults.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RuleOverrides {
    pub(crate) lines: Option<u8>,
    pub(crate) check: Option<Check>,
    pub(crate) ties: Option<Ties>,
    pub(crate) cards: Option<Cards>,
}

impl RuleOverrides {
    pub(crate) fn over(self, base: Rules) -> Result<Rules> {
        let Self { lines, check, ties, cards } = self;
        Rules::new(
            lines.unwrap_or(base.lines),
            check.unwrap_or(base.check),
            ties.unwrap_or(base.ties),
            cards.unwrap_or(base.cards),
        )
    }
}

/// The referee's finding on one recorded game.
pub(crate) struct Ruling {
    pub(crate) line: u64,
    pub(crate) rules: Rules,
    /// The true outcome, unless the game is illegal.
    pub(crate) outcome: Option<Outcome>,
    /// What is illegal or wrongly recorded.
    pub(crate) fault: Option<String>,
}

/// What is read of each row, as the number of leading [`COLUMNS`] that it needs.
#[derive(Clone, Copy)]
pub(crate) enum Detail {
    Cards = 2,
    Calls = 3,
    Results = 6,
}

/// Reads the games in a file, one at a time.
pub(crate) struct RecordReader {
    sheet: Sheet<'static>,
    overrides: RuleOverrides,
    detail: Detail,
}

impl RecordReader {
    pub(crate) fn open(path: &Path, overrides: RuleOverrides, detail: Detail) -> Result<Self> {
        Ok(Self { sheet: Sheet::new(Lines::open(path)?, &COLUMNS[..detail as usize])?, overrides, detail })
    }

    fn advance(&mut self) -> Result<bool> {
        let has_row = self.sheet.advance()?;
        // A table of deals may have a `format` of its own.
        if has_row
            && self.sheet.has("calls")
            && self.sheet.is_filled("format")?
            && self.sheet.count("format")? > FORMAT
        {
            return Err(self.sheet.error("this record was written by a later release of solverlab"));
        }
        Ok(has_row)
    }

    /// The next game, which must be legal but need not be over, and its players' names, which may be empty.
    pub(crate) fn next_game(&mut self) -> Result<Option<(Game, [String; 2])>> {
        if !self.advance()? {
            return Ok(None);
        }
        let cards = [self.numbers("first_card")?, self.numbers("second_card")?];
        let calls = if matches!(self.detail, Detail::Cards) { Vec::new() } else { self.numbers("calls")? };
        let game = played(self.rules()?, cards, &calls).map_err(|fault| self.sheet.error(fault))?;
        let name = |column| -> Result<String> {
            Ok(if self.sheet.has(column) {
                unguarded(self.sheet.text(column)?).to_owned()
            } else {
                String::new()
            })
        };
        Ok(Some((game, [name(NAME_COLUMNS[0])?, name(NAME_COLUMNS[1])?])))
    }

    pub(crate) fn next_ruling(&mut self) -> Result<Option<Ruling>> {
        if !self.advance()? {
            return Ok(None);
        }
        let rules = self.rules()?;
        let cards = [self.numbers("first_card")?, self.numbers("second_card")?];
        let lines = [self.sheet.count("first_lines")?, self.sheet.count("second_lines")?];
        let recorded = Outcome { lines, winner: self.sheet.parse("winner")? };

        let (outcome, fault) = match referee(rules, cards, &self.numbers("calls")?) {
            Ok(outcome) if outcome == recorded => (Some(outcome), None),
            Ok(outcome) => {
                (Some(outcome), Some(format!("recorded as {recorded}, but it ends with {outcome}")))
            }
            Err(fault) => (None, Some(format!("illegal: {fault}"))),
        };
        Ok(Some(Ruling { line: self.sheet.line(), rules, outcome, fault }))
    }

    fn rules(&self) -> Result<Rules> {
        let sheet = &self.sheet;
        let lines = sheet.is_filled("lines")?.then(|| sheet.count("lines")).transpose()?;
        let recorded = RuleOverrides {
            lines: lines.map(|lines| lines.try_into().unwrap_or(u8::MAX)),
            check: sheet.is_filled("check")?.then(|| sheet.parse("check")).transpose()?,
            ties: sheet.is_filled("ties")?.then(|| sheet.parse("ties")).transpose()?,
            cards: None,
        };
        self.overrides.over(recorded.over(Rules::default()).map_err(|error| sheet.error(error.to_string()))?)
    }

    fn numbers(&self, column: &str) -> Result<Vec<i64>> {
        let words = self.sheet.text(column)?.split(is_blank).filter(|word| !word.is_empty());
        let not_a_number =
            |word| self.sheet.error(format!("{column} holds '{}', which is not a number", clipped(word, 40)));
        words.map(|word| word.parse().map_err(|_| not_a_number(word))).collect()
    }
}

fn played(rules: Rules, [first, second]: [Vec<i64>; 2], calls: &[i64]) -> Result<Game, String> {
    let card = |seat: Seat, numbers: Vec<i64>| {
        let card = numbers.into_iter().map(Number::new).collect::<Option<_>>().and_then(Card::new);
        card.ok_or_else(|| format!("the {seat} card does not hold 1 to 25 once each"))
    };
    let mut game = Game::new(rules, [card(Seat::First, first)?, card(Seat::Second, second)?]);
    for &call in calls {
        game.call(Number::new(call).ok_or_else(|| format!("the call {call} is not from 1 to 25"))?)?;
    }
    Ok(game)
}

fn referee(rules: Rules, cards: [Vec<i64>; 2], calls: &[i64]) -> Result<Outcome, String> {
    Outcome::of(&played(rules, cards, calls)?)
        .ok_or_else(|| format!("the game is not over after its {} calls", calls.len()))
}
