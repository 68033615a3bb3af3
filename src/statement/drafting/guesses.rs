//! Fills the gaps that a statement leaves. Whatever rests on the samples is listed.

use super::domain::Domain;
use super::draft::Draft;
use crate::statement::constraints::fact::{Anchor, Directness, Fact, Side};
use crate::statement::format::layout::{BlankLine, Node, Symbol, Times, VariableId};
use crate::statement::text::term::Term;

/// A start or a goal is on a grid once, and a pair of something twice.
const MARKER_COUNTS: [usize; 2] = [1, 2];
/// With fewer letters, none marks a place.
const MIN_LETTERS_WITH_A_MARKER: usize = 3;

/// On a smaller grid, any letter is rare.
const MIN_CELLS_A_MARKER: usize = 9;
/// Fewer pairs show nothing.
const MIN_PAIRS: usize = 2;

impl Draft<'_> {
    /// Gives all that was guessed, in words. A statement with no list of constraints may leave some to its story.
    pub(crate) fn guess(&mut self, may_imply: bool) -> Vec<String> {
        let layout = self.layout;
        let mut guesses = Vec::new();
        self.guess_from_sizes();
        for id in layout.ids() {
            let domain = self.domain(id).filter(|domain| domain.is_guessed);
            guesses.extend(
                domain.map(|domain| format!("{}: {} rests on the samples", layout[id].label(), domain.text)),
            );
            guesses.extend(self.guess_tree(id));
            if may_imply {
                guesses.extend(self.guess_pair(id));
                guesses.extend(self.guess_markers(id));
            }
        }
        guesses.extend(self.doubts_about_layout());
        guesses
    }

    /// Whether nothing but the samples says how great some number or length may be. Many a statement has no bound on
    /// its number of tests, which says little of a program.
    pub(crate) fn lacks_bounds(&self) -> bool {
        let is_unbounded = |id| {
            let is_unlisted = |domain: Domain| {
                domain.is_guessed && (domain.text.contains("..") || !domain.text.starts_with("word"))
            };
            // An element that points into something is bounded by it. One number alone may be anything.
            let is_a_guess = matches!(self.known(id).bound(Side::High), Some((_, Directness::Guessed)));
            let is_one_number = self.layout.amount_of(id).is_none() && !self.layout[id].is_word;
            (self.is_open(id) || is_a_guess && is_one_number) && self.domain(id).is_some_and(is_unlisted)
        };
        self.layout.ids().any(|id| !self.layout.counts_tests(id) && is_unbounded(id))
    }

    fn is_open(&self, id: VariableId) -> bool {
        self.known(id).bound(Side::High).is_none()
    }

    fn has_rule(&self, start: &str) -> bool {
        self.facts.iter().any(|fact| matches!(fact, Fact::Rule { text, .. } if text.starts_with(start)))
    }

    /// A legend gives a variable its values, if it explains all that the samples have. Any other of them is a guess.
    pub(crate) fn take_legend(&mut self) -> Vec<String> {
        self.layout.ids().filter_map(|id| self.take_legend_for(id)).collect()
    }

    fn take_legend_for(&mut self, id: VariableId) -> Option<String> {
        let variable = &self.layout[id];
        let has_values = self
            .facts
            .iter()
            .any(|fact| matches!(fact, Fact::Letters(own, _) | Fact::Choices(own, _) if *own == id));
        if has_values
            || variable.seen.is_empty()
            || !variable.is_word && (!self.is_open(id) || self.layout.is_a_count(id))
        {
            return None;
        }
        let is_later = |symbol: &&Symbol| symbol.sentence.is_none() || symbol.sentence >= variable.sentence;
        let mut symbols: Vec<String> = Vec::new();
        for Symbol { text, .. } in self.layout.legend.iter().filter(is_later) {
            if !symbols.contains(text) && (variable.is_word || text.parse::<i128>().is_ok()) {
                symbols.push(text.clone());
            }
        }
        let are_choices =
            !variable.is_row_of_letters() && variable.seen.iter().all(|seen| symbols.contains(seen));
        symbols.retain(|symbol| are_choices || symbol.chars().count() == 1);
        let is_seen = |symbol: &&String| {
            variable.seen.iter().any(|seen| seen == *symbol || !are_choices && seen.contains(*symbol))
        };
        let unseen = symbols.iter().find(|symbol| !is_seen(symbol));
        let fact = if are_choices { Fact::Choices(id, symbols.clone()) } else { Fact::letters(id, &symbols) };
        let is_taken = symbols.len() > 1 && (are_choices || variable.is_word) && self.add_all(&[fact]);
        unseen
            .filter(|_| is_taken)
            .map(|symbol| format!("{} may be `{symbol}`, which no sample has", variable.label()))
    }

    /// A word of unstated length is usually as long as a size says, and an element of unstated range often points
    /// into something.
    fn guess_from_sizes(&mut self) {
        let layout = self.layout;
        let is_main_size = |id: VariableId| {
            ["n", "N", "V"].contains(&&*layout[id].label())
                || layout[id].is_unnamed && id.0 == 0 && !layout.counts_tests(id)
        };
        let may_point = |id: VariableId| {
            !layout[id].is_a_flag()
                && (layout.amount_of(id).is_some() || layout[id].sentence.is_some() && !layout.is_a_count(id))
        };
        for id in layout.ids().filter(|&id| !layout[id].seen.is_empty() && !layout[id].is_row_of_letters()) {
            let sizes = layout
                .ids()
                .filter(|&size| size < id && layout.is_visible(size, id) && !layout[size].is_list());
            let bound = |side, size: VariableId| Fact::Bound {
                of: id,
                side,
                term: Term::named(&layout[size].label()),
                directness: Directness::Guessed,
            };
            for size in sizes.rev() {
                if !self.is_open(id) {
                    break;
                } else if layout[id].is_word {
                    self.add_all(&[bound(Side::Low, size), bound(Side::High, size)]);
                } else if may_point(id) && is_main_size(size) {
                    let last = Term::named(&layout[size].label())
                        .plus(layout.first_label(&[id]).min(layout.first_index()) - 1);
                    self.add_all(&[Fact::Bound {
                        of: id,
                        side: Side::High,
                        term: last,
                        directness: Directness::Guessed,
                    }]);
                }
            }
        }
    }

    /// The story may make a tree of n−1 roads in any words.
    fn guess_tree(&mut self, id: VariableId) -> Option<String> {
        let layout = self.layout;
        let other = layout.other_end(id).filter(|_| layout.is_one_short(id))?;
        let ends = format!("{}, {}", layout[id].label(), layout[other].label());
        let rule = format!("tree({ends})");
        let is_settled = self.has_rule(&rule) || self.has_rule(&format!("connected({ends})"));
        let is_taken = !is_settled && self.add_all(&[Fact::rule(layout.anchor_of_all(id)?, rule.clone())]);
        is_taken.then(|| format!("{rule} rests on the samples"))
    }

    /// The story may imply that two numbers are the ends of a range, or of an edge. Where a comparison bounds them, it
    /// would have said so too.
    fn guess_pair(&mut self, id: VariableId) -> Option<String> {
        let layout = self.layout;
        let other =
            layout.other_end(id).filter(|_| !layout[id].is_compared && layout[id].seen.len() >= MIN_PAIRS)?;
        let ceilings = [id, other].map(|id| self.known(id).bound(Side::High).map(|(term, _)| term));
        let [one, other] = [id, other].map(|id| layout[id].label());
        let points_into =
            matches!(ceilings, [Some(ref one), Some(ref other)] if one == other && !one.is_number());
        let has_rule = self.facts.iter().any(|fact| matches!(fact, Fact::Rule { text, .. } if text.split(|letter: char| !letter.is_alphanumeric()).any(|name| name == other)));
        let mut rules = ["<", "<=", "!="].into_iter().filter(|_| points_into && !has_rule);
        rules.find_map(|sign| self.suspect(Anchor::LineOf(id), format!("{one} {sign} {other}")))
    }

    /// The story may imply that a grid has one start.
    fn guess_markers(&mut self, id: VariableId) -> Vec<String> {
        let letters = self
            .known(id)
            .stated_letters()
            .filter(|letters| letters.len() >= MIN_LETTERS_WITH_A_MARKER && !letters.contains('-'));
        let cells: usize = self.layout[id].seen.iter().map(String::len).sum();
        let grid = self.layout.grid_of(id).filter(|_| cells >= MIN_CELLS_A_MARKER * self.samples.len());
        let (Some(grid), Some(letters)) = (grid, letters) else { return Vec::new() };
        let mut guesses = Vec::new();
        for letter in letters.chars().filter(|letter| letter.is_alphabetic() || *letter == '@') {
            let counted = format!("count({}, {:?})", self.layout[id].label(), letter.to_string());
            if !self.has_rule(&counted) {
                guesses.extend(
                    MARKER_COUNTS
                        .into_iter()
                        .find_map(|count| self.suspect(Anchor::Repeat(grid), format!("{counted} = {count}"))),
                );
            }
        }
        guesses
    }

    /// Takes a rule that several samples keep. One sample makes no rule, but it is a reason to ask.
    fn suspect(&mut self, anchor: Anchor, rule: String) -> Option<String> {
        let fact = [Fact::rule(anchor, rule.clone())];
        match self.samples.len() {
            0 => None,
            1 => self
                .clone()
                .add_all(&fact)
                .then(|| format!("{rule} holds in the sample, and was taken for chance")),
            _ => self.add_all(&fact).then(|| format!("{rule} rests on the samples")),
        }
    }

    fn doubts_about_layout(&self) -> Vec<String> {
        let layout = self.layout;
        let mut doubts = Vec::new();
        if layout.variables.iter().any(|variable| variable.blank_line == BlankLine::Sometimes) {
            doubts.push("the empty lines of the samples were left out".to_owned());
        }
        if matches!(layout.nodes[..], [Node::Repeat(Times::Until(_) | Times::UntilEnd, _)])
            && !self.has_rule("index <=")
        {
            doubts.push("any number of tests was taken to be allowed".to_owned());
        }
        let unseen = layout
            .variables
            .iter()
            .filter(|tag| tag.is_fixed && tag.seen.is_empty() && !self.samples.is_empty());
        let unseen = unseen.filter(|tag| tag.name.base.parse::<u8>().is_err());
        doubts.extend(
            unseen.map(|tag| {
                format!("a line may start with `{}`, which none does in the samples", tag.name.base)
            }),
        );
        doubts
    }
}
