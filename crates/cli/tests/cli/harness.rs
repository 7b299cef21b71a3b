//! Starts the binary and checks how it ended.
//!
//! `flipsolve("judge boj1285").stdin("1\nT\n").run().answers("0\n")`

use std::env;
use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::sync::Once;
use std::sync::atomic::AtomicBool;
use std::thread;

use signal_hook::consts::SIGINT;
use signal_hook::flag;
use tempfile::NamedTempFile;

/// A run that has not started yet.
pub(crate) struct Invocation {
    command: Command,
    stdin: Vec<u8>,
    /// Deleted when the run is over.
    files: Vec<NamedTempFile>,
}

/// The binary with these arguments, split at spaces. `FLIPSOLVE_TEST_RUNNER` names an emulator.
pub(crate) fn flipsolve(args: &str) -> Invocation {
    let binary = env!("CARGO_BIN_EXE_flipsolve");
    let runner = env::var_os("FLIPSOLVE_TEST_RUNNER");
    let mut command = piped(runner.as_deref().unwrap_or(binary.as_ref()));
    command.args(runner.map(|_| binary)).args(args.split_whitespace());
    Invocation { command, stdin: Vec::new(), files: Vec::new() }
}

pub(crate) fn is_emulated() -> bool {
    env::var_os("FLIPSOLVE_TEST_RUNNER").is_some()
}

/// A command with pipes for all three streams, and none of the user's settings.
fn piped(program: &OsStr) -> Command {
    catch_ctrl_c();
    let mut command = Command::new(program);
    for variable in ["GF2_BACKEND", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
        command.env_remove(variable);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// In a background job SIGINT is ignored, and children inherit that. If it is caught here, they start
/// with the default.
fn catch_ctrl_c() {
    static ONCE: Once = Once::new();
    static ENDS_THE_TESTS: AtomicBool = AtomicBool::new(true);
    ONCE.call_once(|| {
        flag::register_conditional_default(SIGINT, &ENDS_THE_TESTS).unwrap();
    });
}

impl Invocation {
    /// One more argument, which may hold spaces.
    pub(crate) fn arg(mut self, arg: impl AsRef<OsStr>) -> Self {
        self.command.arg(arg);
        self
    }

    /// One more argument: the path of a temporary file with these contents.
    pub(crate) fn file(mut self, contents: impl AsRef<[u8]>) -> Self {
        let mut file = NamedTempFile::new().unwrap();
        file.write_all(contents.as_ref()).unwrap();
        self.command.arg(file.path());
        self.files.push(file);
        self
    }

    pub(crate) fn stdin(mut self, input: impl AsRef<[u8]>) -> Self {
        self.stdin = input.as_ref().to_vec();
        self
    }

    pub(crate) fn stdout(mut self, sink: impl Into<Stdio>) -> Self {
        self.command.stdout(sink);
        self
    }

    pub(crate) fn env(mut self, name: &str, value: &str) -> Self {
        self.command.env(name, value);
        self
    }

    pub(crate) fn current_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.command.current_dir(folder);
        self
    }

    pub(crate) fn stderr(mut self, sink: impl Into<Stdio>) -> Self {
        self.command.stderr(sink);
        self
    }

    /// Runs under `ulimit -v 524288`. Call this first.
    pub(crate) fn in_512_mib(self) -> Self {
        self.under("ulimit -v 524288")
    }

    /// Runs under a `ulimit`, unless an emulator needs the room. Call this first.
    pub(crate) fn under(self, ulimit: &str) -> Self {
        if cfg!(target_os = "linux") && !is_emulated() { self.after(ulimit) } else { self }
    }

    /// Runs from a shell, after one of its commands. Call this first.
    pub(crate) fn after(mut self, command: &str) -> Self {
        let mut shell = piped("sh".as_ref());
        shell.args(["-c", &format!(r#"{command} && exec "$@""#), "sh"]);
        shell.arg(self.command.get_program()).args(self.command.get_args());
        self.command = shell;
        self
    }

    pub(crate) fn run(self) -> Run {
        self.run_while(|_| ())
    }

    /// Runs to the end, letting `meddle` at the process once it has started.
    pub(crate) fn run_while(mut self, meddle: impl FnOnce(&mut Child)) -> Run {
        let mut child = self.command.spawn().expect("the binary starts");
        // It holds the streams that it was given, which would keep them open.
        drop(self.command);
        let mut pipe = child.stdin.take().unwrap();
        let Output { status, stdout, stderr } = thread::scope(|scope| {
            // A run that refuses its input need not read all of it.
            scope.spawn(move || drop(pipe.write_all(&self.stdin)));
            meddle(&mut child);
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
        Run { code: status.code(), stdout: text(stdout), stderr: text(stderr) }
    }
}

/// A run that has ended.
#[derive(Debug)]
pub(crate) struct Run {
    /// `None` if a signal ended it.
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    #[track_caller]
    pub(crate) fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn prints(&self, stdout: &str) -> &Self {
        assert_eq!(self.stdout, stdout, "{self:#?}");
        self
    }

    /// Standard error holds these words.
    #[track_caller]
    pub(crate) fn says(&self, words: &str) -> &Self {
        assert!(self.stderr.contains(words), "expected {words:?} in {self:#?}");
        self
    }

    /// Exit 0 with exactly this on standard output.
    #[track_caller]
    pub(crate) fn answers(&self, stdout: &str) -> &Self {
        self.exits(0).prints(stdout)
    }

    /// Exit 2 with nothing on standard output, and these words on standard error.
    #[track_caller]
    pub(crate) fn refuses(&self, words: &str) -> &Self {
        self.exits(2).prints("").says(words)
    }
}
