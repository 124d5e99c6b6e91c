//! This module shows a progress bar on standard error. The bar appears only at a terminal, and only
//! once the work has taken a while.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY_BEFORE_SHOWING: Duration = Duration::from_millis(500);
const GAMES_TEMPLATE: &str = "{wide_bar} {percent}%  {human_pos}/{human_len} games, {eta} left";
/// One player can take a thousand times as long as another, so this template does not estimate the time.
const PLAYERS_TEMPLATE: &str = "{wide_bar} {human_pos}/{human_len} players checked";

/// Calls `work` with a bar that counts up to `game_count`, clears the bar, and returns the work's result.
pub fn with_bar<T>(game_count: u64, work: impl FnOnce(&ProgressBar) -> T) -> anyhow::Result<T> {
    with_styled_bar(GAMES_TEMPLATE, game_count, work)
}

/// Calls `work` with a bar that counts up to `player_count`, clears the bar, and returns the work's result.
pub fn with_bar_of_players<T>(
    player_count: u64,
    work: impl FnOnce(&ProgressBar) -> T,
) -> anyhow::Result<T> {
    with_styled_bar(PLAYERS_TEMPLATE, player_count, work)
}

fn with_styled_bar<T>(
    template: &str,
    length: u64,
    work: impl FnOnce(&ProgressBar) -> T,
) -> anyhow::Result<T> {
    let bar = ProgressBar::with_draw_target(Some(length), ProgressDrawTarget::hidden());
    bar.set_style(ProgressStyle::with_template(template)?);

    let result = thread::scope(|scope| {
        // Nothing is sent on this channel. Dropping the sender says that the work has ended.
        let (sender, receiver) = mpsc::channel();
        scope.spawn(|| show_unless_work_ends_soon(&bar, receiver));

        let result = work(&bar);
        drop(sender);
        result
    });

    bar.finish_and_clear();
    Ok(result)
}

fn show_unless_work_ends_soon(bar: &ProgressBar, end_of_work: Receiver<()>) {
    if end_of_work.recv_timeout(DELAY_BEFORE_SHOWING) == Err(RecvTimeoutError::Timeout) {
        bar.set_draw_target(ProgressDrawTarget::stderr());
        bar.tick();
    }
}
