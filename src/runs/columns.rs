//! Lets one list of columns both write a row and read one.

use std::fmt::Display;

use super::shard::Shard;
use crate::base::error::{Error, Result};
use crate::base::io::row::{Row, guarded, unguarded};
use crate::base::io::sheet::{self, Sheet};
use crate::base::parallel::Completion;
use crate::base::seed::Seed;

/// A value that a cell can hold.
pub(crate) trait Field: Sized {
    fn write(&self) -> String;
    fn read(sheet: &Sheet<'_>, column: &str) -> Result<Self>;
}

/// One row, as a schema goes through it. With a sheet, each field is read from there before it is written.
pub(crate) struct Columns<'a> {
    sheet: Option<&'a Sheet<'static>>,
    pub(crate) row: Row,
    /// The cells that must be the same in every shard.
    pub(crate) settings: Row,
    /// The cells that tell this row from others with the same settings.
    pub(crate) key: Row,
    pub(crate) shard: Shard,
    pub(crate) completion: Completion,
    pub(crate) error: Option<Error>,
}

impl<'a> Columns<'a> {
    pub(crate) fn writing(shard: Shard, completion: Completion) -> Self {
        let (row, settings, key) = Default::default();
        Self { sheet: None, row, settings, key, shard, completion, error: None }
    }

    pub(crate) fn reading(sheet: &'a Sheet<'static>) -> Self {
        Self { sheet: Some(sheet), ..Self::writing(Shard::WHOLE, Completion::Complete) }
    }

    pub(crate) fn field<T: Field>(&mut self, column: &'static str, field: &mut T) {
        match self.sheet.map(|sheet| T::read(sheet, column)) {
            Some(Ok(value)) => *field = value,
            Some(Err(error)) => drop(self.error.get_or_insert(error)),
            None => {}
        }
        self.row.push(column, field.write());
    }

    /// Every table has all its settings, though some may be empty.
    pub(crate) fn setting(&mut self, column: &'static str, field: &mut impl Field) {
        if self.sheet.is_some_and(|sheet| !sheet.has(column)) {
            self.refuse(format_args!("the column {column} is missing"));
        }
        self.field(column, field);
        self.settings.push(column, field.write().trim());
    }

    pub(crate) fn key(&mut self, column: &'static str, field: &mut impl Field) {
        self.field(column, field);
        self.key.push(column, field.write());
    }

    /// A column that follows from the others, and so is never read.
    pub(crate) fn derived(&mut self, column: &'static str, value: impl FnOnce() -> Option<String>) {
        let value = if self.sheet.is_none() { value() } else { None };
        self.row.push(column, value.unwrap_or_default());
    }

    pub(crate) fn shard(&mut self) {
        let Shard { mut number, mut of } = self.shard;
        self.field("shard", &mut number);
        self.field("shards", &mut of);
        match Shard::new(number, of) {
            Some(shard) => self.shard = shard,
            None => self.refuse("shard must be from 1 to shards"),
        }
    }

    pub(crate) fn status(&mut self) {
        let mut completion = self.completion;
        self.field("status", &mut completion);
        self.completion = completion;
    }

    /// The table's version. One without this column is of version 1.
    pub(crate) fn format(&mut self, newest: u64) {
        let mut format = Some(newest);
        self.field("format", &mut format);
        if format > Some(newest) {
            self.refuse("this table was written by a later release of solverlab");
        }
    }

    fn refuse(&mut self, cause: impl Display) {
        if let Some(sheet) = self.sheet {
            self.error.get_or_insert(sheet.error(cause.to_string()));
        }
    }
}

/// A number that is written with `DECIMALS` decimals.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fixed<const DECIMALS: usize>(pub(crate) f64);

impl<const DECIMALS: usize> Field for Fixed<DECIMALS> {
    fn write(&self) -> String {
        format!("{:.DECIMALS$}", self.0)
    }

    fn read(sheet: &Sheet<'_>, column: &str) -> Result<Self> {
        sheet.real(column).map(Self)
    }
}

/// An empty cell is `None`, and so is that of a column which an older table lacks.
impl<T: Field> Field for Option<T> {
    fn write(&self) -> String {
        self.as_ref().map(T::write).unwrap_or_default()
    }

    fn read(sheet: &Sheet<'_>, column: &str) -> Result<Self> {
        if sheet.is_filled(column)? { T::read(sheet, column).map(Some) } else { Ok(None) }
    }
}

/// Someone else's text.
impl Field for String {
    fn write(&self) -> String {
        guarded(self)
    }

    fn read(sheet: &Sheet<'_>, column: &str) -> Result<Self> {
        Ok(unguarded(sheet.text(column)?).to_owned())
    }
}

/// Fields that are written as they display, each with its way of being read.
macro_rules! displayed_fields {
    ($($type:ty => $read:expr,)+) => {$(
        impl $crate::runs::columns::Field for $type {
            fn write(&self) -> String {
                self.to_string()
            }

            fn read(sheet: &$crate::base::io::sheet::Sheet<'_>, column: &str) -> $crate::base::error::Result<Self> {
                $read(sheet, column)
            }
        }
    )+};
}
pub(crate) use displayed_fields;

displayed_fields! {
    u64 => Sheet::count,
    u8 => small_count,
    f64 => Sheet::real,
    Seed => seed,
    Completion => Sheet::parse,
}

fn small_count(sheet: &Sheet<'_>, column: &str) -> Result<u8> {
    sheet.count(column)?.try_into().map_err(|_| sheet.error(format!("{column} is out of range")))
}

/// A seed may be larger than any count.
fn seed(sheet: &Sheet<'_>, column: &str) -> Result<Seed> {
    sheet::count(sheet.text(column)?).map_or_else(|| sheet.count(column), Ok).map(Seed)
}

/// A derived number.
pub(crate) fn decimals(value: f64, digits: usize) -> Option<String> {
    Some(format!("{value:.digits$}"))
}
