//! Combinations in colexicographic order, where those among the first `n` items come first.
//!
//! The rank of `c₁ < c₂ < …` is `C(c₁, 1) + C(c₂, 2) + …`.

/// Pascal's triangle, saturating.
pub(super) struct Ranks {
    /// `C(n, size)` at `[size][n]`.
    counts: Vec<Vec<u64>>,
}

impl Ranks {
    /// For combinations of up to `largest` out of up to `items`.
    pub(super) fn new(items: usize, largest: usize) -> Self {
        let running_sums = |above: &Vec<u64>| {
            let sums = above
                .iter()
                .scan(0_u64, |sum, &count| Some(std::mem::replace(sum, sum.saturating_add(count))));
            Some(sums.collect())
        };
        let rows = std::iter::successors(Some(vec![1; items + 1]), running_sums);
        Self { counts: rows.take(largest + 1).collect() }
    }

    /// The number of ways to choose `size` of `items`, or `u64::MAX`.
    #[inline(always)]
    pub(super) fn count(&self, items: usize, size: usize) -> u64 {
        self.counts[size][items]
    }

    /// The combination of this rank, in ascending order.
    pub(super) fn combination(&self, mut rank: u64, size: usize) -> Vec<usize> {
        let mut chosen = vec![0; size];
        for (item, counts) in chosen.iter_mut().zip(&self.counts[1..=size]).rev() {
            *item = counts.partition_point(|&count| count <= rank) - 1;
            rank -= counts[*item];
        }
        chosen
    }
}

/// Moves to the next combination of the items from `first` on. Each item that leaves or joins is
/// passed to `toggle`.
#[inline(always)]
pub(super) fn advance(chosen: &mut [usize], first: usize, mut toggle: impl FnMut(usize)) {
    for index in 0..chosen.len() {
        let blocked = chosen.get(index + 1) == Some(&(chosen[index] + 1));
        toggle(chosen[index]);
        chosen[index] = if blocked { first + index } else { chosen[index] + 1 };
        toggle(chosen[index]);
        if !blocked {
            return;
        }
    }
}
