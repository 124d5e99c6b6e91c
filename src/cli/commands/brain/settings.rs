//! What a manager says with `INFO`: the rules, and the limits on time and memory.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::game::Rules;
use crate::players::bot::gomocup_lines::{command, rules_from};

/// A move takes this share of what is left of the match's time at most.
const MOVES_TO_PLAN_FOR: u32 = 20;
/// What the program needs beside its table.
const OWN_BYTES: u64 = 12 << 20;

pub struct Settings {
    turn: Duration,
    /// What is left of the match's time, as far as we know. A `timeout_match` of 0 lifts the limit.
    left: Option<Duration>,
    is_match_timed: bool,
    /// Whether `time_left` has been sent for the coming move, so that `timeout_match` must not replace it.
    is_left_told: bool,
    memory: Option<u64>,
    /// The last value of each key that bears on the rules.
    rules: BTreeMap<String, u64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            turn: Duration::from_secs(1),
            left: None,
            is_match_timed: true,
            is_left_told: false,
            memory: None,
            rules: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// An unknown key is ignored, and so is a value that is no number: `INFO` gets no answer, and one
    /// would be taken for the next move.
    pub fn set(&mut self, info: &str) {
        let (key, value) = command(info);
        let Ok(value) = value.parse::<i64>().map(|value| value.max(0).unsigned_abs()) else {
            return;
        };
        let time = Duration::from_millis(value);
        match &*key {
            "TIMEOUT_TURN" => self.turn = time,
            "TIMEOUT_MATCH" => {
                self.is_match_timed = value > 0;
                let told =
                    self.left.filter(|left| self.is_left_told && (value > 0 || !left.is_zero()));
                self.left = told.or((value > 0).then_some(time));
            }
            "TIME_LEFT" if self.is_match_timed || value > 0 => {
                (self.left, self.is_left_told) = (Some(time), true)
            }
            "MAX_MEMORY" => self.memory = (value > 0).then_some(value),
            "RULE" | "WIN" | "MISERE" => _ = self.rules.insert(key, value),
            _ => {}
        }
    }

    pub fn rules(&self, size: (usize, usize)) -> Result<Rules, String> {
        rules_from(size, |key| self.rules.get(key).copied())
    }

    pub fn time_allowed(&self) -> Duration {
        self.left.map_or(self.turn, |left| self.turn.min(left / MOVES_TO_PLAN_FOR))
    }

    /// For a manager that does not send `time_left` before each move.
    pub fn charge(&mut self, spent: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(spent));
        self.is_left_told = false;
    }

    pub fn table_bytes(&self) -> usize {
        self.memory
            .and_then(|bytes| bytes.saturating_sub(OWN_BYTES).try_into().ok())
            .unwrap_or(usize::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_sets_the_time_and_zero_lifts_that_of_the_match() {
        for (infos, milliseconds) in [
            (&["timeout_turn 0"][..], 0),
            (&["timeout_turn 1000"], 1000),
            (&["timeout_turn 5000", "timeout_match 0", "time_left 0"], 5000),
            (&["timeout_turn 5000", "timeout_match 90000", "time_left 2000"], 100),
            (&["timeout_turn 5000", "time_left -3"], 0),
            (&["timeout_turn 5000", "time_left 2000", "timeout_match 90000"], 100),
            (&["timeout_turn 5000", "time_left 0", "timeout_match 0"], 5000),
        ] {
            let mut settings = Settings::default();
            infos.iter().for_each(|info| settings.set(info));
            assert_eq!(settings.time_allowed().as_millis(), milliseconds, "{infos:?}");
        }
    }
}
