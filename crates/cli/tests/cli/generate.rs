//! `analyze` and `generate`.

use std::collections::HashSet;

use puzzles::{Board, Move, Puzzle};
use serde_json::{Value, json};

use crate::harness::flipsolve;

#[test]
fn analyze_gives_the_rank_the_nullity_and_the_share() {
    let report = |args: &str| flipsolve(&format!("analyze {args}")).run();
    report("5x5").answers("rank      23\nnullity   2\nsolvable  1 board in 4\n");
    report("3x3").answers("rank      9\nnullity   0\nsolvable  every board\n");
    assert!(report("79x79").stdout.ends_with("1 board in 2^64\n"));
    assert!(report("3x3 --wrap").stdout.contains("nullity   4\n"));
    assert!(report("1x2 --quiet-patterns").stdout.ends_with("1 board in 2\n\n11\n"));
    report("1000000x1000000 --move x").refuses("--max-memory");
}

#[test]
fn quiet_patterns_are_independent_and_change_nothing() {
    let run = flipsolve("analyze 4x4 --quiet-patterns --json").run();
    let report: Value = serde_json::from_str(&run.exits(0).stdout).unwrap();
    assert_eq!([&report["rank"], &report["nullity"]], [&json!(12), &json!(4)]);
    assert_eq!(report["solvable_share"], "1/16");
    let patterns: Vec<Vec<String>> =
        serde_json::from_value(report["quiet_patterns"].clone()).unwrap();
    let (puzzle, dark) = (Puzzle::grid(4, 4, Move::Plus).build().unwrap(), Board::dark(4, 4));
    for rows in &patterns {
        assert_eq!(puzzle.press(&dark, &rows.join("\n").parse().unwrap()).unwrap(), dark);
    }
    let basis: Vec<_> = patterns.iter().map(|rows| rows.concat()).collect();
    assert_eq!(basis.join("\n").parse::<gf2::BitMatrix>().unwrap().rank(), 4);
}

#[test]
fn generated_boards_are_solved_in_the_presses_asked_for() {
    for (rules, presses) in [("", 11), ("--wrap", 5), ("--move knight", 6)] {
        let made = flipsolve(&format!("generate 5x5 --count 30 --presses {presses} {rules}")).run();
        let solved = flipsolve(&format!("solve --batch --json {rules}")).stdin(&made.stdout).run();
        let counted = solved.exits(0).stdout.matches(&format!("\"count\":{presses},")).count();
        assert_eq!(counted, 30, "{made:#?}");
    }
    let made = flipsolve("generate 4x4 --count 100 --seed 1").run();
    flipsolve("solve --batch").stdin(made.stdout).run().exits(0).says("100 solved");
}

#[test]
fn a_seed_repeats_a_run() {
    let pinned = ".....\n#....\n##...\n###..\n#..#.\n".replace('.', "0").replace('#', "1");
    flipsolve("generate 5x5 --presses 3 --seed 4").run().answers(&pinned);
    let first = flipsolve("generate 9x9 --count 3").run();
    let seed = first.stderr.split('`').nth(1).unwrap();
    flipsolve(&format!("generate 9x9 --count 3 {seed}")).run().answers(&first.stdout);
    assert_ne!(flipsolve("generate 9x9 --count 3").run().stdout, first.stdout);
}

#[test]
fn boards_that_cannot_be_made_are_refused() {
    flipsolve("generate 5x5 --presses 16").run().refuses("no board needs 16 presses");
    flipsolve("generate 1000000x1000000").run().refuses("--max-memory");
}

#[test]
fn a_pack_that_runs_out_prints_nothing() {
    let ninth = flipsolve("generate 3x3 --presses 1 --distinct --count 9 --seed 1").run();
    let boards: HashSet<_> = ninth.exits(0).stdout.split("\n\n").map(str::trim).collect();
    assert_eq!(boards.len(), 9);
    flipsolve("generate 3x3 --presses 1 --distinct --count 10").run().refuses("ran out after 9");
}

#[test]
fn seeds_give_the_boards_of_the_first_release() {
    for (request, checksum) in [
        ("9x9 --presses 33", 815_721_175),
        ("19x19 --presses 60", 3_950_783_593),
        ("39x39 --presses 40", 1_202_195_772),
        ("20x20 --move square --presses 12", 4_064_833_823),
        ("9x9 --move lines --presses 5", 3_294_766_817),
    ] {
        let boards = checksum_of(&format!("generate {request} --count 3 --seed 1"));
        assert_eq!(boards, checksum, "{request}");
    }
}

#[test]
fn seeds_keep_their_graded_levels_and_their_inputs_for_a_judge() {
    for (args, checksum) in [
        ("generate 5x5 --presses 3..9 --count 3 --seed 1", 562_181_253),
        ("generate 5x5 --presses 10 --unique --count 3 --seed 1", 1_434_576_165),
        ("generate 3x3 --presses 1 --distinct --count 3 --seed 1", 2_061_801_356),
        ("generate --shape _11_/1111/_11_ --presses 2 --count 3 --seed 1", 2_465_662_506),
        ("generate 5x5 --move hex --inside --count 3 --seed 1", 1_603_223_588),
        ("judge boj1285 --random --seed 1", 3_121_821_587),
        ("judge boj2582 --random --seed 1", 214_924_336),
        ("judge cf662c --random --seed 1", 3_471_264_327),
        ("judge boj1080 --random --seed 1", 2_002_043_235),
        ("judge boj1034 --random --seed 1", 2_877_481_018),
        ("judge boj1704 --random --seed 1", 665_440_366),
        ("judge poj3279 --random --seed 1", 665_440_366),
        ("judge boj14939 --random --seed 1", 378_487_216),
        ("judge boj14927 --random --seed 1", 1_578_995_559),
        ("judge boj2138 --random --seed 1", 3_816_613_064),
        ("judge poj1222 --random --seed 1", 3_225_364_458),
        ("judge poj1753 --random --seed 1", 717_204_917),
        ("judge poj1830 --random --seed 1", 4_114_773_463),
        ("judge usaco-lights --random --seed 1", 4_147_689_197),
        ("judge aoc2025-10 --random --seed 1", 586_567_077),
        ("judge lc-product --random --seed 1", 3_094_260_527),
        ("judge lc-det --random --seed 1", 2_917_928_664),
        ("judge lc-rank --random --seed 1", 2_911_565_639),
        ("judge lc-inverse --random --seed 1", 2_917_928_664),
        ("judge lc-system --random --seed 1", 28_555_264),
    ] {
        assert_eq!(checksum_of(args), checksum, "{args}");
    }
}

fn checksum_of(args: &str) -> u32 {
    let add = |sum: u32, byte: u8| sum.wrapping_mul(31).wrapping_add(byte.into());
    flipsolve(args).run().exits(0).stdout.bytes().fold(0, add)
}
