//! What the prompt suggests after a game, which one key accepts.

use crate::coach::Lesson;
use crate::engine::Level;
use crate::game::Mark;
use crate::play::{Series, Setup};
use crate::players::Player;
use crate::tui::model::Session;
use crate::tui::screens::{Route, Start, Transition};

const WINS_TO_MOVE_UP: u64 = 3;

#[derive(Clone, Copy)]
pub enum Suggestion {
    /// The one that a loss calls for.
    Lesson(&'static Lesson),
    /// For this side, after so many wins in a row over it.
    Level(Level, Mark, u64),
}

impl Suggestion {
    pub fn after(Series { round, setup, score, .. }: &Series) -> Option<Self> {
        let (game, you) = (&round.game, setup.own_side().filter(|_| !round.autoplayed)?);
        if game.outcome()?.winner()? != you {
            let mistake = round.review.as_ref()?.turning_point(game)?;
            return Lesson::against(&game.position_at(mistake.ply)).map(Self::Lesson);
        }
        let ((_, wins), next) = (score.streak()?, setup.players[you.other()].level()?.stronger()?);
        (wins >= WINS_TO_MOVE_UP && !round.practice).then_some(Self::Level(next, you.other(), wins))
    }

    pub fn words(self) -> String {
        match self {
            Self::Lesson(lesson) => format!("Press s for the lesson \"{}\".", lesson.title),
            Self::Level(level, _, wins) => {
                format!("{wins} wins in a row! Press s to play {}.", level.into_str())
            }
        }
    }

    /// For the footer.
    pub const fn word(self) -> &'static str {
        if matches!(self, Self::Lesson(_)) { "lesson" } else { "next level" }
    }

    pub fn accept(self, mut setup: Setup, session: &mut Session) -> Transition {
        match self {
            Self::Lesson(lesson) => Transition::Open(Route::Learn(Some(lesson))),
            Self::Level(level, side, _) => {
                setup.players[side] = Player::Computer(level);
                session.settings.setup.players = setup.players.clone();
                Transition::Replace(Route::Game(Start::New(setup, None)))
            }
        }
    }
}
