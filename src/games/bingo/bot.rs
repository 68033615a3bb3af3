//! An outside program as a player. `docs/bots.md` describes the protocol.

use std::fmt::Write;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::card::{Number, spaced};
use super::game::Game;
use super::{Cards, Rules, Seat};
use crate::base::error::{Error, Result};
use crate::base::hint::Hint;
use crate::base::io::text::{clipped, printable, safe_lines};
use crate::base::lock::lock;
use crate::base::seed::Seed;
use crate::program::{Exit, Limits, Program, Reply, Session, reports_denial};

const GREETING: &str = "bingo 1\n";
const READY: &str = "ready";

/// How many of a bot's forfeits are kept in full.
const FORFEITS_KEPT: usize = 20;

/// What tells a bot from an edited one.
#[derive(Debug)]
pub(crate) struct Fingerprints {
    /// With its headers and modules.
    pub(crate) of_sources: String,
    /// Without them, as checkpoints of 0.3.0 have it.
    pub(crate) of_own_files: String,
}

pub(crate) struct Bot {
    pub(crate) program: Program,
    pub(crate) limits: Limits,
    /// For the first reply, before which it may have to load.
    startup_limit: Duration,
    pub(crate) fingerprints: Fingerprints,
    /// The earliest forfeits' accounts.
    forfeits: Mutex<Vec<String>>,
    /// Told of the first forfeit at once: a bot that times out in every game makes for a long wait.
    on_first_forfeit: fn(&str),
}

/// A game that a bot lost by a fault.
pub(crate) struct Forfeit {
    bot: Arc<Bot>,
    /// The reason on the first line, and then the transcript.
    account: String,
}

impl Forfeit {
    /// Adds it to its bot's record. Do this as its game is counted, since workers run ahead.
    pub(crate) fn file(self) {
        let mut forfeits = lock(&self.bot.forfeits);
        if forfeits.is_empty() {
            (self.bot.on_first_forfeit)(self.account.lines().next().unwrap_or_default());
        }
        if forfeits.len() < FORFEITS_KEPT {
            forfeits.push(self.account);
        }
    }
}

/// Why a bot made no call.
enum Failure {
    /// Its own fault, for this reason.
    Forfeit(String),
    /// Ours, or the system's.
    Error(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// One worker's running copy of a bot.
#[derive(Default)]
pub(crate) struct Connection {
    session: Option<Session>,
    /// This game's messages and replies, after the last exchange before it. Replies are marked with `<`.
    transcript: String,
    has_timed_out: bool,
}

impl Bot {
    /// Starts the program once, so that one which cannot play at all fails before any game is scored.
    pub(crate) fn new(
        program: Program,
        limits: Limits,
        startup_limit: Duration,
        fingerprints: Fingerprints,
        on_first_forfeit: fn(&str),
    ) -> Result<Self> {
        let bot = Self {
            program,
            limits,
            startup_limit,
            fingerprints,
            forfeits: Mutex::default(),
            on_first_forfeit,
        };
        let mut connection = Connection::default();
        match bot.greet(&mut connection) {
            Ok(()) => Ok(bot),
            Err(Failure::Error(error)) => Err(error),
            Err(Failure::Forfeit(reason)) => {
                let what = format!("does not start: {}", connection.account(&bot.program, &reason));
                let hint = connection.has_timed_out.then_some(Hint::StartupLimit);
                Err(Error::of_helper("bot", bot.name(), what).with_hint(hint))
            }
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.program.name
    }

    /// The accounts of its earliest forfeits.
    pub(crate) fn forfeits(&self) -> Vec<String> {
        lock(&self.forfeits).clone()
    }

    /// Makes the next call in game number `index`, or forfeits.
    pub(crate) fn play(
        self: &Arc<Self>,
        connection: &mut Connection,
        game: &mut Game,
        seed: Seed,
        index: u64,
    ) -> Result<Option<Forfeit>> {
        let follows_a_game = is_first_turn(game) && connection.session.is_some();
        let mut reason = match self.try_to_play(connection, game, seed, index) {
            Ok(()) => return Ok(None),
            Err(Failure::Error(error)) => return Err(error),
            Err(Failure::Forfeit(reason)) => reason,
        };
        if follows_a_game {
            reason += " (anything that it did after its last reply in the game before shows only now)";
        }
        let (name, seat, account) =
            (printable(self.name()), game.turn(), connection.account(&self.program, &reason));
        let account = format!("{name} forfeits deal {} as the {seat} player: {account}", index + 1);
        Ok(Some(Forfeit { bot: Arc::clone(self), account }))
    }

    fn try_to_play(
        &self,
        connection: &mut Connection,
        game: &mut Game,
        seed: Seed,
        index: u64,
    ) -> Result<(), Failure> {
        if is_first_turn(game) {
            connection.start_game();
        }
        if connection.session.is_none() {
            self.greet(connection)?;
        }
        let mut message = if is_first_turn(game) { opening(game, seed, index) } else { String::new() };
        let _ = writeln!(
            message,
            "turn {}",
            game.calls().last().map_or_else(|| "0".to_owned(), Number::to_string)
        );

        let reply = self.ask(connection, &message, self.limits.time)?;
        let Some(number) = reply.parse().ok().and_then(Number::new) else {
            let reason = format!("it replied '{}', not a number from 1 to 25", clipped(&reply, 40));
            return Err(Failure::Forfeit(reason));
        };
        game.call(number).map_err(Failure::Forfeit)
    }

    fn greet(&self, connection: &mut Connection) -> Result<(), Failure> {
        connection.session = Some(Session::start(&self.program, self.limits)?);
        match self.ask(connection, GREETING, self.startup_limit)?.as_str() {
            READY => Ok(()),
            other => Err(Failure::Forfeit(format!("it replied '{}', not '{READY}'", clipped(other, 40)))),
        }
    }

    fn ask(&self, connection: &mut Connection, message: &str, time: Duration) -> Result<String, Failure> {
        let Connection { session: Some(session), transcript, has_timed_out } = connection else {
            return Err(Failure::Forfeit("it is not running".to_owned()));
        };
        transcript.push_str(message);
        let asked = || message.lines().last().unwrap_or_default();
        let reason = match session.ask(&self.program, message, time)? {
            Reply::Line(line) => {
                let line = String::from_utf8_lossy(&line).into_owned();
                let _ = writeln!(transcript, "< {line}");
                return Ok(line);
            }
            Reply::Stopped(Exit::OutOfTime) => {
                *has_timed_out = true;
                let (limit, wanted) =
                    if message == GREETING { ("startup", "'ready'") } else { ("time", "a number") };
                format!(
                    "no reply to '{}' within the {limit} limit of {time:?}; it must print {wanted} and a newline by then, and flush its output",
                    asked()
                )
            }
            Reply::Stopped(exit) => format!("it stopped ({exit}) before replying to '{}'", asked()),
            Reply::SeveralLines(bytes) => format!(
                "it wrote more than one line, '{}'; send notes to stderr",
                clipped(&String::from_utf8_lossy(&bytes), 60)
            ),
            Reply::NotReading => "it does not read its input".to_owned(),
        };
        Err(Failure::Forfeit(reason))
    }
}

impl Connection {
    fn start_game(&mut self) {
        let last_turn = self.transcript.rfind("\nturn ").filter(|_| self.session.is_some());
        self.transcript.drain(..last_turn.map_or(self.transcript.len(), |line_end| line_end + 1));
    }

    /// Ends the session, and tells what happened in it.
    fn account(&mut self, program: &Program, reason: &str) -> String {
        let stderr = self.session.take().map(Session::end).unwrap_or_default();
        let hint = (program.is_confined() && reports_denial(&stderr))
            .then(|| Hint::Denied.line())
            .flatten()
            .map(|line| format!(". {line}"));
        let stderr = safe_lines(&stderr);
        let marked = |line: String| if line.starts_with('<') { line } else { format!("> {line}") };
        // Only the first line reaches the terminal, and a crash's cause is usually the last thing written.
        let last_words = stderr.last().map(|line| format!("; its stderr ends '{}'", clipped(line, 100)));
        let mut lines =
            vec![format!("{reason}{}{}", last_words.unwrap_or_default(), hint.unwrap_or_default())];
        lines.extend(safe_lines(self.transcript.as_bytes()).into_iter().map(marked));
        lines.extend(stderr[stderr.len().saturating_sub(30)..].iter().map(|line| format!("stderr: {line}")));
        lines.join("\n  ")
    }
}

/// Whether the player to call has made no call yet.
fn is_first_turn(game: &Game) -> bool {
    game.calls().len() < 2
}

/// What a bot is told before its first turn.
fn opening(game: &Game, seed: Seed, index: u64) -> String {
    let (seat, Rules { lines, check, ties, cards }): (Seat, _) = (game.turn(), game.rules());
    // 31 bits suit any language's seed.
    let seed = seed.branch(seat.name()).rng(index).bits() >> 33;
    let mut message =
        format!("game {seed} {seat} {lines} {check} {ties}\ncard {}\n", spaced(&game.card(seat).0));
    if cards == Cards::Open {
        let _ = writeln!(message, "other {}", spaced(&game.card(seat.other()).0));
    }
    message
}
