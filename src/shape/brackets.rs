//! Words whose brackets match. Any other letter may stand anywhere.

use std::ops::RangeInclusive;

use super::expr::Value;
use super::form::Field;

const PAIRS: [[char; 2]; 3] = [['(', ')'], ['[', ']'], ['{', '}']];

/// The kinds of bracket that an alphabet has both halves of, as indices in it.
pub(super) struct Brackets(Vec<[Value; 2]>);

impl Brackets {
    pub(super) fn of(word: &Field) -> Self {
        let pair = |[open, close]: [char; 2]| Some([word.value_of(open)?, word.value_of(close)?]);
        Self(PAIRS.into_iter().filter_map(pair).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn pair_of(&self, letter: Value) -> Option<[Value; 2]> {
        self.0.iter().copied().find(|pair| pair.contains(&letter))
    }

    pub(super) fn are_balanced(&self, word: &[Value]) -> bool {
        let mut awaited = Vec::new();
        for &letter in word {
            match self.pair_of(letter) {
                Some([open, close]) if letter == open => awaited.push(close),
                Some(_) if awaited.pop() != Some(letter) => return false,
                _ => {}
            }
        }
        awaited.is_empty()
    }

    /// Turns those brackets that break the balance, so that a word keeps its style: all opening ones nest deeply, and all
    /// closing ones lie flat. `None` if one is left over, and no other letter can take its place.
    pub(super) fn balance(&self, word: &mut [Value], mut alphabet: RangeInclusive<Value>) -> Option<()> {
        let mut brackets: Vec<_> =
            word.iter_mut().filter_map(|letter| Some((self.pair_of(*letter)?, letter))).collect();
        if brackets.len() % 2 == 1 {
            *brackets.pop()?.1 = alphabet.find(|&letter| self.pair_of(letter).is_none())?;
        }
        let (count, mut awaited) = (brackets.len(), Vec::new());
        for (index, ([open, close], letter)) in brackets.into_iter().enumerate() {
            let has_room = count - index > awaited.len();
            if awaited.is_empty() || *letter == open && has_room {
                *letter = open;
                awaited.push(close);
            } else {
                *letter = awaited.pop()?;
            }
        }
        Some(())
    }
}
