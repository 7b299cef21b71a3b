//! The search for lightest vectors and minimum distances, as Markdown tables.
//!
//! Name tables to run only those. `long-proof` and `shards` take minutes, and run only when named.

mod codes;
mod deadline;
mod distance;
mod lights;
mod proofs;
mod quantum;
mod shards;
mod small;

use flipsolve_benches::print_selected;

fn main() {
    print_selected(&[
        ("tiny", small::tiny),
        ("coins", small::coins),
        ("sweep", lights::sweep),
        ("scrambled", lights::scrambled),
        ("join", proofs::against_the_sweep),
        ("all-lit", proofs::all_lit),
        ("random", proofs::random_boards),
        ("out-of-reach", proofs::out_of_reach),
        ("distance", distance::against_guava),
        ("css", codes::css),
        ("quantum", quantum::distances),
        ("syndromes", codes::syndromes),
        ("decoding", codes::decoding),
        ("deadline", deadline::delays),
        ("ties", small::ties),
    ]);
    if std::env::args().any(|arg| arg == "long-proof") {
        proofs::longest();
    }
    shards::against_the_whole();
}
