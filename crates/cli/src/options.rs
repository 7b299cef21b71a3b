//! The flags that every command takes, checked and put into effect.

use std::num::NonZero;
use std::time::Duration;
use std::{env, thread};

use gf2::{Backend, MemoryLimit};

use crate::exit::{Failure, Result};
use crate::process::quota::{self, Kind, Quota};
use crate::process::{heap, threads};

/// Past any machine's cores; a typo should not start a million threads.
const MAX_THREADS: i64 = 1024;
/// A generous count of what a working thread keeps: the buffer for products, and its stack.
const THREAD_BYTES: usize = 3 << 20;
/// So many threads fit in the leeway of any memory limit.
const FREE_THREADS: usize = 2;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct Args {
    /// Threads to work on [default: one for each core]
    #[arg(long, global = true, value_name = "N", hide_short_help = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,

    /// Kernels to use: avx512, gfni, avx2 or portable [default: $GF2_BACKEND, or the best there is]
    #[arg(long, global = true, value_name = "NAME", value_parser = parse_backend)]
    #[arg(hide_short_help = true)]
    backend: Option<Backend>,

    /// The most memory to use, such as 512M
    #[arg(long, global = true, value_name = "SIZE", default_value = "4G")]
    #[arg(value_parser = parse_memory, hide_short_help = true)]
    max_memory: MemoryLimit,

    /// Time for each search, or each run of `stress`; 0 for no limit [default: 10]
    ///
    /// By default, `judge` has no limit on an input within the problem's own sizes.
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Accept input that was refused as ambiguous: skip doubtful lines as titles, and read blanks as spacing
    #[arg(long, global = true, hide_short_help = true)]
    assume_clean: bool,
}

/// How a command is to run.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    threads: Option<usize>,
    pub(crate) backend: Backend,
    memory: MemoryLimit,
    /// As it was given, so zero stands for no limit.
    pub(crate) time_limit: Option<Duration>,
    pub(crate) assume_clean: bool,
}

impl Options {
    pub(crate) fn new(args: &Args) -> Result<Self> {
        let &Args { threads, backend, max_memory: memory, time_limit, assume_clean } = args;
        let backend = match (backend, env::var_os("GF2_BACKEND")) {
            (Some(backend), _) => backend,
            (None, Some(name)) if !name.is_empty() => {
                let name = name.to_string_lossy();
                let invalid = |why| format!("invalid value `{name}` for GF2_BACKEND: {why}");
                parse_backend(&name).map_err(|why| Failure::refused(invalid(why)))?
            }
            (None, _) => Backend::current(),
        };
        let wanted = threads.map_or_else(cores, usize::from);
        let (count, memory, cut_by) = fit(wanted, memory, &quota::all());
        cut_by.map(|kind| quota::CUT_BY.set(kind));
        heap::enforce(memory);
        let threads = (threads.is_some() || count < wanted).then_some(count);
        let memory = memory.beside((count.saturating_sub(FREE_THREADS) * THREAD_BYTES) as u128);
        Ok(Self { threads, backend, memory, time_limit, assume_clean })
    }

    /// The limit for the next step: `--max-memory`, beside all that the process holds now.
    pub(crate) fn memory(&self) -> MemoryLimit {
        self.memory.beside(heap::held())
    }

    /// `--time-limit`, or else this one. Zero stands for none.
    pub(crate) fn time_limit_or(&self, default: Duration) -> Option<Duration> {
        Some(self.time_limit.unwrap_or(default)).filter(|time| !time.is_zero())
    }

    /// Runs `work` on the chosen back end and threads.
    pub(crate) fn install<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        // Left alone, the pool starts when work first needs it. A chosen size has to be set before.
        self.threads.map(threads::start).transpose().map_err(Failure::refused)?;
        self.backend.run(work)
    }
}

/// The threads that rayon would start by itself.
fn cores() -> usize {
    let asked = env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok());
    asked.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get)
}

/// Cuts the threads and the memory limit down to fit the quotas, and names the one that binds.
fn fit(
    threads: usize,
    memory: MemoryLimit,
    quotas: &[Quota],
) -> (usize, MemoryLimit, Option<Kind>) {
    let further = quotas.iter().map(|quota| quota.further_threads()).fold(threads - 1, usize::min);
    let granted = |quota: &Quota| (MemoryLimit::bytes(quota.heap_bytes(further)), Some(quota.kind));
    let limits = [(memory, None)].into_iter().chain(quotas.iter().map(granted));
    let (memory, cut_by) = limits.min_by_key(|&(limit, _)| limit).unwrap_or((memory, None));
    // Threads get a quarter of the limit at most.
    ((1 + further).min(FREE_THREADS + memory.as_bytes() / 4 / THREAD_BYTES), memory, cut_by)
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
    fn the_tightest_quota_cuts_the_memory_and_the_threads() {
        let fitted = |mebibytes: usize, quotas: &[(Kind, usize)]| {
            let quota = |&(kind, mebibytes): &(Kind, usize)| Quota { kind, bytes: mebibytes << 20 };
            let quotas: Vec<_> = quotas.iter().map(quota).collect();
            let (threads, memory, cut_by) = fit(64, MemoryLimit::bytes(mebibytes << 20), &quotas);
            (threads, memory.as_bytes() >> 20, cut_by)
        };
        assert_eq!(fitted(1024, &[(Kind::Machine, 2048)]), (64, 1024, None));
        assert_eq!(fitted(24, &[]), (4, 24, None));
        let (space, cgroup) = ((Kind::AddressSpace, 512), (Kind::Cgroup, 256));
        assert_eq!(fitted(1024, &[space]), (2, 430, Some(Kind::AddressSpace)));
        assert_eq!(fitted(1024, &[space, cgroup]), (2, 239, Some(Kind::Cgroup)));
        assert_eq!(fitted(1024, &[(Kind::Data, 8)]), (1, 2, Some(Kind::Data)));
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
