//! Keeps inputs and outputs. Which ones matter is known only at the end, and a second run might give other outputs.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::{Context, Result};
use crate::base::io::atomic_folder::AtomicFolder;
use crate::base::io::checksum::checksum;
use crate::base::io::plain_file::write_with_folders;
use crate::base::io::temporary::Temporary;
use crate::base::io::text::printable;
use crate::program::{Runnable, sys};

/// Says whose outputs have which number. By this file a folder of kept cases is known.
const CONTESTANTS: &str = "contestants.txt";

/// Holds every input and output of the run.
pub(super) struct Spool {
    scratch: Temporary,
    destination: PathBuf,
    /// The content of [`CONTESTANTS`].
    contestants: String,
}

/// A group's name and a case's.
pub(super) type CaseName<'a> = (&'a str, &'a str);

pub(crate) struct Kept {
    pub(crate) folder: String,
    pub(crate) cases: usize,
    /// Cases that were played before the run was resumed.
    pub(crate) missing: usize,
}

impl Spool {
    /// Refuses at once a folder that holds anything but the cases that an earlier run kept.
    pub(super) fn for_folder(destination: &Path, programs: &[Runnable]) -> Result<Self> {
        AtomicFolder::create(destination, CONTESTANTS)?;
        let line = |(number, program): (usize, &Runnable)| format!("{number} {}\n", printable(&program.name));
        let contestants = (1..).zip(programs).map(line).collect();
        Ok(Self { scratch: Temporary::scratch()?, destination: destination.to_owned(), contestants })
    }

    fn folder_of(&self, (group, case): CaseName<'_>) -> PathBuf {
        self.scratch.path().join(checksum(format!("{group}\n{case}").as_bytes()))
    }

    pub(super) fn add(
        &self,
        case: CaseName<'_>,
        input: &[u8],
        contestant: usize,
        output: &[u8],
    ) -> Result<()> {
        let folder = self.folder_of(case);
        // The baseline runs on every case.
        if contestant == 0 {
            write_with_folders(&folder.join("in"), input)?;
        }
        write_with_folders(&folder.join(format!("{}.out", contestant + 1)), output)
    }

    /// Saves each of these as `CASE.in`, with `CASE.1.out` for the first contestant's output, and so on. They replace an earlier run's.
    pub(super) fn save(&self, cases: &BTreeSet<CaseName<'_>>) -> Result<Kept> {
        let mut folder = AtomicFolder::create(&self.destination, CONTESTANTS)?;
        folder.add(CONTESTANTS, self.contestants.as_str());
        let has_groups = cases.first().map(|first| first.0) != cases.last().map(|last| last.0);
        let mut kept = Kept { folder: self.destination.display().to_string(), cases: 0, missing: 0 };
        for &(group, case) in cases {
            let Ok(files) = fs::read_dir(self.folder_of((group, case))) else {
                kept.missing += 1;
                continue;
            };
            let name = if has_groups { format!("{group}-{case}") } else { case.to_owned() };
            let name = name.replace(|letter: char| !letter.is_alphanumeric() && !"=_".contains(letter), "-");
            for file in files.flatten() {
                let content = fs::read(file.path()).cannot("read", file.path())?;
                folder.add(format!("{name}.{}", file.file_name().display()), content);
            }
            kept.cases += 1;
        }
        // A resumed run that had nothing left to do must not empty the folder that its first part filled.
        if kept.cases > 0 || kept.missing == 0 {
            folder.commit(sys::exchange)?;
        }
        Ok(kept)
    }
}
