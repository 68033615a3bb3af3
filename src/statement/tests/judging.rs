use std::time::Duration;

use crate::statement::Statement;
use crate::statement::stated_rule::JudgingRule::{
    self, AnyAnswer, AnyCase, ExtraMemory, ExtraTime, Interactive, MemoryLimit, TimeLimit,
};
use crate::statement::stated_rule::Tolerance;

fn rules(text: &str) -> Vec<JudgingRule> {
    Statement::new(text, "".as_ref()).rules.iter().map(|stated| stated.rule).collect()
}

fn of_output(section: &str) -> Vec<JudgingRule> {
    rules(&format!("## Input\nOne line.\n## Output\n{section}\n"))
}

#[test]
fn a_limit_is_read_as_each_site_writes_it_or_is_named_as_unread() {
    let time = |milliseconds| TimeLimit(Some(Duration::from_millis(milliseconds)));
    let memory = |megabytes: u64| MemoryLimit { kilobytes: Some(megabytes << 10) };
    for (text, expected) in [
        ("Time Limit: 3 sec / Memory Limit: 1024 MB", vec![time(3000), memory(1024)]),
        ("time limit per test1 second\nmemory limit per test256 megabytes", vec![time(1000), memory(256)]),
        ("<div>time limit per test</div>2.5 seconds", vec![time(2500)]),
        ("Time limit\n500 ms\nMemory limit\n1,5 GB", vec![time(500), memory(1536)]),
        ("Time limit: 0,5 seconds", vec![time(500)]),
        ("Time limit: 1,500 ms / Memory limit: 262,144 KB", vec![time(1500), memory(256)]),
        ("実行時間制限：５００ミリ秒 / メモリ制限: 64 MiB", vec![time(500), memory(64)]),
        (
            "시간 제한\t메모리 제한\t제출\n0.5 초 (추가 시간 없음)\t128 MB\t7",
            vec![time(500), memory(128), ExtraMemory],
        ),
        ("시간 제한: 2초\n메모리 제한: 64MB", vec![time(2000), memory(64), ExtraTime, ExtraMemory]),
        (
            "Time limit: two seconds\nMemory limit: plenty",
            vec![TimeLimit(None), MemoryLimit { kilobytes: None }],
        ),
        ("The time limit of the race is 5 seconds.\nTime limit exceeded is a verdict.", vec![]),
    ] {
        assert_eq!(rules(text), expected, "{text}");
    }
}

#[test]
fn a_tolerance_is_read_with_its_kind() {
    let tolerance = |absolute, relative| JudgingRule::Tolerance(Some(Tolerance { absolute, relative }));
    for (section, expected) in [
        (
            "It passes if its absolute or relative error is below $10^{ - 6}$.",
            tolerance(Some(1e-6), Some(1e-6)),
        ),
        ("The absolute error must stay within 0.001.", tolerance(Some(1e-3), None)),
        ("A relative error of up to 5 × 10⁻⁴ is fine.", tolerance(None, Some(5e-4))),
        ("Any error up to 1e-9 is allowed.", tolerance(Some(1e-9), Some(1e-9))),
        ("絶対誤差が $10^{-5}$ までなら正解です。", tolerance(Some(1e-5), None)),
        ("Give at least six digits after the point.", JudgingRule::Tolerance(None)),
    ] {
        assert_eq!(of_output(section), [expected], "{section}");
    }
}

#[test]
fn the_other_rules_are_told_from_sentences_that_only_look_like_them() {
    for (section, expected) in [
        ("Write YES or NO, in any case.", Some(AnyCase)),
        ("大文字と小文字は区別しません。", Some(AnyCase)),
        ("The judge is case-sensitive.", None),
        ("Where several routes are shortest, print any of them.", Some(AnyAnswer)),
        ("Print one such ordering.", Some(AnyAnswer)),
        ("You may list the towns in any order.", Some(AnyAnswer)),
        ("解が複数あれば、どれを出力してもよい。", Some(AnyAnswer)),
        ("Print one integer: the best score after any number of moves.", None),
        ("If there are several, print the smallest.", None),
        ("답이 여러 가지라면 그중 하나를 출력한다.", Some(AnyAnswer)),
        ("답이 여러 가지라면 사전순으로 가장 앞서는 것을 출력한다.", None),
        ("This is an interactive problem.", Some(Interactive)),
    ] {
        assert_eq!(of_output(section), Vec::from_iter(expected), "{section}");
    }
}

#[test]
fn a_sample_has_its_answer_and_none_of_its_explanation() {
    for (samples, answers) in [
        ("```input1\n3\n```\n```output1\n6\n```\nTwice three is six.", vec!["6\n"]),
        ("Example\nInput\n3\nOutput\n6\n7\nNote\nIt is so.", vec!["6\n7\n"]),
        ("Sample Input 1\n3\nSample Output 1\nCopy\n6\n\nTwice three is six.", vec!["6\n"]),
        ("Sample Input 1\n3\nSample Output 1\n6\n3 + 3 = 6", vec!["6\n3 + 3 = 6\n", "6\n"]),
        ("예제 입력 1\n3\n예제 출력 1\n6\n3의 두 배는 6이다.", vec!["6\n", "6\n3의 두 배는 6이다.\n"]),
        ("Sample Input 1\tSample Output 1\n3\n\n6\n", vec!["6\n"]),
        ("\\exmp{3}{6}", vec!["6\n"]),
        ("Sample Input 1\n3\n", vec![]),
        ("Sample Input 1\n3\nSample Output 1\n", vec!["\n"]),
    ] {
        let statement =
            Statement::new(&format!("Input\nOne line.\nOutput\nOne line.\n{samples}"), "".as_ref());
        assert_eq!(
            (&*statement.samples()[0].input, &statement.samples()[0].answers),
            ("3\n", &answers.iter().map(ToString::to_string).collect()),
            "{samples}"
        );
    }
}

#[test]
fn a_sample_keeps_its_leading_spaces_and_may_have_no_input() {
    let statement = Statement::new(
        "Sample Input 1\n  a b\nSample Output 1\n5\nSample Input 2\nSample Output 2\n0\n",
        "".as_ref(),
    );
    let inputs: Vec<&str> = statement.samples().iter().map(|sample| &*sample.input).collect();
    assert_eq!(inputs, ["  a b\n", "\n"]);
}

#[test]
fn a_korean_choice_among_answers_is_read() {
    assert_eq!(of_output("답이 둘 이상이면 그 중 하나를 출력한다."), [AnyAnswer]);
}
