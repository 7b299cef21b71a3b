// BOJ 1080, matrices: turn an N×M matrix A into B, N and M ≤ 50, in the fewest flips of 3×3 blocks.
//
// Idea. Flipping twice undoes a flip and the order does not matter. Go through the cells in reading
// order. Of the blocks not yet decided, only the one whose top left cell this is still covers it, so that
// block is flipped exactly if the cell is wrong. A wrong cell where no block starts cannot be mended. That
// is at most 9·N·M steps.
//
// As linear algebra. Over GF(2), let b be the cells that differ, and let F have a column for each block.
// A play is a solution of F·x = b. Each column starts lower than the one before, so F is already in
// echelon form, and the greedy pass is forward substitution. The columns are independent, so a solution
// is the only one, and therefore the shortest.

use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let tokens: Vec<&str> = input.split_whitespace().collect();
    let n: usize = tokens[0].parse().unwrap();
    let m: usize = tokens[1].parse().unwrap();
    let (a, b) = tokens[2..].split_at(n);
    let differences = |r: usize| a[r].bytes().zip(b[r].bytes()).map(|(x, y)| x != y).collect();
    let mut is_wrong: Vec<Vec<bool>> = (0..n).map(differences).collect();

    let mut flips = 0;
    for r in 0..n {
        for c in 0..m {
            if !is_wrong[r][c] {
                continue;
            }
            if r + 3 > n || c + 3 > m {
                println!("-1");
                return;
            }
            for row in &mut is_wrong[r..r + 3] {
                for cell in &mut row[c..c + 3] {
                    *cell = !*cell;
                }
            }
            flips += 1;
        }
    }
    println!("{}", flips);
}
