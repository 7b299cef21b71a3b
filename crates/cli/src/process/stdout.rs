//! Standard output, which a signal does not cut in the middle of a record.
//!
//! The buffer above it is written whenever it is full, so any write may end within a record. Signals
//! therefore wait from that write until [`end_record`], or until the run ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::signals;

static IS_WITHIN_RECORD: AtomicBool = AtomicBool::new(false);

pub(crate) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        IS_WITHIN_RECORD.store(true, Relaxed);
        signals::defer(true);
        write_some(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Marks a place where the output may end, and ends the run there if a signal has come.
#[inline]
pub(crate) fn end_record(out: &mut impl Write) -> io::Result<()> {
    if IS_WITHIN_RECORD.load(Relaxed) {
        out.flush()?;
        IS_WITHIN_RECORD.store(false, Relaxed);
        signals::defer(false);
        signals::obey();
    }
    Ok(())
}

/// Waits in `poll` and not in `write`, so that a stalled reader cannot hold off a signal for ever.
#[cfg(unix)]
fn write_some(bytes: &[u8]) -> io::Result<usize> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    /// Long enough for a busy reader, and shorter than a supervisor waits before SIGKILL.
    const PATIENCE: Timespec = Timespec { tv_sec: 3, tv_nsec: 0 };
    let stdout = io::stdout();
    while poll(&mut [PollFd::new(&stdout, PollFlags::OUT)], Some(&PATIENCE))? == 0 {
        signals::obey();
    }
    // A pipe that is ready takes this much without blocking.
    let most = if signals::INTERRUPTED.load(Relaxed) { libc::PIPE_BUF } else { usize::MAX };
    Ok(rustix::io::write(&stdout, &bytes[..bytes.len().min(most)])?)
}

#[cfg(not(unix))]
fn write_some(bytes: &[u8]) -> io::Result<usize> {
    io::stdout().write(bytes)
}
