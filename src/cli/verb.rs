//! What every verb's command does around its workflow: make the task, open the outputs, and hand over the report.

use std::path::{Path, PathBuf};

use clap::Args;

use super::Status;
use super::console::{even_if_unread, note, print};
use super::output::{Destination, FINISHED};
use super::terminal::Terminal;
use crate::base::error::Result;
use crate::base::outcome::Outcome;
use crate::base::parallel::Ended;
use crate::base::render::screen::{Audience, Screen};
use crate::problem::{Spec, Task};
use crate::program::guard::OutputFlag;
use crate::workflow::json::{self, Json};

#[derive(Args)]
pub(super) struct JsonFlag {
    /// Write the report as JSON; with `-` it goes to stdout, alone
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

pub(super) struct Verb {
    name: &'static str,
    pub(super) task: Task,
    pub(super) terminal: Terminal,
    json: Option<Destination>,
    /// Whether stdout carries data, and so nothing else.
    is_stdout_taken: bool,
}

impl Verb {
    /// `outputs` are the command's other files, which it may open once this has passed them.
    pub(super) fn start(
        name: &'static str,
        spec: &Spec,
        json: &JsonFlag,
        outputs: &[OutputFlag<'_>],
    ) -> Result<Self> {
        let terminal = Terminal::default();
        let task = Task::new(spec, &terminal)?;
        let outputs = [outputs, &[("--json", json.json.as_deref())]].concat();
        task.guard().writes(&outputs)?;
        let is_stdout_taken = outputs.iter().any(|&(_, path)| path == Some(Path::new("-")));
        let json = json.json.as_deref().map(Destination::open).transpose()?;
        Ok(Self { name, task, terminal, json, is_stdout_taken })
    }

    /// Shows the results before any error that came after them. `saved` is what came of saving the other outputs.
    pub(super) fn finish(
        self,
        ended: Ended<impl Json>,
        outcome: Outcome,
        screen: &Screen,
        saved: Result<()>,
    ) -> Result<Status> {
        let json_saved = self.json.map_or(Ok(()), |mut destination| {
            let document = json::document(self.name, &ended, outcome, &self.terminal.notices.all());
            even_if_unread(destination.append(&document))?;
            // The document says how the run ended, and an editor must not be left with an earlier run's.
            destination.commit(FINISHED)
        });
        for (audience, line) in &screen.lines {
            match (audience, self.is_stdout_taken) {
                (Audience::Aside, _) | (Audience::Essential, true) => note(line),
                (_, false) => print(line)?,
                (Audience::Replaceable, true) => {}
            }
        }
        let completion = ended.ending?;
        saved.and(json_saved)?;
        Ok(Status::of_outcome(outcome, completion))
    }
}
