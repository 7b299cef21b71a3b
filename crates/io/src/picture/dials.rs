//! What a picture says of cells that have several states: each shows its digit, and below or beside
//! it how often to press it, or its weight in a witness.

use puzzles::{Digits, Spec, Target};

use super::{Cell, Light, Mark, Picture, has};

/// The characters of a drawn target that fit a line of an image.
const LONGEST_TARGET: usize = 55;

#[derive(Clone, Copy, Debug)]
pub(super) struct Dials<'a> {
    pub(super) states: u8,
    board: &'a Digits,
    pub(super) marks: Option<(&'a Digits, Mark)>,
}

impl Dials<'_> {
    /// The cell without its text.
    pub(super) fn cell(self, index: usize) -> Cell {
        let state = self.board.cells()[index].min(self.states - 1);
        let mark = self.marks.filter(|(marks, _)| marks.cells()[index] != 0).map(|(_, mark)| mark);
        Cell { mark, ..Cell::plain(Light::State { state, states: self.states }) }
    }
}

impl<'a> Picture<'a> {
    /// A board of several states under its rules, with the presses or the weights of a witness.
    ///
    /// # Panics
    /// If there are no cells, or the marks have another size than the board.
    pub fn of_dials(board: &'a Digits, spec: &'a Spec, marks: Option<(&'a Digits, Mark)>) -> Self {
        assert!(marks.is_none_or(|(marks, _)| marks.size() == board.size()), "marks of one size");
        let states = spec.states.clamp(2, Digits::MOST_STATES);
        let dials = Some(Dials { states, board, marks });
        Self { dials, ..Self::blank(board.size()) }.rules(spec)
    }

    /// The text of a cell's state, and that of its mark.
    pub(super) fn face(&self, dials: Dials<'_>, index: usize) -> (String, Option<String>) {
        let digit = |digits: &Digits| Digits::symbol(digits.cells()[index]);
        let state = if has(self.ignored, index) { '?' } else { digit(dials.board) };
        let state = if has(self.locked, index) { format!("({state})") } else { state.into() };
        let marks = dials.marks.filter(|(marks, _)| marks.cells()[index] != 0);
        let sign = |mark| if mark == Mark::Press { '+' } else { 'x' };
        (state, marks.map(|(marks, mark)| format!("{}{}", sign(mark), digit(marks))))
    }

    /// What the texts of the cells mean.
    pub(super) fn face_legend(&self, dials: Dials<'_>) -> String {
        let mark = dials.marks.map(|(_, mark)| match mark {
            Mark::Press => "+n press n times",
            Mark::Witness => "xn counts n times",
        });
        let others = [self.ignored.map(|_| "? ignored"), self.locked.map(|_| "( ) locked"), mark];
        let states = format!("0-{} state", Digits::symbol(dials.states - 1));
        others.into_iter().flatten().fold(states, |legend, entry| legend + "   " + entry)
    }

    /// The lines that explain an image.
    pub(super) fn dial_rules(&self, dials: Dials<'_>) -> Vec<String> {
        let target = self.spec.and_then(|spec| match &spec.target {
            Target::On => Some("all 1".to_owned()),
            Target::All(state) => Some(format!("all {}", Digits::symbol(*state))),
            Target::Same => Some("all the same".to_owned()),
            Target::States { digits, .. } => {
                let rows = digits.rows(self.holes).collect::<Vec<_>>().join("/");
                Some(if rows.len() <= LONGEST_TARGET { rows } else { "a large drawing".into() })
            }
            _ => None,
        });
        let is_witness = matches!(dials.marks, Some((_, Mark::Witness)));
        let meaning = [
            format!("No press changes the marked cells' sum mod {},", dials.states),
            "but the target has another sum.".to_owned(),
        ];
        let meaning = meaning.into_iter().filter(|_| is_witness);
        let target = target.map(|target| format!("Target: {target}"));
        meaning.chain([self.face_legend(dials)]).chain(target).collect()
    }
}
