//! Writing a record.

use std::io::{self, Write};

use gf2::shard::{List, Piece, Record};
use serde_json::Value;

use super::{FORMAT, pack};
use crate::write::Writer;

impl<W: Write> Writer<W> {
    /// A shard's record, as a line of JSON that [`Input::records`](crate::Input::records) reads.
    ///
    /// ```
    /// use flipsolve_io::{Input, Writer};
    /// use gf2::shard::Shard;
    /// use gf2::{Coset, Search};
    ///
    /// let (coset, shard) = (Coset::new("110".parse()?, "011".parse()?)?, Shard::new(2, 4).unwrap());
    /// let record = shard.run(coset.fingerprint(), &Search::new(), |it| coset.search(it)).1.unwrap();
    /// let mut out = Writer::new(Vec::new());
    /// out.record(&record)?;
    /// assert_eq!(Input::new("records", &out.into_inner()?[..]).records()?, [record]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn record(&mut self, record: &Record) -> io::Result<()> {
        let body = body(record);
        writeln!(self, r#"{body},"checksum":"{}"}}"#, checksum(&body))
    }
}

/// The line up to the comma before its checksum.
pub(super) fn body(Record { problem, shard, pieces, .. }: &Record) -> String {
    format!(
        r#"{{"format":{FORMAT},"problem":"{}","shard":{},"shards":{},"pieces":[{}]"#,
        pack::hex(*problem),
        shard.number(),
        shard.count(),
        Vec::from_iter(pieces.iter().map(piece)).join(","),
    )
}

/// CRC-32, as gzip has it.
pub(super) fn checksum(body: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(body.as_bytes());
    format!("{:08x}", crc.sum())
}

fn piece(piece: &Piece) -> String {
    format!(
        r#"{{"component":"{}","method":{},"split":"{}","lower_bound":{},"depth":{},"length":{},"vector":"{}","lists":[{}]}}"#,
        pack::hex(piece.component),
        Value::from(piece.method.as_str()),
        pack::hex(piece.split),
        piece.lower_bound,
        // Many readers of JSON would round the greatest number.
        Value::from(Some(piece.depth).filter(|&depth| depth < u64::MAX)),
        piece.vector.len(),
        pack::bits(&piece.vector),
        Vec::from_iter(piece.lists.iter().map(list)).join(","),
    )
}

fn list(List { block, floor, entries, .. }: &List) -> String {
    let (block, entries) = (pack::hex(*block), pack::rising(entries));
    format!(r#"{{"block":"{block}","floor":{floor},"entries":"{entries}"}}"#)
}
