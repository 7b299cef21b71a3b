//! From bytes to numbered lines of UTF-8.

pub(crate) mod lines;
pub(crate) mod source;
