//! Works out which variables the names in one sentence stand for.

use crate::statement::format::layout::{Layout, VariableId};
use crate::statement::text::term::{Function, Name, Term};

#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub(crate) layout: &'a Layout,
    /// The sentence's number, if it is one of those that tell the format.
    pub(crate) sentence: Option<usize>,
    /// The first word of the only kind of query that the sentence is about.
    pub(crate) query: Option<VariableId>,
}

impl<'a> Names<'a> {
    pub(crate) fn anywhere(layout: &'a Layout) -> Self {
        Self { layout, sentence: None, query: None }
    }

    /// Where a name is used twice, a sentence means its latest use.
    pub(crate) fn meant(&self, name: &Name) -> Vec<VariableId> {
        let mut meant = self.layout.meant_by(name);
        let is_in_query = |id: &VariableId| self.query.is_some_and(|tag| self.layout.share_a_line(tag, *id));
        if meant.iter().any(is_in_query) {
            meant.retain(is_in_query);
        }
        let uses = meant.iter().filter_map(|&id| self.layout[id].sentence);
        if let Some(latest) = uses.filter(|&own| Some(own) <= self.sentence).max() {
            meant.retain(|&id| self.layout[id].sentence.is_none_or(|own| own == latest));
        }
        meant
    }

    /// Whether it is a letter for an index in a list.
    pub(crate) fn is_index(&self, term: &Term) -> bool {
        term.name().is_some_and(|name| {
            name.subscripts.is_empty()
                && self.layout.meant_by(name).is_empty()
                && (name.is_index() || name.base == "k")
        })
    }

    /// The subscripts of a name that pick among a variable's values.
    pub(crate) fn picks<'n>(&self, name: &'n Name, id: VariableId) -> Vec<&'n Term> {
        let own = &self.layout[id].name.subscripts;
        name.subscripts.iter().filter(|subscript| !own.contains(subscript)).collect()
    }

    /// Whether it stands for every value of a variable, as `A_i` does, and `A_1` and `A_{i,i}` do not.
    pub(crate) fn is_general(&self, name: &Name, id: VariableId) -> bool {
        let is_free = |pick: &&Term| {
            let is_given =
                |letter: &Name| self.layout.ids().any(|id| self.layout[id].name.base == letter.base);
            pick.name().is_some_and(|letter| letter.is_index() || !is_given(letter))
        };
        let picks = self.picks(name, id);
        picks.iter().all(is_free) && picks.windows(2).all(|pair| pair[0] != pair[1])
    }

    /// Whether it stands for one of a variable's values, as `A_1` does.
    pub(crate) fn is_one_element(&self, name: &Name) -> bool {
        self.meant(name).iter().any(|&id| !self.is_general(name, id))
    }

    /// The variable that a name means where `place` gets its value. Beside `y_2`, `x_i` is `x_2`.
    fn seen_from(&self, name: &Name, place: VariableId) -> Option<VariableId> {
        let mut meant = self.meant(name);
        let is_partner =
            |id: &VariableId| self.layout[*id].name.subscripts == self.layout[place].name.subscripts;
        if meant.iter().any(is_partner) {
            meant.retain(is_partner);
        }
        meant.into_iter().rfind(|&id| self.layout.is_visible(id, place))
    }

    /// The variables at which all the names of some terms have just become known.
    pub(crate) fn last_known(&self, terms: &[&Term]) -> Vec<VariableId> {
        let names: Vec<&Name> = terms
            .iter()
            .flat_map(|term| term.names())
            .filter(|name| !self.is_index(&Term::Name((*name).clone())))
            .collect();
        let is_last = |&id: &VariableId| {
            let seen: Option<Vec<VariableId>> = names.iter().map(|name| self.seen_from(name, id)).collect();
            seen.is_some_and(|seen| seen.contains(&id))
        };
        self.layout.ids().filter(is_last).collect()
    }

    pub(crate) fn mentions(&self, term: &Term, id: VariableId) -> bool {
        term.names().into_iter().any(|name| self.seen_from(name, id) == Some(id))
    }

    /// The term as the shape would write it on the line of `place`, if it can.
    pub(crate) fn written(&self, term: &Term, place: VariableId) -> Option<Term> {
        let layout = self.layout;
        let label = |id: VariableId| Term::named(&layout[id].label());
        let variable = |term: &Term| {
            let name = term.name()?;
            let id = self.seen_from(name, place).filter(|&id| self.is_general(name, id))?;
            // A list is named element by element, which takes an element on this side too.
            (!layout[id].is_list() || layout[place].is_indexed()).then_some(id)
        };
        match term {
            Term::Operation(..) if term.constant().is_some() => term.constant().map(Term::Whole),
            _ if self.is_index(term) => Some(Term::Index.plus(layout[place].first_index? - 1)),
            Term::Name(_) => variable(term).filter(|&id| !layout[id].is_word).map(label),
            Term::Call(Function::Bars | Function::Length, inner) => {
                match variable(&inner[0]).filter(|&id| layout[id].is_word) {
                    Some(word) => Some(Term::Call(Function::Length, vec![label(word)])),
                    None => Some(Term::Call(Function::Bars, vec![self.written(&inner[0], place)?])),
                }
            }
            Term::Ellipsis
            | Term::Call(Function::Sum | Function::Tuple | Function::Set | Function::Interval, _) => None,
            _ => term.with_parts(|part| self.written(part, place)),
        }
    }
}
