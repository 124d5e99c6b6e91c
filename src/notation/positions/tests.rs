use super::*;
use crate::game::testing::{mutations, play};
use crate::game::{Mark, Outcome, Position, Rules, RulesError, Unreachable};

fn parse(text: &str) -> Result<Position, NotationError> {
    parse_position(text, RuleFields::default(), Mark::X)
}

#[test]
fn every_spelling_of_a_position_reads_the_same() {
    let position = play(Rules::CLASSIC, &[4, 8]);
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
    let turn = |text, open| parse_position(text, RuleFields::default(), open).unwrap().turn();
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
        ("x?./.../...", NotationError::Stray('?')),
        (".../../...", NotationError::Ragged { first: 3, row: 2, length: 2 }),
        ("....", NotationError::OneRow(4)),
        ("", NotationError::OneRow(0)),
        ("../..", RulesError::Size(2, 2).into()),
        ("xx./.../...", Unreachable::Counts { x: 2, o: 0 }.into()),
        ("xxx/ooo/...", Unreachable::BothHaveLines.into()),
        ("xxx/oo./oo.", after_line),
        ("xxxx/ooo./xxxx/ooo./o...", after_line),
    ] {
        assert_eq!(parse(text), Err(cause), "{text}");
    }
}

/// Each position in the text, or its refusal.
fn read(text: &str) -> Vec<String> {
    let mut splitter = Splitter::default();
    let mut pieces = Vec::from_iter(
        (1..).zip(text.lines()).flat_map(|(number, line)| splitter.push(number, line)),
    );
    pieces.extend(splitter.finish());
    pieces
        .iter()
        .map(|(_, text)| {
            parse(text).map_or_else(|error| error.to_string(), |position| position.to_string())
        })
        .collect()
}

/// All are `xo./.x./.o.`.
const PRINTED: [&str; 20] = [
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
    for text in PRINTED {
        assert_eq!(read(text), ["xo./.x./.o."], "{text}");
        assert_eq!(parse(text).unwrap().to_string(), "xo./.x./.o.");
        let twice = format!("{text}\n\n{text}\n");
        assert_eq!(read(&twice), ["xo./.x./.o."; 2], "{text}");
        assert_eq!(read(&twice.replace('\n', "\n\n")), ["xo./.x./.o."; 2], "{text}");
    }
}

#[test]
fn free_rows_and_columns_are_not_taken_for_rules_or_borders() {
    assert_eq!(read("---\n-x-\n---"), [".../.x./..."]);
    assert_eq!(read("-|-|-\n-|x|-\n-|-|-"), [".../.x./..."]);
    assert_eq!(read("  |   |\n  | x |\n  |   |"), [".../.x./..."]);
    assert_eq!(read(&" | | | | \n".repeat(5)), [["....."; 5].join("/")]);
    assert_eq!(read("| |x| | |\n| | | | |\n| | | | |"), [".x../..../...."]);
    assert_eq!(
        read("---------\n---------\nx--------"),
        [".../.../...", ".../.../...", "x../.../..."]
    );
    assert_eq!(read(&"x........\n".repeat(9)), ["x../.../..."; 9]);
}

#[test]
fn what_is_ambiguous_says_so() {
    for text in [
        "[1,2,0,0,1,0,0,2,0]",
        "[[1,-1,0],[0,1,0],[0,0,0]]",
        "1 2 0\n0 1 0\n0 0 0",
        &"...\n".repeat(6),
    ] {
        assert!(read(text)[0].contains("ambiguous"), "{text}");
    }
}

#[test]
fn damaged_text_gives_a_position_or_a_message() {
    let answers = Vec::from_iter(
        PRINTED
            .into_iter()
            .flat_map(mutations)
            .flat_map(|text| read(&String::from_utf8_lossy(&text))),
    );
    assert!(
        answers.len() > 2000 && answers.iter().all(|answer| !answer.contains(char::is_control))
    );
}
