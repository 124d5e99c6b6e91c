//! Runs numbered pieces of work on several threads, and delivers their results in order.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

/// For each thread, this many pieces of work may be handed out before their results are delivered.
/// The limit bounds the memory that waiting results can take.
const MOST_UNDELIVERED_PER_THREAD: usize = 32;

/// Returns how many threads this machine can run at once, or 1 if that is not known.
pub fn core_count() -> usize {
    match thread::available_parallelism() {
        Ok(count) => count.get(),
        Err(_) => 1,
    }
}

/// Calls `work` once for each index below `count`, on several threads, and passes the results to
/// `deliver` in the order of their indices. It stops at the first error from `deliver`.
///
/// Each thread calls `new_state` once, and gives that state to all its calls of `work`. A thread
/// takes the next index whenever it is free. `deliver` always runs on the calling thread.
pub fn map_in_order<State, Output: Send, Error>(
    count: u64,
    threads: usize,
    new_state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, u64) -> Output + Sync,
    mut deliver: impl FnMut(Output) -> Result<(), Error>,
) -> Result<(), Error> {
    if threads == 1 {
        let mut state = new_state();
        for index in 0..count {
            deliver(work(&mut state, index))?;
        }
        return Ok(());
    }

    let (index_sender, index_receiver) = mpsc::channel();
    let (result_sender, result_receiver) = mpsc::channel();
    let index_receiver = Mutex::new(index_receiver);

    thread::scope(|scope| {
        for _ in 0..threads {
            let result_sender = result_sender.clone();
            scope.spawn(|| run_worker(&index_receiver, result_sender, new_state(), &work));
        }
        drop(result_sender);

        let most_undelivered = MOST_UNDELIVERED_PER_THREAD * threads;
        hand_out_and_deliver(count, most_undelivered, index_sender, result_receiver, deliver)
    })
}

/// Holds the output of one piece of work, with the index that says where it belongs in the order.
struct IndexedResult<Output> {
    index: u64,
    output: Output,
}

/// Does the work for each index that it receives and sends back the result, until either channel
/// is closed.
fn run_worker<State, Output>(
    indices: &Mutex<Receiver<u64>>,
    results: Sender<IndexedResult<Output>>,
    mut state: State,
    work: impl Fn(&mut State, u64) -> Output,
) {
    while let Some(index) = receive_index(indices) {
        let output = work(&mut state, index);
        if results.send(IndexedResult { index, output }).is_err() {
            return;
        }
    }
}

/// Waits for the next index, or returns `None` if there will be no more. The lock is released on
/// return, so it is not held during the work.
fn receive_index(indices: &Mutex<Receiver<u64>>) -> Option<u64> {
    let receiver = indices.lock().ok()?;
    receiver.recv().ok()
}

/// Hands out the indices below `count` to the workers, and delivers their results in order.
///
/// It owns its ends of both channels. So returning closes them, and that ends the workers.
fn hand_out_and_deliver<Output, Error>(
    count: u64,
    most_undelivered: usize,
    indices: Sender<u64>,
    results: Receiver<IndexedResult<Output>>,
    mut deliver: impl FnMut(Output) -> Result<(), Error>,
) -> Result<(), Error> {
    let hand_out = |index| indices.send(index).expect("the receiver outlives the threads");

    let mut not_handed_out = 0..count;
    for index in not_handed_out.by_ref().take(most_undelivered) {
        hand_out(index);
    }

    // A result waits here until all those before it have been delivered.
    let mut waiting = BTreeMap::new();
    for index_to_deliver in 0..count {
        while !waiting.contains_key(&index_to_deliver) {
            let result = results.recv().expect("the threads outlive their work");
            waiting.insert(result.index, result.output);
        }
        let output = waiting.remove(&index_to_deliver).expect("the result has arrived");
        deliver(output)?;

        if let Some(index) = not_handed_out.next() {
            hand_out(index);
        }
    }
    Ok(())
}
