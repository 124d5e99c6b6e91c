//! `tictactoe classic` plays one game, line by line. Here rows count from 1 at the top, and columns
//! from 1 at the left.

mod board;
mod move_prompt;
mod saving;

use std::io::{self, Write};

use anyhow::Context;
use strum::VariantArray;

use crate::cli::console::dialogue::Dialogue;
use crate::cli::console::print_notice;
use crate::cli::options::{SeatArgs, one_of};
use crate::dice::{Roll, fresh_id};
use crate::engine::Cancel;
use crate::game::{BySide, Game, Mark, Outcome, Rules};
use crate::history::{History, SavedGame};
use crate::play::{Setup, StartRule, play_out};
use crate::players::{Name, Reply, Seat};
use move_prompt::ask_for_move;
use saving::GameSaver;

const BANNER: &str = "~~~~~~~~~~~~~~~~~~~~~~\nWelcome to Tic-Tac-Toe\n~~~~~~~~~~~~~~~~~~~~~~\n";

/// The dice and the history know a game by its number in a series, and this command plays only the first.
const GAME_NUMBER: u64 = 1;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    seats: SeatArgs,
    /// Choose who moves first. With toss, that is decided at random
    #[arg(long, value_name = "WHO", default_value = "x", ignore_case = true)]
    #[arg(value_parser = one_of(StartRule::VARIANTS, StartRule::into_str))]
    first: StartRule,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut dialogue = Dialogue::open();

    let mut history = args.seats.history.locate_and_recover();
    // A game whose moves come from a pipe or a file is not saved.
    if !dialogue.is_at_terminal() {
        history = None;
    }
    let person = history.as_ref().map(person_at_keyboard).unwrap_or_default();
    let saver = GameSaver::new(history);
    saver.save_on_signals()?;

    let result = play(args, &person, &mut dialogue, &saver);
    // If the game was cut short, it has not been saved yet.
    saver.save();
    result
}

/// Returns the name of whoever last played the full-screen game with this history.
fn person_at_keyboard(history: &History) -> Name {
    let names = history.people().names_to_start_with(&history.latest_games());
    names[Mark::X].clone()
}

/// Plays the game that the options describe, and prints its result.
fn play(
    args: &Args,
    person: &Name,
    dialogue: &mut Dialogue,
    saver: &GameSaver,
) -> anyhow::Result<()> {
    let setup = args.seats.setup(args.first, Rules::CLASSIC)?.with_only_person(person);
    if args.seats.seed.is_none() && setup.uses_dice() {
        print_notice(format_args!("Seed {}", setup.seed));
    }
    if dialogue.is_at_terminal() && setup.rules != Rules::CLASSIC {
        print_notice(format_args!("Rules: {}", setup.rules));
    }
    writeln!(io::stdout(), "{BANNER}")?;

    let mut runner =
        GameRunner { seats: setup.seats(), setup, dialogue, saver, game_id: fresh_id() };
    let game = runner.play_until_over_or_left()?;
    let outcome = game.outcome().context("the input ended before the game did")?;

    runner.update_draft(&game);
    saver.save();
    write_result(&mut io::stdout(), &game, outcome)?;
    Ok(())
}

/// A `GameRunner` asks each side for its moves, and keeps a draft of the game up to date meanwhile.
struct GameRunner<'a> {
    setup: Setup,
    seats: BySide<Box<dyn Seat>>,
    dialogue: &'a mut Dialogue,
    saver: &'a GameSaver,
    /// Every draft of the game carries this id, so that the history knows them for one game.
    game_id: u64,
}

impl GameRunner<'_> {
    /// Plays the game and returns it. It is unfinished if the input ended first.
    fn play_until_over_or_left(&mut self) -> io::Result<Game> {
        let (starter, dice) = self.setup.starter_and_dice(GAME_NUMBER);
        let mut game = self.setup.new_game(starter);

        // `play_out` cannot pass an error on, so an error leaves the game and is returned afterwards.
        let mut io_error = None;
        play_out(&mut game, dice, |game, roll| match self.take_turn(game, roll) {
            Ok(reply) => reply,
            Err(error) => {
                io_error = Some(error);
                Reply::Leave
            }
        });

        match io_error {
            Some(error) => Err(error),
            None => Ok(game),
        }
    }

    /// Prints the board, and returns the reply of the side to move.
    fn take_turn(&mut self, game: &Game, roll: Roll) -> io::Result<Reply> {
        self.update_draft(game);
        board::write(&mut io::stdout(), game.position())?;

        if self.setup.is_person(game.position().turn()) {
            self.ask_person(game)
        } else {
            self.ask_computer(game, roll)
        }
    }

    fn ask_person(&mut self, game: &Game) -> io::Result<Reply> {
        match ask_for_move(self.dialogue, game.position())? {
            Some(cell) => Ok(Reply::Move(cell)),
            None => Ok(Reply::Leave),
        }
    }

    /// Asks a level or a bot for its reply, and prints the move if the reply is one.
    fn ask_computer(&mut self, game: &Game, roll: Roll) -> io::Result<Reply> {
        let mover = game.position().turn();
        let reply = self.seats[mover].reply(game, roll, &Cancel::default());

        if let Reply::Move(cell) = reply {
            let (column, row) = self.setup.rules.column_and_row_from_top(cell);
            writeln!(io::stdout(), "player {mover} plays row {}, col {}", row + 1, column + 1)?;
        }
        Ok(reply)
    }

    /// Hands the game to the saver. A game is worth saving only once a person has moved in it.
    fn update_draft(&self, game: &Game) {
        let has_move_by_person =
            (0..game.moves().len()).any(|ply| self.setup.is_person(game.mover_at(ply)));
        if !has_move_by_person {
            return;
        }

        let players = self.setup.players.clone();
        let mut saved = SavedGame::new(players, self.setup.seed, GAME_NUMBER, game.clone());
        saved.names = self.setup.names.clone();
        saved.id = Some(self.game_id);
        self.saver.update_draft(saved);
    }
}

/// Writes the final board or the cause of a forfeit, and then who won.
fn write_result(out: &mut impl Write, game: &Game, outcome: Outcome) -> io::Result<()> {
    match game.forfeit_cause() {
        Some(cause) => writeln!(out, "player {} forfeits: {cause}", game.position().turn())?,
        None => board::write(out, game.position())?,
    }
    match outcome.winner() {
        Some(winner) => writeln!(out, "Player {winner} wins!"),
        None => writeln!(out, "It's a draw!"),
    }
}
