//! Reads how an output is judged.

use crate::statement::lexicon::{Language, OutputWords, Part};
use crate::statement::pattern::{first_group, pattern};
use crate::statement::stated_rule::{JudgingRule, StatedRule, Tolerance};
use crate::statement::text::sections::Sections;
use crate::statement::text::sentence::sentences;
use crate::statement::text::tokens::Notation;

/// Of each section. Real ones have a few dozen.
const MAX_SENTENCES: usize = 300;

/// Each kind of rule once.
pub(crate) fn output_rules(sections: &Sections, notation: Notation) -> Vec<StatedRule> {
    let parts = [
        (Part::Output, &sections.output),
        (Part::Story, &sections.story),
        (Part::Notes, &sections.notes),
        (Part::Notes, &sections.scoring),
        // A section under a heading that is not known runs on from this one.
        (Part::Notes, &sections.constraints),
    ];
    let mut rules: Vec<StatedRule> = Vec::new();
    let mut other_output = None;
    for (part, text) in parts {
        for sentence in sentences(text, notation).into_iter().take(MAX_SENTENCES) {
            let words = &sentence.lexicon().output;
            let text = sentence.text.replace(['$', '*', '`'], "").replace(['−', '–'], "-").to_lowercase();
            let stated = |rule| StatedRule { rule, sentence: sentence.text.clone() };
            match rule_in(&text, part, words) {
                Some(rule) => add(&mut rules, stated(rule)),
                None if words.another_output.is_match(&text) => {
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

fn rule_in(text: &str, part: Part, words: &OutputWords) -> Option<JudgingRule> {
    let (_, (rule, _)) =
        words.rules.iter().find(|(phrase, (_, own))| part <= *own && phrase.is_match(text))?;
    Some(if let JudgingRule::Tolerance(_) = rule {
        JudgingRule::Tolerance(tolerance_in(text, words))
    } else {
        *rule
    })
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

fn tolerance_in(text: &str, words: &OutputWords) -> Option<Tolerance> {
    // A browser copies 10⁻⁶ as 10-6.
    let power =
        pattern!(r"(?:(\d+(?:\.\d+)?) ?(?:\\times|\\cdot|×|·|⋅) ?)?\b10\s*\^?\s*[{(]?\s*-\s*(\d{1,2})\b");
    let bound: f64 = match power.captures(text) {
        Some(found) => {
            format!("{}e-{}", found.get(1).map_or("1", |factor| factor.as_str()), &found[2]).parse().ok()?
        }
        None => pattern!(r"\d(\.\d+)?e-\d+|\b0\.\d+").find(text)?.as_str().parse().ok()?,
    };
    let is_absolute = words.absolute.is_match(text);
    let is_relative = words.relative.is_match(text);
    Some(Tolerance {
        absolute: (is_absolute || !is_relative).then_some(bound),
        relative: (is_relative || !is_absolute).then_some(bound),
    })
}

/// The words by which an output says whether there is an answer, such as `Yes`, `No` and `-1`.
pub(crate) fn verdict_words(sections: &Sections) -> Vec<String> {
    let quoted = pattern!(
        r#"\b(Yes|YES|No|NO|(?:Imp|P)ossible|(?:IM)?POSSIBLE|None|NONE)\b|[`"“«](yes|no|(?:im)?possible|none)[`"”»]"#
    );
    let text = sections.output.replace('−', "-") + "\n";
    let mut words: Vec<String> =
        quoted.captures_iter(&text).filter_map(|found| first_group(&found)).map(String::from).collect();
    if Language::of(&text).lexicon().output.prints_minus_one.is_match(&text) {
        words.push("-1".to_owned());
    }
    words.sort();
    words.dedup();
    words
}
