//! Searches among the ways to settle what prose leaves open.
//!
//! A reader asks each question as it comes to it. The readings that depart least from its first options are tried first.

use std::collections::VecDeque;

use super::layout::VariableId;

/// The longest search among real statements that ends well takes a few hundred.
const MAX_READINGS: usize = 1000;

/// The answers that one reading gives, and the questions that it has come to.
#[derive(Clone, Default)]
pub(crate) struct Choices {
    /// For each question in turn, the index of an option. Any later one gets its first.
    answers: Vec<usize>,
    questions: Vec<Question>,
}

#[derive(Clone, Copy)]
struct Question {
    options: usize,
    /// How many variables had been read, none of which it changes.
    settled: usize,
    basis: Basis,
}

/// What speaks for a question's first option.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    Statement,
    /// The statement allows the second as well.
    Ambiguity,
    /// Only that it is the most common.
    Habit,
}

impl Choices {
    /// `options` has at least one.
    pub(crate) fn choose<T: PartialEq>(&mut self, options: Vec<T>, basis: Basis, settled: usize) -> T {
        let mut distinct: Vec<T> = Vec::new();
        for option in options {
            if !distinct.contains(&option) {
                distinct.push(option);
            }
        }
        let answer = self.answer(self.questions.len()).min(distinct.len() - 1);
        self.questions.push(Question { options: distinct.len(), settled, basis });
        distinct.swap_remove(answer)
    }

    fn answer(&self, question: usize) -> usize {
        self.answers.get(question).copied().unwrap_or(0)
    }

    /// Each other answer to one question, with all the rest as they are.
    fn with_other_answers(&self, question: usize) -> impl Iterator<Item = Self> {
        let others =
            (0..self.questions[question].options).filter(move |&other| other != self.answer(question));
        others.map(move |other| {
            let mut answers = self.answers.clone();
            answers.resize(answers.len().max(question + 1), 0);
            answers[question] = other;
            Self { answers, questions: Vec::new() }
        })
    }
}

/// The first reading that works, and then those that work too and differ in one answer that the statement does not give.
/// If `read` fails, it says which variable the samples came to, so that nothing after it is varied in vain.
pub(crate) fn search<T>(mut read: impl FnMut(&mut Choices) -> Result<T, VariableId>) -> Vec<T> {
    let mut waiting = VecDeque::from([Choices::default()]);
    for _ in 0..MAX_READINGS {
        let Some(mut choices) = waiting.pop_front() else { break };
        let result = read(&mut choices);
        let questions = 0..choices.questions.len();
        match result {
            Ok(first) => {
                let is_rival = |index: usize, rival: &Choices| match choices.questions[index].basis {
                    _ if choices.answer(index) > 1 => true,
                    Basis::Statement => choices.answer(index) > 0,
                    Basis::Ambiguity => rival.answer(index) <= 1,
                    Basis::Habit => true,
                };
                let others = questions
                    .flat_map(|index| choices.with_other_answers(index).map(move |other| (index, other)));
                let rivals = others.filter(|(index, other)| is_rival(*index, other)).map(|(_, rival)| rival);
                return [first]
                    .into_iter()
                    .chain(rivals.filter_map(|mut rival| read(&mut rival).ok()))
                    .collect();
            }
            Err(VariableId(reached)) => {
                let later = questions.skip(choices.answers.len()).rev();
                for index in later.filter(|&index| choices.questions[index].settled <= reached) {
                    waiting.extend(choices.with_other_answers(index));
                }
            }
        }
    }
    Vec::new()
}
