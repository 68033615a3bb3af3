//! The flags that set bingo's rules.

use clap::Args;

use crate::base::error::Result;
use crate::cli::flags::choice;
use crate::games::bingo::record::RuleOverrides;
use crate::games::bingo::{Cards, Check, Rules, Ties};

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// Lines that finish a card, from 1 to 12 [default: 5]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=12))]
    lines: Option<u8>,
    /// When lines are counted [default: round]
    #[arg(long, value_name = "WHEN", value_parser = choice::<Check>())]
    check: Option<Check>,
    /// Who wins if both cards finish at one count [default: first]
    #[arg(long, value_name = "WHO", value_parser = choice::<Ties>())]
    ties: Option<Ties>,
    /// What a player may see [default: open]
    #[arg(long, value_name = "WHAT", value_parser = choice::<Cards>())]
    cards: Option<Cards>,
}

impl RuleFlags {
    pub(super) fn overrides(&self) -> RuleOverrides {
        RuleOverrides { lines: self.lines, check: self.check, ties: self.ties, cards: self.cards }
    }

    pub(super) fn rules(&self) -> Result<Rules> {
        // The parser has checked the lines, so only the tie rule can be refused.
        let rules = self.overrides().over(Rules::default());
        rules.map_err(|error| error.with_advice("--ties caller needs --check call"))
    }
}
