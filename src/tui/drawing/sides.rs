//! What the screens call the two sides. Every screen asks here, so that they all agree.

use crate::coach::Perspective;
use crate::game::{BySide, Mark, Rules};
use crate::history::SavedGame;
use crate::play::{Author, Round, Series, Setup};
use crate::players::{Name, Player};

/// Who plays X and O in a game, and what their names are.
pub struct Sides {
    rules: Rules,
    players: BySide<Player>,
    names: BySide<Name>,
    /// The side of the person who reads the screen, if exactly one is theirs.
    you: Option<Mark>,
}

impl Sides {
    pub fn of_setup(setup: &Setup) -> Self {
        Self {
            rules: setup.rules,
            players: setup.players.clone(),
            names: setup.names.clone(),
            you: setup.own_side(),
        }
    }

    /// Returns the sides of a game from the history. One of them is "you" only if `person` played it.
    pub fn of_saved_game(saved: &SavedGame, person: &Name) -> Self {
        let you = if saved.is_played_by(person) { saved.players.own_side() } else { None };
        Self {
            rules: saved.game.rules(),
            players: saved.players.clone(),
            names: saved.names.clone(),
            you,
        }
    }

    /// Returns the sides while autoplay moves for the people.
    pub fn of_autoplay(setup: &Setup) -> Self {
        Self { players: setup.autoplay_players(), ..Self::without_people(setup) }
    }

    /// Returns the sides whose results a series' score holds. A person is named only if autoplay has no
    /// part in it.
    pub fn of_score(series: &Series) -> Self {
        if series.autoplayed_games() == 0 {
            Self::of_setup(&series.setup)
        } else if series.without_autoplay.games() == 0 {
            Self::of_autoplay(&series.setup)
        } else {
            Self::without_people(&series.setup)
        }
    }

    /// Returns the sides with no title for any that a person plays.
    fn without_people(setup: &Setup) -> Self {
        Self { names: BySide::default(), you: None, ..Self::of_setup(setup) }
    }

    /// Returns what a score or a list calls a side: a name, `you`, `friend`, or a computer's level.
    /// Returns `None` for any other person with no name.
    pub fn title(&self, mark: Mark) -> Option<String> {
        let name = self.names[mark].as_text();
        let is_you = self.you == Some(mark);

        match (&self.players[mark], name) {
            (Player::Human | Player::Remote, Some(name)) => Some(name.to_owned()),
            (Player::Human, None) if is_you => Some("you".to_owned()),
            (Player::Human, None) => None,
            (Player::Remote, None) => Some("friend".to_owned()),
            (computer, _) => Some(computer.to_string()),
        }
    }

    /// Returns both sides' titles, as in `you vs medium`. A side with no title is called X or O.
    pub fn versus(&self) -> String {
        let titles = Mark::BOTH.map(|mark| self.title(mark).unwrap_or(mark.to_string()));
        titles.join(" vs ")
    }

    /// Returns the perspective from which sentences about this game are written. It says which side
    /// is "you", and what the sides and the cells are called.
    pub fn perspective(&self) -> Perspective {
        Perspective {
            you: self.you,
            names: BySide::from_fn(|mark| self.names[mark].to_string()),
            ..Perspective::onlooker(self.rules.screen_labels())
        }
    }

    /// Returns the perspective from which the moves of a round are judged. If anybody else has moved for
    /// a person, the sides are only X and O, so that nobody is praised or blamed for those moves.
    pub fn perspective_on_moves(&self, round: &Round) -> Perspective {
        let sides = Author::of_players(&self.players, &self.names);
        if round.authors.are_the_people_of(&round.game, &sides) {
            self.perspective()
        } else {
            Perspective::onlooker(self.rules.screen_labels())
        }
    }
}
