//! Graphs, buttons and costs.

use std::fmt::Write;

use fastrand::Rng;

use crate::inputs::WIDTH;

/// Lines up to `size` bytes, each written with its number.
pub(crate) fn lines(size: usize, mut line: impl FnMut(usize, &mut Rng) -> String) -> String {
    let (rng, mut text) = (&mut Rng::with_seed(1), String::with_capacity(size));
    for number in 0.. {
        if text.len() >= size {
            break;
        }
        writeln!(text, "{}", line(number, rng)).expect("a string takes any text");
    }
    text
}

/// The edges of a ring, over and over in random order.
pub(crate) fn edges(size: usize, between: &str) -> String {
    const NODES: usize = 999;
    lines(size, |_, rng| {
        let node = rng.usize(..NODES);
        format!("corner_{node}{between}corner_{}", (node + 1) % NODES)
    })
}

/// Buttons that each name a few lights many times.
pub(crate) fn buttons(size: usize) -> Vec<u8> {
    let lights = " kitchen landing library terrace".repeat(WIDTH / 4);
    lines(size, |number, _| format!("switch_{number}: lamp_{}{lights}", number % 8)).into()
}

pub(crate) fn costs(size: usize) -> Vec<u8> {
    let row = Vec::from_iter((0..WIDTH).map(|col| (4_000_000_000 + col).to_string())).join(" ");
    format!("{row}\n").repeat(size / (row.len() + 1)).into()
}
