//! What stands between two cells of a row.

use crate::cells::grid::Separator;

/// The punctuation since the last cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub(super) start: usize,
    pub(super) spaces: usize,
    pub(super) tabs: usize,
    pub(super) commas: usize,
    pub(super) semicolons: usize,
    pub(super) bars: usize,
    pub(super) empty_quotes: usize,
    pub(super) is_wrapped: bool,
}

impl Gap {
    /// The separator that this gap is, unless it goes with any.
    #[inline]
    pub(super) fn separator(&self) -> Option<Separator> {
        match self {
            Self { semicolons: 1.., .. } => Some(Separator::Semicolon),
            Self { commas: 1.., .. } => Some(Separator::Comma),
            Self { bars: 1.., .. } | Self { is_wrapped: true, .. } => None,
            Self { tabs: 1.., .. } => Some(Separator::Tab),
            Self { spaces: 1.., .. } => Some(Separator::Space),
            _ => Some(Separator::Nothing),
        }
    }

    /// The empty fields in this gap, of whose separators `needed` are there to part two cells.
    #[inline]
    pub(super) fn empty_fields(&self, needed: usize) -> usize {
        let tabs = if self.is_wrapped { 0 } else { self.tabs };
        match self.commas + self.semicolons {
            0 => {
                tabs.saturating_sub(needed).max(self.bars.saturating_sub(1)).max(self.empty_quotes)
            }
            marks => marks - needed,
        }
    }
}
