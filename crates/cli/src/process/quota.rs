//! The memory that the system grants: by `ulimit`, by the cgroup, and by having no more.

use std::fmt;
use std::sync::OnceLock;

/// What the memory limit was cut down to fit, if anything.
pub(crate) static CUT_BY: OnceLock<Kind> = OnceLock::new();

/// What to tell someone who has run into the memory limit.
pub(crate) fn memory_advice() -> String {
    match CUT_BY.get() {
        Some(quota) => format!("the limit of `--max-memory` was cut down to fit {quota}"),
        None => "`--max-memory` sets the limit".to_owned(),
    }
}

/// One bound on the memory of the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quota {
    pub(crate) kind: Kind,
    pub(crate) bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub(crate) enum Kind {
    AddressSpace,
    Data,
    Cgroup,
    Machine,
}

impl Quota {
    /// What the heap may take beside the program, if there are so many further threads.
    pub(crate) fn heap_bytes(self, further_threads: usize) -> usize {
        /// The code, its libraries, the main stack and the heap's leeway, rounded up.
        const PROGRAM: usize = 16 << 20;
        // A cgroup pays for page tables too.
        let tables = if self.kind == Kind::Cgroup { self.bytes / 256 } else { 0 };
        let rest = self.bytes.saturating_sub(tables + further_threads * self.thread_bytes());
        // However little there is, a small input should get its chance.
        rest.saturating_sub(PROGRAM).max(rest / 4)
    }

    /// The threads that fit beside the first, in a quarter of the quota.
    pub(crate) fn further_threads(self) -> usize {
        (self.bytes / 4).checked_div(self.thread_bytes()).unwrap_or(usize::MAX)
    }

    /// What a thread counts for without being used: its stack, and glibc's arena of 64 MiB.
    fn thread_bytes(self) -> usize {
        match self.kind {
            Kind::AddressSpace => 66 << 20,
            Kind::Data => 3 << 20,
            Kind::Cgroup | Kind::Machine => 0,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::AddressSpace => "`ulimit -v`",
            Self::Data => "`ulimit -d`",
            Self::Cgroup => "the cgroup's memory",
            Self::Machine => "this machine's memory",
        })
    }
}

/// Every bound that is set.
#[cfg(not(target_os = "linux"))]
pub(crate) fn all() -> Vec<Quota> {
    Vec::new()
}

/// Every bound that is set.
#[cfg(target_os = "linux")]
pub(crate) fn all() -> Vec<Quota> {
    use rustix::process::{Resource, getrlimit};

    let groups = read_short("/proc/self/cgroup".as_ref()).unwrap_or_default();
    let machine = rustix::system::sysinfo();
    let units = u128::from(machine.totalram) + u128::from(machine.totalswap);
    let bounds = [
        (Kind::AddressSpace, getrlimit(Resource::As).current),
        (Kind::Data, getrlimit(Resource::Data).current),
        (Kind::Cgroup, cgroup_bytes(&groups, "/sys/fs/cgroup".as_ref())),
        (Kind::Machine, (units * u128::from(machine.mem_unit)).try_into().ok()),
    ];
    let quota =
        |(kind, bytes): (_, Option<u64>)| Some(Quota { kind, bytes: bytes?.try_into().ok()? });
    bounds.into_iter().filter_map(quota).collect()
}

/// The least limit of the memory cgroups listed in `groups`, and of those above them. A container
/// may see its own group as the root.
#[cfg(target_os = "linux")]
fn cgroup_bytes(groups: &str, mount: &std::path::Path) -> Option<u64> {
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let file = match controllers {
            "" => "memory.max",
            _ if controllers.split(',').any(|name| name == "memory") => "memory.limit_in_bytes",
            _ => return None,
        };
        let read = |group| read_short(&mount.join(controllers).join(group).join(file));
        let group = std::path::Path::new(group.trim_start_matches('/'));
        group.ancestors().filter_map(|group| read(group)?.trim().parse().ok()).min()
    };
    groups.lines().filter_map(limit).min()
}

/// One of the kernel's short files, in a single read: every run pays for these, however small.
#[cfg(target_os = "linux")]
fn read_short(path: &std::path::Path) -> Option<String> {
    let mut bytes = [0; 4096];
    let len = std::io::Read::read(&mut std::fs::File::open(path).ok()?, &mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes[..len]).into_owned())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_tightest_cgroup_counts_in_either_version() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("jobs/memory.max", "3000\n"),
            ("jobs/one/memory.max", "max\n"),
            ("jobs/two/memory.max", "2000\n"),
            ("memory/memory.limit_in_bytes", "9000\n"),
            ("memory/job/memory.limit_in_bytes", "1000\n"),
        ] {
            let path = mount.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        for (groups, bytes) in [
            ("0::/jobs/one\n", Some(3000)),
            ("0::/jobs/two\n", Some(2000)),
            ("0::/\n", None),
            ("5:pids:/job\n4:memory:/job\n0::/\n", Some(1000)),
            ("4:memory:/hidden/from/the/container\n", Some(9000)),
            ("", None),
        ] {
            assert_eq!(cgroup_bytes(groups, mount.path()), bytes, "{groups}");
        }
    }
}
