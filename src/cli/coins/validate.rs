use std::path::PathBuf;

use crate::base::error::{ErrorKind, Result};
use crate::base::io::input::open_input;
use crate::base::io::text::counted;
use crate::base::parallel::Completion;
use crate::cli::Status;
use crate::cli::console::print;
use crate::games::coins::validate::validate;
use crate::problem::suite::inputs_or_itself;

/// Check that files are in exact judge format, and name each one's first departure from it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab coins validate tests/*.in")]
pub(in crate::cli) struct Validate {
    /// Files of boards, or folders of .in files; `-` is stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Validate {
    pub(super) fn run(self) -> Result<Status> {
        let files =
            self.files.iter().map(|path| inputs_or_itself(path)).collect::<Result<Vec<_>>>()?.concat();
        let (mut valid, mut boards) = (0, 0);
        for path in &files {
            let (name, input) = open_input(path)?;
            match validate(&name, input) {
                Ok(count) => (valid, boards) = (valid + 1, boards + count),
                Err(departure) if departure.kind() == ErrorKind::Input => print(departure)?,
                Err(error) => return Err(error),
            }
        }
        print(format_args!(
            "{valid} of {} in exact judge format, with {}",
            counted(files.len(), "file"),
            counted(boards, "board")
        ))?;
        Ok(Status::of(valid == files.len(), Completion::Complete))
    }
}
