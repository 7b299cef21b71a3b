//! Random inputs, and the moves and explanations of their answers.

use flipsolve_io::judge::{Instance, Problem, Trial};
use flipsolve_io::{Input, Writer};
use gf2::{BitMatrix, Search};
use puzzles::Method;
use serde_json::Value;

const GAMES: [&str; 5] = ["boj1285", "cf662c", "boj1080", "boj1034", "boj1704"];

fn read(problem: &Problem, text: &str) -> Instance {
    let input = Input::new("random", text.as_bytes()).on_note(|note| panic!("{note}"));
    problem.read(input).unwrap_or_else(|error| panic!("{}: {error}\n{text}", problem.name()))
}

#[test]
fn random_inputs_are_valid_and_have_answers_of_both_kinds() {
    for problem in Problem::all() {
        let no_solution = match problem.name() {
            "boj1080" | "boj14927" | "boj2138" | "lc-inverse" | "lc-system" => Some("-1"),
            "boj1704" | "poj3279" => Some("IMPOSSIBLE"),
            "boj1034" | "lc-det" => Some("0"),
            "poj1753" => Some("Impossible"),
            "poj1830" => Some("Oh,it's impossible~!!"),
            _ => None,
        };
        for max_size in [1, 2, 4, 8, 18] {
            let mut unsolvable = 0;
            for seed in 0..50 {
                let text = problem.random_input(seed, max_size);
                let mut sizes =
                    text.lines().next().unwrap().split(' ').flat_map(str::parse::<usize>);
                assert!(sizes.all(|size| size <= max_size), "{text}");
                let instance = read(problem, &text);
                assert!(instance.is_official() || problem.name() == "aoc2025-10", "{text}");
                let answer = instance.solve(Method::Auto, &Search::new()).unwrap().to_string();
                unsolvable += usize::from(answer.lines().any(|line| Some(line) == no_solution));
            }
            let has_both = no_solution.is_some() && max_size >= 4;
            assert!(
                !has_both || (5..=45).contains(&unsolvable),
                "{}: {unsolvable}",
                problem.name()
            );
        }
    }
}

/// A game as its statement gives it, read without the crate's help.
struct Game {
    name: &'static str,
    cells: Vec<Vec<bool>>,
    goal: Vec<Vec<bool>>,
    toggles: usize,
}

impl Game {
    fn new(name: &'static str, text: &str) -> Self {
        let lines = Vec::from_iter(text.lines());
        let nrows: usize = lines[0].split(' ').next().unwrap().parse().unwrap();
        let row = |line: &&str| line.replace(' ', "").chars().map(|c| "1T".contains(c)).collect();
        let mut cells: Vec<Vec<bool>> = lines[1..].iter().map(row).collect();
        let goal = cells.split_off(nrows);
        Self { name, cells, goal, toggles: lines[lines.len() - 1].parse().unwrap_or(0) }
    }

    /// Whether the move with this row and column, counted from 1, toggles a cell.
    fn toggles(&self, (row, col): (Option<usize>, Option<usize>), r: usize, c: usize) -> bool {
        match (self.name, row, col) {
            ("boj1080", Some(row), Some(col)) => {
                assert!(row + 2 <= self.cells.len() && col + 2 <= self.cells[0].len());
                (row..row + 3).contains(&r) && (col..col + 3).contains(&c)
            }
            ("boj1704", Some(row), Some(col)) => row.abs_diff(r) + col.abs_diff(c) <= 1,
            ("boj1285" | "cf662c", Some(row), None) => row == r,
            ("boj1285" | "cf662c" | "boj1034", None, Some(col)) => col == c,
            other => panic!("{other:?} is no move"),
        }
    }

    fn replay(&self, moves: &[Value], answer: &str) {
        let mut after = self.cells.clone();
        for step in moves {
            let [row, col] = ["row", "col"].map(|key| step[key].as_u64().map(|n| n as usize));
            for (r, cells) in (1..).zip(&mut after) {
                (1..).zip(cells).for_each(|(c, cell)| *cell ^= self.toggles((row, col), r, c));
            }
        }
        let lit = after.iter().flatten().filter(|&&cell| cell).count();
        match self.name {
            "boj1080" => assert!(after == self.goal && answer == moves.len().to_string()),
            "boj1704" => assert!(lit == 0 && answer.matches('1').count() == moves.len()),
            "boj1034" => {
                let full = after.iter().filter(|row| row.iter().all(|&cell| cell));
                assert_eq!(full.count().to_string(), answer);
                assert_eq!((self.toggles - moves.len()) % 2, 0);
            }
            _ => assert_eq!(lit.to_string(), answer),
        }
    }
}

#[test]
fn every_move_list_replays_to_its_answer() {
    for (name, seed) in GAMES.into_iter().flat_map(|name| (0..100).map(move |seed| (name, seed))) {
        let problem = Problem::named(name).unwrap();
        let text = problem.random_input(seed, 12);
        let (instance, search) = (read(problem, &text), Search::new());
        let plain = instance.clone().solve(Method::Auto, &search).unwrap().to_string();
        for method in [Method::Elimination, Method::Enumeration] {
            let mut out = Writer::new(Vec::new());
            instance
                .clone()
                .solve_with_moves(method, &search)
                .unwrap()
                .write_json(&mut out)
                .unwrap();
            let json: Value = serde_json::from_slice(&out.into_inner().unwrap()).unwrap();
            assert_eq!(json["answer"], plain);
            match json["moves"].as_array() {
                Some(moves) => Game::new(name, &text).replay(moves, &plain),
                None => assert!(["-1", "IMPOSSIBLE"].contains(&&*plain), "{text}"),
            }
        }
    }
}

/// The matrix that a page draws, with its `x` if it has one, and its `b`.
fn drawn_system(page: &str) -> Option<(BitMatrix, Option<gf2::BitVec>, gf2::BitVec)> {
    let mut lines =
        page.lines().skip_while(|line| !(line.starts_with("x ") && line.contains("| b")));
    let head = lines.next()?;
    let bar = head.find('|').unwrap();
    let digits = |text: &str| text.replace(' ', "").replace('.', "0");
    let rows = lines.skip(1).take_while(|line| line.chars().nth(bar) == Some('|'));
    let (a, b): (Vec<_>, String) =
        rows.map(|row| (digits(&row[2..bar]), digits(&row[bar + 2..][..1]))).unzip();
    Some((a.join("\n").parse().unwrap(), digits(&head[2..bar]).parse().ok(), b.parse().unwrap()))
}

#[test]
fn an_explanation_fits_the_width_and_its_system_is_true() {
    for name in GAMES.into_iter().chain(["boj14939", "boj14927", "boj2138", "poj1222", "poj1753"]) {
        let (problem, mut drawn) = (Problem::named(name).unwrap(), 0);
        for seed in 0..60 {
            let max_size = if seed < 50 || !["boj1080", "boj1034"].contains(&name) {
                1 + seed % 9
            } else {
                50
            };
            let instance = read(problem, &problem.random_input(seed, max_size as usize));
            let trials = [Method::Elimination, Method::Enumeration]
                .map(|method| Trial::run(&instance, method, &Search::new()));
            let page = instance.explain(&trials).unwrap();
            assert!(page.lines().all(|line| line.chars().count() < 80), "{page}");
            assert!(page.ends_with("The two methods agree."), "{page}");

            let Some((a, x, b)) = drawn_system(&page) else { continue };
            drawn += 1;
            let (nrows, ncols, rank) = (a.nrows(), a.ncols(), a.rank());
            let facts =
                format!("A is {nrows}x{ncols}, with rank {rank} and nullity {}.", ncols - rank);
            assert!(page.replace('\n', " ").contains(&facts), "{page}");
            match x {
                Some(x) if page.starts_with("Coins") => {
                    let tails = (&a * &x).distance(&b);
                    assert!(page.contains(&format!("the fewest is {tails} tail")), "{page}");
                }
                Some(x) => assert_eq!(&a * &x, b, "{page}"),
                // A row of lamps may also have more dark ones than toggles.
                None => assert!(a.solve(&b).is_err() || page.contains("more than K"), "{page}"),
            }
        }
        assert!(drawn > 0 || ["boj14939", "poj1222"].contains(&name), "{name}");
    }
}

#[test]
fn a_narrow_explanation_keeps_each_verdict_by_its_row_and_has_a_key() {
    let lamps = read(Problem::named("boj1034").unwrap(), "3 2\n01\n00\n11\n1\n");
    let trials = [Method::Elimination, Method::Enumeration]
        .map(|method| Trial::run(&lamps, method, &Search::new()));
    let page = lamps.explain_in(30, &trials).unwrap();
    let rows =
        "1: 0 1  1 dark: can be lit\n2: 0 0  2 dark: more than K\n3: 1 1  0 dark: wrong parity";
    assert!(page.contains(rows), "{page}");
    assert!(page.replace('\n', " ").contains("| marks a toggled column"), "{page}");
}

#[test]
fn either_colour_is_explained_for_the_nearer_one() {
    let explained = |text| {
        let instance = read(Problem::named("poj1753").unwrap(), text);
        let trials = [Method::Elimination, Method::Enumeration]
            .map(|method| Trial::run(&instance, method, &Search::new()));
        instance.explain(&trials).unwrap()
    };
    let to_black = explained("wwbb\nwbbb\nbbbb\nbbbb");
    assert!(to_black.starts_with("To all black, 4x4: the fewest is 1 press."), "{to_black}");
    let to_white = explained("wwbb\nwwwb\nwwww\nwwww");
    assert!(to_white.starts_with("To all white, 4x4: the fewest is 1 press."), "{to_white}");
    assert!(to_white.contains("(row,column): (1,4)."), "{to_white}");
}

#[test]
fn test_inputs_are_valid_and_reach_both_ends_of_the_judge_s_sizes() {
    for (name, least, greatest) in [
        ("boj1285", "1", "20"),
        ("boj2582", "3", "32"),
        ("boj1080", "1 1", "50 50"),
        ("boj1034", "1 1", "50 50"),
        ("boj1704", "1 1", "15 15"),
        ("boj14927", "2", "18"),
        ("boj2138", "2", "100000"),
        ("poj1222", "1", "100"),
        ("poj1830", "1", "100"),
        ("usaco-lights", "2 1", "35 595"),
    ] {
        let problem = Problem::named(name).unwrap();
        let inputs = Vec::from_iter(problem.test_inputs(1, 40));
        assert_eq!(inputs.len(), 40);
        assert!(inputs.iter().all(|text| read(problem, text).is_official()), "{name}");
        let sizes = |text: &str| text.lines().next().unwrap().to_owned();
        assert_eq!([sizes(&inputs[0]), sizes(&inputs[39])], [least, greatest]);
        assert_eq!(sizes(&problem.test_inputs(1, 1).next().unwrap()), greatest);
    }
    for problem in Problem::all() {
        for input in problem.test_inputs(2, 200).take(60) {
            let case = problem.case(input, &Search::new()).unwrap();
            assert_eq!(case.check(&case.expected.replace('\n', " \r\n\n")), Ok(()));
            assert!(case.check(&format!("{} 0", case.expected)).is_err());
            assert!(case.check("").is_err());
        }
    }
}

#[test]
fn any_solution_and_any_basis_of_a_system_pass() {
    let system = Problem::named("lc-system").unwrap();
    let case = system.case("1 3\n111\n1\n".into(), &Search::new()).unwrap();
    let vectors = || (0..8_u32).map(|bits| (bits, format!("{bits:03b}")));
    for (x, first) in vectors() {
        for ((u, second), (v, third)) in
            vectors().flat_map(|u| vectors().map(move |v| (u.clone(), v)))
        {
            let is_null = |bits: u32| bits != 0 && bits.count_ones().is_multiple_of(2);
            let is_right = x.count_ones() % 2 == 1 && is_null(u) && is_null(v) && u != v;
            assert_eq!(case.check(&format!("2 {first} {second} {third}")).is_ok(), is_right);
        }
    }
    for output in ["-1", "1 100 110", "2 100 110", "2 100 110 0110", "2 100 110 0x1"] {
        assert!(case.check(output).is_err(), "{output}");
    }
}
