//! These tests read files in every format, and read back the SGF that is written.

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};
use serde_json::{Value, json};

use super::{Assumptions, Transcript, read, write_sgf};
use crate::coach::{Review, review};
use crate::engine::Cancel;
use crate::game::testing::{game, misere, mutations, no_overline, random_games, rules};
use crate::game::{BySide, Cell, Mark, Outcome, RuleFields, Rules};

/// In each of these files, the last game is H8, I9 and A1 on 15x15.
const FILES: [&str; 13] = [
    "(;SZ[15]AB[]C[one\n{two}\n];B[hh];W[ig];B[ao];W[])\n",
    "(;SZ[15];B[hh];W[ig];B[ao];W[tt])\n",
    "(;SZ[15];B[hh];W[ig];B[ao];W[resign])\n",
    "Piskvorky 15x15, 11:11, 0\n8,8\n9,7\n1,15\n-1\n1,Freestyle15_1\n",
    "1. h8 i9\n2. a1\n",
    "1 h8 2 i9 3 a1\n",
    "(;FF[4]GM[4]SZ[15]PB[one]PW[two]\n;B[hh];W[ig]C[a \\] bracket]\n;B[ao])\n",
    "(;GM[1]SZ[15];;B[hh]LB[aa:1]\n(;W[ig];B[ao])\n(;W[aa]))\n",
    "A heading\n(;SZ[9];B[aa])\n(;GM[5]SZ[15]AB[hh];W[ig];B[ao])\nA footer\n",
    "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,1250\n1,15,3\npbrain-one.exe\npbrain-two.exe\n-1\n2,15\n",
    "h8 i9\na1\n",
    "{\"game\":1,\"first\":\"o\",\"moves\":[0],\"result\":null}\n{\"game\":2,\"first\":\"x\",\"moves\":[112,128,0],\"result\":null}\n",
    "{\"version\":1,\"time\":\"2026-12-25T09:30:00Z\",\"width\":15,\"height\":15,\"win\":5,\"misere\":false,\"x\":\"human\",\"o\":\"easy\",\"seed\":1,\"game\":1,\"first\":\"x\",\"moves\":[112,128,0],\"result\":null,\"assisted\":false}\n{\"version\":1,\"ti\n",
];

/// Reads the last game of a file, assuming a 15x15 board. An error is returned as the user would read it.
fn read_file(bytes: impl AsRef<[u8]>) -> Result<Transcript, String> {
    let assumed = Assumptions { rules: RuleFields::of_size(15, 15), first: Mark::X };
    read(bytes.as_ref(), &assumed, None).map_err(|error| format!("{error:#}"))
}

/// Returns a file as it is, and as editors might save it with other line ends and a byte-order mark.
fn ways_to_save(file: &str) -> Vec<String> {
    let mut texts = vec![file.to_string(), file.trim_end().to_string()];
    for line_end in ["\r\n", "\r", "\n\n", " \t\n "] {
        texts.push(format!("\u{feff}{}", file.replace('\n', line_end)));
    }
    texts
}

#[test]
fn every_format_gives_the_same_game_however_it_was_saved() {
    for file in FILES {
        for text in ways_to_save(file) {
            let game = read_file(&text).expect(&text).saved.game;
            assert_eq!(game.rules(), rules(15, 15, 5), "{text}");
            assert_eq!(game.moves(), [112, 128, 0].map(Cell::new), "{text}");
        }
    }
}

#[track_caller]
fn assert_safe_to_print(text: &str) {
    assert!(!text.replace('\n', "").contains(char::is_control), "{text:?}");
}

#[test]
fn damaged_files_give_a_game_or_a_message_and_no_control_character() {
    let mut games_read = 0;
    for bytes in FILES.into_iter().flat_map(mutations) {
        match read_file(&bytes) {
            Ok(Transcript { names, comments, warnings: caveats, .. }) => {
                games_read += 1;
                for text in names.iter().chain(comments.values()).chain(&caveats) {
                    assert_safe_to_print(text);
                }
            }
            Err(message) => assert_safe_to_print(&message),
        }
    }
    assert!((600..3000).contains(&games_read), "{games_read}");
}

/// In this game X makes six in a row, and O then moves.
const PLAY_AFTER_SIX_IN_A_ROW: &str =
    "(;SZ[15];B[aa];W[ac];B[ba];W[bc];B[ca];W[cc];B[ea];W[ee];B[fa];W[fe];B[da];W[dc])";

#[test]
fn what_cannot_be_replayed_is_said() {
    for (text, cause) in [
        (PLAY_AFTER_SIX_IN_A_ROW, "more than 5 in a row"),
        ("(;SZ[15];B[hh];W[];B[aa])", "move 2 is a pass"),
        ("(;GM[4]SZ[15];B[hh];W[tt];B[aa])", "move 2 is a pass"),
        ("(;SZ[15];B[hh];B[ii])", "move 2: X moves out of turn"),
        ("(;SZ[15];B[hh];W[hh])", "move 2: H8 is taken by X"),
        ("(;SZ[15];B[hp])", "move 1 is off the 15x15 board"),
        ("(;GM[4]SZ[15]AB[aa:ca])", "no game can reach its starting position: X has 3"),
        ("(;SZ[15];B[hh];AE[hh])", "removes marks after move 1"),
        ("(;SZ[25])", "3 to 20"),
        ("(;GM[2]SZ[8];B[fe])", "another game, GM[2]"),
        ("(;SZ[15];B[hh]", "not well-formed"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,x,0\n1,1,0", "move 2 is not written"),
        (&"(;B[aa]".repeat(200_000), "not well-formed"),
        (&" ".repeat(9 << 20), "larger than 8 MB"),
        ("\n", "holds no game"),
    ] {
        let message = read_file(text).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_game_goes_on_after_six_in_a_row_if_its_rule_is_exactly_five() {
    let text = PLAY_AFTER_SIX_IN_A_ROW.replace("SZ", "RU[1]SZ");
    assert_eq!(read_file(text).unwrap().saved.game.rules(), no_overline(15, 15, 5));
}

#[test]
fn our_sgf_reads_back_to_the_same_game_names_and_rules() {
    for rules in [rules(3, 3, 3), misere(4, 3, 3), no_overline(7, 5, 3), rules(20, 20, 3)] {
        for game in random_games(rules).take(3) {
            let review = review(&game, &Cancel::default());
            let names = BySide::new("a]\\:(;B[aa])".into(), "é".into());
            let original = Transcript { names, ..Transcript::from_game(game) };

            let text = write_sgf(&original, &review);
            let read_back = read_file(&text).unwrap();

            assert_eq!(read_back.saved, original.saved);
            assert_eq!(read_back.names, original.names);
            assert_eq!(read_back.comments.len(), review.mistakes.len() + review.oversights.len());
            assert_eq!(write_sgf(&read_back, &review), text);
        }
    }
}

/// Returns a Piskvork file with one move on a square board, whose last line is `league_line`.
fn piskvork_file(side: usize, league_line: &str) -> String {
    format!("Piskvorky {side}x{side}, 11:11, 0\n1,1,0\n-1\n{league_line}")
}

#[track_caller]
fn assert_rules(text: &str, expected: Rules, unplayed_rule: Option<&str>) {
    let transcript = read_file(text).unwrap();
    assert_eq!(transcript.saved.game.rules(), expected);
    assert_eq!(transcript.unplayed_rule.as_deref(), unplayed_rule);
}

#[test]
fn the_rules_come_from_the_file_and_one_that_we_do_not_play_is_named() {
    let exactly_five = no_overline(15, 15, 5);
    assert_rules("(;SZ[5])", rules(5, 5, 5), None);
    assert_rules("(;SZ[6]WIN[4])", rules(6, 6, 4), None);
    assert_rules("(;SZ[4])", rules(4, 4, 4), None);
    assert_rules("(;SZ[15]RU[RIF])", exactly_five, Some("RIF"));
    assert_rules("(;SZ[15]RU[Soosyrv-8])", exactly_five, Some("Soosyrv-8"));
    assert_rules("(;SZ[15]RU[8])", exactly_five, Some("8"));
    assert_rules("(;SZ[15]RU[Japanese])", exactly_five, Some("Japanese"));
    assert_rules(&piskvork_file(6, ""), rules(6, 6, 5), None);
    assert_rules(&piskvork_file(15, "0,Standard1"), exactly_five, None);
    assert_rules(&piskvork_file(15, "1,Renju"), exactly_five, Some("Renju"));
}

#[test]
fn a_resignation_is_told_and_the_export_keeps_the_games_information() {
    let text = "(;SZ[15]RE[B+R]DT[2020-01-02]EV[Cup];B[hh](;W[aa])(;W[bb]))";
    let transcript = read_file(text).unwrap();
    assert_eq!(transcript.result_in_words(), "X wins by resignation");
    assert!(transcript.left_out_of_export[0].contains("variations"));

    // With both moves taken as given, the review adds no comment.
    let given_moves = transcript.saved.game.clone().with_opening(2);
    let exported = write_sgf(&transcript, &review(&given_moves, &Cancel::default()));
    assert!(exported.contains("DT[2020-01-02]EV[Cup]RE[B+R];B[hh];W[aa])"), "{exported}");
}

#[test]
fn a_resignation_may_be_written_as_a_move() {
    let transcript = read_file("(;SZ[15];B[hh];W[ig];B[resign])").unwrap();
    assert_eq!(transcript.result_in_words(), "O wins by resignation");
}

/// Returns a game as PlayOK exports it. The player called "one" sat down first, and won.
fn playok_export(moves: &str) -> String {
    let tags = "[Black \"one\"]\r\n[White \"two\"]\r\n[Result \"1-0\"]\r\n[GameType \"61,15\"]\r\n";
    format!("{tags}\r\n{moves} 1-0\r\n\r\n")
}

#[test]
fn playok_names_follow_the_players_through_a_change_of_colours() {
    let expected_game = game(no_overline(15, 15, 5), &[112, 128, 0, 15]);
    for (moves, name_of_x, outcome) in [
        ("1. h8 i9 2. a1 white 3.\r\n-- a2", "one", Outcome::XWins),
        ("1. h8 i9 2. a1 black 3. a2", "two", Outcome::OWins),
    ] {
        let two_games = playok_export("1. b2") + &playok_export(moves);
        let transcript = read_file(two_games).unwrap();
        assert_eq!(transcript.saved.game.position(), expected_game.position());
        assert_eq!(transcript.names[Mark::X], name_of_x);
        assert_eq!(transcript.stated_outcome, Some(outcome));
    }
}

/// Returns a game of SGF in an encoding, with `text` as a name and as the first line of a comment.
fn encoded_game(label_property: &str, encoding: &'static Encoding, text: &str) -> Vec<u8> {
    let game = format!("(;PB[{text}]{label_property}SZ[15];B[hh]C[{text}\r\nsec\\\r\nond];W[aa])");
    let (bytes, _encoding, _had_errors) = encoding.encode(&game);
    bytes.into_owned()
}

/// Asserts that the export of a file's last game, which [`encoded_game`] made, has all of its `text`.
#[track_caller]
fn assert_export_keeps_text(file: &[u8], text: &str) {
    let transcript = read_file(file).unwrap();
    let exported = write_sgf(&transcript, &Review::UNJUDGED);
    assert!(exported.contains(&format!("PB[{text}];B[hh]C[{text}\nsecond];W[aa]")), "{exported}");
    assert!(transcript.left_out_of_export.is_empty(), "{:?}", transcript.left_out_of_export);
}

#[test]
fn each_game_in_a_collection_is_decoded_by_its_own_label() {
    let mut collection = Vec::new();
    for (label_property, encoding, text) in [
        ("CA[Shift_JIS]", SHIFT_JIS, "防御不可能"),
        ("CA[cp932]", SHIFT_JIS, "表\u{3000}ゾ"),
        ("CA[Big5]", BIG5, "黑方成功"),
        ("CA[ISO-8859-1]", WINDOWS_1252, "Joueur é"),
    ] {
        collection.extend(encoded_game(label_property, encoding, text));
        assert_export_keeps_text(&collection, text);
    }
}

#[test]
fn a_game_without_a_label_is_decoded_by_a_guess() {
    for (encoding, text) in
        [(GBK, "黑方先手，这是一步好棋，白方已经无法防守了"), (UTF_8, "très bien")]
    {
        assert_export_keeps_text(&encoded_game("", encoding, text), text);
    }
}

/// Returns the cells of a file's last game, by their numbers.
#[track_caller]
fn moves_in(file: &[u8]) -> Vec<usize> {
    let shown_file = file.escape_ascii().to_string();
    let game = read_file(file).expect(&shown_file).saved.game;
    game.moves().iter().map(|cell| cell.index()).collect()
}

/// These are the cells H8, I7 and A15, which SGF spells `hh`, `ii` and `aa`.
const THREE_MOVES: [usize; 3] = [112, 98, 210];

#[test]
fn a_name_or_a_comment_without_a_label_swallows_no_move() {
    let big5 = include_bytes!("../../tests/data/big5-without-ca.sgf");
    assert_eq!(moves_in(big5), THREE_MOVES);
    assert_eq!(read_file(big5).unwrap().names[Mark::O], "許功蓋");

    let latin_1 = include_bytes!("../../tests/data/latin-1-without-ca.sgf");
    assert_eq!(moves_in(latin_1), THREE_MOVES);
    assert_eq!(read_file(latin_1).unwrap().comments[&1], "½");
}

#[test]
fn the_moves_are_right_whatever_character_ends_a_value() {
    let texts_by_encoding = [
        (BIG5, ["功", "因", "許功蓋", "(原因)", "因;B[bb\\]"]),
        (SHIFT_JIS, ["表", "ゾ", "ソ)", "ｱ", "能\\]"]),
        (GBK, ["昞", "奭", "黑", "昞俊", "(奭) 好"]),
        (WINDOWS_1252, ["½", "é", "éé", "é\\]", "«é»\\\\"]),
        (UTF_8, ["中", "é", "中文字", "[中\\] B[bb\\]", "😀"]),
    ];
    let layouts = [
        "(;PB[@]SZ[15];B[hh];W[ii];B[aa])",
        "(;SZ[15];B[hh]C[@];W[ii]C[@];B[aa]C[@])",
        "(;SZ[15];B[hh](;W[ii];B[aa]C[@])(;W[bb];B[cc]))",
        "(;SZ[9];B[aa]C[@])\n(;SZ[15]PW[@];B[hh];W[ii];B[aa])",
    ];
    for (encoding, texts) in texts_by_encoding {
        for (text, layout) in itertools::iproduct!(texts, layouts) {
            let game = layout.replace('@', text);
            let (file, _encoding, _had_errors) = encoding.encode(&game);
            assert_eq!(moves_in(&file), THREE_MOVES, "{game}");
        }
    }
}

#[test]
fn a_file_that_kept_its_label_when_it_became_utf_8_loses_no_move() {
    let file = "(;CA[gb2312]SZ[15];B[hh]C[好];W[ii]C[好];B[aa])";
    assert_eq!(moves_in(file.as_bytes()), THREE_MOVES);
    assert_eq!(read_file(file).unwrap().comments[&1], "好");
}

#[test]
fn a_file_that_loses_a_move_in_every_encoding_is_refused() {
    // The name is in Big5, and the comment in Latin-1.
    let file = b"(;SZ[15]PB[\xb3\\\xa5\\];B[hh]C[\xbd];W[ii];B[aa])";
    let message = read_file(file).unwrap_err();
    assert!(message.contains("CA["), "{message}");
}

#[test]
fn line_breaks_in_a_comment_are_kept_unless_a_backslash_folds_them() {
    for line_break in ["\n", "\r", "\r\n", "\n\r"] {
        for (written, text) in [
            ("one|two||three", "one\ntwo\n\nthree"),
            ("won\\|derful", "wonderful"),
            ("one\\||two", "one\ntwo"),
            ("one\\\\|two", "one\\\ntwo"),
            ("a\tb\u{b}c\u{c}d\\\te", "a b c d e"),
        ] {
            let file = format!("(;SZ[15];B[hh]C[{written}])").replace('|', line_break);
            let transcript = read_file(&file).unwrap();
            assert_eq!(transcript.comments[&1], text, "{file:?}");

            let exported = write_sgf(&transcript, &Review::UNJUDGED);
            assert_eq!(read_file(exported).unwrap().comments[&1], text, "{file:?}");
        }
    }
}

#[test]
fn a_line_break_is_a_space_in_a_name_but_not_in_the_comment_on_the_game() {
    let transcript = read_file("(;SZ[15]PB[Ana\r\nSilva]GC[one\r\ntwo];B[hh])").unwrap();
    let exported = write_sgf(&transcript, &Review::UNJUDGED);
    assert!(exported.contains("PB[Ana Silva]GC[one\ntwo]"), "{exported}");
}

/// Returns the JSON of a game with these moves, which has objects inside it as a review has.
fn json_game(moves: &[usize]) -> Value {
    json!({"first": "x", "mistakes": [{"ply": 1, "reason": "}"}, {"ply": 2}], "moves": moves})
}

#[test]
fn games_in_json_may_be_indented() {
    let earlier_game = json_game(&[0]);
    let game = json_game(&THREE_MOVES);
    let history_line = FILES[12].lines().next().unwrap().replace("112,128,0", "112,98,210");
    let history_entry: Value = serde_json::from_str(&history_line).unwrap();

    for file in [
        format!("{game:#}\n"),
        format!("{history_entry:#}\n"),
        format!("{earlier_game:#}\n{game:#}\n"),
        format!("{earlier_game}\n{game:#}\n"),
        format!("{:#}\n", json!([earlier_game, game])),
        format!("[\n{earlier_game},\n{game}\n]\n"),
        game.to_string().replace(',', ",\n"),
    ] {
        for text in ways_to_save(&file) {
            assert_eq!(moves_in(text.as_bytes()), THREE_MOVES, "{text}");
            assert_eq!(read_file(&text).unwrap().warnings, [""; 0], "{text}");
        }
    }
}

#[test]
fn a_torn_game_in_json_is_named_and_takes_no_other_with_it() {
    let game = json_game(&THREE_MOVES);
    for file in [
        format!("{{\"moves\":[1,\n{game}\n"),
        format!("{{\n  \"first\": \"x\n{game:#}\n"),
        format!("{{\"moves\":[1,\n{{\"fir\n{game}\n"),
    ] {
        assert_eq!(moves_in(file.as_bytes()), THREE_MOVES, "{file}");
        assert!(read_file(&file).unwrap().warnings[0].starts_with("line 1 was skipped"), "{file}");
    }

    let message = read_file("{\n  \"first\": \"x\",\n").unwrap_err();
    assert!(message.contains("line 1 was skipped: it is incomplete"), "{message}");
}

#[test]
fn the_properties_that_an_export_leaves_out_are_named() {
    let transcript = read_file("(;SZ[15];B[hh]LB[aa:1]TR[bb])").unwrap();
    assert_eq!(transcript.left_out_of_export, ["the properties LB, TR"]);
}

#[test]
fn a_game_of_caro_goes_on_past_a_blocked_five_and_is_not_judged() {
    let moves = ";B[ba];W[aa];B[ca];W[ga];B[da];W[oo];B[ea];W[om];B[fa];W[ok];B[hh]";
    let transcript = read_file(format!("(;SZ[15]RU[Caro]RE[W+R]{moves})")).unwrap();
    assert_eq!(transcript.saved.game.moves().len(), 11);
    assert_eq!(transcript.result_in_words(), "O wins by resignation");
    assert_eq!(transcript.review(&Cancel::default()), Review::UNJUDGED);
}
