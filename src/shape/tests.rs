use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::*;
use crate::base::io::lines::Lines;
use crate::base::seed::Seed;

/// One of each thing that the language has.
pub(super) const SHAPES: [&str; 18] = [
    "n: 1..50\na[n]: -100..100",
    "n: 2..30   k: 1..n\na[n-1]: 1..10^9   where sorted(a), distinct(a)\nb[2n]: 0..k",
    "t: 1..6\nrepeat t:\n  n: 1..12\n  p[n]: 1..n where permutation(p)",
    "n: 2..40\nrepeat n-1 where tree(u, v):\n  u: 1..n  v: 1..n",
    "n: 2..40\np[n-1]: 0..n-1 where parents(p)",
    "n: 2..20  m: 1..40\nrepeat m where simple(u, v), connected(u, v):\n  u: 0..n-1  v: 0..n-1  w: 1..100",
    "n: 2..20  m: 1..40\nrepeat m where acyclic(u, v):\n  u: 1..n  v: 1..n",
    "h: 3..12  w: 4..12\nrepeat h where border(s, \"#\"), count(s, \"S\") = 1:\n  s: word w of \"#.S\"",
    "h: 1..9  w: 1..9\nrepeat h:\n  a[w]: 0..1000",
    "n: 1..30  q: 1..30\nrepeat q:\n  either:\n    1  i: 1..n  x: -99..99\n    2  l: 1..n  r: 1..n  where l <= r",
    "q: 1..30\nrepeat q:\n  either:\n    \"push\"  x: 1..999\n    \"pop\"",
    "repeat until \"0\":\n  n: 1..9\n  a[n]: 100..999",
    "repeat until end:\n  x: 1..1000  y: 1..1000",
    "n: 1..20\nrepeat n where distinct(x, y):\n  x: -5.00..5.00  y: 0..5",
    "n: 1..30  k: 1..26\ns: word n of first k of \"a-z\"",
    "n: 1..9\nrepeat n:\n  k: 0..8  a[k]: 100..200",
    "s: word 1..40 of \"ab\"\nblank\na[]: 1..50",
    "n: 1..4\na[n]: 1..90  b[n]: 1..90 where distinct(a, b)",
];

fn parsed(text: &str) -> crate::base::error::Result<Shape> {
    Shape::parse(Lines::new("a.shape", text.as_bytes()))
}

fn learn(examples: &[impl AsRef<str>]) -> Option<Shape> {
    super::learn(examples, Caution::All)
}

fn inputs(shape: &Shape, count: u64) -> Vec<String> {
    let schedule = Schedule::new(shape.clone(), Seed(1));
    (0..count)
        .map(|index| schedule.input(index).unwrap_or_else(|| panic!("no input {index} of {shape}")))
        .collect()
}

/// As a person's generator makes them.
fn uniform_inputs(shape: &Shape) -> Vec<String> {
    let recipe = Recipe::plain(200);
    (0..60).filter_map(|index| shape.generate(recipe, &mut Seed(2).rng(index))).collect()
}

fn simplifications(shape: &Shape, text: &str) -> Vec<String> {
    let subject = shape.subject(text).unwrap();
    (0..PASSES - 1).flat_map(|pass| subject.edits(pass)).filter_map(|edit| edit(&subject)).collect()
}

#[test]
fn what_a_shape_generates_it_reads_even_after_being_printed() {
    for text in SHAPES {
        let shape = parsed(text).unwrap();
        let again = parsed(&shape.to_string()).unwrap();
        assert_eq!(again.to_string(), shape.to_string());
        for input in inputs(&shape, 120) {
            assert_eq!(input::text_of(&again, again.read(&input).unwrap().atoms), input);
        }
    }
}

#[test]
fn a_validation_error_names_its_line() {
    for (shape, input, complaint) in [
        (0, "3\n1 2\n", "2: a should have 3 values, and has 2"),
        (0, "1\n101\n", "2: a is '101', and should be from -100 to 100"),
        (0, "1\n1\n1\n", "3: the input should have ended"),
        (1, "3 1\n5 5\n0 0 0 0 0 0\n", "2: distinct(a) does not hold"),
        (1, "3 1\n6 5\n0 0 0 0 0 0\n", "2: sorted(a) does not hold"),
        (2, "1\n2\n1 1\n", "3: permutation(p)"),
        (3, "3\n1 2\n2 1\n", "3: tree(u, v)"),
        (4, "3\n1 0\n", "2: parents(p)"),
        (5, "2 2\n0 1 1\n1 0 1\n", "3: simple(u, v)"),
        (5, "3 1\n0 1 1\n", "2: connected(u, v)"),
        (6, "2 2\n1 2\n2 1\n", "3: acyclic(u, v)"),
        (7, "3 4\n####\n#S..\n####\n", "4: border"),
        (7, "3 4\n####\n#SS#\n####\n", "4: count"),
        (9, "3 1\n2 3 1\n", "2: l <= r"),
        (9, "3 1\n3 3 1\n", "2: there should be a line that starts with 1 or 2"),
        (11, "1\n100\n", "3: the input ends without '0'"),
        (13, "1\n0.001 1\n", "2: x is '0.001'"),
        (17, "2\n1 1 2 2\n", "2: distinct(a, b)"),
        (14, "2 2\nac\n", "2: s is 'ac', and should not have the letter 'c'"),
    ] {
        let error = parsed(SHAPES[shape]).unwrap().check(input).unwrap_err().in_file("x").to_string();
        assert!(error.starts_with(&format!("x:{complaint}")), "{error}");
    }
}

#[test]
fn a_mistake_in_a_shape_has_its_line_column_and_cause() {
    for (text, complaint) in [
        ("n: 1..5\na[m]: 1..2", "2: column 3: 'm' is not an earlier"),
        ("n 1..5", "1: column 3: expected ':'"),
        ("n: 5..1", "1: column 4: this range is empty"),
        ("shape 4\nn: 1", "1: column 7: this release reads only shapes up to version 3"),
        ("n: 1..5\nrepeat n:", "2: column 9: indented lines must follow"),
        ("n: 1..5\n  m: 1", "2: column 3: the indentation"),
        ("a[3]: 1..5 where sortd(a)", "1: column 18: unknown rule 'sortd'"),
        ("s: word 3 of \"ab", "1: column 14: this quote is never closed"),
        ("x: 0.5..1\na[x]: 1", "2: column 3: this must be a whole number"),
        ("u: 1..5 v: 1..5 where distinct(u, v)", "1: column 17: distinct is for a list"),
        ("# nothing", "1: the shape describes nothing"),
    ] {
        let error = parsed(text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("a.shape:{complaint}")), "{error}");
    }
}

#[test]
#[ignore = "a slow sweep"]
fn every_simplification_fits_and_is_strictly_simpler() {
    for text in SHAPES {
        let shape = parsed(text).unwrap();
        let mut edits = 0;
        for input in inputs(&shape, 45).iter().skip(5).step_by(8) {
            for simpler in simplifications(&shape, input) {
                let simpler_subject = shape.subject(&simpler).unwrap();
                assert!(!simpler_subject.is_beaten_by(input) && simpler != *input, "{input}{simpler}");
                edits += 1;
            }
        }
        assert!(edits > 0, "no edit was made of {text}");
    }
}

#[test]
fn edits_alone_lead_from_any_input_to_a_least_one() {
    let least: [usize; SHAPES.len()] = [2, 7, 3, 3, 2, 5, 4, 5, 3, 5, 3, 3, 2, 3, 3, 2, 2, 3];
    for (text, words) in SHAPES.into_iter().zip(least) {
        let shape = parsed(text).unwrap();
        for input in &mut uniform_inputs(&shape)[..3] {
            while let Some(simpler) = shape.subject(input).and_then(|subject| {
                (0..PASSES - 1).flat_map(|pass| subject.edits(pass)).find_map(|edit| edit(&subject))
            }) {
                *input = simpler;
            }
            assert!(input.split_whitespace().count() <= words, "{text}\n{input}");
        }
    }
}

#[test]
#[ignore = "a slow sweep"]
fn a_learned_shape_fits_its_examples_and_makes_only_valid_inputs() {
    // Beyond the learner: an alphabet that grows with k, a least size above 1, two lists on one line.
    let beyond = ["first", "border", "distinct(a, b)"];
    for text in SHAPES.into_iter().filter(|text| !beyond.iter().any(|part| text.contains(part))) {
        let (truth, examples) = (parsed(text).unwrap(), uniform_inputs(&parsed(text).unwrap()));
        let learned = parsed(&learn(&examples).unwrap_or_else(|| panic!("{text}")).to_string()).unwrap();
        assert!(examples.iter().all(|example| learned.check(example).is_ok()), "{learned}");
        for input in inputs(&learned, 100) {
            assert!(truth.check(&input).is_ok(), "{truth}{learned}{input}");
        }
    }
}

#[test]
fn a_list_of_parents_that_starts_with_the_root_has_only_that_one() {
    for (examples, mark) in [
        (["5\n-1 0 0 1 1\n", "6\n-1 0 1 1 2 2\n", "9\n-1 0 0 2 2 4 4 6 6\n"], "-1"),
        (["5\n0 1 1 2 2\n", "6\n0 1 2 2 3 3\n", "9\n0 1 1 3 3 5 5 7 7\n"], "0"),
    ] {
        let shape: Shape = learn(&examples).unwrap().to_string().parse().unwrap();
        for input in inputs(&shape, 100) {
            assert_eq!(input.split_whitespace().filter(|word| *word == mark).count(), 1, "{shape}{input}");
        }
    }
}

#[test]
fn a_border_and_a_single_symbol_are_learned() {
    let learned = learn(&uniform_inputs(&parsed(SHAPES[7]).unwrap())).unwrap().to_string();
    assert!(learned.contains("where border(s, \"#\"), count(s, \"S\") = 1:"), "{learned}");
}

#[test]
fn two_numbers_that_could_both_be_the_count_stay_equal() {
    let learned = learn(&["5 5\n1 2\n2 3\n3 4\n4 5\n5 1\n"]).unwrap();
    assert!(learned.check("4 5\n1 2\n2 3\n3 4\n4 1\n").is_err(), "{learned}");
    assert!(learned.check("4 4\n1 2\n2 3\n3 4\n4 1\n").is_ok(), "{learned}");

    let learned = learn(&["3 3\n3 2 4\n1 2\n2 3\n1 3\n"]).unwrap();
    assert!(learned.check("3 1\n3 2 4\n1 2\n2 3\n1 3\n").is_err(), "{learned}");
}

#[test]
fn a_few_small_first_numbers_are_not_taken_for_kinds_of_line() {
    let learned =
        learn(&["1\n1 2 5\n", "3\n1 3 5\n2 5 6\n6 8 2\n", "2\n1 4 3\n2 3 7\n"]).unwrap().to_string();
    assert!(!learned.contains("either"), "{learned}");
}

#[test]
fn a_learned_rule_names_only_numbers_that_it_can_see() {
    let learned = learn(&["one 1 ab", "two", "three"]).unwrap().to_string();
    assert!(parsed(&learned).is_ok(), "{learned}");
}

#[test]
fn lines_that_some_number_may_count_are_not_taken_to_be_free() {
    let examples = [
        "2 2\n7\n8\n9\n7\n",
        "3 2\n7\n8\n9\n7\n8\n9\n",
        "3 3\n7\n8\n9\n7\n8\n9\n7\n8\n9\n",
        "5 1\n7\n8\n9\n7\n8\n",
    ];
    assert!(learn(&examples).is_none_or(|shape| shape.check("3 2\n7\n8\n9\n7\n").is_err()));
}

#[test]
fn a_validator_widens_ranges_and_drops_chance_rules_but_no_true_one() {
    let truth = parsed("n: 1..100\na[n]: 0..1000 where sorted(a)").unwrap();
    let learned = learn(&["3\n50 60 70\n", "4\n41 42 43 99\n"]).unwrap();
    let widened = widen(
        learned,
        Reach::BothWays,
        &mut |text| Ok(truth.check(text).err().map(|_| String::new())),
        &|| false,
    )
    .unwrap();
    assert_eq!(widened.to_string(), truth.to_string());
}

#[test]
#[ignore = "a slow sweep"]
fn values_that_a_rule_orders_are_widened_together() {
    let truth = parsed("n: 1..9\nrepeat n:\n  l: 0..10^9  r: 1..10^9 where l < r").unwrap();
    let narrow = parsed("n: 1..9\nrepeat n:\n  l: 0..999  r: 20..1000 where l < r").unwrap();
    let widened = widen(
        narrow,
        Reach::BothWays,
        &mut |text| Ok(truth.check(text).err().map(|_| String::new())),
        &|| false,
    )
    .unwrap();
    assert!(widened.check("2\n0 1\n500000000 1000000000\n").is_ok(), "{widened}");
    assert!(inputs(&widened, 50).iter().all(|input| truth.check(input).is_ok()), "{widened}");
}

#[test]
#[ignore = "a slow sweep"]
fn no_text_makes_the_parser_or_the_learner_panic() {
    let runner = || {
        TestRunner::new_with_rng(
            Config { failure_persistence: None, ..Config::default() },
            TestRng::deterministic_rng(RngAlgorithm::ChaCha),
        )
    };
    let exercise = |shape: Shape| {
        let input = shape.generate(Recipe::mixed(4), &mut Seed(1).rng(0)).filter(|input| input.len() < 100);
        input.iter().for_each(|input| drop(simplifications(&shape, input)));
    };
    let pieces = [
        "", "n", "0", "-", "..", "[", "]", "\"", "\n", "  ", ":", "é", "9e35", "*n", ".5", "repeat", "where",
        ",",
    ];
    let edits = prop::collection::vec((0..400usize, 0..4usize, prop::sample::select(pieces.to_vec())), 1..3);
    let edited = runner().run(&(prop::sample::select(SHAPES.to_vec()), edits), |(text, edits)| {
        let mut chars: Vec<char> = text.chars().collect();
        for (at, length, piece) in edits {
            let at = at % chars.len();
            chars.splice(at..chars.len().min(at + length), piece.chars());
        }
        parsed(&String::from_iter(chars)).into_iter().for_each(exercise);
        Ok(())
    });
    let learned = runner().run(
        &prop::collection::vec("([0-4] ?|-1 |ab |\n|\n|1\\.5 |9{30} |\"){0,24}", 1..4),
        |examples| {
            if let Some(shape) = learn(&examples) {
                let again = parsed(&shape.to_string()).unwrap();
                prop_assert!(examples.iter().all(|example| again.check(example).is_ok()), "{shape}");
                exercise(shape);
            }
            Ok(())
        },
    );
    edited.unwrap();
    learned.unwrap();
}

/// Each with an input that fits, and some that break one thing.
pub(super) const VERSION_2: [(&str, &str, &[&str]); 18] = [
    ("t: 1..9999\nrepeat t where sum(n) <= 50:\n    n: 2..50\n    a[n]: 0..1", "1\n2\n0 1", &[]),
    ("t: 1..9\nrepeat t where sum(n*m) <= 6:\n    n: 1..6 m: 1..6", "2\n1 2\n2 2", &["2\n1 3\n2 2"]),
    ("n: 1..99 s: n..999\na[n]: 1..999 where sum(a) = s", "2 5\n1 4", &["2 5\n1 3"]),
    ("n: 1..99\nrepeat n where sum(len(s)) <= 100:\n    s: word 1..100 of \"ab\"", "1\nab", &[]),
    ("n: 2..99 m: 0..min(n*(n-1)/2, 9) k: -2^n..max(abs(m-3), 1)", "3 3 -8", &["3 4 0", "3 3 -9", "3 3 2"]),
    ("n: 1..999\na[n]: 1..99 where a % 2 = 1, a != index", "2\n3 1", &["2\n2 1", "2\n1 3"]),
    ("n: 1..999\na[n]: 1..index\nb[n]: a..2*a", "2\n1 2\n2 2", &["2\n2 2\n2 2", "2\n1 2\n2 1"]),
    ("n: 1..999\na[n]: 1..99   b[n]: 1..a", "2\n5 1 5 1", &["2\n5 9 6 1"]),
    ("s: word 1..50 of \"ab\"\nt: word len(s) of \"ab\"", "ab\nbb", &["ab\nb"]),
    ("n: 1..99\nrepeat n where same_length(s):\n    s: word 1..50 of \"ab\"", "2\nab\nbb", &["2\nab\nb"]),
    (
        "n: 1..99\na[n]: 1..2n where distinct(a)\nb[n]: 1..2n where distinct(b), outside(b, a)",
        "1\n1\n2",
        &["1\n1\n1"],
    ),
    (
        "n: 2..99\na[n]: 0..999 where sorted(a), distinct(a), first(a) = 0, last(a) = 999",
        "2\n0 999",
        &["2\n1 999", "2\n0 9"],
    ),
    ("a[2]: 1..9\nrepeat 2:\n    b[2]: 1..9   x: 1..a", "9 1\n1 1 9\n1 1 1", &["1 9\n1 1 9\n1 1 9"]),
    ("a[3]: 1..9   k: 1..9 where a <= k", "1 9 1 9", &["9 9 1 1"]),
    ("a[3]: 1..9\nk: 1..9 where a <= k", "1 9 1\n9", &["9 9 1\n1"]),
    ("x[2]: 0.0..9.9 where first(x) = 1", "1.0 2.0", &["0.1 2.0"]),
    ("n: 2..30\nrepeat n-1:\n    d[n-index]: 1..9", "3\n1 1\n1", &["3\n1 1\n1 1"]),
    (
        "q: 1..999\nrepeat q:\n    either:\n        1 x: 1..10^9\n        2 y: 1..10^9 where removes(y, x)\n        3 z: 1..10^9 where among(z, x)",
        "3\n1 5\n3 5\n2 5",
        &["1\n3 5", "3\n1 5\n2 5\n2 5"],
    ),
];

pub(super) const VERSION_3: [(&str, &str, &[&str]); 8] = [
    ("s: word 2..999 of \"()\" where balanced(s)", "(())()", &["())(", "(("]),
    ("s: word 1..999 of \"a()[]\" where balanced(s)", "[a()]", &["([)]", "a]"]),
    ("s: word 1..999 of \"ab\" where count(s, \"b\") >= 1", "ab", &["aa"]),
    (
        "n: 1..999\ns: word 2n of \"ab\" where count(s, \"a\") = n, last(s) != \"a\"",
        "2\naabb",
        &["2\nabba", "2\nabbb"],
    ),
    ("n: 1..99\nrepeat n where count(a, -1) < 2:\n    a[n]: -1..10^9", "2\n-1 5\n0 0", &["2\n-1 5\n0 -1"]),
    ("s: word 1..999 of \"0-9\" where first(s) != \"0\", last(s) = \"5\"", "105", &["015", "10"]),
    ("n: 1..999\na[n]: 0..9\nb[n]: 0..10^9 where a = 0 implies b = 0", "2\n0 1\n0 7", &["2\n0 1\n7 7"]),
    (
        "n: 1..999\nrepeat n:\n    t: 1..2   x: 0..10^9 where t = 1 implies 1 <= x <= n",
        "2\n1 2\n2 3",
        &["2\n1 3\n2 3", "2\n1 0\n2 3"],
    ),
];

#[test]
fn version_2_says_what_statements_say() {
    let rows = VERSION_2.map(|row| (2, row)).into_iter().chain(VERSION_3.map(|row| (3, row)));
    for (version, (text, fitting, errors)) in rows {
        let printed = parsed(text).unwrap().to_string();
        assert!(printed.starts_with(&format!("shape {version}\n")), "{printed}");
        for shape in [parsed(text).unwrap(), parsed(&printed).unwrap()] {
            assert!(shape.check(fitting).is_ok(), "{printed}");
            assert!(errors.iter().all(|input| shape.check(input).is_err()), "{printed}");
        }
    }
}

#[test]
fn its_rules_are_kept_by_construction_at_the_greatest_sizes() {
    for (text, fitting, _) in VERSION_2.into_iter().chain(VERSION_3) {
        let shape = parsed(text).unwrap();
        for index in 0..5 {
            let input = shape.generate(Recipe::uniform(1000), &mut Seed(1).rng(index));
            assert!(
                input.as_ref().is_some_and(|input| input.len() >= fitting.len() / 2),
                "{text}\n{input:?}"
            );
        }
    }
}

#[test]
fn a_sum_is_split_in_several_ways() {
    let schedule = Schedule::new(parsed(VERSION_2[0].0).unwrap(), Seed(1));
    let inputs: Vec<String> =
        (0..schedule.opening().len() as u64).filter_map(|index| schedule.input(index)).collect();
    for start in ["1\n50\n", "5\n10\n", "25\n2\n"] {
        assert!(inputs.iter().any(|input| input.starts_with(start)), "{start}");
    }
}

#[test]
fn a_comma_between_thousands_is_refused() {
    let error = parsed("n: 1..200,000").unwrap_err();
    assert!(error.to_string().contains("200_000"));
}

/// Layouts as people write them, each with its examples, an input that must fit, and one that must not.
const WRITTEN_BY_HAND: [(&[&str], &str, &str); 6] = [
    (
        &["2 9\n4 70\n6 15\n", "3 3\n1 1000000000\n1 1000000000\n2 1000000000\n"],
        "3 5\n1 20\n2 20\n4 90\n",
        "2 5\n1 20\n",
    ),
    (
        &["2\n4\n7 -1 2 0\n1 2\n1 3\n3 4\n3\n5 5 900\n1 2\n2 3\n"],
        "1\n3\n0 0 0\n1 3\n2 3\n",
        "1\n3\n0 0 0\n1 1\n2 3\n",
    ),
    (&["2\n5\n3 1 1 2 1000000000\n2\n6 7\n"], "1\n2\n999999999 5\n", "1\n2\n5\n"),
    (&["2\n2 1\n8 1\n3 3\n3 3\n5 5 6\n9 2 4\n"], "1\n3 1\n1 1 1\n2 2 2\n", "1\n3 1\n1 1 1\n"),
    (&["6 4\n9 2 4 5 1 1\n2 1 4\n2 5 6\n1 3 9\n2 2 4\n"], "2 1\n1 1\n2 1 2\n", "2 1\n1 1\n2 2 1\n"),
    (
        &["3\n1 2\n2 3\n2\n1 3\n2 2\n", "4\n1 2\n1 3\n1 4\n1\n4 2\n"],
        "2\n1 2\n2\n1 1\n2 1\n",
        "3\n1 2\n1 2\n1\n1 1\n",
    ),
];

#[test]
fn common_layouts_are_read_as_a_person_would() {
    for (examples, fitting, invalid) in WRITTEN_BY_HAND {
        let learned = super::learn(examples, Caution::Likely).unwrap();
        assert!(learned.check(fitting).is_ok() && learned.check(invalid).is_err(), "{learned}");
    }
}

#[test]
fn a_rule_or_an_alphabet_that_chance_explains_is_left_out() {
    let likely = |examples: &[&str]| super::learn(examples, Caution::Likely).unwrap().to_string();
    assert!(!likely(&["2\n100 900\n", "3\n200 500 70000\n"]).contains("distinct"));
    assert!(!likely(&["2\n100 900\n", "2\n200 500\n", "1\n7\n"]).contains("sorted"));
    assert!(likely(&["4\n100 100 400 900\n", "5\n200 500 500 600 800\n"]).contains("sorted"));
    assert!(likely(&["plum\n", "fig\n"]).contains("\"a-z\""));
    assert!(likely(&["oxxoo\n", "xxo\n"]).contains("\"ox\""));
}

#[test]
fn the_bounds_that_a_testlib_validator_quotes_are_taken() {
    let validation_error = &mut |text: &str| {
        let numbers: Vec<i128> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
        let range = |index| {
            if index == 0 {
                (3, 123_456, "123456".to_owned())
            } else {
                (0, numbers[0] - 1, (numbers[0] - 1).to_string())
            }
        };
        Ok(numbers.iter().enumerate().find_map(|(index, &value)| {
            let (low, high, shown) = range(index);
            (value < low || value > high)
                .then(|| format!("FAIL Integer {value} violates the range [{low}, {shown}]"))
        }))
    };
    let widened =
        widen(parsed("n: 3..4\na[n]: 1..2").unwrap(), Reach::BothWays, validation_error, &|| false).unwrap();
    assert_eq!(widened.to_string(), "shape 1\nn: 3..123_456\na[n]: 0..n-1\n");
}

#[test]
fn primes_are_told_exactly() {
    let shape = parsed("p: 0..10^19 where prime(p) = 1").unwrap();
    assert_eq!((0..1000).filter(|number| shape.check(&number.to_string()).is_ok()).count(), 168);
    assert!(shape.check("2305843009213693951").is_ok() && shape.check("3215031751").is_err());
}

#[test]
fn a_subtask_narrows_the_shape_and_reads_back() {
    let text = "n: 1..1000\na[n]: 0..99\nsubtask 20: n <= 3, sorted(a)\nsubtask 30: a < n\nsubtask 50";
    let shape: Shape = text.parse::<Shape>().unwrap().to_string().parse().unwrap();
    let subtasks = shape.subtasks();
    let fits =
        |input: &str| subtasks.iter().map(|subtask| subtask.shape.check(input).is_ok()).collect::<Vec<_>>();
    assert_eq!(fits("2\n0 1\n"), [true, true, true]);
    assert_eq!(fits("2\n1 0\n"), [false, true, true]);
    assert_eq!(fits("4\n1 2 3 4\n"), [false, false, true]);
    for subtask in &subtasks {
        assert!(subtask.shape.inputs(1).take(60).all(|input| subtask.shape.check(&input).is_ok()));
    }
    assert!("n: 1..9\nsubtask 5: sorted(n)".parse::<Shape>().is_err());
    assert!("n: 1..9\nsubtask 5\nm: 1..9".parse::<Shape>().is_err());
}

#[test]
fn a_repeat_with_no_count_keeps_a_bound_on_its_index() {
    let shape = parsed("repeat until end:\n    x: 1..9 where index <= 30").unwrap();
    let greatest = shape.generate(Recipe::uniform(1000), &mut Seed(1).rng(0)).unwrap();
    assert_eq!(greatest.lines().count(), 30);
}

#[test]
#[ignore = "a slow sweep"]
fn counts_and_lengths_grow_to_a_validators_bound_unless_it_has_none() {
    let widened = |truth: &str| {
        let truth = parsed(truth).unwrap();
        let narrow = parsed("n: 1..3\na[n]: 0..1\ns: word 1..4 of \"a-z\"").unwrap();
        let validation_error = &mut |text: &str| Ok(truth.check(text).err().map(|_| String::new()));
        widen(narrow, Reach::BothWays, validation_error, &|| false).unwrap().to_string()
    };
    let bounded = "shape 1\nn: 1..30_000\na[n]: 0..1\ns: word 1..2500 of \"a-z\"\n";
    assert_eq!(widened(bounded), bounded);
    assert!(widened(&bounded.replace("2500", "10^9")).contains("word 1..1000 of"));
}
