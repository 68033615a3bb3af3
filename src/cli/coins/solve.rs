use std::io::{BufWriter, IsTerminal, Write, stdout};
use std::path::PathBuf;

use crate::base::error::{Context, Result};
use crate::cli::flags::LimitFlag;
use crate::cli::{App, Status};
use crate::games::coins::DEFAULT_SOLVER;
use crate::games::coins::files::read_all;
use crate::games::coins::screens::boards::{draw_presses, write_answer};

/// Print the answer to each board, one a line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab coins solve board.in --moves --limit none")]
pub(in crate::cli) struct Solve {
    /// Files of one board or many; `-` is stdin
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// One of {solvers}
    #[arg(long, value_name = "NAME", default_value = DEFAULT_SOLVER.name())]
    solver: String,
    /// Print the presses after the answer, as U, D, L and R
    #[arg(long)]
    moves: bool,
    /// Draw the board after each press
    #[arg(long)]
    show: bool,
    #[command(flatten)]
    limit: LimitFlag,
}

impl Solve {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        let solver = app.solver_named(&self.solver)?;
        let buffer = if stdout().is_terminal() { 0 } else { 64 << 10 };
        let (mut out, mut text) = (BufWriter::with_capacity(buffer, stdout().lock()), String::new());
        for board in read_all(self.files.clone()) {
            let board = board?;
            text.clear();
            let solution = solver.solve(&self.limit.problem(), &board);
            write_answer(&solution, self.moves, &mut text);
            if self.show {
                draw_presses(&board, &solution, &mut text);
            }
            out.write_all(text.as_bytes()).cannot("write to", "standard output")?;
        }
        out.flush().cannot("write to", "standard output")?;
        Ok(Status::AllHeld)
    }
}
