//! Brings pages, TeX and pasted text to one light markup: `$math$`, `` `literals` ``, `# headings` and fenced blocks.

use std::sync::LazyLock;

use regex_lite::Captures;
use unicode_normalization::UnicodeNormalization;

use super::html;
use crate::statement::lexicon::Language;
use crate::statement::pattern::{Table, pattern, table};

const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// Patterns, each with what replaces it, in the order in which they apply.
type Rewrites = LazyLock<Table<&'static str>>;

static TEX_STRUCTURE: Rewrites = LazyLock::new(|| {
    table(
        &[],
        &[
            (r"\\(?:sub)*section\*?\{([^}]*)\}", "\n# $1\n"),
            (r"\\(Input|Output)File\b|\\begin\{(Input|Output)\}", "\n# $1$2\n"),
            (r"\\(Examples?|Notes?|Scoring|Constraints)\b", "\n# $1\n"),
            (
                r"\\exmp\{%?\n?([^}]*)\}\{%?\n?([^}]*)\}",
                "\n# Sample input\n```\n$1\n```\n# Sample output\n```\n$2\n```\n",
            ),
            (r"\\(?:begin|end)\{(?:verbatim|lstlisting)\}", "```"),
            (r"\\(?:begin|end)\{[A-Za-z*]+\}", ""),
            (r"\\item\b", "\n- "),
        ],
    )
});

/// How sites and programs spell a formula.
static MATHEMATICS: Rewrites = LazyLock::new(|| {
    table(
        &[],
        &[
            (r"\$\$+|\\[()]", "$$"),
            (r"\\_", "_"),
            (r"(\w|\))\*\*(\d)|(\d) \*\* (\d)", "$1$3^$2$4"),
            (r"\b(\d+(?:\.\d+)?)[eE]\+?(\d\d?)\b", "$1*10^{$2}"),
            (r"(\d) ?[xX] ?(10\^)", "$1*$2"),
            (r"\*\*|\\hspace\*?\{[^}]*\}|\\(?:phantom|color)\{[^}]*\}", " "),
            (r"\\(?:texttt|mathtt|t|tt)\{([^{}]*)\}", "`$1`"),
            (r"\\(?:math(?:rm|it|bf)|text(?:rm|it|bf)?|operatorname|emph|rm)\s*\{([^{}]*)\}", "$1"),
            (r"\{\\(?:rm|it|bf)\s+([^{}]*)\}", "$1"),
            // An editor has split a subscript.
            (r"(_\{[^{}]*)\}\$?_\{", "$1"),
            // The rows and cells of a table in TeX
            (r"(?m)\\\\[ \t]*(\\hline)?[ \t]*$|\\hline", "\n"),
            (r" & ", "\t"),
            // These commas part two numbers, and not the thousands of one.
            (r"(\[|(?:min|max)\()(-?\d{1,3}),(\d{3}[\])])", "${1}${2}, ${3}"),
        ],
    )
});

/// What copying does to a text.
static COPYING: Rewrites = LazyLock::new(|| {
    table(
        &[],
        &[
            // A browser copies each part of a formula on a line of its own, and ends a subscript with a zero-width space.
            (r"([A-Za-z]) ?\n([^\n]{1,12})\n\x{200b}[ \t]*\n ?", "${1}_{$2}"),
            (r" *\n *([≤<≠×⋅]) *\n *", "$1"),
            (r"([≤<×⋅−-] ?(?:10|2)|and 10|most 10) ?\n([1-9]\d?) *(?:\n |(\n|\)|\.\s)|$)", "$1^{$2}$3"),
            (r"([A-Za-z]) \n(\d) *\n ", "$1^{$2}"),
            (r"([≤<,][A-Za-z]) ?\n([ijk])([≤<≠,])", "${1}_$2$3"),
            // A PDF breaks words, and a word processor makes a dash of a minus.
            (r"([a-z]{2})-\n([a-z]{2})", "$1$2"),
            (r"(\D|\d )[–—‒‐] ?(\d|[b-zB-HJ-Z] ?[≤<)+])", "$1-$2"),
            // A list has lost its bullets and quotes: `#: a wall`, or `push X: adds X`.
            (
                r"(?m)^(?:[-*] )?([^\s`$]|(?:[a-z_]{1,12}|[A-Z\d])(?: [A-Za-z]\d?)+|[a-z_]{3,12}) ?: (.+)$",
                "- `$1`: $2\n",
            ),
        ],
    )
});

fn rewritten(text: &str, rewrites: &Table<&str>) -> String {
    let mut text = text.to_owned();
    for (pattern, replacement) in rewrites {
        text = pattern.replace_all(&text, *replacement).into_owned();
    }
    text
}

/// The whole statement with its headings, lists and blocks in the light markup. Its samples are as they were.
pub(crate) fn structured(text: &str) -> String {
    let text = html::to_markup(&text.replace("\r\n", "\n").replace('\r', "\n"));
    let is_blank = |letter: char| letter.is_whitespace() && !"\n\t".contains(letter);
    // A control character would reach the shape's file, and the terminal.
    let text =
        text.replace(|letter: char| is_blank(letter) || letter.is_control() && !letter.is_whitespace(), " ");
    let text = text.replace(|letter| is_invisible(letter) && letter != ZERO_WIDTH_SPACE, "");
    if text.contains('\\') { rewritten(&text, &TEX_STRUCTURE) } else { text }
}

/// A section that is no sample, with each formula on one line and spelled in one way.
pub(crate) fn normalised(section: &str) -> String {
    let text = rewritten(&with_plain_letters(section), &MATHEMATICS);
    let text = rewritten(&without_thousands_marks(&text), &COPYING).replace(ZERO_WIDTH_SPACE, "");
    rewritten(&text, &Language::of(&text).lexicon().rewrites)
}

/// Soft hyphens, joiners, marks of direction and invisible operators.
pub(crate) fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Unicode's NFKC makes `n` of `𝑛` and `ff` of `ﬀ`. It would also make 105 of 10⁵, so such letters get TeX's marks first.
pub(crate) fn with_plain_letters(text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let mut marked = String::new();
    for run in letters.chunk_by(|one, other| script_mark(*one) == script_mark(*other)) {
        let mark = script_mark(run[0]);
        marked.extend(mark.into_iter().flat_map(|mark| [mark, '{']));
        marked.extend(run);
        marked.extend(mark.map(|_| '}'));
    }
    marked.nfkc().collect()
}

fn script_mark(letter: char) -> Option<char> {
    match letter {
        '¹' | '²' | '³' | '⁰'..='ⁿ' | 'ʰ'..='ʸ' | 'ˡ'..='ˣ' | 'ᴬ'..='ᵡ' => Some('^'),
        '₀'..='ₜ' | 'ᵢ'..='ᵪ' | 'ⱼ' => Some('_'),
        _ => None,
    }
}

/// A line break, a tilde, or a comma and a space may as well part two numbers, unless a zero follows it.
fn without_thousands_marks(text: &str) -> String {
    let grouped = pattern!(
        r"\d(?: ?(?:\\[,;: ]|\\thinspace|\{,\}|\$ \$)\s*\d{3}\b|~0\d\d\b)+
        |\b\d{1,3}(?:[ ,'’]\d{3}\b|(?:, |,? ?\n *)0\d\d\b)+
        |\b\d{1,3}(?:\.\d{3}\b){2,}"
    );
    grouped
        .replace_all(text, |number: &Captures<'_>| {
            number[0].replace(|letter: char| !letter.is_ascii_digit(), "")
        })
        .into_owned()
}
