//! Reads how an output is judged.
//!
//! To miss that several answers are right would accuse a right program, whereas to suspect it wrongly only leaves a
//! failure undecided. So those patterns are generous.

use std::sync::LazyLock;
use std::time::Duration;

use regex_lite::Regex;

use super::pattern::{pattern, table};
use super::sections::Sections;
use super::sentence::sentences;
use super::tokens::Notation;

/// Of each section. Real ones have a few dozen.
const MAX_SENTENCES: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StatedRule {
    pub(crate) rule: JudgingRule,
    /// As the statement has it.
    pub(crate) sentence: String,
}

/// An amount is `None` if it is stated, and could not be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum JudgingRule {
    Tolerance(Option<Tolerance>),
    AnyCase,
    AnyAnswer,
    Interactive,
    TimeLimit(Option<Duration>),
    MemoryLimit { kilobytes: Option<u64> },
}

/// An error within either bound is allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tolerance {
    pub(crate) absolute: Option<f64>,
    pub(crate) relative: Option<f64>,
}

/// A phrase counts in its own part, and in those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Part {
    Output,
    Story,
    /// What explains the samples, and any other section.
    Notes,
}

/// A sentence has the meaning of the first row that it matches. It is in lower case, and without markup.
static PHRASES: LazyLock<Vec<(Regex, (JudgingRule, Part))>> = LazyLock::new(|| {
    use JudgingRule::{AnyAnswer, AnyCase, Interactive};
    use Part::{Notes, Output, Story};
    let tolerance = JudgingRule::Tolerance(None);
    table(&[
        (r"\b(problem|task) is (an )?interactive|\bthis i[sn] an interactive", (Interactive, Notes)),
        (r"インタラクティブ|対話(式|型|形式)の?問題", (Interactive, Notes)),
        // Tolerances
        (
            r"\b(absolute|relative)\b.*\b(error|precision|accuracy|tolerance)|(絶対|相対)誤差",
            (tolerance, Notes),
        ),
        (
            r"\b(errors?|precision|accura\w+|tolerance|differ\w*|within)\b.*(10 ?\^? ?\{? ?- ?\d|\de-\d|0\.0)",
            (tolerance, Output),
        ),
        (
            r"\b(digits?|places?) (after|of precision)|decimal (digits|places)|誤差|小数(点以下|第) ?\w+ ?[桁位]",
            (tolerance, Output),
        ),
        // Letter case
        (r"\bin (any|either|arbitrary|an arbitrary) (letter )?(case|register)\b", (AnyCase, Output)),
        (
            r"case.?insensitiv|not case.?sensitive|case (does not|doesn't) matter|ignor\w+ (the )?case",
            (AnyCase, Output),
        ),
        (r"\b(can|may) (print|output).*(upper.*\bor\b.*lower|lower.*\bor\b.*upper)", (AnyCase, Output)),
        (
            r"\b(judge|checker|output) is case.?insensitive|\b(print|output) (each|every) letter in any",
            (AnyCase, Notes),
        ),
        (
            r"大文字.*小文字.*(区別(は|を)?(しな|しま?せ|され(な|ませ)|せず)|問(わ|いませ)|どちら|いずれ)",
            (AnyCase, Output),
        ),
        // Several right answers
        (
            r"\b(multiple|several|many|more than one)\b.*\b(print|output|choose|report)\w* (out )?(any|either|whichever)\b",
            (AnyAnswer, Notes),
        ),
        (
            r"\b(any|either)\b.* (will|would|is|are|can|may) (also )?(be )?(accept|considered (correct|valid)|judged|printed|allowed)",
            (AnyAnswer, Output),
        ),
        (
            r"\b(any|either) (one )?of (them|these|those|which)\b.*(accept|correct|printed|will do|fine)",
            (AnyAnswer, Notes),
        ),
        (
            r"\b(you (can|may) |^|, |and |then )(print|output|find|construct|show|report|give) (out )?any\b",
            (AnyAnswer, Story),
        ),
        (
            r"\b(multiple|several|many|more than one) (\w+ )?(solution|answer)s?\b.*\b(any|arbitrar\w+|one of)\b",
            (AnyAnswer, Story),
        ),
        (
            r"\b(print|output|list)\w*\b.* in (any|arbitrary|an arbitrary) order|order.* (does not|doesn't) matter",
            (AnyAnswer, Output),
        ),
        (
            r"\b(print|output|of) one (such|way|possible|valid|good|example|solution|that|which|of (them|those|such))\b",
            (AnyAnswer, Story),
        ),
        (
            r"(^|, |and |then )(find|construct|show|present|provide) one\b|\b(print|output|find) such an? ",
            (AnyAnswer, Story),
        ),
        (
            r"(^|and )construct (an?|such)\b|^(find|print|output) (an?|such an?) (\w+ )?(sequence|set|subset|permutation|way|pair|triple|string|tree|graph|matrix|grid|combination|array|path|assignment|coloring)\b.*(satisf|such that|so that)",
            (AnyAnswer, Story),
        ),
        (r"(どれ|いずれ|どちら|どの).{0,20}(出力しても|答えても|でも正[解答])", (AnyAnswer, Notes)),
        (r"(どれ|いずれ|どちら|どの).{0,20}でも(構|かま|よい|良い)", (AnyAnswer, Output)),
        (r"(1|１|一|ひと) ?つ ?を? ?(出力|求め|示|構[成築]|挙げ|答え|見つけ)|一例を", (AnyAnswer, Story)),
        (r"(任意|好き)[のな]順.*出力|順[番序]は問[わい]|順不同", (AnyAnswer, Output)),
    ])
});

/// Each kind of rule once.
pub(super) fn output_rules(sections: &Sections, notation: Notation) -> Vec<StatedRule> {
    let parts = [
        (Part::Output, &sections.output),
        (Part::Story, &sections.story),
        (Part::Notes, &sections.notes),
        // A section under a heading that is not known runs on from this one.
        (Part::Notes, &sections.constraints),
    ];
    let mut rules: Vec<StatedRule> = Vec::new();
    let mut other_output = None;
    for (part, text) in parts {
        for sentence in sentences(text, notation).into_iter().take(MAX_SENTENCES) {
            let words = sentence.text.replace(['$', '*', '`'], "").replace(['−', '–'], "-").to_lowercase();
            let stated = |rule| StatedRule { rule, sentence: sentence.text.clone() };
            match rule_in(&words, part) {
                Some(rule) => add(&mut rules, stated(rule)),
                None if allows_another_output(&words) => {
                    other_output = other_output.or(Some(stated(JudgingRule::AnyAnswer)))
                }
                None => {}
            }
        }
    }
    // Under any other rule, such a remark only gives an example of that.
    if rules.is_empty() {
        rules.extend(other_output);
    }
    rules
}

fn rule_in(words: &str, part: Part) -> Option<JudgingRule> {
    let (_, (rule, _)) = PHRASES.iter().find(|(phrase, (_, own))| part <= *own && phrase.is_match(words))?;
    Some(if let JudgingRule::Tolerance(_) = rule {
        JudgingRule::Tolerance(tolerance_in(words))
    } else {
        *rule
    })
}

/// As in "Other outputs, such as 2 1, are also accepted".
fn allows_another_output(words: &str) -> bool {
    pattern!(
        r"\b(also|too) (be )?(accepted|acceptable|considered correct|a (correct|valid) (answer|output))|\bother (\w+ )?(outputs?|answers?|solutions?)\b.*(accept|correct|valid)|も正[解答]"
    )
    .is_match(words)
}

/// A tolerance that was read takes the place of one that was not.
fn add(rules: &mut Vec<StatedRule>, new: StatedRule) {
    let is_alike =
        |known: &&mut StatedRule| std::mem::discriminant(&known.rule) == std::mem::discriminant(&new.rule);
    match rules.iter_mut().find(is_alike) {
        Some(known) if known.rule == JudgingRule::Tolerance(None) && new.rule != known.rule => *known = new,
        Some(_) => {}
        None => rules.push(new),
    }
}

fn tolerance_in(words: &str) -> Option<Tolerance> {
    // A browser copies 10⁻⁶ as 10-6.
    let power =
        pattern!(r"(?:(\d+(?:\.\d+)?) ?(?:\\times|\\cdot|×|·|⋅) ?)?\b10\s*\^?\s*[{(]?\s*-\s*(\d{1,2})\b");
    let bound: f64 = match power.captures(words) {
        Some(found) => {
            format!("{}e-{}", found.get(1).map_or("1", |factor| factor.as_str()), &found[2]).parse().ok()?
        }
        None => pattern!(r"\d(\.\d+)?e-\d+|\b0\.\d+").find(words)?.as_str().parse().ok()?,
    };
    let is_absolute = words.contains("absolute") || words.contains("絶対");
    let is_relative = words.contains("relative") || words.contains("相対");
    Some(Tolerance {
        absolute: (is_absolute || !is_relative).then_some(bound),
        relative: (is_relative || !is_absolute).then_some(bound),
    })
}

/// The words by which an output says whether there is an answer, such as `Yes`, `No` and `-1`.
pub(super) fn verdict_words(sections: &Sections) -> Vec<String> {
    let quoted = pattern!(
        r#"\b(Yes|YES|No|NO|(?:Imp|P)ossible|(?:IM)?POSSIBLE|None|NONE)\b|[`"“«](yes|no|(?:im)?possible|none)[`"”»]"#
    );
    let refusal = pattern!(r#"(?i)(?:print|output)[^.]{0,30}?[\s`$"“](-1)[^\d]|(-1)[`$\s]*[をと]\s*出力"#);
    let text = sections.output.replace('−', "-") + "\n";
    let found = quoted.captures_iter(&text).chain(refusal.captures_iter(&text));
    let mut words: Vec<String> =
        found.filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str().to_owned())).collect();
    words.sort();
    words.dedup();
    words
}
