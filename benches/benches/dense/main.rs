//! Dense algebra: criterion times the kernels on each back end, and the filter `table-` prints
//! how elimination scales with shape, rank, threads and right-hand sides, and its memory.

mod kernels;
mod tables;

use flipsolve_benches::print_selected;

fn main() {
    print_selected(&[
        // First, since the allocator keeps some of what the other tables free.
        ("table-memory", tables::peak_memory),
        ("table-shapes", tables::shapes),
        ("table-threads", tables::two_threads),
        ("table-many", tables::many_right_hand_sides),
    ]);
    let mut criterion = criterion::Criterion::default().configure_from_args();
    kernels::on_each_backend(&mut criterion);
    criterion.final_summary();
}
