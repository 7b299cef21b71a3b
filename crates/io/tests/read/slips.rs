//! Seeded properties: a stray letter or blank cells give the right grid or a refusal, never another.

use fastrand::Rng;

use super::Reader;
use super::literals::literal;
use super::properties::{dress, pick};

const ROUNDS: u64 = 20_000;
const READERS: [Reader; 4] = [Reader::Matrix, Reader::Mod2, Reader::Board(None), Reader::Batch];

/// Small grids, in which a title and a row are hardest to tell apart.
fn small_rows(rng: &mut Rng) -> Vec<String> {
    let (nrows, ncols) = (rng.usize(1..5), pick(rng, &[1, 2, 2, 3, 3, 4, 5, 9]));
    (0..nrows).map(|_| (0..ncols).map(|_| pick(rng, &['0', '1', '1'])).collect()).collect()
}

/// Reads a damaged text, and says whether it was refused.
#[track_caller]
fn is_refused_or_right(reader: Reader, text: &str, rows: &[String]) -> bool {
    let read = reader.read(text.as_bytes(), usize::MAX);
    assert!(read.iter().all(|grid| *grid == rows.join("/")), "{reader:?}: {text:?} gave {read:?}");
    read.is_err()
}

#[test]
fn an_inserted_letter_loses_no_row() {
    let (mut tried, mut refused) = (0, 0);
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let (rows, reader) = (small_rows(rng), pick(rng, &READERS));
        let mut text = if rng.bool() { dress(rng, &rows, reader) } else { literal(rng, &rows) };
        if reader.read(text.as_bytes(), usize::MAX).ok() != Some(rows.join("/")) {
            continue;
        }
        let places: Vec<_> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        // On a board, `x` is a lit cell.
        let letters = if matches!(reader, Reader::Matrix | Reader::Mod2) { 6 } else { 5 };
        text.insert(pick(rng, &places), pick(rng, &['O', 'l', 'e', 'q', '한', 'x'][..letters]));
        tried += 1;
        refused += usize::from(is_refused_or_right(reader, &text, &rows));
    }
    assert!(
        tried > ROUNDS as usize * 3 / 4 && (1..tried).contains(&refused),
        "{refused} of {tried}"
    );
}

#[test]
fn cells_left_blank_lose_no_row_or_column() {
    let mut refused = 0;
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let (rows, reader) = (small_rows(rng), pick(rng, &READERS));
        let is_board = matches!(reader, Reader::Board(_) | Reader::Batch);
        let lit =
            pick(rng, if is_board { &["1", "#", "*", "x"][..] } else { &["1", "1.0", "True"] });
        let separator =
            pick(rng, &[",", ";", "\t", ", ", "|", " ", ""][..6 + usize::from(lit.len() == 1)]);
        let (blank, quote) = match separator {
            "" | " " => (" ".repeat(lit.len()), ""),
            _ => (pick(rng, &["", " "]).to_owned(), pick(rng, &["", "", "\""])),
        };
        let [open, close] = match separator {
            "|" => ["|", "|"],
            "," | ", " if !quote.is_empty() => pick(rng, &[["", ""], ["[", "]"]]),
            _ => ["", ""],
        };
        let line = |row: &String| {
            let cell = |digit| format!("{quote}{}{quote}", if digit == '1' { lit } else { &blank });
            format!("{open}{}{close}\n", row.chars().map(cell).collect::<Vec<_>>().join(separator))
        };
        let size = format!("{} {}\n", rows.len(), rows[0].len());
        let head = pick(
            rng,
            &["", "", "A title\n", &size[..if rows[0].len() > 1 { size.len() } else { 0 }]],
        );
        let text = head.to_owned() + &rows.iter().map(line).collect::<String>();

        // Spaces in the same columns of every row are how a smaller grid is spaced out, and an
        // empty line is how any grid ends.
        let is_one_pattern = rows.iter().all(|row| *row == rows[0]);
        // Mod 2, runs of digits with spaces between them are numbers.
        let is_other_grid = match separator {
            "" => is_one_pattern || matches!(reader, Reader::Mod2),
            " " => is_one_pattern,
            _ => false,
        };
        if rows[0].len() > 1 && !is_other_grid {
            refused += usize::from(is_refused_or_right(reader, &text, &rows));
        }
    }
    assert!(refused > ROUNDS as usize / 2, "{refused}");
}
