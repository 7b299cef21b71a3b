//! `analyze --census`, `--hardest` and `--chase`, and `generate --json`.

use serde_json::{Value, json};

use crate::harness::flipsolve;

fn json_of(args: &str, code: i32) -> Value {
    serde_json::from_str(&flipsolve(&format!("{args} --json")).run().exits(code).stdout).unwrap()
}

#[test]
fn all_three_go_in_one_object() {
    assert_eq!(json_of("analyze 1x3 --census --hardest --chase", 0)["census"], json!([1, 3, 3, 1]));
    let report = json_of("analyze 1x2 --census --hardest --chase", 0);
    assert_eq!([&report["hardest"], &report["count"]], [&json!(["11"]), &json!(1)]);
    assert_eq!([&report["upper_bound"], &report["optimal"]], [&json!(1), &json!(true)]);
    assert_eq!(report["chase"], json!([{"bottom": "11", "top": "10"}]));
}

#[test]
fn the_hardest_board_is_an_input_for_solve() {
    for (shape, rules, count) in [("5x5", "--wrap", 8), ("--shape _11_/1111/_11_", "", 4)] {
        let board = flipsolve(&format!("analyze {shape} {rules} --hardest")).run();
        board.exits(0).says(&format!("needs {count} presses, and none needs more"));
        let solved = flipsolve(&format!("solve {rules}")).stdin(&board.stdout).run();
        solved.exits(0).says(&format!("{count} presses"));
    }
    let named = flipsolve("analyze --hardest --buttons").file("a: x\nb: x y\n").run();
    named.answers("y\n").says("needs 2 presses");
}

#[test]
fn an_open_bound_is_exit_3() {
    let report = json_of("analyze 19x19 --hardest --time-limit 0.05", 3);
    assert!(report["count"].as_u64() < report["upper_bound"].as_u64());
    assert_eq!(report["optimal"], false);
    let census = flipsolve("analyze 6x6 --wrap --census --time-limit 1e-9").run();
    census.exits(3).prints("").says("the census is not complete");
}

#[test]
fn what_is_out_of_reach_is_refused() {
    for (args, words) in [
        ("19x19 --hardest --census", "this game has rank 345"),
        ("6x6 --wrap --census --max-memory 8M", "--max-memory"),
        ("5x5 --wrap --chase", "the cell above it"),
        ("18x18 --chase", "2^18 - 1 rows"),
        ("3x3 --states 3 --hardest", "--hardest does not go with"),
    ] {
        flipsolve(&format!("analyze {args}")).run().refuses(words);
    }
    flipsolve("generate 4x4 --presses 3..8").run().refuses("takes at most 7");
    flipsolve("generate 9x9 --presses 38").run().refuses("takes at most 37");
}

#[test]
fn generate_gives_the_same_boards_as_json() {
    for request in ["5x5 --presses 4", "3x3 --states 3 --presses 4"] {
        let request = format!("generate {request} --seed 1");
        let rows = flipsolve(&request).run().stdout;
        assert_eq!(
            json_of(&request, 0),
            json!({"board": Vec::from_iter(rows.lines()), "count": 4})
        );
    }
    let pack = flipsolve("generate 4x4 --presses 1..3 --json").run();
    flipsolve("solve --batch").stdin(pack.stdout).run().exits(0).says("3 solved");
}
