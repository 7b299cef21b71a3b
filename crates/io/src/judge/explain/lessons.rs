//! What there is to say of an answer to each of the classic games.

use gf2::{BitMatrix, BitVec, MemoryLimit, SparseMatrix};
use puzzles::{Board, Error, Move, Outcome, Puzzle};

use super::page::{self, Block, LARGEST_DRAWN_SYSTEM, Lesson, two_to};
use crate::judge::answer::{Answer, Value};
use crate::judge::instance::{Instance, Task, five_by_six_grids};
use crate::judge::moves::Moves;
use crate::words::counted;

const DIGITS: [char; 2] = ['0', '1'];
const MARKS: [char; 2] = ['.', 'x'];

/// The most moves that are spelled out: a few lines.
const MOST_LISTED: usize = 40;

/// Up to this nullity, every solution of a drawn board is weighed for the lesson.
const MOST_WEIGHED_NULLITY: usize = 12;

/// The most grids of one input that get a lesson.
const MOST_GRIDS: usize = 10;

pub(super) fn of(instance: &Instance, answer: &Answer) -> Result<Vec<Lesson>, Error> {
    let moves = answer.moves.as_ref().and_then(Option::as_ref);
    let cells = match moves {
        Some(Moves::Cells(cells)) => Some(cells),
        _ => None,
    };
    let mut lesson = match (&instance.task, moves) {
        (Task::Coins(board), Some(Moves::Lines { rows, columns })) => coins(board, rows, columns)?,
        (Task::Lamps { board, toggles }, Some(Moves::Lines { columns, .. })) => {
            lamps(board, *toggles, columns)?
        }
        (Task::Blocks { from, to }, _) => blocks(from, to, cells)?,
        (Task::Fliptile(board), _) => plus(FLIPTILE, board, cells, instance.memory)?,
        (Task::LightsOut(board), _) => plus(LIGHTS_OUT, board, cells, instance.memory)?,
        (Task::OneRow(changes), _) => plus(ONE_ROW, changes, cells, instance.memory)?,
        (Task::EitherColour(board), _) => either_colour(board, cells, instance.memory)?,
        (Task::FiveBySix(grids), _) => return five_by_six(grids, answer, instance.memory),
        _ => return Ok(Vec::new()),
    };
    lesson.opening.extend(moves.map(listed));
    Ok(vec![lesson])
}

fn listed(moves: &Moves) -> String {
    let names = moves.iter().take(MOST_LISTED).map(|place| match (place.row, place.col) {
        (Some(row), Some(col)) => format!("({row},{col})"),
        (Some(row), None) => format!("row {row}"),
        (None, col) => format!("column {}", col.unwrap_or_default()),
    });
    let key = if matches!(moves, Moves::Cells(_)) { ", as (row,column)" } else { "" };
    let names = Vec::from_iter(names).join(", ");
    match moves.iter().count() {
        0 => "Moves: none.".to_owned(),
        1..=MOST_LISTED => format!("Moves{key}: {names}."),
        all => format!("Moves{key}: {names} and {} more.", all - MOST_LISTED),
    }
}

fn size(board: &Board) -> String {
    format!("{}x{}", board.nrows(), board.ncols())
}

/// The sentence that introduces a matrix of `[equations, unknowns]`.
fn system(meaning: &str, [nrows, ncols]: [usize; 2], rank: usize) -> String {
    let nullity = ncols - rank;
    format!("{meaning} A is {nrows}x{ncols}, with rank {rank} and nullity {nullity}.")
}

fn is_small([nrows, ncols]: [usize; 2]) -> bool {
    nrows.max(ncols) <= LARGEST_DRAWN_SYSTEM && ncols > 0
}

/// The panels, if boards of this size are drawn.
fn panels(board: &Board, draw: impl FnOnce() -> Vec<Block>) -> Vec<Block> {
    if page::is_drawn(board) { draw() } else { Vec::new() }
}

fn lines_panel(like: &Board, rows: &BitVec, columns: &BitVec) -> Block {
    page::panel("moves", like, |row, col| match (rows.get(row), columns.get(col)) {
        (false, false) => '.',
        (true, false) => '-',
        (false, true) => '|',
        (true, true) => '+',
    })
}

fn coins(board: &Board, rows: &BitVec, columns: &BitVec) -> Result<Lesson, Error> {
    let (nrows, ncols) = (board.nrows(), board.ncols());
    let after = Board::from_fn(nrows, ncols, |r, c| board.get(r, c) ^ rows.get(r) ^ columns.get(c));
    let tails = counted(after.count_ones(), "tail");
    let (shape, rank) = ([nrows * ncols, nrows + ncols], nrows + ncols - 1);
    let matrix = is_small(shape).then(|| {
        let lines = (0..shape[0]).map(|cell| [cell / ncols, nrows + cell % ncols]);
        let x = rows.iter().chain(columns.iter()).collect();
        SparseMatrix::from_rows(shape[1], lines)
            .map(|a| page::matrix(&a.to_dense(), Some(&x), board.cells()))
    });
    let (few, many) = if nrows <= ncols { ("row", "column") } else { ("column", "row") };
    Ok(Lesson {
        opening: vec![format!("Coins, {}: the fewest is {tails}.", size(board))],
        panels: panels(board, || {
            let [before, after] = [("before", board), ("after", &after)]
                .map(|(title, board)| page::board(title, board, ['H', 'T']));
            vec![before, lines_panel(board, rows, columns), after]
        }),
        key: "H is heads and T tails; - marks a flipped row, | a flipped column, and + both."
            .into(),
        system: system(
            "Flipping twice undoes a flip, so a play x has one bit for each row and each column. \
             With b for the tails at the start, it leaves b + A·x mod 2.",
            shape,
            rank,
        ),
        matrix: matrix.transpose()?,
        reasons: vec![
            format!(
                "Why it is least: the flips reach 2^rank = {} boards, and a complete search of \
                 them finds none with fewer tails.",
                two_to(rank)
            ),
            format!(
                "The classic trick: once the {few}s are fixed, each {many} can be turned to its \
                 better face alone. So only the sets of {few}s need trying."
            ),
            format!(
                "How they agree: the {many} flips share no cell, so they are independent choices \
                 in A too. The nullity is 1 because flipping everything changes nothing, which lets \
                 one {few} stay as it is and leaves {} of them.",
                match nrows.min(ncols) - 1 {
                    0 => "1 set".to_owned(),
                    free => format!("{} sets", two_to(free)),
                }
            ),
        ],
    })
}

fn lamps(board: &Board, toggles: u64, columns: &BitVec) -> Result<Lesson, Error> {
    let (nrows, ncols) = (board.nrows(), board.ncols());
    let wanted = !columns;
    let is_lit = |row: &usize| board.row(*row) == wanted;
    let (lit, first_lit) = ((0..nrows).filter(is_lit).count(), (0..nrows).find(is_lit));
    let verdict = |dark: usize| match toggles.checked_sub(dark as u64) {
        None => format!("{dark} dark: more than K"),
        Some(spare) if spare % 2 == 1 => format!("{dark} dark: wrong parity"),
        Some(_) => format!("{dark} dark: can be lit"),
    };
    let (shape, shown) = ([ncols + 1, ncols], first_lit.unwrap_or(0));
    let matrix = is_small(shape).then(|| {
        let (mut a, mut b) = (BitMatrix::identity(ncols), !board.row(shown));
        b.push(toggles % 2 == 1);
        a.push_row(&BitVec::ones(ncols))
            .map(|()| page::matrix(&a, first_lit.and(Some(columns)), &b))
    });
    let spare = match (toggles - columns.count_ones() as u64) / 2 {
        0 => String::new(),
        pairs => format!(" Any column takes the other {} toggles, which cancel.", 2 * pairs),
    };
    let rows = counted(lit, "row");
    Ok(Lesson {
        opening: vec![format!("Lamps, {}, K = {toggles}: the most is {rows}.{spare}", size(board))],
        panels: panels(board, || {
            let after = Board::from_fn(nrows, ncols, |r, c| board.get(r, c) ^ columns.get(c));
            let verdicts = board.rows().map(|row| verdict(ncols - row.count_ones()));
            vec![
                page::annotated(page::board("before", board, DIGITS), verdicts),
                lines_panel(board, &BitVec::zeros(nrows), columns),
                page::board("after", &after, DIGITS),
            ]
        }),
        key: "1 is a lit lamp and 0 a dark one; | marks a toggled column.".into(),
        system: system(
            &format!(
                "Let x mark the columns that are toggled an odd number of times. Lighting row {} \
                 is A·x = b mod 2: x is its dark lamps, and the sum of x has the parity of K.",
                shown + 1
            ),
            shape,
            ncols,
        ),
        matrix: matrix.transpose()?,
        reasons: vec![
            match lit {
                0 => "Why it is the most: every row has more than K dark lamps, or leaves an odd \
                      number of toggles over."
                    .to_owned(),
                _ => format!(
                    "Why it is the most: rows end up alike only if they start alike, and no row \
                     that can be lit occurs more than {}.",
                    counted(lit, "time")
                ),
            },
            "The classic trick: keep the rows whose dark lamps number at most K and have the \
             parity of K, and count the largest group of equal ones."
                .to_owned(),
            "How they agree: with nullity 0 a row has one x at most, and equal rows have the same. \
             The last equation is the test of parity."
                .to_owned(),
        ],
    })
}

fn blocks(from: &Board, to: &Board, corners: Option<&Board>) -> Result<Lesson, Error> {
    let (nrows, ncols, change) = (from.nrows(), from.ncols(), from ^ to);
    let (down, across) = (nrows.saturating_sub(2), ncols.saturating_sub(2));
    let shape = [nrows * ncols, down * across];
    let (mut panels, mut matrix) = (Vec::new(), None);
    if page::is_drawn(from) {
        // The pressed cell is the block's top left one.
        let block = Move::Drawn(Board::from_fn(5, 5, |row, col| row >= 2 && col >= 2));
        let puzzle = Puzzle::grid(nrows, ncols, block).inside().build()?;
        panels = vec![page::board("before", from, DIGITS)];
        match (corners, puzzle.solve(&change)?) {
            (Some(corners), _) => panels.extend([
                page::board("moves", corners, MARKS),
                page::board("after", &puzzle.press(from, corners)?, DIGITS),
            ]),
            (None, outcome) => {
                panels.push(page::board("goal", to, DIGITS));
                panels.extend(outcome.witness().map(|cells| page::board("witness", cells, MARKS)));
            }
        }
        if is_small(shape) {
            let blocks = || (0..shape[1]).map(|block| block / across * ncols + block % across);
            let x = corners.map(|corners| blocks().map(|at| corners.cells().get(at)).collect());
            let a = puzzle.matrix()?.to_dense().select_columns(blocks());
            matrix = Some(page::matrix(&a, x.as_ref(), change.cells()));
        }
    }
    let (answer, why) = match corners {
        Some(corners) => (
            format!(
                "the fewest is {}. A block is named by its top left cell.",
                counted(corners.count_ones(), "flip")
            ),
            "Why it is least: with nullity 0 this is the only solution. Any other play only adds \
             pairs of flips that cancel."
                .to_owned(),
        ),
        None if shape[1] == 0 => (
            "impossible.".to_owned(),
            "Why not: no block fits the board, and it differs from the goal.".to_owned(),
        ),
        None => ("impossible.".to_owned(), why_not("block", "differ from the goal")),
    };
    Ok(Lesson {
        opening: vec![format!("Block flips, {}: {answer}", size(from))],
        panels,
        key: format!("x marks {}.", marked(corners, "the top left cell of a flipped block")),
        system: system(
            "Flipping twice undoes a flip, so a play x has one bit for each 3x3 block. With b for \
             the cells that differ from the goal, it must solve A·x = b mod 2.",
            shape,
            shape[1],
        ),
        matrix,
        reasons: vec![
            why,
            "The classic trick: in reading order, flip the block at each cell that is still wrong, \
             since no later block covers that cell. Then check the cells that start no block."
                .to_owned(),
            "How they agree: each column of A starts lower than the one before, so A is in echelon \
             form already, and the greedy pass is forward substitution."
                .to_owned(),
        ],
    })
}

/// What a mark stands for: one of the moves or, if there are none, a cell of the witness.
fn marked(moves: Option<&Board>, a_move: &'static str) -> &'static str {
    moves.map_or("a cell of the witness", |_| a_move)
}

fn why_not(mover: &str, are_wrong: &str) -> String {
    format!(
        "Why not: there is a witness, a set of cells of which every {mover} toggles an even number, \
         while an odd number {are_wrong}. Their equations add up to 0 = 1."
    )
}

/// How a problem words the game of plus-shaped presses.
#[derive(Clone, Copy)]
struct Wording<'a> {
    name: &'a str,
    /// What 1 and 0 stand for.
    key: &'a str,
    /// What the cells that are to change do.
    are_wrong: &'a str,
    /// Whether the judge asks for the first of the shortest solutions.
    breaks_ties: bool,
}

const LIGHTS_OUT: Wording = Wording {
    name: "Lights Out",
    key: "1 is lit and 0 dark",
    are_wrong: "are lit",
    breaks_ties: false,
};
const FLIPTILE: Wording = Wording { name: "Fliptile", breaks_ties: true, ..LIGHTS_OUT };
const ONE_ROW: Wording = Wording {
    key: "1 is a light that differs from the target",
    are_wrong: "differ from the target",
    ..LIGHTS_OUT
};

fn either_colour(
    white: &Board,
    presses: Option<&Board>,
    memory: MemoryLimit,
) -> Result<Lesson, Error> {
    let puzzle = Puzzle::grid(white.nrows(), white.ncols(), Move::Plus).build()?;
    let after = presses.map(|presses| puzzle.press(white, presses)).transpose()?;
    let (board, name, key, are_wrong) = match after.is_some_and(|after| after.get(0, 0)) {
        true => (!white.clone(), "To all white", "1 is black and 0 white", "are black"),
        false => (white.clone(), "To all black", "1 is white and 0 black", "are white"),
    };
    let mut lesson = plus(Wording { name, key, are_wrong, ..LIGHTS_OUT }, &board, presses, memory)?;
    let other = puzzle.solutions(&!board)?.solved();
    lesson.opening.push(match other.and_then(|all| all.map(|it| it.count_ones()).min()) {
        Some(fewest) => format!("The other colour takes {}.", counted(fewest, "press")),
        None => "So is all white, since some presses turn every piece over.".to_owned(),
    });
    Ok(lesson)
}

fn five_by_six(grids: &BitVec, answer: &Answer, memory: MemoryLimit) -> Result<Vec<Lesson>, Error> {
    let Value::FiveBySix(presses) = &answer.value else { return Ok(Vec::new()) };
    let solved = five_by_six_grids(grids).zip(five_by_six_grids(presses));
    let lesson = |((grid, presses), number): ((Board, Board), usize)| {
        let name = &format!("Puzzle #{number}");
        let mut lesson = plus(Wording { name, ..LIGHTS_OUT }, &grid, Some(&presses), memory)?;
        lesson.opening.push(listed(&Moves::Cells(presses)));
        if number == MOST_GRIDS && grids.len() > MOST_GRIDS * grid.cells().len() {
            lesson.reasons.push("The later puzzles are not shown.".to_owned());
        }
        Ok(lesson)
    };
    solved.zip(1..=MOST_GRIDS).map(lesson).collect()
}

fn plus(
    Wording { name, key, are_wrong, breaks_ties }: Wording<'_>,
    board: &Board,
    presses: Option<&Board>,
    memory: MemoryLimit,
) -> Result<Lesson, Error> {
    let puzzle =
        Puzzle::grid(board.nrows(), board.ncols(), Move::Plus).memory_limit(memory).build()?;
    let (shape, nullity) = ([board.cells().len(); 2], puzzle.nullity());
    let (middle, after) = match presses {
        Some(presses) => (("moves", presses.clone()), Some(puzzle.press(board, presses)?)),
        None => (("witness", puzzle.solve(board)?.witness().cloned().unwrap_or_default()), None),
    };
    let matrix = is_small(shape).then(|| puzzle.matrix()).transpose()?;
    let (answer, why, winners) = match presses {
        Some(presses) => (
            format!("the fewest is {}", counted(presses.count_ones(), "press")),
            why_fewest(&puzzle, board, presses.count_ones(), breaks_ties)?,
            two_to(nullity),
        ),
        None => ("impossible".to_owned(), why_not("press", are_wrong), "none".to_owned()),
    };
    let (trick, start, starts) = match board.nrows() {
        1 => (
            "a light that the presses so far leave wrong can only be changed from its right. So \
             try the first button both ways, chase the lights along, and see if the last is right.",
            "first button",
            1,
        ),
        _ => (
            "a light that one row of presses leaves on can only be put out from below. So try each \
             top row, chase the lights down, and see if the last row is dark.",
            "top row",
            board.ncols(),
        ),
    };
    Ok(Lesson {
        opening: vec![format!("{name}, {}: {answer}.", size(board))],
        panels: panels(board, || {
            let shown =
                [page::board("before", board, DIGITS), page::board(middle.0, &middle.1, MARKS)];
            shown
                .into_iter()
                .chain(after.map(|after| page::board("after", &after, DIGITS)))
                .collect()
        }),
        key: format!("{key}; x marks {}.", marked(presses, "a press")),
        system: system(
            &format!(
                "Pressing twice undoes a press, so a play x has one bit for each cell. With b for \
                 the cells that {are_wrong}, it must solve A·x = b mod 2."
            ),
            shape,
            puzzle.rank(),
        ),
        matrix: matrix
            .map(|a| page::matrix(&a.to_dense(), presses.map(Board::cells), board.cells())),
        reasons: vec![
            why,
            format!("The classic trick: {trick}"),
            format!(
                "How they agree: chasing is substitution, which leaves only the {start} unknown. \
                 Each solution is one choice there that works: here {winners} of {}.",
                two_to(starts)
            ),
        ],
    })
}

fn why_fewest(
    puzzle: &Puzzle,
    board: &Board,
    fewest: usize,
    breaks_ties: bool,
) -> Result<String, Error> {
    let nullity = puzzle.nullity();
    if nullity == 0 {
        return Ok("Why it is least: with nullity 0 this is the only solution.".to_owned());
    }
    let mut why = format!("Why it is least: there are 2^nullity = {} solutions", two_to(nullity));
    if nullity <= MOST_WEIGHED_NULLITY
        && page::is_drawn(board)
        && let Outcome::Solved(solutions) = puzzle.solutions(board)?
    {
        let weights = Vec::from_iter(solutions.map(|presses| presses.count_ones()));
        let ties = weights.iter().filter(|&&weight| weight == fewest).count();
        why += &match weights.into_iter().max() {
            Some(most) if most > fewest => format!(", of {fewest} to {most} presses."),
            _ => ", all equally long.".to_owned(),
        };
        if ties > 1 && breaks_ties {
            why += &format!(" Of the {ties} shortest, this is the first in reading order.");
        }
        return Ok(why);
    }
    let ties = if breaks_ties { " Ties go to the first in reading order." } else { "" };
    Ok(why + ", and a complete search finds none shorter." + ties)
}
