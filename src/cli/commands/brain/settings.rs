//! This module keeps what a Gomocup manager says with `INFO`: the rules, and the limits on time and memory.
//!
//! The *brain* is this program, playing as an engine, and the *manager* is the program that runs
//! the games and asks it for moves. A *transposition table* remembers the positions that a search
//! has met.

use std::collections::BTreeMap;
use std::time::Duration;

use super::NO_TABLE_LIMIT;
use crate::game::Rules;
use crate::players::bot::gomocup_lines;

/// The time that is left for the match is shared out as if this many moves were still to come.
const MOVES_TO_PLAN_FOR: u32 = 20;

/// The program needs this much memory beside the search's table.
const BYTES_BESIDE_TABLE: u64 = 12 * 1024 * 1024;

/// `ManagerSettings` hold the values that the manager has sent with `INFO`.
pub struct ManagerSettings {
    /// No move may take longer than this.
    move_time: Duration,
    /// As far as the brain knows, it has this much time for the rest of the match. `None` is no limit.
    time_left: Option<Duration>,
    /// This is false once a `timeout_match` of 0 has lifted the limit on the match.
    is_match_timed: bool,
    /// This is true if `time_left` has been sent for the coming move, and then `timeout_match` must
    /// not replace it.
    was_time_left_sent: bool,
    max_memory_bytes: Option<u64>,
    /// This holds the last value of each key that bears on the rules. The keys are in capitals.
    rule_values: BTreeMap<String, u64>,
}

impl Default for ManagerSettings {
    fn default() -> Self {
        Self {
            // This holds until the manager sends `timeout_turn`.
            move_time: Duration::from_secs(1),
            time_left: None,
            is_match_timed: true,
            was_time_left_sent: false,
            max_memory_bytes: None,
            rule_values: BTreeMap::new(),
        }
    }
}

impl ManagerSettings {
    /// Takes in the key and the value that follow `INFO`, such as `timeout_turn 5000`.
    ///
    /// An unknown key is ignored, and so is a value that is no number. `INFO` gets no answer, so an
    /// error message would be taken for the next move.
    pub fn apply_info(&mut self, info: &str) {
        let (key, value_text) = gomocup_lines::split_command(info);
        let Ok(signed_value) = value_text.parse::<i64>() else {
            return;
        };
        // A negative value counts as 0.
        let value = u64::try_from(signed_value).unwrap_or(0);

        match key.as_str() {
            "TIMEOUT_TURN" => self.move_time = Duration::from_millis(value),
            "TIMEOUT_MATCH" => self.set_match_time(Duration::from_millis(value)),
            "TIME_LEFT" => self.set_time_left(Duration::from_millis(value)),
            "MAX_MEMORY" => self.max_memory_bytes = if value == 0 { None } else { Some(value) },
            "RULE" | "WIN" | "MISERE" => {
                self.rule_values.insert(key, value);
            }
            _ => {}
        }
    }

    /// Takes in the time for the whole match, where zero means that there is no limit.
    fn set_match_time(&mut self, match_time: Duration) {
        self.is_match_timed = !match_time.is_zero();

        let has_real_time_left = self.time_left.is_some_and(|left| self.is_real_limit(left));
        if self.was_time_left_sent && has_real_time_left {
            return;
        }
        self.time_left = if self.is_match_timed { Some(match_time) } else { None };
    }

    fn set_time_left(&mut self, time_left: Duration) {
        if self.is_real_limit(time_left) {
            self.time_left = Some(time_left);
            self.was_time_left_sent = true;
        }
    }

    /// Returns whether this value of `time_left` limits the brain. In a match that is not timed, zero
    /// does not.
    fn is_real_limit(&self, time_left: Duration) -> bool {
        self.is_match_timed || !time_left.is_zero()
    }

    /// Returns the rules on a board of this width and height, or why they cannot be played.
    pub fn rules(&self, board_size: (usize, usize)) -> Result<Rules, String> {
        gomocup_lines::rules_from(board_size, |key| self.rule_values.get(key).copied())
    }

    pub fn time_for_next_move(&self) -> Duration {
        match self.time_left {
            Some(time_left) => self.move_time.min(time_left / MOVES_TO_PLAN_FOR),
            None => self.move_time,
        }
    }

    /// Takes the time that a move took from the time that is left, since not every manager sends
    /// `time_left` before each move.
    pub fn deduct_time(&mut self, spent: Duration) {
        if let Some(time_left) = self.time_left {
            self.time_left = Some(time_left.saturating_sub(spent));
        }
        self.was_time_left_sent = false;
    }

    /// Returns how much memory the search may use for its table of positions.
    pub fn max_table_bytes(&self) -> usize {
        let Some(max_memory_bytes) = self.max_memory_bytes else {
            return NO_TABLE_LIMIT;
        };
        let table_bytes = max_memory_bytes.saturating_sub(BYTES_BESIDE_TABLE);
        usize::try_from(table_bytes).unwrap_or(NO_TABLE_LIMIT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_milliseconds_allowed(infos: &[&str], expected: u128) {
        let mut settings = ManagerSettings::default();
        for info in infos {
            settings.apply_info(info);
        }
        assert_eq!(settings.time_for_next_move().as_millis(), expected, "{infos:?}");
    }

    #[test]
    fn the_tightest_limit_sets_the_time_and_zero_lifts_that_of_the_match() {
        assert_milliseconds_allowed(&["timeout_turn 0"], 0);
        assert_milliseconds_allowed(&["timeout_turn 1000"], 1000);

        let five_seconds = "timeout_turn 5000";
        assert_milliseconds_allowed(&[five_seconds, "timeout_match 0", "time_left 0"], 5000);
        assert_milliseconds_allowed(&[five_seconds, "timeout_match 90000", "time_left 2000"], 100);
        assert_milliseconds_allowed(&[five_seconds, "time_left -3"], 0);
        assert_milliseconds_allowed(&[five_seconds, "time_left 2000", "timeout_match 90000"], 100);
        assert_milliseconds_allowed(&[five_seconds, "time_left 0", "timeout_match 0"], 5000);
    }
}
