// BOJ 1285, coins: flip whole rows and columns of an N×N grid, N ≤ 20, to leave the fewest tails.
//
// Idea. Flipping twice undoes a flip and the order does not matter, so a play is a set of rows and a set
// of columns. Once the columns are chosen, each row can be turned to its better face alone. So try every
// set of columns. Flipping all rows and all columns changes nothing, so the first column may stay as it
// is. That is 2^(N-1) · N steps.
//
// As linear algebra. Over GF(2), let b be the tails, and let A have a column for each flip, with ones on
// the coins that it turns. A play x leaves b + A·x, and the answer is the least weight in that coset.
// "All rows and all columns" is the null space of A. The row flips share no coin, which is why each can be
// decided alone.

use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let mut tokens = input.split_whitespace();
    let n: u32 = tokens.next().unwrap().parse().unwrap();
    // A row is a number whose highest bit is the first column, and a tail is a one.
    let as_bits = |row: &str| row.chars().fold(0, |bits, coin| bits << 1 | (coin == 'T') as u32);
    let rows: Vec<u32> = tokens.map(as_bits).collect();

    let mut fewest = n * n;
    for columns in 0..1 << (n - 1) {
        let mut total = 0;
        for &row in &rows {
            let tails = (row ^ columns).count_ones();
            total += tails.min(n - tails);
        }
        fewest = fewest.min(total);
    }
    println!("{}", fewest);
}
