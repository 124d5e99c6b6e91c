//! Playing by the Gomocup protocol. Our own marks are X.

use std::io::{self, Write};
use std::time::Instant;

use super::Thinker;
use super::settings::Settings;
use crate::cli::console::input_lines;
use crate::game::{BySide, Cell, Cells, Mark, Position, RuleFields, Rules};
use crate::players::bot::gomocup_lines::{command, numbers, point};
use crate::text::printable;

/// What follows `ERROR`.
type ErrorText = String;

struct Brain {
    thinker: Thinker,
    settings: Settings,
    /// Known from `START`.
    size: Option<(usize, usize)>,
    marks: BySide<Cells>,
    /// Between `BOARD` and `DONE`: whether all has been well so far.
    listing: Option<Result<(), ErrorText>>,
}

pub fn serve(thinker: Thinker) -> anyhow::Result<()> {
    let (settings, marks) = (Settings::default(), BySide::default());
    let mut brain = Brain { thinker, settings, size: None, marks, listing: None };
    let mut lines = input_lines();
    while let Some(line) = lines.next_filled()? {
        let answer = match line.text {
            Ok(text) if command(&text).0 == "END" => break,
            Ok(text) => brain.hear(&text),
            Err(too_long) => Err(too_long.to_string()),
        };
        match answer {
            Ok(None) => {}
            Ok(Some(answer)) => writeln!(io::stdout(), "{answer}")?,
            Err(refusal) => writeln!(io::stdout(), "ERROR {}", printable(&refusal))?,
        }
    }
    Ok(())
}

impl Brain {
    fn hear(&mut self, line: &str) -> Result<Option<String>, ErrorText> {
        let (word, rest) = command(line);
        if let Some(so_far) = self.listing.take() {
            if word == "DONE" {
                return so_far.and_then(|()| self.think()).map(Some);
            }
            self.listing = Some(so_far.and_then(|()| self.list(line)));
            return Ok(None);
        }
        let ok = |()| "OK".into();
        let answer = match &*word {
            "START" => self.start(numbers(rest).map(|[side]| [side, side])).map(ok),
            "RECTSTART" => self.start(numbers(rest)).map(ok),
            "RESTART" => self.clear().map(ok),
            "BEGIN" => self.think(),
            "TURN" => self.place(Mark::O, numbers(rest)).and_then(|()| self.think()),
            "PLAY" => {
                self.place(Mark::X, numbers(rest)).map(|()| rest.replace(char::is_whitespace, ""))
            }
            "TAKEBACK" => self.take_back(numbers(rest)).map(ok),
            "ABOUT" => Ok(format!(r#"name="tictactoe", version="{}""#, env!("CARGO_PKG_VERSION"))),
            "BOARD" => {
                self.listing = Some(self.clear());
                return Ok(None);
            }
            "INFO" => {
                self.settings.set(rest);
                return Ok(None);
            }
            _ => Ok("UNKNOWN command".into()),
        };
        answer.map(Some)
    }

    fn start(&mut self, size: Option<[i64; 2]>) -> Result<(), ErrorText> {
        let [width, height] = size
            .ok_or("give the board's size, as in START 15 or RECTSTART 7,5")?
            .map(|side| side.try_into().unwrap_or(0));
        Rules::new(RuleFields::of_size(width, height)).map_err(|error| error.to_string())?;
        self.size = Some((width, height));
        self.clear()
    }

    fn clear(&mut self) -> Result<(), ErrorText> {
        self.marks = BySide::default();
        self.rules().map(drop)
    }

    fn rules(&self) -> Result<Rules, ErrorText> {
        self.settings.rules(self.size.ok_or("START must come first")?)
    }

    fn cell(&self, point: Option<[i64; 2]>) -> Result<Cell, ErrorText> {
        let [column, row] = point.ok_or("a cell is two numbers, as in 7,7")?;
        self.rules()?.cell_from_top(column, row).ok_or(format!("{column},{row} is off the board"))
    }

    fn place(&mut self, mark: Mark, point: Option<[i64; 2]>) -> Result<(), ErrorText> {
        let cell = self.cell(point)?;
        if self.marks.iter().any(|marks| marks.contains(cell)) {
            return Err("that cell is taken".into());
        }
        self.marks[mark].insert(cell);
        Ok(())
    }

    fn list(&mut self, line: &str) -> Result<(), ErrorText> {
        match numbers(line) {
            Some([column, row, 1]) => self.place(Mark::X, Some([column, row])),
            Some([column, row, 2]) => self.place(Mark::O, Some([column, row])),
            _ => Err("each line under BOARD is X,Y,1 or X,Y,2".into()),
        }
    }

    fn take_back(&mut self, point: Option<[i64; 2]>) -> Result<(), ErrorText> {
        let cell = self.cell(point)?;
        let owner = Mark::BOTH.into_iter().find(|&mark| self.marks[mark].contains(cell));
        self.marks[owner.ok_or("that cell is free")?].remove(cell);
        Ok(())
    }

    fn think(&mut self) -> Result<String, ErrorText> {
        let (started, rules) = (Instant::now(), self.rules()?);
        let position = Position::unfinished(rules, self.marks, Mark::X);
        if position.free_count() == 0
            || Mark::BOTH.iter().any(|&mark| !position.in_lines(mark).is_empty())
        {
            return Err("the game is over".into());
        }
        let cell = self.thinker.choose(
            &position,
            self.settings.time_allowed(),
            self.settings.table_bytes(),
        );
        self.marks[Mark::X].insert(cell);
        self.settings.charge(started.elapsed());
        Ok(point(rules, cell))
    }
}
