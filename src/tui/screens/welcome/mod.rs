//! The welcome screen: ways to start, and the settings for the next game.

mod menu;
mod next;
mod view;

use ratatui::layout::Rect;

use super::{Route, Screen, Start, Transition};
use crate::game::{Game, Mark};
use crate::history::SavedGame;
use crate::net::RemoteMatch;
use crate::play::Series;
use crate::players::Name;
use crate::tui::drawing::{Surface, fitting, sentence};
use crate::tui::input::keymap::{Binding, Hint};
use crate::tui::input::{Action, Context, Direction, keymap};
use crate::tui::model::{Answer, Job, MatchOffer, Run, Session};
use menu::{Row, Unfolded};

pub struct WelcomeScreen {
    resume: Resume,
    focus: Row,
    /// Whether a key has been pressed, after which the focus never moves by itself.
    touched: bool,
    unfolded: Unfolded,
    /// The name that is being typed, and its side.
    typing: Option<(Mark, String)>,
}

/// The game that Resume goes on with.
enum Resume {
    /// It waits under this screen.
    Behind(Game),
    Saved(SavedGame),
    /// With its series, for the row's words.
    RemoteMatch(Box<(RemoteMatch, Series)>),
    /// There is none at the end of the history, and the rest is being read.
    Searching,
    Nothing,
}

impl WelcomeScreen {
    pub fn new(behind: Option<Game>, session: &Session) -> Self {
        let (saves, last) = (&session.saves, session.saves.unfinished.last());
        let sitting = saves.remote_matches.first().filter(|_| match saves.match_offer {
            MatchOffer::NotOffered => false,
            MatchOffer::PlayedLast => true,
            MatchOffer::PlayedEarlier => last.is_none_or(SavedGame::is_between_machines),
        });
        let resume = match (
            behind,
            sitting.and_then(|sitting| Some((sitting.clone(), sitting.series()?))),
            last,
        ) {
            (Some(game), ..) => Resume::Behind(game),
            (None, Some(sitting), _) => Resume::RemoteMatch(sitting.into()),
            (None, None, Some(saved)) => Resume::Saved(saved.clone()),
            (None, None, None) if saves.keeps_history => Resume::Searching,
            (None, None, None) => Resume::Nothing,
        };
        let focus = match resume {
            Resume::Behind(_) | Resume::Saved(_) => Row::Resume,
            Resume::RemoteMatch(_) if saves.match_offer == MatchOffer::PlayedLast => Row::Resume,
            // The way to play that suits the players, so that Enter keeps them.
            _ => [Row::Watch, Row::PlayComputer, Row::TwoPlayers][session.settings.setup.people()],
        };
        let unfolded = Unfolded::for_rules(session.settings.setup.rules);
        Self { resume, focus, touched: false, unfolded, typing: None }
    }

    /// What the row Resume says of its game, if it has one.
    fn resume_note(&self) -> Option<String> {
        let (game, how) = match &self.resume {
            Resume::Saved(saved) if saved.is_between_machines() => {
                (&saved.game, "At one keyboard: ".into())
            }
            Resume::Behind(game) | Resume::Saved(SavedGame { game, .. }) => (game, String::new()),
            Resume::RemoteMatch(sitting) => {
                let Series { round, setup, .. } = &sitting.1;
                let friend = setup.friend().and_then(|side| setup.names[side].get());
                (&round.game, format!("With {}: ", friend.unwrap_or("your friend")))
            }
            Resume::Searching | Resume::Nothing => return None,
        };
        let rules = game.rules();
        let when = game
            .outcome()
            .map_or(format!("at move {}", game.moves().len() + 1), |_| "between games".into());
        Some(fitting(
            [
                format!("{how}{rules}, {when}"),
                format!("{how}{rules}"),
                format!("{how}{}", rules.board_word()),
            ],
            38,
        ))
    }

    fn rows(&self, session: &Session) -> Vec<Row> {
        let resume = self.resume_note().map(|_| Row::Resume);
        resume.into_iter().chain(Row::all(session.settings.setup.rules, self.unfolded)).collect()
    }

    fn start(&self, row: Row, session: &mut Session) -> Transition {
        if session.settings.setup.people() == 1 {
            session.settings.person_and_computer = session.settings.setup.players.clone();
        }
        let setup = row.setup(session);
        let start = match (row, &self.resume) {
            (Row::Resume, Resume::Saved(saved)) => Start::Resume(saved.clone().into()),
            (Row::Resume, Resume::RemoteMatch(sitting)) => {
                Start::ResumeRemoteMatch(sitting.0.clone().into())
            }
            (Row::Resume, _) => return Transition::Close,
            (Row::Puzzles, _) => return Transition::Open(Route::Puzzles),
            (Row::Learn, _) => return Transition::Open(Route::Learn(None)),
            (Row::TwoMachines, _) => return Transition::Replace(Route::Lobby(None)),
            (Row::Watch, _) => Start::New(setup, Some(Run::ONE)),
            (Row::Ultimate, _) => Start::New(setup, None),
            _ => {
                session.settings.setup.players = setup.players.clone();
                Start::New(setup, None)
            }
        };
        Transition::Replace(Route::Game(start))
    }

    fn change(&mut self, row: Row, way: Direction, session: &mut Session) {
        self.focus = row;
        match row {
            Row::Name(mark) => self.begin_typing(mark, session),
            _ => row.adjust(way, &mut self.unfolded, session),
        }
    }

    fn begin_typing(&mut self, mark: Mark, session: &Session) {
        (self.focus, self.unfolded.more) = (Row::Name(mark), true);
        self.typing = Some((mark, session.settings.setup.names[mark].to_string()));
    }

    /// X's name is followed by O's, and that by the way to start which suits them.
    fn type_name(&mut self, action: Action, session: &mut Session) {
        let Some((mark, mut typed)) = self.typing.take() else { return };
        let names = &mut session.settings.setup.names;
        match action {
            Action::Back => return,
            Action::Confirm => {
                names[mark] = typed.into();
                if mark == Mark::X {
                    return self.begin_typing(Mark::O, session);
                }
                self.focus =
                    if names[mark].is_empty() { Row::PlayComputer } else { Row::TwoPlayers };
                self.unfolded.more = Unfolded::for_rules(session.settings.setup.rules).more;
                return;
            }
            Action::Erase => _ = typed.pop(),
            Action::Type(' ') if typed.is_empty() || typed.ends_with(' ') => {}
            Action::Type(character) => match format!("{typed}{character}").parse::<Name>() {
                Ok(_) => typed.push(character),
                Err(why) => session.warn(sentence(why)),
            },
            _ => {}
        }
        self.typing = Some((mark, typed));
    }
}

impl Screen for WelcomeScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        self.touched = true;
        if self.typing.is_some() {
            self.type_name(action, session);
            return Transition::Stay;
        }
        match action {
            Action::Move(way) if way.is_vertical() => {
                self.focus = way.cycle(&self.rows(session), &self.focus)
            }
            Action::Move(way) => self.change(self.focus, way, session),
            Action::Pick(index, way) => match self.rows(session).get(index) {
                Some(&row) if row.is_setting() => self.change(row, way, session),
                Some(&row) => return self.start(row, session),
                None => {}
            },
            Action::Confirm if matches!(self.focus, Row::More | Row::Name(_)) => {
                self.change(self.focus, Direction::Right, session)
            }
            Action::Confirm => return self.start(self.focus, session),
            Action::Names => self.begin_typing(Mark::X, session),
            Action::Continuous => {
                let start = Start::New(Row::Watch.setup(session), Some(Run::Endless));
                return Transition::Replace(Route::Game(start));
            }
            Action::Scores => {
                // With no score to show, the scores are about the players that are chosen here.
                if session.scored.series.score.games() == 0
                    && !matches!(self.resume, Resume::Behind(_))
                {
                    session
                        .scored
                        .go_on_under(&session.settings.setup.clone().naming_only_people());
                }
                return Transition::Open(Route::Scores);
            }
            _ => {
                let is_picked =
                    |row: &Row| row.shortcut().and_then(Binding::only_action) == Some(action);
                if let Some(row) = self.rows(session).into_iter().find(is_picked) {
                    return self.start(row, session);
                }
            }
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let item = |row: Row| {
            let (name, mut value, mut note) = row.words(self.unfolded, session);
            if let Some((_, typed)) = self.typing.as_ref().filter(|_| row == self.focus) {
                (value, note) = (format!("{typed}_"), "Type it, then press Enter".into());
            }
            if row == Row::Resume {
                note = self.resume_note().unwrap_or(note);
            }
            view::Item { row, name, value, note }
        };
        let items = Vec::from_iter(self.rows(session).into_iter().map(item));
        view::draw(surface, area, &items, self.focus);
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        if self.typing.is_some() {
            return vec![(keymap::ENTER, "done"), (keymap::BACK, "cancel")];
        }
        vec![(keymap::ENTER, "start"), (keymap::ARROWS, "pick"), (keymap::SCORES, "scores")]
    }

    fn context(&self, _: &Session) -> Context {
        if self.typing.is_some() { Context::Typing } else { Context::Welcome }
    }

    fn job(&self, session: &Session) -> Option<Job> {
        let search = matches!(self.resume, Resume::Searching)
            .then_some(Job::HistorySummary { games_saved: session.saves.games_saved });
        search.or_else(|| session.job_for_achievements(session.settings.setup.rules))
    }

    fn answer(&mut self, answer: Answer, _: &mut Session) {
        let Answer::HistorySummary(archive) = answer else { return };
        let mut games = archive.games.into_iter().map(|entry| entry.saved);
        let unfinished = games.find(|saved| saved.game.outcome().is_none());
        if unfinished.is_some() && !self.touched {
            self.focus = Row::Resume;
        }
        self.resume = unfinished.map_or(Resume::Nothing, Resume::Saved);
    }
}
