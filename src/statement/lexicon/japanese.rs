//! Japanese. Its statements draw their format, so it has no words for one.

use std::sync::LazyLock;

use super::entries::{
    ConstraintWords, FormatWords, Lexicon, LimitWords, OutputWords, SubjectWords, SubtaskWords,
};
use super::meaning::Meaning::{self, *};
use super::meaning::{Heading, Part, Unit};
use crate::shape::Topic;
use crate::statement::pattern::{Pattern, Shorthands, table};
use crate::statement::stated_rule::JudgingRule::{self, AnyAnswer, AnyCase, Interactive, Tolerance};

const SHORTHANDS: Shorthands =
    &[("<TERMS>", r"<T>(?: (?:, )?(?:と |および |, )?<T>)*"), ("<BEFORE_AMOUNT>", r"(?:[\s:*$|#=~]|は)*")];

fn pattern(source: &'static str) -> Pattern {
    Pattern::new(source, SHORTHANDS)
}

pub(super) static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| Lexicon {
    headings: table(SHORTHANDS, HEADINGS),
    rewrites: Vec::new(),
    prose_line: pattern("[。、]"),
    numbers: &[],
    format: FormatWords::default(),
    constraints: constraints(),
    subjects: SubjectWords {
        terms: pattern("<TERMS>"),
        opening: pattern("^(?:各 )?(<TERMS>) は"),
        link: pattern("^ [はが]( ·)* ?$"),
        ..SubjectWords::default()
    },
    subtasks: SubtaskWords {
        in_passing: Pattern::default(),
        points: pattern(r"(\d+)\$? ?点"),
        opening: pattern(r"小課題 ?\d+|\(?\$?\d+\$? ?点\)?|を満たす(データセット|テストケース).*"),
    },
    output: output(),
    limits: limits(),
});

const HEADINGS: &[(&str, Heading)] = &[
    ("^問題文$", Heading::Story),
    ("^入力(形式)?$", Heading::Input),
    ("^制約$", Heading::Constraints),
    ("^出力(形式)?$", Heading::Output),
    (r"^入力例 ?#?\d* ?(copy)?$", Heading::SampleInput),
    (r"^出力例 ?#?\d* ?(copy)?$", Heading::SampleOutput),
    ("^(部分点|小課題)$", Heading::Scoring),
];

fn constraints() -> ConstraintWords {
    ConstraintWords {
        phrases: table(SHORTHANDS, PHRASES),
        overlapping_phrases: table(SHORTHANDS, &[("連結|どの[^ ]*行き来[^ ]*", Graph("connected"))]),
        query_kind: pattern("タイプ (<T>)|(<T>) (?:種類|番)目"),
        hedge: pattern("[^ ](ならば|のとき)|<T> または <T> は"),
        directed: pattern("有向"),
        tests_summed: pattern("<T> つの"),
        condition: pattern("(<C> (または|かつ) )*<C> (ならば?|のとき)|<C> (rightarrow|implies)"),
        alternatives: pattern("<C>( (, )?(または|もしくは) (<C>|<T>))+"),
        introduces: pattern("与えられ|があり"),
        guarantees: pattern("保証"),
        guarantee_opening: pattern("保証"),
        tells_format: pattern("入力|形式|行|テストケース|クエリ"),
        explains: pattern("表[すしさ]|意味|ここで|ただし"),
        counting: pattern("<T> (行|番目|種類|個|つ)|タイプ <T>"),
        filler: pattern(FILLER),
        cues: pattern("保証"),
        topics: table(SHORTHANDS, TOPICS),
        ..ConstraintWords::default()
    }
}

const PHRASES: &[(&str, Meaning)] = &[
    // What is allowed, which must not be taken for what is asked
    ("とは限.*|.*(既約分数|有理数).*|追加の制約は(ない|ありません)", Nothing),
    // Sums
    ("(<TERMS> [^ ]*)(?:総和|和|合計)は (?:, )?(<T>) (?:以下|を超え[^ ]*)", Sum("≤")),
    // Words
    ("長さ(?:は|が)?(?:それぞれ)? (<T>) 以上 (<T>) 以下", Length(&["≥", "≤"])),
    ("(<T>) 文字以上 (<T>) 文字以下", Length(&["≥", "≤"])),
    ("長さ(?:は|が)? (<T>) 以下", Length(&["≤"])),
    ("長さ(?:は|が)?(?:ともに)? (<T>)|(<T>) 文字の", Length(&["="])),
    ("長さは(?:すべて|全て)?等しい", SameLength),
    ("空でない", NotEmpty),
    ("<L> (?:-|—|, … ,|から) <L>", LetterRange),
    ("英小文字|小文字のアルファベット", Letters("a-z")),
    ("英大文字", Letters("A-Z")),
    ("数字", Letters("0-9")),
    ("括弧列", Letters("()")),
    ("(正しい|対応の取れた) ·", Balanced),
    (
        "<L> [がをは](?:ちょうど)? (<T>) (?:個|つ|回)(?:ずつ)?(?:含[むま][^ ]*|現れる|登場する|存在する)",
        Count("="),
    ),
    (
        "<L> [がをは](?:少なくとも)? (<T>) (?:個|つ|回)以上(?:含[むま][^ ]*|現れる|登場する|存在する)",
        Count(">="),
    ),
    (
        r"(?:[LT]\d+ (?:,|と|および|または|, および) )*[LT]\d+ (?:の\d*種類)?(?:のみ)?(?:からな[るり]|から成る|で構成)",
        QuotedLetters,
    ),
    (
        r"(?:=|は|はそれぞれ) (?:: )?((?:[LT]\d+ (?:\([^()]*\) )?(?:(?:,|または|か|もしくは|<T> =) )+)+[LT]\d+)",
        OneOf,
    ),
    ("(?:と|および) <L>", QuotedLetters),
    ("文字列", Word),
    // Lists
    ("(?:<T> )?(?:の順列|を並[べび]替え[^ ]*)", Permutation),
    ("狭義単調増加", List(&["sorted", "distinct"])),
    ("狭義単調減少", List(&["descending", "distinct"])),
    ("広義単調増加|昇順", List(&["sorted"])),
    ("広義単調減少|降順", List(&["descending"])),
    ("の組は(すべて|全て)?(相)?異なる", DistinctLines),
    ("(すべて|全て|互いに)?相?異な(る|り)", Distinct),
    // Graphs
    ("木", Graph("tree")),
    ("多重辺[^ ]*", Graph("simple")),
    ("単純", Graph("simple")),
    ("自己ループ[^ ]*", NoLoops),
    ("閉路[をがは](含まない|存在しない)", Graph("acyclic")),
    // Numbers
    ("(<T>) 以上 (<T>) 以下", Value(&["≥", "≤"])),
    ("(<T>) 以上 (<T>) 未満", Value(&["≥", "<"])),
    ("≤ (<T>)|(<T>) 以下", Value(&["≤"])),
    ("(<T>) 以上", Value(&["≥"])),
    ("(<T>) 未満", Value(&["<"])),
    ("(<T>) の倍数", Multiple),
    ("偶数", Parity(0)),
    ("奇数", Parity(1)),
    ("素数", Prime),
    ("非負", Sign("≥", 0)),
    ("正の?整数", Sign("≥", 1)),
];

/// In turn: the input, quantifiers, what an input is made of, conditions and verbs, and particles. There are no
/// spaces, so a word is listed before any that it starts with.
const FILLER: &str = "入力される|入力で与えられる|入力に含まれる|入力中|入力|与えられる|含まれる
    |すべて|全て|いずれも|いずれか|それぞれ|それら|各|個の|つの|のみ|以外
    |数値|値|整数|数|文字|グラフ|無向|テストケース|クエリ|タイプ|種類目|番目
    |または|かつ|ならば?|のとき|implies|rightarrow|について|に対する|に対して?|において|を満たす|からなる|である|です
    |[はのとがでな]";

const TOPICS: &[(&str, Topic)] = &[
    ("偶数|奇数|倍数|約数", Topic::Divisibility),
    ("異な|原点", Topic::Differences),
    ("含|ちょうど|ずつ|括弧", Topic::Counts),
    ("先頭|末尾|最初|最後", Topic::Ends),
    ("以下|以上|昇順|総和", Topic::Order),
];

fn output() -> OutputWords {
    OutputWords {
        rules: table(SHORTHANDS, OUTPUT_RULES),
        another_output: pattern("も正[解答]"),
        absolute: pattern("絶対"),
        relative: pattern("相対"),
        prints_minus_one: pattern(r"-1[`$\s]*[をと]\s*出力"),
    }
}

const OUTPUT_RULES: &[(&str, (JudgingRule, Part))] = &[
    ("インタラクティブ|対話(式|型|形式)の?問題", (Interactive, Part::Notes)),
    ("(絶対|相対)誤差", (Tolerance(None), Part::Notes)),
    (r"誤差|小数(点以下|第) ?\w+ ?[桁位]", (Tolerance(None), Part::Output)),
    (
        "大文字.*小文字.*(区別(は|を)?(しな|しま?せ|され(な|ませ)|せず)|問(わ|いませ)|どちら|いずれ)",
        (AnyCase, Part::Output),
    ),
    ("(どれ|いずれ|どちら|どの).{0,20}(出力しても|答えても|でも正[解答])", (AnyAnswer, Part::Notes)),
    ("(どれ|いずれ|どちら|どの).{0,20}でも(構|かま|よい|良い)", (AnyAnswer, Part::Output)),
    ("(1|１|一|ひと) ?つ ?を? ?(出力|求め|示|構[成築]|挙げ|答え|見つけ)|一例を", (AnyAnswer, Part::Story)),
    ("(任意|好き)[のな]順.*出力|順[番序]は問[わい]|順不同", (AnyAnswer, Part::Output)),
];

fn limits() -> LimitWords {
    let units = [
        ("^ミリ秒", Unit::Milliseconds(1.0)),
        ("^秒", Unit::Milliseconds(1000.0)),
        ("^キロバイト", Unit::Kilobytes(1.0)),
        ("^メガバイト", Unit::Kilobytes(1024.0)),
        ("^ギガバイト", Unit::Kilobytes(1024.0 * 1024.0)),
    ];
    LimitWords {
        time: pattern("(?:実行)?時間制限<BEFORE_AMOUNT>"),
        memory: pattern("メモリ(?:使用量)?制限<BEFORE_AMOUNT>"),
        units: table(SHORTHANDS, &units),
        ..LimitWords::default()
    }
}
