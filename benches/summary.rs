//! Ends `cargo bench` with the other benchmarks' ratios on one screen, and in one CSV file.

use std::path::Path;

use solverlab::bench::Bench;

fn main() -> Result<(), solverlab::Error> {
    let (folder, mut all) = (Path::new(env!("CARGO_TARGET_TMPDIR")), Bench::new());
    for table in ["bench-coins.csv", "bench-bingo.csv"].map(|name| folder.join(name)) {
        // A filter may have left one without a row.
        if table.metadata().is_ok_and(|file| file.len() > 1) {
            all.load(table)?;
        }
    }
    let path = folder.with_file_name("bench.csv");
    all.save(&path)?;
    println!("{all}\n\nSaved in {}.", path.display());
    Ok(())
}
