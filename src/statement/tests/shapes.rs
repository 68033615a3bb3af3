use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::shape::Gaps;
use crate::statement::Statement;

const ORCHARD_MARKDOWN: &str = include_str!("../../../tests/statements/orchard.md");
/// One problem, as it is saved and pasted.
const ORCHARD: [&str; 6] = [
    ORCHARD_MARKDOWN,
    include_str!("../../../tests/statements/orchard.html"),
    include_str!("../../../tests/statements/orchard.tex"),
    include_str!("../../../tests/statements/orchard-pasted.txt"),
    include_str!("../../../tests/statements/orchard-split.txt"),
    include_str!("../../../tests/statements/orchard-japanese.md"),
];

/// The shape, with single spaces and without its version.
fn read(text: &str) -> (String, Gaps) {
    let statement = Statement::new(text, Path::new("."));
    let (shape, gaps) = statement.shape(&statement.sample_inputs()).expect("a shape");
    assert!(shape.inputs(1).take(20).count() == 20, "{shape}");
    let lines: Vec<String> = shape
        .to_string()
        .lines()
        .skip(1)
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    (lines.join(" / "), gaps)
}

/// A statement with a list of constraints and a format block. Slashes part the lines of all three.
fn listed(constraints: &str, format: &str, sample: &str) -> String {
    let [constraints, format, sample] =
        [(constraints, "\n- "), (format, "\n"), (sample, "\n")].map(|(text, end)| text.replace(" / ", end));
    format!(
        "## Constraints\n- {constraints}\n## Input\n```\n{format}\n```\n## Sample Input 1\n```\n{sample}\n```\n"
    )
}

fn told(input: &str, sample: &str) -> String {
    format!(
        "## Input\n{input}\n## Output\nOne number.\n## Examples\nInput\n{}\nOutput\n0\n",
        sample.replace(" / ", "\n")
    )
}

#[test]
fn every_way_of_saving_a_statement_gives_one_shape() {
    for text in ORCHARD {
        let (shape, gaps) = read(text);
        assert_eq!(
            shape,
            "N: 2..200_000 K: 1..N / A[N]: 0..1_000_000_000 / repeat N-1 where tree(u, v): / u: 1..N v: 1..N",
            "{text}"
        );
        assert!(gaps.unread.is_empty() && !gaps.is_format_unread, "{gaps:?}\n{text}");
    }
}

#[test]
fn a_number_that_may_be_a_power_is_named() {
    assert_eq!(read(ORCHARD[3]).1.guesses, ["105 was read as 10^5", "109 was read as 10^9"]);
    assert_eq!(read(ORCHARD_MARKDOWN).1, Gaps::default());

    let (shape, gaps) = read(&told("The only line contains a (1≤a≤230) and b (0≤b<230).", "1 2"));
    assert_eq!(shape, "a: 1..230 b: 0..1_073_741_823");
    assert_eq!(gaps.guesses, ["230 was read as it stands, and may be 2^30", "230 was read as 2^30"]);
}

#[test]
fn lists_of_constraints_are_understood() {
    let list = "$N$ / $A_1$ $A_2$ $\\ldots$ $A_N$";
    let pairs = "$N$ $M$ / $x_1$ $y_1$ / $\\vdots$ / $x_M$ $y_M$";
    for (constraints, format, sample, wanted) in [
        (
            "$1 \\le N \\le 1.5 \\times 10^3$ / $0 = A_1 < \\dots < A_N \\le 9$",
            list,
            "2 / 0 5",
            "N: 1..1500 / A[N]: 0..9 where sorted(A), distinct(A), first(A) = 0",
        ),
        (
            "$N$ is an even number between $2$ and $8$. / $A$ is a permutation of $(1, \\dots, N)$.",
            list,
            "2 / 2 1",
            "N: 2..8 where N%2 = 0 / A[N]: 1..N where permutation(A)",
        ),
        (
            "$1 \\le N \\le 9$ / $A_i = -1$ or $1 \\le A_i \\le N$",
            list,
            "2 / -1 2",
            "N: 1..9 / A[N]: -1..N where A != 0",
        ),
        (
            "$1 \\le N \\le 9$ / $0 \\le A_i$ / $\\sum A_i \\le 50$",
            list,
            "1 / 4",
            "N: 1..9 / A[N]: 0..50 where sum(A) <= 50",
        ),
        (
            "$1 \\le N, M \\le 9$ / $|x_i|, |y_i| \\le N$ / $(x_i, y_i) \\ne (x_j, y_j)$ if $i \\ne j$",
            pairs,
            "1 1 / 0 -1",
            "N: 1..9 M: 1..9 / repeat M where distinct(x, y): / x: -N..N y: -N..N",
        ),
        (
            "$2 \\le N \\le 9$ / $1 \\le M \\le \\frac{N(N-1)}{2}$ / $1 \\le x_i < y_i \\le N$ / The graph is simple and connected.",
            pairs,
            "2 1 / 1 2",
            "N: 2..9 M: 1..N*(N-1)/2 / repeat M where connected(x, y), simple(x, y): / x: 1..N-1 y: 2..N where x < y, x != y",
        ),
        (
            "$1 \\le H, W$ / $HW \\le 400$ / $S_{i,j}$ is `#` or `.`.",
            "$H$ $W$ / $S_{1,1}S_{1,2}\\dots S_{1,W}$ / : / $S_{H,1}S_{H,2}\\dots S_{H,W}$",
            "1 2 / #.",
            "H: 1..400 W: 1..400 where H*W <= 400 / repeat H: / S: word W of \"#.\"",
        ),
        (
            "$S$ is a string of length between $1$ and $9$ consisting of `0` and `1`. / $P$ is a prime. / $2 \\le P \\le 99$",
            "$S$ $P$",
            "10 7",
            "S: word 1..9 of \"01\" P: 2..99 where prime(P) = 1",
        ),
        (
            "$2 \\le N \\le 9$ / $1 \\le D_{i,j} \\le 5$",
            "$N$ / $D_{1,2}$ $\\dots$ $D_{1,N}$ / $\\vdots$ / $D_{N-1,N}$",
            "3 / 1 2 / 3",
            "N: 2..9 / repeat N-1: / D[N-index]: 1..5",
        ),
        (
            "$1 \\le N \\le 9$ / $0 \\le K_i \\le 3$ / $1 \\le B_{i,j} \\le N$",
            "$N$ / $K_1$ $B_{1,1}$ $\\dots$ $B_{1,K_1}$ / $\\vdots$ / $K_N$ $B_{N,1}$ $\\dots$ $B_{N,K_N}$",
            "2 / 0 / 2 1 1",
            "N: 1..9 / repeat N: / K: 0..3 B[K]: 1..N",
        ),
    ] {
        let (shape, gaps) = read(&listed(constraints, format, sample));
        assert_eq!((&*shape, gaps), (wanted, Gaps::default()));
    }
}

#[test]
fn prose_is_understood() {
    for (input, sample, wanted) in [
        (
            "The first line holds the number of test cases $t$ ($1 \\le t \\le 50$). The first line of each has an integer $n$ ($1 \\le n \\le 900$). \
             The second line contains $n$ distinct integers $b_1, \\dots, b_n$ ($1 \\le b_i \\le 10^6$). The sum of $n$ over all test cases is at most $900$.",
            "2 / 1 / 5 / 2 / 3 4",
            "t: 1..50 / repeat t where sum(n) <= 900: / n: 1..900 / b[n]: 1..1_000_000 where distinct(b)",
        ),
        (
            "The first line contains a string $s$ ($1 \\le |s| \\le 70$) of lowercase letters. The second line contains $q$ ($1 \\le q \\le 9$). \
             The next $q$ lines contain two integers each. The $i$-th of them contains $l_i$ and $r_i$ ($1 \\le l_i \\le r_i \\le |s|$).",
            "pear / 1 / 2 3",
            "s: word 1..70 of \"a-z\" / q: 1..9 / repeat q: / l: 1..len(s) r: 1..len(s) where l <= r",
        ),
        (
            "The first line contains $n$ and $q$ ($1 \\le n, q \\le 9$). Then $q$ lines follow, each in one of two forms:\n\n\
             - `1 p x` ($1 \\le p \\le n$, $0 \\le x \\le 7$) plants a seed.\n- `2 p` asks for its height.",
            "3 2 / 1 2 7 / 2 2",
            "n: 1..9 q: 1..9 / repeat q: / either: / \"1\" p: 1..n x: 0..7 / \"2\" p: 1..n",
        ),
        (
            "The first input line has an integer $n$: the number of jars. The next line has $n$ integers $x_1, x_2, \\ldots, x_n$: their sizes.\n\
             ## Constraints\n- $1 \\le n \\le 40$\n- $1 \\le x_i \\le 10^9$",
            "2 / 4 4",
            "n: 1..40 / x[n]: 1..1_000_000_000",
        ),
    ] {
        let (shape, gaps) = read(&told(input, sample));
        assert_eq!((&*shape, gaps), (wanted, Gaps::default()));
    }
}

#[test]
fn what_is_not_understood_or_not_kept_by_a_sample_is_listed_word_for_word() {
    let constraints = "$1 \\le N \\le 9$ / $1 \\le M \\le 3$ / No three of the $N$ stones are in a line.";
    let (shape, gaps) = read(&listed(constraints, "$N$ $M$", "2 5"));
    assert_eq!(shape, "N: 1..9 M: 1..5");
    assert_eq!(gaps.unread, ["$1 \\le M \\le 3$", "No three of the $N$ stones are in a line."]);
    assert_eq!(gaps.guesses, ["M: 1..5 rests on the samples"]);

    let (_, gaps) = read(&told(
        "One line contains $n$ ($1 \\le n \\le 9$). It is guaranteed that an answer exists.",
        "1",
    ));
    assert_eq!(gaps.unread, ["It is guaranteed that an answer exists."]);
}

#[test]
fn a_nested_bullet_is_no_minus_sign() {
    assert_eq!(read(&listed("- $1 \\le N \\le 9$", "$N$", "2")).0, "N: 1..9");
}

#[test]
fn what_is_only_allowed_is_not_asked() {
    let input = "The first line contains $n$ ($1 \\le n \\le 9$). The second line contains $a_1, \\dots, a_n$ ($1 \\le a_i \\le 99$). They are not necessarily distinct.";
    assert_eq!(read(&told(input, "2 / 1 2")).0, "n: 1..9 / a[n]: 1..99");
}

#[test]
fn an_unreadable_format_is_learned_from_the_samples_with_the_bounds_that_were_read() {
    let (shape, gaps) = read(&listed("$1 \\le N \\le 500$", "$N$ / $f(1)$ $\\dots$ $f(N)$", "3 / 70 20 90"));
    assert!(gaps.is_format_unread);
    assert_eq!(shape, "N: 1..500 / a[N]: 20..90");
    assert!(Statement::new("Nothing here.", Path::new(".")).shape(&[]).is_none());
}

#[test]
#[ignore = "a slow sweep"]
fn no_edit_of_a_statement_makes_the_reader_panic() {
    let config = Config { cases: 150, failure_persistence: None, ..Config::default() };
    let pieces = [
        "",
        "$",
        "\\",
        "{",
        "}",
        "_",
        "^",
        "|",
        "(",
        "`",
        "\n",
        "é",
        "≤",
        "…",
        "N",
        "-",
        "0",
        "99999999999999999999999999999999999999",
        "<",
        "```",
        ".",
    ];
    let edits =
        prop::collection::vec((any::<usize>(), 0..6usize, prop::sample::select(pieces.to_vec())), 1..6);
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let result = runner.run(&(prop::sample::select(ORCHARD.to_vec()), edits), |(text, edits)| {
        let mut letters: Vec<char> = text.chars().collect();
        for (index, length, piece) in edits {
            let index = index % letters.len();
            letters.splice(index..letters.len().min(index + length), piece.chars());
        }
        let statement = Statement::new(&String::from_iter(letters), Path::new("."));
        if let Some((shape, _)) = statement.shape(&statement.sample_inputs()) {
            prop_assert!(statement.sample_inputs().iter().all(|sample| shape.check(sample).is_ok()));
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn a_control_character_does_not_reach_the_shape() {
    let text =
        "Input\nThe first line contains a string s.\n\nSample Input 1\na\u{1}b\n\nSample Output 1\n1\n";
    let statement = crate::statement::Statement::new(text, "".as_ref());
    let (shape, _) = statement.shape(&statement.sample_inputs()).unwrap();
    assert!(shape.to_string().parse::<crate::shape::Shape>().is_ok(), "{shape}");
}

#[test]
fn a_comma_in_brackets_parts_two_numbers() {
    for (constraint, wanted) in [(r"$N \in [1,100]$", "N: 1..100"), (r"$1 \le N \le 1,100$", "N: 1..1100")] {
        assert_eq!(read(&listed(constraint, "N", "5")).0, wanted);
    }
    let statement = Statement::new(&listed(r"$1 \le N \le \min(50,100)$", "N", "5"), Path::new("."));
    assert!(statement.shape(&statement.sample_inputs()).unwrap().0.check("51").is_err());
}

#[test]
fn a_sentence_or_a_number_that_was_not_used_is_listed() {
    let format = "The first line contains $n$ ($1 \\le n \\le 9$). The second line contains $a_1, \\dots, a_n$ ($1 \\le a_i \\le 99$).";
    for (sentence, is_listed) in [
        ("Here $a_i$ is the height of post $i$.", false),
        ("Some of them may be equal.", false),
        ("Two of them make a hundred.", true),
        ("The line has no 13.", true),
        ("$a_i \\le 2\\sqrt{n}$.", true),
        ("$\\gcd a_i \\le 7$.", true),
        ("The price of a post is at most $50$.", true),
        ("높이는 50 이하이다.", true),
        ("둘째 줄에는 13이 없다.", true),
    ] {
        let (_, gaps) = read(&told(&format!("{format} {sentence}"), "2 / 1 2"));
        assert_eq!(gaps.unread, Vec::from_iter(is_listed.then_some(sentence)), "{sentence}");
    }
}

#[test]
fn a_layout_that_the_samples_do_not_settle_is_a_guess() {
    let input = "The first line has $n$ and $m$ ($1 \\le n, m \\le 9$). The next $n$ lines describe the field. All input numbers are between $0$ and $9$.";
    let (shape, gaps) = read(&told(input, "1 7 / 1 2 3 4 5 6 7"));
    assert_eq!((&*shape, gaps), ("n: 1..9 m: 1..9 / repeat n: / x[m]: 0..9", Gaps::default()));
    let (_, gaps) = read(&told(input, "1 3 / 1 2 3"));
    assert!(gaps.guesses[0].starts_with("`x[m]: 0..9` could be `x: 0..9"), "{gaps:?}");
}

#[test]
fn what_one_sample_happens_to_show_is_no_rule() {
    let input = "The first line has $n$ ($1 \\le n \\le 9$). The next $n$ lines have $n$ characters, each of which is `.`, `#` or `S`.";
    let (shape, gaps) = read(&told(input, "3 / ### / #S# / ###"));
    assert_eq!(shape, "n: 1..9 / repeat n: / s: word n of \".#S\"");
    assert_eq!(gaps.guesses, ["count(s, \"S\") = 1 holds in the sample, and was taken for chance"]);
}

#[test]
fn a_phrase_is_about_just_what_its_sentence_says() {
    let english = "The first line has $n$ and $m$ ($1 \\le n, m \\le 99$). The second line has $a_1, \\dots, a_n$ ($1 \\le a_i \\le 50$).";
    let korean =
        "첫째 줄에 n과 m이 주어진다. (1 ≤ n, m ≤ 99) 둘째 줄에 a_1, ..., a_n이 주어진다. (1 ≤ a_i ≤ 50)";
    // `None` if it must be listed.
    for (format, sentence, rule) in [
        (english, "$n + m$ is at most $70$.", Some("n+m <= 70")),
        (english, "$n + m$ is a prime.", Some("prime(n+m) = 1")),
        (english, "The sum of all $a_i$ is less than $90$.", Some("sum(a) <= 89")),
        (english, "It is possible that $n > m$.", Some("m: 1..99")),
        (english, "The product of $n$ and $m$ is at most $70$.", None),
        (english, "The sum of $a_i$ is even.", None),
        (english, "$a_1$ is at most $9$.", None),
        (english, "$a_1 < a_n$.", None),
        (english, "$n$ or $m$ is odd.", None),
        (english, "If $n$ is odd, then $m$ is even.", None),
        (english, "In each test $n$ is larger than $m$.", None),
        (english, "They may be equal but their sum is even.", None),
        (korean, "n×m은 1.5천 이하이다.", Some("n*m <= 1500")),
        (korean, "n > m일 수도 있다.", Some("m: 1..99")),
        (korean, "n과 m의 차는 10 이하이다.", None),
        (korean, "n이 홀수이면 m은 짝수이다.", None),
        (korean, "수는 작은 것부터 주어진다.", None),
    ] {
        let (shape, gaps) = read(&told(&format!("{format} {sentence}"), "3 2 / 2 4 6"));
        assert_eq!(gaps.unread.len(), usize::from(rule.is_none()), "{sentence}: {shape}");
        assert!(shape.contains(rule.unwrap_or_default()), "{sentence}: {shape}");
    }
}

#[test]
fn a_story_restricts_what_it_gives_and_not_what_it_asks() {
    let input = told(
        "The first line has $n$ ($1 \\le n \\le 9$). The second line has $a_1, \\dots, a_n$ ($1 \\le a_i \\le 50$).",
        "2 / 2 4",
    );
    let after = |story: &str| read(&format!("{story}\n{input}"));
    assert!(after("You are given an even integer $n$.").0.contains("n%2 = 0"));
    assert_eq!(after("You are given $n$ even numbers.").1.unread.len(), 1);
    assert_eq!(
        after("Given $a$, check whether its values are distinct."),
        ("n: 1..9 / a[n]: 1..50".to_owned(), Gaps::default())
    );
}

#[test]
fn answers_are_paired_with_their_inputs_or_with_none() {
    for (blocks, pairs) in [
        ("input1 output1 input2 output2", "1=1 2=2"),
        ("input1 input2 input3 output1 output2 output3", "1=1 2=2 3=3"),
        ("input1 input2 output2 input3 output3", "1= 2= 3=3"),
        ("input2 input3 output1 output2 output3", "2= 3="),
        (&format!("input1|{}1 output1", "2,".repeat(40)), "1=1"),
    ] {
        let block = |label: &str| format!("```{label}\n{}\n```\n\n", &label[label.len() - 1..]);
        let text =
            format!("## Input\nOne number.\n## Samples\n{}", String::from_iter(blocks.split(' ').map(block)));
        let statement = Statement::new(&text, Path::new("."));
        let read =
            statement.samples().iter().map(|sample| format!("{}={}", sample.input, sample.answers.concat()));
        assert_eq!(Vec::from_iter(read).join(" ").replace('\n', ""), pairs);
        assert_eq!(statement.sections.notes.trim(), "");
    }
}

#[test]
fn a_bound_on_the_values_is_not_put_on_their_count() {
    for input in [
        "첫째 줄에 정수 n(1 ≤ n ≤ 9,000)이 주어지고 둘째 줄에는 n개의 정수가 주어진다. 수는 0보다 크거나 같고, 50보다 작거나 같은 정수이다.",
        "The first line contains $n$ ($1 \\le n \\le 9000$), and the second line contains $n$ integers. They are between $0$ and $50$.",
    ] {
        let (shape, _) = read(&told(input, "2 / 1 2"));
        assert!(shape.starts_with("n: 1..9000 / ") && shape.ends_with("[n]: 0..50"), "{shape}");
    }
}

#[test]
fn an_unknown_word_before_the_values_is_listed() {
    for (sentence, is_listed) in [
        ("The second line contains $n$ space-separated integers $a_i$ ($1 \\le a_i \\le 99$).", false),
        ("The second line contains $n$ squarefree integers $a_i$ ($1 \\le a_i \\le 99$).", true),
        ("The second line contains $n$ positive lucky numbers $a_i$ ($1 \\le a_i \\le 99$).", true),
        ("둘째 줄에 $n$개의 정수 $a_i$ ($1 \\le a_i \\le 99$)가 주어진다.", false),
        ("둘째 줄에 $n$개의 행복한 정수 $a_i$ ($1 \\le a_i \\le 99$)가 주어진다.", true),
    ] {
        let (_, gaps) =
            read(&told(&format!("The first line contains $n$ ($1 \\le n \\le 9$). {sentence}"), "2 / 1 2"));
        assert_eq!(gaps.unread, Vec::from_iter(is_listed.then_some(sentence)), "{sentence}");
    }
}
