//! `flipsolve._core`: the libraries, with arrays packed on the way in and unpacked on the way out.
//!
//! The module is private. The Python code in `python/flipsolve` checks shapes and options first,
//! and `_core.pyi` there has the signatures.

// Each module imports only from those below it.
mod dials;
mod study;

mod files;
mod lights;

mod algebra;
mod codes;
mod symbolic;

mod integers;

mod search;

mod shards;

mod pack;

mod runtime;

mod failure;

mod unpack;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::{
        algebra::{
            Factors, inverse, matmul, null_space, pivots, rank, rref, rref_with_transform, solve,
            unpack,
        },
        codes::{
            CostUnit, css_distances, distance, generated_distance, logicals, min_weight,
            observed_distance, pauli_distance,
        },
        dials::{draw_dials, parse_dials, solve_dials},
        files::{parse_board, read_board, read_matrix, read_model},
        integers::Span,
        lights::{draw, lights_out},
        pack::{pack_columns, pack_words},
        runtime::{check_memory, set_memory_limit, set_threads},
        study::{census, chase_table, hardest},
        symbolic::{Equations, Solution, Word},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
