//! Ctrl-C and SIGTERM. Either ends the process at once, unless a search has a result to give first,
//! or a record is partly written.

use std::ffi::c_int;
use std::io::{self, IsTerminal};
use std::process;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// Set by either signal.
pub(crate) static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// The last signal that came.
static SIGNAL: AtomicUsize = AtomicUsize::new(0);
static ENDS_AT_ONCE: AtomicBool = AtomicBool::new(true);

/// Takes charge of both signals, without starting a thread. Should that fail, they still end the
/// process.
pub(crate) fn catch() {
    for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
        let ending = if is_passed_on(signal) {
            flag::register_conditional_default(signal, &ENDS_AT_ONCE)
        } else {
            flag::register_conditional_shutdown(signal, code(signal).into(), &ENDS_AT_ONCE)
        };
        let noting = ending.and_then(|_| flag::register_usize(signal, &SIGNAL, signal as usize));
        drop(noting.and_then(|_| flag::register(signal, &INTERRUPTED)));
    }
}

/// Chooses whether a signal only sets [`INTERRUPTED`], and leaves the ending to [`obey`].
/// Once one has come, a repeat changes nothing: `timeout` sends its signal twice.
pub(crate) fn defer(is_deferred: bool) {
    ENDS_AT_ONCE.store(!is_deferred && !INTERRUPTED.load(Relaxed), Relaxed);
}

/// Ends the process as a deferred signal asks, if one came.
pub(crate) fn obey() {
    let signal = SIGNAL.load(Relaxed) as c_int;
    if signal == 0 {
        return;
    }
    if is_passed_on(signal) {
        drop(low_level::emulate_default_handler(signal));
    }
    process::exit(code(signal).into());
}

/// A shell leaves its loop at Ctrl-C only if the command died of the signal itself.
fn is_passed_on(signal: c_int) -> bool {
    signal == SIGINT && io::stderr().is_terminal()
}

fn code(signal: c_int) -> u8 {
    128 + signal as u8
}

/// A script's background job starts with SIGINT ignored, so that Ctrl-C spares it.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call reads a signal's disposition")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: c_int) -> bool {
    false
}
