//! Finds the variables that a phrase such as "are distinct" is about.

use super::names::Names;
use crate::statement::format::layout::VariableId;
use crate::statement::lexicon::SubjectWords;
use crate::statement::text::sentence::Sentence;
use crate::statement::text::term::Term;

/// Of "the total weight of the crates", so many of the last telling words must describe a variable.
const WORDS_COMPARED: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Any,
    Number,
    Word,
    /// A list, or a value of a repeat.
    Many,
}

#[derive(Default)]
pub(crate) struct Subject {
    pub(crate) ids: Vec<VariableId>,
    /// If so, the sentence speaks of something that may be none of them, or not all.
    pub(crate) is_guess: bool,
}

impl From<Vec<VariableId>> for Subject {
    fn from(ids: Vec<VariableId>) -> Self {
        Self { ids, is_guess: false }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Subjects<'a> {
    pub(crate) sentence: &'a Sentence,
    pub(crate) names: Names<'a>,
    /// What has not been read of the sentence's skeleton.
    pub(crate) rest: &'a str,
    pub(crate) wanted: Wanted,
}

impl Subjects<'_> {
    fn words(self) -> &'static SubjectWords {
        &self.sentence.lexicon().subjects
    }

    /// Those that the sentence brings in, or else names or describes, or else the latest that could be meant. `phrase`
    /// is where in the rest it stood.
    pub(crate) fn find(self, phrase: usize) -> Subject {
        let own = self.brought_in_by(self.names.sentence);
        if !own.is_empty() {
            return self.among_own(own, phrase).into();
        }
        let before = self.rest.get(..phrase).unwrap_or(self.rest);
        let topics: Vec<_> =
            self.words().topic.captures_iter(before).filter_map(|parts| parts.get(1)).collect();
        if let Some(subject) = topics.iter().rev().find_map(|topic| self.of_topic(topic.as_str())) {
            return subject;
        }
        let named = self.named(phrase);
        if !named.is_empty() {
            return named.into();
        }
        // Outside of the input section, there is no latest line to speak of.
        let latest = self.without_earlier_counts(self.latest(phrase));
        let is_told = latest.iter().any(|&id| self.names.layout[id].sentence.is_some());
        Subject {
            is_guess: is_told && self.names.sentence.is_none() && self.fitting().count() > 1,
            ids: latest,
        }
    }

    /// After "n, and then a line of n numbers", "the numbers" leaves out n.
    fn without_earlier_counts(self, mut ids: Vec<VariableId>) -> Vec<VariableId> {
        let layout = self.names.layout;
        if let Some(&last) = ids.last().filter(|&&last| layout[last].is_indexed()) {
            ids.retain(|&id| id == last || !layout.is_a_count(id));
        }
        ids
    }

    /// In "n integers, each at most 100", n is named but not meant.
    fn among_own(self, own: Vec<VariableId>, phrase: usize) -> Vec<VariableId> {
        let unnamed = own.iter().copied().filter(|&id| self.names.layout[id].is_unnamed).collect();
        let candidates = [self.modified(phrase), self.named(phrase), unnamed];
        let only_own =
            |ids: Vec<VariableId>| ids.into_iter().filter(|id| own.contains(id)).collect::<Vec<_>>();
        candidates.into_iter().map(only_own).find(|ids| !ids.is_empty()).unwrap_or(own)
    }

    /// Those that directly follow the phrase, as in "positive integers n and m".
    pub(crate) fn modified(self, phrase: usize) -> Vec<VariableId> {
        let parts =
            self.rest.get(phrase..).and_then(|after| self.words().modified.captures(after.trim_start()));
        parts.map(|parts| self.variables_in(&parts[1])).unwrap_or_default()
    }

    /// `None` if it is only such as "they" or "the values".
    fn of_topic(self, topic: &str) -> Option<Subject> {
        let (layout, words) = (self.names.layout, self.words());
        if words.derived.is_match(topic) {
            return Some(Subject::default());
        }
        let within = Subjects { rest: topic, ..self };
        if !(Subjects { wanted: Wanted::Any, ..within }).named(topic.len()).is_empty() {
            return Some(within.named(topic.len()).into());
        }
        // A format that is drawn has no words to go by.
        if !layout.is_told() {
            return None;
        }
        let mut stems = words.stems(topic);
        stems.truncate(WORDS_COMPARED);
        let values = || self.fitting().filter(|&id| !layout.is_a_count(id)).collect::<Vec<_>>();
        if stems.is_empty() {
            return words.everything.is_match(topic).then(|| values().into());
        }
        let is_described = |id: &VariableId| stems.iter().all(|stem| layout[*id].description.contains(stem));
        let mut ids: Vec<VariableId> = self.fitting().filter(is_described).collect();
        // A later line may be described in the same words.
        let is_told = |id: &VariableId| layout[*id].sentence <= self.names.sentence;
        if ids.iter().any(is_told) {
            ids.retain(is_told);
        }
        if ids.is_empty() {
            let ids = self.latest(0).into_iter().filter(|&id| !layout.is_a_count(id)).collect();
            return Some(Subject { ids, is_guess: true });
        }
        // In "the weights of n crates", both have the word.
        let described_values: Vec<VariableId> =
            ids.iter().copied().filter(|&id| !layout.is_a_count(id)).collect();
        let ids = if described_values.is_empty() { ids } else { described_values };
        let is_unclear = |id: VariableId| layout[id].is_unnamed || layout.is_a_count(id);
        let is_guess =
            ids.windows(2).any(|pair| is_unclear(pair[0]) && layout.share_a_line(pair[0], pair[1]));
        Some(Subject { ids, is_guess })
    }

    fn latest(self, phrase: usize) -> Vec<VariableId> {
        let layout = self.names.layout;
        let fitting: Vec<VariableId> = self.fitting().collect();
        let is_told = |own: &Option<usize>| self.names.sentence.is_none() || *own <= self.names.sentence;
        match (fitting.iter().map(|&id| layout[id].sentence).filter(is_told).max().flatten(), self.wanted) {
            (latest @ Some(_), _) => self.brought_in_by(latest),
            (None, Wanted::Word) if fitting.is_empty() => Self { wanted: Wanted::Any, ..self }.named(phrase),
            (None, Wanted::Many) if !fitting.windows(2).all(|pair| layout.share_a_line(pair[0], pair[1])) => {
                Vec::new()
            }
            (None, _) => fitting,
        }
    }

    /// The variables of the nearest run of terms before the phrase that has any, or else of the first after it.
    pub(crate) fn named(self, phrase: usize) -> Vec<VariableId> {
        let is_reference =
            |end: usize| self.sentence.lexicon().format.after_reference.is_match(&self.rest[end..]);
        let runs: Vec<_> =
            self.words().terms.find_iter(self.rest).filter(|run| !is_reference(run.end())).collect();
        let (earlier, later) = runs.split_at(runs.partition_point(|run| run.start() < phrase));
        let nearest_first = earlier.iter().rev().chain(later);
        nearest_first
            .map(|run| self.variables_in(run.as_str()))
            .find(|ids| !ids.is_empty())
            .unwrap_or_default()
    }

    fn variables_in(self, text: &str) -> Vec<VariableId> {
        let terms = self.sentence.terms_in(text);
        let names = terms.iter().filter(|term| !matches!(term, Term::Operation(..))).flat_map(Term::names);
        let mut ids: Vec<VariableId> =
            names.flat_map(|name| self.names.meant(name)).filter(|&id| self.fits(id)).collect();
        ids.sort();
        ids.dedup();
        ids
    }

    fn brought_in_by(self, sentence: Option<usize>) -> Vec<VariableId> {
        self.fitting()
            .filter(|&id| sentence.is_some() && self.names.layout[id].sentence == sentence)
            .collect()
    }

    fn fitting(self) -> impl Iterator<Item = VariableId> {
        self.names.layout.ids().filter(move |&id| self.fits(id))
    }

    fn fits(self, id: VariableId) -> bool {
        let variable = &self.names.layout[id];
        match self.wanted {
            Wanted::Any => true,
            Wanted::Number => !variable.is_word,
            Wanted::Word => variable.is_word,
            Wanted::Many => variable.is_indexed(),
        }
    }
}

impl Names<'_> {
    /// The ends of the edges that are meant: a tree's, or else the latest that prose has told of, or else the first.
    pub(crate) fn edge(&self) -> Option<[VariableId; 2]> {
        let layout = self.layout;
        let edges: Vec<[VariableId; 2]> =
            layout.ids().filter_map(|id| Some([id, layout.other_end(id)?])).collect();
        let is_told = |[id, _]: &&[VariableId; 2]| {
            layout[*id].sentence.is_some() && layout[*id].sentence <= self.sentence
        };
        let of_a_tree = edges.iter().find(|[id, _]| layout.is_one_short(*id));
        of_a_tree.or(edges.iter().rfind(is_told)).or(edges.first()).copied()
    }
}
