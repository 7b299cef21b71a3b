//! `solve`: its flags, its outputs and its exit codes.

use std::collections::BTreeSet;

use puzzles::{Board, Move, Puzzle};
use serde_json::{Value, json};

use crate::harness::{Run, flipsolve};

/// Solves a board whose rows are split by `/`.
fn solve(flags: &str, board: &str) -> Run {
    flipsolve(&format!("solve {flags}")).stdin(board.replace('/', "\n")).run()
}

fn objects(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_clears(puzzle: &Puzzle, board: &Board, presses: &str) {
    assert_eq!(puzzle.press(board, &presses.parse().unwrap()).unwrap().count_ones(), 0);
}

#[test]
fn each_rule_changes_the_presses() {
    let cases = [
        ("", ".#./###/.#.", "000/010/000"),
        ("", "11", "01"),
        ("", "x_x", "1_1"),
        ("--wrap", "1101/1000/0000/1000", "1000/0000/0000/0000"),
        ("--move x", "101/010/101", "000/010/000"),
        ("--move square", "110/110/000", "100/000/000"),
        ("--move knight", "100/001", "000/001"),
        ("--move lines", "1111/0100", "0100/0000"),
        ("--move 000/011/000", "011", "010"),
        ("--move 10101", "1_100", "1_000"),
        ("--target on", "0001", "0100"),
        ("--symbols -+", "-++", "001"),
        ("--size 1x4", "", "1001"),
    ];
    for (flags, board, presses) in cases {
        solve(flags, board).answers(&(presses.replace('/', "\n") + "\n"));
    }
}

#[test]
fn json_has_the_promised_keys() {
    let solved = json!({
        "solvable": true, "presses": ["01_"], "count": 1, "lower_bound": 1, "optimal": true,
        "nullity": 1,
    });
    assert_eq!(objects(solve("--json", "11_").exits(0)), [solved]);
    let unsolvable = json!({"solvable": false, "witness": ["11_"]});
    assert_eq!(objects(solve("--json", "10_").exits(1)), [unsolvable]);
}

#[test]
fn a_board_without_a_solution_shows_its_witness_on_standard_error() {
    for flags in ["", "--any", "--all"] {
        solve(flags, "10").exits(1).prints("").says("1 <●><·>\n").says("of the 2 marked cells");
    }
    solve("--move 100", "01").exits(1).says("no press toggles it");
    let wide = format!("1{}", "0".repeat(199));
    solve("", &wide).exits(1).prints("").says("--json shows");
}

#[test]
fn a_target_file_must_fit_the_board() {
    let towards =
        |target: &str, board: &str| flipsolve("solve --target").file(target).stdin(board).run();
    towards("#._.\n", "01_0\n").answers("01_0\n");
    towards("10\n00\n", "0000\n").refuses("the target is 2x2, but the board is 1x4");
    towards("1_0\n", "000\n").refuses("a hole in row 1, column 2");
    solve("--target -", "1").refuses("both be standard input");
    solve("--target -  --size 1x3", "001").answers("100\n");
}

#[test]
fn any_claims_no_more_than_it_knows() {
    let answer = &objects(solve("--any --json --size 4x4", "").exits(0))[0];
    assert_eq!((&answer["optimal"], &answer["nullity"]), (&json!(false), &json!(4)));
    assert!(answer["lower_bound"].as_u64().unwrap() <= 4);
    assert_eq!(objects(solve("--any --json --size 3x3", "").exits(0))[0]["optimal"], true);
}

#[test]
fn all_prints_each_solution_once() {
    let run = solve("--all --size 4x4", "");
    let solutions: Vec<_> = run.exits(0).stdout.split("\n\n").map(str::trim).collect();
    assert_eq!((solutions.len(), BTreeSet::from_iter(&solutions).len()), (16, 16));
    let puzzle = Puzzle::grid(4, 4, Move::Plus).build().unwrap();
    solutions.iter().for_each(|presses| assert_clears(&puzzle, &Board::lit(4, 4), presses));
    assert_eq!(objects(solve("--all --json --size 4x4", "").exits(0)).len(), 16);
}

#[test]
fn all_streams_until_the_pipe_closes() {
    let run = flipsolve("solve --all --size 79x79").run_while(|child| drop(child.stdout.take()));
    assert_eq!(run.exits(0).stderr, "note: the all-lit 79x79 board: every solution\n");
}

#[test]
fn a_batch_mixes_sizes_holes_titles_and_outcomes() {
    let pack = "First/11//10//Third one/1_1//111//1_1//11";
    let results = "01\n\nIMPOSSIBLE\n\n1_1\n\n010\n\n1_1\n\n01\n";
    solve("--batch", pack).exits(1).prints(results).says("6 boards: 5 solved, 1 impossible");
    let solvable =
        objects(&solve("--batch --json", pack)).into_iter().map(|o| o["solvable"] == true);
    assert!(solvable.eq([true, false, true, true, true, true]));
    solve("--batch", "00//02").exits(2).prints("00\n").says("line 3, column 2");
    solve("", "11/11//11/11").refuses("--batch");
}

#[test]
fn all_in_a_batch_says_which_board_a_solution_is_for() {
    let run = solve("--batch --all", "111//10//11");
    let results = "Board 1\n010\n\nBoard 2\nIMPOSSIBLE\n\nBoard 3\n10\n\n01\n";
    run.exits(1).prints(results).says("3 boards: 2 solved, 1 impossible");
    let objects = objects(solve("--batch --all --json", "111//10//11").exits(1));
    let boards = objects.iter().map(|o| (o["board"].as_u64().unwrap(), o["solvable"] == true));
    assert!(boards.eq([(1, true), (2, false), (3, true), (3, true)]));
}

#[test]
fn a_batch_shows_its_results_before_a_long_search() {
    use std::io::Read;

    let pack = format!("111\n\n{}", ("1".repeat(123) + "\n").repeat(123));
    let run = flipsolve("solve --batch --time-limit 60").stdin(pack).run_while(|child| {
        let mut first = [0; 100];
        let len = child.stdout.as_mut().unwrap().read(&mut first).unwrap();
        child.kill().unwrap();
        assert_eq!(&first[..len], b"010\n");
    });
    run.prints("");
}

#[test]
fn a_batch_of_more_shapes_than_are_kept_is_solved() {
    let rows: Vec<_> = (0..80).map(|index| "1".repeat(3 * (1 + index % 40))).collect();
    let presses: Vec<_> = rows.iter().map(|row| "010".repeat(row.len() / 3) + "\n").collect();
    solve("--batch", &rows.join("//")).answers(&presses.join("\n"));
}

#[test]
fn rows_and_holes_keep_their_places_across_blocks_of_text() {
    for (nrows, ncols) in [(300, 256), (3, 40_001), (70_000, 1)] {
        let cell = |index: usize| ['1', '0', '0', '_', '1', '1', '0'][index % 7];
        let row = |row: usize| (0..ncols).map(move |col| cell(row * ncols + col)).chain(['\n']);
        let board: String = (0..nrows).flat_map(row).collect();
        // Under this move the presses are the board.
        assert!(solve("--move 1", &board).exits(0).stdout == board);
        let answer = &objects(&solve("--move 1 --json", &board))[0];
        assert!(answer["presses"] == json!(board.lines().collect::<Vec<_>>()));
    }
}

#[test]
fn a_search_that_runs_out_still_prints_a_solution() {
    for (side, flags, cause) in
        [(123, "--time-limit 0.05", "--time-limit"), (639, "--max-memory 1M", "--max-memory")]
    {
        let run = solve(&format!("--size {side}x{side} {flags}"), "");
        run.exits(3).says("not proven: best").says(cause);
        let puzzle = Puzzle::grid(side, side, Move::Plus).build().unwrap();
        assert_clears(&puzzle, &Board::lit(side, side), &run.stdout);
    }
}

#[test]
fn in_a_batch_no_proof_outranks_no_solution() {
    let hard = vec!["1".repeat(123); 123].join("/");
    let run = solve("--batch --json --time-limit 0.05", &format!("{hard}//11"));
    let answers = objects(run.exits(3).says("board 1: not proven").says("1 not proven fewest"));
    assert_eq!((&answers[0]["optimal"], &answers[1]["optimal"]), (&json!(false), &json!(true)));
    solve("--batch --time-limit 0.05", &format!("10//{hard}")).exits(3);
}

#[test]
fn game_ids_are_read_column_count_first_and_button_by_button() {
    // Button 0 toggles cells 0 and 1, and button 1 only cell 1.
    solve("", "2x1:d,c").answers("10\n");
    solve("", "1x2r:D,4").answers("0\n1\n");
    solve("", "\u{feff}My level\r/\r/ \"2x1c:d,8\"\u{a0}\r/").answers("11\n").says("My level");
    solve("--target on", "2x1:d,c").answers("10\n");
    solve("--target 11", "2x1:d,0").answers("10\n");
    solve("--batch", "2x1:d,c/2x1:d,4//Last/2x1:f,4").exits(1).prints("10\n\n01\n\nIMPOSSIBLE\n");
    solve("", "5x5: a title/11").answers("01\n");
}

#[test]
fn a_damaged_game_id_is_refused_at_its_place() {
    let cases = [
        ("2x1:dd,c", "a matrix of length 1 for this size, not 2"),
        ("2x1:d,cc", "a grid of length 1 for this size, not 2"),
        ("2x1:d", "`,` and the grid"),
        ("2x2:dgdd,c", "line 1, column 6"),
        ("2x1:d,c 1", "to end after the grid"),
        ("4000000000x4000000000:f,f", "a matrix of length"),
        ("5x5c#12345", "random seed"),
        ("2x1:d,c/2x1:d,c", "--batch"),
    ];
    for (id, words) in cases {
        solve("", id).refuses(words);
    }
    solve("--wrap", "2x1:d,c").refuses("its own moves");
    solve("--batch", "2x1:d,c/2y1:d,c/2x1:d,c").exits(2).says("line 2, column 2");
    let lone_matrix = format!("flip {}", "e".repeat(21));
    for line in ["x1:d,c", "Game ID: 2x1:d,4", "flip.html#2x1:d,4", &lone_matrix] {
        solve("--batch", &format!("2x1:d,c/{line}/2x1:d,c")).exits(2).says("line 2, column 1");
    }
    solve("--batch", "11//2x1:d,c//11").exits(2).says("line 3, column 1: expected a drawn board");
    solve("--batch", "2x1:d,c/XX/2x1:d,c").exits(2).says("line 2, column 1");
}

#[test]
fn sizes_out_of_reach_and_flags_that_clash_are_refused() {
    let cases = [
        ("--size 5", "ROWSxCOLS"),
        ("--size 0x5", "at least one row"),
        ("--size 99999999999x99999999999", "more cells than"),
        ("--size 1000000x1000000", "--max-memory"),
        ("--size 1000000x1000000 --target on", "--max-memory"),
        ("--size 30000x30000 --move knight", "--max-memory"),
        ("--move 01/1", "row 2"),
        ("--any --all", "cannot be used with"),
        ("--batch --image out.png", "level-{}.svg"),
    ];
    for (flags, words) in cases {
        solve(flags, "1").refuses(words);
    }
    let dense = format!("30x30:{},{}", "f".repeat(900 * 900 / 4), "0".repeat(900 / 4));
    solve("--max-memory 8M", &dense).refuses("--max-memory");
}

#[test]
#[cfg(target_os = "linux")]
fn sizes_out_of_reach_are_refused_in_a_small_address_space() {
    for command in
        ["solve --size", "solve --target on --size", "analyze --quiet-patterns", "generate"]
    {
        for game in ["100000x100000", "1x99999999999", "20000x20000 --wrap"] {
            flipsolve(&format!("{command} {game}")).in_512_mib().run().refuses("memory");
        }
    }
    // A plain rectangle's nullity needs no board.
    for game in ["20000x20000 --wrap", "2000000x2000000"] {
        flipsolve(&format!("analyze {game}")).in_512_mib().run().refuses("memory");
    }
    let vast = flipsolve("analyze 2x99999999999").in_512_mib().run();
    assert!(vast.stdout.contains("nullity   2\n"), "{}", vast.stdout);
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_prints_the_best_so_far_and_ends_a_batch() {
    use rustix::process::{Pid, Signal, kill_process};

    let pack = format!("11\n\n{}\n11\n", ("1".repeat(123) + "\n").repeat(123));
    // Before the search has anything to give, Ctrl-C is silent; a slow machine gets longer.
    let mut runs = [300, 2000, 10_000].into_iter().map(|millis| {
        flipsolve("solve --batch --json --time-limit 60").stdin(&pack).run_while(|child| {
            std::thread::sleep(std::time::Duration::from_millis(millis));
            kill_process(Pid::from_child(child), Signal::INT).unwrap();
        })
    });
    let run = runs.find(|run| !run.stderr.is_empty()).unwrap();
    let answers = objects(run.exits(130).says("(interrupted)"));
    assert_eq!((answers.len(), &answers[1]["optimal"]), (2, &json!(false)));
}
