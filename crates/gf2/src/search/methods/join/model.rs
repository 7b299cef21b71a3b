//! Guessing how many vectors of a block reach a given lead, before any has been weighed.
//!
//! A lead is a sum of many signs, so it is close to normally distributed. The guesses only steer the
//! choice of method and the length of the lists. No proof rests on them.

use crate::search::runtime::span_size;

/// The leads of a block's vectors, taken to be normally distributed.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    pub(super) rank: usize,
    pub(super) mean: f64,
    pub(super) deviation: f64,
}

impl Spread {
    /// The share of the vectors with at least this lead.
    fn share(&self, lead: f64) -> f64 {
        normal_tail((lead - self.mean) / self.deviation)
    }

    /// How many vectors have at least this lead.
    pub(super) fn count(&self, lead: f64) -> f64 {
        span_size(self.rank) * self.share(lead)
    }

    /// The lead that so many vectors reach.
    pub(super) fn lead_of(&self, count: f64) -> f64 {
        self.least_lead_where(|lead| self.count(lead) <= count)
    }

    pub(super) fn greatest(&self) -> f64 {
        self.lead_of(1.0)
    }

    /// The least lead at which `holds`, which then holds for all greater ones.
    pub(super) fn least_lead_where(&self, holds: impl Fn(f64) -> bool) -> f64 {
        let (mut low, mut high) = (-16.0, 48.0);
        while high - low > 0.01 {
            let middle = (low + high) / 2.0;
            *(if holds(self.mean + middle * self.deviation) { &mut high } else { &mut low }) =
                middle;
        }
        self.mean + high * self.deviation
    }

    /// How many vectors a join of so many equal parts looks at, to find all with this lead: those in
    /// which two parts have leads `a ≥ b` with `a + (parts − 1)·b ≥ lead`, once for each such pair and each third part.
    pub(super) fn pairs(&self, parts: usize, lead: f64) -> f64 {
        const STEP: f64 = 0.125;
        let parts = parts as f64;
        // In deviations of one part, about its mean.
        let sum = (lead - self.mean) / self.deviation * parts.sqrt();
        let first = (sum / parts).max(-4.0);
        let slice = |step| {
            let a = first + STEP * (f64::from(step) + 0.5);
            STEP * normal_density(a) * (normal_tail((sum - a) / (parts - 1.0)) - normal_tail(a))
        };
        let steps = ((3.0 - first.min(0.0)) / STEP) as u32;
        span_size(self.rank)
            * parts
            * (parts - 1.0)
            * (parts - 2.0).max(1.0)
            * (0..steps).map(slice).sum::<f64>()
    }
}

fn normal_density(z: f64) -> f64 {
    (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt()
}

/// Börjesson and Sundberg's approximation (1979), which is within 0.3% however far out `z` is.
fn normal_tail(z: f64) -> f64 {
    let tail = normal_density(z) / (0.661 * z.abs() + 0.339 * (z * z + 5.51).sqrt());
    if z < 0.0 { 1.0 - tail } else { tail }
}
