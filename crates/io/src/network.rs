//! A puzzle whose lights and buttons have names, and no places.

use std::collections::HashMap;

use puzzles::{Board, Digits, Puzzle, PuzzleBuilder};
use smol_str::SmolStr;

use crate::quote::push_printable;

/// A graph or a list of buttons, from [`Input::graph`](crate::Input::graph) or
/// [`Input::buttons`](crate::Input::buttons).
///
/// Its boards and presses are one row, in the order in which the names first appeared.
///
/// ```
/// use flipsolve_io::Input;
///
/// let network = Input::new("wiring", &b"red: a b\nblue: b c\n"[..]).buttons()?;
/// let lit = Input::new("lit", &b"a, c"[..]).names(network.lights())?;
/// let presses = network.builder().build()?.solve(&lit)?.solved().unwrap();
/// assert!(network.buttons().of(&presses).eq(["red", "blue"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub(crate) lights: Names,
    /// `None` for a graph, whose nodes are both.
    pub(crate) buttons: Option<Names>,
    /// Two nodes, or a button and a light. Sorted, with none twice.
    pub(crate) links: Vec<(usize, usize)>,
}

impl Network {
    pub(crate) fn new(
        lights: Names,
        buttons: Option<Names>,
        mut links: Vec<(usize, usize)>,
    ) -> Self {
        if buttons.is_none() {
            links.retain(|(a, b)| a != b);
            links.iter_mut().for_each(|(a, b)| (*a, *b) = (*a.min(b), *a.max(b)));
        }
        links.sort_unstable();
        links.dedup();
        Self { lights, buttons, links }
    }

    /// The names of the lights: a graph's nodes.
    pub fn lights(&self) -> &Names {
        &self.lights
    }

    /// The names of the buttons: a graph's nodes again.
    pub fn buttons(&self) -> &Names {
        self.buttons.as_ref().unwrap_or(&self.lights)
    }

    /// The puzzle, to which locks, costs and the like can still be added.
    pub fn builder(&self) -> PuzzleBuilder {
        let Some(buttons) = &self.buttons else {
            return Puzzle::graph(self.lights.count(), self.links.iter().copied());
        };
        let start = |button| self.links.partition_point(|link| link.0 < button);
        let toggled =
            |button| self.links[start(button)..start(button + 1)].iter().map(|link| link.1);
        Puzzle::buttons(1, self.lights.count(), (0..buttons.count()).map(toggled))
    }
}

/// The names of a [`Network`]'s lights or buttons, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names {
    /// What they name, for messages.
    pub(crate) noun: &'static str,
    /// Short names are stored in place, so that a lookup among millions misses the cache only once.
    pub(crate) list: Vec<SmolStr>,
    indices: HashMap<SmolStr, usize>,
}

impl Names {
    pub(crate) fn new(noun: &'static str) -> Self {
        Self { noun, list: Vec::new(), indices: HashMap::new() }
    }

    /// Adds a new name, and gives its index.
    pub(crate) fn add(&mut self, name: &str) -> usize {
        let (name, index) = (SmolStr::new(name), self.list.len());
        self.indices.insert(name.clone(), index);
        self.list.push(name);
        index
    }

    /// How many there are: at least one.
    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// The column that a name has in a board.
    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    /// The names of a board's lit cells, as they were written.
    ///
    /// # Panics
    /// If the board has more cells than there are names.
    pub fn of<'a>(&'a self, board: &Board) -> impl Iterator<Item = &'a str> {
        board.cells().iter_ones().map(|index| self.list[index].as_str())
    }

    /// The same, with all escaped that a terminal would obey.
    pub fn shown<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = String> {
        self.of(board).map(shown)
    }

    /// The same on one line, as [`Input::names`](crate::Input::names) reads it. No names are `""`.
    pub fn line(&self, board: &Board) -> String {
        line_of(self.shown(board).map(|name| quoted_if_needed(&name, "")))
    }

    /// The states of a board on one line, as [`Input::named_states`](crate::Input::named_states) reads it.
    pub fn line_of_states(&self, board: &Digits) -> String {
        let lit = self.list.iter().zip(board.cells()).filter(|(_, state)| **state != 0);
        line_of(lit.map(|(name, state)| quoted_if_needed(&shown(name), &format!("={state}"))))
    }
}

fn line_of(entries: impl Iterator<Item = String>) -> String {
    let entries = Vec::from_iter(entries);
    if entries.is_empty() { "\"\"".to_owned() } else { entries.join(",") }
}

/// A name and what follows it as one word of a list.
fn quoted_if_needed(name: &str, suffix: &str) -> String {
    match name.chars().all(|char| char.is_alphanumeric() || matches!(char, '_' | '-' | '.')) {
        true => format!("{name}{suffix}"),
        false => format!("\"{}{suffix}\"", name.replace('"', "\"\"")),
    }
}

/// A name fit to print. Joiners and variation selectors stay, as emoji and some scripts need them.
pub(crate) fn shown(name: &str) -> String {
    let mut shown = String::with_capacity(name.len());
    for char in name.chars() {
        match char {
            '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' => shown.push(char),
            _ => push_printable(&mut shown, char),
        }
    }
    shown
}
