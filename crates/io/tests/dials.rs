//! Boards of several states: reading them, and their pictures.

use flipsolve_io::{Input, Mark, Picture, States};
use puzzles::{Digits, Spec};

fn read(text: &str, states: &States) -> Result<String, String> {
    let level =
        Input::new("in", text.as_bytes()).dial_level(states).map_err(|it| it.to_string())?;
    Ok(level.digits.rows(level.holes.as_ref()).collect::<Vec<_>>().join("/"))
}

#[test]
fn a_board_reads_the_same_however_it_was_saved() {
    for text in [
        "01b\n2_0",
        "\u{feff}\r\n01B\r\n2_0\r\n\r\n",
        "01b/2_0",
        "0 1 11\n2 _ 0",
        "0,1,11,\n2,_,0,\n",
        "sep=;\n0;1;11\n2;_;0",
        "0\t1\tb\n2\t_\t0",
        "| 0 | 1 | 11 |\n| 2 | _ | 0 |",
        "[[0, 1, 11], [2, _, 0]]",
        "[\n\t[0, 1, 11],\n\t[2, _, 0],\n]",
        "[[ 0  1 11]\n [ 2  _  0]]",
        "[0 1 11; 2 _ 0]",
        "```\n01b\n2_0\n```",
    ] {
        assert_eq!(read(text, &States::digits(12).unwrap()).as_deref(), Ok("01b/2_0"), "{text}");
    }
    assert_eq!(read("⬆\u{fe0f}➡\n⬇⬆", &"⬆➡⬇".parse().unwrap()).as_deref(), Ok("01/20"));
    assert_eq!(read("n e\nS _", &"NESW".parse().unwrap()).as_deref(), Ok("01/2_"));
}

#[test]
fn what_could_be_misread_is_refused_at_its_place() {
    for (text, message) in [
        ("010\n030", "in:2:2: expected a state from 0 to 2, found `3`"),
        ("01\n012", "in:2:1: expected 2 cells as above, found 3"),
        ("0,,1\n0,,1", "in:1:4: the cell before this one is empty"),
        (",0,1", "in:1:2: the cell before"),
        ("0 1 2; 1 2 0", "one kind of separator"),
        ("\t1\t2\t0\n0\t1\t1\t", "in:2:1: this row starts in another column"),
        ("01 02", "found `01`"),
        ("0,1;2,0", "found `;`"),
        ("01\n\n20", "several boards"),
        ("[[0,1]],[[2,0]]", "after a list of rows"),
        ("[[0,1],[2,0]", "a closing bracket"),
        ("2 2\n0 1\n1 0", "the size of the board"),
        ("Level 1\n012", "if this line is a title"),
        ("", "a board"),
    ] {
        let error = read(text, &States::digits(3).unwrap()).unwrap_err();
        assert!(error.contains(message), "{text}: {error}");
    }
    let (twelve, counted) = (States::digits(12).unwrap(), "123".parse().unwrap());
    assert!(read("10 11\n10", &twelve).unwrap_err().contains("found 1"));
    assert!(read("2 2\n1 2\n3 1", &counted).unwrap_err().contains("the size of the board"));
    assert!(read("0 2", &twelve).is_ok());
    let mut pack = Input::new("in", &b"2\n\n01\n\n10"[..]).dial_levels(&twelve).unwrap();
    assert!(pack.next().unwrap().unwrap_err().to_string().starts_with("in:1:1: expected a board"));
    let titled = Input::new("in", &b"Level 1\n012"[..]).assume_clean(true);
    assert_eq!(titled.dial_level(&States::digits(3).unwrap()).unwrap().digits.cells(), [0, 1, 2]);
    assert!(["A", "ABA", "A,B"].iter().all(|symbols| symbols.parse::<States>().is_err()));
}

#[test]
fn names_take_states_and_read_back() {
    let network = Input::new("in", &b"x: a, b, \"c d\"\n"[..]).buttons().unwrap();
    let (names, states) = (network.lights(), States::digits(3).unwrap());
    let read = |text: &str| Input::new("in", text.as_bytes()).named_states(names, &states);
    for text in ["a=2,c d", "a = 2\nc d=1", "b=0 a=2, \"c d\""] {
        let board = read(text).unwrap();
        assert_eq!(board.cells(), [2, 0, 1], "{text}");
        assert_eq!(read(&names.line_of_states(&board)).unwrap(), board);
    }
    assert!(["a=3", "a=", "e=1", "a=1,a=2"].iter().all(|text| read(text).is_err()));
}

#[test]
fn a_picture_has_the_digit_of_each_state_and_press() {
    let spec = Spec { states: 3, ..Spec::new("1x3".parse().unwrap()) };
    let [board, presses] =
        [[1, 1, 0], [2, 0, 0]].map(|it| Digits::new(spec.size, it.into()).unwrap());
    let picture = Picture::of_dials(&board, &spec, Some((&presses, Mark::Press)));
    assert_eq!(picture.text(80, false).unwrap().grid, "   1   2   3\n1  1+2 1   0\n");
    let mut svg = Vec::new();
    picture.write_svg("2 presses", &mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    assert!(svg.find(">+2<") > svg.rfind("<use"), "the digits lie on top of the cells");
}
