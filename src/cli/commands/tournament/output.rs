//! The table of a match, best first.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::console::{table, write_json};
use crate::cli::options::TableFormat;
use crate::players::Player;
use crate::tournament::Standing;

#[derive(Serialize)]
struct Row {
    player: String,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    forfeits: u64,
    score: f64,
    low: f64,
    high: f64,
    /// Its place on the command line, from 1, which tells two copies of one player apart.
    entry: usize,
    /// Against the other of two players, unless one took every point.
    elo: Option<i64>,
}

pub fn write(
    out: &mut impl Write,
    format: TableFormat,
    players: &[Player],
    standings: &[Standing],
) -> io::Result<()> {
    let row = |(entry, (player, &standing)): (usize, (&Player, &Standing))| {
        let (Standing { wins, draws, losses, forfeits }, [score, low, high]) =
            (standing, standing.score());
        let elo = Some(standing.elo()[0])
            .filter(|elo| players.len() == 2 && elo.is_finite())
            .map(|elo| elo.round() as i64);
        Row {
            player: player.to_string(),
            games: standing.games(),
            wins,
            draws,
            losses,
            forfeits,
            score,
            low,
            high,
            entry,
            elo,
        }
    };
    let mut rows = Vec::from_iter((1..).zip(players.iter().zip(standings)).map(row));
    rows.sort_by(|a, b| b.score.total_cmp(&a.score));
    match format {
        TableFormat::Text => write_text(out, &rows, standings),
        TableFormat::Json => rows.iter().try_for_each(|row| write_json(out, row)),
        TableFormat::Csv => table::write_csv(
            out,
            "player,games,wins,draws,losses,forfeits,score,low,high,entry,elo",
            rows,
        ),
    }
}

fn write_text(out: &mut impl Write, rows: &[Row], standings: &[Standing]) -> io::Result<()> {
    let name = |row: &Row| match rows.iter().filter(|other| other.player == row.player).count() {
        1 => row.player.clone(),
        _ => format!("{} ({})", row.player, row.entry),
    };
    let header =
        ["Player", "Games", "Wins", "Draws", "Losses", "Forfeits", "Score", "95% interval"];
    let mut lines = vec![header.map(String::from).to_vec()];
    lines.extend(rows.iter().map(|row| {
        let counts = [row.games, row.wins, row.draws, row.losses, row.forfeits]
            .map(|count| count.to_string());
        let [score, low, high] =
            [row.score, row.low, row.high].map(|share| format!("{:.1}%", 100.0 * share));
        [name(row)]
            .into_iter()
            .chain(counts)
            .chain([score, format!("{low} to {high:>6}")])
            .collect()
    }));
    table::write_aligned(out, &lines, 1)?;
    let [best, _] = rows else { return Ok(()) };
    match standings[best.entry - 1].elo() {
        _ if best.games == 0 => Ok(()),
        [elo, low, _] if elo.is_infinite() => {
            writeln!(out, "\nElo difference: {low:+.0} or more for {}, at 95%", name(best))
        }
        [elo, low, high] => writeln!(
            out,
            "\nElo difference: {elo:+.0} for {} ({low:+.0} to {high:+.0})",
            name(best)
        ),
    }
}
