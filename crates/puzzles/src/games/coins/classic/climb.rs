//! Local search for a large lead, which lets branch and bound prune from its first node.
//!
//! A climb starts from random flips, and gives each band in turn its best flips against all the
//! others until none gains.

use gf2::Backend;

use super::band::{self, Balances, Band, Gains, LANES};
use super::bounds::Bounds;

/// The climbs double with every so many rows, far slower than the proof does.
const ROWS_PER_DOUBLING: usize = 3;

/// The fewest rows that are worth a second climb.
const ROWS_FOR_ONE_CLIMB: usize = 9;

/// The climbs of one call visit at most about this many cells, which takes some 30 ms.
const MOST_CELLS: usize = 1 << 24;

/// The columns weighed between two looks at the clock: about a tenth of a millisecond.
const COLUMNS_PER_POLL: usize = 1 << 16;

/// Calls `found` with the lead and the bands' lanes of each of a number of climbs that suits the size.
pub(super) fn climb(bands: &[Band], bounds: &Bounds, mut found: impl FnMut(usize, &[usize])) {
    let (nrows, ncols) = (bands.iter().map(Band::nrows).sum::<usize>(), bands[0].ncols());
    let doublings = nrows.saturating_sub(ROWS_FOR_ONE_CLIMB) / ROWS_PER_DOUBLING;
    let climbs = 2_usize.saturating_pow(doublings as u32).min(MOST_CELLS.div_ceil(nrows * ncols));
    let mut climber =
        Climber { bands, lanes: vec![0; bands.len()], balances: band::level(ncols), random: 0 };
    let mut unpolled = 0;
    for _ in 0..climbs {
        let mut lead = climber.scatter();
        loop {
            let before = lead;
            lead = Backend::current().run(
                #[inline(always)]
                || climber.improve_each_band(),
            );
            found(lead, &climber.lanes);
            unpolled += bands.len() * ncols;
            if unpolled >= COLUMNS_PER_POLL {
                unpolled = 0;
                if !bounds.poll(None) {
                    return;
                }
            }
            if lead == before {
                break;
            }
        }
    }
}

struct Climber<'a> {
    bands: &'a [Band],
    lanes: Vec<usize>,
    balances: Vec<Balances>,
    random: u64,
}

impl Climber<'_> {
    /// Flips the rows at random, and returns the lead.
    fn scatter(&mut self) -> usize {
        self.balances.fill(Balances::default());
        for (band, lane) in self.bands.iter().zip(&mut self.lanes) {
            // Knuth's linear congruential generator, whose top bits are the good ones.
            self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            *lane = (self.random >> (u64::BITS - LANES.ilog2())) as usize;
            band.add_to(*lane, &mut self.balances);
        }
        self.lead()
    }

    /// Gives each band in turn its best flips, and returns the lead.
    #[inline(always)]
    fn improve_each_band(&mut self) -> usize {
        let mut gains = Gains::new();
        for (band, lane) in self.bands.iter().zip(&mut self.lanes) {
            band.add_to(Band::opposite(*lane), &mut self.balances);
            let greatest = band.weigh(&self.balances, 0, &mut gains).expect("no gain is negative");
            *lane = gains.at_least(greatest).trailing_zeros() as usize;
            band.add_to(*lane, &mut self.balances);
        }
        self.lead()
    }

    #[inline(always)]
    fn lead(&self) -> usize {
        self.balances.as_flattened().iter().map(|balance| usize::from(balance.unsigned_abs())).sum()
    }
}
