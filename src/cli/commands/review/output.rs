//! A review as text or JSON, and the command that shows a game to somebody else.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::console::{grid, write_json};
use crate::coach::{Mistake, Review};
use crate::formats::Transcript;
use crate::game::{Cell, Game, Labels, Mark, Outcome, Rules, Variant};

/// The moves are joined by commas, which no shell needs quoted.
pub fn command_for(game: &Game) -> String {
    let rules = game.rules();
    let usual_win = Rules::new(rules.width(), rules.height(), Variant::ORDINARY).map(Rules::win);
    let moves = Labels::in_print(rules).list(game.moves().iter().copied(), ",").to_lowercase();
    let options = [
        (!rules.is_3x3()).then(|| format!(" --board {}x{}", rules.width(), rules.height())),
        (usual_win != Ok(rules.win())).then(|| format!(" --win {}", rules.win())),
        rules.misere().then(|| " --misere".into()),
        (!rules.overline()).then(|| " --no-overline".into()),
        (game.first() == Mark::O).then(|| " --first o".into()),
        Some(format!(" --moves {}", if moves.is_empty() { "," } else { &moves })),
    ];
    format!("tictactoe review{}", String::from_iter(options.into_iter().flatten()))
}

pub fn write_text(
    out: &mut impl Write,
    transcript: &Transcript,
    review: &Review,
) -> io::Result<()> {
    let game = &transcript.saved.game;
    let labels = Labels::in_print(game.rules());
    writeln!(
        out,
        "{}: {}",
        game.rules(),
        game.outcome().map_or("unfinished".into(), |outcome| outcome.to_string())
    )?;
    for mark in Mark::BOTH.into_iter().filter(|&mark| !transcript.names[mark].is_empty()) {
        writeln!(out, "{mark}: {}", transcript.names[mark])?;
    }
    writeln!(out)?;
    for (ply, &cell) in game.moves().iter().enumerate() {
        let played = format!("{:3}. {} {}", ply + 1, game.mover(ply), labels.of(cell));
        let mistake = review.mistake_at(ply);
        match mistake {
            Some(mistake) => {
                writeln!(out, "{played:11}{:3}{}", mistake.sign(), mistake.advice(labels))?
            }
            None => writeln!(out, "{played}")?,
        }
        if let Some(Mistake { reason, .. }) =
            mistake.filter(|mistake| mistake.reason.line.len() > 1)
        {
            writeln!(
                out,
                "{:14}{}'s forced win: {}",
                "",
                reason.side,
                labels.list(reason.line.iter().copied(), " ")
            )?;
        }
        for (_, comment) in transcript.comments.iter().filter(|&&(after, _)| after == ply + 1) {
            writeln!(out, "{:14}\"{comment}\"", "")?;
        }
    }
    writeln!(out)?;
    grid::write(out, game.position(), |_| String::new())?;
    writeln!(out, "\n{}\n\nTo show this game:\n{}", review.summary(game, labels), command_for(game))
}

#[derive(Serialize)]
struct Report<'a> {
    width: usize,
    height: usize,
    win: usize,
    misere: bool,
    overline: bool,
    first: Mark,
    moves: &'a [Cell],
    result: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<&'a str>,
    mistakes: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct Finding<'a> {
    ply: usize,
    cell: Cell,
    better: Vec<Cell>,
    proven: bool,
    reason: String,
    line: &'a [Cell],
}

pub fn write_data<'a>(out: &mut impl Write, game: &Game, review: &'a Review) -> io::Result<()> {
    let rules = game.rules();
    let finding = |mistake: &'a Mistake| Finding {
        ply: mistake.ply + 1,
        cell: mistake.cell,
        better: mistake.better.iter().collect(),
        proven: mistake.is_proven(),
        reason: mistake.reason.words(Labels::in_print(rules)),
        line: &mistake.reason.line,
    };
    let report = Report {
        width: rules.width(),
        height: rules.height(),
        win: rules.win(),
        misere: rules.misere(),
        overline: rules.overline(),
        first: game.first(),
        moves: game.moves(),
        result: game.outcome(),
        forfeit: game.forfeit_cause(),
        mistakes: review.mistakes.iter().map(finding).collect(),
    };
    write_json(out, &report)
}
