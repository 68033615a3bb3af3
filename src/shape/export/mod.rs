//! Writes a shape as a Python program for its owner to finish: a validator, or a checker.

mod expressions;
mod reading;
mod rules;
#[cfg(test)]
mod tests;

use super::form::Shape;
use crate::base::named::named_enum;
use expressions::string;

/// Top-level definitions, with two blank lines between them. The first part is a docstring, the imports and `T`.
const HELPERS: &str = include_str!("helpers.py");

named_enum! {
    /// What an exported program is for.
    pub(crate) enum Export as "program" {
        /// It reads an input, and exits with 42 if that is legal
        Validator = "validator",
        /// It is given INPUT OUTPUT ANSWER, and exits with 0 if the output is right
        Checker = "checker",
    }
}

const NAMES_NOTE: &str = "    # Within a repeat, x is the latest value. After it, all_x lists them.\n";

impl Shape {
    /// A validator gets a marked place for each of `open_points`, which the shape does not check.
    pub(crate) fn exported(&self, export: Export, open_points: &[String]) -> String {
        let mut reading = reading::statements(self);
        if reading.contains("all_") {
            reading += NAMES_NOTE;
        }
        let (purpose, main) = match export {
            Export::Validator => (
                "Exits with 42 if the input on stdin is legal, and with 43 if it is not.",
                validator(&reading, open_points),
            ),
            Export::Checker => (
                "Is given INPUT OUTPUT ANSWER. Exits with 0 if the output is right, and with 1 if it is not.",
                checker(&reading),
            ),
        };
        format!(
            "#!/usr/bin/env python3\n\"\"\"{purpose}\"\"\"\n\n{}\n\n\nif __name__ == \"__main__\":\n    main()\n",
            with_helpers(&main)
        )
    }
}

fn validator(reading: &str, open_points: &[String]) -> String {
    let mut main =
        format!("def main() -> None:\n    given = Reader(sys.stdin.buffer.read(), exit_code=43)\n{reading}");
    for point in open_points {
        main += "\n    # TODO: replace the next line with a check, as given.require(CONDITION, \"what it says\").\n";
        main += &format!("    unfinished({})\n", string(point));
    }
    main + "    sys.exit(42)"
}

fn checker(reading: &str) -> String {
    format!(
        r#"def main() -> None:
    # Exit code 3 says that the fault is the jury's.
    given = Reader(Path(sys.argv[1]).read_bytes(), exit_code=3)
{reading}
    output = read_words(sys.argv[2], exit_code=1)
    answer = read_words(sys.argv[3], exit_code=3)
    # TODO: replace the next line with a check of the output, such as:
    #     x = output.integer("x", 0, 100)
    #     output.require(x % 2 == 0, "x is even")
    # Read the answer in the same way, if it tells whether there is a solution or how good one can be.
    unfinished(f"how to check {{output.next_line()[:5]}} against {{answer.next_line()[:5]}}")
    output.end()"#
    )
}

/// `main`, after the definitions and imports that it needs.
fn with_helpers(main: &str) -> String {
    let (header, definitions) = HELPERS.split_once("\n\n\n").unwrap_or_default();
    let definitions: Vec<&str> = definitions.trim_end().split("\n\n\n").collect();
    let mut is_needed = vec![false; definitions.len()];
    let mut code = main.to_owned();
    while let Some(index) =
        (0..definitions.len()).find(|&index| !is_needed[index] && names(&code, name_of(definitions[index])))
    {
        is_needed[index] = true;
        code += definitions[index];
    }
    let needed = definitions
        .iter()
        .zip(is_needed)
        .filter_map(|(definition, is_needed)| is_needed.then_some(*definition));
    let parts: Vec<&str> = needed.chain([main]).collect();
    format!("{}\n\n\n{}", imports(header, &code), parts.join("\n\n\n"))
}

/// Of a function or a class.
fn name_of(definition: &str) -> &str {
    definition.split([' ', '(', ':']).nth(1).unwrap_or_default()
}

/// Whether the code calls it, or takes something from it.
fn names(code: &str, name: &str) -> bool {
    code.match_indices(name).any(|(start, _)| {
        let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        !code[..start].ends_with(is_in_word)
            && code[start + name.len()..].starts_with(['(', '.', '[', ']', ':'])
    })
}

/// Those lines of the header that the code needs.
fn imports(header: &str, code: &str) -> String {
    let type_variable = header.lines().last().filter(|_| code.contains("[T]")).unwrap_or_default();
    let code = format!("{code}{type_variable}");
    let mut lines = Vec::new();
    for (start, imported) in header.lines().filter_map(|line| line.split_once("import ")) {
        let used: Vec<&str> = imported.split(", ").filter(|name| names(&code, name)).collect();
        lines.extend((!used.is_empty()).then(|| format!("{start}import {}", used.join(", "))));
    }
    format!("{}\n\n{type_variable}", lines.join("\n")).trim_end().to_owned()
}
