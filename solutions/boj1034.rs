// BOJ 1034, lamps: toggle columns of an N×M grid exactly K times, N and M ≤ 50, to light the most rows.
//
// Idea. A toggle does the same to every row, so two rows end up alike only if they start alike. A row can
// be lit if it has at most K dark lamps and the toggles that are left over come in pairs, which cancel.
// So among those rows, count the largest group of equal ones. That is N² · M steps.
//
// As linear algebra. Over GF(2), let x mark the columns that are toggled an odd number of times. Lighting
// a row is a system with the identity matrix, x = its dark lamps, and one more equation: the sum of x has
// the parity of K. It has one solution at most, whose weight must not pass K. Rows are lit together
// exactly if they have the same solution.

use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let tokens: Vec<&str> = input.split_whitespace().collect();
    let n: usize = tokens[0].parse().unwrap();
    let rows = &tokens[2..2 + n];
    let k: usize = tokens[2 + n].parse().unwrap();

    let mut most = 0;
    for row in rows {
        let dark = row.matches('0').count();
        if dark <= k && dark % 2 == k % 2 {
            most = most.max(rows.iter().filter(|&other| other == row).count());
        }
    }
    println!("{}", most);
}
