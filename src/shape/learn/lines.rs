//! Finds what the lines of an outline hold.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Words;
use super::outline::{COUNT_FORMS, COUNT_WORDS, Outline, Source, Step, Times, Visit};
use crate::shape::expr::{
    Call, Expr, FieldId, Function, Linear, MAX_VALUE, Term, Value, parse_number, rescaled,
};
use crate::shape::form::{self, Amount, Bounds, Domain, Item, Line, Part, Repeat, Shape};

/// A line of more words than this, always as many, is a list.
const LONGEST_TUPLE: usize = 12;
/// More first words than this are values. Where the lines are equally long, fewer numbers are.
const MAX_KINDS: usize = 10;
const MAX_NUMBERED_KINDS: usize = 4;
/// More words than this are not listed one by one.
const MAX_CHOICES: usize = 400;

/// A line of an example, or what is left of it.
#[derive(Clone, Copy)]
struct Row<'a> {
    words: &'a [&'a str],
    visit: &'a Visit<'a>,
}

/// A whole number that is known before some word, with its value in each row.
struct Known {
    field: FieldId,
    values: Vec<Value>,
}

struct Describer<'a> {
    outline: &'a Outline,
    /// Those of each example.
    visits: &'a [Vec<Visit<'a>>],
    shape: Shape,
    /// The whole numbers on the single lines so far.
    sources: Vec<(Source, FieldId)>,
}

/// A shape with this outline, and with numbers of any size.
pub(super) fn describe(outline: &Outline, examples: &[Vec<Words<'_>>]) -> Option<Shape> {
    let visits: Vec<Vec<Visit<'_>>> =
        examples.iter().map(|example| outline.visits(example)).collect::<Option<_>>()?;
    let marker = examples[0].last().map(|words| words.join(" ")).unwrap_or_default();
    let mut describer = Describer { outline, visits: &visits, shape: Shape::empty(), sources: Vec::new() };
    let heading = outline.cases.map_or(outline.steps.len(), |(first, _)| first);
    let mut items: Vec<Item> =
        (0..heading).map(|step| describer.item(step, &marker)).collect::<Option<_>>()?;
    if let Some((_, times)) = outline.cases {
        let counts = visits.iter().map(|visits| (&visits[0], visits.len() - 1)).collect();
        let times = describer.times(times, counts, &marker)?;
        let body = (heading..outline.steps.len())
            .map(|step| describer.item(step, &marker))
            .collect::<Option<_>>()?;
        items.push(Item::Repeat(Repeat { scope: describer.shape.new_scope(), times, body }));
    }
    describer.shape.items = items;
    Some(describer.shape)
}

fn all_equal<T: PartialEq>(values: impl IntoIterator<Item = T>) -> bool {
    let mut values = values.into_iter();
    values.next().is_none_or(|first| values.all(|value| value == first))
}

/// The way in which a known number gives each row's length, if one does.
fn count_of(lengths: &[usize], known: &[Known], forms: &[(Value, Value)]) -> Option<Expr> {
    let mut counts = forms
        .iter()
        .flat_map(|&(factor, offset)| known.iter().map(move |name| Linear { name, factor, offset }));
    let count = counts.find(|count| {
        lengths.iter().zip(&count.name.values).all(|(&length, &value)| count.at(value) == length as Value)
    })?;
    Some(count.of(count.name.field).into())
}

/// Whether the lengths vary in a way that no sum or product of the known numbers could explain.
fn are_free(lengths: &[usize], known: &[Known]) -> bool {
    let rows = 0..lengths.len().min(200);
    let belies = |a: usize, b: usize| {
        lengths[a] < lengths[b] && known.iter().all(|number| number.values[a] >= number.values[b])
    };
    rows.clone().any(|a| rows.clone().any(|b| belies(a, b)))
}

impl<'a> Describer<'a> {
    fn item(&mut self, step: usize, marker: &str) -> Option<Item> {
        let visits = || self.visits.iter().flatten().filter(|visit| visit.own.contains(&step));
        let rows: Vec<Row<'a>> = visits()
            .flat_map(|visit| visit.lines[step].iter().map(move |words| Row { words, visit }))
            .collect();
        if rows.is_empty() {
            return None;
        }
        let Step::Lines(times) = self.outline.steps[step] else { return self.single_line(step, &rows) };
        let counts = visits().map(|visit| (visit, visit.lines[step].len())).collect();
        let times = self.times(times, counts, marker)?;
        let triangle = match &times {
            form::Times::Counted(count) => triangle_row(count, visits().map(|visit| visit.lines[step])),
            _ => None,
        };
        let body = vec![match triangle {
            Some(length) => Item::Line(Line {
                parts: vec![self.list(&rows, 0, Amount::Counted(length))],
                scope: self.shape.new_scope(),
            }),
            None => self.repeated_line(&rows)?,
        }];
        // Any few lines of small numbers would pass for kinds of line that go on to the end.
        if matches!((&times, &body[0]), (form::Times::UntilEnd, Item::Either(_)))
            && parse_number(rows[0].words[0]).is_some()
        {
            return None;
        }
        Some(Item::Repeat(Repeat { scope: self.shape.new_scope(), times, body }))
    }

    fn times(&mut self, times: Times, counts: Vec<(&Visit<'_>, usize)>, marker: &str) -> Option<form::Times> {
        let lengths: Vec<usize> = counts.iter().map(|&(_, length)| length).collect();
        Some(match times {
            Times::Counted(count) => {
                let &(_, field) = self.sources.iter().find(|&&(source, _)| source == count.name)?;
                form::Times::Counted(count.of(field).into())
            }
            Times::UntilMarker => form::Times::Until(self.shape.add_text(marker)),
            Times::Rest if all_equal(&lengths) => form::Times::Counted((lengths[0] as Value).into()),
            Times::Rest if are_free(&lengths, &self.known(counts.iter().map(|&(visit, _)| visit))) => {
                form::Times::UntilEnd
            }
            Times::Rest => return None,
        })
    }

    fn known<'v>(&self, visits: impl Iterator<Item = &'v Visit<'v>> + Clone) -> Vec<Known> {
        let known = |&(source, field): &(Source, FieldId)| {
            Some(Known {
                field,
                values: visits.clone().map(|visit| visit.number(source)).collect::<Option<_>>()?,
            })
        };
        // The nearest first, since a case's own count is likelier than the file's.
        let mut sources = self.sources.clone();
        // The number of test cases measures nothing within one.
        sources.retain(|(source, _)| !matches!(self.outline.cases, Some((_, Times::Counted(tests))) if tests.name == *source));
        sources.sort_by_key(|(source, _)| std::cmp::Reverse(source.step));
        sources.iter().filter_map(known).collect()
    }

    fn single_line(&mut self, step: usize, rows: &[Row<'_>]) -> Option<Item> {
        let counts = self.outline.times().filter_map(|times| match times {
            Times::Counted(count) if count.name.step == step => Some(count.name.word + 1),
            _ => None,
        });
        let line = self.line(rows, counts.max().unwrap_or(0), Vec::new(), false)?;
        for (word, part) in line.parts.iter().enumerate().take(COUNT_WORDS) {
            let field = &self.shape[part.field];
            if matches!(part.amount, Amount::One) && field.range().is_some() && field.decimals() == 0 {
                self.sources.push((Source { step, word }, part.field));
            }
        }
        Some(Item::Line(line))
    }

    fn repeated_line(&mut self, rows: &[Row<'_>]) -> Option<Item> {
        let Some(kinds) = kinds_of(rows) else { return self.line(rows, 0, Vec::new(), true).map(Item::Line) };
        let line = |(tag, rows): (&str, Vec<Row<'_>>)| {
            let tag = Part { field: self.shape.add_text(tag), amount: Amount::One };
            self.line(&rows, 0, vec![tag], true)
        };
        kinds.into_iter().map(line).collect::<Option<_>>().map(Item::Either)
    }

    /// Single values, of which there must be `singles` or more, and then perhaps a list.
    fn line(
        &mut self,
        rows: &[Row<'_>],
        singles: usize,
        mut parts: Vec<Part>,
        is_repeated: bool,
    ) -> Option<Line> {
        let shortest = rows.iter().map(|row| row.words.len()).min()?;
        let is_even = all_equal(rows.iter().map(|row| row.words.len()));
        let mut known = self.known(rows.iter().map(|row| row.visit));
        for at in 0..=shortest {
            let lengths: Vec<usize> = rows.iter().map(|row| row.words.len() - at).collect();
            // A few words may be as many as some number by chance.
            let forms = match shortest - at {
                _ if at < singles || at > 3 => &[][..],
                _ if !is_even => &COUNT_FORMS,
                2.. if at == 0 && (!is_repeated || shortest > 4) => {
                    &COUNT_FORMS[..if shortest > 2 { 4 } else { 1 }]
                }
                5.. => &COUNT_FORMS[..1],
                _ => &[],
            };
            let amount = match count_of(&lengths, &known, forms) {
                Some(count) => Some(Amount::Counted(count)),
                None if at < singles || shortest == 0 || has_own_count(rows, at) => None,
                None if is_even => {
                    (shortest - at > LONGEST_TUPLE).then(|| Amount::Counted((lengths[0] as Value).into()))
                }
                None => Some(are_free(&lengths, &known).then_some(Amount::Rest)?),
            };
            if let Some(amount) = amount {
                parts.push(self.list(rows, at, amount));
                break;
            }
            if at == shortest {
                is_even.then_some(())?;
                break;
            }
            let words: Vec<&str> = rows.iter().map(|row| row.words[at]).collect();
            let field = self.field(&words, &known);
            if self.shape[field].range().is_some()
                && let Some(values) = words.iter().map(|word| word.parse().ok()).collect()
            {
                known.insert(0, Known { field, values });
            }
            parts.push(Part { field, amount: Amount::One });
        }
        Some(Line { scope: self.shape.new_scope(), parts })
    }

    /// The words of each row from `start` on.
    fn list(&mut self, rows: &[Row<'_>], start: usize, amount: Amount) -> Part {
        let words: Vec<&str> = rows.iter().flat_map(|row| &row.words[start..]).copied().collect();
        let field = self.field(&words, &[]);
        self.shape.fields[field.0].is_list = true;
        Part { field, amount }
    }

    /// A field for these words. `known` has a value for each of them, or is empty.
    fn field(&mut self, words: &[&str], known: &[Known]) -> FieldId {
        let lengths: Vec<usize> = words.iter().map(|word| word.chars().count()).collect();
        let (shortest, longest) =
            (lengths.iter().min().copied().unwrap_or(1), lengths.iter().max().copied().unwrap_or(1));
        let length =
            count_of(&lengths, known, &COUNT_FORMS[..if shortest == longest && longest < 5 { 1 } else { 4 }]);
        let distinct: BTreeSet<&str> = words.iter().copied().collect();
        let is_plain_length = length
            .as_ref()
            .and_then(Expr::linear)
            .is_some_and(|length| (length.factor, length.offset) == (1, 0));
        let is_digit_grid = is_plain_length && (longest >= 5 || longest > 1 && words.len() >= 3);
        // Dates, times and fractions have a form that no alphabet describes.
        let is_formatted = |word: &&str| {
            word.contains(|c: char| c.is_ascii_digit()) && word.contains([':', '/', '-', ',', '.'])
        };
        let is_keyword = length.is_none()
            && longest > 1
            && 3 * distinct.len() <= words.len()
            && distinct.len() <= MAX_KINDS;
        let domain = match decimals_of(words).filter(|_| !is_digit_grid) {
            Some(decimals) => Domain::Number { range: Bounds::new(-MAX_VALUE, MAX_VALUE), decimals },
            None if is_keyword
                || length.is_none() && distinct.len() <= MAX_CHOICES && words.iter().all(is_formatted) =>
            {
                Domain::Choice(distinct.into_iter().map(String::from).collect())
            }
            None => {
                let alphabet: BTreeSet<char> = distinct.iter().flat_map(|word| word.chars()).collect();
                let least = if shortest == longest && words.len() >= 3 { shortest } else { 1 };
                let length =
                    length.map_or_else(|| Bounds::new(least as Value, longest as Value), Bounds::exactly);
                Domain::Word { length, alphabet: alphabet.into_iter().collect(), first: None }
            }
        };
        self.shape.add_field("x", domain)
    }
}

/// The length of each row, if in all these blocks of `count` rows it rises from one word, or falls to one.
fn triangle_row<'b>(count: &Expr, blocks: impl Iterator<Item = &'b [Words<'b>]> + Clone) -> Option<Expr> {
    blocks.clone().find(|block| block.len() > 2)?;
    let lengths = |block: &'b [Words<'b>]| block.iter().map(Vec::len);
    let index = |factor| Term {
        calls: vec![Call { function: Function::Index, arguments: Vec::new() }],
        ..Term::of(factor)
    };
    if blocks.clone().all(|block| lengths(block).eq(1..=block.len())) {
        return Some(Expr(vec![index(1)]));
    }
    let count =
        count.linear().filter(|_| blocks.clone().all(|block| lengths(block).rev().eq(1..=block.len())))?;
    let mut length = Expr::from(Linear { offset: count.offset + 1, ..count });
    length.0.push(index(-1));
    Some(length)
}

/// Whether one of the next few words counts the rest of its line.
fn has_own_count(rows: &[Row<'_>], from: usize) -> bool {
    let counts = |at: usize, end: usize, (factor, offset): (Value, Value)| {
        let count = Linear { name: (), factor, offset };
        rows.iter().all(|row| {
            row.words
                .get(at)
                .and_then(|word| word.parse().ok())
                .is_some_and(|value| count.at(value) == row.words.len() as Value - end as Value)
        })
    };
    (from..3).any(|at| (at + 1..=3).any(|end| COUNT_FORMS.into_iter().any(|form| counts(at, end, form))))
}

/// The decimals that suit all the words, if they all are numbers.
fn decimals_of(words: &[&str]) -> Option<u32> {
    let parsed: Vec<(Value, u32)> = words.iter().map(|word| parse_number(word)).collect::<Option<_>>()?;
    let decimals = parsed.iter().map(|&(_, decimals)| decimals).max().unwrap_or(0);
    parsed.into_iter().all(|(digits, own)| rescaled(digits, own, decimals).is_some()).then_some(decimals)
}

/// The rows by their first words and without them, if those seem to tell kinds of line apart.
fn kinds_of<'a>(rows: &[Row<'a>]) -> Option<BTreeMap<&'a str, Vec<Row<'a>>>> {
    let (mut kinds, mut lengths): (BTreeMap<&str, Vec<Row<'_>>>, HashMap<&str, usize>) = Default::default();
    for row in rows {
        let (tag, words) = row.words.split_first()?;
        kinds.entry(tag).or_default().push(Row { words, ..*row });
        if kinds.len() > MAX_KINDS || *lengths.entry(tag).or_insert(words.len()) != words.len() {
            return None;
        }
    }
    let tags: Option<Vec<Value>> = kinds.keys().map(|tag| tag.parse().ok()).collect();
    let are_kinds = match tags {
        _ if kinds.len() == 1 || rows.iter().all(|row| row.words.len() == 1) => false,
        None if rows.iter().any(|row| parse_number(row.words[0]).is_some()) => false,
        None => !all_equal(lengths.values()) || 2 * kinds.len() <= rows.len(),
        Some(tags) if tags.iter().any(|tag| !(0..=MAX_KINDS as Value).contains(tag)) => false,
        // `1 x` and `2 l r` also read as lists that start with their length.
        Some(tags) if !all_equal(lengths.values()) => {
            !has_own_count(rows, 0) || tags.iter().all(|&tag| tag <= 2)
        }
        Some(tags) => are_kinds_of_one_length(rows, &tags),
    };
    are_kinds.then_some(kinds)
}

/// The first ends of a graph's edges may be few too. They mostly rise, or are as many as the second ends.
fn are_kinds_of_one_length(rows: &[Row<'_>], tags: &[Value]) -> bool {
    /// Below this, it is no accident that the first numbers are all so small.
    const CHANCE: f64 = 0.05;
    let numbers = |at: usize| rows.iter().filter_map(move |row| row.words[at].parse::<Value>().ok());
    let are_numbered = tags.iter().all(|&tag| tag <= tags.len() as Value);
    let others = numbers(1).max().unwrap_or(0).max(1);
    let chance = (tags.len() as f64 / others as f64).powf(rows.len() as f64);
    let falls = rows
        .windows(2)
        .any(|pair| std::ptr::eq(pair[0].visit, pair[1].visit) && pair[0].words[0] > pair[1].words[0]);
    let is_edge = rows[0].words.len() == 2 && numbers(0).zip(numbers(1)).all(|(from, to)| from < to);
    are_numbered
        && tags.len() <= MAX_NUMBERED_KINDS
        && 2 * tags.len() <= rows.len()
        && chance < CHANCE
        && falls
        && !is_edge
}
