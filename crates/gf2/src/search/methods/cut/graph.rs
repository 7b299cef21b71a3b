//! The weight of a cut as a sum of absolute values.
//!
//! Each vertex gets a sign, minus if its star is added. A vector's zeros minus its ones are then the sum of
//! `J·s·t` over the edges. An independent set of vertices is decided greedily, and the search branches on
//! the others. Each of those has a row of a matrix, with a column for each neighbour: `2J` for a greedy
//! one, and `J` for one that has the other half of the edge in its own row. The *score* of some signs is
//! the sum of the absolute values of the columns, once each row is multiplied by its sign.
//!
//! A branched vertex must take its own sign in its column, and not the better one. A diagonal entry that
//! outweighs the rest of the column sees to that, and adds only a constant.

use super::stars::Stars;
use super::tuning::{MOST_BRANCHED, POSITION};
use crate::bits::BitVec;
use crate::search::Stop;
use crate::search::problem::{Problem, copy_vector};
use crate::search::runtime::{Incumbent, Meter, Weight, Work, no_room, pass};
use crate::sparse::lists::Lists;

pub(super) struct Graph {
    stars: Stars,
    offset: BitVec,
    branched: Vec<usize>,
    greedy: Vec<usize>,
    /// The matrix, row by row, and the diagonal entry of each row.
    entries: Vec<i64>,
    pub(super) diagonal: Vec<i64>,
    pub(super) ncols: usize,
    /// No score is greater than this.
    pub(super) reach: i64,
    /// The score of a vector of weight zero.
    top: i64,
}

impl Graph {
    /// `None` if there are too many vertices to branch on.
    pub(super) fn new(
        mut stars: Stars,
        Problem { span, best, .. }: &Problem,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let (scratch, mut edges) = (&mut stars.room.scope(), Lists::new());
        for word in &stars.words {
            edges.push_list(word.iter_ones().map(|at| at as u32), scratch).map_err(no_room)?;
            meter.spend(POSITION / 2.0 * edges.get(edges.len() - 1).len() as Work)?;
        }
        let ends = edges.transpose(span.len(), scratch).map_err(no_room)?;
        let across = |vertex: usize, edge: u32| {
            let ends = ends.get(edge as usize);
            (ends[0] ^ ends[1]) as usize ^ vertex
        };
        let Some([greedy, branched]) = independent_set(&edges, across, meter)? else {
            return Ok(None);
        };

        // A vertex with only greedy neighbours needs no column of its own.
        let (mut column_of, mut is_greedy) = (vec![0; edges.len()], vec![false; edges.len()]);
        greedy.iter().for_each(|&vertex| is_greedy[vertex] = true);
        let is_linked = |&&at: &&usize| edges.get(at).iter().any(|&it| !is_greedy[across(at, it)]);
        let columns = Vec::from_iter(branched.iter().filter(is_linked).chain(&greedy));
        columns.iter().enumerate().for_each(|(column, &&vertex)| column_of[vertex] = column);
        let (ncols, linked) = (columns.len(), columns.len() - greedy.len());
        let mut entries: Vec<i64> = stars.room.zeroed(branched.len() * ncols).map_err(no_room)?;
        let mut diagonal = Vec::new();
        for (&vertex, row) in branched.iter().zip(entries.chunks_mut(ncols)) {
            for &edge in edges.get(vertex) {
                let (other, amplitude) =
                    (across(vertex, edge), span.amplitude(edge as usize, &best.scale));
                row[column_of[other]] += amplitude << u32::from(is_greedy[other]);
            }
            let own = row[..linked].iter().map(|entry| entry.abs()).sum();
            row[column_of[vertex]] += own;
            diagonal.push(own);
        }
        let reach = entries.iter().map(|entry| entry.abs()).sum();
        let top = 2 * best.scale.total(span.len()) as i64 + diagonal.iter().sum::<i64>();
        let offset = copy_vector(&span.offset)?;
        Ok(Some(Self { stars, offset, branched, greedy, entries, diagonal, ncols, reach, top }))
    }

    pub(super) fn rows(&self) -> impl ExactSizeIterator<Item = &[i64]> {
        self.entries.chunks(self.ncols)
    }

    /// The least score of a vector that is lighter than `weight`.
    pub(super) fn score_below(&self, weight: Weight) -> i64 {
        self.top - 4 * (weight as i64 - 1)
    }

    /// Offers the best vector in which just these rows have a minus.
    #[cold]
    pub(super) fn offer(
        &self,
        rows: impl Iterator<Item = usize>,
        best: &Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Stars { words, is_paired, .. } = &self.stars;
        let (mut vector, mut is_odd) = (copy_vector(&self.offset)?, false);
        for vertex in rows.map(|row| self.branched[row]) {
            vector ^= &words[vertex];
            is_odd ^= is_paired[vertex];
        }
        let each = 2.0 * best.scale.passes() * pass(vector.as_words().len());
        let greedy = self.greedy.iter().map(|&at| (words[at].iter_ones(), is_paired[at]));
        best.offer_greedily(vector, greedy, is_odd);
        meter.spend(each * self.greedy.len() as Work)
    }
}

/// Vertices of which no two share an edge, taken by the fewest edges left; and the others, unless they are too many.
fn independent_set(
    edges: &Lists,
    across: impl Fn(usize, u32) -> usize,
    meter: &mut Meter,
) -> Result<Option<[Vec<usize>; 2]>, Stop> {
    let mut degrees = Vec::from_iter(edges.iter().map(|edges| Some(edges.len())));
    let (mut inside, mut outside) = (Vec::new(), Vec::new());
    while let Some((_, vertex)) = (0..edges.len()).filter_map(|at| Some((degrees[at]?, at))).min() {
        degrees[vertex] = None;
        inside.push(vertex);
        for neighbour in edges.get(vertex).iter().map(|&edge| across(vertex, edge)) {
            if degrees[neighbour].take().is_some() {
                outside.push(neighbour);
                for &edge in edges.get(neighbour) {
                    degrees[across(neighbour, edge)].iter_mut().for_each(|degree| *degree -= 1);
                }
            }
        }
        meter.spend(edges.len() as Work)?;
        if outside.len() > MOST_BRANCHED {
            return Ok(None);
        }
    }
    outside.sort_unstable();
    Ok(Some([inside, outside]))
}
