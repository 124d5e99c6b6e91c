//! Who is at the keyboard, and the one question about the progress that was made with no name.
//!
//! The person at the keyboard is the first of the two names in the settings. They play the computer on
//! either side, and the lessons and the puzzles are theirs. The second name is whoever joins them for a
//! game between two people.

use super::effect::StorageEffect;
use super::session::Session;
use crate::game::{BySide, Mark};
use crate::history::PeopleChange;
use crate::players::Name;

impl Session {
    /// Returns the name of the person whose progress is shown and saved. It is empty for someone with
    /// no name.
    pub fn person(&self) -> &Name {
        &self.settings.setup.names[Mark::X]
    }

    /// Returns the title of a screen that shows progress, with the name of the person whose it is.
    pub fn title_with_person(&self, title: &str) -> String {
        match self.person().as_text() {
            Some(name) => format!("{name}: {title}"),
            None => title.to_string(),
        }
    }

    /// Makes this the person at the keyboard. If they were the second player, the two change places.
    pub fn set_person(&mut self, person: Name) {
        let previous = self.person().clone();
        self.learning.change_person(&previous, &person);
        self.settings.setup.names = self.settings.setup.names.with_x_name(person);
        self.store_names();
    }

    pub fn set_second_player(&mut self, name: Name) {
        self.settings.setup.names[Mark::O] = name;
        self.store_names();
    }

    /// Stores the names for the next start, if they have changed.
    pub(super) fn store_names(&mut self) {
        let names: BySide<Name> = self.settings.setup.names.clone();
        if self.people.would_change(&names) {
            let x_name = names[Mark::X].clone();
            let o_name = names[Mark::O].clone();
            self.change_people(PeopleChange::Names { x_name, o_name });
        }

        // If there is nothing to ask about when the first name comes, there is never a question.
        let has_a_name = names.iter().any(|name| !name.is_empty());
        if has_a_name && !self.people.is_claim_settled() && !self.has_unnamed_progress() {
            self.change_people(PeopleChange::Claim { unnamed_progress_of: Name::default() });
        }
    }

    /// Says whether the person must be asked if the progress with no name is theirs.
    pub fn must_ask_about_unnamed_progress(&self) -> bool {
        !self.person().is_empty() && !self.people.is_claim_settled()
    }

    /// Gives the person the lessons, the puzzles and the games that have no name so far.
    pub fn claim_unnamed_progress(&mut self) {
        let person = self.person().clone();
        self.learning.take_over_unnamed_progress();
        for saved in &mut self.saves.unfinished {
            if let Some(side) = saved.players.own_side()
                && saved.names[side].is_empty()
            {
                saved.names[side] = person.clone();
            }
        }
        self.change_people(PeopleChange::Claim { unnamed_progress_of: person });
    }

    /// Leaves the progress with no name where it is, for good.
    pub fn leave_unnamed_progress(&mut self) {
        self.change_people(PeopleChange::Claim { unnamed_progress_of: Name::default() });
        self.notice = Some(
            "The progress so far stays under \"no name\". Press n to change who plays.".into(),
        );
    }

    /// Says whether there is progress from before the first name, in the files or since the start.
    fn has_unnamed_progress(&self) -> bool {
        self.saves.has_unnamed_progress || self.saves.is_drafting_unnamed_game()
    }

    fn change_people(&mut self, change: PeopleChange) {
        self.people.apply(change.clone());
        self.request(StorageEffect::SavePeople(change));
    }
}
