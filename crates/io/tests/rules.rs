//! The readers of graphs, buttons, names, costs and masks.

use std::collections::BTreeSet;

use fastrand::Rng;
use flipsolve_io::{Error, Input, Level, Mask, Names, Network};
use gf2::MemoryLimit;
use puzzles::Board;

fn input(text: &(impl AsRef<[u8]> + ?Sized)) -> Input<'_> {
    Input::new("input", text.as_ref())
}

fn all(names: &Names) -> Vec<String> {
    names.of(&Board::lit(1, names.count())).map(str::to_owned).collect()
}

/// Each button with a light that it toggles, found by pressing it.
fn toggles(network: &Network) -> BTreeSet<(String, String)> {
    let (puzzle, buttons) = (network.builder().build().unwrap(), all(network.buttons()));
    let mut pairs = BTreeSet::new();
    for (index, button) in buttons.iter().enumerate() {
        let press = Board::from_fn(1, buttons.len(), |_, col| col == index);
        let lit = puzzle.press(&Board::dark(1, network.lights().count()), &press).unwrap();
        pairs.extend(network.lights().of(&lit).map(|light| (button.clone(), light.to_owned())));
    }
    pairs
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(
    result: Result<T, Error>,
    place: (usize, usize),
    words: &str,
) {
    let error = result.unwrap_err();
    assert_eq!(error.place().map(|place| (place.line, place.column)), Some(place), "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

const NAMES: [&str; 12] =
    ["a", "B2", "17", "Zoë", "New York", "x,y", "say \"hi\"", "node", "#1", "it's", "k: v", "-"];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// The name as a spreadsheet writes it.
fn written(rng: &mut Rng, name: &str) -> String {
    let is_bare = name.chars().all(char::is_alphanumeric) && rng.bool();
    if is_bare { name.to_owned() } else { format!("\"{}\"", name.replace('"', "\"\"")) }
}

#[test]
fn a_graph_is_the_same_in_any_dress() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..300 {
        let edges: Vec<_> =
            (0..rng.usize(1..9)).map(|_| [(); 2].map(|()| pick(rng, &NAMES))).collect();
        let mut list = pick(rng, &["", "# edges\n", "source,target\n", "\u{feff}"]).to_owned();
        let mut dot =
            pick(rng, &["graph{", "/* c */ strict Graph \"g\" {\nnode [a=b];", "graph g {x=1"])
                .to_owned();
        for edge in &edges {
            let gap = pick(rng, &[" ", ",", "\t", " ; ", " -- "]);
            list += &edge.map(|name| written(rng, name)).join(gap);
            list += pick(rng, &["\n", "\r\n", " \n\n", " # so\n", " {}\n"]);
            dot += &format!(
                " {}",
                edge.map(|name| format!("\"{}\"", name.replace('"', "\\\""))).join("--")
            );
            dot += pick(rng, &["", ";", ":n\n", " [label=<<b>--</b>>, w=-1.5] // so\n"]);
        }
        // A first edge that meets no other may pass for a heading.
        let is_alone = !edges[1..].concat().contains(&edges[0][0]);
        let graph = input(&list).assume_clean(is_alone).graph().unwrap();
        assert_eq!(graph, input(&(dot + "}")).graph().unwrap(), "{list}");
        let pairs = edges.iter().flat_map(|&[a, b]| [(a, a), (a, b), (b, a), (b, b)]);
        assert_eq!(toggles(&graph), pairs.map(|(a, b)| (a.to_owned(), b.to_owned())).collect());
        let mut seen = BTreeSet::new();
        let firsts: Vec<_> = edges.concat().into_iter().filter(|&name| seen.insert(name)).collect();
        assert_eq!(all(graph.lights()), firsts);
    }
}

#[test]
fn graphs_as_tools_write_them() {
    let path = input("a b\nb c\n").graph().unwrap();
    for text in [
        "a b {'weight': 3, 'kind': 'x y'}\nb c {}\n",
        ",source,target,weight\n0,a,b,1.5\n1,b,c,2\n",
        "sep=;\nMy graph\n\nFrom;To\na;b\nb;c\n",
        "```dot\ngraph { a -- b -- c }\n```",
        "graph { a; subgraph s { b } -- { a, c } }",
    ] {
        assert_eq!(input(text).graph().unwrap(), path, "{text}");
    }
    assert_eq!(
        all(input("New York,Los Angeles\n").graph().unwrap().lights()),
        ["New York", "Los Angeles"]
    );
    assert_eq!(all(input("graph node\n").graph().unwrap().lights()), ["graph", "node"]);
    for (text, nodes) in
        [("node1 node2\nnode3 node4\n", 4), ("source,target\nsource,a\n", 3), ("from to\n", 2)]
    {
        assert_eq!(input(text).graph().unwrap().lights().count(), nodes, "{text}");
    }
}

#[test]
fn bad_graphs_are_refused_at_their_place() {
    for (text, place, words) in [
        ("a b\nb c d\n", (2, 5), "two node names"),
        ("a b\nc\n", (2, 2), "second node name"),
        ("a -> b\n", (1, 3), "directed"),
        ("a \"b\n", (1, 3), "quotes"),
        ("", (1, 1), "end of the input"),
        ("\ndigraph { a -> b }", (2, 1), "directed"),
        ("graph {\n a -> b }", (2, 4), "directed"),
        ("(0, 1)\n(1, 2)\n", (1, 1), "stray bracket"),
        ("[0 1]\n", (1, 1), "stray bracket"),
        ("a: b\nb: c\n", (1, 1), "list of buttons"),
        ("graph my-graph { a -- b }", (1, 16), "DOT starts"),
        ("New York,\na,b\n", (1, 10), "second node name"),
        ("source,target,type\na,b,directed\n", (2, 5), "directed"),
        ("graph { a -- }", (1, 14), "node name"),
        ("graph { a-1 -- b }", (1, 10), "node name"),
        ("graph { \"a -- b }", (1, 9), "never closed"),
        ("graph { a } graph { b }", (1, 13), "one graph"),
        (&format!("graph {}", "{".repeat(9999)), (1, 108), "nested"),
    ] {
        assert_refused(input(text).graph(), place, words);
    }
    assert_refused(input(b"a Zo\xeb\n").graph(), (1, 5), "UTF-8");
    let side: String = (0..2000).map(|node| format!(" n{node}")).collect();
    let complete = format!("graph {{ {{{side}}} -- {{{side}}} }}");
    assert_refused(
        input(&complete).memory_limit(MemoryLimit::bytes(8 << 20)).graph(),
        (1, 1),
        "memory",
    );
}

#[test]
fn buttons_names_and_their_costs_read_back() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..300 {
        let (mut wiring, mut prices) = (String::new(), String::new());
        let (mut pairs, mut costs, mut buttons) = (BTreeSet::new(), Vec::new(), NAMES);
        rng.shuffle(&mut buttons);
        for button in &buttons[..rng.usize(1..6)] {
            let lights: Vec<_> = (0..rng.usize(1..5)).map(|_| pick(rng, &NAMES)).collect();
            pairs.extend(lights.iter().map(|light| (button.to_string(), light.to_string())));
            let lights: Vec<_> = lights.iter().map(|light| written(rng, light)).collect();
            let (colon, gap) = (pick(rng, &[":", ": ", " :\t"]), pick(rng, &[" ", ", ", "\t"]));
            wiring += &format!("{}{colon}{}\n", written(rng, button), lights.join(gap));
            let cost = rng.bool().then(|| rng.u32(..));
            prices.extend(cost.map(|cost| {
                format!("{}{}{cost}\n", written(rng, button), pick(rng, &[" ", ",", " = "]))
            }));
            costs.push(cost.unwrap_or(1));
        }
        let network = input(&wiring).buttons().unwrap();
        assert_eq!(toggles(&network), pairs, "{wiring}");
        let read = input(&prices).named_costs(network.buttons(), false);
        assert_eq!(
            read.ok().map(|it| it.sizes().to_vec()),
            Some(costs).filter(|_| !prices.is_empty()),
            "{prices}"
        );

        let lights = network.lights();
        let boards = [(); 3].map(|()| Board::from_fn(1, lights.count(), |_, _| rng.bool()));
        let pack = boards.each_ref().map(|board| lights.line(board)).join("\n");
        let read: Result<Vec<_>, _> = input(&pack).name_lists(lights).unwrap().collect();
        assert_eq!(read.unwrap(), boards, "{pack}");
    }
}

#[test]
fn bad_buttons_and_names_are_refused_at_their_place() {
    assert_refused(input("red: a\nblue a\n").buttons(), (2, 1), "colon");
    assert_refused(input("red: a\nred: b\n").buttons(), (2, 1), "no earlier line");
    assert_refused(input("red: a blue: b\n").buttons(), (1, 8), "line of its own");
    assert_refused(input("red: front door, hall\n").buttons(), (1, 6), "one light or several");
    assert_refused(input("red: [1, 2]\n").buttons(), (1, 6), "stray bracket");
    assert_refused(input("red: a #both ends\n").buttons(), (1, 8), "a light or a comment");
    assert_eq!(all(input("red: #1 f(x) # so\n").buttons().unwrap().lights()), ["#1", "f(x)"]);
    let network = input("big red: a b\n12:30: b\n").buttons().unwrap();
    let buttons = network.buttons();
    assert_eq!(
        input("Prices\nof the stage\nname,cost\nbig red: 7\n")
            .named_costs(buttons, false)
            .unwrap()
            .sizes(),
        [7, 1]
    );
    assert_refused(input("12:30,Big red").names(buttons), (1, 7), "there is a button `big red`");
    assert_refused(input("blue 1\n").named_costs(buttons, false), (1, 1), "name of a button");
    assert_refused(
        input("12:30 1\n12:30 2\n").named_costs(buttons, false),
        (2, 1),
        "no earlier line",
    );
    assert_refused(input("12:30 -1\n").named_costs(buttons, false), (1, 7), "0 or more");
}

#[test]
fn costs_and_masks_fit_their_board_in_any_dress() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..300 {
        let (nrows, ncols) = (rng.usize(1..5), rng.usize(2..6));
        let holes = Board::from_fn(nrows, ncols, |_, col| col > 0 && rng.u8(..4) == 0);
        let costs: Vec<_> =
            holes.cells().iter().map(|is_hole| if is_hole { 0 } else { rng.u32(..) }).collect();
        let (gap, hole) = (pick(rng, &[" ", ",", ";", "\t", ", "]), pick(rng, &["_", "9", ""]));
        let mut text = pick(rng, &["", "Costs of level 1\n", "# 1 2\n"]).to_owned();
        for (row, costs) in costs.chunks(ncols).enumerate() {
            let entry = |col: usize| {
                if holes.get(row, col) { hole.to_owned() } else { costs[col].to_string() }
            };
            text +=
                &((0..ncols).map(entry).collect::<Vec<_>>().join(gap) + pick(rng, &["\n", "\r\n"]));
        }
        let table = input(&text).costs().unwrap();
        assert_eq!(table.for_board(nrows, ncols, Some(&holes)).unwrap(), costs, "{text}");
        assert!(
            table.for_board(nrows + 1, ncols, None).is_err()
                && table.for_board(nrows, ncols + 1, None).is_err()
        );

        let mask = Mask::from_rows("input", &holes.to_string().replace('\n', "/")).unwrap();
        assert_eq!(mask, input(&holes.to_string()).mask().unwrap());
        assert_eq!(mask.for_board(nrows, ncols).unwrap(), &holes);
        assert!(mask.for_board(nrows + 1, ncols).is_err());
    }
}

#[test]
fn bad_costs_are_refused_at_their_place() {
    let fitted = |text| input(text).costs()?.for_board(2, 2, None);
    assert_eq!(fitted("[[3.0e+00 0]\n [4294967295 1.]]").unwrap(), [3, 0, u32::MAX, 1]);
    assert_refused(fitted("1 2\n3 4294967296\n"), (2, 3), "4294967295");
    assert_eq!(fitted("1 2\n3 4.5\n").unwrap(), [10, 20, 30, 45]);
    assert_refused(fitted("1 2\n3 -4\n"), (2, 3), "`-4`");
    assert_refused(fitted("#REF!,2\n3,4\n"), (1, 1), "`#REF!`");
    assert_refused(fitted("l 2\n3 4\n"), (1, 1), "`l`");
    assert_refused(fitted("1 2\n\n3\n"), (3, 1), "expected 2 costs");
    assert_refused(fitted("1 2\n3 4\n5 6\n"), (3, 1), "expected 2 rows");
    assert_refused(fitted("1 2\n3 _\n"), (2, 1), "no hole");
    assert_refused(Level::from_rows("input", "first/11", None), (1, 1), "`first`");
}

#[test]
fn no_soup_of_tokens_makes_a_reader_panic() {
    let tokens = "graph |{|}|[|]|--|->|a|b|1|-|\"|'|“|\\|:|,| |\n|#|/*|*/|//|<|>|+|=|é|_|\u{1b}|subgraph|;|：";
    let (tokens, rng): (Vec<_>, _) = (tokens.split('|').collect(), &mut Rng::with_seed(4));
    let path = input("a b\n").graph().unwrap();
    for _ in 0..5000 {
        let mut text = pick(rng, &["", "graph {"]).as_bytes().to_vec();
        (0..rng.usize(..12)).for_each(|_| text.extend(pick(rng, &tokens).bytes()));
        text.extend((rng.u8(..10) == 0).then_some(0xe9));
        let errors = [
            input(&text).graph().err(),
            input(&text).buttons().err(),
            input(&text).names(path.lights()).err(),
            input(&text).named_costs(path.lights(), false).err(),
            input(&text).costs().and_then(|table| table.for_unknowns(2)).err(),
        ];
        assert!(errors.iter().flatten().all(|error| !error.to_string().contains(char::is_control)));
    }
}

#[test]
fn a_line_of_costs_is_never_skipped_as_a_title() {
    let network = input("master: a b\nbig red: a\n").buttons().unwrap();
    for (text, place, words) in [
        ("", (1, 1), "`NAME COST`"),
        ("name,cost\n# none yet\n", (3, 1), "`NAME COST`"),
        ("master 250 ms\n", (1, 12), "the line to end after its cost"),
        ("name,cost,note\nbig red,250,dear\nmaster,1,\n", (2, 13), "the line to end"),
        ("cost,name\n250,master\n", (2, 1), "the name of a button"),
        ("MASTER=9 EUR\nbig red 2\n", (1, 1), "the name of a button"),
        ("Master: free\nbig red 2\n", (1, 1), "there is a button `master`"),
    ] {
        assert_refused(input(text).named_costs(network.buttons(), false), place, words);
    }
    assert_eq!(
        input("").assume_clean(true).named_costs(network.buttons(), false).unwrap().sizes(),
        [1, 1]
    );
}

#[test]
fn a_heading_of_any_words_does_not_pass_for_an_edge() {
    let path = input("1 2\n2 3\n").graph().unwrap();
    for text in ["u,v\n1,2\n2,3\n", "My own graph\n1 2\n2 3\n", "1 2,\n2 3,\n"] {
        assert_eq!(input(text).graph().unwrap(), path, "{text}");
    }
    for (first, rest) in [
        ("3 2", "1 2\n1 3\n"),
        ("3,2", "a,b\nb,c\n"),
        ("u,v", "a,b\nb,c\n"),
        ("0,1", "Anna,Ben\nBen,Carl\n"),
        ("Level 1", "1 2\n2 3\n"),
        ("My graph", "a b\nb c\n"),
    ] {
        assert_refused(input(&format!("{first}\n{rest}")).graph(), (1, 1), "could be an edge");
        assert_eq!(
            input(&format!("#{first}\n{rest}")).graph().unwrap(),
            input(rest).graph().unwrap()
        );
        let quoted = format!("\"{}\"\n{rest}", first.replace([' ', ','], "\",\""));
        let plain = format!("{first}\n{rest}");
        let as_edge = input(&plain).assume_clean(true).graph().unwrap();
        assert_eq!(input(&quoted).graph().unwrap(), as_edge, "{first}");
        assert!(toggles(&as_edge).len() > toggles(&input(rest).graph().unwrap()).len(), "{first}");
    }
    assert_refused(input("\"V1\",\"V2\"\n\"a\",\"b\"\n").graph(), (1, 1), "a heading");
    for text in ["\"Person\",\"Friend\"\n\"Ann\",\"Bob\"\n", "Person\tFriend\nAnn\tBob\n"] {
        assert_refused(input(text).graph(), (1, 1), "a heading");
    }
    assert_refused(input("a,b\nsource,target\nb,c\n").graph(), (1, 1), "where titles are");
    assert_refused(input("a #1\n#1 b\n").graph(), (2, 1), "a comment or an edge");
    assert_refused(input("a: x\n#1: x y\n").buttons(), (2, 1), "a comment or a button");
    for text in ["a b\nc d\n", "1\t2\n3\t4\n", "a,b\n#a,d\nb,c\nc,d\n"] {
        assert_eq!(input(text).graph().unwrap().lights().count(), 4, "{text}");
    }
}

#[test]
fn costs_stay_in_their_columns() {
    let fitted = |text| input(text).costs()?.for_board(2, 2, None);
    for text in ["[[1, 2], [3, 4]]", ",1,,2\n,3,,4\n", "[[1,2],\n [3,4]]"] {
        assert_eq!(fitted(text).unwrap(), [1, 2, 3, 4], "{text}");
    }
    assert_refused(fitted("1,,2\n,3,4\n"), (2, 1), "empty field");
    let beside_hole =
        |text| input(text).costs()?.for_board(2, 3, Some(&"000\n100".parse().unwrap()));
    assert_eq!(beside_hole("1,2,3\n,5,6\n").unwrap(), [1, 2, 3, 0, 5, 6]);
    assert_refused(beside_hole("1,2,3\n4,,6\n"), (2, 1), "empty field");
}
