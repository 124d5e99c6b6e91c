//! The welcome screen. It is a menu of the ways to start, followed by the settings for the next game.

mod resume;
mod settings;
mod view;
mod ways_to_start;

use ratatui::layout::Rect;

use super::{Route, Screen, Start, Transition};
use crate::game::{Game, Mark};
use crate::play::Setup;
use crate::players::Name;
use crate::tui::drawing::{Surface, as_sentence};
use crate::tui::input::{Action, Context, Direction, Hint, keymap};
use crate::tui::model::{Answer, Job, Run, Session};
use resume::{ResumableGame, Resumables};
use settings::{Setting, Unfolded};
use ways_to_start::WayToStart;

pub struct WelcomeScreen {
    resumables: Resumables,
    /// The row that the keys act on.
    focus: MenuRow,
    /// Whether the person has pressed a key or clicked. After that, the focus never moves by itself.
    has_had_input: bool,
    unfolded: Unfolded,
    /// The name that is being typed. While there is one, it gets every key.
    typed_name: Option<TypedName>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MenuRow {
    Start(WayToStart),
    Setting(Setting),
}

/// What a row of the menu says.
struct RowText {
    name: String,
    /// The present value of a setting. It is empty for a way to start.
    value: String,
    /// A few words that explain the row or its value.
    note: String,
}

impl RowText {
    fn way_to_start(name: &str, note: String) -> Self {
        Self { name: name.into(), value: String::new(), note }
    }
}

struct TypedName {
    side: Mark,
    text: String,
}

impl TypedName {
    /// Adds a character, or warns if a name cannot hold it. A space is taken only after a word.
    fn push(&mut self, character: char, session: &mut Session) {
        let is_after_a_word = !self.text.is_empty() && !self.text.ends_with(' ');
        if character == ' ' && !is_after_a_word {
            return;
        }
        let longer = format!("{}{character}", self.text);
        match longer.parse::<Name>() {
            Ok(_) => self.text = longer,
            Err(why) => session.warn(as_sentence(why)),
        }
    }
}

impl WelcomeScreen {
    /// `game_behind` is the game that waits under this screen, if the screen was opened from one.
    pub fn new(game_behind: Option<Game>, session: &Session) -> Self {
        let setup = &session.settings.setup;
        let resumables = Resumables::find(game_behind, session);
        let first_way =
            resumables.first_focus(session).unwrap_or(WayToStart::that_keeps_players_of(setup));
        Self {
            resumables,
            focus: MenuRow::Start(first_way),
            has_had_input: false,
            unfolded: Unfolded::for_rules(setup.rules),
            typed_name: None,
        }
    }

    fn ways_to_start(&self) -> Vec<WayToStart> {
        let mut ways = self.resumables.ways();
        ways.extend(WayToStart::ALWAYS_OFFERED);
        ways
    }

    /// Returns the rows of the menu, from the top.
    fn rows(&self, session: &Session) -> Vec<MenuRow> {
        let settings = Setting::in_view(session.settings.setup.rules, self.unfolded);
        let mut rows: Vec<MenuRow> = self.ways_to_start().into_iter().map(MenuRow::Start).collect();
        rows.extend(settings.into_iter().map(MenuRow::Setting));
        rows
    }

    fn row_text(&self, row: MenuRow, session: &Session) -> RowText {
        let mut text = match row {
            MenuRow::Start(way) => way.text(&self.resumables, session),
            MenuRow::Setting(setting) => setting.text(self.unfolded, session),
        };
        if let Some(typed_name) = &self.typed_name
            && row == self.focus
        {
            text.value = format!("{}_", typed_name.text);
            text.note = "Type it, then press Enter".into();
        }
        text
    }

    /// Returns the key that takes a row. Of several rows that resume, only the first has one.
    fn shortcut_label(&self, row: MenuRow) -> Option<&'static str> {
        let MenuRow::Start(way) = row else { return None };
        let is_later_resume_row = self.resumables.ways().iter().skip(1).any(|later| *later == way);
        if is_later_resume_row { None } else { Some(way.shortcut().label) }
    }

    /// Handles Enter. On most settings it starts a game with the settings as they stand.
    fn confirm(&mut self, session: &mut Session) -> Transition {
        match self.focus {
            MenuRow::Start(way) => self.start(way, session),
            MenuRow::Setting(setting @ (Setting::More | Setting::Name(_))) => {
                self.change_setting(setting, Direction::Right, session);
                Transition::Stay
            }
            MenuRow::Setting(_) => {
                remember_person_and_computer(session);
                let setup = ways_to_start::chosen_setup(session);
                start_and_keep_players(setup, session)
            }
        }
    }

    /// Handles a click on the row with this index.
    fn click(&mut self, index: usize, direction: Direction, session: &mut Session) -> Transition {
        match self.rows(session).get(index) {
            Some(&MenuRow::Start(way)) => return self.start(way, session),
            Some(&MenuRow::Setting(setting)) => self.change_setting(setting, direction, session),
            None => {}
        }
        Transition::Stay
    }

    /// Takes the first way to start whose key gave this action, if the menu offers one.
    fn start_by_shortcut(&self, action: Action, session: &mut Session) -> Transition {
        for way in self.ways_to_start() {
            if way.shortcut().only_action() == Some(action) {
                return self.start(way, session);
            }
        }
        Transition::Stay
    }

    fn start(&self, way: WayToStart, session: &mut Session) -> Transition {
        remember_person_and_computer(session);
        match way {
            WayToStart::ResumeGame => self.resumables.resume_game(),
            WayToStart::ResumeMatch(index) => self.resumables.resume_match(index),
            WayToStart::PlayComputer => {
                start_and_keep_players(ways_to_start::setup_against_computer(session), session)
            }
            WayToStart::TwoPlayers => {
                start_and_keep_players(ways_to_start::setup_for_two_people(session), session)
            }
            WayToStart::TwoMachines => Transition::Replace(Route::Lobby(None)),
            WayToStart::Ultimate => start_game(ways_to_start::setup_for_ultimate(session)),
            WayToStart::Learn => Transition::Open(Route::Learn(None)),
            WayToStart::Puzzles => Transition::Open(Route::Puzzles),
            WayToStart::Watch => start_autoplay(Run::ONE, session),
        }
    }

    fn open_scores(&self, session: &mut Session) -> Transition {
        // With no score to show, the scores are about the players that are chosen here.
        let has_score = session.scored.series.score.games() > 0;
        let has_game_behind = matches!(self.resumables.game, ResumableGame::Behind(_));
        if !has_score && !has_game_behind {
            let setup = session.settings.setup.clone().without_computer_names();
            session.scored.go_on_under(&setup);
        }
        Transition::Open(Route::Scores)
    }

    fn change_setting(&mut self, setting: Setting, direction: Direction, session: &mut Session) {
        self.focus = MenuRow::Setting(setting);
        match setting {
            Setting::Name(side) => self.start_typing_name(side, session),
            _ => setting.change(direction, &mut self.unfolded, session),
        }
    }

    fn start_typing_name(&mut self, side: Mark, session: &Session) {
        self.unfolded.more = true;
        self.focus = MenuRow::Setting(Setting::Name(side));
        let text = session.settings.setup.names[side].to_string();
        self.typed_name = Some(TypedName { side, text });
    }

    fn edit_name(&mut self, action: Action, session: &mut Session) {
        let Some(typed_name) = &mut self.typed_name else { return };
        match action {
            Action::Back => self.typed_name = None,
            Action::Confirm => self.accept_name(session),
            Action::Erase => {
                typed_name.text.pop();
            }
            Action::Type(character) => typed_name.push(character, session),
            _ => {}
        }
    }

    /// Gives the typed name to its side. After X's name comes O's, and after that the focus goes to the
    /// way to start that suits the names.
    fn accept_name(&mut self, session: &mut Session) {
        let Some(TypedName { side, text }) = self.typed_name.take() else { return };
        session.settings.setup.names[side] = Name::from(text);
        if side == Mark::X {
            self.start_typing_name(Mark::O, session);
            return;
        }

        let setup = &session.settings.setup;
        let has_second_person = !setup.names[Mark::O].is_empty();
        let way = if has_second_person { WayToStart::TwoPlayers } else { WayToStart::PlayComputer };
        self.focus = MenuRow::Start(way);
        self.unfolded.more = Unfolded::for_rules(setup.rules).more;
    }
}

impl Screen for WelcomeScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        self.has_had_input = true;
        if self.typed_name.is_some() {
            self.edit_name(action, session);
            return Transition::Stay;
        }

        match action {
            Action::Move(direction) if direction.is_vertical() => {
                self.focus = direction.cycle(&self.rows(session), &self.focus);
            }
            Action::Move(direction) => {
                if let MenuRow::Setting(setting) = self.focus {
                    self.change_setting(setting, direction, session);
                }
            }
            Action::Names => self.start_typing_name(Mark::X, session),
            Action::Pick { index, direction } => return self.click(index, direction, session),
            Action::Confirm => return self.confirm(session),
            Action::Continuous => return start_autoplay(Run::Endless, session),
            Action::Scores => return self.open_scores(session),
            _ => return self.start_by_shortcut(action, session),
        }
        Transition::Stay
    }

    fn draw(&self, surface: &mut Surface, area: Rect, session: &Session) {
        let mut items = Vec::new();
        for row in self.rows(session) {
            let text = self.row_text(row, session);
            let shortcut = self.shortcut_label(row);
            items.push(view::MenuItem { row, text, shortcut, is_focused: row == self.focus });
        }
        view::draw(surface, area, &items);
    }

    fn hints(&self, _: &Session) -> Vec<Hint> {
        if self.typed_name.is_some() {
            return vec![(keymap::ENTER, "done"), (keymap::BACK, "cancel")];
        }
        vec![(keymap::ENTER, "start"), (keymap::ARROWS, "pick"), (keymap::SCORES, "scores")]
    }

    fn context(&self, _: &Session) -> Context {
        if self.typed_name.is_some() { Context::Typing } else { Context::Welcome }
    }

    fn job(&self, session: &Session) -> Option<Job> {
        if matches!(self.resumables.game, ResumableGame::Searching) {
            return Some(Job::HistorySummary { games_saved: session.saves.games_saved });
        }
        session.job_for_achievements(session.settings.setup.rules)
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        let Answer::HistorySummary(summary) = answer else { return };
        self.resumables.game = ResumableGame::newest_unfinished_in(summary);
        if !self.has_had_input
            && let Some(way) = self.resumables.first_focus(session)
        {
            self.focus = MenuRow::Start(way);
        }
    }
}

/// Notes the chosen players if they are a person and a computer, so that "Play the computer" can bring
/// them back after a game between two people.
fn remember_person_and_computer(session: &mut Session) {
    let settings = &mut session.settings;
    if settings.setup.people_count() == 1 {
        settings.person_and_computer = settings.setup.players.clone();
    }
}

fn start_game(setup: Setup) -> Transition {
    Transition::Replace(Route::Game(Start::New { setup, autoplay: None }))
}

/// Starts a game, and makes its players the ones that the menu shows from now on.
fn start_and_keep_players(setup: Setup, session: &mut Session) -> Transition {
    session.settings.setup.players = setup.players.clone();
    start_game(setup)
}

fn start_autoplay(run: Run, session: &Session) -> Transition {
    let setup = ways_to_start::setup_for_autoplay(session);
    Transition::Replace(Route::Game(Start::New { setup, autoplay: Some(run) }))
}
