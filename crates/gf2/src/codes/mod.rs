//! Codes that are given by their parity checks, classical and quantum. Each only states a question for
//! the search.

mod classical;
mod css;

pub use classical::Code;
pub use css::CssCode;
