//! A board with its rules, as the page holds it, and the page's limits on those.

use flipsolve_io::{Mark, Picture};
use gf2::BitVec;
use puzzles::{Board, Layout, Move, Puzzle, Size, Spec};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use crate::failure::{Failure, Result};
use crate::search::MEMORY;

/// Each cell is an element of the page, and a browser redraws 128² of them in a moment.
const LONGEST_SIDE: usize = 128;
/// The side of the grid on which the page draws a move.
const LONGEST_DRAWING: usize = 5;
/// A link has a bit for each pair of listed buttons, which makes 40 KB of this many.
const MOST_LISTED: usize = 400;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Game {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    #[serde(rename = "move", with = "as_text")]
    pub(crate) step: Move,
    pub(crate) wraps: bool,
    /// What each button of a game of Flip toggles. It replaces the move.
    pub(crate) buttons: Option<Vec<Vec<usize>>>,
    #[serde(with = "as_text")]
    pub(crate) lights: BitVec,
    #[serde(with = "as_text")]
    pub(crate) holes: BitVec,
    #[serde(with = "as_text")]
    pub(crate) target: BitVec,
}

impl Game {
    pub(crate) fn import(value: JsValue) -> Result<Self> {
        Ok(serde_wasm_bindgen::from_value(value)?)
    }

    /// A dark board without holes that is to stay dark, if it is within the limits.
    pub(crate) fn blank(rows: usize, cols: usize, step: Move, wraps: bool) -> Result<Self> {
        if ![rows, cols].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return Err(wrong_size(rows, cols));
        }
        if matches!(&step, Move::Drawn(it) if it.nrows().max(it.ncols()) > LONGEST_DRAWING) {
            let message = format!("a drawn move has at most {LONGEST_DRAWING} rows and columns");
            return Err(Failure::new(message));
        }
        let [lights, holes, target] = [(); 3].map(|()| BitVec::zeros(rows * cols));
        Ok(Self { rows, cols, step, wraps, buttons: None, lights, holes, target })
    }

    /// The classic game with every light off. The sides may be as someone typed them.
    pub(crate) fn classic(rows: f64, cols: f64) -> Result<Self> {
        if [rows, cols].iter().any(|&side| side as usize as f64 != side) {
            return Err(wrong_size(rows, cols));
        }
        Self::blank(rows as usize, cols as usize, Move::Plus, false)
    }

    pub(crate) fn len(&self) -> usize {
        self.rows * self.cols
    }

    /// Refuses to list the buttons of a board that has too many.
    pub(crate) fn check_listable(&self) -> Result<()> {
        match self.len() {
            ..=MOST_LISTED => Ok(()),
            cells => Err(Failure::new(format_args!(
                "a game of Flip has at most {MOST_LISTED} cells here; this one has {cells}"
            ))),
        }
    }

    pub(crate) fn board(&self, cells: &BitVec) -> Result<Board> {
        Ok(Board::new(self.rows, self.cols, cells.clone())?)
    }

    /// The page holds a game of Flip by its lit cells, so that is a list of buttons like any other.
    fn spec(&self) -> Result<Spec> {
        let (holes, target) = (Some(self.board(&self.holes)?), self.board(&self.target)?.into());
        let spec = Spec { holes, target, ..Spec::new(Size { nrows: self.rows, ncols: self.cols }) };
        Ok(match &self.buttons {
            Some(buttons) => Spec { layout: Layout::Buttons(buttons.clone()), ..spec },
            None => Spec { step: Some(self.step.clone()), wrap: self.wraps, ..spec },
        })
    }

    pub(crate) fn puzzle(&self) -> Result<Puzzle> {
        Ok(self.spec()?.build(MEMORY)?)
    }

    pub(crate) fn press(&self, buttons: &BitVec) -> Result<BitVec> {
        // Where no cell matters there is nothing to factor, so this is quick under any rules.
        let ignored = Some(Board::lit(self.rows, self.cols));
        let puzzle = Spec { ignored, ..self.spec()? }.build(MEMORY)?;
        Ok(puzzle.press(&self.board(&self.lights)?, &self.board(buttons)?)?.into_cells())
    }

    pub(crate) fn picture(
        &self,
        marks: Option<(&BitVec, Mark)>,
        caption: &str,
        is_png: bool,
    ) -> Result<Vec<u8>> {
        let (lights, spec) = (self.board(&self.lights)?, self.spec()?);
        let marks =
            marks.map(|(cells, mark)| self.board(cells).map(|it| (it, mark))).transpose()?;
        let picture = Picture::of(&lights).rules(&spec);
        let picture = marks.iter().fold(picture, |it, (marks, mark)| it.marks(marks, *mark));
        let mut file = Vec::new();
        match is_png {
            true => picture.write_png(caption, &mut file)?,
            false => picture.write_svg(caption, &mut file)?,
        }
        Ok(file)
    }
}

fn wrong_size(rows: impl std::fmt::Display, cols: impl std::fmt::Display) -> Failure {
    Failure::new(format_args!(
        "a board here has 1 to {LONGEST_SIDE} rows and columns, not {rows}×{cols}"
    ))
}

/// Passes a value as the text that it displays and parses.
pub(crate) mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
        from: D,
    ) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}
