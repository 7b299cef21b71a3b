//! Reading a file of records, as shards that were killed and rerun leave it.

use gf2::Ledger;
use gf2::shard::{List, Piece, Record, Shard};
use memchr::memmem;
use serde_json::Value;

use super::write::{body, checksum};
use super::{FORMAT, pack};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::note::NoteKind;

/// How every record starts, and nothing within one does.
const START: &[u8] = br#"{"format""#;
/// The memory that a byte of a line may take, as a tree of JSON values or as a record's entries.
const BYTES_PER_BYTE: u128 = 16;

impl Input<'_> {
    /// The records of some [shards](gf2::shard), a line each, as [`Writer::record`](crate::Writer::record)
    /// writes them. Whatever is not a whole record is skipped with a note.
    ///
    /// # Errors
    /// If a record has a newer format than this release reads, or they do not fit the memory limit.
    pub fn records(self) -> Result<Vec<Record>> {
        let (mut scanner, mut records) = (self.into_lenient_scanner(is_damaged_text)?, Vec::new());
        let mut ledger = Ledger::new(scanner.memory());
        while scanner.rows.lines.load()? {
            let line = scanner.rows.lines.line();
            let (number, mut is_damaged) = (line.number, false);
            let no_room = |cause| line.too_large(&cause);
            for text in candidates(line.text) {
                ledger.left().check(BYTES_PER_BYTE * text.len() as u128).map_err(no_room)?;
                // A record that lacks only its line end is whole, whatever was written after it.
                let mut values = serde_json::Deserializer::from_slice(text).into_iter();
                let json = values.next().and_then(|json| json.ok()).unwrap_or(Value::Null);
                is_damaged |= !text[values.byte_offset()..].trim_ascii().is_empty();
                if let Some(newer) = json["format"].as_u64().filter(|&format| format > FORMAT) {
                    let message = format!(
                        "this record has format {newer}, and this release reads format {FORMAT}"
                    );
                    return Err(Error::in_line(line.file, number, message)
                        .with_help("merge with the release that made the records"));
                }
                match record(&json) {
                    Some(record) => {
                        ledger.charge(bytes(&record)).map_err(no_room)?;
                        ledger.push(&mut records, record).map_err(no_room)?;
                    }
                    None => is_damaged = true,
                }
            }
            if is_damaged {
                scanner.note(Some(number), NoteKind::DamagedRecord);
            }
            scanner.rows.lines.advance();
        }
        Ok(records)
    }
}

/// A machine that crashes leaves zeros or stale bytes in place of what it had not yet written out.
fn is_damaged_text(head: &[u8]) -> bool {
    [START, &[0; 16]].iter().any(|mark| memmem::find(head, mark).is_some())
}

/// The stretches of a line that could each be a record. One that was cut off has no line end, so the
/// next follows on its line. A tag before the first, as `parallel --tag` writes, is passed over.
fn candidates(line: &[u8]) -> Vec<&[u8]> {
    let first = line.iter().position(|&byte| byte == b'{').unwrap_or(0);
    let starts = || [first].into_iter().chain(memmem::find_iter(line, START));
    let texts =
        starts().zip(starts().skip(1).chain([line.len()])).map(|(start, end)| &line[start..end]);
    texts.filter(|text| !text.trim_ascii().is_empty()).collect()
}

fn record(json: &Value) -> Option<Record> {
    let number = |key| json[key].as_u64()?.try_into().ok();
    let mut record = Record::default();
    record.problem = pack::from_hex(json["problem"].as_str()?)?;
    record.shard = Shard::new(number("shard")?, number("shards")?)?;
    record.pieces = json["pieces"].as_array()?.iter().map(piece).collect::<Option<_>>()?;
    (json["format"] == FORMAT && json["checksum"] == checksum(&body(&record))).then_some(record)
}

fn piece(json: &Value) -> Option<Piece> {
    let mut piece = Piece::default();
    piece.component = pack::from_hex(json["component"].as_str()?)?;
    piece.method = json["method"].as_str()?.to_owned();
    piece.split = pack::from_hex(json["split"].as_str()?)?;
    piece.lower_bound = json["lower_bound"].as_u64()?;
    piece.depth = json["depth"].as_u64().unwrap_or(u64::MAX);
    let len = json["length"].as_u64()?.try_into().ok()?;
    piece.vector = pack::from_bits(json["vector"].as_str()?, len)?;
    piece.lists = json["lists"].as_array()?.iter().map(list).collect::<Option<_>>()?;
    Some(piece)
}

fn list(json: &Value) -> Option<List> {
    let mut list = List::default();
    list.block = pack::from_hex(json["block"].as_str()?)?;
    list.floor = json["floor"].as_i64()?;
    list.entries = pack::from_rising(json["entries"].as_str()?)?;
    list.entries.shrink_to_fit();
    Some(list)
}

/// The memory that a record holds.
fn bytes(record: &Record) -> u128 {
    let list = |list: &List| size_of::<List>() + size_of_val(&list.entries[..]);
    let piece = |piece: &Piece| {
        size_of::<Piece>() + piece.vector.len() / 8 + piece.lists.iter().map(list).sum::<usize>()
    };
    record.pieces.iter().map(piece).sum::<usize>() as u128
}
