//! The `solverlab` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    solverlab::cli::App::new().run()
}
