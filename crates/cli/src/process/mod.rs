//! What the operating system allows this process and does to it.
//!
//! [`quota`] finds the memory that it grants, and [`heap`] keeps the process within a limit.
//! [`threads`] starts the pool, and [`signals`] turns Ctrl-C and SIGTERM into a flag.
//! [`stdout`] holds them off until a record is whole.

pub(crate) mod heap;
pub(crate) mod quota;
pub(crate) mod signals;
pub(crate) mod stdout;
pub(crate) mod threads;
