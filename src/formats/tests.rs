use super::*;
use crate::coach::review;
use crate::engine::Cancel;
use crate::game::testing::{exact, game, misere, mutations, random_games, rules};
use crate::game::{BySide, Mark, RuleFields};

/// All are H8, I9 and A1 on 15x15.
const FILES: [&str; 7] = [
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
                open(text).map(|read| read.saved.game),
                Ok(game(rules(15, 15, 5), &[112, 128, 0])),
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
                let comments = comments.into_iter().map(|(_, text)| text);
                comments.chain(caveats).chain(Mark::BOTH.map(|mark| names[mark].clone())).collect()
            }
            Err(message) => message,
        };
        assert!(!printed.contains(char::is_control), "{printed:?}");
    }
    assert!((300..1800).contains(&games), "{games}");
}

#[test]
fn what_cannot_be_replayed_is_said() {
    let overline =
        "(;SZ[15];B[aa];W[ac];B[ba];W[bc];B[ca];W[cc];B[ea];W[ee];B[fa];W[fe];B[da];W[dc])";
    for (text, cause) in [
        (overline, "more than 5 in a row"),
        ("(;SZ[15];B[hh];W[])", "move 2: it is a pass"),
        ("(;GM[4]SZ[15];B[hh];W[tt])", "move 2: it is a pass"),
        ("(;SZ[15];B[hh];B[ii])", "move 2: X moves out of turn"),
        ("(;SZ[15];B[hh];W[hh])", "move 2: H8 is taken by X"),
        ("(;SZ[15];B[hp])", "move 1: it is off the 15x15 board"),
        ("(;GM[4]SZ[15]AB[aa:ca])", "no game reaches its set-up marks: X has 3"),
        ("(;SZ[15];B[hh];AE[hh])", "removed after move 1"),
        ("(;SZ[25])", "3 to 20"),
        ("(;SZ[15];B[hh]", "not well-formed"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,x,0\n1,1,0", "move 2: it is not"),
        (&"(".repeat(1_000_000), "nests more than"),
        (&"(;B[aa]".repeat(200_000), "nests more than"),
        (&format!("({})", ";".repeat(200_000)), "nests more than"),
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
            let review = review(&game, 0, &Cancel::default());
            let text = write_sgf(&transcript, &review);
            let read = open(&text).unwrap();
            assert_eq!((&read.saved, &read.names), (&transcript.saved, &transcript.names));
            assert_eq!(read.comments.len(), review.mistakes.len());
            assert_eq!(write_sgf(&read, &review), text);
        }
    }
}
