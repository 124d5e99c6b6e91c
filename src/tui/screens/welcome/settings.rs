//! The lower rows of the menu, each of which is a setting: which are in view, what they say, and how
//! they change.

use strum::VariantArray;

use super::RowText;
use crate::game::{Mark, RuleFields, Rules};
use crate::play::{Setup, StartRule};
use crate::players::Player;
use crate::tui::input::Direction;
use crate::tui::model::{Session, Speed};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Player(Mark),
    Board,

    // These are in view while the board has a custom size.
    Width,
    Height,
    LineLength,

    /// This row shows or hides the settings that follow it.
    More,
    Name(Mark),
    /// Whether a run of marks that is longer than the line length counts as a line.
    Overline,
    /// Whether completing a line loses the game.
    Misere,
    /// Whether a game of ultimate that ends with no line goes to the side with more small boards.
    MostBoards,
    /// Who starts each game.
    First,
    Speed,
}

/// Which groups of the rarer settings are in view.
#[derive(Clone, Copy)]
pub struct Unfolded {
    /// Whether the width, the height and the line length have a row each.
    pub custom_size: bool,
    /// Whether the settings under "More" are in view.
    pub more: bool,
}

impl Unfolded {
    /// Unfolds as much as it takes to show every way in which these rules are unusual.
    pub fn for_rules(rules: Rules) -> Self {
        let has_usual_shape = BoardShape::usual().contains(&BoardShape::of(rules));
        let has_unusual_rule =
            rules.is_misere() || rules.most_boards_wins() || !rules.overline_counts();
        Self { custom_size: !has_usual_shape, more: has_unusual_rule }
    }
}

impl Setting {
    /// Returns the settings that the menu shows, from the top.
    pub fn in_view(rules: Rules, unfolded: Unfolded) -> Vec<Self> {
        let mut settings = vec![Self::Player(Mark::X), Self::Player(Mark::O), Self::Board];
        if unfolded.custom_size {
            settings.extend([Self::Width, Self::Height, Self::LineLength]);
        }
        settings.push(Self::More);
        if !unfolded.more {
            return settings;
        }

        settings.extend([Self::Name(Mark::X), Self::Name(Mark::O)]);
        if rules.is_ultimate() {
            settings.push(Self::MostBoards);
        } else {
            if BoardShape::of(rules).fits_an_overline() || !rules.overline_counts() {
                settings.push(Self::Overline);
            }
            settings.push(Self::Misere);
        }
        settings.extend([Self::First, Self::Speed]);
        settings
    }

    /// Gives the setting its next value in this direction. A size stops at its limits, and any other
    /// setting goes round to its first value.
    pub fn change(self, direction: Direction, unfolded: &mut Unfolded, session: &mut Session) {
        let settings = &mut session.settings;
        let setup = &mut settings.setup;
        let rules = setup.rules;
        let shape = BoardShape::of(rules);
        let step = direction.step();

        match self {
            Self::Player(side) => {
                let players = players_to_choose_from(&settings.bots);
                setup.players[side] = direction.cycle(&players, &setup.players[side]);
            }
            Self::Board => {
                let current = if unfolded.custom_size { BoardShape::CUSTOM } else { shape };
                let next = current.next_board(direction);
                unfolded.custom_size = next == BoardShape::CUSTOM;
                set_shape(setup, next);
            }
            Self::Width => {
                let width = shape.width.saturating_add_signed(step);
                set_shape(setup, BoardShape { width, ..shape });
            }
            Self::Height => {
                let height = shape.height.saturating_add_signed(step);
                set_shape(setup, BoardShape { height, ..shape });
            }
            Self::LineLength => {
                let line_length = shape.line_length.saturating_add_signed(step);
                set_shape(setup, BoardShape { line_length, ..shape });
            }
            Self::More => unfolded.more = !unfolded.more,
            // A name has no next value. It is typed.
            Self::Name(_) => {}
            Self::Overline => set_rules(setup, rules.with_overline(!rules.overline_counts())),
            Self::Misere => {
                let fields = RuleFields { misere: Some(!rules.is_misere()), ..rules.fields() };
                set_rules_if_valid(setup, fields);
            }
            Self::MostBoards => set_rules(setup, Rules::ultimate(!rules.most_boards_wins())),
            Self::First => setup.first = direction.cycle(StartRule::VARIANTS, &setup.first),
            Self::Speed => settings.speed = direction.cycle(Speed::VARIANTS, &settings.speed),
        }
    }

    pub(super) fn text(self, unfolded: Unfolded, session: &Session) -> RowText {
        RowText {
            name: self.name().into(),
            value: self.value(unfolded, session),
            note: self.note(unfolded, &session.settings.setup),
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Player(Mark::X) => "X",
            Self::Player(Mark::O) => "O",
            Self::Board => "Board",
            Self::Width => "Width",
            Self::Height => "Height",
            Self::LineLength => "Line",
            Self::More => "More",
            Self::Name(Mark::X) => "X's name",
            Self::Name(Mark::O) => "O's name",
            Self::Overline => "Long line",
            Self::Misere => "A line",
            Self::MostBoards => "No line",
            Self::First => "Starts",
            Self::Speed => "Speed",
        }
    }

    fn value(self, unfolded: Unfolded, session: &Session) -> String {
        let setup = &session.settings.setup;
        let rules = setup.rules;
        match self {
            Self::Player(side) => setup.players[side].to_string(),
            Self::Board if unfolded.custom_size => "custom".into(),
            Self::Board => rules.short_name(),
            Self::Width => rules.width().to_string(),
            Self::Height => rules.height().to_string(),
            Self::LineLength => format!("{} in a row", rules.line_length()),
            Self::More if unfolded.more => "hide".into(),
            Self::More => "show".into(),
            Self::Name(side) => setup.names[side].as_text().unwrap_or("none").into(),
            Self::Overline if rules.overline_counts() => "counts".into(),
            Self::Overline => "does not count".into(),
            Self::Misere if rules.is_misere() => "loses".into(),
            Self::Misere => "wins".into(),
            Self::MostBoards if rules.most_boards_wins() => "most boards".into(),
            Self::MostBoards => "draw".into(),
            Self::First => who_starts(setup.first).into(),
            Self::Speed => session.settings.speed.into_str().into(),
        }
    }

    fn note(self, unfolded: Unfolded, setup: &Setup) -> String {
        let rules = setup.rules;
        match self {
            Self::Player(side) => describe_player(&setup.players[side], rules).into(),
            Self::Board if rules.is_ultimate() => "Nine boards: a move picks the next".into(),
            Self::Board => format!("{} in a row", rules.line_length()),
            Self::Width | Self::Height => {
                format!("From {} to {}", Rules::SIDE_LENGTHS.start(), Rules::SIDE_LENGTHS.end())
            }
            Self::LineLength => "From 3 to the longer side".into(),
            Self::More if unfolded.more => "Fold these settings away".into(),
            Self::More => "Names, rules, who starts, speed".into(),
            Self::Name(_) => "Enter types it".into(),
            Self::Overline if rules.overline_counts() => {
                format!("{} or more in a row", rules.line_length())
            }
            Self::Overline => format!("Exactly {} in a row", rules.line_length()),
            Self::Misere if rules.is_misere() => "Misère: do not complete a line".into(),
            Self::Misere => "The first to complete a line wins".into(),
            Self::MostBoards if rules.most_boards_wins() => "The side with more boards wins".into(),
            Self::MostBoards => "With no line of boards, nobody wins".into(),
            Self::First => "Who moves first in each game".into(),
            Self::Speed => "The pace of computer moves".into(),
        }
    }
}

const fn who_starts(first: StartRule) -> &'static str {
    match first {
        StartRule::Toss => "coin toss",
        StartRule::X => "X",
        StartRule::O => "O",
        StartRule::Alternate => "alternate",
    }
}

fn describe_player(player: &Player, rules: Rules) -> &'static str {
    match player {
        Player::Human | Player::Remote => "A person, by keys or mouse",
        Player::Computer(level) => level.description(rules),
        Player::Bot(_) => "A program of your own",
    }
}

/// Returns the built-in players, followed by the bots that the command line named.
fn players_to_choose_from(bots: &[Player]) -> Vec<Player> {
    let mut players: Vec<Player> = Player::built_in().collect();
    players.extend_from_slice(bots);
    // The command line may have named one bot for both sides.
    players.dedup();
    players
}

/// The part of the rules that the row "Board" chooses. It may not make valid rules.
#[derive(Clone, Copy, PartialEq, Eq)]
struct BoardShape {
    width: usize,
    height: usize,
    line_length: usize,
    is_ultimate: bool,
}

impl BoardShape {
    /// The shape that a custom size starts from.
    const CUSTOM: Self = Self { width: 7, height: 6, line_length: 4, is_ultimate: false };

    const fn of(rules: Rules) -> Self {
        Self {
            width: rules.width(),
            height: rules.height(),
            line_length: rules.line_length(),
            is_ultimate: rules.is_ultimate(),
        }
    }

    /// Returns the shapes of the boards that are offered by name.
    fn usual() -> Vec<Self> {
        Rules::PRESETS.into_iter().map(Self::of).collect()
    }

    /// Returns the shape beside this one, in a list of the usual shapes and then the custom one.
    fn next_board(self, direction: Direction) -> Self {
        let mut shapes = Self::usual();
        shapes.push(Self::CUSTOM);
        direction.cycle(&shapes, &self)
    }

    fn longer_side(self) -> usize {
        self.width.max(self.height)
    }

    /// Says whether the board has room for a run of marks that is longer than a line.
    fn fits_an_overline(self) -> bool {
        self.line_length < self.longer_side()
    }
}

/// Gives the board this shape, and keeps the other rules where they still apply. A line that is too long
/// for the board is shortened, and a size outside the limits changes nothing.
fn set_shape(setup: &mut Setup, shape: BoardShape) {
    let rules = setup.rules;
    if shape.is_ultimate {
        set_rules(setup, Rules::ultimate(rules.most_boards_wins()));
        return;
    }

    // Where no overline fits, its row goes away, so the rule returns to its usual value.
    let overline = rules.overline_counts() || !shape.fits_an_overline();
    let fields = RuleFields {
        win: Some(shape.line_length.min(shape.longer_side())),
        misere: Some(rules.is_misere()),
        overline: Some(overline),
        ..RuleFields::of_size(shape.width, shape.height)
    };
    set_rules_if_valid(setup, fields);
}

fn set_rules_if_valid(setup: &mut Setup, fields: RuleFields) {
    if let Ok(rules) = Rules::new(fields) {
        set_rules(setup, rules);
    }
}

/// Changes the rules. An opening belongs to the rules that it was given for, so other rules drop it.
fn set_rules(setup: &mut Setup, rules: Rules) {
    if rules != setup.rules {
        setup.rules = rules;
        setup.opening.clear();
    }
}
