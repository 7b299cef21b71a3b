//! Triangular solves with many right-hand sides, by halving the list of panels.
//!
//! In both, `rhs` has just the rows of the given panels, while the triangular matrix is whole.

use super::panel::Panel;
use crate::dense::engine::{Engine, work};
use crate::dense::product::{mul_add, mul_add_columns};
use crate::kernel::view::{LINE_WORDS, View, ViewMut, blocks};

/// `rhs ← L⁻¹·rhs`.
pub(super) fn solve_lower(
    engine: Engine,
    lower: View<'_>,
    panels: &[Panel],
    transforms: &[u64],
    rhs: ViewMut<'_>,
) {
    share_columns(engine, rhs, &|engine, rhs| forward(engine, lower, panels, transforms, rhs));
}

/// `rhs ← U⁻¹·rhs`, where `U` is the pivot columns of `E`. Its diagonal blocks are identities.
pub(super) fn solve_upper(engine: Engine, upper: View<'_>, panels: &[Panel], rhs: ViewMut<'_>) {
    share_columns(engine, rhs, &|engine, rhs| backward(engine, upper, panels, rhs));
}

/// Columns are independent, so each thread solves its own from top to bottom.
fn share_columns(engine: Engine, rhs: ViewMut<'_>, solve: &(impl Fn(Engine, ViewMut<'_>) + Sync)) {
    if rhs.width() == 0 {
        return;
    }
    let work = work(rhs.nrows(), rhs.nrows() / 2, rhs.width() * 64);
    let Some(fork) = engine.fork(work, rhs.width() / LINE_WORDS) else { return solve(engine, rhs) };
    let (left, right) = rhs.split_at_word(fork.at * LINE_WORDS);
    fork.join(
        |engine| share_columns(engine, left, solve),
        |engine| share_columns(engine, right, solve),
    );
}

fn forward(
    engine: Engine,
    lower: View<'_>,
    panels: &[Panel],
    transforms: &[u64],
    rhs: ViewMut<'_>,
) {
    match panels {
        [] => {}
        [panel] => transform(engine, &transforms[panel.rows()], rhs),
        [first, ..] => {
            let (early, late) = panels.split_at(panels.len() / 2);
            let (start, middle, end) = (first.start, late[0].start, first.start + rhs.nrows());
            let (mut top, mut bottom) = rhs.split_at_row(middle - start);
            forward(engine, lower, early, transforms, top.reborrow());
            mul_add_columns(
                engine,
                bottom.reborrow(),
                lower.rows(middle..end),
                start..middle,
                top.view(),
            );
            forward(engine, lower, late, transforms, bottom);
        }
    }
}

fn backward(engine: Engine, upper: View<'_>, panels: &[Panel], rhs: ViewMut<'_>) {
    if let [first, _, ..] = panels {
        let (early, late) = panels.split_at(panels.len() / 2);
        let (start, middle, end) = (first.start, late[0].start, first.start + rhs.nrows());
        let (mut top, mut bottom) = rhs.split_at_row(middle - start);
        backward(engine, upper, late, bottom.reborrow());
        mul_add_columns(
            engine,
            top.reborrow(),
            upper.rows(start..middle),
            middle..end,
            bottom.view(),
        );
        backward(engine, upper, early, top);
    }
}

/// `rows ← T·rows` for one panel's transform, as `rows += (T + I)·rows`.
fn transform(engine: Engine, transform: &[u64], mut rows: ViewMut<'_>) {
    let mut change = [0; 64];
    for (index, (change, sum)) in change.iter_mut().zip(transform).enumerate() {
        *change = sum ^ 1 << index;
    }
    if change == [0; 64] {
        return;
    }
    let (nrows, piece_width) = (rows.nrows(), rows.width().min(engine.tuning.piece_words / 64));
    let mut before = vec![0; nrows * piece_width];
    for words in blocks(rows.width(), piece_width) {
        let (width, piece) = (words.len(), rows.words(words));
        let mut before = ViewMut::new(&mut before[..nrows * width], nrows, width);
        before.copy_from(piece.view());
        mul_add(engine, piece, View::new(&change[..nrows], nrows, 1), before.view());
    }
}
