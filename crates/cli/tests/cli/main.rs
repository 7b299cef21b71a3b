//! Tests of the real binary. Each module covers one command or one concern.

mod dress;
mod everywhere;
mod generate;
mod harness;
mod images;
mod judge;
mod learning;
mod lights;
#[cfg(target_os = "linux")]
mod limits;
mod matrix;
mod names;
mod own;
mod recipes;
mod shards;
#[cfg(target_os = "linux")]
mod signals;
mod solve;
mod states;
mod stress;
mod study;
mod transcripts;
