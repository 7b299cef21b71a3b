//! The flags that every command takes, checked and put into effect.

use std::time::Duration;
use std::{env, thread};

use gf2::{Backend, MemoryLimit};

use crate::exit::{Failure, Result};

/// Past any machine's cores; a typo should not start a million threads.
const MAX_THREADS: i64 = 1024;
/// The addresses that a thread reserves: glibc's arena of 64 MiB, and a stack.
const THREAD_SPACE: usize = 66 << 20;
/// The addresses of the code, its libraries and the main stack, rounded up.
const PROGRAM_SPACE: usize = 16 << 20;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct Args {
    /// Threads to work on [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,

    /// Kernels to use: avx512, avx2 or portable [default: $GF2_BACKEND, or the best there is]
    #[arg(long, global = true, value_name = "NAME", value_parser = parse_backend)]
    backend: Option<Backend>,

    /// The most memory to use, such as 512M
    #[arg(long, global = true, value_name = "SIZE", default_value = "4G")]
    #[arg(value_parser = parse_memory)]
    max_memory: MemoryLimit,

    /// Time for each search for a minimum; 0 for no limit [default: 10; none in a judge's sizes]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Option<Duration>,
}

/// How a command is to run.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    threads: Option<usize>,
    pub(crate) backend: Backend,
    pub(crate) memory: MemoryLimit,
    /// As it was given, so zero stands for no limit.
    pub(crate) time_limit: Option<Duration>,
}

impl Options {
    pub(crate) fn new(args: &Args) -> Result<Self> {
        let &Args { threads, backend, max_memory: memory, time_limit } = args;
        let backend = match (backend, env::var_os("GF2_BACKEND")) {
            (Some(backend), _) => backend,
            (None, Some(name)) if !name.is_empty() => {
                let name = name.to_string_lossy();
                let invalid = |why| format!("invalid value `{name}` for GF2_BACKEND: {why}");
                parse_backend(&name).map_err(|why| Failure::refused(invalid(why)))?
            }
            (None, _) => Backend::current(),
        };
        let options = Self { threads: threads.map(usize::from), backend, memory, time_limit };
        Ok(address_space().map_or(options, |bytes| options.within(bytes)))
    }

    /// Fits the threads and the memory limit into `ulimit -v`. Past that, a thread that cannot
    /// start or a plain allocation would abort the run.
    fn within(self, address_space: usize) -> Self {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        // Further threads get a quarter of the space.
        let threads = self.threads.unwrap_or_else(cores).min(1 + address_space / 4 / THREAD_SPACE);
        let left = address_space.saturating_sub(PROGRAM_SPACE + (threads - 1) * THREAD_SPACE);
        Self { threads: Some(threads), memory: self.memory.min(MemoryLimit::bytes(left)), ..self }
    }

    /// Runs `work` on the chosen back end and threads.
    pub(crate) fn install<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        // Left alone, rayon starts its pool when work first needs it. A chosen size has to be set
        // before that; this thread is one of the pool, so `--threads 1` starts no other.
        if let Some(threads) = self.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
            pool.use_current_thread().build_global().map_err(|error| {
                Failure::refused(format_args!("cannot start {threads} threads: {error}"))
            })?;
        }
        self.backend.run(work)
    }
}

/// The bytes that `ulimit -v` allows, if it is set.
#[cfg(target_os = "linux")]
fn address_space() -> Option<usize> {
    rustix::process::getrlimit(rustix::process::Resource::As).current?.try_into().ok()
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<usize> {
    None
}

fn parse_backend(name: &str) -> Result<Backend, String> {
    Backend::available().find(|backend| backend.name().eq_ignore_ascii_case(name)).ok_or_else(
        || {
            let names: Vec<_> = Backend::available().map(Backend::name).collect();
            format!("the back ends of this CPU are {}", names.join(", "))
        },
    )
}

/// Reads a number of bytes, or of `K`, `M`, `G` or `T`, each 1024 of the one before.
fn parse_memory(text: &str) -> Result<MemoryLimit, &'static str> {
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = match unit.as_bytes() {
        [] | b"B" => Some(0),
        [prefix] | [prefix, b'B'] | [prefix, b'I', b'B'] => {
            b"KMGT".iter().zip(1..).find_map(|(known, power)| (known == prefix).then_some(power))
        }
        _ => None,
    };
    let bytes = number.trim().parse().ok().zip(power);
    let bytes = bytes.map(|(number, power): (f64, i32)| number * 1024_f64.powi(power));
    // The cast saturates, and no machine has that much.
    let limit = bytes.filter(|&bytes| bytes >= 1.0).map(|bytes| MemoryLimit::bytes(bytes as usize));
    limit.ok_or("expected a size above zero, such as 512M or 4G")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 2.5, or 0 for no limit")?;
    // However short a limit is, it must not round to the zero that means none.
    let least = Duration::from_nanos(u64::from(seconds > 0.0));
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX).max(least))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_in_powers_of_1024() {
        for (text, bytes) in [("77", 77), ("2k", 2048), ("512M", 1 << 29), ("1.5 GiB", 3 << 29)] {
            assert_eq!(parse_memory(text), Ok(MemoryLimit::bytes(bytes)));
        }
        assert_eq!(parse_memory("99999999999T"), Ok(MemoryLimit::UNLIMITED));
        for text in ["", "G", "0", "-1M", "4X", "1e9", "inf", "4GG"] {
            assert!(parse_memory(text).is_err(), "{text}");
        }
    }

    #[test]
    fn only_zero_seconds_mean_no_limit() {
        assert_eq!(parse_seconds("0"), Ok(Duration::ZERO));
        assert_eq!(parse_seconds("1e-30"), Ok(Duration::from_nanos(1)));
        assert_eq!(parse_seconds("1e30"), Ok(Duration::MAX));
        for text in ["-1", "NaN", "inf", "soon"] {
            assert!(parse_seconds(text).is_err(), "{text}");
        }
    }
}
