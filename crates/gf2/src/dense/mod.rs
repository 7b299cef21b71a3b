//! Dense algebra. Everything cubic comes down to one multiply-add, `c += a·b`.
//!
//! [`product`] is that multiply-add, and [`factor`] the elimination on top of it. Both carry an
//! [`engine`] down their recursion. Large results and temporaries are [`padded`] for the caches.
//! [`basis`] eliminates one equation at a time.

pub(crate) mod basis;
mod derived;
pub(crate) mod engine;
pub(crate) mod factor;
mod padded;
pub(crate) mod product;

#[cfg(test)]
mod tests;
