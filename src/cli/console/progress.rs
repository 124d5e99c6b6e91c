//! A progress bar on standard error, which appears only at a terminal and only once a run lasts.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);
const TEMPLATE: &str = "{wide_bar} {percent}%  {human_pos}/{human_len} games, {eta} left";

pub fn with_bar<T>(games: u64, work: impl FnOnce(&ProgressBar) -> T) -> anyhow::Result<T> {
    let bar = ProgressBar::with_draw_target(Some(games), ProgressDrawTarget::hidden());
    bar.set_style(ProgressStyle::with_template(TEMPLATE)?);
    let (working, done) = mpsc::channel::<()>();
    let result = thread::scope(|scope| {
        let bar = &bar;
        scope.spawn(move || {
            if done.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.tick();
            }
        });
        let _working = working;
        work(bar)
    });
    bar.finish_and_clear();
    Ok(result)
}
