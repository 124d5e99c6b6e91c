//! The move log: each game's heading, its numbered moves with their mistakes, and its result.

use ratatui::prelude::*;

use super::ScrollState;
use crate::coach::Mistake;
use crate::game::{Game, Labels};
use crate::tui::drawing::{fitting, theme};

pub struct LoggedGame<'a> {
    pub number: u64,
    pub practice: bool,
    pub tossed: bool,
    pub game: &'a Game,
    pub mistakes: &'a [Mistake],
}

pub struct MoveLog<'a> {
    /// The last is the one on the board.
    pub games: Vec<LoggedGame<'a>>,
    /// How many of its moves the board shows.
    pub ply: usize,
    pub labels: Labels,
}

impl StatefulWidget for MoveLog<'_> {
    type State = ScrollState;

    fn render(self, area: Rect, buffer: &mut Buffer, state: &mut ScrollState) {
        let mut count = 0;
        let headings = Vec::from_iter(self.games.iter().map(|logged| {
            count += logged.lines();
            count - logged.lines()
        }));
        let Some(&last_heading) = headings.last() else { return };
        let on_board = last_heading + self.ply;
        state.render(area, buffer, count, Some(on_board), |index| {
            let at = headings.partition_point(|&heading| heading <= index) - 1;
            self.games[at].line(index - headings[at], self.labels, area.width, index == on_board)
        });
    }
}

impl LoggedGame<'_> {
    /// A heading, the moves, and the result once there is one.
    fn lines(&self) -> usize {
        1 + self.game.moves().len() + usize::from(self.game.outcome().is_some())
    }

    fn line(&self, index: usize, labels: Labels, width: u16, on_board: bool) -> Line<'static> {
        // The scrollbar has the last column.
        let width = width.saturating_sub(1);
        match (index.checked_sub(1), self.game.outcome()) {
            (None, _) => self.heading(width),
            (Some(ply), Some(outcome)) if ply == self.game.moves().len() => {
                Line::styled(format!("     {outcome}"), theme::outcome(outcome).bold())
            }
            (Some(ply), _) => self.move_line(ply, labels, width, on_board),
        }
    }

    fn heading(&self, width: u16) -> Line<'static> {
        let title = if self.practice { "Practice".into() } else { format!("Game {}", self.number) };
        let first = self.game.first();
        let start = if self.tossed { "won the toss" } else { "starts" };
        let spellings =
            [format!("{title}: {first} {start}"), format!("{title}: {first} first"), title];
        Line::styled(fitting(spellings, width), theme::STRONG)
    }

    fn move_line(&self, ply: usize, labels: Labels, width: u16, on_board: bool) -> Line<'static> {
        let digits = if self.game.rules().cell_count() < 100 { 2 } else { 3 };
        let (pointer, style) = if on_board { ('▸', theme::STRONG) } else { (' ', theme::FAINT) };
        let mut line = Line::from(vec![
            Span::styled(format!("{pointer}{:digits$}. ", ply + 1), style),
            theme::mark_span(self.game.mover(ply)),
            format!(" {:4}", labels.of(self.game.moves()[ply])).into(),
        ]);
        if let Some(mistake) = self.mistakes.iter().find(|mistake| mistake.ply == ply) {
            let had = mistake.had.word();
            let spellings = match mistake.sign() {
                "??" => [format!("?? threw away a {had}"), format!("?? lost a {had}"), "??".into()],
                _ => ["? looks much worse", "? looks worse", "?"].map(String::from),
            };
            let room = width.saturating_sub(line.width() as u16);
            line.push_span(Span::styled(fitting(spellings, room), theme::WARNING.not_bold()));
        }
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::game::testing::game;
    use crate::tui::input::Scroll;
    use crate::tui::widgets::drawn;

    #[test]
    fn it_follows_the_game_until_it_is_scrolled_and_again_once_it_is_back_at_the_end() {
        let game = game(Rules::CLASSIC, &[0, 3, 1, 4, 2]);
        let top_line = |state: &mut ScrollState, games| {
            let logged = |number| LoggedGame {
                number,
                practice: false,
                tossed: false,
                game: &game,
                mistakes: &[],
            };
            let games = (1..=games).map(logged).collect();
            let log = MoveLog { games, ply: 5, labels: Labels::Numbers };
            drawn(20, 7, |area, buffer| log.render(area, buffer, state))[0][..6].to_owned()
        };
        let mut state = ScrollState::default();
        assert_eq!(top_line(&mut state, 3), "Game 3");
        state.scroll(Scroll::Lines(-7));
        assert_eq!(top_line(&mut state, 4), "Game 2");
        state.scroll(Scroll::Pages(9));
        assert_eq!([4, 5].map(|games| top_line(&mut state, games)), ["Game 4", "Game 5"]);
    }
}
