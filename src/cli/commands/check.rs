//! `tictactoe check`: whether a player is perfect and, if not, the shortest game that shows it.

use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;

use super::review::command_for;
use crate::cli::console::{exit_on_signals, grid, write_json};
use crate::cli::options::{BoardArgs, BotArgs, Format, Name, Usage};
use crate::coach::review;
use crate::engine::Cancel;
use crate::game::{Cell, Game, Mark, Rules};
use crate::players::Player;
use crate::tournament::{MOST_CHECKED_CELLS, Verdict, check};

#[derive(clap::Args)]
pub struct Args {
    /// A level, or bot:COMMAND
    #[arg(value_parser = Name::computer)]
    player: Name,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    board: BoardArgs,
    /// The seed of a level's dice, where its moves are sampled
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How to print
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    player: String,
    positions: u64,
    perfect: bool,
    mistake: Option<Example<'a>>,
    loss: Option<Example<'a>>,
    sampled: bool,
}

#[derive(Serialize)]
struct Example<'a> {
    side: Mark,
    moves: &'a [Cell],
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<&'a str>,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let rules = args.board.rules(Rules::CLASSIC)?;
    if rules.cell_count() > MOST_CHECKED_CELLS {
        let limit = format!(
            "every line can be tried on {MOST_CHECKED_CELLS} cells at most, and this board has {}",
            rules.cell_count()
        );
        return Err(Usage(format!("{limit}; try `tictactoe match`")).into());
    }
    exit_on_signals()?;
    let player = args.bots.player(&args.player)?;
    let verdict = check(&player, rules, args.seed);
    let mut out = io::stdout();
    let written = match args.format {
        Format::Text => write_text(&mut out, &player, rules, &verdict),
        Format::Json => write_json(&mut out, &Report::new(&player, &verdict)),
    };
    // A closed pipe must not pass for a perfect player.
    if verdict.mistake.is_some() {
        Ok(ExitCode::FAILURE)
    } else {
        Ok(written.map(|()| ExitCode::SUCCESS)?)
    }
}

fn write_text(
    out: &mut impl Write,
    player: &Player,
    rules: Rules,
    verdict: &Verdict,
) -> io::Result<()> {
    let positions = verdict.positions;
    match &verdict.mistake {
        None => writeln!(
            out,
            "{player} is perfect on {rules}: in {positions} positions, as X and as O, it gave away no win and no draw."
        )?,
        Some((_, game)) if game.moves().is_empty() => {
            let why = game.forfeit_notice().unwrap_or_default();
            return writeln!(out, "{player} made no move. {why}");
        }
        Some((side, game)) => {
            writeln!(
                out,
                "{player} is not perfect on {rules}. The shortest game that shows it, as {side}:\n"
            )?;
            write!(out, "{}", grid::plain(game.position()))?;
            let review = review(game, game.moves().len().saturating_sub(1), &Cancel::default());
            let why = match (game.forfeit_cause(), review.mistakes.last()) {
                (None, Some(mistake)) => mistake.sentence(),
                _ => review.summary(game),
            };
            writeln!(out, "\n{why}\n  {}", command_for(game))?;
        }
    }
    if let Some((side, game)) =
        verdict.loss.as_ref().filter(|&loss| Some(loss) != verdict.mistake.as_ref())
    {
        writeln!(out, "\nThe shortest game that it loses, as {side}:\n  {}", command_for(game))?;
        if let Some(cause) = game.forfeit_cause() {
            writeln!(out, "It forfeited: {cause}")?;
        }
    }
    if verdict.is_sampled {
        writeln!(
            out,
            "\nEach position was asked once, so a player that rolls dice was only sampled."
        )?;
    }
    Ok(())
}

impl<'a> Report<'a> {
    fn new(player: &Player, verdict: &'a Verdict) -> Self {
        let example = |(side, game): &'a (Mark, Game)| Example {
            side: *side,
            moves: game.moves(),
            forfeit: game.forfeit_cause(),
        };
        Self {
            player: player.to_string(),
            positions: verdict.positions,
            perfect: verdict.mistake.is_none(),
            mistake: verdict.mistake.as_ref().map(example),
            loss: verdict.loss.as_ref().map(example),
            sampled: verdict.is_sampled,
        }
    }
}
