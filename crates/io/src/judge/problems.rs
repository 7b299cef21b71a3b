//! The table of problems.

use gf2::Search;
use puzzles::Method;

use super::formats;
use super::instance::Instance;
use super::random::{self, Sampler, Sizes};
use crate::error::Result;
use crate::input::Input;
use crate::shape::scanner::Scanner;

/// A problem of an online judge.
#[derive(Debug)]
pub struct Problem {
    name: &'static str,
    summary: &'static str,
    has_enumeration: bool,
    format: Format,
    sampler: Sampler,
}

type Format = fn(&mut Scanner<'_>) -> formats::Read;

impl Problem {
    /// Every problem.
    pub fn all() -> &'static [Self] {
        PROBLEMS
    }

    /// The problem of this [`name`](Self::name).
    pub fn named(name: &str) -> Option<&'static Self> {
        PROBLEMS.iter().find(|problem| problem.name == name)
    }

    /// The judge and its number, such as `boj1285`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it asks, in a few words.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// Whether there is a classic solver beside elimination.
    pub fn has_enumeration(&self) -> bool {
        self.has_enumeration
    }

    /// Reads the whole input. Its memory limit holds for solving it too.
    pub fn read(&self, input: Input<'_>) -> Result<Instance> {
        let mut scanner = input.into_scanner()?;
        let read = (self.format)(&mut scanner);
        let (task, is_official) = scanner.confirm(read)?;
        Ok(Instance { task, is_official, memory: scanner.memory() })
    }

    /// A valid input, for testing another solution. A seed gives the same on every machine.
    ///
    /// No size passes `max_size` or the judge's own limit, unless the format fixes it. Where the
    /// judge has an answer for an input without a solution, about half of the seeds give one.
    ///
    /// ```
    /// use flipsolve_io::{Input, judge::Problem};
    ///
    /// let fliptile = Problem::named("boj1704").unwrap();
    /// let text = fliptile.random_input(1, 5);
    /// assert!(fliptile.read(Input::new("random", text.as_bytes())).is_ok());
    /// ```
    pub fn random_input(&self, seed: u64, max_size: usize) -> String {
        self.sample(seed, (Sizes::UpTo(max_size.max(1)), None))
    }

    pub(super) fn sample(&self, seed: u64, kind: (Sizes, Option<bool>)) -> String {
        random::sample(self.sampler, seed, kind, |text| {
            let instance = self.read(Input::new("", text.as_bytes())).expect("the input is valid");
            instance.solve(Method::Auto, &Search::new()).is_ok_and(|answer| !answer.is_impossible())
        })
    }
}

const fn two_ways(
    name: &'static str,
    summary: &'static str,
    format: Format,
    sampler: Sampler,
) -> Problem {
    Problem { name, summary, has_enumeration: true, format, sampler }
}

const fn one_way(
    name: &'static str,
    summary: &'static str,
    format: Format,
    sampler: Sampler,
) -> Problem {
    Problem { name, summary, has_enumeration: false, format, sampler }
}

static PROBLEMS: &[Problem] = &[
    two_ways(
        "boj1285",
        "coins: fewest tails after flipping rows and columns",
        formats::coins::<20>,
        random::coins::<1, 20>,
    ),
    two_ways("boj2582", "coins, up to 32x32", formats::coins::<32>, random::coins::<3, 32>),
    two_ways(
        "cf662c",
        "coins as a table of 0 and 1, up to 20x100000",
        formats::binary_table,
        random::binary_table,
    ),
    two_ways(
        "boj1080",
        "fewest flips of 3x3 blocks that turn A into B",
        formats::blocks,
        random::blocks,
    ),
    two_ways(
        "boj1034",
        "lamps: most lit rows after exactly K column toggles",
        formats::lamps,
        random::lamps,
    ),
    two_ways(
        "boj1704",
        "Fliptile: the fewest presses that clear a grid",
        formats::fliptile,
        random::fliptile,
    ),
    two_ways("poj3279", "Fliptile, as boj1704", formats::fliptile, random::fliptile),
    two_ways(
        "boj14939",
        "lights out: the fewest presses on 10x10",
        formats::ten_by_ten,
        random::ten_by_ten,
    ),
    two_ways("boj14927", "lights out: the fewest presses on NxN", formats::square, random::square),
    two_ways(
        "boj2138",
        "lights out on one row, from a start to a target",
        formats::one_row,
        random::one_row,
    ),
    two_ways(
        "poj1222",
        "lights out: the presses for each 5x6 grid",
        formats::five_by_six,
        random::five_by_six,
    ),
    two_ways(
        "poj1753",
        "the fewest flips to all black or all white on 4x4",
        formats::either_colour,
        random::either_colour,
    ),
    one_way(
        "poj1830",
        "how many sets of switches reach a target",
        formats::switch_sets,
        random::switch_sets,
    ),
    one_way(
        "usaco-lights",
        "the fewest presses that light a whole graph",
        formats::graph,
        random::graph,
    ),
    one_way(
        "aoc2025-10",
        "the sum of each machine's fewest presses",
        formats::machines,
        random::machines,
    ),
    one_way("lc-product", "the product of two matrices mod 2", formats::product, random::product),
    one_way("lc-det", "a determinant mod 2", formats::determinant, random::square_matrix),
    one_way("lc-rank", "the rank of a matrix mod 2", formats::rank, random::rank),
    one_way("lc-inverse", "the inverse of a matrix mod 2", formats::inverse, random::square_matrix),
    one_way("lc-system", "all solutions of a linear system mod 2", formats::system, random::system),
];
