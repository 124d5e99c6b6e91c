//! Numbered pieces of work on several threads, with their results in order.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::{Mutex, mpsc};
use std::thread;

/// How many pieces each thread may be ahead of the delivery. It bounds the memory.
const AHEAD: usize = 32;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Does the `work` for each index below `count`, and stops when `deliver` fails. Each thread takes
/// the next index when it is free, and has a state of its own.
pub fn in_order<S, T: Send, E>(
    count: u64,
    threads: usize,
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, u64) -> T + Sync,
    mut deliver: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    if threads == 1 {
        let mut state = state();
        return (0..count).try_for_each(|index| deliver(work(&mut state, index)));
    }
    let ((permit, permitted), (sender, results)) = (mpsc::channel(), mpsc::channel());
    let permitted = Mutex::new(permitted);
    thread::scope(|scope| {
        for sender in vec![sender; threads] {
            let (permitted, state, work) = (&permitted, &state, &work);
            scope.spawn(move || {
                let mut state = state();
                std::iter::from_fn(|| permitted.lock().ok()?.recv().ok())
                    .try_for_each(|index| sender.send((index, work(&mut state, index))).ok());
            });
        }
        // Leaving drops both ends that are owned here, and that ends the threads.
        let (permit, results, mut early) = (permit, results, BTreeMap::new());
        let mut unstarted = 0..count;
        for next in 0..count {
            let more = if next == 0 { AHEAD * threads } else { 1 };
            unstarted.by_ref().take(more).for_each(|index| _ = permit.send(index));
            while !early.contains_key(&next) {
                let (index, result) = results.recv().expect("the threads outlive their work");
                early.insert(index, result);
            }
            deliver(early.remove(&next).expect("it has come"))?;
        }
        Ok(())
    })
}
