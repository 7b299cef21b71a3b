//! Test cases for someone else's solution: a ladder of inputs, and the verdict on an output.

use std::collections::HashSet;

use fastrand::Rng;
use gf2::{BitMatrix, BitVec, Search};
use puzzles::Method;

use super::answer::{Answer, Value};
use super::instance::Task;
use super::problems::Problem;
use super::random::Sizes::{self, Ends, Quarters};
use super::solve::Unanswered;
use crate::input::Input;
use crate::quote::quoted;

const GREATEST: Sizes = Ends([true; 3]);
/// Each gets an equal share of the inputs. Most faults show on small ones, which also run fastest.
const RUNGS: [Sizes; 8] = [
    Quarters(1),
    Quarters(2),
    Quarters(2),
    Quarters(3),
    Quarters(3),
    Quarters(4),
    Quarters(4),
    Quarters(4),
];
/// The last inputs, of which a short ladder has only the last few.
const EXTREMES: [(Sizes, Option<bool>); 12] = [
    (Ends([false, true, false]), None),
    (Ends([true, false, true]), None),
    (Ends([true, false, false]), Some(true)),
    (Ends([false, true, true]), Some(true)),
    (Ends([true, true, false]), None),
    (GREATEST, None),
    (GREATEST, None),
    (Ends([false, true, true]), None),
    (Ends([true, false, false]), None),
    (GREATEST, Some(false)),
    (GREATEST, Some(true)),
    (GREATEST, None),
];
/// One in so many of the other inputs has all cells alike.
const FILLED_ONE_IN: u8 = 12;

/// The inputs that are drawn in search of shorter ones, and the bytes after which that ends early.
const DRAWN: (usize, usize) = (1500, 1 << 24);
/// The most of them that are tried, and the most of one length.
const TRIED: (usize, usize) = (200, 4);

impl Problem {
    /// So many inputs, from the smallest up to the judge's full size and its extremes. A seed gives
    /// the same on every machine.
    pub fn test_inputs(&self, seed: u64, count: usize) -> impl Iterator<Item = String> {
        let mut rng = Rng::with_seed(seed);
        let climb = count - EXTREMES.len().min(count.div_ceil(2));
        (0..count).map(move |index| {
            let fill = (rng.u8(..FILLED_ONE_IN) == 0).then(|| rng.bool());
            let kind = match index {
                _ if index >= climb => EXTREMES[EXTREMES.len() - (count - index)],
                0 | 1 => (Ends([false; 3]), Some(index == 0)),
                _ => (RUNGS[(index as u128 * RUNGS.len() as u128 / climb as u128) as usize], fill),
            };
            self.sample(rng.u64(..), kind)
        })
    }

    /// Inputs of fewer than `len` bytes, shortest first, among which to look for a smaller failure.
    pub fn shorter_inputs(&self, seed: u64, len: usize) -> Vec<String> {
        let (mut bytes, mut too_long, mut distinct) = (0, 0, HashSet::new());
        for input in self.test_inputs(!seed, DRAWN.0) {
            bytes += input.len();
            too_long = if input.len() < len { 0 } else { too_long + 1 };
            if bytes > DRAWN.1 || too_long > DRAWN.0 / RUNGS.len() {
                break;
            }
            distinct.extend((input.len() < len).then_some((input.len(), input)));
        }
        let mut inputs = Vec::from_iter(distinct);
        inputs.sort_unstable();
        // Where a problem has few lengths, each gets more.
        let lengths = inputs.chunk_by(|a, b| a.0 == b.0);
        let each = TRIED.1.max(TRIED.0 / lengths.clone().count().max(1));
        let spread = lengths.flat_map(|same| same.iter().step_by(same.len().div_ceil(each)));
        let step = spread.clone().count().div_ceil(TRIED.0).max(1);
        spread.step_by(step).map(|(_, input)| input.clone()).collect()
    }

    /// Solves one of this problem's own inputs.
    ///
    /// # Panics
    /// If the input is not valid.
    pub fn case(&self, input: String, search: &Search<'_>) -> Result<Case, Unanswered> {
        let instance = self.read(Input::new("", input.as_bytes())).expect("the input is valid");
        let system = match &instance.task {
            Task::System(a, b) => Some((a.clone(), b.clone())),
            _ => None,
        };
        let answer = instance.solve(Method::Auto, search)?;
        Ok(Case { input, expected: answer.to_string(), answer, system })
    }
}

/// An input with its proven answer, from [`Problem::case`].
///
/// ```
/// use flipsolve_io::judge::Problem;
///
/// let case = Problem::named("boj1285").unwrap().case("2\nTT\nTH\n".into(), &gf2::Search::new())?;
/// assert_eq!(case.check("1 \r\n"), Ok(()));
/// assert_eq!(case.check("2").unwrap_err(), "line 1 has `2` where `1` is due");
/// # Ok::<(), flipsolve_io::judge::Unanswered>(())
/// ```
#[derive(Clone, Debug)]
pub struct Case {
    /// In the judge's format.
    pub input: String,
    /// A right output, without its last line end.
    pub expected: String,
    answer: Answer,
    /// `A` and `b`, where any solution and any basis will do.
    system: Option<(BitMatrix, BitVec)>,
}

impl Case {
    /// Judges an output by its tokens, whatever space parts them.
    ///
    /// # Errors
    /// What is wrong with it.
    pub fn check(&self, output: &str) -> Result<(), String> {
        let is_checked = self.system.is_some() && matches!(self.answer.value, Value::Solutions(..));
        let lines = output.lines().zip(1..);
        let mut tokens =
            lines.flat_map(|(text, line)| text.split_ascii_whitespace().map(move |it| (it, line)));
        let mut vectors = Vec::new();
        for (index, due) in self.expected.split_ascii_whitespace().enumerate() {
            let Some((token, line)) = tokens.next() else {
                return Err(format!("the output ends where {} is due", quoted(due)));
            };
            if is_checked && index > 0 {
                let vector = token.parse().ok().filter(|it: &BitVec| it.len() == due.len());
                let fault = || {
                    format!("line {line} has {} where {} bits are due", quoted(token), due.len())
                };
                vectors.push(vector.filter(|_| token.len() == due.len()).ok_or_else(fault)?);
            } else if token != due {
                return Err(format!(
                    "line {line} has {} where {} is due",
                    quoted(token),
                    quoted(due)
                ));
            }
        }
        if let Some((token, line)) = tokens.next() {
            return Err(format!("line {line} has {} after the answer's end", quoted(token)));
        }
        match (&self.system, vectors.split_first()) {
            (Some((a, b)), Some((x, basis))) => {
                check_solutions(a, b, x, basis).map_err(String::from)
            }
            _ => Ok(()),
        }
    }
}

/// The number of basis vectors is known to be right.
fn check_solutions(
    a: &BitMatrix,
    b: &BitVec,
    x: &BitVec,
    basis: &[BitVec],
) -> Result<(), &'static str> {
    let basis = BitMatrix::from_rows(x.len(), basis).expect("the lengths were checked");
    match () {
        () if a * x != *b => Err("the first vector is no solution"),
        () if !(a * &basis.transpose()).is_zero() => Err("a basis vector is not in the null space"),
        () if basis.rank() < basis.nrows() => Err("the basis vectors are not independent"),
        () => Ok(()),
    }
}
