//! Dense algebra: criterion times the kernels on each back end, and the filter `table-` prints
//! how elimination scales with shape, rank, threads and right-hand sides, and its memory.

mod kernels;
mod tables;

use flipsolve_benches::is_selected;

fn main() {
    // First, since the allocator keeps some of what the other tables free.
    if is_selected("table-memory") {
        tables::peak_memory();
    }
    if is_selected("table-shapes") {
        tables::shapes();
    }
    if is_selected("table-threads") {
        tables::two_threads();
    }
    if is_selected("table-many") {
        tables::many_right_hand_sides();
    }
    let mut criterion = criterion::Criterion::default().configure_from_args();
    kernels::on_each_backend(&mut criterion);
    criterion.final_summary();
}
