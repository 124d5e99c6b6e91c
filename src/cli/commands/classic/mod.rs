//! `tictactoe classic`: one game, line by line. Here rows count from 1 at the top, and columns
//! from 1 at the left.

mod board;
mod saving;

use std::io::{self, Write};

use anyhow::Context;
use strum::VariantArray;

use crate::cli::console::dialogue::Dialogue;
use crate::cli::console::notice;
use crate::cli::options::{SeatArgs, one_of};
use crate::dice::fresh_id;
use crate::engine::Cancel;
use crate::game::{Cell, Game, IllegalMove, Position, Rules};
use crate::history::SavedGame;
use crate::play::{First, play_out};
use crate::players::Reply;
use saving::Saving;

const BANNER: &str = "~~~~~~~~~~~~~~~~~~~~~~\nWelcome to Tic-Tac-Toe\n~~~~~~~~~~~~~~~~~~~~~~\n";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    seats: SeatArgs,
    /// Who starts
    #[arg(long, value_name = "WHO", default_value = "x", ignore_case = true, value_parser = one_of(First::VARIANTS, First::into_str))]
    first: First,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut dialogue = Dialogue::open();
    let history = args.seats.history.history().filter(|_| dialogue.at_terminal());
    let saving = Saving::new(history);
    saving.clone().watch_signals()?;
    let played = play(args, &mut dialogue, &saving);
    saving.save();
    played
}

fn play(args: &Args, dialogue: &mut Dialogue, saving: &Saving) -> anyhow::Result<()> {
    let setup = args.seats.setup(args.first, Rules::CLASSIC)?;
    if args.seats.seed.is_none() && setup.uses_dice() {
        notice(format_args!("Seed {}", setup.seed));
    }
    if dialogue.at_terminal() && setup.rules != Rules::CLASSIC {
        notice(format_args!("Rules: {}", setup.rules));
    }
    let (number, mut out, mut seats) = (1, io::stdout(), setup.seats());
    let (first, dice) = setup.deal(number);
    let id = Some(fresh_id());
    let hold = |game: &Game| {
        if (0..game.moves().len()).any(|ply| setup.is_person(game.mover(ply))) {
            let saved = SavedGame::new(setup.players.clone(), setup.seed, number, game.clone());
            saving.hold(SavedGame { id, ..saved });
        }
    };
    let mut take_turn = |game: &Game, roll| {
        let (position, mover) = (game.position(), game.position().turn());
        hold(game);
        board::write(&mut io::stdout(), position)?;
        if setup.is_person(mover) {
            return Ok(ask_for_move(dialogue, position)?.map_or(Reply::Leave, Reply::Move));
        }
        let reply = seats[mover].reply(game, roll, &Cancel::default());
        if let Reply::Move(cell) = reply {
            let (column, row) = setup.rules.place_from_top(cell);
            writeln!(io::stdout(), "player {mover} plays row {}, col {}", row + 1, column + 1)?;
        }
        Ok(reply)
    };
    writeln!(out, "{BANNER}")?;
    let (mut game, mut failure) = (setup.start(first), None::<io::Error>);
    play_out(&mut game, dice, |game, roll| {
        take_turn(game, roll).map_err(|error| failure = Some(error)).unwrap_or(Reply::Leave)
    });
    failure.map_or(Ok(()), Err)?;
    let outcome = game.outcome().context("the input ended before the game did")?;
    hold(&game);
    saving.save();
    match game.forfeit_cause() {
        Some(cause) => writeln!(out, "player {} forfeits: {cause}", game.position().turn())?,
        None => board::write(&mut out, game.position())?,
    }
    match outcome.winner() {
        Some(winner) => writeln!(out, "Player {winner} wins!")?,
        None => writeln!(out, "It's a draw!")?,
    }
    Ok(())
}

fn ask_for_move(dialogue: &mut Dialogue, position: &Position) -> io::Result<Option<Cell>> {
    let (rules, mover) = (position.rules(), position.turn());
    let row = |word: &str| in_range(word, "row", rules.height());
    let column = |word: &str| in_range(word, "column", rules.width());
    let read_row = |answer: &str| match numbers(answer)[..] {
        [only] => Ok((row(only)?, None)),
        [first, second] => Ok((row(first)?, Some(column(second)?))),
        _ => Err("Give a row, or a row and a column, such as 2 or 2 3.".into()),
    };
    let read_column = |answer: &str| match numbers(answer)[..] {
        [only] => column(only),
        _ => Err(format!("Give one number, the column, from 1 to {}.", rules.width())),
    };
    while let Some((row, mut column)) =
        dialogue.ask(&format!("player {mover} enter row: "), read_row)?
    {
        if column.is_none() {
            column = dialogue.ask(&format!("player {mover} enter col: "), read_column)?;
        }
        let Some(column) = column else { break };
        let cell = rules.cell_at(column - 1, rules.height() - row);
        match position.check(cell) {
            Ok(()) => return Ok(Some(cell)),
            Err(IllegalMove::Taken { by, .. }) => {
                writeln!(io::stdout(), "Row {row}, col {column} is already taken by {by}.")?
            }
            Err(illegal) => {
                writeln!(io::stdout(), "Row {row}, col {column} cannot be played: {illegal}.")?
            }
        }
    }
    Ok(None)
}

fn numbers(answer: &str) -> Vec<&str> {
    let parts = answer.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
    parts.filter(|part| !part.is_empty()).collect()
}

fn in_range(word: &str, what: &str, most: usize) -> Result<usize, String> {
    match word.parse() {
        Ok(number) if (1..=most).contains(&number) => Ok(number),
        _ if word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
            && word.chars().skip(1).all(|c| c.is_ascii_digit()) =>
        {
            Err(format!("{word} is out of range: the {what} must be from 1 to {most}."))
        }
        _ => Err(format!("\"{word}\" is not a whole number: the {what} must be from 1 to {most}.")),
    }
}
