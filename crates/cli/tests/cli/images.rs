//! `solve --image`: what the files show, and that they are written whole or not at all.

use std::fs;
use std::io::Cursor;

use base64::Engine;
use tempfile::TempDir;

use crate::harness::{Run, flipsolve};

fn solve_into(folder: &TempDir, name: &str, flags: &str, board: &str) -> Run {
    flipsolve(&format!("solve {flags} --image")).arg(folder.path().join(name)).stdin(board).run()
}

/// The rows of pixels.
fn decode(bytes: Vec<u8>) -> Vec<Vec<[u8; 3]>> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    pixels.chunks(frame.line_size).map(|line| line.as_chunks().0.to_vec()).collect()
}

/// The board within its margins: centred, and from the first line with a lit tile down.
fn board_of(
    pixels: &[Vec<[u8; 3]>],
    [nrows, ncols]: [usize; 2],
    scale: usize,
) -> Vec<Vec<[u8; 3]>> {
    let is_lit = |&[red, _, blue]: &[u8; 3]| red > 200 && blue < 100;
    let top = pixels.iter().position(|line| line.iter().any(is_lit)).unwrap() - scale / 16;
    let left = (pixels[0].len() - ncols * scale) / 2;
    assert!(top > 0 && pixels.len() > top + nrows * scale, "numbers lie above, and a legend below");
    pixels[top..][..nrows * scale]
        .iter()
        .map(|line| line[left..][..ncols * scale].to_vec())
        .collect()
}

/// Cells look alike at their centres exactly if they have the same light and the same press.
#[track_caller]
fn assert_shows(pixels: &[Vec<[u8; 3]>], board: &str, presses: &str, scale: usize) {
    let ncols = board.find('\n').unwrap();
    assert_eq!((pixels.len(), pixels[0].len()), (board.lines().count() * scale, ncols * scale));
    let mut looks = Vec::new();
    for (row, (lights, presses)) in board.lines().zip(presses.lines()).enumerate() {
        for (col, cell) in lights.bytes().zip(presses.bytes()).enumerate() {
            let look = (cell, pixels[row * scale + scale / 2][col * scale + scale / 2]);
            if !looks.contains(&look) {
                assert!(looks.iter().all(|other: &(_, _)| other.0 != look.0 && other.1 != look.1));
                looks.push(look);
            }
        }
    }
    assert!(looks.len() >= 4);
}

fn pattern(nrows: usize, ncols: usize, cells: &[char]) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut row =
        |_| (0..ncols).map(|_| cells[rng.usize(..cells.len())]).collect::<String>() + "\n";
    (0..nrows).map(&mut row).collect()
}

#[test]
fn a_png_shows_every_cell_at_every_scale() {
    let folder = TempDir::new().unwrap();
    for (nrows, ncols, scale) in [(6, 7, 64), (30, 101, 10), (201, 29, 5), (20, 1031, 1)] {
        for cells in [&['0', '1'][..], &['0', '1', '_']] {
            let board = pattern(nrows, ncols, cells);
            let run = solve_into(&folder, "out.PNG", "--move 011", &board);
            let pixels = decode(fs::read(folder.path().join("out.PNG")).unwrap());
            let pixels = board_of(&pixels, [nrows, ncols], scale);
            assert_shows(&pixels, &board, &run.exits(0).stdout, scale);
        }
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_svg_has_a_shape_for_each_cell_and_none_of_the_user_s_text() {
    let folder = TempDir::new().unwrap();
    let svg = || fs::read_to_string(folder.path().join("a&b.svg")).unwrap();
    let uses = |id: &str| svg().matches(&format!("\"#{id}\" x=")).count();
    solve_into(&folder, "a&b.svg", "", "<script>alert</script>\n1110_1\n").answers("0100_1\n");
    assert_eq!(["lit", "lit-marked", "dark", "dark-marked"].map(uses), [2, 2, 1, 0]);
    assert!(svg().contains(">2 presses, the only solution<"));
    assert!(!svg().contains("script") && !svg().contains('&'));

    solve_into(&folder, "a&b.svg", "", "10\n").exits(1);
    assert_eq!(["lit", "lit-marked", "dark", "dark-marked"].map(uses), [0, 1, 0, 1]);
    assert!(svg().contains(">no solution<"));
}

#[test]
fn a_huge_svg_holds_a_pixel_a_cell() {
    let (folder, board) = (TempDir::new().unwrap(), pattern(30, 700, &['0', '1']));
    let run = solve_into(&folder, "out.svg", "--move 011", &board);
    let svg = fs::read_to_string(folder.path().join("out.svg")).unwrap();
    let data = svg.split_once("base64,").unwrap().1.strip_suffix("\"/>\n</svg>\n").unwrap();
    let pixels = decode(base64::prelude::BASE64_STANDARD.decode(data).unwrap());
    assert_shows(&pixels, &board, &run.exits(0).stdout, 1);
}

#[test]
fn a_long_svg_is_scaled_down_and_holds_its_pixels_in_pieces() {
    let (folder, board) = (TempDir::new().unwrap(), pattern(3, 40_000, &['0', '1']));
    let run = solve_into(&folder, "out.svg", "--move 011", &board);
    let svg = fs::read_to_string(folder.path().join("out.svg")).unwrap();
    assert!(svg.contains(r#"viewBox="0 0 40000 3" width="32767" height="3""#));
    let mut pixels = vec![Vec::new(); 3];
    for piece in svg.split("<image ").skip(1) {
        assert!(piece.starts_with(&format!(r#"x="{}" y="0""#, pixels[0].len())));
        let data = piece.split_once("base64,").unwrap().1.split_once('"').unwrap().0;
        let piece = decode(base64::prelude::BASE64_STANDARD.decode(data).unwrap());
        assert!(piece[0].len() < 32_767);
        pixels.iter_mut().zip(piece).for_each(|(line, part)| line.extend(part));
    }
    assert_shows(&pixels, &board, &run.exits(0).stdout, 1);
}

#[test]
fn a_picture_that_no_viewer_opens_is_refused() {
    let folder = TempDir::new().unwrap();
    for (name, size) in [("out.png", "1x1000001"), ("out.svg", "1000001x1")] {
        solve_into(&folder, name, &format!("--size {size}"), "").refuses("at most 1000000");
    }
    let path: String = (0..400_000).map(|node| format!("n{node} n{}\n", node + 1)).collect();
    solve_into(&folder, "out.svg", "--graph -", &path).refuses("400001 nodes");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    solve_into(&folder, "out.png", "--size 1x1000000", "").exits(0);
}

#[test]
fn a_failure_leaves_the_folder_as_it_was() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("old.svg"), "old").unwrap();
    fs::create_dir(folder.path().join("folder.png")).unwrap();
    solve_into(&folder, "out.jpg", "", "1").refuses("a .svg or .png file");
    solve_into(&folder, "folder.png", "", "1").refuses("is a directory");
    solve_into(&folder, "missing/\u{1b}[2J.png", "", "1").refuses("missing/\\u{1b}[2J.png");
    solve_into(&folder, "old.svg", "", "12").refuses("found `2`");
    solve_into(&folder, "old.svg", "--size 100x100 --max-memory 99K", "").refuses("cannot write");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    assert_eq!(fs::read(folder.path().join("old.svg")).unwrap(), b"old");
}

#[cfg(target_os = "linux")]
#[test]
fn links_are_followed_and_a_full_disk_is_an_error() {
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("real"), "old").unwrap();
    std::os::unix::fs::symlink("real", path("link.svg")).unwrap();
    solve_into(&folder, "link.svg", "", "1").answers("1\n");
    assert!(fs::read(path("real")).unwrap().starts_with(b"<svg"));

    std::os::unix::fs::symlink("/dev/full", path("full.png")).unwrap();
    solve_into(&folder, "full.png", "", "1").refuses("No space left");
}

#[test]
fn a_batch_has_an_image_for_each_board() {
    let folder = TempDir::new().unwrap();
    solve_into(&folder, "level-{}.svg", "--batch", "111\n\n10\n").exits(1);
    for (name, board) in [("level-1.svg", "111"), ("level-2.svg", "10")] {
        solve_into(&folder, "alone.svg", "", board);
        let read = |name| fs::read(folder.path().join(name)).unwrap();
        assert_eq!(read(name), read("alone.svg"));
    }
    solve_into(&folder, "absent/{}.svg", "--batch", "111").refuses("cannot write the image");
}

#[test]
fn a_witness_has_none_of_the_colours_of_presses_and_a_level_has_neither() {
    let folder = TempDir::new().unwrap();
    let colours = |name| decode(fs::read(folder.path().join(name)).unwrap()).concat();
    let has_blue = |name| colours(name).iter().any(|&[red, _, blue]| red < 100 && blue > 180);
    let has_red = |name| colours(name).iter().any(|&[red, green, _]| red > 180 && green < 100);
    solve_into(&folder, "presses.png", "--move hex", "11\n").exits(0);
    solve_into(&folder, "witness.png", "--move hex", "10\n").exits(1);
    let levels = flipsolve("generate 4x4 --presses 2..3 --image").arg(folder.path().join("{}.png"));
    levels.run().exits(0);
    let marks = ["presses.png", "witness.png", "1.png", "2.png"]
        .map(|name| [has_blue(name), has_red(name)]);
    assert_eq!(marks, [[true, false], [false, true], [false, false], [false, false]]);
}
