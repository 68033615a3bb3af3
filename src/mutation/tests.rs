use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::program::Syntax;

fn mutants(source: &str, syntax: Syntax) -> Vec<String> {
    super::mutants_of_text(source, syntax, &[].into())
}

#[test]
fn each_kind_of_mutation_is_made() {
    for (syntax, source, wanted) in [
        (Syntax::C, "if (stack < n) c();", &["if (stack <= n) c();", "if (1 == 0 && stack < n) c();"][..]),
        (
            Syntax::Python,
            "x = max(a, b + 1) % m",
            &["x = (a) % m", "x = max(a, b ) % m", "x = max(a, b + 1) "],
        ),
        (Syntax::C, "if (a < b) c();", &["if (a <= b) c();", "if (a + 1 < b) c();", "if (a < b) ;"]),
        (
            Syntax::C,
            "long long s[1'000] = {0};",
            &["int s[1'000] = {0};", "long long s[500] = {0};", "long long s[1'000] = {1};"],
        ),
        (
            Syntax::C,
            "int n, m; x = min(1LL * n, 1e18);",
            &[
                "int n, m; x = max(1LL * n, 1e18);",
                "int n, m; x = min(1 * n, 1e18);",
                "int n, m; x = min(1LL * m, 1e18);",
                "int n, m; x = min(1LL * n, 1e9);",
            ],
        ),
        (
            Syntax::Java,
            "long t; t += a && !b;",
            &[
                "int t; t += a && !b;",
                "long t; t = a && !b;",
                "long t; t += a || !b;",
                "long t; t += a && b;",
            ],
        ),
        (
            Syntax::Python,
            "for i in range(n):\n  seen.clear()",
            &["for i in range(n - 1):\n  seen.clear()", "for i in range(n):\n  pass"],
        ),
    ] {
        let made = mutants(source, syntax);
        assert!(wanted.iter().all(|wanted| made.iter().any(|made| made == wanted)), "{made:#?}");
    }
}

#[test]
fn comments_strings_directives_and_templates_are_left_alone() {
    for (syntax, source) in [
        (
            Syntax::C,
            "#include <a/b+1.h>\n// 1 < 2 \\\n 3 + 4\n/* a + 1 */ vector<pair<int, int>> v{\"1 + \\\" 2\", '1', R\"x(\" 1 + )\" 2)x\"};",
        ),
        (Syntax::Java, "List<String> s = \"\"\"\n\" 1 + 2\n\"\"\"; // min"),
        (Syntax::Python, "'''1 < 2\n' 3'''\nwhile f'{1 + 2}' in r\"\\\" 1\": # 1 + 1"),
    ] {
        assert_eq!(mutants(source, syntax), [""; 0]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_edited_within_one_line(source in r#"([ \n"'\\#(){};,<>*/é+-]|R"|1e|9|long|range|if|i|j|define){0,30}"#) {
        for syntax in [Syntax::C, Syntax::Java, Syntax::Python] {
            for mutant in mutants(&source, syntax) {
                prop_assert_eq!(mutant.matches('\n').count(), source.matches('\n').count());
            }
        }
    }
}
