//! Pairs inputs with their answers, whatever the layout.
//!
//! There is one rule. Two files are a case if their paths have the same words, except that the first may
//! have words that mean "input" where the second has words that mean "answer". The closest match wins.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::base::error::{Result, error};
use crate::base::io::text::shown;
use crate::base::io::walk::has_extension;
use crate::program::is_source;

const INPUT_WORDS: [&str; 7] = ["in", "inp", "input", "inputs", "stdin", "i", "dat"];
const ANSWER_WORDS: [&str; 24] = [
    "ans",
    "answer",
    "answers",
    "out",
    "outp",
    "oup",
    "output",
    "outputs",
    "stdout",
    "sol",
    "solution",
    "solutions",
    "res",
    "result",
    "results",
    "exp",
    "expect",
    "expected",
    "correct",
    "ok",
    "a",
    "o",
    "ou",
    "ref",
];

/// Words that only an input's path may have, but that do not make a file an input.
const TEST_WORDS: [&str; 8] = ["test", "tests", "case", "cases", "testcase", "data", "q", "question"];

/// What may lie beside cases and is never one.
const OTHER_EXTENSIONS: [&str; 13] =
    ["h", "md", "yaml", "yml", "csv", "json", "desc", "hint", "png", "pdf", "tex", "sh", "zip"];

/// Paths are relative to the suite's folder.
#[derive(Debug, Default)]
pub(super) struct Pairs {
    /// Each input with its answer.
    pub(super) cases: Vec<(PathBuf, PathBuf)>,
    /// Files that look like inputs, and have no answer.
    pub(super) lone_inputs: Vec<PathBuf>,
    /// Other files that look like part of a case.
    pub(super) strays: Vec<PathBuf>,
    /// Whatever else might hold an input.
    pub(super) others: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Input,
    Answer,
}

struct Name<'a> {
    path: &'a Path,
    words: Vec<String>,
    /// What its extension says, `.txt` aside.
    extension: Option<Role>,
}

/// How poor a match is. Earlier fields matter more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    has_no_input_word: bool,
    differs_before_extension: bool,
    words_skipped: usize,
}

fn role(word: &str) -> Option<Role> {
    let word = word.to_lowercase();
    if INPUT_WORDS.contains(&&*word) {
        Some(Role::Input)
    } else {
        ANSWER_WORDS.contains(&&*word).then_some(Role::Answer)
    }
}

/// Runs of digits and of letters, in lower case. A capital after a small letter starts a word, and `txt` is none.
fn words(path: &Path) -> Vec<String> {
    let letters: Vec<char> = path.to_string_lossy().chars().collect();
    let continues = |a: &char, b: &char| {
        a.is_numeric() && b.is_numeric()
            || a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    let runs = letters.chunk_by(continues).filter(|run| run[0].is_alphanumeric());
    runs.map(|run| run.iter().collect::<String>().to_lowercase()).filter(|word| word != "txt").collect()
}

/// The [pattern](Name::pattern) of a path's name.
pub(super) fn pattern_of(path: &Path) -> Vec<String> {
    Name::of(path).pattern().into_iter().map(str::to_owned).collect()
}

fn without_txt(path: &Path) -> PathBuf {
    if has_extension(path, "txt") { path.with_extension("") } else { path.to_owned() }
}

/// Whether a folder's name says that it holds answers.
pub(super) fn names_answers(folder: &Path) -> bool {
    Name::of(Path::new(folder.file_name().unwrap_or_default())).role() == Some(Role::Answer)
}

/// A case's name: its input's path, less any extension that only says what it is.
pub(super) fn case_name(input: &Path) -> PathBuf {
    let path = without_txt(input);
    if Name::of(input).extension == Some(Role::Input) { path.with_extension("") } else { path }
}

impl<'a> Name<'a> {
    fn of(path: &'a Path) -> Self {
        let extension =
            without_txt(path).extension().and_then(|extension| role(&extension.to_string_lossy()));
        Self { path, words: words(path), extension }
    }

    /// The words that its partner must have too.
    fn skeleton(&self) -> Vec<&str> {
        self.words
            .iter()
            .map(String::as_str)
            .filter(|word| role(word).is_none() && !TEST_WORDS.contains(word))
            .collect()
    }

    /// Its words with the numbers blanked, which the other cases of its suite are likely to share.
    fn pattern(&self) -> Vec<&str> {
        self.words.iter().map(|word| if word.starts_with(char::is_numeric) { "" } else { word }).collect()
    }

    /// What its extension says, or else its last word that is more than a letter.
    fn role(&self) -> Option<Role> {
        self.extension
            .or_else(|| self.words.iter().rev().filter(|word| word.len() > 1).find_map(|word| role(word)))
    }

    fn distance_to_answer(&self, answer: &Self) -> Option<Distance> {
        if self.extension == Some(Role::Answer) || answer.extension == Some(Role::Input) {
            return None;
        }
        let (mut ours, mut theirs) = (&self.words[..], &answer.words[..]);
        let (mut input_words, mut answer_words, mut test_words) = (0, 0, 0);
        while !ours.is_empty() || !theirs.is_empty() {
            match (ours.first(), theirs.first()) {
                (Some(a), Some(b)) if a == b => (ours, theirs) = (&ours[1..], &theirs[1..]),
                (Some(a), _) if role(a) == Some(Role::Input) => {
                    (ours, input_words) = (&ours[1..], input_words + 1)
                }
                (_, Some(b)) if role(b) == Some(Role::Answer) => {
                    (theirs, answer_words) = (&theirs[1..], answer_words + 1)
                }
                (Some(a), _) if TEST_WORDS.contains(&&**a) => {
                    (ours, test_words) = (&ours[1..], test_words + 1)
                }
                _ => return None,
            }
        }
        // A lone letter is too weak a sign, unless it is the extension or the input is known for one.
        let is_clear = input_words > 0 || answer.role() == Some(Role::Answer);
        (answer_words > 0 && is_clear).then(|| Distance {
            has_no_input_word: self.role() != Some(Role::Input) && input_words == 0,
            differs_before_extension: self.path.with_extension("") != answer.path.with_extension(""),
            words_skipped: input_words + answer_words + test_words,
        })
    }
}

/// Pairs `files`, and keeps their order. With `only`, other inputs' ambiguities are of no account.
pub(super) fn pair(files: &[PathBuf], only: Option<&Path>) -> Result<Pairs> {
    let may_be_data = |path: &&PathBuf| {
        !is_source(path) && !OTHER_EXTENSIONS.iter().any(|other| has_extension(path, other))
    };
    let names: Vec<Name<'_>> = files.iter().filter(may_be_data).map(|path| Name::of(path)).collect();
    // An `.out` beside an `.ans` is some program's output.
    let with_ans: HashSet<PathBuf> =
        files.iter().filter(|file| has_extension(file, "ans")).map(|file| file.with_extension("")).collect();
    let is_output =
        |name: &Name<'_>| has_extension(name.path, "out") && with_ans.contains(&name.path.with_extension(""));
    let mut alike = HashMap::<Vec<&str>, Vec<usize>>::new();
    for (at, name) in names.iter().enumerate() {
        alike.entry(name.skeleton()).or_default().push(at);
    }
    let mut matches = BTreeMap::<Distance, Vec<[usize; 2]>>::new();
    for (input, name) in names.iter().enumerate() {
        for &answer in &alike[&name.skeleton()] {
            if let Some(distance) = name.distance_to_answer(&names[answer])
                && !is_output(&names[answer])
            {
                matches.entry(distance).or_default().push([input, answer]);
            }
        }
    }

    // For each file that is taken, its pair.
    let mut taken = HashMap::<usize, [usize; 2]>::new();
    for mut equally_close in matches.into_values() {
        equally_close.retain(|pair| !pair.iter().any(|file| taken.contains_key(file)));
        for pair in equally_close {
            match pair.iter().find_map(|file| taken.get(file)) {
                None => taken.extend(pair.map(|file| (file, pair))),
                Some(&rival)
                    if only
                        .is_none_or(|only| [pair, rival].iter().any(|pair| names[pair[0]].path == only)) =>
                {
                    return Err(ambiguity(&names, pair, rival));
                }
                Some(_) => {}
            }
        }
    }

    let pattern_roles: HashMap<_, _> = taken
        .values()
        .flat_map(|&[input, answer]| {
            [(names[input].pattern(), Role::Input), (names[answer].pattern(), Role::Answer)]
        })
        .collect();
    let inputs: HashSet<usize> = taken.values().map(|&[input, _]| input).collect();
    let mut pairs = Pairs::default();
    for (at, name) in names.iter().enumerate() {
        let path = name.path.to_owned();
        match (taken.get(&at), name.role().or(pattern_roles.get(&name.pattern()).copied())) {
            (Some(&[_, answer]), _) if inputs.contains(&at) => {
                pairs.cases.push((path, names[answer].path.to_owned()))
            }
            (Some(_), _) => {}
            (None, Some(Role::Input)) => pairs.lone_inputs.push(path),
            (None, Some(Role::Answer)) => pairs.strays.push(path),
            (None, None) => pairs.others.push(path),
        }
    }
    Ok(pairs)
}

fn ambiguity(names: &[Name<'_>], one: [usize; 2], other: [usize; 2]) -> crate::base::error::Error {
    let [one, other] = [one, other]
        .map(|pair| format!("{} with {}", shown(names[pair[0]].path), shown(names[pair[1]].path)));
    error!(
        Input,
        "the cases are ambiguous: it could be {other}, or {one}; remove or rename one of those files"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paired(files: &str) -> Result<Pairs> {
        pair(&files.split(' ').map(PathBuf::from).collect::<Vec<_>>(), None)
    }

    #[test]
    fn every_layout_is_paired() {
        // Each input is followed by its answer.
        for files in [
            "1.in 1.out 2.IN 2.ANS 3.in 3.sol 4.in.txt 4.out.txt 5.dat 5.ans 6.inp 6.res 7.in 7.ok",
            "01 01.a 02 02.a",
            "input1.txt output1.txt input11.txt output11.txt input.txt output.txt",
            "t.in.1 t.out.1 t.in.1a t.out.1a t.dummy.in.1 t.dummy.out.1",
            "in/1.in out/1.out input/a/1.txt output/a/1.txt inputs/x expected_output/x",
            "1/in 1/out 2/stdin 2/stdout 3/input.txt 3/expected.txt",
            "test1.txt answer1.txt tests/07 answers/07 sampleInput1.txt sampleOutput1.txt",
            "a.in a.out i.in i.out sol.in sol.out out.in out.out in.in in.out 1a.in 1a.out 1.in 1.out 1i.in 1i.out",
            "A.in A.ans a.in a.ans 1-2.in 1-2.ans 1_2.in 1_2.ans 007-answer-2.in 007-answer-2.ans",
            "1_in.txt 1_out.txt 2.txt 2.ans.txt 3.in 3.in.out p.i1 p.o1 예제1.in 예제1.out",
        ] {
            let cases = paired(files).unwrap().cases;
            let found: Vec<String> = cases
                .iter()
                .map(|(input, answer)| format!("{} {}", input.display(), answer.display()))
                .collect();
            assert_eq!(found.join(" "), files);
        }
    }

    #[test]
    fn what_is_left_over_is_told_apart() {
        let pairs =
            paired("01 01.a 02 1.in 1.ans 1.out 9.out input3.txt README sol.cpp notes.md 5 5a").unwrap();
        assert_eq!(pairs.cases.len(), 2);
        assert_eq!(pairs.lone_inputs, ["02", "input3.txt", "5"].map(PathBuf::from));
        assert_eq!(pairs.strays, ["1.out", "9.out", "5a"].map(PathBuf::from));
        assert_eq!(pairs.others, [PathBuf::from("README")]);
    }

    #[test]
    fn two_equally_good_matches_are_refused() {
        for files in ["1.in 1.ans 1.sol", "input1.txt output1.txt answer1.txt", "in1.txt input1.txt out1.txt"]
        {
            assert!(paired(files).unwrap_err().to_string().contains("ambiguous"), "{files}");
        }
    }
}
