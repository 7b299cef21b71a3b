//! One run of someone's program, within a time and a length of output.
//!
//! On Unix it gets a process group of its own, which is killed when the run ends, however that is.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crate::process::signals;
use crate::search::is_interrupted;

/// The longest wait between two looks at the program, the clock and the signals.
const TICK: Duration = Duration::from_millis(10);
/// The first wait for a program that has closed its output. It nearly always is about to exit.
const MOMENT: Duration = Duration::from_micros(20);
/// The wait for a pipe to close after the kill. Only a process that left the group holds it longer.
const GRACE: Duration = Duration::from_secs(1);
/// At least this much is kept of the end of standard error.
const KEPT_ERRORS: u64 = 1 << 12;

pub(super) enum Ending {
    Exited(ExitStatus),
    TooSlow(Duration),
    TooLong,
    Interrupted,
}

pub(super) struct Run {
    pub(super) ending: Ending,
    pub(super) time: Duration,
    pub(super) stdout: String,
    pub(super) stderr: String,
}

pub(super) fn run(
    command: &[OsString],
    input: &[u8],
    time_limit: Option<Duration>,
    most_bytes: usize,
) -> io::Result<Run> {
    // A file, as at a judge, so that a program need not read it all.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let mut program = Command::new(&command[0]);
    program.args(&command[1..]).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());

    let start = Instant::now();
    let mut group = Group::start(&mut program)?;
    let (stdout, stderr) =
        group.0.stdout.take().zip(group.0.stderr.take()).expect("both are piped");
    let stdout = in_background(move || head(stdout, most_bytes + 1))?;
    let stderr = in_background(move || tail(stderr))?;

    let (mut output, mut pause) = (None, MOMENT);
    let ending = loop {
        match output {
            None => output = stdout.recv_timeout(TICK).ok(),
            Some(_) => {
                thread::sleep(pause);
                pause = TICK.min(2 * pause);
            }
        }
        let is_late = |limit: &Duration| start.elapsed() > *limit;
        match (time_limit.filter(is_late), group.0.try_wait()?) {
            _ if is_interrupted() => break Ending::Interrupted,
            _ if output.as_ref().is_some_and(|it| it.len() > most_bytes) => break Ending::TooLong,
            (Some(limit), _) => break Ending::TooSlow(limit),
            (None, Some(status)) => break Ending::Exited(status),
            (None, None) => {}
        }
    };
    let time = start.elapsed();
    drop(group);
    let text =
        |bytes: Option<Vec<u8>>| String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned();
    let output = output.or_else(|| stdout.recv_timeout(GRACE).ok());
    Ok(Run { ending, time, stdout: text(output), stderr: text(stderr.recv_timeout(GRACE).ok()) })
}

/// A program and its children. Ctrl-C does not reach them, so signals wait until they are killed.
struct Group(Child);

impl Group {
    fn start(program: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(program, 0);
        signals::defer(true);
        program.spawn().map(Self).inspect_err(|_| signals::defer(false))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        drop(self.0.kill().and_then(|()| self.0.wait()));
        signals::defer(false);
    }
}

fn in_background(read: impl FnOnce() -> Vec<u8> + Send + 'static) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(read())))?;
    Ok(receiver)
}

/// Up to so many bytes. A pipe that fails has ended.
fn head(pipe: impl Read, most_bytes: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    drop(pipe.take(most_bytes as u64).read_to_end(&mut bytes));
    bytes
}

fn tail(mut pipe: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    while pipe.by_ref().take(KEPT_ERRORS).read_to_end(&mut bytes).is_ok_and(|read| read > 0) {
        bytes.drain(..bytes.len().saturating_sub(KEPT_ERRORS as usize));
    }
    bytes
}
