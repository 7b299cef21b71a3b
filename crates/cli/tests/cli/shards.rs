//! `--shard` and `--merge`, for each command that takes them.

use gf2::shard::{Fingerprint, Shard};
use gf2::{BitMatrix, Search, Strategy};
use puzzles::{Board, Move, Puzzle};

use crate::harness::{Invocation, flipsolve};

/// Records of [`residues`], as the first release with shards wrote them. Every later one must merge them.
const SAMPLE: &str = include_str!("shards/format-1.jsonl");

/// The even quadratic-residue code of length 89.
fn residue_code() -> BitMatrix {
    BitMatrix::from_fn(89, 89, |row, col| (1..89).any(|root| (root * root + row) % 89 == col))
}

fn residues() -> Invocation {
    flipsolve("matrix distance --generator").file(residue_code().to_string())
}

/// Whether `records` name the component as this release does. If not, a merge does their work again. The
/// strategy is forced, since the search has become too quick to split by itself.
fn names_its_component<T>(
    records: &str,
    strategy: Strategy,
    search: impl Fn(&Search) -> T,
) -> bool {
    let (shard, options) =
        (Shard::new(1, 3).unwrap(), Search::new().strategy(strategy).weight_only());
    let record = shard.run(Fingerprint::default(), &options, search).1.unwrap();
    records.contains(&format!(r#""component":"{:016x}""#, u64::from(record.pieces[0].component)))
}

fn records(command: &dyn Fn() -> Invocation, count: usize) -> Vec<String> {
    let settings = ["--threads=1", "--backend=portable", "--max-memory=100M"];
    let record = |number: usize| {
        let run =
            command().arg(format!("--shard={number}/{count}")).arg(settings[number % 3]).run();
        assert_eq!(run.exits(0).stdout.lines().count(), 1);
        run.stdout
    };
    (1..=count).map(record).collect()
}

fn random_rows(nrows: usize, ncols: usize) -> String {
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut row = |_| String::from_iter((0..ncols).map(|_| rng.choice(['0', '1']).unwrap())) + "\n";
    (0..nrows).map(&mut row).collect()
}

#[test]
fn a_merge_prints_what_the_whole_search_does() {
    let commands: [&dyn Fn() -> Invocation; 7] = [
        &|| flipsolve("solve --size 39x39 --json"),
        &|| flipsolve("solve --board 10000/00000/00000/00000/00000"),
        &residues,
        &|| flipsolve("matrix distance").file(random_rows(20, 40)),
        &|| flipsolve("matrix distance").file("10\n01\n"),
        &|| flipsolve("matrix distance").file("1111\n").arg("--css").file("1111\n"),
        &|| flipsolve("matrix solve --min-weight --json").file(random_rows(40, 71)),
    ];
    for command in commands {
        let (whole, made) = (command().run(), records(command, 3));
        let merged =
            command().arg("--merge").file([2, 0, 1, 2].map(|at| &made[at][..]).concat()).run();
        merged.exits(whole.code.unwrap()).prints(&whole.stdout);
    }
}

#[test]
fn the_sample_of_format_1_is_merged() {
    assert_eq!(residues().arg("--merge=-").stdin(SAMPLE).run().answers("18\n").stderr, "");
    let distance = |options: &Search| residue_code().min_distance(options);
    assert!(names_its_component(SAMPLE, Strategy::BrouwerZimmermann, distance));
}

#[test]
fn the_first_release_s_records_of_a_greedy_walk_are_merged() {
    let records = include_str!("shards/greedy.jsonl");
    let merged = flipsolve("solve --json --size 27x27 --move lines --merge=-").stdin(records).run();
    assert!(merged.exits(0).stdout.contains(r#""count":27,"#));
    let puzzle = Puzzle::grid(27, 27, Move::Lines).build().unwrap();
    let fewest = |options: &Search| puzzle.fewest_presses(&Board::lit(27, 27), options);
    assert!(names_its_component(records, Strategy::GrayWalk, fewest));
}

#[test]
fn the_first_release_s_records_of_boards_are_merged_and_used() {
    for (board, records, count) in [
        ("126x126", include_str!("shards/join-lists.jsonl"), 7364),
        ("125x125", include_str!("shards/join-pairs.jsonl"), 7311),
    ] {
        let solve = || flipsolve(&format!("solve --json --size {board}"));
        let merged = solve().arg("--merge=-").stdin(records).run();
        assert!(merged.exits(0).stdout.contains(&format!(r#""count":{count},"#)), "{board}");
        // A merge does again whatever it does not find under its own fingerprints.
        let own = solve().arg("--shard=1/2").run().stdout;
        for key in [r#""component":"#, r#""block":"#] {
            let values =
                |line: &str| Vec::from_iter(line.split(key).skip(1).map(|it| it[..18].to_owned()));
            assert_eq!(values(&own), values(records.lines().next().unwrap()), "{board}");
        }
    }
}

#[test]
fn no_shard_needs_much_more_memory_than_the_whole_search_for_a_light_answer() {
    let board = flipsolve("generate 128x128 --presses 4800 --seed 1").run().stdout;
    let solve = || flipsolve("solve --json --max-memory 100M").file(&board);
    let shard = |number| solve().arg(format!("--shard={number}/3")).run().exits(0).stdout.clone();
    let merged = solve().arg("--merge=-").stdin(String::from_iter((1..=3).map(shard))).run();
    assert!(merged.exits(0).stdout.contains(r#""count":4800,"#));
}

#[test]
fn missing_and_damaged_shards_are_named_and_nothing_is_proven() {
    let commands: [&dyn Fn() -> Invocation; 2] = [&|| flipsolve("solve --size 5x5"), &residues];
    for command in commands {
        let made = records(command, 5);
        let file = [&made[2], &made[3][..40], "\n", &made[4]].concat();
        let run = command().arg("--json").arg("--merge").file(file).run();
        run.exits(3).says("missing: 1-2,4 of 5").says("damaged");
        assert!(run.stdout.contains(r#""optimal":false"#));
    }
    flipsolve("solve --size 5x5 --merge -").run().exits(3).says("no record");
}

#[test]
fn records_that_do_not_belong_are_refused() {
    let merge =
        |command: &str, records: &str| flipsolve(command).arg("--merge").file(records).run();
    merge("solve --size 5x5", SAMPLE).refuses("another problem");
    merge("solve --size 5x5", &SAMPLE.replacen(r#""format":1"#, r#""format":2"#, 1))
        .refuses("format 2");
    let [two, three] =
        [2, 3].map(|count| records(&|| flipsolve("solve --size 5x5"), count).concat());
    merge("solve --size 5x5", &(two + &three)).refuses("different numbers of shards");
}

#[test]
fn a_stopped_shard_prints_no_record() {
    let run = flipsolve("solve --size 159x159 --shard 1/2 --time-limit 0.05").run();
    run.exits(3).prints("").says("shard 1/2 is unfinished");
}

#[test]
fn flags_that_make_no_shard_are_refused() {
    for (command, words) in [
        ("solve --size 5x5 --shard 0/4", "from 1 to N"),
        ("solve --size 5x5 --shard 5/4", "from 1 to N"),
        ("solve --size 5x5 --shard 3", "such as 3/64"),
        ("solve --size 5x5 --shard 1/2 --merge x", "cannot be used with"),
        ("solve --size 5x5 --shard 1/2 --any", "cannot be used with"),
        ("solve --merge -", "cannot both be standard input"),
        ("matrix distance --merge -", "cannot both be standard input"),
        ("matrix distance --shard 1/2 --enough 3", "cannot be used with"),
        ("matrix solve --shard 1/2", "--min-weight"),
    ] {
        flipsolve(command).run().refuses(words);
    }
}
