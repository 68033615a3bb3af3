//! Turns names into players, and keeps the accounts of bots' forfeits.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use crate::base::error::{Context, Error, Result, error};
use crate::base::events::Notices;
use crate::base::io::atomic_file::AtomicFile;
use crate::base::io::fingerprint::fingerprint_of_files;
use crate::base::io::text::{counted, shown};
use crate::base::named::unknown;
use crate::base::parallel::Completion;
use crate::cli::App;
use crate::cli::console::{note, spinner};
use crate::cli::output::Ending;
use crate::cli::programs::ProgramFlags;
use crate::cli::units::duration;
use crate::games::bingo::bot::{Bot, Fingerprints};
use crate::games::bingo::exact::{analysable, bot_is_not_analysable};
use crate::games::bingo::player::PlayerKind;
use crate::games::bingo::{Player, Rules};
use crate::problem::{Builder, Confining};
use crate::program::guard::{Guard, OutputFlag};
use crate::program::{Program, Runnable};

/// Extra time for the first reply, in which a JVM or an interpreter has to start.
const STARTUP_GRACE: Duration = Duration::from_secs(3);

impl App {
    /// The plugged-in or built-in strategy of this name.
    pub(in crate::cli) fn player(&self, name: &str, rules: Rules) -> Result<Player> {
        match self.players.iter().find(|player| player.name().eq_ignore_ascii_case(name)) {
            Some(player) => Ok(player.clone()),
            None if self.knows(name) => Player::named(name, rules),
            None => Err(unknown("strategy", name, self.strategy_names())),
        }
    }

    fn knows(&self, name: &str) -> bool {
        self.strategy_names().iter().any(|known| known.eq_ignore_ascii_case(name))
    }

    fn unknown_player(&self, name: &str) -> Error {
        error!(
            Usage,
            "{}; for a bot, there is no such file",
            unknown("strategy", name, self.strategy_names())
        )
    }

    /// Strategies for exact analysis. A bot is refused without being built.
    pub(super) fn analysable_players(&self, names: &[&str], rules: Rules) -> Result<Vec<Player>> {
        let players = self
            .each_player(names, rules, |path| Err(estimate_instead(bot_is_not_analysable(&shown(path)))))?;
        for player in &players {
            analysable(player).map_err(estimate_instead)?;
        }
        Ok(players)
    }

    fn each_player(
        &self,
        names: &[&str],
        rules: Rules,
        bot: impl Fn(&Path) -> Result<Player>,
    ) -> Result<Vec<Player>> {
        if let Some(name) =
            names.iter().find(|name| !self.knows(name) && !Program::is_named_by(name.as_ref()))
        {
            return Err(self.unknown_player(name));
        }
        let _spinner = spinner("Preparing the players");
        let mut players: Vec<Player> = Vec::new();
        for name in names {
            // `optimal` is worth solving only once. A bot that meets itself needs two processes.
            let earlier =
                players.iter().find(|player| player.name() == *name && player.strategy().is_some()).cloned();
            players.push(match earlier {
                Some(player) => player,
                None if self.knows(name) => self.player(name, rules)?,
                None => bot(Path::new(name))?,
            });
        }
        Ok(players)
    }
}

/// For a player who has no exact analysis.
pub(super) fn estimate_instead(error: Error) -> Error {
    error.with_advice("a plain `bingo sim` estimates its chances")
}

#[derive(Args)]
pub(super) struct BotFlags {
    #[command(flatten)]
    programs: ProgramFlags,
    /// Time for a bot to load and say `ready` [default: 3s more than --time-limit]
    #[arg(long, value_name = "TIME", value_parser = duration, help_heading = "Programs")]
    startup_limit: Option<Duration>,
    /// Where the transcripts go, if a bot forfeits
    #[arg(long, value_name = "FILE", default_value = "forfeits.log", help_heading = "Programs")]
    forfeits: PathBuf,
}

/// The players of one command.
pub(super) struct Lineup {
    pub(super) players: Vec<Player>,
    /// Opened before the games, if there is a bot.
    log: Option<AtomicFile>,
}

impl BotFlags {
    /// Each name is a strategy's or, failing that, a bot's file, which none of `outputs` may overwrite.
    pub(super) fn prepare(
        &self,
        app: &App,
        names: &[&str],
        rules: Rules,
        outputs: &[OutputFlag<'_>],
    ) -> Result<Lineup> {
        let bots: Vec<&str> = names.iter().copied().filter(|name| !app.knows(name)).collect();
        let forfeits = ("--forfeits", (!bots.is_empty()).then_some(&*self.forfeits));
        Guard::check(
            &[outputs, &[forfeits]].concat(),
            &bots.iter().flat_map(|name| Program::files_named(name.as_ref())).collect::<Vec<_>>(),
        )?;
        let (settings, notices) = (self.programs.settings()?, Notices::default());
        let confining = Confining::new(&self.programs.sandbox(), &settings, Vec::new(), &notices)?;
        if !bots.is_empty() {
            notices.all().iter().for_each(note);
        }
        let builder = Builder::new(settings, confining, None)?;
        let players = app.each_player(names, rules, |path| {
            let program = builder.bot(path)?;
            let given = Runnable::program(path);
            let fingerprints = Fingerprints {
                of_sources: fingerprint_of_files(&builder.sources(&given))?,
                of_own_files: fingerprint_of_files(&given.files())?,
            };
            let limits = builder.limits;
            let startup_limit = self.startup_limit.unwrap_or(limits.time + STARTUP_GRACE);
            let warn = |forfeit: &str| note(format_args!("warning: {forfeit}"));
            Ok(Player(PlayerKind::Bot(Arc::new(Bot::new(
                program,
                limits,
                startup_limit,
                fingerprints,
                warn,
            )?))))
        })?;
        for player in &players {
            player.check(rules).map_err(|error| error.with_advice("it needs --cards open"))?;
        }
        builder.refuse_idle_flags(players.iter().filter_map(Player::bot).map(|bot| &bot.program))?;
        let log = forfeits.1.map(AtomicFile::create).transpose()?;
        Ok(Lineup { players, log })
    }
}

impl Lineup {
    pub(super) fn default_games(&self) -> u64 {
        self.players.iter().map(Player::default_games).min().unwrap_or(0)
    }

    /// Saves the accounts of any forfeits. A run that was resumed or cut short adds to the earlier log.
    pub(super) fn close(self, ending: &Ending, was_resumed: bool) -> Result<()> {
        let accounts: Vec<String> =
            self.players.iter().filter_map(Player::bot).flat_map(Bot::forfeits).collect();
        let Some(mut log) = self.log.filter(|_| !accounts.is_empty()) else { return Ok(()) };
        let path = log.path().to_owned();
        if (was_resumed || !matches!(ending, Ok(Completion::Complete))) && path.is_file() {
            log.append(&std::fs::read(&path).cannot("read", &path)?)?;
            log.append(b"\n")?;
        }
        log.finish((accounts.join("\n\n") + "\n").as_bytes())?;
        note(format_args!(
            "The transcripts and stderr of {} are in {}.",
            counted(accounts.len(), "forfeit"),
            shown(&path)
        ));
        Ok(())
    }
}
