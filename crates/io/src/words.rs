//! An answer in a few English words, for people. The words may change between releases.
//!
//! ```
//! use std::time::Duration;
//!
//! use flipsolve_io::words;
//!
//! assert_eq!(words::presses(&gf2::Best::bounded((), 9, 7), 40, false), "9 presses, not proven fewest");
//! assert_eq!(words::roughly(Duration::from_secs(10_000)), "about 3 hours");
//! assert_eq!(words::roughly(Duration::MAX), "over a million years");
//! ```

use std::time::Duration;

use gf2::Best;
use puzzles::Board;

/// How many presses a solution has, and what is proven of it in a puzzle of this nullity.
pub fn presses<T>(best: &Best<T>, nullity: usize, has_costs: bool) -> String {
    let (count, noun) = (best.weight(), if best.weight() == 1 { "press" } else { "presses" });
    let (presses, least) = match has_costs {
        true => (format!("{count} {noun} at a cost of {}", best.cost()), "cheapest"),
        false => (format!("{count} {noun}"), "fewest"),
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
