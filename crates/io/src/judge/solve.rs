//! From an instance to its answer, a few lines each over `puzzles` and `gf2`.

use gf2::formats::Matrix;
use gf2::{Best, BitMatrix, BitVec, MemoryLimit, Proof, Search, System};
use puzzles::{Board, Method, Move, Puzzle, PuzzleBuilder, blocks, coins, fliptile, lamps};

use super::answer::{Answer, Value};
use super::instance::{Instance, Machine, Switches, Task, five_by_six_grids};
use super::moves::Moves;

type Result<T> = std::result::Result<T, Unanswered>;

const MINUS_ONE: Value = Value::Impossible("-1");

/// Why an [`Instance`] has no answer in its judge's format.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Unanswered {
    /// A search ended before its proof. Its value is the best presses so far, where the answer
    /// would have been those and not only their number.
    #[error("not proven: best {}, lower bound {}", .0.weight(), .0.lower_bound())]
    Unproven(Best<Option<Board>>),
    /// The input breaks the statement's promise that there is a solution.
    #[error("the machine on line {line} has no solution")]
    NoSolution {
        /// The line of the input, from 1.
        line: usize,
    },
    /// The instance is past a limit.
    #[error(transparent)]
    Refused(#[from] puzzles::Error),
}

impl From<gf2::Error> for Unanswered {
    fn from(error: gf2::Error) -> Self {
        Self::Refused(error.into())
    }
}

impl Instance {
    /// The proven answer. A problem that has no classic solver is eliminated whatever the method.
    pub fn solve(self, method: Method, search: &Search<'_>) -> Result<Answer> {
        Ok(Answer { moves: None, ..self.answer(method, search)? })
    }

    /// The answer, with the moves where it is their number and they come at no cost.
    fn answer(self, method: Method, search: &Search<'_>) -> Result<Answer> {
        let (memory, by_weight) = (self.memory.min(search.memory()), &search.weight_only());
        let lightest = |puzzle: PuzzleBuilder, board: &Board| {
            let puzzle = puzzle.memory_limit(memory).build()?;
            Result::Ok(puzzle.fewest_presses(board, by_weight)?.solved())
        };
        let fewest =
            |puzzle, board: &Board| lightest(puzzle, board)?.map(proven_weight).transpose();
        let (mut route, mut moves) = (None, None);
        let mut clear = |board: &Board, search: &Search<'_>| {
            let solved = fliptile::solve(board, method, search)?;
            route = Some(solved.route);
            Result::Ok(solved.best)
        };
        let mut count = |best: Option<Best<Board>>| {
            let weight = |best: Best<Board>| {
                proven_weight(best.map(|presses| moves = Some(Some(Moves::Cells(presses)))))
            };
            let count = best.map(weight).transpose();
            moves.get_or_insert(None);
            count
        };
        let or_minus_one = |number: Option<usize>| number.map_or(MINUS_ONE, Value::Number);
        let value = match self.task {
            Task::Coins(board) => {
                Value::Number(proven_weight(coins::fewest_tails(&board, method, by_weight)?)?)
            }
            Task::Blocks { from, to } => {
                or_minus_one(blocks::fewest_flips(&from, &to, method, memory)?)
            }
            Task::Lamps { board, toggles } => {
                Value::Number(lamps::most_lit_rows(&board, toggles, method, memory)?)
            }
            Task::Fliptile(board) => match clear(&board, &search.wait_for_tie())? {
                None => Value::Impossible("IMPOSSIBLE"),
                Some(best) if best.proof() == Proof::Canonical => Value::Presses(best.into_value()),
                Some(best) => return Err(Unanswered::Unproven(best.map(Some))),
            },
            Task::OneRow(row) if method != Method::Enumeration => {
                or_minus_one(count(lightest(Puzzle::grid(1, row.ncols(), Move::Plus), &row)?)?)
            }
            Task::LightsOut(board) | Task::OneRow(board) => {
                or_minus_one(count(clear(&board, by_weight)?)?)
            }
            Task::Fewest(puzzle, board) => or_minus_one(fewest(*puzzle, &board)?),
            Task::EitherColour(board) => {
                let both = [clear(&board, by_weight)?, clear(&!board, by_weight)?];
                if let Some(open) = both.iter().flatten().find(|best| !best.is_optimal()) {
                    return Err(Unanswered::Unproven(open.clone().map(|_| None)));
                }
                let fewer = count(both.into_iter().flatten().min_by_key(Best::weight))?;
                fewer.map_or(Value::Impossible("Impossible"), Value::Number)
            }
            Task::FiveBySix(cells) if method == Method::Enumeration => {
                five_by_six(&cells, |grid| Ok(clear(grid, search)?.map(Best::into_value)))?
            }
            Task::FiveBySix(cells) => {
                let puzzle = Puzzle::grid(5, 6, Move::Plus).build()?;
                five_by_six(&cells, |grid| Ok(puzzle.solve(grid)?.solved()))?
            }
            Task::SwitchSets(cases) => Value::Nullities(
                cases.iter().map(|case| nullity(case, memory)).collect::<Result<_>>()?,
            ),
            Task::Machines(machines) => {
                let presses = machines.iter().map(|machine| {
                    fewest(wired(machine), &machine.lights)?
                        .ok_or(Unanswered::NoSolution { line: machine.line })
                });
                Value::Number(presses.sum::<Result<_>>()?)
            }
            Task::Product(left, right) => Value::Matrix(left.try_mul(&right, memory)?),
            Task::Determinant(matrix) => {
                Value::Number((System::new(matrix, memory)?.nullity() == 0).into())
            }
            Task::Rank(matrix) => Value::Number(System::new(matrix, memory)?.rank()),
            Task::Inverse(matrix) => match Matrix::from(matrix).try_into_inverse(memory) {
                Err(gf2::Error::Singular { .. }) => MINUS_ONE,
                inverse => Value::Matrix(inverse?),
            },
            Task::System(matrix, b) => solutions(matrix, &b, memory)?,
        };
        Ok(Answer { value, route, moves })
    }

    /// [`solve`](Self::solve), which keeps the moves of coins, block flips, lamps and one board of lights.
    pub fn solve_with_moves(self, method: Method, search: &Search<'_>) -> Result<Answer> {
        let memory = self.memory.min(search.memory());
        let (value, moves) = match &self.task {
            Task::Coins(board) => {
                let best = coins::moves(board, method, &search.weight_only())?;
                let coins::Flips { rows, columns, .. } = best.value().clone();
                (Value::Number(proven_weight(best)?), Some(Moves::Lines { rows, columns }))
            }
            Task::Blocks { from, to } => match blocks::moves(from, to, method, memory)? {
                Some(corners) => (Value::Number(corners.count_ones()), Some(Moves::Cells(corners))),
                None => (MINUS_ONE, None),
            },
            Task::Lamps { board, toggles } => {
                let best = lamps::moves(board, *toggles, method, memory)?;
                let moves = Moves::Lines { rows: BitVec::new(), columns: best.columns };
                (Value::Number(best.lit_rows), Some(moves))
            }
            Task::Fliptile(_) => {
                let answer = self.solve(method, search)?;
                let moves = match &answer.value {
                    Value::Presses(presses) => Some(Moves::Cells(presses.clone())),
                    _ => None,
                };
                return Ok(Answer { moves: Some(moves), ..answer });
            }
            _ => return self.answer(method, search),
        };
        Ok(Answer { value, route: None, moves: Some(moves) })
    }
}

fn proven_weight<T>(best: Best<T>) -> Result<usize> {
    if best.is_optimal() {
        Ok(best.weight() as usize)
    } else {
        Err(Unanswered::Unproven(best.map(|_| None)))
    }
}

fn five_by_six(
    cells: &BitVec,
    mut solve: impl FnMut(&Board) -> Result<Option<Board>>,
) -> Result<Value> {
    let mut presses = BitVec::new();
    for grid in five_by_six_grids(cells) {
        presses.extend_from_slice(solve(&grid)?.expect("5×6 has full rank").cells());
    }
    Ok(Value::FiveBySix(presses))
}

/// The nullity of a row of switches, if its target can be reached.
fn nullity(Switches { changes, pairs }: &Switches, memory: MemoryLimit) -> Result<Option<usize>> {
    let toggled_by = |switch| {
        let rest = &pairs[pairs.partition_point(|&(from, _)| from < switch)..];
        rest.iter().map_while(move |&(from, to)| (from == switch).then_some(to)).chain([switch])
    };
    let len = changes.ncols();
    let puzzle = Puzzle::buttons(1, len, (0..len).map(toggled_by)).memory_limit(memory).build()?;
    Ok(puzzle.solve(changes)?.solved().map(|_| puzzle.nullity()))
}

fn wired(machine: &Machine) -> PuzzleBuilder {
    let buttons = machine.wiring.split_inclusive(Option::is_none);
    Puzzle::buttons(
        1,
        machine.lights.ncols(),
        buttons.map(|lights| lights.iter().flatten().copied()),
    )
}

fn solutions(matrix: BitMatrix, b: &BitVec, memory: MemoryLimit) -> Result<Value> {
    let system = System::new(matrix, memory)?;
    Ok(match system.solve(b) {
        Err(gf2::Error::NoSolution { .. }) => MINUS_ONE,
        solution => Value::Solutions(solution?, system.null_space()?),
    })
}
