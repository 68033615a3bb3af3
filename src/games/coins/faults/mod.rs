//! A catalogue of wrong solvers, as named deviations from one search.

mod search;

use super::{Board, Limit};
use crate::base::named::named_enum;
use crate::mutation::cover::FaultSet;
use search::{Outcome, Search};

named_enum! {
    /// One way of getting Two Coins wrong.
    pub(crate) enum Fault as "fault" {
        /// finds only one coin in a row
        OneCoinARow = "one-coin-a-row",
        /// takes row 0 to mean that the first coin is not found yet
        ZeroMeansUnset = "zero-means-unset",
        /// swaps rows and columns in the bounds test
        SidesSwapped = "rows-and-columns-swapped",
        /// tests columns against the number of rows
        AssumesSquare = "assumes-square",
        /// takes the first row to be off the board
        FirstRowOutside = "first-row-outside",
        /// takes the last column to be off the board
        LastColumnOutside = "last-column-outside",
        /// allows a row below the last
        ExtraRow = "extra-row",
        /// allows a column right of the last
        ExtraColumn = "extra-column",
        /// tests for a wall before the bounds, so that in a 20-wide array column 20 is the next row
        WallBeforeBounds = "wall-before-bounds",
        /// does so in an array as wide as the board
        WallBeforeBoundsPacked = "wall-before-bounds-packed",
        /// does so in a language where index -1 is the last element
        NegativeIndexWraps = "negative-index-wraps",
        /// reads row -1, and finds a wall there
        ReadAboveBoard = "read-above-board",
        /// reads row 20, and finds a wall there
        ReadBelowBoard = "read-below-board",
        /// does not treat a start cell as floor
        StartCellNotFloor = "start-cell-not-floor",
        /// does not treat the second coin's start cell as floor
        SecondStartNotFloor = "second-start-not-floor",
        /// skips a press if either coin faces a wall, even when the other would fall
        BlockedStopsBoth = "blocked-stops-both",
        /// keeps both coins still if either faces a wall
        BlockedHoldsBoth = "blocked-holds-both",
        /// lets the second coin into a wall when the first is blocked too
        ElseIfWall = "else-if-wall",
        /// puts back only the row of a blocked coin
        RestoresRowOnly = "restores-row-only",
        /// slides a coin until it meets a wall
        SlidesToWall = "slides-to-wall",
        /// tries each press from where the last one left the coins
        NotRestored = "position-not-restored",
        /// has a typo in the direction table: no up
        NoUp = "no-up",
        /// has a typo in the direction table: no down
        NoDown = "no-down",
        /// has a typo in the direction table: no left
        NoLeft = "no-left",
        /// has a typo in the direction table: right is diagonal
        DiagonalRight = "diagonal-right",
        /// counts both coins falling as a win
        BothFallWins = "both-fall-wins",
        /// returns instead of continuing when both coins fall
        BothFallReturns = "both-fall-returns",
        /// skips the remaining presses when both coins fall
        BothFallBreaks = "both-fall-breaks",
        /// notices only the first coin falling
        OnlyFirstFalls = "only-first-falls",
        /// notices only the second coin falling
        OnlySecondFalls = "only-second-falls",
        /// gives up when the coins merge
        MergeGivesUp = "merge-gives-up",
        /// counts merging as a win, since one coin is left
        MergeWins = "merge-wins",
        /// marks the start as visited with the second coin's column for the first's
        WrongStartVisited = "wrong-start-visited",
        /// marks the start as visited with the first coin's row for its column
        StartRowTwice = "start-row-twice",
        /// marks the start as visited with the first coin's row for the second's
        StartFirstRow = "start-first-row",
        /// marks the start as visited with the first coin's column for the second's
        StartFirstColumn = "start-first-column",
        /// marks the start as visited with rows and columns exchanged
        StartTransposed = "start-transposed",
        /// marks the start as visited with both rows first
        StartReordered = "start-reordered",
        /// keeps visited per coin, and skips when both cells have been seen
        VisitedPerCoin = "visited-per-coin",
        /// keeps one visited grid for both coins
        VisitedOneGrid = "visited-one-grid",
        /// remembers only the first coin's cell
        KeyFirstCoin = "key-first-coin",
        /// remembers only the second coin's cell
        KeySecondCoin = "key-second-coin",
        /// remembers the sum of the two cells
        KeySum = "key-sum",
        /// remembers only where one coin is from the other
        KeyOffset = "key-offset",
        /// remembers the exclusive or of the two cells
        KeyXor = "key-xor",
        /// packs the coordinates as decimal digits
        KeyDecimal = "key-decimal",
        /// keeps only the low four bits of each coordinate
        KeyFourBits = "key-four-bits",
        /// numbers a cell as row times rows plus column
        KeyWrongStride = "key-wrong-stride",
        /// repeats one index of the visited array in place of another
        KeyRepeatsIndex = "key-repeats-index",
        /// allows nine presses
        LimitNine = "limit-nine",
        /// allows eleven presses
        LimitEleven = "limit-eleven",
        /// has no limit
        LimitIgnored = "limit-ignored",
        /// does not count the last press
        LastPressUncounted = "last-press-uncounted",
        /// counts every position taken from the queue as a press
        GlobalCounter = "global-counter",
        /// reads an empty queue when no coin can move
        NobodyCanMove = "nobody-can-move",
        /// has no answer when the queue runs dry before the limit
        EmptyQueue = "empty-queue",
        /// uses a stack as the queue
        StackAsQueue = "stack-as-queue",
        /// searches depth first with one visited set
        DepthFirstVisited = "depth-first-visited",
        /// never follows a press with its opposite
        NeverReverses = "never-reverses",
        /// never makes a press that leaves the first coin still
        FirstMustMove = "first-must-move",
        /// has room for 100 positions in the queue
        Queue100 = "queue-of-100",
        /// has room for 400 positions in the queue
        Queue400 = "queue-of-400",
        /// has room for 1,000 positions in the queue
        Queue1000 = "queue-of-1000",
        /// tries all 4^10 sequences, which is too slow when none ends early
        BruteForce = "brute-force",
    }
}

impl From<Fault> for usize {
    fn from(fault: Fault) -> Self {
        fault as Self
    }
}

impl Fault {
    /// Those that give a wrong answer on `board`, crash or take too long.
    pub(crate) fn exposed_by(board: &Board) -> FaultSet {
        Self::among(Self::ALL, board)
    }

    /// As [`exposed_by`](Self::exposed_by), trying only `faults`.
    pub(crate) fn among(faults: &[Self], board: &Board) -> FaultSet {
        let right = right_outcome(board);
        faults.iter().copied().filter(|&fault| Search::run(board, Some(fault)) != right).collect()
    }
}

fn right_outcome(board: &Board) -> Outcome {
    Outcome::Prints(board.depth().within(Limit::default()).number())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::base::seed::Seed;
    use crate::games::coins::built_in_suite::built_in_boards;
    use crate::games::coins::{Family, Recipe};

    #[test]
    #[ignore = "a slow sweep"]
    fn without_a_deviation_the_search_is_right() {
        let boards = Recipe::new(Family::Mixed).generator(Seed(5)).unwrap();
        for board in (0..5000).map(|index| boards.board(index)) {
            assert_eq!(Search::run(&board, None), right_outcome(&board), "{board}");
        }
    }

    #[test]
    #[ignore = "a slow sweep"]
    fn each_fault_is_wrong_somewhere_right_somewhere_and_unlike_the_others() {
        let more = Recipe::new(Family::Mixed).size("7x7".parse().unwrap()).generator(Seed(5)).unwrap();
        let boards: Vec<Board> = built_in_boards()
            .map(|(_, board)| board)
            .chain((0..3000).map(|index| more.board(index)))
            .collect();
        let mut behaviours = HashSet::new();
        for &fault in Fault::ALL {
            let exposing =
                boards.iter().filter(|board| Fault::among(&[fault], board).contains(fault)).count();
            assert!((3..boards.len()).contains(&exposing), "{fault}: {exposing}");
            let outcomes: Vec<Outcome> = boards.iter().map(|board| Search::run(board, Some(fault))).collect();
            assert!(behaviours.insert(outcomes), "{fault} has a twin");
        }
    }

    #[test]
    fn the_models_fail_where_real_solutions_did() {
        let same_name = [
            "start-cell-not-floor",
            "nobody-can-move",
            "wall-before-bounds",
            "read-above-board",
            "wrong-start-visited",
            "visited-per-coin",
        ];
        let limits = [
            ("needs-ten", "limit-nine"),
            ("needs-eleven", "limit-eleven"),
            ("needs-eleven", "limit-ignored"),
        ];
        for (file, fault) in same_name.map(|name| (name, name)).into_iter().chain(limits) {
            let text = std::fs::read_to_string(format!(
                "{}/tests/data/faults/{file}.in",
                env!("CARGO_MANIFEST_DIR")
            ))
            .unwrap();
            assert!(
                Fault::exposed_by(&text.parse().unwrap()).contains(fault.parse::<Fault>().unwrap()),
                "{fault}"
            );
        }
    }
}
