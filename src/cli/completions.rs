use clap_complete::Shell;

use super::Status;
use super::console::print_raw;
use crate::base::error::Result;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solverlab completions bash > ~/.local/share/bash-completion/completions/solverlab"
)]
pub(super) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, mut commands: clap::Command) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut commands, "solverlab", &mut script);
        print_raw(&script).map(|()| Status::AllHeld)
    }
}
