//! Reads enough of a Java source to name its file, its main class and the files that it may need.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::scan::{Syntax, scan};

/// What `javac` and `java` must be told.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Outline {
    /// The public type's name, which `javac` demands as the file's.
    pub(super) file_stem: String,
    /// The class with `main`, package and all.
    pub(super) main_class: Option<String>,
    pub(super) package: Vec<String>,
}

/// `saved_as` is the name of its file, without the extension.
pub(super) fn outline(source: &str, saved_as: &str) -> Outline {
    let tokens = tokens(source);
    let (mut package, mut public_type) = (Vec::new(), None);
    // For each open brace, the type whose body it opens, if any.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    let mut main_classes = Vec::new();

    for at in 0..tokens.len() {
        let follows_dot = at > 0 && tokens[at - 1] == ".";
        match tokens[at..] {
            ["package", ref rest @ ..] if scopes.is_empty() => {
                package = rest
                    .iter()
                    .take_while(|&&token| token != ";")
                    .step_by(2)
                    .map(|&part| part.to_owned())
                    .collect();
            }
            ["public", ..] => is_public = true,
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..] if !follows_dot => {
                declared = Some(name);
                if is_public && scopes.is_empty() {
                    public_type = Some(name);
                }
            }
            ["{", ..] => scopes.push(declared.take()),
            ["}", ..] => {
                scopes.pop();
                is_public &= declared.is_some();
            }
            ["void", "main", "(", ref rest @ ..] => {
                let takes_arguments =
                    rest.iter().take_while(|&&token| token != ")").any(|&token| token == "String");
                main_classes
                    .push((takes_arguments, scopes.iter().flatten().copied().collect::<Vec<_>>().join("$")));
            }
            _ => {}
        }
    }
    let rank = |(takes_arguments, class): &(bool, String)| {
        (*takes_arguments, Some(class.as_str()) == public_type, class == saved_as, class == "Main")
    };
    // A method outside any class belongs to one that is named after the file.
    let is_bare = main_classes.iter().any(|(_, class)| class.is_empty());
    let class = if is_bare {
        Some("Main".to_owned())
    } else {
        main_classes.into_iter().rev().max_by_key(rank).map(|(_, class)| class)
    };
    let main_class = class.map(|class| [&package[..], &[class]].concat().join("."));
    Outline { file_stem: public_type.filter(|_| !is_bare).unwrap_or("Main").to_owned(), main_class, package }
}

/// Each file in which `javac` might look for a name that the source uses.
pub(super) fn files_mentioned(source: &str) -> Vec<PathBuf> {
    let tokens = tokens(source);
    let is_name = |token: &str| token.starts_with(|c: char| c.is_alphabetic() || c == '_');
    // The source's own package, and those from which it imports everything.
    let (mut packages, mut files) = (BTreeSet::from([PathBuf::new()]), BTreeSet::new());
    let (mut qualified, mut is_package) = (PathBuf::new(), false);
    for (at, &token) in tokens.iter().enumerate() {
        let follows_dot = at > 0 && tokens[at - 1] == ".";
        if is_name(token) {
            if !follows_dot {
                (qualified, is_package) = (PathBuf::new(), at > 0 && tokens[at - 1] == "package");
            }
            qualified.push(token);
            files.insert(qualified.clone());
        } else if token == "*" && follows_dot || token == ";" && is_package {
            packages.insert(qualified.clone());
        }
    }
    packages
        .iter()
        .flat_map(|package| files.iter().map(|file| package.join(file).with_extension("java")))
        .collect()
}

fn tokens(source: &str) -> Vec<&str> {
    scan(source, Syntax::Java).iter().map(|token| token.text).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_and_the_main_class_are_found() {
        const MAIN: &str = "public static void main(String[] a) { char c = '{'; String s = \"\\\"}\"; }";
        for (source, file_stem, main_class) in [
            (format!("class Solution {{ {MAIN} }}"), "Main", "Solution"),
            (format!("class Adder {{ {MAIN} }} class Saved {{ {MAIN} }}"), "Main", "Saved"),
            ("record P(int x) {} void main() { IO.println(3); }".to_owned(), "Main", "Main"),
            (
                format!("package 백준.gold; /* public class No */ public final class 두동전 {{ {MAIN} }}"),
                "두동전",
                "백준.gold.두동전",
            ),
            (format!("class P {{ public int x; }}\n// class Q\nclass R {{ {MAIN} }}"), "Main", "R"),
            (format!("class A {{ {MAIN} }} public class B {{ static class C {{ }} {MAIN} }}"), "B", "B"),
            (format!("public class A {{ Object o = A.class; static class B {{ {MAIN} }} }}"), "A", "A$B"),
        ] {
            let found = outline(&source, "Saved");
            assert_eq!(
                (found.file_stem.as_str(), found.main_class.as_deref()),
                (file_stem, Some(main_class))
            );
        }
    }
}
