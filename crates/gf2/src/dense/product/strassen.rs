//! Strassen–Winograd: seven half-size products in place of eight, at the price of additions.
//!
//! Applied all the way down, an n×n product would take O(n^2.81). The last level needs no
//! temporaries, as in Huang, Smith, Henry and van de Geijn, "Strassen's algorithm reloaded" (2016).
//! Schedules that accumulate with three temporaries, for the levels above, are in Boyer, Dumas,
//! Pernet and Zhou, "Memory efficient scheduling of Strassen-Winograd's matrix multiplication
//! algorithm" (2009).

use crate::dense::engine::{Engine, work};
use crate::dense::padded::Padded;
use crate::dense::product;
use crate::kernel::operands::{Sum, Targets};
use crate::kernel::view::{View, ViewMut};
use crate::kernel::words;

pub(super) fn pays(engine: Engine, a: View<'_>, b: View<'_>) -> bool {
    b.nrows() >= 128
        && b.width() >= engine.tuning.strassen_words
        && mean_side(a, b) >= engine.tuning.strassen_side
        // Sums of quarters fill in the zeros that the kernels would skip.
        && !has_zero_quarter(a)
        && !has_zero_quarter(b)
}

/// The product that is saved grows with the volume, and the additions with the three faces. Their
/// ratio is the harmonic mean of the sides.
fn mean_side(a: View<'_>, b: View<'_>) -> usize {
    let sides = [a.nrows(), b.nrows(), b.width() * 64];
    (3.0 / sides.iter().map(|&side| 1.0 / side as f64).sum::<f64>()) as usize
}

fn has_zero_quarter(block: View<'_>) -> bool {
    quarters(block).into_iter().any(|quarter| quarter.iter().all(words::is_zero))
}

/// `c += a·b`: the part that halves evenly by seven products, and the edges by plain ones.
pub(super) fn mul_add(engine: Engine, c: ViewMut<'_>, a: View<'_>, b: View<'_>) {
    let unit = engine.tuning.strassen_words;
    let (nrows, depth, width) = (a.nrows() / 2 * 2, b.nrows() / 128 * 2, b.width() / unit * unit);
    let (top, bottom) = c.split_at_row(nrows);
    product::mul_add(engine, bottom, a.rows(nrows..a.nrows()), b);

    let (a, (mut left, right)) = (a.rows(0..nrows), top.split_at_word(width));
    product::mul_add(engine, right, a, b.words(width..b.width()));

    let b = b.words(0..width);
    product::mul_add(
        engine,
        left.reborrow(),
        a.words(depth..a.width()),
        b.rows(depth * 64..b.nrows()),
    );
    let (a, b) = (a.words(0..depth), b.rows(0..depth * 64));
    if mean_side(a, b) >= engine.tuning.winograd_side {
        winograd(engine, left, a, b);
    } else {
        last_level(engine, left, a, b);
    }
}

/// Strassen's own form, in which no factor has more than two terms and no product more than two
/// targets. It has more additions than Winograd's, but the kernels do them as they pack.
fn last_level(engine: Engine, c: ViewMut<'_>, a: View<'_>, b: View<'_>) {
    let quarter = work(a.nrows() / 2, b.nrows() / 2, b.width() * 32);
    if engine.is_too_long(quarter) {
        return product::mul_add_halves(engine, c, a, b);
    }
    let ([a11, a12, a21, a22], [b11, b12, b21, b22]) = (quarters(a), quarters(b));
    let [mut c11, mut c12, mut c21, mut c22] = quarters_mut(c);
    let multiply = |c: &mut ViewMut<'_>, also: Option<&mut ViewMut<'_>>, a, b| {
        if !engine.is_halted() {
            engine.kernels.mul_add(Targets(c.reborrow(), also.map(ViewMut::reborrow)), a, b);
            engine.advance(quarter);
        }
    };
    multiply(&mut c11, None, Sum(a12, Some(a22)), Sum(b21, Some(b22)));
    multiply(&mut c11, Some(&mut c12), Sum(a11, Some(a12)), Sum(b22, None));
    multiply(&mut c12, Some(&mut c22), Sum(a11, None), Sum(b12, Some(b22)));
    multiply(&mut c11, Some(&mut c22), Sum(a11, Some(a22)), Sum(b11, Some(b22)));
    multiply(&mut c11, Some(&mut c21), Sum(a22, None), Sum(b11, Some(b21)));
    multiply(&mut c21, Some(&mut c22), Sum(a21, Some(a22)), Sum(b11, None));
    multiply(&mut c22, None, Sum(a11, Some(a21)), Sum(b11, Some(b12)));
    // The eighth product is saved, which is as good as done.
    engine.advance(quarter);
}

/// Winograd's form, accumulating, with one temporary for each of `a`, `b` and `c`. Without room
/// for them the product is halved plainly, until its parts have room.
fn winograd(engine: Engine, c: ViewMut<'_>, a: View<'_>, b: View<'_>) {
    let ([a11, a12, a21, a22], [b11, b12, b21, b22]) = (quarters(a), quarters(b));
    let temporaries = || {
        let (s, engine) = engine.temporary(a11.nrows(), a11.width())?;
        let (t, engine) = engine.temporary(b11.nrows(), b11.width())?;
        let (u, engine) = engine.temporary(a11.nrows(), b11.width())?;
        Some(([s, t, u], engine))
    };
    let Some((mut temporaries, engine)) = temporaries() else {
        return product::mul_add_halves(engine, c, a, b);
    };
    let [mut s, mut t, mut u] = temporaries.each_mut().map(Padded::view_mut);
    let [mut c11, mut c12, mut c21, mut c22] = quarters_mut(c);

    let multiply = |c: &mut ViewMut<'_>, a: View<'_>, b: View<'_>| {
        product::mul_add(engine, c.reborrow(), a, b)
    };
    let add = |target: &mut ViewMut<'_>, source: View<'_>| {
        combine(engine, target, source, source, |t, x, _| t ^ x)
    };
    let set_sum = |target: &mut ViewMut<'_>, x, y| combine(engine, target, x, y, |_, x, y| x ^ y);

    // Adding c12 to c22 here and again below passes on to c22 all that c12 gains in between.
    add(&mut c22, c12.view());
    set_sum(&mut s, a21, a22);
    set_sum(&mut t, b11, b12);
    multiply(&mut c12, s.view(), t.view());
    add(&mut c22, c12.view());

    multiply(&mut u, a11, b11);
    add(&mut c11, u.view());
    multiply(&mut c11, a12, b21);

    add(&mut s, a11);
    add(&mut t, b22);
    multiply(&mut u, s.view(), t.view());
    add(&mut c12, u.view());

    add(&mut s, a12);
    multiply(&mut c12, s.view(), b22);
    add(&mut t, b21);
    multiply(&mut c21, a22, t.view());

    set_sum(&mut s, a11, a21);
    set_sum(&mut t, b12, b22);
    multiply(&mut u, s.view(), t.view());
    add(&mut c21, u.view());
    add(&mut c22, u.view());

    // The eighth product is saved, which is as good as done.
    engine.advance(work(a11.nrows(), b11.nrows(), 64 * b11.width()));
}

/// The four quarters, in reading order.
fn quarters(block: View<'_>) -> [View<'_>; 4] {
    let (nrows, width) = (block.nrows(), block.width());
    let (top, bottom) = (block.rows(0..nrows / 2), block.rows(nrows / 2..nrows));
    let (left, right) = (0..width / 2, width / 2..width);
    [top.words(left.clone()), top.words(right.clone()), bottom.words(left), bottom.words(right)]
}

fn quarters_mut(block: ViewMut<'_>) -> [ViewMut<'_>; 4] {
    let (nrows, width) = (block.nrows(), block.width());
    let (top, bottom) = block.split_at_row(nrows / 2);
    let (top, bottom) = (top.split_at_word(width / 2), bottom.split_at_word(width / 2));
    [top.0, top.1, bottom.0, bottom.1]
}

/// Replaces each word of `target` by `merge(target, x, y)`.
fn combine(
    engine: Engine,
    target: &mut ViewMut<'_>,
    x: View<'_>,
    y: View<'_>,
    merge: impl Fn(u64, u64, u64) -> u64,
) {
    engine.kernels.vectorised(
        #[inline(always)]
        || {
            for ((target, x), y) in target.iter_mut().zip(x.iter()).zip(y.iter()) {
                for ((target, &x), &y) in target.iter_mut().zip(x).zip(y) {
                    *target = merge(*target, x, y);
                }
            }
        },
    );
}
