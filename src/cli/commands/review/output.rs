//! A review as text or JSON, and the command that shows a game to somebody else.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::console::{grid, write_json};
use crate::cli::options::BoardArgs;
use crate::coach::Perspective;
use crate::coach::{Grade, Mistake, Review};
use crate::formats::Transcript;
use crate::game::{Cell, Game, Mark, Outcome, Record};

/// The moves are joined by commas, which no shell needs quoted.
pub fn command_for(game: &Game) -> String {
    let rules = game.rules();
    let moves = rules.labels().list(game.moves().iter().copied(), ",").to_lowercase();
    let moves = if moves.is_empty() { "," } else { &moves };
    let first = if game.first() == Mark::O { " --first o" } else { "" };
    format!("tictactoe review{}{first} --moves {moves}", BoardArgs::spell(rules))
}

pub fn write_text(
    out: &mut impl Write,
    transcript: &Transcript,
    review: &Review,
) -> io::Result<()> {
    let game = &transcript.saved.game;
    let (labels, voice) = (game.rules().labels(), &Perspective::new(game.rules().labels()));
    writeln!(out, "{}: {}", transcript.rules_in_words(), transcript.result_in_words())?;
    for mark in Mark::BOTH.into_iter().filter(|&mark| !transcript.names[mark].is_empty()) {
        writeln!(out, "{mark}: {}", transcript.names[mark])?;
    }
    writeln!(out)?;
    for (ply, &cell) in game.moves().iter().enumerate() {
        let played = format!("{:3}. {} {}", ply + 1, game.mover(ply), labels.of(cell));
        let mistake = review.remark_at(ply);
        match mistake {
            Some(mistake) => {
                writeln!(out, "{played:11}{:3}{}", mistake.sign(), mistake.advice(voice))?
            }
            None if ply < game.opening() => writeln!(out, "{played:14}Given")?,
            None => writeln!(out, "{played}")?,
        }
        if let Some(Mistake { reason, .. }) =
            mistake.filter(|mistake| mistake.reason.line.len() > 1)
        {
            let line = labels.list(reason.line.iter().copied(), " ");
            writeln!(out, "{:14}{}'s forced win: {line}", "", reason.side)?;
        }
        if let Some(comment) = transcript.comments.get(&(ply + 1)) {
            writeln!(out, "{:14}\"{}\"", "", comment.replace('\n', &format!("\n{:15}", "")))?;
        }
    }
    writeln!(out)?;
    write!(out, "{}", grid::plain(game.position()))?;
    writeln!(out, "\n{}", review.summary(game, voice))?;
    // The command could say neither that moves were given nor that the rules are others'.
    let can_be_shown = review.is_judged() && game.opening() == 0;
    if can_be_shown { writeln!(out, "\nTo show this game:\n{}", command_for(game)) } else { Ok(()) }
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    record: Record<'a>,
    mistakes: Vec<Finding<'a>>,
    oversights: Vec<Finding<'a>>,
    chances: &'a [f64],
    recorded: Option<Outcome>,
    judged: bool,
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

pub fn write_data<'a>(
    out: &mut impl Write,
    transcript: &Transcript,
    review: &'a Review,
) -> io::Result<()> {
    let game = &transcript.saved.game;
    let finding = |mistake: &'a Mistake| Finding {
        ply: mistake.ply + 1,
        cell: mistake.cell,
        better: mistake.better.iter().collect(),
        proven: mistake.grade == Grade::Proven,
        reason: mistake.reason.words(&Perspective::new(game.rules().labels())),
        line: &mistake.reason.line,
    };
    // A forfeit is a result, though the board does not show it.
    let result = game.position().outcome().or(game.forfeit_cause().and(game.outcome()));
    let report = Report {
        record: Record { rules: game.rules().every_field(), result, ..Record::of(game) },
        mistakes: review.mistakes.iter().map(finding).collect(),
        oversights: review.oversights.iter().map(finding).collect(),
        chances: &review.chances,
        recorded: transcript.recorded,
        judged: review.is_judged(),
    };
    write_json(out, &report)
}
