//! Imports run one way, as `docs/architecture.md` shows.

use std::fs;
use std::path::{Path, PathBuf};

/// Top first. A module may use only those in later layers.
const LAYERS: [&[&str]; 6] =
    [&["cli"], &["report"], &["coins", "bingo"], &["harness"], &["program", "stats"], &["io"]];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn no_module_uses_one_above_or_beside_it() {
    for (depth, module) in
        LAYERS.iter().enumerate().flat_map(|(depth, layer)| layer.iter().map(move |module| (depth, module)))
    {
        for path in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)) {
            let text = fs::read_to_string(&path).unwrap();
            for forbidden in LAYERS[..=depth].concat().iter().filter(|other| *other != module) {
                assert!(
                    !text.contains(&format!("crate::{forbidden}")),
                    "{} uses {forbidden}",
                    path.display()
                );
            }
        }
    }
}
