//! Files of a few bytes that stand for huge matrices.

use serde_json::json;

use super::{PATTERN, json, matrix};

const COMMANDS: [&str; 6] = ["rank", "rref", "kernel", "inverse", "solve", "distance"];

#[test]
fn a_header_that_promises_too_much_is_refused() {
    for (header, words) in [
        ("100000 100000/1", "promises"),
        ("99999999999999999999 2/1 0", "the number of rows"),
        ("4000000000 4000000000/3 6/3 3 3", "promises"),
        ("%%MatrixMarket matrix array real general/100000 100000/1", "promises"),
        (&format!("{PATTERN}/9 9 4000000000/1 1"), "promises"),
        (&format!("{PATTERN}/18446744073709551617 1 0"), "the number of rows"),
    ] {
        for command in COMMANDS {
            matrix(command, header).refuses(words);
        }
    }
}

#[test]
fn a_result_too_big_to_store_is_refused() {
    let huge = format!("{PATTERN}/900000000 900000000 1/1 1");
    for command in ["rref", "kernel", "solve", "distance", "distance --generator"] {
        matrix(&format!("{command} --max-memory 512M"), &huge).refuses("--max-memory");
    }
    matrix("rref", "1000000000 0").refuses("--max-memory");
    matrix("rank --transpose --max-memory 100K", &"1".repeat(20_000)).refuses("--max-memory");
}

#[test]
fn a_sparse_file_stays_sparse() {
    let huge = format!("{PATTERN}/4000000000 4000000000 2/1 1/4000000000 7");
    matrix("rank --max-memory 1M", &huge).answers("2\n");
    matrix("rank --max-memory 1M --transpose", &huge).answers("2\n");
    matrix("inverse --max-memory 1M", &huge).exits(1).says("its rank is 2");

    // Dense, this ring would take 112 MB.
    let size = 30_000;
    let ones: String = (1..=size).map(|i| format!("/{i} {i}/{i} {}", i % size + 1)).collect();
    let ring = format!("{PATTERN}/{size} {size} {}{ones}", 2 * size);
    matrix("kernel --max-memory 8M", &ring).answers(&format!("{}\n", "1".repeat(size)));
    matrix("distance --max-memory 8M", &ring).answers("30000\n");
}

#[test]
fn a_search_without_room_gives_what_it_has() {
    let system = format!("{PATTERN}/2 100000 6/1 1/1 3/2 2/2 4/1 100000/2 100000");
    let answer = json("solve --min-weight --max-memory 256K", &system, 3);
    let proof = [&answer["weight"], &answer["lower_bound"], &answer["optimal"]];
    assert_eq!(proof, [&json!(2), &json!(1), &json!(false)]);
    // Its null space would take 1.2 GB as a dense matrix.
    assert_eq!(json("solve --min-weight --max-memory 1M", &system, 0)["optimal"], true);
}
