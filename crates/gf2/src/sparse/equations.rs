//! A system without its empty rows and columns, and the independent parts that it falls into.

use super::lists::Lists;
use crate::error::Error;
use crate::memory::Ledger;

/// Equations that each have an unknown, in unknowns that each have an equation.
#[derive(Clone, Copy)]
pub(crate) struct Equations<'a> {
    /// The unknowns of each equation, as indices into `columns`.
    pub(crate) lists: &'a Lists,
    /// The row of the matrix that each equation stands for, and the column for each unknown.
    pub(crate) rows: &'a [u32],
    pub(crate) columns: &'a [u32],
}

/// Some of a system's equations, which share no unknown with the others.
pub(crate) struct Part {
    pub(crate) lists: Lists,
    pub(crate) rows: Vec<u32>,
    pub(crate) columns: Vec<u32>,
}

impl Part {
    pub(crate) fn equations(&self) -> Equations<'_> {
        Equations { lists: &self.lists, rows: &self.rows, columns: &self.columns }
    }
}

/// A system's connected components, by union–find. Each large one is a part of its own, and the
/// small ones together are the last part.
pub(crate) struct Partition {
    /// The part of each unknown, and its place there.
    part_of: Vec<u32>,
    places: Vec<u32>,
    /// The equations and the unknowns of each part, in order.
    equations: Lists,
    unknowns: Lists,
}

impl Partition {
    /// A component is small if it has at most `small` unknowns.
    pub(crate) fn new(system: Equations, small: usize, ledger: &mut Ledger) -> Result<Self, Error> {
        let count = system.columns.len();
        let mut part_of = first_of_components(system.lists, count, ledger)?;
        let mut places: Vec<u32> = ledger.zeroed(count)?;
        part_of.iter().for_each(|&first| places[first as usize] += 1);
        let large = places.iter().filter(|&&size| size as usize > small).count() as u32;
        let mut numbers = 0..large;
        for unknown in 0..count {
            part_of[unknown] = match part_of[unknown] as usize {
                first if first < unknown => part_of[first],
                _ if places[unknown] as usize > small => numbers.next().expect("it was counted"),
                _ => large,
            };
        }
        let parts = large as usize + 1;
        let unknowns = Lists::grouped(parts, count, |unknown| part_of[unknown], ledger)?;
        for members in unknowns.iter() {
            (0..).zip(members).for_each(|(place, &unknown)| places[unknown as usize] = place);
        }
        let of_equation = |equation| part_of[system.lists.get(equation)[0] as usize];
        let equations = Lists::grouped(parts, system.lists.len(), of_equation, ledger)?;
        Ok(Self { part_of, places, equations, unknowns })
    }

    /// The number of large components, which is also the index of the part with the small ones.
    pub(crate) fn large(&self) -> usize {
        self.unknowns.len() - 1
    }

    /// The most unknowns in one part.
    pub(super) fn largest(&self) -> usize {
        self.unknowns.iter().map(<[u32]>::len).max().unwrap_or(0)
    }

    pub(crate) fn part_of(&self, unknown: u32) -> usize {
        self.part_of[unknown as usize] as usize
    }

    /// A copy of one part of the system.
    pub(crate) fn extract(
        &self,
        system: Equations,
        part: usize,
        ledger: &mut Ledger,
    ) -> Result<Part, Error> {
        let (equations, unknowns) = (self.equations.get(part), self.unknowns.get(part));
        let members = equations.iter().map(|&equation| system.lists.get(equation as usize));
        let ones = members.clone().map(<[u32]>::len).sum();
        let mut lists = Lists::with_capacity(equations.len(), ones, ledger)?;
        for list in members {
            lists.push_list(list.iter().map(|&unknown| self.places[unknown as usize]), ledger)?;
        }
        Ok(Part {
            lists,
            rows: ledger.collect(equations.iter().map(|&index| system.rows[index as usize]))?,
            columns: ledger
                .collect(unknowns.iter().map(|&index| system.columns[index as usize]))?,
        })
    }
}

/// For each unknown, the first one that a chain of equations joins it to.
fn first_of_components(
    lists: &Lists,
    count: usize,
    ledger: &mut Ledger,
) -> Result<Vec<u32>, Error> {
    fn root(parents: &mut [u32], mut node: u32) -> u32 {
        while parents[node as usize] != node {
            parents[node as usize] = parents[parents[node as usize] as usize];
            node = parents[node as usize];
        }
        node
    }

    let mut parents = ledger.collect(0..count as u32)?;
    for list in lists.iter() {
        let mut joined = root(&mut parents, list[0]);
        for &unknown in &list[1..] {
            let other = root(&mut parents, unknown);
            parents[joined.max(other) as usize] = joined.min(other);
            joined = joined.min(other);
        }
    }
    // A parent comes before its child, so it has its root already.
    (0..count).for_each(|node| parents[node] = parents[parents[node] as usize]);
    Ok(parents)
}
