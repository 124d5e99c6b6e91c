//! This module prints the results of a match: the table with the best first, who beat whom, and what
//! went wrong with the bots.
//!
//! These words are used here:
//!
//! - An *entrant* is one of the players that were listed on the command line.
//! - A *standing* is one entrant's row in the table of results.
//! - The *crosstable* holds each entrant's results against each other entrant.
//! - A bot *forfeits*, and so loses, when it fails to give a legal move in time.

use std::io::{self, Write};

use itertools::Itertools;

use super::results::{MatchResults, Standing};
use crate::cli::console::{print_notice, table, write_json_line};
use crate::cli::options::{TableFormat, move_time_hint};
use crate::players::Player;
use crate::text::printable;
use crate::tournament::{EntrantTally, Estimate};

const CSV_COLUMNS: &str = "player,games,wins,draws,losses,forfeits,score,low,high,\
    entry,elo,rating,distinct,slowest_ms,counted";

/// In both tables of the text, only the players' names are set to the left.
const LEFT_ALIGNED_COLUMNS: usize = 1;

/// With more players than this, a pair's result is shown as a percentage, which takes less room.
const MAX_PLAYERS_FOR_FULL_RESULTS: usize = 8;

/// Writes the standings to `out`, and then reports forfeits and slow moves on standard error.
pub fn write(out: &mut impl Write, results: &MatchResults, format: TableFormat) -> io::Result<()> {
    let standings = results.standings();
    match format {
        TableFormat::Text => write_text(out, results, &standings)?,
        TableFormat::Json => {
            for standing in &standings {
                write_json_line(out, standing)?;
            }
        }
        TableFormat::Csv => table::write_csv(out, CSV_COLUMNS, &standings)?,
    }

    report_forfeits(results);
    report_slow_moves(results);
    Ok(())
}

fn write_text(
    out: &mut impl Write,
    results: &MatchResults,
    standings: &[Standing],
) -> io::Result<()> {
    write_standings(out, results, standings)?;

    let leader = &standings[0];
    let has_anyone_scored = leader.score > 0.0;
    if has_anyone_scored {
        writeln!(out)?;
        if standings.len() == 2 {
            write_elo_difference(out, results, leader)?;
        } else {
            write_crosstable(out, results, standings)?;
        }
    }

    write_warning_of_repeats(out, results, standings)
}

fn write_standings(
    out: &mut impl Write,
    results: &MatchResults,
    standings: &[Standing],
) -> io::Result<()> {
    const HEADINGS: [&str; 9] = [
        "Player",
        "Games",
        "Wins",
        "Draws",
        "Losses",
        "Forfeits",
        "Score",
        "95% interval",
        "Rating",
    ];

    let mut rows = vec![HEADINGS.map(String::from).to_vec()];
    for standing in standings {
        rows.push(vec![
            results.unique_name(standing.entrant_index),
            standing.games.to_string(),
            standing.tally.wins.to_string(),
            standing.tally.draws.to_string(),
            standing.tally.losses.to_string(),
            standing.tally.forfeits.to_string(),
            as_percent(standing.score),
            format!("{} to {:>6}", as_percent(standing.low), as_percent(standing.high)),
            format!("{:+}", standing.rating),
        ]);
    }
    table::write_aligned(out, &rows, LEFT_ALIGNED_COLUMNS)
}

fn as_percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Writes how much stronger the leader of two players is, with the 95% interval.
fn write_elo_difference(
    out: &mut impl Write,
    results: &MatchResults,
    leader: &Standing,
) -> io::Result<()> {
    let name = results.unique_name(leader.entrant_index);
    let Estimate { value: elo, low, high } = leader.tally.elo();

    let took_every_point = elo.is_infinite();
    if took_every_point {
        writeln!(out, "Elo difference: {low:+.0} or more for {name}, at 95%")
    } else {
        writeln!(out, "Elo difference: {elo:+.0} for {name} ({low:+.0} to {high:+.0})")
    }
}

/// A `PairStyle` says how the crosstable shows one player's results against another.
#[derive(Clone, Copy)]
enum PairStyle {
    WinsDrawsLosses,
    PercentOfPoints,
}

impl PairStyle {
    const fn title(self) -> &'static str {
        match self {
            Self::WinsDrawsLosses => "Wins-draws-losses against",
            Self::PercentOfPoints => "Percent of points against",
        }
    }

    /// Returns the text for one pair, which is a dot if they played no game.
    fn describe(self, tally: EntrantTally) -> String {
        if tally.games() == 0 {
            return ".".into();
        }
        match self {
            Self::WinsDrawsLosses => format!("{}-{}-{}", tally.wins, tally.draws, tally.losses),
            Self::PercentOfPoints => {
                let score = tally.score().value;
                format!("{:.0}", 100.0 * score)
            }
        }
    }
}

/// Writes a table with a row for each player and a column for each opponent, both in order of rank.
fn write_crosstable(
    out: &mut impl Write,
    results: &MatchResults,
    standings: &[Standing],
) -> io::Result<()> {
    let style = if standings.len() <= MAX_PLAYERS_FOR_FULL_RESULTS {
        PairStyle::WinsDrawsLosses
    } else {
        PairStyle::PercentOfPoints
    };

    let mut headings = vec![style.title().to_string()];
    for rank in 1..=standings.len() {
        headings.push(rank.to_string());
    }

    let mut rows = vec![headings];
    for (players_ahead, standing) in standings.iter().enumerate() {
        let rank = players_ahead + 1;
        let name = results.unique_name(standing.entrant_index);

        let mut row = vec![format!("{rank:2} {name}")];
        for opponent in standings {
            let tally = results.crosstable.against(standing.entrant_index, opponent.entrant_index);
            row.push(style.describe(tally));
        }
        rows.push(row);
    }
    table::write_aligned(out, &rows, LEFT_ALIGNED_COLUMNS)
}

/// Warns if a player's games were mostly repeats, and names the player for whom the fewest count.
fn write_warning_of_repeats(
    out: &mut impl Write,
    results: &MatchResults,
    standings: &[Standing],
) -> io::Result<()> {
    let repeaters = standings.iter().filter(|standing| has_mostly_repeats(standing));
    let Some(worst) = repeaters.min_by_key(|standing| standing.tally.counted) else {
        return Ok(());
    };

    let name = results.unique_name(worst.entrant_index);
    let counted = worst.tally.counted;
    let games = worst.games;
    writeln!(
        out,
        "\nOnly {counted} of the {games} games of {name} count for its 95% interval, \
         because the rest repeated earlier games."
    )?;

    if let Some(option) = results.option_to_vary_games {
        writeln!(out, "To vary the games, add {option}.")?;
    }
    Ok(())
}

/// Returns whether no more than half of the games that a player did not forfeit count as evidence.
fn has_mostly_repeats(standing: &Standing) -> bool {
    let games_without_forfeit = standing.games - standing.tally.forfeits;
    standing.games > 0 && 2 * standing.tally.counted <= games_without_forfeit
}

/// Prints a line on standard error for each entrant and each kind of cause for which it forfeited.
fn report_forfeits(results: &MatchResults) {
    for group in results.forfeits.iter().sorted_by_key(|group| group.entrant_index) {
        let name = results.unique_name(group.entrant_index);
        let games = if group.count == 1 {
            format!("Game {}", group.first_game_number)
        } else {
            format!("{} games, starting with Game {}", group.count, group.first_game_number)
        };
        let cause = printable(&group.first_fault.to_string());
        let hint = move_time_hint(&group.first_fault);
        print_notice(format_args!("{name} forfeited {games}: {cause}{hint}"));
    }
}

/// Prints a line on standard error for each bot that passed its time limit by too little to forfeit.
fn report_slow_moves(results: &MatchResults) {
    for (entrant_index, entrant) in results.entrants.iter().enumerate() {
        let Player::Bot(bot) = &entrant.player else {
            continue;
        };
        let Some(time_limit) = bot.move_time() else {
            continue;
        };

        let limit_ms = time_limit.as_millis();
        let slowest_ms = results.slowest_moves[entrant_index].as_millis();
        if slowest_ms > limit_ms {
            let name = results.unique_name(entrant_index);
            print_notice(format_args!(
                "{name} took {slowest_ms} ms for a move, and its limit is {limit_ms} ms. This \
                 program allows a little extra time, but a stricter tournament would count that as \
                 a loss."
            ));
        }
    }
}
