//! `--states`: cells that have more than two.

use std::fs;

use crate::harness::flipsolve;

const CROSS: &str = "000\n010\n000\n";
const WIRING: &str = "x: a b\ny: b\n";

#[test]
fn states_are_named_and_never_guessed() {
    flipsolve("solve --states 3").stdin("020\n222\n020\n").run().answers(CROSS);
    flipsolve("solve --symbols NESW --board NWN/WWW/NWN").run().answers(CROSS);
    flipsolve("solve --states 2 --board .#./###/.#.").run().answers(CROSS);
    flipsolve("solve --board 020/222/020").run().refuses("--states");
    flipsolve("solve").stdin("NWN\nWEW\nNEN\n").run().refuses("--symbols NESW");
    flipsolve("solve --states 3").stdin("NWN\nWEW\n").run().refuses("--symbols NESW");
    flipsolve("solve --states 3")
        .stdin("010\n030\n")
        .run()
        .refuses("line 2, column 2")
        .says("--states");
    flipsolve("solve --states 3 --symbols NESW --board N").run().refuses("--symbols names 4");
    flipsolve("solve --states 37 --board 0").run().refuses("from 2 to 36");
}

#[test]
fn a_target_is_a_state_any_one_state_or_a_board() {
    let solve = |args: &str| flipsolve(&format!("solve {args}")).run();
    solve("--states 4 --target 3 --board 323/222/323").answers(CROSS);
    solve("--symbols NESW --target W --board WSW/SSS/WSW").answers(CROSS);
    solve("--states 4 --target same --board 101/000/101").answers(CROSS);
    solve("--target same --board 101/000/101").answers(CROSS);
    solve("--states 3 --target 020/222/020 --board 010/111/010").answers(CROSS);
    solve("--states 3 --target on --size 2x2").refuses("--target 1");

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("same"), "1\n").unwrap();
    let beside = |args| flipsolve(args).current_dir(&folder).run();
    beside("solve --target same --board 0").answers("1\n");
    beside("solve --target same --board 0 --states 3").refuses("./same");
    beside("solve --target ./same --board 0 --states 3").answers("1\n");
}

#[test]
fn every_form_of_answer_counts_each_press() {
    let solve = |args: &str| flipsolve(&format!("solve --states 3 {args}"));
    solve("--size 1x1 --steps").run().answers("row 1, column 1\nrow 1, column 1\n");
    solve("--size 1x1 --hint").run().answers("row 1, column 1\n");
    solve("--board 11 --json").run().answers(
        "{\"solvable\":true,\"presses\":[\"02\"],\"count\":2,\"lower_bound\":2,\"optimal\":true,\"solutions\":\"3\"}\n",
    );
    solve("--lit a,b=0 --buttons").file(WIRING).run().answers("x\nx\ny\n");
    solve("--batch --buttons").file(WIRING).stdin("b=2\nb\n").run().answers("y\n\ny\ny\n");
    solve("--batch").stdin("1_2\n\n10\n").run().exits(1).prints("2_1\n\nIMPOSSIBLE\n");
    solve("--board 10").run().exits(1).prints("").says("mod 3");
}

#[test]
fn limits_and_other_options_are_named() {
    let solve = |args: &str| flipsolve(&format!("solve --states 3 {args}")).run();
    solve("--size 2x2 --all").refuses("--all");
    solve("--size 2x2 --shard 1/2").refuses("--shard");
    solve("--size 900x900 --max-memory 20M").refuses("--max-memory");
    solve("--size 40x40 --move lines --time-limit 0.05").exits(3).says("lower bound");
    flipsolve("generate 2x2 --states 3 --unique").run().refuses("--unique");
}

#[test]
fn games_are_analysed_and_boards_generated() {
    flipsolve("analyze 5x5 --states 3").run().answers("solutions  27\nsolvable   1 board in 27\n");
    let pack = flipsolve("generate 5x5 --states 3 --presses 7..9 --seed 1").run().stdout;
    let answers = flipsolve("solve --states 3 --batch --json").stdin(pack).run().stdout;
    let count = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["count"].clone();
    assert_eq!(answers.lines().map(count).collect::<Vec<_>>(), [7, 8, 9]);
}

#[test]
fn images_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |args| flipsolve(args).current_dir(&folder).run();
    draw("solve --states 36 --board z --image a.png").answers("1\n");
    assert!(fs::read(folder.path().join("a.png")).unwrap().starts_with(b"\x89PNG"));
    draw("generate 2x2 --states 3 --move hex --seed 1 --image {}.svg").exits(0);
    assert!(fs::read_to_string(folder.path().join("1.svg")).unwrap().contains("0-2 state"));
    draw("solve --states 3 --size 1x101 --image a.svg").refuses("at most 100");
}
