//! `judge --json`, `--explain` and `--random`, for someone who is learning a problem.

use crate::harness::flipsolve;

#[test]
fn json_has_the_answer_and_the_moves() {
    for (problem, input, json) in [
        ("1285", "3\nHHT\nTTH\nHHT\n", r#"{"answer":"0","moves":[{"row":2},{"col":3}]}"#),
        (
            "1080",
            "3 4\n0000\n0000\n0000\n0111\n0111\n0111\n",
            r#"{"answer":"1","moves":[{"row":1,"col":2}]}"#,
        ),
        ("1080", "1 1\n0\n1\n", r#"{"answer":"-1","moves":null}"#),
        ("1034", "2 2\n01\n01\n3\n", r#"{"answer":"2","moves":[{"col":1}]}"#),
        ("1704", "2 1\n1\n1\n", r#"{"answer":"0\n1","moves":[{"row":2,"col":1}]}"#),
        ("1704", "1 1\n0\n", r#"{"answer":"0","moves":[]}"#),
        ("1704", "1 2\n1 0\n", r#"{"answer":"IMPOSSIBLE","moves":null}"#),
    ] {
        for flag in ["--method elimination", "--method enumeration", "--check"] {
            let run = flipsolve(&format!("judge {problem} --json {flag}")).stdin(input).run();
            run.answers(&format!("{json}\n"));
        }
    }
    let run = flipsolve("judge lc-inverse --json").stdin("2\n11\n01\n").run();
    run.answers("{\"answer\":\"11\\n01\"}\n");
}

#[test]
fn an_explanation_shows_the_moves_the_system_and_both_methods() {
    let run = flipsolve("judge 1704 --explain").stdin("1 2\n1 1\n").run();
    for part in [
        "Fliptile, 1x2: the fewest is 1 press.\nMoves, as (row,column): (1,2).\n",
        "1: 1 1       1: . x      1: 0 0\n",
        "A 1 1 | 1\n",
        "\nelimination: 1 press, in ",
        "\nenumeration: 1 press, in ",
        "\nThe two methods agree.\n",
    ] {
        assert!(run.exits(0).stdout.contains(part), "{part:?} in {}", run.stdout);
    }
}

#[test]
fn an_explanation_needs_only_one_method_to_answer() {
    let board = format!("33 33\n{}", format!("{}\n", "1".repeat(33)).repeat(33));
    let run = flipsolve("judge 1704 --explain --method enumeration").stdin(&board).run();
    assert!(run.exits(0).stdout.contains("enumeration: no answer, as the short side is 33"));
    assert!(!run.stdout.contains("methods agree"));

    let hard = (0..70 * 70_u32).map(|cell| if cell.pow(2) % 101 < 50 { "H " } else { "T " });
    let hard = format!(
        "70\n{}",
        Vec::from_iter(hard).chunks(70).map(|row| row.concat() + "\n").collect::<String>()
    );
    flipsolve("judge boj2582 --explain --time-limit 0.01")
        .stdin(hard)
        .run()
        .exits(3)
        .prints("")
        .says("not proven");
}

#[test]
fn a_random_input_repeats_with_the_seed_in_its_note() {
    let first = flipsolve("judge 1034 --random").run();
    let seed = first.exits(0).stderr.split('`').nth(1).expect("a note names the seed");
    flipsolve(&format!("judge 1034 --random {seed}")).run().answers(&first.stdout);
}

#[test]
fn flags_that_cannot_work_are_refused() {
    for (args, words) in [
        ("lc-rank --explain", "has no --explain"),
        ("1704 --explain --json", "cannot be used with"),
        ("1704 --random input.txt", "cannot be used with"),
        ("1704 --random --max-size 0", "--max-size"),
        ("1704 --seed 1", "--random"),
        ("1704 --max-size 3", "--random"),
    ] {
        flipsolve(&format!("judge {args}")).run().refuses(words);
    }
}
