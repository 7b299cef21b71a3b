//! Seeded properties: every dress gives the clean answer, and damage never panics or misleads.

use fastrand::Rng;

use super::Reader;

const ROUNDS: u64 = 2000;
const READERS: [Reader; 4] = [Reader::Judge, Reader::Matrix, Reader::Board(None), Reader::Batch];

pub(super) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// Rows of digits, the first cell dark so that spaces cannot be taken for a drawing.
pub(super) fn random_rows(rng: &mut Rng) -> Vec<String> {
    let ncols = pick(rng, &[1, 3, 4, 7, 63, 64, 65, 300]);
    let nrows = rng.usize(1..6);
    let row = |_| (0..ncols).map(|_| pick(rng, &['0', '1'])).collect();
    let mut rows: Vec<String> = (0..nrows).map(row).collect();
    rows[0].replace_range(..1, "0");
    rows
}

pub(super) fn dress(rng: &mut Rng, rows: &[String], reader: Reader) -> String {
    let separator = pick(rng, &["", " ", "  ", "\t", ",", ", ", ";", "\u{a0}", "|", " | "]);
    let symbols = match reader {
        Reader::Matrix if !separator.is_empty() => {
            pick(rng, &[["0", "1"], ["0.", "1."], ["0.00e+00", "1.00e+00"], ["False", "True"]])
        }
        Reader::Board(_) | Reader::Batch => pick(rng, &[["0", "1"], [".", "#"], ["-", "x"]]),
        _ => ["0", "1"],
    };
    let quote = pick(rng, &["", "", "\"", "'"]);
    let [open, close] = pick(rng, &[["", ""], ["", ""], ["[", "]"], ["(", "),"], ["|", "|"]]);
    let spacing = pick(rng, &["\n", "\n", "\n\n", "\n \n", "\n;;\n"]);
    let spacing = if matches!(reader, Reader::Batch) { "\n" } else { spacing };

    let mut text = pick(rng, &["", "\n", "예제 입력\n", "My 𝔽₂ data,,\n\n"]).to_owned();
    if matches!(reader, Reader::Judge) || (matches!(reader, Reader::Matrix) && rng.bool()) {
        text += &format!("{} {}\n", rows.len(), rows[0].len());
    }
    let is_listed = open == "[" && rng.bool();
    text += if is_listed { "[" } else { "" };
    for row in rows {
        let cell = |digit| format!("{quote}{}{quote}", symbols[usize::from(digit == '1')]);
        let cells = row.chars().map(cell).collect::<Vec<_>>().join(separator);
        let [indent, trail] = [(); 2].map(|()| pick(rng, &["", "", " ", "\u{3000} "]));
        text += &format!("{indent}{open}{cells}{close}{trail}{spacing}");
    }
    text += if is_listed { "]" } else { "" };
    if rng.bool() { text.trim_end().to_owned() } else { text }
}

fn encode(rng: &mut Rng, text: &str) -> Vec<u8> {
    let text = text.replace('\n', pick(rng, &["\n", "\r\n", "\r", "\r\r\n"]));
    let marked = format!("\u{feff}{text}");
    match rng.u8(..5) {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 => marked.into_bytes(),
        _ => text.into_bytes(),
    }
}

#[test]
fn every_dress_gives_the_clean_answer_wherever_reads_end() {
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let (rows, reader) = (random_rows(rng), pick(rng, &READERS));
        let text = dress(rng, &rows, reader);
        let bytes = encode(rng, &text);
        let clean = match reader {
            Reader::Judge => rows.join("\n").parse::<gf2::BitMatrix>().unwrap().rank().to_string(),
            _ => rows.join("/"),
        };
        for step in [rng.usize(1..4), rng.usize(4..200), usize::MAX] {
            let read = reader.read(&bytes, step).map_err(|error| error.to_string());
            assert_eq!(read, Ok(clean.clone()), "seed {seed}, {reader:?}: {text:?}");
        }
    }
}

#[test]
fn damage_never_panics_and_reads_the_same_wherever_reads_end() {
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let (rows, dressed_for) = (random_rows(rng), pick(rng, &READERS));
        let text = dress(rng, &rows, dressed_for);
        let bytes = encode(rng, &text);
        survives_damage(rng, bytes);
    }
}

pub(super) fn survives_damage(rng: &mut Rng, mut bytes: Vec<u8>) {
    let scraps = b"01 01,;\t\n\r[](){}:\"|._#xe2=\0\xa0\xff\xfe";
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + rng.usize(..3));
        bytes.splice(start..end, (0..rng.usize(..3)).map(|_| pick(rng, scraps)));
    }
    for reader in READERS {
        let [whole, trickled] = [usize::MAX, rng.usize(1..9)]
            .map(|step| reader.read(&bytes, step).map_err(|error| error.to_string()));
        assert_eq!(whole, trickled, "{reader:?}: {:?}", bytes.escape_ascii().to_string());
    }
}

#[test]
fn a_foreign_character_in_place_of_a_cell_is_refused_where_it_stands() {
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let mut rows = random_rows(rng);
        rows.extend_from_within(..);
        let (row, col) = (rng.usize(..rows.len()), rng.usize(..rows[0].len()));
        rows[row].replace_range(col..=col, pick(rng, &["O", "l", "2", "?", "é"]));
        let error = Reader::Board(None).read(rows.join("\n").as_bytes(), 50).unwrap_err();
        let place = error.place().unwrap();
        assert_eq!((place.line, place.column), (row + 1, col + 1), "seed {seed}: {error}");
    }
}
