//! Brings HTML, TeX and pasted text to one light markup: `$math$`, `` `literals` ``, `# headings` and fenced blocks.

use std::sync::LazyLock;

use super::pattern::{Table, pattern, table};

/// Patterns, each with what replaces it, in the order in which they apply.
type Rewrites = LazyLock<Table<&'static str>>;

static HTML: Rewrites = LazyLock::new(|| {
    table(
        &[],
        &[
            (r"(?is)<script[^>]*math/tex[^>]*>(.*?)</script>", "$$$1$$"),
            (r"(?is)<script\b.*?</script>|<style\b.*?</style>|<!--.*?-->", ""),
            (r#"(?is)<span class="(?:btn[^"]*|MathJax_Preview)"[^>]*>.*?</span>"#, ""),
            (r#"(?is)<div class="(?:section-)?title">([^<]*)(?:<div[^>]*>[^<]*</div>)?</div>"#, "\n# $1\n"),
            (r#"(?is)<span class="tex-font-style-tt">(.*?)</span>"#, "`$1`"),
            (r#"(?is)<div class="test-example-line[^>]*>(.*?)</div>"#, "$1\n"),
            (r"(?i)<pre\b[^>]*>(?:<code[^>]*>)?|(?:</code>)?</pre>", "\n```\n"),
            (r"(?i)</?(?:code|tt|kbd)\b[^>]*>", "`"),
            (r"(?i)<(?:i|em)>([a-z]{1,4})</(?:i|em)>", "$$$1$$"),
            (r"(?i)</?var>", "$$"),
            (r"(?i)<sub\b[^>]*>", "_{"),
            (r"(?i)<sup\b[^>]*>", "^{"),
            (r"(?i)</su[bp]>", "}"),
            (r"(?i)<(?:h[1-6]|th)\b[^>]*>", "\n# "),
            (r"(?i)<li\b[^>]*>", "\n- "),
            (r"(?i)<br\s*/?>\n?", "\n"),
            (r"(?i)</?(?:p|div|h[1-6]|ul|ol|li|tr|td|th|section|table)(?:\s+[a-z-]+=[^<>]*)?>", "\n\n"),
            (r"(?i)</?(?:[abiu]|[a-z]{2,10})(?:\s+[a-z-]+=[^<>]*)?/?>|<!doctype[^>]*>", ""),
        ],
    )
});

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

static MATHEMATICS: Rewrites = LazyLock::new(|| {
    table(
        &[],
        &[
            (r"\$\$+|\\[()]", "$$"),
            (r"\\_", "_"),
            (r"\*\*|\\hspace\*?\{[^}]*\}|\\(?:phantom|color)\{[^}]*\}", " "),
            (r"\\(?:texttt|mathtt|t|tt)\{([^{}]*)\}", "`$1`"),
            (r"\\(?:math(?:rm|it|bf)|text(?:rm|it|bf)?|operatorname|emph|rm)\s*\{([^{}]*)\}", "$1"),
            (r"\{\\(?:rm|it|bf)\s+([^{}]*)\}", "$1"),
            (
                r"(\d)(?:\\[,;: ]|\\thinspace|\{,\}|~|\$ \$) ?(\d{3})(?:(?:\\[,;: ]|\\thinspace|\{,\}|~|\$ \$) ?(\d{3}))?(?:(?:\\[,;: ]|\\thinspace|\{,\}|~|\$ \$) ?(\d{3}))?",
                "$1$2$3$4",
            ),
            // These commas part two numbers, and not the thousands of one.
            (r"(\[|(?:min|max)\()(-?\d{1,3}),(\d{3}[\])])", "${1}${2}, ${3}"),
            (r"\b(\d{1,3})[ ,](\d{3})(?:[ ,](\d{3}))?(?:[ ,](\d{3}))?\b", "$1$2$3$4"),
            // A browser copies each part of a formula on a line of its own, and ends a subscript with a zero-width space.
            (r"([A-Za-z]) ?\n([^\n]{1,12})\n\x{200b}[ \t]*\n ?", "${1}_{$2}"),
            (r" *\n *([≤<≠×⋅]) *\n *", "$1"),
            (r"([≤<×⋅−-] ?(?:10|2)|and 10|most 10) ?\n(\d{1,2}) *(?:\n |(\n)|$)", "$1^{$2}$3"),
            (r"([A-Za-z]) \n(\d) *\n ", "$1^{$2}"),
            (r"([≤<,][A-Za-z]) ?\n([ijk])([≤<≠,])", "${1}_$2$3"),
        ],
    )
});

fn rewritten(text: &str, rewrites: &Rewrites) -> String {
    let mut text = text.to_owned();
    for (pattern, replacement) in rewrites.iter() {
        text = pattern.replace_all(&text, *replacement).into_owned();
    }
    text
}

/// The whole statement with its headings, lists and blocks in the light markup.
pub(super) fn structured(text: &str) -> String {
    let mut text = text.replace("\r\n", "\n").replace(['\u{a0}', '\u{2009}', '\u{202f}', '\u{3000}'], " ");
    if pattern!(r"</[a-z]+[1-6]?>|<br").is_match(&text) {
        text = rewritten(&text, &HTML);
    }
    if text.contains('\\') {
        text = rewritten(&text, &TEX_STRUCTURE);
    }
    html_escape::decode_html_entities(&text).replace('\u{a0}', " ")
}

/// A section that is no sample, with each formula on one line and spelled in one way.
pub(super) fn with_plain_formulas(section: &str) -> String {
    let mut text = String::new();
    let mut open_script = None;
    for letter in section.chars() {
        let script = raised_or_lowered(letter);
        let mark = script.map(|(mark, _)| mark);
        if mark != open_script {
            text.extend(open_script.map(|_| '}'));
            text.extend(mark.into_iter().flat_map(|mark| [mark, '{']));
            open_script = mark;
        }
        text.push(script.map_or_else(|| upright(letter), |(_, plain)| plain));
    }
    text.extend(open_script.map(|_| '}'));
    rewritten(&text, &MATHEMATICS)
}

/// For a letter such as `⁵` or `ᵢ`, the TeX mark of its position and its usual form.
fn raised_or_lowered(letter: char) -> Option<(char, char)> {
    let among =
        |letters: &str, plain: &str| plain.chars().nth(letters.chars().position(|other| other == letter)?);
    let raised = among("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-").map(|plain| ('^', plain));
    raised.or_else(|| among("₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₘₙ₊₋", "0123456789ijkmn+-").map(|plain| ('_', plain)))
}

/// MathJax copies `n` as `𝑛`.
fn upright(letter: char) -> char {
    let from = |first: char, plain: u8| char::from(plain + (letter as u32 - first as u32) as u8);
    match letter {
        '𝐴'..='𝑍' => from('𝐴', b'A'),
        '𝑎'..='𝑧' => from('𝑎', b'a'),
        'ℎ' => 'h',
        _ => letter,
    }
}
