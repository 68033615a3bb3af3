//! Reads a format that is told in sentences. Prose can be read in several ways, among which the samples choose.

use super::candidates::{Earlier, Row};
use super::choices::{Basis, Choices};
use super::clause::{Amount, Clause, Lines};
use super::layout::{Node, Outline, Times, Variable, line};
use crate::statement::lexicon::{Framing, Noun};
use crate::statement::text::term::Term;

/// A number of tests that a later clause speaks of counts something within a test.
const CLAUSES_THAT_COUNT_TESTS: usize = 4;

/// What is read.
#[derive(Clone, Copy)]
pub(crate) struct Prose<'a> {
    pub(crate) clauses: &'a [Clause],
    /// The kinds of query.
    pub(crate) forms: &'a [Vec<Variable>],
    /// Those that the input section and the constraints have.
    pub(crate) names: &'a [String],
    /// The line that ends every sample, if one does.
    pub(crate) last_line: Option<&'a str>,
}

/// How an input is made of test cases.
#[derive(Clone, PartialEq)]
enum Tests {
    One,
    /// By its first number.
    Counted,
    Uncounted(Times),
}

impl Prose<'_> {
    pub(crate) fn outline(self, choices: &mut Choices) -> Outline {
        let tests = choices.choose(self.ways_to_have_tests(), Basis::Statement, 0);
        let mut parser = ProseParser {
            forms: self.forms,
            nests: choices.choose(vec![false, true], Basis::Statement, 0),
            earlier: Earlier {
                variables: Vec::new(),
                counts: Vec::new(),
                taken_names: self.names.to_vec(),
                has_tests: tests == Tests::Counted,
                opens_with_tests: self.opens_with_tests(),
                reuses_names: choices.choose(vec![true, false], Basis::Statement, 0),
            },
            outline: Vec::new(),
            open: None,
            last_repeat: None,
            before_unnamed: None,
        };
        for clause in self.clauses.iter().filter(|clause| clause.gives) {
            parser.clause(clause, choices);
        }
        parser.close(choices);
        framed(parser.finish(), tests)
    }

    fn opens_with_tests(self) -> bool {
        let first = self.clauses.iter().find(|clause| !clause.mentions.is_empty());
        first.is_some_and(|clause| clause.mentions.len() == 1 && clause.framing == Some(Framing::Counted))
    }

    /// The likeliest first.
    fn ways_to_have_tests(self) -> Vec<Tests> {
        let says = |framing, clauses| {
            self.clauses.iter().take(clauses).any(|clause| clause.framing == Some(framing))
        };
        let mut ways = Vec::new();
        if let (Some(line), true) = (self.last_line, says(Framing::LastLine, usize::MAX)) {
            ways.push(Tests::Uncounted(Times::Until(line.to_owned())));
        }
        ways.extend(says(Framing::EndOfFile, usize::MAX).then_some(Tests::Uncounted(Times::UntilEnd)));
        let is_counted = says(Framing::Counted, CLAUSES_THAT_COUNT_TESTS);
        ways.extend(is_counted.then_some(Tests::Counted));
        ways.extend([Tests::One, Tests::Counted]);
        ways.extend(
            (says(Framing::Several, usize::MAX) && !is_counted).then_some(Tests::Uncounted(Times::UntilEnd)),
        );
        ways
    }
}

fn framed(mut outline: Outline, tests: Tests) -> Outline {
    match (tests, outline.first()) {
        (Tests::Counted, Some(Node::Value(count))) => {
            let times = Times::Counted(Term::Name(count.name.clone()));
            let first_line =
                outline.iter().position(|node| matches!(node, Node::Value(last) if last.ends_line));
            let test = outline.split_off(first_line.map_or(1, |last| last + 1));
            outline.push(Node::Repeat(times, test));
            outline
        }
        (Tests::Uncounted(times), Some(_)) => vec![Node::Repeat(times, outline)],
        _ => outline,
    }
}

#[derive(Clone)]
struct ProseParser<'a> {
    forms: &'a [Vec<Variable>],
    /// What follows "n blocks" describes one of them.
    nests: bool,
    earlier: Earlier,
    outline: Outline,
    open: Option<Opened<'a>>,
    /// Its index in the outline.
    last_repeat: Option<usize>,
    /// If the last line was only counted, as in "n integers": how things stood before it, and that amount.
    before_unnamed: Option<Box<(Self, Amount)>>,
}

/// A line, or so many, whose content has not been told yet.
#[derive(Clone)]
struct Opened<'a> {
    count: Option<Term>,
    clause: &'a Clause,
}

impl<'a> ProseParser<'a> {
    fn choose<T: PartialEq>(&self, options: Vec<T>, basis: Basis, choices: &mut Choices) -> T {
        choices.choose(options, basis, self.earlier.variables.len())
    }

    fn clause(&mut self, clause: &'a Clause, choices: &mut Choices) {
        let goes_on = !clause.opens_line && clause.lines == Lines::One;
        if goes_on && self.name_last_line(clause) {
            return;
        }
        if !goes_on {
            self.open_lines(clause, choices);
        }
        let is_expected =
            self.open.is_some() || self.earlier.variables.len() <= usize::from(self.earlier.has_tests);
        let named = self.earlier.named_row(clause, is_expected);
        let amount = clause.amount.as_ref().filter(|amount| self.earlier.can_count(&amount.count, &named));
        if named.is_empty() && (amount.is_none() || !is_expected) {
            if clause.framing == Some(Framing::Counted) && self.earlier.variables.is_empty() {
                self.close(choices);
            }
            return;
        }
        // A later sentence may tell of the open line, or of the next.
        let is_later = self.open.as_ref().is_some_and(|open| open.clause.sentence != clause.sentence);
        if is_later && self.choose(vec![false, true], Basis::Statement, choices) {
            self.close(choices);
        }
        self.before_unnamed = None;
        if let (Some(amount), true) = (amount, named.is_empty()) {
            self.before_unnamed = Some(Box::new((self.clone(), amount.clone())));
        }
        let lines = self.open.as_ref().and_then(|open| open.count.as_ref());
        let (mut rows, basis) = self.earlier.rows(named, amount, lines, self.forms);
        // Its names may only be those of an explanation.
        rows.extend(goes_on.then_some(Row::Values(Vec::new())));
        match self.choose(rows, basis, choices) {
            Row::Values(values) if values.is_empty() => {}
            row => self.add(row, clause, goes_on),
        }
    }

    fn open_lines(&mut self, clause: &'a Clause, choices: &mut Choices) {
        let open_count = self.open.as_ref().and_then(|open| open.count.clone());
        let is_about_open_lines = match &clause.lines {
            Lines::Counted(count) => open_count.as_ref() == Some(count),
            Lines::Uncounted => open_count.is_some(),
            Lines::One => open_count.is_some() && self.nests,
        };
        if is_about_open_lines {
            return;
        }
        self.close(choices);
        let count = match &clause.lines {
            // "The next two lines" may be described one by one.
            Lines::Counted(count) if count.is_number() => {
                self.choose(vec![Some(count.clone()), None], Basis::Statement, choices)
            }
            Lines::Counted(count) => Some(count.clone()).filter(|count| self.earlier.can_count(count, &[])),
            Lines::Uncounted => {
                let counted = clause.amount.iter().map(|amount| amount.count.clone());
                let counted =
                    counted.filter(|count| !count.is_number() && self.earlier.can_count(count, &[]));
                let counts = counted.chain(self.earlier.sizes()).map(Some).chain([None]);
                self.choose(counts.collect(), Basis::Habit, choices)
            }
            Lines::One => None,
        };
        self.open = Some(Opened { count, clause });
    }

    /// Reads the last line again, if this clause names the values that the one before had only counted.
    fn name_last_line(&mut self, clause: &Clause) -> bool {
        let Some((before, amount)) = self.before_unnamed.as_deref().cloned() else { return false };
        let row = before.earlier.named_row(clause, true);
        // "There is one G" speaks of a letter.
        let is_a_letter = |variable: &Variable| {
            !variable.is_indexed() && variable.name.base.starts_with(char::is_uppercase)
        };
        if amount.of == Noun::Letters
            && row.iter().all(is_a_letter)
            && !clause.mentions.iter().any(|mention| mention.is_announced)
        {
            return false;
        }
        // "n lines with n ranges" counted the lines once more.
        let counts_lines =
            before.open.as_ref().is_some_and(|open| open.count.as_ref() == Some(&amount.count));
        let is_too_few =
            amount.count.constant().is_some_and(|count| count != row.len() as i128 && row.len() > 1);
        if row.is_empty() || is_too_few && !counts_lines {
            return false;
        }
        *self = before;
        self.add(Row::Values(self.earlier.counted(row, &amount)), clause, false);
        true
    }

    /// Ends lines whose content was never told.
    fn close(&mut self, choices: &mut Choices) {
        let Some(Opened { count, clause }) = self.open.clone() else { return };
        let mut rows = self.earlier.unsaid_rows(count.as_ref(), self.forms);
        // "Each test case has one line" only announces what is told next.
        rows.extend(count.is_none().then_some(Row::Values(Vec::new())));
        let basis = if rows.first() == Some(&Row::Queries) { Basis::Statement } else { Basis::Habit };
        let row = self.choose(rows, basis, choices);
        self.add(row, clause, false);
    }

    fn add(&mut self, row: Row, clause: &Clause, goes_on: bool) {
        let open = self.open.take();
        let mut values = match row {
            Row::Values(values) => values,
            Row::Queries => Vec::new(),
        };
        let is_of_a_round = values.iter().all(Variable::is_indexed);
        let count = open.as_ref().and_then(|open| open.count.clone());
        for variable in &mut values {
            variable.sentence = Some(clause.sentence);
            if variable.description.is_empty() {
                variable.description.clone_from(&clause.text);
            }
            if let Some(open) = open.as_ref().filter(|open| open.clause.sentence != clause.sentence) {
                variable.description += &open.clause.text;
            }
            if count.is_some() {
                variable.first_index.get_or_insert(1);
            }
        }
        self.earlier.variables.extend(values.iter().cloned());
        self.earlier
            .counts
            .extend(values.iter().filter_map(|variable| variable.count.clone()).chain(count.clone()));
        match (count, self.outline.last_mut()) {
            (Some(count), _) => {
                let body = if values.is_empty() { vec![self.queries(clause)] } else { line(values) };
                self.last_repeat = Some(self.outline.len());
                self.outline.push(Node::Repeat(Times::Counted(count), body));
            }
            (None, Some(Node::Repeat(_, body))) if goes_on && open.is_none() && is_of_a_round => {
                body.extend(line(values))
            }
            _ => self.outline.extend(line(values)),
        }
    }

    fn queries(&self, clause: &Clause) -> Node<Variable> {
        let mut forms = self.forms.to_vec();
        forms.iter_mut().flatten().for_each(|variable| variable.sentence = Some(clause.sentence));
        Node::Either(forms)
    }

    fn finish(mut self) -> Outline {
        if let Some(index) = self.last_repeat.filter(|_| self.nests) {
            let rest = self.outline.split_off(index + 1);
            if let Some(Node::Repeat(_, body)) = self.outline.last_mut() {
                body.extend(rest);
            }
        }
        self.outline
    }
}
