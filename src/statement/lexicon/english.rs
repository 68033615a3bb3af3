//! English.

use std::sync::LazyLock;

use super::entries::{
    ConstraintWords, FormatWords, Lexicon, LimitWords, OutputWords, SubjectWords, SubtaskWords,
};
use super::meaning::Meaning::{self, *};
use super::meaning::{Framing, Heading, Noun, Part, Unit};
use crate::shape::Topic;
use crate::statement::pattern::{Pattern, Shorthands, table};
use crate::statement::stated_rule::JudgingRule::{self, AnyAnswer, AnyCase, Interactive, Tolerance};

const SHORTHANDS: Shorthands = &[
    ("<TERMS>", r"<T>(?: (?:, )?(?:and |or |, )?<T>)*"),
    (
        "<COUNTED>",
        r"\b(<AMOUNT>|an?|pairs? of) (?:\( [^()]* \) )?(?:(?:[a-z-]*separated|space|pairwise|distinct|different|unique
        |positive|non-?negative|non-?zero|non-?empty|real|single|binary|decimal|lower-?case|upper-?case|small|capital
        |latin|english|integer|,) )*",
    ),
    ("<COUNTED_SYMBOL>", r"(?:occurrences? of |each of |(?:square|cell) represented as |character |letter )?<S>"),
    // In pasted text a symbol has lost its quotes.
    ("<S>", r"[LT]\d+"),
    ("<AMOUNT>", r"(?:<T>|one|two|three|four|five|six|seven|eight|nine|ten)"),
    (
        "<ATMOST>",
        "(?:(?:does|do|will|would|must|should|can) ?not exceed|(?:doesn|don|won)'t exceed|(?:not|never) exceed(?:s|ing)?
        |at most|(?:no|not) (?:more|greater|larger|longer|bigger) than|less than or equal to|up to|≤)",
    ),
    ("<ATLEAST>", "(?:at least|(?:no|not) (?:less|fewer|smaller|shorter) than|greater than or equal to)"),
    ("<WITHOUT>", "(?:no|neither|without|(?:does|do) not (?:contain|have)|(?:doesn|don)'t (?:contain|have))"),
    ("<BEFORE_AMOUNT>", r"(?:[\s:*$|#=~]|\\[,; ]|\\\w+\{|per test(?: case)?|for this \w+|is|of)*"),
];

fn pattern(source: &'static str) -> Pattern {
    Pattern::new(source, SHORTHANDS)
}

pub(super) static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| Lexicon {
    headings: table(SHORTHANDS, HEADINGS),
    rewrites: table(SHORTHANDS, REWRITES),
    prose_line: pattern(r"[a-z]{2} [a-z]{2}.*[.:]$"),
    numbers: NUMBERS,
    format: format(),
    constraints: constraints(),
    subjects: subjects(),
    subtasks: subtasks(),
    output: output(),
    limits: limits(),
});

const HEADINGS: &[(&str, Heading)] = &[
    (r"^(problem( statement| description)?|statement|description)$", Heading::Story),
    (r"^((standard )?input( format| specification| data)?|input ?copy)$", Heading::Input),
    (r"^(constraints?|limits|restrictions)$", Heading::Constraints),
    (r"^(output( format| specification| data)?|output ?copy)$", Heading::Output),
    (r"^(examples?|samples?|sample tests?)( ?#?\d+)?$", Heading::Examples),
    (r"^(sample |standard )?input ?\d*\s+(sample |standard )?output ?\d*$", Heading::SamplePair),
    (r"^(sample|example) input ?#?\d* ?(copy)?$", Heading::SampleInput),
    (r"^(sample|example) output ?#?\d* ?(copy)?$", Heading::SampleOutput),
    (r"^(scoring|grading|subtasks?|partial scores?|subtask ?#?\d+ ?[\[(].*[\])])$", Heading::Scoring),
    (r"^(notes?|explanation|hints?|interaction)$", Heading::Other),
];

const REWRITES: &[(&str, &str)] = &[
    (r"(\d) million\b", "$1*10^6"),
    (r"(\d) billion\b", "$1*10^9"),
    (r"\b[Aa] (?:dot|period) (is|means|denotes|stands)\b", "`.` $1"),
];

#[rustfmt::skip]
const NUMBERS: &[(&str, i128)] = &[
    ("a", 1), ("an", 1), ("pair of", 2), ("pairs of", 2),
    ("one", 1), ("two", 2), ("three", 3), ("four", 4), ("five", 5),
    ("six", 6), ("seven", 7), ("eight", 8), ("nine", 9), ("ten", 10),
    ("first", 1), ("second", 2), ("third", 3), ("fourth", 4),
];

fn format() -> FormatWords {
    let amounts = [
        (r"<COUNTED>(?:character|letter|symbol|char)s?\b", Noun::Letters),
        (r"<COUNTED>(?:string|word|name)s?\b", Noun::Words),
        (r"<COUNTED>(?:integer|number|value|digit|element)s?\b", Noun::Numbers),
    ];
    let framings = [
        (r"end[ -]of[ -](the )?(file|input)\b ?(\.|\(|$)|\beof\b", Framing::EndOfFile),
        (
            r"(input|file|cases?) ([a-z]+ ){0,2}(ends|ended|terminate[sd]|followed) (with|by|when)|end of (the )?input|(last|final) line .*(zero|\b<T>)",
            Framing::LastLine,
        ),
        (
            r"number of (the )?(input )?(tests|test ?-?cases|cases|(data )?sets|queries|scenarios|games)|<T> test ?cases",
            Framing::Counted,
        ),
        (r"(several|multiple|many|or more) (test ?cases|tests|data ?sets|cases)", Framing::Several),
    ];
    FormatWords {
        aside: pattern(
            r"^(it is|it's|note|please|you (can|may|should)|additional|the (total )?sum|all |no |for example|if )",
        ),
        turn: pattern(
            r" (, )?(and )?(then|followed by)[ ]
            | (,|;|and) (and )?(the |on the |in the )?(second|third|next|following|last) (line|<T> lines)",
        ),
        gives: pattern(
            r"\b(contain|consist|follow|given|giv|has|have|lines?\b|input|rows?\b|describ|specif
            |(represented|denoted|defined|set) (as|by)|is written|comes?\b|there (is|are)|starts|begins)",
        ),
        opens_line: pattern(
            r"\b(first|second|third|fourth|fifth|next|last|final|following|single|only|one) (input )?line\b
            |^ ?(then|finally|after)\b",
        ),
        lines: pattern(
            r"(?:(?:next|following|last|each of(?: the)?|then|subsequent|remaining) (<AMOUNT>)|(<T>))
            (?: (?:more|following|next|subsequent|input|other|additional|further|non-empty))?
            (?: lines| rows| pairs| triples| blocks| descriptions| (?:queries|edges|operations|strings) follow)\b",
        ),
        line_range: pattern(r"lines (<T>) (?:to|through) (<T>)"),
        uncounted_lines: pattern(
            r"each (of the )?(following|next|subsequent|remaining) lines?\b|(following|next) lines\b",
        ),
        framings: table(SHORTHANDS, &framings),
        amounts: table(SHORTHANDS, &amounts),
        holds_word: pattern(r"contains? (the )?([a-z-]+ )?(string|word)"),
        announced: pattern(
            r"(?:integers?|numbers?|strings?|characters?) (?:: )?(?:(?:<T>|<C>|and|[,;()]) ?)+",
        ),
        after_reference: pattern(r"^ th\b"),
        after_mention: pattern(""),
        joining: pattern(r"^( |,|and|\( <C> \))+$"),
        explanation: pattern(
            r" (—|-|, the|, that|where|denot|represent|describ|indicat|meaning|which (is|are|means))",
        ),
    }
}

fn constraints() -> ConstraintWords {
    let connected = r"\b(is|are|simple|and)( ,)? connected( \.|$| and| ,| \(| graph| undirected)
        |\bconnected( (simple|undirected|weighted|,|and))* graph
        |(travel|get|reach|move|go|path)\b[a-z ]*(between|from) (any|every|each) [a-z ]+
        |(any|every|each) [a-z ]+ reach(ed|able) from [a-z ]+";
    ConstraintWords {
        phrases: table(SHORTHANDS, PHRASES),
        overlapping_phrases: table(SHORTHANDS, &[(connected, Graph("connected"))]),
        permission: pattern(
            r"^(for example|for instance|e \. g \.)[^.]*|(it is possible that|it is not guaranteed that|possibly|not necessarily) <C>( (and|or) <C>)*
 |it is possible that[^.,;()CLT]*|<C> (is not guaranteed|may hold|is possible|is allowed)",
        ),
        hedge: pattern(
            r"\b(if|when|whenever) (<T>|the|it|an?) |<T> or <T> (is|are)\b|at (most|least) <T> (distinct|different)|\bcomponent|\b(some|one) of",
        ),
        negation: pattern(r"not ([a-z]+ ){0,3}connected|not (guaranteed|necessarily)"),
        query_kind: pattern(r"(?:type|kind) (?:- )?(<T>)|(first|second|third|fourth) (?:type|kind|form)"),
        tests_summed: pattern("<T> test"),
        length: pattern("length"),
        magnitude: pattern("absolute value|in magnitude"),
        sequence: pattern("sequence"),
        directed: pattern(r"\b(directed|dag)\b"),
        legend: pattern(
            r"(?:^| )([LT]\d+) (?:s )?(?:\( [a-z]|:|—|- |is (?:an?|the|[a-z]{3})|means|denot|represent|stands|indicat|corresponds|for |if |otherwise)
    |(?:denoted|marked|represented|shown) (?:by|as|with) (?:an? |the )?(?:[a-z]+ )?([LT]\d+)",
        ),
        condition: pattern(
            r"\b(if|when) <C>( (,|and|or) <C>)*(?: , then| then)|\b(if|when) <C>|<C> ((long)?rightarrow|implies)",
        ),
        alternatives: pattern(r"<C>( (, )?or (<C>|<T>))+"),
        introduces: pattern(r"\bgiven\b|^(- )?(a tree|there (is|are)|we have|you have|consider)| has an? "),
        task: pattern(
            r"\b(determine|find|check|count|print|compute|calculate|decide|output|what|how|whether|your task)\b",
        ),
        is_given: pattern(r"^(you are |you're )?given\b"),
        restricts: pattern(
            r"^(all|any two)\b[^,]*\bare (pairwise )?(distinct|different|unique)\b|^no (two|three)\b|given (an? |two )?sorted
    |^it is known that .*\b(distinct|different|unique|no two|exactly|at (least|most))\b",
        ),
        guarantees: pattern(
            r"guarantee[ds]? (that|to (be|exist|fit|have))|it is guaranteed|you (may|can) (safely )?assume",
        ),
        guarantee_opening: pattern(
            r"(it is|it's) (also )?guarant[a-z]+|additional constraints? on the input|you (may|can) (safely )?assume",
        ),
        explains_values: pattern(r"means|denot|indicat|otherwise|\bif\b"),
        describes: pattern(r"(number|length|size) of [a-z ]*·|· length"),
        tells_format: pattern(
            r"\b(lines?|input|tests?|(test ?)?cases?|data ?sets?|descriptions?|quer(y|ies))\b.*\b(contain|consist|follow|describ|start|begin|end|preced|ha[sv]e? )
 |\b(formats?|forms?|follow(s|ed|ing)?|(several|multiple) test|separated|(empty|blank) line|standard input|end of (the )?(file|input)|eof)\b
    |^([LT]\d+ )+(:|—|-|\()|^<L>",
        ),
        explains: pattern(
            r"\b(denot|mean|represent|describ|indicat|specif|correspond|stands? for|defin|numbered|indexed|for example)|\b(may|can|might)\b|it is possible that
    |\b(<T>|th [a-z ]+|they|them|it|this|these|which|here|where|first|second|third)( \( [^()]* \))?( ,)? (is|are|equals) (equal to )?(the|its|a|an)\b
    |^if .*\b(then|otherwise)\b|^otherwise|\byou (should|need to|have to|must|are to) (print|output|answer|process|find)",
        ),
        counting: pattern(
            r"<T> (- )?(th|st|nd|rd|([a-z-]+ ){0,3}(lines?|rows?|columns?|integers?|numbers?|values?|characters?|strings?|types?|kinds?))\b
    |(lines?|types?|kinds?) (- )?<T>|^([LT]\d+ )+(:|—|-|\()",
        ),
        filler: pattern(FILLER),
        cues: pattern(CUES),
        qualifiers: pattern(
            r"\b(?:contains?|given|of|follows?|and|by) (?:<AMOUNT>|an?) (?:\( [^()]* \) )?((?:[a-z·,-]+ ){1,3}?)
    (?:integers?|numbers?|strings?|words?|arrays?|sequences?|matrix)\b",
        ),
        plain_qualifier: pattern(
            r"separated|^(space|lines?|rows?|more|further|additional|whole|decimal|non-?empty|arbitrary|pairwise)$",
        ),
        topics: table(SHORTHANDS, TOPICS),
    }
}

const PHRASES: &[(&str, Meaning)] = &[
    // What is allowed, which must not be taken for what is asked
    (r"not (necessarily|guaranteed|always)\b[^.,;()—]*?($|[.,;()—]| but )|\bpossibly [a-z-]+", Nothing),
    (
        r"\b(may|can|might|could) (also )?(be|have|contain|coincide|connect|appear|exist|intersect|overlap|repeat)\b[^.,;()CLT]*?($|[.,]| but )",
        Nothing,
    ),
    (r"<WITHOUT> (any |extra |unnecessary )?(spaces|quotes)", Nothing),
    (
        r"(no|without) (additional|further|other|extra|special) (constraints?|restrictions?|limits?)|original constraints",
        Nothing,
    ),
    (r"\( (the )?(quotes|ascii)[^()]*\)", Nothing),
    (r"(number|descriptions?) of (the )?(distinct|different)|\bin (an )?(any|arbitrary) order", Nothing),
    (r"multiple (test|independent|queries|sets)|each other|the same (format|way|manner)", Nothing),
    (r".*((irreducible|reduced) fraction|rational number|two coprime|absolute or relative).*", Nothing),
    (r"(numbered|indexed|numerated|labell?ed)( [a-z]+)*? (from <T> to|between <T> and) <T>", Nothing),
    // Tests
    (
        r"(?:test ?)?cases \( (?:at least <T> and )?<ATMOST> (<T>) \)|<ATMOST> (<T>) (?:test ?cases|tests|cases|data ?sets)",
        Tests,
    ),
    // Sums
    (
        r"\b(?:sums?|total)\b([^C]*?) (?:is |are |will be )?(?:guaranteed to )?
        (?:<ATMOST>|not exceed|not be greater than) (<T>)",
        Sum("≤"),
    ),
    (r"\b(?:sums?|total)\b([^C]*?) (?:is|are|will be) (?:less|smaller) than (<T>)", Sum("<")),
    // Words
    (
        r"(?:lower|upper)[- ]?case (?:(?:english|latin) )?(?:letters|characters) <L>(?: (?:, )?(?:and |or )?<L>)+",
        QuotedLetters,
    ),
    (r"\b(lower[- ]?case|small (latin|english|letters))", Letters("a-z")),
    (r"\b(upper[- ]?case|capital (latin|english|letters))", Letters("A-Z")),
    (
        r"lengths? (?:of [^C]*? )?(?:(?:is|are) )?(?:both |each |all )?
        (?:between|from|(?:of )?at least) (<T>) (?:and at most|and|to|through) (<T>)",
        Length(&["≥", "≤"]),
    ),
    (
        r"(?:between|from|at least) (<T>) (?:and at most|and|to) (<T>) (?:[a-z·]+ )*?(?:characters|letters|symbols|digits)",
        Length(&["≥", "≤"]),
    ),
    (r"lengths? (?:of [^C]*? )?(?:(?:is|are|of) )?<ATMOST> (<T>)", Length(&["≤"])),
    (r"<ATMOST> (<T>) (?:[a-z·]+ )*?(?:characters|letters|symbols|digits)", Length(&["≤"])),
    (r"lengths? (?:of [^C]*? )?(?:(?:is|are|of) )?<ATLEAST> (<T>)", Length(&["≥"])),
    (r"lengths? of [^C]*? (?:is|are|equals) (?:both |exactly |equal to )?(<T>)", Length(&["="])),
    (r"(?:of|with|has|have) (?:the |a )?length (?:of )?(?:exactly )?(<T>)|length - (<T>)", Length(&["="])),
    (r"(?:of|contains?) (?:exactly )?(<T>) (?:characters|symbols)", Length(&["="])),
    (r"lengths? of [^C]*? are (?:all )?(?:equal|the same)|(?:equal|the same) lengths?", SameLength),
    (r"\bnon-?empty|not empty", NotEmpty),
    (r"<WITHOUT> (any |extra |unnecessary )?leading zero(e?s)?", NoLeadingZero),
    (r"(?:does not|doesn't) (?:start|begin) with (?:an? )?(<S>)", EndLetter("first", "!=")),
    (r"(?:does not|doesn't) end with (?:an? )?(<S>)", EndLetter("last", "!=")),
    (r"(?:starts|begins) with (<L>)|first character (?:of <T> )?is (<L>)", EndLetter("first", "=")),
    (r"ends with (<L>)|last character (?:of <T> )?is (<L>)", EndLetter("last", "=")),
    (r"(?:contains? )?at least (<AMOUNT>) <COUNTED_SYMBOL>(?: (?:, )?(?:and )?(?:one )?<L>)*", Count(">=")),
    (r"(?:contains? )?at most (<AMOUNT>) <COUNTED_SYMBOL>", Count("<=")),
    (
        r"(?:contain(?:s|ing)? )?exactly one <COUNTED_SYMBOL>(?: (?:, )?(?:and )?(?:(?:exactly )?one <COUNTED_SYMBOL>|<L>))*(?: occurs?)?",
        Count("="),
    ),
    (
        r"(?:exactly|(?:contain(?:s|ing)?|(?:formed|consisting|consists) of)(?: exactly)?|· and) (<AMOUNT>) (?:occurrences of )?<L>",
        Count("="),
    ),
    (
        r"<L>(?: (?:, )?(?:and )?<L>)* (?:each )?(?:occur|appear|exist)s? exactly (?:once|(<AMOUNT>) times)",
        Count("="),
    ),
    (
        r"(?:(?:digits|letters|characters) )?
        (?:(?:from|between) <L> (?:through|to|and) <L>|digits from <T> (?:through|to) <T>|<L> (?:-|—|, … ,) <L>)",
        LetterRange,
    ),
    (
        r"consist(?:s|ing)? (?:only )?of (?:only )?(?:the )?(?:characters |digits )?<T> (?:s )?(?:and|or|, and) <T>",
        QuotedLetters,
    ),
    (r"binary (string|digit|sequence|matrix|grid)s?|zero(e?s)? and ones", Letters("01")),
    (r"(of|and|or|only|,) (decimal )?digits|digit (string|sequence)", Letters("0-9")),
    (r"bracket (sequence|string)|parenthes[ie]s (sequence|string)", Letters("()")),
    (
        r"\b(balanced|regular|correct|valid|well-formed) ·|(are|is) (properly|correctly) (matched|nested)|is balanced",
        Balanced,
    ),
    (
        r"(?:consist(?:s|ing)?|composed|made up|string|containing|contains? only)
        (?: (?:only|of|exclusively|solely|the|following|two|three|characters?|letters?|symbols?|digits?|and|:|·))*
        (?: [LT]\d+(?: (?:,|and|or|/|s|\([^()]*\)))*)* <L>",
        QuotedLetters,
    ),
    (
        r"(?:\b(?:is|are|be|either|equals?|one of)|=)
        (?: (?:either|one of|the|following|characters?|letters?|strings?|equal to|:|an?))*
        [ ]((?:[LT]\d+ (?:\([^()]*\) )?(?:(?:,|or|and|an?|<T> =) )+)+[LT]\d+)",
        OneOf,
    ),
    (r"(?:and|or) (?:the character )?<L>|(?:characters|letters) <L>( (,|and|or) <L>)*", QuotedLetters),
    (r"\bstrings?\b", Word),
    // Lists
    (
        r"permutations?(?: of (?:the )?(?:(?:integers|numbers) )?(?:from )?(?:length |size )?<T>(?: (?:to|through|, … ,) <T>)?)?
        |contains? (?:each of )?<T> exactly once(?: each)?",
        Permutation,
    ),
    (
        r"strictly (increasing|ascending)|(in|sorted in) (the )?(increasing|ascending) order",
        List(&["sorted", "distinct"]),
    ),
    (
        r"strictly (decreasing|descending)|(in|sorted in) (the )?(decreasing|descending) order",
        List(&["descending", "distinct"]),
    ),
    (r"(sorted in )?non-?(decreasing|descending)( order)?|(is|are) sorted", List(&["sorted"])),
    (r"(sorted in )?non-?(increasing|ascending)( order)?", List(&["descending"])),
    (r"\b(two|three) (distinct|different) ([a-z-]+ )*?(integers|numbers)", Unequal),
    (
        r"\b(pairs|points|cells|squares|positions|coordinates|tuples|segments)\b[^C]*? (are|be) (all |pairwise )*
        (distinct|different|unique)|no two (points|cells|cities)[^C]*(coincide|same (point|position|place))",
        DistinctLines,
    ),
    (
        r"\b(are|be|is) (all |pairwise |mutually )*(distinct|different|unique)( from)?
        |(pairwise )?(distinct|different|unique) ([a-z-]+ )*?(integers|numbers)
        |no (number|value|integer|element) (appears|occurs|is given) (twice|more than once)",
        Distinct,
    ),
    // Graphs
    (r"\btrees?\b", Graph("tree")),
    (
        r"\b(<WITHOUT>|n't any|not any)\b[a-z ,-]*?(multi(ple|-)? ?|parallel |double |duplicate |repeated )(edges|roads)
        ( (or|and|nor)( no)? (self[- ]?)?loops)?",
        Graph("simple"),
    ),
    (
        r"(at most|no more than) one (edge|road)[^C]*(pair|two)[a-z ]*
        |(pair|two)[^C]*(at most|no more than) one (edge|road)|no edge appears twice",
        Graph("simple"),
    ),
    (
        r"\bsimple\b( and| ,)?( (connected|undirected|directed|weighted|,|and))*( graph| [.:,]|$)",
        Graph("simple"),
    ),
    (r"\b<WITHOUT>( any)? (self[- ]?)?loops", NoLoops),
    (r"\bacyclic|\bdag\b|(no|not contain( any)?) (directed )?cycles", Graph("acyclic")),
    // Numbers
    (r"(?:between|from|in the range(?: from)?) (<T>) (?:and|to|through) (<T>)", Value(&["≥", "≤"])),
    (r"<ATMOST> (<T>)", Value(&["≤"])),
    (r"<ATLEAST> (<T>)", Value(&["≥"])),
    (r"(?:less|smaller) than (<T>)", Value(&["<"])),
    (r"(?:multiples? of|divisible by) (<T>)", Multiple),
    (
        r"\b(is|are)( an| all| always)? even\b( number| integer)?|\beven (positive )?(number|integer)s?\b",
        Parity(0),
    ),
    (
        r"\b(is|are)( an| all| always)? odd\b( number| integer)?|\bodd (positive )?(number|integer)s?\b",
        Parity(1),
    ),
    (r"\b(is|are)( an?| all)? prime\b( number)?|\ba prime( number)?\b", Prime),
    (
        r"\breal( numbers?| values?)?|(with|has|have) (exactly |at most )?<AMOUNT> (digits|places) after the decimal point",
        Real,
    ),
    (r"non-?negative", Sign("≥", 0)),
    (r"\bpositive", Sign("≥", 1)),
    (r"\bnegative (integer|number)s?", Sign("≤", -1)),
    (r"non-?zero", Sign("≠", 0)),
];

/// In turn: the name of a kind of query, grammar, conditions, verbs, what an input is made of, and tests.
const FILLER: &str = r"(type|format) <L>
    |\b(an?|the|all|each|every|any|both|either|these|there|here|it|that|such|one|th
    |of|in|for|with|on|as|per|over|across|except|and|or|also|only|respectively|exactly|inclusive
    |if|then|when|where|holds?|satisfying|provided|guaranteed|implies|rightarrow
    |is|are|be|been|will|has|have|contains?|containing|occurs?|given|forms?|consists?|consisting|composed
    |inputs?|values?|numbers?|integers?|integral|numerical|elements?|coordinates|sequences?|pairs?|lengths?
    |parentheses|absolute|they|them|their|its|to|this|moreover|additionally|similarly|data|from|other|possible|using|english|latin|letters?|alphabets?|characters?|digits|graph|undirected|directed|edges?|vertices|roads|structure
    |tests?|cases?|single|file|query|queries|events?|types?|kind|format|first|second|third|fourth)\b";

/// In turn: promises, bounds, order and repeats, number theory, and other properties.
const CUES: &str = r"guarant|assume|constraint|always|never|\bmust|\bvalid|\bcorrect|\bthere (is|are|will be) no\b
    |exceed|at most|at least|(more|less|greater|fewer|larger|smaller|bigger|longer|shorter) than|sum of|product of
    |distinct|different|unique|no two|exactly once|coincide|sorted|(in|de)creasing
    |\bprime|coprime|divisible|power of|perfect square|divides|divisor|parity|composite|\b(even|odd|negative)\b
    |not both|only once|vowel|consonant|(and|or) spaces|underscore|bipartite|forest|cycle|reach|palindrom|convex|polygon|clockwise|collinear|intersect|overlap|balanced|\b(below|above|million|thousand|only if|unless|except|cannot|can't|exactly one|img)\b";

const TOPICS: &[(&str, Topic)] = &[
    (r"(?i)\b(odd|even|parity|multiple of|divis\w+|divides)\b", Topic::Divisibility),
    (r"(?i)\b(distinct|differ\w*|unique|same|twice|origin)\b", Topic::Differences),
    (
        r"(?i)\b(contain|occur|appear|exactly|at least one|balanced|bracket|parenthes|indices|times)|`s\b",
        Topic::Counts,
    ),
    (
        r"(?i)\b(begin|start|end|lead|trail)(s|ing|ning)?\b|\b(first|last) (char|letter|digit|element)",
        Topic::Ends,
    ),
    (r"(?i)\b(exceed\w*|at most|sorted|order|sum)\b", Topic::Order),
];

fn subjects() -> SubjectWords {
    SubjectWords {
        terms: pattern("<TERMS>"),
        opening: pattern(r"^(?:each (?:of )?)?(<TERMS>) (?:is|are)"),
        modified: pattern(r"^· (?:(?:integer|number|string|·)s? )*(<T>(?: (?:<T>|\( <C> \)|,|and))*)"),
        topic: pattern(
            r"(?:^|[,·] |\band |\bbut |\bthat )((?:the|each|every|all|any|their|its) (?:[a-z-]+ |<T> )*?)
            (?:is|are|does|do|will|has|have|consists?|contains?|lies?|can|never|·|$)(?: |$)",
        ),
        derived: pattern(
            r"\b(answers?|results?|output|sums?|total|product|difference|ratio|average|gcd|xor|(max|min)imum of)\b",
        ),
        link: pattern(r"^( (is|are|does|do|will|be|an?|integer|also|always|and|,|·))* ?$"),
        everything: pattern(r"^all\b.*\binput\b"),
        generic: pattern(
            r"^(the|each|every|all|any|their|its|of|in|on|an?|these|them|those|given|input|absolute|<T>|first|second|third|next|last|following|only|single|test|cases?
            |(value|number|integer|element|length|string|character|letter|line|word|symbol)s?)$",
        ),
        stem: pattern(r"^([a-z-]{3,}?)(?:ies|y|e?s|e)?$"),
    }
}

fn subtasks() -> SubtaskWords {
    SubtaskWords {
        in_passing: pattern(
            r"(?i)\b(tests?|cases?|sets?|group) (worth|for) \$?\d+|\bsubtask ?#?\$?\d|\bin (half|some|a third|a quarter) of the test
 |\b(test cases|tests|inputs) \$?\d+\$? ?- ?\$?\d+|\d+\\?%\$? of (the |all )?(test|point|case|data)",
        ),
        points: pattern(r"(?i)(\d+)\$? ?(?:points?\b|pts\b|marks\b|\\?%)"),
        opening: pattern(
            r"(?i)\b(subtask|group|test set) ?#?\$?\d+\$?|[\[(]?\$?\d+\$? ?(points?|pts|marks|\\?%\$?)[\])]?
            |\b(in|for) (the )?(tests?|test cases|cases) (worth|for)( (a total of|an additional|another))?|of (the |all )?(test cases|tests|points)
            |(will be|are) (awarded|given) for passing the test ?set",
        ),
    }
}

fn output() -> OutputWords {
    OutputWords {
        rules: table(SHORTHANDS, OUTPUT_RULES),
        another_output: pattern(
            r"\b(also|too) (be )?(accepted|acceptable|considered correct|a (correct|valid) (answer|output))
            |\bother (\w+ )?(outputs?|answers?|solutions?)\b.*(accept|correct|valid)",
        ),
        absolute: pattern("absolute"),
        relative: pattern("relative"),
        prints_minus_one: pattern(r#"(?i)(?:print|output)[^.]{0,30}?[\s`$"“]-1[^\d]"#),
    }
}

const OUTPUT_RULES: &[(&str, (JudgingRule, Part))] = &[
    (r"\b(problem|task) is (an )?interactive|\bthis i[sn] an interactive", (Interactive, Part::Notes)),
    // Tolerances
    (r"\b(absolute|relative)\b.*\b(error|precision|accuracy|tolerance)", (Tolerance(None), Part::Notes)),
    (
        r"\b(errors?|precision|accura\w+|tolerance|differ\w*|within)\b.*(10 ?\^? ?\{? ?- ?\d|\de-\d|0\.0)",
        (Tolerance(None), Part::Output),
    ),
    (r"\b(digits?|places?) (after|of precision)|decimal (digits|places)", (Tolerance(None), Part::Output)),
    // Letter case
    (r"\bin (any|either|arbitrary|an arbitrary) (letter )?(case|register)\b", (AnyCase, Part::Output)),
    (
        r"case.?insensitiv|not case.?sensitive|case (does not|doesn't) matter|ignor\w+ (the )?case",
        (AnyCase, Part::Output),
    ),
    (r"\b(can|may) (print|output).*(upper.*\bor\b.*lower|lower.*\bor\b.*upper)", (AnyCase, Part::Output)),
    (
        r"\b(judge|checker|output) is case.?insensitive|\b(print|output) (each|every) letter in any",
        (AnyCase, Part::Notes),
    ),
    // Several right answers
    (
        r"\b(multiple|several|many|more than one)\b.*\b(print|output|choose|report)\w* (out )?(any|either|whichever)\b",
        (AnyAnswer, Part::Notes),
    ),
    (
        r"\b(any|either)\b.* (will|would|is|are|can|may) (also )?(be )?(accept|considered (correct|valid)|judged|printed|allowed)",
        (AnyAnswer, Part::Output),
    ),
    (
        r"\b(any|either) (one )?of (them|these|those|which)\b.*(accept|correct|printed|will do|fine)",
        (AnyAnswer, Part::Notes),
    ),
    (
        r"\b(you (can|may) |^|, |and |then )(print|output|find|construct|show|report|give) (out )?any\b",
        (AnyAnswer, Part::Story),
    ),
    (
        r"\b(multiple|several|many|more than one) (\w+ )?(solution|answer)s?\b.*\b(any|arbitrar\w+|one of)\b",
        (AnyAnswer, Part::Story),
    ),
    (
        r"\b(print|output|list)\w*\b.* in (any|arbitrary|an arbitrary) order|order.* (does not|doesn't) matter",
        (AnyAnswer, Part::Output),
    ),
    (
        r"\b(print|output|of) one (such|way|possible|valid|good|example|solution|that|which|of (them|those|such))\b",
        (AnyAnswer, Part::Story),
    ),
    (
        r"(^|, |and |then )(find|construct|show|present|provide) one\b|\b(print|output|find) such an? ",
        (AnyAnswer, Part::Story),
    ),
    (
        r"(^|and )construct (an?|such)\b|^(find|print|output) (an?|such an?) (\w+ )?(sequence|set|subset|permutation|way|pair|triple|string|tree|graph|matrix|grid|combination|array|path|assignment|coloring)\b.*(satisf|such that|so that)",
        (AnyAnswer, Part::Story),
    ),
];

fn limits() -> LimitWords {
    let units = [
        (r"(?i)^(milli\w*|msecs?\b|ms\b)", Unit::Milliseconds(1.0)),
        (r"(?i)^(sec\w*|s\b)", Unit::Milliseconds(1000.0)),
        (r"(?i)^(k[ie](lo|bi)bytes?|ki?b\b)", Unit::Kilobytes(1.0)),
        (r"(?i)^(me(ga|bi)bytes?|mi?b\b)", Unit::Kilobytes(1024.0)),
        (r"(?i)^(gi(ga|bi)bytes?|gi?b\b)", Unit::Kilobytes(1024.0 * 1024.0)),
    ];
    LimitWords {
        time: pattern(r"(?i)(?:(?:cpu )?time limit|limit on time)<BEFORE_AMOUNT>"),
        memory: pattern(r"(?i)(?:memory limit|limit on memory)<BEFORE_AMOUNT>"),
        units: table(SHORTHANDS, &units),
        ..LimitWords::default()
    }
}
