//! Reads a problem's statement into a shape, and the rules by which an output is judged. Nothing here runs a program.
//!
//! | Step | Files |
//! |---|---|
//! | HTML, TeX and pasted text become one light markup, which is cut into sections | `template`, `markup`, `sections`, `sample` |
//! | Sections become sentences, whose formulas are parsed | `tokens`, `formula`, `term`, `sentence` |
//! | The format gives several possible layouts | `block`, `row`, `queries`, `clause`, `prose`, `layout` |
//! | The first that all the samples follow is taken | `fitting` |
//! | Comparisons and phrases give facts | `constraint`, `chain`, `alternatives`, `comparison`, `phrases`, `meanings`, `subject`, `names`, `fact` |
//! | The facts that the samples bear out become a shape | `draft`, `domain` |
//! | What was not understood is guessed at | `topics` |
//! | The rest says how an output is judged | `judging`, `limits` |

mod accounting;
mod alternatives;
mod block;
mod chain;
mod choices;
mod clause;
mod comparison;
mod conditions;
mod constraint;
mod domain;
mod draft;
mod fact;
mod fitting;
mod formula;
mod guesses;
mod html;
mod judging;
mod layout;
mod letters;
mod lexicon;
mod limits;
mod markup;
mod meanings;
mod names;
mod opening;
mod parser;
mod pattern;
mod prose;
mod queries;
mod reading;
mod row;
mod rows;
mod sample;
mod sections;
mod sentence;
mod stated_rule;
mod subject;
mod subtasks;
mod template;
mod term;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_judging;
#[cfg(test)]
mod tests_of_readings;
mod tokens;
mod topics;

pub(crate) use opening::Statement;
pub(crate) use stated_rule::{JudgingRule, StatedRule};
pub(crate) use topics::suspect;
