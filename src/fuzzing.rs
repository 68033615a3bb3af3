//! Ways into the parsers, for the fuzzer in `.fuzz`. Each may refuse its text, but must not panic.

use std::path::Path;

use crate::program::Syntax;
use crate::shape::Shape;
use crate::statement::Statement;

/// A shape that is read from a statement must read back from its own text.
pub fn statement(text: &str) {
    let statement = Statement::new(text, Path::new(""));
    if let Some((read, _)) = statement.shape(&statement.sample_inputs()) {
        read.to_string().parse::<Shape>().expect("a shape reads back");
    }
}

/// So must any other shape.
pub fn shape(text: &str) {
    if let Ok(shape) = text.parse::<Shape>() {
        shape.to_string().parse::<Shape>().expect("a shape reads back");
        drop((shape.subtasks(), shape.validate("2 1\n1 2\n")));
    }
}

/// As a shard, and as a saved benchmark.
pub fn table(file: &Path) {
    let kinds = [&crate::games::TABLES[..], &[crate::workflow::bench::by_score::table::SCORE_TABLE]].concat();
    drop(crate::runs::merge::merge(&[file.to_owned()], &kinds));
    drop(crate::bench::Bench::new().load(file));
}

/// In each language of which there are mutants.
pub fn source(text: &str) {
    for syntax in [Syntax::C, Syntax::Java, Syntax::Python] {
        let unused = crate::mutation::unused::with_unused_definitions(text, syntax, [].into());
        drop((crate::mutation::mutants_of_text(text, syntax, &unused), crate::program::traced(text, syntax)));
    }
}
