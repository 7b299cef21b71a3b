//! A game's rules, apart from any way to solve it.

pub(super) mod mask;
pub(crate) mod moves;
pub(super) mod wiring;

use std::borrow::Cow;

use gf2::BitVec;

use self::mask::Mask;
use self::wiring::Wiring;
use crate::board::Board;
use crate::error::Error;
use crate::size::Size;

#[derive(Clone)]
pub(super) struct Rules {
    pub(super) cells: Size,
    pub(super) buttons: Size,
    pub(super) wiring: Wiring,
    /// Cells that no press toggles.
    pub(super) holes: Mask,
    /// Buttons that cannot be pressed, holes included.
    pub(super) locked: Mask,
    /// Cells whose final state does not matter, holes included.
    pub(super) ignored: Mask,
    /// Cells that have to end up lit.
    pub(super) target: Mask,
    /// What each button costs, unless all cost 1.
    pub(super) costs: Option<Vec<u32>>,
}

impl Rules {
    /// The cells that have to change for this board to reach the target.
    #[inline]
    pub(super) fn change<'a>(&self, board: &'a Board) -> Result<Cow<'a, BitVec>, Error> {
        let cells = self.cells.check(board)?;
        if self.target.is_empty() && self.ignored.is_empty() {
            return Ok(Cow::Borrowed(cells));
        }
        Ok(Cow::Owned(self.ignored.clear(self.target.toggle(cells.clone()))))
    }

    /// The cells that these presses toggle.
    pub(super) fn toggled_by(&self, presses: &BitVec) -> BitVec {
        self.holes.clear(self.wiring.toggled_by(presses, self.cells))
    }
}
