//! The time that a search has left, told only once its estimate has settled.
//!
//! A search's own estimate jumps by orders of magnitude when it finds a lighter vector or turns to
//! another method. So what is watched is the moment at which it expects to end.

use std::time::Duration;

/// An expected end holds while it moves by less than this factor.
const TOLERANCE: f64 = 1.5;
/// It must have held this long. On boards, the estimates of the first two seconds were ten times off.
const SHORTEST_HOLD: Duration = Duration::from_secs(3);
/// And for one part in so many of the search, so that a long one that is erratic stays silent.
const HELD_PART: u32 = 4;

/// Follows one search's estimates.
///
/// ```
/// use std::time::Duration;
///
/// let mut forecast = flipsolve_io::Forecast::default();
/// let seconds = Duration::from_secs;
/// assert_eq!(forecast.update(seconds(1), Some(seconds(59))), None);
/// assert_eq!(forecast.update(seconds(5), Some(seconds(50))), Some(seconds(50)));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Forecast {
    /// The end that is expected, in seconds from the start.
    end: f64,
    since: Duration,
    settled: Option<Duration>,
}

impl Forecast {
    /// Takes the two times of a [`Progress`](gf2::Progress), and gives the
    /// [`time_left`](Self::time_left).
    pub fn update(&mut self, elapsed: Duration, estimate: Option<Duration>) -> Option<Duration> {
        let end = estimate.map_or(f64::NAN, |left| elapsed.saturating_add(left).as_secs_f64());
        if !(self.end / TOLERANCE..self.end * TOLERANCE).contains(&end) {
            (self.end, self.since) = (end, elapsed);
        }
        let has_held = elapsed.saturating_sub(self.since) >= SHORTEST_HOLD.max(elapsed / HELD_PART);
        self.settled = estimate.filter(|_| has_held);
        self.settled
    }

    /// The last estimate, if it had settled.
    pub fn time_left(&self) -> Option<Duration> {
        self.settled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds at which a time is told, given an estimate for each second from the first.
    fn told_at(estimates: impl IntoIterator<Item = Option<u64>>) -> Vec<u64> {
        let mut forecast = Forecast::default();
        let told = (1..).zip(estimates).filter_map(|(second, left)| {
            let told = forecast.update(Duration::from_secs(second), left.map(Duration::from_secs));
            told.map(|_| second)
        });
        told.collect()
    }

    #[test]
    fn a_countdown_is_told_to_its_end() {
        assert_eq!(told_at((0..8).rev().map(Some)), [4, 5, 6, 7, 8]);
    }

    #[test]
    fn a_swing_either_way_is_not_told_until_it_has_held() {
        assert_eq!(told_at([u64::MAX, u64::MAX, 99, 98, 97, 96].map(Some)), [6]);
        assert_eq!(told_at([8, 7, 300, 299, 298, 297].map(Some)), [6]);
        assert_eq!(told_at([Some(60), Some(59), None, Some(57), Some(56), None]), [0; 0]);
    }

    #[test]
    fn an_end_that_keeps_receding_is_never_told() {
        assert_eq!(told_at((1..60).map(|second| Some(10 << (second / 2)))), [0; 0]);
    }
}
