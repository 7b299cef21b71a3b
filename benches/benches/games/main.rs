//! Elimination against enumeration for the four classic games.
//!
//! The filter `table` prints the comparison as Markdown. A game's name selects its criterion group.

mod cases;
mod game;
mod general;
mod plain;
mod table;

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion};
use flipsolve_benches::is_selected;
use puzzles::Method;

use crate::game::Game;

fn main() {
    // Criterion's defaults would spend a quarter of an hour on these cases.
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800))
        .configure_from_args();
    for game in Game::ALL {
        let mut group = criterion.benchmark_group(game.name());
        for case in game.cases() {
            for method in [Method::Elimination, Method::Enumeration] {
                if method == Method::Enumeration && !case.can_be_enumerated() {
                    continue;
                }
                group.bench_function(BenchmarkId::new(method.to_string(), &case), |bencher| {
                    bencher.iter(|| black_box(&case).answer(method));
                });
            }
        }
        group.finish();
    }
    criterion.final_summary();
    if is_selected("table") {
        table::routes();
        table::oblongs();
        table::baselines();
    }
}
