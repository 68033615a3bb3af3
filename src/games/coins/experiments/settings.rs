//! The columns that say which boards a row is about.

use crate::base::error::Result;
use crate::base::io::fingerprint::digest;
use crate::base::io::row::Row;
use crate::base::io::sheet::{self, Sheet};
use crate::base::io::text::clipped;
use crate::base::parallel::Completion;
use crate::base::seed::Seed;
use crate::games::coins::source::Source;
use crate::games::coins::{Answer, Family, Limit, Size};
use crate::runs::columns::{Columns, displayed_fields};
use crate::runs::shard::Shard;

/// Every row repeats the files' names, so it gives only this many characters of them.
const FILES_LISTED: usize = 200;

#[derive(Clone, Default)]
pub(crate) struct BoardSettings {
    family: Option<Family>,
    size: Option<Size>,
    pub(crate) walls: Option<f64>,
    depth: Option<u64>,
    pub(crate) limit: Limit,
    seed: Option<Seed>,
    /// Of the whole run. For files, it is known once they have been read to the end.
    count: Option<u64>,
    files: String,
    /// Of the boards in the files, as far as they have been counted.
    digest: String,
}

impl BoardSettings {
    pub(crate) fn of(source: &Source, limit: Limit) -> Self {
        match source {
            Source::Generated { generator, count } => {
                let recipe = generator.recipe();
                Self {
                    family: Some(recipe.family),
                    size: Some(recipe.size),
                    walls: recipe.uses_walls().then_some(recipe.walls),
                    depth: recipe.depth.map(|depth| depth as u64),
                    limit,
                    seed: Some(generator.seed()),
                    count: Some(*count),
                    ..Self::default()
                }
            }
            Source::Files(files) => {
                let names: Vec<_> = files.paths.iter().map(|path| path.to_string_lossy()).collect();
                let counted = files.counted();
                Self {
                    limit,
                    count: counted.is_all.then_some(counted.boards),
                    files: clipped(&names.join(" "), FILES_LISTED),
                    digest: if counted.boards > 0 {
                        digest(&counted.fingerprint.hexadecimal())
                    } else {
                        String::new()
                    },
                    ..Self::default()
                }
            }
        }
    }

    pub(super) fn columns(&mut self, columns: &mut Columns<'_>) {
        columns.setting("family", &mut self.family);
        columns.setting("size", &mut self.size);
        columns.setting("walls", &mut self.walls);
        columns.setting("depth", &mut self.depth);
        columns.setting("limit", &mut self.limit);
        columns.setting("seed", &mut self.seed);
        columns.setting("count", &mut self.count);
        columns.setting("files", &mut self.files);
        columns.setting("digest", &mut self.digest);
    }

    /// For a table that lists boards instead of counting them.
    pub(crate) fn row(mut self) -> Row {
        let mut columns = Columns::writing(Shard::WHOLE, Completion::Complete);
        self.columns(&mut columns);
        columns.row
    }

    pub(super) fn boards_in(&self, shard: Shard) -> Option<u64> {
        let count = self.count?;
        Some(if self.files.is_empty() { shard.len(count) } else { shard.taken_from(count) })
    }

    /// Such as `rim 8x8`.
    pub(crate) fn label(&self) -> String {
        match (self.family, self.size) {
            (Some(family), Some(size)) => format!("{family} {size}"),
            _ => "files".to_owned(),
        }
    }
}

displayed_fields! {
    Answer => answer,
    Family => Sheet::parse,
    Limit => limit,
    Size => Sheet::parse,
}

fn limit(sheet: &Sheet<'_>, column: &str) -> Result<Limit> {
    match sheet::count(sheet.text(column)?).and_then(|presses| presses.try_into().ok()) {
        Some(presses) => Ok(Limit::presses(presses)),
        None => sheet.parse(column),
    }
}

fn answer(sheet: &Sheet<'_>, column: &str) -> Result<Answer> {
    let answer = sheet.real(column)?;
    if answer.fract() != 0.0 || !(answer == -1.0 || (1.0..1e6).contains(&answer)) {
        return Err(sheet.error(format!("{answer} is not an answer")));
    }
    Ok(Answer((answer > 0.0).then_some(answer as usize)))
}
