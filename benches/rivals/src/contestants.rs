//! The libraries, each behind the same calls.
//!
//! All do the same work: they borrow operands that are already in their own type, and return a new
//! matrix. Those that reduce in place copy their input to do so.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

use gf2::{Backend, BitMatrix};

use crate::m4ri::{self, Release};
use crate::problem::Problem;

/// A column of the tables.
#[derive(Clone, Copy)]
pub enum Library {
    Gf2(Backend),
    M4ri(&'static [&'static Release]),
    Bitgauss,
    Binar,
    OtherGf2,
}

/// A way to solve a problem, with a name if its library has several.
pub struct Algorithm {
    pub name: Option<&'static str>,
    pub solver: Box<dyn Solver>,
}

/// A problem that one library is ready to solve again and again.
pub trait Solver {
    /// The mean time of this many calls.
    fn time(&self, calls: u32) -> Duration;

    /// The time of one call, if its result is `expected`.
    fn check(&self, expected: &BitMatrix) -> Option<Duration>;
}

impl Library {
    pub fn all(releases: &'static [&'static Release]) -> impl Iterator<Item = Self> {
        let rivals = [Self::M4ri(releases), Self::Bitgauss, Self::Binar, Self::OtherGf2];
        Backend::available().map(Self::Gf2).chain(rivals)
    }

    pub fn is_m4ri(self) -> bool {
        matches!(self, Self::M4ri(_))
    }

    /// Its name on the command line and in CSV.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gf2(backend) => backend.name(),
            Self::M4ri(_) => "m4ri",
            Self::Bitgauss => "bitgauss",
            Self::Binar => "binar",
            Self::OtherGf2 => "other-gf2",
        }
    }

    /// Its algorithms for `problem`, each with its own copy of the operands.
    pub fn prepare(self, problem: &Problem) -> Vec<Algorithm> {
        let solver = match self {
            Self::M4ri(releases) => {
                return releases
                    .iter()
                    .flat_map(|release| m4ri_algorithms(release, problem, releases.len() > 1))
                    .collect();
            }
            Self::Gf2(backend) => solver(
                problem,
                BitMatrix::clone,
                move |matrix| backend.run(|| matrix.rref()),
                move |left, right| backend.run(|| left * right),
            ),
            Self::Bitgauss => solver(
                problem,
                |m| bitgauss::BitMatrix::build(m.nrows(), m.ncols(), |row, col| m.get(row, col)),
                on_a_copy(|matrix: &mut bitgauss::BitMatrix| matrix.gauss(true)),
                |left, right| left * right,
            ),
            Self::Binar => solver(
                problem,
                |m| binar::BitMatrix::from_iter(m.rows().map(|row| row.iter()), m.ncols()),
                on_a_copy(binar::BitMatrix::echelonize),
                |left, right| left * right,
            ),
            Self::OtherGf2 => solver(
                problem,
                |m| other_gf2::BitMatrix::from_fn(m.nrows(), m.ncols(), |row, col| m.get(row, col)),
                on_a_copy(other_gf2::BitMatrix::<usize>::to_reduced_echelon_form),
                other_gf2::BitMatrix::dot_matrix,
            ),
        };
        vec![Algorithm { name: None, solver }]
    }
}

impl fmt::Display for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gf2(backend) => write!(f, "gf2 `{backend}`"),
            Self::M4ri(_) => f.write_str("M4RI"),
            Self::OtherGf2 => f.write_str("the other `gf2`"),
            Self::Bitgauss | Self::Binar => f.write_str(self.name()),
        }
    }
}

fn m4ri_algorithms(release: &'static Release, problem: &Problem, is_named: bool) -> Vec<Algorithm> {
    use m4ri::Matrix;
    let names = match problem {
        Problem::Reduce(_) => ["M4RI", "PLUQ"],
        Problem::Multiply(..) => ["M4RM", "Strassen"],
    };
    let names = names
        .map(|name| if is_named { format!("{name} of {}", release.name).leak() } else { name });
    let import = move |matrix: &BitMatrix| Matrix::new(release, matrix);
    let solvers = [
        solver(problem, import, Matrix::rref_m4ri, Matrix::mul_m4rm),
        solver(problem, import, Matrix::rref_pluq, Matrix::mul_strassen),
    ];
    std::iter::zip(names.map(Some), solvers)
        .map(|(name, solver)| Algorithm { name, solver })
        .collect()
}

fn on_a_copy<M: Clone, R>(reduce: impl Fn(&mut M) -> R) -> impl Fn(&M) -> M {
    move |matrix| {
        let mut copy = matrix.clone();
        reduce(&mut copy);
        copy
    }
}

fn solver<M: PartialEq + 'static>(
    problem: &Problem,
    import: impl Fn(&BitMatrix) -> M + Copy + 'static,
    reduce: impl Fn(&M) -> M + 'static,
    multiply: impl Fn(&M, &M) -> M + 'static,
) -> Box<dyn Solver> {
    let problem = problem.map(import);
    let solve = move || match black_box(&problem) {
        Problem::Reduce(matrix) => reduce(matrix),
        Problem::Multiply(left, right) => multiply(left, right),
    };
    Box::new(Prepared { import, solve })
}

struct Prepared<I, F> {
    import: I,
    solve: F,
}

impl<M: PartialEq, I: Fn(&BitMatrix) -> M, F: Fn() -> M> Solver for Prepared<I, F> {
    fn time(&self, calls: u32) -> Duration {
        let start = Instant::now();
        for _ in 0..calls {
            black_box((self.solve)());
        }
        start.elapsed() / calls
    }

    fn check(&self, expected: &BitMatrix) -> Option<Duration> {
        let expected = (self.import)(expected);
        let start = Instant::now();
        let result = black_box((self.solve)());
        let solving = start.elapsed();
        let agrees = result == expected;
        let start = Instant::now();
        drop(result);
        agrees.then(|| solving + start.elapsed())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Operation;

    // One test for all of them, as only one thread may call M4RI.
    #[test]
    fn every_algorithm_accepts_the_right_result_and_no_other() {
        let releases = vec![Release::load("libm4ri.so").unwrap()].leak();
        for operation in [Operation::Rref, Operation::RrefHalf, Operation::Product] {
            let problem = Problem::new(operation, "70x131".parse().unwrap()).unwrap();
            let right = problem.solve();
            for library in Library::all(releases) {
                for Algorithm { solver, .. } in library.prepare(&problem) {
                    assert!(solver.check(&right).is_some(), "{library}: {operation}");
                    for (row, col) in [(0, 0), (right.nrows() - 1, right.ncols() - 1)] {
                        let mut wrong = right.clone();
                        wrong.flip(row, col);
                        assert!(solver.check(&wrong).is_none(), "{library}: {operation}");
                    }
                }
            }
        }
    }
}
