//! Decides whether a sentence was understood, by the words that no phrase took out of it.
//!
//! Each list is of patterns, with a space or a line break between them, and `_` for a space within one.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::pattern::compiled;

/// Words that join a constraint's parts, or that restrict nothing by themselves.
const ENGLISH_FILLER: [&str; 5] = [
    // Grammar
    "an? the all each every any both either these there here it that such one th
     of in for with on as per over across except and or also only respectively exactly inclusive",
    // Conditions, whose comparisons have been read already
    "if then when where holds? satisfying provided guaranteed implies rightarrow",
    // Verbs
    "is are be has have given forms? consists? consisting composed",
    // What an input is made of
    "inputs? values? numbers? integers? integral numerical elements? sequences? pairs? lengths?
     english latin letters? alphabets? characters? digits
     graph undirected directed edges? vertices roads structure",
    // Tests and queries
    "tests? cases? single file query queries events? types? kind format first second third fourth",
];

/// Japanese has no spaces, so a word is listed before any that it starts with.
const JAPANESE_FILLER: [&str; 5] = [
    // The input
    "入力される 入力で与えられる 入力に含まれる 入力中 入力 与えられる 含まれる",
    // Quantifiers
    "すべて 全て いずれも いずれか それぞれ それら 各 個の つの のみ 以外",
    // What an input is made of
    "数値 値 整数 数 文字 グラフ 無向 テストケース クエリ タイプ 種類目 番目",
    // Conditions and verbs
    "または かつ ならば? のとき について に対する に対して? において を満たす からなる である です",
    // Particles
    "[はのとがでな]",
];

const PUNCTUATION: &str = "[,.:;()·—=-]";

/// Words that announce a restriction.
const CUES: [&str; 4] = [
    // Promises
    r"guarant assume constraint always never \bmust \bvalid \bcorrect \bthere_(is|are|will_be)_no\b 保証",
    // Bounds
    "exceed at_most at_least (more|less|greater|fewer)_than sum_of",
    // Order and repeats
    "distinct different unique no_two exactly_once coincide sorted (in|de)creasing",
    // Number theory
    r"\bprime divisible power_of",
];

/// An item of a list of constraints is understood if only filler is left of it.
pub(super) fn is_all_filler(rest: &str) -> bool {
    static FILLER: LazyLock<Regex> = LazyLock::new(|| {
        let (english, japanese) = (any_of(&ENGLISH_FILLER), any_of(&JAPANESE_FILLER));
        // The first alternative is the name of a kind of query, and `<T>` and `<C>` are formulas.
        compiled(&format!(r"(type|format) <L>|\b(<T>|<C>|{english})\b|{PUNCTUATION}|{japanese}"))
    });
    FILLER.replace_all(rest, "").trim().is_empty()
}

/// A sentence of prose is understood unless a cue is left of it.
pub(super) fn has_cue(rest: &str) -> bool {
    static CUE: LazyLock<Regex> = LazyLock::new(|| compiled(&any_of(&CUES)));
    CUE.is_match(rest)
}

fn any_of(lists: &[&str]) -> String {
    let patterns: Vec<&str> = lists.iter().flat_map(|list| list.split_whitespace()).collect();
    patterns.join("|").replace('_', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_unknown_word_is_enough_to_leave_an_item_unread() {
        assert!(is_all_filler("all T0 are integers .") && is_all_filler("入力はすべて整数である"));
        assert!(!is_all_filler("all T0 are coprime .") && !is_all_filler("入力はすべて回文である"));
    }

    #[test]
    fn prose_is_unread_only_if_it_announces_a_restriction() {
        assert!(has_cue("there is no cycle") && !has_cue("there is nothing else on the line"));
    }
}
