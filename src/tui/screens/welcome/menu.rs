//! The welcome screen's rows: what each says, and how a setting changes.

use strum::VariantArray;

use super::next;
use crate::game::{BySide, Mark, RuleFields, Rules};
use crate::play::{First, Setup};
use crate::players::{Name, Player};
use crate::tui::drawing::Sides;
use crate::tui::input::keymap::Binding;
use crate::tui::input::{Direction, keymap};
use crate::tui::model::{Session, Speed};

/// Width, height, line length, and whether the game is ultimate.
type Shape = (usize, usize, usize, bool);

/// Where a custom size starts from.
const CUSTOM: Shape = (7, 6, 4, false);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Resume,
    PlayComputer,
    TwoPlayers,
    TwoMachines,
    Ultimate,
    Learn,
    Puzzles,
    Watch,
    Player(Mark),
    Board,
    Width,
    Height,
    Line,
    /// It unfolds the rest.
    More,
    Name(Mark),

    Overline,
    Misere,
    MostBoards,
    First,
    Speed,
}

/// Which of the rarer rows are in view.
#[derive(Clone, Copy)]
pub struct Unfolded {
    /// The board's size is set row by row.
    pub custom: bool,
    pub more: bool,
}

impl Unfolded {
    /// No setting that changes the rules is hidden.
    pub fn for_rules(rules: Rules) -> Self {
        let custom = !Rules::USUAL.map(shape).contains(&shape(rules));
        Self { custom, more: rules.misere() || rules.most_boards() || !rules.overline() }
    }
}

impl Row {
    /// In order, but for Resume.
    pub fn all(rules: Rules, unfolded: Unfolded) -> Vec<Self> {
        let mut rows =
            vec![Self::PlayComputer, Self::TwoPlayers, Self::TwoMachines, Self::Ultimate];
        rows.extend([
            Self::Learn,
            Self::Puzzles,
            Self::Watch,
            Self::Player(Mark::X),
            Self::Player(Mark::O),
            Self::Board,
        ]);
        if unfolded.custom {
            rows.extend([Self::Width, Self::Height, Self::Line]);
        }
        rows.push(Self::More);
        if !unfolded.more {
            return rows;
        }
        rows.extend(Mark::BOTH.map(Self::Name));
        let fits_longer_line = rules.win() < rules.width().max(rules.height());
        if rules.is_ultimate() {
            rows.push(Self::MostBoards);
        } else {
            rows.extend((fits_longer_line || !rules.overline()).then_some(Self::Overline));
            rows.push(Self::Misere);
        }
        rows.extend([Self::First, Self::Speed]);
        rows
    }

    pub const fn shortcut(self) -> Option<&'static Binding> {
        match self {
            Self::Resume => Some(keymap::RESUME),
            Self::PlayComputer => Some(keymap::PLAY_COMPUTER),
            Self::TwoPlayers => Some(keymap::TWO_PLAYERS),
            Self::TwoMachines => Some(keymap::TWO_MACHINES),
            Self::Ultimate => Some(keymap::ULTIMATE),
            Self::Learn => Some(keymap::LEARN),
            Self::Watch => Some(keymap::AUTOPLAY),
            Self::Puzzles => Some(keymap::PUZZLES),
            _ => None,
        }
    }

    pub const fn is_setting(self) -> bool {
        self.shortcut().is_none()
    }

    /// Changes this setting. Sizes stop at their limits, and the rest go round.
    pub fn adjust(self, way: Direction, unfolded: &mut Unfolded, session: &mut Session) {
        let Unfolded { custom, more } = unfolded;
        let setup = &mut session.settings.setup;
        let (mut width, mut height, mut win, mut ultimate) = shape(setup.rules);
        let (mut overline, mut misere) = (setup.rules.overline(), setup.rules.misere());
        match self {
            Self::Player(mark) => {
                let mut players =
                    Vec::from_iter(Player::built_in().chain(session.settings.bots.iter().cloned()));
                players.dedup();
                setup.players[mark] = way.cycle(&players, &setup.players[mark]);
            }
            Self::First => setup.first = way.cycle(First::VARIANTS, &setup.first),
            Self::Speed => {
                session.settings.speed = way.cycle(Speed::VARIANTS, &session.settings.speed)
            }
            Self::Board => {
                let current = if *custom { CUSTOM } else { shape(setup.rules) };
                let next = way.cycle(&[&Rules::USUAL.map(shape)[..], &[CUSTOM]].concat(), &current);
                ((width, height, win, ultimate), *custom) = (next, next == CUSTOM);
            }
            Self::More => *more = !*more,
            Self::Width => width = width.saturating_add_signed(way.step()),
            Self::Height => height = height.saturating_add_signed(way.step()),
            Self::Line => win = win.saturating_add_signed(way.step()),
            Self::Overline => overline = !overline,
            Self::Misere => misere = !misere,
            _ => {}
        }
        // Its row goes away where no longer line fits.
        overline |=
            win >= width.max(height) && (width, height, win, ultimate) != shape(setup.rules);
        let (win, misere, overline) =
            (Some(win.min(width.max(height))), Some(misere), Some(overline));
        let fields = RuleFields { win, misere, overline, ..RuleFields::of_size(width, height) };
        let most_boards = setup.rules.most_boards() != (self == Self::MostBoards);
        let rules = if ultimate {
            Rules::ultimate(most_boards)
        } else {
            Rules::new(fields).unwrap_or(setup.rules)
        };
        if std::mem::replace(&mut setup.rules, rules) != rules {
            setup.opening.clear();
        }
    }

    /// The setup that this row starts a game with.
    pub fn setup(self, session: &Session) -> Setup {
        let chosen = &session.settings.setup;
        let players = match (self, chosen.people()) {
            // In autoplay `random` stands in for each person.
            (Self::TwoPlayers, _) | (Self::Watch, 1) => BySide::new(Player::Human, Player::Human),
            (Self::PlayComputer | Self::Ultimate, 2) => {
                session.settings.person_and_computer.clone()
            }
            (Self::PlayComputer | Self::Ultimate, 0) => {
                BySide::new(Player::Human, chosen.players[Mark::O].clone())
            }
            _ => chosen.players.clone(),
        };
        let mut setup = Setup { players, ..chosen.clone() }.naming_only_people();
        // Either of two friends may be the one who plays alone.
        if setup.people() == 1 && !chosen.names.iter().any(Name::is_empty) {
            setup.names = BySide::default();
        }
        if self != Self::Ultimate || setup.rules.is_ultimate() {
            return setup;
        }
        // A bot for another board speaks another protocol.
        Setup {
            rules: Rules::ultimate(false),
            opening: Vec::new(),
            ..setup.keeping_bots(|_| false)
        }
    }

    /// Its name, its value if it is a setting, and a note about it.
    pub fn words(
        self,
        Unfolded { custom, more }: Unfolded,
        session: &Session,
    ) -> (&'static str, String, String) {
        let setup = self.setup(session);
        let rules = setup.rules;
        let (name, value, note): (_, String, String) = match self {
            Self::Resume => ("Resume the game", "".into(), "".into()),
            Self::PlayComputer => {
                ("Play the computer", "".into(), next::against_the_computer(&setup, session))
            }
            Self::TwoPlayers
                if setup.names.iter().all(Name::is_empty) && rules == Rules::CLASSIC =>
            {
                ("Two players", "".into(), "At one keyboard; n types your names".into())
            }
            Self::TwoPlayers => {
                ("Two players", "".into(), Sides::of(&setup).versus() + &next::on_board(rules))
            }
            Self::Ultimate => {
                let opponent = &setup.players[setup.own_side().unwrap_or(Mark::X).other()];
                ("Ultimate", "".into(), format!("Nine boards in one, against {opponent}"))
            }
            Self::Learn => ("Learn", "".into(), next::in_learn(session)),
            Self::More if more => ("More", "hide".into(), "Fold these settings away".into()),
            Self::More => ("More", "show".into(), "Names, rules, who starts, speed".into()),
            Self::Name(mark) => {
                let name = session.settings.setup.names[mark].get().unwrap_or("none");
                (["X's name", "O's name"][mark as usize], name.into(), "Enter types it".into())
            }
            Self::TwoMachines => {
                ("Two machines", "".into(), "Host a friend, or join with a code".into())
            }
            Self::Watch => {
                let players = setup.computers();
                let note = format!("{} against {}", players[Mark::X], players[Mark::O]);
                ("Watch autoplay", "".into(), note)
            }
            Self::Puzzles => ("Puzzles", "".into(), next::in_puzzles(session)),
            Self::Overline if rules.overline() => {
                ("Overline", "counts".into(), format!("{} or more in a row", rules.win()))
            }
            Self::Overline => {
                ("Overline", "does not count".into(), format!("Exactly {} in a row", rules.win()))
            }
            Self::Player(mark) => {
                let player = &setup.players[mark];
                (["X", "O"][mark as usize], player.to_string(), style_of(player, rules).into())
            }
            Self::Board => {
                let value = if custom { "custom".into() } else { rules.board_word() };
                let note = if rules.is_ultimate() {
                    "Nine boards: a move picks the next".into()
                } else {
                    format!("{} in a row", rules.win())
                };
                ("Board", value, note)
            }
            Self::Width => ("Width", rules.width().to_string(), sides()),
            Self::Height => ("Height", rules.height().to_string(), sides()),
            Self::Line => {
                ("Line", format!("{} in a row", rules.win()), "From 3 to the longer side".into())
            }
            Self::Misere if rules.misere() => {
                ("Misère", "on".into(), "Completing a line loses".into())
            }
            Self::Misere => ("Misère", "off".into(), "Completing a line wins".into()),
            Self::MostBoards if rules.most_boards() => {
                ("No line", "most boards".into(), "The side with more boards wins".into())
            }
            Self::MostBoards => {
                ("No line", "draw".into(), "With no line of boards, nobody wins".into())
            }
            Self::First => {
                let who = match setup.first {
                    First::Toss => "coin toss",
                    First::X => "X",
                    First::O => "O",
                    First::Alternate => "alternate",
                };
                ("Starts", who.into(), "Who moves first in each game".into())
            }
            Self::Speed => (
                "Speed",
                session.settings.speed.into_str().into(),
                "The pace of computer moves".into(),
            ),
        };
        (name, value, note)
    }
}

const fn shape(rules: Rules) -> Shape {
    (rules.width(), rules.height(), rules.win(), rules.is_ultimate())
}

fn sides() -> String {
    format!("From {} to {}", Rules::SIDES.start(), Rules::SIDES.end())
}

fn style_of(player: &Player, rules: Rules) -> &'static str {
    match player {
        Player::Human | Player::Remote => "A person, by keys or mouse",
        Player::Computer(level) => level.style(rules),
        Player::Bot(_) => "A program of your own",
    }
}
