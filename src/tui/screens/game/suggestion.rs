//! What the prompt suggests after a game, which one key accepts.

use crate::coach::Lesson;
use crate::engine::Level;
use crate::game::Mark;
use crate::play::{Round, Series, Setup};
use crate::players::Player;
use crate::tui::model::Session;
use crate::tui::screens::{Route, Start, Transition};

/// After so many wins in a row, the next level is suggested.
const WINS_TO_MOVE_UP: u64 = 3;

#[derive(Clone, Copy)]
pub enum Suggestion {
    /// The lesson that would have prevented the loss.
    Lesson(&'static Lesson),
    NextLevel {
        level: Level,
        computer_side: Mark,
        wins_in_a_row: u64,
    },
}

impl Suggestion {
    /// Returns the suggestion for the one person who has just won or lost the series' game.
    pub fn after(series: &Series) -> Option<Self> {
        let Series { round, setup, .. } = series;
        if !round.authors.are_the_people_of(&round.game, &setup.authors()) {
            return None;
        }
        let own_side = setup.own_side()?;
        let winner = round.game.outcome()?.winner()?;
        if winner == own_side {
            Self::after_win(series, own_side.other())
        } else {
            Self::after_loss(round)
        }
    }

    fn after_loss(round: &Round) -> Option<Self> {
        let review = round.review.as_ref()?;
        let mistake = review.turning_point()?;
        let lesson = Lesson::for_mistake_in(&round.game.position_at(mistake.ply))?;
        Some(Self::Lesson(lesson))
    }

    fn after_win(series: &Series, computer_side: Mark) -> Option<Self> {
        let wins_in_a_row = series.own_wins_in_a_row;
        if wins_in_a_row < WINS_TO_MOVE_UP || series.round.is_practice {
            return None;
        }
        let beaten = series.setup.players[computer_side].level()?;
        Some(Self::NextLevel { level: beaten.stronger()?, computer_side, wins_in_a_row })
    }

    pub fn sentence(self) -> String {
        match self {
            Self::Lesson(lesson) => format!("Press s for a lesson on {}.", lesson.topic),
            Self::NextLevel { level, wins_in_a_row, .. } => {
                format!("{wins_in_a_row} wins in a row! Press s to play {}.", level.into_str())
            }
        }
    }

    pub const fn footer_word(self) -> &'static str {
        match self {
            Self::Lesson(_) => "lesson",
            Self::NextLevel { .. } => "next level",
        }
    }

    /// Opens the lesson, or starts a game under `setup` against the next level.
    pub fn accept(self, mut setup: Setup, session: &mut Session) -> Transition {
        match self {
            Self::Lesson(lesson) => Transition::Open(Route::Learn(Some(lesson))),
            Self::NextLevel { level, computer_side, .. } => {
                setup.players[computer_side] = Player::Computer(level);
                session.settings.setup.players = setup.players.clone();
                Transition::Replace(Route::Game(Start::New { setup, autoplay: None }))
            }
        }
    }
}
