//! A reviewed game as SGF: each mistake has a comment, and its better moves as variations.

use sgf_parse::unknown_game::Prop;
use sgf_parse::{GameTree, SgfNode, SgfProp};

use crate::coach::{Kind, Mistake, Review};
use crate::formats::transcript::Transcript;
use crate::game::{Cell, Mark, Rules};

type Node = SgfNode<Prop>;

pub fn write(transcript: &Transcript, review: &Review) -> String {
    let game = &transcript.saved.game;
    let rules = game.rules();
    let comment = |ply: usize, mistake: Option<&Mistake>| {
        let ours = mistake.map(|mistake| mistake.sentence(rules.labels()));
        let theirs =
            transcript.comments.iter().filter(|&&(at, _)| at == ply).map(|(_, text)| text.clone());
        let mut texts = Vec::from_iter(theirs);
        // A file that we wrote has it already.
        texts.extend(ours.filter(|ours| !texts.iter().any(|text| text.contains(ours))));
        (!texts.is_empty()).then(|| property("C", texts.join("\n")))
    };
    let mut children = Vec::new();
    for (ply, &cell) in game.moves().iter().enumerate().rev() {
        let mistake = review.mistake_at(ply);
        let properties =
            [played(rules, game.mover(ply), cell)].into_iter().chain(comment(ply + 1, mistake));
        children = vec![Node::new(properties.collect(), children, false)];
        children.extend(mistake.into_iter().flat_map(|mistake| variations(rules, mistake)));
    }
    let root =
        Node::new(header(transcript).into_iter().chain(comment(0, None)).collect(), children, true);
    sgf_parse::serialize(&[GameTree::Unknown(root)])
}

fn header(transcript: &Transcript) -> Vec<Prop> {
    let game = &transcript.saved.game;
    let rules = game.rules();
    let mut header = vec![property("FF", 4), property("GM", 4), property("CA", "UTF-8")];
    header.push(match (rules.width(), rules.height()) {
        // The library would write both sides, which the format forbids for a square.
        (width, height) if width == height => Prop::Unknown("SZ".into(), vec![width.to_string()]),
        (width, height) => Prop::SZ((width as u8, height as u8)),
    });
    header.extend([property("RU", u8::from(!rules.overline())), property("WIN", rules.win())]);
    header.extend(rules.misere().then(|| property("MISERE", 1)));
    header.extend((game.first() == Mark::O).then(|| property("PL", "W")));
    for mark in Mark::BOTH.into_iter().filter(|&mark| !transcript.names[mark].is_empty()) {
        header.push(property(&format!("P{}", colour(mark)), &transcript.names[mark]));
    }
    let by = if game.forfeit_cause().is_some() { "F" } else { "" };
    let result = |winner: Option<Mark>| {
        winner.map_or("0".into(), |winner| format!("{}+{by}", colour(winner)))
    };
    header.extend(game.outcome().map(|outcome| property("RE", result(outcome.winner()))));
    header
}

/// The first few better moves. One that begins the win which was missed goes on to its end.
fn variations(rules: Rules, mistake: &Mistake) -> impl Iterator<Item = Node> {
    let Mistake { mover, reason, better, .. } = mistake;
    better.iter().take(4).flat_map(move |cell| {
        let is_line = matches!(reason.kind, Kind::Missed(_)) && reason.line[0] == cell;
        let line = if is_line { reason.line.clone() } else { vec![cell] };
        line.into_iter().enumerate().rfold(Vec::new(), |rest, (ply, cell)| {
            let mark = if ply.is_multiple_of(2) { *mover } else { mover.other() };
            vec![Node::new(vec![played(rules, mark, cell)], rest, false)]
        })
    })
}

fn played(rules: Rules, mark: Mark, cell: Cell) -> Prop {
    let (column, row) = rules.place_from_top(cell);
    property(colour(mark), String::from_iter([column, row].map(|at| char::from(b'a' + at as u8))))
}

const fn colour(mark: Mark) -> &'static str {
    ["B", "W"][mark as usize]
}

fn property(name: &str, value: impl ToString) -> Prop {
    Prop::new(name.into(), vec![value.to_string()])
}
