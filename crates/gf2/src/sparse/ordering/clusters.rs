//! The groups that merge in one round, and a quick first choice of them.

use crate::error::Error;
use crate::memory::Ledger;
use crate::sparse::lists::{Lists, NONE};

/// An unknown in more equations than this joins places that are not close, so no cluster grows along it.
const MOST_OWNERS: usize = 32;

/// Each cluster is a linked list that starts at its leader.
pub(super) struct Clusters(Vec<Link>);

#[derive(Clone, Copy)]
struct Link {
    leader: u32,
    next: u32,
}

impl Clusters {
    /// So many groups, each alone.
    pub(super) fn new(count: usize, ledger: &mut Ledger) -> Result<Self, Error> {
        ledger.collect((0..count as u32).map(|leader| Link { leader, next: NONE })).map(Self)
    }

    /// Clusters of about `size` groups, each grown breadth first from the first group that is left.
    /// One pass does the work of several rounds of matching, with boundaries a little longer.
    pub(super) fn grown(
        boundaries: &Lists,
        owners: &Lists,
        size: usize,
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        let mut clusters = Self::new(boundaries.len(), ledger)?;
        let mut is_taken: Vec<bool> = ledger.zeroed(boundaries.len())?;
        let mut is_spent =
            ledger.collect(owners.iter().map(|owners| owners.len() > MOST_OWNERS))?;
        let mut queue = vec![0; size + MOST_OWNERS];
        for seed in 0..boundaries.len() {
            if std::mem::replace(&mut is_taken[seed], true) {
                continue;
            }
            let (mut visited, mut len) = (0, 1);
            queue[0] = seed as u32;
            while visited < len && len < size {
                for &unknown in boundaries.get(queue[visited] as usize) {
                    if len < size && !std::mem::replace(&mut is_spent[unknown as usize], true) {
                        for &owner in owners.get(unknown as usize) {
                            queue[len] = owner;
                            len += usize::from(!std::mem::replace(
                                &mut is_taken[owner as usize],
                                true,
                            ));
                        }
                    }
                }
                visited += 1;
            }
            queue[1..len].iter().for_each(|&member| clusters.join(seed as u32, member));
        }
        Ok(clusters)
    }

    #[inline]
    pub(super) fn leader(&self, group: u32) -> u32 {
        self.0[group as usize].leader
    }

    #[inline]
    pub(super) fn is_alone(&self, group: u32) -> bool {
        let link = self.0[group as usize];
        link.leader == group && link.next == NONE
    }

    /// Adds a group that is alone to a cluster.
    #[inline]
    pub(super) fn join(&mut self, leader: u32, group: u32) {
        // The first pair stays in front, since those that join later may touch only one of the two.
        let before =
            Some(self.0[leader as usize].next).filter(|&next| next != NONE).unwrap_or(leader);
        let next = std::mem::replace(&mut self.0[before as usize].next, group);
        self.0[group as usize] = Link { leader, next };
    }

    /// The members of each cluster.
    pub(super) fn iter(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let next = |&group: &usize| {
            Some(self.0[group].next).filter(|&next| next != NONE).map(|next| next as usize)
        };
        let leaders = (0..self.0.len()).filter(|&group| self.0[group].leader as usize == group);
        leaders.map(move |leader| std::iter::successors(Some(leader), next))
    }
}
