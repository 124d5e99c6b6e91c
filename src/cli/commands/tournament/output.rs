//! The results of a match: its table, best first, who beat whom, and the forfeits.

use std::io::{self, Write};
use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use crate::cli::console::{notice, table, write_json};
use crate::cli::options::{Entrant, TableFormat, remedy};
use crate::players::{BotFault, Player};
use crate::text::printable;
use crate::tournament::{Crosstable, Encounter, EntrantTally, Openings};

const COLUMNS: &str = "player,games,wins,draws,losses,forfeits,score,low,high,entry,elo,rating,distinct,slowest_ms,counted";
/// With more players than this, a pair's result is shown as a percentage.
const MOST_IN_FULL: usize = 8;

pub struct Results {
    entrants: Vec<Entrant>,
    table: Crosstable,
    forfeits: Vec<Forfeited>,
    /// Each entry's longest move, other than its first in a game.
    slowest: Vec<Duration>,
    /// An option that was not given, and would be accepted.
    way_to_vary: Option<&'static str>,
}

/// The games that one entry forfeited for one kind of cause.
struct Forfeited {
    entry: usize,
    count: u64,
    first_game: u64,
    first_fault: BotFault,
}

#[derive(Serialize)]
struct Row {
    player: String,
    games: u64,
    #[serde(flatten)]
    tally: EntrantTally,
    score: f64,
    low: f64,
    high: f64,
    /// Its place on the command line, from 1, which tells two copies of one player apart.
    entry: usize,
    /// Against the other of two players, unless one took every point.
    elo: Option<i64>,
    rating: i64,
    slowest_ms: Option<u64>,

    against: Vec<Against>,
}

#[derive(Serialize)]
struct Against {
    entry: usize,
    wins: u64,
    draws: u64,
    losses: u64,
}

impl Results {
    pub fn new(entrants: Vec<Entrant>, openings: &Openings) -> Self {
        let given = openings.given.iter().any(|game| !game.moves().is_empty());
        let way_to_vary = match openings.given[0].rules().is_ultimate() {
            _ if given || openings.random_moves > 0 => None,
            true => Some("--random-moves 1, if each bot reads the list of legal moves"),
            false => Some("--random-moves 2"),
        };
        let (table, slowest) =
            (Crosstable::new(entrants.len()), vec![Duration::ZERO; entrants.len()]);
        Self { table, entrants, forfeits: Vec::new(), slowest, way_to_vary }
    }

    /// `number` is what messages call the game.
    pub fn record(&mut self, encounter: &Encounter, number: u64) {
        self.table.record(encounter);
        for (&entry, &time) in encounter.entries.iter().zip(encounter.slowest.iter()) {
            self.slowest[entry] = self.slowest[entry].max(time);
        }
        for (&entry, fault) in encounter.entries.iter().zip(encounter.faults.iter()) {
            let Some(fault) = fault else { continue };
            match self
                .forfeits
                .iter_mut()
                .find(|old| old.entry == entry && old.first_fault.is_like(fault))
            {
                Some(old) => old.count += 1,
                None => self.forfeits.push(Forfeited {
                    entry,
                    count: 1,
                    first_game: number,
                    first_fault: fault.clone(),
                }),
            }
        }
    }

    pub fn write(&self, out: &mut impl Write, format: TableFormat) -> io::Result<()> {
        let rows = self
            .table
            .ratings()
            .into_iter()
            .enumerate()
            .map(|(entry, rating)| self.row(entry, rating));
        let rows = rows.sorted_by(|a, b| b.score.total_cmp(&a.score)).collect_vec();
        match format {
            TableFormat::Text => self.write_text(out, &rows)?,
            TableFormat::Json => rows.iter().try_for_each(|row| write_json(out, row))?,
            TableFormat::Csv => table::write_csv(out, COLUMNS, &rows)?,
        }
        for Forfeited { entry, count, first_game, first_fault } in
            self.forfeits.iter().sorted_by_key(|forfeited| forfeited.entry)
        {
            let games = if *count == 1 { String::new() } else { format!("{count} games, first ") };
            let cause = printable(&first_fault.to_string()) + remedy(first_fault);
            notice(format_args!(
                "{} forfeited {games}Game {first_game}: {cause}",
                self.name(*entry)
            ));
        }
        for (entry, slowest) in self.slowest.iter().map(Duration::as_millis).enumerate() {
            if let Player::Bot(bot) = &self.entrants[entry].player
                && let Some(limit) = bot.move_time().map(|time| time.as_millis())
                && slowest > limit
            {
                notice(format_args!(
                    "{} took {slowest} ms for a move, over its {limit} ms. That is within our margin, but a \
                     stricter referee would call it a loss.",
                    self.name(entry)
                ));
            }
        }
        Ok(())
    }

    fn row(&self, entry: usize, rating: f64) -> Row {
        let tally = self.table.total(entry);
        let ([score, low, high], [elo, ..]) = (tally.score(), tally.elo());
        let elo = (self.entrants.len() == 2 && elo.is_finite()).then(|| elo.round() as i64);
        let against = (0..self.entrants.len()).filter(|&other| other != entry).map(|other| {
            let EntrantTally { wins, draws, losses, .. } = self.table.against(entry, other);
            Against { entry: other + 1, wins, draws, losses }
        });
        let (player, games, rating) =
            (self.entrants[entry].name.clone(), tally.games(), rating.round() as i64);
        Row {
            player,
            games,
            tally,
            score,
            low,
            high,
            entry: entry + 1,
            elo,
            rating,
            slowest_ms: self.entrants[entry]
                .player
                .is_bot()
                .then(|| self.slowest[entry].as_millis() as u64),
            against: against.collect(),
        }
    }

    fn name(&self, entry: usize) -> String {
        let name = &self.entrants[entry].name;
        let is_shared = self.entrants.iter().filter(|other| other.name == *name).count() > 1;
        if is_shared { format!("{name} ({})", entry + 1) } else { name.clone() }
    }

    fn write_text(&self, out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
        let header = [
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
        let mut lines = vec![header.map(String::from).to_vec()];
        lines.extend(rows.iter().map(|row| {
            let EntrantTally { wins, draws, losses, forfeits, .. } = row.tally;
            let counts = [row.games, wins, draws, losses, forfeits].map(|count| count.to_string());
            let [score, low, high] =
                [row.score, row.low, row.high].map(|share| format!("{:.1}%", 100.0 * share));
            let shares = [score, format!("{low} to {high:>6}"), format!("{:+}", row.rating)];
            [&[self.name(row.entry - 1)][..], &counts, &shares].concat()
        }));
        table::write_aligned(out, &lines, 1)?;
        let ([elo, low, high], name) = (rows[0].tally.elo(), self.name(rows[0].entry - 1));
        match rows.len() {
            _ if rows[0].score == 0.0 => {}
            2 if elo.is_infinite() => {
                writeln!(out, "\nElo difference: {low:+.0} or more for {name}, at 95%")?
            }
            2 => writeln!(out, "\nElo difference: {elo:+.0} for {name} ({low:+.0} to {high:+.0})")?,
            _ => self.write_pairs(out, rows)?,
        }
        let repeats = rows
            .iter()
            .filter(|row| 2 * row.tally.counted <= row.games - row.tally.forfeits && row.games > 0);
        if let Some(row) = repeats.min_by_key(|row| row.tally.counted) {
            let (name, counted) = (self.name(row.entry - 1), row.tally.counted);
            writeln!(
                out,
                "\nOnly {counted} of the {} games of {name} count for its interval. The rest were repeats.",
                row.games
            )?;
            self.way_to_vary
                .iter()
                .try_for_each(|way| writeln!(out, "To vary the games, add {way}."))?;
        }
        Ok(())
    }

    fn write_pairs(&self, out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
        let in_full = rows.len() <= MOST_IN_FULL;
        let title = if in_full { "Wins-draws-losses against" } else { "Percent of points against" };
        let mut lines = vec![
            [title.into()]
                .into_iter()
                .chain((1..=rows.len()).map(|rank| rank.to_string()))
                .collect_vec(),
        ];
        for (rank, row) in (1..).zip(rows) {
            let result = |other: &Row| match self.table.against(row.entry - 1, other.entry - 1) {
                tally if tally.games() == 0 => ".".into(),
                EntrantTally { wins, draws, losses, .. } if in_full => {
                    format!("{wins}-{draws}-{losses}")
                }
                tally => format!("{:.0}", 100.0 * tally.score()[0]),
            };
            lines.push(
                [format!("{rank:2} {}", self.name(row.entry - 1))]
                    .into_iter()
                    .chain(rows.iter().map(result))
                    .collect(),
            );
        }
        writeln!(out)?;
        table::write_aligned(out, &lines, 1)
    }
}
