//! The wordings that are understood. A new wording is a new row.
//!
//! Patterns match a sentence's skeleton, in the shorthands of `pattern.rs`. Rows are tried in order, and each takes
//! its words out of the sentence.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::pattern::table;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    /// It allows something, or says what every shape does.
    Nothing,
    /// How the subject stands to each of the pattern's groups.
    Value(&'static [&'static str]),
    Length(&'static [&'static str]),
    /// How the subject stands to a number.
    Sign(&'static str, i128),
    NotEmpty,
    Word,
    /// The remainder of the subject, on division by 2.
    Parity(i128),
    Prime,
    /// The subject is a multiple of the group.
    Multiple,
    /// The first group names what is added, and the second the most that it may come to.
    Sum,
    Letters(&'static str),
    /// The letters that the match quotes.
    QuotedLetters,
    /// From the first letter that the match quotes to the last.
    LetterRange,
    /// One of the words or numbers in the first group.
    OneOf,
    /// Each letter that the match quotes occurs once.
    Once,
    /// These rules hold for each list.
    List(&'static [&'static str]),
    SameLength,
    Permutation,
    Distinct,
    /// No two rounds have the same line.
    DistinctLines,
    /// The values of one line differ.
    Unequal,
    /// This rule holds for the edges.
    Graph(&'static str),
    NoLoops,
}

use Meaning::*;

const ROWS: &[(&str, Meaning)] = &[
    // What is allowed, which must not be taken for what is asked
    (
        r"not (necessarily|guaranteed|always)\b[^.;()—]*|\b(may|can|might|could) (also )?(be|have|contain|coincide|connect|appear|exist)\b[^.;()CLT]*($|\.)|\bpossibly [a-z-]+|とは限.*",
        Nothing,
    ),
    (
        r"(without|no|(does|do) not (contain|have)|(doesn|don)'t (contain|have)) (any |extra |unnecessary )?(leading zero(e?s)?|spaces|quotes)|\( (the )?(quotes|ascii)[^()]*\)",
        Nothing,
    ),
    (
        r"(number|descriptions?) of (the )?(distinct|different)|\bin (an )?(any|arbitrary) order|multiple (test|independent|queries|sets)|each other|the same (format|way|manner)",
        Nothing,
    ),
    (
        r".*((irreducible|reduced) fraction|rational number|two coprime|既約分数|有理数|absolute or relative).*",
        Nothing,
    ),
    (r"(numbered|indexed|numerated|labell?ed)( [a-z]+)*? (from <T> to|between <T> and) <T>", Nothing),
    // Sums
    (
        r"\b(?:sums?|total)\b([^C]*?) (?:is |are |will be )?(?:guaranteed to )?(?:<ATMOST>|not exceed|not be greater than) (<T>)",
        Sum,
    ),
    (r"(<TERMS> [^ ]*)(?:総和|和|合計)は (?:, )?(<T>) (?:以下|を超え[^ ]*)", Sum),
    // Words
    (
        r"lengths? (?:of [^C]*? )?(?:(?:is|are) )?(?:both |each |all )?(?:between|from|(?:of )?at least) (<T>) (?:and at most|and|to|through) (<T>)",
        Length(&["≥", "≤"]),
    ),
    (
        r"(?:between|from|at least) (<T>) (?:and at most|and|to) (<T>) (?:[a-z]+ )*?(?:characters|letters|symbols|digits)",
        Length(&["≥", "≤"]),
    ),
    (r"長さ(?:は|が)?(?:それぞれ)? (<T>) 以上 (<T>) 以下", Length(&["≥", "≤"])),
    (r"(<T>) 文字以上 (<T>) 文字以下", Length(&["≥", "≤"])),
    (r"lengths? (?:of [^C]*? )?(?:(?:is|are|of) )?<ATMOST> (<T>)", Length(&["≤"])),
    (r"<ATMOST> (<T>) (?:(?:[a-z]+ )*?)(?:characters|letters|symbols|digits)", Length(&["≤"])),
    (r"lengths? (?:of [^C]*? )?(?:(?:is|are|of) )?<ATLEAST> (<T>)", Length(&["≥"])),
    (r"長さ(?:は|が)? (<T>) 以下", Length(&["≤"])),
    (r"lengths? of [^C]*? (?:is|are|equals) (?:both |exactly |equal to )?(<T>)", Length(&["="])),
    (
        r"(?:of|with|has|have) (?:the |a )?length (?:of )?(?:exactly )?(<T>)|長さ(?:は|が)?(?:ともに)? (<T>)|(<T>) 文字の",
        Length(&["="]),
    ),
    (r"(?:of|contains?) (?:exactly )?(<T>) (?:characters|symbols)", Length(&["="])),
    (
        r"lengths? of [^C]*? are (?:all )?(?:equal|the same)|(?:equal|the same) lengths?|長さは(?:すべて|全て)?等しい",
        SameLength,
    ),
    (r"\bnon-?empty|not empty|空でない", NotEmpty),
    (
        r"(?:(?:digits|letters|characters) )?(?:(?:from|between) <L> (?:through|to|and) <L>|digits from <T> (?:through|to) <T>|<L> (?:-|—|, … ,|から) <L>)",
        LetterRange,
    ),
    (r"\b(lower[- ]?case|small (latin|english|letters))|英小文字|小文字のアルファベット", Letters("a-z")),
    (r"\b(upper[- ]?case|capital (latin|english|letters))|英大文字", Letters("A-Z")),
    (r"binary (string|digit|sequence|matrix|grid)s?|zero(e?s)? and ones", Letters("01")),
    (r"(of|and|or|only|,) (decimal )?digits|digit (string|sequence)|数字", Letters("0-9")),
    (r"bracket (sequence|string)|parenthes[ie]s (sequence|string)|括弧列", Letters("()")),
    (
        r"(?:consist(?:s|ing)?|composed|made up|string|containing|contains? only) (?:(?:only|of|exclusively|solely|the|following|two|three|characters?|letters?|symbols?|digits?|and|:|·) )*(?:[LT]\d+ (?:(?:,|and|or|/|s|\([^()]*\)) )*)*L\d+",
        QuotedLetters,
    ),
    (
        r"consist(?:s|ing)? (?:only )?of (?:only )?(?:the )?(?:characters |digits )?<T> (?:s )?(?:and|or|, and) <T>",
        QuotedLetters,
    ),
    (
        r"(?:[LT]\d+ (?:,|と|および|または|, および) )*[LT]\d+ (?:の\d*種類)?(?:のみ)?(?:からな[るり]|から成る|で構成)",
        QuotedLetters,
    ),
    (
        r"(?:\b(?:is|are|be|either|equals?|one of)|=|は|はそれぞれ) (?:(?:either|one of|the|following|characters?|letters?|strings?|equal to|:|an?) )*((?:[LT]\d+ (?:\([^()]*\) )?(?:(?:,|or|and|an?|または|か|もしくは|<T> =) )+)+[LT]\d+)",
        OneOf,
    ),
    (
        r"(?:and|or|と|および) (?:the character )?<L>|(?:characters|letters) <L>( (,|and|or) <L>)*",
        QuotedLetters,
    ),
    (
        r"exactly one (?:occurrence of )?(?:each of )?<L>(?: (?:, )?(?:and )?(?:(?:exactly )?one )?<L>)*|<L>(?: (?:, )?(?:and )?<L>)* (?:each )?(?:occurs?|appears?|exists?) exactly once",
        Once,
    ),
    (r"\bstrings?\b|文字列", Word),
    // Lists
    (
        r"permutations?(?: of (?:the )?(?:(?:integers|numbers) )?(?:from )?(?:length |size )?<T>(?: (?:to|through|, … ,) <T>)?)?|contains? (?:each of )?<T> exactly once(?: each)?|(?:<T> )?(?:の順列|を並[べび]替え[^ ]*)",
        Permutation,
    ),
    (
        r"strictly (increasing|ascending)|(in|sorted in) (the )?(increasing|ascending) order|狭義単調増加",
        List(&["sorted", "distinct"]),
    ),
    (
        r"strictly (decreasing|descending)|(in|sorted in) (the )?(decreasing|descending) order|狭義単調減少",
        List(&["descending", "distinct"]),
    ),
    (
        r"(sorted in )?non-?(decreasing|descending)( order)?|(is|are) sorted|広義単調増加|昇順",
        List(&["sorted"]),
    ),
    (r"(sorted in )?non-?(increasing|ascending)( order)?|広義単調減少|降順", List(&["descending"])),
    (r"\b(two|three) (distinct|different) ([a-z-]+ )*?(integers|numbers)", Unequal),
    (
        r"\b(pairs|points|cells|squares|positions|coordinates|tuples|segments)\b[^C]*? (are|be) (all |pairwise )*(distinct|different|unique)|no two (points|cells|cities)[^C]*(coincide|same (point|position|place))|の組は(すべて|全て)?(相)?異なる",
        DistinctLines,
    ),
    (
        r"\b(are|be|is) (all |pairwise |mutually )*(distinct|different|unique)( from)?|(pairwise )?(distinct|different|unique) ([a-z-]+ )*?(integers|numbers)|(すべて|全て|互いに)?相?異な(る|り)",
        Distinct,
    ),
    // Graphs
    (r"\btrees?\b|木", Graph("tree")),
    (
        r"\b(no|neither|without|(does|do) not (contain|have)|(doesn|don)'t (contain|have)|n't any|not any)\b[a-z ,-]*?(multi(ple|-)? ?|parallel |double |duplicate |repeated )(edges|roads)( (or|and|nor)( no)? (self[- ]?)?loops)?|多重辺[^ ]*",
        Graph("simple"),
    ),
    (
        r"(at most|no more than) one (edge|road)[^C]*(pair|two)[a-z ]*|(pair|two)[^C]*(at most|no more than) one (edge|road)|no edge appears twice",
        Graph("simple"),
    ),
    (
        r"\bsimple\b( and| ,)?( (connected|undirected|directed|weighted|,|and))*( graph| \.|$)|単純",
        Graph("simple"),
    ),
    (
        r"\b(no|neither|without|(does|do) not (contain|have))( any)? (self[- ]?)?loops|自己ループ[^ ]*",
        NoLoops,
    ),
    (
        r"\bacyclic|\bdag\b|(no|not contain( any)?) (directed )?cycles|閉路[をがは](含まない|存在しない)",
        Graph("acyclic"),
    ),
    // Numbers
    (
        r"(?:between|from|in the range(?: from)?) (<T>) (?:and|to|through) (<T>)|(<T>) 以上 (<T>) 以下",
        Value(&["≥", "≤"]),
    ),
    (r"(<T>) 以上 (<T>) 未満", Value(&["≥", "<"])),
    (r"<ATMOST> (<T>)|(<T>) 以下", Value(&["≤"])),
    (r"<ATLEAST> (<T>)|(<T>) 以上", Value(&["≥"])),
    (r"(?:less|smaller) than (<T>)|(<T>) 未満", Value(&["<"])),
    (r"(?:multiples? of|divisible by) (<T>)|(<T>) の倍数", Multiple),
    (r"\b(is|are)( an| all| always)? even\b( number| integer)?|\beven (number|integer)\b|偶数", Parity(0)),
    (r"\b(is|are)( an| all| always)? odd\b( number| integer)?|\bodd (number|integer)\b|奇数", Parity(1)),
    (r"\b(is|are)( an?| all)? prime\b( number)?|\ba prime( number)?\b|素数", Prime),
    (r"non-?negative|非負", Sign("≥", 0)),
    (r"\bpositive|正の?整数", Sign("≥", 1)),
    (r"non-?zero", Sign("≠", 0)),
];

/// These stand among other words for graphs, so they are looked for before any is taken out.
const OVERLAPPING_ROWS: &[(&str, Meaning)] = &[(
    r"\b(is|are|simple|and)( ,)? connected( \.|$| and| ,| \(| graph| undirected)|\bconnected( (simple|undirected|weighted|,|and))* graph|(travel|get|reach|move|go|path)\b[a-z ]*(between|from) (any|every|each) [a-z ]+|(any|every|each) [a-z ]+ reach(ed|able) from [a-z ]+|連結|どの[^ ]*行き来[^ ]*",
    Graph("connected"),
)];

pub(super) static PHRASES: LazyLock<Vec<(Regex, Meaning)>> = LazyLock::new(|| table(ROWS));
pub(super) static OVERLAPPING_PHRASES: LazyLock<Vec<(Regex, Meaning)>> =
    LazyLock::new(|| table(OVERLAPPING_ROWS));
