//! Starting a pool of a chosen size.

use std::sync::mpsc;
use std::{io, thread};

use rayon::{ThreadBuilder, ThreadPoolBuilder};

/// Makes rayon's global pool of this thread and up to `count - 1` others, as many as will start.
pub(crate) fn start(count: usize) -> Result<(), rayon::ThreadPoolBuildError> {
    // Rayon has one try at its pool, so the threads are started first, and then given their work.
    let spawn = |_| {
        let (sender, receiver) = mpsc::channel();
        let spawned = thread::Builder::new().spawn(move || receiver.recv().map(ThreadBuilder::run));
        spawned.ok().map(|_| sender)
    };
    let mut idle: Vec<_> = (1..count).map_while(spawn).collect();
    let pool = ThreadPoolBuilder::new().num_threads(1 + idle.len()).use_current_thread();
    let hand_over = move |work| {
        let sent = idle.pop().and_then(|sender| sender.send(work).ok());
        sent.ok_or_else(|| io::Error::other("a thread has ended"))
    };
    pool.spawn_handler(hand_over).build_global()
}
