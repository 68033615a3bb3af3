//! What one line may hold, given what prose has told of it and of the lines before.

use super::choices::Basis;
use super::clause::{Amount, Clause};
use super::layout::{Spacing, Variable};
use crate::statement::lexicon::Noun;
use crate::statement::text::term::{Name, Term};

/// The most values that a line has if the statement does not name them and they are no list.
const MAX_UNNAMED: i128 = 6;
/// Of the numbers before a list, so many are tried as its length.
const MAX_SIZES: usize = 4;

#[derive(PartialEq)]
pub(crate) enum Row {
    Values(Vec<Variable>),
    /// One of the kinds of query.
    Queries,
}

/// What the lines so far have given.
#[derive(Clone)]
pub(crate) struct Earlier {
    pub(crate) variables: Vec<Variable>,
    /// Those of their lists and repeats.
    pub(crate) counts: Vec<Term>,
    /// Those that the statement uses, and that no unnamed value may take.
    pub(crate) taken_names: Vec<String>,
    /// The first number counts tests, and nothing else.
    pub(crate) has_tests: bool,
    /// The statement says so, whether or not this reading believes it.
    pub(crate) opens_with_tests: bool,
    /// A name that is announced a second time is a new value.
    pub(crate) reuses_names: bool,
}

impl Earlier {
    fn is_known(&self, name: &Name) -> bool {
        let is_product = name.base.len() == 2
            && name.base.chars().all(|letter| self.is_known(&Name::plain(&letter.to_string())));
        is_product
            || self.variables.iter().any(|known| {
                known.name.base == name.base
                    && (known.name == *name
                        || known.is_indexed()
                        || name.subscripts.is_empty() && known.name.subscripts.is_empty())
            })
    }

    /// Whether a term can count something, on a line that has these variables of its own.
    pub(crate) fn can_count(&self, count: &Term, own: &[Variable]) -> bool {
        let tests = self.variables.first().filter(|_| self.has_tests);
        count.names().into_iter().all(|name| {
            let is_own = own.iter().any(|variable| variable.name == *name);
            (self.is_known(name) || is_own) && tests.is_none_or(|tests| tests.name != *name)
        })
    }

    /// The numbers that may count something: first those that count nothing yet, and then the latest.
    pub(crate) fn sizes(&self) -> Vec<Term> {
        let numbers = self
            .variables
            .iter()
            .skip(usize::from(self.opens_with_tests))
            .filter(|known| !known.is_indexed() && known.count.is_none() && !known.is_word);
        let sizes =
            numbers.map(|size| Term::Name(size.name.clone())).filter(|size| self.can_count(size, &[]));
        let is_used =
            |size: &Term| self.counts.iter().flat_map(Term::names).any(|name| size.name() == Some(name));
        let (used, unused): (Vec<Term>, Vec<Term>) = sizes.partition(is_used);
        unused.into_iter().chain(used.into_iter().rev()).take(MAX_SIZES).collect()
    }

    /// The new names that a clause has. `is_expected` says that a line has been opened for them.
    pub(crate) fn named_row(&self, clause: &Clause, is_expected: bool) -> Vec<Variable> {
        let mut row: Vec<Variable> = Vec::new();
        let is_compared = |name: &Name| clause.compared.iter().any(|other| other.name.base == name.base);
        for mention in &clause.mentions {
            let name = &mention.variable.name;
            let is_new = !self.is_known(name) || self.reuses_names && mention.is_announced && is_expected;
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

    /// What a line may hold of which names or an amount were told, the likeliest first. `lines` is how many there are
    /// of it, if several.
    pub(crate) fn rows(
        &self,
        named: Vec<Variable>,
        amount: Option<&Amount>,
        lines: Option<&Term>,
        forms: &[Vec<Variable>],
    ) -> (Vec<Row>, Basis) {
        let mut rows: Vec<Vec<Variable>> = Vec::new();
        let mut basis = Basis::Statement;
        let is_unnamed = named.is_empty();
        let told = match amount {
            Some(amount) if is_unnamed => self.unnamed(amount),
            Some(amount) => self.counted(named.clone(), amount),
            None => named.clone(),
        };
        let lists = match &named[..] {
            [only] if only.count.is_none() => self.lists(only),
            _ => Vec::new(),
        };
        if let ([only], None) = (&told[..], lines)
            && only.is_indexed()
            && only.count.is_none()
        {
            // "The second line has a_i" tells of all of them.
            basis = Basis::Habit;
            rows.extend(lists.clone());
        }
        rows.push(told.clone());
        if let [only] = &told[..]
            && only.count.is_some()
            && only.count.as_ref() == lines
        {
            // "The next n lines have n numbers" may tell of each line, or of all together.
            rows.push(vec![Variable { count: None, ..only.clone() }]);
            basis = if only.is_row_of_letters() { basis } else { Basis::Ambiguity };
        }
        let partly_named = if lines.is_some()
            && !is_unnamed
            && amount.is_none()
            && named.iter().all(|variable| variable.count.is_none())
        {
            self.with_unnamed(&named)
        } else {
            Vec::new()
        };
        rows.extend((!is_unnamed).then_some(named).into_iter().chain(lists).chain(partly_named));
        let mut rows: Vec<Row> = rows.into_iter().map(Row::Values).collect();
        if lines.is_some() && !forms.is_empty() {
            rows.insert(if is_unnamed { 0 } else { rows.len() }, Row::Queries);
        }
        rows.extend(if is_unnamed { self.unsaid_rows(lines, forms) } else { Vec::new() });
        (rows, basis)
    }

    /// What a line may hold of which only the meaning was told, the likeliest first.
    pub(crate) fn unsaid_rows(&self, lines: Option<&Term>, forms: &[Vec<Variable>]) -> Vec<Row> {
        let numbers = |count| self.unnamed(&Amount { count: Term::Whole(count), of: Noun::Numbers });
        let values = (1..=MAX_UNNAMED).map(numbers);
        let mut lists = numbers(1).first().map(|element| self.lists(element)).unwrap_or_default();
        // A grid's width is given after its height, or is the same. After "n m", the m lines are edges.
        let position = |size: Option<&Term>| {
            self.variables.iter().rposition(|known| Some(&known.name) == size.and_then(Term::name))
        };
        let is_likely = |row: &Vec<Variable>| {
            let width = position(row[0].count.as_ref());
            width.is_some()
                && (lines.is_none() || position(lines).is_some_and(|height| Some(height) <= width))
        };
        lists.sort_by_key(|row| lines.is_some() && row[0].count.as_ref() == lines);
        let triangle = lines
            .and(numbers(1).pop())
            .map(|element| vec![Variable { count: Some(Term::Index), first_index: Some(1), ..element }]);
        lists.extend(triangle);
        let (likely, unlikely): (Vec<_>, Vec<_>) = lists.into_iter().partition(is_likely);
        let queries = (lines.is_some() && !forms.is_empty()).then_some(Row::Queries);
        queries.into_iter().chain(likely.into_iter().chain(values).chain(unlikely).map(Row::Values)).collect()
    }

    /// As in "the two towns, and the road's length d".
    fn with_unnamed(&self, named: &[Variable]) -> Vec<Vec<Variable>> {
        let extras =
            [2, 1].map(|count| self.unnamed(&Amount { count: Term::Whole(count), of: Noun::Numbers }));
        extras.iter().flat_map(|extra| [[extra, named].concat(), [named, extra].concat()]).collect()
    }

    /// A line that is a list of these, for each length that it may have.
    fn lists(&self, element: &Variable) -> Vec<Vec<Variable>> {
        let mut counts = self.sizes();
        if let Some(size) = counts.first().cloned() {
            counts.extend([size.plus(-1), Term::operation(Term::Whole(2), '*', size)]);
        }
        let list = |count| vec![Variable { count: Some(count), first_index: Some(1), ..element.clone() }];
        counts.into_iter().map(list).collect()
    }

    /// The row, where "n integers a_i" has made a list of its last name.
    pub(crate) fn counted(&self, mut row: Vec<Variable>, amount: &Amount) -> Vec<Variable> {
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
            [.., last] => *last = list(last.clone(), amount),
            [] => {}
        }
        row
    }

    fn unnamed(&self, amount: &Amount) -> Vec<Variable> {
        let letters = if amount.of == Noun::Numbers { "xyzuvwabcdefghpqrlo" } else { "swzyxabcdefghpqrlo" };
        let names = letters
            .chars()
            .map(|letter| Name::plain(&letter.to_string()))
            .filter(|name| !self.is_known(name) && !self.taken_names.contains(&name.base));
        let mut free = names.map(|name| Variable {
            is_unnamed: true,
            is_word: amount.of == Noun::Words,
            ..Variable::new(name)
        });
        match amount.count.constant() {
            Some(count @ ..=MAX_UNNAMED) if amount.of != Noun::Letters => {
                free.take(count.max(0) as usize).collect()
            }
            _ => free.next().map(|element| list(element, amount)).into_iter().collect(),
        }
    }
}

fn list(element: Variable, amount: &Amount) -> Variable {
    Variable {
        count: Some(amount.count.clone()),
        first_index: Some(1),
        is_word: amount.of != Noun::Numbers,
        spacing: if amount.of == Noun::Letters { Spacing::Nothing } else { Spacing::Spaces },
        ..element
    }
}
