//! An answer in a few English words, for people. The words may change between releases.
//!
//! ```
//! use std::time::Duration;
//!
//! use flipsolve_io::words;
//!
//! assert_eq!(words::presses(&gf2::Best::bounded((), 9, 7), 40, None), "9 presses, not proven fewest");
//! assert_eq!(words::roughly(Duration::from_secs(10_000)), "about 3 hours");
//! assert_eq!(words::roughly(Duration::MAX), "over a million years");
//! ```

use std::fmt;
use std::time::Duration;

use gf2::{Best, CostUnit};
use puzzles::Board;
use serde::{Serialize, Serializer};

/// A cost or a bound of a search, shown in the unit of the costs that were given. In JSON it is a number.
#[derive(Clone, Copy, Debug)]
pub struct Cost(pub u64, pub CostUnit);

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(units, unit) = *self;
        if unit == CostUnit::default() { units.fmt(f) } else { unit.value(units).fmt(f) }
    }
}

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(units, unit) = *self;
        match unit.value(units) {
            _ if unit == CostUnit::default() => serializer.serialize_u64(units),
            value if value.fract() == 0.0 => serializer.serialize_i64(value as i64),
            value => serializer.serialize_f64(value),
        }
    }
}

/// A count with its noun, such as `1 row` or `2 presses`.
pub fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1.into() { "" } else { plural })
}

/// How many presses a solution has, and what is proven of it in a puzzle of this nullity.
pub fn presses<T>(best: &Best<T>, nullity: usize, cost: Option<Cost>) -> String {
    let count = counted(best.weight(), "press");
    let (presses, least) = match cost {
        Some(cost) => (format!("{count} at a cost of {cost}"), "cheapest"),
        None => (count, "fewest"),
    };
    match (nullity, best.is_optimal()) {
        (0, _) => format!("{presses}, the only solution"),
        (_, true) => format!("{presses}, proven {least}"),
        (_, false) => format!("{presses}, not proven {least}"),
    }
}

/// Why a witness rules out a solution, on one or two lines. It is shown as marked cells, or else as
/// a list of names.
pub fn witness(witness: &Board, has_names: bool) -> String {
    let (one, several) = match (witness.count_ones(), has_names) {
        (count, true) => ("this light", format!("these {count} lights")),
        (count, false) => ("the marked cell", format!("the {count} marked cells")),
    };
    match witness.count_ones() {
        1 => format!("{one} must change, but no press toggles it"),
        _ => format!(
            "an odd number of {several} must change,\nbut every press toggles an even number of them"
        ),
    }
}

/// The same for a game of more than two states, whose witness gives each cell a weight.
pub fn weighted_witness(states: u8) -> String {
    format!(
        "count each marked state as many times as its weight says:\n\
         no press changes that sum mod {states}, but the target has another sum"
    )
}

/// An estimate in the largest unit of which it has two.
pub fn roughly(time: Duration) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    const UNITS: [(f64, &str); 5] = [
        (YEAR, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
        (1.0, "seconds"),
    ];
    let seconds = time.as_secs_f64();
    match UNITS.into_iter().find(|(unit, _)| seconds >= 2.0 * unit) {
        _ if seconds >= 1e6 * YEAR => "over a million years".to_owned(),
        Some((unit, name)) => format!("about {:.0} {name}", seconds / unit),
        None => "about a second".to_owned(),
    }
}
