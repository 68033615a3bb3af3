//! Takes a chain such as `1 ≤ A_1 < … < A_N ≤ M` apart into orders and single comparisons.

use super::comparison::Findings;
use super::fact::Directness;
use crate::statement::format::layout::VariableId;
use crate::statement::text::formula::Chain;
use crate::statement::text::term::Term;

/// All pairs of a chain's terms are compared, and no real chain is longer.
const MAX_TERMS: usize = 24;

impl Findings<'_> {
    /// Notes all that it can of a chain, and gives `None` if that was not everything.
    pub(crate) fn chain(&mut self, chain: &Chain) -> Option<()> {
        if chain.terms().count() > MAX_TERMS {
            return None;
        }
        if self.is_about_indices(chain) {
            return Some(());
        }
        let mut chain = self.tidied(chain)?;
        let mut is_whole = self.take_order(&mut chain).is_some();
        for (index, relation) in chain.relations.iter().enumerate() {
            for (left, right) in pairs(&chain.groups[index], &chain.groups[index + 1]) {
                is_whole &= self.compare(left, relation, right).is_some();
            }
        }
        self.distant_bounds(&chain);
        is_whole.then_some(())
    }

    /// Such as `1 ≤ i < j ≤ N`, which only says that a constraint is about all elements.
    pub(crate) fn is_about_indices(&self, chain: &Chain) -> bool {
        let is_element = |term: &Term| term.names().iter().any(|name| !name.subscripts.is_empty());
        let has_index = |terms: &Vec<Term>| {
            terms.iter().any(|term| {
                self.names.is_index(term)
                    || matches!(term, Term::Operation(..))
                        && term.parts().iter().any(|part| self.names.is_index(part))
            })
        };
        let is_a_subscripts_bound = chain.groups.len() > 2 && has_index(&chain.groups[1]);
        chain.groups.iter().any(has_index) && (is_a_subscripts_bound || !chain.terms().any(is_element))
    }

    /// The chain rising from left to right, with `A_i` for `A_1, …, A_N` and `N*M` for `NM`.
    fn tidied(&self, chain: &Chain) -> Option<Chain> {
        let mut chain = chain.clone();
        for group in &mut chain.groups {
            if group.len() > 1 && group.contains(&Term::Ellipsis) {
                *group =
                    group.iter().filter(|term| **term != Term::Ellipsis).map(Term::generalised).collect();
                group.dedup();
            }
            *group = group.iter().map(|term| self.names.layout.spelled_out(term)).collect::<Option<_>>()?;
        }
        if chain.relations.iter().any(|relation| ["≥", ">"].contains(relation))
            && !chain.relations.iter().any(|relation| ["≤", "<", "∈"].contains(relation))
        {
            chain.groups.reverse();
            let turned = |relation: &&'static str| match *relation {
                "≥" => "≤",
                ">" => "<",
                other => other,
            };
            chain.relations = chain.relations.iter().rev().map(turned).collect();
        }
        Some(chain)
    }

    /// Replaces a run of one list's elements by a rule and one general element.
    fn take_order(&mut self, chain: &mut Chain) -> Option<()> {
        let list_at = |index: usize| self.list_of(&chain.groups[index]);
        let indices = 0..chain.groups.len();
        let Some((first, id)) = indices.clone().find_map(|index| Some((index, list_at(index)?))) else {
            return Some(());
        };
        let last = indices.rev().find(|&index| list_at(index) == Some(id))?;
        let inner = &chain.relations[first..last];
        if inner.is_empty() || inner.contains(&"≠") {
            return Some(());
        }
        // `A_1 < A_N` says nothing of the elements between.
        let run = chain.groups[first..=last].iter().flatten();
        let subscripts = run.clone().flat_map(Term::names).flat_map(|name| &name.subscripts);
        let is_of_all = run.clone().any(|term| *term == Term::Ellipsis)
            || subscripts.flat_map(Term::names).any(|name| self.names.is_index(&Term::Name(name.clone())));
        let is_one_list =
            (first..last).all(|index| list_at(index) == Some(id) || chain.groups[index] == [Term::Ellipsis]);
        if !is_of_all || !is_one_list || inner.contains(&"=") {
            return None;
        }
        let [from, to] = [first, last].map(|index| position(&chain.groups[index][0]));
        self.together(if from < to { "sorted" } else { "descending" }, &[id])?;
        if inner.contains(&"<") {
            self.together("distinct", &[id])?;
        }
        // In `0 = A_1 < …`, the first element is fixed, and the others are bounded.
        if first > 0 {
            self.fix_end(chain, first, first - 1)?;
        }
        self.fix_end(chain, last, last + 1)?;
        chain.groups.splice(first..=last, [vec![self.names.layout[id].term()]]);
        chain.relations.drain(first..last);
        Some(())
    }

    /// If a list's `end` equals its `neighbour` in the chain, notes that, and leaves a bound in its place.
    fn fix_end(&mut self, chain: &mut Chain, end: usize, neighbour: usize) -> Option<()> {
        let relation = end.min(neighbour);
        if chain.relations.get(relation) == Some(&"=") {
            self.compare(&chain.groups[end][0], "=", &chain.groups[neighbour][0])?;
            chain.relations[relation] = "≤";
        }
        Some(())
    }

    fn list_of(&self, group: &[Term]) -> Option<VariableId> {
        let [Term::Name(name)] = group else { return None };
        self.names
            .meant(name)
            .first()
            .copied()
            .filter(|&id| !self.names.picks(name, id).is_empty() && self.names.layout[id].is_indexed())
    }

    /// In `1 ≤ K ≤ N ≤ 100`, whichever of `K` and `N` comes first takes a bound from beyond the other.
    fn distant_bounds(&mut self, chain: &Chain) {
        for from in 0..chain.groups.len() {
            for to in from + 2..chain.groups.len() {
                let between = &chain.relations[from..to];
                if !between.iter().all(|relation| ["≤", "<", "="].contains(relation)) {
                    continue;
                }
                let gap = between.iter().filter(|relation| **relation == "<").count() as i128;
                for (lower, upper) in pairs(&chain.groups[from], &chain.groups[to]) {
                    self.at_most(lower, upper, gap, Directness::Through(to - from));
                }
            }
        }
    }
}

fn pairs<'a>(lefts: &'a [Term], rights: &'a [Term]) -> impl Iterator<Item = (&'a Term, &'a Term)> {
    lefts.iter().flat_map(move |left| rights.iter().map(move |right| (left, right)))
}

/// A number that orders `A_1`, `A_{i-1}`, `A_i`, `A_{i+1}` and `A_j` as they stand in the list.
fn position(element: &Term) -> Option<i128> {
    let letter = |term: &Term| Some(if *term == Term::named("j") { 200 } else { 100 });
    element.name()?.subscripts.last()?.value(&letter)
}
