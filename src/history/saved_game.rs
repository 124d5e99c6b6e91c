//! A game as the history keeps it, and how such a game is resumed.

use crate::dice::{Dice, ID_LIMIT};
use crate::engine::{Cancel, Computer, Level};
use crate::game::{BySide, Game, Mark};
use crate::play::{Author, Authors, Round, Setup, remote_game_id};
use crate::players::bot::Bot;
use crate::players::{Name, Player};

/// A finished or unfinished game, with who played it. A game that is left and resumed is saved
/// again, so it can have several lines in the history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub players: BySide<Player>,
    pub names: BySide<Name>,
    /// The seed of the game's series. The seed and `number` together give the game's dice.
    pub seed: u64,
    /// The game's number in its series.
    pub number: u64,
    pub game: Game,
    /// Whether tips, undo or autoplay helped a person.
    pub assisted: bool,
    /// The indices of the moves that autoplay made for a person. It is `None` for an assisted game from
    /// before they were recorded.
    pub autoplay_plies: Option<Vec<usize>>,
    /// The indices of the moves that were made before their side changed hands, by a friend on another
    /// machine or by a bot.
    pub inherited_plies: Vec<usize>,
    /// Whether the board was only being tried, and so is not the one that the next start offers.
    pub is_trial: bool,
    /// A number that all the lines of one game share. A line from before there were ids has none.
    pub id: Option<u64>,
}

impl SavedGame {
    /// Returns a saved game that was not assisted, and has no names and no id.
    pub fn new(players: BySide<Player>, seed: u64, number: u64, game: Game) -> Self {
        Self {
            players,
            names: BySide::default(),
            seed,
            number,
            game,
            assisted: false,
            autoplay_plies: Some(Vec::new()),
            inherited_plies: Vec::new(),
            is_trial: false,
            id: None,
        }
    }

    /// Returns what is saved of a round that was played under this setup.
    pub fn of(round: &Round, setup: &Setup) -> Self {
        Self {
            players: setup.players.clone(),
            names: setup.names.clone(),
            seed: setup.seed,
            number: round.number,
            game: round.game.clone(),
            assisted: round.assisted,
            autoplay_plies: Some(round.authors.plies_by_autoplay(&round.game)),
            inherited_plies: round.authors.inherited_plies(&round.game, &setup.authors()),
            is_trial: setup.is_trial,
            id: Some(round.id),
        }
    }

    /// Returns who made each move.
    pub fn authors(&self) -> Authors {
        let mut authors = Authors::by_side(&self.game, &self.sides());
        authors.reassign(&self.inherited_plies, &Author::Predecessor);
        match &self.autoplay_plies {
            Some(plies) => authors.reassign(plies, &Author::Autoplay),
            None => authors.reassign(&self.plies_that_may_be_autoplay(), &Author::Autoplay),
        }
        authors
    }

    /// Returns the author of the moves that each side's player made for themselves.
    pub fn sides(&self) -> BySide<Author> {
        Author::of_players(&self.players, &self.names)
    }

    /// Works out which moves autoplay may have made, for a line that does not say.
    ///
    /// Autoplay takes the cell that `random` picks with the game's dice, so any other move is surely the
    /// person's. A move that was the only legal one goes with the people's move before it.
    fn plies_that_may_be_autoplay(&self) -> Vec<usize> {
        let mut plies = Vec::new();
        // There is no autoplay between two machines.
        if self.is_remote() {
            return plies;
        }

        let setup = Setup::new(self.game.rules(), self.players.clone(), self.seed);
        let mut computer = Computer::default();
        let mut is_autoplay = false;
        for ply in self.game.opening_length()..self.game.moves().len() {
            if !setup.is_person(self.game.mover_at(ply)) {
                continue;
            }
            let position = self.game.position_at(ply);
            if position.legal_moves().len() > 1 {
                let roll = setup.roll(self.number, ply);
                let pick = computer.choose_move(Level::Random, &position, roll, &Cancel::default());
                is_autoplay = pick == self.game.moves()[ply];
            }
            if is_autoplay {
                plies.push(ply);
            }
        }
        plies
    }

    /// Returns whether the players played the whole game themselves, from the empty board and without
    /// tips or undo.
    pub fn is_unaided(&self) -> bool {
        !self.assisted && self.authors().are_only(&self.game, &self.sides())
    }

    /// Returns whether this person played a side at this keyboard.
    pub fn is_played_by(&self, person: &Name) -> bool {
        let is_theirs =
            |side| self.players[side] == Player::Human && self.names[side].is_same_person(person);
        Mark::BOTH.into_iter().any(is_theirs)
    }

    /// Returns the name of the person at this keyboard, if exactly one sat there.
    pub fn only_person(&self) -> Option<&Name> {
        let side = self.players.own_side()?;
        Some(&self.names[side])
    }

    /// Returns whether two people shared this keyboard.
    pub fn is_between_two_people(&self) -> bool {
        self.players.iter().all(|player| *player == Player::Human)
    }

    /// Returns the round in which this game is resumed at this keyboard.
    pub fn round_to_resume(&self) -> Round {
        let mut round = Round::resumed(self.number, self.game.clone(), self.authors());
        round.id = self.id_to_resume();
        round.assisted = self.assisted;
        round
    }

    /// Returns the id that this game has when it is resumed at this keyboard.
    ///
    /// A game normally keeps its id. A line from before there were ids needs one, and so does a
    /// game between two machines, which becomes another game. Their new id is worked out from the
    /// game, so it is the same in every copy of the program.
    fn id_to_resume(&self) -> u64 {
        if let Some(id) = self.id
            && !self.is_remote()
        {
            return id;
        }

        let mut hash = mix(self.id.unwrap_or(self.seed), self.number);
        for cell in self.game.moves() {
            hash = mix(hash, cell.index() as u64);
        }
        hash % ID_LIMIT
    }

    pub fn is_remote(&self) -> bool {
        self.players.iter().any(|player| *player == Player::Remote)
    }

    /// Returns an id that is the same in both sides' lines of a game between two machines. Each side
    /// saves such a game under an id of its own, and the two may share a history. Any other game simply
    /// has its id.
    pub(super) fn id_on_both_machines(&self) -> Option<u64> {
        let id = self.id?;
        if !self.is_remote() {
            return Some(id);
        }
        let ids_of_both_sides = Mark::BOTH.map(|side| remote_game_id(self.seed, self.number, side));
        // Release 0.3.0 gave these games random ids, which cannot be paired.
        if ids_of_both_sides.contains(&id) { Some(ids_of_both_sides[0]) } else { Some(id) }
    }

    /// Returns the setup for resuming this game. Whatever is not saved is taken from `base`.
    ///
    /// A friend on another machine becomes a person at this keyboard. The level `expert` replaces a
    /// bot that is not among the `permitted_bots`, or that cannot join a game in the middle.
    pub fn setup_to_resume(&self, base: &Setup, permitted_bots: &[Player]) -> Setup {
        let rules = self.game.rules();
        let setup = Setup {
            rules,
            players: BySide::from_fn(|mark| player_to_resume(&self.players[mark], permitted_bots)),
            names: self.names.clone(),
            opening: Vec::new(),
            seed: self.seed,
            is_trial: self.is_trial,
            ..base.clone()
        };
        setup.replace_bots_unless(|bot| {
            permitted_bots.contains(bot) && Bot::accepts_any_position(rules)
        })
    }

    /// Returns whether this is a later line of the same game as `earlier`.
    pub fn continues(&self, earlier: &Self) -> bool {
        if earlier.id.is_some() {
            let has_same_id = self.id_on_both_machines() == earlier.id_on_both_machines();
            return has_same_id || self.id == Some(earlier.id_to_resume());
        }

        // Without an id, the two must have begun alike, and may differ only through undo, which
        // marks a game as assisted.
        let has_same_dice = self.seed == earlier.seed && self.number == earlier.number;
        let has_same_start = self.game.rules() == earlier.game.rules()
            && self.game.first_mover() == earlier.game.first_mover();
        if !has_same_dice || !has_same_start || self.players != earlier.players {
            return false;
        }
        self.assisted || self.game.moves().starts_with(earlier.game.moves())
    }
}

/// Scrambles two numbers into one, in the same way on every machine.
fn mix(hash: u64, value: u64) -> u64 {
    Dice::new(hash, value).roll().bits()
}

/// Returns who takes the side of a saved player when the game is resumed at this keyboard.
fn player_to_resume(saved: &Player, permitted_bots: &[Player]) -> Player {
    if *saved == Player::Remote {
        return Player::Human;
    }
    // Two bots are equal if their commands are. But a bot that was read from a file cannot be
    // started, so the equal one from this run's command line takes its place.
    let permitted = permitted_bots.iter().find(|&bot| bot == saved);
    permitted.unwrap_or(saved).clone()
}
