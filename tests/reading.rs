//! Boards as people save, paste and mistype them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use solverlab::coins::{Board, BoardReader};

const CLEAN: &str = "3 4\n#.o.\n..#o\n####\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Board>, String> {
    BoardReader::new("b.in", bytes.as_ref()).and_then(Iterator::collect).map_err(|error| error.to_string())
}

#[test]
fn a_board_reads_the_same_however_it_was_saved() {
    let board = read(CLEAN).unwrap().remove(0);
    for text in [
        "\u{feff}3 4\r\n#.o.\r\n..#o\r\n####\r\n",
        "3\u{a0}4 \n#.o.\u{a0}\n..#o\t\n####\u{200b}",
        "\n\n    3 4\n\n    #.o.\n\n    ..#o\n\n    ####\n\n",
        "3x4\n#.O.\n..#O\n####\n",
        "3,4\n# . o .\n. . # o\n# # # #\n",
        "#.o.\n..#o\n####\n",
        "예제 입력 1 복사\n3 4\n#.o.\n..#o\n####\n",
        "Sample input 1\n\n#.o.\n..#o\n####\n",
    ] {
        assert_eq!(read(text).unwrap(), std::slice::from_ref(&board), "{text:?}");
        assert_eq!(read(format!("{text}\n\n{text}")).unwrap(), [board.clone(), board.clone()], "{text:?}");
    }
    assert_eq!(read("#.o.\n\n..#o\n\n####\n").unwrap(), std::slice::from_ref(&board));
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16).unwrap(), [board]);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (text, message) in [
        ("", "b.in:1: there is no board"),
        ("2 2\no.\n..\n", "b.in:1: the board has 1 coin,"),
        ("2 2\noo\no.\n", "b.in:3: the board has 3 coins"),
        ("2 3\no.o\n..\n", "b.in:3: the row has 2 cells, but the size says 3"),
        ("3 2\noo\n..\n", "b.in:1: the size says 3 rows, but the board has 2"),
        ("1 2\noo\n..\n", "b.in:3: one row too many"),
        ("1 3\noo.\n.x.\n1 2\noo\n", "b.in:3: one row too many"),
        ("2 2\n0.\n.0\n", "b.in:2: stray character '0' in column 1; a coin is the letter o"),
        ("1 2\n0 0\n", "b.in:2: stray character '0'"),
        ("2 3\noo\n..\n##\n", "b.in:1: rows and columns seem swapped"),
        ("21 2\n", "b.in:1: the size is 21x2"),
        ("1000000000 1000000000\n", "must be from 1 to 20"),
        ("#x#\no.o\n###\n", "b.in:1: stray character 'x'"),
        ("o.o\n###\n#x#\n", "b.in:3: stray character 'x'"),
        ("2\no.o\n###\n", "b.in:1: expected a size"),
        ("1 2\no\x1bo\n", r"'\u{1b}'"),
        ("\x7fELF\x02\x01\x01\0", "binary"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(message), "{text:?} gave {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    #[ignore = "a slow sweep"]
    fn any_bytes_give_boards_or_a_located_error(bytes in prop_oneof![any::<Vec<u8>>(), "([.#oO0 x]{0,4}\n|[0-3][ x,][0-3]\r?\n|[.#o]{18,40}\n|예제\n){0,30}".prop_map(String::into_bytes)]) {
        match read(&bytes) {
            Ok(boards) => prop_assert_eq!(read(boards.iter().map(Board::to_string).collect::<String>()), Ok(boards)),
            Err(error) => prop_assert!(error.starts_with("b.in:") && !error.contains(char::is_control), "{}", error),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// CRLF keeps a text off the fast path, and changes nothing else.
    #[test]
    fn the_fast_path_agrees_with_the_forgiving_reader(
        seed in any::<u64>(),
        slips in prop::collection::vec((any::<prop::sample::Index>(), 0..2usize, "[.#oO0-2 \nx]?"), 0..3),
    ) {
        let boards = solverlab::coins::Recipe::new(solverlab::coins::Family::Mixed).generator(solverlab::harness::Seed(seed)).unwrap();
        let mut text: String = (0..8).map(|index| boards.board(index).to_string()).collect();
        for (place, length, slip) in slips {
            let at = place.index(text.len() - 1);
            text.replace_range(at..at + length, &slip);
        }
        prop_assert_eq!(read(&text), read(text.replace('\n', "\r\n")));
    }
}
