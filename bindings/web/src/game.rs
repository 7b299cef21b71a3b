//! A board with its rules, as the page holds it, and the page's limits on those.

use flipsolve_io::{Mark, Picture};
use gf2::BitVec;
use puzzles::{Board, Dials, Digits, Layout, Move, Puzzle, Size, Spec, Target};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use crate::cells::Cells;
use crate::failure::{Failure, Result};
use crate::search::MEMORY;

/// Each cell is an element of the page, and a browser redraws 128² of them in a moment.
const LONGEST_SIDE: usize = 128;
/// The side of the grid on which the page draws a move.
const LONGEST_DRAWING: usize = 5;
/// A link has a bit for each pair of listed buttons, which makes 40 KB of this many.
const MOST_LISTED: usize = 400;
/// The states that the page has colours for.
pub(crate) const MOST_STATES: u8 = 6;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Game {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) states: u8,
    #[serde(rename = "move", with = "as_text")]
    pub(crate) step: Move,
    pub(crate) wraps: bool,
    /// What each button of a game of Flip toggles. It replaces the move.
    pub(crate) buttons: Option<Vec<Vec<usize>>>,
    #[serde(with = "as_text")]
    pub(crate) lights: Cells,
    #[serde(with = "as_text")]
    pub(crate) holes: BitVec,
    #[serde(with = "as_text")]
    pub(crate) target: Cells,
    /// Whether any one state for all cells wins, in place of the target.
    pub(crate) ends_same: bool,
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
        let ([lights, target], holes) =
            ([(); 2].map(|()| Cells(vec![0; rows * cols])), BitVec::zeros(rows * cols));
        Ok(Self {
            rows,
            cols,
            step,
            wraps,
            buttons: None,
            lights,
            holes,
            target,
            states: 2,
            ends_same: false,
        })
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

    /// The same game with so many states, if that is within the limit.
    pub(crate) fn with_states(self, states: u8) -> Result<Self> {
        match states {
            2..=MOST_STATES => Ok(Self { states, ..self }),
            _ => Err(Failure::new(format_args!("a cell has 2 to {MOST_STATES} states here"))),
        }
    }

    /// Whether it is played as [`Dials`], and not as a [`Puzzle`].
    pub(crate) fn has_dials(&self) -> bool {
        self.states > 2 || self.ends_same
    }

    pub(crate) fn digits(&self, cells: &Cells) -> Result<Digits> {
        Ok(Digits::new(Size { nrows: self.rows, ncols: self.cols }, cells.0.clone())?)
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
        let target = match self.states {
            _ if self.ends_same => Target::Same,
            2 => self.board(&self.target.bits())?.into(),
            _ if self.target.sum() == 0 => Target::Off,
            _ => Target::States { digits: self.digits(&self.target)?, holes: None },
        };
        let (states, holes) = (self.states, Some(self.board(&self.holes)?));
        let spec = Spec {
            states,
            holes,
            target,
            ..Spec::new(Size { nrows: self.rows, ncols: self.cols })
        };
        Ok(match &self.buttons {
            Some(buttons) => Spec { layout: Layout::Buttons(buttons.clone()), ..spec },
            None => Spec { step: Some(self.step.clone()), wrap: self.wraps, ..spec },
        })
    }

    pub(crate) fn puzzle(&self) -> Result<Puzzle> {
        Ok(self.spec()?.build(MEMORY)?)
    }

    pub(crate) fn dials(&self) -> Result<Dials> {
        Ok(self.spec()?.build_dials(MEMORY)?)
    }

    pub(crate) fn press(&self, buttons: &Cells) -> Result<Cells> {
        // Where no cell matters there is nothing to factor, so this is quick under any rules.
        let ignored = Some(Board::lit(self.rows, self.cols));
        let spec = Spec { ignored, ..self.spec()? };
        if self.has_dials() {
            let dials = spec.build_dials(MEMORY)?;
            return Ok(dials.play(&self.digits(&self.lights)?, &self.digits(buttons)?)?.into());
        }
        let (lights, buttons) = (self.board(&self.lights.bits())?, self.board(&buttons.bits())?);
        Ok(spec.build(MEMORY)?.press(&lights, &buttons)?.into_cells().into())
    }

    pub(crate) fn picture(
        &self,
        marks: Option<(&Cells, Mark)>,
        caption: &str,
        is_png: bool,
    ) -> Result<Vec<u8>> {
        let (digits, spec) = (self.digits(&self.lights)?, self.spec()?);
        let marks =
            marks.map(|(cells, mark)| self.digits(cells).map(|it| (it, mark))).transpose()?;
        let marks = marks.as_ref().map(|(digits, mark)| (digits, *mark));
        let (lights, marked) = (digits.support(), marks.map(|(it, mark)| (it.support(), mark)));
        let picture = match self.has_dials() {
            true => Picture::of_dials(&digits, &spec, marks),
            false => marked.iter().fold(Picture::of(&lights).rules(&spec), |it, (marks, mark)| {
                it.marks(marks, *mark)
            }),
        };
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
