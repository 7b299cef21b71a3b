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
    for name in GAMES {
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
        assert!(drawn > 0, "{name}");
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
