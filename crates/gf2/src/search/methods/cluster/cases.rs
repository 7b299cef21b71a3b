//! Small seeded codes with and without symmetry, and brute force on them. The integration tests use
//! them too, so they name `gf2`'s types through their parent module.

use fastrand::Rng;

use super::{BitMatrix, BitVec};

/// `HX`, `HZ` and the costs. A classical code has no rows in `HZ`.
pub(crate) struct Case {
    pub(crate) checks: [BitMatrix; 2],
    pub(crate) costs: Option<Vec<u32>>,
}

impl Case {
    /// A code of dimension 14 at most on the first side, and on the second too if it has checks.
    pub(crate) fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        loop {
            let (mut checks, period) = family(rng);
            match rng.usize(..8) {
                0 => checks = direct_sum(&checks, &checks),
                1 => checks = direct_sum(&checks, &family(rng).0),
                2 => checks = with_odd_columns(rng, checks),
                3 => checks = spoilt(rng, checks),
                _ => {}
            }
            let len = checks[0].ncols();
            let is_small = |it: &BitMatrix| len - it.rank() <= 14;
            if is_small(&checks[0]) && (checks[1].nrows() == 0 || is_small(&checks[1])) {
                let costs = costs(rng, len, period);
                let order = shuffled(rng, len);
                let mut mix = |it: BitMatrix| {
                    it.select_rows(shuffled(rng, it.nrows())).select_columns(order.iter().copied())
                };
                let costs = costs.map(|costs| order.iter().map(|&col| costs[col]).collect());
                return Self { checks: checks.map(&mut mix), costs };
            }
        }
    }

    pub(crate) fn cost(&self, vector: &BitVec) -> u64 {
        vector.iter_ones().map(|at| self.costs.as_ref().map_or(1, |it| u64::from(it[at]))).sum()
    }

    /// Whether a vector passes one side's checks, and is no sum of the other's.
    pub(crate) fn is_logical(&self, side: usize, word: &BitVec) -> bool {
        let mut rows = self.checks[1 - side].clone();
        rows.push_row(word).unwrap();
        (&self.checks[side] * word).is_zero() && rows.rank() > self.checks[1 - side].rank()
    }

    /// The first of the cheapest such vectors, with its cost.
    pub(crate) fn lightest(&self, side: usize) -> Option<(u64, BitVec)> {
        let (checks, dual) = (&self.checks[side], self.checks[1 - side].null_space());
        let words = checks.solutions(&BitVec::zeros(checks.nrows())).unwrap();
        let logical = words.iter().filter(|word| dual.rows().any(|row| row.dot(word)));
        logical.map(|word| (self.cost(&word), word)).min()
    }
}

fn shuffled(rng: &mut Rng, len: usize) -> Vec<usize> {
    let mut order = Vec::from_iter(0..len);
    rng.shuffle(&mut order);
    order
}

/// A sum of some shifts of a torus.
fn polynomial(rng: &mut Rng, [height, width]: [usize; 2], terms: usize) -> BitMatrix {
    let size = height * width;
    let mut sum = BitMatrix::zeros(size, size);
    for shift in shuffled(rng, size).into_iter().take(terms) {
        let to = |at| (at / width + shift / width) % height * width + (at + shift) % width;
        (0..size).for_each(|at| sum.flip(at, to(at)));
    }
    sum
}

/// Both matrices, and the number of neighbouring columns that a symmetry permutes.
fn family(rng: &mut Rng) -> ([BitMatrix; 2], usize) {
    let torus = [rng.usize(1..=3), rng.usize(2..=7)];
    let (size, most) = (torus[0] * torus[1], rng.usize(2..=4));
    let block = |rng: &mut Rng| {
        let terms = if rng.bool() { most } else { rng.usize(1..=most) };
        polynomial(rng, torus, terms)
    };
    let beside = |a: &BitMatrix, b: &BitMatrix| a.hstack(b).unwrap();
    let classical = |checks: BitMatrix| [BitMatrix::zeros(0, checks.ncols()), checks];
    let [second, first] = match rng.usize(..6) {
        0 | 1 => {
            let (a, b) = (block(rng), block(rng));
            [beside(&b.transpose(), &a.transpose()), beside(&a, &b)]
        }
        2 => classical(beside(&block(rng), &block(rng))),
        3 => {
            let mut row = || beside(&beside(&block(rng), &block(rng)), &block(rng));
            classical(row().vstack(&row()).unwrap())
        }
        _ => {
            let (len, weight) = (rng.usize(1..=24), rng.usize(2..=4));
            let mut checks = BitMatrix::zeros(rng.usize(1..=len), len);
            for col in (0..len).cycle().take(weight * len) {
                checks.flip(rng.usize(..checks.nrows()), col);
            }
            let words = checks.null_space();
            let some = BitMatrix::from_fn(rng.usize(..=words.nrows()), words.nrows(), |_, _| {
                rng.usize(..4) == 0
            });
            [&some * &words, checks]
        }
    };
    ([first, second], size)
}

fn direct_sum(left: &[BitMatrix; 2], right: &[BitMatrix; 2]) -> [BitMatrix; 2] {
    [0, 1].map(|side| {
        let (a, b) = (&left[side], &right[side]);
        let top = a.hstack(&BitMatrix::zeros(a.nrows(), b.ncols())).unwrap();
        top.vstack(&BitMatrix::zeros(b.nrows(), a.ncols()).hstack(b).unwrap()).unwrap()
    })
}

/// Appends zero or repeated columns, and makes stabilizers of some of the words that those give.
fn with_odd_columns(rng: &mut Rng, [mut hx, mut hz]: [BitMatrix; 2]) -> [BitMatrix; 2] {
    for _ in 0..rng.usize(1..=3) {
        let (len, twin) = (hx.ncols(), Some(rng.usize(..hx.ncols())).filter(|_| rng.bool()));
        let column =
            BitMatrix::from_fn(hx.nrows(), 1, |row, _| twin.is_some_and(|it| hx.get(row, it)));
        hx = hx.hstack(&column).unwrap();
        hz = hz.hstack(&BitMatrix::zeros(hz.nrows(), 1)).unwrap();
        if hz.nrows() > 0 && rng.bool() {
            hz.push_row(&BitVec::from_fn(len + 1, |col| col == len || Some(col) == twin)).unwrap();
        }
    }
    [hx, hz]
}

/// Nearly the same code: two ones of a classical one change places, or a stabilizer or two is dropped.
fn spoilt(rng: &mut Rng, [mut hx, mut hz]: [BitMatrix; 2]) -> [BitMatrix; 2] {
    if hz.nrows() > 0 {
        hz.truncate_rows(hz.nrows().saturating_sub(rng.usize(1..=3)));
        return [hx, hz];
    }
    for _ in 0..100 {
        let [a, b] = [(); 2].map(|()| (rng.usize(..hx.nrows()), rng.usize(..hx.ncols())));
        if hx.get(a.0, a.1) && hx.get(b.0, b.1) && !hx.get(a.0, b.1) && !hx.get(b.0, a.1) {
            [a, b, (a.0, b.1), (b.0, a.1)].into_iter().for_each(|(row, col)| hx.flip(row, col));
            break;
        }
    }
    [hx, hz]
}

/// None, or costs that keep the symmetry, nearly keep it, or are random. Many are zero.
fn costs(rng: &mut Rng, len: usize, period: usize) -> Option<Vec<u32>> {
    let range = [0..=1, 0..=3, 3..=3, 1..=4, 1..=999, 0..=u32::MAX][rng.usize(..6)].clone();
    let mut costs = Vec::from_iter((0..len).map(|_| rng.u32(range.clone())));
    match rng.usize(..6) {
        0..3 => return None,
        3 => {}
        kind => {
            (0..len).for_each(|col| costs[col] = costs[col / period * period]);
            costs[rng.usize(..len)] ^= u32::from(kind == 5);
        }
    }
    Some(costs)
}
