use itertools::Itertools;

use super::*;
use crate::coach::{Review, review};
use crate::engine::Cancel;
use crate::game::testing::{exact, game, misere, mutations, random_games, rules};
use crate::game::{BySide, Mark, Outcome, RuleFields};

/// All are H8, I9 and A1 on 15x15.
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

fn open(bytes: impl AsRef<[u8]>) -> Result<Transcript, String> {
    let assumed = Assumed { rules: RuleFields::of_size(15, 15), first: Mark::X };
    read(bytes.as_ref(), &assumed, None).map_err(|error| format!("{error:#}"))
}

#[test]
fn every_format_gives_the_same_game_however_it_was_saved() {
    for file in FILES {
        let resaved = ["\r\n", "\r", "\n\n", " \t\n "]
            .map(|end| format!("\u{feff}{}", file.replace('\n', end)));
        for text in resaved.iter().map(String::as_str).chain([file, file.trim_end()]) {
            assert_eq!(
                open(text).map(|read| (read.saved.game.rules(), read.saved.game.moves().to_vec())),
                Ok((rules(15, 15, 5), [112, 128, 0].map(crate::game::Cell::new).to_vec())),
                "{text}"
            );
        }
    }
}

#[test]
fn damaged_files_give_a_game_or_a_message_and_no_control_character() {
    let mut games = 0;
    for bytes in FILES.into_iter().flat_map(mutations) {
        let printed = match open(&bytes) {
            Ok(Transcript { names, comments, caveats, .. }) => {
                games += 1;
                let comments = comments.into_values();
                comments.chain(caveats).chain(Mark::BOTH.map(|mark| names[mark].clone())).collect()
            }
            Err(message) => message,
        };
        assert!(!printed.replace('\n', "").contains(char::is_control), "{printed:?}");
    }
    assert!((600..3000).contains(&games), "{games}");
}

#[test]
fn what_cannot_be_replayed_is_said() {
    let overline =
        "(;SZ[15];B[aa];W[ac];B[ba];W[bc];B[ca];W[cc];B[ea];W[ee];B[fa];W[fe];B[da];W[dc])";
    for (text, cause) in [
        (overline, "more than 5 in a row"),
        ("(;SZ[15];B[hh];W[];B[aa])", "move 2: it is a pass"),
        ("(;GM[4]SZ[15];B[hh];W[tt];B[aa])", "move 2: it is a pass"),
        ("(;SZ[15];B[hh];B[ii])", "move 2: X moves out of turn"),
        ("(;SZ[15];B[hh];W[hh])", "move 2: H8 is taken by X"),
        ("(;SZ[15];B[hp])", "move 1: it is off the 15x15 board"),
        ("(;GM[4]SZ[15]AB[aa:ca])", "no game reaches its set-up marks: X has 3"),
        ("(;SZ[15];B[hh];AE[hh])", "removed after move 1"),
        ("(;SZ[25])", "3 to 20"),
        ("(;GM[2]SZ[8];B[fe])", "another game, GM[2]"),
        ("(;SZ[15];B[hh]", "not well-formed"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,x,0\n1,1,0", "move 2: it is not"),
        (&"(;B[aa]".repeat(200_000), "not well-formed"),
        (&" ".repeat(9 << 20), "larger than 8 MB"),
        ("\n", "holds no game"),
    ] {
        let message = open(text).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(
        open(overline.replace("SZ", "RU[1]SZ")).unwrap().saved.game.rules(),
        exact(15, 15, 5)
    );
}

#[test]
fn our_sgf_reads_back_to_the_same_game_names_and_rules() {
    for rules in [rules(3, 3, 3), misere(4, 3, 3), exact(7, 5, 3), rules(20, 20, 3)] {
        for game in random_games(rules).take(3) {
            let names = BySide::new("a]\\:(;B[aa])".into(), "é".into());
            let transcript = Transcript { names, ..Transcript::of(game.clone()) };
            let review = review(&game, &Cancel::default());
            let text = write_sgf(&transcript, &review);
            let read = open(&text).unwrap();
            assert_eq!((&read.saved, &read.names), (&transcript.saved, &transcript.names));
            assert_eq!(read.comments.len(), review.mistakes.len() + review.oversights.len());
            assert_eq!(write_sgf(&read, &review), text);
        }
    }
}

#[test]
fn the_rules_come_from_the_file_and_one_that_we_do_not_play_is_named() {
    let psq = |size, league| format!("Piskvorky {size}x{size}, 11:11, 0\n1,1,0\n-1\n{league}");
    for (text, expected, notices) in [
        ("(;SZ[5])".into(), rules(5, 5, 5), 0),
        ("(;SZ[6]WIN[4])".into(), rules(6, 6, 4), 0),
        ("(;SZ[4])".into(), rules(4, 4, 4), 0),
        ("(;SZ[15]RU[RIF])".into(), exact(15, 15, 5), 1),
        ("(;SZ[15]RU[Soosyrv-8])".into(), exact(15, 15, 5), 1),
        ("(;SZ[15]RU[8])".into(), exact(15, 15, 5), 1),
        ("(;SZ[15]RU[Japanese])".into(), exact(15, 15, 5), 1),
        (psq(6, ""), rules(6, 6, 5), 0),
        (psq(15, "0,Standard1"), exact(15, 15, 5), 0),
        (psq(15, "1,Renju"), exact(15, 15, 5), 1),
    ] {
        let read = open(&text as &String).unwrap();
        assert_eq!(
            (read.saved.game.rules(), read.unknown_rule.iter().count()),
            (expected, notices),
            "{text}"
        );
    }
}

#[test]
fn a_resignation_is_told_and_the_export_keeps_the_games_information() {
    let read = open("(;SZ[15]RE[B+R]DT[2020-01-02]EV[Cup];B[hh](;W[aa])(;W[bb]))").unwrap();
    assert_eq!(
        (&*read.result_in_words(), read.left_out[0].contains("variations")),
        ("X wins by resignation", true)
    );
    let text =
        write_sgf(&read, &review(&read.saved.game.clone().with_opening(2), &Cancel::default()));
    assert!(text.contains("DT[2020-01-02]EV[Cup]RE[B+R];B[hh];W[aa])"), "{text}");
    assert_eq!(
        open("(;SZ[15];B[hh];W[ig];B[resign])").unwrap().result_in_words(),
        "O wins by resignation"
    );
}

#[test]
fn playok_names_follow_the_players_through_a_change_of_colours() {
    let export = |moves| {
        format!(
            "[Black \"one\"]\r\n[White \"two\"]\r\n[Result \"1-0\"]\r\n[GameType \"61,15\"]\r\n\r\n{moves} 1-0\r\n\r\n"
        )
    };
    for (moves, x, outcome) in [
        ("1. h8 i9 2. a1 white 3.\r\n-- a2", "one", Outcome::XWins),
        ("1. h8 i9 2. a1 black 3. a2", "two", Outcome::OWins),
    ] {
        let read = open(export("1. b2") + &export(moves)).unwrap();
        assert_eq!(
            read.saved.game.position(),
            game(exact(15, 15, 5), &[112, 128, 0, 15]).position()
        );
        assert_eq!((&*read.names[Mark::X], read.recorded), (x, Some(outcome)));
    }
}

#[test]
fn each_game_is_decoded_by_its_own_label_or_a_guess_and_its_export_keeps_the_text() {
    use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1252};
    let games = [
        ("CA[Shift_JIS]", SHIFT_JIS, "防御不可能"),
        ("CA[cp932]", SHIFT_JIS, "表\u{3000}ゾ"),
        ("CA[Big5]", BIG5, "黑方成功"),
        ("CA[ISO-8859-1]", WINDOWS_1252, "Joueur é"),
        ("", GBK, "黑方先手，这是一步好棋，白方已经无法防守了"),
        ("", UTF_8, "très bien"),
    ];
    let files = games.map(|(label, encoding, text)| {
        encoding
            .encode(&format!("(;PB[{text}]{label}SZ[15];B[hh]C[{text}\r\nsec\\\r\nond];W[aa])"))
            .0
            .into_owned()
    });
    for (number, (.., text)) in games.into_iter().enumerate() {
        let collection = if number < 4 { files[..=number].concat() } else { files[number].clone() };
        let read = open(collection).unwrap();
        let exported = write_sgf(&read, &Review::UNJUDGED);
        assert!(
            exported.contains(&format!("PB[{text}];B[hh]C[{text}\nsecond];W[aa]")),
            "{exported}"
        );
        assert_eq!(read.left_out, [""; 0]);
    }
    assert_eq!(open("(;SZ[15];B[hh]LB[aa:1]TR[bb])").unwrap().left_out, ["the properties LB, TR"]);
}

#[test]
fn a_game_of_caro_goes_on_past_a_blocked_five_and_is_not_judged() {
    let moves = ["ba", "aa", "ca", "ga", "da", "oo", "ea", "om", "fa", "ok", "hh"];
    let nodes = moves
        .iter()
        .zip(["B", "W"].iter().cycle())
        .map(|(at, side)| format!(";{side}[{at}]"))
        .join("");
    let read = open(format!("(;SZ[15]RU[Caro]RE[W+R]{nodes})")).unwrap();
    assert_eq!(
        (read.saved.game.moves().len(), &*read.result_in_words()),
        (11, "O wins by resignation")
    );
    assert_eq!(read.review(&Cancel::default()), Review::UNJUDGED);
}
