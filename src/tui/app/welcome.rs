//! The welcome state: choosing from the menu, and coming back to it from a game.

use super::menu::{Menu, Row};
use super::{Action, App, Direction, Run, State};

impl App {
    pub(super) fn on_welcome(&mut self, mut menu: Menu, action: Action) {
        match action {
            Action::Move(way @ (Direction::Up | Direction::Down)) => menu.move_focus(way),
            Action::Move(way) => menu.adjust(way, &mut self.speed),
            Action::Pick(row, way) if row.is_setting() => {
                menu.focus = row;
                menu.adjust(way, &mut self.speed);
            }
            Action::Pick(row, _) => return self.leave_menu(&menu, row, Run::NONE),
            Action::Confirm => return self.leave_menu(&menu, menu.focus, Run::NONE),

            Action::Continuous => return self.leave_menu(&menu, Row::Watch, Run::Endless),
            _ => {}
        }
        self.state = State::Welcome(menu);
    }

    fn leave_menu(&mut self, menu: &Menu, row: Row, run: Run) {
        if row != Row::Resume {
            self.run = run;
            self.start_game(menu.setup_for(row), row == Row::Watch);
        } else if let Some(autoplay) = menu.resume {
            self.proceed(autoplay);
        }
    }

    pub(super) fn open_menu(&mut self) {
        let resume = match self.state {
            State::Turn(_) => Some(false),
            State::Autoplay(_) => Some(true),
            State::Welcome(_) | State::Prompt(_) => None,
        };
        let mut menu = Menu::new(self.series.setup, resume);
        if resume.is_some() {
            menu.focus = Row::Resume;
        }
        self.state = State::Welcome(menu);
    }
}
