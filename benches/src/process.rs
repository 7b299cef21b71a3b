//! Whole processes: the `flipsolve` binary, its input files, its time and its memory.
//!
//! `race(budget, [&Job::flipsolve("judge boj1285").on(&input), &Job::tool("cat").on(&input)])`

use std::env;
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Output, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use gf2::{BitMatrix, SparseMatrix};
use tempfile::NamedTempFile;

/// What `FLIPSOLVE_BINARY` names, or else the binary built in this benchmark's own profile.
static BINARY: LazyLock<PathBuf> =
    LazyLock::new(|| env::var_os("FLIPSOLVE_BINARY").map_or_else(build, PathBuf::from));

fn build() -> PathBuf {
    // A benchmark is TARGET/PROFILE/deps/NAME.
    let benchmark = env::current_exe().expect("the benchmark has a path");
    let target = benchmark.ancestors().nth(3).expect("the benchmark is in a target folder");
    let (profile, folder) =
        if cfg!(debug_assertions) { ("dev", "debug") } else { ("release", "release") };
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--package", "flipsolve", "--profile", profile]);
    cargo.arg("--target-dir").arg(target).current_dir(env!("CARGO_MANIFEST_DIR"));
    assert!(cargo.status().is_ok_and(|status| status.success()), "{cargo:?} failed");
    target.join(folder).join("flipsolve").with_extension(env::consts::EXE_EXTENSION)
}

/// A temporary file, deleted when this is dropped.
pub struct Input(NamedTempFile);

impl Input {
    /// A file with these contents.
    pub fn new(contents: impl AsRef<[u8]>) -> Self {
        let mut file = NamedTempFile::new().expect("a temporary file can be made");
        file.write_all(contents.as_ref()).expect("the disk has room");
        Self(file)
    }

    /// A file of `header`, and then the unspaced rows of each matrix.
    pub fn rows(header: &str, matrices: &[&BitMatrix]) -> Self {
        let mut text = header.as_bytes().to_vec();
        matrices.iter().for_each(|matrix| write_rows(&mut text, matrix, *b"01"));
        Self::new(text)
    }

    /// A MatrixMarket file.
    pub fn matrix_market(matrix: &SparseMatrix) -> Self {
        let mut text = Vec::new();
        matrix.write_matrix_market(&mut text).expect("a vector takes any bytes");
        Self::new(text)
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The file's length in bytes.
    pub fn size(&self) -> u64 {
        self.0.as_file().metadata().expect("the file is open").len()
    }
}

/// Appends a matrix to `text` as unspaced rows of a dark and a lit symbol.
pub fn write_rows(text: &mut Vec<u8>, matrix: &BitMatrix, [dark, lit]: [u8; 2]) {
    for row in matrix.rows() {
        row.write_ascii(text, dark, lit);
        text.push(b'\n');
    }
}

/// A command line and the exit code that it must end with. Any other code is a panic, so that a
/// quick failure cannot pass for a quick answer.
#[derive(Clone, Debug)]
pub struct Job {
    words: Vec<OsString>,
    code: i32,
}

impl Job {
    /// The binary with these arguments, split at spaces. The first call builds it.
    pub fn flipsolve(args: &str) -> Self {
        let args = args.split_whitespace().map(OsString::from);
        Self { words: [BINARY.clone().into()].into_iter().chain(args).collect(), code: 0 }
    }

    /// A program on the path with its arguments, such as `wc -l`.
    pub fn tool(line: &str) -> Self {
        let mut words: Vec<OsString> = line.split_whitespace().map(OsString::from).collect();
        // Found once, so that searching the path is no part of its time.
        let folders = env::var_os("PATH").unwrap_or_default();
        if let Some(program) = words.first_mut() {
            let mut paths = env::split_paths(&folders).map(|folder| folder.join(&*program));
            *program = paths.find(|path| path.is_file()).map_or(program.clone(), OsString::from);
        }
        Self { words, code: 0 }
    }

    /// Adds a file to the arguments.
    #[must_use]
    pub fn on(mut self, input: &Input) -> Self {
        self.words.push(input.path().into());
        self
    }

    /// Adds arguments, split at spaces.
    #[must_use]
    pub fn with(mut self, args: &str) -> Self {
        self.words.extend(args.split_whitespace().map(OsString::from));
        self
    }

    /// Has another command run it.
    #[must_use]
    pub fn within(mut self, command: &[&str]) -> Self {
        self.words.splice(..0, command.iter().map(OsString::from));
        self
    }

    /// Expects this exit code in place of 0.
    #[must_use]
    pub fn exiting(self, code: i32) -> Self {
        Self { code, ..self }
    }

    /// Runs to the end, with the output thrown away.
    pub fn run(&self) {
        self.check(quiet(&self.words).status().expect("the program starts"));
    }

    /// Runs to the end, and returns the standard output.
    pub fn output(&self) -> String {
        String::from_utf8(self.capture().stdout).expect("the output is text")
    }

    /// Runs to the end, and returns the standard error.
    pub fn errors(&self) -> String {
        String::from_utf8(self.capture().stderr).expect("the messages are text")
    }

    fn capture(&self) -> Output {
        let output = quiet(&self.words).stdout(Stdio::piped()).stderr(Stdio::piped()).output();
        output.inspect(|output| self.check(output.status)).expect("the program starts")
    }

    /// The most bytes that a run keeps resident, or `None` without GNU time.
    pub fn peak_memory(&self) -> Option<u64> {
        let (status, peak) = self.status_and_peak()?;
        self.check(status);
        Some(peak)
    }

    /// How a run ends, whatever was expected, and its [`peak_memory`](Self::peak_memory).
    ///
    /// Linux charges a child with the peak of the process that started it, so a small one must.
    pub fn status_and_peak(&self) -> Option<(ExitStatus, u64)> {
        let report = NamedTempFile::new().ok()?;
        let mut time = quiet(&["time", "--quiet", "--format=%M", "--output"].map(OsString::from));
        let status = time.arg(report.path()).args(&self.words).status().ok()?;
        let kibibytes: u64 = std::fs::read_to_string(report).ok()?.trim().parse().ok()?;
        Some((status, kibibytes * 1024))
    }

    fn check(&self, status: ExitStatus) {
        assert_eq!(status.code(), Some(self.code), "the exit code of {:?}", self.words);
    }
}

fn quiet(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // Cargo adds its own folders, which the loader would search for every library.
    command.env_remove("LD_LIBRARY_PATH");
    command
}

/// The least time that each job takes, from start to exit, as [`race`](crate::race) finds it.
pub fn race<const N: usize>(budget: Duration, jobs: [&Job; N]) -> [Duration; N] {
    let mut runs = jobs.map(|job| move || job.run());
    crate::race(budget, runs.each_mut().map(|run| run as &mut dyn FnMut()))
}

/// The most bytes that this process has kept resident, which only Linux tells.
pub fn own_peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
}

/// A number of bytes in megabytes, or a dash for a size that could not be measured.
pub fn show_bytes(bytes: impl Into<Option<u64>>) -> String {
    bytes.into().map_or("–".to_owned(), |bytes| format!("{:.1} MB", bytes as f64 / 1e6))
}
