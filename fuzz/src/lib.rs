//! What must hold of every parser, whatever bytes it is given.

pub mod judge;
pub mod library;
pub mod quantum;
pub mod readers;
pub mod rules;

use std::io::{self, Cursor, Read};

use gf2::MemoryLimit;

/// Far more than a fuzzer's few kilobytes need, unless a header is believed.
const MEMORY: MemoryLimit = MemoryLimit::bytes(1 << 20);

/// Hands out at most `step` bytes a read, as a slow pipe does.
struct Pipe {
    bytes: Cursor<Vec<u8>>,
    step: u64,
}

impl Pipe {
    fn whole(bytes: &[u8]) -> Self {
        Self { bytes: Cursor::new(bytes.to_vec()), step: u64::MAX }
    }

    /// The step depends on the input alone, so that a finding can be repeated.
    fn trickle(bytes: &[u8]) -> Self {
        Self { step: bytes.len() as u64 % 7 + 1, ..Self::whole(bytes) }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.by_ref().take(self.step).read(buffer)
    }
}

/// A message names a line that the input has, and holds nothing that a terminal would obey.
fn check_message(data: &[u8], line: usize, message: &str) {
    let lines = data.iter().filter(|byte| b"\r\n".contains(byte)).count() + 2;
    let is_packed = data.starts_with(b"\x1f\x8b");
    assert!(is_packed || (1..=lines).contains(&line), "line {line}: {message}");
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}
