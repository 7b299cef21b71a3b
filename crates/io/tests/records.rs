//! Shard records: both ways, and as killed shards and other programs leave them.

use flipsolve_io::{Input, Writer};
use gf2::shard::{List, Piece, Record, Shard};
use gf2::{BitVec, MemoryLimit};

fn random_record(seed: u64) -> Record {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let mut record = Record::default();
    record.problem = rng.u64(..).into();
    record.shard = Shard::new(rng.u32(1..=9), [9, u32::MAX][rng.usize(..2)]).unwrap();
    for _ in 0..seed % 3 {
        let mut piece = Piece::default();
        (piece.component, piece.split) = (rng.u64(..).into(), rng.u64(..9).into());
        piece.method = "join".to_owned();
        piece.vector = BitVec::from_fn(rng.usize(..140), |_| rng.bool());
        (piece.lower_bound, piece.depth) = (rng.u64(..99), [0, 17, u64::MAX][rng.usize(..3)]);
        for _ in 0..rng.usize(..3) {
            let mut list = List::default();
            (list.block, list.floor) = (rng.u64(..).into(), rng.i64(-99..99));
            list.entries = (0..rng.usize(..6)).map(|_| rng.u64(..) >> rng.u32(..64)).collect();
            list.entries.sort_unstable();
            piece.lists.push(list);
        }
        record.pieces.push(piece);
    }
    record
}

fn line(record: &Record) -> String {
    let mut out = Writer::new(Vec::new());
    out.record(record).unwrap();
    String::from_utf8(out.into_inner().unwrap()).unwrap()
}

/// The records, and the lines that have a note.
fn read(bytes: impl AsRef<[u8]>) -> (Vec<Record>, Vec<usize>) {
    let mut notes = Vec::new();
    let input = Input::new("records", bytes.as_ref()).on_note(|note| notes.extend(note.line));
    (input.records().unwrap(), notes)
}

#[test]
fn records_are_read_as_they_were_written() {
    let records = Vec::from_iter((0..200).map(random_record));
    let text = String::from_iter(records.iter().map(line));
    assert_eq!(text.lines().count(), 200);
    assert_eq!(read(text), (records, vec![]));
}

#[test]
fn what_other_programs_do_to_a_line_does_no_harm() {
    let records = [2, 5].map(random_record);
    let [a, b] = records.each_ref().map(line);
    let sorted = |line: &str| format!("{}\n", line.parse::<serde_json::Value>().unwrap());
    let both = format!("{a}{b}");
    for text in [
        format!("\n{a}  \n\n{}", b.trim_end()),
        both.replace('\n', "\r\n"),
        both.replace('\n', ""),
        both.replace("\":", "\": "),
        format!("1\t{a} 2: {b}"),
        sorted(&a) + &sorted(&b),
    ] {
        assert_eq!(read(&text), (records.to_vec(), vec![]), "{text}");
    }
}

#[test]
fn no_cut_or_changed_record_is_read_as_another() {
    let (record, next) = (random_record(2), random_record(4));
    let (whole, rest) = (line(&record), line(&next));
    for at in 1..whole.len() - 1 {
        for end in ["\n", ""] {
            assert_eq!(read(format!("{}{end}{rest}", &whole[..at])), (vec![next.clone()], vec![1]));
        }
        let mut changed = whole.clone().into_bytes();
        changed[at] ^= 1;
        // A change may fall on the name of a key that is null, or on the padding of base64.
        let (records, notes) = read(changed);
        assert!(records == [record.clone()] || records.is_empty() && notes == [1]);
    }
    assert_eq!(read(format!("slurmstepd: error: JOB CANCELLED\n{rest}")), (vec![next], vec![1]));
}

#[test]
fn what_a_crash_leaves_costs_no_whole_record() {
    let records = [2, 5].map(random_record);
    let [a, b] = records.each_ref().map(line);
    for damage in ["\0".to_owned(), "\0".repeat(5000), "\x01\x02".repeat(99), "Killed".to_owned()] {
        for (text, note) in [
            (format!("{damage}\n{a}{b}"), 1),
            (format!("{a}{}{damage}{b}", &b[..40]), 2),
            (format!("{}{damage}\n{b}", a.trim_end()), 1),
            (format!("{a}{b}{damage}"), 3),
        ] {
            assert_eq!(read(&text), (records.to_vec(), vec![note]), "{text:?}");
        }
    }
    for (file, name) in [(&b"{\0\"\0f\0"[..], "UTF-16"), (b"\x89PNG\0", "image/png")] {
        assert!(Input::new("records", file).records().unwrap_err().to_string().contains(name));
    }
}

#[test]
fn a_newer_format_and_too_many_records_are_refused() {
    let text = line(&random_record(1));
    let newer = text.clone() + r#"{"format":2,"else":[]}"#;
    let error = Input::new("records", newer.as_bytes()).records().unwrap_err();
    assert!(error.to_string().starts_with("records:2:1: this record has format 2"), "{error}");

    let many = text.repeat(1000);
    let input = Input::new("records", many.as_bytes()).memory_limit(MemoryLimit::bytes(100_000));
    assert!(input.records().unwrap_err().to_string().contains("past the limit"));
}
