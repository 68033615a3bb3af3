//! Chooses the built-in problem. It is never guessed: the user names it, one of its solvers or one of its flags.

use crate::base::error::{Error, Result, error};
use crate::base::io::text::shown;
use crate::base::named::named_enum;
use crate::games::coins::{Limit, Recipe, TwoCoins};
use crate::problem::Spec;
use crate::problem::suite::nearby::suites_beside;
use crate::program::Runnable;
use crate::program::sys::shell_word;

named_enum! {
    /// A problem that needs no description.
    pub(super) enum BuiltIn as "problem" {
        /// Two Coins
        Coins = "coins",
    }
}

/// What a command line says of Two Coins.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    /// By `--problem`, by a solver's name, or by a flag that asks for kinds of board.
    pub(super) is_named: bool,
    pub(super) limit: Option<Limit>,
    pub(super) recipe: Option<Recipe>,
}

/// What a verb needs of a problem.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    Cases,
    Inputs,
    InputsAndReference,
}

impl Choice {
    /// The rules, if Two Coins is chosen.
    pub(super) fn coins(self) -> Option<TwoCoins> {
        let is_chosen = self.is_named || self.limit.is_some() || self.recipe.is_some();
        is_chosen.then(|| TwoCoins::new(self.limit.unwrap_or_default()))
    }

    /// Fills in the spec if Two Coins is chosen, and refuses one that is left with no problem at all.
    pub(super) fn apply(self, spec: &mut Spec, need: Need, programs: &[Runnable]) -> Result<()> {
        match self.coins() {
            Some(coins) => coins.fill_in(spec, self.recipe),
            None if spec.gives_inputs() => Ok(()),
            None => Err(no_problem(need, programs)),
        }
    }
}

pub(super) fn no_problem(need: Need, programs: &[Runnable]) -> Error {
    let reference = if need == Need::InputsAndReference { " --ref PROGRAM" } else { "" };
    let mut ways = Vec::new();
    for suite in suites_beside(programs) {
        ways.push((
            format!("--suite {}{reference}", shell_word(&shown(&suite))),
            "the cases beside the program",
        ));
    }
    ways.push((format!("--suite PATH{reference}"), "a folder or zip of cases, or a problem package"));
    ways.push((format!("--statement FILE{reference}"), "the problem's statement"));
    if need != Need::Cases {
        ways.push((format!("--gen PROGRAM{reference}"), "a program that prints an input"));
        ways.push((format!("--shape PATH{reference}"), "a shape file, or example inputs"));
    }
    ways.push((format!("--problem {}", BuiltIn::Coins), "Two Coins, which is built in"));
    let width = ways.iter().map(|(flags, _)| flags.chars().count()).max().unwrap_or(0);
    let lines: String = ways.iter().map(|(flags, what)| format!("\n  {flags:width$}  {what}")).collect();
    error!(Usage, "no problem is given. Add one of these:{lines}")
}
