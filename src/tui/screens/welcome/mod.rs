//! The welcome screen. It is a menu of the ways to start, followed by the settings for the next game.

mod name_entry;
mod resume;
mod settings;
mod view;
mod ways_to_start;

use ratatui::layout::Rect;

use super::{Route, Screen, Start, Transition};
use crate::game::{Game, Mark};
use crate::play::Setup;
use crate::tui::drawing::Surface;
use crate::tui::input::{Action, Context, Direction, Hint, keymap};
use crate::tui::model::{Answer, AutoplayRun, Job, Session};
use name_entry::NameEntry;
use resume::{ResumableGame, Resumables};
use settings::{Setting, Unfolded};
use ways_to_start::WayToStart;

/// A note fits in this width, so that it is whole in the smallest window.
const MAX_NOTE_WIDTH: u16 = 38;

pub struct WelcomeScreen {
    resumables: Resumables,
    /// The row that the keys act on.
    focus: MenuRow,
    /// Whether the person has pressed a key or clicked. After that, the focus never moves by itself.
    has_had_input: bool,
    unfolded: Unfolded,
    /// The name that is being typed. While there is one, it gets every key.
    name_entry: Option<NameEntry>,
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
            name_entry: None,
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
        if let Some(entry) = &self.name_entry
            && row == self.focus
        {
            text.value = entry.value();
            text.note = entry.note(session, MAX_NOTE_WIDTH);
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
            WayToStart::Watch => start_autoplay(AutoplayRun::ONE, session),
        }
    }

    fn open_scores(&self, session: &mut Session) -> Transition {
        // With no score to show, the scores are about the players that are chosen here.
        let has_score = session.scored.series.score.games() > 0;
        if !has_score && !self.resumables.has_game_behind() {
            let setup = ways_to_start::chosen_setup(session);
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
        self.name_entry = Some(NameEntry::new(side, session));
    }

    fn edit_name(&mut self, action: Action, session: &mut Session) -> Transition {
        let Some(entry) = &mut self.name_entry else { return Transition::Stay };
        match action {
            Action::Edit(edit) => entry.edit(edit, session),
            Action::Move(direction) => entry.pick(direction, session),
            Action::Confirm => return self.accept_name(session),
            Action::Back => {
                self.name_entry = None;
                return self.follow_person(session);
            }
            _ => {}
        }
        Transition::Stay
    }

    /// Gives the name to its side. A name that was typed for X is followed by O's, but picking someone
    /// only changes who is playing. After that the focus goes to the way to start that suits the names.
    fn accept_name(&mut self, session: &mut Session) -> Transition {
        let Some(entry) = self.name_entry.take() else { return Transition::Stay };
        match entry.side {
            Mark::X => session.set_person(entry.name()),
            Mark::O => session.set_second_player(entry.name()),
        }
        if entry.side == Mark::X && !entry.was_picked() {
            self.start_typing_name(Mark::O, session);
            return Transition::Stay;
        }

        let transition = self.follow_person(session);
        let setup = &session.settings.setup;
        let has_named_second = entry.side == Mark::O && !setup.names[Mark::O].is_empty();
        let way = if has_named_second { WayToStart::TwoPlayers } else { WayToStart::PlayComputer };
        self.focus = MenuRow::Start(way);
        self.unfolded.more = Unfolded::for_rules(setup.rules).more;
        transition
    }

    /// Offers the games of whoever is at the keyboard now. If somebody else's game waits behind the menu,
    /// it is closed, and so saved for them.
    fn follow_person(&mut self, session: &Session) -> Transition {
        if !self.resumables.has_game_behind() {
            self.resumables = Resumables::find(None, session);
            return Transition::Stay;
        }
        let setup = &session.scored.series.setup;
        match setup.own_side() {
            Some(side) if !setup.names[side].is_same_person(session.person()) => {
                Transition::Replace(Route::Welcome(None))
            }
            _ => Transition::Stay,
        }
    }
}

impl Screen for WelcomeScreen {
    fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        self.has_had_input = true;
        if self.name_entry.is_some() {
            return self.edit_name(action, session);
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
            Action::Continuous => return start_autoplay(AutoplayRun::Endless, session),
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
        view::draw(surface, area, &items, session.person());
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        if let Some(entry) = &self.name_entry {
            let mut hints = vec![(keymap::ENTER, "done"), (keymap::BACK, "cancel")];
            if entry.has_choices(session) {
                hints.insert(1, (keymap::LIST_ROWS, "who"));
            }
            return hints;
        }
        let mut hints =
            vec![(keymap::ENTER, "start"), (keymap::ARROWS, "pick"), (keymap::SCORES, "scores")];
        if !session.people.known().is_empty() {
            hints.insert(1, (keymap::NAMES, "who"));
        }
        hints
    }

    fn context(&self, _: &Session) -> Context {
        if self.name_entry.is_some() { Context::Typing } else { Context::Welcome }
    }

    fn job(&self, session: &Session) -> Option<Job> {
        if matches!(self.resumables.game, ResumableGame::Searching) {
            return Some(Job::HistorySummary { games_saved: session.saves.games_saved });
        }
        session.job_for_achievements(session.settings.setup.rules)
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        let Answer::HistorySummary(summary) = answer else { return };
        self.resumables.game = ResumableGame::newest_unfinished_in(summary, session.person());
        if !self.has_had_input
            && let Some(way) = self.resumables.first_focus(session)
        {
            self.focus = MenuRow::Start(way);
        }
    }

    fn uncover(&mut self, session: &Session) {
        // The person may just have claimed the games that had no name.
        if matches!(self.resumables.game, ResumableGame::Searching | ResumableGame::Nothing) {
            self.resumables = Resumables::find(None, session);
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

fn start_autoplay(run: AutoplayRun, session: &Session) -> Transition {
    let setup = ways_to_start::setup_for_autoplay(session);
    Transition::Replace(Route::Game(Start::New { setup, autoplay: Some(run) }))
}
