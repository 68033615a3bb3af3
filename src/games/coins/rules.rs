//! The rules, stated once and plainly. Every solver's presses are replayed on them.

use super::{Board, Cell, Press};

/// What one press does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Both coins are still on the board, here. They may share a cell.
    Moved([Cell; 2]),
    /// Exactly one coin fell, which is the goal.
    OneFell,
    /// Both fell, which leads nowhere.
    BothFell,
}

impl Board {
    /// Where one coin is after a press, or `None` if it falls. A coin facing a wall stays.
    #[inline]
    pub(crate) fn move_coin(&self, coin: Cell, press: Press) -> Option<Cell> {
        let ahead = coin.towards(press);
        if !self.size().contains(ahead) {
            None
        } else if self.is_wall(ahead) {
            Some(coin)
        } else {
            Some(ahead)
        }
    }

    /// Applies a press to coins on these two cells.
    #[inline(always)]
    pub fn press(&self, [first, second]: [Cell; 2], press: Press) -> Step {
        match (self.move_coin(first, press), self.move_coin(second, press)) {
            (Some(first), Some(second)) => Step::Moved([first, second]),
            (None, None) => Step::BothFell,
            _ => Step::OneFell,
        }
    }

    /// Checks that the last of `presses`, and no earlier one, drops exactly one coin.
    pub(crate) fn replay(&self, presses: &[Press]) -> Result<(), String> {
        let mut coins = self.coins();
        for (number, &press) in (1..).zip(presses) {
            match self.press(coins, press) {
                Step::Moved(next) => coins = next,
                Step::OneFell if number == presses.len() => return Ok(()),
                Step::OneFell => return Err(format!("a coin has already fallen at press {number}")),
                Step::BothFell => return Err(format!("press {number} drops both coins")),
            }
        }
        Err("no coin falls".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::Press::{Down, Left, Right, Up};
    use super::*;

    #[test]
    fn replay_accepts_only_a_winning_sequence() {
        let board: Board = "2 5\n#o#o#\n#...#\n".parse().unwrap();
        assert_eq!(board.replay(&[Down, Left, Up, Up]), Ok(()));
        assert_eq!(board.replay(&[Up]).unwrap_err(), "press 1 drops both coins");
        assert_eq!(board.replay(&[Down, Right]).unwrap_err(), "no coin falls");
        assert!(board.replay(&[Down, Left, Up, Up, Up]).unwrap_err().contains("already fallen"));
    }
}
