//! `--graph` and `--buttons`: games whose lights and buttons have names.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Run, flipsolve};

const PATH: &str = "a b\nb c\n";
const WIRING: &str = "red: a b\nblue: b c\nboth: a c\n";

fn on(kind: &str, rules: &str, args: &str) -> Run {
    flipsolve(&format!("{args} --{kind}")).file(rules).run()
}

fn parsed(run: &Run) -> Value {
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
fn presses_are_names_in_order_of_first_appearance() {
    on("graph", PATH, "solve").answers("b\n");
    on("graph", PATH, "solve --lit a,b").answers("a\n");
    on("graph", "c b\nb a\n", "solve --lit a,c").answers("c\na\n");
    on("graph", "c b\nb a\n", "solve --lit a,c --hint").answers("c\n");
    on("graph", PATH, "solve --lit a --target a,b,c").answers("c\n");
    on("graph", PATH, "solve --lit=").answers("").says("0 presses");
    on("buttons", WIRING, "solve --lit a,c").answers("both\n");
    on("buttons", WIRING, "solve --lit a,c --locked both").answers("red\nblue\n");
    on("buttons", WIRING, "solve --lit a --ignore b").answers("red\n");
    let priced =
        flipsolve("solve --lit a,c --json --buttons").file(WIRING).arg("--costs").file("both 3\n");
    let answer = parsed(&priced.run());
    assert_eq!([&answer["presses"], &answer["cost"]], [&json!(["red", "blue"]), &json!(2)]);
}

#[test]
fn a_witness_names_lights() {
    assert_eq!(
        parsed(on("buttons", WIRING, "solve --json").exits(1))["witness"],
        json!(["a", "b", "c"])
    );
    on("buttons", WIRING, "solve").exits(1).prints("").says("a,b,c\n").says("these 3 lights");
}

#[test]
fn unknown_names_and_directed_graphs_are_refused() {
    on("graph", PATH, "solve --lit a,zed").refuses("--lit, line 1, column 3").says("`zed`");
    on("buttons", WIRING, "solve --locked a").refuses("the name of a button");
    on("graph", "digraph {\n a -> b }", "solve").refuses("line 1, column 1").says("directed");
    on("graph", PATH, "solve --image out.png").refuses(".svg");
}

#[test]
fn generated_lines_are_what_a_batch_reads() {
    let ring = "a b\nb \"c, d\"\n\"c, d\" e\ne f\nf a\n";
    let made = on("graph", ring, "generate --presses 0..5 --seed 1");
    let solved =
        flipsolve("solve --batch --json --graph").file(ring).stdin(&made.exits(0).stdout).run();
    let count = |line| serde_json::from_str::<Value>(line).unwrap()["count"].clone();
    assert_eq!(solved.exits(0).stdout.lines().map(count).collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5]);

    let report = parsed(&on("buttons", WIRING, "analyze --quiet-patterns --json"));
    assert_eq!(
        [&report["rank"], &report["quiet_patterns"]],
        [&json!(2), &json!([["red", "blue", "both"]])]
    );
}

#[test]
fn names_stay_text() {
    let name = "</text><script>&\u{1b}[2J\\👩‍🔧";
    let (folder, graph) =
        (tempfile::TempDir::new().unwrap(), format!("a \"{name}\"\n\"{name}\" c\n"));
    assert_eq!(parsed(&on("graph", &graph, "solve --json"))["presses"], json!([name]));
    let image = folder.path().join("out.svg");
    let run = flipsolve("solve --graph").file(&graph).arg("--image").arg(&image).run();
    run.answers("</text><script>&\\u{1b}[2J\\👩‍🔧\n");
    let svg = fs::read_to_string(image).unwrap();
    assert!(svg.contains(">&lt;/text&gt;&lt;script&gt;&amp;\\u{1b}[2J\\👩‍🔧</text>"), "{svg}");
}

#[test]
#[cfg(unix)]
fn a_board_that_waits_on_standard_input_is_not_ignored() {
    let solve = |redirect: &str, args: &str| {
        let lit = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&lit, "a b\n").unwrap();
        let run = flipsolve(args).after(redirect).env("LIT", lit.path().to_str().unwrap());
        run.file("a b\nb c\n").run()
    };
    solve("exec <$LIT", "solve --graph").refuses("give `-` as FILE");
    solve("exec <$LIT", "solve - --graph").answers("a\n");
    solve("exec <$LIT", "solve --lit a,b,c --graph").answers("b\n");
    solve("exec </dev/null", "solve --json --graph").exits(0).says("the all-lit board");
}
