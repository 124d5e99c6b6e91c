//! The welcome screen's rows: what each says, and how a setting changes.

use crate::engine::gomoku::casual::is_roomy;
use crate::engine::{WHOLE_TREE_CELLS, solves_every_position};
use crate::game::{BySide, Mark, Rules};
use crate::play::{First, Setup};
use crate::players::{Level, Player};
use crate::tui::input::Direction;
use crate::tui::model::{Session, Speed};

pub const DEFAULT_PLAYERS: BySide<Player> =
    BySide::new(Player::Human, Player::Computer(Level::Medium));

/// Width, height and line length.
type Shape = (usize, usize, usize);
const PRESETS: [Shape; 6] =
    [(3, 3, 3), (4, 4, 4), (5, 5, 4), (15, 15, 5), (19, 19, 5), (20, 20, 5)];
/// Where a custom size starts from.
const CUSTOM: Shape = (7, 6, 4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Resume,
    PlayComputer,
    TwoPlayers,
    Watch,
    Puzzles,
    Player(Mark),
    Board,
    Width,
    Height,
    Line,
    Overline,
    Misere,
    First,
    Speed,
}

pub fn is_preset(rules: Rules) -> bool {
    PRESETS.contains(&shape(rules))
}

impl Row {
    pub const fn shortcut(self) -> Option<char> {
        match self {
            Self::Resume => Some('r'),
            Self::PlayComputer => Some('1'),
            Self::TwoPlayers => Some('2'),
            Self::Watch => Some('a'),
            Self::Puzzles => Some('p'),
            _ => None,
        }
    }

    pub const fn is_setting(self) -> bool {
        self.shortcut().is_none()
    }

    /// Changes this setting. Sizes stop at their limits, and the rest go round.
    pub fn adjust(self, way: Direction, custom: &mut bool, session: &mut Session) {
        let setup = &mut session.setup;
        let (mut width, mut height, mut win) = shape(setup.rules);
        let mut variant = setup.rules.variant();
        match self {
            Self::Player(mark) => {
                let mut players =
                    Vec::from_iter(Player::built_in().chain(session.bots.iter().cloned()));
                players.dedup();
                setup.players[mark] = way.cycle(&players, &setup.players[mark]);
            }
            Self::First => setup.first = way.cycle(&First::ALL, &setup.first),
            Self::Speed => session.speed = way.cycle(&Speed::ALL, &session.speed),
            Self::Board => {
                let current = if *custom { CUSTOM } else { (width, height, win) };
                (width, height, win) = way.cycle(&[&PRESETS[..], &[CUSTOM]].concat(), &current);
                *custom = (width, height, win) == CUSTOM;
            }
            Self::Width => width = width.saturating_add_signed(way.step()),
            Self::Height => height = height.saturating_add_signed(way.step()),
            Self::Line => win = win.saturating_add_signed(way.step()),
            Self::Overline => variant.overline = !variant.overline,
            Self::Misere => variant.misere = !variant.misere,
            _ => {}
        }
        variant.win = Some(win.min(width.max(height)));
        // Its row goes away where no longer line fits.
        variant.overline |= win >= width.max(height) && (width, height, win) != shape(setup.rules);
        let rules = Rules::new(width, height, variant).unwrap_or(setup.rules);
        if std::mem::replace(&mut setup.rules, rules) != rules {
            setup.opening.clear();
        }
    }

    /// The setup that this row starts a game with.
    pub fn setup(self, chosen: &Setup) -> Setup {
        let players = match (self, chosen.people()) {
            // In autoplay `random` stands in for each person.
            (Self::TwoPlayers, _) | (Self::Watch, 1) => BySide::new(Player::Human, Player::Human),
            (Self::PlayComputer, 2) => DEFAULT_PLAYERS,
            (Self::PlayComputer, 0) => BySide::new(Player::Human, chosen.players[Mark::O].clone()),
            _ => chosen.players.clone(),
        };
        Setup { players, ..chosen.clone() }
    }

    /// Its name, its value if it is a setting, and a note about it.
    pub fn words(self, custom: bool, session: &Session) -> (&'static str, String, String) {
        let setup = self.setup(&session.setup);
        let rules = setup.rules;
        let (name, value, note): (_, String, String) = match self {
            Self::Resume => ("Resume the game", "".into(), "".into()),
            Self::PlayComputer => {
                let person = if setup.is_person(Mark::X) { Mark::X } else { Mark::O };
                let note = format!("You are {person}, against {}", setup.players[person.other()]);
                ("Play the computer", "".into(), note)
            }
            Self::TwoPlayers => ("Two players", "".into(), "Take turns at one keyboard".into()),
            Self::Watch => {
                let players = setup.computers();
                let note = format!("{} against {}", players[Mark::X], players[Mark::O]);
                ("Watch autoplay", "".into(), note)
            }
            Self::Puzzles => ("Puzzles", "".into(), "Find the win, or save the game".into()),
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
                let size = format!("{}x{}", rules.width(), rules.height());
                let value = if custom { "custom".into() } else { size };
                ("Board", value, format!("{} in a row", rules.win()))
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
            Self::First => {
                let who = match setup.first {
                    First::Toss => "coin toss".into(),
                    First::Always(mark) => mark.to_string(),
                    First::Alternate => "alternate".into(),
                };
                ("Starts", who, "Who moves first in each game".into())
            }
            Self::Speed => {
                ("Speed", session.speed.word().into(), "The pace of computer moves".into())
            }
        };
        (name, value, note)
    }
}

const fn shape(rules: Rules) -> Shape {
    (rules.width(), rules.height(), rules.win())
}

fn sides() -> String {
    format!("From {} to {}", Rules::SIDES.start(), Rules::SIDES.end())
}

fn style_of(player: &Player, rules: Rules) -> &'static str {
    match player.level() {
        None if player.is_bot() => "A program of your own",
        None => "A person, by keys or mouse",
        Some(Level::Random) => "Picks any free cell",
        Some(Level::Easy | Level::Medium) if rules.misere() => {
            "Avoids completing a line while it can"
        }
        Some(Level::Hard) if rules.misere() => "Keeps out of its own lines",
        Some(Level::Easy) if is_roomy(rules) => "Often overlooks a threat",
        Some(Level::Medium) if is_roomy(rules) => "Blocks a four, but can miss a three",
        Some(Level::Hard) if is_roomy(rules) => "Looks a move or two ahead",
        Some(Level::Hard) => "Makes forks, but can be trapped",
        Some(Level::Easy) => "Takes a win, but never blocks",
        Some(Level::Medium) => "Wins or blocks, but can be forked",
        Some(Level::Expert) if rules.cell_count() <= WHOLE_TREE_CELLS => {
            "Plays perfectly, and sets traps"
        }
        Some(Level::Expert) if solves_every_position(rules) => "Plays perfectly",
        Some(Level::Expert) if rules.misere() => "Keeps out of its own lines",
        Some(Level::Expert) => "Looks many moves ahead",
    }
}
