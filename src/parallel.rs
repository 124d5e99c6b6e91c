//! Numbered pieces of work on several threads, with their results in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;

/// Does the `work` for each index below `count`, and stops when `deliver` fails. Each thread takes
/// the next index when it is free, and has a state of its own.
pub fn in_order<S, T: Send, E>(
    count: u64,
    threads: usize,
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, u64) -> T + Sync,
    mut deliver: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let (started, (sender, results)) = (AtomicU64::new(0), mpsc::sync_channel(threads));
    thread::scope(|scope| {
        for sender in vec![sender; threads] {
            let (started, state, work) = (&started, &state, &work);
            scope.spawn(move || {
                let (mut state, indices) =
                    (state(), std::iter::repeat_with(|| started.fetch_add(1, Ordering::Relaxed)));
                indices
                    .take_while(|&index| index < count)
                    .try_for_each(|index| sender.send((index, work(&mut state, index))).ok());
            });
        }
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&next) {
                deliver(result)?;
                next += 1;
            }
        }
        Ok(())
    })
}
