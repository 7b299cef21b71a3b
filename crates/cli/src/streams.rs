//! The standard streams as `flipsolve_io` takes them.

use std::io::{self, IsTerminal};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use flipsolve_io::{Input, Picture, TextDrawing, Writer};

use crate::exit::{Failure, Result};
use crate::options::Options;
pub(crate) use crate::process::stdout::{Stdout, end_record};
use crate::report;

const STDIN: &str = "<stdin>";
/// Assumed of a file, and of a terminal that does not tell its size.
const USUAL_WIDTH: usize = 80;

/// Standard output, which carries the answer alone.
pub(crate) type Output = Writer<Stdout>;

/// Whether a file argument stands for standard input.
pub(crate) fn is_stdin(file: Option<&Path>) -> bool {
    file.is_none_or(|path| path == Path::new("-") || path == Path::new("/dev/stdin"))
}

/// Refuses to read standard input for two of these inputs, each a name and its file if it has one.
pub(crate) fn check_one_reader(inputs: &[(&str, Option<&Path>)]) -> Result<()> {
    let mut readers = inputs.iter().filter(|(_, path)| path.is_some() && is_stdin(*path));
    match (readers.next(), readers.next()) {
        (Some((first, _)), Some((second, _))) => Err(Failure::refused(format_args!(
            "{first} and {second} cannot both be standard input"
        ))),
        _ => Ok(()),
    }
}

/// Whether a pipe or a file on standard input has data, or gets some within 50 ms. None is read.
#[cfg(unix)]
pub(crate) fn is_data_waiting() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    const WAIT: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
    let stdin = io::stdin();
    !stdin.is_terminal()
        && poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&WAIT)).is_ok()
        && rustix::io::ioctl_fionread(&stdin).is_ok_and(|bytes| bytes > 0)
}

#[cfg(not(unix))]
pub(crate) fn is_data_waiting() -> bool {
    false
}

/// A file or standard input, whose notes go to standard error.
pub(crate) fn open(file: Option<&Path>, options: &Options) -> Result<Input<'static>> {
    let input = match file.filter(|_| !is_stdin(file)) {
        Some(path) => Input::open(path)?,
        None => stdin(),
    };
    let input = input.memory_limit(options.memory()).assume_clean(options.assume_clean);
    Ok(input.on_note(|note| report::note(&note.to_string())))
}

/// As a file where it can be, since a file knows its size.
fn stdin() -> Input<'static> {
    #[cfg(unix)]
    if let Ok(file) = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned() {
        return Input::from_file(STDIN, file.into());
    }
    Input::new(STDIN, io::stdin())
}

/// A stream that people read.
#[derive(Clone, Copy)]
pub(crate) struct Terminal {
    width: usize,
    has_colour: bool,
}

impl Terminal {
    /// `None` if standard output is not a terminal.
    pub(crate) fn stdout() -> Option<Self> {
        let stream = io::stdout();
        stream
            .is_terminal()
            .then(|| Self::new(&console::Term::stdout(), AutoStream::choice(&stream)))
    }

    pub(crate) fn stderr() -> Self {
        Self::new(&console::Term::stderr(), AutoStream::choice(&io::stderr()))
    }

    fn new(term: &console::Term, colour: ColorChoice) -> Self {
        let width = term.size_checked().map_or(USUAL_WIDTH, |(_, columns)| columns.into());
        Self { width, has_colour: colour != ColorChoice::Never }
    }

    /// The roomiest drawing that fits, if one does.
    pub(crate) fn draw(self, picture: &Picture<'_>) -> Option<TextDrawing> {
        picture.text(self.width, self.has_colour)
    }
}
