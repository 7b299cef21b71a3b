//! What an image says of the rules, without which its marks would look wrong.

use flipsolve_io::Picture;
use puzzles::{Board, Move, Spec};

fn svg(lights: &Board, spec: &Spec) -> String {
    let mut bytes = Vec::new();
    Picture::of(lights).rules(spec).write_svg("", &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn png(lights: &Board, spec: &Spec) -> Vec<u8> {
    let mut bytes = Vec::new();
    Picture::of(lights).rules(spec).write_png("", &mut bytes).unwrap();
    bytes
}

fn aiming_at(target: &Board) -> Spec {
    Spec { target: target.clone().into(), ..Spec::new(target.size()) }
}

#[test]
fn rules_are_named_unless_they_are_the_classic_ones() {
    let (lit, dark) = (Board::lit(2, 3), Board::dark(2, 3));
    let classic = Spec { step: Some(Move::Plus), ..aiming_at(&dark) };
    assert_eq!(svg(&lit, &classic), svg(&lit, &Spec::new(lit.size())));
    assert!(!svg(&lit, &classic).contains("Move"));
    let other = svg(&lit, &Spec { step: Some(Move::Knight), wrap: true, ..aiming_at(&lit) });
    for line in [">Move: knight<", ">The edges wrap around<", ">Target: all lit<"] {
        assert!(other.contains(line), "{other}");
    }
}

#[test]
fn a_drawn_target_is_marked_cell_by_cell() {
    let [lights, target, other]: [Board; 3] = ["110", "011", "101"].map(|it| it.parse().unwrap());
    let drawn = svg(&lights, &aiming_at(&target));
    let uses = |id: &str| drawn.matches(&format!("\"#{id}\" x=")).count();
    assert_eq!(["lit", "lit-goal", "dark-goal", "dark"].map(uses), [1, 1, 1, 0]);
    assert!(drawn.contains(">to end lit<"));
    assert_ne!(png(&lights, &aiming_at(&target)), png(&lights, &aiming_at(&other)));
}

#[test]
fn a_large_board_keeps_its_hexagons_or_says_what_it_cannot_show() {
    for side in [90, 128, 256, 257] {
        let lights = Board::lit(side, side);
        let target = Board::from_fn(side, side, |row, col| row == col);
        let drawn = svg(&lights, &Spec { step: Some(Move::Hex), ..aiming_at(&target) });
        assert_eq!(drawn.contains("<rect x="), side > 256, "{side}");
        assert_eq!(drawn.contains("stand as squares"), side > 256, "{side}");
        assert_eq!(drawn.contains("too fine to show"), side > 256, "{side}");
    }
}
