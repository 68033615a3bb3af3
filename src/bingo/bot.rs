//! An outside program as a player. `docs/bots.md` describes the protocol.

use std::fmt::Write;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::card::{Number, spaced};
use super::game::Game;
use super::{Cards, Rules, Seat};
use crate::error::{Result, bad_request};
use crate::harness::Seed;
use crate::io::text::{clipped, printable, safe_lines};
use crate::lock::lock;
use crate::program::{Exit, Limits, Program, Session, Trouble};

const GREETING: &str = "bingo 1\n";
const READY: &str = "ready";

/// Extra time for the first reply, in which a JVM or an interpreter has to start.
const STARTUP_GRACE: Duration = Duration::from_secs(3);

/// How many of a bot's forfeits are kept in full.
const FORFEITS_KEPT: usize = 20;

pub(crate) struct Bot {
    program: Program,
    /// Of its file, which tells one version of a bot from another.
    pub(crate) fingerprint: String,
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

/// One worker's running copy of a bot.
#[derive(Default)]
pub(crate) struct Connection {
    session: Option<Session>,
    /// This game's messages and replies, after the last exchange before it. Replies are marked with `<`.
    transcript: String,
}

impl Bot {
    /// Starts the program once, so that one which cannot play at all fails before any game is scored.
    pub(crate) fn new(program: Program, fingerprint: String, on_first_forfeit: fn(&str)) -> Result<Self> {
        let bot = Self { program, fingerprint, forfeits: Mutex::default(), on_first_forfeit };
        let mut connection = Connection::default();
        match bot.greet(&mut connection)? {
            Ok(()) => Ok(bot),
            Err(reason) => Err(bad_request!(
                "the bot {} does not start: {}",
                printable(bot.name()),
                connection.account(&reason)
            )),
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.program.name
    }

    pub(crate) fn limits(&self) -> Limits {
        self.program.limits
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
        let Err(mut reason) = self.try_to_play(connection, game, seed, index)? else { return Ok(None) };
        if follows_a_game {
            reason += " (anything that it did after its last reply in the game before shows only now)";
        }
        let (name, seat, account) = (printable(self.name()), game.turn(), connection.account(&reason));
        let account = format!("{name} forfeits deal {} as the {seat} player: {account}", index + 1);
        Ok(Some(Forfeit { bot: Arc::clone(self), account }))
    }

    fn try_to_play(
        &self,
        connection: &mut Connection,
        game: &mut Game,
        seed: Seed,
        index: u64,
    ) -> Result<Result<(), String>> {
        if is_first_turn(game) {
            connection.start_game();
        }
        if connection.session.is_none()
            && let Err(reason) = self.greet(connection)?
        {
            return Ok(Err(reason));
        }
        let mut message = if is_first_turn(game) { opening(game, seed, index) } else { String::new() };
        let _ = writeln!(
            message,
            "turn {}",
            game.calls().last().map_or_else(|| "0".to_owned(), Number::to_string)
        );

        Ok(self.ask(connection, &message, Duration::ZERO)?.and_then(|reply| {
            let number = reply.parse().ok().and_then(Number::new);
            game.call(
                number.ok_or_else(|| {
                    format!("it replied '{}', not a number from 1 to 25", clipped(&reply, 40))
                })?,
            )
        }))
    }

    fn greet(&self, connection: &mut Connection) -> Result<Result<(), String>> {
        connection.session = Some(Session::start(&self.program)?);
        Ok(self.ask(connection, GREETING, STARTUP_GRACE)?.and_then(|reply| match reply.as_str() {
            READY => Ok(()),
            other => Err(format!("it replied '{}', not '{READY}'", clipped(other, 40))),
        }))
    }

    fn ask(
        &self,
        connection: &mut Connection,
        message: &str,
        grace: Duration,
    ) -> Result<Result<String, String>> {
        let Connection { session: Some(session), transcript } = connection else {
            return Ok(Err("it is not running".to_owned()));
        };
        transcript.push_str(message);
        let asked = || message.lines().last().unwrap_or_default();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ok(match session.ask(&self.program, message, grace)?.map(|reply| text(&reply)) {
            Ok(reply) => {
                let _ = writeln!(transcript, "< {reply}");
                Ok(reply)
            }
            Err(Trouble::Stopped(Exit::OutOfTime)) => {
                let wanted = if message == GREETING { "'ready'" } else { "a number" };
                Err(format!(
                    "no reply to '{}' in time; it must print {wanted} and a newline, and flush its output",
                    asked()
                ))
            }
            Err(Trouble::Stopped(exit)) => {
                Err(format!("it stopped ({exit}) before replying to '{}'", asked()))
            }
            Err(Trouble::Unasked(bytes)) => Err(format!(
                "it wrote more than one line, '{}'; send notes to stderr",
                clipped(&text(&bytes), 60)
            )),
            Err(Trouble::NotReading) => Err("it does not read its input".to_owned()),
        })
    }
}

impl Connection {
    fn start_game(&mut self) {
        let last_turn = self.transcript.rfind("\nturn ").filter(|_| self.session.is_some());
        self.transcript.drain(..last_turn.map_or(self.transcript.len(), |line_end| line_end + 1));
    }

    /// Ends the session, and tells what happened in it.
    fn account(&mut self, reason: &str) -> String {
        let stderr = safe_lines(&self.session.take().map(Session::end).unwrap_or_default());
        let marked = |line: String| if line.starts_with('<') { line } else { format!("> {line}") };
        let mut lines = vec![reason.to_owned()];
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
    let seed = seed.branch(seat.name()).dice(index).bits() >> 33;
    let mut message =
        format!("game {seed} {seat} {lines} {check} {ties}\ncard {}\n", spaced(&game.card(seat).0));
    if cards == Cards::Open {
        let _ = writeln!(message, "other {}", spaced(&game.card(seat.other()).0));
    }
    message
}
