//! Turns one comparison of two terms into bounds or rules.

use super::fact::{Anchor, Directness, Fact, Side};
use super::names::Names;
use crate::statement::format::layout::VariableId;
use crate::statement::text::term::{Function, Term};

/// Gathers the facts of one sentence. Each method gives `None` for what a shape cannot say.
pub(crate) struct Findings<'a> {
    pub(crate) names: Names<'a>,
    pub(crate) facts: Vec<Fact>,
}

impl Findings<'_> {
    pub(crate) fn compare(&mut self, left: &Term, relation: &str, right: &Term) -> Option<()> {
        match relation {
            "≤" => self.at_most(left, right, 0, Directness::Stated),
            "<" => self.at_most(left, right, 1, Directness::Stated),
            "≥" => self.at_most(right, left, 0, Directness::Stated),
            ">" => self.at_most(right, left, 1, Directness::Stated),
            "=" => self.equal(left, right),
            "≠" => self.unequal(left, right),
            _ => self.member(left, right),
        }
    }

    /// `lower + gap ≤ upper`. What is not stated directly gives only bounds.
    pub(crate) fn at_most(
        &mut self,
        lower: &Term,
        upper: &Term,
        gap: i128,
        directness: Directness,
    ) -> Option<()> {
        if lower.is_number() && upper.is_number() {
            return Some(());
        }
        let is_stated = directness == Directness::Stated;
        if let Some(summand) = summand(lower) {
            self.imply_ceilings(&summand, upper);
            return is_stated.then(|| self.sum(&summand, "<=", &upper.plus(-gap)))?;
        }
        if let Some(summand) = summand(upper) {
            return is_stated.then(|| self.sum(&summand, ">=", &lower.plus(gap)))?;
        }
        for id in self.places(lower, upper)? {
            // A real number may come as near to a bound as it likes.
            let is_real = self.names.layout[id].is_real();
            let (is_strict, gap) = (gap > 0, if is_real { 0 } else { gap });
            let (side, own, bound) = if self.names.mentions(lower, id) {
                (Side::High, lower, upper.plus(-gap))
            } else {
                (Side::Low, upper, lower.plus(gap))
            };
            let is_bound =
                !self.names.mentions(&bound, id) && self.bound(id, side, own, &bound, directness).is_some();
            // Two ends of a range or an edge are drawn best if each has the whole range, and a rule orders them.
            if is_stated && (!is_bound || is_real && is_strict || self.is_beside(&bound, id)) {
                let sign = if is_strict { "<" } else { "<=" };
                self.rule_on_line(id, lower, sign, upper)?;
                self.imply_ceilings(lower, upper);
            }
        }
        Some(())
    }

    /// Where a comparison can be made. `A_i` and `B_j` are not compared element by element.
    fn places(&self, left: &Term, right: &Term) -> Option<Vec<VariableId>> {
        let names = [left.names(), right.names()].concat();
        let mut letters: Vec<&Term> = names
            .iter()
            .filter_map(|name| name.subscripts.first())
            .filter(|first| self.names.is_index(first))
            .collect();
        letters.dedup();
        let is_in_a_table = names
            .iter()
            .any(|name| name.subscripts.iter().filter(|own| self.names.is_index(own)).count() > 1);
        let is_ambiguous = letters.len() > 1 || is_in_a_table && names.iter().any(|name| name.is_index());
        Some(self.names.last_known(&[left, right])).filter(|places| !places.is_empty() && !is_ambiguous)
    }

    /// Whether a term is another value of the same line of a repeat.
    fn is_beside(&self, term: &Term, id: VariableId) -> bool {
        let layout = self.names.layout;
        let others =
            term.split_offset().0.and_then(Term::name).map(|name| self.names.meant(name)).unwrap_or_default();
        layout[id].is_indexed()
            && others.iter().any(|&other| layout[other].is_indexed() && layout.share_a_line(other, id))
    }

    /// `None` unless `own` is just the variable, its length or its absolute value.
    fn bound(
        &mut self,
        of: VariableId,
        side: Side,
        own: &Term,
        bound: &Term,
        mut directness: Directness,
    ) -> Option<()> {
        let variable = &self.names.layout[of];
        let (name, has_bars) = match own {
            Term::Call(Function::Bars | Function::Length, inner) => (inner[0].name()?, true),
            _ => (own.name()?, false),
        };
        let is_particular = !self.names.is_general(name, of);
        if is_particular || self.is_beside(bound, of) {
            directness = Directness::Implied;
        }
        let term = self.names.written(bound, of)?;
        let mut add = |side, term| self.facts.push(Fact::Bound { of, side, term, directness });
        match (has_bars, variable.is_word, side) {
            (true, true, _) if variable.is_row_of_letters() => {
                return (variable.count.as_ref() == Some(bound)).then_some(());
            }
            (false, true, _) if !variable.is_row_of_letters() => return None,
            (true, false, Side::Low) => term.constant().filter(|&least| least <= 0).map(drop)?,
            (true, false, Side::High) => {
                add(
                    Side::Low,
                    term.constant().map_or_else(|| term.clone().negated(), |most| Term::Whole(-most)),
                );
                add(Side::High, term);
            }
            _ => add(side, term),
        }
        (!is_particular).then_some(())
    }

    /// No factor of a product or term of a sum is greater than the whole.
    fn imply_ceilings(&mut self, whole: &Term, ceiling: &Term) {
        if let Term::Operation('+' | '*', parts) = whole {
            parts.iter().for_each(|part| self.imply_ceilings(part, ceiling));
            return;
        }
        for id in self.names.last_known(&[whole]) {
            if !self.names.mentions(ceiling, id) {
                self.bound(id, Side::High, whole, ceiling, Directness::Implied);
            }
        }
    }

    fn rule_on_line(&mut self, id: VariableId, left: &Term, sign: &str, right: &Term) -> Option<()> {
        let text = format!("{} {sign} {}", self.names.written(left, id)?, self.names.written(right, id)?);
        self.facts.push(Fact::rule(Anchor::LineOf(id), text));
        Some(())
    }

    pub(crate) fn rule_on_lines(&mut self, left: &Term, sign: &str, right: &Term) -> Option<()> {
        self.places(left, right)?.into_iter().try_for_each(|id| self.rule_on_line(id, left, sign, right))
    }

    /// A fixed ceiling is taken to hold for the whole file, which is right for a sum over tests and safe for any other.
    fn sum(&mut self, summand: &Term, sign: &str, bound: &Term) -> Option<()> {
        let layout = self.names.layout;
        let id = *self.names.last_known(&[summand]).first()?;
        let outermost = layout.repeats_around(id).next().filter(|_| sign == "<=" && bound.is_number());
        let anchor = outermost.map(Anchor::Repeat).or_else(|| layout.anchor_of_all(id))?;
        let text =
            format!("sum({}) {sign} {}", self.names.written(summand, id)?, self.names.written(bound, id)?);
        self.facts.push(Fact::rule(anchor, text));
        Some(())
    }

    fn equal(&mut self, left: &Term, right: &Term) -> Option<()> {
        for (one, other) in [(left, right), (right, left)] {
            if let Some(summand) = summand(one) {
                self.imply_ceilings(&summand, other);
                return self.sum(&summand, "=", other);
            }
            if let Some((id, end)) = self.end_of_list(one) {
                let text =
                    format!("{end}({}) = {}", self.names.layout[id].label(), self.names.written(other, id)?);
                self.facts.push(Fact::rule(self.names.layout.anchor_of_all(id)?, text));
                return Some(());
            }
        }
        let last = *self.places(left, right)?.first()?;
        let is_compound =
            |side: &Term| matches!(side, Term::Operation(..) | Term::Call(Function::Min | Function::Max, _));
        if [left, right].into_iter().any(|side| is_compound(side) && self.names.mentions(side, last)) {
            return self.rule_on_lines(left, "=", right);
        }
        self.compare(left, "≤", right).and(self.compare(left, "≥", right))
    }

    /// The list of which a term such as `A_1` or `A_N` is an end, and the rule's name for that end.
    fn end_of_list(&self, term: &Term) -> Option<(VariableId, &'static str)> {
        let (id, index) = self.one_element(term)?;
        match index.constant() {
            Some(index) => (Some(index) == self.names.layout[id].first_index).then_some((id, "first")),
            None => Some((id, "last")),
        }
    }

    /// The list and the index of a term that is one particular element.
    fn one_element(&self, term: &Term) -> Option<(VariableId, Term)> {
        let name = term.name()?;
        let id = *self.names.meant(name).first()?;
        let index = *self.names.picks(name, id).last()?;
        let is_known =
            index.names().iter().all(|name| !self.names.meant(name).is_empty() && !name.is_index());
        is_known.then(|| (id, index.clone()))
    }

    fn unequal(&mut self, left: &Term, right: &Term) -> Option<()> {
        let [lefts, rights] = [left, right].map(|side| match side {
            Term::Call(Function::Tuple | Function::Set, parts) => &parts[..],
            _ => std::slice::from_ref(side),
        });
        // `a_1 ≠ 0` says that the element and its index are not both these.
        if let Some((id, index)) = self.one_element(left).filter(|_| right.is_number()) {
            let pair = |value, index| Term::Call(Function::Tuple, vec![value, index]);
            return self
                .unequal(&pair(self.names.layout[id].term(), Term::named("i")), &pair(right.clone(), index));
        }
        if self.places(left, right).is_none() {
            return self.differ_between_rounds(lefts, rights, matches!(left, Term::Call(Function::Set, _)));
        }
        if lefts.len() == 1 {
            return self.rule_on_lines(left, "!=", right);
        }
        let distance = |(one, other): (&Term, &Term)| {
            Term::Call(Function::Bars, vec![Term::operation(one.clone(), '-', other.clone())])
        };
        let total =
            lefts.iter().zip(rights).map(distance).reduce(|sum, more| Term::operation(sum, '+', more))?;
        self.rule_on_lines(&total, ">", &Term::Whole(0))
    }

    /// Such as `(x_i, y_i) ≠ (x_j, y_j)`, or `A_i ≠ B_j`.
    fn differ_between_rounds(&mut self, lefts: &[Term], rights: &[Term], is_unordered: bool) -> Option<()> {
        let variable = |term: &Term| {
            let name = term.name()?;
            self.names.meant(name).first().copied().filter(|&id| self.names.is_general(name, id))
        };
        let [lefts, rights] =
            [lefts, rights].map(|side| side.iter().map(variable).collect::<Option<Vec<_>>>());
        match (&lefts?[..], &rights?[..]) {
            (&[a, b], &[c, d]) if (a, b) == (d, c) || is_unordered => self.together("simple", &[a, b]),
            (lefts, rights) if lefts == rights => self.together("distinct", lefts),
            (&[a], &[b]) => {
                self.apart(a.min(b), a.max(b));
                Some(())
            }
            _ => None,
        }
    }

    /// No value of one variable is a value of the other.
    pub(crate) fn apart(&mut self, earlier: VariableId, later: VariableId) {
        let layout = self.names.layout;
        let text = format!("outside({}, {})", layout[later].label(), layout[earlier].label());
        self.facts.push(Fact::rule(Anchor::LineOf(later), text));
    }

    /// A rule such as `distinct` on all the values of some variables.
    pub(crate) fn together(&mut self, rule: &str, ids: &[VariableId]) -> Option<()> {
        let layout = self.names.layout;
        let labels = ids.iter().map(|&id| layout[id].label()).collect::<Vec<_>>().join(", ");
        let anchor = layout.anchor_of_all(*ids.first()?)?;
        let named = |rule| Fact::rule(anchor, format!("{rule}({labels})"));
        // Two edges of a simple directed graph may join the same vertices.
        self.facts.push(if rule == "simple" { named(rule).or(named("distinct")) } else { named(rule) });
        Some(())
    }

    fn member(&mut self, element: &Term, set: &Term) -> Option<()> {
        let (Term::Call(kind, _), [first, .., last]) = (set, set.parts()) else { return None };
        if *kind == Function::Interval || set.parts().contains(&Term::Ellipsis) {
            return self.compare(first, "≤", element).and(self.compare(element, "≤", last));
        }
        self.one_of(element, set.parts())
    }

    /// `None` unless the choices are all numbers.
    pub(crate) fn one_of(&mut self, element: &Term, choices: &[Term]) -> Option<()> {
        let choices: Vec<String> =
            choices.iter().map(|choice| Some(choice.constant()?.to_string())).collect::<Option<_>>()?;
        let meant = self.names.meant(element.name()?);
        self.facts.extend(meant.iter().map(|&id| Fact::Choices(id, choices.clone())));
        meant.first().map(drop)
    }
}

/// What is added up, in `∑ A_i` or in `A_1 + … + A_N`.
fn summand(term: &Term) -> Option<Term> {
    match (term, term.parts()) {
        (Term::Call(Function::Sum, _), [summand]) => Some(summand.clone()),
        (Term::Operation('+', _), [Term::Operation('+', start), last]) if start[1] == Term::Ellipsis => {
            Some(last.generalised())
        }
        _ => None,
    }
}
