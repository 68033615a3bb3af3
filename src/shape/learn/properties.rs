//! Proposes rules, and keeps those that hold in every example, unless chance explains that.

use super::layout::{Position, layout};
use super::ranges::{Seen, observe};
use super::{Caution, chance};
use crate::shape::expr::{Call, Expr, FieldId, Function, Term, Value};
use crate::shape::form::{Bounds, Domain, Scope, Shape};
use crate::shape::graph::Graph;
use crate::shape::input::{Input, column, entries};
use crate::shape::rule::{End, Order, Relation, Rule};

/// Letters are counted only in alphabets as small as a grid's.
const GRID_LETTERS: usize = 12;

struct Learner<'a> {
    shape: &'a mut Shape,
    texts: &'a [&'a str],
    seen: Vec<Seen>,
    sizes: Vec<FieldId>,
    /// The examples, as read before there was any rule.
    inputs: Vec<Input>,
    caution: Caution,
}

pub(super) fn add(shape: &mut Shape, texts: &[&str], caution: Caution) {
    let (Some(seen), positions) = (observe(shape, texts), layout(shape)) else { return };
    let inputs = texts.iter().filter_map(|text| shape.read(text).ok()).collect();
    let mut learner = Learner { sizes: shape.sizes(), shape, texts, seen, inputs, caution };
    for position in &positions {
        if learner.shape[position.field].range().is_some() {
            let is_edge = learner.add_edge_rules(position);
            learner.add_comparisons(position, is_edge);
        } else {
            learner.tie_length(position);
            learner.add_letter_rules(position);
        }
    }
    for position in &positions {
        learner.add_list_rules(position);
    }
    if caution == Caution::Likely {
        positions.iter().for_each(|position| learner.widen_alphabet(position.field));
    }
}

impl Learner<'_> {
    /// Keeps the rule if every example obeys it, unless chance explains that.
    fn keeps(&mut self, scope: Scope, rule: Rule) -> bool {
        if self.caution == Caution::Likely && chance::explains(self.shape, &self.inputs, &rule) {
            return false;
        }
        self.keeps_anyway(scope, rule)
    }

    /// Keeps the rule if every example obeys it, be that by chance or not.
    fn keeps_anyway(&mut self, scope: Scope, rule: Rule) -> bool {
        self.shape.rules.push((scope, rule));
        let holds = self.shape.fits_all(self.texts);
        if !holds {
            self.shape.rules.pop();
        }
        holds
    }

    /// Letters that were counted show a small alphabet to be the true one.
    fn widen_alphabet(&mut self, field: FieldId) {
        let count = self.inputs.iter().map(|input| column(&input.atoms, field).len()).sum();
        let has_rule =
            self.shape.rules.iter().any(
                |(_, rule)| matches!(rule, Rule::Count { field: own, .. } | Rule::Border(own, _) if *own == field),
            );
        if let (Domain::Word { alphabet, .. }, false) = (&mut self.shape.fields[field.0].domain, has_rule) {
            *alphabet = chance::likely_alphabet(alphabet, count);
        }
    }

    /// The size up to which a field goes.
    fn bound(&self, field: FieldId) -> Option<FieldId> {
        let range = self.shape[field].range().filter(|range| range.exact().is_none())?;
        Some(range.high.linear()?.name)
    }

    /// Says whether the edges that end at this field can have no loop.
    fn add_edge_rules(&mut self, to: &Position) -> bool {
        let mut on_line = to
            .earlier
            .iter()
            .filter(|earlier| earlier.line == to.line && self.bound(earlier.field) == self.bound(to.field));
        let (Some(from), None) = (on_line.next(), on_line.next()) else { return false };
        let is_plain_line = !self.is_under_either(to.line);
        let Some(scope) =
            to.repeat.filter(|_| self.bound(to.field).is_some() && !to.is_list && is_plain_line)
        else {
            return false;
        };
        let mut keeps = |graph| self.keeps(scope, Rule::Graph(graph, [from.field, to.field]));
        if keeps(Graph::Tree) {
            return true;
        }
        let is_simple = keeps(Graph::Simple);
        keeps(Graph::Connected);
        keeps(Graph::Acyclic) || is_simple
    }

    fn is_under_either(&self, line: Scope) -> bool {
        layout(self.shape)
            .iter()
            .any(|position| position.line == line && self.shape[position.field].name.is_empty())
    }

    fn add_comparisons(&mut self, later: &Position, has_no_loops: bool) {
        use Relation::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        let is_exact = |shape: &Shape, field| {
            shape[field]
                .range()
                .is_some_and(|range| range.exact().is_some_and(|value| value.constant().is_none()))
        };
        for earlier in later.earlier.iter().filter(|_| !later.is_list) {
            let (a, b) = (earlier.field, later.field);
            let (seen_a, seen_b) = (&self.seen[a.0], &self.seen[b.0]);
            let overlap = seen_a.most.min(seen_b.most) - seen_a.least.max(seen_b.least) + 1;
            let is_size = |field| self.sizes.contains(&field);
            let relations: &[Relation] = match (is_size(a), is_size(b)) {
                _ if is_exact(self.shape, a)
                    || is_exact(self.shape, b)
                    || self.shape[a].decimals() != self.shape[b].decimals() =>
                {
                    &[]
                }
                _ if earlier.line != later.line && !later.is_single_heading => &[],
                // One size may well be below another by chance, but then hardly ever equal to it.
                (true, true) if overlap > 1 && !self.holds(later.line, a, Unequal, b) => &[AtMost, AtLeast],
                (true, true) => &[],
                (true, false) if self.bound(b).is_none() && seen_b.most > 1 => &[Greater, AtLeast],
                (false, true) if self.bound(a).is_none() && seen_a.most > 1 => &[Less, AtMost],
                (true, false) | (false, true) => &[],
                _ if self.bound(a) != self.bound(b) => &[],
                _ if self.bound(a).is_some() && has_no_loops => &[Less, Greater],
                _ if self.bound(a).is_some() || (2..4 * seen_b.count as Value).contains(&overlap) => {
                    &[Less, Greater, Equal, AtMost, AtLeast, Unequal]
                }
                _ if overlap > 1 => &[Less, Greater, Equal, AtMost, AtLeast],
                _ => &[],
            };
            relations.iter().any(|&relation| self.keeps(later.line, self.comparison(a, relation, b)));
        }
    }

    fn comparison(&self, left: FieldId, relation: Relation, right: FieldId) -> Rule {
        Rule::Compare {
            left: Expr::named(left, 0),
            relation,
            right: Expr::named(right, 0),
            decimals: self.shape[left].decimals(),
        }
    }

    fn holds(&self, scope: Scope, left: FieldId, relation: Relation, right: FieldId) -> bool {
        let mut shape = self.shape.clone();
        shape.rules.push((scope, self.comparison(left, relation, right)));
        shape.fits_all(self.texts)
    }

    /// Order and distinctness, within a list or down a repeated line.
    fn add_list_rules(&mut self, position: &Position) {
        let field = position.field;
        let Some(scope) = (if position.is_list { Some(position.line) } else { position.repeat }) else {
            return;
        };
        let is_in_graph = self.shape.rules_of(scope).any(
            |rule| matches!(rule, Rule::Graph(Graph::Tree | Graph::Simple, ends) if ends.contains(&field)),
        );
        let is_number = self.shape[field].range().is_some();
        let Seen { least, most, .. } = self.seen[field.0];
        if is_in_graph
            || self.is_under_either(position.line)
            || is_number && least >= most
            || !self.shape[field].choices().is_empty()
        {
            return;
        }
        let is_index = self.bound(field).is_some();
        // People list edges and queries in order, whether they must or not.
        let may_be_ordered = is_number && (position.is_list || !is_index || self.caution == Caution::All);
        let mut keeps = |order| may_be_ordered && self.keeps(scope, Rule::Order(order, field));
        let _ = keeps(Order::Sorted) || keeps(Order::Descending);
        if is_index && self.keeps(scope, Rule::Order(Order::Permutation, field)) {
            return;
        }
        let first = self.inputs.first().and_then(|input| column(&input.atoms, field).first().copied());
        let is_sorted = self.shape.rules_of(scope).any(|rule| *rule == Rule::Order(Order::Sorted, field));
        if let Some(first) =
            first.filter(|first| is_sorted && self.texts.len() > 1 && (0..=1).contains(first))
        {
            self.keeps(scope, Rule::End(End::First, field, first.into()));
        }
        if is_index && may_be_ordered && self.keeps(scope, Rule::Order(Order::Parents, field)) && least <= 0 {
            self.keeps_anyway(position.line, Rule::one_root(field, least));
        }
        // Long rows of a grid all differ by chance.
        let is_grid_row =
            matches!(&self.shape[field].domain, Domain::Word { length, .. } if length.exact().is_some());
        if is_grid_row || self.keeps(scope, Rule::Distinct(vec![field])) {
            return;
        }
        // A pair such as a point may be distinct where neither half is.
        let is_distinct = |other: FieldId| {
            self.shape
                .rules_of(scope)
                .any(|rule| matches!(rule, Rule::Distinct(fields) if fields.contains(&other)))
        };
        if let [.., before] = position.earlier[..]
            && before.line == position.line
            && !position.is_list
            && !is_distinct(before.field)
        {
            self.keeps(scope, Rule::Distinct(vec![before.field, field]));
        }
    }

    /// A word that is always as long as the word just before it must be so.
    fn tie_length(&mut self, position: &Position) {
        let Some(before) =
            position.field.0.checked_sub(1).map(FieldId).filter(|_| position.is_single_heading)
        else {
            return;
        };
        let is_free_word = |field: FieldId| matches!(&self.shape[field].domain, Domain::Word { length, .. } if length.high.constant().is_some());
        let (shape, inputs) = (&*self.shape, &self.inputs);
        let lengths = |field| {
            inputs.iter().flat_map(move |input| entries(shape, &input.atoms, &[field])).map(|word| word.len())
        };
        let is_beside =
            layout(self.shape).iter().any(|other| other.field == before && other.is_single_heading);
        if !is_beside
            || !is_free_word(before)
            || !is_free_word(position.field)
            || !lengths(before).eq(lengths(position.field))
        {
            return;
        }
        let call = Call { function: Function::Length, arguments: vec![Expr::named(before, 0)] };
        if let Domain::Word { length, .. } = &mut self.shape.fields[position.field.0].domain {
            *length = Bounds::exactly(Expr(vec![Term { calls: vec![call], ..Term::of(1) }]));
        }
    }

    /// A fixed border, and letters that always occur as often.
    fn add_letter_rules(&mut self, position: &Position) {
        let (field, scope) = (position.field, position.repeat.unwrap_or(position.line));
        let alphabet = self.shape[field].alphabet().to_vec();
        let is_text = self.caution == Caution::Likely && alphabet.iter().all(char::is_ascii_lowercase);
        if is_text || !(2..=GRID_LETTERS).contains(&alphabet.len()) {
            return;
        }
        let letters = self
            .texts
            .last()
            .and_then(|text| self.shape.read(text).ok())
            .map(|input| column(&input.atoms, field))
            .unwrap_or_default();
        for (value, letter) in (0..).zip(alphabet) {
            if position.repeat.is_some() {
                self.keeps(scope, Rule::Border(field, letter));
            }
            // A letter that fills much of a few examples is no marker such as a start.
            let is_rare = 8 * letters.iter().filter(|&&other| other == value).count() <= letters.len()
                || self.texts.len() >= 5;
            let mut counts: Vec<Expr> = if is_rare { vec![1.into(), 2.into()] } else { Vec::new() };
            if self.texts.len() >= 3 {
                // A repeat's rule cannot name a number of one of its rounds.
                let outside = position.earlier.iter().filter(|earlier| earlier.is_heading);
                let whole = outside.filter(|earlier| self.shape[earlier.field].decimals() == 0);
                counts.extend(whole.map(|earlier| Expr::named(earlier.field, 0)));
            }
            let rule =
                |bound| Rule::Count { field, counted: letter.into(), relation: Relation::Equal, bound };
            counts.into_iter().any(|count| self.keeps(scope, rule(count)));
        }
    }
}
