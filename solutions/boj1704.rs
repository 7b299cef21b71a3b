// BOJ 1704, Fliptile: clear a grid of up to 15×15 in the fewest presses, each of which toggles a cell and
// its four neighbours. Of equally few, print the first in reading order.
//
// Idea. Pressing twice undoes a press and the order does not matter. Once a row's presses are chosen, a
// light that is still on there can only be put out from below. So the top row decides all the others: try
// every top row, chase the lights down, and see if the last row ends dark. That is 2^columns · rows steps.
//
// As linear algebra. Over GF(2), let b be the lights, and let A have a column for each press. A play is a
// solution of A·x = b, and the answer is the lightest. Chasing is substitution: it leaves only the top
// row unknown, and the last row's equations to check. The top rows that pass are one solution plus the
// null space of A, so there are 2^nullity of them, or none.

use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let numbers: Vec<u32> = input.split_whitespace().map(|token| token.parse().unwrap()).collect();
    let columns = numbers[1] as usize;
    // A row is a number whose highest bit is the first column, so that numbers compare in reading order.
    let as_bits = |row: &[u32]| row.iter().fold(0, |bits, cell| bits << 1 | cell);
    let lights: Vec<u32> = numbers[2..].chunks(columns).map(as_bits).collect();
    let whole_row: u32 = (1 << columns) - 1;

    let mut solutions = Vec::new();
    for top in 0..=whole_row {
        let mut presses = Vec::new();
        let (mut above, mut here) = (0, top);
        for row in &lights {
            presses.push(here);
            let still_lit = (row ^ above ^ here ^ here << 1 ^ here >> 1) & whole_row;
            above = here;
            here = still_lit;
        }
        if here == 0 {
            let count: u32 = presses.iter().map(|row| row.count_ones()).sum();
            solutions.push((count, presses));
        }
    }

    match solutions.iter().min() {
        None => println!("IMPOSSIBLE"),
        Some((_, presses)) => {
            for row in presses {
                let cell = |bit: usize| (row >> bit & 1).to_string();
                println!("{}", (0..columns).rev().map(cell).collect::<Vec<_>>().join(" "));
            }
        }
    }
}
