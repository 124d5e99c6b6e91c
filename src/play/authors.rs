//! Whose each move of a game is. The score, the coach, the puzzles and the levels beaten all ask
//! here, so that nobody is credited or blamed for another's moves.

use crate::game::{BySide, Game};
use crate::players::{Name, Player};

/// Who made one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Author {
    /// The move is part of an opening, and nobody chose it.
    Given,
    /// A person at this keyboard, whose name may be empty.
    Person(Name),
    /// Autoplay, in place of a person.
    Autoplay,
    /// One of this program's own levels.
    Computer,
    Bot,
    /// A person on another machine.
    Friend,
    /// Whoever played the side before its present player took it over.
    Predecessor,
}

impl Author {
    /// Returns the author of the moves that a player with this name makes for themselves.
    pub fn of_player(player: &Player, name: &Name) -> Self {
        match player {
            Player::Human => Self::Person(name.clone()),
            Player::Computer(_) => Self::Computer,
            Player::Bot(_) => Self::Bot,
            Player::Remote => Self::Friend,
        }
    }

    /// Returns the author of each side's moves, when these players make them for themselves.
    pub fn of_players(players: &BySide<Player>, names: &BySide<Name>) -> BySide<Self> {
        BySide::from_fn(|side| Self::of_player(&players[side], &names[side]))
    }

    /// Returns whether this is a person, at this keyboard or on another machine.
    const fn is_someone(&self) -> bool {
        matches!(self, Self::Person(_) | Self::Friend)
    }

    fn is_person_called(&self, person: &Name) -> bool {
        matches!(self, Self::Person(name) if name.is_same_person(person))
    }

    /// Returns whether two authors are one, however a name is spelled.
    fn is_same_as(&self, other: &Self) -> bool {
        match other {
            Self::Person(name) => self.is_person_called(name),
            _ => self == other,
        }
    }
}

/// The author of each move of one game, in order.
///
/// It keeps the authors of moves that were undone, so that a move which is redone is still theirs. That
/// is why each question about it comes with the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Authors(Vec<Author>);

impl Authors {
    /// Returns the authors of a game in which each side has had one author since the opening.
    pub fn by_side(game: &Game, sides: &BySide<Author>) -> Self {
        let mut authors = vec![Author::Given; game.opening_length()];
        for ply in game.opening_length()..game.moves().len() {
            authors.push(sides[game.mover_at(ply)].clone());
        }
        Self(authors)
    }

    /// Notes who has just made the game's last move. Moves that were undone can no longer be redone.
    pub(super) fn record_last_move(&mut self, game: &Game, author: Author) {
        self.0.truncate(game.moves().len() - 1);
        self.0.push(author);
    }

    /// Gives the moves with these indices to another author.
    pub fn reassign(&mut self, plies: &[usize], author: &Author) {
        for &ply in plies {
            self.0[ply] = author.clone();
        }
    }

    /// Returns the indices of the moves that a person made at this keyboard.
    pub fn plies_by_person(&self, game: &Game, person: &Name) -> Vec<usize> {
        self.plies_where(game, |_ply, author| author.is_person_called(person))
    }

    /// Returns the indices of the moves that autoplay made for a person.
    pub fn plies_by_autoplay(&self, game: &Game) -> Vec<usize> {
        self.plies_where(game, |_ply, author| *author == Author::Autoplay)
    }

    /// Returns the indices of the moves that were made before their side changed hands. `sides` are
    /// its present players.
    pub fn inherited_plies(&self, game: &Game, sides: &BySide<Author>) -> Vec<usize> {
        self.plies_where(game, |ply, author| {
            let is_by_a_player = !matches!(author, Author::Given | Author::Autoplay);
            is_by_a_player && !author.is_same_as(&sides[game.mover_at(ply)])
        })
    }

    pub fn includes_autoplay(&self, game: &Game) -> bool {
        self.on_board(game).contains(&Author::Autoplay)
    }

    /// Returns whether a person, here or on another machine, has made a move that is on the board.
    pub fn includes_move_by_hand(&self, game: &Game) -> bool {
        self.on_board(game).iter().any(Author::is_someone)
    }

    /// Returns whether the people among `sides` made every move that was chosen for their sides. Only
    /// then may the coach speak of those sides as "you", or by name.
    pub fn are_the_people_of(&self, game: &Game, sides: &BySide<Author>) -> bool {
        let by_others = self.plies_where(game, |ply, author| {
            let player = &sides[game.mover_at(ply)];
            player.is_someone() && *author != Author::Given && !author.is_same_as(player)
        });
        by_others.is_empty()
    }

    /// Returns whether `sides` played the whole game themselves, from the empty board. Only such a
    /// win shows that one of them can beat the other.
    pub fn are_only(&self, game: &Game, sides: &BySide<Author>) -> bool {
        let mut authors = self.on_board(game).iter().enumerate();
        authors.all(|(ply, author)| author.is_same_as(&sides[game.mover_at(ply)]))
    }

    fn on_board(&self, game: &Game) -> &[Author] {
        &self.0[..game.moves().len()]
    }

    fn plies_where(&self, game: &Game, is_wanted: impl Fn(usize, &Author) -> bool) -> Vec<usize> {
        let mut plies = Vec::new();
        for (ply, author) in self.on_board(game).iter().enumerate() {
            if is_wanted(ply, author) {
                plies.push(ply);
            }
        }
        plies
    }
}
