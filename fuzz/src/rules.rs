//! The readers of graphs, buttons, names and costs. A mask is read as a board is.
//!
//! What follows an input's first `@` is read as names and as costs, for the network before it.

use std::collections::BTreeSet;

use flipsolve_io::{Names, Network};
use puzzles::Board;

use crate::readers::{checked, invariant};
use crate::{MEMORY, Pipe};

/// Each reader means the same however its text was saved, and what it read can be written back.
pub fn rules(data: &[u8]) {
    let mut parts = data.splitn(2, |&byte| byte == b'@');
    let (wiring, lists) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    costs(wiring);
    let graph = invariant(wiring, |input| input.graph());
    let buttons = invariant(wiring, |input| input.buttons());
    for network in graph.iter().chain(&buttons) {
        rewire(network);
        let (lights, buttons) = (network.lights(), network.buttons());
        let lit = invariant(lists, |input| input.names(lights));
        let pack =
            invariant(lists, |input| input.name_lists(lights)?.collect::<Result<Vec<_>, _>>());
        if let Some(pack) = pack {
            assert_eq!(pack.into_iter().reduce(|all, board| &all | &board), lit);
        }
        let states = flipsolve_io::States::digits(12).unwrap();
        invariant(lists, |input| input.named_states(lights, &states))
            .inspect(|board| assert_eq!(board.cells().len(), lights.count()));
        invariant(lists, |input| input.named_costs(buttons, true))
            .inspect(|costs| assert_eq!(costs.sizes().len(), buttons.count()));
    }
}

/// A table of costs fits one number of unknowns at most, and reads back from a clean row.
fn costs(data: &[u8]) {
    let Some(table) = invariant(data, |input| input.costs()) else { return };
    let mut fits =
        (1..=12).filter_map(|count| table.for_unknowns(count).ok()).map(|it| it.sizes().to_vec());
    let Some(costs) = fits.next() else { return };
    assert_eq!(fits.next(), None);
    for nrows in 1..=costs.len() {
        let fitted = table.for_board(nrows, costs.len() / nrows, None);
        assert!(fitted.ok().is_none_or(|fitted| fitted == costs));
    }
    let row = format!("{costs:?}").into_bytes();
    let read = checked(&row, Pipe::whole(&row), |input| input.costs()?.for_unknowns(costs.len()));
    assert_eq!(read.map(|it| it.sizes().to_vec()), Ok(costs));
}

/// A network is wired the same once it is written as a list of buttons, with every name quoted.
fn rewire(network: &Network) {
    let is_plain = |names: &Names| {
        let all = Board::lit(1, names.count());
        names.count() <= 16
            && names.of(&all).all(|name| !name.is_empty())
            && names.shown(&all).eq(names.of(&all))
    };
    if !is_plain(network.lights()) || !is_plain(network.buttons()) {
        return;
    }
    let quoted = |name: &String| format!("\"{}\"", name.replace('"', "\"\""));
    let line = |(button, lights): &(String, BTreeSet<String>)| {
        format!("{}: {}\n", quoted(button), Vec::from_iter(lights.iter().map(quoted)).join(" "))
    };
    let wiring = toggles(network);
    // Blank lines keep the names away from where a binary file has its signature.
    let text = ("\n".repeat(16) + &wiring.iter().map(line).collect::<String>()).into_bytes();
    let read = checked(&text, Pipe::whole(&text), |input| input.buttons());
    assert_eq!(toggles(&read.unwrap()), wiring);
}

/// Each button, with the lights that a press of it toggles.
fn toggles(network: &Network) -> Vec<(String, BTreeSet<String>)> {
    let (lights, buttons) = (network.lights(), network.buttons());
    let puzzle = network.builder().memory_limit(MEMORY).build().unwrap();
    let toggled = |button| {
        let press = Board::from_fn(1, buttons.count(), |_, col| col == button);
        let lit = puzzle.press(&Board::dark(1, lights.count()), &press).unwrap();
        (buttons.of(&press).collect(), lights.of(&lit).map(str::to_owned).collect())
    };
    (0..buttons.count()).map(toggled).collect()
}
