//! A file of about any size, for each reader.

use std::fmt::Write;

use flipsolve_benches::process::write_rows;
use flipsolve_benches::random_matrix;
use gf2::SparseMatrix;

use crate::containers;
use crate::rules::{self, edges, lines};

/// Matrices and boards grow by rows of this width, which keeps their elimination linear.
pub(crate) const WIDTH: usize = 200;

pub(crate) struct Reader {
    pub(crate) name: &'static str,
    /// `ROWS` stands for the number of lines in the file.
    pub(crate) command: &'static str,
    /// A file of about so many bytes.
    pub(crate) file: fn(usize) -> Vec<u8>,
}

const fn reader(name: &'static str, command: &'static str, file: fn(usize) -> Vec<u8>) -> Reader {
    Reader { name, command, file }
}

pub(crate) const READERS: &[Reader] = &[
    reader("judge", "judge lc-rank", judge),
    reader("edge list", "judge usaco-lights", edge_list),
    reader("board", "solve --any", board),
    reader("batch", "solve --any --batch", batch),
    reader("Tatham ID", "solve --any", tatham),
    reader("plain, unspaced", "matrix rank", |size| plain(size, ["", "", "\n"]).into()),
    reader("plain, spaced", "matrix rank", |size| plain(size, ["", " ", "\n"]).into()),
    reader("plain, CSV", "matrix rank", |size| plain(size, ["", ",", "\r\n"]).into()),
    reader("plain, numpy", "matrix rank", numpy),
    reader("plain, UTF-16", "matrix rank", utf16),
    reader("mtx, coordinate", "matrix rank", coordinate),
    reader("mtx, array", "matrix rank", array),
    reader("alist", "matrix rank", alist),
    reader("SMS", "matrix rank", sms),
    reader("quasi-cyclic", "matrix rank --format qc", quasi_cyclic),
    reader("integers", "matrix rank --format integers", integers),
    reader("positions", "matrix rank --format positions", positions),
    reader("written equations", "matrix solve", equations),
    reader("gzip, by unpacked size", "matrix rank", containers::gzip),
    reader("npy, bytes", "matrix rank", |size| containers::dense(size, "|u1", [1])),
    reader("npy, floats", "matrix rank", |size| {
        containers::dense(size, "<f8", 1_f64.to_le_bytes())
    }),
    reader("npz, CSR", "matrix rank", containers::scipy),
    reader("MATLAB, one line", "matrix rank", |size| listed(size, ["", " ", "; "], "H = [", "];")),
    reader("Mathematica", "matrix rank", |size| listed(size, ["{", ", ", "},\n"], "{", "}")),
    reader("numpy scalars", "matrix rank", |size| {
        listed(size, ["[np.int64(", "), np.int64(", ")],\n"], "[", "]")
    }),
    reader("whole numbers", "matrix rank --mod2", |size| plain(size, ["-7", " 25", "\n"]).into()),
    reader("JSON, numbers", "matrix rank", |size| {
        listed(size, ["[", ", ", "],\n"], "{\"matrix\": [", "]}")
    }),
    reader("JSON, strings", "matrix rank", |size| {
        listed(size, ["\"", "", "\","], "{\"matrix\": [", "]}")
    }),
    reader("JSON, a pack", "solve --any --batch", json_pack),
    reader("titled pack", "solve --any --batch", |size| {
        lines(size, |number, _| format!("Level {number}{}", "\n########".repeat(8))).into()
    }),
    reader("emoji", "solve --any --symbols ⬛⬜", |size| {
        lines(size, |_, _| "⬜\u{fe0f}".repeat(WIDTH)).into()
    }),
    reader("graph, edges", "analyze --graph", |size| edges(size, " ").into()),
    reader("graph, DOT", "analyze --graph", |size| {
        format!("graph {{\n{}}}", edges(size, " -- ")).into()
    }),
    reader("buttons", "analyze --buttons", rules::buttons),
    reader("costs", "solve --any --size ROWSx200 --costs", rules::costs),
];

/// Random rows, each with something before it, between its cells, and after it.
pub(crate) fn plain(size: usize, [before, between, after]: [&str; 3]) -> String {
    let nrows = size / (before.len() + WIDTH + (WIDTH - 1) * between.len() + after.len());
    let mut text = String::with_capacity(size);
    for row in random_matrix(nrows, WIDTH, 1).rows() {
        for (col, cell) in row.iter().enumerate() {
            text.push_str(if col == 0 { before } else { between });
            text.push(char::from(b'0' + u8::from(cell)));
        }
        text.push_str(after);
    }
    text
}

fn judge(size: usize) -> Vec<u8> {
    let rows = plain(size, ["", "", "\n"]);
    format!("{} {WIDTH}\n{rows}", rows.len() / (WIDTH + 1)).into()
}

fn numpy(size: usize) -> Vec<u8> {
    let rows = plain(size, ["       [", ", ", "],\n"]);
    format!("array([{}], dtype=uint8)\n", rows.trim().trim_end_matches(',')).into()
}

/// Random rows as one list, with no separator after the last.
fn listed(size: usize, row: [&str; 3], open: &str, close: &str) -> Vec<u8> {
    let rows = plain(size, row);
    format!("{open}{}{close}\n", rows.trim_end_matches([',', ';', ' ', '\n'])).into()
}

fn json_pack(size: usize) -> Vec<u8> {
    let cells = [[1; 8]; 8];
    let levels = lines(size, |number, _| format!(r#"{{"name": "{number}", "cells": {cells:?}}},"#));
    format!("[{}]", levels.trim_end_matches([',', '\n'])).into()
}

fn utf16(size: usize) -> Vec<u8> {
    let text = format!("\u{feff}{}", plain(size / 2, ["", "\t", "\r\n"]));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The edges of a ring, over and over in random order.
fn edge_list(size: usize) -> Vec<u8> {
    const NODES: usize = 999;
    let (rng, mut edges, mut count) = (&mut fastrand::Rng::with_seed(1), String::new(), 0);
    while edges.len() < size {
        let node = if count < NODES { count + 1 } else { rng.usize(1..=NODES) };
        writeln!(edges, "{node} {}", node % NODES + 1).expect("a string takes any text");
        count += 1;
    }
    format!("{NODES} {count}\n{edges}").into()
}

/// All lit, which can be solved at any size.
fn board(size: usize) -> Vec<u8> {
    format!("{}\n", "#".repeat(WIDTH)).repeat(size / (WIDTH + 1)).into()
}

/// Random 6×6 boards, every one of which can be solved.
fn batch(size: usize) -> Vec<u8> {
    let mut text = Vec::with_capacity(size);
    for seed in 0..size / (6 * 7 + 1) {
        write_rows(&mut text, &random_matrix(6, 6, seed as u64), *b".#");
        text.push(b'\n');
    }
    text
}

/// An all-lit square whose buttons toggle a plus. The ID has a bit for each button and cell.
fn tatham(size: usize) -> Vec<u8> {
    let side = (4.0 * size as f64).powf(0.25).round() as usize;
    let (cells, mut digits) = (side * side, vec![0; side.pow(4).div_ceil(4)]);
    for button in 0..cells {
        let apart = |cell: usize| {
            (cell / side).abs_diff(button / side) + (cell % side).abs_diff(button % side)
        };
        let near = button.saturating_sub(side)..cells.min(button + side + 1);
        for bit in near.filter(|&cell| apart(cell) <= 1).map(|cell| button * cells + cell) {
            digits[bit / 4] |= 8 >> (bit % 4);
        }
    }
    let matrix: String =
        digits.iter().filter_map(|&digit: &u8| char::from_digit(digit.into(), 16)).collect();
    let last = ["", "8", "c", "e"][cells % 4];
    format!("{side}x{side}:{matrix},{}{last}\n", "f".repeat(cells / 4)).into()
}

/// A ring of equations, each the sum of two neighbours. Either format spends four indices on a
/// row, and `other_bytes`.
fn ring(size: usize, other_bytes: usize) -> SparseMatrix {
    let (mut rows, mut bytes) = (0_usize, 0);
    while bytes < size {
        rows += 1;
        bytes += 4 * (rows.ilog10() as usize + 2) + other_bytes;
    }
    SparseMatrix::from_rows(rows, (0..rows).map(|row| [row, (row + 1) % rows]))
        .expect("the ring fits its matrix")
}

fn coordinate(size: usize) -> Vec<u8> {
    let mut text = Vec::with_capacity(size);
    ring(size, 0).write_matrix_market(&mut text).expect("a vector takes any bytes");
    text
}

fn alist(size: usize) -> Vec<u8> {
    let mut text = Vec::with_capacity(size);
    ring(size, 4).write_alist(&mut text).expect("a vector takes any bytes");
    text
}

fn sms(size: usize) -> Vec<u8> {
    let ring = ring(size, 4);
    let mut text = format!("{0} {0} M\n", ring.nrows());
    for (row, col) in ring.entries() {
        writeln!(text, "{} {} 1", row + 1, col + 1).expect("a string takes any text");
    }
    (text + "0 0 0\n").into()
}

/// Each row of blocks has two circulants of size 4.
fn quasi_cyclic(size: usize) -> Vec<u8> {
    let rows = lines(size, |number, rng| {
        let before = number % (WIDTH - 1);
        let (left, right) = ("-1 ".repeat(before), " -1".repeat(WIDTH - 2 - before));
        format!("{left}{} {}{right}", rng.u8(..4), rng.u8(..4))
    });
    format!("{WIDTH} {} 4\n{rows}", rows.lines().count()).into()
}

fn array(size: usize) -> Vec<u8> {
    let values = plain(size, ["", "\n", "\n"]);
    let nrows = values.len() / (2 * WIDTH);
    format!("%%MatrixMarket matrix array integer general\n{nrows} {WIDTH}\n{values}").into()
}

fn integers(size: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..size / 40).flat_map(|_| format!("{}\n", rng.u128(..)).into_bytes()).collect()
}

fn positions(size: usize) -> Vec<u8> {
    (0..size / 15).flat_map(|row| format!("{row} {}\n", row + 1).into_bytes()).collect()
}

/// Three terms and 80 bits each, shuffled. Each has one unknown that no earlier one had.
fn equations(size: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(1);
    let line = |new: usize| {
        let [a, b] = [(); 2].map(|()| rng.usize(..new.max(1)));
        format!("k{new} ^ k{a} ^ k{b} = {:#x}\n", rng.u128(..1 << 80))
    };
    let mut lines: Vec<_> = (0..size / 50).map(line).collect();
    rng.shuffle(&mut lines);
    lines.concat().into()
}
