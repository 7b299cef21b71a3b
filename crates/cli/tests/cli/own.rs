//! Puzzles of one's own on a grid: typed boards, masks, costs and steps.

use serde_json::{Value, json};

use crate::harness::{Invocation, flipsolve};

fn solve(args: &str) -> Invocation {
    flipsolve(&format!("solve {args}"))
}

#[test]
fn each_rule_changes_the_answer() {
    for (args, presses) in [
        ("--board 010/111/010", "000\n010\n000\n"),
        ("--board -#-/###/-#-", "000\n010\n000\n"),
        ("--board 011/111/110 --move hex", "000\n010\n000\n"),
        ("--board 1001 --move 11 --inside", "1110\n"),
        ("--board 11 --locked 01", "10\n"),
        ("--board 110 --ignore 001", "010\n"),
        ("--board 000 --target 110", "100\n"),
    ] {
        solve(args).run().answers(presses);
    }
    solve("--board 11 --locked").file("\u{feff}Locked\r\n0;1\r\n").run().answers("10\n");
    solve("--board 111 --locked 010").run().exits(1).says("a cell may be mistyped").says("--move");
}

#[test]
fn steps_count_from_one_and_a_hint_is_the_first() {
    solve("--board 110/101/011 --steps").run().answers("row 1, column 1\nrow 3, column 3\n");
    solve("--board 110/101/011 --hint").run().answers("row 1, column 1\n");
    solve("--board 00 --hint").run().answers("").says("0 presses");
    let pack = solve("--batch --hint").stdin("111\n\n10\n\n011\n").run();
    pack.exits(1).prints("row 1, column 2\n\nIMPOSSIBLE\n\nrow 1, column 3\n");
}

#[test]
fn costs_choose_the_presses_and_show_in_every_form() {
    let priced = |args: &str, costs| solve(&format!("{args} --costs")).file(costs).run();
    priced("--board 11", "3 5\n").answers("10\n").says("1 press at a cost of 3, proven cheapest");
    let dearest = "4294967295,4294967295,4294967295\n";
    let answer: Value =
        serde_json::from_str(&priced("--board 101 --json", dearest).stdout).unwrap();
    assert_eq!([&answer["cost"], &answer["lower_bound"]], [&json!(8_589_934_590_u64); 2]);
    let all = priced("--board 11 --all --json", "3 5\n").stdout;
    assert!(all.contains(r#""cost":3,"lower_bound":0"#) && all.contains(r#""cost":5,"#), "{all}");
    let pack = solve("--batch --costs").file("3 5\n").stdin("11\n\n111\n").run();
    pack.exits(2).prints("10\n").says("stopped at board 2").says("expected 3 costs");

    let weighted = |costs| {
        flipsolve("matrix solve --min-weight --json --costs")
            .file(costs)
            .stdin("1101\n0111\n1010\n")
            .run()
    };
    assert!(weighted("1 5 1\n").stdout.contains(r#""solution":"101""#));
    assert!(weighted("1\n5\n1\n").stdout.contains(r#""weight":2,"cost":2,"lower_bound":2"#));
    weighted("1 5\n").refuses("expected 3 costs");
}

#[test]
fn bad_rules_are_refused_with_their_place() {
    solve("--board 110/1O1").run().refuses("--board, line 2, column 2");
    solve("--board top/11").run().refuses("--board, line 1");
    solve("--board 11/11 --locked 01")
        .run()
        .refuses("--locked: expected a mask of the board's size, 2x2");
    solve("--board 11/11 --ignore 01/2").run().refuses("--ignore, line 2");
    solve("--board 11 --locked absent.txt").run().refuses("absent.txt");
    solve("--board 11 --costs").file("3 -5\n").run().refuses("line 1, column 3").says("-5");
    solve("--board 11 --costs").file("3 0.5\n").run().answers("01\n");
    solve("--board 111 --costs").file("0.1 0.4 1e9\n").run().refuses("too many digits");
    solve("--locked -").run().refuses("the board and --locked cannot both be standard input");
}

#[test]
fn options_that_make_no_sense_together_are_refused() {
    for (args, words) in [
        ("solve --board 1 --size 1x1", "cannot be used with"),
        ("solve --board 1 --steps --json", "cannot be used with"),
        ("solve --board 1 --inside --wrap", "cannot be used with"),
        ("solve --graph g --move x", "cannot be used with"),
        ("solve --graph g --buttons b", "cannot be used with"),
        ("solve --lit a", "--graph"),
        ("solve --shape 11", "`analyze` and `generate`"),
        ("analyze", "ROWSxCOLS"),
        ("analyze 2x2 --shape 11", "cannot be used with"),
        ("analyze 2x2 --costs c", "`flipsolve solve` alone"),
        ("generate 2x2 --hint", "`flipsolve solve` alone"),
        ("generate 2x2 --presses 3..1", "rises"),
        ("generate 2x2 --count 2 --image a.svg", "level-{}.svg"),
        ("matrix solve --costs c", "--min-weight"),
    ] {
        flipsolve(args).run().refuses(words);
    }
}

#[test]
fn analyze_and_generate_play_by_the_same_rules() {
    let shaped = flipsolve("analyze --shape 11_1 --quiet-patterns").run();
    shaped.answers("rank      2\nnullity   1\nsolvable  1 board in 2\n\n11_0\n");
    let rules = "--move 11/11 --inside --locked 0000/0100/0000/0000 --ignore 0000/0000/0000/0001";
    assert!(flipsolve(&format!("analyze 4x4 {rules}")).run().stdout.starts_with("rank      8\n"));
    let made =
        flipsolve(&format!("generate --shape _111/1111/1111/1111 --presses 2..5 {rules}")).run();
    assert_eq!(made.exits(0).stdout.matches('_').count(), 4);
    let solved = solve(&format!("--batch --json {rules}")).stdin(made.stdout).run();
    let count = |line| serde_json::from_str::<Value>(line).unwrap()["count"].clone();
    assert_eq!(solved.stdout.lines().map(count).collect::<Vec<_>>(), [2, 3, 4, 5]);
}

#[test]
fn symbols_are_not_suggested_where_they_do_not_apply() {
    for args in ["analyze --shape", "solve --size 2x2 --locked"] {
        let run = flipsolve(args).file("O#\n#O\n").run();
        assert!(!run.refuses("expected a cell").stderr.contains("--symbols"), "{args}");
    }
}
