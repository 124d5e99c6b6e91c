//! Tests that positions are read in every form, alone and in a stream, and that bad ones are
//! refused.

use super::*;
use crate::game::testing::{mutations, position_after, random_games, ultimate};
use crate::game::{Outcome, RulesError, Unreachable};

/// Reads a position under the usual rules, with X to move if the counts are equal.
fn parse(text: &str) -> Result<Position, NotationError> {
    parse_position(text, RuleFields::default(), Mark::X)
}

#[test]
fn every_spelling_of_a_position_reads_the_same() {
    let position = position_after(Rules::CLASSIC, &[4, 8]);
    assert_eq!(position.to_string(), "..o/.x./...");
    for text in [
        "..o/.x./...",
        "__O,_X_,___",
        "..o.x....",
        "--O-X----",
        "  O X    ",
        "  o/ x /   ",
        ",,o,,x,,,,",
        " . . o / .x. /\t.../ ",
    ] {
        assert_eq!(parse(text), Ok(position), "{text}");
    }
}

#[test]
fn the_counts_decide_the_turn_before_the_option_does() {
    let turn = |text, turn_if_equal| {
        let position = parse_position(text, RuleFields::default(), turn_if_equal).unwrap();
        position.turn()
    };
    assert_eq!(turn("x../.../...", Mark::X), Mark::O);
    assert_eq!(turn("o../.../...", Mark::O), Mark::X);
    assert_eq!(turn("xo./.../...", Mark::O), Mark::O);
}

#[test]
fn a_line_with_equal_counts_means_that_the_other_side_started() {
    assert_eq!(parse("xxx/oo./o..").unwrap().outcome(), Some(Outcome::XWins));
}

#[test]
fn a_refusal_names_its_cause() {
    let after_line = Unreachable::MoveAfterLine(Mark::X).into();
    for (text, cause) in [
        ("x?./.../...", NotationError::StrayCharacter('?')),
        (".../../...", NotationError::RaggedRows { first_length: 3, row: 2, length: 2 }),
        ("....", NotationError::OneRow { length: 4 }),
        ("", NotationError::OneRow { length: 0 }),
        ("../..", RulesError::BoardSize { width: 2, height: 2 }.into()),
        ("xx./.../...", Unreachable::Counts { x: 2, o: 0 }.into()),
        ("xxx/ooo/...", Unreachable::BothHaveLines.into()),
        ("xxx/oo./oo.", after_line),
        ("xxxx/ooo./xxxx/ooo./o...", after_line),
    ] {
        assert_eq!(parse(text), Err(cause), "{text}");
    }
}

#[test]
fn a_position_of_ultimate_reads_back_with_its_outcome_and_legal_moves() {
    for rules in [ultimate(false), ultimate(true)] {
        for game in random_games(rules).take(150) {
            for ply in 1..=game.moves().len() {
                let position = game.position_at(ply);
                let text = position.to_string();

                let read_back = parse_position(&text, rules.fields(), position.turn()).unwrap();
                assert_eq!(read_back.outcome(), position.outcome(), "{text}");
                assert_eq!(read_back.legal_moves(), position.legal_moves(), "{text}");
            }
        }
    }
}

/// Returns a text without the `@` and the number at its end, if it has them.
fn without_target(text: &str) -> &str {
    text.split_once('@').map_or(text, |(marks, _target)| marks)
}

#[test]
fn a_board_to_play_in_that_no_last_move_leads_to_is_refused() {
    // X plays d4, which sends O to board 0, and O's b2 sends X back to board 4, where the game began.
    let rules = ultimate(false);
    let text = position_after(rules, &[30, 10]).to_string();
    let marks = without_target(&text);
    let read = |suffix, turn| parse_position(&format!("{marks}{suffix}"), rules.fields(), turn);

    assert!(read("@4", Mark::X).is_ok());
    for suffix in ["", "@0", "@8"] {
        assert_eq!(read(suffix, Mark::X), Err(NotationError::NoLastMove { to_move: Mark::X }));
    }
    // O may have started, but it was then sent to board 0.
    assert!(read("@0", Mark::O).is_ok());
    assert_eq!(read("@4", Mark::O), Err(NotationError::NoLastMove { to_move: Mark::O }));
}

#[test]
fn until_a_small_board_is_closed_the_board_to_play_in_cannot_be_left_out() {
    let rules = ultimate(false);
    for game in random_games(rules).take(150) {
        // No small board can be closed within four moves.
        for ply in 1..=4 {
            let position = game.position_at(ply);
            let text = position.to_string();
            let read_back = parse_position(without_target(&text), rules.fields(), position.turn());
            assert!(read_back.is_err(), "{text}");
        }
    }
}

/// Splits a text into positions, and returns each one in our notation, or else its error message.
fn read_all(text: &str) -> Vec<String> {
    read_all_with_width(text, None)
}

/// Reads as [`read_all`] does, when the user has perhaps said how wide the board is.
fn read_all_with_width(text: &str, stated_width: Option<usize>) -> Vec<String> {
    let mut splitter = PositionSplitter::for_in_a_row(stated_width);
    let mut position_texts = Vec::new();
    for (line_number, line) in (1..).zip(text.lines()) {
        position_texts.extend(splitter.push(line_number, line));
    }
    if let Some(last) = splitter.finish() {
        position_texts.push(last);
    }

    let mut answers = Vec::new();
    for position_text in position_texts {
        match parse(&position_text.text) {
            Ok(position) => answers.push(position.to_string()),
            Err(error) => answers.push(error.to_string()),
        }
    }
    answers
}

/// Each of these is the position `xo./.x./.o.` as some program prints it.
const PRINTED_BOARDS: [&str; 20] = [
    "XO--X--O-",
    "XO  X  O ",
    r#"["X","O",2,3,"X",5,6,"O",8]"#,
    "['x', 'o', '3', '4', 'x', '6', '7', 'o', '9']",
    "[['X', 'O', ' '], [' ', 'X', ''], [None, 'O', ' ']]",
    r#"["XO.", ".X.", ".O."]"#,
    "[\n  [\"X\", \"O\", null],\n  [null, \"X\", null],\n  [null, \"O\", null]\n]",
    "[['X' 'O' '-']\n ['-' 'X' '-']\n ['-' 'O' '-']]",
    "['X', 'O', ' ']\n[' ', 'X', ' ']\n[' ', 'O', ' ']",
    " X | O |  \n---+---+---\n   | X |\n---+---+---\n   | O |",
    "X | O |  \n---------\n  | X |  \n---------\n  | O |  \n---------",
    "X|O| \n-|-|-\n |X| \n-|-|-\n |O| ",
    "+---+---+---+\n| X | O |   |\n+---+---+---+\n|   | X |   |\n+---+---+---+\n|   | O |   |\n+---+---+---+",
    "/-----\\\n|X|O| |\n-------\n| |X| |\n-------\n| |O| |\n\\-----/",
    "---------\n| X O _ |\n| _ X _ |\n| _ O _ |\n---------",
    " X │ O │ 3\n───┼───┼───\n 4 │ X │ 6\n───┼───┼───\n 7 │ O │ 9",
    "X O -\n- X -\n- O -",
    "xo.\n.x.\n.o.",
    "XO \n X \n O ",
    "X,O,\n,X,\n,O,",
];

#[test]
fn boards_read_as_programs_print_them_alone_or_one_after_another() {
    for text in PRINTED_BOARDS {
        assert_eq!(read_all(text), ["xo./.x./.o."], "{text}");
        assert_eq!(parse(text).unwrap().to_string(), "xo./.x./.o.");

        let twice = format!("{text}\n\n{text}\n");
        assert_eq!(read_all(&twice), ["xo./.x./.o."; 2], "{text}");

        let double_spaced = twice.replace('\n', "\n\n");
        assert_eq!(read_all(&double_spaced), ["xo./.x./.o."; 2], "{text}");
    }
}

#[test]
fn free_rows_and_columns_are_not_taken_for_dividers_or_borders() {
    assert_eq!(read_all("---\n-x-\n---"), [".../.x./..."]);
    assert_eq!(read_all("-|-|-\n-|x|-\n-|-|-"), [".../.x./..."]);
    assert_eq!(read_all("  |   |\n  | x |\n  |   |"), [".../.x./..."]);
    assert_eq!(read_all(&" | | | | \n".repeat(5)), [["....."; 5].join("/")]);
    assert_eq!(read_all("| |x| | |\n| | | | |\n| | | | |"), [".x../..../...."]);
    assert_eq!(
        read_all("---------\n---------\nx--------"),
        [".../.../...", ".../.../...", "x../.../..."]
    );
    assert_eq!(read_all(&"x........\n".repeat(9)), ["x../.../..."; 9]);
}

#[test]
fn what_is_ambiguous_says_so() {
    for text in [
        "[1,2,0,0,1,0,0,2,0]",
        "[[1,-1,0],[0,1,0],[0,0,0]]",
        "1 2 0\n0 1 0\n0 0 0",
        &"...\n".repeat(6),
    ] {
        assert!(read_all(text)[0].contains("ambiguous"), "{text}");
    }
}

#[test]
fn a_lone_zero_that_could_be_o_is_refused_in_every_form() {
    for text in [
        "0../.x./...",
        ".../.x./0..",
        "0...x....",
        "0x./.x./...",
        "0xo/oxx/xoo",
        "0.../.x../..../....",
        "0 . .\n. x .\n. . .",
        " 0 |   |\n   | X |\n   |   |",
        "[['0', ' ', ' '], [' ', 'X', ' '], [' ', ' ', ' ']]",
    ] {
        assert_eq!(parse(text), Err(NotationError::AmbiguousZero), "{text}");
    }
}

#[test]
fn the_numbers_of_players_among_blanks_are_refused() {
    for text in ["1../.../...", "12./.../...", ".1./.../...", ".../.../1.."] {
        assert_eq!(parse(text), Err(NotationError::AmbiguousNumbers), "{text}");
    }
}

#[test]
fn a_number_that_can_only_be_its_cells_is_a_free_cell() {
    for (text, position) in [
        ("012/3x5/678", ".../.x./..."),
        ("123/456/789", ".../.../..."),
        ("0o./.../...", ".o./.../..."),
        ("xox/xoo/ox9", "xox/xoo/ox."),
        (r#"[0,"X","O","O","X","X","X","O","O"]"#, ".xo/oxx/xoo"),
    ] {
        assert_eq!(parse(text).unwrap().to_string(), position);
    }
}

/// Returns the rows of a square board with X in its top left corner. `write_row` joins a row's cells.
fn rows_of_square_board(side: usize, write_row: fn(Vec<&str>) -> String) -> Vec<String> {
    let mut rows = vec![vec!["."; side]; side];
    rows[0][0] = "x";
    rows.into_iter().map(write_row).collect()
}

#[test]
fn lines_as_wide_as_the_stated_board_are_its_rows() {
    let ways_to_write_a_row: [fn(Vec<&str>) -> String; 6] = [
        |cells| cells.concat(),
        |cells| cells.concat().replace('.', "-"),
        |cells| cells.join(" "),
        |cells| cells.join(","),
        |cells| cells.join(";").replace('.', ""),
        |cells| format!("{cells:?}"),
    ];
    for side in [9, 16] {
        let position = rows_of_square_board(side, |cells| cells.concat()).join("/");
        for write_row in ways_to_write_a_row {
            let board = rows_of_square_board(side, write_row).join("\n");
            let twice = format!("{board}\n\n{board}\n");
            assert_eq!(read_all_with_width(&twice, Some(side)), [position.as_str(); 2], "{board}");
        }
    }
    assert_eq!(
        read_all_with_width("x........\n.x.......", Some(3)),
        ["x../.../...", ".x./.../..."]
    );
}

#[test]
fn damaged_text_gives_a_position_or_a_message() {
    let mut answers = Vec::new();
    for text in PRINTED_BOARDS {
        for damaged in mutations(text) {
            answers.extend(read_all(&String::from_utf8_lossy(&damaged)));
        }
    }

    assert!(answers.len() > 2000);
    for answer in answers {
        assert!(!answer.contains(char::is_control), "{answer:?}");
    }
}
