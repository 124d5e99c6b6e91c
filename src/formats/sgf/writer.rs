//! A reviewed game as SGF: each mistake has a comment, and its better moves as variations.

use itertools::Itertools;

use super::syntax::escape;
use crate::coach::Perspective;
use crate::coach::{Kind, Mistake, Review};
use crate::formats::transcript::Transcript;
use crate::game::{Cell, Ending, Mark, Rules};

pub fn write(transcript: &Transcript, review: &Review) -> String {
    let game = &transcript.saved.game;
    let rules = game.rules();
    let comment = |ply: usize, mistake: Option<&Mistake>| {
        let theirs = transcript.comments.get(&ply).cloned();
        // A file that we wrote has ours already.
        let ours = mistake
            .map(|mistake| mistake.sentence(&Perspective::new(rules.labels())))
            .filter(|ours| !theirs.iter().any(|text| text.contains(ours)));
        let text = theirs.into_iter().chain(ours).join("\n");
        if text.is_empty() { text } else { format!("C[{}]", escape(&text)) }
    };
    let mut rest = String::new();
    for (ply, &cell) in game.moves().iter().enumerate().rev() {
        let main =
            node(rules, game.mover(ply), cell) + &comment(ply + 1, review.remark_at(ply)) + &rest;
        rest = match review.mistake_at(ply) {
            Some(mistake) => format!("({main}){}", variations(mistake)),
            None => main,
        };
    }
    format!("(;{}{}{rest})", header(transcript), comment(0, None))
}

fn header(transcript: &Transcript) -> String {
    let game = &transcript.saved.game;
    let (rules, mut information) = (game.rules(), transcript.information.clone());
    let rule = information
        .remove("RU")
        .or(transcript.unknown_rule.clone())
        .unwrap_or_else(|| u8::from(!rules.overline()).to_string());
    let mut properties = vec![("RU", rule)];
    properties.extend(transcript.unknown_rule.is_none().then(|| ("WIN", rules.win().to_string())));
    properties.extend(rules.misere().then(|| ("MISERE", "1".into())));
    properties.extend((game.first() == Mark::O).then(|| ("PL", "W".into())));
    let names = ["PB", "PW"].into_iter().zip(transcript.names.iter().cloned());
    // The names in the information have not been shortened.
    let names = names.map(|(key, name)| (key, information.remove(key).unwrap_or(name)));
    properties.extend(names.filter(|(_, name)| !name.is_empty()));
    properties.extend((game.opening() > 0).then(|| ("OPENING", game.opening().to_string())));
    if let Some(ending) = game.ending() {
        let how = match ending {
            Ending::Resigned(_) => "R",
            Ending::Forfeited(..) => "F",
            Ending::OnTheBoard(_) | Ending::Stated(..) => "",
        };
        let result = ending
            .outcome()
            .winner()
            .map_or("0".into(), |winner| format!("{}+{how}", colour(winner)));
        information.entry("RE").or_insert(result);
    }
    properties.extend(information);
    let size = [rules.width(), rules.height()].iter().dedup().join(":");
    let properties =
        properties.iter().map(|(name, value)| format!("{name}[{}]", escape(value))).join("");
    format!("FF[4]GM[4]CA[UTF-8]SZ[{size}]{properties}")
}

/// The first few better moves. One that begins the win which was missed goes on to its end.
fn variations(Mistake { mover, reason, better, .. }: &Mistake) -> String {
    let variation = |cell| {
        let is_line = matches!(reason.kind, Kind::Missed(_)) && reason.line[0] == cell;
        let line = if is_line { reason.line.clone() } else { vec![cell] };
        let marks = [*mover, mover.other()].into_iter().cycle();
        format!("({})", marks.zip(line).map(|(mark, cell)| node(reason.rules, mark, cell)).join(""))
    };
    better.iter().take(4).map(variation).collect()
}

fn node(rules: Rules, mark: Mark, cell: Cell) -> String {
    let (column, row) = rules.place_from_top(cell);
    let [column, row] = [column, row].map(|at| char::from(b'a' + at as u8));
    format!(";{}[{column}{row}]", colour(mark))
}

const fn colour(mark: Mark) -> &'static str {
    ["B", "W"][mark as usize]
}
