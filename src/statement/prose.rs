//! Reads a format that is told in sentences. Prose can be read in several ways, among which the samples choose.

use super::clause::{Amount, Clause};
use super::layout::{Node, Outline, Spacing, Variable, line};
use super::lexicon::Noun;
use super::term::{Name, Term};

/// The most values that a line has if the statement only counts them and they are no list.
const MAX_UNNAMED: i128 = 6;

/// One way to settle what prose leaves open.
#[derive(Clone, Copy)]
struct Choices {
    /// The first number counts tests, and all the rest describes one.
    has_tests: bool,
    /// A name that is announced a second time is a new value.
    reuses_names: bool,
    /// "The next two lines" have the same form, and are not described one by one.
    repeats_few_lines: bool,
    /// What follows "n blocks" describes one of them.
    nests: bool,
    /// A line of which only the meaning is told holds something too.
    fills_lines: bool,
    unsaid: Unsaid,
}

/// What a line holds, where the statement tells only what it means.
#[derive(Clone, Copy)]
enum Unsaid {
    Queries,
    Values(i128),
    /// As many values as one of the latest variables says, counted back from 0.
    List(usize),
}

/// The readings, likeliest first. `forms` are the kinds of query.
pub(super) fn outlines<'a>(
    clauses: &'a [Clause],
    forms: &'a [Vec<Variable>],
) -> impl Iterator<Item = Outline> + 'a {
    let says_tests = clauses.iter().take(4).any(|clause| clause.counts_tests);
    let values = (1..=4).map(Unsaid::Values).chain((0..3).map(Unsaid::List));
    let unsaid = (forms.len() > 1).then_some(Unsaid::Queries).into_iter().chain(values);
    let all = unsaid.flat_map(move |unsaid| {
        (0..32).map(move |bits| Choices {
            has_tests: says_tests == (bits & 8 == 0),
            fills_lines: bits & 16 != 0,
            nests: bits & 4 != 0,
            repeats_few_lines: bits & 2 == 0,
            reuses_names: bits & 1 == 0,
            unsaid,
        })
    });
    all.map(|choices| {
        ProseParser {
            choices,
            forms,
            known: Vec::new(),
            outline: Vec::new(),
            open: None,
            nested: None,
            before_unnamed: None,
        }
        .read(clauses)
    })
}

#[derive(Clone)]
struct ProseParser<'a> {
    choices: Choices,
    forms: &'a [Vec<Variable>],
    known: Vec<Variable>,
    outline: Outline,
    /// A number of lines whose content has not been told yet, and the sentence that gave it.
    open: Option<(Term, usize)>,
    /// Where in the outline the last repeat is.
    nested: Option<usize>,
    /// If the last line was only counted, as in "n integers": how things stood before it, and that amount.
    before_unnamed: Option<Box<(Self, Amount)>>,
}

impl ProseParser<'_> {
    fn read(mut self, clauses: &[Clause]) -> Outline {
        for clause in clauses.iter().filter(|clause| clause.gives) {
            self.clause(clause);
        }
        self.close();
        let mut outline = self.outline;
        if let Some(index) = self.nested.filter(|_| self.choices.nests) {
            let rest = outline.split_off(index + 1);
            if let Some(Node::Repeat(_, body)) = outline.last_mut() {
                body.extend(rest);
            }
        }
        if let (true, Some(Node::Value(tests))) = (self.choices.has_tests, outline.first()) {
            let count = Term::Name(tests.name.clone());
            let first_line =
                outline.iter().position(|node| matches!(node, Node::Value(last) if last.ends_line));
            let test = outline.split_off(first_line.map_or(1, |last| last + 1));
            outline.push(Node::Repeat(count, test));
        }
        outline
    }

    fn is_known(&self, name: &Name) -> bool {
        let is_product = name.base.len() == 2
            && name.base.chars().all(|letter| self.is_known(&Name::plain(&letter.to_string())));
        is_product
            || self.known.iter().any(|known| {
                known.name.base == name.base
                    && (known.name == *name
                        || known.first_index.is_some()
                        || name.subscripts.is_empty() && known.name.subscripts.is_empty())
            })
    }

    fn is_countable(&self, count: &Term) -> bool {
        count.names().into_iter().all(|name| self.is_known(name))
    }

    fn is_test_count(&self, count: &Term) -> bool {
        self.choices.has_tests && self.known.first().is_some_and(|tests| count.names().contains(&&tests.name))
    }

    fn clause(&mut self, clause: &Clause) {
        let lines = clause.lines.clone().filter(|count| {
            self.is_countable(count)
                && !self.is_test_count(count)
                && (self.choices.repeats_few_lines || !count.is_number())
        });
        let goes_on = lines.is_none() && !clause.opens_line;
        if goes_on && self.name_last_line(clause) {
            return;
        }
        if lines.is_some() && self.open.as_ref().map(|(count, _)| count) != lines.as_ref()
            || clause.opens_line && lines.is_none() && !self.choices.nests
        {
            self.close();
        }
        if let Some(count) = lines {
            self.open = Some((count, clause.sentence));
        }
        let is_expected = self.open.is_some()
            || clause.opens_line
            || self.known.len() <= usize::from(self.choices.has_tests);
        let mut row = self.row(clause, is_expected);
        if row.is_empty() && clause.opens_line && self.open.is_none() && self.choices.fills_lines {
            row = self.unsaid_row();
        }
        if row.is_empty() {
            return;
        }
        self.before_unnamed = None;
        if let Some(amount) = clause.amount.clone().filter(|_| self.named_row(clause, is_expected).is_empty())
        {
            self.before_unnamed = Some(Box::new((self.clone(), amount)));
        }
        self.add(row, clause, goes_on);
    }

    /// Reads the last line again, if this clause names the values that the one before had only counted.
    fn name_last_line(&mut self, clause: &Clause) -> bool {
        let Some((before, amount)) = self.before_unnamed.as_deref().cloned() else { return false };
        let row = before.named_row(clause, true);
        if row.is_empty()
            || amount.count.constant().is_some_and(|count| count != row.len() as i128 && row.len() > 1)
        {
            return false;
        }
        *self = before;
        self.add(self.counted(row, &amount), clause, false);
        true
    }

    fn add(&mut self, mut row: Vec<Variable>, clause: &Clause, goes_on: bool) {
        for variable in &mut row {
            variable.sentence = Some(clause.sentence);
        }
        self.known.extend(row.iter().cloned());
        let is_of_a_round = row.iter().all(|variable| variable.first_index.is_some());
        match (self.open.take(), self.outline.last_mut()) {
            (Some((count, _)), _) => self.repeat(count, row),
            (None, Some(Node::Repeat(_, body))) if goes_on && is_of_a_round => body.extend(line(row)),
            _ => self.outline.extend(line(row)),
        }
    }

    fn repeat(&mut self, count: Term, mut row: Vec<Variable>) {
        // "The next n lines contain a_1, …, a_n" names the column, and not each line.
        if let ([only], false) = (&mut row[..], self.choices.repeats_few_lines)
            && only.count.as_ref() == Some(&count)
        {
            only.count = None;
        }
        for variable in &mut row {
            variable.first_index.get_or_insert(1);
        }
        self.nested = Some(self.outline.len());
        self.outline.push(Node::Repeat(count, line(row)));
    }

    /// Ends lines whose content was never told.
    fn close(&mut self) {
        let Some((count, sentence)) = self.open.take() else { return };
        if matches!(self.choices.unsaid, Unsaid::Queries) {
            return self.outline.push(Node::Repeat(count, vec![Node::Either(self.forms.to_vec())]));
        }
        let row = self.unsaid_row();
        let row: Vec<Variable> =
            row.into_iter().map(|variable| Variable { sentence: Some(sentence), ..variable }).collect();
        self.known.extend(row.iter().cloned());
        self.repeat(count, row);
    }

    fn unsaid_row(&self) -> Vec<Variable> {
        let count = match self.choices.unsaid {
            Unsaid::Queries => return Vec::new(),
            Unsaid::Values(count) => Term::Whole(count),
            Unsaid::List(back) => {
                let mut numbers = self
                    .known
                    .iter()
                    .rev()
                    .filter(|known| known.first_index.is_none() && known.count.is_none());
                numbers.nth(back).map_or(Term::Whole(1), |size| Term::Name(size.name.clone()))
            }
        };
        self.unnamed(&Amount { count, of: Noun::Numbers })
    }

    /// The new names that a clause has. `is_expected` says that a line has been opened for them.
    fn named_row(&self, clause: &Clause, is_expected: bool) -> Vec<Variable> {
        let mut row: Vec<Variable> = Vec::new();
        let is_compared = |name: &Name| clause.compared.iter().any(|other| other.name.base == name.base);
        for mention in &clause.mentions {
            let name = &mention.variable.name;
            let is_new =
                !self.is_known(name) || self.choices.reuses_names && mention.is_announced && is_expected;
            let is_given = mention.is_announced
                || is_compared(name)
                || !mention.is_in_explanation && (is_expected || mention.variable.count.is_some());
            let same = row.iter().position(|other| {
                other.name == *name
                    || other.name.base == name.base && (other.count.is_some() || name.subscripts.is_empty())
            });
            match same {
                Some(index) if mention.variable.count.is_some() && row[index].count.is_none() => {
                    row[index] = mention.variable.clone()
                }
                None if is_new && is_given => row.push(mention.variable.clone()),
                _ => {}
            }
        }
        if row.is_empty() && (is_expected || clause.amount.is_some()) {
            for variable in clause.compared.iter().filter(|variable| !self.is_known(&variable.name)) {
                if row.iter().all(|other| other.name != variable.name) {
                    row.push(variable.clone());
                }
            }
        }
        row
    }

    /// The variables that a clause brings in.
    fn row(&self, clause: &Clause, is_expected: bool) -> Vec<Variable> {
        let row = self.named_row(clause, is_expected);
        let is_countable = |amount: &&Amount| {
            amount
                .count
                .names()
                .into_iter()
                .all(|name| self.is_known(name) || row.iter().any(|own| own.name == *name))
                && !self.is_test_count(&amount.count)
        };
        match clause.amount.as_ref().filter(is_countable) {
            Some(amount) if row.is_empty() && is_expected => self.unnamed(amount),
            Some(amount) => self.counted(row, amount),
            None => row,
        }
    }

    /// The row, where "n integers a_i" has made a list of its last name.
    fn counted(&self, mut row: Vec<Variable>, amount: &Amount) -> Vec<Variable> {
        if row.iter().any(|variable| variable.count.is_some()) {
            return row;
        }
        let is_named_in_full =
            amount.count.constant().is_some_and(|count| count <= row.len() as i128 || row.len() > 1);
        let is_count = |variable: &Variable| amount.count.names().contains(&&variable.name);
        match &mut row[..] {
            [only] if is_named_in_full => only.is_word = amount.of != Noun::Numbers,
            _ if is_named_in_full => {}
            [.., last] if is_count(last) => row.extend(self.unnamed(amount)),
            [.., last] => *last = list(last.name.clone(), amount),
            [] => {}
        }
        row
    }

    fn unnamed(&self, amount: &Amount) -> Vec<Variable> {
        let letters = if amount.of == Noun::Numbers { "xyzuvwabcdefgh" } else { "swzyxabcdefgh" };
        let mut free = letters
            .chars()
            .map(|letter| Name::plain(&letter.to_string()))
            .filter(|name| !self.is_known(name));
        match amount.count.constant() {
            Some(count @ ..=MAX_UNNAMED) if amount.of != Noun::Letters => {
                let variable = |name| Variable { is_word: amount.of == Noun::Words, ..Variable::new(name) };
                free.take(count.max(0) as usize).map(variable).collect()
            }
            _ => free.next().map(|name| list(name, amount)).into_iter().collect(),
        }
    }
}

fn list(name: Name, amount: &Amount) -> Variable {
    Variable {
        count: Some(amount.count.clone()),
        first_index: Some(1),
        is_word: amount.of != Noun::Numbers,
        spacing: if amount.of == Noun::Letters { Spacing::Nothing } else { Spacing::Spaces },
        ..Variable::new(name)
    }
}
