//! What an experiment must provide.

use super::columns::Columns;
use super::shard::Shard;
use crate::base::error::Result;
use crate::base::io::row::Row;
use crate::base::parallel::Completion;

/// Takes the tally of each further batch of cases, in order.
pub(crate) type Sink<'a, T> = &'a mut (dyn FnMut(T) -> Result<()> + Send);

/// Numbered cases under one set of settings.
pub(crate) trait Experiment: Sync {
    type Tally: Tally;

    fn settings(&self) -> <Self::Tally as Tally>::Settings;

    /// The `digest` that 0.3.0 wrote for this same run, which left out the programs' headers and modules.
    fn older_digest(&self) -> Option<String> {
        None
    }

    /// The tally of no cases.
    fn empty_tally(&self) -> Self::Tally {
        Self::Tally::default()
    }

    /// Passes over the cases that an earlier run counted, where that takes reading them.
    fn skip(&self, _shard: Shard, _done: &Self::Tally, _completion: Completion) -> Result<()> {
        Ok(())
    }

    /// Runs the shard's cases that follow those in `done`.
    fn run(&self, shard: Shard, done: &Self::Tally, sink: Sink<'_, Self::Tally>) -> Result<Completion>;

    /// Any last work on the whole tally.
    fn conclude(&self, _tally: &mut Self::Tally) -> Result<()> {
        Ok(())
    }
}

/// Counts that add up, and the table that holds them.
pub(crate) trait Tally: Clone + Default + Send {
    /// The command that writes the table.
    const COMMAND: &'static str;
    /// A column that tells its table from the other experiments'.
    const SIGNATURE: &'static str;

    type Settings: Clone + Default + Send;
    /// The counts of one row.
    type Entry: Default;

    /// The schema: it lists the columns in order, both for writing a row and for reading one.
    fn columns(settings: &mut Self::Settings, entry: &mut Self::Entry, columns: &mut Columns<'_>);

    /// `series` is how many the table has, on which a verdict may depend.
    fn entries(&self, series: usize) -> Vec<Self::Entry>;

    /// The tally of some rows, or why they are not one.
    fn from_entries(entries: Vec<Self::Entry>) -> Result<Self, String>;

    /// A merged run, for the terminal.
    fn text(series: &[Series<Self>]) -> String;

    /// Adds the tally of other cases.
    fn add(&mut self, other: Self);

    /// How many cases it has counted.
    fn cases(&self) -> u64;

    /// How many a whole shard has, if the settings tell.
    fn cases_due(&self, settings: &Self::Settings, shard: Shard) -> Option<u64>;

    /// What it counts for and `other` does not, such as "the contestant a.cpp".
    fn missing_from(&self, _other: &Self) -> Option<String> {
        None
    }

    /// False if the counts show a fault.
    fn holds(&self) -> bool {
        true
    }
}

/// One experiment's results.
#[derive(Clone)]
pub(crate) struct Series<T: Tally> {
    pub(crate) settings: T::Settings,
    pub(crate) tally: T,
    pub(crate) completion: Completion,
}

impl<T: Tally> Series<T> {
    /// The settings as they are written.
    pub(crate) fn setting_cells(&self) -> Row {
        let mut columns = Columns::writing(Shard::WHOLE, self.completion);
        T::columns(&mut self.settings.clone(), &mut T::Entry::default(), &mut columns);
        columns.settings
    }
}
