//! Finds the variables that a phrase such as "are distinct" is about.

use super::layout::VariableId;
use super::names::Names;
use super::sentence::Sentence;
use super::term::Term;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Any,
    Number,
    Word,
    /// A list, or a value of a repeat.
    Many,
    /// The two ends of an edge.
    Edge,
}

pub(super) struct Subjects<'a> {
    pub(super) sentence: &'a Sentence,
    pub(super) names: Names<'a>,
    /// What has not been read of the sentence's skeleton.
    pub(super) rest: &'a str,
}

impl Subjects<'_> {
    /// Those that the sentence names, or else brings in, or else the latest that could be meant. `before` is the
    /// phrase's index in the rest.
    pub(super) fn find(&self, wanted: Wanted, before: usize) -> Vec<VariableId> {
        if wanted == Wanted::Edge {
            return self.edge();
        }
        let layout = self.names.layout;
        let fitting: Vec<VariableId> = layout.ids().filter(|&id| self.fits(wanted, id)).collect();
        let brought_in_by = |sentence: Option<usize>| -> Vec<VariableId> {
            fitting
                .iter()
                .copied()
                .filter(|&id| sentence.is_some() && layout[id].sentence == sentence)
                .collect()
        };
        let own = brought_in_by(self.names.sentence);
        let mut named = self.named(wanted, before);
        if !own.is_empty() {
            // In "n integers, each at most 100", n is named but not meant.
            named.retain(|id| own.contains(id));
            return if named.is_empty() { own } else { named };
        }
        if !named.is_empty() {
            return named;
        }
        let latest = fitting
            .iter()
            .map(|&id| layout[id].sentence)
            .filter(|&own| own <= self.names.sentence)
            .max()
            .flatten();
        match (latest, wanted) {
            (Some(_), _) => brought_in_by(latest),
            (None, Wanted::Word) if fitting.is_empty() => self.named(Wanted::Any, before),
            (None, Wanted::Many) if !fitting.windows(2).all(|pair| layout.share_a_line(pair[0], pair[1])) => {
                Vec::new()
            }
            (None, _) => fitting,
        }
    }

    /// The variables of the nearest run of terms before the phrase that has any, or else of the first after it.
    pub(super) fn named(&self, wanted: Wanted, before: usize) -> Vec<VariableId> {
        let lexicon = self.sentence.lexicon();
        let runs: Vec<_> = lexicon
            .constraints
            .terms
            .find_iter(self.rest)
            .filter(|run| !lexicon.format.after_reference.is_match(&self.rest[run.end()..]))
            .collect();
        let (earlier, later) = runs.split_at(runs.partition_point(|run| run.start() < before));
        let variables = |text: &str| {
            let terms = self.sentence.terms_in(text);
            let is_plain = |term: &&Term| !matches!(term, Term::Operation(..));
            let names = terms.iter().filter(is_plain).flat_map(Term::names);
            let mut ids: Vec<VariableId> =
                names.flat_map(|name| self.names.meant(name)).filter(|&id| self.fits(wanted, id)).collect();
            ids.sort();
            ids.dedup();
            ids
        };
        earlier
            .iter()
            .rev()
            .chain(later)
            .map(|run| variables(run.as_str()))
            .find(|ids| !ids.is_empty())
            .unwrap_or_default()
    }

    fn fits(&self, wanted: Wanted, id: VariableId) -> bool {
        let variable = &self.names.layout[id];
        match wanted {
            Wanted::Any => true,
            Wanted::Number | Wanted::Edge => !variable.is_word,
            Wanted::Word => variable.is_word,
            Wanted::Many => variable.is_indexed(),
        }
    }

    /// The first two numbers of a repeated line: the latest such line that prose has told of, or else the first.
    fn edge(&self) -> Vec<VariableId> {
        let layout = self.names.layout;
        let is_an_end = |id: VariableId| {
            layout
                .variables
                .get(id.0)
                .is_some_and(|end| end.is_indexed() && end.count.is_none() && !end.is_word && !end.is_fixed)
        };
        let opens_line = |id: VariableId| id.0 > 0 && layout.variables[id.0 - 1].ends_line;
        let next = |id: VariableId| VariableId(id.0 + 1);
        let firsts: Vec<VariableId> = layout
            .ids()
            .filter(|&id| opens_line(id) && is_an_end(id) && is_an_end(next(id)) && !layout[id].ends_line)
            .collect();
        let is_told = |id: &&VariableId| {
            layout[**id].sentence.is_some() && layout[**id].sentence <= self.names.sentence
        };
        let first = firsts
            .iter()
            .find(|&&id| layout.is_one_short(id))
            .or(firsts.iter().rfind(is_told))
            .or(firsts.first());
        first.map(|&first| vec![first, next(first)]).unwrap_or_default()
    }
}
