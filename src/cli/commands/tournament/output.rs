//! The table of a match, best first.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::console::{table, write_json};
use crate::cli::options::TableFormat;
use crate::players::Player;
use crate::tournament::Standing;

const COLUMNS: &str = "player,games,wins,draws,losses,forfeits,score,low,high,entry,elo";

#[derive(Serialize)]
struct Row {
    player: String,
    games: u64,
    #[serde(flatten)]
    standing: Standing,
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
        let ([score, low, high], [elo, ..]) = (standing.score(), standing.elo());
        let elo = (players.len() == 2 && elo.is_finite()).then(|| elo.round() as i64);
        let (player, games) = (player.to_string(), standing.games());
        Row { player, games, standing, score, low, high, entry, elo }
    };
    let mut rows = Vec::from_iter((1..).zip(players.iter().zip(standings)).map(row));
    rows.sort_by(|a, b| b.score.total_cmp(&a.score));
    match format {
        TableFormat::Text => write_text(out, &rows),
        TableFormat::Json => rows.iter().try_for_each(|row| write_json(out, row)),
        TableFormat::Csv => table::write_csv(out, COLUMNS, rows),
    }
}

fn write_text(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let name = |row: &Row| match rows.iter().filter(|other| other.player == row.player).count() {
        1 => row.player.clone(),
        _ => format!("{} ({})", row.player, row.entry),
    };
    let header =
        ["Player", "Games", "Wins", "Draws", "Losses", "Forfeits", "Score", "95% interval"];
    let mut lines = vec![header.map(String::from).to_vec()];
    lines.extend(rows.iter().map(|row| {
        let Standing { wins, draws, losses, forfeits } = row.standing;
        let counts = [row.games, wins, draws, losses, forfeits].map(|count| count.to_string());
        let [score, low, high] =
            [row.score, row.low, row.high].map(|share| format!("{:.1}%", 100.0 * share));
        [&[name(row)][..], &counts, &[score, format!("{low} to {high:>6}")]].concat()
    }));
    table::write_aligned(out, &lines, 1)?;
    let [best, _] = rows else { return Ok(()) };
    let ([elo, low, high], name) = (best.standing.elo(), name(best));
    match best.games {
        0 => Ok(()),
        _ if elo.is_infinite() => {
            writeln!(out, "\nElo difference: {low:+.0} or more for {name}, at 95%")
        }
        _ => writeln!(out, "\nElo difference: {elo:+.0} for {name} ({low:+.0} to {high:+.0})"),
    }
}
